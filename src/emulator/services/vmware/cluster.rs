//! An admin cluster: its rules, and what the server adds to it.

use std::{collections::BTreeSet, net::Ipv4Addr};

use serde_json::{Value, json};

use super::ADMIN_CLUSTER;
use crate::{
    emulator::{
        json::{at, fill, list, map, set, text},
        mask,
        patterns::matches,
        proto::{self, Type, Unknown},
        request::{Result, require},
        services::name::{Name, version_order},
    },
    env,
};

const VERSION: &str = "1.33.0-gke.799";
const RANGES: [&str; 2] = ["networkConfig.serviceAddressCidrBlocks", "networkConfig.podAddressCidrBlocks"];
const FIXED: [&str; 4] = ["networkConfig.hostConfig", "vcenter.address", "vcenter.datacenter", "vcenter.cluster"];

pub fn check(cluster: &Value) -> Result<()> {
    // A mask can add one alternative without clearing another, which only a reading finds.
    proto::read(cluster, Type::Object(ADMIN_CLUSTER), "cluster", &mut Unknown::Learn(&mut BTreeSet::new()))?;
    for (key, _) in map(&cluster["annotations"]) {
        let pattern = "([a-z0-9][-a-z0-9.]{0,252}/)?[a-zA-Z0-9]([-_.a-zA-Z0-9]{0,61}[a-zA-Z0-9])?";
        require!(matches(pattern, key), "the annotation key {key:?} is not allowed");
    }
    let size: usize = map(&cluster["annotations"]).map(|(key, value)| key.len() + text(value).len()).sum();
    require!(size <= 256 << 10, "the annotations are over 256 KB");
    proto::check_required(cluster, Type::Object(ADMIN_CLUSTER), "cluster")?;
    for path in RANGES {
        require!(
            matches!(list(at(cluster, path)), [range] if is_private(text(range))),
            "{path} needs one RFC 1918 range"
        );
    }
    Ok(())
}

fn is_private(range: &str) -> bool {
    range.split_once('/').is_some_and(|(address, length)| {
        address.parse().is_ok_and(|address: Ipv4Addr| address.is_private())
            && length.parse().is_ok_and(|length: u8| (8..=32).contains(&length))
    })
}

pub fn new_cluster(name: Name, mut cluster: Value) -> Value {
    let now = env::now();
    let version = cluster["onPremVersion"].as_str().unwrap_or(VERSION).to_owned();
    let defaults = json!({
        "name": name.full,
        "uid": env::uuid().to_string(),
        "createTime": now,
        "updateTime": now,
        "localName": name.id,
        "endpoint": at(&cluster, "loadBalancer.vipConfig.controlPlaneVip").as_str().unwrap_or("192.0.2.20"),
        "fleet.membership": format!("projects/{}/locations/global/memberships/{}", name.project, name.id),
        "onPremVersion": version,
        "platformConfig.platformVersion": version,
        "enableAdvancedCluster": (version_order(&version) >= vec![1, 33]).then_some(true),
    });
    fill(&mut cluster, &defaults);
    fill_defaults(&mut cluster);
    cluster
}

/// A cluster that was made on site.
pub fn enrolled(name: Name, membership: &str) -> Value {
    let cluster = json!({
        "localName": format!("gke-admin-{:.6}", env::uuid().to_string()),
        "fleet": {"membership": membership},
        "vcenter": {
            "address": "vcenter.example.com",
            "datacenter": "dc1",
            "cluster": "compute",
            "resourcePool": "admin",
            "datastore": "ssd",
        },
        "networkConfig": {
            "serviceAddressCidrBlocks": ["10.96.0.0/20"],
            "podAddressCidrBlocks": ["192.168.0.0/16"],
            "vcenterNetwork": "vm-network",
            "dhcpIpConfig": {"enabled": true},
        },
        "loadBalancer": {"vipConfig": {"controlPlaneVip": "192.0.2.20"}, "metalLbConfig": {"enabled": true}},
    });
    new_cluster(name, cluster)
}

pub fn updated(old: &Value, body: &Value, paths: &[String]) -> Result {
    let mut new = old.clone();
    mask::apply(&mut new, body, paths);
    for kept in [
        "platformConfig.platformVersion",
        "platformConfig.bundles",
        "platformConfig.status",
        "loadBalancer.seesawConfig",
    ] {
        set(&mut new, kept, at(old, kept).clone());
    }
    fill(&mut new, &json!({"onPremVersion": old["onPremVersion"]}));
    for path in RANGES.iter().chain(&FIXED) {
        require!(at(old, path) == at(&new, path), "{path} can't be changed");
    }
    // A record from an edit may have broken a rule all along.
    match check(&new) {
        Err(error) if !check(old).is_err_and(|before| before.message == error.message) => return Err(error),
        _ => fill_defaults(&mut new),
    }
    Ok(new)
}

/// What comes back after an update that clears it.
fn fill_defaults(cluster: &mut Value) {
    let defaults = json!({
        "imageType": "ubuntu_containerd",
        "controlPlaneNode.cpus": "4",
        "controlPlaneNode.memory": "8192",
        "controlPlaneNode.replicas": "1",
        "addonNode.autoResizeConfig": {"enabled": true},
        "antiAffinityGroups": {},
        "autoRepairConfig": {"enabled": true},
    });
    fill(cluster, &defaults);
    let platform = &cluster["platformConfig"];
    let versions = [&platform["requiredPlatformVersion"], &platform["platformVersion"]];
    let derived = json!({
        "annotations": {"onprem.cluster.gke.io/local-name": cluster["localName"]},
        "platformConfig": {
            "platformVersion": versions.into_iter().max_by_key(|version| version_order(text(version))),
            "requiredPlatformVersion": null,
        },
        "status": {"version": cluster["onPremVersion"]},
    });
    json_patch::merge(cluster, &derived);
}

fn at_rest(state: &str, ready: &str, error: Option<&str>) -> Value {
    let condition = json!({"type": "Ready", "state": ready, "lastTransitionTime": env::now()});
    let status = json!({"conditions": [condition], "errorMessage": error});
    json!({"state": state, "reconciling": null, "validationCheck": null, "status": status})
}

pub fn running() -> Value {
    at_rest("RUNNING", "STATE_TRUE", None)
}

pub fn failed(message: &str) -> Value {
    at_rest("ERROR", "STATE_FALSE", Some(message))
}
