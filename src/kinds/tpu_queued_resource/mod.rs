//! TpuQueuedResource: a request that is never changed, and that is made anew only if the spec says so. All pure.

mod slices;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{
    admission::{admit_ids, require},
    crd,
    refusals::{self, Rule, warn},
    single,
    spellings::{EditedField, Meaning, Meanings},
    tpu_node,
};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{self, Field, Impact::Immutable, Set, covers};
use crate::kinds::needs::machines;
use crate::kinds::registration::Registration;
use crate::{
    api::{
        formats::TpuId,
        reason::{Explanation, Reason},
        status::Effect,
        tpu_queued_resource::{OnEnd, TpuQueuedResource, TpuQueuedResourceOutputs, TpuQueuedResourceSpec},
    },
    engine::model::{
        family::Kinds,
        hold::{Cause, Hold},
        json::{self, items, last_segment, text},
        kind::{Kind, KindInfo, KindInput},
        marks::Marks,
        order::Write,
        order::{Order, Request},
        proposal::Proposal,
        proposal::{ObjectDiff, Replacement, Teardown},
        reads::Read,
        reads::Reads,
        text,
    },
    gcp::{self, Api, Mutation, Relabelling, ResourceName},
};

const API: Api = Api {
    collection: "queuedResources",
    id_parameter: Some("queuedResourceId"),
    takes_request_ids: true,
    // A request has no labels of its own, so those of its nodes carry the mark.
    labels_at: "tpu.nodeSpec.0.node.labels",
    relabelling: Relabelling::Impossible,
    // Its own states tell all that its operations would.
    is_busy: |_| false,
    volatile: &["state"],
    ..tpu_node::V2
};

const TABLE: &[Field] = &[
    Field::at("tpu.nodeSpec", Immutable).compared_by(slices::are_same),
    Field::at("spot", Immutable).meaning(&[Meaning::Presence]),
    Field::at("guaranteed", Immutable).compared_by(|wanted, found| found.is_object() && covers(wanted, found)),
    Field::at("reservationName", Immutable)
        .meaning(&[Meaning::Under("projects/{project}/locations/{zone}/reservations")]),
    // Google may echo a duration as a time.
    Field::at("queueingPolicy", Immutable).compared_by(|_, _| true),
];

/// Only this version takes and shows `FLEX_START`.
const ALPHA: &str = "v2alpha1";
const FLEX_START: &[Field] =
    &[Field::at("provisioningModel", Immutable), Field::at("runDuration", Immutable).compared_by(covers)];

const RULES: &[Rule] = &[warn("A flex-start request runs for at most 7 days.", |request| {
    let most = text(&request["runDuration"]["maxRunDuration"]).parse::<SignedDuration>();
    most.is_ok_and(|most| most > SignedDuration::from_hours(7 * 24))
})];

const TOO_LATE: &str = "The time in spec.queueingPolicy has passed. For a new request, delete this object and apply one with a later time.";

const NODES: &str = "tpu.nodeSpec.*.node";

static SPELLINGS: LazyLock<Vec<(&str, Meaning)>> = LazyLock::new(|| {
    let of_nodes =
        tpu_node::SPELLINGS.iter().map(|(pattern, meaning)| (&*format!("{NODES}.{pattern}").leak(), *meaning));
    let own: Meanings = &[
        ("guaranteed", Meaning::Presence),
        ("tpu.nodeSpec.*.nodeId", Meaning::Default(OWN_ID)),
        ("tpu.nodeSpec.*.multisliceParams.nodeIdPrefix", Meaning::Default(OWN_ID)),
    ];
    of_nodes.chain(fields::meanings(TABLE, own)).collect()
});

const OWN_ID: &str = "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name)";

/// The states that a request never leaves.
const ENDS: [&str; 2] = ["FAILED", "SUSPENDED"];
const IN_THE_QUEUE: [&str; 2] = ["ACCEPTED", "WAITING_FOR_RESOURCES"];
/// In bytes: of a read of the request, and of what Google adds to each node in it.
const SIZE_LIMIT: usize = 8 << 20;
const ADDED_BY_GOOGLE: usize = 1024;
const IDS_LIMIT: usize = 32;
/// How often a request in the queue is read, and the first wait before a new one.
const POLL: SignedDuration = SignedDuration::from_secs(30);

pub const KIND: Registration = Registration {
    export_reads: |name, _| [Read::Version(name.clone(), ALPHA)].into(),
    ..Registration::of::<Queued>(&[("TpuQueuedResource", definition)], export, machines::tpu_queued_resource)
};

fn definition() -> Value {
    // One rule for the whole of each node would be over the API server's cost budget, so these get their own.
    let lists = ["node.networkConfigs", "node.dataDisks"];
    let paths = lists.map(|list| format!("tpu.nodeSpec.*.{list}"));
    let rest: Vec<_> = paths.iter().map(|path| (&**path, Meaning::Free)).chain(SPELLINGS.iter().copied()).collect();
    crd::<TpuQueuedResource>(&[TABLE, FLEX_START], &rest, |root| {
        admit_ids::<TpuId>(root);
        for list in lists {
            let rule = EditedField::of(root, "tpu.nodeSpec", &SPELLINGS).keeps_in_its_items(list);
            let message = format!("tpu.nodeSpec is immutable: keep {list} as it was, or create another object");
            require(root, "tpu.nodeSpec", &rule, &message);
        }
    })
}

fn export(name: &ResourceName, request: &Value, reads: &Reads) -> Vec<ExportedSpec> {
    let mut draft = single::draft("TpuQueuedResource", name, request, &SPELLINGS, &["tpu.nodeSpec.*.parent"]);
    for node in json::select(&mut draft.spec, NODES) {
        let outputs = tpu_node::googles_own(node, false);
        *node = ExportedSpec::new("", "", node.take()).without(&outputs).without(tpu_node::V2.volatile).spec;
    }
    let nodes = slices::folded(items(&draft.spec["tpu"]["nodeSpec"]));
    json::set(&mut draft.spec, "tpu.nodeSpec", nodes);
    let alpha = reads.json(&Read::Version(name.clone(), ALPHA)).unwrap_or_default();
    for field in FLEX_START.iter().filter(|_| alpha["provisioningModel"] == "FLEX_START") {
        draft.spec[field.spec] = alpha[field.cloud].clone();
    }
    // Once the request has left the queue, its last moment would only keep the spec from making another.
    if deadline(request).is_some() && !IN_THE_QUEUE.contains(&text(&request["state"]["state"])) {
        draft = draft.without(&["queueingPolicy"]);
    }
    vec![draft]
}

/// The time after which Google makes no nodes for a request, if its policy names one.
fn deadline(request: &Value) -> Option<Timestamp> {
    let policy = &request["queueingPolicy"];
    policy["validUntilTime"].as_str().or(policy["validInterval"]["endTime"].as_str())?.parse().ok()
}

struct Queued {
    input: KindInput,
    spec: Result<TpuQueuedResourceSpec, Explanation>,
    /// The spec in the form of Google's request.
    wanted: Value,
}

impl Kind for Queued {
    type Edit = Set;

    const INFO: KindInfo = KindInfo {
        secrets: &["tpu.nodeSpec.*.node.metadata"],
        ..KindInfo::new(Kinds::only::<TpuQueuedResource>, &[&API], || {
            crate::kinds::fields::hidden(&[TABLE, tpu_node::TABLE])
        })
    };

    fn new(input: KindInput) -> Self {
        let (spec, name) = (input.owner.read::<TpuQueuedResourceSpec>(), &input.name);
        let mut wanted = spec.as_ref().map(|spec| json::from(&spec.request)).unwrap_or_default();
        single::complete(&mut wanted, name, &SPELLINGS);
        for each in json::select(&mut wanted, "tpu.nodeSpec.*") {
            each["parent"] = format!("projects/{}/locations/{}", name.project, name.location).into();
        }
        Self { input, spec, wanted }
    }

    fn reads(&self) -> Result<BTreeSet<Read>, gcp::Error> {
        Ok(self
            .has_nodes_to_list()
            .then(|| self.listing_of_nodes())
            .into_iter()
            .chain(self.read_through_alpha())
            .collect())
    }

    fn propose(&self) -> Proposal<Set> {
        Proposal::only(self.diff(), self.replacement(), self.teardown())
    }

    fn request(&self, order: &Order<Set>) -> Result<Request, Hold> {
        Ok(order.request(|edits| self.write(edits)).translated(Self::translate))
    }
}

impl Queued {
    fn diff(&self) -> ObjectDiff<Set> {
        let (mut diff, outputs) = (single::diff(&self.input), self.outputs());
        diff.report(&outputs);
        self.report_nodes(&mut diff);
        if let Err(invalid) = &self.spec {
            return diff.held_by(invalid.clone());
        }
        single::compare(&mut diff, TABLE, &self.wanted, self.input.cloud.as_deref());
        if let Some(alpha) = self.read_through_alpha().and_then(|read| self.input.reads.json(&read).ok()) {
            single::compare(&mut diff, FLEX_START, &self.wanted, Some(alpha));
        }
        let Some(state) = &outputs.state else {
            if self.is_too_late() {
                return diff.held_by(Reason::InvalidSpec.because(TOO_LATE));
            }
            let entries = items(&self.wanted["tpu"]["nodeSpec"]).iter();
            if entries
                .map(|entry| slices::ids(entry, None).len() * (json::size(entry) + ADDED_BY_GOOGLE))
                .sum::<usize>()
                > SIZE_LIMIT
            {
                let why = "Google repeats a node's settings for each slice, and that would come to over 8 MiB, which the operator \
                    could not read back. Ask for fewer slices, or use short scripts that download the rest.";
                return diff.held_by(Reason::InvalidSpec.because(why));
            }
            diff.changes.push(single::creation(&self.input, "request"));
            refusals::check(&mut diff, RULES, &self.wanted, None);
            return diff;
        };
        let (why, look_again) = match &**state {
            "ACTIVE" => return diff,
            "FAILED" | "SUSPENDED" => (self.ending(&outputs), self.next_request(&outputs).ok()),
            state if IN_THE_QUEUE.contains(&state) => {
                let why =
                    "The request is in Google's queue until the zone has the TPUs. Deleting this object withdraws it.";
                (Reason::WaitingForCapacity.because(why), Some(self.input.now + POLL))
            }
            "SUSPENDING" | "DELETING" => {
                (Reason::Deleting.because(format!("The request is {state}: Google is taking its nodes away.")), None)
            }
            _ => (
                Reason::Creating.because(format!("The request is {state}. Google can take hours to make the nodes.")),
                None,
            ),
        };
        // This time would enter the id of a deletion's plan.
        diff.changes_at = look_again.filter(|time| *time > self.input.now && !self.input.owner.is_deleting());
        diff.when_done = Some(why);
        diff
    }

    /// A request in the queue may get its nodes at any moment, so it counts as if it had them.
    fn teardown(&self) -> Teardown<Set> {
        let state = self.state();
        let effect = if ENDS.contains(&state) { Effect::Harmless } else { Effect::KillsJobs };
        let mut teardown = single::teardown(&self.input, "request", effect, state == "DELETING");
        if ["CREATING", "PROVISIONING", "SUSPENDING"].contains(&state) {
            let why = format!(
                "Google refuses to delete a request that is {state}. The operator deletes it once that has passed."
            );
            teardown.holds.push(Cause::Objection.hold(Reason::Deleting.because(why)));
        }
        teardown
    }

    fn replacement(&self) -> Option<Replacement> {
        let is_due =
            ENDS.contains(&self.state()) && self.next_request(&self.outputs()).is_ok_and(|time| time <= self.input.now);
        let why = format!("The request is {}, and spec.onEnd is Requeue.", self.state());
        is_due.then_some(Replacement { why, approval_reason: None })
    }

    fn write(&self, _: &[&Set]) -> Write {
        let mut request = self.wanted.clone();
        for each in
            json::select(&mut request, "tpu.nodeSpec.*").into_iter().filter(|each| each["multisliceParams"].is_null())
        {
            json::object_at(each, "").entry("nodeId").or_insert(json!(self.input.name.id));
        }
        single::whole(request)
    }

    fn translate(usual: Mutation) -> Mutation {
        match usual {
            // Every node gets the mark, so that no TpuNode takes one for a stranger's.
            Mutation::Create { mut body } => {
                let first = body.clone();
                for node in json::select(&mut body, NODES) {
                    if let Some(marks) = Marks::on(&first, &API) {
                        marks.write(json::object_at(node, "labels"));
                    }
                }
                if body["provisioningModel"].is_null() {
                    return Mutation::Create { body };
                }
                for entry in json::select(&mut body, "tpu.nodeSpec.*").into_iter().filter_map(Value::as_object_mut) {
                    let slices = entry.remove("multisliceParams");
                    entry.extend(slices.map(|slices| ("multiNodeParams".to_owned(), slices)));
                }
                Mutation::Through { version: ALPHA, mutation: Mutation::Create { body }.into() }
            }
            Mutation::Delete => Mutation::DeleteByForce,
            other => other,
        }
    }

    /// Empty if there is no request.
    fn state(&self) -> &str {
        self.input
            .cloud
            .as_ref()
            .map_or("", |request| request["state"]["state"].as_str().unwrap_or("STATE_UNSPECIFIED"))
    }

    fn node_ids(&self) -> Vec<String> {
        let specs = self
            .input
            .cloud
            .iter()
            .filter(|_| self.state() == "ACTIVE")
            .flat_map(|request| items(&request["tpu"]["nodeSpec"]));
        let ids = |entry| slices::ids(entry, Some(&self.input.name.id)).into_iter().flatten();
        // Google gives the entries in any order, and workers go by their place in the list.
        let places: BTreeMap<_, _> =
            items(&self.wanted["tpu"]["nodeSpec"]).iter().flat_map(ids).zip(0_usize..).collect();
        let mut found: Vec<_> = specs.flat_map(ids).collect();
        found.sort_by_cached_key(|id| (places.get(id).copied(), id.len(), id.clone()));
        found
    }

    fn read_through_alpha(&self) -> Option<Read> {
        let is_needed = !self.wanted["provisioningModel"].is_null() && self.input.cloud.is_some();
        (is_needed && !self.input.owner.is_deleting()).then(|| Read::Version(self.input.name.clone(), ALPHA))
    }

    fn is_too_late(&self) -> bool {
        deadline(&self.wanted).is_some_and(|time| time <= self.input.now)
    }

    fn has_nodes_to_list(&self) -> bool {
        self.state() == "ACTIVE" && !self.input.owner.is_deleting()
    }

    fn listing_of_nodes(&self) -> Read {
        Read::Collection(
            ResourceName { api: &tpu_node::V2, id: String::new(), ..self.input.name.clone() },
            &["networkEndpoints", "state"],
        )
    }

    /// A request stays ACTIVE for a while after a node has died, or for good if that was one of several.
    fn report_nodes(&self, diff: &mut ObjectDiff<Set>) {
        let nodes = match self.input.reads.json(&self.listing_of_nodes()) {
            Ok(nodes) => items(nodes),
            Err(_) if !self.has_nodes_to_list() => return,
            Err(error) => {
                let reason = if error.is_refusal() { Reason::PermissionDenied } else { Reason::CloudUnavailable };
                diff.when_done =
                    Some(reason.because(format!("The request is ACTIVE, but its nodes can't be listed: {error}.")));
                return diff.published = None;
            }
        };
        let (mut alive, mut down) = (Vec::new(), Vec::new());
        for id in self.node_ids() {
            match nodes.iter().find(|node| last_segment(text(&node["name"])) == id) {
                Some(node) if !tpu_node::is_down(text(&node["state"])) => alive.push(node),
                found => down.push(format!("{id} is {}", found.map_or("gone", |node| text(&node["state"])))),
            }
        }
        tpu_node::publish(diff, alive.into_iter());
        diff.when_done = (!down.is_empty()).then(|| {
            Reason::Unusable.because(format!(
                "The request is ACTIVE, but {}. If Google doesn't end the request, delete this object and apply it anew.",
                text::list(down)
            ))
        });
    }

    fn outputs(&self) -> TpuQueuedResourceOutputs {
        let (earlier, state) = (self.input.owner.outputs::<TpuQueuedResourceOutputs>(), self.state());
        let was = earlier.state.as_deref().unwrap_or_default();
        let Some(request) = &self.input.cloud else {
            // Deleting a request that has ended, as people do to free its quota, must not bring a new one.
            let stays_ended = ENDS.contains(&was) && self.input.has_existed() && self.next_request(&earlier).is_err();
            let cleared = TpuQueuedResourceOutputs {
                unmet_requests: earlier.unmet_requests,
                ..TpuQueuedResourceOutputs::default()
            };
            return if stays_ended { earlier } else { cleared };
        };
        let (ids, has_ended) = (self.node_ids(), ENDS.contains(&state));
        let chips = |spec: &Value| {
            super::tpu_chips::of_a_node(&spec["node"])?
                .checked_mul(json::count(&spec["multisliceParams"]["nodeCount"]).max(1))
        };
        let is_newly_unmet = has_ended && earlier.end_time.is_none() && !["ACTIVE", "SUSPENDING"].contains(&was);
        let failure = single::output(json::get(request, "state.failedData.error.message")).unwrap_or_else(|| {
            match (state, text(&request["state"]["stateInitiator"])) {
                ("SUSPENDED", "USER") => "someone has deleted its nodes",
                ("SUSPENDED", _) => "Google has taken its nodes back",
                _ => "Google gives no cause",
            }
            .to_owned()
        });
        TpuQueuedResourceOutputs {
            state: single::output(&state.into()),
            node_count: ids.len(),
            tpu_chips: items(&request["tpu"]["nodeSpec"])
                .iter()
                .map(chips)
                .sum::<Option<_>>()
                .filter(|_| state == "ACTIVE"),
            node_ids: ids.into_iter().take(IDS_LIMIT).collect(),
            failure: has_ended.then_some(failure),
            end_time: has_ended.then(|| earlier.end_time.unwrap_or(self.input.now)),
            unmet_requests: if state == "ACTIVE" {
                0
            } else {
                earlier.unmet_requests.saturating_add(is_newly_unmet.into())
            },
        }
    }

    /// When a request that has ended is made anew, or else what to do to get a new one.
    fn next_request(&self, outputs: &TpuQueuedResourceOutputs) -> Result<Timestamp, &'static str> {
        if self.is_too_late() {
            return Err(TOO_LATE);
        }
        if !self.spec.as_ref().is_ok_and(|spec| spec.on_end == OnEnd::Requeue) {
            return Err("Google never takes it up again. For a new request, set spec.onEnd: Requeue.");
        }
        // A request that can't work would otherwise be made and deleted without pause.
        let wait = outputs
            .unmet_requests
            .checked_sub(1)
            .map_or(SignedDuration::ZERO, |doublings| POLL * (1 << doublings.min(7)));
        Ok(outputs.end_time.unwrap_or(self.input.now) + wait.min(SignedDuration::from_hours(1)))
    }

    fn ending(&self, outputs: &TpuQueuedResourceOutputs) -> Explanation {
        let (state, cause) =
            (outputs.state.as_deref().unwrap_or_default(), outputs.failure.as_deref().unwrap_or_default());
        let what = format!("The request is {state}: {}.", cause.trim_end_matches('.'));
        match self.next_request(outputs) {
            Ok(time) => {
                Reason::WaitingForCapacity.because(format!("{what} The operator makes a new one at {time:.0}."))
            }
            Err(advice) if state == "FAILED" => Reason::Failed.because(format!("{what} {advice}")),
            Err(advice) => Reason::Unusable.because(format!("{what} {advice}")),
        }
    }
}
