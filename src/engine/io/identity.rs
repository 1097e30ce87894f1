//! Whom an object acts as. Once any ProviderConfig exists, that is nobody unless one allows it.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use kube::api::ApiResource;
use serde_json::Value;
use tokio::sync::{Mutex, watch};

use crate::{
    api::{
        IN_USE_PREFIX,
        common::CloudSpec,
        provider_config::{Identity, ProviderConfigSpec, SecretRef},
        reason::{Explanation, Reason},
    },
    engine::{
        io::kubernetes::{KubeError, Kubernetes},
        model::{json, object::Object},
    },
    gcp,
};

/// ProviderConfigs by name; `None` until they have been listed.
pub type Configs = Option<BTreeMap<String, Arc<Object>>>;

pub struct Identities {
    own: gcp::Client,
    /// The operator's namespace, which holds the Secrets.
    namespace: String,
    pub configs: watch::Sender<Configs>,
    /// By ProviderConfig: a digest of its identity, and the client that holds its tokens.
    clients: Mutex<HashMap<String, (String, gcp::Client)>>,
}

/// Differs whenever any ProviderConfig comes, goes or changes.
pub fn revisions(configs: &Configs) -> Option<BTreeSet<String>> {
    configs.as_ref().map(|configs| configs.values().map(|config| config.revision()).collect())
}

fn config_name(owner: &Object) -> &str {
    owner.spec["providerConfigRef"]["name"].as_str().unwrap_or("default")
}

impl Identities {
    pub fn new(own: gcp::Client, namespace: String) -> Self {
        Self { own, namespace, configs: watch::Sender::default(), clients: Mutex::default() }
    }

    pub fn calls(&self) -> gcp::Calls {
        self.own.calls.clone()
    }

    /// A client for `owner`, or why it may have none. No cloud call is made.
    pub(super) async fn client_for(
        &self,
        kubernetes: &Kubernetes,
        owner: &Object,
        spec: &CloudSpec,
    ) -> Result<Result<gcp::Client, Explanation>, KubeError> {
        let name = config_name(owner);
        let config = match &*self.configs.borrow() {
            Some(configs) if configs.is_empty() && name == "default" => return Ok(Ok(self.own.clone())),
            configs => configs.as_ref().and_then(|configs| configs.get(name)).cloned(),
        };
        let finalizer = format!("{IN_USE_PREFIX}{}", owner.namespace());
        // One that is being deleted serves those that have used it, so that they can be deleted too.
        let serves =
            |config: &Arc<Object>| !config.is_deleting() || (config.holds(&finalizer) && owner.has_finalizer());
        let Some(config) = config.filter(serves) else {
            return Ok(Err(Reason::WaitingForProviderConfig.because(format!(
                "There is no ProviderConfig {name}, or it is being deleted. Create it, or name another in spec.providerConfigRef."
            ))));
        };
        let identity = match permitted(&config, owner, spec) {
            Ok(identity) => identity,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if !config.holds(&finalizer) {
            kubernetes.set_finalizer(&config, &finalizer, true).await?;
        }

        let (digest, identity) = match identity {
            Identity::Operator {} => return Ok(Ok(self.own.clone())),
            Identity::Impersonate { service_account } => {
                let account = service_account.to_string();
                (account.clone(), gcp::Identity::Impersonated { source: self.own.clone().into(), account })
            }
            Identity::ServiceAccountKey { secret_ref } => match self.read_key(kubernetes, name, &secret_ref).await? {
                Ok(key) => (json::digest(&key, 32), gcp::Identity::Key(key)),
                Err(trouble) => return Ok(Err(trouble)),
            },
        };
        let mut clients = self.clients.lock().await;
        let known = clients.remove(name).filter(|(known, _)| *known == digest);
        let (digest, client) = known.unwrap_or_else(|| (digest, self.own.acting_as(identity)));
        clients.insert(name.to_owned(), (digest, client.clone()));
        Ok(Ok(client))
    }

    /// Read at every pass, so that a rotated key is used at once.
    async fn read_key(
        &self,
        kubernetes: &Kubernetes,
        config: &str,
        SecretRef { name, key }: &SecretRef,
    ) -> Result<Result<Value, Explanation>, KubeError> {
        let place =
            format!("the entry {key} of the Secret {}/{name}, which ProviderConfig {config} names", self.namespace);
        let entry = match kubernetes.secret(&self.namespace, name, key).await {
            Err(error) if error.is_refusal() => {
                let message = format!(
                    "The operator may not read {place}. Add the Secret to the chart's serviceAccountKeySecrets."
                );
                return Ok(Err(Reason::PermissionDenied.because(message)));
            }
            entry => entry?,
        };
        let Some(entry) = entry else {
            return Ok(Err(Reason::WaitingForProviderConfig.because(format!("Waiting for {place}. Create it."))));
        };
        // Other types of credential file can have the operator read any file and post it anywhere.
        let key = serde_json::from_slice::<Value>(entry.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&entry)).ok();
        Ok(key.filter(|key| key["type"] == "service_account").ok_or_else(|| {
            Reason::PermissionDenied
                .because(format!("Put a service account's JSON key, of type service_account, in {place}."))
        }))
    }

    /// Lets go of the ProviderConfigs that are being deleted, for each namespace that has no more
    /// objects of the `kinds` that use them.
    pub async fn release_unused(&self, kubernetes: &Kubernetes, kinds: &[Arc<ApiResource>]) -> Result<(), KubeError> {
        let deleting: Vec<_> = self
            .configs
            .borrow()
            .iter()
            .flatten()
            .map(|(_, config)| config.clone())
            .filter(|config| config.is_deleting())
            .collect();
        if deleting.is_empty() {
            return Ok(());
        }
        let mut users = Vec::new();
        for kind in kinds {
            users.extend(kubernetes.list(kind, None).await?.into_iter().filter(Object::has_finalizer));
        }
        for mut config in deleting {
            for finalizer in config.meta.finalizers.clone().unwrap_or_default() {
                let Some(namespace) =
                    finalizer.strip_prefix(IN_USE_PREFIX).filter(|namespace| kubernetes.serves(namespace))
                else {
                    continue;
                };
                if !users.iter().any(|user| user.namespace() == namespace && config_name(user) == config.name()) {
                    config = kubernetes.set_finalizer(&config, &finalizer, false).await?.into();
                }
            }
        }
        Ok(())
    }
}

fn permitted(config: &Object, owner: &Object, spec: &CloudSpec) -> Result<Identity, Explanation> {
    let refuse =
        |why: String| Err(Reason::PermissionDenied.because(format!("ProviderConfig {} {why}.", config.name())));
    let Ok(ProviderConfigSpec { allowed_namespaces, allowed_projects, identity }) = config.read() else {
        return refuse("can't be read by this version of the operator".into());
    };
    if !allowed_namespaces.iter().any(|allowed| ["*", owner.namespace()].contains(&&**allowed)) {
        return refuse(format!(
            "doesn't allow this namespace. Add {} to its allowedNamespaces, or name another",
            owner.namespace()
        ));
    }
    if !allowed_projects.iter().any(|allowed| ["*", &spec.project].contains(&&**allowed)) {
        return refuse(format!(
            "doesn't allow this project. Add {} to its allowedProjects, or name another",
            spec.project
        ));
    }
    Ok(identity)
}
