//! Changes made behind the operator's back.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    harness::{manifests::*, *},
    kinds::TPU,
};

#[test]
fn drift_is_found_at_the_resync_corrected_and_named() {
    let _story = story();
    let world = World::example();
    let before = world.cloud.cluster();
    let mut slurm = world.cloud.slurm();
    slurm["nodeSets"][1]["staticNodeCount"] = "1".into();
    slurm["loginNodes"]["storageConfigs"].as_array_mut().unwrap().pop();
    world.cloud.console(json!({"labels": {"team": "other"}, "orchestrator": {"slurm": slurm}}));
    for (title, field) in [(TRAIN, "labels.team"), (GPU, "replicas"), (SCRATCH, "mounts/loginNodes")] {
        let event = world.k8s.event(title, "Drifted");
        assert_says(text(&event["note"]), &[field]);
        assert_eq!(event["type"], "Warning");
    }
    world.k8s.all_ready();
    assert_eq!(world.cloud.cluster(), before);
    assert_eq!(world.cloud.take_writes().len(), 1);
}

#[test]
fn an_annotation_asks_for_a_check_now() {
    let _story = story();
    let world = World::new();
    world.operator.set("HYPERCOMPUTE_RESYNC", "24h");
    world.start_with(&example());
    world.k8s.all_ready();
    world.cloud.console(json!({"description": "edited"}));
    world.check_now(CPU);
    world.k8s.event(TRAIN, "Drifted");
    world.k8s.all_ready();
    assert_eq!(world.cloud.cluster()["description"], "Model training");
}

#[test]
fn googles_defaults_spellings_and_list_order_are_not_drift() {
    let _story = story();
    let world = World::new();
    world.cloud.set(json!({"rewriteReplies": true}));
    let mut objects =
        example_with(GPU, json!({"compute": {"spot": {"terminationAction": null, "networkTags": ["b", "a"]}}}));
    objects[0] = cluster(json!({"slurm": {"loginNodes": {"networkTags": ["x", "y"], "enablePublicIps": false}}}));
    let shares = json!([{"fileShare": "v", "capacityGb": 1024}]);
    objects
        .push(storage("share", json!({"newFilestore": {"filestore": "share", "tier": "ZONAL", "fileShares": shares}})));
    world.start_with(&objects);
    world.k8s.all_ready();
    world.cloud.console_slurm(|slurm| {
        slurm["nodeSets"][1]["computeInstance"]["bootDisk"]["type"] = "hyperdisk-balanced".into();
    });
    world.change(GPU, json!({"compute": {"spot": {"terminationAction": "DELETE", "networkTags": ["a", "b"]}}}));
    assert_eq!(world.cloud.take_writes(), ["POST"]);
}

#[test]
fn a_write_that_does_not_take_is_named_and_not_repeated() {
    let _story = story();
    let world = World::example();
    world.cloud.set(json!({"ignoredPaths": ["orchestrator.slurm.loginNodes.startupScript"]}));
    world.k8s.patch(TRAIN, json!({"slurm": {"loginNodes": {"startupScript": SECRET}}}));
    assert_says(&world.k8s.message(TRAIN, "DriftPersists"), &["slurm.loginNodes.startupScript", "check-now"]);
    assert_eq!(world.cloud.take_writes(), ["PATCH loginNodes.startupScript"]);

    // Neither a restart nor another edit sends it again.
    world.operator.start();
    world.k8s.patch(TRAIN, json!({"description": "other"}));
    world.k8s.wait(TRAIN, "DriftPersists");
    assert_eq!(world.cloud.take_writes(), ["PATCH description"]);

    world.cloud.set(json!({"ignoredPaths": []}));
    world.check_now(TRAIN);
    world.k8s.all_ready();
}

#[test]
fn a_vanished_cluster_with_no_data_is_created_again_with_a_warning() {
    let _story = story();
    let mut objects = example();
    objects.remove(2);
    let world = World::ready(&objects);
    let before = world.cloud.cluster();
    world.cloud.console(Value::Null);
    assert_eq!(world.k8s.event(TRAIN, "Vanished")["type"], "Warning");
    world.k8s.all_ready();
    assert_eq!(world.cloud.cluster(), before);
}

#[test]
fn what_held_data_is_created_again_only_after_approval() {
    let _story = story();
    let world = World::ready(&[example(), vec![bucket("data", json!({"mountPath": null}))]].concat());
    world.cloud.console(json!({"storageResources": {"data": null}}));
    world.k8s.event("StorageResource/data", "Vanished");
    assert_says(&world.k8s.message("StorageResource/data", "WaitingForApproval"), &["come back empty"]);
    world.cloud.assert_no_writes();
    world.approve("StorageResource/data");
    world.k8s.all_ready();

    for _ in 0..2 {
        world.cloud.take_writes();
        world.cloud.console(Value::Null);
        world.k8s.wait(TRAIN, "WaitingForApproval");
        world.next_pass();
        world.cloud.assert_no_writes();
        world.approve(TRAIN);
        world.k8s.all_ready();
        assert_eq!(world.cloud.take_writes(), ["POST"]);
    }
}

#[test]
fn between_resyncs_one_listing_finds_a_console_edit_and_nothing_else_is_called() {
    let world = World::new();
    world.operator.set("HYPERCOMPUTE_RESYNC", "24h");
    world.operator.set("HYPERCOMPUTE_DRIFT_CHECK", "200ms");
    world.cloud.set(json!({"rewriteReplies": true, "pageSize": 500}));
    let other = named(cluster(json!({"slurm": {"withoutHome": true}})), "other");
    world.start_with(&[example(), vec![other, TPU.with(json!({}))]].concat());
    world.k8s.all_ready();
    goes_quiet(&world);
    let calls_in_five_checks = || {
        let (mut paths, writes) = (Vec::new(), world.proxy.writes().len());
        world.cloud.take_calls();
        eventually("five checks", || {
            paths.extend(world.cloud.take_calls().iter().map(|call| text(&call["path"]).to_owned()));
            (paths.iter().filter(|path| path.ends_with("/clusters")).count() >= 5).then_some(()).ok_or(())
        });
        assert_eq!(world.proxy.writes().len(), writes);
        paths.iter().map(|path| path.split_once("/locations/").unwrap().1.to_owned()).collect::<BTreeSet<_>>()
    };
    // A pass that the test itself has prompted may still be to come.
    eventually("checks that only list", || {
        let calls = calls_in_five_checks();
        calls.iter().eq(["us-central1-a/nodes", "us-central1/clusters"]).then_some(()).ok_or(calls)
    });

    world.cloud.console(json!({"description": "edited"}));
    assert_says(text(&world.k8s.event(TRAIN, "Drifted")["note"]), &["description"]);
    TPU.console(&world, Value::Null);
    world.k8s.event(TPU.title, "Vanished");
    world.k8s.all_ready();
    let train = world.cloud.state()["clusters"][CLUSTER].take();
    assert_eq!(train["description"], "Model training");
    assert!(world.cloud.take_calls().iter().all(|call| !text(&call["path"]).contains("/other")));

    // A paused object's location is not listed. A listing that never agrees with the reads brings one pass, and no more.
    world.k8s.patch(TPU.title, json!({"paused": true}));
    world.k8s.wait(TPU.title, "Paused");
    let passes = world.operator.passes("/other");
    let stale = json!({"clusters": [{"name": CLUSTER.replace("train", "other"), "description": "stale"}, train]});
    world.proxy.answer(|call| call.contains("/clusters?pageSize"), stale);
    eventually("a pass", || (world.operator.passes("/other") > passes).then_some(()).ok_or(()));
    let listings = world.proxy.cloud_call_times().len();
    eventually("more checks", || (world.proxy.cloud_call_times().len() > listings + 12).then_some(()).ok_or(()));
    assert_eq!(world.operator.passes("/other"), passes + 1);
    world.proxy.allow_all();
    calls_in_five_checks();
    assert_eq!(calls_in_five_checks(), ["us-central1/clusters".to_owned()].into());
}
