//! The emulator and the contract check are strict enough to catch a mistake.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{manifests::nested, *};

const CLUSTERS: &str = "projects/example-project/locations/us-central1/clusters";

fn valid() -> Value {
    let mounts = json!([{"id": "home", "localMount": "/home"}]);
    json!({
        "networkResources": {"n": {"config": {"newNetwork": {"network": "projects/example-project/global/networks/n"}}}},
        "storageResources": {
            "home": {"config": {"existingBucket": {"bucket": "theirs"}}},
            "data": {"config": {"newBucket": {"bucket": "ours"}}},
        },
        "computeResources": {"c": {"config": {"newSpotInstances": {"zone": "us-central1-a", "machineType": "n2-standard-2"}}}},
        "orchestrator": {"slurm": {
            "loginNodes": {"count": "1", "zone": "us-central1-a", "machineType": "n2-standard-2"},
            "nodeSets": [{"id": "a", "computeId": "c", "staticNodeCount": "9", "storageConfigs": mounts}],
            "partitions": [{"id": "p", "nodeSetIds": ["a"]}],
        }},
    })
}

fn edited(patch: &Value) -> Value {
    let mut body = valid();
    json_patch::merge(&mut body, patch);
    body
}

fn slurm(fields: Value) -> Value {
    nested("orchestrator.slurm", fields)
}

fn create(cloud: &Cloud, id: &str, body: Value) -> (u16, Value) {
    cloud.api(Method::POST, &format!("{CLUSTERS}?clusterId={id}"), Some(body))
}

fn update(cloud: &Cloud, mask: &str, body: Value) -> (u16, Value) {
    cloud.api(Method::PATCH, &format!("{CLUSTER}?updateMask={mask}"), Some(body))
}

fn with_cluster() -> Cloud {
    let cloud = Cloud::start();
    assert_eq!(create(&cloud, "train", valid()).0, 200);
    cloud
}

#[track_caller]
fn assert_invalid((status, reply): (u16, Value), says: &str) {
    assert_eq!((status, text(&reply["error"]["status"])), (400, "INVALID_ARGUMENT"), "{says}: {reply}");
    assert_says(text(&reply["error"]["message"]), &["The request was invalid: ", says]);
}

#[test]
#[rustfmt::skip]
fn a_create_that_google_rejects_is_rejected_and_leaves_nothing() {
    let cloud = Cloud::start();
    let set = |id: &str| json!({"id": id, "computeId": "c"});
    let spot = |fields| nested("computeResources.c.config.newSpotInstances", fields);
    for (patch, says) in [
        (json!({"etag": "x"}), "unknown field \"etag\""),
        (slurm(json!({"loginNodes": {"serviceAccount": {}}})), "unknown field \"serviceAccount\""),
        (slurm(json!({"loginNodes": {"count": "many"}})), "must be an integer"),
        (slurm(json!({"loginNodes": {"machineType": null}})), "machineType is required"),
        (slurm(json!({"loginNodes": {"bootDisk": {"sizeGb": 39}}})), "at least 40 GB"),
        (slurm(json!({"loginNodes": {"zone": "us-central1-b"}})), "one zone"),
        (slurm(json!({"partitions": [{"id": "p"}]})), "nodeSetIds is required"),
        (slurm(json!({"partitions": [{"id": "p", "nodeSetIds": ["x"]}]})), "does not exist"),
        (slurm(json!({"partitions": [{"id": "p", "nodeSetIds": ["a"]}, {"id": "q", "nodeSetIds": ["a"]}]})), "one must be the default"),
        (slurm(json!({"defaultPartition": "q"})), "default partition"),
        (slurm(json!({"nodeSets": [valid()["orchestrator"]["slurm"]["nodeSets"][0], set("b")]})), "same storage configs"),
        (slurm(json!({"nodeSets": [set("a"), set("b-2")]})), "node set ID"),
        (slurm(json!({"prologBashScripts": [""]})), "prologBashScripts"),
        (json!({"orchestrator": {"computeEngine": {}}}), "one-of"),
        (json!({"networkResources": null}), "exactly one network"),
        (json!({"networkResources": {"n": {"config": {"newNetwork": {"network": "n"}}}}}), "network is not allowed"),
        (json!({"computeResources": {"c": null}}), "compute resource"),
        (json!({"storageResources": {"home": null}}), "storage resource \"home\" does not exist"),
        (json!({"labels": {"Upper": "x"}}), "label key"),
        (spot(json!({"terminationAction": "PAUSE"})), "must be one of"),
        (spot(json!({"machineType": "a4x-highgpu-4g"})), "multiple of 18"),
    ] {
        assert_invalid(create(&cloud, "train", edited(&patch)), says);
    }
    assert_invalid(create(&cloud, "my-cluster", valid()), "cluster ID");
    assert_invalid(create(&cloud, "train&validateOnly=true", valid()), "unknown query parameter");
    assert_invalid(create(&cloud, "train&requestId=7", valid()), "UUID4");
    assert_eq!(cloud.state()["clusters"], json!({}));
}

#[test]
fn an_update_may_not_touch_what_is_immutable() {
    let cloud = with_cluster();
    let on_demand =
        json!({"d": {"config": {"newOnDemandInstances": {"zone": "us-central1-a", "machineType": "n2-standard-2"}}}});
    let mut repointed = edited(&json!({"computeResources": on_demand}));
    repointed["orchestrator"]["slurm"]["nodeSets"][0]["computeId"] = "d".into();
    for (mask, body, says) in [
        ("", valid(), "at least one path"),
        ("*", valid(), "unknown path"),
        ("labels.team", valid(), "unknown path"),
        ("computeResources", json!({}), "does not exist"),
        (
            "computeResources",
            edited(&nested("computeResources.c.config.newSpotInstances.machineType", "n2-standard-4".into())),
            "immutable",
        ),
        (
            "storageResources",
            edited(&nested("storageResources.data.config.newBucket.bucket", "other".into())),
            "immutable",
        ),
        (
            "networkResources",
            edited(&nested("networkResources.n.config.newNetwork.description", "d".into())),
            "network cannot",
        ),
        ("computeResources,orchestrator", repointed, "consumption option"),
        ("orchestrator.slurm.nodeSets", slurm(json!({"nodeSets": [{"id": "a", "computeId": "c"}]})), "/home"),
    ] {
        assert_invalid(update(&cloud, mask, body), says);
    }
}

#[test]
fn replies_are_proto_json_with_googles_defaults_and_outputs() {
    let cloud = Cloud::start();
    let mut body = edited(&slurm(
        json!({"loginNodes": {"count": 2, "enable_os_login": false, "labels": {}, "instances": [{"instance": "x"}]}}),
    ));
    body["computeResources"]["c"]["config"]["newSpotInstances"]["terminationAction"] = 1.into();
    create(&cloud, "train", body);
    let (_, cluster) = cloud.api(Method::GET, CLUSTER, None);
    let instance =
        |n| json!({"instance": format!("projects/example-project/zones/us-central1-a/instances/train-login-00{n}")});
    let login = json!({
        "count": "2", "zone": "us-central1-a", "machineType": "n2-standard-2",
        "bootDisk": {"sizeGb": "100", "type": "pd-balanced"}, "instances": [instance(1), instance(2)],
    });
    assert_eq!(cluster["orchestrator"]["slurm"]["loginNodes"], login);
    assert_eq!(cluster["computeResources"]["c"]["config"]["newSpotInstances"]["terminationAction"], "STOP");
    assert_eq!(
        (&cluster["reconciling"], &cluster["storageResources"]["data"]["bucket"]),
        (&json!(false), &json!({"bucket": "ours"}))
    );
    assert_eq!(create(&cloud, "train", valid()).1["error"]["status"], "ALREADY_EXISTS");
}

#[test]
fn a_mask_replaces_whole_clears_what_is_missing_and_destroys_only_new_storage() {
    let cloud = with_cluster();
    update(&cloud, "labels,description", json!({"labels": {"a": "1"}, "description": "text"}));
    let home = json!({"home": valid()["storageResources"]["home"]});
    update(
        &cloud,
        "labels,description,storage_resources",
        json!({"labels": {"b": "2"}, "storageResources": home, "orchestrator": {}}),
    );
    let cluster = cloud.cluster();
    assert_eq!((&cluster["labels"], &cluster["description"]), (&json!({"b": "2"}), &Value::Null));
    assert_eq!(cloud.node_set("a")["staticNodeCount"], "9");

    cloud.job("a-8", true);
    cloud.api(Method::DELETE, CLUSTER, None);
    assert_eq!((cloud.destroyed(), cloud.killed_jobs()), (vec!["data".to_owned()], 1));
    assert_eq!(cloud.api(Method::GET, CLUSTER, None).1["error"]["status"], "NOT_FOUND");
}

#[test]
fn listings_are_paged_and_a_request_id_is_replayed() {
    let cloud = with_cluster();
    let (_, first) = cloud.api(Method::GET, &format!("{CLUSTER}/nodes"), None);
    let next = format!("{CLUSTER}/nodes?pageToken={}", text(&first["nextPageToken"]));
    let (_, second) = cloud.api(Method::GET, &next, None);
    assert_eq!(
        (items(&first["nodes"]).len(), items(&second["nodes"]).len(), &second["nextPageToken"]),
        (7, 2, &Value::Null)
    );
    assert_invalid(cloud.api(Method::GET, &format!("{next}&pageSize=1"), None), "pageToken");

    let id = format!("other&requestId={}", uuid::Uuid::new_v4());
    assert_eq!(create(&cloud, &id, valid()).1["name"], create(&cloud, &id, valid()).1["name"]);
    assert_eq!(cloud.operations().len(), 2);
    let (_, listed) = cloud.api(Method::GET, &format!("{CLUSTERS}?orderBy=name%20desc&pageSize=1"), None);
    assert_eq!((&listed["clusters"][0]["name"], listed["nextPageToken"].is_string()), (&json!(CLUSTER), true));
    cloud.calls().iter().for_each(contract::check);
}

#[test]
fn latency_holds_a_call_back_and_a_wrong_setting_is_refused() {
    let cloud = with_cluster();
    assert!(cloud.try_control(Method::PATCH, "settings", Some(json!({"latency": 1}))).is_err());
    cloud.set(json!({"latencyMs": 3_600_000}));
    let call = reqwest::Client::builder()
        .no_proxy()
        .build()
        .unwrap()
        .get(format!("{}/hypercomputecluster/v1beta/{CLUSTER}", cloud.url));
    assert!(
        block_on(async { call.timeout(std::time::Duration::from_millis(200)).send().await }).unwrap_err().is_timeout()
    );
}

#[test]
fn the_contract_check_finds_each_kind_of_departure() {
    let cloud = with_cluster();
    let call = cloud.calls().remove(0);
    assert_eq!(contract::violation(&call), Ok(()));
    for (path, value, says) in [
        ("method", json!("PUT"), "no such method"),
        ("query.force", json!("true"), "no parameter force"),
        ("body.etag", json!("x"), "request.etag is unknown"),
        ("body.orchestrator.slurm.loginNodes.count", json!(1), "count can't be 1"),
        ("body.computeResources.c.config.newSpotInstances.terminationAction", json!("PAUSE"), "can't be"),
        ("reply.metadata.statusDetail", json!("x"), "reply.metadata.statusDetail is unknown"),
        ("status", json!(500), "malformed"),
    ] {
        let mut wrong = call.clone();
        json_patch::merge(&mut wrong, &nested(path, value));
        assert_says(&contract::violation(&wrong).unwrap_err(), &[says]);
    }
}
