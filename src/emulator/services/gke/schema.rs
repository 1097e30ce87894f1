//! The messages of GKE v1 that a request on a node pool can carry. Google's have more fields.

use crate::emulator::proto::{
    Field, Message,
    Type::{self, Bool, Duration, Enum, Float, Int32, Int64, List, Map, Object, Text},
    choice, explicit, optional, output, required,
};

/// A request, with the fields that name its target: the present one, and those that it replaced.
macro_rules! request {
    ($target:literal, $($field:expr),* $(,)?) => {
        &[optional($target, Text), optional("projectId", Text), optional("zone", Text), $($field),*]
    };
}

const CLUSTER_ID: Field = optional("clusterId", Text);
const POOL_ID: Field = optional("nodePoolId", Text);

pub const CREATE: Message = request!("parent", CLUSTER_ID, required("nodePool", Object(NODE_POOL)));
pub const SET_SIZE: Message = request!("name", CLUSTER_ID, POOL_ID, optional("nodeCount", Int32));
pub const SET_AUTOSCALING: Message =
    request!("name", CLUSTER_ID, POOL_ID, required("autoscaling", Object(AUTOSCALING)));
pub const SET_MANAGEMENT: Message = request!("name", CLUSTER_ID, POOL_ID, required("management", Object(MANAGEMENT)));
pub const CANCEL: Message = request!("name", optional("operationId", Text));
pub const UPDATE: Message = request!(
    "name",
    CLUSTER_ID,
    POOL_ID,
    optional("etag", Text),
    optional("nodeVersion", Text),
    optional("imageType", Text),
    optional("machineType", Text),
    optional("diskType", Text),
    optional("diskSizeGb", Int64),
    optional("locations", List(&Text)),
    optional("labels", Object(&[optional("labels", Map(&Text))])),
    optional("resourceLabels", Object(&[optional("labels", Map(&Text))])),
    optional("tags", Object(&[optional("tags", List(&Text))])),
    optional("taints", Object(&[TAINTS])),
    optional("nodeNetworkConfig", Object(NETWORK)),
    optional("queuedProvisioning", SWITCH),
    optional("gvnic", SWITCH),
    optional("maxRunDuration", Duration),
    explicit("flexStart", Bool),
    UPGRADE_SETTINGS,
    BOOT_DISK,
    ACCELERATORS,
    KUBELET,
    LINUX,
    LOGGING,
    WINDOWS,
);

pub const NODE_POOL: Message = &[
    required("name", Text),
    optional("config", Object(CONFIG)),
    optional("initialNodeCount", Int32),
    optional("locations", List(&Text)),
    optional("version", Text),
    optional("autoscaling", Object(AUTOSCALING)),
    optional("management", Object(MANAGEMENT)),
    optional("placementPolicy", Object(PLACEMENT)),
    optional("maxPodsConstraint", Object(&[optional("maxPodsPerNode", Int64)])),
    optional("networkConfig", Object(NETWORK)),
    optional("queuedProvisioning", SWITCH),
    UPGRADE_SETTINGS,
    output("etag", Text),
    output("selfLink", Text),
    output("status", Text),
    output("statusMessage", Text),
    output("conditions", Text),
    output("instanceGroupUrls", Text),
    output("podIpv4CidrSize", Int32),
    output("updateInfo", Text),
    output("kubeletCertInfo", Text),
];

const SWITCH: Type = Object(&[optional("enabled", Bool)]);

const AUTOSCALING: Message = &[
    optional("enabled", Bool),
    optional("autoprovisioned", Bool),
    optional("minNodeCount", Int32),
    optional("maxNodeCount", Int32),
    optional("totalMinNodeCount", Int32),
    optional("totalMaxNodeCount", Int32),
    optional("locationPolicy", Enum(&["LOCATION_POLICY_UNSPECIFIED", "BALANCED", "ANY"])),
];

const MANAGEMENT: Message =
    &[optional("autoUpgrade", Bool), optional("autoRepair", Bool), output("upgradeOptions", Text)];

const PLACEMENT: Message = &[
    optional("type", Enum(&["TYPE_UNSPECIFIED", "COMPACT"])),
    optional("tpuTopology", Text),
    optional("policyName", Text),
];

const NETWORK: Message = &[
    optional("createPodRange", Bool),
    optional("podRange", Text),
    optional("podIpv4CidrBlock", Text),
    optional("subnetwork", Text),
    explicit("enablePrivateNodes", Bool),
    optional(
        "networkPerformanceConfig",
        Object(&[optional("totalEgressBandwidthTier", Enum(&["TIER_UNSPECIFIED", "TIER_1"]))]),
    ),
    optional("additionalNodeNetworkConfigs", List(&Object(&[optional("network", Text), optional("subnetwork", Text)]))),
    output("networkTierConfig", Text),
    output("podIpv4RangeUtilization", Float),
];

const UPGRADE_SETTINGS: Field = optional(
    "upgradeSettings",
    Object(&[
        optional("maxSurge", Int32),
        optional("maxUnavailable", Int32),
        optional(
            "strategy",
            Enum(&["NODE_POOL_UPDATE_STRATEGY_UNSPECIFIED", "", "BLUE_GREEN", "SURGE", "", "SHORT_LIVED"]),
        ),
        optional("blueGreenSettings", Object(BLUE_GREEN)),
    ]),
);

const BLUE_GREEN: Message = &[
    choice(
        "standardRolloutPolicy",
        Object(&[
            choice("batchPercentage", Float),
            choice("batchNodeCount", Int32),
            optional("batchSoakDuration", Duration),
        ]),
    ),
    choice("autoscaledRolloutPolicy", Object(&[optional("waitForDrainDuration", Duration)])),
    optional("nodePoolSoakDuration", Duration),
];

const CONFIG: Message = &[
    optional("machineType", Text),
    optional("diskType", Text),
    optional("diskSizeGb", Int32),
    optional("imageType", Text),
    optional("nodeImageConfig", Object(&[optional("image", Text), optional("imageProject", Text)])),
    optional("spot", Bool),
    optional("preemptible", Bool),
    explicit("flexStart", Bool),
    optional("maxRunDuration", Duration),
    optional("minCpuPlatform", Text),
    optional("reservationAffinity", Object(RESERVATION)),
    optional("localNvmeSsdBlockConfig", Object(&[optional("localSsdCount", Int32)])),
    optional(
        "ephemeralStorageLocalSsdConfig",
        Object(&[
            optional("localSsdCount", Int32),
            optional("dataCacheCount", Int32),
            optional("ephemeralCapacityGb", Int64),
        ]),
    ),
    optional("gvnic", SWITCH),
    optional("serviceAccount", Text),
    optional("oauthScopes", List(&Text)),
    optional("metadata", Map(&Text)),
    optional("labels", Map(&Text)),
    optional("resourceLabels", Map(&Text)),
    optional("tags", List(&Text)),
    optional(
        "shieldedInstanceConfig",
        Object(&[optional("enableSecureBoot", Bool), optional("enableIntegrityMonitoring", Bool)]),
    ),
    TAINTS,
    BOOT_DISK,
    ACCELERATORS,
    KUBELET,
    LINUX,
    LOGGING,
    WINDOWS,
    output("effectiveCgroupMode", Text),
];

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

const TAINTS: Field = optional(
    "taints",
    List(&Object(&[
        required("key", Text),
        optional("value", Text),
        required("effect", Enum(&["EFFECT_UNSPECIFIED", "NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"])),
    ])),
);

const BOOT_DISK: Field = optional(
    "bootDisk",
    Object(&[
        optional("diskType", Text),
        optional("sizeGb", Int64),
        optional("provisionedIops", Int64),
        optional("provisionedThroughput", Int64),
    ]),
);

const ACCELERATORS: Field = optional(
    "accelerators",
    List(&Object(&[
        required("acceleratorType", Text),
        required("acceleratorCount", Int64),
        optional("gpuPartitionSize", Text),
        optional("gpuSharingConfig", Object(GPU_SHARING)),
        optional("gpuDriverInstallationConfig", Object(GPU_DRIVER)),
    ])),
);

const GPU_SHARING: Message = &[
    optional("maxSharedClientsPerGpu", Int64),
    optional("gpuSharingStrategy", Enum(&["GPU_SHARING_STRATEGY_UNSPECIFIED", "TIME_SHARING", "MPS"])),
];

const GPU_DRIVER: Message = &[
    optional(
        "gpuDriverVersion",
        Enum(&["GPU_DRIVER_VERSION_UNSPECIFIED", "INSTALLATION_DISABLED", "DEFAULT", "LATEST", "SPECIFIC"]),
    ),
    optional("specificVersion", Text),
];

const KUBELET: Field = optional(
    "kubeletConfig",
    Object(&[
        optional("cpuManagerPolicy", Text),
        explicit("cpuCfsQuota", Bool),
        optional("cpuCfsQuotaPeriod", Text),
        optional("podPidsLimit", Int64),
        explicit("insecureKubeletReadonlyPortEnabled", Bool),
        optional("imageGcLowThresholdPercent", Int32),
        optional("imageGcHighThresholdPercent", Int32),
        optional("imageMinimumGcAge", Text),
        optional("imageMaximumGcAge", Text),
        optional("containerLogMaxSize", Text),
        optional("containerLogMaxFiles", Int32),
        optional("containerLogMaxWorkers", Int32),
        optional("containerLogMonitorInterval", Duration),
        optional("evictionMaxPodGracePeriodSeconds", Int32),
        optional("maxParallelImagePulls", Int32),
        optional("reservedSystemCpus", Text),
        explicit("singleProcessOomKill", Bool),
        explicit("shutdownGracePeriodSeconds", Int32),
        explicit("shutdownGracePeriodCriticalPodsSeconds", Int32),
        optional("allowedUnsafeSysctls", List(&Text)),
        optional("topologyManager", Object(&[optional("policy", Text), optional("scope", Text)])),
        optional("memoryManager", Object(&[optional("policy", Text)])),
    ]),
);

const LINUX: Field = optional(
    "linuxNodeConfig",
    Object(&[
        optional("cgroupMode", Enum(&["CGROUP_MODE_UNSPECIFIED", "CGROUP_MODE_V1", "CGROUP_MODE_V2"])),
        optional("sysctls", Map(&Text)),
        optional("hugepages", Object(&[optional("hugepageSize2m", Int32), optional("hugepageSize1g", Int32)])),
    ]),
);

const LOGGING: Field = optional("loggingConfig", Object(&[optional("variantConfig", Object(LOGGING_VARIANT))]));
const LOGGING_VARIANT: Message = &[optional("variant", Enum(&["VARIANT_UNSPECIFIED", "DEFAULT", "MAX_THROUGHPUT"]))];

const WINDOWS: Field = optional(
    "windowsNodeConfig",
    Object(&[optional("osVersion", Enum(&["OS_VERSION_UNSPECIFIED", "OS_VERSION_LTSC2019", "OS_VERSION_LTSC2022"]))]),
);
