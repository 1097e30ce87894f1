//! The messages of Batch v1 that a request can carry.

use crate::emulator::proto::{
    Field, Message,
    Type::{Bool, Duration, Enum, Int32, Int64, List, Map, Object, Text},
    choice, one_of, optional, output, required,
};

const LABELS: Field = optional("labels", Map(&Text));

pub const JOB: Message = &[
    optional("priority", Int64),
    required("taskGroups", List(&Object(TASK_GROUP))),
    optional("allocationPolicy", Object(ALLOCATION)),
    LABELS,
    optional("logsPolicy", Object(LOGS)),
    optional("notifications", List(&Object(&[optional("pubsubTopic", Text), optional("message", Object(MESSAGE))]))),
    output("name", Text),
    output("uid", Text),
    output("status", Text),
    output("createTime", Text),
    output("updateTime", Text),
];

pub const CANCEL: Message = &[optional("requestId", Text)];

const TASK_GROUP: Message = &[
    required("taskSpec", Object(TASK)),
    optional("taskCount", Int64),
    optional("parallelism", Int64),
    optional("taskCountPerNode", Int64),
    optional("schedulingPolicy", Enum(&["SCHEDULING_POLICY_UNSPECIFIED", "AS_SOON_AS_POSSIBLE", "IN_ORDER"])),
    optional("taskEnvironments", List(&Object(ENVIRONMENT))),
    optional("requireHostsFile", Bool),
    optional("permissiveSsh", Bool),
    optional("runAsNonRoot", Bool),
    output("name", Text),
];

const TASK: Message = &[
    required("runnables", List(&Object(RUNNABLE))),
    optional(
        "computeResource",
        Object(&[optional("cpuMilli", Int64), optional("memoryMib", Int64), optional("bootDiskMib", Int64)]),
    ),
    optional("maxRunDuration", Duration),
    optional("maxRetryCount", Int32),
    optional("lifecyclePolicies", List(&Object(LIFECYCLE))),
    optional("environment", Object(ENVIRONMENT)),
    optional("environments", Map(&Text)),
    optional("volumes", List(&Object(VOLUME))),
];

const LIFECYCLE: Message = &[
    optional("action", Enum(&["ACTION_UNSPECIFIED", "RETRY_TASK", "FAIL_TASK"])),
    optional("actionCondition", Object(&[optional("exitCodes", List(&Int32))])),
];

const RUNNABLE: Message = &[
    one_of("container", Object(CONTAINER)),
    one_of("script", Object(&[one_of("path", Text), one_of("text", Text)])),
    one_of("barrier", Object(&[optional("name", Text)])),
    optional("displayName", Text),
    optional("ignoreExitStatus", Bool),
    optional("background", Bool),
    optional("alwaysRun", Bool),
    optional("environment", Object(ENVIRONMENT)),
    optional("timeout", Duration),
    LABELS,
];

const CONTAINER: Message = &[
    required("imageUri", Text),
    optional("commands", List(&Text)),
    optional("entrypoint", Text),
    optional("volumes", List(&Text)),
    optional("options", Text),
    optional("blockExternalNetwork", Bool),
    optional("username", Text),
    optional("password", Text),
    optional("enableImageStreaming", Bool),
];

const ENVIRONMENT: Message = &[
    optional("variables", Map(&Text)),
    optional("secretVariables", Map(&Text)),
    optional("encryptedVariables", Object(&[optional("keyName", Text), optional("cipherText", Text)])),
];

const VOLUME: Message = &[
    one_of("nfs", Object(&[optional("server", Text), optional("remotePath", Text)])),
    one_of("gcs", Object(&[optional("remotePath", Text)])),
    one_of("deviceName", Text),
    optional("mountPath", Text),
    optional("mountOptions", List(&Text)),
];

const ALLOCATION: Message = &[
    optional("location", Object(&[optional("allowedLocations", List(&Text))])),
    optional("instances", List(&Object(INSTANCE))),
    optional("instanceFlexibilityPolicy", Object(&[required("instanceSelections", Map(&Object(SELECTION)))])),
    optional("serviceAccount", Object(&[optional("email", Text), optional("scopes", List(&Text))])),
    optional("network", Object(&[optional("networkInterfaces", List(&Object(INTERFACE)))])),
    optional("placement", Object(&[optional("collocation", Text), optional("maxDistance", Int64)])),
    optional("tags", List(&Text)),
    LABELS,
];

const INSTANCE: Message = &[
    choice("policy", Object(POLICY)),
    choice("instanceTemplate", Text),
    optional("installGpuDrivers", Bool),
    optional("installOpsAgent", Bool),
    optional("blockProjectSshKeys", Bool),
];

const POLICY: Message = &[
    optional("machineType", Text),
    optional("minCpuPlatform", Text),
    optional(
        "provisioningModel",
        Enum(&["PROVISIONING_MODEL_UNSPECIFIED", "STANDARD", "SPOT", "PREEMPTIBLE", "RESERVATION_BOUND", "FLEX_START"]),
    ),
    optional("accelerators", List(&Object(ACCELERATOR))),
    optional("reservation", Text),
    BOOT_DISK,
    DISKS,
];

const ACCELERATOR: Message = &[
    optional("type", Text),
    optional("count", Int64),
    optional("driverVersion", Text),
    optional("installGpuDrivers", Bool),
];

const SELECTION: Message = &[required("machineTypes", List(&Text)), optional("rank", Int32), BOOT_DISK, DISKS];

const BOOT_DISK: Field = optional("bootDisk", Object(DISK));
const DISKS: Field = optional(
    "disks",
    List(&Object(&[one_of("newDisk", Object(DISK)), one_of("existingDisk", Text), optional("deviceName", Text)])),
);

const DISK: Message = &[
    choice("image", Text),
    choice("snapshot", Text),
    optional("type", Text),
    optional("sizeGb", Int64),
    optional("diskInterface", Text),
];

const INTERFACE: Message = &[
    optional("network", Text),
    optional("subnetwork", Text),
    optional("noExternalIpAddress", Bool),
    optional("nicType", Enum(&["NIC_TYPE_UNSPECIFIED", "GVNIC", "IRDMA", "MRDMA"])),
];

const LOGS: Message = &[
    optional("destination", Enum(&["DESTINATION_UNSPECIFIED", "CLOUD_LOGGING", "PATH"])),
    optional("logsPath", Text),
    optional("cloudLoggingOption", Object(&[optional("useGenericTaskMonitoredResource", Bool)])),
];

const MESSAGE: Message = &[
    optional("type", Enum(&["TYPE_UNSPECIFIED", "JOB_STATE_CHANGED", "TASK_STATE_CHANGED"])),
    choice("newJobState", Enum(JOB_STATES)),
    choice(
        "newTaskState",
        Enum(&["STATE_UNSPECIFIED", "PENDING", "ASSIGNED", "RUNNING", "FAILED", "SUCCEEDED", "UNEXECUTED"]),
    ),
];

const JOB_STATES: &[&str] = &[
    "STATE_UNSPECIFIED",
    "QUEUED",
    "SCHEDULED",
    "RUNNING",
    "SUCCEEDED",
    "FAILED",
    "DELETION_IN_PROGRESS",
    "CANCELLATION_IN_PROGRESS",
    "CANCELLED",
];
