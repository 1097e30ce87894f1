//! Digests that tell whether a resource or a request is still the same. Google gives lists in any
//! order, so their order doesn't count.

use serde_json::Value;

use crate::{
    api::request::{Affected, Attempt},
    engine::model::json,
    gcp::{self, Mutation},
};

/// Changes whenever the resource's configuration does.
pub fn of_resource(resource: &Value, api: &gcp::Api) -> String {
    json::digest(&in_order(configuration(resource, api)), 12)
}

/// Whether `before`, which may be an earlier release's digest of the lists as they came, is that of this resource.
pub fn is_resource(before: Option<&String>, resource: Option<&Value>, api: &gcp::Api) -> bool {
    match before.zip(resource) {
        Some((before, resource)) => is_digest_of(before, configuration(resource, api)),
        None => before.is_none() && resource.is_none(),
    }
}

pub fn of_request(mutation: &Mutation) -> String {
    json::digest(&in_order(serde_json::json!(mutation)), 12)
}

pub fn is_request(digest: &str, mutation: &Mutation) -> bool {
    is_digest_of(digest, serde_json::json!(mutation))
}

/// The same for a trial and the request that follows it, even if the resource changes in between.
pub fn of_subject(attempt: &Attempt) -> String {
    // These digests are stored, so they cover no field that has been added since.
    let Affected { mask, at_stake, destroys, .. } = attempt.affected.clone();
    json::digest(
        &(&attempt.objects, &attempt.changes, Affected { mask, at_stake, destroys, ..Affected::default() }),
        12,
    )
}

fn is_digest_of(digest: &str, value: Value) -> bool {
    json::digest(&value, 12) == digest || json::digest(&in_order(value), 12) == digest
}

fn configuration(resource: &Value, api: &gcp::Api) -> Value {
    let stable = json::entries(resource).filter(|(key, _)| !api.volatile.contains(key));
    stable.map(|(key, value)| Value::from(vec![key.into(), value.clone()])).collect()
}

fn in_order(mut value: Value) -> Value {
    match &mut value {
        // Scripts run in the order of their list.
        Value::Object(fields) => {
            let unordered = fields.iter_mut().filter(|(key, _)| !key.ends_with("Scripts"));
            unordered.for_each(|(_, field)| *field = in_order(field.take()));
        }
        Value::Array(items) => {
            *items = items.drain(..).map(in_order).collect();
            items.sort_by_cached_key(Value::to_string);
        }
        _ => {}
    }
    value
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_trial_that_the_first_release_passed_still_counts() {
        let stored: Value =
            serde_json::from_str(include_str!("../../sim/released/unanswered-after-its-trial.json")).unwrap();
        let status = &stored["objects"][0]["status"];
        assert_eq!(status["validated"], of_subject(&Attempt::deserialize(&status["attempt"]).unwrap()));
    }

    #[test]
    fn only_the_order_of_scripts_is_a_change() {
        let of = |key: &str, list: [&str; 2]| of_request(&Mutation::Create { body: json!({"slurm": {key: list}}) });
        assert_eq!(of("nodeSetIds", ["a", "b"]), of("nodeSetIds", ["b", "a"]));
        assert_ne!(of("prologBashScripts", ["a", "b"]), of("prologBashScripts", ["b", "a"]));
    }
}
