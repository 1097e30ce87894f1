//! The engine's reads and writes of Kubernetes. Of a spec it writes only an absent `replicas`, and every write
//! is guarded by `resourceVersion`, so nothing decided on a stale object takes effect.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use futures::{Stream, StreamExt, TryStreamExt, stream};
use k8s_openapi::{
    api::{
        core::v1::{Namespace, Secret},
        events::v1::Event,
    },
    apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition,
};
use kube::{
    Api, Client,
    api::{ApiResource, DynamicObject, GroupVersionKind, ListParams, ObjectList, Patch, PatchParams, PostParams},
};
use serde_json::{Value, json};

use crate::{
    api::{
        provider_config::ProviderConfig,
        reason::{Explanation, Reason},
        status::Status,
    },
    engine::{
        io::shared_read::SharedReads,
        model::{
            family::Family,
            json,
            object::{AnyStatus, OWNER_REF, Object},
            raw_object::RawObject,
            reads::Scope,
            text,
        },
        plan::status::update::MESSAGE_LIMIT,
    },
    env,
};

/// kube's client has no timeout of its own.
const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
pub enum KubeError {
    #[error("an object changed during the pass")]
    Stale,
    #[error("{doing}: no answer from the API server in {TIMEOUT:?}")]
    Timeout { doing: String },
    #[error("{doing}: {source}")]
    Call { doing: String, source: Box<kube::Error> },
}

impl KubeError {
    fn code(&self) -> Option<u16> {
        match self {
            Self::Call { source, .. } => match &**source {
                kube::Error::Api(status) => Some(status.code),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether the API server turned down this one object, as an admission policy might.
    pub(super) fn is_refusal(&self) -> bool {
        matches!(self.code(), Some(400 | 403 | 422)) || self.is_too_large()
    }

    /// Whether the object has no room for what was to be added.
    fn is_too_large(&self) -> bool {
        let says = |phrase| self.to_string().contains(phrase);
        self.code() == Some(413) || says("request is too large") || says("larger than max")
    }
}

pub(super) async fn call<T>(
    verb: &str,
    subject: &str,
    request: impl Future<Output = kube::Result<T>>,
) -> Result<T, KubeError> {
    let doing = || format!("{verb} {subject}");
    match tokio::time::timeout(TIMEOUT, request).await {
        Ok(Ok(reply)) => Ok(reply),
        Ok(Err(kube::Error::Api(status))) if status.code == 409 => Err(KubeError::Stale),
        Ok(Err(source)) => Err(KubeError::Call { doing: doing(), source: source.into() }),
        Err(_) => Err(KubeError::Timeout { doing: doing() }),
    }
}

/// Makes a call for each item. Each that is under way needs a connection of its own, and many passes run at once.
pub(super) fn a_few_at_once<'a, T: Sync, F: Future<Output: Send> + Send>(
    items: &'a [T],
    mut call: impl FnMut(&'a T) -> F + Send,
) -> impl Stream<Item = F::Output> + Send {
    stream::iter(0..items.len()).map(move |index| call(&items[index])).buffered(3)
}

/// With no CRD, there are certainly no objects.
fn items<T: Clone>(list: Result<ObjectList<T>, KubeError>) -> Result<Vec<T>, KubeError> {
    match list {
        Err(error) if error.code() == Some(404) => Ok(Vec::new()),
        list => Ok(list?.items),
    }
}

/// A namespace that was deleted has taken the operator's Role with it. Calls there are denied, but it has no objects.
pub async fn is_namespace_gone(client: &Client, namespace: Option<&str>) -> bool {
    let (Some(name), api) = (namespace, Api::<Namespace>::all(client.clone())) else {
        return false;
    };
    matches!(call("reading the namespace", name, api.get_metadata_opt(name)).await, Ok(None))
}

pub struct Kubernetes {
    pub client: Client,
    /// The namespaces in the operator's care; all if empty.
    pub namespaces: Vec<String>,
    /// Whether each CRD is being deleted. They are so large that reading one costs the API server as much as many writes.
    uninstalled: SharedReads<bool>,
    /// All objects of a kind. With a copy for each pass, deleting many objects at once could take all the memory.
    everywhere: SharedReads<Vec<Arc<Object>>>,
}

impl Kubernetes {
    pub fn new(client: Client, namespaces: Vec<String>) -> Self {
        Self { client, namespaces, uninstalled: SharedReads::default(), everywhere: SharedReads::default() }
    }

    /// Each of the operator's namespaces, or `None` for all.
    pub fn scopes(&self) -> Vec<Option<&str>> {
        let each = self.namespaces.iter().map(|namespace| Some(namespace.as_str()));
        each.chain(self.namespaces.is_empty().then_some(None)).collect()
    }

    pub(super) fn serves(&self, namespace: &str) -> bool {
        self.scopes().iter().any(|scope| scope.is_none_or(|only| only == namespace))
    }

    /// An empty namespace is all of them, or none.
    fn api(&self, kind: &ApiResource, namespace: &str) -> Api<RawObject> {
        match namespace {
            "" => Api::all_with(self.client.clone(), kind),
            namespace => Api::namespaced_with(self.client.clone(), namespace, kind),
        }
    }

    /// One entry of a Secret, if there is such a Secret and entry.
    pub(super) async fn secret(&self, namespace: &str, name: &str, key: &str) -> Result<Option<Vec<u8>>, KubeError> {
        let api = Api::<Secret>::namespaced(self.client.clone(), namespace);
        let secret = call("reading the Secret", name, api.get_opt(name)).await?;
        Ok(secret.and_then(|secret| Some(secret.data?.remove(key)?.0)))
    }

    /// Adds or releases one finalizer, leaving others alone.
    pub(super) async fn set_finalizer(
        &self,
        object: &Object,
        finalizer: &str,
        is_set: bool,
    ) -> Result<Object, KubeError> {
        let others = object.meta.finalizers.iter().flatten().map(String::as_str).filter(|name| *name != finalizer);
        let finalizers: Vec<_> = others.chain(is_set.then_some(finalizer)).collect();
        let mut object =
            self.patch_metadata("setting the finalizer of", object, json!({"finalizers": finalizers})).await?;
        // The reply to the last finalizer's removal may show the object as it was before.
        object.meta.finalizers = Some(finalizers.into_iter().map(str::to_owned).collect());
        Ok(object)
    }

    /// A null takes an annotation off.
    pub(super) async fn annotate(&self, object: &Object, annotations: Value) -> Result<Object, KubeError> {
        self.patch_metadata("annotating", object, Value::from_iter([("annotations", annotations)])).await
    }

    /// Fills in `spec.replicas`, without which the API server can't show an object's scale to an autoscaler.
    pub(super) async fn fill_in_size(&self, object: &Object, size: u64) -> Result<(), KubeError> {
        let (api, params) = (self.api(&object.kind, object.namespace()), PatchParams::default());
        let patch = json!({"metadata": {"resourceVersion": object.meta.resource_version}, "spec": {"replicas": size}});
        let patch = Patch::Merge(patch);
        let write = api.patch_subresource("scale", object.name(), &params, &patch);
        call("filling in the replicas of", &object.key().to_string(), write).await.map(drop)
    }

    async fn patch_metadata(&self, doing: &str, object: &Object, mut metadata: Value) -> Result<Object, KubeError> {
        metadata["resourceVersion"] = json!(object.meta.resource_version);
        let (api, params) = (self.api(&object.kind, object.namespace()), PatchParams::default());
        let patch = Patch::Merge(json!({"metadata": metadata}));
        Ok(call(doing, &object.key().to_string(), api.patch(object.name(), &params, &patch))
            .await?
            .unpack(&object.kind))
    }

    /// Stores a status if it is news, and returns the object as it then is. Of one that can't be read, only
    /// the conditions are replaced, so that the rest survives.
    pub(super) async fn store(&self, object: &Object, mut status: AnyStatus) -> Result<Option<Object>, KubeError> {
        if object.unreadable_status.is_some() {
            let Status { conditions, observed_generation, .. } = status.common;
            status = AnyStatus {
                common: Status { observed_generation, conditions, ..object.status.common.clone() },
                ..object.status.clone()
            };
        }
        if status == object.status {
            return Ok(None);
        }
        let metadata = json!({"name": object.name(), "resourceVersion": object.meta.resource_version});
        let mut update = json!({"apiVersion": object.kind.api_version, "kind": object.kind.kind, "metadata": metadata, "status": status});
        if let Some(unreadable) = &object.unreadable_status {
            let ours = ["conditions", "observedGeneration"].map(|key| (key, update["status"][key].take()));
            update["status"] = unreadable.stored.clone();
            for (key, value) in ours {
                json::set(&mut update["status"], key, value);
            }
        }
        let (api, params) = (self.api(&object.kind, object.namespace()), PostParams::default());
        let write = api.replace_subresource("status", object.name(), &params, &update);
        let reply = call("writing the status of", &object.key().to_string(), write).await;
        if reply.as_ref().is_err_and(KubeError::is_too_large) {
            let full = "The object is so near etcd's size limit that it has no room for a status. Make its spec or annotations smaller.";
            self.announce(object, &Reason::InvalidSpec.because(full)).await;
        }
        Ok(Some(reply?.unpack(&object.kind)))
    }

    /// Logs an Event and posts it. A namespace that is being deleted takes none, which stops nothing.
    pub(super) async fn announce(&self, object: &Object, Explanation { reason, message }: &Explanation) {
        let note = text::clip(message, MESSAGE_LIMIT);
        tracing::info!(subject = object.key().to_string(), %reason, "{note}");
        let event = json!({
            "apiVersion": "events.k8s.io/v1",
            "kind": "Event",
            "metadata": {"generateName": format!("{}-", object.name())},
            "eventTime": format!("{:.6}", env::now()),
            "reportingController": "hypercompute.dev/operator",
            "reportingInstance": "hypercompute-operator",
            "action": "Reconcile",
            "type": if reason.is_warning() { "Warning" } else { "Normal" },
            "reason": reason,
            "note": note,
            "regarding": {
                "apiVersion": object.kind.api_version,
                "kind": object.kind.kind,
                "namespace": object.namespace(),
                "name": object.name(),
                "uid": object.meta.uid,
            },
        });
        let api = Api::<DynamicObject>::namespaced_with(
            self.client.clone(),
            object.namespace(),
            &ApiResource::erase::<Event>(&()),
        );
        let post = async {
            api.create(&PostParams::default(), &serde_json::from_value(event).map_err(kube::Error::SerdeError)?).await
        };
        if let Err(error) = call("posting an Event for", &object.key().to_string(), post).await {
            tracing::debug!(%error);
        }
    }

    /// Whether the CRD is being deleted, which deletes its objects but isn't meant for the cloud.
    /// Only a live read tells.
    pub(super) async fn is_being_uninstalled(&self, kind: &ApiResource) -> Result<bool, KubeError> {
        let name = format!("{}.{}", kind.plural, kind.group);
        let api = Api::<CustomResourceDefinition>::all(self.client.clone());
        let read = async {
            Ok(api.get_metadata_opt(&name).await?.is_none_or(|crd| crd.metadata.deletion_timestamp.is_some()))
        };
        call("reading the CRD", &name, self.uninstalled.get(&name, read)).await
    }

    /// The same for a namespace.
    pub(super) async fn is_terminating(&self, namespace: &str) -> Result<bool, KubeError> {
        let api = Api::<Namespace>::all(self.client.clone());
        let found = call("reading the namespace", namespace, api.get_metadata_opt(namespace)).await?;
        Ok(found.is_none_or(|found| found.metadata.deletion_timestamp.is_some()))
    }

    /// Kubernetes gives a cluster no ID, but this namespace lasts as long as the cluster does.
    pub(super) async fn cluster_id(&self) -> Result<String, KubeError> {
        let api = Api::<Namespace>::all(self.client.clone());
        let found = call("reading the namespace", "kube-system", api.get_metadata("kube-system")).await?;
        Ok(found.metadata.uid.unwrap_or_default())
    }

    /// The objects of `Read::Namesakes`, read live. An object that sets no ID has its name for one.
    pub(super) async fn namesakes(&self, family: &Family) -> Result<Vec<Arc<Object>>, KubeError> {
        let Some(owner) = &family.owner else { return Ok(Vec::new()) };
        let (api, id) = (self.api(&owner.kind, owner.namespace()), owner.resource_id());
        let params = ListParams::default().fields(&format!("spec.resourceId={id}"));
        let mut found = items(call("listing", &owner.kind.plural, api.list(&params)).await)?;
        if id != owner.name() {
            found.extend(
                call("reading", id, api.get_opt(id))
                    .await?
                    .filter(|named| named.spec::<Value>()["resourceId"].is_null()),
            );
        }
        let mut namesakes = Vec::new();
        for other in found.iter().map(|other| other.unpack(&owner.kind)).filter(|other| other.is_namesake_of(owner)) {
            namesakes.extend(self.members_of(family, other.name()).await?);
            namesakes.push(other.into());
        }
        Ok(namesakes)
    }

    /// Every object of a kind in the operator's care, or those that a field selector matches, read live.
    pub(super) async fn list(&self, kind: &Arc<ApiResource>, fields: Option<&str>) -> Result<Vec<Object>, KubeError> {
        let params = ListParams { field_selector: fields.map(str::to_owned), ..ListParams::default() };
        let mut objects = Vec::new();
        for scope in self.scopes() {
            let api = self.api(kind, scope.unwrap_or_default());
            let list = match items(call("listing", &kind.plural, api.list(&params)).await) {
                Err(error) if error.code() == Some(403) && is_namespace_gone(&self.client, scope).await => continue,
                list => list?,
            };
            objects.extend(list.into_iter().map(|object| object.unpack(kind)));
        }
        Ok(objects)
    }

    async fn all(&self, kind: &Arc<ApiResource>) -> Result<Vec<Arc<Object>>, KubeError> {
        let read = async { Ok(self.list(kind, None).await?.into_iter().map(Arc::new).collect()) };
        let answer = tokio::time::timeout(TIMEOUT, self.everywhere.get(&kind.plural, read)).await;
        answer.map_err(|_| KubeError::Timeout { doing: format!("listing {}", kind.plural) })?
    }

    /// Objects of another of our kinds that a family has asked for, read live.
    pub(super) async fn look_up(
        &self,
        family: &Family,
        kind: &str,
        scope: &Scope,
    ) -> Result<Vec<Arc<Object>>, KubeError> {
        let ApiResource { group, version, .. } = &*family.kinds.owner;
        let kind = Arc::new(ApiResource::from_gvk(&GroupVersionKind::gvk(group, version, kind)));
        let api = self.api(&kind, &family.namespace);
        let found = match scope {
            Scope::Everywhere => return self.all(&kind).await,
            Scope::Named(name) => Vec::from_iter(call("reading", name, api.get_opt(name)).await?),
        };
        Ok(found.iter().map(|object| object.unpack(&kind).into()).collect())
    }

    /// The revisions of the ProviderConfigs, read live.
    pub(super) async fn config_revisions(&self) -> Result<BTreeSet<String>, KubeError> {
        let kind = Arc::new(ApiResource::erase::<ProviderConfig>(&()));
        let live = items(call("confirming", &kind.plural, self.api(&kind, "").list(&ListParams::default())).await)?;
        Ok(live.into_iter().map(|config| config.unpack(&kind).revision()).collect())
    }

    /// Fails unless a live read shows the owner just as the family has it.
    pub(super) async fn confirm_owner(&self, family: &Family) -> Result<(), KubeError> {
        let api = self.api(&family.kinds.owner, &family.namespace);
        let live = call("confirming", &family.title(), api.get_metadata_opt(&family.name)).await?;
        let known = family.owner.as_ref().and_then(|owner| owner.meta.resource_version.as_ref());
        match live {
            Some(live) if live.metadata.resource_version.as_ref() == known => Ok(()),
            None if family.owner.as_ref().is_none_or(|owner| !owner.has_finalizer()) => Ok(()),
            _ => Err(KubeError::Stale),
        }
    }

    /// The family, with the `chosen` objects read live. Unlike a listing, this costs the same in a namespace of any size.
    pub(super) async fn read_again(
        &self,
        family: &Family,
        chosen: impl Fn(&Object) -> bool,
    ) -> Result<Family, KubeError> {
        let read = async |object: &Arc<Object>| {
            let api = self.api(&object.kind, object.namespace());
            let live = call("confirming", object.name(), api.get_opt(object.name())).await?;
            Ok::<_, KubeError>(live.map(|live| Arc::new(live.unpack(&object.kind))))
        };
        // The owner goes last, so that a pause during the other reads is seen.
        let (wanted, others): (Vec<_>, Vec<_>) =
            family.members.iter().chain(&family.owner).cloned().partition(|object| chosen(object));
        let found: Vec<_> = a_few_at_once(&wanted, read).try_collect().await?;
        let live = found.into_iter().flatten().chain(others);
        let (owners, members): (Vec<_>, _) = live.partition(|object| object.kind == family.kinds.owner);
        Ok(Family { owner: owners.into_iter().next(), members, ..family.clone() })
    }

    /// The objects in a family's namespace that are members of the owner with this name, read live.
    async fn members_of(&self, family: &Family, name: &str) -> Result<Vec<Arc<Object>>, KubeError> {
        let params = ListParams::default().fields(&format!("spec.{OWNER_REF}={name}"));
        let of_kind = async |kind: &Arc<ApiResource>| {
            let list = items(call("confirming", &kind.plural, self.api(kind, &family.namespace).list(&params)).await)?;
            Ok::<_, KubeError>(list.into_iter().map(|member| Arc::new(member.unpack(kind))).collect::<Vec<_>>())
        };
        Ok(futures::future::try_join_all(family.kinds.members.iter().map(of_kind)).await?.concat())
    }

    /// The family, read live.
    pub(super) async fn read_family(&self, family: &Family) -> Result<Family, KubeError> {
        let Family { kinds, namespace, name, .. } = family;
        let owners = self.api(&kinds.owner, namespace);
        let (owner, members) =
            futures::try_join!(call("confirming", name, owners.get_opt(name)), self.members_of(family, name))?;
        Ok(Family { owner: owner.map(|owner| owner.unpack(&kinds.owner).into()), members, ..family.clone() })
    }
}
