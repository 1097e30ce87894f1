//! Filestore, Lustre and Bucket: a module each, and what they have in common. All pure.

pub mod bucket;
pub mod filestore;
pub mod kerberos;
pub mod lustre;
pub mod mounts;
mod needs;
pub mod rules;
pub mod sizes;

use std::collections::BTreeSet;

use kube::CustomResourceExt;
use serde_json::{Value, json};

use super::{
    crd,
    refusals::{self, Rule},
    single,
    spellings::Meanings,
};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{Field, Set, is_zero};
use crate::{
    api::{
        lasting::LastingOutputs,
        reason::{Explanation, Reason},
        status::Effect,
    },
    engine::model::{
        hold::Cause,
        json::{self, text},
        kind::KindInput,
        order::Write,
        proposal::{ObjectDiff, Presence, Teardown},
        reads::Read,
    },
    gcp::{Api, Operations, Places, Relabelling, ResourceName},
};

/// What the APIs of Filestore and Lustre share.
const INSTANCES: Api = Api {
    service: "",
    version: "v1",
    places: Places::Both,
    within: None,
    collection: "instances",
    id_parameter: Some("instanceId"),
    read_parameters: &[],
    takes_request_ids: false,
    tries_updates: false,
    operations: Operations::Standard,
    labels_at: "labels",
    relabelling: Relabelling::Harmless,
    is_busy: |instance| work_in(text(&instance["state"])).is_some(),
    volatile: &[],
    ordered_lists: &[],
};

/// The CRD of a kind that is protected unless its spec says otherwise.
fn definition<K: CustomResourceExt>(table: &[Field], meanings: Meanings, more: impl FnOnce(&mut Value)) -> Value {
    crd::<K>(&[table], meanings, |root| {
        root["properties"]["spec"]["properties"]["deletionProtection"]["default"] = true.into();
        more(root);
    })
}

/// Whether the object has given up its resource, so that the reads which guard the deletion are needed.
fn is_given_up(input: &KindInput) -> bool {
    input.owner.is_deleting() && input.owner.spec["deletionProtection"] == false
}

/// Empty if there is no resource, or if it is a bucket.
fn state(input: &KindInput) -> &str {
    input.cloud.as_deref().map_or("", |resource| text(&resource["state"]))
}

fn is_usable(state: &str) -> bool {
    ["", "READY", "ACTIVE"].contains(&state)
}

/// A standby copy of another instance serves no client, and can't be backed up.
fn is_standby(input: &KindInput) -> bool {
    input.cloud.as_ref().is_some_and(|instance| instance["replication"]["role"] == "STANDBY")
}

/// What Google is doing to an instance in this state, if anything.
fn work_in(state: &str) -> Option<Reason> {
    match state {
        "CREATING" => Some(Reason::Creating),
        "DELETING" => Some(Reason::Deleting),
        "REPAIRING" | "RESTORING" | "SUSPENDING" | "RESUMING" | "REVERTING" | "PROMOTING" | "UPGRADING"
        | "UPDATING" => Some(Reason::Updating),
        _ => None,
    }
}

/// Nobody can have written to what is still being created, or to what a failed create has left unusable.
fn holds_data(input: &KindInput) -> bool {
    let state = state(input);
    input.cloud.is_some() && state != "CREATING" && (is_usable(state) || !input.trust.is_left_over())
}

/// A kind's view of one object and its resource.
struct Comparison<'a> {
    /// What plans call the resource.
    what: &'static str,
    table: &'static [Field],
    rules: &'static [Rule],
    wanted: &'a Result<Value, Explanation>,
    /// The resource in the form of `wanted`.
    found: Option<&'a Value>,
    /// Why the size that the spec asks for can't work.
    bad_size: Option<String>,
    outputs: LastingOutputs,
}

fn diff(
    input: &KindInput,
    Comparison { what, table, rules, wanted, found, bad_size, outputs }: Comparison,
) -> ObjectDiff<Set> {
    let (mut diff, state) = (ObjectDiff::new(&input.owner, Presence::Absent), state(input));
    if found.is_some() {
        diff.presence = Presence::Present { holds_data: holds_data(input) };
    }
    match wanted {
        Ok(wanted) => single::compare(&mut diff, table, wanted, found),
        Err(invalid) => diff.hold_if(Some(invalid.clone())),
    }
    let is_there = matches!(diff.presence, Presence::Present { .. });
    let usable = is_there && is_usable(state) && !is_standby(input) && wanted.is_ok() && !input.owner.is_deleting();
    let ours = |output: &Option<String>| output.clone().filter(|_| is_there).unwrap_or_default();
    diff.publish([("ADDRESS", ours(&outputs.address)), ("MOUNT_COMMAND", ours(&outputs.mount_command))]);
    diff.report(&LastingOutputs { usable, state: single::output(&state.into()), ..outputs });

    diff.changes.extend((found.is_none() && wanted.is_ok()).then(|| single::creation(input, what)));
    refusals::check(&mut diff, rules, wanted.as_ref().unwrap_or(&Value::Null), found);
    let under_way = work_in(state).map(|reason| single::under_way(reason, state));
    if let Some(resource) = input.cloud.as_deref().filter(|_| !is_usable(state) && under_way.is_none()) {
        let cause = ["statusMessage", "stateReason"].iter().find_map(|key| single::output(&resource[key]));
        let advice = if holds_data(input) {
            "The operator leaves the instance as it is, since it may hold data."
        } else {
            "The instance's create has failed. Delete this object, and apply it anew."
        };
        let cause = cause.map(|cause| format!(" ({cause})")).unwrap_or_default();
        diff.when_done = Some(Reason::Unusable.because(format!("Google reports the state {state}{cause}. {advice}")));
    }
    let stuck = diff.when_done.clone().filter(|_| !diff.changes.is_empty());
    diff.holds.extend(mounts::against_adoption(input).map(|why| Cause::Ownership.hold(why)));
    diff.hold_if(under_way.or(stuck).or(bad_size.map(|why| Reason::InvalidSpec.because(why))));
    diff
}

/// The collections inside an instance. Google deletes no instance that has anything in them.
type Parts = &'static [&'static [&'static str]];

/// The reads that guard a deletion or an adoption.
fn reads(input: &KindInput, parts: Parts) -> BTreeSet<Read> {
    let parts = parts.iter().filter(|_| is_given_up(input) && input.cloud.is_some());
    mounts::reads(input).into_iter().chain(parts.map(|path| first_of(input, path))).collect()
}

fn first_of(input: &KindInput, path: &'static [&'static str]) -> Read {
    Read::FirstWithin(input.name.clone(), path, "")
}

fn teardown(input: &KindInput, what: &str, parts: Parts) -> Teardown<Set> {
    let mut teardown = single::teardown(input, what, Effect::DestroysData, state(input) == "DELETING");
    teardown.holds.extend(mounts::in_use(input).map(|why| Cause::InUse.hold(why)));
    // A listing that fails holds nothing up, as Google's own refusal still protects the parts.
    teardown.holds.extend(parts.iter().find_map(|path| {
        let name = single::output(&input.reads.json(&first_of(input, path)).ok()?["name"])?;
        Some(Cause::Objection.hold(Reason::NotEmpty.because(format!(
            "The instance has {}, such as {}, and the operator never deletes those. Delete them yourself, or set \
             spec.deletionPolicy: Orphan to keep the instance.",
            path.concat(),
            json::last_segment(&name)
        ))))
    }));
    teardown
}

/// `body` with `edits` made, and a mask of the fields at its top that hold them.
fn edited(body: Value, edits: &[&Set]) -> Write {
    let Write { body, mask } = single::edited(body, edits);
    let mask: BTreeSet<_> = mask.iter().filter_map(|path| path.split('.').next()).map(str::to_owned).collect();
    Write { body, mask }
}

fn draft(
    kind: &'static str,
    name: &ResourceName,
    resource: &Value,
    meanings: Meanings<'static>,
    outputs: &[&str],
) -> ExportedSpec {
    let mut draft = single::draft(kind, name, resource, meanings, outputs);
    draft.spec["deletionProtection"] = true.into();
    draft
}

/// A value with its lists in order and its numbers as text, and without the fields for which `is_implied` holds.
fn essence(value: &Value, is_implied: fn(&str, &Value) -> bool) -> Value {
    match value {
        Value::Object(_) => {
            let fields = json::entries(value).map(|(key, field)| (key, essence(field, is_implied)));
            fields.filter(|(key, field)| !is_implied(key, field)).collect()
        }
        Value::Array(items) => {
            let mut items: Vec<_> = items.iter().map(|item| essence(item, is_implied)).collect();
            items.sort_by_cached_key(Value::to_string);
            items.into()
        }
        Value::Number(number) => json!(number.to_string()),
        other => other.clone(),
    }
}

/// For a setting that a spec owns whole. Google leaves zeros out, and may write defaults in.
fn same_setting(wanted: &Value, found: &Value) -> bool {
    let is_implied = |key: &str, value: &Value| {
        let default = match key {
            "accessMode" => "READ_WRITE",
            "squashMode" if value == "NO_ROOT_SQUASH" => return true,
            "anonUid" | "anonGid" => "65534",
            _ => "0",
        };
        is_zero(value) || value == default
    };
    is_zero(wanted) && is_zero(found) || essence(wanted, is_implied) == essence(found, is_implied)
}
