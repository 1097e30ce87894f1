//! Bounds the memory that replies take. A large reply waits for its turn, and keeps the turn for as long as it is in use.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};

/// A reply that takes more memory than this is large. One API, project and region has one such reply at a time.
const LARGE: usize = 1 << 20;
/// How many large replies there are at a time in all.
const LARGE_AT_ONCE: usize = 8;
/// There is only one reply at a time that takes more than this.
const HUGE: usize = 8 << 20;

/// The turns that all of a process's calls share.
pub struct Room {
    large: Arc<Semaphore>,
    huge: Arc<Semaphore>,
}

/// One pass's use of the room. Its replies share their turns, so that they never wait for each other.
pub struct Share {
    room: Arc<Room>,
    current: Mutex<Weak<Turns>>,
    kept: OnceLock<Arc<Turns>>,
}

/// The lane's turn, a large one and the huge one. They are always taken in this order.
#[derive(Default)]
struct Turns([OnceCell<OwnedSemaphorePermit>; 3]);

/// One reply's use of the room.
pub struct Claim<'a> {
    share: &'a Share,
    lane: Arc<Semaphore>,
    turns: Option<Arc<Turns>>,
}

impl Share {
    pub fn of_a_new_room() -> Self {
        Self::of(Room { large: Semaphore::new(LARGE_AT_ONCE).into(), huge: Semaphore::new(1).into() }.into())
    }

    pub fn another(&self) -> Self {
        Self::of(self.room.clone())
    }

    fn of(room: Arc<Room>) -> Self {
        Self { room, current: Mutex::default(), kept: OnceLock::new() }
    }

    pub fn claim(&self, lane: Arc<Semaphore>) -> Claim<'_> {
        Claim { share: self, lane, turns: None }
    }

    fn turns(&self) -> Arc<Turns> {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let turns = current.upgrade().unwrap_or_default();
        *current = Arc::downgrade(&turns);
        turns
    }
}

impl Claim<'_> {
    /// Waits until the reply may take this many bytes.
    pub async fn grow_to(&mut self, bytes: usize) {
        let Room { large, huge } = &*self.share.room;
        for (index, (over, semaphore)) in [(LARGE, &self.lane), (LARGE, large), (HUGE, huge)].into_iter().enumerate() {
            if bytes > over {
                let turn = &self.turns.get_or_insert_with(|| self.share.turns()).0[index];
                // It fails only on a semaphore that is closed, and none ever is.
                let _ = turn.get_or_try_init(|| semaphore.clone().acquire_owned()).await;
            }
        }
    }

    /// The reply stays in memory until the pass ends.
    pub fn keep(self) {
        if let Some(turns) = self.turns {
            self.share.kept.get_or_init(|| turns);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    fn lane() -> Arc<Semaphore> {
        Semaphore::new(1).into()
    }

    /// Whether a reply of this size gets room at once. If so, the pass keeps it.
    fn fits(pass: &Share, lane: &Arc<Semaphore>, bytes: usize) -> bool {
        let mut claim = pass.claim(lane.clone());
        claim.grow_to(bytes).now_or_never().map(|()| claim.keep()).is_some()
    }

    #[test]
    fn a_huge_reply_holds_up_other_huge_ones_until_its_pass_ends_but_none_of_its_own() {
        let (first, ours, theirs) = (Share::of_a_new_room(), lane(), lane());
        let second = first.another();
        assert!(fits(&first, &ours, HUGE + 1) && fits(&first, &ours, HUGE + 1));
        assert!(!fits(&second, &theirs, HUGE + 1) && !fits(&second, &ours, LARGE + 1));
        assert!(fits(&second, &ours, LARGE) && fits(&second, &theirs, HUGE));
        drop(first);
        assert!(fits(&second, &theirs, HUGE + 1));
    }

    #[test]
    fn large_replies_are_bounded_over_all_projects_and_a_page_gives_its_turn_back() {
        let first = Share::of_a_new_room();
        first.claim(lane()).grow_to(HUGE + 1).now_or_never().unwrap();
        let passes: Vec<_> = (0..100).map(|_| first.another()).collect();
        assert_eq!(passes.iter().filter(|pass| fits(pass, &lane(), LARGE + 1)).count(), LARGE_AT_ONCE);
    }
}
