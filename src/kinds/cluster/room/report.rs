//! `status.drain`: the nodes that have to be empty, and how far they are.

use serde_json::Value;

use super::{
    cordon, reserve,
    slurm_set::{SlurmSet, Unseen},
};
use crate::{
    api::{
        drain::{Drain, Phase, SomeJobs},
        node_set::NodeSetOutputs,
        reason::{Explanation, Reason},
    },
    engine::model::{
        proposal::{Change, Hits, ObjectDiff},
        text::clip,
    },
    kinds::cluster::{
        ClusterKind,
        body::{self, Body},
        edit::{self, Edit},
    },
    slurm::{Numbers, host_list, state::Pending},
};

/// `size_after` counts the static and the dynamic nodes that the set has once the diff's changes are made. Adds to the diff
/// the warnings that the stored status has not given yet.
pub fn drain(
    cluster: &ClusterKind,
    (set, entry): (&str, &Value),
    diff: &mut ObjectDiff<Edit>,
    size_after: u64,
) -> Option<Drain> {
    let failed = cluster.trust.failed_update().filter(|failed| failed.at_stake.contains(set));
    let first = failed.map(|_| 0).or(Hits::of(&diff.changes).0.remove(set)).filter(|_| cluster.body.is_slurm());
    let listed = first.and_then(|first| as_google_lists_it(cluster, (set, entry), first, size_after));
    let cordon = cluster.trust.cordons.get(set);
    if cordon.is_none() && (listed.is_none() || !reserve::is_automatic(cluster, set)) {
        return listed;
    }
    let told = diff.object.outputs::<NodeSetOutputs>().drain.unwrap_or_default();
    let drain = match SlurmSet::of(cluster, set) {
        Ok(slurm) => {
            let recorded = Some(cordon::recorded(cluster, &slurm, set)).filter(|nodes| !nodes.is_empty());
            let nodes = recorded
                .clone()
                .or(first.map(|first| reserve::nodes(cluster, &slurm, (set, first))))
                .unwrap_or_else(|| slurm.held());
            if nodes.is_empty() {
                return None;
            }
            let phase = match &recorded {
                None => cordon.and(slurm.reservation).map(|_| Phase::Releasing),
                Some(nodes) if !nodes.is_subset(&slurm.held()) => Some(Phase::Reserving),
                Some(nodes) if !nodes.is_subset(&slurm.drained()) => Some(Phase::Draining),
                Some(_) => Some(Phase::Drained),
            };
            diff.notices.extend(loss(&slurm, &told).filter(|_| recorded.is_some()));
            Drain {
                phase,
                stranded: stranded(cluster, &slurm, &diff.changes, size_after),
                error: reserve::fault(cluster, &slurm, set, &nodes).map(|cause| clip(&cause, 500)),
                ..as_slurm_has_it(&slurm, &nodes)
            }
        }
        Err(Unseen::NotAsked) => return listed,
        // Nothing that was last seen may read as drained.
        Err(Unseen::Failed(cause)) => Drain {
            phase: cordon.map(|cordon| if cordon.nodes.is_empty() { Phase::Releasing } else { Phase::Reserving }),
            drained: None,
            jobs: None,
            latest_end: None,
            error: Some(clip(&cause, 500)),
            ..listed.map_or(told.clone(), |listed| Drain {
                reservation: told.reservation.clone(),
                lease_end: told.lease_end,
                ..listed
            })
        },
    };
    let news = drain.error.as_ref().filter(|_| told.error.is_none());
    diff.notices.extend(news.map(|cause| {
        Reason::DrainBlocked
            .because(format!("The operator can't hold or release this set's nodes: {cause}. It keeps trying."))
    }));
    Some(drain)
}

/// A failed update is sent again only once the whole set is idle, with any nodes that reads no longer count.
fn as_google_lists_it(
    cluster: &ClusterKind,
    (set, entry): (&str, &Value),
    first: u64,
    size_after: u64,
) -> Option<Drain> {
    let failed = cluster.trust.failed_update().filter(|failed| failed.at_stake.contains(set));
    let before = failed.and_then(|failed| failed.resizes.get(set)).map_or(0, |resize| resize.from + resize.dynamic);
    let listed = cluster.listing(set).map_or(Some(&[][..]), |listing| listing.numbered());
    // Where the listing's names have no numbers, the whole set is waited for.
    let hit = if listed.is_some() { first } else { 0 }..before.max(body::replicas(entry) + body::dynamic_nodes(entry));
    let drained =
        listed.into_iter().flatten().filter(|node| hit.contains(&node.number) && node.is_closed && !node.is_busy);
    let list = |numbers| Some(host_list::write(&cluster.stem(set), numbers)).filter(|list| !list.is_empty());
    (!hit.is_empty()).then(|| Drain {
        count: hit.end - hit.start,
        drained: (cluster.node_summary.is_ok() && listed.is_some()).then(|| drained.count() as u64),
        nodes: list(hit.clone()),
        staying: list(hit.start..hit.end.min(size_after)),
        ..Drain::default()
    })
}

fn as_slurm_has_it(slurm: &SlurmSet, nodes: &Numbers) -> Drain {
    let jobs = slurm.state.jobs_on(slurm.names.stem(), nodes);
    let ends: Option<Vec<_>> = jobs.clone().map(|job| job.latest_end).collect();
    Drain {
        count: nodes.len() as u64,
        drained: Some(nodes.intersection(&slurm.drained()).count() as u64),
        nodes: Some(slurm.names.list(nodes)),
        reservation: slurm.in_force().map(|ours| ours.name.clone()),
        lease_end: slurm.in_force().map(|ours| ours.end),
        jobs: SomeJobs::of(jobs.map(|job| job.id)),
        latest_end: ends.and_then(|ends| ends.into_iter().max()),
        ..Drain::default()
    }
}

fn loss(slurm: &SlurmSet, told: &Drain) -> Option<Explanation> {
    let name =
        told.reservation.as_ref().filter(|_| slurm.in_force().is_none() && told.phase != Some(Phase::Releasing))?;
    Some(Reason::DrainLost.because(format!(
        "The Slurm reservation {name} has been deleted or has ended, so new jobs may have started on its nodes. The operator \
         makes it again. To stop the drain, undo the change."
    )))
}

/// The most nodes that any of these partitions has.
fn widest(body: &Body, partitions: &[String]) -> u64 {
    let size = |partition: &String| {
        let sets = body.node_sets().filter(|(set, _)| body.partitions_of(set).contains(&**partition));
        sets.map(|(_, entry)| body::replicas(entry) + body::dynamic_nodes(entry)).sum()
    };
    partitions.iter().map(size).max().unwrap_or(0)
}

/// The queue goes with its cluster.
fn stranded(cluster: &ClusterKind, slurm: &SlurmSet, changes: &[Change<Edit>], size_after: u64) -> Option<SomeJobs> {
    let pending = &slurm.state.pending;
    if cluster.owner.is_deleting() || pending.is_empty() {
        return SomeJobs::of(pending.iter().map(|job| job.id));
    }
    let after = edit::apply(cluster, &changes.iter().filter_map(|change| change.edit.as_ref()).collect::<Vec<_>>());
    let removed = slurm.numbers(|number| number >= size_after && !changes.is_empty());
    let mut sizes = std::collections::BTreeMap::new();
    let is_stranded = |job: &&Pending| {
        let [before, after] = *sizes
            .entry(job.partitions.clone())
            .or_insert_with(|| [&cluster.body, &after].map(|body| widest(body, &job.partitions)));
        job.nodes.meets(slurm.names.stem(), &removed) || (after + 1..=before).contains(&job.width)
    };
    SomeJobs::of(pending.iter().filter(is_stranded).map(|job| job.id))
}
