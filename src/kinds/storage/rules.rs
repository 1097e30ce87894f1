//! What Google refuses in a bucket, a Filestore or a Lustre. `sizes` has the rules on sizes.

use std::net::IpAddr;

use ipnet::IpNet;
use serde_json::Value;

use super::sizes;
use crate::{
    engine::model::json::{entries, find, items, text},
    gcp::Path,
    kinds::{
        fields::is_zero,
        refusals::{Rule, refuse, warn},
    },
};

fn is_on(bucket: &Value, switch: &str) -> bool {
    bucket[switch]["enabled"] == true
}

fn has(resource: &Value, pattern: &str) -> bool {
    find(resource, pattern).into_iter().any(|value| !is_zero(value))
}

pub const BUCKET: &[Rule] = &[
    refuse("A bucket's name can't start with goog, or have google or a look-alike in it.", |bucket| {
        let name = text(&bucket["name"]);
        name.starts_with("goog") || name.replace('0', "o").contains("google")
    }),
    refuse("A bucket's name has at most 63 characters between dots, and can't be an IP address.", |bucket| {
        let name = text(&bucket["name"]);
        name.split('.').any(|part| part.len() > 63) || name.parse::<std::net::Ipv4Addr>().is_ok()
    }),
    refuse("A bucket with a hierarchical namespace has no versioning. Take one of them out.", |bucket| {
        is_on(bucket, "hierarchicalNamespace") && is_on(bucket, "versioning")
    }),
    refuse("With Autoclass, no lifecycle rule may have SetStorageClass or matchesStorageClass.", |bucket| {
        is_on(bucket, "autoclass")
            && (has(bucket, "lifecycle.rule.*.action.storageClass")
                || has(bucket, "lifecycle.rule.*.condition.matchesStorageClass"))
    }),
    warn("With Autoclass, the storageClass is STANDARD.", |bucket| {
        is_on(bucket, "autoclass") && !["", "STANDARD"].contains(&text(&bucket["storageClass"]))
    }),
    refuse("A rule that aborts uploads takes only age, matchesPrefix and matchesSuffix.", |bucket| {
        let rules = items(&bucket["lifecycle"]["rule"]).iter();
        let aborting = rules.filter(|rule| rule["action"]["type"] == "AbortIncompleteMultipartUpload");
        let mut parts = aborting.flat_map(|rule| entries(&rule["condition"]));
        parts.any(|(part, _)| !["age", "matchesPrefix", "matchesSuffix"].contains(&part))
    }),
    warn("A bucket's rules have at most 1,000 prefixes and suffixes in all.", |bucket| {
        let count = |list| find(bucket, &format!("lifecycle.rule.*.condition.{list}.*")).len();
        count("matchesPrefix") + count("matchesSuffix") > 1000
    }),
    refuse("A RAPID bucket needs hierarchicalNamespace.enabled: true.", |bucket| {
        bucket["storageClass"] == "RAPID" && !is_on(bucket, "hierarchicalNamespace")
    }),
    refuse("In customPlacementConfig.dataLocations, a RAPID bucket names one zone of its region.", |bucket| {
        let region = format!("{}-", text(&bucket["location"]).to_lowercase());
        let is_in_a_zone = matches!(data_locations(bucket), [zone] if text(zone).to_lowercase().starts_with(&region));
        bucket["storageClass"] == "RAPID" && !is_in_a_zone
    }),
    refuse(
        "Unless a bucket is RAPID, its dataLocations are two regions, and its location an area such as us.",
        |bucket| {
            let is_dual = data_locations(bucket).len() == 2 && !text(&bucket["location"]).contains('-');
            bucket["storageClass"] != "RAPID" && !data_locations(bucket).is_empty() && !is_dual
        },
    ),
    warn("A bucket takes no global KMS key.", |bucket| is_global(&bucket["encryption"]["defaultKmsKeyName"])),
];

fn data_locations(bucket: &Value) -> &[Value] {
    items(&bucket["customPlacementConfig"]["dataLocations"])
}

fn is_global(key: &Value) -> bool {
    Path(text(key)).id_in("locations") == Some("global")
}

fn is_basic(instance: &Value) -> bool {
    sizes::is_basic(text(&instance["tier"]))
}

/// The instance's one share and its one network stand by themselves here, and not in lists.
pub const FILESTORE: &[Rule] = &[
    refuse("Write the share's name in lower case.", |instance| {
        text(&instance["fileShares"]["name"]).contains(char::is_uppercase)
    }),
    refuse("On a basic tier, a share's name has at most 16 characters.", |instance| {
        is_basic(instance) && text(&instance["fileShares"]["name"]).len() > 16
    }),
    refuse("The basic tiers have no NFS 4.1. Choose another tier, or take out protocol.", |instance| {
        is_basic(instance) && instance["protocol"] == "NFS_V4_1"
    }),
    warn("The basic tiers take no kmsKeyName, performanceConfig or replication.", |instance| {
        is_basic(instance) && ["kmsKeyName", "performanceConfig", "replication"].iter().any(|path| has(instance, path))
    }),
    refuse("With private services access, reservedIpRange is the name of an allocated range.", |instance| {
        let network = &instance["networks"];
        network["connectMode"] == "PRIVATE_SERVICE_ACCESS" && text(&network["reservedIpRange"]).contains('/')
    }),
    refuse("With direct peering, reservedIpRange is a range such as 10.0.0.0/29.", |instance| {
        let network = &instance["networks"];
        ["", "DIRECT_PEERING"].contains(&text(&network["connectMode"]))
            && network["reservedIpRange"].as_str().is_some_and(|range| !range.contains('/'))
    }),
    warn("pscConfig needs connectMode: PRIVATE_SERVICE_CONNECT.", |instance| {
        has(instance, "networks.pscConfig") && instance["networks"]["connectMode"] != "PRIVATE_SERVICE_CONNECT"
    }),
    refuse("With Private Service Connect, each of the nfsExportOptions names its network.", |instance| {
        instance["networks"]["connectMode"] == "PRIVATE_SERVICE_CONNECT"
            && items(&instance["fileShares"]["nfsExportOptions"]).iter().any(|options| options["network"].is_null())
    }),
    warn("A share has at most 64 ipRanges in all.", |instance| {
        find(instance, "fileShares.nfsExportOptions.*.ipRanges.*").len() > 64
    }),
    refuse("A new instance that names a peer has replication.role: STANDBY.", |instance| {
        has(instance, "replication.replicas") && instance["replication"]["role"] != "STANDBY"
    }),
    warn("A Filestore takes no global KMS key.", |instance| is_global(&instance["kmsKeyName"])),
];

pub const LUSTRE: &[Rule] = &[
    refuse("An access rule's name has only letters, digits and underscores.", |instance| {
        let names = find(instance, "accessRulesOptions.accessRules.*.name").into_iter().map(text);
        names.flat_map(str::chars).any(|letter| !letter.is_ascii_alphanumeric() && letter != '_')
    }),
    warn("An access rule exempts clients, so its squashMode is NO_SQUASH.", |instance| {
        find(instance, "accessRulesOptions.accessRules.*.squashMode").into_iter().any(|mode| mode != "NO_SQUASH")
    }),
    refuse("defaultSquashUid and defaultSquashGid need defaultSquashMode: ROOT_SQUASH.", |instance| {
        let access = &instance["accessRulesOptions"];
        access["defaultSquashMode"] == "NO_SQUASH"
            && (has(access, "defaultSquashUid") || has(access, "defaultSquashGid"))
    }),
    refuse("The ipAddressRanges of an access rule must not overlap.", |instance| {
        find(instance, "accessRulesOptions.accessRules.*.ipAddressRanges").into_iter().any(|ranges| {
            let range = |text: &str| text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)).ok();
            let mut ranges: Vec<_> = items(ranges).iter().map(text).filter_map(range).map(|net| net.trunc()).collect();
            ranges.sort();
            ranges.windows(2).any(|pair| pair[0].contains(&pair[1]))
        })
    }),
    refuse("A Lustre takes no global KMS key. Use one in its region.", |instance| is_global(&instance["kmsKey"])),
];

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::kinds::refusals::assert_each_rule_has_its_case;

    const GLOBAL_KEY: &str = "projects/p/locations/global/keyRings/ring/cryptoKeys/key";

    #[test]
    fn each_rule_catches_its_own_mistake() {
        let (on, rule) = (
            json!({"enabled": true}),
            |action: &str, condition| json!({"rule": [{"action": {"type": action}, "condition": condition}]}),
        );
        let abort = "AbortIncompleteMultipartUpload";
        let bucket = json!({"name": "go.ogle", "versioning": on, "lifecycle": rule(abort, json!({"age": 1}))});
        let cases = [
            json!({"name": "my-g00gle"}),
            json!({"name": "10.0.0.1"}),
            json!({"hierarchicalNamespace": on}),
            json!({"autoclass": on, "lifecycle": rule("Delete", json!({"matchesStorageClass": ["ARCHIVE"]}))}),
            json!({"autoclass": on, "storageClass": "NEARLINE"}),
            json!({"lifecycle": rule(abort, json!({"isLive": false}))}),
            json!({"lifecycle": rule("Delete", json!({"matchesPrefix": vec!["a"; 1000], "matchesSuffix": ["b"]}))}),
            json!({"storageClass": "RAPID", "location": "us-east1", "customPlacementConfig": {"dataLocations": ["US-EAST1-B"]}}),
            json!({
                "storageClass": "RAPID", "hierarchicalNamespace": on, "versioning": null, "location": "us-east1",
                "customPlacementConfig": {"dataLocations": ["us-east4-a"]},
            }),
            json!({"location": "us", "customPlacementConfig": {"dataLocations": ["us-east1"]}}),
            json!({"encryption": {"defaultKmsKeyName": GLOBAL_KEY}}),
        ];
        assert_each_rule_has_its_case(BUCKET, &bucket, &cases);

        let share = json!({"name": "sixteen_letters_", "nfsExportOptions": [{"ipRanges": vec!["10.0.0.1"; 64]}]});
        let instance = json!({"tier": "STANDARD", "fileShares": share, "networks": {"reservedIpRange": "10.0.0.0/29"}});
        let cases = [
            json!({"fileShares": {"name": "Home"}}),
            json!({"fileShares": {"name": "seventeen_letters"}}),
            json!({"protocol": "NFS_V4_1"}),
            json!({"kmsKeyName": "key"}),
            json!({"networks": {"connectMode": "PRIVATE_SERVICE_ACCESS"}}),
            json!({"networks": {"reservedIpRange": "mine"}}),
            json!({"networks": {"pscConfig": {"endpointProject": "host"}}}),
            json!({"networks": {"connectMode": "PRIVATE_SERVICE_CONNECT"}}),
            json!({"fileShares": {"nfsExportOptions": [{"ipRanges": vec!["10.0.0.1"; 65]}]}}),
            json!({"tier": "ZONAL", "replication": {"replicas": [{"peerInstance": "other"}]}}),
            json!({"tier": "ZONAL", "kmsKeyName": GLOBAL_KEY}),
        ];
        assert_each_rule_has_its_case(FILESTORE, &instance, &cases);

        let access = |name, mode| json!({"accessRulesOptions": {"accessRules": [{"name": name, "squashMode": mode}]}});
        let cases = [
            access("a-b", "NO_SQUASH"),
            access("a", "ROOT_SQUASH"),
            json!({"accessRulesOptions": {"defaultSquashMode": "NO_SQUASH", "defaultSquashGid": 1}}),
            json!({"accessRulesOptions": {"accessRules": [{"ipAddressRanges": ["10.0.0.9", "10.1.0.0/16", "10.0.0.0/28"]}]}}),
            json!({"kmsKey": GLOBAL_KEY}),
        ];
        assert_each_rule_has_its_case(LUSTRE, &access("Admins_1", "NO_SQUASH"), &cases);
    }
}
