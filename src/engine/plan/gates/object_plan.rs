//! One object's pending changes, once they have been through the gates.

use std::collections::BTreeSet;

use crate::{
    api::{object_key::ObjectKey, reason::Explanation, request::Verb, status::Wait},
    engine::{
        model::{
            family::PerObject,
            hold::{Cause, Hold},
            kind::Kind,
            object::Object,
            proposal::{Change, Hits},
        },
        plan::{compare::Pending, recall::Known},
    },
};

pub struct ObjectPlan<'a, Edit> {
    pub pending: &'a Pending<Edit>,
    /// The first is the one that is shown.
    pub holds: Vec<Hold>,
    /// Set if only this part of the changes goes next.
    pub part: Option<&'a Change<Edit>>,
    /// The nodes that all of the changes hit, with whatever failed update they would complete.
    pub hits: Hits,
    /// Whether jobs are in the way, and a force or a deadline has ended the wait for them.
    pub is_wait_overridden: bool,
    /// What `status.plan` says of the wait.
    pub wait: Wait,
    /// Set when the jobs' owners are to be told that `maxWait` is about to end.
    pub warning: Option<Explanation>,
}

impl<'a, Edit> ObjectPlan<'a, Edit> {
    pub fn key(&self) -> &'a ObjectKey {
        &self.pending.key
    }

    pub fn object(&self) -> &'a Object {
        &self.pending.diff.object
    }

    /// What goes next.
    pub fn changes(&self) -> &'a [Change<Edit>] {
        self.part.map_or(&self.pending.diff.changes, std::slice::from_ref)
    }

    pub fn cause(&self) -> Option<Cause> {
        self.holds.first().map(|hold| hold.cause)
    }

    /// Whether it has something to send, and may.
    pub fn may_send_now(&self) -> bool {
        self.holds.is_empty() && !self.changes().is_empty()
    }

    /// Whether nothing keeps it waiting but a request that has not ended.
    pub fn waits_only_for_its_turn(&self) -> bool {
        self.holds.iter().all(|hold| matches!(hold.cause, Cause::Turn | Cause::OutcomeUnknown))
    }

    /// Whether all that it has to send is for other resources than the family's own.
    pub fn has_other_targets_only(&self) -> bool {
        self.changes().iter().all(|change| change.target.is_some())
    }
}

impl<'a, Edit> PerObject<ObjectPlan<'a, Edit>> {
    pub fn get(&self, key: &ObjectKey) -> Option<&ObjectPlan<'a, Edit>> {
        self.iter().find(|plan| plan.key() == key)
    }

    /// The plans of these objects, in the family's order.
    pub fn of(&self, keys: &BTreeSet<ObjectKey>) -> Vec<&ObjectPlan<'a, Edit>> {
        self.iter().filter(|plan| keys.contains(plan.key())).collect()
    }

    /// These objects, and those whose changes have to be in the same request as theirs.
    pub fn with_needs<'k>(&self, keys: impl IntoIterator<Item = &'k ObjectKey>) -> BTreeSet<ObjectKey> {
        let (mut found, mut unvisited) = (BTreeSet::new(), keys.into_iter().cloned().collect::<Vec<_>>());
        while let Some(key) = unvisited.pop() {
            if let Some(plan) = self.get(&key).filter(|_| found.insert(key)) {
                unvisited.extend(plan.pending.diff.needs.iter().map(|need| need.object.clone()));
            }
        }
        found
    }

    /// Whether one update can carry these objects' changes, and risk no more than their plans say.
    pub fn fit_together(&self, known: &Known, kind: &impl Kind<Edit = Edit>, keys: &BTreeSet<ObjectKey>) -> bool {
        let changes: Vec<_> = self.of(keys).into_iter().flat_map(ObjectPlan::changes).collect();
        let is_planned = |path: &String| changes.iter().any(|change| change.summary.path == *path);
        let request = kind.request(&known.order(Verb::Update, changes.iter().copied()));
        request.is_ok_and(|request| request.risk.is_none_or(|risk| risk.paths.iter().all(is_planned)))
    }
}
