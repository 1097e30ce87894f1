//! A StorageResource's diff: a storage entry and its mounts.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde_json::Value;

use super::sizes;
use super::{
    ClusterKind,
    body::{self, Body, Host, mounts_in},
    edit::Edit,
    growth,
    members::{Entry, Member},
    mounts, node_sets,
    references::Reference,
    storage_rules, tables, teardown,
    wire::{self, Wanted},
};
use crate::api::object_key::ObjectKey;
use crate::engine::model::hold::Cause;
use crate::kinds::fields;
use crate::kinds::names::Location;
use crate::{
    api::{
        annotation::DESTROY_STORAGE,
        reason::{Explanation, Reason},
        status::{Action, Effect, Tenure},
        storage::{MountOn, StorageOutputs, StorageResourceSpec},
    },
    engine::model::{
        json::text,
        object::Object,
        proposal::{Change, ObjectDiff, Presence},
        reads::Reads,
        text,
    },
};

impl Entry for StorageResourceSpec {
    fn is_in(body: &Body, id: &str) -> bool {
        body.storage_entry(id).is_some()
    }

    fn validate(
        self,
        _: &Object,
        body: &Body,
        location: Location,
        _: Timestamp,
        reads: &Reads,
    ) -> Result<Wanted<Self>, Explanation> {
        if self.mount_on == MountOn::LoginNodes && self.mount_path.is_some() && !body.is_slurm() {
            return Err(Reason::InvalidSpec
                .because("The Cluster has no Slurm, and so no login nodes. Set spec.mountOn to All or Nodes."));
        }
        let mut wanted = wire::storage(self, location)?;
        if let Some((name, config)) =
            Reference::of(&wanted.wire).map(|reference| reference.config(reads)).transpose()?
        {
            wanted.wire[name] = config;
        }
        Ok(wanted)
    }

    fn conflicts(wanted: &Wanted<Self>, id: &str, body: &Body) -> Vec<String> {
        fields::diff(tables::STORAGE, &wanted.wire, body.storage_entry(id).unwrap_or_default(), &BTreeSet::new())
            .conflicts
    }
}

/// Read by itself, so that only a plain `false` gives up the data, whatever else the spec holds.
fn is_protected(object: &Object) -> bool {
    object.spec["deletionProtection"] != false
}

pub fn diffs(cluster: &ClusterKind) -> impl Iterator<Item = ObjectDiff<Edit>> {
    cluster.storage.diffs(|member| diff(cluster, member)).map(|diff| {
        // In mid-rename, the successor's protection counts although it holds nothing yet.
        let id = diff.object.resource_id();
        let doomed = cluster.storage.claimant(id).is_some_and(|claimant| claimant.object.is_deleting());
        match cluster.body.storage_entry(id).filter(|_| doomed).and_then(|entry| protection(cluster, id, entry)) {
            Some(protected) if diff.presence != Presence::Foreign || is_protected(&diff.object) => {
                ObjectDiff { holds: vec![Cause::Protection.hold(protected)], ..diff }
            }
            _ => diff,
        }
    })
}

/// The members that name this storage and protect it.
pub fn protectors(cluster: &ClusterKind, id: &str) -> Vec<ObjectKey> {
    let protected = cluster.storage.naming(id).iter().filter(|member| is_protected(&member.object));
    protected.map(|member| member.object.key()).collect()
}

fn protection(cluster: &ClusterKind, id: &str, entry: &Value) -> Option<Explanation> {
    let protectors = protectors(cluster, id);
    (body::holds_data(entry) && !protectors.is_empty()).then(|| {
        Reason::DeletionProtected.because(format!(
            "The cluster created {}, so deleting this object gives up that storage and its data. To do that, set \
             spec.deletionProtection: false on {}. To leave the storage in the cluster, set spec.deletionPolicy: \
             Orphan.",
            body::resource_of(entry),
            text::list(protectors),
        ))
    })
}

/// A failed removal can leave storage that exists although no read shows it. Any update would
/// destroy it, so the consent to that must still stand.
pub fn guard_unconfirmed(cluster: &ClusterKind, destroys: &BTreeSet<String>) -> Option<Explanation> {
    let hidden = destroys
        .iter()
        .filter_map(|path| path.strip_prefix("storage/"))
        .filter(|id| cluster.body.storage_entry(id).is_none());
    let consents = |id: &str| {
        let given_up = cluster.storage.claimant(id).is_some_and(|claimant| claimant.object.is_deleting());
        protectors(cluster, id).is_empty() && (given_up || teardown::is_named_for_destruction(cluster, id))
    };
    let id = hidden.into_iter().find(|id| !consents(id))?;
    Some(Reason::DeletionProtected.because(format!(
        "Removing the storage {id} failed. Google no longer lists it, but its data may still exist, and the next \
         change to this cluster would destroy that data. So all changes wait. To keep the data, apply a \
         StorageResource with resourceId: {id} and the same settings as before. To destroy it, set \
         spec.deletionProtection: false on its StorageResource, or annotate the Cluster with {DESTROY_STORAGE}={id}."
    )))
}

fn diff(cluster: &ClusterKind, member: &Member<StorageResourceSpec>) -> ObjectDiff<Edit> {
    let (id, entry) = (member.id(), cluster.body.storage_entry(member.id()));
    let mut diff = ObjectDiff::new(&member.object, Presence::Absent);
    if let Some(entry) = entry {
        diff.presence = Presence::Present { holds_data: body::holds_data(entry) };
    }
    let StorageOutputs { capacity_gb, requested_at, .. } = member.object.outputs();
    let mut capacity_gb = capacity_gb.filter(|_| entry.is_some());
    match (&member.wanted, entry) {
        (_, None) if member.object.is_deleting() => {}
        (_, Some(entry)) if member.object.is_deleting() => remove(cluster, member, entry, &mut diff),
        (Err(invalid), _) => diff.hold_if(Some(invalid.clone())),
        (Ok(wanted), entry) => {
            if entry.is_none() {
                let entry = fields::build(tables::STORAGE, &wanted.wire);
                let change = Change::new(Action::Add, format!("storage/{id}"), Effect::Harmless)
                    .showing("", &body::resource_of(&entry))
                    .in_project(body::project_of_new(&entry));
                let change = if body::project_of_new(&entry).is_some() && cluster.exists {
                    change.noting("requestedAt", &requested_at.unwrap_or(cluster.now))
                } else {
                    change
                };
                diff.changes.push(change.with(Edit::AddStorage(id.to_owned(), entry)));
                // No rule may keep storage from being put back, after it has vanished or its removal has failed.
                if member.object.status.common.tenure != Some(Tenure::Established)
                    && cluster.trust.unconfirmed.is_none()
                {
                    storage_rules::check(&mut diff, &wanted.wire);
                }
                diff.warnings.extend(
                    sizes::warning(&wanted.spec.config).filter(|_| member.object.status.common.tenure.is_none()),
                );
            }
            mounts::plan(cluster, member, &mut diff);
            capacity_gb = growth::plan(cluster, member, &mut diff);
            match (Reference::of(&member.object.spec), entry) {
                (Some(reference), None) => {
                    let region = text(&cluster.owner.spec["location"]);
                    diff.hold_if(reference.objection(&cluster.reads, &cluster.body, region));
                }
                (Some(reference), Some(_)) => diff.when_done = reference.trouble(&cluster.reads),
                (None, _) => {}
            }
        }
    }
    let is_fixed = diff.holds.is_empty() && mounts::is_home(&cluster.body, id);
    let movable = mounts::wanted_path(member) == Some(mounts::HOME) && !is_fixed;
    diff.report(&StorageOutputs { resource: entry.map(body::resource_of), movable, capacity_gb, requested_at });
    diff
}

fn remove(cluster: &ClusterKind, member: &Member<StorageResourceSpec>, entry: &Value, diff: &mut ObjectDiff<Edit>) {
    let (id, resource) = (member.id(), body::resource_of(entry));
    // Google can't take /home away. Waiting for the Cluster to go would deadlock ordered deletion.
    if mounts::is_home(&cluster.body, id) {
        return;
    }
    let lists_it = |set: &&Member<_>| {
        let mounts = set.live().and_then(node_sets::own_mounts).unwrap_or_default();
        mounts_in(&mounts).any(|(storage, _)| storage == id)
    };
    let users: Vec<_> = cluster.node_sets.claimants().filter(lists_it).map(|set| set.object.key()).collect();
    if !users.is_empty() {
        let message =
            format!("This storage is still in spec.{} of {}. Remove it there.", node_sets::MOUNTS, text::list(users));
        diff.hold_if(Some(Reason::WaitingForStorage.because(message)));
    }

    let sets = cluster.body.node_sets().map(|(set, _)| set);
    let mounted_on: Vec<_> =
        sets.filter(|set| cluster.body.mount_of(id, &Host::NodeSet((*set).to_owned())).is_some()).collect();
    let effect = match (body::holds_data(entry), mounted_on.is_empty()) {
        (true, _) => Effect::DestroysData,
        (false, false) => Effect::KillsJobs,
        (false, true) => Effect::Harmless,
    };
    let change = Change::new(Action::Remove, format!("storage/{id}"), effect)
        .showing(&resource, "")
        .in_project(body::project_of_made(entry));
    diff.changes.push(change.hitting(mounted_on).with(Edit::RemoveStorage(id.to_owned())));
}
