//! The fields that reach the cloud once, and are then refused any change.

use serde_json::{Value, json};

use super::mutable::{Table, compute_tables, homeless};
use crate::harness::{manifests::*, paths::*, *};

/// Each storage config as written, and as the cloud then has it.
#[rustfmt::skip]
fn storage_configs() -> Value {
    let instances = |location: &str, name: &str| format!("projects/example-project/locations/{location}/instances/{name}");
    let zonal = |name| instances("us-central1-a", name);
    json!([
        [{"newFilestore": {"filestore": "a", "tier": "ZONAL", "protocol": "NFSV41", "description": "d", "fileShares": [{"fileShare": "v", "capacityGb": 1280}]}},
         {"newFilestore": {"filestore": zonal("a"), "tier": "ZONAL", "protocol": "NFSV41", "description": "d", "fileShares": [{"fileShare": "v", "capacityGb": "1280"}]}}],
        [{"newFilestore": {"filestore": "b", "tier": "REGIONAL", "fileShares": [{"fileShare": "v", "capacityGb": 1024}]}},
         {"newFilestore": {"filestore": instances("us-central1", "b"), "tier": "REGIONAL", "fileShares": [{"fileShare": "v", "capacityGb": "1024"}]}}],
        [{"existingFilestore": {"filestore": zonal("c")}}],
        [{"newBucket": {"bucket": "ddd", "autoclass": {"enabled": true, "terminalStorageClass": "ARCHIVE"}, "hierarchicalNamespace": {"enabled": false}}},
         {"newBucket": {"bucket": "ddd", "autoclass": {"enabled": true, "terminalStorageClass": "ARCHIVE"}, "hierarchicalNamespace": {}}}],
        [{"newBucket": {"bucket": "eee", "storageClass": "RAPID", "hierarchicalNamespace": {"enabled": true}}}],
        [{"existingBucket": {"bucket": "fff"}}],
        [{"newLustre": {"lustre": "g", "filesystem": "fs", "capacityGb": 18000, "perUnitStorageThroughput": 250, "description": "d"}},
         {"newLustre": {"lustre": zonal("g"), "filesystem": "fs", "capacityGb": "18000", "perUnitStorageThroughput": "250", "description": "d"}}],
        [{"existingLustre": {"lustre": "h"}}, {"existingLustre": {"lustre": zonal("h")}}],
        [{"existingNfs": {"serverIpAddress": "192.0.2.1", "remoteMount": "/export", "mountOptions": "ro"}}],
    ])
}

pub fn new_network() -> Value {
    with(
        &homeless(),
        json!({"network": {"existingNetwork": null, "newNetwork": {"network": "own", "description": "d"}}}),
    )
}

pub fn storage_objects() -> Vec<Value> {
    items(&storage_configs())
        .iter()
        .enumerate()
        .map(|(n, config)| storage(&format!("s{n}"), config[0].clone()))
        .collect()
}

#[test]
fn a_new_network_and_all_seven_storage_configs_reach_the_cloud() {
    let world = World::ready(&[vec![new_network()], storage_objects()].concat());
    let cluster = world.cloud.cluster();
    let network = json!({"network": "projects/example-project/global/networks/own", "description": "d"});
    assert_eq!(cluster["networkResources"]["network"]["config"]["newNetwork"], network);
    for (n, config) in items(&storage_configs()).iter().enumerate() {
        assert_eq!(&cluster["storageResources"][format!("s{n}")]["config"], items(config).last().unwrap());
    }
    assert_eq!(world.k8s.get("StorageResource/s8")["status"]["resource"], "192.0.2.1:/export");
}

/// Objects, each with the paths under which nothing may change.
pub fn immutables() -> Vec<(Value, Vec<String>)> {
    let identity = |object: Value, paths: &str| {
        (
            with(&object, json!({"resourceId": "id"})),
            format!("resourceId {paths}").split(' ').map(str::to_owned).collect(),
        )
    };
    let scopes = json!({"computeEngine": {"serviceAccount": {"scopes": ["one"]}}});
    let mut all = vec![
        identity(homeless(), "project location network slurm.loginNodes.zone"),
        identity(new_network(), "network"),
        identity(
            node_set("s", json!({"slurm": {"serviceAccount": {"email": account("s"), "scopes": ["one"]}}})),
            "slurm.serviceAccount",
        ),
        identity(group("g", scopes), "clusterRef computeEngine.serviceAccount"),
    ];
    let first_key = |object: &Value| object.as_object().unwrap().keys().next().unwrap().clone();
    for Table { object, .. } in compute_tables().into_iter().take(3) {
        let zone = format!("compute.{}.zone", first_key(&object["spec"]["compute"]));
        all.push(identity(object, &zone));
    }
    for field in ["filestoreRef", "lustreRef", "bucketRef"] {
        all.push(identity(storage("s", json!({field: {"name": "a"}})), field));
    }
    let configs = storage_configs();
    all.extend(
        storage_objects()
            .into_iter()
            .zip(items(&configs))
            .map(|(object, config)| identity(object, &format!("clusterRef {}", first_key(&config[0])))),
    );
    all
}

pub fn frozen_leaves(object: &Value, roots: &[String]) -> Vec<String> {
    let is_under = |leaf: &String| roots.iter().any(|root| format!("{leaf}.").starts_with(&format!("{root}.")));
    leaves(&object["spec"], "").into_iter().filter(|leaf| is_under(leaf) && !leaf.ends_with("capacityGb")).collect()
}

#[test]
fn every_other_field_is_refused_a_change_or_removal() {
    let k8s = Namespace::create(ControlPlane::shared(), "frozen");
    for (number, (object, roots)) in immutables().into_iter().enumerate() {
        let object = named(object, &format!("o{number}"));
        k8s.apply(std::slice::from_ref(&object));
        for leaf in frozen_leaves(&object, &roots) {
            let pointer = format!("/spec/{}", leaf.replace('.', "/"));
            let other: Value = match object.pointer(&pointer).unwrap() {
                Value::Bool(flag) => (!flag).into(),
                Value::Number(number) => (number.as_u64().unwrap() * 2).into(),
                value => {
                    let choices = [
                        ["ZONAL", "REGIONAL"],
                        ["REGIONAL", "ZONAL"],
                        ["NFSV41", "NFSV3"],
                        ["ARCHIVE", "NEARLINE"],
                        ["RAPID", "STANDARD"],
                    ];
                    choices
                        .iter()
                        .find(|[old, _]| value == old)
                        .map_or(format!("{}1", text(value)), |[_, new]| (*new).to_owned())
                        .into()
                }
            };
            for (edit, says) in [
                (json!({"op": "replace", "path": pointer, "value": other}), &["immutable"][..]),
                (json!({"op": "remove", "path": pointer}), &["immutable", "Required"]),
            ] {
                let patch = Some(("application/json-patch+json", &json!([edit])));
                let refusal = k8s.plane.call(reqwest::Method::PATCH, &k8s.path(&title(&object)), patch).unwrap_err();
                assert!(says.iter().any(|word| refusal.contains(word)), "{edit}: {refusal}");
            }
        }
    }
    k8s.apply(&[with(&group_cluster(), json!({"computeEngine": {"existingInstances": {"old": {"project": "one"}}}}))]);
    let edit = json!({"spec": {"computeEngine": {"existingInstances": {"old": {"labels": {"a": "b"}}}}}});
    assert_says(&k8s.try_merge(TRAIN, &edit).unwrap_err(), &["under another key"]);
}
