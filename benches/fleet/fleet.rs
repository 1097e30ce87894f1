//! Many clusters, and one large one.

use std::{sync::OnceLock, time::Duration};

use serde_json::{Value, json};

use crate::{
    floor,
    harness::{
        manifests::{named, read, with},
        text,
    },
    rig::{Rig, clusters, report, timed, until},
};

const IDLE_RESYNC: Duration = Duration::from_mins(1);

/// What it took to make a fleet Ready.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    cpu_seconds: f64,
    mib: f64,
    writes_per_resource: f64,
}

/// Set once this run has measured it.
static AT_TEN_THOUSAND: OnceLock<Cost> = OnceLock::new();

/// Returns the rig with everything Ready. The objects stand for this many `resources`.
#[expect(clippy::cast_precision_loss, reason = "the counts are small")]
fn create(objects: &[Value], resources: usize) -> (Rig, Cost) {
    let mut rig = Rig::new();
    rig.apply(objects);
    let before = rig.kubernetes_writes();
    let seconds = rig.profiled("the operator", |rig| {
        rig.start(&[]);
        rig.until_ready(objects.len());
    });
    let (cpu_seconds, mib, writes) = (rig.cpu_seconds(), rig.peak_mib(), rig.kubernetes_writes() - before);
    println!(
        "{} objects: Ready in {seconds:.1} s, with {cpu_seconds:.1} s of CPU, {mib:.1} MiB and {writes} Kubernetes writes",
        objects.len()
    );
    let calls = |method: &str| rig.metric("cloud_calls_total", method).unwrap();
    assert_eq!(
        ["POST", "PATCH", "PUT", "DELETE"].map(calls),
        [resources, 0, 0, 0],
        "one cloud write for each resource"
    );
    (rig, Cost { seconds, cpu_seconds, mib, writes_per_resource: writes as f64 / resources as f64 })
}

pub fn at_two_sizes() {
    let (_, small) = create(&clusters(100, 7, 2), 100);
    let objects = clusters(1000, 7, 2);
    let floor = floor::seconds(&objects);
    let (mut rig, cost) = create(&objects, 1000);
    assert_eq!(rig.k8s.unready(), [""; 0]);
    let large = AT_TEN_THOUSAND.get_or_init(|| cost);
    println!("  the floor: {floor:.1} s");
    report("Time over the floor's", large.seconds / floor);
    report("Kubernetes writes for each cluster", large.writes_per_resource);
    report("Time for ten times the objects", large.seconds / small.seconds);
    report("CPU for ten times the objects", large.cpu_seconds / small.cpu_seconds);
    restart_and_idle(&mut rig, 1000);
    edit_during_a_restart(&mut rig, 1000);
}

pub fn ten_times_as_many() {
    let large = AT_TEN_THOUSAND.get_or_init(|| create(&clusters(1000, 7, 2), 1000).1);
    let (_, huge) = create(&clusters(10_000, 7, 2), 10_000);
    report("Time over that for 10000 objects", huge.seconds / large.seconds);
    report("Peak memory over that for 10000 objects", huge.mib / large.mib);
}

pub fn of_several_kinds() {
    const EACH: usize = 500;
    let copies = |file: &str, spec: fn(usize) -> Value| {
        let example = read(&format!("examples/{file}.yaml")).remove(0);
        (0..EACH).map(move |number| named(with(&example, spec(number)), &format!("m{number}")))
    };
    let objects: Vec<_> = clusters(EACH / 10, 7, 2)
        .into_iter()
        .chain(copies("lasting-storage", |_| json!({})))
        .chain(copies("gke-node-pool", |number| json!({"cluster": format!("gke{number}")})))
        .chain(copies("batch-job", |_| json!({})))
        .collect();
    let floor = floor::seconds(&objects);
    let (_, cost) = create(&objects, EACH / 10 + 3 * EACH);
    println!("  the floor: {floor:.1} s, a ratio of {:.2}", cost.seconds / floor);
}

fn restart_and_idle(rig: &mut Rig, count: usize) {
    rig.cloud.take_calls();
    let before = rig.kubernetes_writes();
    let seconds = timed(|| {
        rig.start(&[&format!("--resync={}s", IDLE_RESYNC.as_secs())]);
        until(|| rig.passes() >= count);
    });
    rig.cloud.assert_no_writes();
    println!(
        "A restart checks all in {seconds:.1} s, with {} writes and {:.0} MiB",
        rig.kubernetes_writes() - before,
        rig.peak_mib()
    );

    let cpu = rig.cpu_seconds();
    std::thread::sleep(IDLE_RESYNC * 2);
    let calls = rig.cloud.take_calls();
    assert!(rig.kubernetes_writes() == before && calls.iter().all(|call| call["method"] == "GET"), "it wrote at rest");
    let count_of = |is_it: fn(&str) -> bool| calls.iter().filter(|call| is_it(text(&call["path"]))).count();
    let (pages, nodes) = (count_of(|path| path.ends_with("/clusters")), count_of(|path| path.ends_with("/nodes")));
    let time = |call: &Value| text(&call["time"]).parse::<jiff::Timestamp>().unwrap();
    let mut tenths = [0; 20];
    for call in calls.iter().filter(|call| text(&call["path"]).ends_with("/nodes")) {
        let tenth =
            time(call).duration_since(time(&calls[0])).unsigned_abs().as_millis() * 10 / IDLE_RESYNC.as_millis();
        tenths[usize::try_from(tenth).unwrap().min(19)] += 1;
    }
    println!(
        "Two idle resyncs: {} writes, {pages} pages of clusters, {nodes} ListNodes ({} to {} a tenth of a resync), {} other calls, {:.1} s of CPU, {:.0} MiB",
        rig.kubernetes_writes() - before,
        tenths.iter().min().unwrap(),
        tenths.iter().max().unwrap(),
        calls.len() - pages - nodes,
        rig.cpu_seconds() - cpu,
        rig.peak_mib(),
    );
}

fn edit_during_a_restart(rig: &mut Rig, count: usize) {
    // With calls as slow as Google's, there is a backlog to get past.
    rig.cloud.set(json!({"latencyMs": 300}));
    rig.start(&[]);
    until(|| rig.metric("leader", "").is_some());
    let seconds = rig.resize("NodeSet/c999-set0", 3);
    let (done, rest) = (rig.passes(), timed(|| until(|| rig.passes() > count)));
    assert_eq!(rig.cloud.take_writes(), ["PATCH nodeSets"]);
    println!(
        "An edit during a restart is Ready in {seconds:.1} s, after {done} of {count} checks; the rest take {rest:.1} s more"
    );
}

pub fn one_large_cluster() {
    let mut rig = Rig::new();
    rig.start(&[]);
    // The history grows with the number of requests, up to its limit, and not with the number of nodes.
    let size = |mut object: Value| {
        object["status"].as_object_mut().unwrap().remove("history");
        object["status"].to_string().len()
    };
    let status_sizes = |rig: &Rig| ["Cluster/c0", "NodeSet/c0-set0"].map(|title| size(rig.k8s.get(title)));
    let (small, large) = (clusters(1, 100, 2), clusters(1, 100, 200));
    // The first update notes each set's image, so both sizes are reached by one.
    rig.apply(&clusters(1, 100, 1));
    rig.until_ready(small.len());
    rig.apply(&small);
    until(|| rig.metric("nodes", "ACTIVE") == Some(200) && rig.k8s.unready().is_empty());
    let before = status_sizes(&rig);
    rig.apply(&large);
    until(|| rig.metric("nodes", "ACTIVE") == Some(20_000) && rig.k8s.unready().is_empty());
    println!(
        "Bytes in the status of a Cluster and of a NodeSet, less the history: {before:?} with 200 nodes, {:?} with 20000",
        status_sizes(&rig)
    );

    // Only the digits of the counts may grow.
    assert!(status_sizes(&rig).iter().zip(before).all(|(large, small)| *large <= small + 20));

    rig.cloud.take_writes();
    rig.apply(&large[3..53].iter().map(|set| with(set, json!({"replicas": 199}))).collect::<Vec<_>>());
    until(|| rig.metric("nodes", "ACTIVE") == Some(19_950) && rig.k8s.unready().is_empty());
    assert_eq!(rig.cloud.take_writes(), ["PATCH nodeSets"]);
    println!("Edits to 50 NodeSets are one PATCH");
    report("Peak MiB", rig.peak_mib());
}
