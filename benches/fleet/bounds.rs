//! One tenant's worst, within the limits, and what the others notice of it.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{
    harness::{
        large::{fullest_groups, homeless, long_keys, rare_schedules, sets},
        manifests::with,
    },
    rig::{Rig, clusters, timed, until},
};

/// Applies each round of objects, and waits until they are Ready. If `ready` is set, all but that many may be refused.
fn endure(what: &str, rounds: &[Vec<Value>], ready: Option<usize>) {
    let mut rig = Rig::new();
    rig.cloud.set(json!({"operationMs": 1000}));
    rig.start(&[]);
    rig.until_ready(0);
    let (mut slowest, mut count) = (0.0_f64, 0);
    let seconds = timed(|| {
        for objects in rounds {
            count = count.max(objects.len());
            rig.apply(objects);
            std::thread::sleep(Duration::from_secs(1));
            until(|| {
                let mut settled = None;
                slowest = slowest.max(timed(|| settled = rig.metric("objects", r#"condition="Ready""#)));
                let refused = rig.metric("objects", "InvalidSpec").filter(|_| ready.is_some()).unwrap_or(0);
                settled.map(|settled| settled + refused) == Some(count) && rig.k8s.unready().len() == refused
            });
        }
    });
    assert!(ready.is_none_or(|least| rig.metric("objects", "UpToDate") >= Some(least)));
    println!(
        "{what}: {seconds:.0} s, {} requests and {:.0} MiB. The slowest probe took {slowest:.2} s",
        rig.cloud.operations().len(),
        rig.peak_mib()
    );
}

pub fn one_tenants_worst() {
    let with_cluster = |sets| [vec![homeless()], sets].concat();
    endure("100 sets with 16 rare schedules each", &[with_cluster(sets(100, rare_schedules))], None);
    endure("70 groups with the most labels and metadata", &[fullest_groups(70)], None);
    let labelled = sets(150, |_| json!({"labels": long_keys(64, 63)}));
    endure("64 labels added to 150 sets", &[with_cluster(sets(150, |_| json!({}))), labelled], None);
    let script = "#".repeat(250 << 10);
    endure(
        "50 sets with scripts of 250 KiB",
        &[with_cluster(sets(50, |_| json!({"startupScript": script})))],
        Some(32),
    );
    let large = clusters(4, 30, 1).into_iter().map(|object| {
        with(&object, if object["kind"] == "NodeSet" { json!({"startupScript": script}) } else { json!({}) })
    });
    endure("4 clusters of 30 such sets", &[large.collect()], None);
}
