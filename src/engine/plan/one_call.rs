//! Cuts the changes of a batch down to those that one call can carry.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    api::request::Affected,
    engine::{
        model::{diff::Change, kind::Kind},
        plan::{batch::Batch, object_plan::ObjectPlan},
    },
};

/// By object: the paths of its plan that need a later call.
pub type Left = BTreeMap<String, BTreeSet<String>>;

/// Also drops the paths that a failure left in doubt, if they need a later call.
pub fn keep<K: Kind>(
    plans: &mut [ObjectPlan<K::Edit>],
    batch: &Batch,
    is_teardown: bool,
    doubted: &mut Affected,
) -> Left {
    let paths = plans[0].changes.iter().map(|change| &change.summary.path).chain(&doubted.mask);
    let first_call = paths.map(|path| K::call_for(path)).min();
    doubted.mask.retain(|path| Some(K::call_for(path)) == first_call);

    let goes_singly = is_teardown || batch.plans.iter().all(|&index| plans[index].goes_elsewhere());
    let mut left = Left::new();
    for &index in &batch.plans {
        let plan = &mut plans[index];
        let first =
            plan.changes.iter().find(|change| change.is_preparation()).map(|change| change.summary.path.clone());
        let is_for_now = |change: &Change<K::Edit>| {
            if goes_singly {
                Some(&change.summary.path) == first.as_ref()
            } else {
                change.elsewhere.is_none() && (index > 0 || Some(K::call_for(&change.summary.path)) == first_call)
            }
        };
        let later =
            plan.changes.extract_if(.., |change| !is_for_now(change)).map(|change| change.summary.path).collect();
        left.insert(plan.title(), later);
        if goes_singly && plan.goes_elsewhere() {
            // It neither settles a doubt about the family's own resource, nor completes what failed there.
            *doubted = Affected::default();
        }
    }
    left
}
