//! What a kind proposes: the changes that each object needs, and what they would do.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{
    api::{
        object_key::ObjectKey,
        reason::Explanation,
        request::Resize,
        status::{Action, Busy, Effect, PlannedChange, Truth},
    },
    engine::model::{
        family::PerObject,
        hold::{Cause, Hold},
        json,
        object::Object,
        text,
    },
    gcp::{Mutation, ResourceName},
};

pub struct Proposal<Edit> {
    pub diffs: PerObject<ObjectDiff<Edit>>,
    /// Set if the resource is of no more use, and is to be deleted and created again.
    pub replacement: Option<Replacement>,
    /// It takes the place of the owner's changes in a deletion or a replacement.
    pub teardown: Teardown<Edit>,
}

impl<Edit> Proposal<Edit> {
    /// For a kind that has no members.
    pub fn only(owner: ObjectDiff<Edit>, replacement: Option<Replacement>, teardown: Teardown<Edit>) -> Self {
        Self { diffs: PerObject { owner, members: Vec::new() }, replacement, teardown }
    }
}

/// One object's share of a plan.
pub struct ObjectDiff<Edit> {
    pub object: Arc<Object>,
    pub presence: Presence,
    /// A member being deleted is released once it has no changes and no hold.
    pub changes: Vec<Change<Edit>>,
    /// A part of the changes that has to wait for no job, and goes ahead of the rest. The plan, its approval and its
    /// deadline go by `changes`.
    pub part: Option<Change<Edit>>,
    pub upkeep: Option<Upkeep<Edit>>,
    /// The paths of the optional fields that the spec sets; `None` if that isn't known.
    pub declares: Option<BTreeSet<String>>,
    /// Why nothing of this object may go ahead.
    pub holds: Vec<Hold>,
    pub needs: Vec<Need>,
    pub outputs: Map<String, Value>,
    pub health: Option<Health>,
    /// Where the object stands once nothing is pending, if that isn't simply up to date.
    pub when_done: Option<Explanation>,
    /// Why the changes need approval under any policy, as in "because ...".
    pub approval_reason: Option<String>,
    /// If set, a refusal means that Google can't make such changes, and this is what to do about it.
    pub on_refusal: Option<&'static str>,
    /// One word to keep in an annotation, where it outlives the status.
    pub record: Option<String>,
    /// Warnings to post as Events. A kind gives each only while its stored outputs don't say the same.
    pub notices: Vec<Explanation>,
    /// What is legal, but likely to fail. `hypercompute plan` shows these.
    pub warnings: Vec<String>,
    /// Whether the passing of time has changed what the object wants. That counts as an edit, and not as drift.
    pub is_rescheduled: bool,
    /// When that happens next.
    pub changes_at: Option<Timestamp>,
    /// Whether the changes are what cancelling the running update would do, and the object wants that.
    pub withdraws: bool,
    /// The size to fill in for a spec that has no `replicas`.
    pub missing_size: Option<u64>,
    /// What `spec.outputs.configMap` is to hold; `None` if that can't be told now.
    pub published: Option<Published>,
}

/// What a kind wants done to an object's nodes by commands. It becomes the object's plan whenever that has no other change.
pub struct Upkeep<Edit> {
    /// They go through the gates, and are never sent.
    pub changes: Vec<Change<Edit>>,
    /// How far it has got.
    pub hold: Hold,
    /// The jobs that a force or a deadline would kill.
    pub workload: Workload,
}

/// The entries of a ConfigMap. With none, there is no ConfigMap.
pub type Published = BTreeMap<String, String>;

pub struct Replacement {
    /// A sentence that says why.
    pub why: String,
    /// As `ObjectDiff::approval_reason`.
    pub approval_reason: Option<String>,
}

impl Replacement {
    pub fn of_leftovers() -> Self {
        Self {
            why: "The create failed and left a resource behind. That resource has to be deleted before the operator \
                 tries again."
                .to_owned(),
            approval_reason: None,
        }
    }
}

/// Whether the cloud has what an object names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Absent,
    Present {
        holds_data: bool,
    },
    /// The name is taken by something that this object can't own.
    Foreign,
}

/// Another object whose changes must travel in the same request.
pub struct Need {
    pub object: ObjectKey,
    /// Where that leaves this object while they can't.
    pub otherwise: Explanation,
}

pub struct Health {
    pub healthy: Truth,
    pub state: Explanation,
}

pub struct Teardown<Edit> {
    /// Those that are calls of their own go first, in order. The delete does the rest.
    pub changes: Vec<Change<Edit>>,
    pub holds: Vec<Hold>,
}

/// How the harm of a disruptive change comes about. Under `approval: Automatic`, the first two need consent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    /// The edit doesn't say so, and the operator can't see what would be lost. A change is this unless its kind knows better.
    SideEffect,
    /// Someone has raised a count in the cloud, and this takes away what they added.
    Repair,
    /// The edit says so, as a lower count does for nodes that report no jobs.
    Intended,
    /// The operator can see that nothing is lost, or waits until it can unless the user has turned that wait off.
    Avoided,
}

#[derive(Clone, Debug)]
pub struct Change<Edit> {
    pub summary: PlannedChange,
    /// A digest of the value wanted, which `summary` may shorten or hide.
    pub wanted: String,
    pub harm: Harm,
    pub hits: Hits,
    /// With the ID of the set of nodes. It is for the kind's own use, when it makes the request.
    pub resize: Option<(String, Resize)>,
    /// Whether only the passing of time has brought it.
    pub is_scheduled: bool,
    /// Done once the cloud has taken it, whatever a read shows: Google refills some cleared fields.
    pub once: bool,
    /// An output that is stored as the change is sent, for what no read will show.
    pub note: Option<(&'static str, Value)>,
    /// The project that it creates or writes in, if that may be another than the owner's.
    pub project: Option<String>,
    pub edit: Option<Edit>,
    /// In place of an edit: the request for another resource that makes the change. It goes by itself.
    pub target: Option<Box<(ResourceName, Mutation)>>,
}

impl<Edit> Change<Edit> {
    pub fn new(action: Action, path: impl Into<String>, effect: Effect) -> Self {
        Self {
            summary: PlannedChange { path: path.into(), action, effect, from: None, to: None },
            wanted: String::new(),
            harm: Harm::SideEffect,
            hits: Hits::default(),
            resize: None,
            is_scheduled: false,
            once: false,
            note: None,
            project: None,
            edit: None,
            target: None,
        }
    }

    /// Shows the two values, of which an empty one stands for none.
    pub fn showing(mut self, from: &str, to: &str) -> Self {
        [self.summary.from, self.summary.to] = text::contrast(from, to);
        self.wanted = json::digest(&to, 12);
        self
    }

    pub fn by<Other>(self, edit: impl FnOnce(Option<Edit>) -> Option<Other>) -> Change<Other> {
        let Self { summary, wanted, harm, hits, resize, is_scheduled, once, note, project, edit: old, target } = self;
        Change { summary, wanted, harm, hits, resize, is_scheduled, once, note, project, edit: edit(old), target }
    }

    pub fn with(mut self, edit: Edit) -> Self {
        self.edit = Some(edit);
        self
    }

    pub fn in_project(mut self, project: Option<&str>) -> Self {
        self.project = project.map(str::to_owned);
        self
    }

    pub fn harming(mut self, harm: Harm) -> Self {
        self.harm = harm;
        self
    }

    pub fn sent_to(mut self, name: ResourceName, mutation: Mutation) -> Self {
        self.project = Some(name.project.clone());
        self.target = Some((name, mutation).into());
        self
    }

    /// In a teardown: whether it has to be made before the delete.
    pub fn is_preparation(&self) -> bool {
        self.edit.is_some() || self.target.is_some()
    }

    pub fn noting(mut self, output: &'static str, value: &impl Serialize) -> Self {
        self.note = Some((output, json::from(value)));
        self
    }

    /// Names the sets of nodes that are hit, if this is a change that kills jobs.
    pub fn hitting(mut self, sets: impl IntoIterator<Item = impl Into<String>>) -> Self {
        if self.summary.effect >= Effect::KillsJobs {
            self.hits.0.extend(sets.into_iter().map(|set| (set.into(), 0)));
        }
        self
    }

    /// The same for as long as `object` wants the same of this path.
    pub fn digest(&self, object: &Object) -> String {
        let removes = self.summary.action == Action::Remove;
        json::digest(&(&object.meta.uid, &self.summary.path, removes, &self.wanted), 12)
    }
}

impl<Edit> ObjectDiff<Edit> {
    /// A diff with nothing to do.
    pub fn new(object: &Arc<Object>, presence: Presence) -> Self {
        Self {
            object: object.clone(),
            presence,
            changes: Vec::new(),
            part: None,
            upkeep: None,
            declares: None,
            holds: Vec::new(),
            needs: Vec::new(),
            outputs: Map::new(),
            health: None,
            when_done: None,
            approval_reason: None,
            on_refusal: None,
            record: None,
            notices: Vec::new(),
            warnings: Vec::new(),
            is_rescheduled: false,
            changes_at: None,
            withdraws: false,
            missing_size: None,
            published: Some(Published::new()),
        }
    }

    /// Has everything of this object wait, if the kind has an objection. Of several, the first is shown.
    pub fn hold_if(&mut self, objection: Option<Explanation>) {
        self.holds.extend(objection.map(|why| Cause::Objection.hold(why)));
    }

    pub fn held_by(mut self, why: Explanation) -> Self {
        self.hold_if(Some(why));
        self
    }

    /// Empty values are left out.
    pub fn publish<const N: usize>(&mut self, entries: [(&str, String); N]) {
        let entries = entries.into_iter().filter(|(_, value)| !value.is_empty());
        self.published = Some(entries.map(|(key, value)| (key.to_owned(), value)).collect());
    }

    pub fn report(&mut self, outputs: &impl Serialize) {
        if let Value::Object(outputs) = json::from(outputs) {
            self.outputs = outputs;
        }
    }
}

/// The sets of nodes whose jobs some changes kill, each with the number of the first node that is hit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hits(pub BTreeMap<String, u64>);

impl Hits {
    pub fn of<'a, Edit: 'a>(changes: impl IntoIterator<Item = &'a Change<Edit>>) -> Self {
        let mut all = BTreeMap::<String, u64>::new();
        for (set, first) in changes.into_iter().flat_map(|change| &change.hits.0) {
            all.entry(set.clone()).and_modify(|least| *least = (*least).min(*first)).or_insert(*first);
        }
        Self(all)
    }

    /// Whether every node of `other` is among these.
    pub fn cover(&self, other: &Self) -> bool {
        other.0.iter().all(|(set, first)| self.0.get(set).is_some_and(|own| own <= first))
    }
}

/// What sending an object's changes would hit, with whatever failed update that would complete.
pub struct Impact {
    pub hits: Hits,
    /// The paths at which that failed update destroys data.
    pub unconfirmed_losses: BTreeSet<String>,
}

#[derive(Clone, Default)]
pub struct Workload {
    /// The nodes that run jobs, if they are of a sort that reports any.
    pub busy: Option<Busy>,
    /// Why the jobs may not be killed now, if so.
    pub jobs: Option<Jobs>,
    /// Why the failed update may not be completed, if so.
    pub protected_loss: Option<Explanation>,
}

/// The jobs that keep a change waiting.
#[derive(Clone)]
pub struct Jobs {
    pub why: Explanation,
    pub until: Until,
    /// How long the change waits for them at most.
    pub max_wait: Option<Duration>,
}

/// What ends a wait for jobs.
#[derive(Clone, Copy)]
pub enum Until {
    TheyEnd,
    /// They have all ended, and their nodes will then have been idle for long enough.
    IdleEnough(Timestamp),
    /// The nodes are cordoned, and have no job left.
    Drained,
}
