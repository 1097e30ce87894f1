//! `hypercompute plan` as the check on a pull request.

use serde_json::json;

use super::*;
use crate::{
    harness::manifests::*,
    kinds::{BUCKET, FILESTORE, JOB, SIZED_POOL, TPU},
};

const GATE: &str = "--prune --fail-on KillsJobs,DestroysData,WeakensGuard";
const DATA: &str = "StorageResource/data";

/// A team's repository, with every guard in use.
fn repository() -> Vec<Value> {
    let saturday = json!([{"schedule": "0 22 * * SAT", "duration": "4h"}]);
    let guards = json!({"deletionProtection": true, "approval": "Disruptive", "maintenanceWindows": saturday, "limits": {"nodes": 40, "gpus": 200}});
    let mut objects = example_with(TRAIN, guards);
    objects[4] = with(&objects[4], json!({"maxWait": "12h"}));
    objects.extend([
        node_set("spare", json!({"deletionProtection": true, "deletionPolicy": "Orphan"})),
        bucket("data", json!({})),
        storage("shared", json!({"bucketRef": {"name": "example-checkpoints"}, "mountPath": "/data/shared"})),
        BUCKET.with(json!({"deletionProtection": true})),
        FILESTORE.with(json!({"finalBackup": true})),
        TPU.with(json!({})),
        SIZED_POOL.with(json!({})),
        JOB.with(json!({})),
    ]);
    objects
}

/// The repository, applied with the real kubectl.
fn applied() -> World {
    let world = World::new();
    world.cloud.set(json!({"holdJobs": true}));
    world.operator.set("HYPERCOMPUTE_RESYNC", "5m");
    world.together(|| drop(kubectl_apply(&world, &yaml(&repository()), "")));
    for object in repository() {
        world.k8s.wait(&title(&object), if object["kind"] == "BatchJob" { "Running" } else { "UpToDate" });
    }
    world.cloud.take_writes();
    world
}

/// The repository with a merge patch of some objects, by title. Null removes one.
fn edited(patches: &Value) -> Vec<Value> {
    let each = repository().into_iter().map(|mut object| {
        if let Some(patch) = patches.get(title(&object)) {
            json_patch::merge(&mut object, patch);
        }
        object
    });
    each.filter(|object| !object.is_null()).collect()
}

fn folder_of(objects: &[Value]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for object in objects {
        fs::write(folder.path().join(title(object).replace('/', "-") + ".yaml"), yaml(std::slice::from_ref(object)))
            .unwrap();
    }
    folder
}

fn spec(title: &str, spec: Value) -> Value {
    json!({title: Value::from_iter([("spec", spec)])})
}

/// Each with the exit code, and what the plan says.
#[rustfmt::skip]
fn mistakes() -> Vec<(Value, i32, &'static str)> {
    let removal = |title: &str| json!({title: null});
    let annotation = |title: &str, key: &str, value: &str| json!({title: {"metadata": {"annotations": {format!("hypercompute.dev/{key}"): value}}}});
    let window = |schedule: &str, duration: &str| spec(TRAIN, json!({"maintenanceWindows": [{"schedule": schedule, "duration": duration}]}));
    let deleting_rule = json!({"lifecycle": {"rule": [{"action": {"type": "Delete"}, "condition": {"age": 1}}]}});
    vec![
        (spec(GPU, json!({"replicas": 0})), 3, "~ replicas: 4 → 0 [KillsJobs]"),
        (spec(GPU, json!({"slurm": {"maxDynamicNodeCount": null}})), 3, "- slurm.maxDynamicNodeCount: 12 [KillsJobs]"),
        (spec(GPU, json!({"slurm": {"partitions": ["gpus"]}})), 3, "slurm.partitions: gpu → gpus [KillsJobs]"),
        (spec(CPU, json!({"compute": {"onDemand": {"machineType": "n2-standard-8"}}})), 3, "n2-standard-32 → n2-standard-8 [KillsJobs]"),
        (spec(SCRATCH, json!({"mountPath": null})), 3, "[KillsJobs]"),
        (spec(SIZED_POOL.title, json!({"nodeCount": 1})), 3, "nodeCount: 2 → 1 [KillsJobs]"),
        (spec(JOB.title, json!({"cancel": true})), 3, "cancel: false → true [KillsJobs]"),
        (spec(BUCKET.title, deleting_rule), 3, "[DestroysData]"),
        (removal(SCRATCH), 3, "- storage/scratch: projects/example-project/locations/us-central1-a/instances/train-scratch [DestroysData]"),
        (removal(GPU), 3, "- nodeSet/gpuspot [KillsJobs]"),
        (removal(TPU.title), 3, "- node: finetune [KillsJobs]"),
        (removal(FILESTORE.title), 3, "- instance: team-home [DestroysData]"),
        (removal(JOB.title), 3, "- tasks [KillsJobs]"),
        (removal(DATA), 1, "DeletionProtected: "),
        (removal(BUCKET.title), 1, "spec.bucketRef names nothing: Bucket example-checkpoints would be deleted"),
        (removal(TRAIN), 1, "spec.clusterRef names nothing: Cluster train would be deleted"),
        (removal(CPU), 1, "spec.slurm.defaultPartition is cpu, but the cluster has no such partition"),
        (json!({GPU: {"metadata": {"name": "gpu2"}, "spec": {"resourceId": null}}}), 3, "- nodeSet/gpuspot [KillsJobs]"),
        (json!({DATA: {"metadata": {"name": "files"}, "spec": {"resourceId": "data", "deletionProtection": false}}}), 3, "deletionProtection: true → false [WeakensGuard]"),
        (spec(TRAIN, json!({"deletionProtection": null})), 3, "deletionProtection: true → false [WeakensGuard]"),
        (spec(DATA, json!({"deletionProtection": false})), 3, "deletionProtection: true → false [WeakensGuard]"),
        (spec("NodeSet/spare", json!({"deletionProtection": null})), 3, "- deletionProtection: true [WeakensGuard]"),
        (spec("NodeSet/spare", json!({"deletionPolicy": null})), 3, "deletionPolicy: Orphan → Delete [WeakensGuard]"),
        (spec(FILESTORE.title, json!({"finalBackup": false})), 3, "finalBackup: true → false [WeakensGuard]"),
        (spec(TRAIN, json!({"approval": null})), 3, "approval: Disruptive → Automatic [WeakensGuard]"),
        (spec(GPU, json!({"approval": "Automatic"})), 3, "approval: Disruptive → Automatic [WeakensGuard]"),
        (spec(CPU, json!({"disruption": "Immediate"})), 3, "disruption: WhenIdle → Immediate [WeakensGuard]"),
        (spec(CPU, json!({"maxWait": "24h"})), 3, "+ maxWait: 24h [WeakensGuard]"),
        (spec(GPU, json!({"maxWait": "12m"})), 3, "maxWait: 12h → 12m [WeakensGuard]"),
        (spec(TRAIN, json!({"maintenanceWindows": null})), 3, "- maintenanceWindows: 0 22 * * SAT for 4h [WeakensGuard]"),
        (window("0 22 * * SAT", "40h"), 3, "→ 0 22 * * SAT for 40h [WeakensGuard]"),
        (window("0 22 * * *", "4h"), 3, "→ 0 22 * * * for 4h [WeakensGuard]"),
        (spec(GPU, json!({"maintenanceWindows": []})), 3, "→ any time [WeakensGuard]"),
        (spec(TRAIN, json!({"limits": {"gpus": 2000}})), 3, "limits.gpus: 200 → 2000 [WeakensGuard]"),
        (spec(TRAIN, json!({"limits": {"nodes": null}})), 3, "- limits.nodes: 40 [WeakensGuard]"),
        (spec(TPU.title, json!({"adopt": true})), 3, "adopt: false → true [WeakensGuard]"),
        (annotation(GPU, "force", "0123456789ab"), 3, "hypercompute.dev/force: 0123456789ab [WeakensGuard]"),
        (annotation(GPU, "approve", "0123456789ab"), 3, "hypercompute.dev/approve: 0123456789ab [WeakensGuard]"),
        (annotation(TRAIN, "destroy-storage", "data"), 3, "hypercompute.dev/destroy-storage: data [WeakensGuard]"),
        (annotation(TPU.title, "take-over", "abc"), 3, "hypercompute.dev/take-over: abc [WeakensGuard]"),
        (json!({"NodeSet/spare": {"metadata": {"name": "extra"}, "spec": {"clusterRef": {"name": "trian"}}}}), 1, "spec.clusterRef names nothing: Cluster trian"),
        (spec(TRAIN, json!({"slurm": {"defaultPartition": "cpus"}})), 1, "defaultPartition is cpus, but the cluster has no such partition"),
        (spec(TRAIN, json!({"project": "other-project"})), 1, "project is immutable"),
        (spec(JOB.title, json!({"priority": 9})), 1, "priority is immutable"),
        (spec(HOME, json!({"mountPath": "/users"})), 1, "can't move or unmount /home"),
        (spec(CPU, json!({"replica": 4})), 1, "spec.replica: unknown field"),
    ]
}

/// Edits that are no mistake, each with what the plan says.
#[rustfmt::skip]
fn sound_edits() -> Vec<(Value, &'static str)> {
    vec![
        (json!({}), "No changes to 13 objects."),
        (spec(GPU, json!({"replicas": 6})), "Nodes: 10 (at most 22) → 12 (at most 24)\nGPUs: 32 (at most 128) → 48 (at most 144)\n"),
        (spec(GPU, json!({"replicas": 40})), "WaitingForLimit: "),
        (spec(TRAIN, json!({"labels": null})), "- labels.team: research [Harmless]"),
        (spec(TRAIN, json!({"approval": "Always", "limits": {"nodes": 30}, "maintenanceWindows": [{"schedule": "0 22 * * sat", "duration": "120m"}]})), "No changes"),
        (spec(GPU, json!({"maxWait": "720m", "approval": "Disruptive"})), "No changes"),
        (json!({"NodeSet/spare": null}), "Nothing is removed from the cloud, as deletionPolicy is Orphan."),
        (json!({DATA: {"metadata": {"name": "files"}, "spec": {"resourceId": "data"}}}), "Deletes 1 object."),
    ]
}

fn judge_pull_requests(world: &World, past: &str) {
    let rows = mistakes().into_iter().chain(sound_edits().into_iter().map(|(patches, says)| (patches, 0, says)));
    let wrong = rows.filter_map(|(patches, code, says)| {
        let files = folder_of(&edited(&patches));
        let run = run(&mut in_world(world, &format!("plan -f {} {past} {GATE}", files.path().display())), "");
        (run.code != code || !run.out.contains(says))
            .then(|| format!("{patches} gave {}:\n{}{}", run.code, run.out, run.err))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    world.cloud.assert_no_writes();
}

#[test]
fn with_the_live_objects_it_stops_every_mistaken_pull_request_and_no_sound_one() {
    judge_pull_requests(&applied(), "--live");
}

#[test]
fn with_the_base_branch_it_does_the_same() {
    let base = folder_of(&repository());
    judge_pull_requests(&applied(), &format!("--base {}", base.path().display()));
}

#[test]
fn what_someone_has_patched_outlives_an_apply_and_the_plan_knows() {
    for flags in ["", "--server-side"] {
        let world = World::new();
        world.together(|| drop(kubectl_apply(&world, &yaml(&example_with(CPU, json!({"labels": {"a": "1"}}))), flags)));
        world.k8s.all_ready();
        world.change(CPU, json!({"disruption": "Immediate", "labels": {"b": "2"}}));
        world.cloud.job("cpu-1", true);
        let files = yaml(&example_with(CPU, json!({"replicas": 1})));
        assert_says(&run(&mut in_world(&world, "plan -f -"), &files).ok(), &["WaitingForJobs"]);
        let live = run(&mut in_world(&world, "plan -f - --live"), &files).ok();
        assert_says(&live, &["replicas: 2 → 1 [KillsJobs]", "1 busy node at stake", "- labels.a: 1"]);
        assert!(!live.contains("WaitingForJobs"), "{live}");

        kubectl_apply(&world, &files, flags);
        world.k8s.wait(CPU, "UpToDate");
        assert_eq!(world.cloud.killed_jobs(), 1);
        assert_eq!(live.contains("- labels.b"), world.k8s.get(CPU)["spec"]["labels"]["b"].is_null(), "{flags}: {live}");
    }
}

#[test]
fn a_selector_prunes_what_kubectl_would() {
    let labelled = |object: Value, team: &str| {
        let mut object = object;
        object["metadata"]["labels"] = json!({"team": team});
        object
    };
    let tpu = |name: &str, team: &str| labelled(named(TPU.with(json!({})), name), team);
    let world = TPU.world(json!({}));
    kubectl_apply(
        &world,
        &yaml(&[tpu("stays", "a"), tpu("goes", "a"), tpu("relabelled", "a"), tpu("theirs", "b")]),
        "",
    );
    world.k8s.all_ready();
    let files = yaml(&[tpu("stays", "a"), tpu("relabelled", "c")]);
    let pruned = |flags: &str| {
        let report = run(&mut in_world(&world, &format!("plan -f - --live -o json {flags}")), &files).json();
        let pruned = items(&report["objects"]).iter().filter(|entry| entry["pruned"] == true);
        pruned.map(|entry| text(&entry["object"]).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(pruned(""), [""; 0]);
    assert_eq!(pruned("--prune"), ["TpuNode/goes", "TpuNode/theirs"]);
    assert_eq!(pruned("--prune -l team=a"), ["TpuNode/goes", "TpuNode/relabelled"]);
    kubectl_apply(&world, &files, "--prune -l team=a --prune-allowlist=hypercompute.dev/v1alpha1/TpuNode");
    world.k8s.gone("TpuNode/goes");
    world.k8s.gone("TpuNode/relabelled");
    assert_eq!(world.k8s.all().iter().map(title).collect::<Vec<_>>(), ["TpuNode/stays", "TpuNode/theirs"]);

    // The last file has gone.
    let empty = TempDir::new().unwrap();
    let all_gone = run(&mut in_world(&world, &format!("plan -f {} --live {GATE}", empty.path().display())), "");
    assert!(all_gone.code == 3 && all_gone.out.contains("Deletes 2 objects."), "{}", all_gone.out);
}

#[test]
fn a_check_that_could_not_fail_is_refused() {
    let (cloud, nested) = (Cloud::start(), TempDir::new().unwrap());
    fs::create_dir(nested.path().join("inner")).unwrap();
    fs::write(nested.path().join("inner/all.yaml"), yaml(&example())).unwrap();
    for (flags, says) in [
        ("--prune", "add --base or --live"),
        ("--fail-on WeakensGuard", "add --base or --live"),
        ("--fail-on KillJobs", "possible values: Harmless, WeakensGuard"),
        ("--live --base examples", "cannot be used with"),
        ("--base examples/tpu-node.yaml --prune -l a=b=c", "write a selector such as"),
        ("--base missing", "reading missing: No such file"),
        (&format!("--base {}", nested.path().display()), "-R looks in its folders too"),
        ("--live", "finding Kubernetes"),
    ] {
        let Run { code, err, .. } =
            run(&mut hypercompute(&cloud, &format!("plan -f examples/tpu-node.yaml {flags}")), "");
        assert!(code == 1 && err.contains(says), "{flags}: {err}");
    }
}

#[test]
fn markdown_has_the_worst_first_and_fits_a_comment() {
    let cloud = Cloud::start();
    let world_of =
        |guard: bool| [vec![cluster(json!({"deletionProtection": guard}))], example()[1..].to_vec()].concat();
    let buckets = (0..600).map(|number| named(BUCKET.with(json!({})), &format!("bucket-{number}")));
    let base = folder_of(&world_of(true));
    let command = format!("plan -f - --base {} -o markdown {GATE}", base.path().display());
    let Run { code, out, .. } =
        run(&mut hypercompute(&cloud, &command), yaml(&buckets.chain(world_of(false)).collect::<Vec<_>>()));
    assert!(code == 3 && out.len() < 65_536, "{code}, {} bytes", out.len());
    let says = [
        "**This fails the check, as --fail-on names WeakensGuard.**\n\n| | Before | After |\n|---|---|---|\n| Nodes | 0 | 6 (at most 18) |\n",
        "| GPUs | 0 | 32 (at most 128) |\n\n#### `Cluster/train`",
        "| Change | `deletionProtection` | `true` | `false` | **WeakensGuard** |",
        "The rest is too long for a comment.",
    ];
    assert_says(&out, &says);
}

/// The script of the CI job in the manual, in a repository whose pull request has removed a Lustre's file.
#[test]
fn the_manuals_job_runs_doctor_and_stops_the_removal_of_a_lustre() {
    let page = fs::read_to_string("docs/how-to/gate-pull-requests.md").unwrap();
    let workflow = objects_in(page.split("```yaml\n").nth(1).unwrap().split_once("```").unwrap().0).remove(0);
    let step = |name: &str| items(&workflow["jobs"]["plan"]["steps"]).iter().find(|step| step["name"] == name).unwrap();
    let (world, folder) = (World::new(), TempDir::new().unwrap());
    world.cloud.example_project();
    world.start_with(&example());
    world.k8s.all_ready();
    fs::create_dir(folder.path().join("clusters")).unwrap();
    let play = |name: &str, objects: &[Value]| {
        fs::write(folder.path().join("clusters/train.yaml"), yaml(objects)).unwrap();
        let mut bash = Command::new("bash");
        bash.args(["-ec", &format!("hypercompute() {{ '{BINARY}' \"$@\"; }}\n{}", text(&step(name)["run"]))]);
        bash.envs(in_world(&world, "").get_envs().map(|(name, value)| (name, value.unwrap())));
        run(bash.env("NAMESPACE", &world.k8s.name).current_dir(folder.path()), "")
    };
    assert_says(&play("Check the project", &example()).ok(), &["0 failed"]);
    play("Plan", &example()).ok();
    assert_eq!(play("Plan", &[&example()[..2], &example()[3..]].concat()).code, 3);
    assert_says(
        &fs::read_to_string(folder.path().join("plan.md")).unwrap(),
        &["`storage/scratch`", "**DestroysData**"],
    );
}
