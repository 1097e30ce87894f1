//! When each family's next pass is due. No I/O, and the time is an argument.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use tokio::time::Instant;

use super::store::Key;
use crate::engine::schedule::Wake;

/// However edits keep coming, a pass runs within this many settle windows of the first.
const MAX_WINDOWS: u32 = 10;

pub struct Queue {
    settle: Duration,
    resync: Duration,
    families: HashMap<Key, Entry>,
    due: BTreeSet<(Instant, Key)>,
}

#[derive(Default)]
struct Entry {
    due: Option<Instant>,
    /// The first edit that no pass has seen.
    first_edit: Option<Instant>,
    running: bool,
    errors: u32,
}

impl Queue {
    pub fn new(settle: Duration, resync: Duration) -> Self {
        Self { settle, resync, families: HashMap::new(), due: BTreeSet::new() }
    }

    /// Something was edited. Even a pass that was due sooner now waits for the edits to settle, so
    /// that those made together go out together.
    pub fn edited(&mut self, key: Key, now: Instant) {
        let entry = self.families.entry(key.clone()).or_default();
        let first = *entry.first_edit.get_or_insert(now);
        let due = (now + self.settle).min(first + self.settle * MAX_WINDOWS);
        if let Some(old) = entry.due.replace(due) {
            self.due.remove(&(old, key.clone()));
        }
        if !entry.running {
            self.due.insert((due, key));
        }
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.due.first().map(|(time, _)| *time)
    }

    /// Takes the family that is due first. It is not handed out again until it is `finished`.
    pub fn start(&mut self) -> Option<Key> {
        let (_, key) = self.due.pop_first()?;
        let entry = self.families.get_mut(&key)?;
        *entry = Entry { running: true, errors: entry.errors, ..Entry::default() };
        Some(key)
    }

    pub fn finished(&mut self, key: Key, wake: Wake, now: Instant) {
        let mut entry = self.families.remove(&key).unwrap_or_default();
        entry.running = false;
        entry.errors = if wake == Wake::Retry { entry.errors.saturating_add(1) } else { 0 };
        entry.due = entry.due.or_else(|| Some(now + wake.delay(entry.errors, self.resync)?));
        if let Some(due) = entry.due {
            self.due.insert((due, key.clone()));
            self.families.insert(key, entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn setup() -> (Queue, Key, Instant) {
        (Queue::new(SECOND * 2, SECOND * 300), Key { namespace: "a".into(), name: "b".into() }, Instant::now())
    }

    #[test]
    fn edits_put_a_pass_off_but_not_for_ever() {
        let (mut queue, key, start) = setup();
        for second in 0..60 {
            queue.edited(key.clone(), start + SECOND * second);
            assert_eq!(queue.next_due(), Some(start + SECOND * (second + 2).min(20)));
        }
    }

    #[test]
    fn an_edit_during_a_pass_brings_another_but_none_beside_it() {
        let (mut queue, key, start) = setup();
        queue.edited(key.clone(), start);
        assert_eq!(queue.start(), Some(key.clone()));
        queue.edited(key.clone(), start + SECOND * 3);
        assert_eq!(queue.start(), None);
        queue.finished(key, Wake::Never, start + SECOND * 4);
        assert_eq!(queue.next_due(), Some(start + SECOND * 5));
    }

    #[test]
    fn each_family_backs_off_by_itself_until_a_pass_succeeds() {
        let (mut queue, key, start) = setup();
        queue.edited(key.clone(), start);
        let delays = [Wake::Retry, Wake::Retry, Wake::Retry, Wake::Resync, Wake::Retry].map(|wake| {
            queue.start().unwrap();
            queue.finished(key.clone(), wake, start);
            (queue.next_due().unwrap() - start).as_millis()
        });
        assert_eq!(delays, [250, 500, 1000, 300_000, 250]);
    }
}
