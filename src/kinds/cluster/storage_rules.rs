//! Cluster Director passes new storage on to the storage's own service, whose rules would fail the operation late.

use serde_json::{Value, json};

use super::edit::Edit;
use crate::{
    engine::model::{json::text, proposal::ObjectDiff},
    gcp::{Path, Places},
    kinds::{
        refusals::{Rule, check_new, warn},
        storage::rules,
    },
};

// Cluster Director may put these right by itself.
const NEW_BUCKET: &[Rule] = &[warn("A RAPID bucket needs hierarchicalNamespace.enabled: true.", |new| {
    new["storageClass"] == "RAPID" && new["hierarchicalNamespace"]["enabled"] != true
})];
const NEW_FILESTORE: &[Rule] = &[warn("A REGIONAL Filestore is in a region, and a ZONAL one in a zone.", |new| {
    let places = if new["tier"] == "REGIONAL" { Places::Regions } else { Places::Zones };
    Path(text(&new["filestore"])).id_in("locations").is_some_and(|location| !places.has(location))
})];

/// `wire` is a StorageResource's spec, with its names completed.
pub fn check(diff: &mut ObjectDiff<Edit>, wire: &Value) {
    if let Some(new) = wire.get("newBucket") {
        check_new(diff, rules::BUCKET, &json!({"name": new["bucket"]}));
        check_new(diff, NEW_BUCKET, new);
    }
    if let Some(new) = wire.get("newFilestore") {
        check_new(diff, rules::FILESTORE, &json!({"fileShares": {"name": new["fileShares"][0]["fileShare"]}}));
        check_new(diff, NEW_FILESTORE, new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kinds::refusals::assert_each_rule_has_its_case;

    #[test]
    fn each_rule_catches_its_own_mistake() {
        let rapid = json!({"storageClass": "RAPID", "hierarchicalNamespace": {"enabled": true}});
        assert_each_rule_has_its_case(NEW_BUCKET, &rapid, &[json!({"hierarchicalNamespace": null})]);
        let zonal = json!({"tier": "ZONAL", "filestore": "projects/p/locations/us-east1-b/instances/home"});
        assert_each_rule_has_its_case(NEW_FILESTORE, &zonal, &[json!({"tier": "REGIONAL"})]);
    }
}
