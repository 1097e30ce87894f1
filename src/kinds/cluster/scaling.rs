//! A node set's size: what its schedules make of it, and how a scale-up that hasn't happened is taken back.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde_json::Value;

use super::{ClusterKind, body, edit::Edit, jobs, members::Member, tables, wire::Wanted};
use crate::api::object_key::ObjectKey;
use crate::kinds::fields::{self, Set};
use crate::{
    api::{
        node_set::{NodeSetSpec, Scheduled},
        reason::{Explanation, Reason},
        request::Resize,
        status::{Action, Effect},
    },
    engine::model::{
        calendar::{Recurrence, SEARCH_LIMIT},
        json,
        proposal::{Change, Hits},
        text,
    },
};

pub const REPLICAS: &str = "replicas";
pub const DYNAMIC: &str = "slurm.maxDynamicNodeCount";
const HORIZON: jiff::SignedDuration = jiff::SignedDuration::from_hours(366 * 24);

/// Whether a schedule is open, and when that may change.
#[derive(Clone, Copy)]
struct Turn {
    is_open: bool,
    next: Option<Timestamp>,
}

impl Turn {
    fn of(window: &Recurrence, time: Timestamp) -> Self {
        let closing = window.closing(time);
        Self { is_open: closing.is_some(), next: closing.or_else(|| window.next_opening(time)) }
    }
}

/// The size that a spec's schedules ask for now, if it has any.
pub fn scheduled(spec: &NodeSetSpec, now: Timestamp) -> Result<Option<Scheduled>, Explanation> {
    let Some(schedules) = spec.schedules.as_ref().filter(|schedules| !schedules.is_empty()) else {
        return Ok(None);
    };
    let windows = Recurrence::all("schedules", schedules.iter().map(|schedule| &schedule.window), now)?;
    let size = |turns: &[Turn]| {
        let open = turns.iter().zip(schedules).filter(|(turn, _)| turn.is_open);
        open.map(|(_, schedule)| schedule.replicas).max().or(spec.replicas).unwrap_or(0)
    };
    let mut turns: Vec<_> = windows.iter().map(|window| Turn::of(window, now)).collect();
    let replicas = size(&turns);
    for _ in 0..SEARCH_LIMIT {
        let Some(time) = turns.iter().filter_map(|turn| turn.next).min() else { break };
        for (turn, window) in turns.iter_mut().zip(&windows).filter(|(turn, _)| turn.next == Some(time)) {
            *turn = Turn::of(window, time);
        }
        if size(&turns) != replicas {
            return Ok(Some(Scheduled { replicas, until: Some(time) }));
        }
        // A later pass can look further.
        if now.duration_until(time) > HORIZON {
            break;
        }
    }
    Ok(Some(Scheduled { replicas, until: None }))
}

pub fn size(wanted: &Wanted<NodeSetSpec>) -> u64 {
    json::count(&wanted.wire[REPLICAS])
}

/// The dynamic nodes that a set is to have. Those that no spec has ever declared stay.
pub fn dynamic_nodes(member: &Member<NodeSetSpec>, wanted: &Wanted<NodeSetSpec>, entry: &Value) -> u64 {
    match json::get(&wanted.wire, DYNAMIC) {
        Value::Null if !member.object.status.common.declared.contains(DYNAMIC) => body::dynamic_nodes(entry),
        count => json::count(count),
    }
}

/// `entry` is the set as just read, or null.
pub fn resize(member: &Member<NodeSetSpec>, entry: &Value, to: u64) -> (String, Resize) {
    let (from, dynamic) = (body::replicas(entry), body::dynamic_nodes(entry));
    (member.id().to_owned(), Resize { object: member.object.key(), from, to, dynamic })
}

/// The resizes that a request with these changes makes. It also completes those of a failed update, to the size that reads show.
pub fn resizes(cluster: &ClusterKind, changes: &[&Change<Edit>]) -> BTreeMap<String, Resize> {
    let mut affected = cluster.trust.failed_update().cloned().unwrap_or_default();
    affected
        .resizes
        .iter_mut()
        .for_each(|(set, resize)| resize.to = cluster.body.node_set(set).map_or(0, body::replicas));
    changes.iter().filter_map(|change| change.resize.as_ref()).for_each(|(set, resize)| affected.resize(set, resize));
    affected.resizes
}

fn first_new_node(cluster: &ClusterKind, resize: &Resize) -> u64 {
    if cluster.has_known_of_unexpected_order { 0 } else { resize.from + resize.dynamic }
}

/// The number of the first node that a scale-up may have made, if such a node may be at work.
fn first_new_node_at_work(cluster: &ClusterKind, set: &String, resize: &Resize) -> Option<u64> {
    let first = first_new_node(cluster, resize);
    let may_work = match cluster.listing(set) {
        _ if cluster.node_summary.is_err() => true,
        _ if cluster.body.is_slurm() => jobs::busy(cluster, [(set, &first)]).count > 0,
        listing => listing.is_some_and(|listing| listing.counts.nodes.ready > resize.from),
    };
    may_work.then_some(first)
}

/// What cancelling the running update does, if that scales the set up further than its spec now asks.
/// A read may show either size meanwhile, so this goes by the request.
pub fn withdrawal(cluster: &ClusterKind, id: &str, wanted: &Wanted<NodeSetSpec>) -> Option<Change<Edit>> {
    let running = &cluster.trust.running_update()?.affected;
    let Resize { from, to, .. } = running.resizes.get(id)?;
    if to <= from || size(wanted) >= *to || wanted.spec.replicas.is_none() {
        return None;
    }
    // The cancel may take away the new nodes of every set in the request. Those that the operator can hold are held, even if
    // they are idle: on a full queue they get jobs while the cancel runs.
    let hits = running.scale_ups().filter_map(|(set, resize)| {
        let to_hold = super::reserve::is_automatic(cluster, set).then(|| first_new_node(cluster, resize));
        Some((set.clone(), to_hold.or_else(|| first_new_node_at_work(cluster, set, resize))?))
    });
    let hits = Hits(hits.collect());
    let effect = if hits.0.is_empty() { Effect::Harmless } else { Effect::KillsJobs };
    Some(Change { hits, ..Change::new(Action::Change, REPLICAS, effect).showing(&to.to_string(), &from.to_string()) })
}

/// After a scale-up has failed or been cancelled, Google may show the new size all the same. This is that scale-up,
/// if the spec now asks for less.
fn unwanted_scale_up<'a>(cluster: &'a ClusterKind, member: &Member<NodeSetSpec>) -> Option<(&'a String, &'a Resize)> {
    let (set, resize) = cluster.trust.unconfirmed.as_ref()?.affected.resizes.get_key_value(member.id())?;
    let entry = cluster.body.node_set(set)?;
    (size(member.live()?).max(resize.from) < body::replicas(entry)).then_some((set, resize))
}

/// If such a scale-up has made no node, lowering the size as far as the old one removes nothing.
pub fn correction(
    cluster: &ClusterKind,
    member: &Member<NodeSetSpec>,
    wanted: &Wanted<NodeSetSpec>,
) -> Option<Change<Edit>> {
    let (set, failed) = unwanted_scale_up(cluster, member)?;
    let nodes = super::node_summary::nodes(cluster, Some(set))?;
    let with_vms = nodes.total - nodes.states.get("UNPROVISIONED").unwrap_or(&0);
    // Which nodes a shrink takes is not known, so none may be there to take.
    let has_made_none = (with_vms..=nodes.total).contains(&failed.from)
        && first_new_node_at_work(cluster, set, &Resize { dynamic: 0, ..failed.clone() }).is_none();
    has_made_none.then(|| change_to(cluster, member, size(wanted).max(failed.from), Effect::Harmless))
}

/// The change that gives a set another size than its spec's.
pub fn change_to(cluster: &ClusterKind, member: &Member<NodeSetSpec>, size: u64, effect: Effect) -> Change<Edit> {
    let entry = cluster.body.node_set(member.id()).unwrap_or_default();
    let path = if cluster.body.is_slurm() { "staticNodeCount" } else { "targetSize" };
    let edit = Edit::NodeSet(member.id().to_owned(), Set { path, key: None, value: size.to_string().into() });
    let change =
        Change::new(Action::Change, REPLICAS, effect).showing(&body::replicas(entry).to_string(), &size.to_string());
    Change { resize: Some(resize(member, entry, size)), ..change.with(edit) }
}

/// Whether a set is to keep its machines and its dynamic nodes.
pub fn changes_only_its_size(cluster: &ClusterKind, member: &Member<NodeSetSpec>) -> bool {
    cluster.body.node_set(member.id()).zip(member.live()).is_some_and(|(entry, wanted)| {
        let declared = &member.object.status.common.declared;
        dynamic_nodes(member, wanted, entry) == body::dynamic_nodes(entry)
            && fields::diff(tables::COMPUTE, &wanted.wire, cluster.body.compute_of(entry), declared).changes.is_empty()
    })
}

/// Any other update would ask for that scale-up's nodes again, so the objects that are `free` to change wait until it is undone.
pub fn behind_a_failed_scale_up(cluster: &ClusterKind, free: &BTreeSet<ObjectKey>) -> BTreeMap<ObjectKey, Explanation> {
    let sets = cluster
        .node_sets
        .claimants()
        .filter(|member| !cluster.trust.has_operation() && unwanted_scale_up(cluster, member).is_some());
    let first: BTreeSet<_> = sets.map(|member| member.object.key()).collect();
    let why = Reason::WaitingForCluster.because(format!(
        "A scale-up of {} did not finish, and any other update would ask for its nodes again. So this object waits \
         until the operator has lowered that NodeSet's size. See that NodeSet's status.",
        text::list(&first)
    ));
    let is_going = cluster.owner.is_deleting() || cluster.trust.is_beyond_repair();
    let is_teardown = |key: &ObjectKey| is_going && *key == cluster.owner.key();
    let others = free.difference(&first).filter(|key| !first.is_empty() && !is_teardown(key));
    others.map(|key| (key.clone(), why.clone())).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_largest_open_schedule_sets_the_size_until_it_next_differs() {
        let schedule = |line: &str, duration: &str, replicas: u32| json!({"schedule": line, "duration": duration, "replicas": replicas});
        let spec: NodeSetSpec = serde_json::from_value(json!({
            "clusterRef": {"name": "a"}, "compute": {"reserved": {"reservation": "r"}}, "replicas": 2,
            "schedules": [
                schedule("0 8 * * *", "10h", 8), schedule("0 12 * * *", "1h", 16), schedule("0 9 * * *", "1h", 4),
                schedule("0 22 * * *", "4h", 0),
            ],
        }))
        .unwrap();
        for (now, replicas, until) in [
            ("04T07:59:59", 2, "04T08"),
            ("04T08:00:00", 8, "04T12"),
            ("04T12:30:00", 16, "04T13"),
            ("04T13:00:00", 8, "04T18"),
            ("04T18:00:00", 2, "04T22"),
            ("04T23:00:00", 0, "05T02"),
        ] {
            let time = |day_and_time: &str| format!("2027-01-{day_and_time}Z").parse::<Timestamp>().unwrap();
            assert_eq!(
                scheduled(&spec, time(now)).unwrap(),
                Some(Scheduled { replicas, until: Some(time(until)) }),
                "{now}"
            );
        }
    }
}
