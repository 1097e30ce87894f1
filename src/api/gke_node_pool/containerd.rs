//! The settings of the container runtime on a pool's nodes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Switch;
use crate::api::{
    formats::{Description, Duration, ShortText},
    schema::rule,
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ContainerdConfig {
    /// Lets the nodes pull from registries whose certificates come from your own authority.
    pub private_registry_access_config: Option<PrivateRegistries>,
    /// Mirrors, certificates and headers for up to 25 registries. Plans never show these.
    #[schemars(length(max = 25))]
    pub registry_hosts: Option<Vec<Registry>>,
    /// Lets containers manage cgroups of their own.
    pub writable_cgroups: Option<Switch>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PrivateRegistries {
    /// Whether the nodes trust the authorities listed here.
    pub enabled: Option<bool>,
    /// Each authority, with the registries that it is trusted for.
    #[schemars(length(max = 64))]
    pub certificate_authority_domain_config: Option<Vec<Authority>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Authority {
    /// The registries' host names or addresses, each with a port if it needs one.
    #[schemars(length(max = 64))]
    pub fqdns: Option<Vec<ShortText>>,
    /// Where the authority's certificate is kept.
    pub gcp_secret_manager_certificate_config: Option<AuthorityCertificate>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuthorityCertificate {
    /// The certificate in Secret Manager, as `projects/PROJECT/secrets/NAME/versions/VERSION`.
    pub secret_uri: Description,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Registry {
    /// The registry as images name it, such as `docker.io`.
    pub server: ShortText,
    /// Up to 10 hosts that serve the registry's images, in the order in which they are tried.
    #[schemars(length(max = 10))]
    pub hosts: Option<Vec<RegistryHost>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RegistryHost {
    /// The host's name or URL, such as `https://mirror.example.com`.
    pub host: ShortText,
    /// What the host is used for. It is used for everything unless this is set.
    #[schemars(length(max = 3))]
    pub capabilities: Option<Vec<Capability>>,
    /// True if the path in `host` is the root of the registry's API, so that `/v2` isn't added.
    pub override_path: Option<bool>,
    /// How long to wait for a connection, up to `3m`. The default is `30s`.
    #[schemars(transform = rule("duration(self) <= duration('3m')", "write a duration of up to 3m"))]
    pub dial_timeout: Option<Duration>,
    /// HTTP headers to send with each request.
    #[schemars(length(max = 32))]
    pub header: Option<Vec<Header>>,
    /// The certificates of the authorities that the host is checked against.
    #[schemars(length(max = 16))]
    pub ca: Option<Vec<StoredPem>>,
    /// The certificates with which the nodes prove themselves to the host.
    #[schemars(length(max = 16))]
    pub client: Option<Vec<ClientCertificate>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Capability {
    #[serde(rename = "HOST_CAPABILITY_PULL")]
    Pull,
    #[serde(rename = "HOST_CAPABILITY_RESOLVE")]
    Resolve,
    #[serde(rename = "HOST_CAPABILITY_PUSH")]
    Push,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    /// The header's name.
    pub key: ShortText,
    /// The header's values. Plans and messages never show them.
    #[schemars(length(max = 16))]
    pub value: Option<Vec<Description>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClientCertificate {
    /// The certificate.
    pub cert: Option<StoredPem>,
    /// The certificate's private key, if that is kept apart.
    pub key: Option<StoredPem>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoredPem {
    /// Where it is in Secret Manager, as `projects/PROJECT/secrets/NAME/versions/VERSION`.
    pub gcp_secret_manager_secret_uri: Description,
}
