//! The guards that a plan shows as weakened.

use serde_json::{Value, json};

use crate::{
    api::status::{Action, PlannedChange},
    cli::{
        input::{Input, Key, Slot},
        risk::Risk,
    },
    engine::model::{json::text, text::contrast},
    manifests::guards::{Guard, Version, weakened},
};

/// An object as it was, or else one of another name that has stood for the same resource. Null if it is new.
pub fn earlier(input: &Input, key: &Key, slot: &Slot) -> Value {
    // What the operator has put on the old object, it puts on the new one too.
    let predecessor = || input.predecessor(key, slot).map(|other| json!({"spec": other["spec"]}));
    slot.before.clone().or_else(predecessor).unwrap_or_default()
}

/// Those that the files take from an object.
pub fn by_the_files(input: &Input, (namespace, _): &Key, earlier: &Value, slot: &Slot) -> Vec<PlannedChange<Risk>> {
    let cluster = cluster_of(input, namespace, slot);
    let before =
        Version { object: earlier, cluster: cluster.and_then(|cluster| cluster.before.as_ref()).unwrap_or_default() };
    let after = Version { object: &slot.after, cluster: cluster.map(|cluster| &cluster.after).unwrap_or_default() };
    weakened(input.rules(), before, after).into_iter().map(change).collect()
}

/// Those that someone has patched in, and that outlive the apply. An approval is meant to be given that way.
pub fn by_a_patch(input: &Input, (namespace, _): &Key, slot: &Slot) -> Vec<PlannedChange<Risk>> {
    let Some(written) = slot.before.as_ref().and_then(|_| slot.written()) else { return Vec::new() };
    let cluster = cluster_of(input, namespace, slot).map(|cluster| &cluster.after).unwrap_or_default();
    let all = weakened(input.rules(), Version { object: &written, cluster }, Version { object: &slot.after, cluster });
    all.into_iter().filter(|(guard, ..)| !guard.consents).map(change).collect()
}

fn cluster_of<'a>(input: &'a Input, namespace: &str, member: &Slot) -> Option<&'a Slot> {
    input
        .slots
        .get(&(namespace.to_owned(), format!("Cluster/{}", member.after["spec"]["clusterRef"]["name"].as_str()?)))
}

fn change((guard, old, new): (&Guard, &Value, &Value)) -> PlannedChange<Risk> {
    let action = match (old, new) {
        (Value::Null, _) => Action::Add,
        (_, Value::Null) => Action::Remove,
        _ => Action::Change,
    };
    let path = guard.path();
    let show = |value: &Value| match value {
        Value::Array(none) if none.is_empty() && path == "maintenanceWindows" => "any time".to_owned(),
        other => show(other),
    };
    let [from, to] = contrast(&show(old), &show(new));
    PlannedChange { path, action, effect: Risk::WeakensGuard, from, to }
}

pub fn show(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(show).collect::<Vec<_>>().join("; "),
        window if window["schedule"].is_string() => {
            let zone = window["timeZone"].as_str().map(|zone| format!(" ({zone})")).unwrap_or_default();
            format!("{} for {}{zone}", text(&window["schedule"]), text(&window["duration"]))
        }
        other => other.to_string(),
    }
}
