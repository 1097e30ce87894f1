//! Many clusters, and one large one.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{
    floor,
    harness::{manifests::with, reason, text},
    rig::{Rig, clusters, report, timed, until},
};

/// The operator's default, in seconds.
const SETTLE: f64 = 2.0;
const IDLE_RESYNC: Duration = Duration::from_mins(1);

/// Returns the rig with everything Ready, and the seconds and CPU seconds that this took.
fn create(count: usize, memory_limit: f64) -> (Rig, f64, f64) {
    let (objects, mut rig) = (clusters(count, 7, 2), Rig::new());
    rig.apply(&objects);
    let before = rig.kubernetes_writes();
    let seconds = timed(|| {
        rig.start(&[]);
        rig.until_ready(objects.len());
    });
    let (cpu, writes) = (rig.cpu_seconds(), rig.kubernetes_writes() - before);
    assert_eq!(rig.k8s.unready(), [""; 0]);
    assert_eq!(rig.cloud.take_writes(), vec!["POST"; count]);
    println!(
        "{} objects: Ready in {seconds:.1} s, with {cpu:.1} s of CPU, {writes} Kubernetes writes and {count} cloud writes",
        objects.len()
    );
    report("  peak MiB", rig.peak_mib(), memory_limit);
    (rig, seconds, cpu)
}

pub fn at_two_sizes() {
    let (_, small_seconds, small_cpu) = create(100, 48.0);
    let (_, floor) = floor::seconds(&clusters(1000, 7, 2));
    println!("The floor for 10000 objects: {floor:.1} s");
    let (mut rig, seconds, cpu) = create(1000, 128.0);
    report("Time over the floor's", seconds / floor, 2.0);
    report("Time for ten times the objects", seconds / small_seconds, 11.0);
    println!("  less the settle window, which both wait once: {:.2}", (seconds - SETTLE) / (small_seconds - SETTLE));
    report("CPU for ten times the objects", cpu / small_cpu, 11.0);
    restart_and_idle(&mut rig, 1000);
    edit_during_a_restart(&mut rig, 1000);
}

fn passes(rig: &Rig) -> usize {
    rig.metric("pass_duration_seconds_count", "").unwrap_or(0)
}

fn restart_and_idle(rig: &mut Rig, count: usize) {
    let before = rig.kubernetes_writes();
    let seconds = timed(|| {
        rig.start(&[&format!("--resync={}s", IDLE_RESYNC.as_secs())]);
        until(|| passes(rig) >= count);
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
    let seconds = timed(|| {
        rig.k8s.patch("NodeSet/c999-set0", json!({"replicas": 3}));
        until(|| reason(&rig.k8s.get("NodeSet/c999-set0")) == "UpToDate");
    });
    let (done, rest) = (passes(rig), timed(|| until(|| passes(rig) > count)));
    assert_eq!(rig.cloud.take_writes(), ["PATCH nodeSets"]);
    println!(
        "An edit during a restart is Ready in {seconds:.1} s, after {done} of {count} checks; the rest take {rest:.1} s more"
    );
}

pub fn one_large_cluster() {
    let mut rig = Rig::new();
    rig.start(&[]);
    let status_sizes =
        |rig: &Rig| ["Cluster/c0", "NodeSet/c0-set0"].map(|title| rig.k8s.get(title)["status"].to_string().len());
    let (small, large) = (clusters(1, 2, 2), clusters(1, 100, 200));
    rig.apply(&small);
    rig.until_ready(small.len());
    let before = status_sizes(&rig);
    rig.apply(&large);
    until(|| rig.metric("nodes", "ACTIVE") == Some(20_000) && rig.k8s.unready().is_empty());
    println!(
        "Bytes in the status of a Cluster and of a NodeSet: {before:?} with 4 nodes, {:?} with 20000",
        status_sizes(&rig)
    );

    // Only the digits of the counts may grow.
    assert!(status_sizes(&rig).iter().zip(before).all(|(large, small)| *large <= small + 20));

    rig.cloud.take_writes();
    rig.apply(&large[3..53].iter().map(|set| with(set, json!({"replicas": 199}))).collect::<Vec<_>>());
    until(|| rig.metric("nodes", "ACTIVE") == Some(19_950) && rig.k8s.unready().is_empty());
    assert_eq!(rig.cloud.take_writes(), ["PATCH nodeSets"]);
    println!("Edits to 50 NodeSets are one PATCH");
    report("Peak MiB", rig.peak_mib(), 128.0);
}
