//! `GkeNodePool`: one node pool of a GKE cluster.

pub mod config;

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::config::NodeConfig;
use super::{
    common::CloudSpec,
    formats::{Duration, GkeVersion, Name, RegionOrZone, Topology, Zone},
    is_default,
    request::RequestRecord,
    schema::{rule, usual_id},
    status::Status,
};

/// The node pool that should exist.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, CustomResource)]
#[kube(
    group = "hypercompute.dev",
    version = "v1alpha1",
    kind = "GkeNodePool",
    doc = "A node pool of a GKE cluster on Google Cloud. The cluster itself is made elsewhere.",
    namespaced,
    status = "GkeNodePoolStatus",
    shortname = "hcnp",
    category = "hypercompute",
    validation = usual_id(40),
    printcolumn(name = "Ready", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].status"),
    printcolumn(name = "Reason", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].reason"),
    printcolumn(name = "Cluster", type_ = "string", json_path = ".spec.cluster"),
    printcolumn(name = "State", type_ = "string", json_path = ".status.state"),
    printcolumn(name = "Version", type_ = "string", json_path = ".status.version"),
    printcolumn(name = "Progress", type_ = "string", json_path = ".status.operation.progress"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp"),
    printcolumn(name = "Project", type_ = "string", json_path = ".spec.project", priority = 1),
    printcolumn(name = "Location", type_ = "string", json_path = ".spec.location", priority = 1),
    printcolumn(name = "Message", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].message", priority = 1)
)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = rule(
        "!has(self.nodeCount) || !has(self.autoscaling) || !self.autoscaling.enabled || (has(oldSelf.nodeCount) && oldSelf.nodeCount == self.nodeCount)",
        "the autoscaler sets the size of this pool: change its limits, or set autoscaling.enabled to false",
    ),
    transform = rule(
        "!has(self.locations) || self.locations.all(zone, zone.startsWith(self.location.find('^[a-z]+-[a-z]+[0-9]+') + '-'))",
        "locations must be zones of the cluster's region",
    ),
)]
pub struct GkeNodePoolSpec {
    #[serde(flatten)]
    pub cloud: CloudSpec,
    /// The cluster's zone or region. Immutable.
    pub location: RegionOrZone,
    /// The name of the GKE cluster. Immutable.
    pub cluster: Name,
    /// The number of nodes in each zone; a new pool has none unless set. Lowering it evicts pods.
    /// While autoscaling is on, it is only the size at creation.
    #[schemars(range(max = 100_000))]
    pub node_count: Option<u32>,
    #[serde(flatten)]
    pub pool: NodePool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodePool {
    /// What each node is like.
    pub config: Option<NodeConfig>,
    /// Up to 16 zones to have nodes in; the cluster's own unless set. Removing one deletes its nodes.
    #[schemars(length(min = 1, max = 16), extend("x-kubernetes-list-type" = "set"))]
    pub locations: Option<Vec<Zone>>,
    /// The lowest Kubernetes version for the nodes, such as `"1.33"`. An older pool is upgraded,
    /// which recreates its nodes. One that GKE has upgraded further is left as it is.
    pub version: Option<GkeVersion>,
    /// Lets GKE size the pool to its pods. Removing this turns that off.
    pub autoscaling: Option<Autoscaling>,
    /// What GKE does to the nodes by itself.
    pub management: Option<Management>,
    /// How GKE replaces nodes.
    pub upgrade_settings: Option<UpgradeSettings>,
    /// How close the nodes are to one another. Immutable.
    pub placement_policy: Option<PlacementPolicy>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = rule(
        "!(has(self.minNodeCount) || has(self.maxNodeCount)) || !(has(self.totalMinNodeCount) || has(self.totalMaxNodeCount))",
        "set the limits for each zone (minNodeCount, maxNodeCount) or in all (totalMinNodeCount, totalMaxNodeCount), not both",
    ),
    transform = rule(
        "!self.enabled || (has(self.maxNodeCount) ? !has(self.minNodeCount) || self.minNodeCount <= self.maxNodeCount \
         : has(self.totalMaxNodeCount) && (!has(self.totalMinNodeCount) || self.totalMinNodeCount <= self.totalMaxNodeCount))",
        "autoscaling needs maxNodeCount or totalMaxNodeCount, no lower than its minimum",
    ),
)]
pub struct Autoscaling {
    /// Whether the autoscaler is on. The other fields count only while it is.
    pub enabled: bool,
    /// The fewest nodes in each zone; 0 by default.
    #[schemars(range(max = 100_000))]
    pub min_node_count: Option<u32>,
    /// The most nodes in each zone.
    #[schemars(range(min = 1, max = 100_000))]
    pub max_node_count: Option<u32>,
    /// Instead: the fewest nodes in all zones together.
    #[schemars(range(max = 100_000))]
    pub total_min_node_count: Option<u32>,
    /// Instead: the most nodes in all zones together.
    #[schemars(range(min = 1, max = 100_000))]
    pub total_max_node_count: Option<u32>,
    /// `BALANCED` keeps the zones even; `ANY` takes capacity where there is some.
    pub location_policy: Option<LocationPolicy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum LocationPolicy {
    Balanced,
    Any,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Management {
    /// Recreate nodes that stay unhealthy. On for a new pool unless set.
    pub auto_repair: Option<bool>,
    /// Follow the control plane's version. On for a new pool unless set, and a release channel demands it.
    pub auto_upgrade: Option<bool>,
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
    /// How many extra nodes there may be in each zone meanwhile.
    #[schemars(range(max = 1000))]
    pub max_surge: Option<u32>,
    /// How many nodes may be missing in each zone meanwhile.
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
pub struct BlueGreenSettings {
    /// How long the old nodes are kept once all are drained, such as `1h`.
    pub node_pool_soak_duration: Option<Duration>,
    /// How the old nodes are drained.
    pub standard_rollout_policy: Option<RolloutPolicy>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RolloutPolicy {
    /// How many at a time.
    #[schemars(range(min = 1, max = 100_000))]
    pub batch_node_count: Option<u32>,
    /// The pause after each batch, such as `5m`.
    pub batch_soak_duration: Option<Duration>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlacementPolicy {
    /// `COMPACT` packs the nodes together for low latency.
    pub r#type: Option<Placement>,
    /// A Compute Engine resource policy to follow, in the same project and region.
    pub policy_name: Option<Name>,
    /// For a TPU slice: how its chips are arranged, such as `2x2x4`.
    pub tpu_topology: Option<Topology>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Placement {
    Compact,
}

/// What the operator last saw and is doing.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct GkeNodePoolStatus {
    #[serde(flatten)]
    pub common: Status,
    #[serde(flatten)]
    pub requests: RequestRecord,
    #[serde(flatten)]
    pub outputs: GkeNodePoolOutputs,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GkeNodePoolOutputs {
    /// The pool's state according to GKE, such as `RUNNING`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: Option<String>,
    /// The Kubernetes version that the nodes run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub version: Option<String>,
    /// The zones that it has nodes in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locations: Vec<String>,
    /// The cgroup version that the nodes use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effective_cgroup_mode: Option<String>,
    /// The Compute Engine instance groups behind it, up to 32.
    #[serde(default, skip_serializing_if = "is_default")]
    pub instance_group_urls: Vec<String>,
    /// The size for each zone, while `spec.nodeCount` sets it. If the instance groups can't be read,
    /// it is what the operator last set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node_count: Option<u32>,
    /// The size that was last asked for, until GKE has confirmed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requested_node_count: Option<u32>,
}
