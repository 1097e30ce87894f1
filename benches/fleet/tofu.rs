//! The same 200 clusters, made by OpenTofu and by the operator.

use std::{collections::HashMap, fs};

use serde_json::{Value, json};

use crate::{
    floor,
    harness::{
        Cloud,
        clients::Tofu,
        items,
        manifests::{example, named, with},
    },
    rig::{Rig, peak_mib_of, report, timed, until},
};

const COUNT: usize = 200;
/// The steps of each create.
const STEPS: usize = 7;

/// Has the emulator's create of such a cluster take two seconds.
fn slow_down(cloud: &Cloud) {
    cloud.set(json!({"stepMs": 2000_usize.div_ceil(STEPS), "pageSize": 500}));
}

fn check(cloud: &Cloud) {
    let creates = cloud.take_write_calls();
    assert_eq!((creates.len(), cloud.operations()), (COUNT, vec!["create".to_owned(); COUNT]));
    assert_eq!(
        items(&creates[0]["reply"]["metadata"]["progress"]["steps"]).len(),
        STEPS,
        "an operation takes two seconds"
    );
}

/// The seconds, and the sum of the peak memory of OpenTofu and of the providers that run beside it.
fn with_opentofu() -> (f64, f64) {
    let cloud = Cloud::start();
    slow_down(&cloud);
    let tofu = Tofu::new(&cloud, "cluster");
    let (home, file) = (tofu.confinement.home(), tofu.confinement.home().join("main.tf"));
    let many = format!("count = {COUNT}\ncluster_id = \"c${{count.index}}\"");
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("cluster_id  = \"train\"", &many)).unwrap();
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
    (seconds, peak)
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

pub fn side_by_side() {
    let (their_seconds, their_memory) = with_opentofu();
    let objects: Vec<_> = (0..COUNT).flat_map(objects).collect();
    let (applying, floor) = floor::seconds(&objects);
    println!(
        "With no operator, applying {} objects takes {applying:.1} s, and the floor {floor:.1} s more",
        objects.len()
    );
    let mut rig = Rig::new();
    slow_down(&rig.cloud);
    rig.start(&[]);
    rig.until_ready(0);
    let seconds = timed(|| {
        rig.apply(&objects);
        rig.until_ready(objects.len());
    });
    check(&rig.cloud);
    println!(
        "OpenTofu: {their_seconds:.1} s and {their_memory:.0} MiB. The operator, from the first apply: {seconds:.1} s and {:.0} MiB",
        rig.peak_mib()
    );
    report("Time over OpenTofu's", seconds / their_seconds, 0.5);
    report("Memory over OpenTofu's", rig.peak_mib() / their_memory, 0.1);
}
