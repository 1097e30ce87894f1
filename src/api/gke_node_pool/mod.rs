//! `GkeNodePool`: one node pool of a GKE cluster.

mod config;
mod containerd;
mod disks;
mod kubelet;
mod linux;
mod machines;
mod network;
mod upgrades;

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::{
    config::NodeConfig,
    network::{MaxPods, NetworkConfig},
    upgrades::{MaintenancePolicy, Management, NodeDrain, UpgradeSettings},
};
use super::{
    common::CloudSpec,
    formats::{AnyZone, Name, NodeVersion, RegionOrZone, Topology},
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
    selectable = ".status.claim",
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
#[schemars(transform = rule(
    "!has(self.version) || !(self.version in ['latest', '-']) || (has(oldSelf.version) && self.version == oldSelf.version)",
    "latest and - choose only a new pool's version: to upgrade this one, write the version's number",
))]
pub struct GkeNodePoolSpec {
    #[serde(flatten)]
    pub cloud: CloudSpec,
    /// The cluster's zone or region. Immutable.
    pub location: RegionOrZone,
    /// The name of the GKE cluster. Immutable.
    pub cluster: Name,
    /// The number of nodes in each zone. Lowering it evicts pods. While autoscaling is on, it is only the size at
    /// creation. Without it, a pool is created with the autoscaler's minimum, or else the size it last had, or else no nodes.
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
    /// Up to 16 zones to have nodes in, AI zones included. The default is the cluster's zones. Removing a zone deletes its nodes.
    #[schemars(length(min = 1, max = 16), extend("x-kubernetes-list-type" = "set"))]
    pub locations: Option<Vec<AnyZone>>,
    /// The lowest Kubernetes version for the nodes, such as `"1.33"`. An older pool is upgraded,
    /// which recreates its nodes. A pool that GKE has upgraded further is left as it is.
    /// `latest`, and `"-"` for the control plane's, choose only the version of a new pool.
    pub version: Option<NodeVersion>,
    /// Lets GKE add and remove nodes to fit the pods. Removing this turns the autoscaler off, and the pool keeps its size.
    pub autoscaling: Option<Autoscaling>,
    /// Whether GKE repairs and upgrades the nodes by itself.
    pub management: Option<Management>,
    /// How GKE replaces the nodes, in an upgrade or for a new image type. For most other changes it uses surge, even in a
    /// blue-green pool.
    pub upgrade_settings: Option<UpgradeSettings>,
    /// How close the nodes are to one another. Immutable.
    pub placement_policy: Option<PlacementPolicy>,
    /// The networks of the nodes and their pods.
    pub network_config: Option<NetworkConfig>,
    /// A limit on each node's pods, which also sets how many addresses a node takes. Immutable.
    pub max_pods_constraint: Option<MaxPods>,
    /// Get nodes only through ProvisioningRequests, which wait until all their nodes can start together.
    /// Changing it may recreate the nodes.
    pub queued_provisioning: Option<Switch>,
    /// Lets the create succeed with only some of the nodes. GKE adds the rest when there is capacity. Immutable.
    pub best_effort_provisioning: Option<BestEffort>,
    /// How patient GKE is when it drains a node. Changing it may recreate the nodes.
    pub node_drain_config: Option<NodeDrain>,
    /// When GKE may not upgrade the nodes by itself. Changing it may recreate the nodes.
    pub maintenance_policy: Option<MaintenancePolicy>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Switch {
    /// Whether this feature is on.
    pub enabled: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BestEffort {
    /// Whether the create succeeds when some nodes can't be had.
    pub enabled: Option<bool>,
    /// The create still fails with fewer nodes than this.
    #[schemars(range(max = 100_000))]
    pub min_provision_nodes: Option<u32>,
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
    /// The fewest nodes in each zone. The default is 0.
    #[schemars(range(max = 100_000))]
    pub min_node_count: Option<u32>,
    /// The most nodes in each zone.
    #[schemars(range(min = 1, max = 100_000))]
    pub max_node_count: Option<u32>,
    /// The fewest nodes in all zones together, in place of `minNodeCount`.
    #[schemars(range(max = 100_000))]
    pub total_min_node_count: Option<u32>,
    /// The most nodes in all zones together, in place of `maxNodeCount`.
    #[schemars(range(min = 1, max = 100_000))]
    pub total_max_node_count: Option<u32>,
    /// `BALANCED` keeps the zones the same size. `ANY` adds nodes in whichever zone has capacity.
    pub location_policy: Option<LocationPolicy>,
    /// Lets node auto-provisioning delete the pool once it is empty. The operator then creates the pool again.
    pub autoprovisioned: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum LocationPolicy {
    Balanced,
    Any,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlacementPolicy {
    /// `COMPACT` packs the nodes together for low latency.
    pub r#type: Option<Placement>,
    /// The name of a Compute Engine placement or workload policy to follow, in the same project and region.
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
    /// The zones that the pool has nodes in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locations: Vec<String>,
    /// The cgroup version that the nodes use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effective_cgroup_mode: Option<String>,
    /// The Compute Engine instance groups that hold the nodes, up to 32.
    #[serde(default, skip_serializing_if = "is_default")]
    pub instance_group_urls: Vec<String>,
    /// How many GPUs the pool's nodes have. Absent if there are none, or the operator can't tell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gpus: Option<u64>,
    /// The same for TPU chips.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tpu_chips: Option<u64>,
    /// The size for each zone, while `spec.nodeCount` sets it. If the instance groups can't be read,
    /// it is what the operator last set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node_count: Option<u32>,
    /// The size that was last asked for, until GKE has confirmed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requested_node_count: Option<u32>,
    /// The size for each zone that the operator last saw or set. If the pool vanishes and the spec gives no size, the
    /// pool is created again with this one. It doesn't follow an autoscaler.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_node_count: Option<u32>,
    /// The `spec.nodeCount` that the spec had while an autoscaler set the size. The operator doesn't shrink the pool to
    /// it, so the pool keeps its size when the autoscaler is turned off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_node_count: Option<u32>,
    /// The operator's own bookkeeping: for `nodeCount` and the autoscaler's maximums, the most that the spec has asked for
    /// since the pool last matched it. If the pool has more, someone else has raised it, and lowering it needs approval.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most_asked: std::collections::BTreeMap<String, u64>,
}
