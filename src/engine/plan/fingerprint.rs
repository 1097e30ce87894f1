//! Digests that tell whether a resource or a request is still the same. Google gives lists in any
//! order, so their order doesn't count. A resource may be very large, so it is put in order as text, and never copied.

use serde_json::{Value, json};

use crate::{
    api::request::{Affected, Attempt},
    engine::model::json,
    gcp::{self, Mutation},
};

const LENGTH: usize = 12;

/// Changes whenever the resource's configuration does.
pub fn of_resource(resource: &Value, api: &gcp::Api) -> String {
    // The text is that of a list of `[key, value]` lists, in order.
    let pairs = configuration(resource, api).map(|(key, value)| sorted([json!(key).to_string(), in_order(value)]));
    let pairs = sorted(pairs);
    let pieces = pairs.iter().enumerate().flat_map(|(index, pair)| [comma(index), "[", &pair[0], ",", &pair[1], "]"]);
    json::digest_of_pieces(["["].into_iter().chain(pieces).chain(["]"]), LENGTH)
}

/// Whether `before`, which may be an earlier release's digest of the lists as they came, is that of this resource.
pub fn is_resource(before: Option<&String>, resource: Option<&Value>, api: &gcp::Api) -> bool {
    let Some((before, resource)) = before.zip(resource) else {
        return before.is_none() && resource.is_none();
    };
    let as_it_came = || serde_json::to_string(&configuration(resource, api).collect::<Vec<_>>()).unwrap_or_default();
    *before == of_resource(resource, api) || *before == json::digest_of_text(&as_it_came(), LENGTH)
}

pub fn of_request(mutation: &Mutation) -> String {
    json::digest_of_text(&in_order(&json!(mutation)), LENGTH)
}

pub fn is_request(digest: &str, mutation: &Mutation) -> bool {
    digest == of_request(mutation) || digest == json::digest(mutation, LENGTH)
}

/// The same for a trial and the request that follows it, even if the resource changes in between.
pub fn of_subject(attempt: &Attempt) -> String {
    // These digests are stored, so they cover no field that has been added since.
    let Affected { mask, at_stake, destroys, .. } = attempt.affected.clone();
    json::digest(
        &(&attempt.objects, &attempt.changes, Affected { mask, at_stake, destroys, ..Affected::default() }),
        LENGTH,
    )
}

fn configuration<'a>(resource: &'a Value, api: &'a gcp::Api) -> impl Iterator<Item = (&'a str, &'a Value)> {
    json::entries(resource).filter(|(key, _)| !api.volatile.contains(key))
}

/// The value as JSON, with its lists sorted.
fn in_order(value: &Value) -> String {
    let mut text = String::new();
    write_in_order(value, &mut text);
    text
}

fn write_in_order(value: &Value, text: &mut String) {
    match value {
        Value::Object(fields) => {
            text.push('{');
            for (index, (key, field)) in fields.iter().enumerate() {
                text.extend([comma(index), &json!(key).to_string(), ":"]);
                // Scripts run in the order of their list.
                if key.ends_with("Scripts") { text.push_str(&field.to_string()) } else { write_in_order(field, text) }
            }
            text.push('}');
        }
        Value::Array(items) => {
            let items = sorted(items.iter().map(|item| in_order(item).into_boxed_str()));
            text.reserve(items.iter().map(|item| item.len() + 1).sum::<usize>() + 2);
            text.push('[');
            text.extend(items.iter().enumerate().flat_map(|(index, item)| [comma(index), item]));
            text.push(']');
        }
        other => text.push_str(&other.to_string()),
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

/// What goes before the item at this index of a list.
fn comma(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[test]
    fn a_trial_that_the_first_release_passed_still_counts() {
        let stored: Value =
            serde_json::from_str(include_str!("../../sim/released/unanswered-after-its-trial.json")).unwrap();
        let status = &stored["objects"][0]["status"];
        assert_eq!(status["validated"], of_subject(&Attempt::deserialize(&status["attempt"]).unwrap()));
    }

    #[test]
    fn a_resources_digest_is_the_one_that_earlier_releases_stored() {
        let api = &crate::kinds::lasting::lustre::API;
        let sets = json!([{"id": "z", "n": 2}, {"id": "b", "zones": ["y", "x"]}]);
        let resource =
            json!({"name": "a\"b", "sets": sets, "slurm": {"prologBashScripts": ["b", "a"]}, "updateTime": "now"});
        let (in_order, as_it_came) = ("8164ae28f0ab", "04e603ca2bd6");
        assert_eq!(of_resource(&resource, api), in_order);
        let known =
            [in_order, as_it_came, "other"].map(|digest| is_resource(Some(&digest.into()), Some(&resource), api));
        assert_eq!(known, [true, true, false]);
    }

    #[test]
    fn only_the_order_of_scripts_is_a_change() {
        let of = |key: &str, list: [&str; 2]| of_request(&Mutation::Create { body: json!({"slurm": {key: list}}) });
        assert_eq!(of("nodeSetIds", ["a", "b"]), of("nodeSetIds", ["b", "a"]));
        assert_ne!(of("prologBashScripts", ["a", "b"]), of("prologBashScripts", ["b", "a"]));
    }
}
