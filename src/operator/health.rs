//! Whether the watches work, which is what liveness and readiness report.

use std::{collections::BTreeMap, sync::Mutex, time::Duration};

use super::lock;
use tokio::time::Instant;

/// The watches that have no current listing, each with the time since when.
#[derive(Default)]
pub struct Health(Mutex<BTreeMap<String, Instant>>);

impl Health {
    /// Returns whether it was up.
    pub fn down(&self, watch: &str) -> bool {
        let mut down = lock(&self.0);
        !down.contains_key(watch) && down.insert(watch.to_owned(), Instant::now()).is_none()
    }

    pub fn up(&self, watch: &str) {
        lock(&self.0).remove(watch);
    }

    /// The watches that have been down for at least this long.
    pub fn down_for(&self, time: Duration) -> Vec<String> {
        lock(&self.0).iter().filter(|(_, since)| since.elapsed() >= time).map(|(watch, _)| watch.clone()).collect()
    }
}
