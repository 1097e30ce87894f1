//! A queued resource is made anew only once it has ended, and only if its spec asks for that.

use serde_json::Value;

use super::{Checked, Checker, FRESH, Invariant::Once, Objects, namers};
use crate::sim::catalogue::{QUEUE, Stored, has_ended};

impl Checker {
    /// `real` is the request that is about to be deleted.
    pub(super) fn check_requeue(&self, real: &Value) -> Checked {
        let is_wanted = |objects: &Objects| {
            namers(objects, QUEUE, "queue")
                .any(|object| object.is_deleting() || object["spec"]["onEnd"] == "Requeue" && has_ended(real))
        };
        Once.needs(self.within(FRESH, is_wanted), || {
            "a queued resource is replaced, and its spec doesn't ask for that".into()
        })
    }
}
