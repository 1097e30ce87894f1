//! What the server adds to a node pool.

use serde_json::{Value, json};

use super::cluster_of;
use crate::emulator::{
    json::{at, fill, has, last, list, number, set, text},
    patterns::matches,
    request::{Result, invalid},
    services::name::{Name, scopes},
};

/// The version of every control plane, and the latest.
const VERSION: &str = "1.34.9-gke.1131000";
pub const SANDBOX_KEY: &str = "sandbox.gke.io/runtime";
/// Some of the machine types that come with local SSDs, and how many.
const BUNDLED_SSDS: [(&str, i64); 5] = [
    ("c3-standard-8-lssd", 2),
    ("a3-highgpu-8g", 16),
    ("a3-megagpu-8g", 16),
    ("a3-ultragpu-8g", 32),
    ("a4-highgpu-8g", 32),
];

pub fn link(path: &str) -> String {
    let path = if Name::of(path).is_zonal() { path.replacen("/locations/", "/zones/", 1) } else { path.to_owned() };
    format!("https://container.googleapis.com/v1/{path}")
}

pub fn resolve_version(version: &str) -> Result<String> {
    match version {
        "" | "-" | "latest" => Ok(VERSION.to_owned()),
        _ if matches(r"1\.\d+", version) => Ok(format!("{version}.9-gke.1131000")),
        _ if matches(r"1\.\d+\.\d+", version) => Ok(format!("{version}-gke.1131000")),
        _ if matches(r"1\.\d+\.\d+-gke\.\d+", version) => Ok(version.to_owned()),
        _ => Err(invalid(format!("{version:?} is not a version of GKE"))),
    }
}

pub fn new_pool(name: Name, mut pool: Value) -> Result {
    let version = resolve_version(text(&pool["version"]))?;
    set(&mut pool, "version", version);
    set(&mut pool, "name", name.id);
    // A bare prefix length asks the server to pick the range.
    let block = at(&pool, "networkConfig.podIpv4CidrBlock").as_str().unwrap_or("/14");
    let block = if block.starts_with('/') { format!("10.92.0.0{block}") } else { block.to_owned() };
    set(&mut pool, "networkConfig.podIpv4CidrBlock", block);
    set(&mut pool, "networkConfig.createPodRange", Value::Null);
    complete_network(name, &mut pool);
    count_bundled_ssds(&mut pool);
    let zones: Vec<_> =
        if name.is_zonal() { vec![name.location.to_owned()] } else { name.zones_of_region().take(3).collect() };
    let defaults = json!({
        "selfLink": link(name.full),
        "locations": zones,
        "management": {"autoRepair": true, "autoUpgrade": true},
        "upgradeSettings": {"maxSurge": 1},
        "maxPodsConstraint.maxPodsPerNode": "110",
        "podIpv4CidrSize": 24,
        "networkConfig.podRange": format!("gke-{}-pods", last(cluster_of(name.full))),
        "networkConfig.networkTierConfig.networkTier": "NETWORK_TIER_DEFAULT",
        "config.machineType": "e2-medium",
        "config.imageType": "COS_CONTAINERD",
        "config.nodeImageConfig": {"image": "gke-node", "imageProject": "gke-node-images"},
        "config.serviceAccount": "default",
        "config.oauthScopes": scopes("devstorage.read_only logging.write monitoring service.management.readonly servicecontrol trace.append"),
        "config.metadata.disable-legacy-endpoints": "true",
        "config.shieldedInstanceConfig": {"enableIntegrityMonitoring": true},
        "config.windowsNodeConfig": {},
        // Pools from before this field don't have it, and no update adds it.
        "config.kubeletConfig.insecureKubeletReadonlyPortEnabled": false,
    });
    fill(&mut pool, &defaults);
    fill_defaults(name, &mut pool);
    Ok(pool)
}

/// The project that a network or subnetwork is in. A short name is looked up in the pool's own.
pub fn project_of<'a>(name: Name<'a>, resource: &'a Value) -> &'a str {
    text(resource).strip_prefix("projects/").and_then(|rest| rest.split('/').next()).unwrap_or(name.project)
}

fn complete_network(name: Name, pool: &mut Value) {
    let network = pool["networkConfig"].clone();
    if let Some(short) = network["network"].as_str().filter(|short| !short.contains('/')) {
        set(pool, "networkConfig.network", name.network(short));
    }
    let subnetwork = network["subnetwork"].as_str().unwrap_or("default");
    if !subnetwork.contains('/') {
        let host = Name { project: project_of(name, &network["network"]), ..name };
        set(pool, "networkConfig.subnetwork", host.subnetwork(subnetwork));
    }
    if has(&network, "acceleratorNetworkProfile") && !has(&network, "additionalNodeNetworkConfigs") {
        let made = json!([{"network": "gke-accelerator-net", "subnetwork": "gke-accelerator-subnet"}]);
        set(pool, "networkConfig.additionalNodeNetworkConfigs", made);
    }
}

fn count_bundled_ssds(pool: &mut Value) {
    let Some(&(_, count)) = BUNDLED_SSDS.iter().find(|(machine, _)| pool["config"]["machineType"] == *machine) else {
        return;
    };
    let is_raw = has(pool, "config.localNvmeSsdBlockConfig");
    let block = if is_raw { "localNvmeSsdBlockConfig" } else { "ephemeralStorageLocalSsdConfig" };
    let path = format!("config.{block}.localSsdCount");
    if !has(pool, &path) {
        set(pool, &path, count);
    }
}

/// What follows from other fields, or comes back after an update that leaves it out.
pub fn fill_defaults(name: Name, pool: &mut Value) {
    let config = pool["config"].clone();
    let disk_type = config["diskType"].as_str().or(config["bootDisk"]["diskType"].as_str()).unwrap_or("pd-balanced");
    let size = config.get("diskSizeGb").or(config["bootDisk"].get("sizeGb")).map_or(100, number);
    let cgroups = at(&config, "linuxNodeConfig.cgroupMode").as_str().unwrap_or("CGROUP_MODE_V2");
    let groups = list(&pool["locations"]).iter().map(|zone| {
        let (project, zone) = (name.project, text(zone));
        let group = format!("gke-{}-{}-grp", last(cluster_of(name.full)), name.id);
        format!("https://www.googleapis.com/compute/v1/projects/{project}/zones/{zone}/instanceGroupManagers/{group}")
    });
    let derived = json!({
        "instanceGroupUrls": groups.collect::<Vec<_>>(),
        "config": {
            "diskType": disk_type,
            "diskSizeGb": size,
            "bootDisk": {"diskType": disk_type, "sizeGb": size.to_string()},
            "imageType": config["imageType"].as_str().map(str::to_uppercase),
            "effectiveCgroupMode": format!("EFFECTIVE_{cgroups}"),
        },
    });
    json_patch::merge(pool, &derived);
    let defaults = json!({
        "upgradeSettings.strategy": "SURGE",
        "autoscaling.locationPolicy": has(pool, "autoscaling.enabled").then_some("BALANCED"),
        "config.kubeletConfig.maxParallelImagePulls": 2,
        "config.resourceLabels.goog-gke-node-pool-provisioning-model":
            if config["spot"] == true { "spot" } else { "on-demand" },
    });
    fill(pool, &defaults);
    add_labels_and_taints(pool, &config);
}

/// Those with which GKE keeps ordinary pods off special nodes.
fn add_labels_and_taints(pool: &mut Value, config: &Value) {
    let sandbox = text(&config["sandboxConfig"]["type"]).to_lowercase();
    if !sandbox.is_empty() {
        json_patch::merge(pool, &json!({"config": {"labels": {SANDBOX_KEY: sandbox}}}));
    }
    let machine_type = text(&config["machineType"]);
    let taints_arm = config["taintConfig"]["architectureTaintBehavior"] != "NONE";
    let mut taints = list(&config["taints"]).to_vec();
    for (key, value, applies) in [
        ("nvidia.com/gpu", "present", has(config, "accelerators")),
        ("google.com/tpu", "present", matches("(ct[0-9][a-z]*|tpu7x)-.*", machine_type)),
        ("kubernetes.io/arch", "arm64", taints_arm && matches("(t2a|c4a|n4a|a4x)-.*", machine_type)),
        ("cloud.google.com/gke-queued", "true", has(pool, "queuedProvisioning.enabled")),
        (SANDBOX_KEY, sandbox.as_str(), !sandbox.is_empty()),
    ] {
        if applies && taints.iter().all(|taint| taint["key"] != key) {
            taints.push(json!({"key": key, "value": value, "effect": "NO_SCHEDULE"}));
            set(pool, "config.taints", taints.clone());
        }
    }
}
