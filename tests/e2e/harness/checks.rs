//! What must hold at the end of every scenario.

use serde_json::Value;

use super::{World, condition, contract, items, manifests::SECRET, text, title};

pub fn closing(world: &World) {
    assert!(world.operator.is_running(), "the operator is not running");
    goes_quiet(world);
    for object in world.k8s.all() {
        assert_eq!(object["status"]["observedGeneration"], object["metadata"]["generation"], "{}", title(&object));
        assert!(object["metadata"]["ownerReferences"].is_null());
    }
    // Every status along the way, and not only the last.
    for write in world.proxy.writes().iter().filter(|write| write.call.contains(" /apis/")) {
        assert!(write.body["spec"].is_null() || write.call.contains("/scale"), "the operator wrote a spec: {write:?}");
        assert!(!leaks(&write.body.to_string()), "a secret got into Kubernetes: {write:?}");
        if write.call.contains("/status") {
            status_is_sound(&write.body);
        }
    }
    let log = world.operator.log();
    assert!(!leaks(&log), "a secret got into the log");
    assert!(!log.contains("panicked"), "the operator panicked");
    world.cloud.calls().iter().for_each(contract::check);
}

/// Whether a text holds a test's script, a granted or signed token, or a key.
fn leaks(text: &str) -> bool {
    [SECRET, "t0k3n-of-", "eyJ", "PRIVATE KEY"].iter().any(|secret| text.contains(secret))
}

/// What a scenario waited for may be followed by an Event, a last status or the end of a wait for a late request, but
/// then by nothing.
pub fn goes_quiet(world: &World) {
    let writes_in_a_pass = || {
        let before = world.proxy.writes().len();
        world.next_pass();
        world.proxy.writes().split_off(before)
    };
    let mut writes = Vec::new();
    let is_quiet = (0..6).any(|_| {
        (0..3).all(|_| {
            writes = writes_in_a_pass();
            writes.is_empty()
        })
    });
    assert!(is_quiet, "the operator goes on writing: {writes:#?}");
}

fn status_is_sound(object: &Value) {
    let status = &object["status"];
    let is = |kind| condition(object, kind)["status"] == "True";
    let true_ones = ["Ready", "Reconciling", "Stalled"].into_iter().filter(|kind| is(kind)).count();
    assert_eq!(true_ones, 1, "exactly one of Ready, Reconciling and Stalled is true: {status:#}");
    assert_eq!(condition(object, "Ready")["observedGeneration"], status["observedGeneration"], "{status:#}");
    if is("Ready") {
        assert!(status["plan"].is_null() && status["operation"].is_null(), "Ready with work pending: {status:#}");
    }
    assert!(!(is("Complete") && is("Failed")), "a job ends one way: {status:#}");
    for condition in items(&status["conditions"]) {
        assert!(text(&condition["message"]).len() > 10, "a condition explains nothing: {status:#}");
    }
}
