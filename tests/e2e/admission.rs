//! What the API server refuses, and what it says to write instead.

use serde_json::{Value, json};

use crate::{
    cli::assert_plan_agrees,
    harness::{manifests::*, *},
};

fn namespace(name: &str) -> Namespace {
    Namespace::create(ControlPlane::shared(), name)
}

fn login(fields: Value) -> Value {
    cluster(nested("slurm.loginNodes", fields))
}

fn nodes(spec: Value) -> Value {
    node_set("nodes", spec)
}

fn machines(machine_type: &str, spec: Value) -> Value {
    with(&nodes(nested("compute.onDemand.machineType", machine_type.into())), spec)
}

fn flex_start(duration: &str) -> Value {
    nodes(
        json!({"compute": {"flexStart": {"zone": "us-central1-a", "machineType": "n2-standard-2", "maxDuration": duration}}}),
    )
}

fn instance_group(fields: Value) -> Value {
    group("workers", nested("computeEngine", fields))
}

fn filestore(fields: Value) -> Value {
    let valid =
        json!({"filestore": "share", "tier": "ZONAL", "fileShares": [{"fileShare": "vol", "capacityGb": 1024}]});
    with(&storage("share", nested("newFilestore", valid)), nested("newFilestore", fields))
}

fn lustre(fields: Value) -> Value {
    with(&example()[2], nested("newLustre", fields))
}

fn nfs(fields: Value) -> Value {
    with(
        &storage("nfs", json!({"existingNfs": {"serverIpAddress": "2001:db8::1", "remoteMount": "/x"}})),
        nested("existingNfs", fields),
    )
}

#[test]
#[rustfmt::skip]
fn bad_manifests_are_refused_with_what_to_write_instead() {
    let many = |count: usize| (0..count).map(|n| format!("t{n}"));
    let cases = [
        (named(cluster(json!({})), "my-cluster"), "up to 10 lower-case letters and digits, starting with a letter; rename the object or set spec.resourceId"),
        (cluster(json!({"slurm": {"drain": "Automatic", "loginNodes": {"enableOsLogin": null}}})), "set loginNodes.enableOsLogin: true"),
        (nodes(nested("slurm.rollout.maxUnavailable", 0.into())), "a count of 1 or more"),
        (nodes(nested("slurm.rollout.maxUnavailable", "two".into())), "a percentage from 1% to 100%"),
        (nodes(nested("slurm.rollout.maxUnavailable", "101%".into())), "a percentage from 1% to 100%"),
        (cluster(json!({"resourceId": "elevenchars"})), "up to 10 lower-case"),
        (cluster(json!({"project": "123456789012"})), "project's ID, such as my-project, not its number"),
        (cluster(json!({"project": "a/../b?x"})), "project's ID"),
        (cluster(json!({"location": "us-central1-a"})), "a region such as us-central1, not a zone"),
        (cluster(json!({"description": "x".repeat(2049)})), "2048"),
        (cluster(json!({"labels": {"Team": "a"}})), "a label key is up to 63 lower-case"),
        (cluster(json!({"labels": {"k".repeat(64): "a"}})), "a label key is up to 63 lower-case"),
        (cluster(json!({"labels": {"team": "ML Research"}})), "a label value is up to 63 lower-case"),
        (cluster(json!({"labels": {"hypercompute-owner": "me"}})), "leave them out"),
        (cluster(json!({"labels": {"hypercompute-home": "me"}})), "leave them out"),
        (cluster(json!({"labels": many(63).map(|key| (key, "v")).collect::<Value>()})), "at most 63 others"),
        (cluster(json!({"maintenanceWindows": [{"schedule": "0 0 22 * * SAT", "duration": "1h"}]})), "the five fields of a cron line"),
        (cluster(json!({"maintenanceWindows": [{"schedule": "@daily", "duration": "1h"}]})), "the five fields of a cron line"),
        (cluster(json!({"maintenanceWindows": [{"schedule": "0 22 * * 6", "duration": "30s"}]})), "from 1m to 744h"),
        (cluster(json!({"maintenanceWindows": [{"schedule": "0 22 * * 6", "duration": "1h", "timeZone": "+02:00"}]})), "such as Europe/Paris"),
        (nodes(json!({"maxWait": "0s"})), "above zero"),
        (nodes(json!({"replicas": null, "schedules": [{"schedule": "0 8 * * *", "duration": "1h", "replicas": 1}]})), "set replicas too"),
        (machines("a4x-highgpu-4g", json!({"replicas": 18, "schedules": [{"schedule": "0 8 * * *", "duration": "1h", "replicas": 20}]})), "racks of 18"),
        (cluster(json!({"approval": "Seldom"})), r#""Automatic", "Disruptive", "Always""#),
        (cluster(json!({"network": {"newNetwork": {"network": "n"}}})), "set exactly one of newNetwork, existingNetwork"),
        (cluster(json!({"network": {"existingNetwork": {"network": "global/networks/x"}}})), "projects/PROJECT/global/networks/NAME"),
        (cluster(json!({"slurm": null})), "set exactly one of slurm, computeEngine"),
        (cluster(json!({"computeEngine": {}})), "set exactly one of slurm, computeEngine"),
        (cluster(json!({"slurm": {"prologBashScripts": [""]}})), "at least 1 chars"),
        (cluster(json!({"slurm": {"defaultPartition": "GPU"}})), "lower-case letters, digits and hyphens"),
        (cluster(json!({"slurm": {"nodeSets": []}})), "field not declared in schema"),
        (login(json!({"zone": "europe-west4-a"})), "a zone of the region in location"),
        (login(json!({"zone": "us-central1-ai1a"})), "AI zones are not supported"),
        (login(json!({"count": -1})), "greater than or equal to 0"),
        (login(json!({"machineType": "N2 standard"})), "such as n2-standard-4"),
        (login(json!({"networkTags": many(65).collect::<Value>()})), "at most 64 items"),
        (login(json!({"startupScript": "é".repeat(140_000)})), "at most 256 KiB"),
        (with(&group_cluster(), json!({"computeEngine": {"existingInstances": {"old": {"labels": {}}}}})), "set exactly one of project, instanceGroupManager"),
        (with(&group_cluster(), json!({"computeEngine": {"existingInstances": {"Old": {"project": "other"}}}})), "each key is up to 63"),

        (node_set("gpu-spot", json!({})), "up to 15 lower-case letters and digits"),
        (nodes(json!({"replicas": -1})), "greater than or equal to 0"),
        (nodes(json!({"compute": {"onDemand": {}, "reserved": {"reservation": "r"}}})), "set exactly one of onDemand, spot, reserved, flexStart"),
        (nodes(json!({"compute": {"reserved": {"networkTags": ["a"]}}})), "set exactly one of reservation, reservationBlock, reservationSubBlock"),
        (nodes(json!({"compute": {"reserved": {"reservationBlock": "block-1"}}})), "reservations/NAME/reservationBlocks/BLOCK"),
        (nodes(json!({"compute": {"onDemand": {"networkTags": ["Not_A_Tag"]}}})), "lower-case letters, digits and hyphens"),
        (flex_start("9m"), "from 10m to 168h"),
        (flex_start("169h"), "from 10m to 168h"),
        (flex_start("2d"), "such as 90s, 2h or 1h30m"),
        (nodes(json!({"bootDisk": {"sizeGb": 39}})), "greater than or equal to 40"),
        (nodes(json!({"bootDisk": {"type": "pd-ssd", "storagePools": ["pool"]}})), "needs type: hyperdisk-balanced"),
        (nodes(json!({"bootDisk": {"type": "hyperdisk-balanced", "storagePools": ["a", "b"]}})), "at most 1 item"),
        (nodes(json!({"resourcePolicyConfig": {"acceleratorTopology": "72"}})), "such as 1x72 or 2x2x4"),
        (nodes(json!({"slurm": {"partitions": ["a", "a"]}})), "duplicate"),
        (machines("a4x-highgpu-4g", json!({"replicas": 18, "slurm": {"maxDynamicNodeCount": 1}})), "a multiple of 18"),
        (machines("a4-highgpu-8g", json!({"bootDisk": {"type": "pd-ssd"}})), "bootDisk.type: hyperdisk-balanced"),
        (machines("ct5p-hightpu-4t", json!({})), "acceleratorTopology"),
        (group("workers", json!({"slurm": {}})), "set at most one of slurm, computeEngine"),
        (instance_group(json!({"serviceAccount": {"email": "default"}})), "nodes@my-project.iam.gserviceaccount.com"),
        (instance_group(json!({"additionalDisks": {"d": {"image": "i"}}})), "a new disk needs type and sizeGb"),
        (instance_group(json!({"additionalDisks": {"d": {"image": "i", "existingDisk": "e"}}})), "set at most one of image, snapshot, existingDisk"),
        (instance_group(json!({"startupScriptTimeout": "0s"})), "above zero"),
        (instance_group(json!({"metadata": {"a.b": "c"}})), "a metadata key"),

        (storage("none", json!({})), "set exactly one of newFilestore, existingFilestore, newBucket"),
        (bucket("two", json!({"existingBucket": {"bucket": "other"}})), "set exactly one of newFilestore"),
        (named(bucket("data", json!({})), "my.data"), "set spec.resourceId"),
        (bucket("data", json!({"mountPath": "data"})), "an absolute path such as /scratch"),
        (bucket("data", json!({"mountPath": "/home/"})), "trailing slash"),
        (bucket("data", json!({"mountPath": "/data/../home"})), "'..'"),
        (bucket("data", json!({"newBucket": {"bucket": "gs://data"}})), "without gs://"),
        (bucket("data", json!({"newBucket": {"storageClass": "COLDLINE"}})), r#""STANDARD", "RAPID""#),
        (bucket("data", json!({"newBucket": {"storageClass": "RAPID", "autoclass": {"enabled": true}}})), "set at most one of autoclass, storageClass"),
        (storage("home", json!({"existingFilestore": {"filestore": "home"}})), "projects/PROJECT/locations/LOCATION/instances/NAME"),
        (filestore(json!({"fileShares": []})), "at least 1 items"),
        (filestore(json!({"fileShares": [{"fileShare": "vol", "capacityGb": 10_496}]})), "steps of 2560"),
        (nodes(json!({"slurm": {"partitions": ["gpu", "default"]}})), "Slurm reserves the partition name default"),
        (filestore(json!({"fileShares": [{"fileShare": "vol", "capacityGb": 512}]})), "greater than or equal to 1024"),
        (filestore(json!({"tier": "BASIC_HDD"})), r#""ZONAL", "REGIONAL""#),
        (lustre(json!({"filesystem": "scratch_1"})), "up to 8 letters and digits"),
        (lustre(json!({"capacityGb": 9000})), "greater than or equal to 18000"),
        (lustre(json!({"perUnitStorageThroughput": 300})), r#""125", "250", "500", "1000""#),
        (nfs(json!({"serverIpAddress": "nfs.example.com"})), "not a host name"),
        (nfs(json!({"remoteMount": "export"})), "absolute path"),
        (nfs(json!({"mountOptions": "ro, soft"})), "no spaces"),
    ];
    assert_refused("bad-manifests", &cases);
}

#[test]
#[rustfmt::skip]
fn so_are_bad_settings() {
    assert_refused("bad-settings", &[
        (cluster(nested("slurm.partitions.a.config.maxTime", "1 State=DOWN".into())), "match"),
        (cluster(nested("slurm.config.additionalSettings.A", "1\nB=2".into())), "match"),
        (cluster(nested("slurm.config.priorityWeightAge", "high".into())), "match"),
        (cluster(nested("slurm.config.additionalSettings", json!({"A B": 1}))), "the name of a setting"),
        (cluster(json!({"slurm": {"disableHealthCheckProgram": true, "config": {"healthCheckInterval": 5}}})), "remove healthCheckProgram"),
        (cluster(nested("maintenancePolicy.windows", json!([weekly(2, "3h")]))), "from 4h to 24h"),
        (cluster(nested("maintenancePolicy.windows", json!([weekly(2, "4h"), weekly(3, "4h")]))), "the same startTime"),
        (node_set("a", nested("slurm.config", json!({"coreSpecCount": 1, "cpuSpecList": "0"}))), "at most one of"),
    ]);
}

fn assert_refused(in_namespace: &str, cases: &[(Value, &str)]) {
    let k8s = namespace(in_namespace);
    let verdicts: Vec<_> =
        cases.iter().map(|(object, _)| (object, k8s.try_apply(object, "&dryRun=All").err())).collect();
    let wrong = cases.iter().zip(&verdicts).filter_map(|((_, says), (_, refusal))| match refusal {
        Some(message) if message.contains(says) => None,
        other => Some(format!("expected {says:?}, got {other:?}")),
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
    assert_plan_agrees(&verdicts);
}

#[test]
fn values_at_the_limits_are_accepted() {
    let k8s = namespace("limits");
    let objects = [
        named(cluster(json!({"resourceId": "tenletters", "project": "example.com:my-project"})), "any.long-name"),
        cluster(json!({"labels": {"équipe": "", "k_-9": "0"}, "description": "é".repeat(2048)})),
        group("hyphens-are-fine-in-a-long-group-name", json!({})),
        cluster(
            json!({"slurm": {"controllerVersion": 25.05, "config": {"preemptMode": [false], "priorityFavorSmall": true, "firstJobId": "7"}}}),
        ),
        cluster(nested("maintenancePolicy.windows", json!([weekly(0, "24h"), weekly(0, "1440m")]))),
        flex_start("10m"),
        flex_start("167h59m60s"),
        machines("a4x-highgpu-4g", json!({"replicas": 20, "slurm": {"maxDynamicNodeCount": 16}})),
        machines("ct6e-standard-4t", json!({"replicas": 0, "slurm": {"maxDynamicNodeCount": 4}})),
        bucket("data", json!({"mountPath": "/data/.cache/v1.2"})),
        filestore(json!({})),
        filestore(json!({"fileShares": [{"fileShare": "vol", "capacityGb": 10_239}]})),
        filestore(json!({"fileShares": [{"fileShare": "vol", "capacityGb": 12_800}]})),
        nfs(json!({})),
    ];
    for object in &objects {
        k8s.try_apply(object, "&dryRun=All").unwrap();
    }
    assert_plan_agrees(&objects.each_ref().map(|object| (object, None)));
}

#[test]
#[rustfmt::skip]
fn identity_and_choices_are_immutable() {
    let k8s = namespace("immutable");
    let reserved = |zone: &str| json!({"compute": {"reserved": {"reservation": format!("projects/example-project/zones/{zone}/reservations/r")}}});
    k8s.apply(&[example(), vec![node_set("held", reserved("us-central1-a"))]].concat());
    for (title, spec, says) in [
        (TRAIN, json!({"project": "other-project"}), "project is immutable"),
        (TRAIN, json!({"location": "us-east1", "slurm": {"loginNodes": {"zone": "us-east1-b"}}}), "location is immutable"),
        (TRAIN, json!({"resourceId": "other"}), "resourceId is immutable"),
        (TRAIN, json!({"slurm": null, "computeEngine": {}}), "the choice of slurm or computeEngine is immutable"),
        (GPU, json!({"resourceId": null}), "resourceId is immutable"),
        (CPU, json!({"clusterRef": {"name": "other"}}), "clusterRef is immutable"),
        (HOME, json!({"clusterRef": {"name": "other"}}), "clusterRef is immutable"),
        (CPU, json!({"compute": {"onDemand": null, "reserved": {"reservation": "r"}}}), "the choice of onDemand, spot, reserved or flexStart is immutable"),
        ("NodeSet/held", reserved("us-central1-b"), "name a reservation in the same zone"),
        (HOME, json!({"mountPath": "/users"}), "can't move or unmount /home"),
        (HOME, json!({"mountPath": null}), "can't move or unmount /home"),
        (HOME, json!({"mountOn": "Nodes"}), "can't move or unmount /home"),
        (SCRATCH, json!({"newLustre": null, "existingLustre": {"lustre": "train-scratch"}}), "newLustre.lustre is immutable"),
    ] {
        assert_says(&k8s.try_merge(title, &json!({"spec": spec})).unwrap_err(), &[says]);
    }
}

#[test]
fn a_new_object_does_not_look_ready_and_can_be_scaled_and_explained() {
    let k8s = namespace("unseen");
    k8s.apply(&[nodes(json!({"replicas": null}))]);
    assert_eq!(k8s.get("NodeSet/nodes")["status"], json!({"observedGeneration": -1}));
    k8s.kubectl("scale nodeset nodes --replicas=3").unwrap();
    assert_eq!(k8s.get("NodeSet/nodes")["spec"]["replicas"], 3);
    assert_says(&k8s.kubectl("explain hcsr.spec.newLustre.capacityGb").unwrap(), &["18000 to 7632000"]);
}

#[test]
fn emptied_maps_and_blank_values_mean_unset() {
    let selection = json!({"computeEngine": {"existingInstances": {"old": {"project": "other"}}}});
    let full = group("workers", json!({"labels": {"a": "b"}, "startupScript": "true", "bootDisk": {"sizeGb": 50}}));
    let world = World::ready(&[with(&group_cluster(), selection), full.clone()]);
    let mut blank = full;
    for (field, value) in [("labels", json!({})), ("bootDisk", json!({})), ("startupScript", Value::Null)] {
        blank["spec"][field] = value;
    }
    world.k8s.apply(&[group_cluster(), blank]);
    world.approve("NodeSet/workers");

    world.k8s.all_ready();
    let orchestrator = &world.cloud.cluster()["orchestrator"]["computeEngine"];
    let workers = &orchestrator["managedInstanceGroups"]["workers"];
    assert_eq!([&orchestrator["existingInstances"], &workers["labels"], &workers["startupScript"]], [&Value::Null; 3]);
}

fn weekly(hours: u32, duration: &str) -> Value {
    json!({"day": "SUNDAY", "startTime": {"hours": hours}, "duration": duration})
}
