//! What deleting the cluster destroys, and whether its data may go.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{ClusterKind, body, edit::Edit, mounts, storage::protectors, tables};
use crate::{
    api::{
        annotation::DESTROY_STORAGE,
        cluster::ClusterOutputs,
        common::DeletionPolicy,
        reason::{Explanation, Reason},
        status::{Action, Effect},
    },
    engine::model::{
        diff::{Change, Teardown},
        fields, text,
    },
};

pub fn plan(family: &ClusterKind) -> Teardown<Edit> {
    // The nodes are asked too: after a failed update, they may outlive their entry.
    let listed =
        family.node_summary.iter().filter(|_| family.body.is_slurm()).flat_map(super::node_summary::NodeSummary::sets);
    let sets = family.body.node_sets().map(|(id, _)| id).chain(listed);
    let cluster =
        Change::new(Action::Remove, "cluster", Effect::KillsJobs).showing(family.owner.resource_id(), "").hitting(sets);
    let destroy = |path: String| Change::new(Action::Remove, path, Effect::DestroysData);
    let storage =
        data(family).map(|(id, entry)| destroy(format!("storage/{id}")).showing(&body::resource_of(&entry), ""));
    let disks = family
        .body
        .node_sets()
        .filter(|(_, entry)| body::has_own_disks(entry))
        .map(|(id, _)| destroy(format!("nodeSet/{id}")));
    Teardown { changes: storage.chain(disks).chain([cluster]).collect(), hold: guard(family) }
}

/// The storage that Google destroys with the cluster. Of a create that no read shows yet, that is
/// whatever the members asked for.
fn data(family: &ClusterKind) -> impl Iterator<Item = (&str, Value)> {
    let asked_for = family.storage.holders().filter(|_| !family.exists).map(|member| {
        let entry = member.wanted.as_ref().map(|wanted| fields::build(tables::STORAGE, &wanted.wire));
        (member.id(), entry.unwrap_or_default())
    });
    let read = family.body.storage().map(|(id, entry)| (id, entry.clone()));
    read.chain(asked_for).filter(|(_, entry)| body::holds_data(entry))
}

/// Whether the Cluster's annotation gives up this storage.
pub fn is_named_for_destruction(family: &ClusterKind, id: &str) -> bool {
    family.owner.annotation(DESTROY_STORAGE).unwrap_or_default().split([',', ' ', '\n']).any(|named| named == id)
}

/// The storage behind `/home` whose object gave it up on being deleted. The consent outlives the
/// object, until another takes the entry.
pub fn released_storage(family: &ClusterKind) -> BTreeSet<String> {
    let earlier = family.owner.outputs::<ClusterOutputs>().released_storage;
    let released = data(family).map(|(id, _)| id).filter(|id| match family.storage.holder(id) {
        Some(holder) => {
            holder.object.is_deleting() && protectors(family, id).is_empty() && mounts::is_home(&family.body, id)
        }
        None => earlier.contains(*id),
    });
    released.map(str::to_owned).collect()
}

fn guard(family: &ClusterKind) -> Option<Explanation> {
    let released = released_storage(family);
    let (mut protected, mut unclaimed) = (Vec::new(), Vec::new());
    for (id, _) in data(family) {
        protected.extend(protectors(family, id));
        let consents = match family.storage.holder(id) {
            Some(holder) => {
                holder.object.deletion_policy().or(family.owner.deletion_policy()) != Some(DeletionPolicy::Orphan)
            }
            None => released.contains(id),
        };
        if !consents && !is_named_for_destruction(family, id) {
            unclaimed.push(id);
        }
    }

    let mut remedies = Vec::new();
    if !protected.is_empty() {
        remedies.push(format!("set spec.deletionProtection: false on {}", text::list(protected)));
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
