//! Every rule that can make one object's change wait. Kinds supply facts, and these decide. Owners,
//! members, cancels, the recheck and `hypercompute plan` all go through the one list.

use crate::{
    api::{
        annotation::{APPROVE, CHECK_NOW},
        common::{Approval, CloudSpec, Mode},
        reason::{Explanation, Reason},
        request::{RequestRecord, Verb},
        status::{Action, Effect, PlannedChange, Tenure},
    },
    engine::{
        model::{hold::Hold, object::Object, text},
        plan::{
            failures,
            next_pass::{Clock, JOB_POLL},
            plan_id,
            request::RequestState,
        },
    },
};

type Gate = fn(&GateInput) -> Option<Hold>;

#[derive(PartialEq)]
enum Applies {
    Always,
    ToChanges,
}

/// Status shows the first hold.
const GATES: &[(Gate, Applies)] = &[
    (readable, Applies::Always),
    (paused, Applies::Always),
    (identity, Applies::Always),
    (ownership, Applies::Always),
    (protection, Applies::Always),
    (kind, Applies::Always),
    (unseen, Applies::Always),
    (stuck, Applies::Always),
    (observe, Applies::ToChanges),
    (approval, Applies::ToChanges),
    (unconfirmed, Applies::ToChanges),
    (jobs, Applies::ToChanges),
    (back_off, Applies::ToChanges),
    (busy, Applies::ToChanges),
];

pub fn holds(input: &GateInput) -> Vec<Hold> {
    let gates = GATES.iter().filter(|(_, applies)| *applies == Applies::Always || !input.facts.changes.is_empty());
    gates.filter_map(|(gate, _)| gate(input)).collect()
}

pub struct GateInput<'a> {
    pub object: &'a Object,
    pub is_owner: bool,
    /// The owner's policies, or why they can't be read.
    pub spec: Result<&'a CloudSpec, &'a Explanation>,
    pub owner_title: String,
    pub requests: &'a RequestRecord,
    pub clock: Clock,
    pub facts: Facts<'a>,
}

/// What has been found out about the object. Before the cloud is read, that is only `no_identity`.
#[derive(Default)]
pub struct Facts<'a> {
    pub no_identity: Option<Explanation>,
    /// What the kind, or the owner mark, has against it.
    pub objection: Option<Explanation>,
    /// Why no version of the API can carry its update now.
    pub no_version: Option<Explanation>,
    /// What would be sent.
    pub changes: &'a [PlannedChange],
    /// Whether that deletes the whole resource.
    pub is_teardown: bool,
    /// The paths that the cloud has reported as changed, and doesn't show so.
    pub ignored: Vec<String>,
    /// The paths that something else keeps setting back.
    pub fought_over: Vec<String>,
    pub plan_id: Option<&'a str>,
    /// Why the plan needs approval under any policy, as in "because ...".
    pub approval_reason: Option<&'a str>,
    /// The same, if it is disruptive.
    pub wariness: Option<&'static str>,
    pub storage_in_doubt: Option<Explanation>,
    pub jobs: Option<Explanation>,
}

impl GateInput<'_> {
    fn objection(&self, is_for_this_gate: impl Fn(Reason) -> bool) -> Option<Hold> {
        self.facts.objection.clone().filter(|objection| is_for_this_gate(objection.reason)).map(Hold::from)
    }
}

fn is_about_ownership(reason: Reason) -> bool {
    matches!(reason, Reason::AlreadyExists | Reason::OwnedByOther)
}

fn readable(input: &GateInput) -> Option<Hold> {
    let status = input.object.unreadable_status.as_ref().map(|status| {
        Reason::StatusUnreadable.because(format!(
            "The operator can't read {} in the status, so it does nothing for this object. A later version may have written \
             that: run that version, or correct the status. spec.deletionPolicy: Orphan still lets the object be deleted.",
            text::list(&status.fields)
        ))
    });
    status.or(input.spec.err().cloned()).map(Hold::from)
}

fn paused(input: &GateInput) -> Option<Hold> {
    let message = || format!("No cloud calls are made. To go on, set spec.paused: false on {}.", input.owner_title);
    input.spec.ok()?.paused.then(|| Reason::Paused.because(message()).into())
}

fn identity(input: &GateInput) -> Option<Hold> {
    input.facts.no_identity.clone().map(Hold::from)
}

fn ownership(input: &GateInput) -> Option<Hold> {
    input.objection(is_about_ownership)
}

fn protection(input: &GateInput) -> Option<Hold> {
    let message = "spec.deletionProtection is true. Set it to false to delete the resource, \
        or set spec.deletionPolicy: Orphan to leave it running.";
    let own = (input.facts.is_teardown && input.spec.ok()?.deletion_protection)
        .then(|| Reason::DeletionProtected.because(message));
    own.map(Hold::from).or_else(|| input.objection(|reason| reason == Reason::DeletionProtected))
}

fn kind(input: &GateInput) -> Option<Hold> {
    input.objection(|reason| !is_about_ownership(reason) && reason != Reason::DeletionProtected)
}

fn unseen(input: &GateInput) -> Option<Hold> {
    input.facts.no_version.clone().map(Hold::from)
}

/// Other changes of the object go first, without these.
fn stuck(GateInput { facts, .. }: &GateInput) -> Option<Hold> {
    let message = match (&facts.fought_over[..], &facts.ignored[..]) {
        _ if !facts.changes.is_empty() => return None,
        ([], []) => return None,
        ([], ignored) => format!(
            "The cloud reported success but still differs in {}. This is not sent again, as each try \
             may disturb the nodes. Make the spec match status.plan, or change the annotation {CHECK_NOW} to try once more.",
            text::list(ignored)
        ),
        (fought_over, _) => format!(
            "Something else keeps changing {}: the operator has repaired that three times within a day, and has stopped, as \
             each repair may disturb the nodes. Stop the other tool, and then edit the spec or change the annotation {CHECK_NOW}.",
            text::list(fought_over)
        ),
    };
    Some(Reason::DriftPersists.because(message).into())
}

fn observe(input: &GateInput) -> Option<Hold> {
    let message = || {
        format!(
            "The cloud differs: {}. Nothing is written until mode is Manage.",
            plan_id::describe(input.facts.changes)
        )
    };
    (input.spec.ok()?.mode == Mode::Observe).then(|| Reason::Observing.because(message()).into())
}

fn approval(GateInput { object, spec, facts, .. }: &GateInput) -> Option<Hold> {
    // A resend was approved when it was first sent.
    let new = facts.changes.iter().filter(|change| change.action != Action::Resend);
    let is_disruptive = new.map(|change| change.effect).max()? > Effect::Harmless;
    let why = match spec.ok()?.approval {
        _ if let Some(why) = facts.approval_reason => why,
        Approval::Always => "approval is Always",
        Approval::Disruptive if is_disruptive => "approval is Disruptive",
        _ => facts.wariness.filter(|_| is_disruptive)?,
    };
    let (id, kind) = (facts.plan_id.unwrap_or_default(), &object.kind);
    (facts.plan_id.is_none() || object.annotation(APPROVE) != facts.plan_id).then(|| Hold {
        why: Reason::WaitingForApproval
            .because(format!("The plan ({}) needs approval because {why}.", plan_id::describe(facts.changes))),
        command: Some(format!(
            "kubectl annotate -n {} {}.{} {} --overwrite {APPROVE}={id}",
            object.namespace(),
            kind.plural,
            kind.group,
            object.name()
        )),
        look_again: None,
    })
}

fn unconfirmed(input: &GateInput) -> Option<Hold> {
    input.facts.storage_in_doubt.clone().map(Hold::from)
}

fn jobs(input: &GateInput) -> Option<Hold> {
    Some(Hold::until(input.facts.jobs.clone()?, input.clock.after(JOB_POLL)))
}

fn back_off(input: &GateInput) -> Option<Hold> {
    let failure = failures::of(input.requests, input.object)?;
    let due = failure.retry_at.filter(|due| *due > input.clock.now)?;
    Some(Hold::until(failure.reason.because(&failure.message), due))
}

/// Whether the unanswered request is the one that is wanted is known only once a batch has been chosen.
pub fn busy(input: &GateInput) -> Option<Hold> {
    let is_free = match RequestState::of(input.requests) {
        RequestState::Cancelling(_, operation) => operation.verb == Verb::Create && input.facts.is_teardown,
        state => state.can_trust_reads(),
    };
    (!is_free || input.requests.late_until.is_some())
        .then(|| waiting(input.object, input.is_owner, &input.owner_title, input.requests).into())
}

/// Where an object stands while another request, or someone else's operation, has to end first.
pub fn waiting(object: &Object, is_owner: bool, owner_title: &str, requests: &RequestRecord) -> Explanation {
    let state = RequestState::of(requests);
    let verb = state.operation().map(|operation| operation.verb).or(state.attempt().map(|attempt| attempt.verb));
    let reason = match verb {
        _ if !is_owner && !state.carries(object) => Reason::WaitingForCluster,
        _ if object.is_deleting() => Reason::Deleting,
        _ if object.status.common.tenure == Some(Tenure::Creating) && verb != Some(Verb::Delete) => Reason::Creating,
        Some(Verb::Create) => Reason::Creating,
        Some(Verb::Delete) => Reason::Deleting,
        Some(Verb::Update) | None => Reason::Updating,
    };
    reason.because(match state {
        RequestState::Confirming(_) => {
            "Google says that the request is done. Waiting for a read to show that.".to_owned()
        }
        _ if state.operation().is_none() => {
            "An earlier request got no usable answer, and may still take effect. This goes on within two minutes."
                .to_owned()
        }
        _ if is_owner => "Waiting for the cloud operation in status.operation to end.".to_owned(),
        _ => format!("This goes on when the operation that is running on {owner_title} has ended."),
    })
}
