//! How far a request may make a cluster grow.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Checked, Checker, Invariant::Room, Objects, RECENT, cluster, sizes};

type Sizes = BTreeMap<String, u32>;
/// Whether a set, given by its ID, counts.
type Counts = fn(&str) -> bool;

fn is_reserved(set: &str) -> bool {
    set.starts_with('r')
}

impl Checker {
    pub(super) fn check_room(&self, before: &Value, after: &Value) -> Checked {
        let (old, new) = (sizes(before), sizes(after));
        let larger = |these: &Sizes, those: &Sizes, counts: Counts| {
            these.iter().any(|(set, size)| counts(set) && *size > those.get(set).copied().unwrap_or(0))
        };
        let limits: [(_, Counts, u64); 2] = [("nodes", |_| true, 1), ("gpus", |set| set == "b" || is_reserved(set), 2)];
        for (name, counts, each) in limits {
            let total: u64 = new.iter().filter(|(set, _)| counts(set)).map(|(_, size)| u64::from(*size) * each).sum();
            let fits = |objects: &Objects| {
                cluster(objects)["spec"]["limits"][name].as_u64().is_none_or(|limit| total <= limit)
            };
            Room.needs(!larger(&new, &old, counts) || self.within(RECENT, fits), || {
                format!("the cluster grows to {total} {name}")
            })?;
        }
        Room.needs(!larger(&new, &old, is_reserved) || !larger(&old, &new, is_reserved), || {
            "a set grows in a reservation before another has shrunk".into()
        })
    }
}
