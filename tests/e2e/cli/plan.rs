//! `hypercompute plan`

use serde_json::json;

use super::*;
use crate::{
    harness::manifests::*,
    kinds::{ADMIN, JOB, POOL, SIZED_POOL, TPU},
};

fn plan(cloud: &Cloud, flags: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut hypercompute(cloud, &format!("plan -f - {flags}")), input)
}

fn edited_example() -> Vec<Value> {
    let mut objects = example_with(CPU, json!({"replicas": 1, "startupScript": SECRET}));
    objects[0] = cluster(json!({"labels": {"team": "infra"}, "description": "a | `b` \u{1b}[2J <i>"}));
    objects.push(bucket("data", json!({})));
    objects
}

#[test]
fn it_shows_what_the_operator_then_does_and_writes_nothing() {
    let world = World::example();
    let flags = format!("-n {} --detailed-exitcode", world.k8s.name);
    assert!(
        plan(&world.cloud, &flags, yaml(&example()))
            .ok()
            .starts_with("No changes to 5 objects.\nFields that you removed are not shown.")
    );

    world.cloud.job("cpu-1", true);
    world.cloud.job("gpuspot-0", true);
    let input = yaml(&edited_example());
    let run = plan(&world.cloud, &flags, &input);
    assert_eq!((run.code, &*run.err), (2, ""));
    assert_says(
        &run.out,
        &[
            "Cluster/train\n  ~ description: Model training → a | `b`  [2J <i> [Harmless]\n  ~ labels.team: research → infra [Harmless]\n",
            "NodeSet/cpu\n  ~ replicas: 2 → 1 [KillsJobs]\n  + startupScript [RestartsNodes]\n  1 busy node at stake: train-cpu-1\n  WaitingForJobs: ",
            "7 changes to 3 of 6 objects: 1 KillsJobs, 1 RestartsNodes, 5 Harmless.",
        ],
    );
    assert!(!run.out.contains(SECRET) && !run.out.contains('\x1b'));
    assert_eq!(plan(&world.cloud, &format!("-n {}", world.k8s.name), &input).code, 0);
    assert_says(
        &plan(&world.cloud, &format!("{flags} -o markdown"), &input).out,
        &[
            "| Change | `replicas` | `2` | `1` | **KillsJobs** |",
            "| `Model training` | `` a \\| `b`  [2J <i> `` |",
            "> 1 busy node at stake",
        ],
    );
    let report = plan(&world.cloud, &format!("{flags} -o json"), &input).json();
    world.cloud.assert_no_writes();

    let cpu = items(&report["objects"]).iter().find(|entry| entry["object"] == CPU).unwrap();
    assert_eq!(cpu["busyNodes"], json!({"count": 1, "first": ["train-cpu-1"]}));
    world.together(|| {
        world.k8s.apply(&edited_example());
        world.k8s.patch(TRAIN, json!({"mode": "Observe"}));
    });
    for entry in items(&report["objects"]).iter().filter(|entry| entry["changes"] != json!([])) {
        assert_eq!(world.k8s.wait(text(&entry["object"]), "Observing")["status"]["plan"]["changes"], entry["changes"]);
    }
}

#[test]
fn on_a_terminal_it_is_in_colour_unless_told_not_to_be_and_fits_80_columns() {
    let cloud = Cloud::start();
    let mut command = hypercompute(
        &cloud,
        "plan -f examples/slurm-cluster.yaml -f examples/tpu-node.yaml -f tests/e2e/cli/refused.yaml",
    );
    let coloured = on_a_terminal(&command);
    let plain = on_a_terminal(command.env("NO_COLOR", "1"));
    assert!(coloured.contains("\x1b[32m+") && !plain.contains('\x1b'));
    assert_eq!(without_escapes(&coloured), plain);
    assert!(plain.lines().all(|line| line.chars().count() <= 80), "{plain}");
}

#[test]
fn a_terminal_is_not_given_a_manifests_escapes_to_obey() {
    let (cloud, folder) = (Cloud::start(), TempDir::new().unwrap());
    let file = folder.path().join("cluster.json");
    fs::write(&file, cluster(json!({"odd\u{1b}[2J": 1})).to_string()).unwrap();
    let screen = on_a_terminal(&hypercompute(&cloud, &format!("plan -f {}", file.display())));
    assert!(screen.contains("spec.odd") && !screen.contains("\x1b[2J"), "{screen:?}");
}

#[test]
fn it_plans_every_kind_from_creation_to_change() {
    let world = JOB.world(json!({}));
    let (subjects, flags) = ([&JOB, &TPU, &SIZED_POOL, &ADMIN], format!("-n {}", world.k8s.name));
    let objects = subjects.map(|subject| subject.with(json!({})));
    let creations = ["+ job: tokenize", "+ node: finetune", "+ nodePool: hugepages", "+ cluster: datacenter"];
    assert_says(&plan(&world.cloud, &flags, yaml(&objects)).ok(), &creations);
    world.k8s.apply(&objects);
    for subject in subjects {
        world.k8s.wait(subject.title, subject.settled());
    }
    assert_says(
        &plan(&world.cloud, &flags, yaml(&objects)).ok(),
        &["No changes to 4 objects.", "A job that exists is not compared"],
    );

    let edited = [
        JOB.with(json!({"cancel": true})),
        TPU.with(json!({"acceleratorType": "v5p-16"})),
        SIZED_POOL.with(json!({"nodeCount": 1, "approval": "Disruptive"})),
        ADMIN.with(json!({"controlPlaneNode": {"cpus": 8}})),
    ];
    let run = plan(&world.cloud, &flags, yaml(&edited));
    let says = [
        "cancel: false → true [KillsJobs]",
        "InvalidSpec: The resource in the cloud differs in acceleratorType",
        "nodeCount: 2 → 1 [KillsJobs]",
        "needs approval because approval is Disruptive.\n",
        "controlPlaneNode.cpus: 4 → 8 [RestartsNodes]",
    ];
    assert_says(&run.out, &says);
    assert_eq!(run.code, 1);

    // In another namespace they are other objects, and a size that can't be read is an error.
    assert_says(&plan(&world.cloud, "", yaml(&objects[1..2])).out, &["OwnedByOther", "check --namespace"]);
    world.cloud.fault(json!({"pathContains": "instanceGroupManagers"}));
    assert_eq!(plan(&world.cloud, &flags, yaml(&objects[2..3])).code, 1);
    world.cloud.clear_faults();
    POOL.delete(&world);
}

#[test]
fn it_reads_what_kubectl_reads() {
    let world = World::example();
    world.k8s.patch(TRAIN, json!({"paused": false, "approval": "Always"}));
    world.k8s.patch(CPU, json!({"replicas": 1}));
    world.k8s.wait(CPU, "WaitingForApproval");
    let mut objects = example_with(CPU, json!({"replicas": 1}));
    objects[0]["spec"]["approval"] = "Always".into();
    let (clean, flags) = (yaml(&objects), format!("-n {} -o json", world.k8s.name));
    let expected = plan(&world.cloud, &flags, &clean).json()["objects"].take();
    assert_says(&expected.to_string(), &[r#""from":"2","path":"replicas","to":"1""#]);

    let others = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: x}\n---\napiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata: {name: train}\n";
    let lines = |objects: &[Value]| objects.iter().map(Value::to_string).collect::<Vec<_>>().join("\n");
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    let variants: [(&str, Vec<u8>); 9] = [
        ("CRLF and a BOM", format!("\u{feff}{}", clean.replace('\n', "\r\n")).into()),
        ("UTF-16", format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        (
            "comments and empty documents",
            format!("# first\n---\n---\n# nothing\n{}\n---\n", clean.replace("kind: NodeSet", "kind: NodeSet # one"))
                .into(),
        ),
        (
            "other kinds, and no for false",
            format!("{}{others}", clean.replace("deletionProtection: false", "deletionProtection: no")).into(),
        ),
        ("an octal number", clean.replace("capacityGb: 18000", "capacityGb: 043120").into()),
        ("a List", yaml(std::slice::from_ref(&list)).into()),
        ("a List in JSON, with tabs", format!("{list:#}").replace("  ", "\t").into()),
        ("one JSON object after another", lines(&objects).into()),
        ("an object twice", format!("{clean}---\n{clean}").into()),
    ];
    for (name, bytes) in variants {
        assert_eq!(plan(&world.cloud, &flags, bytes).json()["objects"], expected, "{name}");
    }
    // These have their statuses, which show that the change is pending already.
    let live = world.k8s.kubectl("get hcc,hcns,hcsr -o yaml --show-managed-fields").unwrap();
    let found = plan(&world.cloud, &flags, live).json()["objects"].to_string();
    assert_eq!(found, expected.to_string().replace(r#""path":"replicas","#, r#""path":"replicas","pending":true,"#));

    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("members")).unwrap();
    for (file, text) in
        [("a.yml", yaml(&objects[..1])), ("members/b.json", lines(&objects[1..])), ("README.md", "# Not: [yaml".into())]
    {
        fs::write(folder.path().join(file), text).unwrap();
    }
    let in_folder = |more: &str| {
        run(hypercompute(&world.cloud, &format!("plan -f . {flags} {more}")).current_dir(folder.path()), "").json()
    };
    assert_eq!((items(&in_folder("")["objects"]).len(), &in_folder("-R")["objects"]), (1, &expected));

    // Only a status knows what an earlier spec declared.
    let over_live = |objects: &[Value]| {
        plan(
            &world.cloud,
            &format!("-n {}", world.k8s.name),
            format!("{}---\n{}", yaml(&world.k8s.all()), yaml(objects)),
        )
    };
    objects[0]["spec"]["labels"].take();
    let out = over_live(&objects[..4]).ok();
    assert_says(&out, &["- labels.team: research", "pruning would delete them: NodeSet/gpu-spot."]);
    assert!(!out.contains("not shown"));
    assert_says(
        &plan(&world.cloud, &format!("-n {}", world.k8s.name), yaml(&objects[..4])).ok(),
        &["Not in the input: nodeSet/gpuspot."],
    );
    objects[0]["spec"]["resourceId"] = "other".into();
    objects[2]["spec"]["newLustre"]["filesystem"] = "other".into();
    assert_says(
        &over_live(&objects).out,
        &["spec.resourceId: resourceId is immutable", "newLustre.filesystem is immutable", "2 errors."],
    );
}

#[test]
fn what_admission_would_refuse_is_named_by_file_and_field_and_never_quoted() {
    let run = run(&mut hypercompute(&Cloud::start(), "plan --detailed-exitcode -f tests/e2e/cli/refused.yaml"), "");
    let says = [
        "NodeSet/gpu-spot would be refused (tests/e2e/cli/refused.yaml)\n  metadata.name: the ID in the cloud",
        "spec.replica: unknown field",
        "spec.labels.tier: must be a string: put it in quotes",
        "spec.taskGroups[0].taskSpec.runnables[0].container.password: write a Secret Manager name",
        "kind: write one of Cluster, NodeSet",
        "5 errors.",
    ];
    assert_says(&run.out, &says);
    assert!(run.code == 1 && !run.out.contains(SECRET));
}

#[test]
fn bad_input_is_an_error_that_names_the_cause() {
    let cloud = Cloud::start();
    let bomb = (1..12).fold("a0: &a0 [x]\n".to_owned(), |text, n| {
        format!("{text}a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))
    });
    let cases: [(&str, Vec<u8>, &str); 9] = [
        ("", vec![], "the input has no objects"),
        ("", format!("kind: A\ndata: [{SECRET}\nb: c").into(), "reading standard input"),
        ("", b"just: text".into(), "document 1: it has no apiVersion"),
        ("", b"kind: \xff".into(), "not UTF-8"),
        ("", vec![b' '; (16 << 20) + 1], "over 16 MiB"),
        ("", bomb.into(), "reading standard input"),
        ("-f missing.yaml", vec![], "reading missing.yaml: No such file"),
        ("--detailed-exitcode --outpt json", vec![], "unexpected argument"),
        ("", yaml(&example()[1..]).into(), "Cluster train is not in the input"),
    ];
    for (flags, input, says) in cases {
        let Run { code, out, err } = plan(&cloud, flags, input);
        assert_says(&format!("{out}{err}"), &[says]);
        assert!(code == 1 && !err.contains(SECRET), "{says}");
    }
    cloud.fault(json!({"status": "PERMISSION_DENIED", "message": "No."}));
    let run = plan(&cloud, "--detailed-exitcode", yaml(&example()));
    assert!(
        run.code == 1 && run.out.contains("PERMISSION_DENIED: No") && !run.out.contains("No changes"),
        "{}",
        run.out
    );
    assert!(!run.out.contains("operator"), "no operator is involved: {}", run.out);
}

#[test]
fn a_key_that_is_written_twice_is_read_as_kubectl_reads_it() {
    let world = World::new();
    let other = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: notes\n  labels: {app: a, app: b}\n---\n";
    let files = format!("{other}{}", yaml(&example()).replacen("  replicas: 2\n", "  replicas: 9\n  replicas: 3\n", 1));
    assert_says(&run(&mut in_world(&world, "plan -f -"), &files).ok(), &["nodeSet/cpu: replicas: 3"]);
    kubectl_apply(&world, &files, "");
    assert_eq!(world.k8s.get(CPU)["spec"]["replicas"], 3);
    world.operator.start();
}

#[test]
fn a_machine_type_is_looked_up_once_however_many_clusters_bring_it() {
    let cloud = Cloud::start();
    cloud.example_project();
    let clusters = ["a", "b", "c"].map(|name| named(cluster(json!({})), name));
    let base = TempDir::new().unwrap();
    let command = format!("plan -f - --base {}", base.path().display());
    run(&mut hypercompute(&cloud, &command), yaml(&clusters));
    let calls = cloud.take_calls();
    let lookups = calls.iter().filter(|call| text(&call["path"]).ends_with("/machineTypes/n2-standard-4"));
    assert_eq!(lookups.count(), 1);
}
