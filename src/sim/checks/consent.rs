//! With the default `approval`, harm that is a side effect, or that comes with no edit, needs an approval.

use serde_json::Value;

use super::{
    Checked, Checker, FRESH,
    Invariant::{Consent, Data},
    Objects,
    change::Change,
    namers,
    requests::writer,
    size,
};
use crate::sim::{
    call::{at, items, now},
    catalogue::{CLUSTER, GROUPS, Kind, NODE_SET, POOL, Stored, WITH_DISKS},
    cloud::Cloud,
};

impl Checker {
    pub(super) fn note_size(&mut self, object: &Value) {
        let spec = &object["spec"];
        let sizes = items(&spec["schedules"]).iter().chain([spec]).filter_map(|part| part["replicas"].as_u64());
        let asked = sizes.chain(spec["nodeCount"].as_u64()).max().map(|size| u32::try_from(size).unwrap());
        let most = self.most_asked.entry(object.meta("uid").to_owned()).or_default();
        *most = match asked {
            Some(asked) if object.reason() == "UpToDate" => asked,
            Some(asked) => asked.max(*most),
            // Whatever size it is given next is an edit of the size that it has.
            None => u32::MAX,
        };
    }

    pub(super) fn check_consent(&self, change: &Change, (owner, mark): (&Kind, &str), cloud: &Cloud) -> Checked {
        let is_group = change.kind == NODE_SET && at(&cloud.real(CLUSTER), GROUPS).is_object();
        let nodes = size(change.real.as_ref().and_then(|real| real.get("size")));
        let is_empty = (is_group || change.kind == POOL) && nodes == 0;
        // The Jobs invariant guards Slurm's nodes, and Data guards what is deleted.
        if !change.disrupts() || change.after.is_none() || change.kind == NODE_SET && !is_group || is_empty {
            return Ok(());
        }
        let loses_disks = is_group && change.id == WITH_DISKS;
        let is_unprotected = |objects: &Objects| {
            namers(objects, NODE_SET, &change.id).any(|set| set["spec"]["deletionProtection"] != true)
        };
        Data.needs(!loses_disks || self.within(FRESH, is_unprotected), || {
            format!("the disks of {} are protected", change.title())
        })?;
        if change.kind == CLUSTER && !self.has_known_job(cloud) {
            return Ok(());
        }
        let is_count = !loses_disks && change.fields().all(|(field, ..)| ["size", "label"].contains(&field));
        let is_allowed = |objects: &Objects| {
            writer(objects, owner, mark).any(|boss| {
                let mut found = namers(objects, change.kind, &change.id)
                    .filter(|object| change.kind.is_member() || *object == boss);
                found.any(|object| {
                    object["spec"].get("approval").unwrap_or(&boss["spec"]["approval"]) == "Never"
                        || is_count && self.most_asked.get(object.meta("uid")).is_some_and(|most| nodes <= *most)
                        || self.consents(object, "approve")
                })
            })
        };
        Consent.needs(self.within(FRESH, is_allowed), || {
            format!("nobody agreed to the harm to {}: {:?} to {:?}", change.title(), change.before, change.after)
        })
    }

    /// Whether a job runs that the last listing of nodes could have shown, or that no fresh listing has looked for.
    fn has_known_job(&self, cloud: &Cloud) -> bool {
        let (began, ended) = self.listing.1;
        self.jobs.iter().any(|((set, number), started)| {
            (*started < began || now() - ended > FRESH) && cloud.nodes(set).get(number).is_some_and(super::is_busy)
        })
    }
}
