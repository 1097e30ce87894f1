//! The owner mark, and whose a resource is.

use serde_json::Value;

use crate::{
    api::{
        OWNER_LABEL,
        annotation::TAKE_OVER,
        reason::{Explanation, Reason},
        status::Tenure,
    },
    engine::model::{json, object::Object},
    gcp::{Api, Relabelling, ResourceName},
};

/// Leaves out the UID, so that an object restored from a backup has the mark it had.
pub fn mark(installation: &str, object: &Object) -> String {
    json::digest(&[installation, &object.kind.kind, object.namespace(), object.name()], 32)
}

pub fn mark_on<'a>(resource: &'a Value, api: &Api) -> Option<&'a str> {
    json::get(resource, api.labels_at)[OWNER_LABEL].as_str()
}

/// Stands in for the mark on a resource that can take none. It differs if that is ever made again.
pub fn claim(name: &ResourceName, resource: &Value) -> String {
    json::digest(&(name.to_string(), &resource["createTime"]), 16)
}

/// The mark on `resource`, which is `ours` if `owner` has claimed it.
pub fn bearer<'a>(owner: &Object, ours: &'a str, name: &ResourceName, resource: &'a Value) -> Option<&'a str> {
    let claimed = owner.status.common.claim.as_ref().is_some_and(|held| *held == claim(name, resource));
    claimed.then_some(ours).or_else(|| mark_on(resource, name.api))
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ownership {
    Ours,
    /// Not ours, but the object has asked for it and may have it.
    Adoptable,
    Foreign(Explanation),
}

/// `holder` is the object here that has the mark `found`, if it was looked for and there is one.
pub fn judge(object: &Object, adopt: bool, ours: &str, found: Option<&str>, holder: Option<&Object>) -> Ownership {
    let id = object.resource_id();
    let refusal = match (found, holder) {
        (Some(mark), _) if mark == ours => return Ownership::Ours,
        (None, None) if adopt => return Ownership::Adoptable,
        (None, None) => Reason::AlreadyExists.because(format!(
            "{id} already exists in the cloud, with no owner mark. Set spec.adopt: true to take it \
             over, or create an object with another resourceId."
        )),
        (_, Some(holder)) => return held_by(object, holder),
        (Some(mark), None) if adopt && object.annotation(TAKE_OVER) == Some(mark) => return Ownership::Adoptable,
        (Some(mark), None) => Reason::OwnedByOther.because(format!(
            "{id} belongs to another object or installation. If that owner is gone for good, set \
             spec.adopt: true and the annotation {TAKE_OVER}={mark}."
        )),
    };
    Ownership::Foreign(refusal)
}

pub fn held_by(object: &Object, holder: &Object) -> Ownership {
    Ownership::Foreign(Reason::OwnedByOther.because(format!(
        "{} belongs to {} in namespace {}, which still exists. Delete that object with \
         deletionPolicy: Orphan first.",
        object.resource_id(),
        holder.title(),
        holder.namespace(),
    )))
}

/// Whether to look for claims, which beat a mark that could not be taken off. An owner at rest
/// does nothing to the resource, so it need not.
pub fn may_be_claimed(object: &Object, api: &Api, ownership: &Ownership) -> bool {
    let status = &object.status.common;
    let is_at_rest =
        status.observed_generation == Some(object.generation()) && status.tenure == Some(Tenure::Established);
    matches!(api.relabelling, Relabelling::Impossible | Relabelling::MayBeRefused)
        && match ownership {
            Ownership::Ours => object.is_deleting() || !is_at_rest,
            Ownership::Adoptable => true,
            Ownership::Foreign(_) => false,
        }
}

#[cfg(test)]
mod tests {
    use kube::api::ApiResource;

    use super::*;
    use crate::api::cluster::Cluster;

    /// Marks are stored in the cloud. This one is the start of the SHA-256 of
    /// `["default","Cluster","research","train"]`.
    #[test]
    fn the_mark_never_changes() {
        let kind = ApiResource::erase::<Cluster>(&()).into();
        let object =
            Object::from_json(&kind, &serde_json::json!({"metadata": {"name": "train", "namespace": "research"}}))
                .unwrap();
        assert_eq!(mark("default", &object), "e40abb9db899956633cfbb7cb1a32fd1");
    }
}
