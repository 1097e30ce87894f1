//! The messages of the three storage APIs that a request can carry.

use crate::emulator::proto::{
    Message,
    Type::{self, Any, Bool, Enum, Int32, Int64, List, Map, Object, Text},
    choice, explicit, optional, output, required,
};

#[rustfmt::skip]
pub const FILESTORE: Message = &[
    required("tier", Enum(&["TIER_UNSPECIFIED", "STANDARD", "PREMIUM", "BASIC_HDD", "BASIC_SSD", "HIGH_SCALE_SSD", "ENTERPRISE", "ZONAL", "REGIONAL"])),
    required("fileShares", List(&Object(SHARE))),
    required("networks", List(&Object(NETWORK))),
    optional("description", Text),
    optional("labels", Map(&Text)),
    optional("tags", Map(&Text)),
    optional("etag", Text),
    optional("kmsKeyName", Text),
    optional("protocol", Enum(&["FILE_PROTOCOL_UNSPECIFIED", "NFS_V3", "NFS_V4_1"])),
    optional("deletionProtectionEnabled", Bool),
    optional("deletionProtectionReason", Text),
    optional("performanceConfig", Object(&[
        choice("fixedIops", Object(&[required("maxIops", Int64)])),
        choice("iopsPerTb", Object(&[required("maxIopsPerTb", Int64)])),
    ])),
    optional("directoryServices", Object(&[optional("ldap", Object(&[
        required("domain", Text), required("servers", List(&Text)), optional("usersOu", Text), optional("groupsOu", Text),
    ]))])),
    optional("replication", Object(&[
        optional("role", Enum(&["ROLE_UNSPECIFIED", "ACTIVE", "STANDBY"])),
        optional("replicas", List(&Object(&[
            optional("peerInstance", Text),
            output("state", Text), output("stateReasons", Text), output("stateUpdateTime", Text), output("lastActiveSyncTime", Text),
        ]))),
    ])),
    output("name", Text), output("createTime", Text), output("state", Text), output("statusMessage", Text),
    output("suspensionReasons", Text), output("satisfiesPzi", Bool), output("satisfiesPzs", Bool),
    output("minCapacityGb", Text), output("maxCapacityGb", Text), output("capacityStepSizeGb", Text),
    output("customPerformanceSupported", Bool), output("performanceLimits", Text),
];

#[rustfmt::skip]
const SHARE: Message = &[
    required("name", Text),
    required("capacityGb", Int64),
    choice("sourceBackup", Text),
    choice("sourceBackupdrBackup", Text),
    optional("nfsExportOptions", List(&Object(&[
        optional("ipRanges", List(&Text)),
        optional("network", Text),
        optional("accessMode", Enum(&["ACCESS_MODE_UNSPECIFIED", "READ_ONLY", "READ_WRITE"])),
        optional("squashMode", Enum(&["SQUASH_MODE_UNSPECIFIED", "NO_ROOT_SQUASH", "ROOT_SQUASH"])),
        optional("securityFlavors", List(&Enum(&["SECURITY_FLAVOR_UNSPECIFIED", "AUTH_SYS", "KRB5", "KRB5I", "KRB5P"]))),
        optional("anonUid", Int64),
        optional("anonGid", Int64),
    ]))),
];

#[rustfmt::skip]
const NETWORK: Message = &[
    required("network", Text),
    optional("modes", List(&Enum(&["ADDRESS_MODE_UNSPECIFIED", "MODE_IPV4", "MODE_IPV6"]))),
    optional("connectMode", Enum(&["CONNECT_MODE_UNSPECIFIED", "DIRECT_PEERING", "PRIVATE_SERVICE_ACCESS", "PRIVATE_SERVICE_CONNECT"])),
    optional("reservedIpRange", Text),
    optional("pscConfig", Object(&[optional("endpointProject", Text), optional("requestedIpAddress", Text)])),
    output("ipAddresses", Text),
];

#[rustfmt::skip]
pub const BACKUP: Message = &[
    required("sourceInstance", Text),
    required("sourceFileShare", Text),
    optional("description", Text),
    optional("labels", Map(&Text)),
    optional("tags", Map(&Text)),
    optional("kmsKey", Text),
    output("name", Text), output("createTime", Text), output("state", Text), output("capacityGb", Text),
    output("storageBytes", Text), output("downloadBytes", Text), output("sourceInstanceTier", Text),
    output("fileSystemProtocol", Text), output("satisfiesPzi", Bool), output("satisfiesPzs", Bool),
];

/// A snapshot, a mirror or a directory policy. Only the control routes make them.
pub const PART: Message = &[output("name", Text)];

const SQUASH: Type = Enum(&["SQUASH_MODE_UNSPECIFIED", "NO_SQUASH", "ROOT_SQUASH"]);
const TIME: Message =
    &[optional("hours", Int32), optional("minutes", Int32), optional("seconds", Int32), optional("nanos", Int32)];
const DATE: Message = &[optional("year", Int32), optional("month", Int32), optional("day", Int32)];

#[rustfmt::skip]
pub const LUSTRE: Message = &[
    required("filesystem", Text),
    required("capacityGib", Int64),
    required("network", Text),
    optional("perUnitStorageThroughput", Int64),
    optional("description", Text),
    optional("labels", Map(&Text)),
    optional("gkeSupportEnabled", Bool),
    optional("kmsKey", Text),
    optional("placementPolicy", Text),
    optional("targetVersion", Text),
    optional("dynamicTierOptions", Object(&[required("mode", Enum(&["MODE_UNSPECIFIED", "DISABLED", "DEFAULT_CACHE"]))])),
    optional("accessRulesOptions", Object(&[
        required("defaultSquashMode", SQUASH),
        optional("defaultSquashUid", Int32),
        optional("defaultSquashGid", Int32),
        optional("accessRules", List(&Object(&[
            required("name", Text), required("ipAddressRanges", List(&Text)), required("squashMode", SQUASH),
        ]))),
    ])),
    optional("maintenancePolicy", Object(&[
        required("weeklyMaintenanceWindows", List(&Object(&[
            required("dayOfWeek", Enum(&["DAY_OF_WEEK_UNSPECIFIED", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"])),
            required("startTime", Object(TIME)),
        ]))),
        optional("maintenanceExclusionWindow", List(&Object(&[
            required("startDate", Object(DATE)), required("endDate", Object(DATE)), required("time", Object(TIME)),
        ]))),
    ])),
    output("name", Text), output("uid", Text), output("createTime", Text), output("updateTime", Text), output("state", Text),
    output("stateReason", Text), output("mountPoint", Text), output("upcomingMaintenanceSchedule", Text),
    output("availableVersion", Text), output("effectiveVersion", Text),
];

/// Cloud Storage's JSON is not proto's: false and zero are kept.
const SWITCH: Message = &[explicit("enabled", Bool), output("lockedTime", Text)];

#[rustfmt::skip]
pub const BUCKET: Message = &[
    required("name", Text),
    optional("location", Text),
    optional("storageClass", Enum(&["", "STANDARD", "NEARLINE", "COLDLINE", "ARCHIVE", "RAPID", "MULTI_REGIONAL", "REGIONAL", "DURABLE_REDUCED_AVAILABILITY"])),
    optional("labels", Map(&Text)),
    optional("customPlacementConfig", Object(&[optional("dataLocations", List(&Text))])),
    optional("hierarchicalNamespace", Object(SWITCH)),
    optional("versioning", Object(SWITCH)),
    optional("iamConfiguration", Object(&[
        optional("uniformBucketLevelAccess", Object(SWITCH)),
        optional("bucketPolicyOnly", Object(SWITCH)),
        optional("publicAccessPrevention", Enum(&["", "inherited", "enforced"])),
    ])),
    optional("softDeletePolicy", Object(&[explicit("retentionDurationSeconds", Int64), output("effectiveTime", Text)])),
    optional("autoclass", Object(&[
        explicit("enabled", Bool),
        optional("terminalStorageClass", Enum(&["", "NEARLINE", "ARCHIVE"])),
        output("toggleTime", Text), output("terminalStorageClassUpdateTime", Text),
    ])),
    optional("encryption", Object(&[optional("defaultKmsKeyName", Text)])),
    optional("lifecycle", Object(&[optional("rule", List(&Object(&[
        required("action", Object(&[
            required("type", Enum(&["", "Delete", "SetStorageClass", "AbortIncompleteMultipartUpload"])),
            optional("storageClass", Text),
        ])),
        required("condition", Object(&[
            explicit("age", Int32), explicit("isLive", Bool), explicit("numNewerVersions", Int32),
            explicit("daysSinceCustomTime", Int32), explicit("daysSinceNoncurrentTime", Int32),
            optional("createdBefore", Text), optional("customTimeBefore", Text), optional("noncurrentTimeBefore", Text),
            optional("matchesPrefix", List(&Text)), optional("matchesSuffix", List(&Text)), optional("matchesPattern", Text),
            optional("matchesStorageClass", List(&Text)), explicit("sizeAboveBytes", Int64), explicit("sizeBelowBytes", Int64),
        ])),
    ])))])),
    optional("billing", Object(&[explicit("requesterPays", Bool)])),
    // These are kept as they come, and decide nothing.
    optional("acl", Any), optional("cors", Any),
    optional("defaultEventBasedHold", Any), optional("defaultObjectAcl", Any), optional("ipFilter", Any), optional("logging", Any),
    optional("objectRetention", Any), optional("retentionPolicy", Any), optional("rpo", Any), optional("website", Any),
    output("kind", Text), output("id", Text), output("selfLink", Text), output("projectNumber", Text), output("etag", Text),
    output("generation", Text), output("metageneration", Text), output("timeCreated", Text), output("updated", Text),
    output("locationType", Text),
];
