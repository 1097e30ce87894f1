//! A StorageResource's part: a storage entry and its mounts.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    Fold,
    body::{self, Body, Host, mounts_in},
    edit::Edit,
    mounts, node_sets,
    roster::{Entry, Member},
    tables,
    wire::{self, Place, Wanted},
};
use crate::{
    api::{
        reason::{Reason, State},
        status::{Action, Effect},
        storage::{MountOn, StorageOutputs, StorageResourceSpec},
    },
    engine::{Change, Object, Part, Presence, fields, words},
};

impl Entry for StorageResourceSpec {
    fn is_in(body: &Body, id: &str) -> bool {
        body.storage_entry(id).is_some()
    }

    fn validate(self, _: &str, body: &Body, place: Place) -> Result<Wanted<Self>, State> {
        if self.mount_on == MountOn::LoginNodes && self.mount_path.is_some() && !body.is_slurm() {
            return Err(Reason::InvalidSpec
                .because("The Cluster has no Slurm, and so no login nodes. Set spec.mountOn to All or Nodes."));
        }
        wire::storage(self, place)
    }

    fn conflicts(wanted: &Wanted<Self>, id: &str, body: &Body) -> Vec<String> {
        fields::diff(tables::STORAGE, &wanted.wire, body.storage_entry(id).unwrap_or_default(), &BTreeSet::new())
            .conflicts
    }
}

/// Read by itself, so that only a plain `false` gives up the data, whatever else the spec holds.
pub fn is_protected(object: &Object) -> bool {
    object.spec["deletionProtection"] != false
}

pub fn part(fold: &Fold, member: &Member<StorageResourceSpec>) -> Part<Edit> {
    let (id, entry) = (member.id(), fold.body.storage_entry(member.id()));
    let mut part = Part::new(&member.object, Presence::Absent);
    if let Some(entry) = entry {
        part.presence = Presence::Present { holds_data: body::holds_data(entry) };
        part.report(&StorageOutputs { resource: Some(body::resource_of(entry)) });
    }
    match (&member.wanted, entry) {
        (_, None) if member.object.is_deleting() => {}
        (_, Some(entry)) if member.object.is_deleting() => remove(fold, member, entry, &mut part),
        (Err(invalid), _) => part.hold = Some(invalid.clone()),
        (Ok(wanted), entry) => {
            if entry.is_none() {
                let entry = fields::build(tables::STORAGE, &wanted.wire);
                let change = Change::new(Action::Add, format!("storage/{id}"), Effect::Harmless)
                    .showing("", &body::resource_of(&entry));
                part.changes.push(change.with(Edit::AddStorage(id.to_owned(), entry)));
            }
            mounts::plan(fold, member, &mut part);
        }
    }
    part
}

fn remove(fold: &Fold, member: &Member<StorageResourceSpec>, entry: &Value, part: &mut Part<Edit>) {
    let (id, resource) = (member.id(), body::resource_of(entry));
    if body::holds_data(entry) && is_protected(&member.object) {
        part.hold = Some(Reason::DeletionProtected.because(format!(
            "Deleting this gives up {resource} and its data, which the cluster created. Set \
             spec.deletionProtection: false to do that, or spec.deletionPolicy: Orphan to leave it in the cluster."
        )));
    }
    // Google can't take /home away. Waiting for the Cluster to go would deadlock ordered deletion.
    if mounts::is_home(&fold.body, id) {
        return;
    }
    let lists_it = |set: &&Member<_>| {
        let mounts = set.live().and_then(node_sets::own_mounts).unwrap_or_default();
        mounts_in(&mounts).any(|(storage, _)| storage == id)
    };
    let users: Vec<_> = fold.node_sets.holders().filter(lists_it).map(|set| set.object.title()).collect();
    if part.hold.is_none() && !users.is_empty() {
        let message = format!("It is still in spec.{} of {}. Remove it there.", node_sets::MOUNTS, words::list(users));
        part.hold = Some(Reason::WaitingForStorage.because(message));
    }

    let sets = fold.body.node_sets().map(|(set, _)| set);
    let mounted_on: Vec<_> =
        sets.filter(|set| fold.body.mount_of(id, &Host::NodeSet((*set).to_owned())).is_some()).collect();
    let effect = match (body::holds_data(entry), mounted_on.is_empty()) {
        (true, _) => Effect::DestroysData,
        (false, false) => Effect::KillsJobs,
        (false, true) => Effect::Harmless,
    };
    let change = Change::new(Action::Remove, format!("storage/{id}"), effect).showing(&resource, "");
    part.changes.push(change.hitting(mounted_on).with(Edit::RemoveStorage(id.to_owned())));
}
