//! Objects of any of our kinds. The spec stays JSON until it is needed, so that one that can't be
//! read is a fault of that object alone.

use std::{collections::BTreeMap, sync::Arc};

use kube::{api::ApiResource, core::ObjectMeta};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{Packed, json};
use crate::api::{
    FINALIZER,
    common::DeletionPolicy,
    ledger::Ledger,
    reason::{Reason, State},
    status::Status,
};

/// The largest spec that is acted on, in bytes. etcd takes 1.5 MiB an object.
const SPEC_LIMIT: usize = 1 << 20;

/// The kind that stands for a cloud resource, and the kinds that are folded into it.
#[derive(Clone, Debug)]
pub struct Kinds {
    pub owner: Arc<ApiResource>,
    pub members: Vec<Arc<ApiResource>>,
}

impl Kinds {
    /// The field of a member's spec that names its owner.
    pub const OWNER_REF: &str = "clusterRef.name";

    /// A kind that has no members.
    pub fn only<K: kube::Resource<DynamicType = ()>>() -> Self {
        Self { owner: ApiResource::erase::<K>(&()).into(), members: Vec::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<ApiResource>> {
        std::iter::once(&self.owner).chain(&self.members)
    }
}

/// Everything that one pass works on: the object of a name, and the members that refer to it.
#[derive(Clone, Debug)]
pub struct Family {
    pub kinds: Kinds,
    pub namespace: String,
    pub name: String,
    pub owner: Option<Arc<Object>>,
    pub members: Vec<Arc<Object>>,
}

impl Family {
    /// The families that the objects of these kinds make up, by namespace and name.
    pub fn group(kinds: &Kinds, objects: impl IntoIterator<Item = Arc<Object>>) -> Vec<Self> {
        let mut families = BTreeMap::new();
        for object in objects.into_iter().filter(|object| kinds.all().any(|kind| *kind == object.kind)) {
            let is_owner = object.kind == kinds.owner;
            let (namespace, name) =
                (object.namespace().to_owned(), if is_owner { object.name() } else { object.owner_name() }.to_owned());
            let new = Self {
                kinds: kinds.clone(),
                namespace: namespace.clone(),
                name: name.clone(),
                owner: None,
                members: Vec::new(),
            };
            let family = families.entry((namespace, name)).or_insert(new);
            if is_owner {
                family.owner = Some(object);
            } else {
                family.members.push(object);
            }
        }
        families.into_values().collect()
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.owner.iter().chain(&self.members)
    }

    /// Takes in an object as the API server has just returned it.
    pub(super) fn update(&mut self, object: Object) {
        let mut objects = self.owner.iter_mut().chain(&mut self.members);
        if let Some(old) = objects.find(|old| old.meta.uid == object.meta.uid) {
            *old = Arc::new(object);
        }
    }

    /// The owner's kind and name, for messages.
    pub(super) fn title(&self) -> String {
        format!("{} {}", self.kinds.owner.kind, self.name)
    }
}

#[derive(Clone, Debug)]
pub struct Object {
    pub kind: Arc<ApiResource>,
    pub meta: ObjectMeta,
    pub spec: Value,
    /// In bytes, as JSON.
    pub(super) spec_size: usize,
    pub status: AnyStatus,
}

/// The status of any kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnyStatus {
    #[serde(flatten)]
    pub common: Status,
    #[serde(flatten)]
    pub ledger: Ledger,
    /// The fields that are particular to the kind.
    #[serde(flatten)]
    pub outputs: Map<String, Value>,
}

impl Object {
    /// An object from the JSON of its `metadata`, `spec` and `status`.
    pub fn from_json(kind: &Arc<ApiResource>, object: &Value) -> serde_json::Result<Self> {
        Packed::deserialize(object).map(|packed| packed.unpack(kind))
    }

    /// The spec, or as much of it as `T` covers.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, State> {
        if self.spec_size > SPEC_LIMIT {
            return Err(Reason::InvalidSpec.because(format!(
                "The spec is {} KiB, and the limit is {}: Kubernetes would have no room for its status. Have short \
                 scripts fetch the rest. If that keeps it from being deleted, spec.deletionPolicy: Orphan lets it go.",
                self.spec_size >> 10,
                SPEC_LIMIT >> 10
            )));
        }
        serde_path_to_error::deserialize(&self.spec).map_err(|error| {
            Reason::InvalidSpec.because(format!(
                "The spec can't be read ({error}). Correct it, and check that the installed CRDs \
                 are those of this version of the operator. If that keeps it from being deleted, \
                 spec.deletionPolicy: Orphan lets it go."
            ))
        })
    }

    /// The kind's own status fields, as last stored.
    pub fn outputs<T: DeserializeOwned + Default>(&self) -> T {
        T::deserialize(&self.status.outputs).unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.meta.name.as_deref().unwrap_or_default()
    }

    pub fn namespace(&self) -> &str {
        self.meta.namespace.as_deref().unwrap_or_default()
    }

    /// `Kind/name`, which is unique in a family.
    pub fn title(&self) -> String {
        format!("{}/{}", self.kind.kind, self.name())
    }

    /// The ID of what the object names in the cloud.
    pub fn resource_id(&self) -> &str {
        self.spec["resourceId"].as_str().unwrap_or(self.name())
    }

    /// The name of the object that this member is part of.
    pub fn owner_name(&self) -> &str {
        json::text(json::get(&self.spec, Kinds::OWNER_REF))
    }

    /// Read by itself, so that `Orphan` lets go of an object whose spec is otherwise unreadable.
    pub fn deletion_policy(&self) -> Option<DeletionPolicy> {
        DeletionPolicy::deserialize(&self.spec["deletionPolicy"]).ok()
    }

    pub fn generation(&self) -> i64 {
        self.meta.generation.unwrap_or_default()
    }

    /// Changes when the spec does, when deletion starts, and when the object is made anew.
    pub fn revision(&self) -> String {
        json::digest(&(&self.meta.uid, self.generation()), 8)
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        Some(self.meta.annotations.as_ref()?.get(key)?.trim())
    }

    pub fn is_deleting(&self) -> bool {
        self.meta.deletion_timestamp.is_some()
    }

    /// Whether it is on its way out, and no longer waits for us.
    pub fn is_released(&self) -> bool {
        self.is_deleting() && !self.has_finalizer()
    }

    pub fn has_finalizer(&self) -> bool {
        self.holds(FINALIZER)
    }

    pub(super) fn holds(&self, finalizer: &str) -> bool {
        self.meta.finalizers.iter().flatten().any(|name| name == finalizer)
    }
}
