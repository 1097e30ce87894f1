//! Which jobs a change would kill, and whether it has to wait for them.
//!
//! Google drains nothing (`room` does that), and doesn't say which nodes a shrink removes. It is thought to remove those with the highest
//! numbers. Only a NodeSet with `WhenRemovedNodesIdle` relies on that, and only until a listing says otherwise.

use serde::Deserialize;

use super::{
    ClusterKind, body, last_jobs,
    node_summary::{self, NAMED},
    room::reserve,
};
use crate::{
    api::{
        formats::Duration,
        node_set::Disruption,
        reason::{Explanation, Reason},
        request::UnconfirmedCause,
        status::Busy,
    },
    engine::model::{
        proposal::{Hits, Jobs, Until},
        text,
    },
};

/// One of a NodeSet's fields, read by itself so that it counts whatever else the spec holds.
fn setting<'a, T: Deserialize<'a>>(cluster: &'a ClusterKind, set: &str, field: &str) -> Option<T> {
    T::deserialize(&cluster.node_sets.claimant(set)?.object.spec[field]).ok()
}

pub fn disruption(cluster: &ClusterKind, set: &str) -> Disruption {
    setting(cluster, set, "disruption").unwrap_or_default()
}

pub fn max_wait(cluster: &ClusterKind, set: &str) -> Option<std::time::Duration> {
    setting::<Duration>(cluster, set, "maxWait").map(Into::into)
}

/// The warning, if a set that relies on the order has no more nodes than it should, and one's number is too high.
pub fn unexpected_order(cluster: &ClusterKind) -> Option<Explanation> {
    let is_at_rest = cluster.trust.is_at_rest();
    let mut sets = cluster
        .body
        .node_sets()
        .filter(|(set, _)| is_at_rest && disruption(cluster, set) == Disruption::WhenRemovedNodesIdle);
    sets.find_map(|(set, entry)| {
        let size = body::replicas(entry) + body::dynamic_nodes(entry);
        let staying = cluster.listing(set)?.numbered()?.iter().filter(|node| !node.is_being_deleted);
        let highest = staying.clone().map(|node| node.number).max()?;
        (highest >= size && staying.count() as u64 <= size).then(|| {
            Reason::UnexpectedNodeOrder.because(format!(
                "The node set {set} has {size} nodes, and {}{highest} is one of them. So a shrink did not remove the nodes with \
                 the highest numbers, and may have killed jobs. In this cluster, WhenRemovedNodesIdle now acts as WhenIdle.",
                cluster.stem(set)
            ))
        })
    })
}

pub fn trusts_the_order(cluster: &ClusterKind) -> bool {
    !cluster.has_known_of_unexpected_order && unexpected_order(cluster).is_none()
}

/// The busy nodes of these sets, from a number on, as far as they were listed. A Slurm node that names no set could be in any.
pub fn busy<'a>(cluster: &ClusterKind, sets: impl IntoIterator<Item = (&'a String, &'a u64)>) -> Busy {
    let sets = sets.into_iter().map(|(set, first)| (set.as_str(), *first));
    let mut busy = Busy::default();
    for (set, first) in sets.chain(cluster.body.is_slurm().then_some(("", 0))) {
        let Some(listing) = cluster.listing(set) else { continue };
        if let Some(nodes) = listing.numbered().filter(|_| first > 0) {
            let hit = nodes.iter().filter(|node| node.is_busy && node.number >= first);
            let mut numbers: Vec<_> = hit.map(|node| node.number).collect();
            numbers.sort_unstable();
            busy.count += numbers.len() as u64;
            busy.first.extend(numbers.iter().take(NAMED).map(|number| format!("{}{number}", cluster.stem(set))));
        } else {
            busy.count += listing.counts.nodes.busy;
            busy.first.extend(listing.counts.first_busy.iter().cloned());
        }
    }
    busy.first.truncate(NAMED);
    busy
}

/// How many nodes of a set were listed and how many it has, if the listing falls short.
fn shortfall(cluster: &ClusterKind, set: &str) -> Option<(u64, u64)> {
    let size = body::replicas(cluster.body.node_set(set)?);
    let least = match &cluster.trust.unconfirmed {
        // The nodes may be on their way, and all that can be sent meanwhile stops the operation.
        _ if cluster.trust.has_operation() => 0,
        Some(unconfirmed) if unconfirmed.cause == UnconfirmedCause::CreateFailed => 0,
        Some(unconfirmed) => unconfirmed.affected.resizes.get(set).map_or(size, |resize| resize.from.min(size)),
        None => size,
    };
    let listed = cluster.listing(set).map_or(0, |listing| listing.counts.nodes.total);
    (listed < least).then_some((listed, least))
}

/// Instance groups report no jobs, so a listing that lacks their nodes could not have held anything up.
pub fn is_unknown(cluster: &ClusterKind, set: &str) -> bool {
    cluster.body.is_slurm() && (cluster.node_summary.is_err() || shortfall(cluster, set).is_some())
}

fn may_be_busy(cluster: &ClusterKind, (set, first): (&String, &u64)) -> bool {
    is_unknown(cluster, set) || busy(cluster, [(set, first)]).count > 0
}

/// Whether these nodes run jobs, may do, or did a moment ago.
pub fn is_in_use(cluster: &ClusterKind, (set, first): (&String, &u64)) -> bool {
    may_be_busy(cluster, (set, first)) || last_jobs::idle_enough_at(cluster, set, *first).is_some()
}

/// The jobs that changes have to wait for. `None` if every set that they hit is `Immediate`, is held and empty, or has been
/// idle for long enough.
pub fn in_the_way(cluster: &ClusterKind, Hits(sets): &Hits) -> Option<Jobs> {
    let guarded = sets.iter().filter(|(set, _)| disruption(cluster, set) != Disruption::Immediate);
    let (automatic, mut manual): (Vec<_>, Vec<_>) = guarded.partition(|(set, _)| reserve::is_automatic(cluster, set));
    manual.retain(|nodes| is_in_use(cluster, *nodes));
    let draining: Vec<_> =
        automatic.into_iter().filter_map(|nodes| Some((nodes.0, reserve::obstacle(cluster, nodes)?))).collect();
    let (mut message, until) = match draining.first() {
        Some((_, obstacle)) => (obstacle.clone(), Until::Drained),
        None => until_idle(cluster, &manual)?,
    };
    if draining.is_empty() && sets.keys().any(|set| reserve::is_automatic(cluster, set)) {
        message = format!("{message} Meanwhile the operator keeps the sets that have slurm.drain: Automatic empty.");
    }
    let waited_for: Vec<_> = draining.iter().map(|(set, _)| *set).chain(manual.iter().map(|(set, _)| *set)).collect();
    // Idle sets count too, so that the deadline doesn't come nearer when one falls idle.
    let max_wait = sets
        .keys()
        .filter_map(|set| max_wait(cluster, set))
        .max()
        .filter(|_| waited_for.iter().all(|set| max_wait(cluster, set).is_some()));
    let unmanaged = text::list(waited_for.iter().filter(|set| cluster.node_sets.claimant(set).is_none()));
    if !unmanaged.is_empty() {
        message = format!("{message} No NodeSet holds {unmanaged}.");
    }
    if let Some(state) =
        cluster.slurm_state.as_ref().ok().filter(|state| cluster.owner.is_deleting() && !state.pending.is_empty())
    {
        message = format!("{message} The pending jobs go with the cluster, and there are {}.", state.pending.len());
    }
    Some(Jobs { why: Reason::WaitingForJobs.because(message), until, max_wait })
}

/// Why these nodes, which nothing keeps new jobs off, count as in use. `None` if there are none.
fn until_idle(cluster: &ClusterKind, to_wait_for: &[(&String, &u64)]) -> Option<(String, Until)> {
    let working = to_wait_for.iter().find(|nodes| may_be_busy(cluster, **nodes));
    let pauses = to_wait_for.iter().filter_map(|(set, first)| last_jobs::idle_enough_at(cluster, set, **first));
    let idle_enough_at = pauses.max().filter(|_| working.is_none());
    let (some_set, _) = working.or(to_wait_for.first())?;

    let Busy { count, first: names } = busy(cluster, to_wait_for.iter().copied());
    let cause = match (&cluster.node_summary, shortfall(cluster, some_set)) {
        _ if idle_enough_at.is_some() => {
            format!("Jobs ran in {some_set} a moment ago, so the next ones may be about to start")
        }
        (Err(error), _) => {
            format!("Jobs may be running, as the nodes can't be listed ({})", node_summary::why_unlisted(error))
        }
        (_, Some((listed, size))) if count == 0 => {
            format!("Jobs may be running, as Google lists only {listed} of the {size} nodes of {some_set}")
        }
        _ => {
            let more = count - names.len() as u64;
            format!(
                "Jobs are running on {}{}",
                names.join(", "),
                if more > 0 { format!(" and {more} more") } else { String::new() }
            )
        }
    };
    Some((format!("{cause}, and this would kill them."), idle_enough_at.map_or(Until::TheyEnd, Until::IdleEnough)))
}
