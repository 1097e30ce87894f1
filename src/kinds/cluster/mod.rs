//! Cluster, NodeSet and StorageResource: three kinds that make one cloud object. All pure.
//!
//! Each object's `ObjectDiff` is found against the cluster as just read (`own`, `node_sets`, `storage`).
//! The engine picks the diffs that may go, and `edit` makes their edits to that same read. An entry
//! that no edit names is therefore never touched.

mod admission;
mod api_versions;
mod body;
mod bounds;
mod compare;
mod edit;
mod effects;
mod export;
pub(super) mod gpus;
mod growth;
mod harm;
mod hidden_fields;
mod jobs;
mod last_jobs;
mod limits;
mod members;
mod mounts;
pub mod needed_versions;
mod needs;
mod node_sets;
mod node_summary;
mod outlook;
mod own;
mod partitions;
#[cfg(test)]
mod properties;
mod published;
mod references;
mod reservations;
mod room;
mod scaling;
mod sizes;
mod storage;
mod storage_rules;
mod tables;
mod teardown;
mod wire;

pub use self::node_summary::Node as ListedNode;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use jiff::Timestamp;
use kube::api::ApiResource;

pub use self::room::renewal;
use self::{
    api_versions::Views,
    body::Body,
    edit::Edit,
    members::MembersById,
    node_summary::NodeSummary,
    references::Reference,
    room::{cordon, reserve, roll, slurm_set},
    wire::Wanted,
};
pub use super::cluster_director::API;
use super::{
    registration::Registration,
    storage::{filestore, lustre},
};
use crate::kinds::names::Location;
use crate::{
    api::{
        cluster::{Cluster, ClusterOutputs, ClusterSpec, HiddenFields},
        node_set::{NodeSet, NodeSetSpec},
        object_key::ObjectKey,
        reason::Explanation,
        storage::{StorageResource, StorageResourceSpec},
    },
    engine::model::{
        cordon::{Cleared, Cordoning, Uncordon},
        family::{Kinds, PerObject},
        hold::Hold,
        kind::{Kind, KindInfo, KindInput, NodesInfo},
        object::Object,
        order::{Order, Request, Write},
        outlook::Outlook,
        proposal::{Impact, Proposal, Replacement, Workload},
        reads::{Read, Reads},
        trust::Trust,
    },
    gcp::{self, ResourceName},
    slurm,
};

pub const KIND: Registration = Registration {
    export_reads: |name, _| api_versions::all_reads(name).collect(),
    ..Registration::of::<ClusterKind>(
        &[
            ("Cluster", admission::cluster_definition),
            ("NodeSet", admission::node_set_definition),
            ("StorageResource", admission::storage_definition),
        ],
        |name, cluster, reads| {
            export::drafts(
                name,
                Views::new(name, Some(&cluster.clone().into()), reads, false).merged.as_deref().unwrap_or(cluster),
            )
        },
        needs::gather,
    )
};

pub struct ClusterKind {
    name: ResourceName,
    owner: Arc<Object>,
    wanted: Result<Wanted<ClusterSpec>, Explanation>,
    exists: bool,
    trust: Trust,
    now: Timestamp,
    /// The cluster as just read or, if there is none, what the Cluster alone would create.
    body: Body,
    views: Views,
    hidden_fields: HiddenFields,
    node_summary: Result<Arc<NodeSummary>, gcp::Error>,
    /// Reservations, the machine types whose GPUs are not known here, the objects that storage refers to, and instances that are grown.
    reads: Reads,
    has_known_of_unexpected_order: bool,
    last_jobs: last_jobs::LastJobs,
    slurm_state: Result<slurm::state::State, slurm_set::Unseen>,
    renewals: renewal::Renewals,
    node_sets: MembersById<NodeSetSpec>,
    storage: MembersById<StorageResourceSpec>,
}

fn kinds() -> Kinds {
    let members = [ApiResource::erase::<NodeSet>(&()), ApiResource::erase::<StorageResource>(&())];
    let check_known = |object: &Object| match &*object.kind.kind {
        "NodeSet" => object.check_known::<NodeSetSpec>(),
        "StorageResource" => object.check_known::<StorageResourceSpec>(),
        _ => object.check_known::<ClusterSpec>(),
    };
    Kinds { members: members.map(Arc::new).into(), check_known, ..Kinds::only::<Cluster>() }
}

fn nodes_of(name: &ResourceName) -> Read {
    Read::Summary(name.clone(), "nodes")
}

impl Kind for ClusterKind {
    type Edit = Edit;

    const INFO: KindInfo = KindInfo {
        other_apis: &[&filestore::API, &lustre::API],
        nodes: Some(NodesInfo {
            summary: || Box::new(NodeSummary::default()),
            live_outputs: &["nodes", "idleGpus", "lastJobs", "drain", "rollout", "renewals", "reservation", "writers"],
            counts: &["nodes", "idleGpus"],
            uncordon: Uncordon { command: cordon::release_all, output: "drain" },
        }),
        ..KindInfo::new(kinds, &[&API], || {
            super::fields::hidden(&[
                tables::CLUSTER,
                tables::NETWORK,
                tables::COMPUTE,
                tables::SLURM_NODE_SET,
                tables::GROUP,
                tables::STORAGE,
            ])
        })
    };

    fn new(KindInput { name, owner, members, cloud, reads, trust, now, idle_period }: KindInput) -> Self {
        let location = Location { project: &name.project, region: &name.location, zone: None };
        let (exists, stored) = (cloud.is_some(), owner.outputs::<ClusterOutputs>());
        let hidden_fields = hidden_fields::recall(stored.hidden_fields, &trust, cloud.as_deref());
        let may_hide_fields = hidden_fields::may_exist(&hidden_fields, &owner, members.iter().map(|member| &**member));
        let views = Views::new(&name, cloud.as_ref(), &reads, may_hide_fields);
        let wanted = owner.read().and_then(|spec| wire::cluster(spec, location));
        let body = Body(
            views.merged.clone().or_else(|| wanted.as_ref().ok().map(own::new_body).map(Arc::new)).unwrap_or_default(),
        );
        let location = Location { zone: body.zone(), ..location };
        let cluster = Self {
            node_sets: MembersById::gather::<NodeSet>(&members, &body, location, now, &reads),
            storage: MembersById::gather::<StorageResource>(&members, &body, location, now, &reads),
            node_summary: if exists { reads.summary(&nodes_of(&name)) } else { Ok(Arc::default()) },
            last_jobs: BTreeMap::new(),
            slurm_state: slurm_set::state(&name, &body, &reads),
            renewals: BTreeMap::new(),
            has_known_of_unexpected_order: exists && stored.unexpected_node_order,
            name,
            owner,
            wanted,
            exists,
            trust,
            now,
            body,
            views,
            hidden_fields,
            reads,
        };
        Self { last_jobs: last_jobs::recall(&cluster, idle_period), renewals: renewal::recall(&cluster), ..cluster }
    }

    fn reads(&self) -> Result<BTreeSet<Read>, gcp::Error> {
        let in_compute_engine = reservations::reads(self).chain(gpus::reads(self)).map(Read::Compute);
        let referred_to = self.storage.all().filter_map(|member| Some(Reference::of(&member.object.spec)?.lookup()));
        let mut reads: BTreeSet<_> =
            in_compute_engine.chain(referred_to).chain(growth::reads(self)).chain(published::reads(self)).collect();
        reads.extend(self.exists.then(|| nodes_of(&self.name)).into_iter().chain(needed_versions::reads(self)?));
        reads.extend(renewal::reads(self));
        let is_rolling = self.renewals.keys().any(|set| roll::is_wanted(self, set));
        if is_rolling || !self.trust.cordons.is_empty() || reserve::may_be_needed(self) {
            reads.extend(slurm_set::read(&self.name, &self.body));
        }
        // Whether an update could wipe something is known only once the rest has been read.
        if reads.iter().all(|read| self.reads.has(read)) && hidden_fields::needs_every_version(self) {
            reads.extend(api_versions::all_reads(&self.name));
        }
        Ok(reads)
    }

    fn propose(&self) -> Proposal<Edit> {
        let members = storage::diffs(self).chain(self.node_sets.diffs(|member| node_sets::diff(self, member)));
        let mut owner = harm::weigh(self, own::diff(self));
        hidden_fields::report(self, &mut owner);
        let mut members: Vec<_> = members.map(|diff| harm::weigh(self, diff)).collect();
        bounds::hold(self, &mut members);
        Proposal {
            diffs: PerObject { owner, members },
            replacement: self.trust.is_beyond_repair().then(Replacement::of_leftovers),
            teardown: teardown::plan(self),
        }
    }

    fn workload(&self, Impact { hits, unconfirmed_losses }: &Impact) -> Workload {
        let reports_jobs = self.body.is_slurm() && self.node_summary.is_ok() && !hits.0.is_empty();
        Workload {
            busy: reports_jobs.then(|| jobs::busy(self, &hits.0)),
            jobs: jobs::in_the_way(self, hits),
            protected_loss: storage::guard_unconfirmed(self, unconfirmed_losses)
                .or_else(|| harm::guard_unconfirmed(self)),
        }
    }

    fn hold_together(&self, free: &BTreeSet<ObjectKey>) -> BTreeMap<ObjectKey, Explanation> {
        let mut held = reservations::waiting_for_a_shrink(self, free);
        held.extend(scaling::behind_a_failed_scale_up(self, free));
        held.extend(limits::exceeding(self, |key| free.contains(key) && !held.contains_key(key)));
        held
    }

    fn cordon(&self, cleared: &Cleared) -> Cordoning {
        cordon::plan(self, cleared)
    }

    fn request(&self, order: &Order<Edit>) -> Result<Request, Hold> {
        let usual = order.request(|edits| self.write(edits));
        hidden_fields::routed(self, Request { resizes: scaling::resizes(self, &order.changes), ..usual })
    }

    fn outlook(&self, edits: &[&Edit]) -> Outlook {
        outlook::of(self, edits)
    }
}

impl ClusterKind {
    fn write(&self, edits: &[&Edit]) -> Write {
        let body = edit::apply(self, edits);
        let mut mask = body.differences(if self.exists { &self.body.0 } else { &serde_json::Value::Null });
        // What a failed create leaves is finished with an update, however little it has to say.
        mask.extend((!self.exists).then(|| API.labels_at.to_owned()));
        Write { body: Arc::unwrap_or_clone(body.0), mask }
    }
}
