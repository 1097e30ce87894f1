//! The messages of GKE v1 that a request on a node pool can carry.

use super::{
    node_schema::{
        ACCELERATOR, BOOT_DISK, CONFIDENTIAL, CONFIG, LOGGING, MANAGER_TAGS, TAINT, TAINT_CONFIG, WINDOWS,
        WORKLOAD_METADATA,
    },
    system_schema::{CONTAINERD, KUBELET, LINUX},
};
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
    optional("taints", Object(&[optional("taints", List(&Object(TAINT)))])),
    optional("nodeNetworkConfig", Object(NETWORK)),
    optional("queuedProvisioning", SWITCH),
    optional("gvnic", SWITCH),
    optional("maxRunDuration", Duration),
    explicit("flexStart", Bool),
    UPGRADE_SETTINGS,
    optional("image", Text),
    optional("imageProject", Text),
    optional("storagePools", List(&Text)),
    optional("consolidationDelay", Duration),
    optional("fastSocket", SWITCH),
    optional("gcfsConfig", SWITCH),
    optional("bootDisk", Object(BOOT_DISK)),
    optional("accelerators", List(&Object(ACCELERATOR))),
    optional("confidentialNodes", Object(CONFIDENTIAL)),
    optional("containerdConfig", Object(CONTAINERD)),
    optional("kubeletConfig", Object(KUBELET)),
    optional("linuxNodeConfig", Object(LINUX)),
    optional("loggingConfig", Object(LOGGING)),
    optional("maintenancePolicy", Object(MAINTENANCE)),
    optional("nodeDrainConfig", Object(DRAIN)),
    optional("resourceManagerTags", Object(MANAGER_TAGS)),
    optional("taintConfig", Object(TAINT_CONFIG)),
    optional("windowsNodeConfig", Object(WINDOWS)),
    optional("workloadMetadataConfig", Object(WORKLOAD_METADATA)),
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
    optional("maxPodsConstraint", Object(MAX_PODS)),
    optional("bestEffortProvisioning", Object(&[optional("enabled", Bool), optional("minProvisionNodes", Int32)])),
    optional("nodeDrainConfig", Object(DRAIN)),
    optional("maintenancePolicy", Object(MAINTENANCE)),
    optional("autopilotConfig", SWITCH),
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

pub const SWITCH: Type = Object(&[optional("enabled", Bool)]);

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
    optional("acceleratorNetworkProfile", Text),
    optional("additionalNodeNetworkConfigs", List(&Object(&[optional("network", Text), optional("subnetwork", Text)]))),
    optional("additionalPodNetworkConfigs", List(&Object(POD_NETWORK))),
    optional("createPodRange", Bool),
    optional(
        "datapathProvider",
        Enum(&[
            "DATAPATH_PROVIDER_UNSPECIFIED",
            "LEGACY_DATAPATH",
            "ADVANCED_DATAPATH",
            "MIGRATE_TO_ADVANCED_DATAPATH",
            "MIGRATE_TO_LEGACY_DATAPATH",
        ]),
    ),
    explicit("enablePrivateNodes", Bool),
    optional("network", Text),
    optional(
        "networkPerformanceConfig",
        Object(&[explicit("totalEgressBandwidthTier", Enum(&["TIER_UNSPECIFIED", "TIER_1"]))]),
    ),
    output("networkTierConfig", Text),
    optional("podCidrOverprovisionConfig", Object(&[optional("disable", Bool)])),
    optional("podIpv4CidrBlock", Text),
    output("podIpv4RangeUtilization", Float),
    optional("podRange", Text),
    optional("subnetwork", Text),
];

const POD_NETWORK: Message = &[
    optional("maxPodsPerNode", Object(MAX_PODS)),
    optional("networkAttachment", Text),
    optional("secondaryPodRange", Text),
    optional("subnetwork", Text),
];

const MAX_PODS: Message = &[optional("maxPodsPerNode", Int64)];

const DRAIN: Message = &[
    optional("graceTerminationDuration", Duration),
    optional("pdbTimeoutDuration", Duration),
    explicit("respectPdbDuringNodePoolDeletion", Bool),
];

const MAINTENANCE: Message = &[optional(
    "exclusionUntilEndOfSupport",
    Object(&[optional("enabled", Bool), output("endTime", Text), output("startTime", Text)]),
)];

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
