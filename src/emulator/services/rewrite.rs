//! `rewriteReplies`: other spellings of a resource that mean the same, and that Google may use.

use jiff::SignedDuration;
use serde_json::{Value, json};

use super::{Api, name::Name, store::Resource};
use crate::emulator::json::{fill, set, text};

pub fn resource(body: &mut Value, name: Name, resource: &Resource) {
    match resource.api {
        Api::TpuV1 if !text(&body["network"]).contains('/') => {
            let network = name.network(text(&body["network"]));
            set(body, "network", network);
        }
        Api::File if body["tier"].is_string() => {
            let (tier, network) = (
                text(&body["tier"]).replace("BASIC_HDD", "STANDARD").replace("BASIC_SSD", "PREMIUM"),
                &mut body["networks"][0],
            );
            fill(network, &json!({"connectMode": "DIRECT_PEERING"}));
            if !text(&network["network"]).contains('/') {
                network["network"] = name.network(text(&network["network"])).into();
            }
            fill(body, &json!({"protocol": "NFS_V3"}));
            set(body, "tier", tier);
        }
        Api::Gke => set(body, "initialNodeCount", Some(resource.size).filter(|&size| size != 0)),
        _ => {}
    }
    field("", body, name);
}

fn field(key: &str, value: &mut Value, name: Name) {
    match (key, value) {
        // Their keys are the user's, and may look like the names of fields.
        (
            "labels" | "resourceLabels" | "metadata" | "annotations" | "environment" | "environments"
            | "taskEnvironments",
            _,
        ) => {}
        ("sysctls", Value::Object(sysctls)) => {
            for value in sysctls.values_mut() {
                *value = text(value).split_whitespace().collect::<Vec<_>>().join(" ").into();
            }
        }
        (_, Value::Object(fields)) => fields.iter_mut().for_each(|(key, value)| field(key, value, name)),
        (
            "tags"
            | "scope"
            | "scopes"
            | "oauthScopes"
            | "locations"
            | "allowedLocations"
            | "nodeSpec"
            | "taints"
            | "rule"
            | "ipRanges"
            | "accessRules"
            | "allowedUnsafeSysctls"
            | "viewerUsers",
            Value::Array(items),
        ) => items.reverse(),
        (_, Value::Array(items)) => items.iter_mut().for_each(|item| field(key, item, name)),
        ("network" | "subnetwork" | "sourceDisk" | "existingDisk" | "pubsubTopic", Value::String(path)) => {
            *path = name.numbered(path);
        }
        ("kmsKeyName", Value::String(key)) if !key.contains("/cryptoKeyVersions/") => {
            key.push_str("/cryptoKeyVersions/1");
        }
        ("caCertData" | "caCert", Value::String(pem)) => *pem = format!("{}\n", pem.trim_end()),
        ("cpuCfsQuotaPeriod" | "imageMinimumGcAge" | "imageMaximumGcAge", Value::String(duration)) => {
            if let Ok(parsed) = duration.parse() {
                *duration = as_go_writes(parsed);
            }
        }
        _ => {}
    }
}

fn as_go_writes(duration: SignedDuration) -> String {
    let (hours, minutes, seconds) = (duration.as_hours(), duration.as_mins() % 60, duration.as_secs_f64() % 60.0);
    match (hours, minutes) {
        (0, 0) if seconds > 0.0 && seconds < 1.0 => format!("{}ms", duration.as_millis_f64()),
        (0, 0) => format!("{seconds}s"),
        (0, _) => format!("{minutes}m{seconds}s"),
        _ => format!("{hours}h{minutes}m{seconds}s"),
    }
}
