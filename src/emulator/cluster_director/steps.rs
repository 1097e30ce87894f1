//! The steps that an operation reports on its way from one cluster to another.

use serde_json::{Value, json};

use super::view::{config, list, map, node_sets, slurm, storage_product, text};

/// Null stands for no cluster.
pub fn between(old: &Value, new: &Value) -> Vec<Value> {
    let mut steps = made("create", new, old);
    let verb = match (old, new) {
        (Value::Null, _) => "create",
        (_, Value::Null) => "delete",
        _ => "update",
    };
    steps.push(json!({format!("{verb}Orchestrator"): {}}));
    if slurm(old)["loginNodes"] != slurm(new)["loginNodes"] {
        steps.push(json!({format!("{verb}LoginNode"): {}}));
    }
    let new_sets = node_sets(new);
    let changed =
        node_sets(old).into_iter().filter(|(id, before)| new_sets.get(id).is_some_and(|after| after != before));
    steps.extend(named(
        "updateNodeset",
        "nodesets",
        changed.map(|(id, _)| id).filter(|_| slurm(new).is_object()).collect(),
    ));
    steps.extend(scheduled("create", new, old));
    steps.extend(scheduled("delete", old, new));
    steps.extend(made("delete", old, new));
    if verb == "create" {
        steps.push(json!({"checkClusterHealth": {}}));
    }
    steps
}

/// A step for each network and storage resource that `cluster` makes and `other` lacks.
fn made(verb: &str, cluster: &Value, other: &Value) -> Vec<Value> {
    let only = |collection: &'static str| {
        map(&cluster[collection])
            .filter(move |(id, entry)| other[collection].get(id).is_none() && config(entry).0.starts_with("new"))
    };
    let networks = only("networkResources")
        .map(|(_, entry)| json!({format!("{verb}Network"): {"network": config(entry).1["network"]}}));
    let storage =
        only("storageResources").filter_map(|(_, entry)| storage_product(entry)).map(|(product, resource)| {
            let noun = match product {
                "filestore" => "FilestoreInstance",
                "lustre" => "LustreInstance",
                _ => "StorageBucket",
            };
            json!({format!("{verb}{noun}"): {product: resource}})
        });
    networks.chain(storage).collect()
}

/// Steps for the node sets and partitions that `cluster` has and `other` lacks.
fn scheduled(verb: &str, cluster: &Value, other: &Value) -> Vec<Value> {
    let only = |collection: &str| {
        let ids = list(&slurm(cluster)[collection]).iter().map(|item| text(&item["id"]));
        ids.filter(|id| !list(&slurm(other)[collection]).iter().any(|item| item["id"] == *id)).collect()
    };
    let sets = named(&format!("{verb}Nodeset"), "nodesets", only("nodeSets"));
    sets.into_iter().chain(named(&format!("{verb}Partition"), "partitions", only("partitions"))).collect()
}

fn named(step: &str, field: &str, ids: Vec<&str>) -> Option<Value> {
    (!ids.is_empty()).then(|| json!({step: {field: Value::from(ids)}}))
}
