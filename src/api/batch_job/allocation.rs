//! What a job runs on.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::{
    formats::{AllowedLocation, Email, Int64, Labels, MachineType, Name, NetworkTags, NetworkUrl, SubnetworkUrl},
    schema::at_most_one,
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AllocationPolicy {
    /// The kind of VM. Google uses one entry only.
    #[schemars(length(max = 1))]
    pub instances: Option<Vec<Instances>>,
    /// Lets Google choose among several machine types, by what it has free. These win over those in `instances`.
    pub instance_flexibility_policy: Option<InstanceFlexibilityPolicy>,
    /// Where the VMs may be. By default, any zone of the job's region.
    pub location: Option<LocationPolicy>,
    /// The VMs' networks. If you use an instance template, the template's networks win over these.
    pub network: Option<NetworkPolicy>,
    /// How close the VMs are to one another.
    pub placement: Option<PlacementPolicy>,
    /// Whom the VMs act as; the project's default Compute Engine account unless set.
    pub service_account: Option<ServiceAccount>,
    /// Up to 64 cloud labels for the VMs and disks.
    #[schemars(transform = super::no_reserved_labels(&[]))]
    pub labels: Option<Labels>,
    /// Up to 64 tags for firewall rules to match.
    pub tags: Option<NetworkTags>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = at_most_one(&["policy", "instanceTemplate"]))]
pub struct Instances {
    /// Describe the VMs here.
    pub policy: Option<InstancePolicy>,
    /// Instead of `policy`: the name of an instance template. The template's service account must be the same as the job's.
    pub instance_template: Option<String>,
    /// Have Google install the GPUs' drivers.
    pub install_gpu_drivers: Option<bool>,
    /// Have Google install its monitoring agent.
    pub install_ops_agent: Option<bool>,
    /// Keep the project's SSH keys off the VMs.
    pub block_project_ssh_keys: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InstanceFlexibilityPolicy {
    /// Up to 50 choices, under names of your own, with up to 200 machine types in all.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 50))]
    pub instance_selections: BTreeMap<String, InstanceSelection>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InstanceSelection {
    /// The machine types that will do equally well, such as `n2-standard-8`.
    #[schemars(length(min = 1, max = 200), inner(length(min = 1, max = 128)))]
    pub machine_types: Vec<String>,
    /// Google tries the choices with the lowest rank first.
    #[schemars(range(max = 2_147_483_647))]
    pub rank: Option<u32>,
    /// The boot disk of these VMs, in place of the one in `instances`.
    pub boot_disk: Option<Disk>,
    /// Up to 64 more disks for these VMs, in place of those in `instances`.
    #[schemars(length(max = 64))]
    pub disks: Option<Vec<AttachedDisk>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InstancePolicy {
    /// Such as `n2-standard-8`.
    pub machine_type: Option<MachineType>,
    /// The oldest processor that will do, such as `Intel Ice Lake`.
    pub min_cpu_platform: Option<String>,
    /// How the VMs are paid for and obtained; `STANDARD` by default.
    pub provisioning_model: Option<ProvisioningModel>,
    /// The reservation to draw on, or `NO_RESERVATION`. By default, any that fits.
    pub reservation: Option<String>,
    /// Each VM's GPUs.
    #[schemars(length(max = 8))]
    pub accelerators: Option<Vec<Accelerator>>,
    /// Each VM's boot disk.
    pub boot_disk: Option<Disk>,
    /// Up to 64 more disks for each VM, which a task's volumes can mount.
    #[schemars(length(max = 64))]
    pub disks: Option<Vec<AttachedDisk>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ProvisioningModel {
    Standard,
    Spot,
    Preemptible,
    ReservationBound,
    FlexStart,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Accelerator {
    /// Such as `nvidia-l4`.
    pub r#type: Name,
    /// How many.
    #[schemars(range(min = 1))]
    pub count: Int64,
    /// The driver that `installGpuDrivers` installs, if not Google's choice.
    pub driver_version: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Disk {
    /// Such as `pd-balanced` or `local-ssd`.
    pub r#type: Option<Name>,
    /// Its size in GB. A local SSD is rounded up to a multiple of 375.
    pub size_gb: Option<Int64>,
    /// The path of an image to fill it from, or one of Batch's own such as `batch-debian`.
    pub image: Option<String>,

    /// For a local SSD: `NVMe` or `SCSI`.
    pub disk_interface: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = at_most_one(&["image", "snapshot"]))]
pub struct NewDisk {
    #[serde(flatten)]
    pub disk: Disk,
    /// Instead of `image`: the snapshot to fill it from.
    pub snapshot: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AttachedDisk {
    #[serde(flatten)]
    pub source: DiskSource,
    /// The name by which a volume refers to it.
    pub device_name: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum DiskSource {
    /// Make a disk for each VM. It is deleted with the VM.
    NewDisk(NewDisk),
    /// Attach the disk of this name or path. It outlives the job.
    ExistingDisk(String),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LocationPolicy {
    /// The job's region, or up to 16 zones of it, such as `us-central1-a` or `zones/us-central1-a`.
    #[schemars(length(min = 1, max = 16))]
    pub allowed_locations: Vec<AllowedLocation>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NetworkPolicy {
    /// Up to 16 interfaces for each VM.
    #[schemars(length(min = 1, max = 16))]
    pub network_interfaces: Vec<NetworkInterface>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NetworkInterface {
    /// The network's name, path or URL.
    pub network: Option<NetworkUrl>,
    /// The name, path or URL of a subnet in the job's region. A name means a subnet in the network's project.
    pub subnetwork: Option<SubnetworkUrl>,
    /// Give the VMs no address on the internet. The subnet then needs Private Google Access or NAT.
    pub no_external_ip_address: Option<bool>,
    /// The kind of virtual card.
    pub nic_type: Option<NicType>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum NicType {
    Gvnic,
    Irdma,
    Mrdma,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlacementPolicy {
    /// `COLLOCATED` packs the VMs together for low latency.
    pub collocation: Option<Collocation>,
    /// How far apart the VMs may be. Google accepts this field, but says that it has no effect yet.
    pub max_distance: Option<Int64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Collocation {
    Collocated,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ServiceAccount {
    /// The account's address.
    pub email: Option<Email>,
    /// The OAuth scopes, as URLs.
    pub scopes: Option<Vec<String>>,
}
