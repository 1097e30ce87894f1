//! When the next pass runs, and when a failed request is sent again.

use std::time::Duration;

use jiff::Timestamp;

use crate::gcp::ErrorCause;

/// How often nodes are listed while a change waits for their jobs.
pub const JOB_POLL: Duration = Duration::from_secs(30);
/// The same while nodes are cordoned. Those that have emptied stand idle until the next look.
pub const CORDON_POLL: Duration = Duration::from_secs(10);

/// The flags of `hypercompute run` that decisions depend on.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub resync: Duration,
    /// How late a request may arrive, and how far a read may lag, for the guarantees to hold.
    pub late_request_wait: Duration,
    /// How long nodes that were seen busy must stay idle before they count as idle.
    pub idle_period: Duration,
}

impl Pace {
    pub const DEFAULT: Self = Self {
        resync: Duration::from_mins(5),
        late_request_wait: Duration::from_mins(2),
        idle_period: Duration::from_mins(2),
    };
}

/// The time, and the operator's pace, as inputs to a decision.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub now: Timestamp,
    pub pace: Pace,
}

impl Clock {
    /// The same pace, at another time.
    pub fn at(self, now: Timestamp) -> Self {
        Self { now, ..self }
    }

    /// When to send again after `count` failures in a row.
    pub fn retry_at(self, cause: ErrorCause, count: u32) -> Timestamp {
        let delay = match cause {
            // Only a fix made outside Kubernetes could change the answer.
            ErrorCause::Invalid => doubling(Duration::from_mins(1), count).min(Duration::from_hours(1)),
            ErrorCause::Blocked => {
                doubling(Duration::from_secs(10), count).min(Duration::from_mins(1)).min(self.pace.resync * 2)
            }
            _ => doubling(Duration::from_secs(10), count).min(self.pace.resync * 2),
        };
        self.after(delay)
    }

    pub fn after(self, delay: Duration) -> Timestamp {
        self.now.checked_add(delay).unwrap_or(Timestamp::MAX)
    }

    /// Whether reads have failed for so long that what was last seen says nothing.
    pub fn is_stale(self, failing_since: Timestamp) -> bool {
        self.at(failing_since).after(self.pace.resync * 3) <= self.now
    }

    /// When a wait for a late request, or for a read that lags, ends.
    pub fn end_of_wait(self, since: Timestamp) -> Timestamp {
        self.at(since).after(self.pace.late_request_wait)
    }

    pub fn until(self, time: Timestamp) -> Duration {
        self.now.duration_until(time).try_into().unwrap_or_default()
    }

    /// Polls an operation less often as it ages.
    pub fn poll(self, since: Timestamp) -> NextPass {
        let age: Duration = self.now.duration_since(since).try_into().unwrap_or_default();
        NextPass::After((age / 4).clamp(Duration::from_millis(250), Duration::from_secs(15)))
    }
}

/// When a pass wants the next, unless an edit comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NextPass {
    /// Only an edit can change anything.
    Never,
    Resync,
    /// After this long, or at the resync if that is sooner.
    After(Duration),
    /// After an error, with back-off.
    Retry,
}

impl NextPass {
    /// `errors` counts the passes in a row that ended in `Retry`, this one included.
    pub fn delay(self, errors: u32, resync: Duration) -> Option<Duration> {
        match self {
            Self::Never => None,
            Self::Resync => Some(resync),
            Self::After(delay) => Some(delay.min(resync)),
            Self::Retry => Some(doubling(Duration::from_millis(250), errors).min(resync)),
        }
    }
}

fn doubling(first: Duration, count: u32) -> Duration {
    first.saturating_mul(2_u32.saturating_pow(count.saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RESYNC: Duration = Duration::from_mins(5);

    #[test]
    fn errors_back_off_up_to_the_resync() {
        let millis = [1, 2, 5, 12, u32::MAX].map(|errors| NextPass::Retry.delay(errors, RESYNC).unwrap().as_millis());
        assert_eq!(millis, [250, 500, 4000, 300_000, 300_000]);
    }

    #[test]
    fn the_wait_for_a_late_request_does_not_follow_the_resync() {
        let clock =
            Clock { now: Timestamp::UNIX_EPOCH, pace: Pace { resync: Duration::from_secs(1), ..Pace::DEFAULT } };
        assert_eq!(clock.end_of_wait(clock.now).as_second(), 120);
    }

    #[test]
    fn a_rejected_request_waits_longer_than_a_stock_out() {
        let clock = Clock { now: Timestamp::UNIX_EPOCH, pace: Pace::DEFAULT };
        let seconds = |cause| [1, 2, 20].map(|count| clock.retry_at(cause, count).as_second());
        assert_eq!(seconds(ErrorCause::Capacity), [10, 20, 600]);
        assert_eq!(seconds(ErrorCause::Invalid), [60, 120, 3600]);
    }
}
