//! What each node of a pool is like.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::{
    formats::{Duration, GoDuration, Int64, Labels, MachineType, Name, NetworkTags},
    schema::{at_most_one, room_for_the_mark, rule},
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = rule(
        "!(has(self.spot) && self.spot && has(self.flexStart) && self.flexStart)",
        "set at most one of spot, flexStart to true",
    ),
    transform = at_most_one(&["localNvmeSsdBlockConfig", "ephemeralStorageLocalSsdConfig"]),
    transform = rule(
        "!has(self.linuxNodeConfig) || !has(self.imageType) || !self.imageType.upperAscii().startsWith('WINDOWS')",
        "Windows nodes take no linuxNodeConfig",
    ),
)]
pub struct NodeConfig {
    /// Such as `c3-standard-22`. Changing it recreates the nodes.
    pub machine_type: Option<MachineType>,
    /// The boot disk's type, such as `pd-balanced`. Changing it recreates the nodes.
    pub disk_type: Option<Name>,
    /// The boot disk's size in GB. Changing it recreates the nodes.
    #[schemars(range(min = 10, max = 65_536))]
    pub disk_size_gb: Option<u32>,
    /// The operating system, such as `COS_CONTAINERD`. Changing it recreates the nodes.
    #[schemars(length(min = 1, max = 64))]
    pub image_type: Option<String>,
    /// Each node's GPUs. Immutable.
    #[schemars(length(max = 8))]
    pub accelerators: Option<Vec<Accelerator>>,
    /// Use Spot VMs, which Google may end at any time. Immutable.
    pub spot: Option<bool>,
    /// Use flex-start VMs, which wait for capacity and then run for a limited time. Immutable.
    pub flex_start: Option<bool>,
    /// How long a VM may live, such as `168h`. Immutable.
    pub max_run_duration: Option<Duration>,
    /// Which reservations the VMs draw on. Immutable.
    pub reservation_affinity: Option<ReservationAffinity>,
    /// Local NVMe SSDs as raw devices. Immutable.
    pub local_nvme_ssd_block_config: Option<LocalSsds>,
    /// Local NVMe SSDs behind `emptyDir` volumes and container layers. Immutable.
    pub ephemeral_storage_local_ssd_config: Option<LocalSsds>,
    /// Settings of the kernel. Changing any recreates the nodes.
    pub linux_node_config: Option<LinuxNodeConfig>,
    /// Settings of the kubelet. Changing any recreates the nodes.
    pub kubelet_config: Option<KubeletConfig>,
    /// Google's faster virtual network card. Changing it recreates the nodes.
    pub gvnic: Option<Gvnic>,
    /// The address of the account that the nodes act as; the project's default one unless set. Immutable.
    #[schemars(length(min = 1, max = 255))]
    pub service_account: Option<String>,
    /// That account's OAuth scopes, as URLs. Immutable.
    pub oauth_scopes: Option<Vec<String>>,
    /// Kubernetes labels for the nodes, changed in place. Those added by others are left alone.
    pub labels: Option<BTreeMap<String, String>>,
    /// Up to 63 cloud labels for the VMs. Those added by others are left alone. Changing any may recreate the nodes.
    #[schemars(transform = room_for_the_mark())]
    pub resource_labels: Option<Labels>,
    /// Up to 64 Kubernetes taints, changed in place. Those added by others are left alone.
    #[schemars(length(max = 64), extend("x-kubernetes-list-type" = "map", "x-kubernetes-list-map-keys" = ["key", "effect"]))]
    pub taints: Option<Vec<Taint>>,
    /// Up to 64 tags for firewall rules to match. Changing them may recreate the nodes.
    pub tags: Option<NetworkTags>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Accelerator {
    /// Such as `nvidia-l4`.
    pub accelerator_type: Name,
    /// How many.
    #[schemars(range(min = 1))]
    pub accelerator_count: Int64,
    /// Splits each GPU into parts of this size, such as `1g.5gb`.
    pub gpu_partition_size: Option<String>,
    /// Which driver GKE installs.
    pub gpu_driver_installation_config: Option<DriverInstallation>,
    /// Lets several containers use one GPU.
    pub gpu_sharing_config: Option<GpuSharing>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DriverInstallation {
    /// `DEFAULT`, `LATEST`, or `INSTALLATION_DISABLED` to install it yourself.
    pub gpu_driver_version: DriverVersion,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum DriverVersion {
    Default,
    Latest,
    InstallationDisabled,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GpuSharing {
    /// By turns (`TIME_SHARING`) or side by side (`MPS`).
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
#[schemars(transform = rule(
    "(self.consumeReservationType == 'SPECIFIC_RESERVATION') == (has(self.key) && has(self.values))",
    "set key and values if, and only if, consumeReservationType is SPECIFIC_RESERVATION",
))]
pub struct ReservationAffinity {
    /// None, any that fits, or the one that `key` and `values` select.
    pub consume_reservation_type: ReservationType,
    /// `compute.googleapis.com/reservation-name` selects by name.
    pub key: Option<String>,
    /// The reservation's name.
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
pub struct LocalSsds {
    /// How many each node has. Some machine types fix this.
    #[schemars(range(max = 64))]
    pub local_ssd_count: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LinuxNodeConfig {
    /// Memory set aside as huge pages. GKE checks that the machine type allows so much.
    pub hugepages: Option<Hugepages>,
    /// The cgroup version. GKE 1.35 and later have only `CGROUP_MODE_V2`.
    pub cgroup_mode: Option<CgroupMode>,
    /// Kernel parameters from GKE's allowed list, with their values in quotes. Those added by others are left alone.
    pub sysctls: Option<BTreeMap<String, String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hugepages {
    /// The number of 2 MiB pages.
    #[schemars(range(max = 2_147_483_647))]
    pub hugepage_size2m: Option<u32>,
    /// The number of 1 GiB pages, which only some machine families have.
    #[schemars(range(max = 2_147_483_647))]
    pub hugepage_size1g: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum CgroupMode {
    CgroupModeV1,
    CgroupModeV2,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KubeletConfig {
    /// `static` gives whole CPUs to pods of the Guaranteed class; `none` is the default.
    pub cpu_manager_policy: Option<CpuManagerPolicy>,
    /// Whether CPU limits are enforced by throttling. They are unless this is false.
    pub cpu_cfs_quota: Option<bool>,
    /// The period of that throttling, such as `100ms`.
    pub cpu_cfs_quota_period: Option<GoDuration>,
    /// The most processes in a pod, from 1024 to 4194303.
    #[schemars(range(min = 1024, max = 4_194_303))]
    pub pod_pids_limit: Option<Int64>,
    /// Serve the read-only port 10255, which asks for no credentials.
    pub insecure_kubelet_readonly_port_enabled: Option<bool>,
    /// How many images a node pulls at once, from 2 to 5.
    #[schemars(range(min = 2, max = 5))]
    pub max_parallel_image_pulls: Option<u32>,
    /// The size at which a container's log is rotated, such as `50Mi`.
    pub container_log_max_size: Option<String>,
    /// How many log files a container keeps, from 2 to 10.
    #[schemars(range(min = 2, max = 10))]
    pub container_log_max_files: Option<u32>,
    /// Unsafe sysctls that pods may set, such as `net.*`.
    pub allowed_unsafe_sysctls: Option<Vec<String>>,
    /// How CPUs, memory and devices are kept on one NUMA node.
    pub topology_manager: Option<TopologyManager>,
    /// How memory is assigned to NUMA nodes.
    pub memory_manager: Option<MemoryManager>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CpuManagerPolicy {
    None,
    Static,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TopologyManager {
    /// `none`, `best-effort`, `restricted` or `single-numa-node`.
    pub policy: Option<String>,
    /// What is kept together: a `container` or a `pod`.
    pub scope: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MemoryManager {
    /// `None`, or `Static` to pin the memory of pods of the Guaranteed class.
    pub policy: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Gvnic {
    /// Whether the nodes use it.
    pub enabled: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Taint {
    /// What a toleration has to name.
    #[schemars(length(min = 1, max = 317))]
    pub key: String,
    /// The value that it has to match.
    #[schemars(length(max = 63))]
    pub value: Option<String>,
    /// What happens to pods that don't tolerate it. `NO_EXECUTE` evicts those that are running.
    pub effect: TaintEffect,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum TaintEffect {
    NoSchedule,
    PreferNoSchedule,
    NoExecute,
}
