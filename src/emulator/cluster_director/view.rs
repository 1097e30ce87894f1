//! Ways to read a cluster's JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

pub use crate::emulator::json::{last, list, map, number, text};

/// The name and value of whichever alternative an entry's `config` has.
pub fn config(entry: &Value) -> (&str, &Value) {
    map(&entry["config"]).next().map_or(("", &Value::Null), |(name, value)| (name, value))
}

pub fn slurm(cluster: &Value) -> &Value {
    &cluster["orchestrator"]["slurm"]
}

pub fn compute_engine(cluster: &Value) -> &Value {
    &cluster["orchestrator"]["computeEngine"]
}

/// Slurm node sets and managed instance groups, by ID.
pub fn node_sets(cluster: &Value) -> BTreeMap<&str, &Value> {
    let sets = list(&slurm(cluster)["nodeSets"]).iter().map(|set| (text(&set["id"]), set));
    sets.chain(map(&compute_engine(cluster)["managedInstanceGroups"]).map(|(id, group)| (id.as_str(), group))).collect()
}

/// A node set's compute: its consumption option, and that option's fields.
pub fn compute<'a>(cluster: &'a Value, node_set: &Value) -> (&'a str, &'a Value) {
    config(&cluster["computeResources"][text(&node_set["computeId"])])
}

/// The zone of a consumption option's fields.
pub fn zone(compute: &Value) -> &str {
    let reservation =
        ["reservation", "reservationBlock", "reservationSubBlock"].iter().find_map(|key| compute[key].as_str());
    reservation.and_then(|path| path.split('/').nth(3)).unwrap_or(text(&compute["zone"]))
}

/// Pairs of storage ID and directory.
pub fn mounts(vms: &Value) -> BTreeSet<(&str, &str)> {
    list(&vms["storageConfigs"]).iter().map(|mount| (text(&mount["id"]), text(&mount["localMount"]))).collect()
}

pub fn partitions_of<'a>(cluster: &'a Value, node_set: &str) -> BTreeSet<&'a str> {
    let partitions = list(&slurm(cluster)["partitions"]).iter();
    partitions
        .filter(|partition| list(&partition["nodeSetIds"]).iter().any(|id| id == node_set))
        .map(|partition| text(&partition["id"]))
        .collect()
}

/// The product behind a storage entry (`filestore`, `bucket` or `lustre`) and its name there.
pub fn storage_product(entry: &Value) -> Option<(&'static str, &str)> {
    ["filestore", "bucket", "lustre"]
        .into_iter()
        .find_map(|product| Some((product, config(entry).1[product].as_str()?)))
}
