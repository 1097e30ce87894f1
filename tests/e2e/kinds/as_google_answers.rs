//! Answers and refusals that are known from Google's clients, its manuals and its users' reports, and not from its contracts.

use serde_json::{Value, json};

use super::*;
use crate::cli::{hypercompute, run, yaml};

const SANDBOX: &str = "sandbox.gke.io/runtime";

fn says(world: &World, title: &str, part: &str) {
    world.k8s.until(title, part, |object| text(&condition(object, "Ready")["message"]).contains(part));
}

fn export(cloud: &Cloud, name: &str) -> Vec<Value> {
    serde_saphyr::from_multiple(&run(&mut hypercompute(cloud, &format!("export {name}")), "").ok()).unwrap()
}

#[test]
fn an_export_has_a_legal_name_and_can_create_what_it_describes() {
    let (cloud, region) = (Cloud::start(), "projects/example-project/locations/us-central1");
    let classes = ["MULTI_REGIONAL", "STANDARD", "DURABLE_REDUCED_AVAILABILITY"];
    let lifecycle = json!({"rule": [{"action": {"type": "Delete"}, "condition": {"matchesStorageClass": classes}}]});
    let bucket = "projects/example-project/locations/us/buckets/team_data";
    let regions = json!({"dataLocations": ["us-east1", "us-west1"]});
    cloud.edit(
        bucket,
        json!({"lifecycle": lifecycle, "customPlacementConfig": regions, "billing": {"requesterPays": true}}),
    );
    let network = json!({"network": "default", "connectMode": "PRIVATE_SERVICE_ACCESS"});
    let share = json!({"name": "home", "capacityGb": "100"});
    cloud.edit(&FILESTORE.name(), json!({"tier": "ZONAL", "networks": [network], "fileShares": [share]}));
    let node = json!({"acceleratorType": "v5p-8", "runtimeVersion": "v2-alpha-tpuv5"});
    let request = json!({
        "tpu": {"nodeSpec": [{"multisliceParams": {"nodeCount": 3, "nodeIdPrefix": "slice"}, "node": node}]},
        "provisioningModel": "FLEX_START",
        "runDuration": {"maxRunDuration": "14400s"},
        "queueingPolicy": {"validUntilTime": "2020-01-01T00:00:00Z"},
    });
    cloud.edit(&format!("{region}-a/queuedResources/2027_Run.A"), request);

    let objects = [export(&cloud, bucket), export(&cloud, &format!("{region}-a"))].concat();
    let titles: Vec<_> = objects.iter().map(title).collect();
    assert_eq!(titles, ["Bucket/team-data", "Filestore/team-home", "TpuQueuedResource/2027-run-a"]);
    assert_eq!(
        (&objects[0]["spec"]["resourceId"], &objects[0]["spec"]["lifecycle"]),
        (&json!("team_data"), &lifecycle)
    );
    assert_eq!(objects[0]["spec"]["customPlacementConfig"]["dataLocations"], json!(["US-EAST1", "US-WEST1"]));
    let request = &objects[2]["spec"];
    assert_eq!(request["tpu"]["nodeSpec"][0]["multisliceParams"], json!({"nodeCount": 3, "nodeIdPrefix": "slice"}));
    assert_eq!(
        (&request["provisioningModel"], &request["runDuration"]),
        (&json!("FLEX_START"), &json!({"maxRunDuration": "4h"}))
    );
    run(&mut hypercompute(&cloud, "plan -f -"), yaml(&objects)).ok();

    let empty = World::new();
    empty.k8s.list_only(&["Bucket", "Filestore", "TpuQueuedResource"]);
    empty.start_with(&objects);
    empty.k8s.all_ready();
}

#[test]
fn a_flex_start_request_goes_through_v2alpha1_and_ends_when_its_time_is_up() {
    let _story = story();
    let flex = json!({"spot": null, "provisioningModel": "FLEX_START", "runDuration": {"maxRunDuration": "1m"}});
    let world = QUEUE.world(json!({}));
    world.k8s.apply(&[QUEUE.with(flex.clone())]);
    assert_eq!(world.k8s.wait(QUEUE.title, "UpToDate")["status"]["nodeCount"], 2);
    let [create] = world.cloud.take_write_calls().try_into().unwrap();
    assert_eq!(
        (&create["api"], &create["body"]["runDuration"]["maxRunDuration"]),
        (&json!("tpu/v2alpha1"), &json!("60s"))
    );
    assert_says(&world.k8s.message(QUEUE.title, "Unusable"), &["SUSPENDED"]);
    QUEUE.delete(&world);

    // v2 shows no difference between the two.
    let node = QUEUE.with(json!({}))["spec"]["tpu"].take();
    QUEUE.console(&world, json!({"tpu": node}));
    world.k8s.apply(&[with(&QUEUE.with(flex), json!({"adopt": true}))]);
    assert_says(&world.k8s.message(QUEUE.title, "InvalidSpec"), &["differs in provisioningModel"]);
}

#[test]
fn a_request_that_vanishes_after_its_time_is_not_made_again() {
    let _story = story();
    let end = now() + jiff::SignedDuration::from_secs(40);
    let policy = json!({"validUntilDuration": null, "validUntilTime": format!("{end:.0}")});
    let world = QUEUE.created(json!({}), json!({"queueingPolicy": policy, "onEnd": "Requeue"}));
    eventually("its time to pass", || (now() > end).then_some(()).ok_or(()));
    QUEUE.console(&world, Value::Null);
    says(&world, QUEUE.title, "has passed");
    goes_quiet(&world);
    world.cloud.assert_no_writes();
}

#[test]
fn storage_is_deleted_and_exported_in_a_region_that_cluster_director_lacks() {
    let world = LUSTRE.created(json!({"locations": {"hypercomputecluster": ["us-east4"]}}), json!({}));
    BUCKET.console(&world, json!({}));
    assert_eq!(export(&world.cloud, "projects/example-project/locations/us-central1").len(), 1);
    // Without the list of locations, the same 403 may be a missing permission.
    world.cloud.fault(json!({"pathContains": "us-central1/clusters", "status": "PERMISSION_DENIED"}));
    world.cloud.set(json!({"locations": {"hypercomputecluster": ["us-east4", "us-central1"]}}));
    world.k8s.delete(LUSTRE.title);
    says(&world, LUSTRE.title, "one has failed");
    world.cloud.clear_faults();
    world.cloud.set(json!({"locations": {"hypercomputecluster": ["us-east4"]}}));
    world.k8s.gone(LUSTRE.title);
    assert_eq!(LUSTRE.resource(&world), Value::Null);
}

#[test]
fn a_sandboxed_pools_labels_and_taints_can_change_and_tags_recreate_no_node() {
    let _story = story();
    let world = POOL.created(json!({}), json!({"config": {"sandboxConfig": {"type": "GVISOR"}}}));
    let config = json!({
        "labels": {"team": "b"},
        "taints": [{"key": "team", "value": "b", "effect": "NO_SCHEDULE"}],
        "tags": ["ssh"],
        "resourceManagerTags": {"tags": {"tagKeys/1": "tagValues/2"}},
        "taintConfig": {"architectureTaintBehavior": "NONE"},
    });
    world.change(POOL.title, json!({"config": config}));
    let found = POOL.resource(&world)["config"].take();
    assert_eq!((&found["labels"]["team"], &found["labels"][SANDBOX]), (&json!("b"), &json!("gvisor")));
    assert_eq!((world.cloud.take_writes().len(), &world.cloud.state()["rolledPools"]), (5, &json!([])));
}

#[test]
fn values_that_google_takes_are_admitted_and_go_quiet() {
    let share = |size| json!({"fileShares": [{"name": "home", "capacityGb": size}]});
    let host = json!({"server": "example.com", "hosts": [{"host": "example.com", "dialTimeout": "0.5s"}]});
    let config =
        json!({"kubeletConfig": {"cpuCfsQuotaPeriod": "5000µs"}, "containerdConfig": {"registryHosts": [host]}});
    let batches = json!({"standardRolloutPolicy": {"batchPercentage": 0.0005}});
    let upgrades =
        json!({"strategy": "BLUE_GREEN", "blueGreenSettings": batches, "maxSurge": null, "maxUnavailable": null});
    let dynamic =
        json!({"perUnitStorageThroughput": 0, "dynamicTierOptions": {"mode": "DEFAULT_CACHE"}, "capacityGib": 472_000});
    let objects = [
        named(FILESTORE.with(share(100)), "small"),
        named(FILESTORE.with(share(10_000)), "large"),
        POOL.with(json!({"config": config, "version": "latest"})),
        named(POOL.with(json!({"version": "-", "upgradeSettings": upgrades})), "cautious"),
        QUEUE.with(json!({"location": "us-south1-ai1b", "resourceId": "7_Slices~A"})),
        LUSTRE.with(dynamic),
    ];
    let world = World::new();
    world.k8s.list_only(&["Filestore", "GkeNodePool", "TpuQueuedResource", "Lustre"]);
    run(&mut hypercompute(&world.cloud, "plan -f -"), yaml(&objects)).ok();
    world.start_with(&objects);
    world.k8s.all_ready();
    // An alias would upgrade nothing.
    let refusal = world.k8s.try_merge(POOL.title, &json!({"spec": {"version": "-"}})).unwrap_err();
    assert_says(&refusal, &["write the version's number"]);
    let volume = json!({"gcs": {"remotePath": "bucket"}, "mountPath": "/mnt/disks/my data/"});
    let mut job = JOB.with(json!({}));
    job["spec"]["taskGroups"][0]["taskSpec"]["volumes"] = json!([volume]);
    run(&mut hypercompute(&world.cloud, "plan -f -"), yaml(&[job])).ok();
}

#[test]
fn a_lustre_that_follows_the_latest_version_asks_before_each_upgrade() {
    const NEWER: &str = "Lustre_20270101.00_p01";
    let _story = story();
    let world = LUSTRE.created(json!({}), json!({"targetVersion": "latest", "approval": "Automatic"}));
    LUSTRE.console(&world, json!({"availableVersion": NEWER}));
    world.k8s.wait(LUSTRE.title, "WaitingForApproval");
    world.cloud.assert_no_writes();
    world.approve(LUSTRE.title);
    world.k8s.wait(LUSTRE.title, "UpToDate");
    goes_quiet(&world);
    assert_eq!(LUSTRE.resource(&world)["effectiveVersion"], NEWER);
}

#[test]
fn a_clusters_new_storage_is_held_to_the_rules_of_its_own_service() {
    let _story = story();
    let world = World::ready(&example());
    let shares = json!([{"fileShare": "Home", "capacityGb": 1024}]);
    world.k8s.apply(&[
        storage("a", json!({"newBucket": {"bucket": "google-data"}})),
        storage("b", json!({"newFilestore": {"filestore": "b", "tier": "ZONAL", "fileShares": shares}})),
    ]);
    assert_says(&world.k8s.message("StorageResource/a", "InvalidSpec"), &["can't start with goog"]);
    assert_says(&world.k8s.message("StorageResource/b", "InvalidSpec"), &["lower case"]);
    goes_quiet(&world);
    world.cloud.assert_no_writes();
}

#[test]
fn what_google_would_refuse_fails_a_plan_and_is_never_sent() {
    let basic = |more| with(&FILESTORE.with(json!({"tier": "BASIC_HDD"})), more);
    let share = |name| json!({"fileShares": [{"name": name, "capacityGb": 1024}]});
    let dynamic = json!({"perUnitStorageThroughput": null, "dynamicTierOptions": {"mode": "DEFAULT_CACHE"}});
    let cold = json!({"action": {"type": "SetStorageClass", "storageClass": "COLDLINE"}, "condition": {"age": 9}});
    let range =
        json!({"network": "default", "connectMode": "PRIVATE_SERVICE_ACCESS", "reservedIpRange": "10.1.0.0/26"});
    let private = json!({"network": {"networkInterfaces": [{"noExternalIpAddress": true}]}});
    let key = "projects/example-project/locations/us-east1/keyRings/ring/cryptoKeys/key";
    let far = "A KMS key in us-east1 can't be used in us-central1";
    let cases = [
        (BUCKET.with(json!({"encryption": {"defaultKmsKeyName": key}})), far),
        (FILESTORE.with(json!({"kmsKeyName": key})), far),
        (LUSTRE.with(json!({"kmsKey": key})), far),
        (POOL.with(json!({"config": {"bootDiskKmsKey": key}})), far),
        (TPU.with(json!({"bootDiskConfig": {"customerEncryptionKey": {"kmsKeyName": key}}})), far),
        (BUCKET.with(json!({"storageClass": "RAPID"})), "one zone"),
        (BUCKET.with(json!({"resourceId": "my-google-data"})), "google"),
        (BUCKET.with(json!({"resourceId": "a".repeat(64)})), "63 characters"),
        (BUCKET.with(json!({"versioning": {"enabled": true}})), "versioning"),
        (BUCKET.with(json!({"autoclass": {"enabled": true}, "lifecycle": {"rule": [cold]}})), "Autoclass"),
        (basic(json!({"protocol": "NFS_V4_1"})), "NFS 4.1"),
        (basic(share("seventeen_letters")), "16 characters"),
        (FILESTORE.with(share("Home")), "lower case"),
        (FILESTORE.with(json!({"networks": [range]})), "allocated range"),
        (LUSTRE.with(dynamic), "472000"),
        (POOL.with(json!({"config": {"kubeletConfig": {"imageGcLowThresholdPercent": 85}}})), "85 unless set"),
        (POOL.with(json!({"config": {"metadata": {"startup-script": "true"}}})), "startup-script"),
        (JOB.with(json!({"allocationPolicy": private})), "subnetwork"),
    ];
    let cases: Vec<_> = cases
        .into_iter()
        .enumerate()
        .map(|(number, (object, part))| (named(object, &format!("case-{number}")), part))
        .collect();
    let objects: Vec<_> = cases.iter().map(|(object, _)| object.clone()).collect();
    let plan = run(&mut hypercompute(&Cloud::start(), "plan -f -"), yaml(&objects));
    assert_eq!((plan.code, plan.out.matches("InvalidSpec").count()), (1, cases.len()), "{}{}", plan.out, plan.err);

    let _story = story();
    let world = World::new();
    world.k8s.list_only(&["Bucket", "Filestore", "Lustre", "GkeNodePool", "BatchJob", "TpuNode"]);
    world.start_with(&objects);
    for (object, part) in &cases {
        assert_says(&world.k8s.message(&title(object), "InvalidSpec"), &[part]);
    }
    world.cloud.assert_no_writes();
}

#[test]
fn an_instance_that_breaks_todays_rules_and_shows_no_modes_is_adopted_and_grown() {
    let _story = story();
    let world = FILESTORE.world(json!({}));
    let share = |size: u32| json!([{"name": "Home", "capacityGb": size}]);
    FILESTORE
        .console(&world, json!({"tier": "ZONAL", "networks": [{"network": "default"}], "fileShares": share(1024)}));
    let networks = json!([{"network": "default", "modes": ["MODE_IPV4"]}]);
    world.k8s.apply(&[FILESTORE.with(json!({"adopt": true, "networks": networks, "fileShares": share(1024)}))]);
    world.k8s.wait(FILESTORE.title, "UpToDate");
    world.change(FILESTORE.title, json!({"fileShares": share(1025)}));
}

#[test]
fn a_pair_of_filestores_is_taken_apart_in_the_order_that_google_allows() {
    let _story = story();
    let world = FILESTORE.created(json!({}), json!({"deletionProtection": true, "finalBackup": true}));
    let replication = json!({"role": "STANDBY", "replicas": [{"peerInstance": FILESTORE.name()}]});
    let standby = FILESTORE.with(json!({"location": "us-east4-a", "replication": replication, "finalBackup": true}));
    world.k8s.apply(&[named(standby, "copy")]);
    assert_eq!(world.k8s.wait("Filestore/copy", "UpToDate")["status"]["usable"], Value::Null);
    world.cloud.take_writes();
    world.together(|| {
        world.k8s.patch(FILESTORE.title, json!({"deletionProtection": false}));
        world.k8s.delete_all();
    });
    says(&world, FILESTORE.title, "instances/copy");
    says(&world, "Filestore/copy", "spec.finalBackup: false");
    world.next_pass();
    world.cloud.assert_no_writes();
    world.k8s.patch("Filestore/copy", json!({"finalBackup": false}));
    world.k8s.all_gone();
}

#[test]
fn an_instance_with_snapshots_or_mirrors_keeps_its_protection_until_they_are_gone() {
    let _story = story();
    for (subject, parts) in [(&FILESTORE, "snapshots"), (&LUSTRE, "mirrors"), (&LUSTRE, "directoryPolicies")] {
        let world = subject.created(json!({"emptyFirstPages": true}), json!({"deletionProtection": true}));
        let part = format!("{}/{parts}/monday", subject.name());
        world.cloud.edit(&part, json!({}));
        world.k8s.delete(subject.title);
        world.k8s.wait(subject.title, "DeletionProtected");
        world.k8s.patch(subject.title, json!({"deletionProtection": false}));
        assert_says(&world.k8s.message(subject.title, "NotEmpty"), &[parts, "monday"]);
        world.cloud.assert_no_writes();
        world.cloud.edit(&part, Value::Null);
        world.k8s.gone(subject.title);
    }
}

#[test]
fn a_resize_keeps_an_exports_kerberos_and_an_edit_that_would_lose_it_waits() {
    let _story = story();
    let share = |size: u32, rule: Value| json!({"fileShares": [{"name": "home", "capacityGb": size, "nfsExportOptions": [rule]}]});
    let rule = json!({"ipRanges": ["10.0.0.0/8"]});
    let world = FILESTORE.created(
        json!({}),
        with(&json!({"spec": share(1024, rule.clone())}), json!({"protocol": "NFS_V4_1"}))["spec"].take(),
    );
    let mut shares = FILESTORE.resource(&world)["fileShares"].take();
    shares[0]["nfsExportOptions"][0]["securityFlavors"] = json!(["KRB5P"]);
    FILESTORE.console(&world, json!({"fileShares": shares}));
    world.change(FILESTORE.title, share(2048, rule));
    let flavors = || FILESTORE.resource(&world)["fileShares"][0]["nfsExportOptions"][0]["securityFlavors"].take();
    assert_eq!(flavors(), json!(["KRB5P"]));
    world.k8s.patch(FILESTORE.title, share(2048, json!({"ipRanges": ["10.0.0.0/16"]})));
    assert_says(&world.k8s.message(FILESTORE.title, "InvalidSpec"), &["Kerberos"]);
    assert_eq!(flavors(), json!(["KRB5P"]));
}

#[test]
fn a_bucket_works_with_requester_pays_and_with_empty_pages() {
    let _story = story();
    let world = BUCKET.created(json!({"emptyFirstPages": true}), json!({"autoclass": {"enabled": true}}));
    BUCKET.console(&world, json!({"billing": {"requesterPays": true}}));
    world.change(BUCKET.title, json!({"autoclass": {"terminalStorageClass": "ARCHIVE"}}));
    let object = format!("{}/objects/a", BUCKET.name());
    world.cloud.edit(&object, json!({}));
    world.k8s.delete(BUCKET.title);
    world.k8s.wait(BUCKET.title, "NotEmpty");
    world.cloud.edit(&object, Value::Null);
    world.k8s.gone(BUCKET.title);
    assert_eq!(BUCKET.resource(&world), Value::Null);
}

#[test]
fn two_changes_that_undo_each_other_are_not_sent_for_ever() {
    let _story = story();
    let iam = json!({"uniformBucketLevelAccess": {"enabled": true}});
    let spec = json!({"hierarchicalNamespace": null, "iamConfiguration": iam, "approval": "Never"});
    let world = BUCKET.created(json!({"bucketBlocks": "replaced"}), spec);
    world.k8s.patch(BUCKET.title, json!({"iamConfiguration": {"publicAccessPrevention": "enforced"}}));
    world.k8s.until(BUCKET.title, "to stall", |bucket| condition(bucket, "Stalled")["status"] == "True");
    goes_quiet(&world);
    assert_eq!(world.cloud.take_writes().len(), 7);
}

#[test]
fn one_listing_checks_all_of_a_projects_buckets_for_drift() {
    let _story = story();
    let world = World::new();
    world.k8s.list_only(&["Bucket"]);
    world.operator.set("HYPERCOMPUTE_RESYNC", "1h");
    world.operator.set("HYPERCOMPUTE_DRIFT_CHECK", "20s");
    world.start_with(
        &["us", "eu", "us-east4"].map(|place| named(BUCKET.with(json!({"location": place})), &format!("in-{place}"))),
    );
    world.k8s.all_ready();
    let end = now() + jiff::SignedDuration::from_secs(30);
    eventually("a check", || (now() > end).then_some(()).ok_or(()));
    let calls = world.cloud.calls();
    let listings =
        calls.iter().filter(|call| call["method"] == "GET" && call["path"] == "b" && call["query"]["prefix"].is_null());
    assert_eq!(listings.map(|call| text(&call["query"]["maxResults"])).collect::<Vec<_>>(), ["1000"]);
}

#[test]
fn a_job_keeps_its_logs_unless_its_spec_says_otherwise() {
    let _story = story();
    for (policy, expected) in
        [(Value::Null, json!("CLOUD_LOGGING")), (json!({"destination": "DESTINATION_UNSPECIFIED"}), Value::Null)]
    {
        let world = JOB.created(json!({}), json!({"logsPolicy": policy}));
        assert_eq!(JOB.resource(&world)["logsPolicy"]["destination"], expected);
    }
}
