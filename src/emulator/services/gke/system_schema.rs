//! The messages of GKE v1 that set up a node's kubelet, kernel and container runtime.

use super::schema::SWITCH;
use crate::emulator::proto::{
    Message,
    Type::{Bool, Duration, Enum, Int32, Int64, List, Map, Object, Text},
    choice, explicit, optional, output,
};

pub const KUBELET: Message = &[
    optional("allowedUnsafeSysctls", List(&Text)),
    optional("containerLogMaxFiles", Int32),
    optional("containerLogMaxSize", Text),
    optional("containerLogMaxWorkers", Int32),
    optional("containerLogMonitorInterval", Duration),
    explicit("cpuCfsQuota", Bool),
    optional("cpuCfsQuotaPeriod", Text),
    optional("cpuManagerPolicy", Text),
    optional("crashLoopBackOff", Object(&[optional("maxContainerRestartPeriod", Text)])),
    optional("evictionMaxPodGracePeriodSeconds", Int32),
    optional("evictionMinimumReclaim", Object(SIGNALS)),
    optional("evictionSoft", Object(SIGNALS)),
    optional("evictionSoftGracePeriod", Object(SIGNALS)),
    optional("imageGcHighThresholdPercent", Int32),
    optional("imageGcLowThresholdPercent", Int32),
    optional("imageMaximumGcAge", Text),
    optional("imageMinimumGcAge", Text),
    explicit("insecureKubeletReadonlyPortEnabled", Bool),
    optional("maxParallelImagePulls", Int32),
    optional("memoryManager", Object(&[optional("policy", Text)])),
    optional("podPidsLimit", Int64),
    optional("reservedResourcesConfig", Object(RESERVED)),
    optional("reservedSystemCpus", Text),
    explicit("shutdownGracePeriodCriticalPodsSeconds", Int32),
    explicit("shutdownGracePeriodSeconds", Int32),
    explicit("singleProcessOomKill", Bool),
    optional("topologyManager", Object(&[optional("policy", Text), optional("scope", Text)])),
];

const RESERVED: Message = &[
    optional("cpuReservedMillicore", Int64),
    output("effectiveCpuReservedMillicore", Int64),
    output("effectiveMemoryReservedMib", Int64),
    optional("memoryReservedMib", Int64),
];

const SIGNALS: Message = &[
    optional("imagefsAvailable", Text),
    optional("imagefsInodesFree", Text),
    optional("memoryAvailable", Text),
    optional("nodefsAvailable", Text),
    optional("nodefsInodesFree", Text),
    optional("pidAvailable", Text),
];

pub const LINUX: Message = &[
    optional("accurateTimeConfig", Object(&[explicit("enablePtpKvmTimeSync", Bool)])),
    optional("additionalEtcHosts", List(&Object(&[optional("host", Text), optional("ip", Text)]))),
    optional("additionalEtcResolvConf", List(&Object(KEY_AND_VALUES))),
    optional("additionalEtcSystemdResolvedConf", List(&Object(KEY_AND_VALUES))),
    optional("cgroupMode", Enum(&["CGROUP_MODE_UNSPECIFIED", "CGROUP_MODE_V1", "CGROUP_MODE_V2"])),
    optional("customNodeInit", Object(&[optional("initScript", Object(INIT_SCRIPT))])),
    optional(
        "diskIoScheduler",
        Object(&[optional("nodeAttachedDiskIoScheduler", Text), optional("nodeSystemIoScheduler", Text)]),
    ),
    optional("hugepages", Object(&[explicit("hugepageSize1g", Int32), explicit("hugepageSize2m", Int32)])),
    optional(
        "kernelOverrides",
        Object(&[
            optional("kernelCommandlineOverrides", Object(KERNEL_ARGUMENTS)),
            optional("lruGen", Object(&[optional("enabled", Bool), optional("minTtlMs", Int32)])),
        ]),
    ),
    optional(
        "nodeKernelModuleLoading",
        Object(&[optional(
            "policy",
            Enum(&["POLICY_UNSPECIFIED", "ENFORCE_SIGNED_MODULES", "DO_NOT_ENFORCE_SIGNED_MODULES"]),
        )]),
    ),
    optional("nodeVfioConfig", Object(&[explicit("dmaEntryLimit", Int32)])),
    optional("swapConfig", Object(SWAP)),
    optional("sysctls", Map(&Text)),
    optional("timeZone", Text),
    optional(
        "transparentHugepageDefrag",
        Enum(&[
            "TRANSPARENT_HUGEPAGE_DEFRAG_UNSPECIFIED",
            "TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS",
            "TRANSPARENT_HUGEPAGE_DEFRAG_DEFER",
            "TRANSPARENT_HUGEPAGE_DEFRAG_DEFER_WITH_MADVISE",
            "TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE",
            "TRANSPARENT_HUGEPAGE_DEFRAG_NEVER",
        ]),
    ),
    optional(
        "transparentHugepageEnabled",
        Enum(&[
            "TRANSPARENT_HUGEPAGE_ENABLED_UNSPECIFIED",
            "TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS",
            "TRANSPARENT_HUGEPAGE_ENABLED_MADVISE",
            "TRANSPARENT_HUGEPAGE_ENABLED_NEVER",
        ]),
    ),
];

const SWAP: Message = &[
    choice("bootDiskProfile", Object(SWAP_SIZE)),
    choice("dedicatedLocalSsdProfile", Object(&[optional("diskCount", Int64)])),
    explicit("enabled", Bool),
    optional("encryptionConfig", Object(&[explicit("disabled", Bool)])),
    choice("ephemeralLocalSsdProfile", Object(SWAP_SIZE)),
];

const SWAP_SIZE: Message = &[choice("swapSizeGib", Int64), choice("swapSizePercent", Int32)];

const KERNEL_ARGUMENTS: Message = &[
    optional("initOnAlloc", Enum(&["INIT_ON_ALLOC_UNSPECIFIED", "INIT_ON_ALLOC_OFF"])),
    optional("specRstackOverflow", Enum(&["SPEC_RSTACK_OVERFLOW_UNSPECIFIED", "SPEC_RSTACK_OVERFLOW_OFF"])),
];

const INIT_SCRIPT: Message = &[
    optional("args", List(&Text)),
    optional("gcpSecretManagerSecretUri", Text),
    optional("gcsGeneration", Int64),
    optional("gcsUri", Text),
];

pub const CONTAINERD: Message = &[
    optional(
        "privateRegistryAccessConfig",
        Object(&[optional("certificateAuthorityDomainConfig", List(&Object(AUTHORITY))), optional("enabled", Bool)]),
    ),
    optional(
        "registryHosts",
        List(&Object(&[optional("hosts", List(&Object(REGISTRY_HOST))), optional("server", Text)])),
    ),
    optional("writableCgroups", SWITCH),
];

const REGISTRY_HOST: Message = &[
    optional("ca", List(&Object(CERTIFICATE))),
    optional(
        "capabilities",
        List(&Enum(&[
            "HOST_CAPABILITY_UNSPECIFIED",
            "HOST_CAPABILITY_PULL",
            "HOST_CAPABILITY_RESOLVE",
            "HOST_CAPABILITY_PUSH",
        ])),
    ),
    optional("client", List(&Object(&[optional("cert", Object(CERTIFICATE)), optional("key", Object(CERTIFICATE))]))),
    optional("dialTimeout", Duration),
    optional("header", List(&Object(KEY_AND_VALUES))),
    optional("host", Text),
    optional("overridePath", Bool),
];

const KEY_AND_VALUES: Message = &[optional("key", Text), optional("value", List(&Text))];

const CERTIFICATE: Message = &[optional("gcpSecretManagerSecretUri", Text)];

const AUTHORITY: Message = &[
    optional("fqdns", List(&Text)),
    optional("gcpSecretManagerCertificateConfig", Object(&[optional("secretUri", Text)])),
];
