//! Puts a spec's values into the cloud's form: numbers as strings, and short names as paths.

use serde::Serialize;
use serde_json::Value;

use crate::{
    api::{
        cluster::{ClusterSpec, Orchestrator},
        node_set::NodeSetSpec,
        reason::{Explanation, Reason},
        storage::{StorageConfig, StorageResourceSpec, Tier},
    },
    engine::model::json,
    kinds::names,
};

/// A valid spec.
pub struct Wanted<Spec> {
    pub spec: Spec,
    /// The same spec, with its values as the cloud writes them.
    pub wire: Value,
}

/// What short names are relative to.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub project: &'a str,
    pub region: &'a str,
    pub zone: Option<&'a str>,
}

/// Where a spec may have a short name (`*` is any key or item), and the path that it stands for.
type ShortNames<'a> = &'a [(&'a str, &'a str)];

const DISK_TYPE: &str = "projects/{project}/zones/{zone}/diskTypes";
const STORAGE_POOL: &str = "projects/{project}/zones/{zone}/storagePools";
const ZONAL_INSTANCE: &str = "projects/{project}/locations/{zone}/instances";

pub const CLUSTER_NAMES: ShortNames = &[
    ("network.*.network", names::NETWORKS),
    ("network.*.subnetwork", names::SUBNETWORKS),
    ("slurm.loginNodes.bootDisk.type", DISK_TYPE),
    ("slurm.loginNodes.bootDisk.storagePools.*", STORAGE_POOL),
    ("computeEngine.existingInstances.*.project", "projects"),
    (
        "computeEngine.existingInstances.*.regionInstanceGroupManager",
        "projects/{project}/regions/{region}/instanceGroupManagers",
    ),
];

pub fn cluster(spec: ClusterSpec, place: Place) -> Result<Wanted<ClusterSpec>, Explanation> {
    let zone = match &spec.orchestrator {
        Orchestrator::Slurm(slurm) => Some(slurm.login_nodes.zone.to_string()),
        Orchestrator::ComputeEngine(_) => None,
    };
    encode(spec, CLUSTER_NAMES, Place { zone: zone.as_deref(), ..place })
}

pub const NODE_SET_NAMES: ShortNames = &[
    ("compute.reserved.reservation", "projects/{project}/zones/{zone}/reservations"),
    ("bootDisk.type", DISK_TYPE),
    ("bootDisk.storagePools.*", STORAGE_POOL),
    ("computeEngine.additionalDisks.*.type", DISK_TYPE),
    ("computeEngine.additionalDisks.*.image", "projects/{project}/global/images"),
    ("computeEngine.additionalDisks.*.snapshot", "projects/{project}/global/snapshots"),
    ("computeEngine.additionalDisks.*.existingDisk", "projects/{project}/zones/{zone}/disks"),
];

pub fn node_set(spec: NodeSetSpec, place: Place) -> Result<Wanted<NodeSetSpec>, Explanation> {
    let compute = json::from(&spec.compute);
    encode(spec, NODE_SET_NAMES, Place { zone: zone_of(&compute).or(place.zone), ..place })
}

pub fn storage_names(is_regional: bool) -> [(&'static str, &'static str); 3] {
    let filestore = if is_regional { "projects/{project}/locations/{region}/instances" } else { ZONAL_INSTANCE };
    [
        ("newFilestore.filestore", filestore),
        ("newLustre.lustre", ZONAL_INSTANCE),
        ("existingLustre.lustre", ZONAL_INSTANCE),
    ]
}

pub fn storage(spec: StorageResourceSpec, place: Place) -> Result<Wanted<StorageResourceSpec>, Explanation> {
    let is_regional = matches!(&spec.config, StorageConfig::NewFilestore(new) if new.tier == Tier::Regional);
    encode(spec, &storage_names(is_regional), place)
}

/// Puts a short name for each path that it would stand for.
pub fn shorten(spec: &mut Value, names: ShortNames, place: Place) {
    for (at, parent) in names {
        let parent = parent.replace("{project}", place.project).replace("{region}", place.region);
        names::shorten(spec, at, &parent.replace("{zone}", place.zone.unwrap_or_default()), place.project);
    }
}

/// The zone of a spec's `compute`, or of a compute entry's `config`.
pub fn zone_of(compute: &Value) -> Option<&str> {
    let (_, option) = json::entries(compute).next()?;
    let reserved =
        || json::entries(option).find_map(|(_, path)| path.as_str()?.split_once("/zones/")?.1.split('/').next());
    option["zone"].as_str().or_else(reserved)
}

fn encode<Spec: Serialize>(spec: Spec, names: ShortNames, place: Place) -> Result<Wanted<Spec>, Explanation> {
    let mut wire = json::from(&spec);
    quote_numbers(&mut wire);
    for (at, parent) in names {
        let parent = parent.replace("{project}", place.project).replace("{region}", place.region);
        let short = json::find(&wire, at).into_iter().map(json::text).find(|name| !name.contains('/'));
        if let Some(name) = short.filter(|_| place.zone.is_none() && parent.contains("{zone}")) {
            return Err(Reason::InvalidSpec.because(format!(
                "spec.{at} is a short name, but a Compute Engine cluster has no zone to complete it with. Write {}/{name}.",
                parent.replace("{zone}", "ZONE")
            )));
        }
        names::complete(&mut wire, at, &parent.replace("{zone}", place.zone.unwrap_or_default()), place.project);
    }
    Ok(Wanted { spec, wire })
}

/// Every number in this API is an int64.
fn quote_numbers(value: &mut Value) {
    match value {
        Value::Number(number) => *value = number.to_string().into(),
        Value::Array(items) => items.iter_mut().for_each(quote_numbers),
        Value::Object(fields) => fields.values_mut().for_each(quote_numbers),
        _ => {}
    }
}
