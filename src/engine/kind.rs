//! The contract between the engine and a kind: data and pure functions.

use std::{collections::BTreeSet, sync::Arc};

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Kinds, Object, fields::Field, json};
use crate::{
    api::{
        ledger::Reach,
        reason::State,
        status::{Action, Effect, PlannedChange, Truth},
    },
    gcp::{self, Api, ResourceName},
};

/// A kind's understanding of one scene.
pub trait Kind: Sized {
    /// One alteration of a request body.
    type Edit;
    /// A summary of the `SURVEY` collection.
    type Survey: Default + Send + Sync;

    const API: &'static Api;
    /// The map in the resource that carries the owner mark.
    const MARK_AT: &'static str;
    /// A collection under the resource to list before planning.
    const SURVEY: Option<&'static str>;

    /// Every table of fields, of the owner and of its members.
    const TABLES: &'static [&'static [Field]];

    fn kinds() -> Kinds;

    /// Adds one listed item to the survey.
    fn tally(survey: &mut Self::Survey, item: &Value);

    fn study(scene: Scene<Self::Survey>) -> Self;

    /// What the owner needs changed.
    fn own_part(&self) -> Part<Self::Edit>;

    /// What each member needs changed.
    fn member_parts(&self) -> Vec<Part<Self::Edit>>;

    /// What deleting the resource would do.
    fn teardown(&self) -> Teardown<Self::Edit>;

    /// The resource as just read, or a new one, with these edits made.
    fn write(&self, edits: &[&Self::Edit]) -> Write;

    /// Why a request may not kill these jobs now, or finish destroying this data, if so.
    fn objection(&self, reach: &Reach) -> Option<State>;
}

/// Everything that a kind may base a plan on.
pub struct Scene<Survey> {
    pub name: ResourceName,
    pub owner: Arc<Object>,
    /// Without those that are being orphaned or have been released.
    pub members: Vec<Arc<Object>>,
    /// The resource as just read.
    pub cloud: Option<Value>,
    /// Empty if there is no resource.
    pub survey: Result<Survey, gcp::Error>,
}

/// One object's share of a plan.
pub struct Part<Edit> {
    pub object: Arc<Object>,
    pub presence: Presence,
    /// A member being deleted is released once it has no changes and no hold.
    pub changes: Vec<Change<Edit>>,
    /// The paths of the optional fields that the spec sets; `None` if that isn't known.
    pub declares: Option<BTreeSet<String>>,
    /// Why nothing of this object may go ahead.
    pub hold: Option<State>,
    pub needs: Vec<Need>,
    pub outputs: Map<String, Value>,
    pub health: Option<Health>,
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
    pub otherwise: State,
}

pub struct Health {
    pub healthy: Truth,
    pub state: State,
}

pub struct Teardown<Edit> {
    pub changes: Vec<Change<Edit>>,
    pub hold: Option<State>,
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
    pub edit: Option<Edit>,
}

impl<Edit> Change<Edit> {
    pub fn new(action: Action, path: impl Into<String>, effect: Effect) -> Self {
        Self {
            summary: PlannedChange { path: path.into(), action, effect, from: None, to: None },
            wanted: String::new(),
            at_stake: BTreeSet::new(),
            once: false,
            edit: None,
        }
    }

    /// Shows the two values, of which an empty one stands for none.
    pub fn showing(mut self, from: &str, to: &str) -> Self {
        let show = |text: &str| (!text.is_empty()).then(|| super::words::clip(text, 120));
        (self.summary.from, self.summary.to) = (show(from), show(to));
        self.wanted = json::digest(&to, 12);
        self
    }

    pub fn by<Other>(self, edit: impl FnOnce(Option<Edit>) -> Option<Other>) -> Change<Other> {
        let Self { summary, wanted, at_stake, once, edit: old } = self;
        Change { summary, wanted, at_stake, once, edit: edit(old) }
    }

    pub fn with(mut self, edit: Edit) -> Self {
        self.edit = Some(edit);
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
    pub(super) fn digest(&self, object: &Object) -> String {
        let removes = self.summary.action == Action::Remove;
        json::digest(&(&object.meta.uid, &self.summary.path, removes, &self.wanted), 12)
    }
}

impl<Edit> Part<Edit> {
    /// A part with nothing to do.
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
        }
    }

    pub fn held(mut self, state: State) -> Self {
        self.hold = Some(state);
        self
    }

    pub fn report(&mut self, outputs: &impl Serialize) {
        if let Value::Object(outputs) = json::from(outputs) {
            self.outputs = outputs;
        }
    }
}
