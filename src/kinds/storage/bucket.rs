//! Bucket: a Cloud Storage bucket, which is patched at once and never emptied.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Comparison, INSTANCES, essence, is_given_up, mounts, rules};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{
    self, Field,
    Impact::{Always, Immutable, Judged},
    Set, same_count,
};
use crate::kinds::registration::Registration;
use crate::{
    api::{
        formats::BucketName,
        lasting::{
            LastingOutputs,
            bucket::{Bucket, BucketSpec},
        },
        reason::{Explanation, Reason},
        status::Effect::{self, DestroysData, Harmless, KillsJobs},
    },
    engine::model::{
        family::Kinds,
        hold::{Cause, Hold},
        json::{self, entries, items, text},
        kind::{Kind, KindInfo, KindInput},
        order::Write,
        order::{Order, Request},
        proposal::Proposal,
        proposal::{ObjectDiff, Teardown},
        reads::Read,
        reads::Reads,
    },
    gcp::{self, Api, ErrorCause, Mutation, Operations, ResourceName},
    kinds::{admission::admit_ids, names::same_key, single},
};

pub const API: Api = Api {
    service: "storage",
    collection: "buckets",
    id_parameter: None,
    operations: Operations::Buckets,
    volatile: &["updated", "etag", "metageneration"],
    ..INSTANCES
};

const UNIFORM_ACCESS: &str = "iamConfiguration.uniformBucketLevelAccess.enabled";

#[rustfmt::skip]
const TABLE: &[Field] = &[
    Field::at("location", Immutable).compared_by(|wanted, found| text(wanted).eq_ignore_ascii_case(text(found))),
    Field::at("customPlacementConfig.dataLocations", Immutable).compared_by(|wanted, found| places(wanted) == places(found)),
    Field::at("hierarchicalNamespace.enabled", Immutable),
    Field::at("storageClass", Always(Harmless)).kept(),
    // Either way round, some readers may lose their access.
    Field::at(UNIFORM_ACCESS, Always(KillsJobs)).kept(),
    Field::at("iamConfiguration.publicAccessPrevention", Always(Harmless)).kept(),
    Field::at("versioning.enabled", Always(Harmless)),
    Field::at("softDeletePolicy.retentionDurationSeconds", Always(Harmless)).compared_by(same_count).kept(),
    Field::at("lifecycle.rule", Judged(effect_of_rules)).compared_by(|wanted, found| rule_set(wanted) == rule_set(found)),
    Field::at("autoclass.enabled", Always(Harmless)),
    Field::at("autoclass.terminalStorageClass", Always(Harmless)).kept(),
    Field::at("encryption.defaultKmsKeyName", Always(Harmless)).compared_by(same_key),
    Field::at("labels", Always(Harmless)).per_key(),
];

pub const KIND: Registration = Registration::of::<Storage>(&[("Bucket", definition)], export, super::needs::bucket);

fn definition() -> Value {
    // Every kind's location is frozen already.
    super::definition::<Bucket>(&TABLE[1..], &[], admit_ids::<BucketName>)
}

/// Google gives them back in capitals.
fn places(list: &Value) -> BTreeSet<String> {
    items(list).iter().map(|place| text(place).to_lowercase()).collect()
}

/// In a condition, false and zero are values.
fn rule_set(list: &Value) -> BTreeSet<String> {
    items(list).iter().map(|rule| essence(rule, |_, _| false).to_string()).collect()
}

/// Rules destroy data unless every object that they delete is deleted already by a rule on the bucket. That goes for an
/// object that one rule moves to a storage class, and that another deletes for being in that class.
fn effect_of_rules(wanted: &Value, found: &Value) -> Effect {
    let deletes = |rule: &&Value| rule["action"]["type"] == "Delete";
    let is_doomed = |class: &Value| {
        items(wanted)
            .iter()
            .filter(deletes)
            .any(|rule| items(&rule["condition"]["matchesStorageClass"]).contains(class))
    };
    let action = |rule: &Value| [rule["action"]["type"].clone(), rule["action"]["storageClass"].clone()];
    let is_no_wider = |new: &Value| {
        items(found).iter().any(|old| action(old) == action(new) && is_within(&new["condition"], &old["condition"]))
    };
    let mut deadly = items(wanted).iter().filter(|rule| deletes(rule) || is_doomed(&rule["action"]["storageClass"]));
    if deadly.all(is_no_wider) { Harmless } else { DestroysData }
}

/// Whether every object that meets the condition `new` also meets `old`.
fn is_within(new: &Value, old: &Value) -> bool {
    entries(old).all(|(key, old)| {
        let new = &new[key];
        let each_is = |is_covered: fn(&str, &str) -> bool| {
            items(new).iter().all(|new| items(old).iter().any(|old| is_covered(text(new), text(old))))
        };
        match key {
            _ if new.is_null() => false,
            "age" | "daysSinceCustomTime" | "daysSinceNoncurrentTime" | "numNewerVersions" | "sizeAboveBytes" => {
                json::count(new) >= json::count(old)
            }
            "sizeBelowBytes" => json::count(new) <= json::count(old),
            "createdBefore" | "customTimeBefore" | "noncurrentTimeBefore" => text(new) <= text(old),
            "matchesPrefix" => each_is(|new, old| new.starts_with(old)),
            "matchesSuffix" => each_is(|new, old| new.ends_with(old)),
            "matchesStorageClass" => each_is(|new, old| new == old),
            _ => new == old,
        }
    })
}

fn export(name: &ResourceName, bucket: &Value, _: &Reads) -> Vec<ExportedSpec> {
    // A listing has all of the project's buckets.
    if !text(&bucket["location"]).eq_ignore_ascii_case(&name.location) {
        return Vec::new();
    }
    let outputs = "kind id selfLink projectNumber generation timeCreated locationType rpo satisfiesPZI satisfiesPZS \
        iamConfiguration.bucketPolicyOnly iamConfiguration.uniformBucketLevelAccess.lockedTime softDeletePolicy.effectiveTime \
        autoclass.toggleTime autoclass.terminalStorageClassUpdateTime";
    vec![super::draft("Bucket", name, bucket, &[], &outputs.split(' ').collect::<Vec<_>>())]
}

struct Storage {
    input: KindInput,
    wanted: Result<Value, Explanation>,
}

impl Kind for Storage {
    type Edit = Set;

    const INFO: KindInfo = KindInfo {
        is_referred_to: true,
        ..KindInfo::new(Kinds::only::<Bucket>, &[&API], || crate::kinds::fields::hidden(&[TABLE]))
    };

    fn new(input: KindInput) -> Self {
        let wanted = input.owner.read::<BucketSpec>().map(|spec| {
            let mut wanted = json::from(&spec.settings);
            (wanted["name"], wanted["location"]) = (json!(input.name.id), json!(spec.location));
            wanted
        });
        Self { input, wanted }
    }

    fn reads(&self) -> Result<BTreeSet<Read>, gcp::Error> {
        let contents = (is_given_up(&self.input) && self.input.cloud.is_some()).then(|| self.contents());
        Ok(mounts::reads(&self.input).into_iter().chain(contents).collect())
    }

    fn propose(&self) -> Proposal<Set> {
        Proposal::only(self.diff(), None, self.teardown())
    }

    fn request(&self, order: &Order<Set>) -> Result<Request, Hold> {
        Ok(order.request(|edits| self.write(edits)).translated(|usual| self.translate(usual)))
    }
}

impl Storage {
    fn diff(&self) -> ObjectDiff<Set> {
        let (found, id) = (self.input.cloud.as_deref(), &self.input.name.id);
        let outputs = LastingOutputs {
            address: found.map(|_| format!("gs://{id}")),
            mount_command: found.map(|_| format!("gcsfuse {id}")),
            ..LastingOutputs::default()
        };
        super::diff(
            &self.input,
            Comparison {
                what: "bucket",
                table: TABLE,
                rules: rules::BUCKET,
                wanted: &self.wanted,
                found,
                bad_size: None,
                outputs,
            },
        )
    }

    fn teardown(&self) -> Teardown<Set> {
        let (mut teardown, id) = (super::teardown(&self.input, "bucket", &[]), &self.input.name.id);
        let objection = match self.input.reads.json(&self.contents()) {
            Ok(Value::Null) => None,
            Ok(_) => Some(Reason::NotEmpty.because(format!(
                "gs://{id} holds objects, or earlier versions of some, and the operator never empties a bucket. Empty it \
                 yourself, or set spec.deletionPolicy: Orphan to keep it."
            ))),
            // Google deletes no bucket that holds objects, so this needs no right to list them.
            Err(error) if error.cause == ErrorCause::Denied => None,
            Err(error) => Some(Reason::CloudUnavailable.because(format!("The objects in gs://{id} can't be listed: {error}."))),
        };
        teardown.holds.extend(objection.map(|why| Cause::Objection.hold(why)));
        teardown
    }

    fn write(&self, edits: &[&Set]) -> Write {
        if let Some(bucket) = self.input.cloud.as_deref() {
            return single::edited(bucket.clone(), edits);
        }
        let mut body = fields::build(TABLE, self.wanted.as_ref().unwrap_or(&Value::Null));
        body["name"] = json!(self.input.name.id);
        if body["hierarchicalNamespace"]["enabled"] == true {
            json::set(&mut body, UNIFORM_ACCESS, true.into());
        }
        single::whole(body)
    }

    /// A patch has only what changes, with null for what is taken out.
    fn translate(&self, usual: Mutation) -> Mutation {
        let (Mutation::Update { body, mask }, Some(bucket)) = (&usual, &self.input.cloud) else { return usual };
        let mut patch = json!({"metageneration": bucket["metageneration"]});
        for path in mask {
            let (parent, field) = path.rsplit_once('.').unwrap_or(("", path));
            let value = match json::get(body, path) {
                Value::Null if field == "enabled" => false.into(),
                Value::Null if field == "rule" => json!([]),
                value => value.clone(),
            };
            json::object_at(&mut patch, parent).insert(field.to_owned(), value);
        }
        // Google takes a terminal class only together with the switch.
        if !patch["autoclass"]["terminalStorageClass"].is_null() {
            patch["autoclass"]["enabled"] = (body["autoclass"]["enabled"] == true).into();
        }
        for (label, _) in entries(&bucket["labels"]).filter(|(label, _)| body["labels"][label].is_null()) {
            patch["labels"][label] = Value::Null;
        }
        Mutation::Update { body: patch, mask: mask.clone() }
    }

    fn contents(&self) -> Read {
        Read::FirstFileIn(self.input.name.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_delete_rule_that_reaches_more_objects_destroys_data() {
        let deleting = |condition: &Value| json!([{"action": {"type": "Delete"}, "condition": condition}]);
        let found = deleting(&json!({"age": 7, "matchesPrefix": ["tmp/", "logs/"], "isLive": true}));
        for (condition, expected) in [
            (json!({"age": 30, "matchesPrefix": ["tmp/a"], "isLive": true, "matchesSuffix": [".log"]}), Harmless),
            (json!({"age": 7, "isLive": true}), DestroysData),
            (json!({"age": 6, "matchesPrefix": ["tmp/"], "isLive": true}), DestroysData),
            (json!({"age": 7, "matchesPrefix": ["tmp"], "isLive": true}), DestroysData),
            (json!({"age": 7, "matchesPrefix": ["tmp/"], "isLive": false}), DestroysData),
        ] {
            assert_eq!(effect_of_rules(&deleting(&condition), &found), expected, "{condition}");
        }
        assert_eq!(effect_of_rules(&found, &Value::Null), DestroysData);
        assert_eq!(effect_of_rules(&Value::Null, &found), Harmless);
    }

    #[test]
    fn so_does_moving_more_objects_to_a_class_that_a_rule_deletes() {
        let rules = |class: &str, age: u32| {
            json!([
                {"action": {"type": "SetStorageClass", "storageClass": class}, "condition": {"age": age}},
                {"action": {"type": "Delete"}, "condition": {"matchesStorageClass": ["ARCHIVE"]}},
            ])
        };
        for (found, wanted, expected) in [
            (("ARCHIVE", 7), ("ARCHIVE", 6), DestroysData),
            (("ARCHIVE", 7), ("ARCHIVE", 8), Harmless),
            (("COLDLINE", 7), ("ARCHIVE", 7), DestroysData),
            (("COLDLINE", 7), ("COLDLINE", 1), Harmless),
        ] {
            let effect = effect_of_rules(&rules(wanted.0, wanted.1), &rules(found.0, found.1));
            assert_eq!(effect, expected, "{found:?} to {wanted:?}");
        }
    }
}
