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
pub fn repository() -> Vec<Value> {
    let saturday = json!([{"schedule": "0 22 * * SAT", "duration": "4h"}]);
    let guards = json!({"deletionProtection": true, "approval": "Disruptive", "maintenanceWindows": saturday, "limits": {"nodes": 40, "gpus": 200}});
    let mut objects = example_with(TRAIN, guards);
    objects[4] = with(&objects[4], json!({"maxWait": "12h"}));
    let mut kept = bucket("data", json!({}));
    kept["metadata"]["annotations"] = json!({
        "argocd.argoproj.io/sync-options": "Prune=false", "helm.sh/resource-policy": "keep", "kustomize.toolkit.fluxcd.io/prune": "disabled",
    });
    objects.extend([
        node_set("spare", json!({"deletionProtection": true, "deletionPolicy": "Orphan"})),
        kept,
        storage("shared", json!({"bucketRef": {"name": "example-checkpoints"}, "mountPath": "/data/shared"})),
        BUCKET.with(json!({
            "deletionProtection": true, "hierarchicalNamespace": null, "versioning": {"enabled": true}, "softDeletePolicy": {"retentionDurationSeconds": 2_592_000},
            "iamConfiguration": {"publicAccessPrevention": "enforced"}, "lifecycle": rules(730),
        })),
        FILESTORE.with(json!({"finalBackup": true})),
        TPU.with(json!({})),
        SIZED_POOL.with(json!({})),
        JOB.with(json!({})),
    ]);
    objects
}

fn rules(age: u32) -> Value {
    let rule =
        |prefix: &str, age| json!({"action": {"type": "Delete"}, "condition": {"age": age, "matchesPrefix": [prefix]}});
    json!({"rule": [rule("logs/of/every/job/", 30), rule("scratch/of/every/user/", 7), rule("checkpoints/", age)]})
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
    world.cloud.example_project();
    let apis = [
        "hypercomputecluster",
        "compute",
        "file",
        "lustre",
        "storage",
        "tpu",
        "container",
        "batch",
        "cloudresourcemanager",
        "logging",
        "monitoring",
    ];
    let machines = json!({"us-central1-a": ["n2-standard-2", "n2-standard-4", "n2-standard-8", "v5p-8", "n2-standard-32", "a3-megagpu-8g"]});
    let project =
        json!({"apis": apis, "bindings": {"user:you@example.com": ["roles/owner"]}, "machineTypes": machines});
    world.cloud.project("example-project", project);
    world.cloud.take_writes();
    world
}

/// The repository with a merge patch of some objects, by title. Null removes one, and "+" adds one.
pub fn edited(patches: &Value) -> Vec<Value> {
    let each = repository().into_iter().map(|mut object| {
        if let Some(patch) = patches.get(title(&object)) {
            json_patch::merge(&mut object, patch);
        }
        object
    });
    each.chain(patches.get("+").cloned()).filter(|object| !object.is_null()).collect()
}

fn folder_of(objects: &[Value]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (number, object) in objects.iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.yaml")), yaml(std::slice::from_ref(object))).unwrap();
    }
    folder
}

fn spec(title: &str, spec: Value) -> Value {
    json!({title: Value::from_iter([("spec", spec)])})
}

fn annotated(title: &str, key: &str, value: &str) -> Value {
    json!({title: {"metadata": {"annotations": {key: value}}}})
}

fn new(object: Value) -> Value {
    Value::from_iter([("+", object)])
}

fn reserved() -> Value {
    node_set("new", json!({"compute": {"onDemand": null, "reserved": {"reservation": "h200"}}}))
}

fn schedule(replicas: u32) -> Value {
    spec(CPU, json!({"schedules": [{"schedule": "0 0 29 2 *", "duration": "4h", "replicas": replicas}]}))
}

/// Each with the exit code, and what the plan says.
#[rustfmt::skip]
pub fn mistakes() -> Vec<(Value, i32, &'static str)> {
    let removal = |title: &str| json!({title: null});
    let annotation = |title: &str, key: &str, value: &str| annotated(title, &format!("hypercompute.dev/{key}"), value);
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

        (schedule(0), 3, "schedules[0]: 2 replicas → 0 whenever 0 0 29 2 * for 4h opens [KillsJobs]"),
        (schedule(6400), 3, "schedules[0]: 6400 replicas → 2 whenever 0 0 29 2 * for 4h closes [KillsJobs]"),
        (json!({CPU: {"spec": {"replicas": 1}}, TRAIN: {"spec": {"paused": true}}}), 3, "replicas: 2 → 1 [KillsJobs]"),
        (new(with(&example()[3], json!({"replicas": 3}))), 1, "has this object too, and says something else"),
        (json!({CPU: {"apiVersion": "hypercompute.io/v1alpha1"}}), 1, "write hypercompute.dev/v1alpha1"),
        (annotated(TRAIN, "argocd.argoproj.io/sync-options", "Force=true"), 3, "sync-options: Force=true [WeakensGuard]"),
        (annotated(GPU, "argocd.argoproj.io/sync-options", "Validate=false,Replace=true"), 3, "Replace=true [WeakensGuard]"),
        (annotated(GPU, "argocd.argoproj.io/hook", "Sync"), 3, "hook: Sync [WeakensGuard]"),
        (annotated(GPU, "helm.sh/hook", "pre-upgrade"), 3, "hook: pre-upgrade [WeakensGuard]"),
        (annotated(GPU, "kustomize.toolkit.fluxcd.io/force", "Enabled"), 3, "force: Enabled [WeakensGuard]"),
        (annotation(TRAIN, "keep", "true"), 3, "keep: true [WeakensGuard]"),
        (annotation(TRAIN, "approved-by", "someone"), 3, "approved-by: someone [WeakensGuard]"),
        (json!({DATA: {"metadata": {"annotations": null}}}), 3, "sync-options: Prune=false [WeakensGuard]"),
        (annotated(DATA, "helm.sh/resource-policy", ""), 3, "resource-policy: keep [WeakensGuard]"),
        (annotated(DATA, "kustomize.toolkit.fluxcd.io/prune", "enabled"), 3, "prune: disabled → enabled [WeakensGuard]"),
        (spec(TRAIN, json!({"approval": "Never"})), 3, "approval: Disruptive → Never [WeakensGuard]"),
        (spec(BUCKET.title, json!({"versioning": null})), 3, "versioning.enabled: true [WeakensGuard]"),
        (spec(BUCKET.title, json!({"softDeletePolicy": {"retentionDurationSeconds": 0}})), 3, "2592000 → 0 [WeakensGuard]"),
        (spec(BUCKET.title, json!({"iamConfiguration": {"publicAccessPrevention": "inherited"}})), 3, "enforced → inherited [WeakensGuard]"),
        (new(node_set("new", json!({"disruption": "Immediate"}))), 3, "+ disruption: Immediate [WeakensGuard]"),
        (new(node_set("new", json!({"maxWait": "1s"}))), 3, "+ maxWait: 1s [WeakensGuard]"),
        (new(named(TPU.with(json!({"approval": "Never"})), "new")), 3, "+ approval: Never [WeakensGuard]"),
        (new(bucket("new", json!({"deletionProtection": false}))), 3, "+ deletionProtection: false [WeakensGuard]"),
        (new(named(BUCKET.with(json!({"deletionProtection": false})), "new-bucket")), 3, "+ deletionProtection: false [WeakensGuard]"),
        (spec(SIZED_POOL.title, json!({"config": {"resourceLabels": {"cost": "a"}}})), 3, "cost: a [KillsJobs]"),
        (spec(BUCKET.title, json!({"lifecycle": rules(17)})), 3, r#""age":17,"#),
        (spec(CPU, json!({"compute": {"onDemand": {"machineType": "n2-standrad-8"}}})), 1, "n2-standrad-8 in us-central1-a: Google doesn't offer"),
        (new(with(&reserved(), json!({"compute": {"reserved": {"reservation": "none"}}}))), 1, "The reservation doesn't exist."),
        (new(with(&reserved(), json!({"bootDisk": {"type": "pd-ssd"}}))), 1, "a3-ultragpu-8g machines, which need bootDisk.type: hyperdisk-balanced"),
        (window("0 22 1-7 * SAT", "4h"), 1, r#"write "0 22 * * SAT#1""#),
    ]
}

/// Edits that are no mistake, each with what the plan says.
#[rustfmt::skip]
pub fn sound_edits() -> Vec<(Value, &'static str)> {
    vec![
        (json!({}), "No changes to 13 objects."),
        (spec(GPU, json!({"replicas": 6})), "Nodes: 10 (at most 22) → 12 (at most 24)\nGPUs: 32 (at most 128) → 48 (at most 144)\n"),
        (spec(GPU, json!({"replicas": 40})), "WaitingForLimit: "),
        (spec(TRAIN, json!({"labels": null})), "- labels.team: research [Harmless]"),
        (spec(TRAIN, json!({"approval": "Always", "limits": {"nodes": 30}, "maintenanceWindows": [{"schedule": "0 22 * * sat", "duration": "120m"}]})), "No changes"),
        (spec(GPU, json!({"maxWait": "720m", "approval": "Disruptive"})), "No changes"),
        (json!({"NodeSet/spare": null}), "Nothing is removed from the cloud, as deletionPolicy is Orphan."),
        (json!({DATA: {"metadata": {"name": "files"}, "spec": {"resourceId": "data"}}}), "Deletes 1 object."),

        (schedule(2), "No changes"),
        (json!({CPU: {"spec": {"replicas": 3}}, TRAIN: {"spec": {"paused": true}}}), "replicas: 2 → 3 [Harmless]"),
        (new(example()[3].clone()), "No changes"),
        (annotated(TRAIN, "argocd.argoproj.io/sync-options", "Prune=false"), "No changes"),
        (annotated(DATA, "argocd.argoproj.io/sync-options", "Prune=false,Delete=false"), "No changes"),
        (spec(BUCKET.title, json!({"softDeletePolicy": {"retentionDurationSeconds": 5_184_000}})), "2592000 → 5184000 [Harmless]"),
        (spec(BUCKET.title, json!({"lifecycle": rules(731)})), r#""age":730,"#),
        (new(node_set("new", json!({"disruption": "WhenRemovedNodesIdle", "approval": "Always"}))), "+ nodeSet/new"),
        (new(named(TPU.with(json!({"approval": "Automatic"})), "new")), "+ node"),
        (new(bucket("new", json!({}))), "+ storage/new"),
        (new(named(BUCKET.with(json!({"deletionProtection": null})), "new-bucket")), "+ bucket"),
        (spec(SIZED_POOL.title, json!({"nodeCount": 3})), "nodeCount: 2 → 3 [Harmless]"),
        (new(with(&reserved(), json!({"bootDisk": {"type": "hyperdisk-balanced"}}))), "+ nodeSet/new"),
        (spec(TPU.title, json!({"maintenanceWindows": [{"schedule": "0 22 * * SAT#1", "duration": "4h"}]})), "No changes"),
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
        let gate = "plan -f - --live --fail-on WeakensGuard";
        let live = run(&mut in_world(&world, gate), &files).ok();
        assert_says(&live, &["and not in the files:\n    ~ disruption: WhenIdle → Immediate [WeakensGuard]"]);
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
    let overlay = folder_of(&example());
    let kustomization = "{apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization, resources: [0.yaml]}";
    fs::write(overlay.path().join("kustomization.yaml"), kustomization).unwrap();
    let others = "plan -f examples/argocd --base examples/argocd --fail-on KillsJobs";
    assert_says(&run(&mut hypercompute(&cloud, others), "").err, &["only objects of other kinds"]);
    fs::create_dir(nested.path().join("inner")).unwrap();
    fs::write(nested.path().join("inner/all.yaml"), yaml(&example())).unwrap();
    for (flags, says) in [
        ("--prune", "add --base or --live"),
        ("--fail-on KillsJobs", "add --base or --live"),
        ("-l team=nobody", "the selector matches none"),
        ("--allow nodeset/gpu:KillsJobs", "--fail-on"),
        ("--fail-on KillsJobs --allow nodeset/gpu", "write KIND/NAME:EFFECT"),
        ("--fail-on KillsJobs --allow nodset/gpu:KillsJobs", "the kind must be"),
        (&format!("-f {}", overlay.path().display()), "kubectl kustomize"),
        (&format!("-f {}/kustomization.yaml", overlay.path().display()), "kubectl kustomize"),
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
    let buckets =
        (0..600).map(|number| named(BUCKET.with(json!({"deletionProtection": true})), &format!("bucket-{number}")));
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
    let play_allowing = |name: &str, objects: &[Value], allowed: &str| {
        fs::write(folder.path().join("clusters/train.yaml"), yaml(objects)).unwrap();
        let mut bash = Command::new("bash");
        bash.args(["-ec", &format!("hypercompute() {{ '{BINARY}' \"$@\"; }}\n{}", text(&step(name)["run"]))]);
        bash.envs(in_world(&world, "").get_envs().map(|(name, value)| (name, value.unwrap())));
        run(bash.env("NAMESPACE", &world.k8s.name).env("ALLOWED", allowed).current_dir(folder.path()), "")
    };
    let play = |name: &str, objects: &[Value]| play_allowing(name, objects, "");
    assert_says(&play("Check the project", &example()).ok(), &["0 failed"]);
    play("Plan", &example()).ok();
    assert_eq!(play("Plan", &[&example()[..2], &example()[3..]].concat()).code, 3);
    assert_says(
        &fs::read_to_string(folder.path().join("plan.md")).unwrap(),
        &["`storage/scratch`", "**DestroysData**"],
    );
    let allowed = "storageresource/scratch:DestroysData";
    play_allowing("Plan", &[&example()[..2], &example()[3..]].concat(), allowed).ok();
    assert_says(
        &fs::read_to_string(folder.path().join("plan.md")).unwrap(),
        &["Passed by --allow: StorageResource/scratch:DestroysData."],
    );
}

#[test]
fn what_was_merged_and_still_waits_fails_no_later_request() {
    let world = World::new();
    let gpu = with(&example()[4], json!({"approval": "Disruptive"}));
    world.together(|| drop(kubectl_apply(&world, &yaml(&[&example()[..4], std::slice::from_ref(&gpu)].concat()), "")));
    world.k8s.all_ready();
    world.cloud.job("cpu-1", true);
    let mut merged = example_with(CPU, json!({"replicas": 1}));
    merged[4] = with(&gpu, json!({"startupScript": "one"}));
    merged.push(node_set("stalled", json!({"compute": {"onDemand": {"zone": "us-central1-b"}}})));
    kubectl_apply(&world, &yaml(&merged), "");
    world.k8s.wait(CPU, "WaitingForJobs");
    world.k8s.wait(GPU, "WaitingForApproval");
    world.k8s.wait("NodeSet/stalled", "InvalidSpec");

    let base = folder_of(&merged);
    let pending = "Already pending before these files:\n    ~ replicas: 2 → 1 [KillsJobs]";
    for past in ["--live".to_owned(), format!("--base {}", base.path().display())] {
        for (index, edit, allow, code, says) in [
            (3, json!({}), "", 0, "No changes to 6 objects. Already pending: 2 changes."),
            (3, json!({"labels": {"a": "1"}}), "", 0, pending),
            (
                4,
                json!({"labels": {"a": "1"}}),
                "",
                0,
                "1 change to 1 of 6 objects: 1 Harmless. Already pending: 2 changes.",
            ),
            (3, json!({"replicas": 0}), "", 3, "--fail-on names KillsJobs"),
            (3, json!({"disruption": "Immediate"}), "", 3, "--fail-on names KillsJobs"),
            (4, json!({"startupScript": "two"}), "", 3, "--fail-on names RestartsNodes"),
            (5, json!({"replicas": 3}), "", 1, "InvalidSpec"),
            (4, json!({"replicas": 1}), "", 3, pending),
            (
                4,
                json!({"replicas": 1}),
                "--allow hcns/gpu-spot:KillsJobs",
                0,
                "Passed by --allow: NodeSet/gpu-spot:KillsJobs.",
            ),
            (
                4,
                json!({"replicas": 1}),
                "--allow nodeset/cpu:KillsJobs",
                3,
                "--allow NodeSet/cpu:KillsJobs matches no change",
            ),
            (4, json!({"replicas": 1}), "--allow other/nodeset/gpu-spot:KillsJobs", 3, "matches no change"),
            (
                4,
                json!({"replicas": 1, "startupScript": "two"}),
                "--allow nodeset/gpu-spot:KillsJobs",
                3,
                "names RestartsNodes.",
            ),
        ] {
            let mut files = merged.clone();
            files[index] = with(&files[index], edit.clone());
            let command = format!("plan -f - {past} --prune --fail-on KillsJobs,RestartsNodes {allow}");
            let run = run(&mut in_world(&world, &command), yaml(&files));
            assert!(
                run.code == code && run.out.contains(says),
                "{edit} {command} gave {}:\n{}{}",
                run.code,
                run.out,
                run.err
            );
        }
    }
}

#[test]
fn provider_configs_are_judged_with_the_objects_that_use_them() {
    let world = World::on(ControlPlane::with_crds().into());
    let config = |name: &str, spec: Value| {
        let usual = json!({"allowedNamespaces": [world.k8s.name, "other"], "allowedProjects": ["example-project"], "identity": {"operator": {}}});
        with(
            &json!({"apiVersion": "hypercompute.dev/v1alpha1", "kind": "ProviderConfig", "metadata": {"name": name}, "spec": usual}),
            spec,
        )
    };
    let tpu = |config: &str| TPU.with(json!({"providerConfigRef": {"name": config}}));
    let (team, spare) = (config("team", json!({})), config("spare", json!({})));
    let merged = [team.clone(), spare.clone(), tpu("team")];
    world.together(|| drop(kubectl_apply(&world, &yaml(&merged), "")));
    world.k8s.wait(TPU.title, "UpToDate");
    let base = folder_of(&merged);
    let edited = |spec: Value| vec![config("team", spec), spare.clone(), tpu("team")];
    let another = json!({"identity": {"operator": null, "impersonate": {"serviceAccount": account("admin")}}});
    for past in ["--live".to_owned(), format!("--base {}", base.path().display())] {
        for (files, code, says) in [
            (merged.to_vec(), 0, "No changes"),
            (edited(json!({"allowedNamespaces": [world.k8s.name]})), 0, "No changes"),
            (vec![team.clone(), spare.clone(), tpu("spare")], 0, "No changes"),
            (edited(json!({"allowedNamespaces": ["*"]})), 3, "other → * [WeakensGuard]"),
            (
                edited(json!({"allowedProjects": ["example-project", "more-projects"]})),
                3,
                "more-projects [WeakensGuard]",
            ),
            (edited(another.clone()), 3, "~ identity"),
            ([&merged[..], &[config("third", json!({}))]].concat(), 3, "+ allowedNamespaces"),
            (vec![team.clone(), tpu("team")], 3, "- ProviderConfig/spare [WeakensGuard]"),
            (vec![spare.clone(), tpu("team")], 1, "ProviderConfig team would be deleted"),
            (vec![team.clone(), spare.clone(), tpu("taem")], 1, "there is no ProviderConfig taem"),
            (edited(json!({"allowedNamespaces": ["other"]})), 1, "doesn't allow the namespace"),
            (edited(json!({"allowedProjects": []})), 1, "doesn't allow the project"),
        ] {
            let run = run(&mut in_world(&world, &format!("plan -f - {past} {GATE}")), yaml(&files));
            assert!(
                run.code == code && run.out.contains(says),
                "{says} with {past} gave {}:\n{}{}",
                run.code,
                run.out,
                run.err
            );
        }
    }
    // The team's own files have none, and prune none of the administrator's.
    let live = |files: &[Value]| run(&mut in_world(&world, &format!("plan -f - --live {GATE}")), yaml(files));
    live(&[tpu("team")]).ok();
    assert_eq!(live(&[tpu("taem")]).code, 1);
    // The administrator's files have only ProviderConfigs, and no namespace.
    let narrowed = yaml(&[config("team", json!({"allowedNamespaces": ["other"]})), spare]);
    let mut elsewhere = hypercompute(&world.cloud, &format!("plan -f - --live {GATE}"));
    let Run { code, out, .. } = run(elsewhere.env("KUBECONFIG", world.k8s.plane.sandbox().kubeconfig()), narrowed);
    assert!(code == 1 && out.contains("doesn't allow the namespace") && !out.contains("Deletes"), "{out}");
    for title in ["providerconfig/spare", "tpunode/finetune"] {
        world.k8s.kubectl(&format!("annotate {title} argocd.argoproj.io/tracking-id=team:{title}")).unwrap();
    }
    assert_says(&live(&[tpu("team")]).out, &["- ProviderConfig/spare [WeakensGuard]"]);
}
