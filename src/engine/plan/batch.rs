//! The rules about several objects at once: whose changes go into the pass's one request.
//!
//! Everything that is ready goes together. Once the cloud has rejected such a request, its objects
//! go one at a time, so that the one at fault holds up no other.

use std::collections::BTreeSet;

use crate::{
    api::{reason::Reason, request::Failure},
    engine::{
        model::kind::Kind,
        plan::{
            failures,
            input::{Goal, PlanInput},
            object_plan::ObjectPlan,
            request::RequestState,
            unseen,
        },
    },
};

/// Indexes into the plans, of which the first is the owner's.
#[derive(Default)]
pub struct Batch {
    pub plans: BTreeSet<usize>,
    pub divisible: bool,
}

pub fn choose<K: Kind>(input: &PlanInput, kind: &K, goal: Goal, plans: &mut [ObjectPlan<K::Edit>]) -> Batch {
    hold_without_room(kind, plans);
    if goal == Goal::Delete && plans[0].reason() == Some(Reason::WaitingForApproval) {
        hold_what_was_cancelled(input, plans);
    }
    match goal {
        Goal::Delete if plans[0].is_ready() => alone(input, plans, "is being deleted"),
        _ if !input.state().can_trust_reads() => Batch::default(),
        Goal::Delete if plans[0].is_only_waiting => alone(input, plans, "is being deleted"),
        Goal::Adopt => alone(input, plans, "has not been adopted yet"),
        Goal::Replace => alone(input, plans, "failed to be created, and has to be replaced"),
        _ => together(input, kind, goal == Goal::Create, plans),
    }
}

/// A deletion's plan may be another once the update in its way has been cancelled, and then needs approval again.
/// Sending that update again would turn the plan back, and so on without end.
fn hold_what_was_cancelled<Edit>(input: &PlanInput, plans: &mut [ObjectPlan<Edit>]) {
    let was_cancelled = |plan: &&mut ObjectPlan<Edit>| {
        plan.is_ready() && failures::of(&input.requests, &plan.update.object).is_some_and(|failure| failure.cancelled)
    };
    for plan in plans[1..].iter_mut().filter(was_cancelled) {
        plan.hold(Reason::WaitingForCluster.because(format!(
            "This object's update was cancelled, and the deletion of {} is waiting for approval.",
            input.family.title()
        )));
    }
}

/// The owner's changes only, if they are ready. The members wait.
fn alone<Edit>(input: &PlanInput, plans: &mut [ObjectPlan<Edit>], is: &str) -> Batch {
    let is_going = plans[0].is_ready();
    for plan in &mut plans[1..] {
        let goes_too = is_going && input.owner.is_deleting() && plan.update.object.is_deleting();
        let reason = if goes_too { Reason::Deleting } else { Reason::WaitingForCluster };
        let has_own_trouble = plan.reason() == Some(Reason::StatusUnreadable)
            || !is_going && plan.reason() == Some(Reason::DeletionProtected);
        if !has_own_trouble {
            plan.holds = vec![reason.because(format!("{} {is}.", input.family.title())).into()];
        }
    }
    Batch { plans: is_going.then_some(0).into_iter().collect(), divisible: false }
}

fn together<K: Kind>(input: &PlanInput, kind: &K, is_creating: bool, plans: &mut [ObjectPlan<K::Edit>]) -> Batch {
    hold_unmet_needs(plans);
    let requests = &input.requests;
    let failure_of = |index: usize| failures::of(requests, &plans[index].update.object);
    let ready = (0..plans.len()).filter(|&index| plans[index].is_ready());
    // New changes and retries take turns. Of the retries, those to be tried singly go first, then whichever is longest due.
    let place = |&index: &usize| {
        (failure_of(index).is_some() == requests.last_was_retry, failure_of(index).map(|failure| failure.retry_at))
    };
    let Some(first) = ready.clone().min_by_key(place) else {
        return Batch::default();
    };
    // Another request would have to wait until the unanswered one can't arrive any more.
    if let RequestState::Unanswered(attempt) = input.state() {
        let is_as_sent =
            |&index: &usize| attempt.objects.get(&plans[index].title()) == Some(&plans[index].update.object.revision());
        let same = with_needs(plans, ready.clone().filter(is_as_sent).collect());
        if same.len() == attempt.objects.len() {
            return Batch { plans: same, divisible: attempt.divisible };
        }
    }
    let goes_singly = |failure: &Failure| failure.retry_at.is_none();
    let (first, chosen) = match failure_of(first) {
        _ if is_creating && requests.failures.iter().any(goes_singly) => (0, [0].into()),
        _ if is_creating => (0, ready.collect()),
        _ if plans[first].goes_elsewhere() => return Batch { plans: [first].into(), divisible: false },
        Some(failure) if goes_singly(failure) => (first, [first].into()),
        failure => {
            (first, ready.filter(|&index| failure_of(index) == failure && !plans[index].goes_elsewhere()).collect())
        }
    };
    let (all, least) = (with_needs(plans, chosen), with_needs(plans, [first].into()));
    let fits = |chosen: &&BTreeSet<usize>| {
        unseen::fit_together(input, kind, &chosen.iter().map(|&index| &plans[index]).collect::<Vec<_>>())
    };
    if let Some(chosen) = [&all, &least].into_iter().find(fits) {
        return Batch { divisible: chosen.len() > least.len(), plans: chosen.clone() };
    }
    plans[first].hold(Reason::InvalidSpec.because(
        "This change must go in one request with another object's change, and no version of Google's API can carry \
         both. Make the changes one at a time.",
    ));
    together(input, kind, is_creating, plans)
}

fn position<Edit>(plans: &[ObjectPlan<Edit>], title: &str) -> Option<usize> {
    plans.iter().position(|plan| plan.title() == title)
}

/// Two changes may each fit within a limit or a reservation, and not fit together.
pub fn hold_without_room<K: Kind>(kind: &K, plans: &mut [ObjectPlan<K::Edit>]) {
    let free = plans.iter().filter(|plan| plan.is_only_waiting && !plan.changes.is_empty() && !plan.withdraws);
    for (title, why) in kind.without_room(&free.map(ObjectPlan::title).collect()) {
        if let Some(index) = position(plans, &title) {
            plans[index].hold(why);
        }
    }
}

pub fn hold_unmet_needs<Edit>(plans: &mut [ObjectPlan<Edit>]) {
    while let Some((index, why)) = plans.iter().enumerate().find_map(|(index, plan)| {
        let mut needs = plan.needs.iter().filter(|_| plan.is_ready());
        let unmet = needs.find(|need| position(plans, &need.title).is_none_or(|other| !plans[other].is_ready()))?;
        Some((index, unmet.otherwise.clone()))
    }) {
        plans[index].hold(why);
    }
}

fn with_needs<Edit>(plans: &[ObjectPlan<Edit>], mut chosen: BTreeSet<usize>) -> BTreeSet<usize> {
    let mut unvisited: Vec<_> = chosen.iter().copied().collect();
    while let Some(index) = unvisited.pop() {
        let needed = plans[index].needs.iter().filter_map(|need| position(plans, &need.title));
        unvisited.extend(needed.filter(|&other| chosen.insert(other)));
    }
    chosen
}
