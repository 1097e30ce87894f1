//! Each spec field can be set, changed and unset, or is refused. A last test holds these tables to
//! the CRDs, and to Google's contract, so that neither has a field that they lack.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{manifests::*, paths::*, *};

const ZONE: &str = "projects/example-project/zones/us-central1-a";

/// An object, and for each of its mutable fields `[spec path, cloud pointer, steps]`. A step is a
/// value and what the cloud then has, or a lone value if that is the same.
struct Table {
    object: Value,
    /// The JSON pointer in the cluster that cloud pointers start from. `compute` follows the node set.
    base: &'static str,
    rows: Value,
}

fn boot_disk(spec: &str, cloud: &str) -> Vec<Value> {
    let (hyperdisk, pool) = (format!("{ZONE}/diskTypes/hyperdisk-balanced"), format!("{ZONE}/storagePools"));
    let row = |field: &str, steps: Value| {
        json!([format!("{spec}bootDisk.{field}"), format!("{cloud}/bootDisk/{field}"), steps])
    };
    vec![
        row("sizeGb", json!([[50, "50"], [200, "200"], [null, "100"]])),
        row(
            "type",
            json!([
                ["pd-ssd", format!("{ZONE}/diskTypes/pd-ssd")],
                [null, "pd-balanced"],
                ["pd-standard", format!("{ZONE}/diskTypes/pd-standard")],
                [hyperdisk]
            ]),
        ),
        row("storagePools", json!([[["one"], [format!("{pool}/one")]], [[format!("{pool}/two")]], [null]])),
    ]
}

fn strings() -> Value {
    json!([[format!("echo {SECRET}")], ["\"quotes\" & <tags>\r\n\t ünï #?%2F"], [null]])
}

fn labels() -> Value {
    json!([[{"a": "1", "b": ""}], [{"a": "0", "b": null, "c": "3"}, {"a": "0", "c": "3"}], [null]])
}

fn flags() -> Value {
    json!([[true], [false, null], [true], [null]])
}

fn tags() -> Value {
    json!([[["a", "b"]], [["c"]], [null]])
}

fn join(rows: Value, more: Vec<Value>) -> Value {
    let Value::Array(rows) = rows else { unreachable!() };
    [rows, more].concat().into()
}

#[rustfmt::skip]
fn cluster_table() -> Table {
    let scripts = json!([[["one", SECRET]], [[SECRET, "one"]], [null]]);
    let login = |field: &str, steps: Value| json!([format!("slurm.loginNodes.{field}"), format!("/orchestrator/slurm/loginNodes/{field}"), steps]);
    let rows = json!([
        ["description", "/description", [["text"], ["other"], [null]]],
        ["labels", "/labels", labels()],
        ["slurm.prologBashScripts", "/orchestrator/slurm/prologBashScripts", scripts],
        ["slurm.epilogBashScripts", "/orchestrator/slurm/epilogBashScripts", scripts],
        // Google needs a default, so unsetting it leaves the last.
        ["slurm.defaultPartition", "/orchestrator/slurm/defaultPartition", [["gpu"], ["cpu"], [null, "cpu"]]],
        login("count", json!([[3, "3"], [0, null], [1, "1"]])),
        login("machineType", json!([["n2-standard-8"]])),
        login("startupScript", strings()),
        login("enableOsLogin", flags()),
        login("enablePublicIps", flags()),
        login("labels", labels()),
        login("networkTags", tags()),
    ]);
    let object = cluster(json!({"labels": null}));
    Table { object, base: "", rows: join(rows, boot_disk("slurm.loginNodes.", "/orchestrator/slurm/loginNodes")) }
}

#[rustfmt::skip]
fn node_set_table() -> Table {
    let rows = json!([
        ["replicas", "/staticNodeCount", [[3, "3"], [1, "1"], [null]]],
        ["slurm.maxDynamicNodeCount", "/maxDynamicNodeCount", [[3, "3"], [1, "1"], [null]]],
        ["startupScript", "/computeInstance/startupScript", strings()],
        ["labels", "/computeInstance/labels", labels()],
        ["resourcePolicyConfig.acceleratorTopology", "/resourcePolicyConfig/acceleratorTopology", [["1x72"], ["2x2x4"], [null]]],
    ]);
    Table { object: node_set("a", json!({})), base: "/orchestrator/slurm/nodeSets/0", rows: join(rows, boot_disk("", "/computeInstance")) }
}

#[rustfmt::skip]
fn compute_tables() -> Vec<Table> {
    let table = |option: &str, cloud: &str, fields: Value, rows: Value| {
        let rows = items(&rows).iter().map(|row| json!([format!("compute.{option}{}", text(&row[0]).replace('/', ".")), format!("/config/{cloud}{}", text(&row[0])), row[1]]));
        Table { object: node_set("a", json!({"compute": {option: fields}})), base: "compute", rows: rows.collect() }
    };
    let machines = json!({"zone": "us-central1-a", "machineType": "n2-standard-2"});
    let common = || vec![json!(["/machineType", [["n2-standard-4"]]]), json!(["/networkTags", tags()])];
    let mut flex = machines.clone();
    flex["maxDuration"] = "1h".into();
    let (reservation, block) = (format!("{ZONE}/reservations/r"), format!("{ZONE}/reservations/r/reservationBlocks/b"));
    let sub_block = format!("{block}/reservationSubBlocks/s");
    vec![
        table("onDemand", "newOnDemandInstances", machines.clone(), common().into()),
        table("spot", "newSpotInstances", machines, join(json!([["/terminationAction", [["STOP"], ["DELETE"], ["STOP"], [null]]]]), common())),
        table("flexStart", "newFlexStartInstances", flex, join(json!([["/maxDuration", [["1h30m", "5400s"], ["600s"]]]]), common())),
        table("reserved", "newReservedInstances", json!({"reservation": "first"}), json!([
            ["/networkTags", tags()],
            ["/reservation", [["r", reservation]]],
            ["", [
                [{"reservation": null, "reservationBlock": block}, {"reservationBlock": block}],
                [{"reservationBlock": null, "reservationSubBlock": sub_block}, {"reservationSubBlock": sub_block}],
            ]],
        ])),
    ]
}

#[rustfmt::skip]
fn group_table() -> Table {
    let disk = |source: &str, name: &str| json!({source: name, "type": format!("{ZONE}/diskTypes/pd-ssd"), "sizeGb": "10"});
    let mount = |path: &str| json!([{"id": "data", "localMount": path}]);
    let rows = json!([
        ["replicas", "/targetSize", [[3, "3"], [1, "1"], [null]]],
        ["startupScript", "/startupScript", strings()],
        ["labels", "/labels", labels()],
        ["resourcePolicyConfig.acceleratorTopology", "/resourcePolicyConfig/acceleratorTopology", [["1x72"], ["2x2x4"], [null]]],
        ["computeEngine.startupScriptTimeout", "/startupScriptTimeout", [["10m", "600s"], ["90s"], [null]]],
        ["computeEngine.enablePublicIps", "/enablePublicIps", flags()],
        ["computeEngine.enableOsLogin", "/enableOsLogin", flags()],
        ["computeEngine.metadata", "/metadata", [[{"Key": SECRET}], [{"Key": "other"}], [null]]],
        ["computeEngine.mounts", "/storageConfigs", [[mount("/mine")], [[], null], [null, mount("/data/data")]]],
        ["computeEngine.additionalDisks.d", "/additionalDisks/d", [
            [{"image": "i", "type": "pd-ssd", "sizeGb": 10}, disk("image", "projects/example-project/global/images/i")],
            [{"image": null, "snapshot": "s"}, disk("snapshot", "projects/example-project/global/snapshots/s")],
            [{"snapshot": null, "type": null, "sizeGb": null, "existingDisk": "e"}, {"existingDisk": format!("{ZONE}/disks/e")}],
            [null],
        ]],
    ]);
    Table { object: group("a", json!({})), base: "/orchestrator/computeEngine/managedInstanceGroups/a", rows: join(rows, boot_disk("", "")) }
}

#[rustfmt::skip]
fn selection_table() -> Table {
    let reservation = format!("{ZONE}/reservations/r");
    let sources = json!([
        [{"project": "other-project", "labels": {"env": "prod"}}, {"project": "projects/other-project", "labels": {"env": "prod"}}],
        [{"instanceGroupManager": format!("{ZONE}/instanceGroupManagers/g")}],
        [{"regionInstanceGroupManager": "g"}, {"regionInstanceGroupManager": "projects/example-project/regions/us-central1/instanceGroupManagers/g"}],
        [{"reservation": reservation}],
        [{"reservationBlock": format!("{reservation}/reservationBlocks/b")}],
        [{"reservationSubBlock": format!("{reservation}/reservationBlocks/b/reservationSubBlocks/s")}],
    ]);
    let steps: Value = items(&sources).iter().flat_map(|source| [source.clone(), json!([null])]).collect();
    let rows = json!([["computeEngine.existingInstances.old", "/orchestrator/computeEngine/existingInstances/old", steps]]);
    Table { object: group_cluster(), base: "", rows }
}

fn mount_table() -> Table {
    let mount = |path: &str| json!([{"id": "data", "localMount": path}]);
    let rows = json!([
        ["mountOn", "/loginNodes/storageConfigs", [["Nodes", null], ["LoginNodes", mount("/data/data")]]],
        ["mountOn", "/nodeSets/0/storageConfigs", [["LoginNodes", null], [null, mount("/data/data")]]],
        ["mountPath", "/nodeSets/0/storageConfigs", [["/other", mount("/other")], [null], ["/again", mount("/again")]]],
    ]);
    Table { object: bucket("data", json!({})), base: "/orchestrator/slurm", rows }
}

fn homeless() -> Value {
    cluster(json!({"slurm": {"withoutHome": true}}))
}

/// Plays a table in a world that also has `others`.
fn play(Table { object, base, rows }: &Table, others: &[Value]) {
    let world = World::ready(&[std::slice::from_ref(object), others].concat());
    for row in items(rows) {
        for step in items(&row[2]) {
            world.change(&title(object), nested(text(&row[0]), step[0].clone()));
            let mut cluster = world.cloud.cluster();
            cluster["labels"].as_object_mut().unwrap().remove("hypercompute-owner").unwrap();
            let base = match *base {
                "compute" => {
                    format!("/computeResources/{}", text(&cluster["orchestrator"]["slurm"]["nodeSets"][0]["computeId"]))
                }
                base => base.to_owned(),
            };
            let found = cluster.pointer(&format!("{base}{}", text(&row[1]))).filter(|found| **found != json!({}));
            assert_eq!(found.unwrap_or_default(), items(step).last().unwrap(), "{} as {}", row[0], step[0]);
            assert!(world.cloud.take_writes().len() <= 1, "{} as {} took several writes", row[0], step[0]);
        }
    }
}

#[test]
fn a_clusters_fields() {
    play(&cluster_table(), &example()[1..]);
}

#[test]
fn a_slurm_node_sets_fields() {
    play(&node_set_table(), &[homeless()]);
}

#[test]
fn each_kind_of_computes_fields() {
    for table in compute_tables() {
        play(&table, &[homeless()]);
    }
}

#[test]
fn an_instance_groups_fields() {
    play(&group_table(), &[group_cluster(), bucket("data", json!({}))]);
}

#[test]
fn existing_instances_from_all_six_sources() {
    play(&selection_table(), &[]);
}

#[test]
fn a_storage_resources_mounts() {
    play(&mount_table(), &[homeless(), node_set("a", json!({}))]);
}

/// Fields that steer the operator, each with two values. Other tests show what they do.
#[rustfmt::skip]
fn policies() -> Value {
    json!([
        [TRAIN, "deletionPolicy", "Orphan", "Delete"], [TRAIN, "deletionProtection", true, false], [TRAIN, "adopt", true, false],
        [TRAIN, "mode", "Observe", "Manage"], [TRAIN, "paused", true, false], [TRAIN, "approval", "Always", "Disruptive"],
        [TRAIN, "slurm.withoutHome", true, false],
        [CPU, "deletionPolicy", "Orphan", "Delete"], [CPU, "disruption", "Immediate", "WhenIdle"],
        [CPU, "slurm.partitions", ["cpu"], ["cpu"]],
        [SCRATCH, "deletionPolicy", "Orphan", "Delete"], [SCRATCH, "deletionProtection", true, false],
    ])
}

#[test]
fn policies_change_nothing_in_the_cloud() {
    let world = World::example();
    for row in items(&policies()) {
        for value in [&row[2], &row[3], &Value::Null] {
            world.k8s.patch(text(&row[0]), nested(text(&row[1]), value.clone()));
            world.k8s.wait(text(&row[0]), if row[1] == "paused" && value == true { "Paused" } else { "UpToDate" });
        }
    }
    world.cloud.assert_no_writes();
}

/// Each storage config as written, and as the cloud then has it.
#[rustfmt::skip]
fn storage_configs() -> Value {
    let instances = |location: &str, name: &str| format!("projects/example-project/locations/{location}/instances/{name}");
    let zonal = |name| instances("us-central1-a", name);
    json!([
        [{"newFilestore": {"filestore": "a", "tier": "ZONAL", "protocol": "NFSV41", "description": "d", "fileShares": [{"fileShare": "v", "capacityGb": 1280}]}},
         {"newFilestore": {"filestore": zonal("a"), "tier": "ZONAL", "protocol": "NFSV41", "description": "d", "fileShares": [{"fileShare": "v", "capacityGb": "1280"}]}}],
        [{"newFilestore": {"filestore": "b", "tier": "REGIONAL", "fileShares": [{"fileShare": "v", "capacityGb": 1024}]}},
         {"newFilestore": {"filestore": instances("us-central1", "b"), "tier": "REGIONAL", "fileShares": [{"fileShare": "v", "capacityGb": "1024"}]}}],
        [{"existingFilestore": {"filestore": zonal("c")}}],
        [{"newBucket": {"bucket": "ddd", "autoclass": {"enabled": true, "terminalStorageClass": "ARCHIVE"}, "hierarchicalNamespace": {"enabled": false}}},
         {"newBucket": {"bucket": "ddd", "autoclass": {"enabled": true, "terminalStorageClass": "ARCHIVE"}, "hierarchicalNamespace": {}}}],
        [{"newBucket": {"bucket": "eee", "storageClass": "RAPID", "hierarchicalNamespace": {"enabled": true}}}],
        [{"existingBucket": {"bucket": "fff"}}],
        [{"newLustre": {"lustre": "g", "filesystem": "fs", "capacityGb": 18000, "perUnitStorageThroughput": 250, "description": "d"}},
         {"newLustre": {"lustre": zonal("g"), "filesystem": "fs", "capacityGb": "18000", "perUnitStorageThroughput": "250", "description": "d"}}],
        [{"existingLustre": {"lustre": "h"}}, {"existingLustre": {"lustre": zonal("h")}}],
        [{"existingNfs": {"serverIpAddress": "192.0.2.1", "remoteMount": "/export", "mountOptions": "ro"}}],
    ])
}

fn new_network() -> Value {
    with(
        &homeless(),
        json!({"network": {"existingNetwork": null, "newNetwork": {"network": "own", "description": "d"}}}),
    )
}

fn storage_objects() -> Vec<Value> {
    items(&storage_configs())
        .iter()
        .enumerate()
        .map(|(n, config)| storage(&format!("s{n}"), config[0].clone()))
        .collect()
}

#[test]
fn a_new_network_and_all_seven_storage_configs_reach_the_cloud() {
    let world = World::ready(&[vec![new_network()], storage_objects()].concat());
    let cluster = world.cloud.cluster();
    let network = json!({"network": "projects/example-project/global/networks/own", "description": "d"});
    assert_eq!(cluster["networkResources"]["network"]["config"]["newNetwork"], network);
    for (n, config) in items(&storage_configs()).iter().enumerate() {
        assert_eq!(&cluster["storageResources"][format!("s{n}")]["config"], items(config).last().unwrap());
    }
    assert_eq!(world.k8s.get("StorageResource/s8")["status"]["resource"], "192.0.2.1:/export");
}

/// Objects, each with the paths under which nothing may change.
fn immutables() -> Vec<(Value, Vec<String>)> {
    let identity = |object: Value, paths: &str| {
        (
            with(&object, json!({"resourceId": "id"})),
            format!("resourceId {paths}").split(' ').map(str::to_owned).collect(),
        )
    };
    let scopes = json!({"computeEngine": {"serviceAccount": {"scopes": ["one"]}}});
    let mut all = vec![
        identity(homeless(), "project location network slurm.loginNodes.zone"),
        identity(new_network(), "network"),
        identity(group("g", scopes), "clusterRef computeEngine.serviceAccount"),
    ];
    let first_key = |object: &Value| object.as_object().unwrap().keys().next().unwrap().clone();
    for Table { object, .. } in compute_tables().into_iter().take(3) {
        let zone = format!("compute.{}.zone", first_key(&object["spec"]["compute"]));
        all.push(identity(object, &zone));
    }
    let configs = storage_configs();
    all.extend(
        storage_objects()
            .into_iter()
            .zip(items(&configs))
            .map(|(object, config)| identity(object, &format!("clusterRef {}", first_key(&config[0])))),
    );
    all
}

fn frozen_leaves(object: &Value, roots: &[String]) -> Vec<String> {
    let is_under = |leaf: &String| roots.iter().any(|root| format!("{leaf}.").starts_with(&format!("{root}.")));
    leaves(&object["spec"], "").into_iter().filter(is_under).collect()
}

#[test]
fn every_other_field_is_refused_a_change_or_removal() {
    let k8s = Namespace::create(ControlPlane::shared(), "frozen");
    for (number, (object, roots)) in immutables().into_iter().enumerate() {
        let object = named(object, &format!("o{number}"));
        k8s.apply(std::slice::from_ref(&object));
        for leaf in frozen_leaves(&object, &roots) {
            let pointer = format!("/spec/{}", leaf.replace('.', "/"));
            let other: Value = match object.pointer(&pointer).unwrap() {
                Value::Bool(flag) => (!flag).into(),
                Value::Number(number) => (number.as_u64().unwrap() * 2).into(),
                value => {
                    let choices = [
                        ["ZONAL", "REGIONAL"],
                        ["REGIONAL", "ZONAL"],
                        ["NFSV41", "NFSV3"],
                        ["ARCHIVE", "NEARLINE"],
                        ["RAPID", "STANDARD"],
                    ];
                    choices
                        .iter()
                        .find(|[old, _]| value == old)
                        .map_or(format!("{}1", text(value)), |[_, new]| (*new).to_owned())
                        .into()
                }
            };
            for (edit, says) in [
                (json!({"op": "replace", "path": pointer, "value": other}), &["immutable"][..]),
                (json!({"op": "remove", "path": pointer}), &["immutable", "Required"]),
            ] {
                let patch = Some(("application/json-patch+json", &json!([edit])));
                let refusal = k8s.plane.call(reqwest::Method::PATCH, &k8s.path(&title(&object)), patch).unwrap_err();
                assert!(says.iter().any(|word| refusal.contains(word)), "{edit}: {refusal}");
            }
        }
    }
    k8s.apply(&[with(&group_cluster(), json!({"computeEngine": {"existingInstances": {"old": {"project": "one"}}}}))]);
    let edit = json!({"spec": {"computeEngine": {"existingInstances": {"old": {"labels": {"a": "b"}}}}}});
    assert_says(&k8s.try_merge(TRAIN, &edit).unwrap_err(), &["under another key"]);
}

fn tables() -> Vec<Table> {
    [cluster_table(), node_set_table(), group_table(), selection_table(), mount_table()]
        .into_iter()
        .chain(compute_tables())
        .collect()
}

#[test]
fn these_tables_cover_every_field_of_the_crds() {
    let mut tried = BTreeSet::new();
    for Table { object, rows, .. } in tables() {
        for row in items(&rows) {
            let at = format!("{}.{}", text(&object["kind"]), text(&row[0]));
            tried.extend(items(&row[2]).iter().flat_map(|step| leaves(&step[0], &at)));
        }
    }
    for row in items(&policies()) {
        tried.extend(leaves(&row[2], &format!("{}.{}", text(&row[0]).split_once('/').unwrap().0, text(&row[1]))));
    }
    // `identities` sets and changes this one, on a control plane of its own.
    tried.insert("Cluster.providerConfigRef.name".to_owned());
    for (object, roots) in immutables() {
        tried.extend(frozen_leaves(&object, &roots).iter().map(|leaf| format!("{}.{leaf}", text(&object["kind"]))));
    }
    let crds =
        ["clusters", "nodesets", "storageresources"].map(|plural| read(&format!("crds/{plural}.yaml")).remove(0));
    let fields = crds.iter().flat_map(|crd| {
        schema_leaves(
            &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"],
            text(&crd["spec"]["names"]["kind"]),
        )
    });
    assert_eq!(fields.filter(|field| !is_covered(field, &tried)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_crds_can_set_every_field_of_googles_contract() {
    // Each table's object with every value that its rows give it, as one create a variant.
    let reserved = node_set("a", json!({"compute": {"reserved": {"reservation": "r"}}}));
    let mut families = vec![
        [vec![new_network(), reserved], storage_objects()].concat(),
        vec![group_cluster(), group("a", json!({"computeEngine": {"serviceAccount": {"scopes": ["one"]}}}))],
    ];
    for Table { object, rows, .. } in tables() {
        let mut spec = object.clone();
        for round in 0..12 {
            let before = spec.clone();
            for row in items(&rows)
                .iter()
                .filter(|row| !row[2][round][0].is_null() || text(&row[0]).contains("existingInstances"))
            {
                spec = with(&spec, nested(text(&row[0]), row[2][round][0].clone()));
            }
            // A storage pool needs this type, which the rows come to last.
            for disk in ["/spec/bootDisk", "/spec/slurm/loginNodes/bootDisk"] {
                spec.pointer_mut(disk).into_iter().for_each(|disk| disk["type"] = "hyperdisk-balanced".into());
            }
            let owner = if spec["spec"]["computeEngine"].is_object() { group_cluster() } else { homeless() };
            match text(&spec["kind"]) {
                _ if spec == before => {}
                "Cluster" if spec["spec"]["slurm"].is_object() => {
                    families.push(vec![with(&spec, nested("slurm.withoutHome", true.into()))]);
                }
                "Cluster" => families.push(vec![spec.clone()]),
                "NodeSet" => families.push(vec![owner, spec.clone(), bucket("data", json!({}))]),
                _ => {}
            }
        }
    }
    let objects = families.iter().enumerate().flat_map(|(number, family)| {
        family.iter().map(move |object| {
            let (name, owner) = (text(&object["metadata"]["name"]), format!("c{number}"));
            match text(&object["kind"]) {
                "Cluster" => named(object.clone(), &owner),
                _ => named(
                    with(object, json!({"clusterRef": {"name": owner}, "resourceId": name})),
                    &format!("{name}-{number}"),
                ),
            }
        })
    });
    let world = World::new();
    world.operator.set("HYPERCOMPUTE_RESYNC", "5m");
    world.start_with(&objects.collect::<Vec<_>>());
    world.k8s.all_ready();

    let sent = world.cloud.take_write_calls().iter().flat_map(|call| leaves(&call["body"], "")).collect();
    let unsent = contract::of("hypercomputecluster/v1beta")
        .writable_fields("Cluster")
        .into_iter()
        .filter(|field| !is_covered(field, &sent));
    assert_eq!(unsent.collect::<Vec<_>>(), ["name"], "the name travels in the URL");
}
