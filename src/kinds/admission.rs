//! Immutability rules for a CRD, from the kind's table of fields.

use serde_json::{Value, json};

use super::spellings::{Place, Spellings};
use crate::{
    api::schema::{add_rule, drop_nulls},
    engine::model::{
        fields::{Field, Impact},
        json::text,
    },
};

/// The spec fields that say which cloud resource an object stands for, but for `resourceId`.
const IDENTITY: [&str; 4] = ["project", "location", "cluster", "clusterRef"];

/// Freezes the identity fields that `root` has, and the immutable fields of `tables`.
pub fn freeze(root: &mut Value, tables: &[&[Field]], spellings: Spellings) {
    let advice = |path: &str| format!("{path} is immutable: create another object instead");
    for path in IDENTITY {
        if let Some(Value::Object(field)) = root["properties"]["spec"]["properties"].get_mut(path) {
            add_rule(field, json!({"rule": "self == oldSelf", "message": advice(path)}));
        }
    }
    if root["properties"]["spec"]["properties"].get("resourceId").is_some() {
        let ids = ["self", "oldSelf"]
            .map(|it| format!("(has({it}.spec.resourceId) ? {it}.spec.resourceId : self.metadata.name)"));
        push(root, "resourceId", &ids.join(" == "), &advice("resourceId"));
    }
    for field in tables.iter().copied().flatten() {
        let (path, place) = (field.spec, Place::of(root, field.spec, spellings));
        match field.impact {
            Impact::Immutable => {
                let advice = "keep it as it was, or create another object with the new value and delete this one";
                require(root, path, &place.is_unchanged(), &format!("{path} is immutable: {advice}"));
            }
            Impact::ImmutableEntries => {
                let message = "an entry is immutable: add the new one under another key and remove the old";
                require(root, path, &place.keeps_its_entries(), message);
            }
            _ => continue,
        }
        // In a comparison, a null would differ from an absent field.
        let pointer = format!("/properties/spec/properties/{}", path.replace('.', "/properties/"));
        root.pointer_mut(&pointer).into_iter().for_each(drop_nulls);
    }
}

/// Adds a root rule about `spec.<path>` that is waived while the object holds nothing in the
/// cloud and is in trouble, so that the mistake behind that can be corrected in place.
pub fn require(root: &mut Value, path: &str, rule: &str, message: &str) {
    let correctable = "has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable";
    push(root, path, &format!("({rule}) || ({correctable})"), message);
}

/// CEL for "the new object has `spec.<path>`", and the same for the old one. The shorter `?.` is over the API server's
/// cost budget.
pub fn has(root: &Value, path: &str) -> [String; 2] {
    Place::of(root, path, &[]).sides.map(|side| side.is_there())
}

/// CEL for "`spec.<path>` means what it did".
pub fn unchanged(root: &Value, path: &str, spellings: Spellings) -> String {
    format!("({})", Place::of(root, path, spellings).is_unchanged())
}

/// CEL for "each of `paths` is set if, and only if, it was".
pub fn same_choice(root: &Value, paths: &[&str]) -> String {
    paths.iter().map(|path| has(root, path).join(" == ")).collect::<Vec<_>>().join(" && ")
}

/// Makes one rule of the root's rules about edits. It admits and says what they did.
///
/// The API server runs every rule at every write, though most are of a status or a finalizer, and each step into an
/// object is dear. The one rule is over after a single comparison when the spec is as it was.
pub fn join_rules_about_edits(root: &mut Value) {
    let Some(Value::Array(rules)) = root.get_mut("x-kubernetes-validations") else {
        return;
    };
    let parts = rules.extract_if(.., |rule| rule["fieldPath"].is_string()).map(|rule| {
        let (test, path, message) = (text(&rule["rule"]), &text(&rule["fieldPath"])[1..], text(&rule["message"]));
        let is_named = format!("spec.{message}").starts_with(&format!("{path} "));
        let sentence = if is_named { format!("spec.{message}. ") } else { format!("{path}: {message}. ") };
        (format!("({test})"), format!("(({test}) ? '' : {})", json!(sentence)))
    });
    let (tests, messages): (Vec<_>, Vec<_>) = parts.unzip();
    rules.push(json!({
        "rule": format!("self.spec == oldSelf.spec || {}", tests.join(" && ")),
        "messageExpression": messages.join(" + "),
        "message": "this edit changes fields that are immutable: hypercompute plan --live names them",
        "fieldPath": ".spec",
    }));
}

fn push(root: &mut Value, path: &str, rule: &str, message: &str) {
    if let Value::Object(root) = root {
        add_rule(root, json!({"rule": rule, "message": message, "fieldPath": format!(".spec.{path}")}));
    }
}
