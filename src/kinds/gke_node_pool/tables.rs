//! Each field of a pool: how it is compared, what changing it does, and which call changes it.
//!
//! Where Google doesn't say whether nodes are recreated (tags, cloud labels, gVNIC), they are
//! assumed to be. A field that GKE can't clear is `kept`: putting back a default would roll the pool.

use jiff::SignedDuration;
use serde_json::Value;

use crate::{
    api::status::Effect::{self, Harmless, KillsJobs, RestartsNodes},
    engine::model::{
        fields::{
            Field,
            Impact::{Always, Immutable, Judged},
            covers, is_subset, same_set, same_words,
        },
        json::{count, text},
    },
    kinds::{
        solo::is_at_least,
        spellings::{Spelling, Spellings},
    },
};

const fn rolling(path: &'static str) -> Field {
    Field::at(path, Always(RestartsNodes))
}

/// A setting that only steers what GKE does later.
const fn policy(path: &'static str) -> Field {
    Field::at(path, Always(Harmless)).kept()
}

pub const POOL: &[Field] = &[
    Field::at("locations", Judged(losing_a_zone)).compared_by(same_set).kept(),
    rolling("version").compared_by(is_at_least).kept(),
    Field::at("autoscaling.enabled", Always(Harmless)),
    Field::at("autoscaling.minNodeCount", Always(Harmless)),
    Field::at("autoscaling.maxNodeCount", Judged(capping)),
    Field::at("autoscaling.totalMinNodeCount", Always(Harmless)),
    Field::at("autoscaling.totalMaxNodeCount", Judged(capping)),
    policy("autoscaling.locationPolicy"),
    policy("management.autoRepair"),
    policy("management.autoUpgrade"),
    policy("upgradeSettings.strategy"),
    policy("upgradeSettings.maxSurge"),
    policy("upgradeSettings.maxUnavailable"),
    policy("upgradeSettings.blueGreenSettings.nodePoolSoakDuration"),
    policy("upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchNodeCount"),
    policy("upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchSoakDuration"),
    Field::at("placementPolicy", Immutable).compared_by(covers),
    rolling("config.machineType").kept(),
    rolling("config.diskType").kept(),
    rolling("config.diskSizeGb").kept(),
    rolling("config.imageType").compared_by(|wanted, found| text(wanted).eq_ignore_ascii_case(text(found))).kept(),
    Field::at("config.accelerators", Immutable).compared_by(covers),
    Field::at("config.spot", Immutable),
    Field::at("config.flexStart", Immutable),
    Field::at("config.maxRunDuration", Immutable),
    Field::at("config.reservationAffinity", Immutable).compared_by(covers),
    Field::at("config.localNvmeSsdBlockConfig", Immutable).compared_by(covers),
    Field::at("config.ephemeralStorageLocalSsdConfig", Immutable).compared_by(covers),
    Field::at("config.serviceAccount", Immutable),
    // GKE may add the scopes that logging and monitoring need.
    Field::at("config.oauthScopes", Immutable).compared_by(is_subset),
    rolling("config.linuxNodeConfig.hugepages.hugepageSize2m"),
    rolling("config.linuxNodeConfig.hugepages.hugepageSize1g"),
    rolling("config.linuxNodeConfig.cgroupMode"),
    rolling("config.linuxNodeConfig.sysctls").per_key().compared_by(same_words),
    rolling("config.kubeletConfig.cpuManagerPolicy").compared_by(same_policy),
    rolling("config.kubeletConfig.cpuCfsQuota").compared_by(|wanted, found| (wanted == false) == (found == false)),
    rolling("config.kubeletConfig.cpuCfsQuotaPeriod").compared_by(same_duration).refilled(),
    rolling("config.kubeletConfig.podPidsLimit").refilled(),
    rolling("config.kubeletConfig.insecureKubeletReadonlyPortEnabled"),
    rolling("config.kubeletConfig.maxParallelImagePulls").kept(),
    rolling("config.kubeletConfig.containerLogMaxSize").refilled(),
    rolling("config.kubeletConfig.containerLogMaxFiles").refilled(),
    rolling("config.kubeletConfig.allowedUnsafeSysctls").compared_by(same_set),
    rolling("config.kubeletConfig.topologyManager.policy").compared_by(same_policy),
    rolling("config.kubeletConfig.topologyManager.scope").refilled(),
    rolling("config.kubeletConfig.memoryManager.policy").compared_by(same_policy),
    rolling("config.gvnic.enabled"),
    Field::at("config.labels", Always(Harmless)).per_key(),
    rolling("config.resourceLabels").per_key(),
    Field::at("config.taints", Judged(evicting))
        .per_key()
        .compared_by(|wanted, found| text(&wanted["value"]) == text(&found["value"])),
    rolling("config.tags").compared_by(same_set),
];

pub const SPELLINGS: Spellings = &[
    ("config.accelerators", Spelling::AnyOrder),
    ("config.serviceAccount", Spelling::Default("'default'")),
    ("config.oauthScopes", Spelling::AnyOrder),
    ("config.reservationAffinity.values", Spelling::AnyOrder),
];

/// One call of an update.
pub struct Call {
    /// `None` is the PUT.
    pub verb: Option<&'static str>,
    /// The paths of the pool that it carries, each with its place in the request.
    pub fields: &'static [(&'static str, &'static str)],
}

/// In the order in which they go out: a pool is resized before it is rolled, and rolled by its new
/// upgrade settings.
pub const CALLS: &[Call] = &[
    Call { verb: Some("setManagement"), fields: &[("management", "management")] },
    Call { verb: Some("setAutoscaling"), fields: &[("autoscaling", "autoscaling")] },
    Call { verb: None, fields: &[("upgradeSettings", "upgradeSettings")] },
    Call { verb: None, fields: &[("config.labels", "labels.labels")] },
    Call { verb: None, fields: &[("config.taints", "taints.taints")] },
    Call { verb: Some("setSize"), fields: &[("nodeCount", "nodeCount")] },
    Call { verb: None, fields: &[("locations", "locations")] },
    Call { verb: None, fields: &[("config.tags", "tags.tags")] },
    Call { verb: None, fields: &[("config.resourceLabels", "resourceLabels.labels")] },
    Call { verb: None, fields: &[("version", "nodeVersion")] },
    Call { verb: None, fields: &[("config.imageType", "imageType")] },
    Call {
        verb: None,
        fields: &[
            ("config.machineType", "machineType"),
            ("config.diskType", "diskType"),
            ("config.diskSizeGb", "diskSizeGb"),
        ],
    },
    Call { verb: None, fields: &[("config.gvnic", "gvnic")] },
    Call { verb: None, fields: &[("config.linuxNodeConfig", "linuxNodeConfig")] },
    Call { verb: None, fields: &[("config.kubeletConfig", "kubeletConfig")] },
];

fn losing_a_zone(wanted: &Value, found: &Value) -> Effect {
    if is_subset(found, wanted) { Harmless } else { KillsJobs }
}

/// A maximum that is new may be below the pool's size, which the autoscaler doesn't report.
fn capping(wanted: &Value, found: &Value) -> Effect {
    if count(found) == 0 || count(wanted) < count(found) { KillsJobs } else { Harmless }
}

fn evicting(taint: &Value, _: &Value) -> Effect {
    if taint["effect"] == "NO_EXECUTE" { KillsJobs } else { Harmless }
}

/// For the kubelet's policies, whose default is `none`.
fn same_policy(wanted: &Value, found: &Value) -> bool {
    wanted.as_str().unwrap_or("none").eq_ignore_ascii_case(found.as_str().unwrap_or("none"))
}

fn same_duration(wanted: &Value, found: &Value) -> bool {
    let read = |value: &Value| text(value).parse::<SignedDuration>().ok();
    read(wanted) == read(found)
}
