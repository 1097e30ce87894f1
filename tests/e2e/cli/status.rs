//! `hypercompute status` and `approve`, and kubectl's habits.

use std::io::Read;

use serde_json::json;

use super::*;
use crate::{
    harness::manifests::*,
    kinds::{JOB, TPU},
};

fn status(world: &World, arguments: &str) -> Run {
    run(&mut in_world(world, &format!("status {arguments}")), "")
}

#[test]
fn the_tree_has_states_node_counts_and_held_plans_and_the_nodes_have_all_that_google_says() {
    let world = World::ready(&example_with(TRAIN, json!({"approval": "Disruptive"})));
    world.cloud.job("cpu-1", true);
    world
        .cloud
        .node("gpuspot-0", json!({"state": "FAILED", "stateMessage": "No \u{1b}[2J power", contract::FUTURE_FIELD: 7}));
    world.k8s.apply(&[TPU.with(json!({})), node_set("lost", json!({"clusterRef": {"name": "other"}}))]);
    world.k8s.patch(CPU, json!({"replicas": 1}));
    world.k8s.wait(CPU, "WaitingForApproval");
    world.k8s.wait(TPU.title, "UpToDate");
    world.next_pass();

    let tree = status(&world, "train").ok();
    let says = [
        "Cluster/train               UpToDate            18 nodes: 5 ready, 1 busy, 1 failed, 32 GPUs (24 idle)\n│ NodesUnhealthy: 1 unhealthy: train-gpuspot-0",
        "├─ NodeSet/cpu              WaitingForApproval  2 nodes: 2 ready, 1 busy\n",
        "│    ~ replicas: 2 → 1 [KillsJobs]\n│    To go ahead: hypercompute approve -n",
        "├─ StorageResource/home     UpToDate            /home, protected\n└─ StorageResource/scratch",
    ];
    assert_says(&tree, &says);
    assert_eq!(status(&world, "hcns/cpu").ok(), tree);
    assert_says(
        &status(&world, "").ok(),
        &["Cluster/other does not exist\n└─ NodeSet/lost", "Cluster/train", "TpuNode/finetune"],
    );
    assert_eq!(
        status(&world, "tpunodes.hypercompute.dev/finetune").ok(),
        "TpuNode/finetune  UpToDate  READY, 4 TPU chips\n"
    );

    let nodes = status(&world, "train --nodes").ok();
    let listed = world.cloud.api(reqwest::Method::GET, &format!("{CLUSTER}/nodes?pageSize=3"), None).1;
    assert_eq!(nodes.matches("\ntrain-").count(), 18);
    assert_says(
        &nodes,
        &["train-cpu-1  ACTIVE  running jobs\n", "train-gpuspot-0  FAILED\n", "futureField=7", "stateMessage="],
    );
    for leaf in paths::leaves(&listed["nodes"][0], "").iter().filter(|leaf| !["name", "state"].contains(&&***leaf)) {
        assert_says(
            &nodes,
            &[&format!(
                "{}=",
                leaf.trim_end_matches(|letter: char| ".0123456789".contains(letter)).rsplit('.').next().unwrap()
            )],
        );
    }
    let on_screen = on_a_terminal(&in_world(&world, "status --nodes"));
    assert!(!nodes.contains('\x1b') && on_screen.contains("power") && !on_screen.contains("\x1b[2J"));
    let on_screen = without_escapes(&on_screen);
    assert!(on_screen.lines().all(|line| line.chars().count() <= 80), "{on_screen}");

    for (arguments, says) in [
        ("absent", "there is no Cluster/absent in the namespace"),
        ("pod/x", "one of Cluster, NodeSet"),
        ("a,b=c", "lower case"),
    ] {
        let Run { code, err, .. } = status(&world, arguments);
        assert!(code == 1 && err.contains(says), "{err}");
    }
}

/// Runs a command, and `meanwhile` once it has printed `cue`.
fn interleave(command: &mut Command, cue: &str, meanwhile: impl FnOnce(&mut std::process::Child)) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut seen = Vec::new();
    while !seen.ends_with(cue.as_bytes()) {
        let mut byte = [0];
        child
            .stdout
            .as_mut()
            .unwrap()
            .read_exact(&mut byte)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&seen)));
        seen.extend(byte);
    }
    meanwhile(&mut child);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text([seen, output.stdout].concat()), err: text(output.stderr) }
}

#[test]
fn a_watch_shows_progress_and_ends_with_ready_or_stalled() {
    let world = World::new();
    world.cloud.set(json!({"holdOperations": true, "holdJobs": true}));
    world.start_with(&example());
    let bar = "████████████████░░░░ create 5/6 checkClusterHealth";
    let watched =
        interleave(&mut in_world(&world, "status train --watch"), bar, |_| world.cloud.hold_operations(false));
    assert!(watched.ok().ends_with("UpToDate  /scratch\n"));

    // On a terminal, each frame takes the place of the last.
    world.cloud.hold_operations(true);
    world.k8s.patch(CPU, json!({"replicas": 3}));
    let mut watch = with_a_terminal(&in_world(&world, "status train --watch"));
    let screen = interleave(&mut watch, "░", |_| world.cloud.hold_operations(false)).out;
    let (earlier, last) = screen.rsplit_once("F\x1b[J").unwrap();
    assert!(earlier.contains("░") && without_escapes(last).matches("UpToDate").count() == 5, "{screen}");

    world.k8s.apply(&[JOB.with(json!({}))]);
    let failed = interleave(&mut in_world(&world, "status hcbj/tokenize -w"), "10 running", |_| {
        JOB.console(&world, json!({"status": {"state": "FAILED"}}));
    });
    assert!(failed.code == 1 && failed.out.contains("The job has failed"), "{}", failed.out);
    assert_eq!(status(&world, "hcbj/tokenize").code, 0);
}

#[test]
fn approve_shows_the_plan_and_sets_the_annotation_only_on_a_yes_to_that_plan() {
    let world = World::ready(&example_with(TRAIN, json!({"approval": "Disruptive"})));
    let approve = |arguments: &str, answer: &str| run(&mut in_world(&world, &format!("approve {arguments}")), answer);
    assert_says(&approve("nodeset/cpu", "y\n").err, &["NodeSet/cpu has no plan to approve. UpToDate"]);
    assert_says(&approve("nodeset/none", "y\n").err, &["there is no NodeSet/none"]);
    world.k8s.patch(CPU, json!({"replicas": 1}));
    world.k8s.wait(CPU, "WaitingForApproval");
    for answer in ["", "\n", "no\n"] {
        let Run { code, out, .. } = approve("NodeSet/cpu", answer);
        assert!(code == 1 && out.contains("~ replicas: 2 → 1 [KillsJobs]") && out.ends_with("[y/N] "), "{out}");
    }

    let outdated = interleave(&mut in_world(&world, "approve hcns/cpu"), "[y/N] ", |child| {
        world.k8s.patch(CPU, json!({"replicas": 0}));
        world.k8s.wait(CPU, "WaitingForApproval");
        child.stdin.as_mut().unwrap().write_all(b"y\n").unwrap();
    });
    assert_says(&outdated.err, &["the plan has changed"]);
    assert!(world.k8s.wait(CPU, "WaitingForApproval")["metadata"]["annotations"].is_null());
    world.cloud.assert_no_writes();

    approve("hcns/cpu", "Y\r\n").ok();
    world.k8s.wait(CPU, "UpToDate");
    world.k8s.delete(GPU);
    world.k8s.wait(GPU, "WaitingForApproval");
    assert_says(&approve("nodesets/gpu-spot --yes", "").ok(), &["- nodeSet/gpuspot [KillsJobs]", "Approved."]);
    world.k8s.gone(GPU);
}

#[test]
fn contexts_namespaces_and_the_plugin_work_as_with_kubectl() {
    let world = TPU.created(json!({}), json!({}));
    let (folder, sandbox) = (TempDir::new().unwrap(), world.k8s.plane.sandbox());
    // Two files, as KUBECONFIG may list: the first's current context leads nowhere.
    let mut config = read(sandbox.kubeconfig().to_str().unwrap()).remove(0);
    config["contexts"][0]["name"] = "real".into();
    config["contexts"][0]["context"]["namespace"] = world.k8s.name.clone().into();
    config["current-context"] = "real".into();
    let (first, second) = (folder.path().join("first"), folder.path().join("second"));
    fs::write(&first, json!({"apiVersion": "v1", "kind": "Config", "current-context": "nowhere"}).to_string()).unwrap();
    fs::write(&second, config.to_string()).unwrap();
    let both = format!("{}:{}", first.display(), second.display());
    let command = |arguments: &str| run(hypercompute(&world.cloud, arguments).env("KUBECONFIG", &both), "");

    let row = "TpuNode/finetune  UpToDate  READY, 4 TPU chips\n";
    assert_eq!(command("status").code, 1);
    assert_eq!(command("status --context real").ok(), row);
    assert_eq!(command(&format!("--kubeconfig {} status", second.display())).ok(), row);
    assert_says(&command("--context real -n default status").err, &["no object in the namespace default"]);
    assert_says(
        &command("--context real -n default status hctn/finetune -A").ok(),
        &[&format!("Namespace {}\nTpuNode/finetune", world.k8s.name)],
    );
    assert!(command("plan --context real -f examples/tpu-node.yaml").ok().starts_with("No changes to 1 object.\n"));
    assert_says(&command("plan --context other -f examples/tpu-node.yaml").err, &["no context other"]);

    let mut kubectl = sandbox.kubectl();
    let kubectl =
        kubectl.as_std_mut().env("PATH", std::path::Path::new(BINARY).parent().unwrap()).env("KUBECONFIG", &second);
    assert_eq!(output_of(kubectl.args(["hypercompute", "status", "-n", &world.k8s.name])).unwrap(), row);

    let script = command("completion bash").ok();
    let completing = format!(
        "{script}\nCOMP_WORDS=(hypercompute plan --det); COMP_CWORD=2; _hypercompute hypercompute --det plan; echo $COMPREPLY"
    );
    assert_eq!(run(&mut Command::new("bash"), completing).ok(), "--detailed-exitcode\n");
}
