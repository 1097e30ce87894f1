//! Storage that outlives its cluster, and growing the storage that doesn't. `kinds` has what holds for every kind.

use serde_json::{Value, json};

use crate::{
    harness::{manifests::*, *},
    kinds::{BUCKET, FILESTORE, LUSTRE},
};

const EXAMPLE: &str = "examples/lasting-storage.yaml";
const CHECKPOINTS: &str = "StorageResource/checkpoints";

/// The example's storage, mounted in the Cluster that the other tests use.
fn attached() -> Vec<Value> {
    let mut objects = read(EXAMPLE);
    objects.retain(|object| !["Cluster", "NodeSet"].contains(&text(&object["kind"])));
    for mount in objects.iter_mut().filter(|object| object["kind"] == "StorageResource") {
        let name = text(&mount["metadata"]["name"]).replace("team-", "");
        *mount = named(with(mount, json!({"clusterRef": {"name": "train"}})), &name);
    }
    objects
}

pub fn object(wanted: &str) -> Value {
    attached().into_iter().find(|object| title(object) == wanted).unwrap()
}

pub fn everything() -> Vec<Value> {
    [attached(), vec![cluster(json!({})), node_set("cpu", json!({}))]].concat()
}

fn share(size: u32) -> Value {
    json!({"fileShares": [{"name": "home", "capacityGb": size}]})
}

fn give_up(world: &World, title: &str) {
    world.k8s.patch(title, json!({"deletionProtection": false}));
    world.k8s.delete(title);
}

/// The writes since any were last taken, each as its method, its API and its collection.
fn writes(world: &World) -> Vec<String> {
    let show = |call: &Value| {
        let (path, api) = (text(&call["path"]), text(&call["api"]).split('/').next().unwrap());
        format!("{} {api} {}", text(&call["method"]), path.split('/').nth(4).unwrap_or("b"))
    };
    world.cloud.take_write_calls().iter().map(show).collect()
}

#[test]
fn home_is_grown_outlives_its_cluster_and_is_restored_from_its_final_backup() {
    let world = World::with(&[cluster(json!({})), node_set("cpu", json!({}))]);
    world.cloud.set(json!({"rewriteReplies": true, "stepMs": 100}));
    world.k8s.list_only(&["Cluster", "NodeSet", "StorageResource", "Filestore", "Lustre", "Bucket"]);
    world.k8s.apply(&attached());
    world.k8s.all_ready();
    let home = json!({"existingFilestore": {"filestore": FILESTORE.name()}});
    assert_eq!(world.cloud.cluster()["storageResources"]["home"]["config"], home);
    assert_eq!(items(&world.cloud.node_set("cpu")["storageConfigs"]).len(), 3);
    for (title, command) in [
        (FILESTORE.title, "mount -t nfs -o hard,vers=3 10.40.0.2:/home"),
        (LUSTRE.title, "mount -t lustre 10.50.0.2@tcp:/scratch"),
        (BUCKET.title, "gcsfuse example-checkpoints"),
    ] {
        let found = world.k8s.get(title);
        assert_eq!(
            (&found["status"]["mountCommand"], &found["spec"]["deletionProtection"]),
            (&json!(command), &json!(true))
        );
    }
    let first = FILESTORE.resource(&world);
    assert_eq!(first["deletionProtectionEnabled"], true);

    writes(&world);
    world.change(FILESTORE.title, share(2048));
    assert_eq!(writes(&world), ["PATCH file instances"]);
    assert_eq!(world.k8s.get(FILESTORE.title)["status"]["capacityGb"], 2048);

    let leave = |cluster: &str, members: &[&str]| {
        world.together(|| members.iter().chain([&cluster]).for_each(|title| world.k8s.delete(title)));
        members.iter().chain([&cluster]).for_each(|title| world.k8s.gone(title));
    };
    leave(TRAIN, &[HOME, SCRATCH, CHECKPOINTS, CPU]);
    assert_eq!(writes(&world), ["DELETE hypercomputecluster clusters"]);
    let mount = with(&object(HOME), json!({"clusterRef": {"name": "next"}}));
    world.k8s.apply(&[named(cluster(json!({})), "next"), mount.clone()]);
    world.k8s.all_ready();
    assert_eq!(world.cloud.cluster()["storageResources"]["home"]["config"], home);
    assert_eq!(FILESTORE.resource(&world)["createTime"], first["createTime"]);

    writes(&world);
    world.k8s.delete(FILESTORE.title);
    world.k8s.wait(FILESTORE.title, "DeletionProtected");
    world.k8s.patch(FILESTORE.title, json!({"deletionProtection": false}));
    assert_says(&world.k8s.message(FILESTORE.title, "WaitingForUnmount"), &[HOME, "clusters/next"]);
    world.cloud.assert_no_writes();
    leave("Cluster/next", &[HOME]);
    world.k8s.gone(FILESTORE.title);
    let expected =
        ["DELETE hypercomputecluster clusters", "POST file backups", "PATCH file instances", "DELETE file instances"];
    assert_eq!(writes(&world), expected);

    let note = world.k8s.event(FILESTORE.title, "BackedUp")["note"].take();
    let backup = text(&note).split(' ').find(|word| word.contains("/backups/")).unwrap();
    assert_eq!((&world.cloud.resource(backup)["state"], FILESTORE.resource(&world)), (&json!("READY"), Value::Null));
    let restored = json!({"fileShares": [{"name": "home", "capacityGb": 2048, "sourceBackup": backup}]});
    world.k8s.apply(&[with(&object(FILESTORE.title), restored), named(cluster(json!({})), "next"), mount]);
    world.k8s.all_ready();
    let source = FILESTORE.resource(&world)["fileShares"][0]["sourceBackup"].take();
    assert_eq!(text(&source).rsplit('/').next(), backup.rsplit('/').next());
    assert!(world.cloud.destroyed().is_empty());
}

#[test]
fn a_mount_waits_for_its_storage_and_is_woken_by_it() {
    let _story = story();
    let world = World::new();
    world.operator.set("HYPERCOMPUTE_RESYNC", "1h");
    world.start_with(&[cluster(json!({})), object(HOME)]);
    assert_says(&world.k8s.message(HOME, "WaitingForStorage"), &["Filestore/team-home does not exist"]);
    assert_says(&world.k8s.message(TRAIN, "WaitingForHome"), &[HOME, "can't go ahead yet"]);
    world.cloud.hold_operations(true);
    world.k8s.apply(&[object(FILESTORE.title)]);
    world.k8s.until(HOME, "to say why", |home| text(&condition(home, "Ready")["message"]).contains("not usable yet"));
    world.k8s.until(FILESTORE.title, "to start", |filestore| filestore["status"]["operation"].is_object());
    assert_eq!(writes(&world), ["POST file instances"]);
    world.cloud.hold_operations(false);
    world.k8s.all_ready();
}

#[test]
fn everything_is_deleted_at_once_in_the_order_that_works() {
    let _story = story();
    let world = World::ready(&everything());
    world.together(|| {
        for storage in [FILESTORE, LUSTRE, BUCKET] {
            world.k8s.patch(storage.title, json!({"deletionProtection": false}));
        }
        world.k8s.delete_all();
    });
    world.k8s.all_gone();
    assert_eq!(writes(&world)[0], "DELETE hypercomputecluster clusters");
    let left = world.cloud.state()["resources"].take();
    assert_eq!(left.as_object().unwrap().keys().map(|name| name.contains("/backups/")).collect::<Vec<_>>(), [true]);
}

#[test]
fn shared_storage_stays_until_a_live_read_shows_that_no_cluster_has_it() {
    let _story = story();
    let homeless = cluster(json!({"slurm": {"withoutHome": true}}));
    let second = named(with(&object(SCRATCH), json!({"clusterRef": {"name": "other"}})), "second");
    let world =
        World::ready(&[object(LUSTRE.title), homeless.clone(), named(homeless, "other"), object(SCRATCH), second]);
    give_up(&world, LUSTRE.title);
    assert_says(&world.k8s.message(LUSTRE.title, "WaitingForUnmount"), &["clusters/train", "clusters/other"]);

    // Now only the cloud knows that the second cluster has it.
    world.k8s.patch("Cluster/other", json!({"deletionPolicy": "Orphan"}));
    for title in [SCRATCH, "StorageResource/second", "Cluster/other"] {
        world.k8s.delete(title);
        world.k8s.gone(title);
    }
    let says = |part: &str| {
        world.k8s.until(LUSTRE.title, part, |lustre| text(&condition(lustre, "Ready")["message"]).contains(part));
    };
    says("Waiting for projects/example-project/locations/us-central1/clusters/other.");
    world.cloud.fault(json!({"pathContains": "us-central1/clusters", "status": "PERMISSION_DENIED"}));
    world.cloud.edit(&CLUSTER.replace("train", "other"), Value::Null);
    says("one has failed");
    assert!(LUSTRE.resource(&world).is_object());
    world.cloud.clear_faults();
    world.k8s.gone(LUSTRE.title);
    world.k8s.all_ready();
}

#[test]
fn a_network_or_a_zone_that_cannot_work_is_named_before_anything_is_sent() {
    let _story = story();
    let world = World::ready(&[object(LUSTRE.title)]);
    let existing = |network: &str| json!({"network": {"existingNetwork": {"network": network}}});
    for (number, (spec, says)) in [
        (
            existing("other"),
            "global/networks/default, and the cluster in projects/example-project/global/networks/other",
        ),
        (existing("projects/host-project/global/networks/default"), "and the cluster in projects/host-project/"),
        (
            json!({"network": {"existingNetwork": null, "newNetwork": {"network": "default"}}}),
            "needs a Cluster with an existingNetwork",
        ),
        (
            json!({"slurm": {"loginNodes": {"zone": "us-central1-b"}}}),
            "it is in us-central1-a, and the cluster in us-central1-b",
        ),
    ]
    .into_iter()
    .enumerate()
    {
        let name = format!("c{number}");
        let mount = with(&object(SCRATCH), json!({"clusterRef": {"name": name}, "mountPath": "/home"}));
        world.k8s.apply(&[named(cluster(spec), &name), named(mount, &name)]);
        assert_says(&world.k8s.message(&format!("StorageResource/{name}"), "InvalidSpec"), &[LUSTRE.title, says]);
    }
    world.cloud.assert_no_writes();
    // None of them has it, so none holds it.
    give_up(&world, LUSTRE.title);
    world.k8s.gone(LUSTRE.title);
}

#[test]
fn a_size_that_cannot_work_is_refused_and_a_share_that_was_grown_by_hand_is_not_shrunk_unasked() {
    let _story = story();
    let world = World::ready(&[object(FILESTORE.title), object(LUSTRE.title)]);
    for (title, spec, says) in [
        (FILESTORE.title, share(99), "is 100"),
        (FILESTORE.title, share(10_240), "within its band, and this one's is from 100 to 10239 GiB"),
        (LUSTRE.title, json!({"capacityGib": 9000}), "can't shrink"),
        (LUSTRE.title, json!({"capacityGib": 20_000}), "are 18000 and 27000"),
    ] {
        world.k8s.patch(title, spec);
        assert_says(&world.k8s.message(title, "InvalidSpec"), &[says]);
    }
    world.cloud.assert_no_writes();
    world.change(LUSTRE.title, json!({"capacityGib": 27_000}));
    world.change(FILESTORE.title, share(2048));
    world.k8s.patch(FILESTORE.title, share(1536));
    world.approve(FILESTORE.title);
    world.k8s.wait(FILESTORE.title, "UpToDate");
    assert_eq!(world.cloud.take_writes(), ["PATCH capacityGib", "PATCH fileShares", "PATCH fileShares"]);

    FILESTORE.console(&world, json!({"fileShares": [{"name": "home", "capacityGb": "4096"}]}));
    assert_says(&world.k8s.message(FILESTORE.title, "WaitingForApproval"), &["grown the share elsewhere"]);
    world.k8s.patch(FILESTORE.title, share(2048));
    assert_says(&world.k8s.message(FILESTORE.title, "WaitingForApproval"), &["from 4096 to 2048"]);
    world.change(FILESTORE.title, share(4096));
    world.cloud.assert_no_writes();
}

#[test]
fn storage_that_a_cluster_has_made_is_grown_through_its_own_api() {
    let _story = story();
    let home = |size: u32| json!({"newFilestore": {"filestore": "home", "tier": "ZONAL", "fileShares": [{"fileShare": "v", "capacityGb": size}]}});
    let scratch = |size: u32| json!({"newLustre": {"lustre": "home", "filesystem": "fs", "perUnitStorageThroughput": 500, "capacityGb": size}});
    let world = World::ready(&[
        cluster(json!({})),
        with(&storage("home", home(1024)), json!({"mountPath": "/home"})),
        storage("scratch", scratch(18_000)),
    ]);
    let entries = world.cloud.cluster()["storageResources"].take();
    assert!(
        world.cloud.calls().iter().all(|call| call["api"] != "file/v1"),
        "storage at its first size needs no other right"
    );
    world.k8s.patch(HOME, home(10_240));
    assert_says(&world.k8s.message(HOME, "InvalidSpec"), &["is 10239"]);

    // The failed resize reads as done, and is sent again.
    world.cloud.set(json!({"failedUpdate": "intent", "stepMs": 100}));
    world.cloud.fault(json!({"effect": "failOperation", "status": "INTERNAL", "times": 1}));
    world.change(HOME, home(2048));
    assert_eq!(writes(&world), ["PATCH file instances"; 2]);
    world.change(SCRATCH, with(&json!({"spec": scratch(36_000)}), json!({"mountPath": "/scratch"}))["spec"].take());
    assert_eq!(writes(&world), ["PATCH hypercomputecluster clusters", "PATCH lustre instances"]);
    let instance = |collection: &str| {
        world.cloud.resource(&format!("projects/example-project/locations/us-central1-a/{collection}/home"))
    };
    assert_eq!(instance("instances")["fileShares"], json!([{"name": "v", "capacityGb": "2048"}]));
    assert_eq!(instance("lustreInstances")["capacityGib"], "36000");
    assert_eq!(world.k8s.get(HOME)["status"]["capacityGb"], 2048);
    assert_eq!(world.cloud.cluster()["storageResources"], entries);

    world.k8s.patch(HOME, home(1024));
    assert_says(&world.k8s.message(HOME, "InvalidSpec"), &["only ever grown", "is 2048"]);
    // An object with no status can't know that its spec is the newer.
    world.together(|| {
        world.k8s.try_merge(HOME, &json!({"metadata": {"finalizers": null}})).unwrap();
        world.k8s.delete(HOME);
        world.k8s.apply(&[with(&storage("home", home(4096)), json!({"mountPath": "/home"}))]);
    });
    assert_says(&world.k8s.message(HOME, "WaitingForApproval"), &["from 2048 to 4096", "can't be taken back"]);
    world.cloud.assert_no_writes();
}

#[test]
fn a_filestore_is_not_deleted_until_its_backup_is_ready() {
    let _story = story();
    let world = World::ready(&[with(&object(FILESTORE.title), json!({"deletionProtection": false}))]);
    world.cloud.set(json!({"holdOperations": true, "failedCreate": "patchable"}));
    world.cloud.fault(json!({"effect": "failOperation", "status": "INTERNAL", "times": 1}));
    world.k8s.delete(FILESTORE.title);
    world.k8s.until(FILESTORE.title, "to be backed up", |filestore| filestore["status"]["operation"].is_object());
    world.next_pass();
    world.cloud.hold_operations(false);
    assert_says(&world.k8s.message(FILESTORE.title, "Unusable"), &["is INVALID", "finalBackup: false"]);
    assert_eq!(writes(&world), ["POST file backups"]);

    FILESTORE.console(&world, json!({"state": "SUSPENDED"}));
    world.k8s.patch(FILESTORE.title, json!({"description": "an edit asks for a new backup"}));
    assert_says(&world.k8s.message(FILESTORE.title, "Unusable"), &["can't back up an instance that is SUSPENDED"]);
    world.k8s.patch(FILESTORE.title, json!({"finalBackup": false}));
    world.k8s.gone(FILESTORE.title);
    assert_eq!(writes(&world), ["DELETE file instances"]);
}

#[test]
fn a_backup_no_longer_counts_once_a_cluster_has_had_the_filestore_again() {
    let _story = story();
    let world = World::ready(&[
        with(&object(FILESTORE.title), json!({"deletionProtection": false})),
        cluster(json!({"slurm": {"withoutHome": true}})),
    ]);
    world.cloud.fault(json!({"method": "DELETE", "status": "FAILED_PRECONDITION", "message": "It has snapshots."}));
    world.k8s.delete(FILESTORE.title);
    let first = world.k8s.wait(FILESTORE.title, "CloudRejected")["status"]["backup"].take();
    world.k8s.apply(&[storage("old", json!({"existingFilestore": {"filestore": FILESTORE.name()}}))]);
    world.k8s.wait("StorageResource/old", "UpToDate");
    assert_says(&world.k8s.message(FILESTORE.title, "WaitingForUnmount"), &["StorageResource/old"]);
    world.cloud.clear_faults();
    world.k8s.delete("StorageResource/old");
    world.k8s.gone(FILESTORE.title);
    let left = world.cloud.state()["resources"].take();
    assert!(left.as_object().unwrap().len() == 2 && left[text(&first)].is_object(), "{left:#}");
}

#[test]
fn storage_that_a_cluster_would_destroy_is_not_adopted() {
    let _story = story();
    let made =
        json!({"filestore": "team-home", "tier": "ZONAL", "fileShares": [{"fileShare": "home", "capacityGb": 1024}]});
    let world =
        World::ready(&[cluster(json!({})), storage("home", json!({"newFilestore": made, "mountPath": "/home"}))]);
    world.k8s.apply(&[with(&object(FILESTORE.title), json!({"adopt": true}))]);
    assert_says(&world.k8s.message(FILESTORE.title, "AlreadyExists"), &["clusters/train has made this storage"]);
    give_up(&world, FILESTORE.title);
    world.k8s.gone(FILESTORE.title);
    world.cloud.assert_no_writes();
}

#[test]
fn a_bucket_is_never_emptied() {
    let _story = story();
    let world = World::ready(&[with(&object(BUCKET.title), json!({"deletionProtection": false}))]);
    let file = format!("{}/objects/model.ckpt", BUCKET.name());
    world.cloud.edit(&file, json!({}));
    world.k8s.delete(BUCKET.title);
    assert_says(&world.k8s.message(BUCKET.title, "NotEmpty"), &["gs://example-checkpoints holds objects", "Orphan"]);
    world.cloud.assert_no_writes();

    // With no right to list the objects, Google's own refusal says so.
    world.cloud.fault(json!({"pathContains": "checkpoints/o", "status": "PERMISSION_DENIED"}));
    world.k8s.until(BUCKET.title, "to be refused", |bucket| {
        text(&condition(bucket, "Ready")["message"]).contains("is not empty")
    });
    assert!(world.cloud.resource(&file).is_object());
    world.cloud.edit(&file, Value::Null);
    world.k8s.gone(BUCKET.title);
}

#[test]
fn a_bucket_of_another_project_is_not_adopted_and_a_name_may_have_dots_and_underscores() {
    let _story = story();
    let (world, theirs) = (World::new(), BUCKET.name().replace("example-project", "their-project"));
    world.cloud.edit(&theirs, json!({"hierarchicalNamespace": {"enabled": true}}));
    let dotted =
        named(with(&object(BUCKET.title), json!({"resourceId": "1_data.example.com", "location": "us"})), "dotted");
    world.cloud.fault(json!({"effect": "loseReply", "bodyContains": "1_data", "times": 1}));
    world.start_with(&[with(&object(BUCKET.title), json!({"adopt": true})), dotted]);
    assert_says(&world.k8s.message(BUCKET.title, "CloudRejected"), &["name is not available"]);
    assert_eq!(world.k8s.wait("Bucket/dotted", "UpToDate")["status"]["address"], "gs://1_data.example.com");
    give_up(&world, BUCKET.title);
    world.k8s.gone(BUCKET.title);
    assert_eq!(world.cloud.resource(&theirs)["metageneration"], "2");
}

#[test]
fn storage_that_vanishes_is_made_again_only_after_approval() {
    let _story = story();
    let world = World::ready(&everything());
    for (storage, mount) in [(FILESTORE, HOME), (LUSTRE, SCRATCH), (BUCKET, CHECKPOINTS)] {
        storage.console(&world, Value::Null);
        assert_says(&world.k8s.message(storage.title, "WaitingForApproval"), &["held data when it vanished"]);
        assert_says(&world.k8s.message(mount, "WaitingForStorage"), &["is attached, but is not usable now"]);
        world.k8s.event(storage.title, "Vanished");
        world.cloud.assert_no_writes();
        world.approve(storage.title);
        world.k8s.all_ready();
        assert_eq!(world.cloud.take_writes(), ["POST"]);
    }
}

#[test]
fn admission_refuses_what_google_would() {
    let k8s = Namespace::create(ControlPlane::shared(), "lasting");
    let rule = json!({"lifecycle": {"rule": [{"action": {"type": "Delete"}, "condition": {}}]}});
    for (storage, spec, says) in [
        (FILESTORE, json!({"tier": "REGIONAL"}), "is a region"),
        (FILESTORE, json!({"location": "us-central1"}), "any other a zone"),
        (
            FILESTORE,
            json!({"directoryServices": {"ldap": {"domain": "a", "servers": ["b"]}}}),
            "needs protocol: NFS_V4_1",
        ),
        (LUSTRE, json!({"perUnitStorageThroughput": null}), "choose one tier"),
        (LUSTRE, json!({"perUnitStorageThroughput": 0}), "choose one tier"),
        (BUCKET, json!({"iamConfiguration": {"uniformBucketLevelAccess": {"enabled": false}}}), "needs uniform access"),
        (BUCKET, json!({"softDeletePolicy": {"retentionDurationSeconds": 60}}), "7 days"),
        (BUCKET, json!({"resourceId": "gs://data"}), "without gs://"),
        (BUCKET, rule, "at least 1 properties"),
    ] {
        assert_says(&k8s.try_apply(&with(&object(storage.title), spec), "&dryRun=All").unwrap_err(), &[says]);
    }
}
