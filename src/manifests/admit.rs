//! What the API server would make of an object, going by the CRDs' own schemas and CEL rules.
//! A refusal never quotes a value, which may be a secret.

use std::{collections::BTreeSet, fmt};

use serde_json::{Map, Value, json};

use super::rules::{self, Rules};
use crate::{
    engine::model::json::{entries, items, text},
    kinds,
};

pub const API_VERSION: &str = "hypercompute.dev/v1alpha1";
const METADATA: [&str; 15] = [
    "name",
    "namespace",
    "labels",
    "annotations",
    "finalizers",
    "generateName",
    "uid",
    "generation",
    "resourceVersion",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "managedFields",
    "ownerReferences",
    "selfLink",
];

/// A place in an object, by key or index.
#[derive(Clone, Debug, Default)]
pub struct FieldPath(pub Vec<Value>);

impl FieldPath {
    fn then(&self, step: impl Into<Value>) -> Self {
        Self([&self.0[..], &[step.into()]].concat())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, step)| match step.as_str() {
            Some(key) => write!(f, "{}{key}", if index == 0 { "" } else { "." }),
            None => write!(f, "[{step}]"),
        })
    }
}

#[derive(Debug)]
pub struct Refusal {
    pub field: FieldPath,
    pub message: String,
}

pub struct Admission {
    pub rules: Rules,
}

impl Admission {
    pub fn new() -> Self {
        Self { rules: Rules::new() }
    }

    /// Fills in the defaults of an object of our API group, and returns what would be refused.
    /// `old` is the live object that it is applied over, if any.
    pub fn admit(&self, object: &mut Value, old: Option<&Value>) -> Vec<Refusal> {
        Self::check(object, old, Some(&self.rules))
    }

    /// The same without the CEL rules, which take most of the time.
    pub fn fill_in_defaults(object: &mut Value) -> Vec<Refusal> {
        Self::check(object, None, None)
    }

    fn check(object: &mut Value, old: Option<&Value>, rules: Option<&Rules>) -> Vec<Refusal> {
        let root = FieldPath::default();
        let refuse = |field: &str, message| vec![Refusal { field: root.then(field), message }];
        let Some(schema) = kinds::schema_of(text(&object["kind"])) else {
            let kinds: Vec<_> = kinds::DEFINITIONS.iter().map(|(kind, _)| *kind).collect();
            return refuse("kind", format!("write one of {}", kinds.join(", ")));
        };
        if object["apiVersion"] != API_VERSION {
            return refuse("apiVersion", format!("write {API_VERSION}"));
        }
        let mut walk = Walk { rules, old, refusals: Vec::new() };
        walk.unknown(object, &root, |key| ["apiVersion", "kind", "metadata", "spec", "status"].contains(&key));
        walk.metadata(&object["metadata"], &root.then("metadata"));
        match object.get_mut("spec").filter(|spec| !spec.is_null()) {
            Some(spec) => walk.check(&schema["properties"]["spec"], spec, &root.then("spec")),
            None => walk.refuse(root.then("spec"), "required"),
        }
        if let Some(rules) = rules.filter(|_| walk.refusals.is_empty()) {
            // A rule of the root names its field, unless it is about the ID.
            let id = if object["spec"]["resourceId"].is_null() { "metadata.name" } else { "spec.resourceId" };
            for rule in rules.broken(schema, object, old) {
                let path = rule["fieldPath"].as_str().unwrap_or(id).trim_start_matches('.');
                walk.refuse(FieldPath(path.split('.').map(Value::from).collect()), text(&rule["message"]));
            }
        }
        walk.refusals
    }
}

struct Walk<'a> {
    rules: Option<&'a Rules>,
    old: Option<&'a Value>,
    refusals: Vec<Refusal>,
}

impl Walk<'_> {
    fn refuse(&mut self, field: FieldPath, message: impl Into<String>) {
        self.refusals.push(Refusal { field, message: message.into() });
    }

    fn unknown(&mut self, object: &Value, at: &FieldPath, is_known: impl Fn(&str) -> bool) {
        for (key, _) in entries(object).filter(|(key, _)| !is_known(key)) {
            self.refuse(at.then(key), "unknown field; kubectl explain lists them");
        }
    }

    fn apply_rules(&mut self, schema: &Value, value: &Value, at: &FieldPath) {
        let Some(rules) = self.rules else { return };
        // Items of lists have no earlier value, and no rule that wants one.
        let old = self.old.and_then(|old| at.0.iter().try_fold(old, |value, step| value.get(step.as_str()?)));
        for rule in rules.broken(schema, value, old) {
            self.refuse(at.clone(), text(&rule["message"]));
        }
    }

    fn metadata(&mut self, metadata: &Value, at: &FieldPath) {
        self.unknown(metadata, at, |key| METADATA.contains(&key));
        let is_label = |label: &str| {
            let is_allowed = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-';
            !label.is_empty() && label.chars().all(is_allowed) && label.trim_matches('-') == label
        };
        let name = text(&metadata["name"]);
        if name.len() > 253 || !name.split('.').all(is_label) {
            self.refuse(
                at.then("name"),
                "write up to 253 lower-case letters, digits, inner hyphens and dots, as a string",
            );
        }
        if !metadata["namespace"].is_null() && metadata["namespace"] != "" && !is_label(text(&metadata["namespace"])) {
            self.refuse(at.then("namespace"), "write lower-case letters, digits and inner hyphens, as a string");
        }
        for map in ["labels", "annotations"] {
            for (key, _) in entries(&metadata[map]).filter(|(_, value)| !value.is_string() && !value.is_null()) {
                self.refuse(at.then(map).then(key), "must be a string: put it in quotes");
            }
        }
    }

    fn check(&mut self, schema: &Value, value: &mut Value, at: &FieldPath) {
        let before = self.refusals.len();
        match (text(&schema["type"]), &mut *value) {
            ("object", Value::Object(fields)) => self.fields(schema, fields, at),
            ("array", Value::Array(list)) => self.list(schema, list, at),
            ("integer", Value::Number(number))
                if let Some(whole) = number.as_f64().and_then(|n| n.to_string().parse::<i64>().ok()) =>
            {
                *number = number.as_i64().unwrap_or(whole).into();
            }
            ("", Value::Number(_) | Value::Bool(_)) if schema["x-kubernetes-preserve-unknown-fields"] == true => {}
            // Anything else with no type is `x-kubernetes-int-or-string`.
            ("string" | "", Value::String(_)) | ("boolean", Value::Bool(_)) | ("number", Value::Number(_)) => {}
            ("", Value::Number(number)) if number.is_i64() => {}
            ("", _) => self.refuse(at.clone(), "must be an integer or a string"),
            ("string", Value::Number(_) | Value::Bool(_)) => {
                self.refuse(at.clone(), "must be a string: put it in quotes");
            }
            (kind, _) => self.refuse(at.clone(), format!("must be of type {kind}")),
        }
        if self.refusals.len() == before {
            self.refusals.extend(out_of_bounds(schema, value).map(|message| Refusal { field: at.clone(), message }));
        }
        // A rule can't be evaluated on what is malformed.
        if self.refusals.len() == before {
            self.apply_rules(schema, value, at);
        }
    }

    fn fields(&mut self, schema: &Value, fields: &mut Map<String, Value>, at: &FieldPath) {
        fields.retain(|_, value| !value.is_null());
        for (name, field) in entries(&schema["properties"]).filter(|(_, field)| !field["default"].is_null()) {
            fields.entry(name).or_insert_with(|| field["default"].clone());
        }
        for name in items(&schema["required"]).iter().filter(|name| !fields.contains_key(text(name))) {
            self.refuse(at.then(name.clone()), "required");
        }
        for (name, value) in fields {
            match schema["properties"].get(name).or(schema.get("additionalProperties")) {
                Some(field) => self.check(field, value, &at.then(&**name)),
                None => self.refuse(at.then(&**name), "unknown field; kubectl explain lists them"),
            }
        }
    }

    fn list(&mut self, schema: &Value, list: &mut [Value], at: &FieldPath) {
        let mut seen = BTreeSet::new();
        for (index, item) in list.iter_mut().enumerate() {
            self.check(&schema["items"], item, &at.then(index));
            let identity: Value = match text(&schema["x-kubernetes-list-type"]) {
                "set" => item.clone(),
                "map" => {
                    items(&schema["x-kubernetes-list-map-keys"]).iter().map(|key| item[text(key)].clone()).collect()
                }
                _ => continue,
            };
            if !seen.insert(identity.to_string()) {
                self.refuse(at.then(index), "a duplicate of an earlier item");
            }
        }
    }
}

fn out_of_bounds(schema: &Value, value: &Value) -> Option<String> {
    let (size, suffix, unit) = match value {
        Value::String(text) => (json!(text.chars().count()), "Length", " characters"),
        Value::Array(items) => (json!(items.len()), "Items", " items"),
        Value::Object(fields) => (json!(fields.len()), "Properties", " entries"),
        other => (other.clone(), "imum", ""),
    };
    let bound = |side: &str| schema[format!("{side}{suffix}")].as_f64();
    let choices: Vec<_> = items(&schema["enum"]).iter().filter(|choice| !choice.is_null()).collect();
    let pattern = schema["pattern"]
        .as_str()
        .filter(|pattern| value.is_string() && rules::matches(pattern, text(value)) == Some(false));
    match (bound("min"), bound("max")) {
        _ if !choices.is_empty() && !choices.contains(&value) => {
            let choices: Vec<_> = choices.iter().map(|choice| choice.to_string().replace('"', "")).collect();
            Some(format!("write one of {}", choices.join(", ")))
        }
        (Some(min), _) if size.as_f64() < Some(min) => Some(format!("write at least {min}{unit}")),
        (_, Some(max)) if size.as_f64() > Some(max) => Some(format!("write at most {max}{unit}")),
        _ => pattern.map(|pattern| format!("must match {pattern}")),
    }
}
