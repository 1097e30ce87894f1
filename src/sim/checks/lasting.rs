//! The Data invariant for storage that has an API of its own: Filestore, Lustre and Bucket, and the growth of /home.

use jiff::Timestamp;
use serde_json::Value;

use super::{
    Checked, Checker, FRESH,
    Invariant::{Data, Ownership},
    Objects, RECENT, Request, cluster, namers,
};
use crate::sim::{
    call::{Call, now, text},
    catalogue::{CLUSTER, FILESTORE, HOME_INSTANCE, Kind, LASTING, STORAGE, Stored, capacity},
    cloud::{Cloud, Progress},
};

impl Checker {
    pub(super) fn check_lasting(&self, call: &Call, request: &Request, cloud: &Cloud, is_overtaken: bool) -> Checked {
        let kind = Kind::called(&call.path);
        for storage in LASTING.into_iter().filter(|storage| request.attaches(storage.resource().1) && !is_overtaken) {
            let real = cloud.real(storage);
            let is_usable = real.is_object() && ["", "READY", "ACTIVE"].contains(&text(&real["state"]));
            let is_excused = self.pasts.get(storage.url).is_some_and(|past| past.has_vanished);
            Data.needs(is_usable || is_excused, || format!("{} is attached, and is not usable", storage.url))?;
        }
        if !LASTING.contains(&kind) {
            return Ok(());
        }
        let id = kind.resource().1;
        Data.needs(!call.path.contains("/o/"), || "a bucket is emptied".into())?;
        let is_given_up =
            |objects: &Objects| namers(objects, kind, id).any(|object| object["spec"]["deletionProtection"] == false);
        let lifts_the_flag = call.parameter("updateMask").contains("deletionProtectionEnabled")
            && call.body["deletionProtectionEnabled"] != true;
        Data.needs(!lifts_the_flag || self.within(RECENT, is_given_up), || "Google's protection is lifted".into())?;
        if call.method != "DELETE" {
            return Ok(());
        }

        let ours = self.pasts.get(CLUSTER.url).and_then(|past| past.our_operation.as_ref());
        let is_on_its_way =
            ours.is_some_and(|(url, request)| request.attaches(id) && cloud.progress(url) == Progress::Running);
        let is_attached = |cluster: Value| STORAGE.entries(&cluster).contains_key(id);
        let is_hidden = self.has_forgotten(CLUSTER) && !is_attached(cloud.shown(CLUSTER));
        let is_excused = is_hidden || self.has_forgotten(CLUSTER) && self.is_disturbed(CLUSTER, now() - RECENT, cloud);
        Data.needs(!is_on_its_way && !is_attached(cloud.real(CLUSTER)) || is_excused, || {
            format!("{} is deleted while the cluster has it", kind.url)
        })?;

        let time = |time: &str| time.parse::<Timestamp>().ok();
        let state = cloud.get("/control/state");
        let backups = state["resources"].as_object().unwrap().iter().filter(|(name, _)| name.contains("/backups/"));
        let is_backed_up = |objects: &Objects| {
            namers(objects, kind, id).filter(|object| object.is_deleting()).any(|object| {
                let is_final = |backup: &Value| {
                    backup["state"] == "READY"
                        && time(text(&backup["createTime"])) >= time(object.meta("deletionTimestamp"))
                };
                object["spec"]["finalBackup"] == false || backups.clone().any(|(_, backup)| is_final(backup))
            })
        };
        let holds_data = kind == FILESTORE && self.pasts[kind.url].was_usable && !is_overtaken;
        Data.needs(!holds_data || self.within(FRESH, is_backed_up), || "the Filestore is deleted with no backup".into())
    }

    /// A backup is made only for a deletion, and /home is only ever grown to a size that its spec asks for.
    pub(super) fn check_elsewhere(&self, call: &Call, cloud: &Cloud) -> Checked {
        let is_active = |owner: &Value| owner["spec"]["paused"] != true && owner["spec"]["mode"] != "Observe";
        if call.path != HOME_INSTANCE {
            let is_wanted = |objects: &Objects| {
                namers(objects, FILESTORE, "share").any(|object| object.is_deleting() && is_active(object))
            };
            return Data.needs(call.method == "POST" && self.within(RECENT, is_wanted), || {
                format!("{} of a backup", call.method)
            });
        }
        let size = capacity(&call.body);
        let is_wanted = |objects: &Objects| {
            is_active(cluster(objects)) && namers(objects, STORAGE, "home").any(|home| capacity(&home["spec"]) == size)
        };
        Ownership.needs(call.method == "PATCH" && self.within(RECENT, is_wanted), || {
            format!("nobody asked for a /home of {size}")
        })?;
        Data.needs(size >= capacity(&cloud.get(HOME_INSTANCE)), || "/home is shrunk".into())
    }
}
