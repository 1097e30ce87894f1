//! What ListNodes says, tallied as the pages arrive: health, and which nodes run jobs.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::{ClusterKind, body};
use crate::{
    api::{
        node_set::Disruption,
        nodes::{Nodes, UnhealthyNode},
        reason::{Explanation, Reason},
        status::Truth,
    },
    engine::model::{
        diff::{Busy, Health},
        json::{items, last_segment, text},
        text,
    },
    gcp,
};

/// How many nodes are named, of the unhealthy and of the busy.
const NAMED: usize = 5;

#[derive(Clone, Default)]
pub struct NodeSummary {
    all: NodeCounts,
    /// By Slurm node set or instance group manager. Nodes that name neither are under "".
    sets: BTreeMap<String, NodeCounts>,
}

#[derive(Clone, Default)]
struct NodeCounts {
    nodes: Nodes,
    first_busy: BTreeSet<String>,
}

impl NodeSummary {
    pub fn add(&mut self, node: &Value) {
        let group = || last_segment(text(&node["computeEngineDetails"]["instanceGroupManager"]));
        let set = node["slurmDetails"]["nodeset"].as_str().unwrap_or_else(group);
        self.sets.entry(set.to_owned()).or_default().add(node);
        self.all.add(node);
    }

    pub fn sets(&self) -> impl Iterator<Item = &str> {
        self.sets.keys().map(String::as_str).filter(|set| !set.is_empty())
    }

    fn of(&self, family: &ClusterKind, set: &str) -> Option<&NodeCounts> {
        let manager = family.body.node_set(set).and_then(|entry| entry["instanceGroupManager"].as_str());
        self.sets.get(manager.map_or(set, last_segment))
    }
}

impl NodeCounts {
    fn add(&mut self, node: &Value) {
        let (nodes, name) = (&mut self.nodes, text::clip(last_segment(text(&node["name"])), 100));
        let state = text::clip(node["state"].as_str().unwrap_or("STATE_UNSPECIFIED"), 40);
        nodes.total += 1;
        *nodes.states.entry(state.clone()).or_default() += 1;
        if node["runningJobs"] == true {
            nodes.busy += 1;
            self.first_busy.insert(name.clone());
            if self.first_busy.len() > NAMED {
                self.first_busy.pop_last();
            }
        }

        let slurm = &node["slurmDetails"];
        let out_of_service = items(&slurm["states"])
            .iter()
            .any(|flag| matches!(text(flag), "DOWN" | "DRAIN" | "FAIL" | "NOT_RESPONDING"));
        match state.as_str() {
            "ACTIVE" if !out_of_service => nodes.ready += 1,
            "ACTIVE" | "FAILED" | "REPAIRING" | "SUSPENDING" | "SUSPENDED" => {
                let reason = node["stateMessage"].as_str().or(slurm["reason"].as_str()).unwrap_or_default();
                nodes.unhealthy += 1;
                nodes.first_unhealthy.push(UnhealthyNode { name, state, reason: text::clip(reason, 120) });
                nodes.first_unhealthy.sort();
                nodes.first_unhealthy.truncate(NAMED);
            }
            _ => {}
        }
    }
}

fn why_unlisted(error: &gcp::Error) -> String {
    if error.cause != gcp::Cause::Denied {
        return error.to_string();
    }
    format!(
        "{error}. That takes the permission hypercomputecluster.nodes.list, which is in no published role; \
         hypercompute doctor -f FILE prints the commands that grant it"
    )
}

/// The counts for one node set, or for the whole cluster.
pub fn nodes(family: &ClusterKind, set: Option<&str>) -> Option<Nodes> {
    let node_summary = family.node_summary.as_ref().ok()?;
    let counts = set.map_or(Some(&node_summary.all), |set| node_summary.of(family, set));
    Some(counts.map(|counts| counts.nodes.clone()).unwrap_or_default())
}

/// The health of one node set, or of the whole cluster.
pub fn health(family: &ClusterKind, set: Option<&str>) -> Health {
    if let Err(error) = &family.node_summary {
        return Health {
            healthy: Truth::Unknown,
            state: Reason::NodesUnknown.because(format!("The nodes can't be listed: {}.", why_unlisted(error))),
        };
    }
    let Nodes { ready, unhealthy, first_unhealthy, .. } = nodes(family, set).unwrap_or_default();
    let sets = family.body.node_sets().filter(|(id, _)| set.is_none_or(|set| set == *id));
    let wanted: u64 = sets.map(|(_, entry)| body::replicas(entry)).sum();
    let (healthy, state) = if unhealthy > 0 {
        let causes = first_unhealthy
            .iter()
            .map(|node| format!("{} ({}: {})", node.name, node.state, node.reason).replace(": )", ")"));
        (Truth::False, Reason::NodesUnhealthy.because(format!("{unhealthy} unhealthy: {}.", text::list(causes))))
    } else if ready < wanted {
        (Truth::False, Reason::NodesNotReady.because(format!("{ready} of {wanted} nodes are ready.")))
    } else {
        (Truth::True, Reason::NodesReady.because(format!("{ready} ready, and none unhealthy.")))
    };
    Health { healthy, state }
}

/// The busy nodes of these sets, as far as they were listed. A busy Slurm node that names no set could be in any.
pub fn busy<'a>(family: &ClusterKind, sets: impl IntoIterator<Item = &'a String>) -> Busy {
    let Ok(node_summary) = &family.node_summary else {
        return Busy { count: 0, first: Vec::new() };
    };
    let stray = node_summary.sets.get("").filter(|_| family.body.is_slurm());
    let counts: Vec<_> = sets.into_iter().filter_map(|set| node_summary.of(family, set)).chain(stray).collect();
    Busy {
        count: counts.iter().map(|counts| counts.nodes.busy).sum(),
        first: counts.iter().flat_map(|counts| &counts.first_busy).take(NAMED).cloned().collect(),
    }
}

/// Google drains nothing and doesn't say which nodes it removes, so a whole set must be idle.
pub fn jobs(family: &ClusterKind, at_stake: &BTreeSet<String>) -> Option<Explanation> {
    let disruption = |set: &str| Disruption::deserialize(&family.node_sets.holder(set)?.object.spec["disruption"]).ok();
    let mut guarded: Vec<_> = at_stake.iter().filter(|set| disruption(set) != Some(Disruption::Immediate)).collect();
    let cause = if let Err(error) = &family.node_summary {
        // Instance groups report no jobs, so their listing could not have held anything up.
        guarded.retain(|_| family.body.is_slurm());
        format!("Jobs may be running, as the nodes can't be listed ({})", why_unlisted(error))
    } else {
        guarded.retain(|set| busy(family, [*set]).count > 0);
        let Busy { count, first: names } = busy(family, guarded.iter().copied());
        let more = count - names.len() as u64;
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        format!("Jobs are running on {}{more}", text::list(names))
    };
    let remedies = guarded.iter().map(|set| match family.node_sets.holder(set) {
        Some(holder) => holder.object.title(),
        None => format!("a NodeSet that takes over the unmanaged {set}"),
    });
    (!guarded.is_empty()).then(|| {
        Reason::WaitingForJobs.because(format!(
            "{cause}, and this would kill them. It goes ahead once they end. To go ahead anyway, set spec.disruption: Immediate on {}.",
            text::list(remedies)
        ))
    })
}
