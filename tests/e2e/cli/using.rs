//! `hypercompute login` and `hypercompute history`.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::*;
use crate::{harness::manifests::*, kinds::ADMIN};

#[test]
fn login_hands_over_to_gcloud_or_prints_the_command() {
    let world = World::ready(&example_with(TRAIN, json!({"slurm": {"loginNodes": {"count": 2}}})));
    let login = |arguments: &str| {
        let mut command = in_world(&world, "login");
        command.args(shlex::split(arguments).unwrap());
        command
    };
    let usual = "compute ssh train-login-001 --project example-project --zone us-central1-a --tunnel-through-iap";
    assert_eq!(run(&mut login("train --print"), "").ok(), format!("gcloud {usual}\n"));
    assert_says(
        &run(&mut login("train --print --node 2 -- --command 'sinfo -l; $x'"), "").ok(),
        &["login-002", "--command 'sinfo -l; $x'\n"],
    );

    let folder = TempDir::new().unwrap();
    assert_says(&run(login("train").env("PATH", folder.path()), "").err, &["starting gcloud", "--print"]);
    let gcloud = folder.path().join("gcloud");
    output_of(
        Command::new("sh")
            .args(["-c", r#"printf '#!/bin/sh\nread typed; echo "$*; $typed"; exit 7\n' > "$0""#])
            .arg(&gcloud),
    )
    .unwrap();
    fs::set_permissions(&gcloud, fs::Permissions::from_mode(0o755)).unwrap();
    let Run { code, out, .. } = run(login("train").env("PATH", folder.path()), "squeue\n");
    assert_eq!((code, out), (7, format!("{usual}; squeue\n")));

    world.change(TRAIN, json!({"slurm": {"loginNodes": {"enablePublicIps": true}}}));
    assert!(run(&mut login("train --print"), "").ok().ends_with("--zone us-central1-a\n"));
    world.k8s.apply(&[
        named(example().remove(0), "homeless"),
        named(with(&group_cluster(), json!({"mode": "Observe"})), "groups"),
    ]);
    world.k8s.wait("Cluster/homeless", "WaitingForHome");
    for (arguments, says) in [
        ("train --node 3", "lists only 2 login nodes"),
        ("homeless", "has seen no login node of Cluster/homeless. WaitingForHome"),
        ("groups", "runs no Slurm"),
        ("nodeset/cpu", "only a Cluster has login nodes"),
        ("absent", "there is no Cluster/absent"),
    ] {
        let Run { code, err, .. } = run(&mut login(&format!("{arguments} --print")), "");
        assert!(code == 1 && err.contains(says), "{err}");
    }
}

fn history(world: &World, arguments: &str) -> Run {
    run(&mut in_world(world, &format!("history {arguments}")), "")
}

#[test]
fn history_tells_what_changed_who_allowed_it_and_how_it_ended() {
    let world = World::ready(&example_with(TRAIN, json!({"approval": "Disruptive"})));
    world.cloud.job("cpu-1", true);
    world.k8s.patch(CPU, json!({"replicas": 1, "startupScript": SECRET}));
    world.approve(CPU);
    let id = world.force(CPU, "WaitingForJobs");
    world.k8s.all_ready();

    world.cloud.fault(json!({"method": "PATCH", "status": "INVALID_ARGUMENT", "message": "No."}));
    world.k8s.patch(GPU, json!({"replicas": 5}));
    world.k8s.wait(GPU, "CloudRejected");
    world.k8s.until(TRAIN, "to fail", |cluster| cluster["status"]["history"][2].is_object());
    world.check_now(TRAIN);
    world.k8s.until(TRAIN, "to fail again", |cluster| cluster["status"]["history"][2]["repeats"] == 1);
    world.cloud.clear_faults();
    world.cloud.hold_operations(true);
    world.check_now(TRAIN);
    world.k8s.until(TRAIN, "to have an operation", |cluster| cluster["status"]["operation"].is_object());

    let story = history(&world, "train").ok();
    let says = [
        "Z  create  Succeeded after ",
        "  NodeSet/cpu\n    ~ replicas: 2 → 1 [KillsJobs]\n    + startupScript [RestartsNodes]\n",
        &format!("  The plan {id} of NodeSet/cpu was approved.\n  The plan {id} of NodeSet/cpu was forced.\n"),
        "update  Failed (CloudRejected) 2 times in ",
        "update  Under way\n  NodeSet/gpu-spot\n    ~ replicas: 4 → 5 [Harmless]\n",
    ];
    assert_says(&story, &says);
    let of_the_set = history(&world, "nodeset/cpu -o json").json();
    assert_eq!(
        items(&of_the_set["requests"]).iter().map(|request| &request["verb"]).collect::<Vec<_>>(),
        ["create", "update"]
    );
    assert!(of_the_set["underWay"].is_null() && !story.contains(SECRET));

    world.cloud.hold_operations(false);
    world.cloud.job("gpuspot-0", true);
    world.change(GPU, json!({"replicas": 0, "approval": "Automatic", "maxWait": "1s"}));
    world.k8s.all_ready();
    assert_says(
        &history(&world, "train").ok(),
        &["of NodeSet/gpu-spot had waited for jobs until its maxWait ran out."],
    );
}

#[test]
fn history_is_bounded_and_leaves_out_trials() {
    let world = ADMIN.created(json!({}), json!({}));
    let annotations: Value = (0..13).map(|number| (format!("key{number}"), "x")).collect();
    for number in 0..10 {
        world.change(ADMIN.title, json!({"description": format!("edit {number}")}));
    }
    world.change(ADMIN.title, json!({"annotations": annotations}));
    let requests = history(&world, &format!("{} -o json", ADMIN.title)).json()["requests"].take();
    assert_eq!((items(&requests).len(), &requests[0]["summary"]["changes"][0]["to"]), (10, &json!("edit 1")));
    assert_eq!((items(&requests[9]["summary"]["changes"]).len(), &requests[9]["summary"]["omitted"]), (10, &json!(3)));
}
