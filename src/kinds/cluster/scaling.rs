//! A node set's size: what its schedules make of it, and how a scale-up that hasn't happened is taken back.

use jiff::Timestamp;
use serde_json::Value;

use super::{ClusterKind, body, edit::Edit, jobs, members::Member, wire::Wanted};
use crate::{
    api::{
        node_set::{NodeSetSpec, Scheduled},
        reason::Explanation,
        request::Resize,
        status::{Action, Effect},
    },
    engine::model::{
        calendar::{Recurrence, SEARCH_LIMIT},
        diff::Change,
        fields::Set,
        json,
    },
};

pub const REPLICAS: &str = "replicas";
pub const DYNAMIC: &str = "slurm.maxDynamicNodeCount";

/// The size that a spec's schedules ask for now, if it has any.
pub fn scheduled(spec: &NodeSetSpec, now: Timestamp) -> Result<Option<Scheduled>, Explanation> {
    let Some(schedules) = spec.schedules.as_ref().filter(|schedules| !schedules.is_empty()) else {
        return Ok(None);
    };
    let windows = Recurrence::all("schedules", schedules.iter().map(|schedule| &schedule.window), now)?;
    let size_at = |time| {
        let open = windows.iter().zip(schedules).filter(|(window, _)| window.closing(time).is_some());
        open.map(|(_, schedule)| schedule.replicas).max().or(spec.replicas).unwrap_or(0)
    };
    let next_turn = |time: &Timestamp| {
        windows.iter().filter_map(|window| window.closing(*time).or_else(|| window.next_opening(*time))).min()
    };
    let replicas = size_at(now);
    let until =
        std::iter::successors(next_turn(&now), next_turn).take(SEARCH_LIMIT).find(|time| size_at(*time) != replicas);
    Ok(Some(Scheduled { replicas, until }))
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

pub fn resize(member: &Member<NodeSetSpec>, from: u64, to: u64) -> (String, Resize) {
    (member.id().to_owned(), Resize { object: member.object.title(), from, to })
}

/// What cancelling the running update does, if that scales the set up further than its spec now asks.
/// A read may show either size meanwhile, so this goes by the request.
pub fn withdrawal(cluster: &ClusterKind, id: &str, wanted: &Wanted<NodeSetSpec>) -> Option<Change<Edit>> {
    let Resize { from, to, .. } = cluster.requests.running_update()?.affected.resizes.get(id)?;
    if to <= from || size(wanted) >= *to || wanted.spec.replicas.is_none() {
        return None;
    }
    let has_working_new_nodes = match cluster.listing(id) {
        _ if cluster.node_summary.is_err() => true,
        _ if cluster.body.is_slurm() => jobs::busy(cluster, [(&id.to_owned(), from)]).count > 0,
        listing => listing.is_some_and(|listing| listing.counts.nodes.ready > *from),
    };
    let effect = if has_working_new_nodes { Effect::KillsJobs } else { Effect::Harmless };
    let mut change = Change::new(Action::Change, REPLICAS, effect).showing(&to.to_string(), &from.to_string());
    change.at_stake.0.extend(has_working_new_nodes.then(|| (id.to_owned(), *from)));
    Some(change)
}

/// After a scale-up has failed or been cancelled, Google may show the new size although it made no new node. Lowering
/// that size as far as the old one then removes nothing. It goes first, as any other update would ask for the nodes again.
pub fn correction(
    cluster: &ClusterKind,
    member: &Member<NodeSetSpec>,
    wanted: &Wanted<NodeSetSpec>,
) -> Option<Change<Edit>> {
    let (id, doubt) = (member.id(), cluster.requests.unconfirmed.as_ref()?);
    let (reached, shown) = (doubt.affected.resizes.get(id)?.from, body::replicas(cluster.body.node_set(id)?));
    let nodes = super::node_summary::nodes(cluster, Some(id))?;
    let with_vms = nodes.total - nodes.states.get("UNPROVISIONED").unwrap_or(&0);
    let size = size(wanted).max(reached);
    (size < shown && with_vms <= reached && nodes.total >= reached).then(|| {
        let path = if cluster.body.is_slurm() { "staticNodeCount" } else { "targetSize" };
        let edit = Edit::NodeSet(id.to_owned(), Set { path, key: None, value: size.to_string().into() });
        let change =
            Change::new(Action::Change, REPLICAS, Effect::Harmless).showing(&shown.to_string(), &size.to_string());
        Change { resize: Some(resize(member, shown, size)), ..change.with(edit) }
    })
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
