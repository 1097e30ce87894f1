//! The status fields of every kind.

use std::collections::BTreeSet;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The `metadata.generation` that this status describes; -1 until the operator has seen the object.
    #[serde(skip_serializing_if = "is_default")]
    pub observed_generation: Option<i64>,
    /// `Ready` always; `Reconciling` or `Stalled` while it is false; `NodesHealthy` where there are nodes;
    /// `Complete` or `Failed` on a job that has ended.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(extend("x-kubernetes-list-type" = "map", "x-kubernetes-list-map-keys" = ["type"]))]
    pub conditions: Vec<Condition>,
    /// The full name of the cloud resource that this object is, or is part of.
    #[serde(skip_serializing_if = "is_default")]
    pub cloud_name: Option<String>,
    /// What would have to change for the cloud to match this object. Absent when it does.
    #[serde(skip_serializing_if = "is_default")]
    pub plan: Option<Plan>,
    /// The optional fields that the spec has set, so that removing one removes it in the cloud.
    #[serde(default, skip_serializing_if = "is_default")]
    pub declared: BTreeSet<String>,
    /// How the object stands to what it names in the cloud: `Creating` it, `Adopting` it (and so
    /// asking before any disruption), or `Established`. Absent while it holds nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub tenure: Option<Tenure>,
    /// A digest that identifies an adopted resource which can take no owner mark. It stands in for one.
    #[serde(skip_serializing_if = "is_default")]
    pub claim: Option<String>,
    /// True if deleting this in the cloud would destroy data, or if it held data when it vanished.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds_data: bool,
    /// True while the object is in trouble and holds nothing in the cloud. Settings that are
    /// otherwise immutable can then be corrected.
    #[serde(default, skip_serializing_if = "is_default")]
    pub correctable: bool,
    /// How many approved or forced plans are past. Plan ids cover it, so that an id is used once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub approvals_used: u64,
    /// The last value of the annotation `hypercompute.dev/check-now` that was acted on.
    #[serde(skip_serializing_if = "is_default")]
    pub last_check: Option<String>,
}

impl Status {
    pub fn condition(&self, kind: ConditionType) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.r#type == kind)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    /// Which condition this is.
    #[schemars(with = "String")]
    pub r#type: ConditionType,
    /// Whether it holds.
    pub status: Truth,
    /// Why, in one word from a fixed set.
    pub reason: String,
    /// What is going on, and what to do next if anything.
    pub message: String,
    /// The `metadata.generation` that it describes.
    pub observed_generation: i64,
    /// When `status` last changed.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub last_transition_time: Timestamp,
}

/// The first three describe the object, and the rest what it holds in the cloud.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ConditionType {
    Ready,
    Reconciling,
    Stalled,
    NodesHealthy,
    Complete,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Truth {
    True,
    False,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Tenure {
    Creating,
    Adopting,
    Established,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Plan {
    /// Names this plan and no other. Put it in the annotation `hypercompute.dev/approve` to approve it, or in
    /// `hypercompute.dev/force` to have it wait neither for jobs nor for a maintenance window.
    pub id: String,
    /// Up to 30 changes, the harshest first.
    pub changes: Vec<PlannedChange>,
    /// How many further changes are not listed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub omitted: usize,
    #[serde(flatten)]
    pub wait: Wait,
}

/// What a plan waits for. None of it is in the plan's id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Wait {
    /// The Slurm nodes whose jobs the plan would kill. Absent if it hits none, or if they can't be listed.
    #[serde(skip_serializing_if = "is_default")]
    pub busy_nodes: Option<Busy>,
    /// When the maintenance window opens that the plan waits for.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub next_window: Option<Timestamp>,
    /// When the plan began to wait for the jobs of node sets that have a `maxWait`.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub since: Option<Timestamp>,
    /// When that wait ends, and the jobs that are still running are killed.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub deadline: Option<Timestamp>,
    /// True once an Event has warned of the deadline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warned: bool,
}

/// The nodes that run jobs, of those that some changes hit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Busy {
    /// How many there are.
    pub count: u64,
    /// The names of up to five.
    pub first: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlannedChange<E = Effect> {
    /// The spec field that differs, or a whole thing such as `cluster` or `nodeSet/ID`.
    pub path: String,
    /// What happens to it.
    pub action: Action,
    /// The worst that this can do.
    pub effect: E,
    /// The value in the cloud, shortened. Never a script or metadata.
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<String>,
    /// The value wanted, shortened. Never a script or metadata.
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Action {
    Add,
    Change,
    Remove,
    Resend,
}

// In order of harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Effect {
    #[default]
    Harmless,
    RestartsNodes,
    KillsJobs,
    DestroysData,
}
