//! A rollout and the replacement of named nodes as a NodeSet's plan, and what its status says of them.

use std::time::Duration;

use super::{
    renewal, reserve,
    roll::{self, Roll},
    slurm_set::{SlurmSet, Unseen},
};
use crate::{
    api::{
        drain::{RolloutStatus, SomeJobs},
        node_set::{NodeSetOutputs, NodeSetSpec},
        reason::{Explanation, Reason},
        status::{Action, Busy, Effect},
    },
    engine::model::{
        hold::Cause,
        proposal::{Change, Harm, Jobs, ObjectDiff, Until, Upkeep, Workload},
    },
    kinds::cluster::{ClusterKind, edit::Edit, jobs, members::Member, node_summary::NAMED},
    slurm::Numbers,
};

/// How long a node may take to come back before a rollout that waits for it counts as halted.
const PATIENCE: Duration = Duration::from_mins(30);
/// How often Slurm is asked meanwhile.
const POLL: Duration = Duration::from_secs(30);

/// Gives a NodeSet's diff its upkeep, and returns `status.rollout`.
pub fn add(cluster: &ClusterKind, member: &Member<NodeSetSpec>, diff: &mut ObjectDiff<Edit>) -> Option<RolloutStatus> {
    let set = member.id();
    let roll = roll::of(cluster, set);
    let mut status = counts(cluster, set);
    if let Some(RolloutStatus { up_to_date: Some(new), outdated: Some(old @ 1..), .. }) = status {
        diff.when_done = Some(Reason::UpToDate.because(format!(
            "The cloud matches the spec, but only {new} of {} nodes have the latest startup script and boot disk. Google \
             replaces each other node once it is idle. To have the operator do that on a busy set, set spec.slurm.rollout.",
            new + old
        )));
    }
    diff.when_done = renewal::refusal(cluster, &member.object).or(diff.when_done.take());
    let Some(roll) = roll else { return status };
    if let Some((status, Roll { next, .. })) = status.as_mut().zip(roll.as_ref().ok()) {
        let told = member.object.outputs::<NodeSetOutputs>().rollout.filter(|told| told.outdated == status.outdated);
        status.waiting_since = next.is_empty().then(|| told.and_then(|told| told.waiting_since).unwrap_or(cluster.now));
    }
    let changes = changes(cluster, set, roll.as_ref().ok());
    if changes.is_empty() {
        return status.filter(|status| status.outdated != Some(0));
    }
    let (cause, why, workload) = match (roll, SlurmSet::of(cluster, set)) {
        (Ok(roll), Ok(slurm)) => {
            let (cause, why) = progress(cluster, &slurm, set, &roll, status.as_ref());
            (cause, why, workload(cluster, &slurm, set, &roll))
        }
        (Err(Unseen::Failed(cause)), _) => {
            // A named node may still have its jobs, so the clock of `maxWait` runs on.
            let names_a_node = changes.iter().any(|change| change.summary.action == Action::Replace);
            let jobs = Jobs { why: blocked(&cause), until: Until::TheyEnd, max_wait: jobs::max_wait(cluster, set) };
            (Cause::Objection, blocked(&cause), Workload { jobs: names_a_node.then_some(jobs), ..Workload::default() })
        }
        _ => {
            let why = Reason::ReplacingNodes
                .because("The operator reserves each node in Slurm, and replaces it once it is empty.");
            (Cause::Upkeep, why, Workload::default())
        }
    };
    diff.upkeep = Some(Upkeep { changes, hold: cause.hold(why).until(cluster.now + POLL), workload });
    status
}

fn counts(cluster: &ClusterKind, set: &str) -> Option<RolloutStatus> {
    let changed_at = cluster.renewals.get(set)?.changed_at?;
    let vms = match renewal::creation_times(cluster, set) {
        Ok(vms) => vms,
        Err(cause) => return Some(RolloutStatus { error: Some(cause), ..RolloutStatus::default() }),
    };
    let outdated = vms.values().filter(|made| **made < changed_at).count() as u64;
    let status = RolloutStatus {
        up_to_date: Some(vms.len() as u64 - outdated),
        outdated: Some(outdated),
        ..RolloutStatus::default()
    };
    (outdated > 0 || roll::is_wanted(cluster, set)).then_some(status)
}

/// With no `roll` to go by, everything that is on record is still to do.
fn changes(cluster: &ClusterKind, set: &str, roll: Option<&Roll>) -> Vec<Change<Edit>> {
    let Some(renewal) = cluster.renewals.get(set) else { return Vec::new() };
    let stem = cluster.stem(set);
    let named: Numbers = renewal.asked.keys().filter_map(|item| renewal::number_in(item, &stem)).collect();
    let replace =
        |number| Change::new(Action::Replace, format!("node/{stem}{number}"), Effect::KillsJobs).harming(Harm::Avoided);
    let is_rolling = renewal.changed_at.and(roll::budget(cluster, set)).is_some()
        && roll.is_none_or(|roll| !roll.outdated.is_empty() || !roll.away.is_subset(&roll.named));
    let rolling = is_rolling.then(|| Change::new(Action::Roll, "nodes", Effect::RestartsNodes));
    roll.map_or(&named, |roll| &roll.named).iter().map(replace).chain(rolling).collect()
}

fn blocked(cause: &str) -> Explanation {
    Reason::ReplacingNodes.because(format!("The operator can't replace nodes of this set now: {cause}."))
}

/// The cause is `Upkeep` while there are nodes to start on, which a window has a say in.
fn progress(
    cluster: &ClusterKind,
    slurm: &SlurmSet,
    set: &str,
    roll: &Roll,
    status: Option<&RolloutStatus>,
) -> (Cause, Explanation) {
    let Roll { next, away, out, named, .. } = roll;
    if let Some(cause) = reserve::fault(cluster, slurm, set, next) {
        return (Cause::Upkeep, blocked(&cause));
    }
    let tell =
        |nodes: &Numbers, what: &str| (!nodes.is_empty()).then(|| format!("{what} {:.200}.", slurm.names.list(nodes)));
    let count = status.and_then(|status| status.up_to_date.zip(status.outdated));
    let sentences = [
        count.map(|(new, old)| format!("{new} of the set's {} VMs are up to date.", new + old)),
        tell(next, "Next to get a new VM, once their jobs end:"),
        tell(&(&(away | named) - next), "Not back in service yet:"),
        tell(&(out - named), "Out of service for another cause, which counts against maxUnavailable:")
            .filter(|_| count.is_some()),
    ];
    let message = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let has_waited =
        status.and_then(|status| status.waiting_since).is_some_and(|since| since + PATIENCE <= cluster.now);
    let may_return = |number: &u64| !slurm.nodes[number].is_down && !slurm.nodes[number].is_drained && !has_waited;
    if !next.is_empty() {
        (Cause::Upkeep, Reason::ReplacingNodes.because(message))
    } else if away.iter().chain(out).chain(named).any(may_return) {
        (Cause::Objection, Reason::ReplacingNodes.because(message))
    } else {
        let advice = "The operator replaces no further node until one of those is back. If the startup script or the boot disk \
                      is at fault, correct it. hypercompute replace gives a node another VM. If a node is down and has no VM, \
                      resume it in Slurm.";
        (Cause::Objection, Reason::RolloutHalted.because(format!("{message} {advice}")))
    }
}

/// Only a named node's jobs can be given up. A rollout waits for its jobs however long they take.
fn workload(cluster: &ClusterKind, slurm: &SlurmSet, set: &str, roll: &Roll) -> Workload {
    let busy = &(&roll.named & &roll.next) & &slurm.busy();
    let jobs = SomeJobs::of(slurm.state.jobs_on(slurm.names.stem(), &busy).map(|job| job.id)).map(|jobs| Jobs {
        why: Reason::WaitingForJobs
            .because(format!("Before it replaces {}, the operator waits for {jobs}.", slurm.names.list(&busy))),
        until: Until::TheyEnd,
        max_wait: jobs::max_wait(cluster, set),
    });
    let first = busy.iter().take(NAMED).map(|number| format!("{}{number}", slurm.names.stem())).collect();
    Workload { busy: jobs.is_some().then_some(Busy { count: busy.len() as u64, first }), jobs, protected_loss: None }
}
