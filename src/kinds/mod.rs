//! The kinds: a module each, and the list of their CRDs.

mod admission;
mod batch_job;
pub mod cluster;
mod gke_node_pool;
pub mod lasting;
mod names;
mod solo;
mod spellings;
mod tpu_node;
mod tpu_queued_resource;
mod vmware_admin_cluster;

use kube::CustomResourceExt;
use serde_json::Value;

use crate::{
    api::{provider_config::ProviderConfig, schema},
    engine::{
        model::{fields::Field, json},
        plan::any_kind::AnyKind,
    },
};

/// The kinds that have a cloud resource of their own.
pub static KINDS: [AnyKind; 9] = [
    AnyKind::of::<cluster::ClusterKind>(),
    AnyKind::of::<lasting::filestore::Instance>(),
    AnyKind::of::<lasting::lustre::Instance>(),
    AnyKind::of::<lasting::bucket::Storage>(),
    AnyKind::of::<batch_job::Job>(),
    AnyKind::of::<tpu_node::Node>(),
    AnyKind::of::<tpu_queued_resource::Request>(),
    AnyKind::of::<gke_node_pool::Pool>(),
    AnyKind::of::<vmware_admin_cluster::AdminCluster>(),
];

/// Every CRD, as it is installed.
pub fn crds() -> Vec<Value> {
    // Nearly all of these kinds' specs are immutable, so one rule would save nothing, and could be over the cost budget.
    const LEFT_APART: [&str; 2] = ["BatchJob", "TpuQueuedResource"];
    let mut crds = definitions();
    for crd in crds.iter_mut().filter(|crd| !LEFT_APART.contains(&json::text(&crd["spec"]["names"]["kind"]))) {
        admission::join_rules_about_edits(&mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]);
    }
    crds
}

/// Every CRD, with a rule of its own for each immutable field.
pub fn definitions() -> Vec<Value> {
    let solos = [
        lasting::filestore::definition,
        lasting::lustre::definition,
        lasting::bucket::definition,
        batch_job::definition,
        tpu_node::definition,
        tpu_queued_resource::definition,
        gke_node_pool::definition,
        vmware_admin_cluster::definition,
    ];
    cluster::crds()
        .into_iter()
        .chain(solos.map(|definition| definition()))
        .chain([crd::<ProviderConfig>(&[], &[], |_| {})])
        .collect()
}

/// The derived CRD of `K`, with the immutability rules of `tables` and whatever `more` adds.
fn crd<K: CustomResourceExt>(
    tables: &[&[Field]],
    spellings: spellings::Spellings,
    more: impl FnOnce(&mut Value),
) -> Value {
    let mut crd = json::from(&K::crd());
    // Deleting a CRD deletes its objects, so neither Helm nor Argo CD may.
    crd["metadata"]["annotations"] = serde_json::json!({"helm.sh/resource-policy": "keep", "argocd.argoproj.io/sync-options": "Prune=false,Delete=false"});
    let root = &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    schema::finish(root);
    more(root);
    admission::freeze(root, tables, spellings);
    crd
}
