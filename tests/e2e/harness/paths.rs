//! The dotted paths in values and schemas, for tests that go through every field.

use std::collections::BTreeSet;

use serde_json::Value;

/// The dotted paths of the scalars in `value`, with list indexes as steps.
pub fn leaves(value: &Value, at: &str) -> Vec<String> {
    let step = |key: &dyn std::fmt::Display| format!("{at}.{key}").trim_start_matches('.').to_owned();
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, field)| leaves(field, &step(key))).collect(),
        Value::Array(list) => list.iter().enumerate().flat_map(|(index, item)| leaves(item, &step(&index))).collect(),
        _ => vec![at.to_owned()],
    }
}

/// Whether a path with `*` for any key or index describes one of `paths`.
pub fn is_covered(pattern: &str, paths: &BTreeSet<String>) -> bool {
    let same = |path: &String| {
        path.split('.').count() == pattern.split('.').count()
            && pattern.split('.').zip(path.split('.')).all(|(a, b)| a == "*" || a == b)
    };
    paths.iter().any(same)
}

pub fn schema_leaves(schema: &Value, at: &str) -> Vec<String> {
    match (schema["properties"].as_object(), schema.get("items").or(schema.get("additionalProperties"))) {
        (Some(fields), _) => {
            fields.iter().flat_map(|(name, field)| schema_leaves(field, &format!("{at}.{name}"))).collect()
        }
        (None, Some(item)) => schema_leaves(item, &format!("{at}.*")),
        (None, None) => vec![at.to_owned()],
    }
}
