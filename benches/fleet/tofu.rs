//! The same 200 clusters, made by OpenTofu and by the operator.

use std::{collections::HashMap, fs};

use serde_json::{Value, json};

use crate::{
    harness::{
        Cloud,
        clients::Tofu,
        manifests::{example, named, with},
        output_of, title,
    },
    rig::{Rig, command, cpu_seconds_of_children, emulator, median, peak_mib_of, report, timed, until},
};

const COUNT: usize = 200;

fn check(cloud: &Cloud) {
    assert_eq!((cloud.take_write_calls().len(), cloud.operations()), (COUNT, vec!["create".to_owned(); COUNT]));
}

/// What it took to create the fleet, and then to add a node to one set.
struct Cost {
    seconds: f64,
    /// For OpenTofu, the sum of its own peak and those of the providers that run beside it.
    mib: f64,
    edit_seconds: f64,
    /// To show what that edit would do, before it is made.
    plan_seconds: f64,
}

/// Times an edit, which must come to one update.
fn one_update(cloud: &Cloud, edit: impl FnOnce()) -> f64 {
    let seconds = timed(edit);
    let [update] = cloud.take_write_calls().try_into().unwrap();
    assert_eq!(update["method"], "PATCH");
    seconds
}

fn with_opentofu() -> Cost {
    let cloud = emulator();
    let tofu = Tofu::new(&cloud, "cluster");
    let (home, file) = (tofu.confinement.home(), tofu.confinement.home().join("main.tf"));
    let many = format!("count = {COUNT}\ncluster_id = \"c${{count.index}}\"");
    let source = fs::read_to_string(&file).unwrap().replace("cluster_id  = \"train\"", &many);
    fs::write(&file, source.replace("= var.cpu_nodes", "= count.index == 0 ? var.cpu_nodes : 2")).unwrap();
    let mut peak = 0.0_f64;
    let seconds = timed(|| {
        std::thread::scope(|scope| {
            let (apply, mut is_its) =
                (scope.spawn(|| tofu.run("apply -auto-approve -parallelism=200").unwrap()), HashMap::new());
            until(|| {
                let processes = fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path());
                let its = processes.filter(|process| {
                    *is_its
                        .entry(process.clone())
                        .or_insert_with(|| fs::read_link(process.join("cwd")).is_ok_and(|cwd| cwd == home))
                });
                peak = peak.max(its.filter_map(|process| peak_mib_of(&process)).sum());
                apply.is_finished()
            });
        });
    });
    check(&cloud);
    let plan_seconds =
        timed(|| assert!(tofu.run("plan -parallelism=200 -var=cpu_nodes=3").unwrap().contains("1 to change")));
    let edit = || drop(tofu.run("apply -auto-approve -parallelism=200 -var=cpu_nodes=3").unwrap());
    Cost { seconds, mib: peak, plan_seconds, edit_seconds: one_update(&cloud, edit) }
}

/// The cluster of OpenTofu's fixture, as four objects.
fn objects(number: usize) -> [Value; 4] {
    let [cluster, home, _, cpu, gpu] = example().try_into().unwrap();
    let name = format!("c{number}");
    let member = |object: &Value, id: &str, spec| {
        named(
            with(&with(object, spec), json!({"clusterRef": {"name": name}, "resourceId": id})),
            &format!("{name}-{id}"),
        )
    };
    let filestore =
        json!({"filestore": "train-home", "tier": "ZONAL", "fileShares": [{"fileShare": "home", "capacityGb": 1024}]});
    [
        named(
            with(&cluster, json!({"network": {"existingNetwork": null, "newNetwork": {"network": "train-net"}}})),
            &name,
        ),
        member(&home, "home", json!({"existingFilestore": null, "newFilestore": filestore})),
        member(&cpu, "cpu", json!({})),
        member(&gpu, "gpu", json!({"replicas": 1, "slurm": {"maxDynamicNodeCount": 4}})),
    ]
}

fn with_the_operator(objects: &[Value]) -> Cost {
    let mut rig = Rig::new();
    rig.start(&[]);
    rig.until_ready(0);
    let seconds = rig.profiled("the operator", |rig| {
        rig.apply(objects);
        rig.until_ready(objects.len());
    });
    check(&rig.cloud);
    let edit = |object: &Value| {
        with(object, if title(object) == "NodeSet/c0-cpu" { json!({"replicas": 3}) } else { json!({}) })
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, serde_saphyr::to_string_multiple(&objects.iter().map(edit).collect::<Vec<_>>()).unwrap()).unwrap();
    let mut plan = command(&rig.cloud, "plan --live -n fleet");
    plan.arg("-f").arg(file.path()).env("KUBECONFIG", rig.k8s.plane.sandbox().kubeconfig());
    rig.cloud.take_calls();
    let children = cpu_seconds_of_children();
    let plan_seconds =
        rig.profiled("plan --live", |_| assert!(output_of(&mut plan).unwrap().contains("replicas: 2 → 3")));
    println!(
        "  and {:.1} s in plan itself, for {} calls",
        cpu_seconds_of_children() - children,
        rig.cloud.take_calls().len()
    );
    let edit_seconds = one_update(&rig.cloud, || _ = rig.resize("NodeSet/c0-cpu", 3));
    Cost { seconds, mib: rig.peak_mib(), plan_seconds, edit_seconds }
}

pub fn side_by_side() {
    let objects: Vec<_> = (0..COUNT).flat_map(objects).collect();
    let rounds = [(); 3].map(|()| {
        let (theirs, ours) = (with_opentofu(), with_the_operator(&objects));
        for (who, Cost { seconds, mib, edit_seconds, plan_seconds }) in [("OpenTofu", &theirs), ("The operator", &ours)] {
            println!("{who}: {seconds:.1} s and {mib:.0} MiB to create, {plan_seconds:.2} s to plan one edit, and {edit_seconds:.1} s to make it");
        }
        (theirs, ours)
    });
    let ratio = |figure: fn(&Cost) -> f64| median(rounds.iter().map(|(theirs, ours)| figure(ours) / figure(theirs)));
    report("Time to plan one edit over OpenTofu's, median", ratio(|cost| cost.plan_seconds));
    report("Time over OpenTofu's, median", ratio(|cost| cost.seconds));
    report("Memory over OpenTofu's, median", ratio(|cost| cost.mib));
    report("Time for one edit over OpenTofu's, median", ratio(|cost| cost.edit_seconds));
}
