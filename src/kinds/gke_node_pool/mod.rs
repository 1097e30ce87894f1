//! GkeNodePool: one group of fields a call, and whatever GKE does by itself left alone. All pure.

mod compare;
mod export;
mod harm;
mod names;
mod outlook;
mod rules;
mod size;
mod tables;
mod wire;

use std::collections::BTreeSet;

use serde_json::Value;

use self::size::Sizes;
use super::{
    admission::{require, unchanged},
    crd, single,
};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{Set, covers};
use crate::kinds::needs::machines;
use crate::kinds::registration::Registration;
use crate::{
    api::{
        gke_node_pool::{GkeNodePool, GkeNodePoolOutputs, GkeNodePoolSpec},
        reason::{Explanation, Reason},
        status::{Effect, Truth},
    },
    engine::model::{
        family::Kinds,
        hold::Hold,
        json::{self, items, text},
        kind::{Kind, KindInfo, KindInput},
        order::Write,
        order::{Order, Request},
        outlook::Outlook,
        proposal::Proposal,
        proposal::{Health, ObjectDiff, Replacement, Teardown},
        reads::{Read, Reads},
        text,
    },
    gcp::{self, Api, Mutation, Operations, Places, Relabelling, ResourceName},
};

const API: Api = Api {
    service: "container",
    version: "v1",
    places: Places::Both,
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
    ordered_lists: &[],
};

const GROUPS_LIMIT: usize = 32;

pub const KIND: Registration = Registration {
    export_reads: |_, pool| size::reads(&Value::Null, pool),
    ..Registration::of::<Pool>(&[("GkeNodePool", definition)], export, machines::gke_node_pool)
};

fn definition() -> Value {
    crd::<GkeNodePool>(&[tables::POOL], tables::SPELLINGS, |root| {
        let message = "the number, type and partition size of the GPUs are immutable: keep them as they were, or create another pool";
        require(root, "config.accelerators", &unchanged(root, "config.accelerators", tables::SPELLINGS), message);
    })
}

fn export(name: &ResourceName, pool: &Value, reads: &Reads) -> Vec<ExportedSpec> {
    let mut draft = export::draft(name, pool);
    export::add_size(&mut draft, pool, &Sizes::of(&Value::Null, pool, reads));
    vec![draft]
}

struct Pool {
    input: KindInput,
    spec: Result<GkeNodePoolSpec, Explanation>,
    /// The spec, and the pool as just read, as `wire::view`s with the names that are compared.
    wanted: Value,
    found: Option<Value>,
    sizes: Sizes,
}

impl Kind for Pool {
    type Edit = Set;

    const INFO: KindInfo = KindInfo {
        secrets: &[
            "config.containerdConfig.registryHosts.*.hosts.*.header.*.value",
            "config.linuxNodeConfig.customNodeInit.initScript.args",
        ],
        call_for: wire::call_for,
        ..KindInfo::new(Kinds::only::<GkeNodePool>, &[&API], || crate::kinds::fields::hidden(&[tables::POOL]))
    };

    fn new(input: KindInput) -> Self {
        let spec = input.owner.read();
        let wanted = spec.as_ref().map(wire::wanted).unwrap_or_default();
        let wanted = names::for_comparing(wanted, &input.name);
        let found = input.cloud.as_deref().cloned().map(|pool| names::for_comparing(wire::view(pool), &input.name));
        let sizes = Sizes::of(&input.owner.spec, input.cloud.as_deref().unwrap_or_default(), &input.reads);
        Self { input, spec, wanted, found, sizes }
    }

    fn reads(&self) -> Result<BTreeSet<Read>, gcp::Error> {
        let pool = self.input.cloud.as_deref().unwrap_or_default();
        Ok(size::reads(&self.input.owner.spec, pool).into_iter().chain(size::reads_for_accelerators(pool)).collect())
    }

    fn propose(&self) -> Proposal<Set> {
        Proposal::only(self.diff(), self.replacement(), self.teardown())
    }

    fn request(&self, order: &Order<Set>) -> Result<Request, Hold> {
        Ok(order.request(|edits| self.write(edits)).translated(Self::translate))
    }

    fn outlook(&self, edits: &[&Set]) -> Outlook {
        let name = &self.input.name;
        let size = self.sizes.largest().or(self.outputs().node_count.map(u64::from));
        let before = self.found.as_ref().map(|pool| outlook::size(pool, name, size));
        let wanted = self.node_count().map(u64::from).or(if self.found.is_some() {
            size
        } else {
            Some(self.first_size().into())
        });
        let after = self.found.clone().map_or_else(|| self.wanted.clone(), |pool| single::edited(pool, edits).body);
        Outlook { before: before.unwrap_or_default(), after: outlook::size(&after, name, wanted), ..Outlook::default() }
    }
}

impl Pool {
    fn diff(&self) -> ObjectDiff<Set> {
        let mut diff = single::diff(&self.input);
        let mut outputs = self.outputs();
        diff.health = self.found.is_some().then(|| self.health());
        diff.report(&outputs);
        if let Err(invalid) = &self.spec {
            return diff.held_by(invalid.clone());
        }
        single::compare(&mut diff, tables::POOL, &self.wanted, self.found.as_ref());
        let Some(found) = &self.found else {
            diff.report(&outputs);
            diff.changes.push(single::creation(&self.input, "nodePool").noting("nodeCount", &self.first_size()));
            super::refusals::check(&mut diff, rules::POOL, &self.wanted, None);
            return diff;
        };
        diff.hold_if(self.other_gpus(found));
        super::refusals::check(&mut diff, rules::POOL, &self.wanted, Some(found));

        let edits: Vec<_> = diff.changes.iter().filter_map(|change| change.edit.as_ref()).collect();
        let after = single::edited(found.clone(), &edits).body;
        let is_autoscaled = after["autoscaling"]["enabled"] == true;
        diff.warnings.extend(harm::surge_despite_blue_green(&after, &edits));
        if !is_autoscaled {
            // The limits go with the autoscaler, and take no nodes with them.
            let limits = diff.changes.iter_mut().filter(|change| change.summary.path.starts_with("autoscaling."));
            limits.for_each(|change| change.summary.effect = Effect::Harmless);
        }
        outputs.first_node_count = size::first(self, self.node_count(), is_autoscaled, outputs.first_node_count);
        let is_kept = !is_autoscaled && size::is_kept(self, self.node_count(), outputs.first_node_count);
        let size = self.node_count().filter(|_| !is_autoscaled && !is_kept);
        let stored_size = outputs.node_count;
        if size.is_none() || found["autoscaling"]["enabled"] == true {
            (outputs.node_count, outputs.requested_node_count) = (None, None);
        }
        diff.changes.extend(size.and_then(|size| size::resize(self, size, &mut outputs)));
        outputs.most_asked = harm::weigh(self, found, size, &outputs, &mut diff.changes);
        let set = outputs.node_count.or(stored_size);
        outputs.last_node_count = size::last_seen(self, &self.wanted, found, set, outputs.last_node_count);
        diff.report(&outputs);

        let state = self.state();
        diff.hold_if(work_in(state).map(|reason| single::under_way(reason, state)));
        if state == "ERROR" {
            let remedy = "Mend the cause, or delete this object and apply it anew";
            diff.when_done =
                Some(Reason::Unusable.because(format!("GKE reports the state ERROR: {}. {remedy}.", self.trouble())));
        } else if state == "RUNNING_WITH_ERROR" && self.input.trust.is_left_over() {
            let message = format!("The create failed ({}). GKE keeps trying for the missing nodes.", self.trouble());
            diff.when_done = Some(Reason::WaitingForCapacity.because(message));
        } else if is_kept {
            diff.when_done = Some(Reason::UpToDate.because(
                "The pool keeps the size that its autoscaler left it with, as spec.nodeCount was only its first size. To \
                 resize the pool, edit spec.nodeCount.",
            ));
        } else if is_autoscaled && self.node_count().is_some() {
            diff.when_done = Some(
                Reason::UpToDate.because("The cloud matches the spec. The autoscaler sets the size, not nodeCount."),
            );
        }
        diff
    }

    fn teardown(&self) -> Teardown<Set> {
        single::teardown(&self.input, "nodePool", Effect::KillsJobs, self.state() == "STOPPING")
    }

    fn replacement(&self) -> Option<Replacement> {
        (self.input.trust.is_left_over() && self.state() == "ERROR").then(|| Replacement {
            why: format!(
                "The create failed ({}), and the pool that it left has to be deleted before another try.",
                self.trouble()
            ),
            approval_reason: Some("some of its nodes may be running pods".to_owned()),
        })
    }

    fn write(&self, edits: &[&Set]) -> Write {
        let Some(found) = &self.found else {
            let written = self.spec.as_ref().map(wire::wanted).unwrap_or_default();
            let mut pool = names::for_sending(written, &self.input.name);
            pool["name"] = self.input.name.id.clone().into();
            pool["initialNodeCount"] = self.first_size().into();
            return single::whole(pool);
        };
        let mut write = single::edited(found.clone(), edits);
        wire::make_consistent(&mut write.body, &self.wanted);
        // The size keeps its own account of a failure.
        write.mask.remove("nodeCount");
        write
    }

    fn translate(usual: Mutation) -> Mutation {
        match usual {
            Mutation::Create { body } => wire::create(body),
            Mutation::Update { body, mask } => wire::update(body, &mask),
            other => other,
        }
    }

    fn node_count(&self) -> Option<u32> {
        self.spec.as_ref().ok()?.node_count
    }

    /// The size to create the pool with.
    fn first_size(&self) -> u32 {
        let undeclared = || size::undeclared(&self.input.name, &self.wanted, self.outputs().last_node_count);
        self.node_count().unwrap_or_else(undeclared)
    }

    /// The refusal of a change that GKE can't make to a pool's GPUs.
    fn other_gpus(&self, found: &Value) -> Option<Explanation> {
        let wanted = json::get(&self.wanted, wire::FIXED_GPUS);
        (!wanted.is_null() && !covers(wanted, json::get(found, wire::FIXED_GPUS))).then(|| {
            Reason::InvalidSpec.because(
                "The pool in the cloud differs in config.accelerators, whose acceleratorType, acceleratorCount and \
                 gpuPartitionSize can't be changed. Make the spec match it, or create another pool.",
            )
        })
    }

    /// Empty if there is no pool.
    fn state(&self) -> &str {
        self.found.as_ref().map_or("", |pool| text(&pool["status"]))
    }

    fn trouble(&self) -> String {
        let pool = self.found.as_ref().unwrap_or_default();
        let mut causes = json::find(pool, "conditions.*.message").into_iter().chain([&pool["statusMessage"]]);
        let cause = causes.find_map(single::output).unwrap_or_else(|| "no cause given".to_owned());
        text::clip(cause.trim_end_matches('.'), 300)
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
        let stored: GkeNodePoolOutputs = self.input.owner.outputs();
        let Some(pool) = &self.found else {
            return GkeNodePoolOutputs { last_node_count: stored.last_node_count, ..GkeNodePoolOutputs::default() };
        };
        let list = |values: &Value| {
            items(values)
                .iter()
                .filter_map(single::output)
                .take(GROUPS_LIMIT)
                .collect::<std::collections::BTreeSet<_>>()
        };
        let nodes =
            size::total(self.input.cloud.as_deref().unwrap_or_default(), &self.input.reads).filter(|nodes| *nodes > 0);
        let gpus = outlook::gpus_of_a_node(pool).zip(nodes).map(|(each, nodes)| each.times(nodes).rounded_up());
        GkeNodePoolOutputs {
            gpus: gpus.filter(|gpus| *gpus > 0),
            tpu_chips: outlook::chips_of_a_node(pool).zip(nodes).map(|(each, nodes)| each.saturating_mul(nodes)),
            state: single::output(&pool["status"]),
            version: single::output(&pool["version"]),
            locations: Vec::from_iter(list(&pool["locations"])),
            effective_cgroup_mode: single::output(&pool["config"]["effectiveCgroupMode"]),
            instance_group_urls: Vec::from_iter(list(&pool["instanceGroupUrls"])),
            ..stored
        }
    }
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
