//! TpuNode: a v2 node that is patched, or a legacy v1 node that is reimaged. All pure.

use serde_json::{Value, json};
use std::sync::LazyLock;

use super::{
    crd,
    names::{self, same_key, same_resource},
    single,
    spellings::Meaning::{self, AnyOrder, Default, Under},
};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{
    Field,
    Impact::{Always, Immutable},
    Set, covers, is_subset, same_set,
};
use crate::kinds::needs::machines;
use crate::kinds::registration::Registration;
use crate::{
    api::{
        OWNER_LABEL,
        reason::{Explanation, Reason},
        status::{
            Effect::{Harmless, KillsJobs},
            Truth,
        },
        tpu_node::{NetworkEndpoint, OnPreemption, TpuNode, TpuNodeOutputs, TpuNodeSpec},
    },
    engine::model::{
        family::Kinds,
        hold::Hold,
        json::{self, items, text},
        kind::{Kind, KindInfo, KindInput},
        order::Write,
        order::{Order, Request},
        proposal::Proposal,
        proposal::{Harm, Health, ObjectDiff, Replacement, Teardown},
        reads::Reads,
    },
    gcp::{Api, Mutation, Operations, Places, Relabelling, ResourceName},
    kinds::admission::{has, require, unchanged},
};

pub const V2: Api = Api {
    service: "tpu",
    version: "v2",
    places: Places::Zones,
    within: None,
    collection: "nodes",
    id_parameter: Some("nodeId"),
    read_parameters: &[],
    takes_request_ids: false,
    tries_updates: false,
    operations: Operations::Standard,
    labels_at: "labels",
    relabelling: Relabelling::Harmless,
    is_busy: |node| work_in(text(&node["state"])).is_some(),
    volatile: &["state", "health", "healthDescription", "symptoms", "networkEndpoints", "upcomingMaintenance"],
    ordered_lists: &[],
};
const V1: Api = Api { version: "v1", relabelling: Relabelling::Impossible, ..V2 };

pub const TABLE: &[Field] = &[
    Field::at("acceleratorType", Immutable),
    Field::at("acceleratorConfig", Immutable).compared_by(covers),
    Field::at("runtimeVersion", Immutable),
    Field::at("description", Always(Harmless)),
    Field::at("networkConfig.network", Immutable).meaning(&[Under(names::NETWORKS), Default("'default'")]),
    Field::at("networkConfig.subnetwork", Immutable).meaning(&[Under(names::SUBNETWORKS), Default("'default'")]),
    Field::at("networkConfig.enableExternalIps", Always(KillsJobs)),
    Field::at("networkConfig.canIpForward", Immutable),
    Field::at("networkConfig.queueCount", Immutable),
    Field::at("networkConfigs", Immutable).compared_by(same_networks),
    Field::at("bootDiskConfig.customerEncryptionKey.kmsKeyName", Immutable).compared_by(same_key),
    Field::at("cidrBlock", Immutable),
    Field::at("useServiceNetworking", Immutable),
    Field::at("schedulingConfig", Immutable).compared_by(covers),
    Field::at("serviceAccount.email", Immutable),
    Field::at("serviceAccount.scope", Immutable).compared_by(is_subset),
    Field::at("dataDisks", Immutable).compared_by(|wanted, found| disks(wanted) == disks(found)),
    Field::at("shieldedInstanceConfig", Immutable).compared_by(covers),
    Field::at("tags", Always(Harmless)).compared_by(same_set),
    Field::at("metadata", Always(Harmless)).per_key().hidden(),
    Field::at("labels", Always(Harmless)).per_key(),
];

const LEGACY: &[Field] = &[
    Field::at("acceleratorType", Immutable),
    Field::at("tensorflowVersion", Always(KillsJobs)).kept(),
    Field::at("description", Immutable),
    Field::at("network", Immutable).compared_by(same_resource),
    Field::at("cidrBlock", Immutable),
    Field::at("useServiceNetworking", Immutable),
    Field::at("schedulingConfig", Immutable).compared_by(covers),
    Field::at("labels", Immutable).per_key(),
];

pub static SPELLINGS: LazyLock<Vec<(&str, Meaning)>> = LazyLock::new(|| {
    crate::kinds::fields::meanings(
        TABLE,
        &[
            ("networkConfigs.*.network", Under(names::NETWORKS)),
            ("networkConfigs.*.subnetwork", Under(names::SUBNETWORKS)),
            ("serviceAccount.scope", AnyOrder),
            ("dataDisks", AnyOrder),
            ("dataDisks.*.sourceDisk", Under("projects/{project}/zones/{zone}/disks")),
            ("dataDisks.*.mode", Default("'READ_WRITE'")),
        ],
    )
});

/// The states that a node never leaves.
const DEAD: [&str; 2] = ["PREEMPTED", "TERMINATED"];
const ENDPOINTS_LIMIT: usize = 32;
const WAY_TO_V2: &str = "Google has closed the v1 TPU API to new nodes: replace spec.tensorflowVersion with \
    spec.runtimeVersion, and take out useServiceNetworking, to get a v2 node";

pub const KIND: Registration = Registration::of::<Node>(&[("TpuNode", definition)], export, machines::tpu_node);

fn definition() -> Value {
    crd::<TpuNode>(&[TABLE], &SPELLINGS, |root| {
        super::admission::admit_ids::<crate::api::formats::TpuId>(root);
        let [is_legacy, was_legacy] = has(root, "tensorflowVersion");
        for path in ["description", "labels"] {
            let message = format!("{path} is immutable on a legacy node, which Google can only reimage");
            require(root, path, &format!("!({is_legacy} && {was_legacy}) || {}", unchanged(root, path, &[])), &message);
        }
    })
}

fn export(name: &ResourceName, node: &Value, _: &Reads) -> Vec<ExportedSpec> {
    let is_legacy = name.api.version == V1.version;
    // A node that a queued resource has made is exported as part of that.
    if is_legacy != text(&node["apiVersion"]).starts_with("V1") || node["queuedResource"].is_string() {
        return Vec::new();
    }
    let mut node = node.clone();
    if is_legacy {
        let network = node["network"].take();
        json::set(&mut node, "networkConfig.network", network);
    }
    vec![single::draft("TpuNode", name, &node, &SPELLINGS, &googles_own(&node, is_legacy))]
}

struct Node {
    input: KindInput,
    spec: Result<TpuNodeSpec, Explanation>,
    /// The spec in the form of Google's node.
    wanted: Value,
}

impl Kind for Node {
    type Edit = Set;

    const INFO: KindInfo = KindInfo {
        choose_api: |spec| usize::from(!spec["tensorflowVersion"].is_null()),
        ..KindInfo::new(Kinds::only::<TpuNode>, &[&V2, &V1], || crate::kinds::fields::hidden(&[TABLE]))
    };

    fn new(input: KindInput) -> Self {
        let spec = input.owner.read::<TpuNodeSpec>();
        let mut wanted = spec.as_ref().map(|spec| json::from(&spec.node)).unwrap_or_default();
        json_patch::merge(&mut wanted, &spec.as_ref().map_or(json!({}), |spec| json::from(&spec.legacy)));
        if wanted["tensorflowVersion"].is_null() {
            single::complete(&mut wanted, &input.name, &SPELLINGS);
        } else if let Some(mut network) = json::object_at(&mut wanted, "").remove("networkConfig") {
            json::set(&mut wanted, "network", network["network"].take());
        }
        Self { input, spec, wanted }
    }

    fn propose(&self) -> Proposal<Set> {
        Proposal::only(self.diff(), self.replacement(), self.teardown())
    }

    fn request(&self, order: &Order<Set>) -> Result<Request, Hold> {
        Ok(order.request(|edits| self.write(edits)).translated(|usual| self.translate(usual)))
    }
}

impl Node {
    fn diff(&self) -> ObjectDiff<Set> {
        let mut diff = single::diff(&self.input);
        let outputs = self.outputs();
        let state = outputs.state.as_deref().unwrap_or_default();
        diff.report(&outputs);
        publish(&mut diff, self.input.cloud.as_deref().into_iter().filter(|_| !is_down(state)));
        diff.health = outputs.state.is_some().then(|| self.health(state));
        if let Err(invalid) = &self.spec {
            return diff.held_by(invalid.clone());
        }
        let table = if self.is_legacy() { LEGACY } else { TABLE };
        single::compare(&mut diff, table, &self.wanted, self.input.cloud.as_deref());

        let revive = "Set spec.onPreemption: Recreate to get a new node, with empty boot disks.";
        if DEAD.contains(&state) && self.input.cloud.is_none() {
            diff.when_done =
                Some(Reason::Gone.because(format!("The node was {state}, and is no longer in the cloud. {revive}")));
        } else if self.input.cloud.is_none() {
            diff.changes.push(single::creation(&self.input, "node"));
            super::refusals::check(&mut diff, &[], &self.wanted, None);
            diff.on_refusal = self.is_legacy().then_some(WAY_TO_V2);
        } else if DEAD.contains(&state) {
            diff.when_done =
                Some(Reason::Unusable.because(format!("The node is {state}, and never runs again. {revive}")));
            let stuck = Reason::Unusable.because(format!("The node is {state}, and Google can't change it. {revive}"));

            if !self.is_legacy()
                && self.input.owner.settings.adopts
                && self.input.cloud.iter().all(|node| node["labels"][OWNER_LABEL].is_null())
            {
                diff.hold_if(Some(Reason::Unusable.because(format!(
                    "The node is {state}, so Google can't put the owner mark on it. Delete it in the cloud, and set spec.onPreemption: Recreate."
                ))));
            }
            diff.hold_if((!diff.changes.is_empty()).then_some(stuck));
        } else if state == "UNKNOWN" {
            diff.when_done = Some(
                Reason::Unusable
                    .because("Google has failed to repair the node. Delete this object, and apply it anew."),
            );
        } else if is_down(state) {
            let advice = if state == "STOPPED" {
                " The operator doesn't start it: run gcloud compute tpus tpu-vm start."
            } else {
                ""
            };
            diff.when_done = Some(Reason::Unusable.because(format!("The node is {state}.{advice}")));
        }
        diff.hold_if(work_in(state).map(|reason| single::under_way(reason, state)));
        diff
    }

    fn teardown(&self) -> Teardown<Set> {
        let mut teardown = single::teardown(&self.input, "node", KillsJobs, self.state() == "DELETING");
        if self.replacement().is_some() {
            // The node is dead, or never ran.
            teardown.changes[0].harm = Harm::Avoided;
        }
        teardown
    }

    fn replacement(&self) -> Option<Replacement> {
        let state = self.state();
        if self.input.trust.is_left_over() && state != "READY" && work_in(state).is_none() {
            return Some(Replacement::of_leftovers());
        }
        let why = format!("The node is {state}, and spec.onPreemption is Recreate.");
        (DEAD.contains(&state) && self.recreates()).then_some(Replacement { why, approval_reason: None })
    }

    fn write(&self, edits: &[&Set]) -> Write {
        self.input
            .cloud
            .as_deref()
            .cloned()
            .map_or_else(|| single::whole(self.wanted.clone()), |node| single::edited(node, edits))
    }

    fn translate(&self, usual: Mutation) -> Mutation {
        match usual {
            Mutation::Update { body, .. } if self.is_legacy() => {
                Mutation::UpdateBy { verb: "reimage", body: json!({"tensorflowVersion": body["tensorflowVersion"]}) }
            }
            other => other,
        }
    }

    fn is_legacy(&self) -> bool {
        self.input.name.api.version == V1.version
    }

    fn recreates(&self) -> bool {
        self.spec.as_ref().is_ok_and(|spec| spec.on_preemption == OnPreemption::Recreate)
    }

    /// Empty if there is no node.
    fn state(&self) -> &str {
        self.input.cloud.as_deref().map_or("", |node| text(&node["state"]))
    }

    fn outputs(&self) -> TpuNodeOutputs {
        let Some(node) = &self.input.cloud else {
            // Should Google purge a dead node, that must not bring back one that is only to be reported.
            let state = self.input.owner.outputs::<TpuNodeOutputs>().state;
            let stays_dead = |state: &String| DEAD.contains(&&**state) && self.input.has_existed() && !self.recreates();
            return TpuNodeOutputs { state: state.filter(stays_dead), ..TpuNodeOutputs::default() };
        };
        let endpoints = items(&node["networkEndpoints"]);
        let account = &node["serviceAccount"];
        TpuNodeOutputs {
            state: single::output(&node["state"]),
            health: single::output(&node["health"]),
            accelerator_type: single::output(&node["acceleratorType"]),
            service_account: single::output(account.get("email").unwrap_or(account)),
            workers: endpoints.len(),
            tpu_chips: super::tpu_chips::of_a_node(node).filter(|_| node["state"] == "READY"),
            network_endpoints: (endpoints.iter().take(ENDPOINTS_LIMIT))
                .map(|endpoint| NetworkEndpoint {
                    ip_address: single::output(&endpoint["ipAddress"]).unwrap_or_default(),
                    port: json::count(&endpoint["port"]),
                    external_ip: single::output(&endpoint["accessConfig"]["externalIp"]),
                })
                .collect(),
        }
    }

    fn health(&self, state: &str) -> Health {
        let node = self.input.cloud.as_deref().unwrap_or_default();
        let (healthy, state) = match (state, text(&node["health"])) {
            _ if DEAD.contains(&state) => {
                (Truth::False, Reason::Preempted.because(format!("Google has ended the node: it is {state}.")))
            }
            ("READY", "" | "HEALTHY") => (Truth::True, Reason::NodesReady.because("The node is ready.")),
            ("READY", health) => {
                let cause = single::output(&node["healthDescription"]).map(|cause| format!(" ({cause})"));
                (
                    Truth::False,
                    Reason::NodesUnhealthy
                        .because(format!("The node's health is {health}{}.", cause.unwrap_or_default())),
                )
            }
            _ => (Truth::False, Reason::NodesNotReady.because(format!("The node is {state}."))),
        };
        Health { healthy, state }
    }
}

/// The fields of a node that no spec should repeat.
pub fn googles_own(node: &Value, is_legacy: bool) -> Vec<&'static str> {
    let mut outputs = vec!["id", "apiVersion", "network", "ipAddress", "port", "multisliceNode", "protectionTier"];
    outputs.extend(is_legacy.then_some("serviceAccount"));
    // Google fills in each of these from something else that the spec says.
    outputs.extend(node["acceleratorType"].is_string().then_some("acceleratorConfig"));
    outputs.extend(node["networkConfigs"].is_array().then_some("networkConfig"));
    outputs.extend((!is_legacy || node["useServiceNetworking"] == true).then_some("cidrBlock"));
    outputs
}

/// Each network card has its place, so the order counts.
fn same_networks(wanted: &Value, found: &Value) -> bool {
    let is_same = |(wanted, found): (&Value, &Value)| {
        let same = |key: &str| if key.ends_with("network") { same_resource } else { covers };
        json::entries(wanted).all(|(key, value)| same(key)(value, &found[key]))
    };
    items(wanted).is_empty()
        || items(wanted).len() == items(found).len() && items(wanted).iter().zip(items(found)).all(is_same)
}

/// Publishes the addresses of all the workers of these nodes, in order.
pub fn publish<'a>(diff: &mut ObjectDiff<Set>, nodes: impl Iterator<Item = &'a Value>) {
    let workers: Vec<_> = nodes.flat_map(|node| items(&node["networkEndpoints"])).collect();
    let each = |show: fn(&Value) -> Option<String>| {
        workers.iter().filter_map(|worker| show(worker)).collect::<Vec<_>>().join(",")
    };
    diff.publish([
        ("WORKERS", each(|worker| single::output(&worker["ipAddress"]))),
        ("ENDPOINTS", each(|worker| Some(format!("{}:{}", worker["ipAddress"].as_str()?, worker["port"].as_u64()?)))),
        ("EXTERNAL_IPS", each(|worker| single::output(&worker["accessConfig"]["externalIp"]))),
    ]);
}

/// Whether a node in this state runs nothing, and stays that way by itself.
pub fn is_down(state: &str) -> bool {
    state != "READY" && work_in(state).is_none()
}

/// What Google is doing to a node in this state, if anything.
fn work_in(state: &str) -> Option<Reason> {
    match state {
        "CREATING" => Some(Reason::Creating),
        "DELETING" => Some(Reason::Deleting),
        "RESTARTING" | "REIMAGING" | "REPAIRING" | "STOPPING" | "STARTING" | "HIDING" | "UNHIDING" => {
            Some(Reason::Updating)
        }
        _ => None,
    }
}

/// Each disk's name and whether it is read-only, in no particular order.
fn disks(list: &Value) -> std::collections::BTreeSet<(&str, bool)> {
    items(list)
        .iter()
        .map(|disk| (json::last_segment(text(&disk["sourceDisk"])), disk["mode"] == "READ_ONLY"))
        .collect()
}
