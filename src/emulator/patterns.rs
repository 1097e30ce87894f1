//! The rules on names and labels that Google's APIs share.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use regex::Regex;
use serde_json::Value;

use super::{
    json::{map, text},
    request::{Result, require},
};

pub const RFC_1034: &str = "[a-z]([-a-z0-9]{0,61}[a-z0-9])?";

/// Whether all of `value` matches a pattern, in which `*` after a slash is one path segment.
pub fn matches(pattern: &'static str, value: &str) -> bool {
    static COMPILED: LazyLock<Mutex<HashMap<&str, Option<Regex>>>> = LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    let regex = compiled
        .entry(pattern)
        .or_insert_with(|| Regex::new(&format!("^(?:{})$", pattern.replace("/*", "/[^/]+"))).ok());
    regex.as_ref().is_some_and(|regex| regex.is_match(value))
}

pub fn check_labels(labels: &Value) -> Result<()> {
    require!(map(labels).count() <= 64, "there are more than 64 labels");
    map(labels).try_for_each(|(key, value)| {
        require!(matches(r"[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]{0,62}", key), "the label key {key:?} is not allowed");
        require!(matches(r"[\p{Ll}\p{Lo}\p{N}_-]{0,63}", text(value)), "the value of the label {key:?} is not allowed");
        Ok(())
    })
}
