//! A cloud that misbehaves.

use std::time::{Duration, Instant};

use reqwest::Method;
use serde_json::json;

use crate::{
    harness::failing_a_third_of_the_time,
    rig::{Rig, clusters, report, timed, until},
};

const LIFETIME: Duration = Duration::from_secs(20);

pub fn chaos() {
    let (objects, mut rig) = (clusters(100, 7, 2), Rig::new());
    rig.cloud.set(json!({"stepMs": 2000}));
    failing_a_third_of_the_time(&rig.cloud);
    rig.start(&[]);
    let (mut started, mut kills) = (Instant::now(), 0);
    let seconds =
        [(Method::PATCH, "UpToDate", objects.len()), (Method::DELETE, "", 0)].map(|(method, label, count)| {
            timed(|| {
                rig.send_all(&method, &objects);
                until(|| {
                    if started.elapsed() > LIFETIME {
                        rig.start(&[]);
                        (started, kills) = (Instant::now(), kills + 1);
                    }
                    rig.metric("objects", label) == Some(count)
                });
            })
        });
    assert!(kills > 0 && rig.k8s.all().is_empty() && rig.cloud.state()["clusters"] == json!({}));
    let operations = rig.cloud.operations();
    let count = |verb: &str| operations.iter().filter(|other| *other == verb).count();
    assert_eq!((count("create"), count("delete")), (100, 100));
    println!(
        "1000 objects are Ready in {:.0} s and gone in {:.0} s, through {kills} kills: 100 creates, {} updates, 100 deletes, nothing left",
        seconds[0],
        seconds[1],
        count("update"),
    );
}

pub fn oversized_replies() {
    let (objects, mut rig) = (clusters(100, 7, 2), Rig::new());
    // A gigabyte, with no length given.
    rig.cloud.fault(json!({"effect": "garble", "reply": "x".repeat(1 << 16), "repeat": 1 << 14}));
    rig.apply(&objects);
    rig.start(&[]);
    until(|| rig.metric("objects", "CloudUnavailable") == Some(100));
    report("Peak MiB while every reply to 100 clusters is 1 GiB", rig.peak_mib(), 128.0);
}
