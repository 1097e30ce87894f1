//! What deleting the cluster destroys, and whether its data may go.

use std::collections::BTreeSet;

use super::{Fold, body, edit::Edit, mounts, storage::is_protected};
use crate::{
    api::{
        annotation::DESTROY_STORAGE,
        cluster::ClusterOutputs,
        common::DeletionPolicy,
        reason::{Reason, State},
        status::{Action, Effect},
    },
    engine::{Change, Teardown, words},
};

pub fn plan(fold: &Fold) -> Teardown<Edit> {
    // The nodes are asked too: after a failed update, they may outlive their entry.
    let listed = fold.census.iter().filter(|_| fold.body.is_slurm()).flat_map(super::census::Census::sets);
    let sets = fold.body.node_sets().map(|(id, _)| id).chain(listed);
    let cluster =
        Change::new(Action::Remove, "cluster", Effect::KillsJobs).showing(fold.owner.resource_id(), "").hitting(sets);
    let destroy = |path: String| Change::new(Action::Remove, path, Effect::DestroysData);
    let storage = data(fold).map(|(id, entry)| destroy(format!("storage/{id}")).showing(&body::resource_of(entry), ""));
    let disks = fold
        .body
        .node_sets()
        .filter(|(_, entry)| body::has_own_disks(entry))
        .map(|(id, _)| destroy(format!("nodeSet/{id}")));
    Teardown { changes: storage.chain(disks).chain([cluster]).collect(), hold: guard(fold) }
}

/// The storage that Google destroys with the cluster.
fn data(fold: &Fold) -> impl Iterator<Item = (&str, &serde_json::Value)> {
    fold.body.storage().filter(|(_, entry)| body::holds_data(entry))
}

/// The storage behind `/home` whose object gave it up on being deleted. The consent outlives the
/// object, until another takes the entry.
pub fn released_storage(fold: &Fold) -> BTreeSet<String> {
    let earlier = fold.owner.outputs::<ClusterOutputs>().released_storage;
    let released = data(fold).map(|(id, _)| id).filter(|id| match fold.storage.holder(id) {
        Some(holder) => holder.object.is_deleting() && !is_protected(&holder.object) && mounts::is_home(&fold.body, id),
        None => earlier.contains(*id),
    });
    released.map(str::to_owned).collect()
}

fn guard(fold: &Fold) -> Option<State> {
    let released = released_storage(fold);
    let named: BTreeSet<_> =
        fold.owner.annotation(DESTROY_STORAGE).unwrap_or_default().split([',', ' ', '\n']).collect();
    let (mut protected, mut unclaimed) = (Vec::new(), Vec::new());
    for (id, _) in data(fold) {
        let guardians = fold.storage.naming(id).iter().filter(|member| is_protected(&member.object));
        protected.extend(guardians.map(|member| member.object.title()));
        let consents = match fold.storage.holder(id) {
            Some(holder) => {
                holder.object.deletion_policy().or(fold.owner.deletion_policy()) != Some(DeletionPolicy::Orphan)
            }
            None => released.contains(id),
        };
        if !consents && !named.contains(id) {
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
