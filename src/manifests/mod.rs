//! Manifests with no API server: reading them as kubectl does, judging them as admission does, and
//! writing them for resources that exist.

pub mod admit;
pub mod export;
pub mod read;
mod rules;

use std::sync::Arc;

use kube::api::{ApiResource, DynamicObject};
use serde_json::{Value, json};

use crate::{api::FINALIZER, engine::Object};

/// An admitted manifest, as the operator would see it once it had been applied.
pub fn as_applied(kind: &Arc<ApiResource>, manifest: &Value, namespace: &str) -> Object {
    let data = json!({"spec": manifest["spec"], "status": manifest["status"]});
    let mut object = Object::new(kind, DynamicObject::new("", kind).data(data));
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let metadata = &manifest["metadata"];
    object.meta.name = text(&metadata["name"]);
    object.meta.namespace = Some(namespace.to_owned());
    object.meta.uid = text(&metadata["uid"]).or(Some(object.title()));
    object.meta.generation = metadata["generation"].as_i64();
    object.meta.annotations = serde_json::from_value(metadata["annotations"].clone()).ok();
    object.meta.finalizers = Some(vec![FINALIZER.to_owned()]);
    object
}
