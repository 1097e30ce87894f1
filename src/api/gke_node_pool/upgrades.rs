//! How and when GKE repairs, upgrades and drains a pool's nodes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Switch;
use crate::api::{
    formats::Duration,
    schema::{at_most_one, rule},
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Management {
    /// Recreate nodes that stay unhealthy. It is on for a new pool unless set.
    pub auto_repair: Option<bool>,
    /// Upgrade the nodes to follow the control plane. It is on for a new pool unless set, and a release channel demands it.
    pub auto_upgrade: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MaintenancePolicy {
    /// Holds back automatic upgrades of the nodes until their version is no longer supported.
    pub exclusion_until_end_of_support: Option<Switch>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeDrain {
    /// How long a drain waits for PodDisruptionBudgets to allow an eviction, such as `1h`.
    pub pdb_timeout_duration: Option<Duration>,
    /// How long an evicted pod gets to stop, such as `10m`.
    pub grace_termination_duration: Option<Duration>,
    /// Wait for PodDisruptionBudgets when the whole pool is deleted, too.
    pub respect_pdb_during_node_pool_deletion: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "(has(self.strategy) && self.strategy != 'SURGE') ? !has(self.maxSurge) && !has(self.maxUnavailable) : true",
    "maxSurge and maxUnavailable go with the strategy SURGE",
), transform = rule(
    "!has(self.blueGreenSettings) || (has(self.strategy) && self.strategy == 'BLUE_GREEN')",
    "blueGreenSettings goes with the strategy BLUE_GREEN",
))]
pub struct UpgradeSettings {
    /// `SURGE` (the default) replaces a few nodes at a time, `BLUE_GREEN` builds a second set
    /// first, and `SHORT_LIVED` lets flex-start nodes run out.
    pub strategy: Option<Strategy>,
    /// How many extra nodes each zone may have while nodes are replaced. With 0, set `maxUnavailable` to 1 or more.
    #[schemars(range(max = 1000))]
    pub max_surge: Option<u32>,
    /// How many nodes each zone may lack while nodes are replaced.
    #[schemars(range(max = 1000))]
    pub max_unavailable: Option<u32>,
    /// The pace of a `BLUE_GREEN` replacement.
    pub blue_green_settings: Option<BlueGreenSettings>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Strategy {
    Surge,
    BlueGreen,
    ShortLived,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = at_most_one(&["standardRolloutPolicy", "autoscaledRolloutPolicy"]))]
pub struct BlueGreenSettings {
    /// How long the old nodes are kept once all are drained, such as `1h`.
    pub node_pool_soak_duration: Option<Duration>,
    /// Drains the old nodes in batches.
    pub standard_rollout_policy: Option<BatchRollout>,
    /// Lets pods finish on the old nodes, while the autoscaler adds new nodes as they are needed.
    pub autoscaled_rollout_policy: Option<AutoscaledRollout>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = at_most_one(&["batchNodeCount", "batchPercentage"]))]
pub struct BatchRollout {
    /// How many nodes are in a batch.
    #[schemars(range(min = 1, max = 100_000))]
    pub batch_node_count: Option<u32>,
    /// What share of the nodes is in a batch, as a fraction: 0.25 is a quarter.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub batch_percentage: Option<f64>,
    /// The pause after each batch, such as `5m`.
    pub batch_soak_duration: Option<Duration>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AutoscaledRollout {
    /// How long pods get to finish before the old nodes are drained, up to `168h`. The default is `72h`.
    #[schemars(transform = rule("duration(self) <= duration('168h')", "write a duration of up to 168h"))]
    pub wait_for_drain_duration: Option<Duration>,
}
