//! The messages of GKE v1 that describe a node.

use super::{
    schema::SWITCH,
    system_schema::{CONTAINERD, KUBELET, LINUX},
};
use crate::emulator::proto::{
    Message,
    Type::{Bool, Duration, Enum, Int32, Int64, List, Map, Object, Text},
    explicit, optional, output, required,
};

pub const CONFIG: Message = &[
    optional("accelerators", List(&Object(ACCELERATOR))),
    optional("advancedMachineFeatures", Object(MACHINE_FEATURES)),
    optional("bootDisk", Object(BOOT_DISK)),
    optional("bootDiskKmsKey", Text),
    optional("confidentialNodes", Object(CONFIDENTIAL)),
    optional("consolidationDelay", Duration),
    optional("containerdConfig", Object(CONTAINERD)),
    optional("diskSizeGb", Int32),
    optional("diskType", Text),
    output(
        "effectiveCgroupMode",
        Enum(&["EFFECTIVE_CGROUP_MODE_UNSPECIFIED", "EFFECTIVE_CGROUP_MODE_V1", "EFFECTIVE_CGROUP_MODE_V2"]),
    ),
    optional("enableConfidentialStorage", Bool),
    optional("ephemeralStorageLocalSsdConfig", Object(EPHEMERAL_SSDS)),
    optional("fastSocket", SWITCH),
    explicit("flexStart", Bool),
    optional("gcfsConfig", SWITCH),
    optional(
        "gpuDirectConfig",
        Object(&[optional("gpuDirectStrategy", Enum(&["GPU_DIRECT_STRATEGY_UNSPECIFIED", "", "RDMA"]))]),
    ),
    optional("gvnic", SWITCH),
    optional("imageType", Text),
    optional("kubeletConfig", Object(KUBELET)),
    optional("labels", Map(&Text)),
    optional("linuxNodeConfig", Object(LINUX)),
    optional("localNvmeSsdBlockConfig", Object(&[optional("localSsdCount", Int32)])),
    optional("localSsdCount", Int32),
    optional(
        "localSsdEncryptionMode",
        Enum(&["LOCAL_SSD_ENCRYPTION_MODE_UNSPECIFIED", "STANDARD_ENCRYPTION", "EPHEMERAL_KEY_ENCRYPTION"]),
    ),
    optional("loggingConfig", Object(LOGGING)),
    optional("machineType", Text),
    optional("maxRunDuration", Duration),
    optional("metadata", Map(&Text)),
    optional("minCpuPlatform", Text),
    optional("nodeGroup", Text),
    optional("nodeImageConfig", Object(&[optional("image", Text), optional("imageProject", Text)])),
    optional("oauthScopes", List(&Text)),
    optional("preemptible", Bool),
    optional("reservationAffinity", Object(RESERVATION)),
    optional("resourceLabels", Map(&Text)),
    optional("resourceManagerTags", Object(MANAGER_TAGS)),
    optional("sandboxConfig", Object(&[optional("type", Enum(&["UNSPECIFIED", "GVISOR", "MICROVM"]))])),
    optional("secondaryBootDiskUpdateStrategy", Object(&[])),
    optional(
        "secondaryBootDisks",
        List(&Object(&[
            optional("diskImage", Text),
            optional("mode", Enum(&["MODE_UNSPECIFIED", "CONTAINER_IMAGE_CACHE"])),
        ])),
    ),
    optional("serviceAccount", Text),
    optional(
        "shieldedInstanceConfig",
        Object(&[optional("enableIntegrityMonitoring", Bool), optional("enableSecureBoot", Bool)]),
    ),
    optional(
        "soleTenantConfig",
        Object(&[explicit("minNodeCpus", Int32), optional("nodeAffinities", List(&Object(AFFINITY)))]),
    ),
    optional("spot", Bool),
    optional("storagePools", List(&Text)),
    optional("tags", List(&Text)),
    optional("taintConfig", Object(TAINT_CONFIG)),
    optional("taints", List(&Object(TAINT))),
    optional("windowsNodeConfig", Object(WINDOWS)),
    optional("workloadMetadataConfig", Object(WORKLOAD_METADATA)),
];

pub const WORKLOAD_METADATA: Message = &[optional("mode", Enum(&["MODE_UNSPECIFIED", "GCE_METADATA", "GKE_METADATA"]))];

pub const WINDOWS: Message =
    &[optional("osVersion", Enum(&["OS_VERSION_UNSPECIFIED", "OS_VERSION_LTSC2019", "OS_VERSION_LTSC2022"]))];

pub const TAINT: Message = &[
    required("effect", Enum(&["EFFECT_UNSPECIFIED", "NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"])),
    required("key", Text),
    optional("value", Text),
];

pub const TAINT_CONFIG: Message =
    &[optional("architectureTaintBehavior", Enum(&["ARCHITECTURE_TAINT_BEHAVIOR_UNSPECIFIED", "NONE", "ARM"]))];

const AFFINITY: Message = &[
    optional("key", Text),
    optional("operator", Enum(&["OPERATOR_UNSPECIFIED", "IN", "NOT_IN"])),
    optional("values", List(&Text)),
];

pub const MANAGER_TAGS: Message = &[optional("tags", Map(&Text))];

const RESERVATION: Message = &[
    optional(
        "consumeReservationType",
        Enum(&[
            "UNSPECIFIED",
            "NO_RESERVATION",
            "ANY_RESERVATION",
            "SPECIFIC_RESERVATION",
            "ANY_RESERVATION_THEN_FAIL",
        ]),
    ),
    optional("key", Text),
    optional("values", List(&Text)),
];

pub const LOGGING: Message = &[optional(
    "variantConfig",
    Object(&[optional("variant", Enum(&["VARIANT_UNSPECIFIED", "DEFAULT", "MAX_THROUGHPUT"]))]),
)];

const EPHEMERAL_SSDS: Message =
    &[optional("dataCacheCount", Int32), optional("ephemeralCapacityGb", Int64), optional("localSsdCount", Int32)];

pub const CONFIDENTIAL: Message = &[
    optional("confidentialInstanceType", Enum(&["CONFIDENTIAL_INSTANCE_TYPE_UNSPECIFIED", "SEV", "SEV_SNP", "TDX"])),
    optional("enabled", Bool),
];

pub const BOOT_DISK: Message = &[
    optional("diskType", Text),
    optional("provisionedIops", Int64),
    optional("provisionedThroughput", Int64),
    optional("sizeGb", Int64),
];

const MACHINE_FEATURES: Message = &[
    explicit("enableNestedVirtualization", Bool),
    optional(
        "performanceMonitoringUnit",
        Enum(&["PERFORMANCE_MONITORING_UNIT_UNSPECIFIED", "ARCHITECTURAL", "STANDARD", "ENHANCED"]),
    ),
    explicit("threadsPerCore", Int64),
];

pub const ACCELERATOR: Message = &[
    required("acceleratorCount", Int64),
    required("acceleratorType", Text),
    optional("gpuDriverInstallationConfig", Object(GPU_DRIVER)),
    optional("gpuPartitionSize", Text),
    optional("gpuSharingConfig", Object(GPU_SHARING)),
];

const GPU_SHARING: Message = &[
    optional("gpuSharingStrategy", Enum(&["GPU_SHARING_STRATEGY_UNSPECIFIED", "TIME_SHARING", "MPS"])),
    optional("maxSharedClientsPerGpu", Int64),
];

const GPU_DRIVER: Message = &[
    optional(
        "gpuDriverVersion",
        Enum(&["GPU_DRIVER_VERSION_UNSPECIFIED", "INSTALLATION_DISABLED", "DEFAULT", "LATEST", "SPECIFIC"]),
    ),
    optional("specificVersion", Text),
];
