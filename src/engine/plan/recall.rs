//! Stage 1: brings what the operator remembers up to date. It takes in how the last request ended, and forgets the waits
//! that an edit or `check-now` has ended.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::Value;

use crate::{
    api::{
        annotation::CHECK_NOW,
        request::{RequestRecord, Verb},
    },
    engine::{
        model::{
            family::Family, kind::KindInput, marks::Marks, object::Object, order::Order, proposal::Change, trust::Trust,
        },
        plan::{
            next_pass::Clock,
            ownership::Ownership,
            repairs,
            request::{ending, older_versions, state},
            snapshot::{Snapshot, Subject},
        },
    },
    gcp::{Relabelling, ResourceName},
};

/// A snapshot, and what the operator knows once it has taken that in. Every later stage starts from this.
pub struct Known<'a> {
    pub snapshot: &'a Snapshot,
    /// The snapshot's objects, with what the end of the last request has left them to remember.
    pub family: Family,
    pub owner: Arc<Object>,
    /// The owner's record of requests. It is newer than the one in the owner's status.
    pub record: RequestRecord,
    pub trust: Trust,
    /// Whether the resource is being adopted, and can take no mark to show it. The owner's status then has a claim instead.
    pub is_claiming: bool,
}

pub fn recall(snapshot: &Snapshot) -> Known<'_> {
    let Snapshot { subject, observation, clock, .. } = snapshot;
    let (mut owner, mut members) = (snapshot.owner.clone(), snapshot.family.members.clone());
    let mut record = older_versions::open(owner.status.requests.clone());
    (record.unreadable_since, record.cloud_endpoint) = (None, Some(subject.endpoint.clone()));
    let may_have_written = Trust::of(&record).may_have_written;

    for aftermath in state::take_in(&mut record, observation, subject.name.api, clock.at(observation.began)) {
        aftermath.apply(&owner.key(), true, &mut Arc::make_mut(&mut owner).status.common);
        for member in &mut members {
            aftermath.apply(&member.key(), false, &mut Arc::make_mut(member).status.common);
        }
    }
    record.unconfirmed = record.unconfirmed.or_else(|| snapshot.inherited.clone());
    let family = Family { owner: Some(owner.clone()), members, ..snapshot.family.clone() };

    if family.objects().any(|object| asks_for_a_check(object)) {
        end_every_wait(&mut record, *clock);
    }
    ending::forget_edited(&mut record, &family, observation.resource.is_some());
    repairs::forget_edited(&mut record, &family);
    let is_claiming = owner.settings.manages() && snapshot.ownership.is_on_offer() && takes_no_mark(snapshot, &record);
    if is_claiming && Trust::of(&record).is_steady() {
        record.failures.clear();
    }
    let trust = Trust { may_have_written, ..Trust::of(&record) };
    Known { snapshot, family, owner, record, trust, is_claiming }
}

fn asks_for_a_check(object: &Object) -> bool {
    let is_new = |value| object.status.common.last_check.as_deref() != Some(value);
    object.unreadable_status.is_none() && object.annotation(CHECK_NOW).is_some_and(is_new)
}

fn end_every_wait(record: &mut RequestRecord, clock: Clock) {
    record.written.clear();
    record.repairs.clear();
    record.failures.iter_mut().filter_map(|failure| failure.retry_at.as_mut()).for_each(|time| *time = clock.now);
    record.unconfirmed.iter_mut().for_each(|unconfirmed| unconfirmed.refusals = 0);
}

fn takes_no_mark(snapshot: &Snapshot, record: &RequestRecord) -> bool {
    let Snapshot { owner, observation, subject: Subject { name, installation, .. }, .. } = snapshot;
    // If the resource is on offer although it has this owner's mark, the old owner has a claim. Only a claim beats that.
    let is_marked = || observation.resource.as_ref().is_some_and(|found| installation.owns(owner, name, found));
    match name.api.relabelling {
        Relabelling::Impossible => true,
        Relabelling::MayBeRefused => record.failures.iter().any(|failure| failure.refused) || is_marked(),
        // Nobody who renames an object means to restart its nodes.
        Relabelling::MayRestartNodes => snapshot.ownership == Ownership::HandedOver,
        Relabelling::Harmless => false,
    }
}

impl Known<'_> {
    pub fn clock(&self) -> Clock {
        self.snapshot.clock
    }

    pub fn name(&self) -> &ResourceName {
        &self.snapshot.subject.name
    }

    pub fn resource(&self) -> Option<&Value> {
        self.snapshot.observation.resource.as_deref()
    }

    pub fn is_owner(&self, object: &Object) -> bool {
        object.kind == self.family.kinds.owner
    }

    /// Whether the resource exists, and the owner is about to take it over.
    pub fn is_adopting(&self) -> bool {
        self.snapshot.ownership.is_on_offer() && self.owner.settings.manages()
    }

    /// Whether what has been read may change what this object remembers.
    pub fn can_believe_read_of(&self, object: &Object) -> bool {
        self.trust.is_steady() && object.unreadable_status.is_none()
    }

    pub fn kind_input(&self) -> KindInput {
        KindInput {
            name: self.name().clone(),
            owner: self.owner.clone(),
            members: self.family.members.clone(),
            cloud: self.snapshot.observation.resource.clone(),
            reads: self.snapshot.reads.clone(),
            trust: self.trust.clone(),
            now: self.clock().now,
            idle_period: self.clock().pace.idle_period,
        }
    }

    /// Asks for these changes, and for whatever a failed update has left unconfirmed.
    pub fn order<'a, Edit>(
        &'a self,
        verb: Verb,
        changes: impl IntoIterator<Item = &'a Change<Edit>>,
    ) -> Order<'a, Edit> {
        let subject = &self.snapshot.subject;
        Order {
            api: subject.name.api,
            verb,
            changes: changes.into_iter().collect(),
            resend: self.trust.failed_update().map_or_else(BTreeSet::new, |failed| failed.mask.clone()),
            marks: Marks { owner: &subject.mark, home: subject.installation.home.as_deref() },
            takes_over: false,
        }
    }
}
