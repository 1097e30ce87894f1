//! The kinds: a module each, and the list of their CRDs.

pub mod cluster;

use kube::CustomResourceExt;
use serde_json::Value;

use crate::{
    api::{provider_config::ProviderConfig, schema},
    engine::{admission, fields::Field, json},
};

/// Every CRD, as it is installed.
pub fn crds() -> Vec<Value> {
    cluster::crds().into_iter().chain([crd::<ProviderConfig>(&[], |_| {})]).collect()
}

/// The derived CRD of `K`, with the immutability rules of `tables` and whatever `more` adds.
fn crd<K: CustomResourceExt>(tables: &[&[Field]], more: impl FnOnce(&mut Value)) -> Value {
    let mut crd = json::from(&K::crd());
    // Deleting a CRD deletes its objects, so neither Helm nor Argo CD may.
    crd["metadata"]["annotations"] = serde_json::json!({"helm.sh/resource-policy": "keep", "argocd.argoproj.io/sync-options": "Prune=false,Delete=false"});
    let root = &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    schema::finish(root);
    more(root);
    admission::freeze(root, tables);
    crd
}
