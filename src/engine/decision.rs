//! What a pass decides, and the decisions that need no plan. Pure.

use uuid::Uuid;

use super::{
    Family, Object,
    schedule::{Clock, Wake},
    verdict::Verdict,
};
use crate::{
    api::{
        ledger::{Ledger, Operation, Verb},
        reason::{Reason, State},
        status::{Effect, Tenure},
    },
    gcp::Mutation,
};

#[derive(Debug)]
pub struct Decision {
    pub owner: Option<Verdict>,
    pub members: Vec<Verdict>,
    pub step: Option<Step>,
    pub wake: Wake,
    /// Whether the decision is to be made again, with the resource read through every version of its API.
    pub wants_versions: bool,
}

/// The pass's one call that changes the cloud.
#[derive(Debug)]
pub enum Step {
    Send {
        mutation: Mutation,
        request_id: Uuid,
        effect: Effect,
    },
    /// Asks whether the cloud would take this.
    Try {
        mutation: Mutation,
    },
    Cancel {
        operation: String,
    },
}

impl Step {
    pub fn is_harmless(&self) -> bool {
        match self {
            Self::Send { mutation: Mutation::Delete | Mutation::DeleteBy { .. }, .. } | Self::Cancel { .. } => false,
            Self::Send { effect, .. } => *effect == Effect::Harmless,
            Self::Try { .. } => true,
        }
    }
}

impl Decision {
    /// Whether there is nothing to do, and every object stands where its status says.
    pub fn confirms_what_is_stored(&self) -> bool {
        let is_as_stored = |verdict: &Verdict| {
            let (new, old) = (&verdict.status.common, &verdict.object.status.common);
            let has_same_reason = verdict.state.iter().all(|state| verdict.was(&[state.reason]));
            has_same_reason
                && verdict.release.is_none()
                && (&new.plan, new.tenure, &new.last_check) == (&old.plan, old.tenure, &old.last_check)
        };
        self.step.is_none() && self.owner.iter().chain(&self.members).all(is_as_stored)
    }

    /// The members belong to nothing in the cloud, as the owner `is` gone or the like. Those
    /// being deleted are released.
    pub fn detached(family: &Family, is: &str, owner: Option<Verdict>, wake: Wake) -> Self {
        let title = family.title();
        let members = family.members.iter().map(Verdict::on).map(|verdict| {
            if verdict.object.is_deleting() {
                verdict.released(Reason::Released.because(format!("{title} {is}, so there is nothing to remove.")))
            } else {
                let waiting =
                    Reason::WaitingForCluster.because(format!("{title} {is}. Nothing is done until that changes."));
                verdict.emptied().with(waiting)
            }
        });
        Self { owner, members: members.collect(), step: None, wake, wants_versions: false }
    }

    /// No plan can be made now. Members keep their state, but for those that have been edited.
    pub fn postponed(family: &Family, owner: Verdict, waiting: &State, wake: Wake) -> Self {
        let members = family.members.iter().map(Verdict::on).map(|verdict| {
            if verdict.is_current() && !verdict.was(&[Reason::Paused]) {
                verdict
            } else {
                verdict.with(waiting.clone())
            }
        });
        Self { owner: Some(owner), members: members.collect(), step: None, wake, wants_versions: false }
    }

    /// The owner is in a `state` that keeps it from reading the cloud.
    pub fn blind(family: &Family, owner: Verdict, state: State, wake: Wake) -> Self {
        let is = format!("can't go on ({})", state.reason);
        if !owner.object.has_finalizer() && owner.status.common.cloud_name.is_none() {
            // It has never acted, so its members have nothing in the cloud either.
            return Self::detached(family, &is, Some(owner.with(state)), wake);
        }
        let waiting = format!("{} {is}; its status says why.", family.title());
        Self::postponed(family, owner.with(state), &Reason::WaitingForCluster.because(waiting), wake)
    }

    pub fn paused(family: &Family, owner: Verdict) -> Self {
        let message = format!("No cloud calls are made. To go on, set spec.paused: false on {}.", family.title());
        let state = Reason::Paused.because(message);
        let members = family.members.iter().map(|member| Verdict::on(member).with(state.clone())).collect();
        Self { owner: Some(owner.with(state)), members, step: None, wake: Wake::Never, wants_versions: false }
    }

    /// `operation` is running, and `ledger` follows it.
    pub fn busy(family: &Family, mut owner: Verdict, ledger: Ledger, operation: &Operation, clock: Clock) -> Self {
        // Any other state is either this operation's, or a hold on the owner that still stands.
        let outdated =
            [Reason::UpToDate, Reason::Complete, Reason::Paused, Reason::CloudUnavailable, Reason::PermissionDenied];
        if !owner.is_current() || owner.was(&outdated) {
            let reason = match operation.verb {
                _ if owner.object.is_deleting() => Reason::Deleting,
                Verb::Create => Reason::Creating,
                Verb::Update => Reason::Updating,
                Verb::Delete => Reason::Deleting,
            };
            owner = owner.with(reason.because("Waiting for the cloud operation in status.operation to end."));
        }
        // An update that adds a member may wait for capacity without end, and hold up its deletion.
        let owner_goes = owner.object.is_deleting() && owner.object.spec["deletionProtection"] != true;
        let adds = |member: &Object| {
            let attempt = ledger.attempt.as_ref().filter(|attempt| attempt.accepted && attempt.verb == Verb::Update);
            member.status.common.tenure == Some(Tenure::Creating)
                && attempt.is_some_and(|attempt| attempt.objects.contains_key(&member.title()))
        };
        let withdrawn = family.members.iter().any(|member| adds(member) && (owner_goes || member.is_deleting()));
        let step = (withdrawn && !operation.cancelled).then(|| Step::Cancel { operation: operation.name.clone() });

        owner.status.ledger = ledger;
        owner.status.ledger.forget_outdated_failures(family);
        let waiting = format!("This goes out when the operation that is running on {} has ended.", family.title());
        Self {
            step,
            ..Self::postponed(family, owner, &Reason::WaitingForCluster.because(waiting), clock.poll(operation.since))
        }
    }
}
