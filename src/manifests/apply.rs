//! What `kubectl apply` makes of a live object. It sets what the file has, removes what the last apply had and the file
//! lacks, and leaves the rest. So a field that someone set with `kubectl patch` outlives every apply.

use serde_json::{Value, json};

use crate::engine::model::json::{entries, items, text};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The parts of an object that a file can set.
pub fn settable(object: &Value) -> Value {
    let metadata = json!({"labels": object["metadata"]["labels"], "annotations": object["metadata"]["annotations"]});
    json!({"metadata": metadata, "spec": object["spec"]})
}

/// What the next apply removes from `live`, unless its file has it too.
pub fn last_applied(live: &Value) -> Value {
    if let Ok(file) = serde_json::from_str(text(&live["metadata"]["annotations"][LAST_APPLIED])) {
        return settable(&file);
    }
    let managers = items(&live["metadata"]["managedFields"]);
    if managers.is_empty() {
        // kubectl get hides who set what.
        return json!({"spec": live["spec"]});
    }
    // After a server-side apply, as Helm 4 makes: the fields that only the manager with the most of the spec has.
    let appliers = managers.iter().filter(|manager| manager["operation"] == "Apply");
    let Some(applier) = appliers.max_by_key(|manager| manager["fieldsV1"]["f:spec"].to_string().len()) else {
        return Value::Null;
    };
    let others: Vec<_> = managers.iter().filter(|other| *other != applier).map(|other| &other["fieldsV1"]).collect();
    owned(&settable(live), &applier["fieldsV1"], &others)
}

fn owned(value: &Value, fields: &Value, others: &[&Value]) -> Value {
    let each = entries(fields).filter_map(|(key, inner)| {
        let (name, others) =
            (key.strip_prefix("f:")?, others.iter().filter_map(|other| other.get(key)).collect::<Vec<_>>());
        let has_fields = entries(inner).any(|(key, _)| key.starts_with("f:"));
        (has_fields || others.is_empty()).then(|| {
            let mut part = if has_fields { owned(&value[name], inner, &others) } else { value[name].clone() };
            if has_fields && !others.is_empty() {
                part[SHARED] = true.into();
            }
            (name, part)
        })
    });
    each.collect()
}

/// In what was last applied, marks a block that stays when the file drops it, as another manager has fields in it.
const SHARED: &str = "";

/// `file` applied over `live`.
pub fn apply(live: &Value, last_applied: &Value, file: &Value) -> Value {
    let mut merged = file.clone();
    // The rest of the metadata, and the status, are the API server's.
    for (key, value) in entries(&live["metadata"]) {
        merged["metadata"][key] = value.clone();
    }
    merged["status"] = live["status"].clone();
    for map in ["labels", "annotations"] {
        let (last, new) = (&last_applied["metadata"][map], &file["metadata"][map]);
        merged["metadata"][map] = merge(&live["metadata"][map], last, if new.is_null() { &EMPTY } else { new });
    }
    merged["spec"] = merge(&live["spec"], &last_applied["spec"], &file["spec"]);
    merged
}

static EMPTY: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| json!({}));

/// Lists are replaced whole, and a null removes.
fn merge(live: &Value, last: &Value, new: &Value) -> Value {
    if !new.is_object() {
        return new.clone();
    }
    let kept = entries(live).filter(|(key, _)| new.get(key).is_none()).filter_map(|(key, value)| match last.get(key) {
        None => Some((key, value.clone())),
        Some(block) => (block[SHARED] == true).then(|| (key, merge(value, block, &EMPTY))),
    });
    let set = entries(new).map(|(key, value)| (key, merge(&live[key], &last[key], value)));
    kept.chain(set).filter(|(_, value)| !value.is_null()).collect()
}
