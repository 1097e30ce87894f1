//! A cloud that misbehaves.

use std::time::{Duration, Instant};

use reqwest::Method;
use serde_json::json;

use crate::{
    harness::failing_a_third_of_the_time,
    rig::{Rig, bare_clusters, clusters, median, report, timed, until},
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

pub fn hanging_projects() {
    let (objects, mut rig) = (clusters(1, 7, 2), Rig::new());
    rig.apply(&objects);
    rig.start(&[]);
    rig.until_ready(objects.len());
    let mut sizes = 3..;
    let mut edit = || rig.resize("NodeSet/c0-set0", sizes.next().unwrap());
    let usual = median([(); 5].map(|()| edit()));

    // Each project has enough clusters to take all the passes that one project may run.
    rig.cloud.fault(json!({"pathContains": "hanging", "effect": "hang"}));
    rig.apply(&bare_clusters(50 * 32, |number| format!("hanging-{}", number % 50)));
    let mut times = Vec::new();
    // The edits go on until the second wave of calls has timed out.
    while rig.metric("objects", "CloudUnavailable") < Some(2 * 50 * 4) {
        times.push(edit());
    }
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "An edit takes {usual:.2} s as a rule, and the slowest of {} takes {slowest:.2} s while 50 projects hang",
        times.len()
    );
    report("The median edit over the usual one", median(times) / usual, 2.0);
    report("The slowest edit over the usual one", slowest / usual, 2.0);
}
