//! Between GKE's messages and the form in which pools are compared and edited.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::tables::{CALLS, Call};
use crate::{
    api::gke_node_pool::GkeNodePoolSpec,
    engine::model::json::{self, text},
    gcp::Mutation,
};

const TAINTS: &str = "config.taints";
const LIMITS: [&str; 4] = ["minNodeCount", "maxNodeCount", "totalMinNodeCount", "totalMaxNodeCount"];

/// A pool with its taints in a map, so that they are owned one by one.
pub fn view(mut pool: Value) -> Value {
    for taints in json::select(&mut pool, TAINTS) {
        let key = |taint: &Value| format!("{}:{}", text(&taint["key"]), text(&taint["effect"]));
        *taints = json::items(taints).iter().map(|taint| (key(taint), taint.clone())).collect();
    }
    pool
}

fn unview(mut pool: Value) -> Value {
    for taints in json::select(&mut pool, TAINTS) {
        *taints = json::entries(taints).map(|(_, taint)| taint.clone()).collect();
    }
    pool
}

/// The spec as a view. The autoscaler's limits are declared as one, since the two sorts exclude each other.
pub fn wanted(spec: &GkeNodePoolSpec) -> Value {
    let mut pool = view(json::from(&spec.pool));
    for autoscaling in json::select(&mut pool, "autoscaling") {
        if autoscaling["enabled"] == true {
            for limit in LIMITS {
                autoscaling[limit] = json::count(&autoscaling[limit]).into();
            }
        } else {
            *autoscaling = json!({"enabled": false});
        }
    }
    pool
}

/// `pool` is a view with a `name` and an `initialNodeCount`.
pub fn create(pool: Value) -> Mutation {
    let mut pool = unview(pool);
    // Left out of a `management` that is there, these would be false.
    for management in json::select(&mut pool, "management") {
        for switch in ["autoRepair", "autoUpgrade"] {
            management[switch] = (management[switch] != false).into();
        }
    }
    Mutation::Create { body: json!({"nodePool": pool}) }
}

pub fn call_for(path: &str) -> usize {
    let carries = |call: &Call| call.fields.iter().any(|(field, _)| is_within(path, field));
    CALLS.iter().position(carries).unwrap_or(CALLS.len())
}

fn is_within(path: &str, field: &str) -> bool {
    path.strip_prefix(field).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// The call that carries `mask`, with each block whole as `pool` has it. An empty mask is a resize.
pub fn update(pool: Value, mask: &BTreeSet<String>) -> Mutation {
    let pool = unview(pool);
    let paths: Vec<_> = mask.iter().map(String::as_str).chain(mask.is_empty().then_some("nodeCount")).collect();
    let call = paths.iter().map(|path| call_for(path)).min().and_then(|index| CALLS.get(index));
    let Call { verb, fields } = call.unwrap_or(&Call { verb: None, fields: &[] });
    let mut body = json!({});
    for (field, place) in fields.iter().filter(|(field, _)| paths.iter().any(|path| is_within(path, field))) {
        // An empty block clears, where none at all would be no request.
        json::object_at(&mut body, place.split_once('.').map_or(*place, |(block, _)| block));
        let value = json::get(&pool, field);
        if !value.is_null() {
            json::set(&mut body, place, tidy(place, value.clone()));
        }
    }
    if let Some(verb) = verb {
        return Mutation::UpdateBy { verb, body };
    }
    json::set(&mut body, "etag", pool["etag"].clone());
    Mutation::Put { body }
}

/// Where a request differs from the pool in more than the name of a field.
fn tidy(place: &str, mut value: Value) -> Value {
    match place {
        "diskSizeGb" => value = value.to_string().into(),
        "management" => {
            value = json!({"autoRepair": value["autoRepair"] == true, "autoUpgrade": value["autoUpgrade"] == true});
        }
        "autoscaling" if value["enabled"] != true => value = json!({"enabled": false}),
        "upgradeSettings" => {
            let strategy = value["strategy"].as_str().unwrap_or("SURGE").to_owned();
            // With neither, no node could ever be replaced. GKE's own default is this.
            if json::count(&value["maxSurge"]) + json::count(&value["maxUnavailable"]) == 0 {
                value["maxSurge"] = 1.into();
            }
            for count in ["maxSurge", "maxUnavailable"] {
                let kept = (strategy == "SURGE").then(|| json::count(&value[count]));
                json::set(&mut value, count, json!(kept));
            }
            if strategy != "BLUE_GREEN" {
                json::set(&mut value, "blueGreenSettings", Value::Null);
            }
            // The two ways to size a batch exclude each other.
            for policy in json::select(&mut value, "blueGreenSettings.standardRolloutPolicy") {
                if !policy["batchNodeCount"].is_null() {
                    json::set(policy, "batchPercentage", Value::Null);
                }
            }
        }
        _ => {}
    }
    value
}
