//! The Cluster's own part: its fields, and its outputs.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    Fold,
    body::{self, LOGIN_NODES, Scheduler},
    census,
    edit::Edit,
    mounts::{self, HOME},
    tables, teardown,
    wire::Wanted,
};
use crate::{
    api::{
        cluster::{ClusterOutputs, ClusterSpec, Orchestrator, ResolvedNetwork, Slurm},
        reason::Reason,
        status::{Action, Effect},
    },
    engine::{
        Change, Need, Part, Presence, fields,
        json::{entries, get, items, text},
        words,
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

impl Fold {
    pub(super) fn slurm(&self) -> Option<&Slurm> {
        match &self.wanted.as_ref().ok()?.spec.orchestrator {
            Orchestrator::Slurm(slurm) => Some(slurm),
            Orchestrator::ComputeEngine(_) => None,
        }
    }
}

pub fn part(fold: &Fold) -> Part<Edit> {
    let mut part = Part::new(&fold.owner, Presence::Absent);
    if fold.exists {
        let storage = fold.body.storage().any(|(_, entry)| body::holds_data(entry));
        let disks = fold.body.node_sets().any(|(_, entry)| body::has_own_disks(entry));
        part.presence = Presence::Present { holds_data: storage || disks };
        part.report(&outputs(fold));
        part.health = Some(census::health(fold, None));
    }
    let wanted = match &fold.wanted {
        Ok(wanted) => wanted,
        Err(invalid) => return part.held(invalid.clone()),
    };
    let mut diff = fields::diff(tables::CLUSTER, &wanted.wire, &fold.body.0, &fold.owner.status.common.declared);
    part.declares = Some(diff.declares);
    if !fold.exists {
        part.changes.push(Change::new(Action::Add, "cluster", Effect::Harmless).showing("", fold.owner.resource_id()));
        require_home(fold, &mut part);
        return part;
    }

    diff.conflicts.extend(conflicts(fold, wanted).into_iter().map(str::to_owned));
    if !diff.conflicts.is_empty() {
        part.presence = Presence::Foreign;
        return part.held(Reason::InvalidSpec.because(format!(
            "The cluster in the cloud differs in {}, which Google can't change. Make the spec match it.",
            words::list(diff.conflicts)
        )));
    }
    part.changes.extend(diff.changes.into_iter().map(|change| change.by(|set| set.map(Edit::Cluster))));
    part.changes.extend(default_partition(fold));
    part
}

fn conflicts(fold: &Fold, wanted: &Wanted<ClusterSpec>) -> Vec<&'static str> {
    let scheduler = if fold.slurm().is_some() { Scheduler::Slurm } else { Scheduler::ComputeEngine };
    let matches = |entry| fields::diff(tables::NETWORK, &wanted.wire, entry, &BTreeSet::new()).conflicts.is_empty();
    let same_network = entries(&fold.body.0["networkResources"]).any(|(_, entry)| matches(entry));
    let checks =
        [(same_network, "network"), (fold.body.scheduler() == Some(scheduler), "the choice of slurm or computeEngine")];
    checks.into_iter().filter(|(same, _)| !same).map(|(_, what)| what).collect()
}

/// Google may not allow adding `/home` later, so the create must carry it.
fn require_home(fold: &Fold, part: &mut Part<Edit>) {
    if fold.slurm().is_none_or(|slurm| slurm.without_home) {
        return;
    }
    let mut homes: Vec<_> = fold.storage.holders().filter(|member| mounts::wanted_path(member) == Some(HOME)).collect();
    homes.retain(|member| mounts::rival(fold, member).is_none());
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
fn default_partition(fold: &Fold) -> Option<Change<Edit>> {
    let (wanted, found) = (&**fold.slurm()?.default_partition.as_ref()?, fold.body.default_partition());
    (fold.body.partitions().contains(wanted) && found != Some(wanted)).then(|| {
        Change::new(Action::Change, "slurm.defaultPartition", Effect::Harmless)
            .showing(found.unwrap_or_default(), wanted)
            .with(Edit::DefaultPartition(wanted.to_owned()))
    })
}

fn outputs(fold: &Fold) -> ClusterOutputs {
    let body = &fold.body;
    let owned = |value: &Value| value.as_str().map(str::to_owned);
    let network = entries(&body.0["networkResources"]).find_map(|(_, entry)| {
        Some(ResolvedNetwork {
            network: owned(&entry["network"]["network"])?,
            subnetwork: owned(&entry["network"]["subnetwork"]),
        })
    });
    let instances = items(&get(&body.0, LOGIN_NODES)["instances"]).iter().take(LOGIN_INSTANCES_LIMIT);
    let node_sets = body.node_sets().filter(|(id, _)| fold.node_sets.holder(id).is_none());
    let storage = body.storage().filter(|(id, _)| fold.storage.holder(id).is_none());
    let unmanaged =
        node_sets.map(|(id, _)| format!("nodeSet/{id}")).chain(storage.map(|(id, _)| format!("storage/{id}")));
    ClusterOutputs {
        uid: owned(&body.0["uid"]),
        network,
        storage: body.storage().map(|(id, entry)| (id.to_owned(), body::resource_of(entry))).collect(),
        login_instances: instances.map(|instance| text(&instance["instance"]).to_owned()).collect(),
        nodes: census::nodes(fold, None),
        unmanaged: unmanaged.collect::<BTreeSet<_>>().into_iter().collect(),
        released_storage: teardown::released_storage(fold),
    }
}
