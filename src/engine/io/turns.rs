//! Lets only a few passes at once check a harmful request. Such a request has to leave within seconds of its reads. If
//! hundreds were checked together, as when a fleet is deleted, their own load on the API server would make them all too late.

use std::{pin::pin, time::Duration};

use tokio::{sync::Semaphore, time::timeout};

const AT_ONCE: usize = 4;
/// After this long a check goes on without its turn, so that a project that hangs holds up no other.
const LONGEST: Duration = Duration::from_secs(5);

pub struct Turns(Semaphore);

impl Default for Turns {
    fn default() -> Self {
        Self(Semaphore::new(AT_ONCE))
    }
}

impl Turns {
    pub async fn take<T>(&self, check: impl Future<Output = T>) -> T {
        let (turn, mut check) = (self.0.acquire().await, pin!(check));
        let in_time = timeout(LONGEST, &mut check).await;
        drop(turn);
        match in_time {
            Ok(answer) => answer,
            Err(_) => check.await,
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;
    use tokio::time::{Instant, sleep};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn four_checks_run_at_once_and_one_that_hangs_gives_up_its_turn() {
        let (turns, start) = (Turns::default(), Instant::now());
        let check = |seconds| {
            turns.take(async move {
                let began = start.elapsed().as_secs();
                sleep(Duration::from_secs(seconds)).await;
                began
            })
        };
        assert_eq!(join_all([60, 60, 60, 2, 60, 1, 1, 1, 1].map(check)).await, [0, 0, 0, 0, 2, 5, 5, 5, 6]);
    }
}
