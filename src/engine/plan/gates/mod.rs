//! Stage 3: every rule that can make a change wait. A gate looks at one object's `Case`, and may answer with a `Hold`.
//! The rules about several objects come last, in `family`.

mod case;
mod consent;
mod deadline;
mod family;
pub mod object_plan;
mod policy;
pub mod safety;
pub mod turn;
mod workloads;

use self::{case::Case, object_plan::ObjectPlan};
use crate::engine::{
    model::{
        family::PerObject,
        hold::{Cause, Hold},
        kind::Kind,
    },
    plan::{compare::Comparison, recall::Known},
};

type Gate<Edit> = fn(&Case<Edit>) -> Option<Hold>;

pub fn check<'a, K: Kind>(
    known: &Known,
    kind: &K,
    comparison: &'a Comparison<K::Edit>,
) -> PerObject<ObjectPlan<'a, K::Edit>> {
    let plans = comparison.objects.map(|pending| {
        let case = Case::new(known, kind, comparison, pending);
        let mut holds = if pending.is_under_way { vec![turn::under_way(&case)] } else { holds(&case) };
        let (wait, warning) = workloads::wait(&case, holds.first());
        // Once a force or maxWait has ended the wait for jobs, all the changes go. Until then, a part that hits no job goes ahead.
        let is_wait_overridden = case.workload.jobs.is_some() && holds.iter().all(|hold| hold.cause != Cause::Jobs);
        let part = pending.diff.part.as_ref().filter(|_| !is_wait_overridden);
        holds.retain(|hold| part.is_none() || hold.cause != Cause::Jobs);
        // That the object was just edited is worth saying only if nothing weightier holds it.
        if holds.iter().all(|hold| hold.cause > Cause::JustEdited) {
            holds.splice(..0, turn::just_edited(&case));
        }
        ObjectPlan { pending, holds, part, hits: case.impact.hits, is_wait_overridden, wait, warning }
    });
    family::hold(known, kind, comparison.goal, plans)
}

/// In the order of their causes.
fn holds<Edit>(case: &Case<Edit>) -> Vec<Hold> {
    let for_any_object: &[Gate<Edit>] =
        &[safety::readable, safety::paused, safety::projects, safety::protection, safety::renaming, safety::stuck];
    let for_changes: &[Gate<Edit>] = &[
        consent::observing,
        consent::approval,
        consent::window,
        safety::failed_update,
        workloads::jobs,
        turn::back_off,
        turn::busy,
    ];
    let for_the_rest = if case.changes().is_empty() { &[turn::outcome_unknown as Gate<Edit>] } else { for_changes };
    let mut holds: Vec<_> = for_any_object.iter().chain(for_the_rest).filter_map(|gate| gate(case)).collect();
    holds.extend(safety::of_the_kind(case));
    holds.sort_by_key(|hold| hold.cause);
    holds
}
