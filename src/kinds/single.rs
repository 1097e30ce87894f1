//! What the kinds without members have in common. All pure.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    names::{self, Location},
    spellings::{Meaning, Meanings},
};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{self, Field, Set};
use crate::{
    api::{
        reason::{Explanation, Reason},
        status::{Action, Effect},
    },
    engine::model::{
        hold::Cause,
        json,
        kind::KindInput,
        order::Write,
        proposal::{Change, ObjectDiff, Presence, Teardown},
        text,
    },
    gcp::ResourceName,
};

/// A diff with nothing to do. It is for a resource that holds no data which creating it again would lose.
pub fn diff(input: &KindInput) -> ObjectDiff<Set> {
    let presence = if input.cloud.is_some() { Presence::Present { holds_data: false } } else { Presence::Absent };
    ObjectDiff::new(&input.owner, presence)
}

/// Creating the resource, which plans call `what`.
pub fn creation(input: &KindInput, what: &str) -> Change<Set> {
    Change::new(Action::Add, what, Effect::Harmless).showing("", &input.name.id)
}

/// Deleting the resource. That waits while Google says that it `is_going` already.
pub fn teardown(input: &KindInput, what: &str, effect: Effect, is_going: bool) -> Teardown<Set> {
    Teardown {
        changes: vec![Change::new(Action::Remove, what, effect).showing(&input.name.id, "")],
        holds: Vec::from_iter(
            is_going
                .then(|| Cause::Objection.hold(Reason::Deleting.because("Google is deleting the resource already."))),
        ),
    }
}

/// Gives `diff` the changes that would make `found`, a view of the resource, match `wanted`. With
/// no resource, it only notes what is declared.
pub fn compare(diff: &mut ObjectDiff<Set>, table: &[Field], wanted: &Value, found: Option<&Value>) {
    let fields = fields::diff(table, wanted, found.unwrap_or(wanted), &diff.object.status.common.declared);
    diff.declares = Some(fields.declares);
    if fields.conflicts.is_empty() {
        diff.changes.extend(fields.changes.into_iter().filter(|_| found.is_some()));
        return;
    }
    diff.presence = Presence::Foreign;
    diff.hold_if(Some(Reason::InvalidSpec.because(format!(
        "The resource in the cloud differs in {}, which can't be changed. Make the spec match it.",
        text::list(fields.conflicts)
    ))));
}

/// `body` with `edits` made, and their paths as the mask.
pub fn edited(mut body: Value, edits: &[&Set]) -> Write {
    for edit in edits {
        edit.apply(&mut body);
    }
    Write { body, mask: edits.iter().map(|edit| edit.path.to_owned()).collect() }
}

/// A request that no mask describes.
pub fn whole(body: Value) -> Write {
    Write { body, mask: BTreeSet::new() }
}

/// Each place where a body may have a short name, with the path that it would be under.
fn parents(meanings: Meanings<'_>) -> impl Iterator<Item = (&str, &'static str)> {
    meanings.iter().filter_map(
        |(pattern, meaning)| if let Meaning::Under(parent) = meaning { Some((*pattern, *parent)) } else { None },
    )
}

/// Makes paths of the short names in `body`.
pub fn complete(body: &mut Value, name: &ResourceName, meanings: Meanings) {
    for (pattern, parent) in parents(meanings) {
        names::complete(body, pattern, parent, Location::of(name));
    }
}

/// Where resources name a KMS key. Google may add its version, which a create doesn't take.
pub const KEYS: [&str; 5] = [
    "kmsKeyName",
    "kmsKey",
    "encryption.defaultKmsKeyName",
    "bootDiskConfig.customerEncryptionKey.kmsKeyName",
    "tpu.nodeSpec.*.node.bootDiskConfig.customerEncryptionKey.kmsKeyName",
];

/// A resource as the draft of a spec: with short names, and without marks and what only Google writes.
pub fn draft(
    kind: &'static str,
    name: &ResourceName,
    resource: &Value,
    meanings: Meanings<'static>,
    outputs: &[&str],
) -> ExportedSpec {
    let mut spec = resource.clone();
    parents(meanings).for_each(|(pattern, parent)| names::shorten(&mut spec, pattern, parent, Location::of(name)));
    for key in KEYS {
        for key in json::select(&mut spec, key) {
            *key = names::without_version(json::text(key)).into();
        }
    }
    let mut draft = ExportedSpec::new(kind, &name.id, spec).without_marks(&name.api.labels_at.replace(".0.", ".*."));
    draft.markers.extend(meanings.iter().filter(|(_, meaning)| *meaning == Meaning::Presence).map(|(path, _)| *path));
    draft.without(&["name", "uid", "createTime"]).without(name.api.volatile).without(outputs)
}

/// Where an object stands while Google works on its resource, with no operation that we can see.
pub fn under_way(reason: Reason, state: &str) -> Explanation {
    reason
        .because(format!("Google reports the state {state}. Any change waits until the resource has left that state."))
}

/// A string of the cloud's, made fit for status.
pub fn output(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(|text| text::clip(text, 500))
}

/// Whether the version `found` is `wanted`, or later. `1.33` stands for the first of `1.33.*`.
pub fn is_at_least(wanted: &Value, found: &Value) -> bool {
    let numbers = |version: &Value| -> Vec<u64> {
        json::text(version)
            .split(|letter: char| !letter.is_ascii_digit())
            .filter_map(|number| number.parse().ok())
            .collect()
    };
    numbers(found) >= numbers(wanted)
}

#[cfg(test)]
mod tests {
    use super::is_at_least;

    #[test]
    fn versions_compare_by_number_and_an_alias_is_its_lowest() {
        for (wanted, found, expected) in [
            ("1.33", "1.33.5-gke.100", true),
            ("1.9", "1.33.5-gke.100", true),
            ("1.33.5-gke.99", "1.33.5-gke.100", true),
            ("1.33.10", "1.33.5-gke.100", false),
            ("1.34", "1.33.5-gke.100", false),
            ("1.33", "", false),
        ] {
            assert_eq!(is_at_least(&wanted.into(), &found.into()), expected, "{wanted} and {found}");
        }
    }
}
