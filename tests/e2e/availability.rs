//! Two replicas, and an API server that comes and goes.

use serde_json::json;

use crate::harness::{manifests::*, *};

/// The world's operator stands by, while a second replica leads and is in mid-create.
struct Replicas {
    leader: Operator,
    leaders_proxy: Proxy,
    world: World,
}

impl Replicas {
    fn in_mid_create(lease: &str) -> Self {
        let world = World::new();
        let leaders_proxy = Proxy::start(&world.k8s.plane, &world.cloud);
        let leader = Operator::new(&world.k8s, &leaders_proxy);
        world.cloud.hold_operations(true);
        world.k8s.apply(&example());
        for operator in [&leader, &world.operator] {
            operator.unset("HYPERCOMPUTE_LEADER_ELECTION");
            operator.set("HYPERCOMPUTE_LEASE_DURATION", lease);
        }
        leader.start();
        world.k8s.until(TRAIN, "to start", |train| train["status"]["operation"].is_object());
        world.operator.start();
        world.operator.wait_for_status("/readyz", 200);
        Self { leader, leaders_proxy, world }
    }

    fn standby_takes_over(&self) {
        eventually("the standby to lead", || self.world.operator.leads().then_some(()).ok_or(()));
    }

    /// The standby finishes the create and makes an update.
    fn finish(&self) {
        self.world.cloud.hold_operations(false);
        self.world.k8s.all_ready();
        self.world.change(CPU, json!({"replicas": 3}));
        assert_eq!(self.world.cloud.take_writes(), ["POST", "PATCH nodeSets"]);
        let (old, new) = (self.leaders_proxy.cloud_call_times(), self.world.proxy.cloud_call_times());
        assert!(old.last().unwrap() < new.first().unwrap(), "both replicas called the cloud at once");
    }
}

#[test]
fn when_the_leader_is_killed_in_mid_operation_the_standby_finishes_it() {
    let replicas = Replicas::in_mid_create("12s");
    eventually("the first replica to lead", || replicas.leader.leads().then_some(()).ok_or(()));
    assert!(replicas.world.proxy.writes().is_empty());
    assert!(!replicas.world.operator.get("/metrics").1.contains("hypercompute_objects{"));
    replicas.leader.stop();
    replicas.standby_takes_over();
    replicas.finish();
}

#[test]
fn a_leader_that_is_cut_off_stops_calling_the_cloud_before_another_starts() {
    let replicas = Replicas::in_mid_create("12s");
    replicas.leaders_proxy.cut_off(true);
    replicas.standby_takes_over();
    assert!(!replicas.leader.leads());
    replicas.leader.wait_for_status("/readyz", 503);
    replicas.leaders_proxy.cut_off(false);
    replicas.leader.wait_for_status("/readyz", 200);
    replicas.finish();
}

#[test]
fn a_leader_that_wakes_from_a_freeze_makes_no_call() {
    let replicas = Replicas::in_mid_create("12s");
    // Frozen in a pass, just before a call arrives back.
    let paused = replicas.leaders_proxy.pause_at(|call| call.contains("/operations/"), || ());
    replicas.leader.signal("STOP");
    replicas.world.cloud.hold_operations(false);
    drop(paused);
    replicas.standby_takes_over();
    replicas.world.k8s.all_ready();
    replicas.leader.signal("CONT");
    assert!(!replicas.leader.leads());
    replicas.finish();
}

#[test]
fn a_leader_that_is_told_to_stop_ends_its_pass_and_frees_the_lease() {
    let replicas = Replicas::in_mid_create("10m");
    let Replicas { leader, leaders_proxy, world } = &replicas;
    let paused = leaders_proxy.pause_at(|call| call.contains("/operations/"), || ());
    leader.signal("TERM");
    eventually("the signal", || leader.log().contains("stopping").then_some(()).ok_or(()));
    assert!(leader.is_running());
    let freeing = leaders_proxy.pause_at(|call| call.starts_with("PUT") && call.contains("/leases/"), || drop(paused));
    // As if its last renewal arrived only now.
    world.k8s.kubectl("annotate lease hypercompute-operator test/renewed=late").unwrap();
    drop(freeing);
    eventually("its exit", || (!leader.is_running()).then_some(()).ok_or(()));
    assert!(leader.is_idle());
    // The lease would last far longer than any test waits.
    world.operator.start();
    replicas.standby_takes_over();
    replicas.finish();
}

#[test]
fn the_operator_recovers_from_an_api_server_restart() {
    let world = World::on(ControlPlane::with_crds().into());
    world.operator.unset("HYPERCOMPUTE_LEADER_ELECTION");
    world.cloud.hold_operations(true);
    world.start_with(&example());
    world.k8s.until(TRAIN, "to start", |train| train["status"]["operation"].is_object());

    world.k8s.plane.sandbox().stop_api_server();
    world.cloud.hold_operations(false);
    assert_says(&world.operator.wait_for_status("/readyz", 503), &["not watching"]);
    world.operator.wait_for_status("/healthz", 503);
    block_on(world.k8s.plane.sandbox().start_api_server()).unwrap();
    world.operator.wait_for_status("/readyz", 200);
    assert_eq!(world.operator.get("/healthz").0, 200);
    world.k8s.all_ready();
    world.change(CPU, json!({"replicas": 3}));
    assert_eq!(world.cloud.take_writes(), ["POST", "PATCH nodeSets"]);
}

#[test]
fn the_operator_recovers_from_a_watch_that_goes_silent() {
    let world = World::example();
    world.proxy.silence_watches();
    world.k8s.delete(GPU);
    world.change(CPU, json!({"replicas": 3}));
    world.k8s.gone(GPU);
    world.k8s.all_ready();
    eventually("it to say so", || {
        // A watch that was just being opened has escaped the silence.
        world.proxy.silence_watches();
        world.operator.log().contains("can't watch").then_some(()).ok_or(())
    });
}

#[test]
fn a_namespace_that_can_not_be_watched_holds_up_no_other() {
    let world = World::new();
    Namespace::create(world.k8s.plane.clone(), "lost");
    world.operator.set("HYPERCOMPUTE_NAMESPACES", &format!("lost,{}", world.k8s.name));
    world.proxy.refuse(|call| call.contains("/namespaces/lost/"), 403);
    world.start_with(&example());
    world.k8s.all_ready();
    assert_says(&world.operator.wait_for_status("/readyz", 503), &["clusters in lost"]);
}

#[test]
fn a_standby_that_could_not_take_the_lease_is_not_ready() {
    let replicas = Replicas::in_mid_create("12s");
    let World { operator, proxy, .. } = &replicas.world;
    // While another replica leads, it would never make this call.
    proxy.refuse(|call| call.starts_with("PUT") && call.contains("/leases/"), 403);
    operator.start();
    assert_says(&operator.wait_for_status("/readyz", 503), &["may not use the Lease"]);
    assert_eq!(operator.get("/healthz").0, 200);
    proxy.refuse(|_| false, 403);
    operator.wait_for_status("/readyz", 200);
    replicas.leader.stop();
    replicas.standby_takes_over();
    replicas.finish();
}

#[test]
fn a_lease_that_is_made_while_a_replica_checks_its_rights_is_no_refusal() {
    let world = World::new();
    world.proxy.refuse(|call| call.starts_with("POST") && call.contains("/leases"), 500);
    let check = world.proxy.pause_at(|call| call.contains("dryRun"), || world.operator.start());
    world.proxy.allow_all();
    eventually("it to make the Lease", || world.operator.leads().then_some(()).ok_or(()));
    drop(check);
    world.operator.wait_for_status("/readyz", 200);
    assert!(!world.operator.log().contains("may not use the Lease"));
}

#[test]
fn while_there_is_no_lease_a_replica_is_ready_only_with_the_right_to_make_it() {
    let world = World::on(ControlPlane::with_crds().into());
    let kubectl = |arguments: &str| world.k8s.kubectl(arguments).unwrap();
    let grant = |role: &str, rules: &str| {
        kubectl(&format!("create clusterrole {role} {rules}"));
        kubectl(&format!(
            "create clusterrolebinding {role} --clusterrole={role} --serviceaccount={}:op",
            world.k8s.name
        ));
    };
    kubectl("create serviceaccount op");
    grant("reader", "--verb=get,list,watch --resource=*.*");
    grant("renewer", "--verb=update --resource=leases");
    world.proxy.sign_as(kubectl("create token op").trim());
    // The Lease is never made, even once the right is there.
    world.proxy.refuse(|call| call.starts_with("POST") && call.contains("/leases"), 500);
    world.operator.start();
    eventually("it to name the missing right", || {
        let (status, why) = world.operator.get("/readyz");
        (status == 503 && why.contains("may not use the Lease") && why.contains("forbidden")).then_some(()).ok_or(why)
    });
    grant("maker", "--verb=create --resource=leases");
    world.operator.wait_for_status("/readyz", 200);
}
