//! `Filestore`, `Lustre` and `Bucket`: storage that is made through its own API, and so outlives any cluster.

pub mod bucket;
pub mod filestore;
pub mod lustre;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{is_default, request::RequestRecord, status::Status};

/// What the operator last saw and is doing.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct LastingStatus {
    #[serde(flatten)]
    pub common: Status,
    #[serde(flatten)]
    pub requests: RequestRecord,
    #[serde(flatten)]
    pub outputs: LastingOutputs,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LastingOutputs {
    /// True if a cluster may attach it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub usable: bool,
    /// Where clients find it: `IP:/SHARE`, `IP@tcp:/FILESYSTEM` or `gs://BUCKET`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub address: Option<String>,
    /// The command that mounts it by hand, to be followed by a directory.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount_command: Option<String>,
    /// An instance's state when it was last seen, such as `READY` or `ACTIVE`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: Option<String>,
    /// An instance's size in GiB.
    #[serde(default, skip_serializing_if = "is_default")]
    pub capacity_gb: Option<u64>,
    /// The last size on which a Filestore and its spec agreed. It tells an edit of the spec from a resize made elsewhere.
    #[serde(default, skip_serializing_if = "is_default")]
    pub agreed_capacity_gb: Option<u64>,
    /// The full name of the backup that was made of a Filestore which is being deleted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub backup: Option<String>,
    /// How many such backups no longer count, as a cluster has had the instance since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outdated_backups: u32,
}
