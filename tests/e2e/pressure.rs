//! Rate limits, projects that hang, replies and objects that are too large, and fleets at rest.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use crate::{
    harness::{manifests::*, *},
    kinds::TPU,
};

fn nodes(project: &str, count: usize) -> Vec<Value> {
    let node = TPU.with(json!({"project": project}));
    (0..count).map(|number| named(node.clone(), &format!("{project}-{number}"))).collect()
}

fn bare_clusters(names: impl IntoIterator<Item = String>) -> Vec<Value> {
    let cluster = cluster(json!({"slurm": {"withoutHome": true}}));
    names.into_iter().map(|name| named(cluster.clone(), &name)).collect()
}

fn time(call: &Value) -> Timestamp {
    text(&call["time"]).parse().unwrap()
}

#[test]
fn calls_keep_to_the_rate_of_their_project() {
    let _story = story();
    let world = World::new();
    world.operator.set("HYPERCOMPUTE_RATE_LIMIT", "10");
    world.operator.set("HYPERCOMPUTE_RESYNC", "1h");
    world.start_with(&nodes("example-project", 15));
    world.k8s.all_ready();
    // A second's worth may go at once, and a mutation doesn't wait itself.
    let calls = world.cloud.calls();
    let least = SignedDuration::from_millis(100) * (i32::try_from(calls.len()).unwrap() - 15);
    assert!(calls.len() >= 60 && time(calls.last().unwrap()).duration_since(time(&calls[0])) >= least);
}

#[test]
fn retry_after_pauses_its_project_alone_and_a_lack_of_vm_quota_pauses_nothing() {
    let _story = story();
    let world = TPU.world(json!({}));
    let refusal = |project: &str, message: &str, retry_after: &str| json!({"pathContains": project, "method": "POST", "times": 1, "status": "RESOURCE_EXHAUSTED", "message": message, "retryAfter": retry_after});
    world.cloud.fault(refusal("short-pause", "Too many requests", "2"));
    world.cloud.fault(refusal("long-pause", "Too many requests", "Fri, 01 Jan 2100 00:00:00 GMT"));
    world.cloud.fault(refusal("no-quota", "QUOTA_EXCEEDED: Quota 'TPUS' exceeded", "3600"));
    world.k8s.apply(&["long-pause", "short-pause", "no-quota"].map(|project| nodes(project, 1)).concat());
    world.k8s.event("TpuNode/no-quota-0", "QuotaExceeded");
    for title in ["TpuNode/no-quota-0", "TpuNode/short-pause-0"] {
        world.k8s.wait(title, "UpToDate");
    }
    world.k8s.until("TpuNode/long-pause-0", "to say why", |node| {
        text(&condition(node, "Ready")["message"]).contains("asked for fewer calls")
    });

    let calls = world.cloud.calls();
    let since_refusal = |project: &str| -> Vec<_> {
        calls
            .iter()
            .filter(|call| text(&call["path"]).contains(project))
            .skip_while(|call| call["status"] != 429)
            .map(time)
            .collect()
    };
    let short = since_refusal("short-pause");
    assert!(short[1].duration_since(short[0]).as_secs() >= 2);
    assert_eq!(since_refusal("long-pause").len(), 1);
}

#[test]
fn projects_that_hang_delay_no_other() {
    let world = TPU.world(json!({}));
    world.cloud.fault(json!({"pathContains": "hanging", "effect": "hang"}));
    // Enough to take every pass that the operator shares between projects.
    world.start_with(&(0..5).flat_map(|project| nodes(&format!("hanging{project}"), 32)).collect::<Vec<_>>());
    eventually("calls to hang", || (world.proxy.cloud_call_times().len() >= 128).then_some(()).ok_or(()));
    world.k8s.apply(&[TPU.with(json!({}))]);
    world.k8s.wait(TPU.title, "UpToDate");
    // None of them has timed out to make room.
    assert_eq!(world.k8s.get("TpuNode/hanging0-0")["status"], json!({"observedGeneration": -1}));
    world.together(|| world.k8s.lose_all());
}

#[test]
fn with_a_third_of_calls_failing_and_the_operator_killed_nothing_is_made_twice_or_left() {
    let _story = story();
    let world = World::new();
    failing_a_third_of_the_time(&world.cloud);
    let objects = [bare_clusters((0..4).map(|number| format!("c{number}"))), nodes("example-project", 4)].concat();
    for edit in [&(|| world.k8s.apply(&objects)) as &dyn Fn(), &|| world.k8s.delete_all()] {
        world.together(edit);
        eventually("it to converge", || {
            if !world.operator.is_running() {
                world.operator.start();
            }
            world.proxy.kill_at(Some((4, Moment::After)));
            Some(world.k8s.unready()).filter(|unready| !unready.is_empty()).map_or(Ok(()), Err)
        });
    }
    let (state, mut operations) = (world.cloud.state(), world.cloud.operations());
    operations.sort();
    assert_eq!(operations, [["create"; 8], ["delete"; 8]].concat());
    assert_eq!((&state["clusters"], &state["resources"]), (&json!({}), &json!({})));
    world.together(|| world.proxy.kill_at(None));
}

#[test]
fn a_reply_that_is_too_large_or_malformed_is_an_error_on_its_object_and_no_proof() {
    let _story = story();
    let world = TPU.created(json!({}), json!({}));
    world.k8s.apply(&nodes("bystander", 1));
    for (reply, repeat, says) in [
        ("x".repeat(1 << 16), 300, "the reply is over 16 MiB"),
        ("{\"name\": \"cut sho".to_owned(), 1, "not a JSON object"),
        ("[".repeat(1000), 100, "not a JSON object"),
        ("{\"name\": 7, \"nodes\": 7}".to_owned(), 1, "not a resource"),
    ] {
        world.together(|| {
            world.cloud.clear_faults();
            world.cloud.fault(
                json!({"pathContains": "example-project", "effect": "garble", "reply": reply, "repeat": repeat}),
            );
            world.k8s.delete(TPU.title);
        });
        world.k8s.until(TPU.title, says, |node| {
            reason(node) == "CloudUnavailable" && text(&condition(node, "Ready")["message"]).contains(says)
        });
    }
    world.k8s.wait("TpuNode/bystander-0", "UpToDate");
    world.cloud.clear_faults();
    world.k8s.gone(TPU.title);
}

#[test]
fn an_object_near_the_size_limit_of_etcd_says_so_and_holds_up_no_other() {
    let world = TPU.world(json!({}));
    let sized = |name: &str, bytes: usize| named(TPU.with(json!({"metadata": {"blob": "x".repeat(bytes)}})), name);
    world.k8s.apply(&[sized("large", 1100 << 10), TPU.with(json!({}))]);
    assert_says(&world.k8s.message("TpuNode/large", "InvalidSpec"), &["The spec is 1100 KiB, and the limit is 1024"]);

    // The largest that the API server takes at all has no room for a status.
    world.together(|| {
        let mut lengths = ((1536 << 10) - 2048..1536 << 10).rev().step_by(200);
        lengths.find(|bytes| world.k8s.try_apply(&sized("full", *bytes), "").is_ok()).unwrap();
    });
    assert_says(text(&world.k8s.event("TpuNode/full", "InvalidSpec")["note"]), &["no room for a status"]);
    world.k8s.wait(TPU.title, "UpToDate");
    assert_eq!(world.cloud.take_writes(), ["POST"]);
    for title in ["TpuNode/large", "TpuNode/full"] {
        world.k8s.delete(title);
        world.k8s.gone(title);
    }
}

#[test]
fn two_releases_split_the_namespaces_each_under_its_own_lease_with_no_double_write() {
    let world = World::new();
    let other = Namespace::create(world.k8s.plane.clone(), &format!("{}-other", world.k8s.name));
    let proxy = Proxy::start(&other.plane, &world.cloud);
    let second = Operator::new(&other, &proxy);
    for (operator, lease) in [(&world.operator, "first"), (&second, "second")] {
        operator.unset("HYPERCOMPUTE_LEADER_ELECTION");
        operator.set("HYPERCOMPUTE_OPERATOR_NAMESPACE", &world.k8s.name);
        operator.set("HYPERCOMPUTE_LEASE", lease);
        operator.start();
    }
    let shares = [(&world.k8s, &world.proxy, "a"), (&other, &proxy, "b")];
    for (k8s, _, prefix) in shares {
        k8s.apply(&bare_clusters((0..5).map(|number| format!("{prefix}{number}"))));
    }
    for (k8s, proxy, prefix) in shares {
        k8s.all_ready();
        let is_its_own = |call: &str| {
            call.contains(&format!("/namespaces/{}/", k8s.name)) || call.contains(&format!("clusterId={prefix}"))
        };
        assert!(proxy.writes().iter().all(|write| is_its_own(&write.call)));
    }
    eventually("both to lead", || (world.operator.leads() && second.leads()).then_some(()).ok_or(()));
    assert_eq!(world.cloud.take_writes(), ["POST"; 10]);
    second.stop();
}

#[test]
fn a_malformed_list_of_nodes_is_not_an_idle_one() {
    let _story = story();
    let world = World::example();
    world.cloud.fault(json!({"pathContains": "/nodes", "effect": "garble", "reply": r#"{"nodes": 7}"#}));
    world.k8s.patch(CPU, json!({"replicas": 1}));
    assert_says(&world.k8s.message(CPU, "WaitingForJobs"), &["malformed"]);
}

/// Has the console set a label after the read of a pass that sets `tier`, and holds that pass once its read is old.
fn slow_pass(world: &World, theirs: &str) -> oneshot::Sender<()> {
    world.operator.set("HYPERCOMPUTE_RESYNC", "1h");
    world.operator.stop();
    world.k8s.patch(TRAIN, json!({"labels": {"tier": "ours"}}));
    let listing = world.proxy.pause_at(|call| call.contains("/nodes?"), || world.operator.start());
    world.cloud.console(json!({"labels": {theirs: "theirs"}}));
    // The first page takes longer than a read stays fresh.
    world.cloud.set(json!({"latencyMs": 2100}));
    let next_page = world.proxy.pause_at(|call| call.contains("pageToken"), || drop(listing));
    world.cloud.set(json!({"latencyMs": 0}));
    next_page
}

#[test]
fn an_edit_made_while_a_slow_pass_lists_nodes_is_not_overwritten() {
    let _story = story();
    let world = World::example();
    drop(slow_pass(&world, "other"));
    world.k8s.all_ready();
    let labels = &world.cloud.cluster()["labels"];
    assert_eq!((text(&labels["tier"]), text(&labels["other"])), ("ours", "theirs"));
    assert_eq!(world.cloud.take_writes(), ["PATCH labels"]);
}

#[test]
fn a_field_whose_request_was_never_sent_is_not_ours_to_clear() {
    let _story = story();
    let world = World::example();
    let (pass, is_read) = (slow_pass(&world, "tier"), |call: &str| call.ends_with(CLUSTER));
    let second_read = world.proxy.pause_at(is_read, || drop(pass));
    assert_says(&world.k8s.get(TRAIN)["status"]["declared"].to_string(), &["labels.tier"]);
    let next_pass = world.proxy.pause_at(is_read, || drop(second_read));
    world.k8s.patch(TRAIN, json!({"labels": {"tier": null}}));
    drop(next_pass);
    world.k8s.all_ready();
    world.cloud.assert_no_writes();
    assert_eq!(world.cloud.cluster()["labels"]["tier"], "theirs");
}

#[test]
fn at_rest_a_resync_reads_each_cluster_and_its_nodes_and_nothing_else() {
    let _story = story();
    let world = World::ready(&bare_clusters(["a".to_owned(), "b".to_owned()]));
    world.next_pass();
    world.cloud.take_calls();
    let mut calls = Vec::new();
    eventually("three resyncs", || {
        calls.extend(world.cloud.take_calls());
        (calls.len() >= 12).then_some(()).ok_or(())
    });
    let read: std::collections::BTreeSet<_> =
        calls.iter().filter_map(|call| text(&call["path"]).split("/clusters/").nth(1)).collect();
    assert_eq!(Vec::from_iter(read), ["a", "a/nodes", "b", "b/nodes"]);
    assert!(
        calls.iter().all(|call| call["method"] == "GET" && text(&call["path"]).contains("/clusters/")),
        "{calls:?}"
    );
}

#[test]
fn creating_a_cluster_takes_three_writes_for_each_object_and_tells_its_members() {
    let _story = story();
    let world = World::new();
    world.operator.set("HYPERCOMPUTE_RESYNC", "1h");
    world.cloud.hold_operations(true);
    let sets = (0..5).map(|number| node_set(&format!("set{number}"), json!({})));
    let poll = world.proxy.pause_at(
        |call| call.contains("/operations/"),
        || world.start_with(&example().into_iter().chain(sets).collect::<Vec<_>>()),
    );
    assert_eq!(world.k8s.wait(CPU, "Creating")["status"]["tenure"], "Creating");
    world.cloud.hold_operations(false);
    eventually("the create", || Some(world.cloud.cluster()).filter(|cluster| cluster["reconciling"] != true).ok_or(()));
    drop(poll);
    world.k8s.all_ready();
    world.k8s.event(TRAIN, "UpToDate");
    let writes: Vec<_> =
        world.proxy.writes().into_iter().map(|write| write.call).filter(|call| call.contains(" /apis/")).collect();
    // A finalizer, Creating and Ready. The Cluster also gets its operation, and two Events.
    assert_eq!((world.k8s.all().len(), writes.len()), (10, 33), "{writes:#?}");
}
