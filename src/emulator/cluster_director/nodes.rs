//! A cluster's nodes, and which of their jobs a change kills.

use serde_json::{Value, json};

use super::{
    outputs::{group_manager, project},
    view::{self, compute, last, mounts, node_sets, number, partitions_of, slurm},
};

/// The nodes of the cluster `name`, all idle and healthy, each with the ID of its set.
pub fn list<'a>(name: &'a str, cluster: &'a Value) -> impl Iterator<Item = (&'a str, Value)> {
    node_sets(cluster).into_iter().flat_map(move |(set, entry)| {
        let fixed = number(&entry["staticNodeCount"]).max(number(&entry["targetSize"]));
        let all = fixed.saturating_add(number(&entry["maxDynamicNodeCount"]));
        (0..all).map(move |index| (set, node(name, cluster, (set, entry), index, index < fixed)))
    })
}

fn node(name: &str, cluster: &Value, (set, entry): (&str, &Value), index: i64, has_vm: bool) -> Value {
    let (option, compute) = compute(cluster, entry);
    let (id, zone) = (format!("{}-{set}-{index}", last(name)), view::zone(compute));
    let mut node = json!({
        "name": format!("{name}/nodes/{id}"),
        "zone": zone,
        "state": if has_vm { "ACTIVE" } else { "UNPROVISIONED" },
        "provisioningModel": match option {
            "newSpotInstances" => "SPOT",
            "newReservedInstances" => "RESERVATION_BOUND",
            "newFlexStartInstances" => "FLEX_START",
            _ => "ON_DEMAND",
        },
    });
    if has_vm {
        node["computeEngineDetails"] =
            json!({"instance": format!("{}/zones/{zone}/instances/{id}", project(name)), "state": "RUNNING"});
        if let Some(machine_type) = compute.get("machineType") {
            node["computeEngineDetails"]["machineType"] = machine_type.clone();
        }
    }
    if slurm(cluster).is_object() {
        node["acceptingJobs"] = true.into();
        node["slurmDetails"] = json!({"nodeset": set, "states": ["IDLE"], "partitions": partitions_of(cluster, set)});
    } else {
        node["computeEngineDetails"]["instanceGroupManager"] = group_manager(name, zone, set).into();
    }
    node
}

/// What kills the jobs of a node set in going from `old` to `new`, if anything does. Google doesn't
/// say which nodes a scale-down takes, so here it takes the busy ones.
pub fn disruption(set: &str, old: &Value, new: &Value) -> Option<&'static str> {
    let before = *node_sets(old).get(set)?;
    let Some(&after) = node_sets(new).get(set) else {
        return Some("its node set was removed");
    };
    let fewer = ["staticNodeCount", "maxDynamicNodeCount", "targetSize"]
        .iter()
        .any(|count| number(&after[count]) < number(&before[count]));
    let causes = [
        (fewer, "its node set shrank"),
        (before["computeId"] != after["computeId"], "its compute resource was replaced"),
        (!partitions_of(old, set).is_subset(&partitions_of(new, set)), "it left a partition"),
        (!mounts(before).is_subset(&mounts(after)), "it lost a mount"),
    ];
    causes.into_iter().find_map(|(happened, cause)| happened.then_some(cause))
}
