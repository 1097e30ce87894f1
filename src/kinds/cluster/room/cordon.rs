//! Has each set's reservation hold the nodes that plans need, and no others. Slurm has all the state, so each pass corrects
//! what it has just read.

use std::{collections::BTreeSet, time::Duration};

use super::{
    reserve, roll,
    slurm_set::{self, SlurmSet},
    steps,
};
use crate::{
    api::{cluster::ClusterOutputs, request::Cordon},
    engine::model::{
        cordon::{Cleared, Cordoning, Permission},
        object::Object,
        proposal::Hits,
        reads::Read,
    },
    gcp::{self, Path, ResourceName, Vm},
    kinds::cluster::ClusterKind,
    slurm::{
        Numbers,
        commands::{self, Order, Set},
        host_list::HostList,
    },
};

/// How long a reservation outlives the operator while jobs drain. It is renewed when half of that is left.
const LEASE: Duration = Duration::from_hours(1);
/// The same from just before a change is sent, as the operation goes on without the operator.
const LONG_LEASE: Duration = Duration::from_hours(6);

/// What one set's reservation should be, and what is to be done to its nodes.
#[derive(Default)]
struct Wanted {
    nodes: Numbers,
    to_replace: Numbers,
    is_for_a_request: bool,
    orders: Vec<Order>,
}

pub fn plan(cluster: &ClusterKind, cleared: &Cleared) -> Cordoning {
    let hit = cleared.hits.iter().flat_map(|(hits, _)| hits.0.keys()).filter(|set| reserve::is_automatic(cluster, set));
    let rolling = cluster.renewals.keys().filter(|set| roll::is_wanted(cluster, set));
    let (needed, mut cordoning) = (hit.chain(rolling).collect::<BTreeSet<_>>(), Cordoning::default());
    for set in cluster.trust.cordons.keys().chain(needed.iter().copied()).filter(|_| cluster.exists) {
        let stored = cluster.trust.cordons.get(set);
        let unwanted = || Cordon {
            nodes: String::new(),
            to_replace: String::new(),
            unwanted_since: stored.and_then(|stored| stored.unwanted_since).or(Some(cluster.now)),
        };
        let Ok(slurm) = SlurmSet::of(cluster, set) else {
            let cordon = stored.map(|stored| {
                if needed.contains(set) || first_at_stake(cluster, set).is_some() { stored.clone() } else { unwanted() }
            });
            // By then the reservation has ended by itself.
            let may_exist =
                |cordon: &Cordon| cordon.unwanted_since.is_none_or(|since| since + LONG_LEASE > cluster.now);
            cordoning.record.extend(cordon.filter(may_exist).map(|cordon| (set.clone(), cordon)));
            continue;
        };
        let wanted = wanted(cluster, &slurm, set, cleared);
        if wanted.nodes.is_empty() && (stored.is_none() || slurm.reservation.is_none()) {
            continue;
        }
        let [nodes, to_replace] = [&wanted.nodes, &wanted.to_replace].map(|nodes| slurm.names.list(nodes));
        let cordon = Cordon { nodes, to_replace, unwanted_since: None };
        cordoning.record.insert(set.clone(), if wanted.nodes.is_empty() { unwanted() } else { cordon });
        let orders = [corrections(&slurm, &wanted), wanted.orders].concat();
        // No command runs until an earlier pass has stored the cordon, so a crash leaves no reservation that is not recorded.
        if stored.is_some() && !orders.is_empty() && !cluster.reads.has(&Read::CommandFailure(set.clone())) {
            let command =
                slurm_set::on_a_login_node(&cluster.name, &cluster.body, slurm.names.line(&orders, slurm.state.now));
            cordoning.commands.extend(command.ok().map(|command| (set.clone(), command)));
        }
    }
    cordoning
}

/// The nodes that the Cluster's status says are to be held.
pub fn recorded(cluster: &ClusterKind, slurm: &SlurmSet, set: &str) -> Numbers {
    among(slurm, cluster.trust.cordons.get(set).map(|cordon| &*cordon.nodes))
}

/// Those of them that are held to get new VMs.
pub fn recorded_to_replace(cluster: &ClusterKind, slurm: &SlurmSet, set: &str) -> Numbers {
    among(slurm, cluster.trust.cordons.get(set).map(|cordon| &*cordon.to_replace))
}

fn among(slurm: &SlurmSet, list: Option<&str>) -> Numbers {
    let list = list.and_then(HostList::parse).unwrap_or_default();
    slurm.numbers(|number| list.has(slurm.names.stem(), number))
}

/// Under `Manual`, a reservation with the operator's name is one that `hypercompute drain` has printed. Says so, if there is one.
pub fn made_by_hand(cluster: &ClusterKind, slurm: &SlurmSet, set: &str) -> Option<String> {
    (slurm.in_force().is_some() && !cluster.trust.cordons.contains_key(set) && !reserve::is_automatic(cluster, set))
        .then(|| format!("someone has made the reservation {} by hand. Delete it first", slurm.names.reservation()))
}

/// The number from which a request that has not ended may yet take a set's nodes. A scale-up takes its new nodes if it is
/// cancelled.
fn first_at_stake(cluster: &ClusterKind, set: &str) -> Option<u64> {
    let request = cluster.trust.in_flight.as_ref().map(|request| &request.affected);
    if cluster.trust.may_arrive_until.is_some() || request.is_some_and(|request| request.at_stake.contains(set)) {
        return Some(0);
    }
    request?.resizes.get(set).map(|resize| resize.from + resize.dynamic)
}

fn wanted(cluster: &ClusterKind, slurm: &SlurmSet, set: &str, cleared: &Cleared) -> Wanted {
    let (recorded, drained, member) = (recorded(cluster, slurm, set), slurm.drained(), cluster.node_sets.claimant(set));
    let mut wanted = Wanted::default();
    if let Some(first) = first_at_stake(cluster, set) {
        wanted.nodes.extend(recorded.range(first..));
        wanted.is_for_a_request = cluster.trust.in_flight.is_some() && !wanted.nodes.is_empty();
    }
    let hits = cleared.hits.iter().filter_map(|(hits, permission)| Some((*hits.0.get(set)?, *permission)));
    for (first, permission) in hits.filter(|_| reserve::is_automatic(cluster, set)) {
        let nodes = reserve::nodes(cluster, slurm, (set, first));
        let has_a_step =
            || first > 0 && member.and_then(|member| steps::reachable_size(cluster, member, slurm)).is_some();
        wanted.is_for_a_request |= permission > Permission::Keep && (nodes.is_subset(&drained) || has_a_step());
        wanted.nodes.extend(if permission == Permission::Keep { &nodes & &recorded } else { nodes });
    }
    let upkeep = member.and_then(|member| cleared.upkeep.get(&member.object.key()));
    let ours = recorded_to_replace(cluster, slurm, set);
    // Another change of the set goes before its roll. Empty nodes are kept for the roll only if that change won't take long.
    let goes_now = |(hits, permission): &(Hits, Permission)| hits.0.is_empty() && *permission > Permission::Keep;
    let is_back_soon = upkeep.is_some() || !cluster.trust.is_steady() || cleared.hits.iter().any(goes_now);
    let is_drained_by_hand =
        !reserve::is_automatic(cluster, set) && cleared.hits.iter().any(|(hits, _)| hits.0.contains_key(set));
    wanted.to_replace = match (roll::of(cluster, set), upkeep.filter(|_| wanted.nodes.is_empty())) {
        (None, _) => Numbers::new(),
        // Whoever drains the set needs the reservation's name.
        (_, None) if is_drained_by_hand => Numbers::new(),
        (Some(Err(_)), _) => ours,
        (Some(Ok(roll)), None) if !is_back_soon => roll.away,
        (Some(Ok(roll)), None | Some(Permission::Keep)) => &(&roll.next & &ours) | &roll.away,
        (Some(Ok(roll)), Some(permission)) => {
            // A node that is powered down has to be on record, or it would lose its slot.
            let ready = &roll.next & &ours;
            let (empty, doomed) = (&ready & &drained, &(&(&ready & &roll.named) & &slurm.held()) & &slurm.busy());
            wanted.orders.extend((!empty.is_empty()).then_some(Order::PowerDown(empty)));
            wanted
                .orders
                .extend((*permission == Permission::Kill && !doomed.is_empty()).then_some(Order::PowerDownNow(doomed)));
            &roll.next | &roll.away
        }
    };
    wanted.nodes.extend(&wanted.to_replace);
    wanted
}

fn corrections(slurm: &SlurmSet, Wanted { nodes, is_for_a_request, .. }: &Wanted) -> Vec<Order> {
    let (length, left) = (if *is_for_a_request { LONG_LEASE } else { LEASE }, slurm.lease_left());
    let release = slurm.reservation.map(|_| Order::Release);
    match slurm.in_force() {
        _ if nodes.is_empty() => Vec::from_iter(release),
        None => release.into_iter().chain([Order::Reserve(nodes.clone(), length)]).collect(),
        // One that was made by hand may last for days.
        Some(_) if slurm.held() != *nodes || left < length / 2 || left > LONG_LEASE + LEASE => {
            vec![Order::Amend(nodes.clone(), length)]
        }
        Some(_) => Vec::new(),
    }
}

/// Goes by the Cluster's status alone, since the cloud is not read.
pub fn release_all(owner: &Object, name: &ResourceName) -> gcp::Command {
    let sets = owner.status.requests.cordons.keys().filter_map(|set| Set::new(&name.id, set));
    let logins = owner.outputs::<ClusterOutputs>().login_instances;
    gcp::Command {
        vms: Vm::all_in(&name.project, logins.iter().map(|path| Path(path))),
        line: commands::release_all(sets),
    }
}
