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
    object_key::ObjectKey,
    reason::Reason,
    status::{Effect, Tenure},
};

/// Objects, each with a digest of its UID and generation.
pub type Revisions = BTreeMap<ObjectKey, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RequestRecord {
    /// The cloud operation that is running on the resource.
    #[serde(skip_serializing_if = "is_default")]
    pub operation: Option<Operation>,
    /// The operator's own bookkeeping: the request that the operator is making to Google. The operator stores the
    /// request here before sending it, so that it can carry on after a restart.
    #[serde(skip_serializing_if = "is_default")]
    pub attempt: Option<Box<Attempt>>,
    /// Requests that failed, and when the operator tries them again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failures: Vec<Failure>,
    /// After an operation fails or disappears, Google may show the new settings without having applied them. The
    /// operator then sets this field, and doesn't trust what Google shows until an update has succeeded.
    #[serde(skip_serializing_if = "is_default")]
    pub unconfirmed: Option<Unconfirmed>,
    /// The operator's own bookkeeping: digests of changes that Google reported as done but doesn't show. The operator
    /// does not send these changes again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub written: BTreeSet<String>,
    /// The operator's own bookkeeping: a digest of the update that Google has accepted in a trial. The operator sends
    /// that update next.
    #[serde(skip_serializing_if = "is_default")]
    pub validated: Option<String>,
    /// The `--cloud-endpoint` through which the operator last read the resource. An operator with another endpoint does
    /// nothing for this object unless it finds the resource there too.
    #[serde(skip_serializing_if = "is_default")]
    pub cloud_endpoint: Option<String>,
    /// Up to 20 members (NodeSets and StorageResources) whose changes are not going ahead, each with the reason.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: BTreeMap<ObjectKey, String>,
    /// The operator's own bookkeeping: status values for each member (NodeSet or StorageResource), by UID. They are
    /// kept here until the member's own status has them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub member_notes: BTreeMap<String, MemberNote>,
    /// A request that got no answer may still reach Google, and Google may not show a result yet. So until this time,
    /// the operator sends no other request and removes no finalizer.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub late_until: Option<Timestamp>,
    /// The operator's own bookkeeping: up to 30 fields that were changed in the cloud and no longer matched the spec.
    /// The key is a digest of the change that repairs the field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repairs: BTreeMap<String, Repairs>,
    /// The operator's own bookkeeping: true if the last request repeated one that had failed. Retries and new changes
    /// take turns, so new changes then go next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_was_retry: bool,
    /// Since when the operator has been unable to read the resource from Google. Absent while reads work.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub unreadable_since: Option<Timestamp>,
    /// Since when the operator has been unable to list the nodes. Their last counts stand for three resyncs, and permit nothing.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub unlisted_since: Option<Timestamp>,
    /// The last 10 requests that the operator sent for this resource, the oldest first. `hypercompute history` shows them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub history: Vec<PastRequest>,
    /// The name of the ConfigMap that the operator has made for `spec.outputs.configMap`.
    #[serde(skip_serializing_if = "is_default")]
    pub config_map: Option<String>,
    /// The operator's own bookkeeping: the sets of nodes from which it may be keeping new work, by ID.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cordons: BTreeMap<String, Cordon>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Cordon {
    /// The nodes that are to take no new work.
    pub nodes: String,
    /// Those of them that are held to get new VMs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_replace: String,
    /// Since when the operator has been trying to give them back.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub unwanted_since: Option<Timestamp>,
}

impl RequestRecord {
    /// Whether no request is being made, and no operation followed.
    pub fn is_idle(&self) -> bool {
        self.attempt.is_none() && self.operation.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MemberNote {
    /// The value that belongs in the member's `status.tenure`.
    #[serde(skip_serializing_if = "is_default")]
    pub tenure: Option<Tenure>,
    /// The value that belongs in the member's `status.declared`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub declared: BTreeSet<String>,
    /// The value that belongs in the member's `status.holdsData`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds_data: bool,
    /// The value that belongs in the member's `status.approvalsUsed`.
    #[serde(default)]
    pub approvals_used: u64,
    /// The value that belongs in the member's `status.lastCheck`.
    #[serde(skip_serializing_if = "is_default")]
    pub last_check: Option<String>,
    /// The member's `metadata.generation`, if the member had nothing left to change.
    #[serde(skip_serializing_if = "is_default")]
    pub settled_at: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Repairs {
    /// A digest of the UID and generation of the object that sets the field. If you edit that object, the operator
    /// counts repairs from zero again.
    pub revision: String,
    /// When the operator repaired the field, up to three times.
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
    /// If the plan takes several requests: the paths of the changes that are left for later requests.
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
    /// The operation's full name in the cloud.
    pub name: String,
    /// What the operation does to the resource.
    pub verb: Verb,
    /// How many of the operation's steps are done, and which are under way, such as `2/7 createNodeset`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub progress: String,
    /// When the operator first saw the operation.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub since: Timestamp,
    /// True once the operator has asked Google to cancel the operation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cancelled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "this is how it is stored")]
pub struct Attempt {
    /// The operator sends this ID with the request and with every retry, so that Google acts only once.
    #[schemars(with = "String")]
    pub request_id: Uuid,
    /// What the request does to the resource.
    pub verb: Verb,
    /// A digest of the request. A request with another digest counts as a new attempt.
    pub digest: String,
    /// A digest of the resource as Google showed it before the request. Absent if the resource did not exist.
    #[serde(skip_serializing_if = "is_default")]
    pub before: Option<String>,
    /// The objects whose changes are in the request.
    pub objects: Revisions,
    /// What the request is to change, and who allowed that. It goes into `history` when the request ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summary: RequestSummary,
    /// True if the operator could split the request into smaller ones, to find the change that fails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub divisible: bool,
    /// Digests of the changes in the request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changes: BTreeSet<String>,
    /// Digests of the changes that clear a field which Google then fills in again. The operator can't tell from the
    /// resource whether these changes were made.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refilled: BTreeSet<String>,
    #[serde(flatten)]
    pub affected: Affected,
    /// The fields of this object that are set for the first time by this request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub declares: BTreeSet<String>,
    /// True if the request changes a field that the usual version of Google's API doesn't show. The digest in `before`
    /// doesn't cover such a field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// If the request is not for the object's own resource: the resource that it is for. That is a backup, or storage
    /// that a cluster created.
    #[serde(rename = "elsewhere", skip_serializing_if = "is_default")]
    pub target: Option<String>,
    /// True if the request is only a trial: Google says whether it would accept the request, and changes nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trial: bool,
    /// Advice to show you if Google refuses the request. Set only where a refusal means that Google can't make such a change.
    #[serde(skip_serializing_if = "is_default")]
    pub on_refusal: Option<String>,
    /// True once Google has answered the request with the operation in `status.operation`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub accepted: bool,
    /// For each member (NodeSet or StorageResource): the fields that are set for the first time by this request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub member_declares: BTreeMap<ObjectKey, BTreeSet<String>>,
    /// For each object: the approved or forced plan that the request carries out. If the request succeeds, that
    /// approval or force is used up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub approvals: BTreeMap<ObjectKey, ApprovedPlan>,
    /// When the operator first sent the request.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub since: Option<Timestamp>,
    /// When the operator began to wait. If `accepted` is true, Google has reported the request as done but doesn't show
    /// the result yet. Otherwise the operator has stopped sending the request, but it may still reach Google.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub waiting_since: Option<Timestamp>,
}

/// What a request touches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Affected {
    /// The paths in the resource that the request writes, and that Google could show as changed even if the request fails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mask: BTreeSet<String>,
    /// The sets of nodes whose jobs the request kills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_stake: BTreeSet<String>,
    /// The paths of the request's changes that destroy data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub destroys: BTreeSet<String>,
    /// The objects that have a change in the request which is not Harmless.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disrupted: BTreeSet<ObjectKey>,
    /// The worst that the request's changes can do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effect: Effect,
    /// The sets of nodes that the request resizes, by ID. Until the request has succeeded, Google may show the old size
    /// or the new.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resizes: BTreeMap<String, Resize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Resize {
    /// The object that asks for the new size, as `Kind/name`.
    pub object: ObjectKey,
    /// The size that the set is known to have reached before the request.
    pub from: u64,
    /// The size that the request asks for.
    pub to: u64,
    /// How many dynamic nodes the set had before the request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dynamic: u64,
}

impl Affected {
    pub fn extend(&mut self, other: &Self) {
        self.mask.extend(other.mask.iter().cloned());
        self.at_stake.extend(other.at_stake.iter().cloned());
        self.destroys.extend(other.destroys.iter().cloned());
        self.disrupted.extend(other.disrupted.iter().cloned());
        self.effect = self.effect.max(other.effect);
        other.resizes.iter().for_each(|(set, resize)| self.resize(set, resize));
    }

    /// The resizes that add nodes, and so may wait for capacity.
    pub fn scale_ups(&self) -> impl Iterator<Item = (&String, &Resize)> + Clone {
        self.resizes.iter().filter(|(_, resize)| resize.to > resize.from)
    }

    /// An earlier resize of the same set has failed, so the size that it asked for may never have been reached.
    pub fn resize(&mut self, set: &str, resize: &Resize) {
        let earlier = self.resizes.get(set).unwrap_or(resize);
        let (from, dynamic) = (earlier.from.min(resize.from), earlier.dynamic.min(resize.dynamic));
        self.resizes.insert(set.to_owned(), Resize { from, dynamic, ..resize.clone() });
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    /// The objects whose changes were in the failed request. If you edit one of them, the operator tries that object
    /// again without waiting.
    pub objects: Revisions,
    /// The kind of failure.
    #[schemars(with = "String")]
    pub reason: Reason,
    /// The cause that Google gave, and what to do about it.
    pub message: String,
    /// Up to 10 preflight checks that failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failed_checks: Vec<String>,
    /// How many times in a row these objects' requests have failed.
    pub count: u32,
    /// When the operator sends the request again. Absent if the operator is sending each object's changes separately instead.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub retry_at: Option<Timestamp>,
    /// True if Google has said that it can't make such a change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refused: bool,
    /// True if the failed operation was on a resource other than the object's own. Google may now show that resource as
    /// if the operation had worked.
    #[serde(rename = "elsewhere", default, skip_serializing_if = "is_default")]
    pub has_other_target: bool,
    /// True if the operator cancelled the request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cancelled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Unconfirmed {
    /// Why the operator doesn't trust what Google shows: an operation disappeared, an update failed, or a create failed.
    pub cause: UnconfirmedCause,
    /// The objects whose changes may not have been made.
    pub objects: BTreeSet<ObjectKey>,
    /// If a failed create left a resource behind: how many times Google has refused to update that resource.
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
