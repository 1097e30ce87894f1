//! Ways to read and change JSON, none of which minds a missing field.

use serde_json::{Map, Value};

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn number(value: &Value) -> i64 {
    value.as_i64().or_else(|| text(value).parse().ok()).unwrap_or(0)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn map(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

pub fn last(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The value at a dotted path, or null.
pub fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(value, |value, name| &value[name])
}

pub fn has(value: &Value, path: &str) -> bool {
    !at(value, path).is_null()
}

/// Replaces the value at a dotted path. Null removes it.
pub fn set(target: &mut Value, path: &str, value: impl Into<Value>) {
    let nest = |value| path.rsplit('.').fold(value, |value, name| Value::from_iter([(name, value)]));
    if has(target, path) {
        json_patch::merge(target, &nest(Value::Null));
    }
    let value = value.into();
    if !value.is_null() {
        json_patch::merge(target, &nest(value));
    }
}

/// Sets each of the dotted paths that has no value yet.
pub fn fill(target: &mut Value, defaults: &Value) {
    for (path, value) in map(defaults) {
        if !has(target, path) {
            set(target, path, value.clone());
        }
    }
}

pub fn list_mut<'a>(value: &'a mut Value, name: &str) -> &'a mut [Value] {
    value.get_mut(name).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

pub fn merged(value: &Value, patch: &Value) -> Value {
    let mut value = value.clone();
    json_patch::merge(&mut value, patch);
    value
}

/// The merge patch that turns one object into another.
pub fn difference(old: &Value, new: &Value) -> Value {
    if !old.is_object() || !new.is_object() {
        return new.clone();
    }
    let changed = map(old).chain(map(new)).map(|(name, _)| name).filter(|name| old[name] != new[name]);
    changed.map(|name| (name.clone(), difference(&old[name], &new[name]))).collect::<Map<_, _>>().into()
}
