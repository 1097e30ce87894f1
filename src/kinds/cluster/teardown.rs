//! What deleting the cluster destroys, and whether its data may go.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Fold, body, edit::Edit, mounts, storage::guardians, tables};
use crate::{
    api::{
        annotation::DESTROY_STORAGE,
        cluster::ClusterOutputs,
        common::DeletionPolicy,
        reason::{Reason, State},
        status::{Action, Effect},
    },
    engine::{Change, Teardown, fields, words},
};

pub fn plan(fold: &Fold) -> Teardown<Edit> {
    // The nodes are asked too: after a failed update, they may outlive their entry.
    let listed = fold.census.iter().filter(|_| fold.body.is_slurm()).flat_map(super::census::Census::sets);
    let sets = fold.body.node_sets().map(|(id, _)| id).chain(listed);
    let cluster =
        Change::new(Action::Remove, "cluster", Effect::KillsJobs).showing(fold.owner.resource_id(), "").hitting(sets);
    let destroy = |path: String| Change::new(Action::Remove, path, Effect::DestroysData);
    let storage =
        data(fold).map(|(id, entry)| destroy(format!("storage/{id}")).showing(&body::resource_of(&entry), ""));
    let disks = fold
        .body
        .node_sets()
        .filter(|(_, entry)| body::has_own_disks(entry))
        .map(|(id, _)| destroy(format!("nodeSet/{id}")));
    Teardown { changes: storage.chain(disks).chain([cluster]).collect(), hold: guard(fold) }
}

/// The storage that Google destroys with the cluster. Of a create that no read shows yet, that is
/// whatever the members asked for.
fn data(fold: &Fold) -> impl Iterator<Item = (&str, Value)> {
    let asked_for = fold.storage.holders().filter(|_| !fold.exists).map(|member| {
        let entry = member.wanted.as_ref().map(|wanted| fields::build(tables::STORAGE, &wanted.wire));
        (member.id(), entry.unwrap_or_default())
    });
    let read = fold.body.storage().map(|(id, entry)| (id, entry.clone()));
    read.chain(asked_for).filter(|(_, entry)| body::holds_data(entry))
}

/// Whether the Cluster's annotation gives up this storage.
pub fn is_named_for_destruction(fold: &Fold, id: &str) -> bool {
    fold.owner.annotation(DESTROY_STORAGE).unwrap_or_default().split([',', ' ', '\n']).any(|named| named == id)
}

/// The storage behind `/home` whose object gave it up on being deleted. The consent outlives the
/// object, until another takes the entry.
pub fn released_storage(fold: &Fold) -> BTreeSet<String> {
    let earlier = fold.owner.outputs::<ClusterOutputs>().released_storage;
    let released = data(fold).map(|(id, _)| id).filter(|id| match fold.storage.holder(id) {
        Some(holder) => {
            holder.object.is_deleting() && guardians(fold, id).is_empty() && mounts::is_home(&fold.body, id)
        }
        None => earlier.contains(*id),
    });
    released.map(str::to_owned).collect()
}

fn guard(fold: &Fold) -> Option<State> {
    let released = released_storage(fold);
    let (mut protected, mut unclaimed) = (Vec::new(), Vec::new());
    for (id, _) in data(fold) {
        protected.extend(guardians(fold, id));
        let consents = match fold.storage.holder(id) {
            Some(holder) => {
                holder.object.deletion_policy().or(fold.owner.deletion_policy()) != Some(DeletionPolicy::Orphan)
            }
            None => released.contains(id),
        };
        if !consents && !is_named_for_destruction(fold, id) {
            unclaimed.push(id);
        }
    }

    let mut remedies = Vec::new();
    if !protected.is_empty() {
        remedies.push(format!("set spec.deletionProtection: false on {}", words::list(protected)));
    }
    if !unclaimed.is_empty() {
        remedies.push(format!(
            "name the orphaned or unmanaged storage in the annotation {DESTROY_STORAGE}={}",
            unclaimed.join(",")
        ));
    }
    (!remedies.is_empty()).then(|| {
        Reason::DeletionProtected.because(format!(
            "Google destroys the storage that a cluster created along with it. To give up that data, {}. \
             To keep it, set spec.deletionPolicy: Orphan, which leaves the cluster running.",
            remedies.join(", and ")
        ))
    })
}
