//! The networks of a pool's nodes and pods.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::{
    formats::{Int64, Name, NetworkName, PodBlock, ShortText, SubnetworkName},
    schema::rule,
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NetworkConfig {
    /// The nodes' VPC network, by name or path. For a Shared VPC, write its path in the host project. Immutable.
    pub network: Option<NetworkName>,
    /// Which of the cluster's subnetworks the nodes are in. A short name is in the same project as the network. Immutable.
    pub subnetwork: Option<SubnetworkName>,
    /// Give the nodes no external addresses. The cluster decides unless this is set. Changing it may recreate the nodes.
    pub enable_private_nodes: Option<bool>,
    /// `auto` has GKE make and attach the extra networks that the machine type's GPUs or TPUs need. Immutable.
    pub accelerator_network_profile: Option<ShortText>,
    /// More network interfaces for each node, in order, such as those for traffic between GPUs. Immutable.
    #[schemars(length(max = 16))]
    pub additional_node_network_configs: Option<Vec<NodeNetwork>>,
    /// More networks that pods can join. Immutable.
    #[schemars(length(max = 35))]
    pub additional_pod_network_configs: Option<Vec<PodNetwork>>,
    /// Have GKE make a new range of pod addresses for this pool. Immutable.
    pub create_pod_range: Option<bool>,
    /// The name of the subnetwork's secondary range that pods get their addresses from. Immutable.
    pub pod_range: Option<Name>,
    /// With `createPodRange`: the new range, such as `10.96.0.0/14`, or only its size, such as `/14`. Immutable.
    pub pod_ipv4_cidr_block: Option<PodBlock>,
    /// Whether each node gets twice as many pod addresses as it can have pods. Immutable.
    pub pod_cidr_overprovision_config: Option<Overprovisioning>,
    /// The nodes' outgoing bandwidth. Changing it may recreate the nodes.
    pub network_performance_config: Option<NetworkPerformance>,
    /// What routes pods' traffic. `ADVANCED_DATAPATH` is Dataplane V2. Changing it may recreate the nodes.
    pub datapath_provider: Option<Datapath>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeNetwork {
    /// The interface's VPC network, by name or path. For a Shared VPC, write its path in the host project.
    pub network: Option<NetworkName>,
    /// The interface's subnetwork. A short name is in the same project as the network.
    pub subnetwork: Option<SubnetworkName>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "!has(self.networkAttachment) || !(has(self.subnetwork) || has(self.secondaryPodRange))",
    "set networkAttachment, or subnetwork and secondaryPodRange, not both",
))]
pub struct PodNetwork {
    /// A subnetwork that the nodes have an interface in.
    pub subnetwork: Option<SubnetworkName>,
    /// The name of the subnetwork's secondary range that pods get their addresses from.
    pub secondary_pod_range: Option<Name>,
    /// A Private Service Connect network attachment that pods join, in place of a subnetwork.
    pub network_attachment: Option<ShortText>,
    /// A limit on how many of a node's pods join this network.
    pub max_pods_per_node: Option<MaxPods>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MaxPods {
    /// The most pods on one node.
    #[schemars(range(min = 1))]
    pub max_pods_per_node: Option<Int64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Overprovisioning {
    /// True saves addresses, by giving each node no spare ones.
    pub disable: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NetworkPerformance {
    /// `TIER_1` raises the bandwidth of large machine types. It needs `config.gvnic`.
    pub total_egress_bandwidth_tier: Option<BandwidthTier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum BandwidthTier {
    #[serde(rename = "TIER_1")]
    Tier1,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Datapath {
    #[serde(rename = "LEGACY_DATAPATH")]
    Legacy,
    #[serde(rename = "ADVANCED_DATAPATH")]
    Advanced,
    #[serde(rename = "MIGRATE_TO_ADVANCED_DATAPATH")]
    MigrateToAdvanced,
    #[serde(rename = "MIGRATE_TO_LEGACY_DATAPATH")]
    MigrateToLegacy,
}
