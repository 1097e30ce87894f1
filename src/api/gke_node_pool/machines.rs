//! A pool's VMs: their GPUs and CPUs, where they run, and what protects them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::{
    formats::{Int64, Name, ShortText},
    schema::rule,
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Accelerator {
    /// The GPU model, such as `nvidia-l4`. It can't change once the pool exists.
    pub accelerator_type: Name,
    /// How many of these GPUs each node has. It can't change once the pool exists.
    #[schemars(range(min = 1))]
    pub accelerator_count: Int64,
    /// Splits each GPU into parts of this size, such as `1g.5gb`. It can't change once the pool exists.
    pub gpu_partition_size: Option<String>,
    /// Which driver GKE installs. Changing it recreates the nodes.
    pub gpu_driver_installation_config: Option<DriverInstallation>,
    /// Lets several containers use one GPU. Changing it recreates the nodes.
    pub gpu_sharing_config: Option<GpuSharing>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "(self.gpuDriverVersion == 'SPECIFIC') == has(self.specificVersion)",
    "set specificVersion if, and only if, gpuDriverVersion is SPECIFIC",
))]
pub struct DriverInstallation {
    /// `DEFAULT` or `LATEST` for the nodes' GKE version, `SPECIFIC` for the one in `specificVersion`, or
    /// `INSTALLATION_DISABLED` to install a driver yourself.
    pub gpu_driver_version: DriverVersion,
    /// The driver's version number, in quotes.
    pub specific_version: Option<ShortText>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum DriverVersion {
    Default,
    Latest,
    InstallationDisabled,
    Specific,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GpuSharing {
    /// Whether the containers take turns on the GPU (`TIME_SHARING`) or run side by side (`MPS`).
    pub gpu_sharing_strategy: SharingStrategy,
    /// The most containers on one GPU.
    #[schemars(range(min = 2))]
    pub max_shared_clients_per_gpu: Int64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum SharingStrategy {
    TimeSharing,
    Mps,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GpuDirect {
    /// How the GPUs reach one another.
    pub gpu_direct_strategy: Option<GpuDirectStrategy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum GpuDirectStrategy {
    Rdma,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MachineFeatures {
    /// 1 turns hyper-threading off. Unless this is set, each core runs as many threads as it can.
    #[schemars(range(min = 1))]
    pub threads_per_core: Option<Int64>,
    /// Lets the nodes run VMs of their own.
    pub enable_nested_virtualization: Option<bool>,
    /// Which of the CPU's performance counters the nodes can read. They can read none unless this is set.
    pub performance_monitoring_unit: Option<PerformanceCounters>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum PerformanceCounters {
    Architectural,
    Standard,
    Enhanced,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "(self.consumeReservationType == 'SPECIFIC_RESERVATION') == (has(self.key) && has(self.values))",
    "set key and values if, and only if, consumeReservationType is SPECIFIC_RESERVATION",
))]
pub struct ReservationAffinity {
    /// Whether the VMs use no reservation, any that fits, or the one that `key` and `values` select.
    pub consume_reservation_type: ReservationType,
    /// Write `compute.googleapis.com/reservation-name` to select a reservation by its name.
    pub key: Option<String>,
    /// The reservation's name, or the path of a shared reservation or of one of its blocks.
    pub values: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ReservationType {
    NoReservation,
    AnyReservation,
    AnyReservationThenFail,
    SpecificReservation,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SoleTenancy {
    /// The conditions that a host's labels have to meet.
    #[schemars(length(max = 16))]
    pub node_affinities: Option<Vec<NodeAffinity>>,
    /// The fewest vCPUs that a VM is sure to get on a host whose CPUs are overcommitted.
    #[schemars(range(min = 1, max = 2_147_483_647))]
    pub min_node_cpus: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeAffinity {
    /// The host's label, such as `compute.googleapis.com/node-group-name`.
    pub key: ShortText,
    /// Whether the label must have one of `values` (`IN`) or none of them (`NOT_IN`).
    pub operator: AffinityOperator,
    /// The values to compare the label with.
    #[schemars(length(max = 32))]
    pub values: Option<Vec<ShortText>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum AffinityOperator {
    In,
    NotIn,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ShieldedVms {
    /// Boot only software that is signed. It is off unless set.
    pub enable_secure_boot: Option<bool>,
    /// Report a boot that differs from the node's first. It is on for a new pool unless set.
    pub enable_integrity_monitoring: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConfidentialNodes {
    /// Whether the nodes are Confidential VMs.
    pub enabled: Option<bool>,
    /// The CPU feature that protects them: AMD's `SEV` or `SEV_SNP`, or Intel's `TDX`.
    pub confidential_instance_type: Option<ConfidentialType>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ConfidentialType {
    Sev,
    SevSnp,
    Tdx,
}
