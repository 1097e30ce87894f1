//! A large shrink goes in steps, as the nodes with the highest numbers fall empty. A set that waits for the room which the
//! shrink makes grows in steps too.

use super::{
    reserve,
    slurm_set::{LEASE_TO_SEND, SlurmSet},
};
use crate::{
    api::{
        node_set::{Disruption, NodeSetSpec},
        status::Effect,
    },
    engine::model::proposal::{Change, Harm, Hits},
    kinds::cluster::{
        ClusterKind, body,
        edit::Edit,
        gpus, jobs, limits,
        members::Member,
        reservations,
        scaling::{self, REPLICAS},
    },
};

/// Whether Google takes a set's nodes only in whole slices or racks.
fn comes_in_blocks(cluster: &ClusterKind, set: &str) -> bool {
    let entry = cluster.body.node_set(set).unwrap_or_default();
    let machine_type = gpus::machine_type(cluster, set, &cluster.body.compute_of(entry)["config"]).unwrap_or_default();
    !entry["resourcePolicyConfig"]["acceleratorTopology"].is_null()
        || machine_type.starts_with("a4x")
        || is_of_tpus(cluster, set)
}

pub fn is_of_tpus(cluster: &ClusterKind, set: &str) -> bool {
    let compute = &cluster.body.compute_of(cluster.body.node_set(set).unwrap_or_default())["config"];
    gpus::machine_type(cluster, set, compute).is_some_and(|name| name.starts_with("ct") || name.starts_with("tpu"))
}

/// A set's size now and the size that its spec asks for, if it may go there in steps.
fn sizes(cluster: &ClusterKind, member: &Member<NodeSetSpec>) -> Option<(u64, u64)> {
    let (entry, wanted) = (cluster.body.node_set(member.id())?, member.live()?);
    let is_known = cluster.trust.is_steady() && cluster.trust.unconfirmed.is_none();
    (is_known && !comes_in_blocks(cluster, member.id())).then(|| (body::replicas(entry), scaling::size(wanted)))
}

fn shrinks_in_steps(cluster: &ClusterKind, member: &Member<NodeSetSpec>) -> bool {
    sizes(cluster, member).is_some_and(|(found, wanted)| wanted < found)
        && reserve::is_automatic(cluster, member.id())
        && jobs::disruption(cluster, member.id()) == Disruption::WhenRemovedNodesIdle
        && jobs::trusts_the_order(cluster)
}

/// The smallest size on the way to the spec's for which every node that goes, or turns dynamic, is drained.
pub fn reachable_size(cluster: &ClusterKind, member: &Member<NodeSetSpec>, slurm: &SlurmSet) -> Option<u64> {
    let (found, wanted) = sizes(cluster, member).filter(|_| shrinks_in_steps(cluster, member))?;
    let (dynamic, drained) = (body::dynamic_nodes(cluster.body.node_set(member.id())?), slurm.drained());
    (wanted..found).rev().take_while(|size| drained.contains(size) && drained.contains(&(size + dynamic))).last()
}

/// The one set that grows in steps, with the size that there is room for.
pub fn growth(cluster: &ClusterKind) -> Option<(&str, u64)> {
    let is_room_coming = cluster.node_sets.claimants().any(|member| shrinks_in_steps(cluster, member));
    cluster.node_sets.claimants().filter(|_| is_room_coming && cluster.trust.is_at_rest()).find_map(|member| {
        let (found, wanted) = sizes(cluster, member).filter(|_| scaling::changes_only_its_size(cluster, member))?;
        let room =
            [reservations::room(cluster, member), limits::room(cluster, member.id())].into_iter().flatten().min()?;
        (room > 0 && found + room < wanted).then_some((member.id(), found + room))
    })
}

/// The part of a NodeSet's `changes` that can go now, if they can't all go.
pub fn next(cluster: &ClusterKind, member: &Member<NodeSetSpec>, changes: &[Change<Edit>]) -> Option<Change<Edit>> {
    let (set, entry) = (member.id(), cluster.body.node_set(member.id())?);
    changes.iter().find(|change| change.summary.path == REPLICAS)?;
    if let Some((_, size)) = growth(cluster).filter(|(growing, _)| *growing == set) {
        return Some(scaling::change_to(cluster, member, size, Effect::Harmless));
    }
    let slurm = SlurmSet::of(cluster, set).ok().filter(|slurm| slurm.lease_left() >= LEASE_TO_SEND)?;
    let size = reachable_size(cluster, member, &slurm).filter(|size| Some(*size) > member.live().map(scaling::size))?;
    let hits = Hits([(set.to_owned(), size + body::dynamic_nodes(entry))].into());
    let is_only_a_shrink = changes.iter().all(|change| change.hits.0.is_empty() || change.summary.path == REPLICAS);
    let is_safe = reserve::fault(cluster, &slurm, set, &[].into()).is_none() && jobs::busy(cluster, &hits.0).count == 0;
    (is_only_a_shrink && is_safe)
        .then(|| Change { hits, ..scaling::change_to(cluster, member, size, Effect::KillsJobs).harming(Harm::Avoided) })
}
