//! An object as it is kept between passes: with its spec and status as JSON text, which takes a tenth
//! of the memory that they do parsed.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::{
    Resource,
    api::ApiResource,
    core::{DynamicResourceScope, ObjectMeta},
};
use serde::{Deserialize, Deserializer};
use serde_json::{
    Value,
    value::{RawValue, to_raw_value},
};

use crate::{
    api::status::Tenure,
    engine::model::{
        json,
        object::{AnyStatus, Object, Settings, UnreadableStatus},
    },
};

#[derive(Clone, Debug, Deserialize)]
pub struct RawObject {
    #[serde(rename = "metadata", deserialize_with = "what_is_used")]
    pub meta: ObjectMeta,
    spec: Option<Box<RawValue>>,
    status: Option<Box<RawValue>>,
}

/// Skips `managedFields` and the last applied configuration, which are most of an object's size.
fn what_is_used<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ObjectMeta, D::Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Used {
        name: Option<String>,
        namespace: Option<String>,
        uid: Option<String>,
        resource_version: Option<String>,
        generation: Option<i64>,
        creation_timestamp: Option<Time>,
        deletion_timestamp: Option<Time>,
        finalizers: Option<Vec<String>>,
        annotations: Option<BTreeMap<String, String>>,
    }
    let Used {
        name,
        namespace,
        uid,
        resource_version,
        generation,
        creation_timestamp,
        deletion_timestamp,
        finalizers,
        mut annotations,
    } = Used::deserialize(deserializer)?;
    annotations.take_if(|annotations| {
        annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
        annotations.is_empty()
    });
    Ok(ObjectMeta {
        name,
        namespace,
        uid,
        resource_version,
        generation,
        creation_timestamp,
        deletion_timestamp,
        finalizers,
        annotations,
        ..ObjectMeta::default()
    })
}

fn read<'a, T: Deserialize<'a> + Default>(text: Option<&'a RawValue>) -> T {
    text.and_then(|text| serde_json::from_str(text.get()).ok()).unwrap_or_default()
}

/// The fields of a status that can be read. The object is taken to hold what it names, so that no other takes that over.
fn salvage(stored: Value) -> (AnyStatus, Option<UnreadableStatus>) {
    let is_readable =
        |field: &(&str, &Value)| AnyStatus::deserialize(Value::from_iter([(field.0, field.1.clone())])).is_ok();
    let (readable, unreadable): (Vec<_>, Vec<_>) = json::entries(&stored).partition(is_readable);
    let readable: Value = readable.into_iter().map(|(name, field)| (name, field.clone())).collect();
    let mut status = AnyStatus::deserialize(readable).unwrap_or_default();
    status.common.tenure.get_or_insert(Tenure::Adopting);
    let fields = unreadable.into_iter().map(|(name, _)| name.to_owned()).collect();
    (status, Some(UnreadableStatus { fields, stored }))
}

impl Object {
    /// An object from the JSON of its `metadata`, `spec` and `status`.
    pub fn from_json(kind: &Arc<ApiResource>, object: &Value) -> serde_json::Result<Self> {
        RawObject::deserialize(object).map(|raw| raw.unpack(kind))
    }
}

impl RawObject {
    pub fn spec_size(&self) -> usize {
        self.spec.as_ref().map_or(0, |spec| spec.get().len())
    }

    /// Whether the spec may have this name in it. That is far quicker to tell than where.
    pub fn mentions(&self, name: &str) -> bool {
        self.spec.as_ref().is_some_and(|spec| spec.get().contains(name))
    }

    pub fn of(object: &Object) -> Self {
        Self {
            meta: object.meta.clone(),
            spec: to_raw_value(&object.spec).ok(),
            status: match &object.unreadable_status {
                Some(unreadable) => to_raw_value(&unreadable.stored).ok(),
                None => to_raw_value(&object.status).ok(),
            },
        }
    }

    pub fn unpack(&self, kind: &Arc<ApiResource>) -> Object {
        let spec_size = self.spec_size();
        let (status, unreadable_status) = match self.status.as_ref().map(|status| serde_json::from_str(status.get())) {
            Some(Err(_)) => salvage(self.status()),
            readable => (readable.and_then(Result::ok).flatten().unwrap_or_default(), None),
        };
        let spec = self.spec();
        Object {
            kind: kind.clone(),
            meta: self.meta.clone(),
            settings: Settings::of(&spec),
            spec,
            spec_size,
            status,
            unreadable_status,
        }
    }

    /// As much of the spec as `T` covers.
    pub fn spec<'a, T: Deserialize<'a> + Default>(&'a self) -> T {
        read(self.spec.as_deref())
    }

    /// As much of the status as `T` covers.
    pub fn status<'a, T: Deserialize<'a> + Default>(&'a self) -> T {
        read(self.status.as_deref())
    }
}

impl Resource for RawObject {
    type DynamicType = ApiResource;
    type Scope = DynamicResourceScope;

    fn kind(kind: &ApiResource) -> Cow<'_, str> {
        (&kind.kind).into()
    }

    fn group(kind: &ApiResource) -> Cow<'_, str> {
        (&kind.group).into()
    }

    fn version(kind: &ApiResource) -> Cow<'_, str> {
        (&kind.version).into()
    }

    fn plural(kind: &ApiResource) -> Cow<'_, str> {
        (&kind.plural).into()
    }

    fn meta(&self) -> &ObjectMeta {
        &self.meta
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.meta
    }
}
