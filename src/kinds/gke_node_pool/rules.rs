//! What GKE refuses in a pool, beyond what admission checks.

use serde_json::Value;

use super::compare::length;
use crate::{
    engine::model::json::{count, entries, get, text},
    kinds::refusals::{Rule, refuse, warn},
};

const RESERVED_METADATA: &str = "cluster-location cluster-name cluster-uid configure-sh containerd-configure-sh enable-os-login \
    gci-ensure-gke-docker gci-metrics-enabled gci-update-strategy instance-template kube-env startup-script user-data \
    disable-address-manager windows-startup-script-ps1 common-psm1 k8s-node-setup-psm1 install-ssh-psm1 user-profile-psm1";

fn kubelet(pool: &Value) -> &Value {
    &pool["config"]["kubeletConfig"]
}

fn is_queued(pool: &Value) -> bool {
    pool["queuedProvisioning"]["enabled"] == true
}

pub const POOL: &[Rule] = &[
    refuse(
        "imageGcLowThresholdPercent (80 unless set) must be below imageGcHighThresholdPercent (85 unless set).",
        |pool| {
            let percent = |name: &str, default| kubelet(pool)[name].as_u64().unwrap_or(default);
            percent("imageGcLowThresholdPercent", 80) >= percent("imageGcHighThresholdPercent", 85)
        },
    ),
    refuse("imageMaximumGcAge is 0s, or above imageMinimumGcAge (2m unless set).", |pool| {
        let least = length(&kubelet(pool)["imageMinimumGcAge"]).unwrap_or(jiff::SignedDuration::from_mins(2));
        length(&kubelet(pool)["imageMaximumGcAge"]).is_some_and(|most| !most.is_zero() && most <= least)
    }),
    warn("Each threshold in evictionSoft needs its time in evictionSoftGracePeriod.", |pool| {
        entries(&kubelet(pool)["evictionSoft"])
            .any(|(signal, _)| kubelet(pool)["evictionSoftGracePeriod"][signal].is_null())
    }),
    warn("shutdownGracePeriodSeconds is for Spot and preemptible nodes.", |pool| {
        count(&kubelet(pool)["shutdownGracePeriodSeconds"]) > 0
            && pool["config"]["spot"] != true
            && pool["config"]["preemptible"] != true
    }),
    warn("An initScript with a gcsUri needs its gcsGeneration.", |pool| {
        let script = get(pool, "config.linuxNodeConfig.customNodeInit.initScript");
        script["gcsUri"].is_string() && script["gcsGeneration"].is_null()
    }),
    warn("Queued provisioning needs reservationAffinity.consumeReservationType: NO_RESERVATION.", |pool| {
        is_queued(pool) && get(pool, "config.reservationAffinity.consumeReservationType") != "NO_RESERVATION"
    }),
    warn("Queued provisioning can't use Spot VMs.", |pool| is_queued(pool) && pool["config"]["spot"] == true),
    warn("A pd- boot disk takes no provisionedIops or provisionedThroughput.", |pool| {
        let disk = &pool["config"]["bootDisk"];
        text(disk.get("diskType").unwrap_or(&pool["config"]["diskType"])).starts_with("pd-")
            && count(&disk["provisionedIops"]) + count(&disk["provisionedThroughput"]) > 0
    }),
    refuse("A batchPercentage is above 0.", |pool| {
        get(pool, "upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchPercentage").as_f64() == Some(0.0)
    }),
    refuse("networkConfig.podIpv4CidrBlock needs createPodRange: true.", |pool| {
        pool["networkConfig"]["podIpv4CidrBlock"].is_string() && pool["networkConfig"]["createPodRange"] != true
    }),
    refuse(
        "config.metadata has a key that GKE keeps for itself, such as startup-script, user-data or kube-env.",
        |pool| RESERVED_METADATA.split_whitespace().any(|key| !pool["config"]["metadata"][key].is_null()),
    ),
];

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::kinds::refusals::assert_each_rule_has_its_case;

    #[test]
    fn each_rule_catches_its_own_mistake() {
        let kubelet = |settings| json!({"config": {"kubeletConfig": settings}});
        let (queued, unreserved) = (json!({"enabled": true}), json!({"consumeReservationType": "NO_RESERVATION"}));
        let cases = [
            kubelet(json!({"imageGcHighThresholdPercent": 80})),
            kubelet(json!({"imageMaximumGcAge": "120000000µs"})),
            kubelet(json!({"evictionSoft": {"pidAvailable": "20%"}})),
            kubelet(json!({"shutdownGracePeriodSeconds": 30})),
            json!({"config": {"linuxNodeConfig": {"customNodeInit": {"initScript": {"gcsUri": "gs://a/b"}}}}}),
            json!({"queuedProvisioning": queued}),
            json!({"queuedProvisioning": queued, "config": {"spot": true, "reservationAffinity": unreserved}}),
            json!({"config": {"diskType": "pd-ssd", "bootDisk": {"provisionedIops": "3000"}}}),
            json!({"upgradeSettings": {"blueGreenSettings": {"standardRolloutPolicy": {"batchPercentage": 0}}}}),
            json!({"networkConfig": {"podIpv4CidrBlock": "/14"}}),
            json!({"config": {"metadata": {"user-data": ""}}}),
        ];
        assert_each_rule_has_its_case(super::POOL, &kubelet(json!({"imageMaximumGcAge": "0s"})), &cases);
    }
}
