//! The settings of public configurations are admitted, reach Google whole, go quiet, and export to manifests that adopt
//! and that create.

use serde_json::{Value, json};

use super::{fields::at, *};
use crate::{
    cli::{hypercompute, run, yaml},
    harness::paths::leaves,
};

/// Whether a request has a value of a spec, in Google's spelling.
fn is_sent_as(written: &Value, sent: &Value) -> bool {
    let length = |value: &Value| text(value).parse::<jiff::SignedDuration>().ok();
    match written {
        Value::Number(number) => sent == written || *sent == number.to_string(),
        Value::String(name) => {
            sent == written
                || text(sent).ends_with(&format!("/{name}"))
                || length(written).is_some() && length(written) == length(sent)
        }
        _ => sent == written,
    }
}

fn all_settled(world: &World, objects: &[Value]) {
    for object in objects {
        world.k8s.wait(&title(object), if object["kind"] == "BatchJob" { "Running" } else { "UpToDate" });
    }
}

fn play(file: &str, at_least: usize) {
    let objects = read(&format!("tests/e2e/kinds/public/{file}.yaml"));
    assert!(objects.len() >= at_least);
    let world = JOB.world(json!({"rewriteReplies": true}));
    world.k8s.kubectl(&format!("apply -f tests/e2e/kinds/public/{file}.yaml")).unwrap();
    world.k8s.list_only(&objects.iter().map(|object| text(&object["kind"])).collect::<Vec<_>>());
    all_settled(&world, &objects);
    goes_quiet(&world);

    let mut creates = world.cloud.take_write_calls();
    creates.retain(|call| call["status"] == 200);
    assert_eq!(creates.len(), objects.len());
    for object in &objects {
        let (name, spec) = (&object["metadata"]["name"], &object["spec"]);
        let is_its = |call: &&Value| {
            call["query"].as_object().unwrap().values().any(|id| id == name)
                || call["body"]["nodePool"]["name"] == *name
        };
        let body = &creates.iter().find(is_its).unwrap()["body"];
        for leaf in leaves(spec, "").iter().filter(|leaf| !["project", "location", "cluster"].contains(&&***leaf)) {
            let place = if leaf == "nodeCount" { "initialNodeCount" } else { leaf };
            let sent = at(body.get("nodePool").unwrap_or(body), place);
            // Taints are sent in the order of their keys.
            let is_a_taint = leaf.starts_with("config.taints.")
                && items(&body["nodePool"]["config"]["taints"]).contains(at(spec, leaf.rsplit_once('.').unwrap().0));
            assert!(is_a_taint || is_sent_as(at(spec, leaf), sent), "{name}: {leaf} was sent as {sent}");
        }
    }

    let locations: std::collections::BTreeSet<_> =
        objects.iter().map(|object| text(&object["spec"]["location"])).collect();
    let runs = locations.iter().map(|location| {
        run(&mut hypercompute(&world.cloud, &format!("export projects/example-project/locations/{location}")), "")
    });
    let (texts, warnings): (Vec<_>, Vec<_>) = runs.map(|run| (run.out, run.err)).unzip();
    let is_expected = |line: &&str| line.contains("has an owner already");
    assert_eq!(warnings.concat().lines().filter(|line| !is_expected(line)).collect::<Vec<_>>(), [""; 0]);
    let mut exported: Vec<Value> = serde_saphyr::from_multiple(&texts.concat()).unwrap();
    for object in &mut exported {
        // Under their first names they own what they describe, and with no record of having existed they can create it.
        let name = object["spec"].get("resourceId").unwrap_or(&object["metadata"]["name"]).clone();
        object["metadata"] = json!({"name": name});
    }
    let report =
        run(&mut hypercompute(&world.cloud, &format!("plan -f - -o json -n {}", world.k8s.name)), yaml(&exported))
            .json();
    let summary = &report["summary"];
    assert_eq!(
        (items(&report["objects"]).len(), &summary["changes"], &summary["errors"]),
        (objects.len(), &json!(0), &json!(0)),
        "{report:#}"
    );

    let elsewhere = JOB.world(json!({}));
    for object in exported.iter_mut().filter(|object| object["kind"] == "VmwareAdminCluster") {
        object["spec"]["bootstrapClusterMembership"] = "bootstrap".into();
    }
    elsewhere.k8s.apply(&exported);
    all_settled(&elsewhere, &exported);
}

#[test]
fn gpu_and_tpu_pools() {
    play("pools", 10);
}

#[test]
fn batch_samples() {
    play("jobs", 20);
}

#[test]
fn tpus_and_queued_resources() {
    play("tpus", 10);
}

#[test]
fn admin_clusters() {
    play("admin-clusters", 3);
}
