//! The disks of a pool's nodes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::formats::{Int64, Name, ShortText};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BootDisk {
    /// The disk's type, such as `hyperdisk-balanced`. It is the same setting as `config.diskType`.
    pub disk_type: Option<Name>,
    /// The disk's size in GB. It is the same setting as `config.diskSizeGb`.
    #[schemars(range(min = 10, max = 65_536))]
    pub size_gb: Option<Int64>,
    /// For `hyperdisk-balanced`: how many reads and writes the disk can do each second.
    #[schemars(range(min = 1))]
    pub provisioned_iops: Option<Int64>,
    /// For `hyperdisk-balanced`: how many MiB the disk can move each second.
    #[schemars(range(min = 1))]
    pub provisioned_throughput: Option<Int64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SecondaryBootDisk {
    /// The image that the disk is made from: a name, or `projects/PROJECT/global/images/NAME`.
    pub disk_image: ShortText,
    /// Set this if the disk holds container images. Leave it out if the disk holds data.
    pub mode: Option<SecondaryDiskMode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum SecondaryDiskMode {
    ContainerImageCache,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LocalSsds {
    /// How many SSDs each node has. With 0 or no number, a node has as many as come with its machine type.
    #[schemars(range(max = 64))]
    pub local_ssd_count: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EphemeralSsds {
    /// How many SSDs each node has. With 0 or no number, a node has as many as come with its machine type.
    #[schemars(range(max = 64))]
    pub local_ssd_count: Option<u32>,
    /// How many SSDs cache the node's persistent disks (GKE Data Cache).
    #[schemars(range(max = 64))]
    pub data_cache_count: Option<u32>,
    /// Uses only this many GB of the SSDs for ephemeral storage, and leaves the rest as raw devices.
    #[schemars(range(min = 1))]
    pub ephemeral_capacity_gb: Option<Int64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum SsdEncryption {
    StandardEncryption,
    EphemeralKeyEncryption,
}
