//! Immutability rules for a CRD, from the kind's table of fields.

use serde_json::{Value, json};

use super::fields::{Field, Impact};
use crate::api::schema::{add_rule, drop_nulls};

/// The spec fields that say which cloud resource an object stands for.
const IDENTITY: [&str; 5] = ["project", "location", "cluster", "resourceId", "clusterRef"];

/// Freezes the identity fields that `root` has, and the immutable fields of `tables`.
pub fn freeze(root: &mut Value, tables: &[&[Field]]) {
    for path in IDENTITY {
        if !root["properties"]["spec"]["properties"][path].is_null() {
            let message = format!("{path} is immutable: create another object instead");
            push(root, path, &unchanged(path), &message);
        }
    }
    for field in tables.iter().copied().flatten() {
        if matches!(field.impact, Impact::Immutable) {
            let message = format!(
                "{} is immutable: keep it as it was, or create another object with the new value and delete this one",
                field.spec
            );
            require(root, field.spec, &unchanged(field.spec), &message);
            // In a comparison, a null would differ from an absent field.
            let pointer = format!("/properties/spec/properties/{}", field.spec.replace('.', "/properties/"));
            root.pointer_mut(&pointer).into_iter().for_each(drop_nulls);
        }
    }
}

/// Adds a root rule about `spec.<path>` that is waived while the object holds nothing in the
/// cloud and is in trouble, so that the mistake behind that can be corrected in place.
pub fn require(root: &mut Value, path: &str, rule: &str, message: &str) {
    let correctable = "has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable";
    push(root, path, &format!("({rule}) || ({correctable})"), message);
}

/// CEL for "`object` has `spec.<path>`". The shorter `?.` is over the API server's cost budget.
pub fn has(object: &str, path: &str) -> String {
    let ends = path.match_indices('.').map(|(index, _)| index).chain([path.len()]);
    let tests: Vec<_> = ends.map(|end| format!("has({object}.spec.{})", &path[..end])).collect();
    format!("({})", tests.join(" && "))
}

/// CEL for "`spec.<path>` is neither added, removed nor changed".
pub fn unchanged(path: &str) -> String {
    let (new, old) = (has("self", path), has("oldSelf", path));
    format!("{new} == {old} && (!{new} || self.spec.{path} == oldSelf.spec.{path})")
}

/// CEL for "each of `paths` is set if, and only if, it was".
pub fn same_choice(paths: &[&str]) -> String {
    let tests = paths.iter().map(|path| format!("{} == {}", has("self", path), has("oldSelf", path)));
    tests.collect::<Vec<_>>().join(" && ")
}

fn push(root: &mut Value, path: &str, rule: &str, message: &str) {
    if let Value::Object(root) = root {
        add_rule(root, json!({"rule": rule, "message": message, "fieldPath": format!(".spec.{path}")}));
    }
}
