//! Google's rules across fields. They are checked before a request and not at admission, so that a resource which is older
//! than a rule can still be adopted, exported and changed.

use serde_json::Value;

use super::{fields::Set, single};
use crate::{
    api::reason::{Explanation, Reason},
    engine::model::{json, proposal::ObjectDiff},
    gcp::{Path, region_of},
};

pub struct Rule {
    /// Takes the resource as it would be.
    is_broken: fn(&Value) -> bool,
    message: &'static str,
    is_firm: bool,
}

/// A rule that holds a request back.
pub const fn refuse(message: &'static str, is_broken: fn(&Value) -> bool) -> Rule {
    Rule { is_broken, message, is_firm: true }
}

/// A rule that Google may lift. `hypercompute plan` warns of it, and Google is left to judge.
pub const fn warn(message: &'static str, is_broken: fn(&Value) -> bool) -> Rule {
    Rule { is_broken, message, is_firm: false }
}

/// Adds to `diff` the rules that a create of `wanted` would break, or else that its edits of `found` would newly break.
pub fn check(diff: &mut ObjectDiff<Set>, rules: &[Rule], wanted: &Value, found: Option<&Value>) {
    if diff.changes.is_empty() {
        return;
    }
    let edits: Vec<_> = diff.changes.iter().filter_map(|change| change.edit.as_ref()).collect();
    let edited = found.map(|found| single::edited(found.clone(), &edits).body);
    let after = edited.as_ref().unwrap_or(wanted);
    let is_new = |rule: &&Rule| (rule.is_broken)(after) && !found.is_some_and(rule.is_broken);
    rules.iter().filter(is_new).for_each(|rule| rule.report(diff));
    let location = json::text(&diff.object.spec["location"]).to_owned();
    let elsewhere = |resource| region_of_a_foreign_key(resource, &location);
    if let Some(region) = elsewhere(after).filter(|_| found.and_then(elsewhere).is_none()) {
        diff.hold_if(Some(refusal(&format!("A KMS key in {region} can't be used in {location}."))));
    }
}

/// The same for something that is only ever created.
pub fn check_new<Edit>(diff: &mut ObjectDiff<Edit>, rules: &[Rule], wanted: &Value) {
    rules.iter().filter(|rule| (rule.is_broken)(wanted)).for_each(|rule| rule.report(diff));
}

impl Rule {
    fn report<Edit>(&self, diff: &mut ObjectDiff<Edit>) {
        if self.is_firm {
            diff.hold_if(Some(refusal(self.message)));
        } else {
            diff.warnings.push(format!("Google may refuse this. {}", self.message));
        }
    }
}

fn refusal(message: &str) -> Explanation {
    Reason::InvalidSpec.because(format!("Google would refuse this. {message}"))
}

/// In every service, a key of one region serves only what is in that region.
fn region_of_a_foreign_key<'a>(resource: &'a Value, location: &str) -> Option<&'a str> {
    let keys = single::KEYS.iter().chain(&["config.bootDiskKmsKey"]).flat_map(|path| json::find(resource, path));
    let mut places = keys.filter_map(|key| Path(json::text(key)).id_in("locations"));
    // The name of a wider area, such as us or nam-eur-asia1, has fewer or more parts than a region's.
    places.find(|place| place.split('-').count() == 2 && *place != region_of(location))
}

/// The rules that a create would break, by their messages.
#[cfg(test)]
pub fn broken(rules: &[Rule], wanted: &Value) -> Vec<&'static str> {
    rules.iter().filter(|rule| (rule.is_broken)(wanted)).map(|rule| rule.message).collect()
}

/// Checks that each case breaks just the rule in its place, and that `sound` breaks none. A case is a merge patch of `sound`.
#[cfg(test)]
pub fn assert_each_rule_has_its_case(rules: &[Rule], sound: &Value, cases: &[Value]) {
    assert_eq!((broken(rules, sound), rules.len()), (vec![], cases.len()));
    for (rule, case) in rules.iter().zip(cases) {
        let mut wanted = sound.clone();
        json_patch::merge(&mut wanted, case);
        assert_eq!(broken(rules, &wanted), [rule.message], "{case}");
    }
}
