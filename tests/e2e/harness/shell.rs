//! Runs lines of the README, or commands that `doctor` prints, in a real shell. Its `gcloud` only notes
//! its arguments, and those are then made true of an emulated project.

use std::process::Command;

use serde_json::{Value, json};

use super::{Cloud, items, output_of, text};

pub const YOU: &str = "user:you@example.com";

const GCLOUD: &str = r#"
gcloud() {
  case "$1 $2" in
    "config get-value") echo you@example.com ;;
    "projects describe") echo 123456789012 ;;
    *) printf '%s\037' "$@"; printf '\036' ;;
  esac
}
"#;

/// The arguments of each call of gcloud that a script makes.
#[track_caller]
pub fn gcloud_calls(script: &str) -> Vec<Vec<String>> {
    let mut bash = Command::new("/bin/bash");
    bash.env_clear().env("PATH", "/nonexistent");
    let output = output_of(bash.args(["--norc", "-euc", &format!("{GCLOUD}{script}")])).unwrap();
    output.split_terminator('\x1e').map(|call| call.split_terminator('\x1f').map(str::to_owned).collect()).collect()
}

/// Does to the emulator what a call would do to a project.
#[track_caller]
pub fn apply_gcloud(cloud: &Cloud, call: &[String]) {
    let words: Vec<_> = call.iter().map(String::as_str).collect();
    let flag = |name: &str| words.windows(2).find(|pair| pair[0] == name).map_or("", |pair| pair[1]);
    let id = if words[0] == "projects" {
        words[2]
    } else {
        Some(flag("--project")).filter(|id| !id.is_empty()).unwrap_or("example-project")
    };
    let project = cloud.project(id, json!({}));
    let adding =
        |list: &Value, more: &[&str]| items(list).iter().map(text).chain(more.iter().copied()).collect::<Value>();
    let grant = |bindings: &Value| json!({flag("--member"): adding(&bindings[flag("--member")], &[flag("--role")])});
    let in_network = |name: &str, patch: Value| json!({"networks": {name: patch}});
    let patch = match words[..] {
        ["services", "enable", ..] => {
            let apis: Vec<_> = words.iter().filter_map(|word| word.strip_suffix(".googleapis.com")).collect();
            json!({"apis": adding(&project["apis"], &apis)})
        }
        ["projects", "add-iam-policy-binding", ..] => json!({"bindings": grant(&project["bindings"])}),
        ["iam", "service-accounts", "add-iam-policy-binding", account, ..] => {
            json!({"serviceAccounts": {account: grant(&project["serviceAccounts"][account])}})
        }
        ["iam", "service-accounts", "create", name, ..] => {
            json!({"serviceAccounts": {format!("{name}@{id}.iam.gserviceaccount.com"): {}}})
        }
        ["iam", "roles", "create", name, ..] => json!({"roles": {name: [flag("--permissions")]}}),
        ["compute", "networks", "create", name, ..] => in_network(name, json!({})),
        ["compute", "networks", "subnets", verb @ ("create" | "update"), name, ..] => {
            let key = format!("{}/{name}", flag("--region"));
            let mut subnet = json!({"privateIpGoogleAccess": words.contains(&"--enable-private-ip-google-access")});
            let mut networks = project["networks"].as_object().unwrap().iter();
            let network = if verb == "create" {
                subnet["ipCidrRange"] = flag("--range").into();
                flag("--network")
            } else {
                networks.find(|(_, network)| network["subnetworks"][&key].is_object()).unwrap().0
            };
            in_network(network, json!({"subnetworks": {key: subnet}}))
        }
        ["compute", "firewall-rules", "create", name, ..] => {
            let allowed = flag("--allow").split(',').map(|rule| {
                let parts: Vec<_> = rule.split(':').collect();
                json!({"IPProtocol": parts[0], "ports": parts[1..]})
            });
            let rule = json!({
                "allowed": allowed.collect::<Value>(),
                "sourceRanges": flag("--source-ranges").split(',').collect::<Value>(),
                "priority": flag("--priority").parse().unwrap_or(1000),
            });
            in_network(flag("--network"), json!({"firewalls": {name: rule}}))
        }
        ["services", "vpc-peerings", "connect", ..] => {
            in_network(flag("--network"), json!({"privateServicesAccess": true}))
        }
        ["storage", "buckets", "create", url] => {
            json!({"buckets": adding(&project["buckets"], &[&url["gs://".len()..]])})
        }
        // The emulator has no billing, credentials or address ranges.
        ["auth" | "billing", ..] | ["projects", "create", ..] | ["compute", "addresses", "create", ..] => return,
        _ => panic!("gcloud {words:?} is not a call that mends a project"),
    };
    cloud.project(id, patch);
}
