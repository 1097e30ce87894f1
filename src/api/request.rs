//! The part of status that records requests to the cloud, so that the operator can die at any
//! point and carry on. Only objects with a cloud resource of their own have it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    history::{PastRequest, RequestSummary},
    is_default,
    reason::Reason,
    status::{Effect, Tenure},
};

/// Objects by `Kind/name`, each with a digest of its UID and generation.
pub type Revisions = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RequestRecord {
    /// The cloud operation that is running on the resource.
    #[serde(skip_serializing_if = "is_default")]
    pub operation: Option<Operation>,
    /// The request being made. It is stored before it is sent.
    #[serde(skip_serializing_if = "is_default")]
    pub attempt: Option<Attempt>,
    /// Requests that failed, and when they are tried again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failures: Vec<Failure>,
    /// Set when an operation did not succeed, yet changed what a read shows. The read then can't
    /// be trusted until an update has succeeded.
    #[serde(skip_serializing_if = "is_default")]
    pub unconfirmed: Option<Unconfirmed>,
    /// Digests of changes that the cloud reported done but doesn't show. They are not sent again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub written: BTreeSet<String>,
    /// A digest of the update that has passed its trial, and is sent next.
    #[serde(skip_serializing_if = "is_default")]
    pub validated: Option<String>,
    /// Up to 200 fields that the last update could have wiped, each with the version of Google's API that showed it.
    /// The operator looks for them once the update has ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_compare: BTreeMap<String, String>,
    /// The versions of Google's API that refused the operator's last read. It can't see the fields that only they have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refused_versions: BTreeSet<String>,
    /// Up to 20 members whose changes are not going ahead, each with the reason.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: BTreeMap<String, String>,
    /// By UID: what members have to remember, until their own statuses say the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub member_notes: BTreeMap<String, MemberNote>,
    /// Until this time, a request that got no answer may still arrive, or still not show in a read. No other
    /// request is sent before then, and no finalizer released.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub late_until: Option<Timestamp>,
    /// Up to 30 fields that have drifted, by a digest of the change that repairs each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repairs: BTreeMap<String, Repairs>,
    /// True if the last request repeated one that had failed. New changes then go next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_was_retry: bool,

    /// Since when the operator has been unable to read the resource from Google. Absent while reads work.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub unreadable_since: Option<Timestamp>,

    /// The last 10 requests that the operator sent for this resource, the oldest first. `hypercompute history` shows them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub history: Vec<PastRequest>,

    /// The name of the ConfigMap that the operator has made for `spec.outputs.configMap`.
    #[serde(skip_serializing_if = "is_default")]
    pub config_map: Option<String>,
}

impl RequestRecord {
    /// Whether no request is being made, and no operation followed.
    pub fn is_idle(&self) -> bool {
        self.attempt.is_none() && self.operation.is_none()
    }

    /// The attempt, if it is an update whose operation is running.
    pub fn running_update(&self) -> Option<&Attempt> {
        let is_update = self.operation.as_ref().is_some_and(|operation| operation.verb == Verb::Update);
        self.attempt.as_ref().filter(|attempt| is_update && attempt.verb == Verb::Update)
    }

    /// Its scale-ups, unless it has been cancelled.
    pub fn scale_ups(&self) -> impl Iterator<Item = &Resize> {
        let attempt = self.running_update().filter(|_| self.operation.iter().all(|operation| !operation.cancelled));
        attempt
            .into_iter()
            .flat_map(|attempt| attempt.affected.resizes.values())
            .filter(|resize| resize.to > resize.from)
    }

    /// Whether what a failed create left can only be deleted. One or two refusals may have another cause.
    pub fn is_beyond_repair(&self) -> bool {
        self.unconfirmed.as_ref().is_some_and(|doubt| doubt.refusals >= 3)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MemberNote {
    /// Stands in for the member's `status.tenure`.
    #[serde(skip_serializing_if = "is_default")]
    pub tenure: Option<Tenure>,
    /// Stands in for the member's `status.declared`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub declared: BTreeSet<String>,
    /// Stands in for the member's `status.holdsData`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds_data: bool,
    /// Stands in for the member's `status.approvalsUsed`.
    #[serde(default)]
    pub approvals_used: u64,
    /// Stands in for the member's `status.lastCheck`.
    #[serde(skip_serializing_if = "is_default")]
    pub last_check: Option<String>,
    /// The member's generation, if it had no plan.
    #[serde(skip_serializing_if = "is_default")]
    pub settled_at: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Repairs {
    /// A digest of the UID and generation of the object that declares the field. An edit starts the count afresh.
    pub revision: String,
    /// When the field was repaired, up to three times.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<String>")]
    pub times: Vec<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ApprovedPlan {
    /// The plan's id.
    pub id: String,
    /// The object's `status.approvalsUsed` when the request was made.
    #[serde(default)]
    pub approvals_used: u64,
    /// The paths of the plan that later requests carry.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Create,
    Update,
    Delete,
}

impl std::fmt::Display for Verb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Operation {
    /// Its full name in the cloud.
    pub name: String,
    /// What it does to the resource.
    pub verb: Verb,
    /// The steps done out of all, and those under way, such as `2/7 createNodeset`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub progress: String,
    /// When the operator first saw it.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub since: Timestamp,
    /// True once the operator has asked the cloud to cancel it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cancelled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "this is how it is stored")]
pub struct Attempt {
    /// Sent with the request and with every retry of it, so that the cloud acts once.
    #[schemars(with = "String")]
    pub request_id: Uuid,
    /// What the request does to the resource.
    pub verb: Verb,
    /// A digest of the request. One that differs is a new attempt.
    pub digest: String,
    /// A digest of the resource as it was read before; absent if there was none.
    #[serde(skip_serializing_if = "is_default")]
    pub before: Option<String>,
    /// The objects whose changes it carries.
    pub objects: Revisions,
    /// What the request is to change, and who allowed that. It goes into `history` when the request ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summary: RequestSummary,
    /// True if it could be sent in smaller pieces, to find the one that fails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub divisible: bool,
    /// Digests of the changes it carries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changes: BTreeSet<String>,
    /// Those of them that clear a field which Google fills in again, so that no read shows them done.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refilled: BTreeSet<String>,
    #[serde(flatten)]
    pub affected: Affected,
    /// The fields of this object that it is the first to set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub declares: BTreeSet<String>,
    /// True if it changes a field that `before` doesn't cover, since the usual version of Google's API doesn't show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The resource that it goes to, if that is not the object's own: a backup, or storage that a cluster has made.
    #[serde(skip_serializing_if = "is_default")]
    pub elsewhere: Option<String>,
    /// True if it only asks the cloud whether it would take the request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trial: bool,
    /// If set, a refusal means that Google can't make such a change, and this is what to do about it.
    #[serde(skip_serializing_if = "is_default")]
    pub on_refusal: Option<String>,
    /// True once the cloud has answered it with `operation`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub accepted: bool,
    /// By member: the fields that it is the first to set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub member_declares: BTreeMap<String, BTreeSet<String>>,
    /// By object: the approval or force that it uses, which is spent if it succeeds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub approvals: BTreeMap<String, ApprovedPlan>,
    /// When it was first sent.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub since: Option<Timestamp>,
    /// If it was accepted: since when it has been done, with no read to show that yet. If it wasn't: since when
    /// it has not been wanted, though it may still arrive.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub waiting_since: Option<Timestamp>,
}

/// What a request touches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Affected {
    /// The paths of the resource that it writes, of those that a read could wrongly show as done.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mask: BTreeSet<String>,
    /// The sets of nodes whose jobs it kills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_stake: BTreeSet<String>,
    /// The paths of its changes that destroy data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub destroys: BTreeSet<String>,
    /// The objects whose changes in it are not Harmless.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disrupted: BTreeSet<String>,
    /// By ID: the sets of nodes that it resizes. Until it has succeeded, a read may show either size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resizes: BTreeMap<String, Resize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Resize {
    /// The object that asks for it, as `Kind/name`.
    pub object: String,
    /// The size that the set is known to have reached before.
    pub from: u64,
    /// The size that is asked for.
    pub to: u64,
    /// The dynamic nodes that the set had before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dynamic: u64,
}

impl Affected {
    pub fn extend(&mut self, other: &Self) {
        self.mask.extend(other.mask.iter().cloned());
        self.at_stake.extend(other.at_stake.iter().cloned());
        self.destroys.extend(other.destroys.iter().cloned());
        self.disrupted.extend(other.disrupted.iter().cloned());
        other.resizes.iter().for_each(|(set, resize)| self.resize(set, resize));
    }

    /// An earlier resize of the same set has failed, so the size that it asked for may never have been reached.
    pub fn resize(&mut self, set: &str, resize: &Resize) {
        let earlier = self.resizes.get(set).unwrap_or(resize);
        let (from, dynamic) = (earlier.from.min(resize.from), earlier.dynamic.min(resize.dynamic));
        self.resizes.insert(set.to_owned(), Resize { from, dynamic, ..resize.clone() });
    }

    /// The worst that sending it again can do, as far as that is recorded.
    pub fn effect(&self) -> Effect {
        match (self.destroys.is_empty(), self.at_stake.is_empty()) {
            (false, _) => Effect::DestroysData,
            (true, false) => Effect::KillsJobs,
            (true, true) if self.disrupted.is_empty() => Effect::Harmless,
            (true, true) => Effect::RestartsNodes,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    /// The objects whose changes it carried. Editing one of them ends its wait.
    pub objects: Revisions,
    /// The kind of failure.
    #[schemars(with = "String")]
    pub reason: Reason,
    /// The cloud's cause, and what to do about it.
    pub message: String,
    /// Up to 10 preflight checks that failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failed_checks: Vec<String>,
    /// How many times in a row these objects' requests have failed.
    pub count: u32,
    /// When it is sent again. Absent when its objects are being sent one at a time instead.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub retry_at: Option<Timestamp>,
    /// True if Google has said that it can't make such a change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refused: bool,
    /// True if it was an operation on another resource than the object's own, which may now read as if it had worked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elsewhere: bool,
    /// True if the operator cancelled it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cancelled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Unconfirmed {
    /// Why the read is in doubt.
    pub cause: UnconfirmedCause,
    /// The objects whose changes may not have been made.
    pub objects: BTreeSet<String>,
    /// How often the cloud has refused to update what a failed create left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refusals: u32,
    #[serde(flatten)]
    pub affected: Affected,
}

// In order of gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum UnconfirmedCause {
    OperationLost,
    UpdateFailed,
    CreateFailed,
}
