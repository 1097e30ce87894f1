//! The Cluster's own part: its fields, and its outputs.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    ClusterKind,
    body::{self, LOGIN_NODES, Scheduler},
    edit::Edit,
    mounts::{self, HOME},
    node_summary, tables, teardown,
    wire::Wanted,
};
use crate::{
    api::{
        cluster::{ClusterOutputs, ClusterSpec, Orchestrator, ResolvedNetwork, Slurm},
        reason::Reason,
        status::{Action, Effect},
    },
    engine::model::{
        diff::{Change, Need, ObjectDiff, Presence},
        fields,
        json::{entries, get, items, text},
        text,
    },
};

const LOGIN_INSTANCES_LIMIT: usize = 20;

/// A cluster with no members.
pub fn new_body(wanted: &Wanted<ClusterSpec>) -> Value {
    let mut body = fields::build(tables::CLUSTER, &wanted.wire);
    body["networkResources"] = json!({"network": fields::build(tables::NETWORK, &wanted.wire)});
    if body["orchestrator"].is_null() {
        body["orchestrator"] = json!({"computeEngine": {}});
    }
    body
}

impl ClusterKind {
    pub(super) fn slurm(&self) -> Option<&Slurm> {
        match &self.wanted.as_ref().ok()?.spec.orchestrator {
            Orchestrator::Slurm(slurm) => Some(slurm),
            Orchestrator::ComputeEngine(_) => None,
        }
    }
}

pub fn part(family: &ClusterKind) -> ObjectDiff<Edit> {
    let mut part = ObjectDiff::new(&family.owner, Presence::Absent);
    if family.exists {
        let storage = family.body.storage().any(|(_, entry)| body::holds_data(entry));
        let disks = family.body.node_sets().any(|(_, entry)| body::has_own_disks(entry));
        part.presence = Presence::Present { holds_data: storage || disks };
        part.report(&outputs(family));
        part.health = Some(node_summary::health(family, None));
    }
    let wanted = match &family.wanted {
        Ok(wanted) => wanted,
        Err(invalid) => return part.held(invalid.clone()),
    };
    let mut diff = fields::diff(tables::CLUSTER, &wanted.wire, &family.body.0, &family.owner.status.common.declared);
    part.declares = Some(diff.declares);
    if !family.exists {
        part.changes
            .push(Change::new(Action::Add, "cluster", Effect::Harmless).showing("", family.owner.resource_id()));
        require_home(family, &mut part);
        return part;
    }

    diff.conflicts.extend(conflicts(family, wanted).into_iter().map(str::to_owned));
    if !diff.conflicts.is_empty() {
        part.presence = Presence::Foreign;
        return part.held(Reason::InvalidSpec.because(format!(
            "The cluster in the cloud differs in {}, which Google can't change. Make the spec match it.",
            text::list(diff.conflicts)
        )));
    }
    part.changes.extend(diff.changes.into_iter().map(|change| change.by(|set| set.map(Edit::Cluster))));
    part.changes.extend(default_partition(family));
    part
}

fn conflicts(family: &ClusterKind, wanted: &Wanted<ClusterSpec>) -> Vec<&'static str> {
    let scheduler = if family.slurm().is_some() { Scheduler::Slurm } else { Scheduler::ComputeEngine };
    let matches = |entry| fields::diff(tables::NETWORK, &wanted.wire, entry, &BTreeSet::new()).conflicts.is_empty();
    let same_network = entries(&family.body.0["networkResources"]).any(|(_, entry)| matches(entry));
    let checks = [
        (same_network, "network"),
        (family.body.scheduler() == Some(scheduler), "the choice of slurm or computeEngine"),
    ];
    checks.into_iter().filter(|(same, _)| !same).map(|(_, what)| what).collect()
}

/// Google may not allow adding `/home` later, so the create must carry it.
fn require_home(family: &ClusterKind, part: &mut ObjectDiff<Edit>) {
    if family.slurm().is_none_or(|slurm| slurm.without_home) {
        return;
    }
    let mut homes: Vec<_> =
        family.storage.holders().filter(|member| mounts::wanted_path(member) == Some(HOME)).collect();
    homes.retain(|member| mounts::rival(family, member).is_none());
    if homes.is_empty() {
        part.hold = Some(Reason::WaitingForHome.because(
            "No valid StorageResource of this Cluster has mountPath: /home, and Google may not allow adding it later. \
             Apply one, or set spec.slurm.withoutHome: true.",
        ));
    }
    part.needs.extend(homes.iter().map(|home| home.object.title()).map(|title| {
        Need {
            otherwise: Reason::WaitingForHome
                .because(format!("{title}, which mounts /home, can't go ahead yet; its status says why.")),
            title,
        }
    }));
}

/// A default that names no partition yet is left to the request that adds that partition.
fn default_partition(family: &ClusterKind) -> Option<Change<Edit>> {
    let (wanted, found) = (&**family.slurm()?.default_partition.as_ref()?, family.body.default_partition());
    (family.body.partitions().contains(wanted) && found != Some(wanted)).then(|| {
        Change::new(Action::Change, "slurm.defaultPartition", Effect::Harmless)
            .showing(found.unwrap_or_default(), wanted)
            .with(Edit::DefaultPartition(wanted.to_owned()))
    })
}

fn outputs(family: &ClusterKind) -> ClusterOutputs {
    let body = &family.body;
    let owned = |value: &Value| value.as_str().map(str::to_owned);
    let network = entries(&body.0["networkResources"]).find_map(|(_, entry)| {
        Some(ResolvedNetwork {
            network: owned(&entry["network"]["network"])?,
            subnetwork: owned(&entry["network"]["subnetwork"]),
        })
    });
    let instances = items(&get(&body.0, LOGIN_NODES)["instances"]).iter().take(LOGIN_INSTANCES_LIMIT);
    let node_sets = body.node_sets().filter(|(id, _)| family.node_sets.holder(id).is_none());
    let storage = body.storage().filter(|(id, _)| family.storage.holder(id).is_none());
    let unmanaged =
        node_sets.map(|(id, _)| format!("nodeSet/{id}")).chain(storage.map(|(id, _)| format!("storage/{id}")));
    ClusterOutputs {
        uid: owned(&body.0["uid"]),
        network,
        storage: body.storage().map(|(id, entry)| (id.to_owned(), body::resource_of(entry))).collect(),
        login_instances: instances.map(|instance| text(&instance["instance"]).to_owned()).collect(),
        nodes: node_summary::nodes(family, None),
        unmanaged: unmanaged.collect::<BTreeSet<_>>().into_iter().collect(),
        released_storage: teardown::released_storage(family),
    }
}
