//! `spec.outputs.configMap`

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    harness::{manifests::*, *},
    kinds::{BUCKET, FILESTORE, LUSTRE, TPU},
};

/// Null if there is none.
fn config_map(world: &World, name: &str) -> Value {
    world
        .k8s
        .plane
        .call(Method::GET, &format!("/api/v1/namespaces/{}/configmaps/{name}", world.k8s.name), None)
        .unwrap_or_default()
}

fn publishing(name: &str) -> Value {
    json!({"outputs": {"configMap": name}})
}

#[test]
fn a_cluster_publishes_its_login_nodes_and_mounts_and_keeps_them_true() {
    let nfs = storage(
        "tools",
        json!({"mountPath": "/tools", "existingNfs": {"serverIpAddress": "192.0.2.1", "remoteMount": "/export"}}),
    );
    let world = World::ready(
        &[example_with(TRAIN, publishing("train")), vec![nfs, bucket("data", json!({"deletionProtection": false}))]]
            .concat(),
    );
    let data = config_map(&world, "train")["data"].take();
    assert_eq!((&data["LOGIN_NODES"], &data["ZONE"]), (&json!("train-login-001"), &json!("us-central1-a")));
    assert_eq!(data["LOGIN_HOSTS"], "train-login-001.us-central1-a.c.example-project.internal");
    let mounts: Value = serde_json::from_str(text(&data["MOUNTS"])).unwrap();
    let lustre = world.cloud.resource("projects/example-project/locations/us-central1-a/lustreInstances/train-scratch");
    let found: Vec<_> =
        items(&mounts).iter().map(|mount| (text(&mount["mountPath"]), text(&mount["address"]))).collect();
    assert_says(text(&lustre["mountPoint"]), &["@tcp:/scratch"]);
    assert_eq!(
        found,
        [
            ("/data/data", "gs://data-bucket"),
            ("/home", ""),
            ("/scratch", text(&lustre["mountPoint"])),
            ("/tools", "192.0.2.1:/export")
        ]
    );

    world.change(TRAIN, json!({"slurm": {"loginNodes": {"count": 2}}}));
    assert_eq!(config_map(&world, "train")["data"]["LOGIN_NODES"], "train-login-001,train-login-002");
    let whole = config_map(&world, "train")["data"].take();
    for meddling in ["delete configmap train", r#"patch configmap train -p {"data":{"ZONE":"x","MORE":"y"}}"#] {
        world.k8s.kubectl(meddling).unwrap();
        world.next_pass();
        assert_eq!(config_map(&world, "train")["data"], whole);
    }
    world.cloud.fault(json!({"pathContains": "instances/train-scratch"}));
    world.cloud.wait_for_replies(503, 1);
    world.next_pass();
    assert_eq!(config_map(&world, "train")["data"], whole);
    world.cloud.clear_faults();

    world.change(TRAIN, publishing("renamed"));
    assert!(config_map(&world, "train").is_null() && config_map(&world, "renamed")["data"] == whole);
    world.change(TRAIN, json!({"outputs": null}));
    assert!(config_map(&world, "renamed").is_null());
    assert_eq!(world.cloud.take_writes(), ["PATCH loginNodes.count"]);

    world.change(TRAIN, publishing("train"));
    world.k8s.delete_all();
    eventually("Kubernetes to collect it", || config_map(&world, "train").is_null().then_some(()).ok_or(()));
}

#[test]
fn a_tpu_and_lasting_storage_publish_their_addresses() {
    let subjects = [(&TPU, "tpu"), (&FILESTORE, "filestore"), (&LUSTRE, "lustre"), (&BUCKET, "bucket")];
    let world = World::ready(&subjects.map(|(subject, name)| subject.with(publishing(name))));
    let worker = TPU.resource(&world)["networkEndpoints"][0].take();
    let expected = json!({"WORKERS": worker["ipAddress"], "ENDPOINTS": format!("{}:{}", text(&worker["ipAddress"]), worker["port"])});
    assert_eq!(config_map(&world, "tpu")["data"], expected);
    for (subject, name) in &subjects[1..] {
        let status = world.k8s.get(subject.title)["status"].take();
        assert_eq!(
            config_map(&world, name)["data"],
            json!({"ADDRESS": status["address"], "MOUNT_COMMAND": status["mountCommand"]})
        );
    }
}

#[test]
fn a_config_map_that_another_has_made_is_never_touched() {
    let world = TPU.created(json!({}), publishing("first"));
    world.k8s.plane.put_data("ConfigMap", &world.k8s.name, json!({"name": "theirs"}), json!({"key": "value"}));
    let (theirs, first) = (config_map(&world, "theirs"), config_map(&world, "first"));
    world.k8s.apply(&[named(TPU.with(publishing("first")), "second")]);
    for name in ["first", "theirs"] {
        world.k8s.patch("TpuNode/second", publishing(name));
        assert_says(
            &world.k8s.message("TpuNode/second", "NotPublished"),
            &[&format!("The ConfigMap {name} exists, and the operator did not make it")],
        );
    }
    world.change("TpuNode/second", json!({"outputs": null}));
    assert_eq!((config_map(&world, "theirs"), config_map(&world, "first")), (theirs, first));

    // Taking the label off gives it to its new keeper.
    world.k8s.kubectl("label configmap first hypercompute.dev/made-for-").unwrap();
    world.change(TPU.title, json!({"outputs": null}));
    assert!(config_map(&world, "first").is_object());
}

#[test]
fn an_object_is_not_ready_while_its_old_config_map_holds_up_the_new_one() {
    let world = TPU.created(json!({}), publishing("first"));
    world.proxy.refuse(|call| call.starts_with("DELETE") && call.contains("/configmaps/"), 500);
    world.k8s.patch(TPU.title, publishing("second"));
    assert_says(&world.k8s.message(TPU.title, "Updating"), &["The ConfigMap second is not written yet"]);
    world.proxy.allow_all();
    world.k8s.wait(TPU.title, "UpToDate");
    assert!(config_map(&world, "first").is_null() && config_map(&world, "second").is_object());
}

#[test]
fn a_cluster_is_not_ready_while_its_config_map_has_never_been_written() {
    let world = World::new();
    world.cloud.fault(json!({"pathContains": "instances/train-scratch"}));
    world.start_with(&example_with(TRAIN, publishing("train")));
    assert_says(&world.k8s.message(TRAIN, "CloudUnavailable"), &["ConfigMap", "not written yet"]);
    world.cloud.clear_faults();
    world.k8s.wait(TRAIN, "UpToDate");
    assert!(config_map(&world, "train").is_object());
}
