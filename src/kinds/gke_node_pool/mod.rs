//! GkeNodePool: one group of fields a call, and a size that is remembered as GKE reports none. All pure.

mod tables;
mod wire;

use serde_json::Value;

use super::{crd, solo};
use crate::{
    api::{
        gke_node_pool::{GkeNodePool, GkeNodePoolOutputs, GkeNodePoolSpec},
        reason::{Reason, State},
        status::{Action, Effect, Truth},
    },
    engine::{
        Change, Health, Kind, Kinds, Part, Replacement, Scene, Teardown, Write,
        fields::{Field, Set},
        json::{self, items, text},
        words,
    },
    gcp::{Api, Mutation, Operations, Relabelling},
};

const API: Api = Api {
    service: "container",
    version: "v1",
    within: Some("clusters"),
    collection: "nodePools",
    id_parameter: None,
    read_parameters: &[],
    takes_request_ids: false,
    tries_updates: false,
    operations: Operations::Gke,
    labels_at: "config.resourceLabels",
    relabelling: Relabelling::MayRestartNodes,
    is_busy: |pool| work_in(text(&pool["status"])).is_some(),
    volatile: &[
        "etag",
        "status",
        "statusMessage",
        "conditions",
        "initialNodeCount",
        "instanceGroupUrls",
        "updateInfo",
        "kubeletCertInfo",
    ],
};

const GROUPS_LIMIT: usize = 32;

pub fn definition() -> Value {
    crd::<GkeNodePool>(&[tables::POOL], |_| {})
}

pub struct Pool {
    scene: Scene,
    spec: Result<GkeNodePoolSpec, State>,
    /// The spec, and the pool as just read, as `wire::view`s.
    wanted: Value,
    found: Option<Value>,
}

impl Kind for Pool {
    type Edit = Set;
    type Survey = ();

    const TABLES: &[&[Field]] = &[tables::POOL];

    fn kinds() -> Kinds {
        Kinds::only::<GkeNodePool>()
    }

    fn api(_: &Value) -> &'static Api {
        &API
    }

    fn study(scene: Scene) -> Self {
        let spec = scene.owner.read();
        let wanted = spec.as_ref().map(wire::wanted).unwrap_or_default();
        Self { found: scene.cloud.clone().map(wire::view), scene, spec, wanted }
    }

    fn own_part(&self) -> Part<Set> {
        let mut part = solo::part(&self.scene);
        let mut outputs = self.outputs();
        part.health = self.found.is_some().then(|| self.health());
        part.report(&outputs);
        if let Err(invalid) = &self.spec {
            return part.held(invalid.clone());
        }
        solo::compare(&mut part, tables::POOL, &self.wanted, self.found.as_ref());
        let Some(found) = &self.found else {
            part.changes
                .push(solo::creation(&self.scene, "nodePool").noting("nodeCount", &self.node_count().unwrap_or(0)));
            return part;
        };

        let edits: Vec<_> = part.changes.iter().filter_map(|change| change.edit.as_ref()).collect();
        let is_autoscaled = solo::edited(found.clone(), &edits).body["autoscaling"]["enabled"] == true;
        if !is_autoscaled {
            // The limits go with the autoscaler, and take no nodes with them.
            let limits = part.changes.iter_mut().filter(|change| change.summary.path.starts_with("autoscaling."));
            limits.for_each(|change| change.summary.effect = Effect::Harmless);
        }
        let size = self.node_count().filter(|_| !is_autoscaled);
        if size.is_none() || found["autoscaling"]["enabled"] == true {
            (outputs.node_count, outputs.requested_node_count) = (None, None);
            part.report(&outputs);
        }
        part.changes.extend(size.and_then(|size| resize(size, &outputs)));

        let state = self.state();
        part.hold = part.hold.or(work_in(state).map(|reason| solo::under_way(reason, state)));
        if state == "ERROR" {
            let remedy = "Mend the cause, or delete this object and apply it anew";
            part.rest =
                Some(Reason::Unusable.because(format!("GKE reports the state ERROR: {}. {remedy}.", self.trouble())));
        } else if is_autoscaled && self.node_count().is_some() {
            part.rest = Some(
                Reason::UpToDate.because("The cloud matches the spec. The autoscaler sets the size, not nodeCount."),
            );
        }
        part
    }

    fn replacement(&self) -> Option<Replacement> {
        (self.scene.is_left_over() && self.state() == "ERROR").then(|| Replacement {
            why: format!(
                "The create failed ({}), and the pool that it left has to be deleted before another try.",
                self.trouble()
            ),
            ask: Some("some of its nodes may be running pods".to_owned()),
        })
    }

    fn teardown(&self) -> Teardown<Set> {
        solo::teardown(&self.scene, "nodePool", Effect::KillsJobs, self.state() == "STOPPING")
    }

    fn call_for(path: &str) -> usize {
        wire::call_for(path)
    }

    fn write(&self, edits: &[&Set]) -> Write {
        let Some(found) = &self.found else {
            let mut pool = self.wanted.clone();
            pool["name"] = self.scene.name.id.clone().into();
            pool["initialNodeCount"] = self.node_count().unwrap_or(0).into();
            return solo::whole(pool);
        };
        let mut write = solo::edited(found.clone(), edits);
        // No read shows the size, so none can wrongly show it done.
        write.mask.remove("nodeCount");
        write
    }

    fn translate(&self, usual: Mutation) -> Mutation {
        match usual {
            Mutation::Create { body } => wire::create(body),
            Mutation::Update { body, mask } => wire::update(body, &mask),
            other => other,
        }
    }
}

impl Pool {
    fn node_count(&self) -> Option<u32> {
        self.spec.as_ref().ok()?.node_count
    }

    /// Empty if there is no pool.
    fn state(&self) -> &str {
        self.found.as_ref().map_or("", |pool| text(&pool["status"]))
    }

    fn trouble(&self) -> String {
        let pool = self.found.as_ref().unwrap_or_default();
        let mut causes = json::find(pool, "conditions.*.message").into_iter().chain([&pool["statusMessage"]]);
        let cause = causes.find_map(solo::output).unwrap_or_else(|| "no cause given".to_owned());
        words::clip(cause.trim_end_matches('.'), 300)
    }

    fn health(&self) -> Health {
        let (healthy, state) = match self.state() {
            "RUNNING" => (Truth::True, Reason::NodesReady.because("GKE reports the pool as running.")),
            state if state.ends_with("ERROR") => {
                (Truth::False, Reason::NodesUnhealthy.because(format!("The pool is {state}: {}.", self.trouble())))
            }
            state => (Truth::False, Reason::NodesNotReady.because(format!("The pool is {state}."))),
        };
        Health { healthy, state }
    }

    fn outputs(&self) -> GkeNodePoolOutputs {
        let Some(pool) = &self.found else {
            return GkeNodePoolOutputs::default();
        };
        let GkeNodePoolOutputs { mut node_count, mut requested_node_count, .. } = self.scene.owner.outputs();
        if let Some(size) =
            requested_node_count.take_if(|size| self.scene.has_taken(&resizing(*size, None, Effect::Harmless)))
        {
            node_count = Some(size);
        }
        let list = |values: &Value| {
            items(values).iter().filter_map(solo::output).take(GROUPS_LIMIT).collect::<std::collections::BTreeSet<_>>()
        };
        GkeNodePoolOutputs {
            state: solo::output(&pool["status"]),
            version: solo::output(&pool["version"]),
            locations: Vec::from_iter(list(&pool["locations"])),
            effective_cgroup_mode: solo::output(&pool["config"]["effectiveCgroupMode"]),
            instance_group_urls: Vec::from_iter(list(&pool["instanceGroupUrls"])),
            node_count,
            requested_node_count,
        }
    }
}

/// The change that gives the pool `size`, unless it is known to have it. A resize that was sent
/// and not confirmed may have been made, so it counts towards what could be lost.
fn resize(size: u32, memory: &GkeNodePoolOutputs) -> Option<Change<Set>> {
    let GkeNodePoolOutputs { node_count: known, requested_node_count: requested, .. } = *memory;
    let only_grows = known.is_some() && known.max(requested) <= Some(size);
    let effect = if only_grows { Effect::Harmless } else { Effect::KillsJobs };
    (known != Some(size) || requested.is_some()).then(|| resizing(size, known, effect))
}

fn resizing(size: u32, from: Option<u32>, effect: Effect) -> Change<Set> {
    let from = from.map_or("unknown".to_owned(), |from| from.to_string());
    let change = Change::new(Action::Change, "nodeCount", effect).showing(&from, &size.to_string());
    change.noting("requestedNodeCount", &size).with(Set { path: "nodeCount", key: None, value: size.into() })
}

/// What GKE is doing to a pool in this state, if anything.
fn work_in(state: &str) -> Option<Reason> {
    match state {
        "PROVISIONING" => Some(Reason::Creating),
        "RECONCILING" => Some(Reason::Updating),
        "STOPPING" => Some(Reason::Deleting),
        _ => None,
    }
}
