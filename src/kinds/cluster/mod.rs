//! Cluster, NodeSet and StorageResource: three kinds folded into one cloud object. All pure.
//!
//! Each object's `Part` is found against the cluster as just read (`own`, `node_sets`, `storage`).
//! The engine picks the parts that may go, and `edit` makes their edits to that same read. An entry
//! that no edit names is therefore never touched.

mod admission;
mod body;
mod census;
mod compare;
mod edit;
mod export;
mod mounts;
mod node_sets;
mod own;
#[cfg(test)]
mod properties;
mod roster;
mod sizes;
mod storage;
mod tables;
mod teardown;
mod wire;

use std::{collections::BTreeSet, sync::Arc};

pub use admission::crds;
use kube::api::ApiResource;
use serde_json::Value;

use self::{
    body::Body,
    census::Census,
    edit::Edit,
    roster::Roster,
    wire::{Place, Wanted},
};
use crate::{
    api::{
        cluster::{Cluster, ClusterSpec},
        ledger::Reach,
        node_set::{NodeSet, NodeSetSpec},
        reason::State,
        storage::{StorageResource, StorageResourceSpec},
    },
    engine::{Busy, Draft, Kind, Kinds, Object, Part, Replacement, Scene, Teardown, Write, fields::Field, json},
    gcp::{self, Api, Companion, Operations, Places, Relabelling, ResourceName, Versions},
};

const API: Api = Api {
    service: "hypercomputecluster",
    version: "v1beta",
    places: Places::Regions,
    within: None,
    collection: "clusters",
    id_parameter: Some("clusterId"),
    read_parameters: &[],
    takes_request_ids: true,
    tries_updates: false,
    operations: Operations::Standard,
    labels_at: "labels",
    relabelling: Relabelling::Harmless,
    is_busy: |cluster| cluster["reconciling"] == true,
    volatile: &["updateTime", "reconciling"],
    versions: Versions {
        others: &["v1", "v1alpha"],
        replaced_whole: &[
            body::NODE_SETS,
            body::PARTITIONS,
            body::LOGIN_NODES,
            body::GROUPS,
            body::EXISTING_INSTANCES,
            body::COMPUTE,
            body::STORAGE,
        ],
        lacks: &[
            ("v1beta", &["nodeSets.serviceAccount", "loginNodes.serviceAccount"]),
            (
                "v1",
                &[
                    "*.networkTags",
                    "bootDisk.storagePools",
                    "nodeSets.resourcePolicyConfig",
                    "newReservedInstances.reservationBlock",
                    "newReservedInstances.reservationSubBlock",
                    "config.existingNfs",
                    "orchestrator.computeEngine",
                ],
            ),
        ],
        outputs: &["effectiveImage", "effectiveControllerVersion", "enabledHealthChecks", "statuses"],
    },
};

pub struct Fold {
    owner: Arc<Object>,
    wanted: Result<Wanted<ClusterSpec>, State>,
    exists: bool,
    is_beyond_repair: bool,
    /// The cluster as just read or, if there is none, what the Cluster alone would create.
    body: Body,
    census: Result<Census, gcp::Error>,
    node_sets: Roster<NodeSetSpec>,
    storage: Roster<StorageResourceSpec>,
}

impl Kind for Fold {
    type Edit = Edit;
    type Survey = Census;

    const APIS: &[&Api] = &[&API];
    const TABLES: &[&[Field]] =
        &[tables::CLUSTER, tables::NETWORK, tables::COMPUTE, tables::SLURM_NODE_SET, tables::GROUP, tables::STORAGE];

    fn kinds() -> Kinds {
        let members = [ApiResource::erase::<NodeSet>(&()), ApiResource::erase::<StorageResource>(&())];
        Kinds { owner: ApiResource::erase::<Cluster>(&()).into(), members: members.map(Arc::new).into() }
    }

    fn companions(_: &Value, _: &Value) -> Vec<Companion> {
        vec![Companion::Within("nodes")]
    }

    fn version_for(object: &Object) -> Option<&'static str> {
        let has = |path: &&str| {
            !json::get(&object.spec, path).is_null()
                || object.status.common.declared.iter().any(|old| old.starts_with(path))
        };
        ["slurm.serviceAccount", "slurm.loginNodes.serviceAccount"].iter().any(has).then_some("v1")
    }

    fn warnings(object: &Object) -> Vec<String> {
        Vec::from_iter(object.read().ok().and_then(|spec: StorageResourceSpec| sizes::warning(&spec.config)))
    }

    fn tally(census: &mut Census, node: &Value) {
        census.add(node);
    }

    fn draft(name: &ResourceName, cluster: &Value) -> Vec<Draft> {
        export::drafts(name, cluster)
    }

    fn study(Scene { name, owner, members, cloud, survey, ledger, .. }: Scene<Census>) -> Self {
        let place = Place { project: &name.project, region: &name.location, zone: None };
        let wanted = owner.read().and_then(|spec| wire::cluster(spec, place));
        let exists = cloud.is_some();
        let body = Body(cloud.or_else(|| wanted.as_ref().ok().map(own::new_body)).unwrap_or_default());
        let place = Place { zone: body.zone(), ..place };
        let node_sets = Roster::gather::<NodeSet>(&members, &body, place);
        let storage = Roster::gather::<StorageResource>(&members, &body, place);
        Self {
            owner,
            wanted,
            exists,
            is_beyond_repair: ledger.is_beyond_repair(),
            body,
            census: survey,
            node_sets,
            storage,
        }
    }

    fn own_part(&self) -> Part<Edit> {
        own::part(self)
    }

    fn member_parts(&self) -> Vec<Part<Edit>> {
        storage::parts(self).chain(self.node_sets.parts(|member| node_sets::part(self, member))).collect()
    }

    fn replacement(&self) -> Option<Replacement> {
        self.is_beyond_repair.then(Replacement::of_leftovers)
    }

    fn teardown(&self) -> Teardown<Edit> {
        teardown::plan(self)
    }

    fn write(&self, edits: &[&Edit]) -> Write {
        let body = edit::apply(self, edits);
        let mut mask = body.differences(if self.exists { &self.body.0 } else { &Value::Null });
        // What a failed create leaves is finished with an update, however little it has to say.
        mask.extend((!self.exists).then(|| API.labels_at.to_owned()));
        Write { body: body.0, mask }
    }

    fn busy(&self, sets: &BTreeSet<String>) -> Option<Busy> {
        (self.body.is_slurm() && self.census.is_ok() && !sets.is_empty()).then(|| census::busy(self, sets))
    }

    fn objection(&self, reach: &Reach) -> Option<State> {
        storage::guard_unconfirmed(self, &reach.destroys).or_else(|| census::jobs(self, &reach.at_stake))
    }
}
