//! The wall clock and random ids. Nothing else in the operator or the emulator reads either, so the
//! simulator can replace both for its thread.

#![expect(clippy::disallowed_methods, reason = "this is the one place for them")]

use jiff::Timestamp;
use uuid::Uuid;

pub fn now() -> Timestamp {
    #[cfg(test)]
    if let Some(now) = simulated::now() {
        return now;
    }
    Timestamp::now()
}

pub fn uuid() -> Uuid {
    #[cfg(test)]
    if let Some(uuid) = simulated::uuid() {
        return uuid;
    }
    Uuid::new_v4()
}

#[cfg(test)]
pub mod simulated {
    use std::cell::RefCell;

    use jiff::Timestamp;
    use tokio::time::Instant;
    use uuid::Uuid;

    thread_local!(static ENV: RefCell<Option<(Instant, fastrand::Rng, Timestamp)>> = const { RefCell::new(None) });

    /// From now on, this thread's time is `date` plus tokio's clock, and its ids follow from `seed`.
    pub fn start(date: Timestamp, seed: u64) {
        ENV.set(Some((Instant::now(), fastrand::Rng::with_seed(seed), date)));
    }

    pub(super) fn now() -> Option<Timestamp> {
        ENV.with_borrow(|env| env.as_ref().map(|(start, _, date)| *date + start.elapsed()))
    }

    pub(super) fn uuid() -> Option<Uuid> {
        let bits = ENV.with_borrow_mut(|env| Some(env.as_mut()?.1.u128(..)))?;
        Some(uuid::Builder::from_random_bytes(bits.to_le_bytes()).into_uuid())
    }
}
