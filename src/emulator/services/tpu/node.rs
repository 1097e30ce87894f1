//! A node: its rules, and what the server adds to it.

use serde_json::{Value, json};

use crate::{
    emulator::{
        json::{at, fill, has, last, list, list_mut, set, text},
        patterns::{RFC_1034, check_labels, matches},
        proto::{Type, check_required},
        request::{Result, require},
        services::{
            Api,
            name::{Name, PROJECT_NUMBER, default_account, scopes},
        },
    },
    env,
};

const ADDRESS: &str = "10.20.30.2";
const PORT: u16 = 8470;

/// Each generation's prefix in `acceleratorType`, its enum name, cores per chip, and dimensions.
const GENERATIONS: [(&str, &str, u32, usize); 6] = [
    ("v2", "V2", 2, 2),
    ("v3", "V3", 2, 2),
    ("v4", "V4", 2, 3),
    ("v5litepod", "V5LITE_POD", 1, 2),
    ("v5p", "V5P", 2, 3),
    ("v6e", "V6E", 1, 2),
];

/// The most compact topology with that many chips.
fn config_of(accelerator_type: &str) -> Option<Value> {
    let (prefix, cores) = accelerator_type.split_once('-')?;
    let (_, kind, per_chip, dimensions) = GENERATIONS.into_iter().find(|generation| generation.0 == prefix)?;
    let chips = cores.parse::<u32>().ok().map(|cores| cores / per_chip).filter(|&chips| chips > 0)?;
    let mut sides = vec![1; dimensions];
    sides[0] = chips >> chips.trailing_zeros();
    for _ in 0..chips.trailing_zeros() {
        *sides.iter_mut().min()? *= 2;
    }
    sides.sort_by_key(|&side| (side == 1, side));
    Some(json!({"type": kind, "topology": sides.iter().map(u32::to_string).collect::<Vec<_>>().join("x")}))
}

fn type_of(config: &Value) -> Option<String> {
    let (prefix, _, per_chip, dimensions) =
        GENERATIONS.into_iter().find(|generation| config["type"] == generation.1)?;
    let sides: Vec<_> = text(&config["topology"]).split('x').collect();
    let cores = sides.iter().try_fold(per_chip, |cores, side| cores.checked_mul(side.parse().ok()?))?;
    (cores > 0 && sides.len() == dimensions).then(|| format!("{prefix}-{cores}"))
}

pub fn check_new(api: Api, name: Name, node: &Value) -> Result<()> {
    require!(name.is_zonal(), "the location of a node must be a zone");
    check_required(node, Type::Object(api.schema()), "node")?;
    let known = match (node["acceleratorType"].as_str(), node.get("acceleratorConfig")) {
        (Some(accelerator_type), None) => config_of(accelerator_type).is_some(),
        (None, Some(config)) => type_of(config).is_some(),
        _ => false,
    };
    require!(known, "a node needs either a known acceleratorType or a known acceleratorConfig");
    let block = node["cidrBlock"].as_str().filter(|_| api == Api::TpuV1);
    require!(block.is_none_or(|block| block.ends_with("/29")), "cidrBlock must be a /29");
    require!(block.is_none() || !has(node, "useServiceNetworking"), "useServiceNetworking excludes cidrBlock");
    check(node)
}

/// The rules that an update can break too.
pub fn check(node: &Value) -> Result<()> {
    require!(text(&node["description"]).chars().count() <= 512, "description has more than 512 characters");
    require!(list(&node["tags"]).iter().all(|tag| matches(RFC_1034, text(tag))), "a network tag is not allowed");
    require!(!has(node, "networkConfig") || !has(node, "networkConfigs"), "networkConfigs excludes networkConfig");
    check_labels(&node["labels"])
}

pub fn new_node(api: Api, name: Name, mut node: Value) -> Value {
    fill(&mut node, &json!({"name": name.full, "createTime": env::now(), "cidrBlock": "10.20.30.0/29"}));
    if api == Api::TpuV1 {
        let defaults = json!({
            "apiVersion": "V1",
            "network": "default",
            "ipAddress": ADDRESS,
            "port": PORT.to_string(),
            "networkEndpoints": [{"ipAddress": ADDRESS, "port": PORT}],
            "serviceAccount": format!("service-{PROJECT_NUMBER}@cloud-tpu.iam.gserviceaccount.com"),
        });
        fill(&mut node, &defaults);
        return node;
    }
    let defaults = json!({
        "apiVersion": "V2",
        "id": (env::uuid().as_u64_pair().0 >> 1).to_string(),
        "acceleratorType": type_of(&node["acceleratorConfig"]),
        "acceleratorConfig": config_of(text(&node["acceleratorType"])),
        "networkConfig": (!has(&node, "networkConfigs")).then(|| json!({})),
        "serviceAccount.email": default_account(),
        "serviceAccount.scope":
            scopes("devstorage.read_write logging.write service.management servicecontrol cloud-platform"),
    });
    fill(&mut node, &defaults);
    let mut granted = list(at(&node, "serviceAccount.scope")).to_vec();
    if !granted.iter().any(|scope| last(text(scope)) == "pubsub") {
        granted.extend(scopes("pubsub").into_iter().map(Value::from));
    }
    set(&mut node, "serviceAccount.scope", granted);
    for disk in list_mut(&mut node, "dataDisks") {
        fill(disk, &json!({"mode": "READ_WRITE"}));
    }
    for config in list_mut(&mut node, "networkConfigs") {
        spell_out(name, config);
    }
    if let Some(config) = node.get_mut("networkConfig") {
        spell_out(name, config);
    }
    add_endpoint(&mut node);
    node
}

pub fn spell_out(name: Name, config: &mut Value) {
    let network = config["network"].as_str().unwrap_or("default").to_owned();
    let subnetwork = config["subnetwork"].as_str().unwrap_or(last(&network)).to_owned();
    // A subnet that is left out is one of the network's, wherever that is.
    let host = network.split('/').nth(1).filter(|_| !has(config, "subnetwork"));
    let name_of_subnet = Name { project: host.unwrap_or(name.project), ..name }.subnetwork(&subnetwork);
    set(config, "network", if network.contains('/') { network } else { name.network(&network) });
    set(config, "subnetwork", if subnetwork.contains('/') { subnetwork } else { name_of_subnet });
}

pub fn add_endpoint(node: &mut Value) {
    let mut endpoint = json!({"ipAddress": ADDRESS, "port": PORT});
    let is_public =
        has(node, "networkConfig.enableExternalIps") || has(&node["networkConfigs"][0], "enableExternalIps");
    set(&mut endpoint, "accessConfig.externalIp", is_public.then_some("203.0.113.2"));
    set(node, "networkEndpoints", vec![endpoint]);
}
