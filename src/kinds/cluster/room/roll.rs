//! Which nodes get a new VM next. Each is reserved, left to finish its jobs, powered down, and released once it is back.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::{
    cordon, renewal,
    slurm_set::{SlurmSet, Unseen},
    steps,
};
use crate::{
    kinds::cluster::{ClusterKind, body},
    slurm::{
        Numbers,
        state::{Node, Power},
    },
};

/// What a roll is decided from, besides Slurm's answer.
pub struct Facts {
    /// When each node's VM was made.
    pub vms: BTreeMap<u64, Timestamp>,
    pub replicas: u64,
    /// VMs made before this are outdated.
    pub changed_at: Option<Timestamp>,
    /// How many nodes may be out of service. Without it, outdated VMs are left to Google.
    pub budget: Option<u64>,
    /// The nodes that someone has named, with when.
    pub asked: BTreeMap<u64, Timestamp>,
    /// The nodes that the operator has been holding.
    pub ours: Numbers,
}

#[derive(Debug, Default)]
pub struct Roll {
    /// The nodes whose VMs are older than the template.
    pub outdated: Numbers,
    /// The named nodes that are not back with a new VM.
    pub named: Numbers,
    /// The nodes to drain and power down: the named ones that still have their old VM, and as many outdated ones as the
    /// budget allows.
    pub next: Numbers,
    /// Nodes of ours that have been powered down, and are not back in service.
    pub away: Numbers,
    /// The nodes that are out of service for another cause.
    pub out: Numbers,
}

pub fn decide(slurm: &SlurmSet, Facts { vms, replicas, changed_at, budget, asked, ours }: &Facts) -> Roll {
    let (busy, in_a_rival) = (slurm.busy(), slurm.in_a_rival());
    let last_static = slurm.nodes.keys().take(usize::try_from(*replicas).unwrap_or(usize::MAX)).next_back();
    let is_older = |number, time: Option<&Timestamp>| vms.get(&number).is_some_and(|made| Some(made) < time);
    let is_on = |number| slurm.nodes[&number].power == Power::On;
    // A dynamic node serves whether or not it has a VM.
    let serves = |number| {
        let Node { is_drained, is_down, .. } = slurm.nodes[&number];
        !is_drained && !is_down && (Some(&number) > last_static || is_on(number) && vms.contains_key(&number))
    };
    let outdated = slurm.numbers(|number| is_older(number, changed_at.as_ref()));
    let named =
        slurm.numbers(|number| asked.get(&number).is_some_and(|time| is_older(number, Some(time)) || !serves(number)));
    let is_due = |number| budget.is_some() && outdated.contains(&number) || is_older(number, asked.get(&number));
    let away = slurm.numbers(|number| {
        let is_wanted = budget.and(*changed_at).is_some() || named.contains(&number);
        is_wanted && ours.contains(&number) && if is_due(number) { !is_on(number) } else { !serves(number) }
    });
    let mut next = slurm.numbers(|number| is_older(number, asked.get(&number)) && is_on(number));

    // Powering a node down erases its drain, so one that someone else has taken out is left alone. One of ours that is down
    // gets another try with a newer template.
    let is_theirs = |number| {
        let Node { is_drained, is_down, .. } = slurm.nodes[&number];
        is_drained || in_a_rival.contains(&number) || is_down && !ours.contains(&number)
    };
    let may_take = |number| is_due(number) && is_on(number) && !is_theirs(number) && !next.contains(&number);
    let is_out = |number| !may_take(number) && (!serves(number) || in_a_rival.contains(&number));
    let out = &(&slurm.numbers(is_out) - &away) - &next;
    let mut ends = BTreeMap::new();
    for job in &slurm.state.jobs {
        for number in job.nodes.among(slurm.names.stem(), &outdated) {
            let end = job.latest_end.unwrap_or(Timestamp::MAX);
            ends.entry(number).and_modify(|latest| *latest = end.max(*latest)).or_insert(end);
        }
    }
    let mut candidates = Vec::from_iter(slurm.numbers(may_take));
    candidates.sort_by_key(|number| {
        (serves(*number), busy.contains(number), !ours.contains(number), ends.get(number).copied())
    });
    let room =
        usize::try_from(budget.unwrap_or(0)).unwrap_or(usize::MAX).saturating_sub(away.len() + out.len() + next.len());
    next.extend(candidates.into_iter().take(room));
    Roll { outdated, named, next, away, out }
}

/// `None` unless the set has `slurm.rollout`.
pub fn budget(cluster: &ClusterKind, set: &str) -> Option<u64> {
    let rollout = cluster.node_sets.claimant(set)?.live()?.spec.slurm.as_ref()?.rollout.as_ref()?;
    Some(rollout.budget(body::replicas(cluster.body.node_set(set)?)))
}

/// Whether the operator may have VMs of this set to replace.
pub fn is_wanted(cluster: &ClusterKind, set: &str) -> bool {
    let has_work = cluster.renewals.get(set).is_some_and(|renewal| {
        !renewal.asked.is_empty() || renewal.changed_at.is_some() && budget(cluster, set).is_some()
    });
    let is_live = cluster.node_sets.claimant(set).is_some_and(|member| member.live().is_some());
    has_work && is_live && cluster.owner.settings.manages() && !cluster.owner.is_deleting()
}

/// `None` if no VM of the set is to be replaced. An error says why that can't be done now.
pub fn of(cluster: &ClusterKind, set: &str) -> Option<Result<Roll, Unseen>> {
    let renewal = cluster.renewals.get(set).filter(|_| is_wanted(cluster, set))?;
    let decided = SlurmSet::of(cluster, set).and_then(|slurm| {
        if steps::is_of_tpus(cluster, set) {
            let why = "powering a TPU node down would take down its whole slice, and the operator can't tell the slices apart";
            return Err(Unseen::Failed(why.to_owned()));
        }
        if let Some(cause) = cordon::made_by_hand(cluster, &slurm, set).or_else(|| super::reserve::shortfall(cluster, &slurm, set)) {
            return Err(Unseen::Failed(cause));
        }
        let number = |item: &String| renewal::number_in(item, slurm.names.stem());
        let mut asked = BTreeMap::new();
        for (number, time) in renewal.asked.iter().filter_map(|(item, time)| Some((number(item)?, *time))) {
            asked.entry(number).and_modify(|latest| *latest = time.max(*latest)).or_insert(time);
        }
        let facts = Facts {
            vms: renewal::creation_times(cluster, set).map_err(Unseen::Failed)?,
            replicas: cluster.body.node_set(set).map_or(0, body::replicas),
            changed_at: renewal.changed_at,
            budget: budget(cluster, set),
            asked,
            ours: cordon::recorded_to_replace(cluster, &slurm, set),
        };
        Ok(decide(&slurm, &facts))
    });
    Some(decided)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slurm::{commands::Set, state::State};

    /// A letter for each of a set's nodes, of which the last is dynamic. Capitals are nodes that the operator has been holding.
    /// The VM is old and the node is `i`dle, `b`usy, `d`rained or `f`ailed, or it is `g`oing off. Or the VM is `n`ew, new and
    /// `s`ick, or `m`issing. Returns the nodes that are next, away and out.
    fn roll(nodes: &str, budget: Option<u64>, named: &[u64]) -> [Vec<u64>; 3] {
        let time = |second| Timestamp::from_second(second).unwrap();
        let (mut lines, mut vms, mut ours) = (Vec::new(), BTreeMap::new(), Numbers::new());
        for (number, letter) in (0..).zip(nodes.chars()) {
            let (flags, made) = match letter.to_ascii_lowercase() {
                'i' => ("idle", Some(1)),
                'b' => ("mixed", Some(1)),
                'd' => ("idle+drain", Some(1)),
                'f' => ("down", Some(1)),
                'g' => ("idle+powering_down", Some(1)),
                'n' => ("idle", Some(9)),
                's' => ("down", Some(9)),
                _ => ("idle+powered_down", None),
            };
            lines.push(format!("c-s-{number}|{flags}"));
            vms.extend(made.map(|made| (number, time(made))));
            ours.extend(letter.is_uppercase().then_some(number));
        }
        let answer = format!("::time\n10\n::reservations\n::jobs\n::pending\n::nodes\n{}\n::end", lines.join("\n"));
        let (state, asked) = (State::parse(&answer).unwrap(), named.iter().map(|number| (*number, time(5))).collect());
        let facts = Facts { vms, replicas: nodes.len() as u64 - 1, changed_at: Some(time(5)), budget, asked, ours };
        let Roll { next, away, out, .. } = decide(&SlurmSet::new(&state, Set::new("c", "s").unwrap()), &facts);
        [next, away, out].map(Vec::from_iter)
    }

    #[test]
    fn a_roll_takes_idle_nodes_first_and_keeps_to_its_budget() {
        let rows: [(&str, &str, [&[u64]; 3]); 12] = [
            ("idle ones go first", "bbibim", [&[2, 4], &[], &[]]),
            ("of busy ones, those that are draining already", "bbBbBm", [&[2, 4], &[], &[]]),
            ("an idle one takes the slot of a busy one", "BBibbm", [&[0, 2], &[], &[]]),
            ("one that is on its way keeps its slot", "GMiiim", [&[], &[0, 1], &[]]),
            ("one that is back frees its slot", "NGiiim", [&[2], &[1], &[]]),
            ("one that doesn't come back keeps its slot", "SSiiim", [&[], &[0, 1], &[]]),
            ("one that failed is tried with a newer template", "iiFFim", [&[2, 3], &[], &[]]),
            ("one that someone has drained is skipped, and counts", "diiiim", [&[1], &[], &[0]]),
            ("even if we had reserved it", "Diiiim", [&[1], &[], &[0]]),
            ("nodes that are out for any cause use the budget up", "fmiiim", [&[], &[], &[0, 1]]),
            ("a dynamic node's VM is replaced too", "nnnnnb", [&[5], &[], &[]]),
            ("a dynamic node need not come back", "nnnnnM", [&[], &[], &[]]),
        ];
        for (name, nodes, expected) in rows {
            assert_eq!(roll(nodes, Some(2), &[]), expected, "{name}");
        }
    }

    #[test]
    fn a_named_node_goes_whatever_its_state_and_only_once() {
        assert_eq!(roll("idbiim", None, &[1, 2]), [vec![1, 2], vec![], vec![]]);
        assert_eq!(roll("iNSiim", None, &[1, 2]), [vec![], vec![2], vec![]]);
        assert_eq!(roll("ibiiim", Some(2), &[1]), [vec![0, 1], vec![], vec![]]);
    }
}
