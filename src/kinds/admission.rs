//! Immutability rules for a CRD, from the kind's table of fields.

use serde_json::{Value, json};

use crate::{
    api::schema::{add_rule, drop_nulls},
    engine::model::{
        fields::{Field, Impact},
        json::items,
    },
};

/// The spec fields that say which cloud resource an object stands for.
const IDENTITY: [&str; 5] = ["project", "location", "cluster", "resourceId", "clusterRef"];

/// Freezes the identity fields that `root` has, and the immutable fields of `tables`.
pub fn freeze(root: &mut Value, tables: &[&[Field]]) {
    for path in IDENTITY {
        let (spec, message) =
            (&mut root["properties"]["spec"], format!("{path} is immutable: create another object instead"));
        let is_required = is_required(spec, path);
        match spec["properties"].get_mut(path) {
            Some(Value::Object(field)) if is_required => {
                add_rule(field, json!({"rule": "self == oldSelf", "message": message}));
            }
            Some(_) => push(root, path, &unchanged(root, path), &message),
            None => {}
        }
    }
    for field in tables.iter().copied().flatten() {
        if matches!(field.impact, Impact::Immutable) {
            let message = format!(
                "{} is immutable: keep it as it was, or create another object with the new value and delete this one",
                field.spec
            );
            require(root, field.spec, &unchanged(root, field.spec), &message);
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

fn is_required(schema: &Value, name: &str) -> bool {
    items(&schema["required"]).iter().any(|required| required == name)
}

/// CEL for "`object` has `spec.<path>`". The shorter `?.` is over the API server's cost budget.
///
/// Every rule runs at every write, a status's too, and each step of a path is dear. So what the
/// schema requires is not tested for.
pub fn has(root: &Value, object: &str, path: &str) -> String {
    let (mut schema, mut at, mut tests) = (&root["properties"]["spec"], format!("{object}.spec"), Vec::new());
    for name in path.split('.') {
        at = format!("{at}.{name}");
        tests.extend((!is_required(schema, name)).then(|| format!("has({at})")));
        schema = &schema["properties"][name];
    }
    if tests.is_empty() { "true".to_owned() } else { format!("({})", tests.join(" && ")) }
}

/// CEL for "`spec.<path>` is neither added, removed nor changed".
pub fn unchanged(root: &Value, path: &str) -> String {
    let (new, old) = (has(root, "self", path), has(root, "oldSelf", path));
    format!("({new} ? {old} && self.spec.{path} == oldSelf.spec.{path} : !{old})")
}

/// CEL for "each of `paths` is set if, and only if, it was".
pub fn same_choice(root: &Value, paths: &[&str]) -> String {
    let tests = paths.iter().map(|path| format!("{} == {}", has(root, "self", path), has(root, "oldSelf", path)));
    tests.collect::<Vec<_>>().join(" && ")
}

fn push(root: &mut Value, path: &str, rule: &str, message: &str) {
    if let Value::Object(root) = root {
        add_rule(root, json!({"rule": rule, "message": message, "fieldPath": format!(".spec.{path}")}));
    }
}
