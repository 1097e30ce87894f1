//! How the harm of a cluster's changes comes about, which decides whether `approval: Automatic` asks first.
//!
//! Slurm's nodes report their jobs, so a change to them waits until nothing is lost. Login nodes and instance groups
//! report nothing.

use serde_json::Value;

use super::{
    ClusterKind, body,
    edit::Edit,
    jobs,
    members::Member,
    node_sets, partitions,
    room::reserve,
    scaling::{self, REPLICAS},
};
use crate::{
    api::{
        node_set::{NodeSetOutputs, NodeSetSpec},
        reason::{Explanation, Reason},
        status::Effect,
    },
    engine::model::{
        hold::Cause,
        proposal::{Change, Harm, Hits, ObjectDiff},
        text,
    },
    kinds::counts::Count,
};

pub fn weigh(cluster: &ClusterKind, mut diff: ObjectDiff<Edit>) -> ObjectDiff<Edit> {
    let waited_for = Hits::of(&diff.changes);
    for change in diff.changes.iter_mut().filter(|change| change.summary.effect > Effect::Harmless) {
        if cluster.body.is_slurm() {
            in_slurm(cluster, change, &waited_for);
        } else if !change.hits.0.is_empty() && change.hits.0.keys().all(|set| has_no_vms(cluster, set)) {
            change.harm = Harm::Avoided;
        }
    }
    diff
}

/// A job that `srun` started dies with its login node, whichever nodes it runs on.
fn in_slurm(cluster: &ClusterKind, change: &mut Change<Edit>, waited_for: &Hits) {
    let all = Hits(cluster.body.node_sets().map(|(set, _)| (set.to_owned(), 0)).collect());
    let is_idle = || !all.0.iter().any(|nodes| jobs::is_in_use(cluster, nodes));
    if partitions::is_a_side_effect(change) {
        return;
    }
    // Google would again reboot or recreate nodes, which someone may have turned off for the sake of long jobs.
    if change.summary.path.ends_with("healthChecks") && change.summary.effect == Effect::KillsJobs {
        change.hits = Hits::default();
        return;
    }
    if change.edit.as_ref().is_some_and(Edit::is_of_the_scheduler) {
        // Waiting would not help, as the rule goes for later jobs too. So one that can end running jobs asks while there are any.
        let asks = change.summary.effect == Effect::KillsJobs && !is_idle();
        change.harm = if asks { Harm::SideEffect } else { Harm::Intended };
        return;
    }
    if !change.edit.as_ref().is_some_and(Edit::is_of_login_nodes) {
        // The change waits until its nodes are idle, unless the NodeSet says Immediate. So it needs no approval.
        change.harm = Harm::Avoided;
        return;
    }
    // A lower count waits for every job, and so may the rest of the plan.
    let waits = change.summary.effect == Effect::KillsJobs || waited_for.0 == all.0;
    // With no job at all, naming the nodes has a retry wait for jobs that have started since.
    // Under `drain: Automatic` it would reserve them all, across a restart of the only way to give them back. So it asks.
    if waits || !reserve::is_any_automatic(cluster) && is_idle() {
        (change.harm, change.hits) = (Harm::Avoided, all);
    }
}

/// While an update runs, and after one has failed, the size that a read shows may not be the real one.
fn has_no_vms(cluster: &ClusterKind, set: &str) -> bool {
    cluster.trust.running_update().is_none()
        && cluster.trust.unconfirmed.is_none()
        && cluster.body.node_set(set).is_none_or(|entry| body::replicas(entry) == 0)
        && cluster.listing(set).is_none()
}

/// Judges the changes of an instance group that is not being deleted, and returns the size to remember for it.
pub fn of_group(
    cluster: &ClusterKind,
    member: &Member<NodeSetSpec>,
    entry: &Value,
    diff: &mut ObjectDiff<Edit>,
) -> Option<u64> {
    let stored = member.object.outputs::<NodeSetOutputs>().most_asked;
    let Some(wanted) = member.live() else { return stored };
    let count = Count { wanted: scaling::size(wanted), found: body::replicas(entry) };
    let most_asked = count.most_asked(stored, &member.object);
    let has_data = body::has_own_disks(entry) && !has_no_vms(cluster, member.id());
    for change in diff.changes.iter_mut().filter(|change| change.summary.effect == Effect::KillsJobs) {
        // The disks go with their VMs, and only a change of mounts is thought to keep those.
        if has_data && change.summary.path != node_sets::MOUNTS {
            change.summary.effect = Effect::DestroysData;
        } else if change.summary.path == REPLICAS {
            change.harm = count.harm(most_asked);
        }
    }
    let destroying = diff.changes.iter().filter(|change| has_data && change.summary.effect == Effect::DestroysData);
    let paths = text::list(destroying.map(|change| &change.summary.path));
    if !paths.is_empty() && node_sets::is_protected(&member.object) {
        diff.holds.push(Cause::Protection.hold(Reason::DeletionProtected.because(format!(
            "Changing {paths} would destroy additional disks of this group, and spec.deletionProtection is true. Undo \
             the change, or set that field to false to give up the disks."
        ))));
    }
    Some(most_asked)
}

/// Any update would finish a failed one that destroys a group's disks, so protection that came since still counts.
pub fn guard_unconfirmed(cluster: &ClusterKind) -> Option<Explanation> {
    let failed = &cluster.trust.unconfirmed.as_ref()?.affected;
    failed.destroys.iter().find(|path| !path.starts_with("storage/"))?;
    let mut groups = failed.at_stake.iter().filter_map(|set| cluster.node_sets.claimant(set));
    let protected = groups.find(|group| node_sets::is_protected(&group.object))?.object.key();
    Some(Reason::DeletionProtected.because(format!(
        "An update that destroys additional disks of {protected} has failed, and the next change to this cluster would \
         finish it. So all changes wait. To give up the disks, set spec.deletionProtection: false on {protected}."
    )))
}
