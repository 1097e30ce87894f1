//! Under `slurm.drain: Automatic`: the nodes that a change needs, and whether they are held and empty.

use serde::Deserialize;

use super::slurm_set::{LEASE_TO_SEND, SlurmSet, Unseen};
use crate::{
    api::{
        drain::{DrainMode, SomeJobs},
        node_set::Disruption,
        request::Verb,
    },
    engine::model::{kind::Kind, reads::Read, trust::Activity},
    kinds::cluster::{ClusterKind, body, jobs, members::Member, scaling},
    slurm::Numbers,
};

/// Whether the operator holds a set's nodes before it kills jobs there. A cluster that is being created has no Slurm to
/// ask, and nor has what a failed create left, unless that has nodes.
pub fn is_automatic(cluster: &ClusterKind, set: &str) -> bool {
    let own = cluster.node_sets.claimant(set).and_then(|member| member.object.spec["slurm"].get("drain"));
    let is_made = (!cluster.trust.is_left_over() || cluster.listing(set).is_some())
        && cluster.trust.activity != Activity::Operation(Verb::Create);
    DrainMode::deserialize(own.unwrap_or(&cluster.owner.spec["slurm"]["drain"])).ok() == Some(DrainMode::Automatic)
        && cluster.exists
        && cluster.body.is_slurm()
        && is_made
        && jobs::disruption(cluster, set) != Disruption::Immediate
}

pub fn is_any_automatic(cluster: &ClusterKind) -> bool {
    let members = cluster.node_sets.claimants().map(Member::id);
    cluster.body.node_sets().map(|(set, _)| set).chain(members).any(|set| is_automatic(cluster, set))
}

/// Whether some plan may come to need nodes reserved. Slurm is not asked otherwise.
pub fn may_be_needed(cluster: &ClusterKind) -> bool {
    let kills_jobs =
        || cluster.propose().diffs.iter().flat_map(|diff| &diff.changes).any(|change| !change.hits.0.is_empty());
    is_any_automatic(cluster)
        && cluster.owner.settings.manages()
        && (cluster.owner.is_deleting() || cluster.trust.unconfirmed.is_some() || kills_jobs())
}

/// The nodes from the number `first` on. In a shrink, also the static ones that only turn dynamic, as Google may delete
/// their VMs.
pub fn nodes(cluster: &ClusterKind, slurm: &SlurmSet, (set, first): (&str, u64)) -> Numbers {
    let wanted = cluster.node_sets.claimant(set).and_then(Member::live).map_or(0, scaling::size);
    let turning = wanted..cluster.body.node_set(set).map_or(0, body::replicas);
    slurm.numbers(|number| number >= first || turning.contains(&number))
}

/// The fewest nodes that Slurm has to list for the set.
fn least_size(cluster: &ClusterKind, set: &str) -> u64 {
    let Some(entry) = cluster.body.node_set(set).filter(|_| !cluster.trust.has_operation()) else { return 0 };
    let size = body::replicas(entry) + body::dynamic_nodes(entry);
    match cluster.trust.failed_update() {
        Some(failed) => failed.resizes.get(set).map_or(body::replicas(entry), |resize| size.min(resize.from)),
        None => size,
    }
}

/// Says so if Slurm lacks nodes that the set should have. Their names, or the guess at their numbers, would then be wrong.
pub fn shortfall(cluster: &ClusterKind, slurm: &SlurmSet, set: &str) -> Option<String> {
    let (stem, listed, least) = (slurm.names.stem(), slurm.nodes.len() as u64, least_size(cluster, set));
    (listed < least)
        .then(|| format!("Slurm lists only {listed} of the {least} nodes whose names should begin with {stem}"))
}

/// Why these nodes can't be held, whatever their jobs do.
pub fn fault(cluster: &ClusterKind, slurm: &SlurmSet, set: &str, nodes: &Numbers) -> Option<String> {
    let stem = slurm.names.stem();
    if let Some(cause) = shortfall(cluster, slurm, set) {
        return Some(cause);
    }
    if let Some(Err(error)) = cluster.reads.0.get(&Read::CommandFailure(set.to_owned())) {
        return Some(format!("Slurm has not taken the operator's command ({error})"));
    }
    let rival = slurm.rivals().find(|rival| rival.nodes.meets(stem, nodes))?;
    Some(format!(
        "the maintenance reservation {:.60} also has {}, and its jobs can start there",
        rival.name,
        slurm.names.list(&rival.nodes.among(stem, nodes).collect())
    ))
}

/// Why a set's nodes from the number `first` on may not be taken yet, as a sentence. `None` once they may.
pub fn obstacle(cluster: &ClusterKind, (set, first): (&String, &u64)) -> Option<String> {
    let blocked = |cause| Some(format!("The operator can't keep new jobs off the nodes of {set}: {cause}."));
    let is_empty = |entry| body::replicas(entry) + body::dynamic_nodes(entry) == 0 && cluster.trust.is_at_rest();
    if cluster.body.node_set(set).is_some_and(is_empty) && cluster.listing(set).is_none() {
        return None;
    }
    let slurm = match SlurmSet::of(cluster, set) {
        Ok(slurm) => slurm,
        Err(Unseen::Failed(cause)) => return blocked(cause),
        Err(Unseen::NotAsked) => return Some(format!("The operator first reserves nodes of {set} in Slurm.")),
    };
    let nodes = nodes(cluster, &slurm, (set, *first));
    if let Some(cause) = fault(cluster, &slurm, set, &nodes) {
        return blocked(cause);
    }
    let (list, jobs) = (slurm.names.list(&nodes), slurm.state.jobs_on(slurm.names.stem(), &nodes));
    Some(match SomeJobs::of(jobs.map(|job| job.id)) {
        _ if !nodes.is_subset(&slurm.held()) => format!("The operator is reserving {list:.200} in Slurm."),
        Some(jobs) => format!("No new job starts on {list:.200}, and the operator waits for {jobs} there."),
        None if !nodes.is_subset(&slurm.drained()) => format!("The last jobs on {list:.200} are ending."),
        None if jobs::busy(cluster, [(set, first)]).count > 0 => {
            format!(
                "Slurm shows no job on the nodes that this takes from {set}, but Google's list of nodes still does."
            )
        }
        None if !nodes.is_empty() && slurm.lease_left() < LEASE_TO_SEND => {
            format!("No job is left on {list:.200}. The operator is extending their reservation to outlast the change.")
        }
        None => return None,
    })
}
