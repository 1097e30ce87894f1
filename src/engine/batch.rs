//! Chooses which objects' changes go into the pass's one request. Pure.
//!
//! Everything that is ready goes together. Once the cloud has rejected such a request, its objects
//! go one at a time, so that the one at fault holds up no other.

use std::collections::BTreeSet;

use super::gates::Case;
use crate::api::{ledger::Failure, reason::Reason};

/// Indexes into the cases, of which the first is the owner's.
#[derive(Default)]
pub struct Batch {
    pub cases: BTreeSet<usize>,
    pub divisible: bool,
}

/// `fit` says whether one request can carry some objects' changes.
pub fn choose<Edit>(
    cases: &mut [Case<Edit>],
    failures: &[Failure],
    creating: bool,
    fit: &impl Fn(&[&Case<Edit>]) -> bool,
) -> Batch {
    hold_unmet_needs(cases);
    let failure_of = |index: usize| {
        let title = cases[index].verdict.object.title();
        failures.iter().find(|failure| failure.objects.contains_key(&title))
    };
    let ready = (0..cases.len()).filter(|&index| cases[index].is_ready());
    // Those that have never failed, then those to be tried singly, then whichever is longest due.
    let Some(first) = ready.clone().min_by_key(|&index| failure_of(index).map(|failure| failure.retry_at)) else {
        return Batch::default();
    };
    let singly = |failure: &Failure| failure.retry_at.is_none();
    let (first, chosen) = match failure_of(first) {
        _ if creating && failures.iter().any(singly) => (0, [0].into()),
        _ if creating => (0, ready.collect()),
        Some(failure) if singly(failure) => (first, [first].into()),
        failure => (first, ready.filter(|&index| failure_of(index) == failure).collect()),
    };
    let (all, least) = (with_needs(cases, chosen), with_needs(cases, [first].into()));
    let fits = |chosen: &&BTreeSet<usize>| fit(&chosen.iter().map(|&index| &cases[index]).collect::<Vec<_>>());
    if let Some(chosen) = [&all, &least].into_iter().find(fits) {
        return Batch { divisible: chosen.len() > least.len(), cases: chosen.clone() };
    }
    cases[first].hold = Some(Reason::InvalidSpec.because(
        "This must go in one request with another object's change, and no version of Google's API can carry both. \
         Make the changes one at a time.",
    ));
    choose(cases, failures, creating, fit)
}

fn position<Edit>(cases: &[Case<Edit>], title: &str) -> Option<usize> {
    cases.iter().position(|case| case.verdict.object.title() == title)
}

fn hold_unmet_needs<Edit>(cases: &mut [Case<Edit>]) {
    while let Some((index, state)) = cases.iter().enumerate().find_map(|(index, case)| {
        let mut needs = case.needs.iter().filter(|_| case.is_ready());
        let unmet = needs.find(|need| position(cases, &need.title).is_none_or(|other| !cases[other].is_ready()))?;
        Some((index, unmet.otherwise.clone()))
    }) {
        cases[index].hold = Some(state);
    }
}

fn with_needs<Edit>(cases: &[Case<Edit>], mut chosen: BTreeSet<usize>) -> BTreeSet<usize> {
    let mut unvisited: Vec<_> = chosen.iter().copied().collect();
    while let Some(index) = unvisited.pop() {
        let needed = cases[index].needs.iter().filter_map(|need| position(cases, &need.title));
        unvisited.extend(needed.filter(|&other| chosen.insert(other)));
    }
    chosen
}
