//! Node health, in a size that doesn't grow with the node count.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// The states that Google documents.
pub const STATES: [&str; 8] =
    ["CREATING", "ACTIVE", "SUSPENDING", "SUSPENDED", "REPAIRING", "FAILED", "DELETING", "UNPROVISIONED"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Nodes {
    /// Every node that Google lists, including dynamic ones that have no VM at present.
    pub total: u64,
    /// Nodes that are up and not unhealthy.
    pub ready: u64,
    /// Nodes that are running a job. Instance groups report no jobs.
    pub busy: u64,
    /// Nodes that have failed, are stopped or under repair, or that Slurm has taken out of service.
    pub unhealthy: u64,
    /// The number of nodes in each of Google's states.
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: BTreeMap<String, u64>,
    /// The first five unhealthy nodes by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_unhealthy: Vec<UnhealthyNode>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct UnhealthyNode {
    /// The node's ID.
    pub name: String,
    /// Its state according to Google.
    pub state: String,
    /// Why, in the words of Google or Slurm.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
}
