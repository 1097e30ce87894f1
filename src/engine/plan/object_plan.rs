//! One object's diff once it has been through the gates, and the status that comes of it.

use std::collections::BTreeSet;

use jiff::Timestamp;

use crate::{
    api::{
        reason::{Class, Explanation, Reason},
        status::Tenure,
    },
    engine::{
        model::{
            diff::{Change, Need, Presence},
            hold::Hold,
        },
        plan::{plan_id, status::StatusUpdate},
    },
};

pub struct ObjectPlan<Edit> {
    pub update: StatusUpdate,
    /// What would be sent.
    pub changes: Vec<Change<Edit>>,
    /// Digests of the changes that the cloud has taken without showing them.
    pub ignored: BTreeSet<String>,
    /// Digests of the changes that repair drift which has just been found.
    pub drift: Vec<String>,
    /// Digests of the changes that only the passing of time has brought.
    pub scheduled: Vec<String>,
    /// When it may bring more.
    pub changes_at: Option<Timestamp>,
    /// Whether the changes are made by cancelling the running update.
    pub withdraws: bool,
    pub needs: Vec<Need>,
    /// The first is the one that is shown.
    pub holds: Vec<Hold>,
    /// Whether only the request that is under way keeps it from going ahead.
    pub is_only_waiting: bool,
    /// Where it stands if it has nothing to send, while a request for it is under way or may still arrive.
    pub meanwhile: Option<Explanation>,
    pub on_refusal: Option<&'static str>,
    pub when_done: Option<Explanation>,
    pub presence: Presence,
    pub declares: BTreeSet<String>,
}

impl<Edit> ObjectPlan<Edit> {
    /// A plan with nothing to send.
    pub fn new(update: StatusUpdate, presence: Presence) -> Self {
        let (changes, ignored, drift, needs, holds, declares) = Default::default();
        let (meanwhile, on_refusal, when_done) = Default::default();
        Self {
            update,
            changes,
            ignored,
            drift,
            scheduled: Vec::new(),
            changes_at: None,
            withdraws: false,
            needs,
            holds,
            is_only_waiting: true,
            meanwhile,
            on_refusal,
            when_done,
            presence,
            declares,
        }
    }

    pub fn title(&self) -> String {
        self.update.object.title()
    }

    /// Whether it has something to send, and may.
    pub fn is_ready(&self) -> bool {
        self.holds.is_empty() && !self.changes.is_empty()
    }

    /// Whether all that it has to send is for other resources.
    pub fn goes_elsewhere(&self) -> bool {
        self.changes.iter().all(|change| change.elsewhere.is_some())
    }

    pub fn reason(&self) -> Option<Reason> {
        self.holds.first().map(|hold| hold.why.reason)
    }

    /// Holds it for a cause that is no gate's, as it concerns several objects.
    pub fn hold(&mut self, why: Explanation) {
        self.holds.insert(0, why.into());
    }

    /// Its changes are about to be sent, and what they claim has to be remembered first.
    pub fn admit(&mut self) {
        let reason = if self.update.object.is_deleting() {
            Reason::Deleting
        } else if self.presence == Presence::Absent {
            self.update.status.common.tenure = Some(Tenure::Creating);
            Reason::Creating
        } else {
            Reason::Updating
        };
        let changes = plan_id::describe(self.changes.iter().map(|change| &change.summary));
        self.update.state = Some(reason.because(format!("Asking the cloud to {changes}.")));
    }

    /// The status, once it is known what the pass sends. An object that `is_adopting` stays wary until it is Ready;
    /// one that has only lost its memory, until it has nothing to change.
    pub fn conclude(self, is_adopting: bool) -> StatusUpdate {
        let Self { mut update, changes, holds, meanwhile, when_done, presence, .. } = self;
        let (has_own_account, mut is_done) = (when_done.is_some(), false);
        let state = match update.state.take().or(holds.into_iter().next().map(Hold::explain)) {
            Some(state) => state,
            None if !changes.is_empty() => Reason::WaitingForCluster
                .because("The operator sends other members' changes first. This object's changes are next."),
            None if let Some(state) = meanwhile => state,
            None if update.object.is_deleting() => {
                return update.released(match presence {
                    Presence::Absent => {
                        Reason::Deleted.because("This object's resource or entry is not in the cloud any more.")
                    }
                    _ => Reason::Released.because("The resource or entry that this object named stays in the cloud."),
                });
            }
            None => {
                is_done = true;
                when_done.unwrap_or_else(|| Reason::UpToDate.because("The cloud matches the spec."))
            }
        };
        let status = &mut update.status.common;
        let is_restored = status.tenure == Some(Tenure::Adopting) && !is_adopting;
        if is_done && status.tenure.is_some() && (is_restored || state.reason.class() == Class::Ready) {
            status.tenure = Some(Tenure::Established);
        }
        let in_trouble = state.reason.class() == Class::Stalled
            || matches!(state.reason, Reason::WaitingForCapacity | Reason::WaitingForStorage | Reason::OperationFailed);
        status.correctable =
            in_trouble && !has_own_account && status.tenure.is_none() && !matches!(presence, Presence::Present { .. });
        update.state = Some(state);
        update
    }
}
