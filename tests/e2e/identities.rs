//! Whom the operator acts as, and who may use that.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{manifests::*, *};

/// A ProviderConfig affects every namespace, so these scenarios have a control plane each.
fn world_with_credentials() -> World {
    let world = World::on(ControlPlane::with_crds().into());
    // With no file, the default credentials come from the metadata server, which is the proxy.
    world.operator.unset("HYPERCOMPUTE_NO_AUTH");
    world
}

#[track_caller]
fn wait_for_calls_as(world: &World, signer: &str) {
    eventually(&format!("a call as {signer}"), || match world.proxy.tokens().last().map(|token| signer_of(token)) {
        Some(last) if last == signer => Ok(()),
        other => Err(other),
    });
    world.k8s.all_ready();
}

#[test]
fn every_identity_sends_its_own_token_and_recovers_with_no_restart() {
    let world = world_with_credentials();
    let plane = &world.k8s.plane;
    let identity = |identity: Value| {
        let mut spec = json!({"allowedNamespaces": ["*"], "identity": identity});
        spec["identity"].as_object_mut().unwrap().entry("impersonate").or_insert(Value::Null);
        plane.provider_config("default", spec);
    };
    world.start_with(&example());
    wait_for_calls_as(&world, "t0k3n-of-the-pod");

    // The grant to impersonate takes a while to arrive.
    world.proxy.refuse(|call| call.contains("/iamcredentials/"), 403);
    identity(json!({"impersonate": {}}));
    assert_says(&world.k8s.message(TRAIN, "PermissionDenied"), &["Can't impersonate research-admin@"]);
    world.proxy.allow_all();
    wait_for_calls_as(&world, "t0k3n-of-research-admin-for-t0k3n-of-the-pod");

    identity(json!({"serviceAccountKey": {"secretRef": {"name": "keys", "key": "key.json"}}}));
    assert_says(&world.k8s.message(TRAIN, "WaitingForProviderConfig"), &["key.json of the Secret"]);
    let store =
        |key: String| plane.put_data("Secret", &world.k8s.name, json!({"name": "keys"}), json!({"key.json": key}));
    store(json!({"type": "external_account", "token_url": world.proxy.url, "private_key": SECRET}).to_string());
    assert_says(&world.k8s.message(TRAIN, "PermissionDenied"), &["of type service_account"]);
    store(service_account_key("first").to_string());
    wait_for_calls_as(&world, &account("first"));
    store(format!("\u{feff}{:#}", service_account_key("rotated")).replace('\n', "\r\n"));
    wait_for_calls_as(&world, &account("rotated"));

    identity(json!({"operator": {}}));
    wait_for_calls_as(&world, "t0k3n-of-the-pod");
    eventually("every call to have had a token", || {
        let counts = (world.proxy.tokens().len(), world.proxy.cloud_call_times().len());
        (counts.0 == counts.1).then_some(()).ok_or(counts)
    });
}

#[test]
fn once_a_provider_config_exists_only_what_it_allows_reaches_the_cloud() {
    let world = world_with_credentials();
    let (plane, namespace) = (&world.k8s.plane, &world.k8s.name);
    plane.kubectl("apply -f examples/tenancy").unwrap();
    world.start_with(&example());
    assert_says(&world.k8s.message(TRAIN, "WaitingForProviderConfig"), &["no ProviderConfig default"]);
    world.k8s.patch(TRAIN, json!({"providerConfigRef": {"name": "research"}}));
    assert_says(&world.k8s.message(TRAIN, "PermissionDenied"), &[&format!("Add {namespace} to its allowedNamespaces")]);
    plane.provider_config("other", json!({"allowedNamespaces": [namespace], "allowedProjects": ["other-project"]}));
    world.k8s.patch(TRAIN, json!({"providerConfigRef": {"name": "other"}}));
    assert_says(&world.k8s.message(TRAIN, "PermissionDenied"), &["Add example-project to its allowedProjects"]);
    world.k8s.patch(TRAIN, json!({"providerConfigRef": null}));
    world.k8s.wait(TRAIN, "WaitingForProviderConfig");
    world.k8s.patch(TRAIN, json!({"providerConfigRef": {"name": "other"}}));
    // What was never allowed to act has nothing to clean up.
    world.k8s.delete(GPU);
    world.k8s.gone(GPU);
    assert!(world.proxy.cloud_call_times().is_empty());

    plane.provider_config("other", json!({"allowedNamespaces": [namespace], "allowedProjects": ["*"]}));
    world.k8s.all_ready();

    // It can't vanish while it is in use, and serves no newcomer meanwhile.
    plane.kubectl("delete providerconfig other research --wait=false").unwrap();
    plane.kubectl("wait --for=delete providerconfig/research").unwrap();
    world.k8s.apply(&[named(cluster(json!({"providerConfigRef": {"name": "other"}})), "late")]);
    world.k8s.wait("Cluster/late", "WaitingForProviderConfig");
    world.change(CPU, json!({"replicas": 3}));
    assert_says(
        &plane.kubectl("get providerconfig other -o yaml").unwrap(),
        &[&format!("in-use.hypercompute.dev/{namespace}")],
    );
    world.k8s.delete_all();
    world.k8s.all_gone();
    plane.kubectl("wait --for=delete providerconfig/other --timeout=90s").unwrap();
    assert_eq!(world.cloud.cluster(), Value::Null);
}

#[test]
fn a_refusal_from_the_metadata_server_that_clears_needs_no_restart() {
    let world = World::new();
    world.operator.unset("HYPERCOMPUTE_NO_AUTH");
    world.proxy.refuse(|call| call.contains("/computeMetadata/"), 403);
    world.start_with(&example());
    world.k8s.wait(TRAIN, "PermissionDenied");
    world.proxy.allow_all();
    wait_for_calls_as(&world, "t0k3n-of-the-pod");
}

#[test]
fn application_default_credentials_sign_every_call_and_are_picked_up_once_they_work() {
    let world = World::new();
    let file = world.operator.file("key.json");
    fs::write(&file, format!("{{\"private_key\": \"{SECRET}")).unwrap();
    world.operator.unset("HYPERCOMPUTE_NO_AUTH");
    world.operator.set("GOOGLE_APPLICATION_CREDENTIALS", file.to_str().unwrap());
    world.start_with(&example());
    assert_says(&world.k8s.message(TRAIN, "PermissionDenied"), &["GOOGLE_APPLICATION_CREDENTIALS"]);
    assert!(world.cloud.calls().is_empty());

    fs::write(&file, service_account_key("operator").to_string()).unwrap();
    world.k8s.all_ready();
    let (calls, tokens) = (world.cloud.calls().len(), world.proxy.tokens());
    assert!(tokens.len() >= calls && tokens.iter().all(|token| signer_of(token) == account("operator")));
}

#[test]
fn a_permission_that_was_just_taken_away_permits_no_deletion() {
    let world = world_with_credentials();
    world.start_with(&example());
    world.k8s.all_ready();
    world.cloud.take_writes();
    // The pass has chosen its identity, and its cache never learns of the ProviderConfig.
    let paused = world.pause_first_pass_after(|| world.k8s.delete_all());
    world.proxy.let_watches_flow(false);
    world.k8s.plane.provider_config("default", json!({}));
    drop(paused);
    eventually("several passes", || (world.operator.passes("") >= 3).then_some(()).ok_or(()));
    world.proxy.let_watches_flow(true);
    world.k8s.wait(TRAIN, "PermissionDenied");
    world.cloud.assert_no_writes();
}
