//! Filestore: an instance that is backed up, and has Google's protection lifted, before it is deleted.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Comparison, INSTANCES, Parts, is_given_up, is_standby, kerberos, mounts, rules, same_setting, sizes};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{
    Field,
    Impact::{Always, Immutable, Lowering},
    Set, build, covers, same_count, same_name, same_set,
};
use crate::kinds::registration::Registration;
use crate::{
    api::{
        lasting::{
            LastingOutputs,
            filestore::{Filestore, FilestoreSpec},
        },
        reason::{Explanation, Reason},
        status::{
            Action,
            Effect::{Harmless, KillsJobs},
        },
    },
    engine::model::{
        family::Kinds,
        hold::{Cause, Hold},
        json::{self, text},
        kind::{Kind, KindInfo, KindInput},
        order::Write,
        order::{Order, Request},
        proposal::Proposal,
        proposal::{Change, ObjectDiff, Teardown},
        reads::Read,
        reads::Reads,
    },
    gcp::{self, Api, Mutation, ResourceName},
    kinds::{
        admission::{require, unchanged},
        names::{self, same_key, same_resource},
        single,
        spellings::{
            Meaning::{self, Alias, Default, Free, Under},
            Meanings,
        },
    },
};

pub const API: Api = Api {
    service: "file",
    volatile: &["state", "statusMessage", "suspensionReasons", "etag", "performanceLimits", "replication"],
    ..INSTANCES
};
const BACKUPS: Api = Api { collection: "backups", id_parameter: Some("backupId"), ..API };

const PARTS: Parts = &[&["snapshots"]];

const FLAG: &str = "deletionProtectionEnabled";
/// Stands for the state of a backup that was made before the deletion began.
const TOO_OLD: &str = "too old";
/// These lists have one item each, which the table treats as if it stood alone.
const SINGLES: [&str; 2] = ["fileShares", "networks"];

#[rustfmt::skip]
const TABLE: &[Field] = &[
    Field::at("tier", Immutable).meaning(&[Alias("STANDARD", "BASIC_HDD"), Alias("PREMIUM", "BASIC_SSD")]),
    Field::at("networks", Immutable).compared_by(same_network),
    Field::at("protocol", Immutable).meaning(&[Default("'NFS_V3'")]),
    Field::at("kmsKeyName", Immutable).compared_by(same_key),
    Field::at("directoryServices", Always(KillsJobs)).compared_by(covers),
    // A replica's role changes when it is promoted, and no read shows the tags.
    Field::at("replication", Immutable).compared_by(|_, _| true),
    Field::at("tags", Immutable).compared_by(|_, _| true),
    Field::at("description", Always(Harmless)),
    Field::at("labels", Always(Harmless)).per_key(),
    Field::at("performanceConfig", Always(Harmless)).compared_by(same_setting).kept(),
    Field::new("deletionProtection", FLAG, Always(Harmless)).kept(),
    Field::at("deletionProtectionReason", Always(Harmless)),
    Field::at("fileShares.capacityGb", Lowering(KillsJobs)).compared_by(same_count).kept(),
    Field::at("fileShares.nfsExportOptions", Always(KillsJobs)).compared_by(same_setting),
    Field::at("fileShares.name", Immutable),
    Field::at("fileShares.sourceBackup", Immutable).compared_by(same_name),
    Field::at("fileShares.sourceBackupdrBackup", Immutable).compared_by(same_name),
];

const SHORT_NAMES: Meanings = &[("fileShares.*.sourceBackup", Under("projects/{project}/locations/{region}/backups"))];

/// A network's name is sent as it is written.
static SPELLINGS: LazyLock<Vec<(&str, Meaning)>> = LazyLock::new(|| {
    crate::kinds::fields::meanings(
        TABLE,
        &[
            SHORT_NAMES[0],
            ("networks.*.network", Under(names::NETWORKS)),
            ("networks.*.connectMode", Default("'DIRECT_PEERING'")),
            ("networks.*.modes", Default("['MODE_IPV4']")),
            ("fileShares.*.capacityGb", Free),
            ("fileShares.*.nfsExportOptions", Free),
        ],
    )
});

pub const KIND: Registration =
    Registration::of::<Instance>(&[("Filestore", definition)], export, super::needs::filestore);

fn definition() -> Value {
    let outside_the_share: Vec<_> =
        TABLE.iter().copied().filter(|field| !field.spec.starts_with("fileShares")).collect();
    super::definition::<Filestore>(&outside_the_share, &SPELLINGS, |root| {
        let message = "the share's name and the backup that it came from are immutable: keep them as they were";
        require(root, "fileShares", &unchanged(root, "fileShares", &SPELLINGS), message);
    })
}

/// The name of a range comes back as its addresses, so it can't be compared.
fn same_network(wanted: &Value, found: &Value) -> bool {
    let mode = |network: &Value| network["connectMode"].as_str().unwrap_or("DIRECT_PEERING").to_owned();
    same_resource(&wanted["network"], &found["network"])
        && (wanted["connectMode"].is_null() || mode(wanted) == mode(found))
        && (wanted["modes"].is_null()
            || same_set(&wanted["modes"], found.get("modes").unwrap_or(&json!(["MODE_IPV4"]))))
        && (!text(&wanted["reservedIpRange"]).contains('/') || wanted["reservedIpRange"] == found["reservedIpRange"])
}

fn unwrapped(mut instance: Value) -> Value {
    for list in SINGLES {
        instance[list] = instance[list][0].clone();
    }
    instance
}

/// `IP:/SHARE`
pub fn address(instance: &Value) -> Option<String> {
    let (ip, share) = (&instance["networks"][0]["ipAddresses"][0], &instance["fileShares"][0]["name"]);
    Some(format!("{}:/{}", single::output(ip)?, single::output(share)?))
}

/// The request that gives an instance another size, and changes nothing else.
pub fn resizing(instance: &Value, size: u64) -> Mutation {
    let mut body = json::from(&json!({"fileShares": [instance["fileShares"][0]], "etag": instance["etag"]}));
    body["fileShares"][0]["capacityGb"] = size.to_string().into();
    Mutation::Update { body, mask: ["fileShares".to_owned()].into() }
}

fn export(name: &ResourceName, instance: &Value, _: &Reads) -> Vec<ExportedSpec> {
    // A read gives the range that Google chose, which a create refuses unless it is by direct peering and the range is free.
    let outputs = "networks.*.reservedIpRange networks.*.ipAddresses minCapacityGb maxCapacityGb capacityStepSizeGb customPerformanceSupported satisfiesPzs satisfiesPzi";
    let outputs: Vec<_> = outputs.split(' ').chain([FLAG]).collect();
    vec![super::draft("Filestore", name, instance, SHORT_NAMES, &outputs)]
}

struct Instance {
    input: KindInput,
    wanted: Result<Value, Explanation>,
    found: Option<Value>,
}

impl Kind for Instance {
    type Edit = Set;

    const INFO: KindInfo = KindInfo {
        other_apis: &[&BACKUPS],
        is_referred_to: true,
        ..KindInfo::new(Kinds::only::<Filestore>, &[&API], || crate::kinds::fields::hidden(&[TABLE]))
    };

    fn new(input: KindInput) -> Self {
        let wanted = input.owner.read::<FilestoreSpec>().map(|spec| {
            let mut wanted = json::from(&spec.instance);
            single::complete(&mut wanted, &input.name, SHORT_NAMES);
            // Google has refused its flag on the basic tiers, and keeps no reason without the flag.
            let has_flag = spec.cloud.deletion_protection && !sizes::is_basic(text(&wanted["tier"]));
            json::set(
                &mut wanted,
                "deletionProtection",
                json!((has_flag || !spec.cloud.deletion_protection).then_some(has_flag)),
            );
            if !has_flag {
                json::set(&mut wanted, "deletionProtectionReason", Value::Null);
            }
            unwrapped(wanted)
        });
        Self { found: input.cloud.as_deref().cloned().map(unwrapped), wanted, input }
    }

    fn reads(&self) -> Result<BTreeSet<Read>, gcp::Error> {
        Ok(super::reads(&self.input, PARTS)
            .into_iter()
            .chain(self.input.cloud.as_deref().and_then(|instance| kerberos::read(&self.input.name, instance)))
            .chain(self.final_backup().filter(|_| is_given_up(&self.input)).map(Read::Resource))
            .collect())
    }

    fn propose(&self) -> Proposal<Set> {
        Proposal::only(self.diff(), None, self.teardown())
    }

    fn request(&self, order: &Order<Set>) -> Result<Request, Hold> {
        let (KindInput { name, cloud, reads, .. }, usual) = (&self.input, order.request(|edits| self.write(edits)));
        let mutation = kerberos::kept_by(usual.mutation, name, cloud.as_deref().unwrap_or_default(), reads)?;
        Ok(Request { mutation, ..usual })
    }
}

impl Instance {
    fn diff(&self) -> ObjectDiff<Set> {
        let (input, found, stored) = (&self.input, self.found.as_ref(), self.input.owner.outputs::<LastingOutputs>());
        let size_of = |instance: &Value| json::count(&instance["fileShares"]["capacityGb"]);
        let (present, size) = (found.map(size_of), self.wanted.as_ref().ok().map(size_of));
        let bad_size = self
            .wanted
            .as_ref()
            .ok()
            .and_then(|wanted| sizes::of_filestore(found.unwrap_or(wanted), present, size_of(wanted)));
        let address = input.cloud.as_deref().and_then(address);
        let version = if found.is_some_and(|found| found["protocol"] == "NFS_V4_1") { "4.1" } else { "3" };
        let state = self.final_backup().and_then(|backup| self.state_of(&backup).ok());
        let backup = self.final_backup().filter(|_| state == Some("READY")).map(|backup| backup.to_string());
        let outputs = LastingOutputs {
            mount_command: address.as_ref().map(|address| format!("mount -t nfs -o hard,vers={version} {address}")),
            address,
            capacity_gb: present,
            agreed_capacity_gb: if present == size { present } else { stored.agreed_capacity_gb },
            backup: backup.clone(),
            outdated_backups: stored.outdated_backups
                + u32::from(
                    state.is_some_and(|state| state == TOO_OLD || !state.is_empty() && mounts::is_mounted(input)),
                ),
            ..LastingOutputs::default()
        };
        // A network's name is sent short, and compared with its project.
        let mut wanted = self.wanted.clone();
        if let Ok(wanted) = &mut wanted {
            names::complete(wanted, "networks.network", names::NETWORKS, names::Location::of(&input.name));
        }
        let mut diff = super::diff(
            input,
            Comparison {
                what: "instance",
                table: TABLE,
                rules: rules::FILESTORE,
                wanted: &wanted,
                found,
                bad_size,
                outputs,
            },
        );
        if is_standby(input) && diff.when_done.is_none() {
            let why = "The instance is a standby copy, so no cluster can mount it until you promote it.";
            diff.when_done = Some(Reason::UpToDate.because(why));
        }
        if size < present && present != stored.agreed_capacity_gb {
            diff.approval_reason =
                Some("someone may have grown the share elsewhere, and this would shrink it".to_owned());
        }
        let news = backup.filter(|backup| stored.backup.as_ref() != Some(backup) && !input.trust.has_operation());
        diff.notices.extend(news.map(|backup| {
            Reason::BackedUp.because(format!(
                "The backup {backup} is ready, and stays until you delete it. To restore it, write its name as \
                 sourceBackup in a new Filestore's share."
            ))
        }));
        diff
    }

    fn teardown(&self) -> Teardown<Set> {
        let (mut teardown, found) =
            (super::teardown(&self.input, "instance", PARTS), self.found.as_ref().unwrap_or_default());
        if let Some(peer) =
            single::output(&found["replication"]["replicas"][0]["peerInstance"]).filter(|_| !is_standby(&self.input))
        {
            teardown.holds.push(Cause::Objection.hold(Reason::Deleting.because(format!(
                "Google doesn't delete an instance that has a standby copy. Delete or promote {peer} first."
            ))));
        }
        // A failed update may only seem to have lifted the flag.
        if found[FLAG] == true
            || self.input.trust.unconfirmed.iter().any(|unconfirmed| unconfirmed.affected.mask.contains(FLAG))
        {
            let lifting = Change::new(Action::Change, "deletionProtection", Harmless).showing("true", "false");
            teardown.changes.insert(0, lifting.with(Set { path: FLAG, key: None, value: false.into() }));
        }
        let Some(backup) = self.final_backup() else { return teardown };
        let without = "To delete the instance with no backup, set spec.finalBackup: false.";
        let hold = match (self.state_of(&backup), super::state(&self.input)) {
            (Ok("READY"), _) => return teardown,
            (Ok(""), _) if is_standby(&self.input) => Some(Reason::Unusable.because(format!(
                "Google can't back up a standby copy. Check that the active instance has the data. {without}"
            ))),
            (Ok(""), "READY") => None,
            (Ok(""), state) => {
                Some(Reason::Unusable.because(format!("Google can't back up an instance that is {state}. {without}")))
            }
            (Ok("CREATING" | "FINALIZING"), _) => {
                Some(Reason::Deleting.because(format!("Waiting for the backup {backup} to be ready.")))
            }
            (Ok(TOO_OLD), _) => Some(
                Reason::Deleting
                    .because(format!("The backup {backup} is older than this deletion. The operator makes another.")),
            ),
            (Ok(state), _) => Some(Reason::Unusable.because(format!(
                "The backup {backup} is {state}. Delete that backup, and the operator makes another. {without}"
            ))),
            (Err(why), _) => Some(why),
        };
        if self.state_of(&backup).ok().is_none_or(str::is_empty) {
            let (instance, share) = (self.input.name.to_string(), &found["fileShares"]["name"]);
            let body = json::from(
                &json!({"sourceInstance": instance, "sourceFileShare": share, "kmsKey": found["kmsKeyName"]}),
            );
            let backing_up = Change::new(Action::Add, "backup", Harmless).showing("", &backup.id);
            teardown.changes.insert(0, backing_up.sent_to(backup, Mutation::Create { body }));
        }
        teardown.holds.extend(hold.map(|why| Cause::Objection.hold(why)));
        teardown
    }

    fn write(&self, edits: &[&Set]) -> Write {
        let mut write = if let Some(found) = &self.found {
            super::edited(found.clone(), edits)
        } else {
            let mut body = build(TABLE, self.wanted.as_ref().unwrap_or(&Value::Null));
            json::object_at(&mut body, "networks").entry("modes").or_insert(json!(["MODE_IPV4"]));
            single::whole(body)
        };
        for list in SINGLES {
            write.body[list] = json!([write.body[list]]);
        }
        write
    }

    /// The backup that has to be ready before the instance is deleted. It is another after an edit, and after a cluster
    /// has had the instance again.
    fn final_backup(&self) -> Option<ResourceName> {
        let KindInput { name, owner, .. } = &self.input;
        let round = (owner.revision(), owner.outputs::<LastingOutputs>().outdated_backups);
        let id = format!("{}-final-{}", &name.id[..name.id.floor_char_boundary(48)], json::digest(&round, 8));
        let is_needed = owner.is_deleting() && owner.spec["finalBackup"] != false && super::holds_data(&self.input);
        is_needed.then(|| ResourceName { api: &BACKUPS, location: name.region().to_owned(), id, ..name.clone() })
    }

    /// Empty if there is no such backup.
    fn state_of(&self, backup: &ResourceName) -> Result<&str, Explanation> {
        let read = self.input.reads.json(&Read::Resource(backup.clone()));
        let found = read.map_err(|error| {
            Reason::CloudUnavailable.because(format!("The backup {backup} can't be read: {error}."))
        })?;
        let is_ours = text(&found["sourceInstance"])
            .ends_with(&format!("/{}/instances/{}", self.input.name.location, self.input.name.id));
        // After a restore of etcd, an object can be deleted a second time with the same UID and generation.
        let made = text(&found["createTime"]).parse::<Timestamp>().ok();
        Ok(match found {
            Value::Null => "",
            _ if !is_ours => "of another instance",
            _ if made
                .zip(self.input.owner.meta.deletion_timestamp.as_ref())
                .is_some_and(|(made, deleted)| made < deleted.0) =>
            {
                TOO_OLD
            }
            _ => text(&found["state"]),
        })
    }
}
