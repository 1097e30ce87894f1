//! Lets only a few passes at once recheck a harmful request. Such a request has to leave within seconds of its reads. If
//! hundreds were rechecked together, as when a fleet is deleted, their own load on the API server would make them all too late.

use std::{collections::BTreeMap, pin::pin, sync::Arc, time::Duration};

use tokio::{
    sync::{Mutex, Semaphore},
    time::timeout,
};

const SLOTS: usize = 4;
/// How many of them one project may have, or be in line for. So a project that is slow leaves the others room.
const PROJECT_SLOTS: usize = 2;
/// After this long a recheck goes on without its slot.
const LONGEST: Duration = Duration::from_secs(5);

pub struct RecheckSlots {
    shared: Semaphore,
    by_project: Mutex<BTreeMap<String, Arc<Semaphore>>>,
}

impl Default for RecheckSlots {
    fn default() -> Self {
        Self { shared: Semaphore::new(SLOTS), by_project: Mutex::default() }
    }
}

impl RecheckSlots {
    pub async fn run<T>(&self, project: &str, recheck: impl Future<Output = T>) -> T {
        let own = {
            let mut by_project = self.by_project.lock().await;
            by_project.retain(|_, slots| Arc::strong_count(slots) > 1);
            by_project.entry(project.to_owned()).or_insert_with(|| Semaphore::new(PROJECT_SLOTS).into()).clone()
        };
        let (slots, mut recheck) = ((own.acquire().await, self.shared.acquire().await), pin!(recheck));
        let in_time = timeout(LONGEST, &mut recheck).await;
        drop(slots);
        match in_time {
            Ok(answer) => answer,
            Err(_) => recheck.await,
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;
    use tokio::time::{Instant, sleep};

    use super::*;

    /// When each recheck begins, given its project and how long it takes.
    async fn beginnings(rechecks: &[(&str, u64)]) -> Vec<u64> {
        let (slots, start) = (RecheckSlots::default(), Instant::now());
        let recheck = async |seconds| {
            let began = start.elapsed().as_secs();
            sleep(Duration::from_secs(seconds)).await;
            began
        };
        join_all(rechecks.iter().map(|(project, seconds)| slots.run(project, recheck(*seconds)))).await
    }

    #[tokio::test(start_paused = true)]
    async fn four_run_at_once_and_a_project_that_hangs_holds_up_no_other() {
        assert_eq!(beginnings(&[("a", 1), ("b", 2), ("c", 3), ("d", 3), ("e", 9), ("f", 9)]).await, [0, 0, 0, 0, 1, 2]);
        let hanging = [("a", 60); 5];
        assert_eq!(beginnings(&[&hanging[..], &[("b", 1); 3]].concat()).await, [0, 0, 5, 5, 10, 0, 0, 1]);
    }
}
