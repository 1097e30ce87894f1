//! Keeps the ConfigMap of `spec.outputs.configMap`. It writes or deletes only one that has the object's own mark.

use k8s_openapi::{api::core::v1::ConfigMap, apimachinery::pkg::apis::meta::v1::OwnerReference};
use kube::{
    Api,
    api::{DeleteParams, PostParams, Preconditions},
    core::ObjectMeta,
};

use crate::{
    api::{
        MADE_FOR_LABEL,
        reason::{Class, Reason},
    },
    engine::{
        io::{
            context::Engine,
            kubernetes::{KubeError, call},
        },
        model::{object::Object, proposal::Published},
        plan::status::update::StatusUpdate,
    },
};

enum Trouble {
    NotOurs,
    Kubernetes(KubeError),
}

impl From<KubeError> for Trouble {
    fn from(error: KubeError) -> Self {
        Self::Kubernetes(error)
    }
}

impl Engine {
    /// Brings the ConfigMap up to date. An object is not Ready before it is, as workloads may wait for Ready and then
    /// read it. Returns whether to try again soon.
    pub async fn publish(&self, update: &mut StatusUpdate) -> bool {
        // Kubernetes deletes the ConfigMap along with its object.
        if update.object.is_deleting() {
            return false;
        }
        let is_ready = update.state.as_ref().is_some_and(|state| state.reason.class() == Class::Ready);
        let is_made = update
            .object
            .settings
            .config_map
            .as_deref()
            .is_none_or(|name| update.status.requests.config_map.as_deref() == Some(name));
        let Some(entries) = update.published.take() else {
            if is_ready && !is_made {
                let why = "The ConfigMap in spec.outputs is not written yet, as the operator can't read all that goes into it.";
                update.state = Some(Reason::CloudUnavailable.because(why));
            }
            return is_ready && !is_made;
        };
        let (object, made) = (&*update.object, &mut update.status.requests.config_map);
        let wanted = object.settings.config_map.as_deref().filter(|_| !entries.is_empty());
        let mut cleared = Ok(());
        if let Some(old) = made.clone().filter(|old| Some(&**old) != wanted) {
            match self.take_away(object, &old).await {
                Err(error) if !error.is_refusal() => cleared = Err(error),
                // With no right to delete it, it stays until its object goes.
                _ => *made = None,
            }
        }
        let Some(name) = wanted else { return cleared.is_err() };
        let written = match cleared {
            Ok(()) => self.put(object, name, entries).await,
            Err(error) => Err(error.into()),
        };
        let (why, may_pass) = match written {
            Ok(()) => {
                *made = Some(name.to_owned());
                return false;
            }
            Err(Trouble::NotOurs) => {
                let advice = "Delete that ConfigMap, or write another name in spec.outputs.configMap.";
                (
                    format!("The ConfigMap {name} exists, and the operator did not make it for this object. {advice}"),
                    false,
                )
            }
            Err(Trouble::Kubernetes(error)) if error.is_refusal() => {
                let advice = "If the operator lacks the right, set the chart's value rbac.configMaps: true.";
                (format!("Kubernetes refuses the ConfigMap in spec.outputs ({error}). {advice}"), false)
            }
            Err(Trouble::Kubernetes(error)) => (format!("The ConfigMap {name} is not written yet ({error})."), true),
        };
        if is_ready && !(may_pass && is_made && update.was(&[Reason::UpToDate])) {
            update.state = Some(if may_pass { Reason::Updating } else { Reason::NotPublished }.because(why));
        }
        may_pass
    }

    fn config_maps(&self, object: &Object) -> Api<ConfigMap> {
        Api::namespaced(self.kubernetes.client.clone(), object.namespace())
    }

    fn is_made_for(&self, object: &Object, found: &ConfigMap) -> bool {
        let mark = found.metadata.labels.as_ref().and_then(|labels| labels.get(MADE_FOR_LABEL));
        mark == Some(&self.installation.mark(object))
    }

    async fn put(&self, object: &Object, name: &str, entries: Published) -> Result<(), Trouble> {
        let (api, params) = (self.config_maps(object), PostParams::default());
        let owner = OwnerReference {
            api_version: object.kind.api_version.clone(),
            kind: object.kind.kind.clone(),
            name: object.name().to_owned(),
            uid: object.uid().to_owned(),
            controller: Some(true),
            block_owner_deletion: None,
        };
        let with_outputs = |mut config_map: ConfigMap| {
            (config_map.data, config_map.metadata.owner_references) = (Some(entries), Some(vec![owner]));
            config_map
        };
        match call("reading the ConfigMap", name, api.get_opt(name)).await? {
            None => {
                let labels = [(MADE_FOR_LABEL.to_owned(), self.installation.mark(object))].into();
                let metadata =
                    ObjectMeta { name: Some(name.to_owned()), labels: Some(labels), ..ObjectMeta::default() };
                let new = with_outputs(ConfigMap { metadata, ..ConfigMap::default() });
                call("creating the ConfigMap", name, api.create(&params, &new)).await?;
            }
            Some(found) if !self.is_made_for(object, &found) => return Err(Trouble::NotOurs),
            Some(found) => {
                let new = with_outputs(found.clone());
                if new != found {
                    call("updating the ConfigMap", name, api.replace(name, &params, &new)).await?;
                }
            }
        }
        Ok(())
    }

    async fn take_away(&self, object: &Object, name: &str) -> Result<(), KubeError> {
        let api = self.config_maps(object);
        let found = call("reading the ConfigMap", name, api.get_opt(name)).await?;
        if let Some(ConfigMap { metadata, .. }) = found.filter(|found| self.is_made_for(object, found)) {
            let as_read = Preconditions { uid: metadata.uid, resource_version: metadata.resource_version };
            let params = DeleteParams::default().preconditions(as_read);
            call("deleting the ConfigMap", name, api.delete(name, &params)).await?;
        }
        Ok(())
    }
}
