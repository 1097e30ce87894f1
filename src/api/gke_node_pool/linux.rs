//! The settings of Linux on a pool's nodes.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::{
    formats::{Description, Int64, ShortText, TimeZoneName},
    schema::{at_most_one, exactly_one},
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LinuxNodeConfig {
    /// Memory set aside as huge pages. GKE checks that the machine type allows so much.
    pub hugepages: Option<Hugepages>,
    /// When the kernel backs memory with huge pages by itself: always, only where a program asks (`MADVISE`), or never.
    pub transparent_hugepage_enabled: Option<TransparentHugepages>,
    /// Whether a program waits while the kernel compacts memory to make it a huge page.
    pub transparent_hugepage_defrag: Option<HugepageDefrag>,
    /// Swap space for the nodes. They have none unless this is set.
    pub swap_config: Option<Swap>,
    /// The cgroup version. GKE 1.35 and later have only `CGROUP_MODE_V2`.
    pub cgroup_mode: Option<CgroupMode>,
    /// Kernel parameters from GKE's allowed list, with their values in quotes. Parameters added by others are left alone.
    pub sysctls: Option<BTreeMap<String, String>>,
    /// Kernel settings that are not sysctls.
    pub kernel_overrides: Option<KernelOverrides>,
    /// Which kernel modules the nodes may load.
    pub node_kernel_module_loading: Option<ModuleLoading>,
    /// Settings of VFIO, through which programs use devices such as TPUs directly.
    pub node_vfio_config: Option<Vfio>,
    /// How the kernel orders reads and writes on the disks.
    pub disk_io_scheduler: Option<DiskSchedulers>,
    /// How the nodes keep their clocks right.
    pub accurate_time_config: Option<AccurateTime>,
    /// The nodes' time zone, such as `Europe/Paris`.
    pub time_zone: Option<TimeZoneName>,
    /// Lines to add to `/etc/hosts`.
    #[schemars(length(max = 128))]
    pub additional_etc_hosts: Option<Vec<HostsEntry>>,
    /// Settings to add to `/etc/resolv.conf`.
    #[schemars(length(max = 32))]
    pub additional_etc_resolv_conf: Option<Vec<ResolverEntry>>,
    /// Settings to add to `/etc/systemd/resolved.conf`.
    #[schemars(length(max = 32))]
    pub additional_etc_systemd_resolved_conf: Option<Vec<ResolverEntry>>,
    /// Your own set-up, which each node runs as it starts.
    pub custom_node_init: Option<NodeInit>,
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
pub enum TransparentHugepages {
    #[serde(rename = "TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS")]
    Always,
    #[serde(rename = "TRANSPARENT_HUGEPAGE_ENABLED_MADVISE")]
    Madvise,
    #[serde(rename = "TRANSPARENT_HUGEPAGE_ENABLED_NEVER")]
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum HugepageDefrag {
    #[serde(rename = "TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS")]
    Always,
    #[serde(rename = "TRANSPARENT_HUGEPAGE_DEFRAG_DEFER")]
    Defer,
    #[serde(rename = "TRANSPARENT_HUGEPAGE_DEFRAG_DEFER_WITH_MADVISE")]
    DeferWithMadvise,
    #[serde(rename = "TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE")]
    Madvise,
    #[serde(rename = "TRANSPARENT_HUGEPAGE_DEFRAG_NEVER")]
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum CgroupMode {
    CgroupModeV1,
    CgroupModeV2,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = at_most_one(&["bootDiskProfile", "ephemeralLocalSsdProfile", "dedicatedLocalSsdProfile"]))]
pub struct Swap {
    /// Whether the nodes swap.
    pub enabled: Option<bool>,
    /// Whether the swap space is encrypted. It is by default.
    pub encryption_config: Option<SwapEncryption>,
    /// Puts the swap space on the boot disk.
    pub boot_disk_profile: Option<SwapSize>,
    /// Puts the swap space on the local SSDs that hold ephemeral storage.
    pub ephemeral_local_ssd_profile: Option<SwapSize>,
    /// Puts the swap space on local SSDs of its own.
    pub dedicated_local_ssd_profile: Option<SwapDisks>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SwapEncryption {
    /// True leaves the swap space unencrypted.
    pub disabled: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = at_most_one(&["swapSizeGib", "swapSizePercent"]))]
pub struct SwapSize {
    /// The size of the swap space in GiB.
    #[schemars(range(min = 1))]
    pub swap_size_gib: Option<Int64>,
    /// The size of the swap space as a percentage of the disk.
    #[schemars(range(min = 1, max = 100))]
    pub swap_size_percent: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SwapDisks {
    /// How many SSDs each node gets for swap.
    #[schemars(range(min = 1, max = 64))]
    pub disk_count: Option<Int64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KernelOverrides {
    /// Protections to turn off on the kernel's command line, for speed.
    pub kernel_commandline_overrides: Option<KernelArguments>,
    /// The multi-generation LRU, a newer way to choose which memory pages to reclaim.
    pub lru_gen: Option<LruGen>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KernelArguments {
    /// Set this to stop the kernel from zeroing the memory that it allocates.
    pub init_on_alloc: Option<InitOnAlloc>,
    /// Set this to drop the guard against speculative return stack overflow on AMD CPUs.
    pub spec_rstack_overflow: Option<StackOverflowGuard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum InitOnAlloc {
    #[serde(rename = "INIT_ON_ALLOC_OFF")]
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum StackOverflowGuard {
    #[serde(rename = "SPEC_RSTACK_OVERFLOW_OFF")]
    Off,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LruGen {
    /// Whether the kernel uses the multi-generation LRU.
    pub enabled: Option<bool>,
    /// Pages that were used within this many milliseconds are never reclaimed.
    #[schemars(range(max = 2_147_483_647))]
    pub min_ttl_ms: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ModuleLoading {
    /// Whether a module has to be signed.
    pub policy: Option<ModulePolicy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ModulePolicy {
    EnforceSignedModules,
    DoNotEnforceSignedModules,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Vfio {
    /// How many memory regions a container may map for a device, from 65535 (the default) to 4194304.
    #[schemars(range(min = 65_535, max = 4_194_304))]
    pub dma_entry_limit: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DiskSchedulers {
    /// The scheduler for the disk that the system runs from.
    pub node_system_io_scheduler: Option<IoScheduler>,
    /// The scheduler for the other disks.
    pub node_attached_disk_io_scheduler: Option<IoScheduler>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum IoScheduler {
    MqDeadline,
    Bfq,
    Kyber,
    None,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AccurateTime {
    /// Take the time from the VM's host (PTP-KVM), which is more exact than NTP.
    pub enable_ptp_kvm_time_sync: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HostsEntry {
    /// The host's name.
    pub host: ShortText,
    /// The host's IPv4 or IPv6 address.
    pub ip: ShortText,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResolverEntry {
    /// The setting's name.
    pub key: ShortText,
    /// The setting's values.
    #[schemars(length(max = 32))]
    pub value: Option<Vec<ShortText>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeInit {
    /// The script to run. It is kept in Cloud Storage or in Secret Manager.
    pub init_script: Option<InitScript>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = exactly_one(&["gcsUri", "gcpSecretManagerSecretUri"]))]
pub struct InitScript {
    /// The script in Cloud Storage, as `gs://BUCKET/OBJECT`. The nodes' service account must be able to read it.
    pub gcs_uri: Option<Description>,
    /// Which generation of the object in `gcsUri` to run.
    #[schemars(range(min = 1))]
    pub gcs_generation: Option<Int64>,
    /// The script in Secret Manager, as `projects/PROJECT/secrets/NAME/versions/NUMBER`.
    pub gcp_secret_manager_secret_uri: Option<Description>,
    /// The script's arguments. Plans and messages never show them.
    #[schemars(length(max = 64))]
    pub args: Option<Vec<Description>>,
}
