//! Beside stage 4: which plans may keep new work off the nodes that they hit. So approvals and windows come before a drain.

use crate::engine::{
    model::{
        cordon::{Cleared, Permission},
        family::PerObject,
        hold::Cause,
    },
    plan::gates::object_plan::ObjectPlan,
};

pub fn cleared<Edit>(plans: &PerObject<ObjectPlan<Edit>>) -> Cleared {
    let mut cleared = Cleared::default();
    for plan in plans.iter().filter(|plan| !plan.changes().is_empty()) {
        match permission(plan) {
            Some(permission) if plan.pending.upkeep.is_some() => {
                cleared.upkeep.insert(plan.key().clone(), permission);
            }
            Some(permission) => cleared.hits.push((plan.hits.clone(), permission)),
            None => {}
        }
    }
    cleared
}

fn permission<Edit>(plan: &ObjectPlan<Edit>) -> Option<Permission> {
    let at_best = if plan.is_wait_overridden { Permission::Kill } else { Permission::Cordon };
    plan.holds.iter().try_fold(at_best, |permission, hold| match hold.cause {
        // A drain may have taken days, so it is not given up for a retry.
        Cause::Jobs | Cause::Upkeep | Cause::BackOff | Cause::Turn | Cause::JustEdited => Some(permission),
        Cause::Window | Cause::FailedRead => Some(Permission::Keep),
        _ => None,
    })
}
