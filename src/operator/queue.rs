//! Which family's pass starts next, and when. No I/O, and the time is an argument.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    time::Duration,
};

use tokio::time::Instant;

use super::store::Key;
use crate::engine::plan::next_pass::NextPass;

/// Why a pass runs, the more pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trigger {
    /// An edit, or something that the last pass left to be done.
    Prompted,
    /// A check of a family that was at rest.
    Routine,
}

/// However edits keep coming, a pass runs within this many settle windows of the first.
const MAX_WINDOWS: u32 = 10;
/// While fewer passes than this are running, a project may run up to `PROJECT_CONCURRENCY` of them.
const CONCURRENCY: usize = 128;
const PROJECT_CONCURRENCY: usize = 32;
/// A project may always run this many, so that other projects which hang can't starve it.
const PROJECT_RESERVE: usize = 4;

/// Families that take turns with each other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Lane {
    Project(String),
    /// A project's large families. A pass takes many times the memory of its specs, so these run one at a time.
    Large(String),
}

impl Lane {
    /// How many of its passes may run while `running` do in all. Routine passes may all be waiting for one listing, so
    /// they leave room for edits.
    fn limit(&self, trigger: Trigger, running: usize) -> usize {
        let share = if running < CONCURRENCY { PROJECT_CONCURRENCY } else { PROJECT_RESERVE };
        match (self, trigger) {
            (Self::Large(_), _) => 1,
            (Self::Project(_), Trigger::Routine) => share * 3 / 4,
            (Self::Project(_), Trigger::Prompted) => share,
        }
    }
}

/// A place in line. Of those that are due, the routine ones go last.
type Ticket = (Trigger, Instant, Key);

pub struct Queue {
    settle: Duration,
    resync: Duration,
    /// With a family's hash, these fix the point in each resync at which it is checked.
    epoch: Instant,
    families: HashMap<Key, Entry>,
    line: BTreeSet<Ticket>,
    lanes: HashMap<Lane, Load>,
    running: usize,
}

#[derive(Default)]
struct Entry {
    due: Option<(Trigger, Instant)>,
    /// The first edit that no pass has seen.
    first_edit: Option<Instant>,
    /// Set from when it is first due until its pass has ended.
    lane: Option<Lane>,
    running: bool,
    errors: u32,
}

#[derive(Default)]
struct Load {
    running: usize,
    /// Those that are due, and wait for one of the running to end.
    parked: BTreeSet<Ticket>,
}

impl Queue {
    pub fn new(settle: Duration, resync: Duration, now: Instant) -> Self {
        let (families, line, lanes) = Default::default();
        Self { settle, resync, epoch: now, families, line, lanes, running: 0 }
    }

    /// Something was edited. Even a pass that was due sooner now waits for the edits to settle, so
    /// that those made together go out together.
    pub fn edited(&mut self, key: Key, now: Instant) {
        let first = *self.families.entry(key.clone()).or_default().first_edit.get_or_insert(now);
        self.schedule(key, Trigger::Prompted, (now + self.settle).min(first + self.settle * MAX_WINDOWS));
    }

    /// The family is at rest, and is to be checked once nothing else is waiting.
    pub fn check(&mut self, key: Key, now: Instant) {
        if self.families.get(&key).and_then(|entry| entry.due).is_none_or(|(trigger, _)| trigger == Trigger::Routine) {
            // Asking again must not put off a check that is about to run.
            let due = self.families.get(&key).and_then(|entry| entry.due).map(|(_, time)| time);
            self.schedule(key, Trigger::Routine, due.map_or(now + self.settle, |due| due.min(now + self.settle)));
        }
    }

    fn schedule(&mut self, key: Key, trigger: Trigger, time: Instant) {
        let entry = self.families.entry(key.clone()).or_default();
        if let Some((trigger, time)) = entry.due.replace((trigger, time)) {
            let old = (trigger, time, key.clone());
            self.line.remove(&old);
            entry.lane.as_ref().and_then(|lane| self.lanes.get_mut(lane)).map(|load| load.parked.remove(&old));
        }
        if !entry.running {
            self.line.insert((trigger, time, key));
        }
    }

    /// The first in line of each occasion.
    fn heads(&self) -> impl Iterator<Item = &Ticket> {
        self.line.first().into_iter().chain(self.line.range((Trigger::Routine, self.epoch, Key::default())..).next())
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.heads().map(|(_, time, _)| *time).min()
    }

    /// Takes a family that is due. It is not handed out again until it is `finished`.
    pub fn start(&mut self, now: Instant, lane_of: impl Fn(&Key) -> Lane) -> Option<(Key, Trigger)> {
        loop {
            let ticket = self.heads().find(|(_, time, _)| *time <= now)?.clone();
            self.line.remove(&ticket);
            let entry = self.families.get_mut(&ticket.2)?;
            let lane = entry.lane.get_or_insert_with(|| lane_of(&ticket.2));
            let load = self.lanes.entry(lane.clone()).or_default();
            if load.running >= lane.limit(ticket.0, self.running) {
                // With no room of its own, a routine check would wait for ever behind families that are always due.
                let (_, time, key) = ticket;
                let trigger = if matches!(lane, Lane::Large(_)) { Trigger::Prompted } else { ticket.0 };
                entry.due = Some((trigger, time));
                load.parked.insert((trigger, time, key));
                continue;
            }
            load.running += 1;
            self.running += 1;
            (entry.due, entry.first_edit, entry.running) = (None, None, true);
            return Some((ticket.2, ticket.0));
        }
    }

    pub fn finished(&mut self, key: Key, next: NextPass, now: Instant) {
        let mut entry = self.families.remove(&key).unwrap_or_default();
        if let Some((lane, mut load)) = entry.lane.take().and_then(|lane| self.lanes.remove_entry(&lane)) {
            load.running -= 1;
            self.running -= 1;
            // Those that still find no room are parked again.
            let room = load
                .parked
                .first()
                .map_or(0, |(trigger, ..)| lane.limit(*trigger, self.running).saturating_sub(load.running));
            self.line.extend(std::iter::from_fn(|| load.parked.pop_first()).take(room));
            self.lanes.extend((load.running > 0 || !load.parked.is_empty()).then_some((lane, load)));
        }
        entry.running = false;
        entry.errors = if next == NextPass::Retry { entry.errors.saturating_add(1) } else { 0 };
        let asked = match next {
            NextPass::Resync => Some((Trigger::Routine, self.next_check(&key, now))),
            next => next.delay(entry.errors, self.resync).map(|delay| (Trigger::Prompted, now + delay)),
        };
        let due = entry.due.take();
        let edited = due.filter(|(trigger, _)| *trigger == Trigger::Prompted);
        if let Some((trigger, time)) = edited.or(due.into_iter().chain(asked).min_by_key(|(_, time)| *time)) {
            self.families.insert(key.clone(), entry);
            self.schedule(key, trigger, time);
        }
    }

    /// Each family has its own point in the resync, so that checks are spread evenly however they began.
    fn next_check(&self, key: &Key, now: Instant) -> Instant {
        let period = self.resync.as_nanos();
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(key);
        let past = ((now - self.epoch).as_nanos() + u128::from(hash)) % period;
        now + Duration::from_nanos_u128(period - past)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const RESYNC: Duration = Duration::from_mins(5);

    fn setup() -> (Queue, Instant) {
        let now = Instant::now();
        (Queue::new(SECOND * 2, RESYNC, now), now)
    }

    /// Its namespace stands for its project.
    fn key(project: &str, number: usize) -> Key {
        Key { namespace: project.into(), name: number.to_string() }
    }

    fn start(queue: &mut Queue, now: Instant) -> Option<Key> {
        queue.start(now, |key| Lane::Project(key.namespace.clone())).map(|(key, _)| key)
    }

    #[test]
    fn edits_put_a_pass_off_but_not_for_ever() {
        let (mut queue, start) = setup();
        for second in 0..60 {
            queue.edited(key("a", 0), start + SECOND * second);
            assert_eq!(queue.next_due(), Some(start + SECOND * (second + 2).min(20)));
        }
    }

    #[test]
    fn an_edit_during_a_pass_brings_another_but_none_beside_it() {
        let (mut queue, now) = setup();
        queue.edited(key("a", 0), now);
        assert_eq!(start(&mut queue, now + SECOND), None);
        assert_eq!(start(&mut queue, now + SECOND * 2), Some(key("a", 0)));
        queue.edited(key("a", 0), now + SECOND * 3);
        assert_eq!(start(&mut queue, now + RESYNC), None);
        queue.finished(key("a", 0), NextPass::Never, now + SECOND * 4);
        assert_eq!(queue.next_due(), Some(now + SECOND * 5));
    }

    #[test]
    fn each_family_backs_off_by_itself_until_a_pass_succeeds() {
        let (mut queue, now) = setup();
        queue.edited(key("a", 0), now);
        let delays = [NextPass::Retry, NextPass::Retry, NextPass::Retry, NextPass::After(SECOND * 9), NextPass::Retry]
            .map(|next| {
                start(&mut queue, now + RESYNC).unwrap();
                queue.finished(key("a", 0), next, now);
                (queue.next_due().unwrap() - now).as_millis()
            });
        assert_eq!(delays, [250, 500, 1000, 9000, 250]);
    }

    #[test]
    fn an_edit_goes_before_a_backlog_of_checks_and_a_full_project_holds_up_no_other() {
        let (mut queue, now) = setup();
        (0..100).for_each(|number| queue.check(key("a", number), now));
        let later = now + RESYNC;
        let running: Vec<_> = std::iter::from_fn(|| start(&mut queue, later)).collect();
        assert_eq!((running.len(), queue.next_due()), (PROJECT_CONCURRENCY * 3 / 4, None));

        queue.check(key("b", 0), now);
        queue.edited(key("a", 99), now + SECOND);
        assert_eq!([(); 3].map(|()| start(&mut queue, later)), [Some(key("a", 99)), Some(key("b", 0)), None]);

        let (mut running, mut served) = ([running, vec![key("a", 99)]].concat(), 0);
        while let Some(key) = running.pop() {
            queue.finished(key, NextPass::Never, later);
            running.extend(std::iter::from_fn(|| start(&mut queue, later)));
            served += 1;
        }
        assert_eq!(served, 100);
    }

    #[test]
    fn however_many_projects_hang_another_gets_through_all_its_work() {
        let (mut queue, now) = setup();
        (0..2000).for_each(|number| queue.edited(key(&format!("hanging-{}", number % 50), number), now));
        let later = now + RESYNC;
        // The first four take all that is shared.
        assert_eq!(std::iter::from_fn(|| start(&mut queue, later)).count(), CONCURRENCY + 46 * PROJECT_RESERVE);

        (0..100).for_each(|number| queue.edited(key("healthy", number), now));
        let mut running: Vec<_> = std::iter::from_fn(|| start(&mut queue, later)).collect();
        assert_eq!(running.len(), PROJECT_RESERVE);
        let mut served = 0;
        while let Some(key) = running.pop() {
            assert_eq!(key.namespace, "healthy");
            queue.finished(key, NextPass::Never, later);
            running.extend(std::iter::from_fn(|| start(&mut queue, later)));
            served += 1;
        }
        assert_eq!(served, 100);
    }

    #[test]
    fn a_projects_large_families_all_get_their_turns_and_hold_up_no_other() {
        let (mut queue, now) = setup();
        queue.check(key("a", 2), now + SECOND);
        for key in [key("a", 0), key("a", 1), key("b", 0)] {
            queue.edited(key, now);
        }
        let later = now + RESYNC;
        let start = |queue: &mut Queue| Some(queue.start(later, |key| Lane::Large(key.namespace.clone()))?.0);
        assert_eq!([(); 3].map(|()| start(&mut queue)), [Some(key("a", 0)), Some(key("b", 0)), None]);
        for (ended, next) in [(0, 1), (1, 2), (2, 0)] {
            queue.finished(key("a", ended), NextPass::After(Duration::ZERO), later);
            assert_eq!([(); 2].map(|()| start(&mut queue)), [Some(key("a", next)), None]);
        }
    }

    #[test]
    fn families_that_began_together_are_checked_once_a_resync_at_even_times() {
        let (mut queue, now) = setup();
        (0..3000).for_each(|number| queue.finished(key("a", number), NextPass::Resync, now));
        let mut per_minute = [0; 10];
        while let Some(due) = queue.next_due().filter(|due| *due < now + RESYNC * 2) {
            let key = start(&mut queue, due).unwrap();
            per_minute[usize::try_from((due - now).as_secs() / 60).unwrap()] += 1;
            queue.finished(key, NextPass::Resync, due + SECOND);
        }
        assert_eq!(per_minute.iter().sum::<u32>(), 6000);
        assert!(per_minute.iter().all(|count| (450..750).contains(count)), "{per_minute:?}");
    }
}
