//! What a kind answers with: each object's share of a plan.

use std::{collections::BTreeSet, sync::Arc};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{
    api::{
        reason::Explanation,
        status::{Action, Effect, PlannedChange, Truth},
    },
    engine::model::{json, object::Object, text},
};

/// One object's share of a plan.
pub struct ObjectDiff<Edit> {
    pub object: Arc<Object>,
    pub presence: Presence,
    /// A member being deleted is released once it has no changes and no hold.
    pub changes: Vec<Change<Edit>>,
    /// The paths of the optional fields that the spec sets; `None` if that isn't known.
    pub declares: Option<BTreeSet<String>>,
    /// Why nothing of this object may go ahead.
    pub hold: Option<Explanation>,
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
}

pub struct Replacement {
    /// A sentence that says why.
    pub why: String,
    /// As `ObjectDiff::approval_reason`.
    pub approval_reason: Option<String>,
}

impl Replacement {
    pub fn of_leftovers() -> Self {
        Self {
            why: "The create failed, and what it left has to be deleted before another try.".to_owned(),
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
    pub title: String,
    /// Where that leaves this object while they can't.
    pub otherwise: Explanation,
}

pub struct Health {
    pub healthy: Truth,
    pub state: Explanation,
}

pub struct Teardown<Edit> {
    pub changes: Vec<Change<Edit>>,
    pub hold: Option<Explanation>,
}

pub struct Write {
    pub body: Value,
    /// The updatable paths in which `body` differs from what was read.
    pub mask: BTreeSet<String>,
}

#[derive(Clone, Debug)]
pub struct Change<Edit> {
    pub summary: PlannedChange,
    /// A digest of the value wanted, which `summary` may shorten or hide.
    pub wanted: String,
    /// The sets of nodes whose jobs this kills.
    pub at_stake: BTreeSet<String>,
    /// Done once the cloud has taken it, whatever a read shows: Google refills some cleared fields.
    pub once: bool,
    /// An output that is stored as the change is sent, for what no read will show.
    pub note: Option<(&'static str, Value)>,
    pub edit: Option<Edit>,
}

impl<Edit> Change<Edit> {
    pub fn new(action: Action, path: impl Into<String>, effect: Effect) -> Self {
        Self {
            summary: PlannedChange { path: path.into(), action, effect, from: None, to: None },
            wanted: String::new(),
            at_stake: BTreeSet::new(),
            once: false,
            note: None,
            edit: None,
        }
    }

    /// Shows the two values, of which an empty one stands for none.
    pub fn showing(mut self, from: &str, to: &str) -> Self {
        let show = |text: &str| (!text.is_empty()).then(|| text::clip(text, 120));
        (self.summary.from, self.summary.to) = (show(from), show(to));
        self.wanted = json::digest(&to, 12);
        self
    }

    pub fn by<Other>(self, edit: impl FnOnce(Option<Edit>) -> Option<Other>) -> Change<Other> {
        let Self { summary, wanted, at_stake, once, note, edit: old } = self;
        Change { summary, wanted, at_stake, once, note, edit: edit(old) }
    }

    pub fn with(mut self, edit: Edit) -> Self {
        self.edit = Some(edit);
        self
    }

    pub fn noting(mut self, output: &'static str, value: &impl Serialize) -> Self {
        self.note = Some((output, json::from(value)));
        self
    }

    /// Names the sets of nodes that are hit, if this is a change that kills jobs.
    pub fn hitting(mut self, sets: impl IntoIterator<Item = impl Into<String>>) -> Self {
        if self.summary.effect >= Effect::KillsJobs {
            self.at_stake.extend(sets.into_iter().map(Into::into));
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
            declares: None,
            hold: None,
            needs: Vec::new(),
            outputs: Map::new(),
            health: None,
            when_done: None,
            approval_reason: None,
            on_refusal: None,
            record: None,
        }
    }

    pub fn held(mut self, state: Explanation) -> Self {
        self.hold = Some(state);
        self
    }

    pub fn report(&mut self, outputs: &impl Serialize) {
        if let Value::Object(outputs) = json::from(outputs) {
            self.outputs = outputs;
        }
    }
}

/// The nodes that run jobs, of those that some changes hit.
#[derive(Serialize)]
pub struct Busy {
    pub count: u64,
    pub first: Vec<String>,
}
