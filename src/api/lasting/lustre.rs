//! `Lustre`: one Managed Lustre instance.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::LastingStatus;
use crate::api::{
    common::{CloudSpec, Outputs},
    formats::{
        Description, FilesystemName, Int64, IpRange, KeyName, Labels, LustreVersion, NetworkName, PolicyName, Zone,
    },
    schema::{room_for_the_mark, rule, usual_id},
};

/// The instance that should exist.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, CustomResource)]
#[kube(
    group = "hypercompute.dev",
    version = "v1alpha1",
    kind = "Lustre",
    doc = "A Managed Lustre instance on Google Cloud: a parallel file system that outlives any cluster.",
    namespaced,
    status = "LastingStatus",
    shortname = "hcl",
    category = "hypercompute",
    validation = usual_id(63),
    printcolumn(name = "Ready", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].status"),
    printcolumn(name = "Reason", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].reason"),
    printcolumn(name = "State", type_ = "string", json_path = ".status.state"),
    printcolumn(name = "GiB", type_ = "integer", json_path = ".status.capacityGb"),
    printcolumn(name = "Address", type_ = "string", json_path = ".status.address"),
    printcolumn(name = "Protected", type_ = "boolean", json_path = ".spec.deletionProtection"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp"),
    printcolumn(name = "Project", type_ = "string", json_path = ".spec.project", priority = 1),
    printcolumn(name = "Location", type_ = "string", json_path = ".spec.location", priority = 1),
    printcolumn(name = "Message", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].message", priority = 1)
)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "(has(self.perUnitStorageThroughput) && self.perUnitStorageThroughput != 0) != (has(self.dynamicTierOptions) && self.dynamicTierOptions.mode != 'DISABLED')",
    "choose one tier: set perUnitStorageThroughput, or dynamicTierOptions.mode: DEFAULT_CACHE",
))]
pub struct LustreSpec {
    #[serde(flatten)]
    pub cloud: CloudSpec,
    /// Where to publish the instance's address, for other workloads.
    pub outputs: Option<Outputs>,
    /// The zone that holds the instance, such as `us-central1-a`. Immutable.
    pub location: Zone,
    #[serde(flatten)]
    pub instance: Instance,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Instance {
    /// The name that clients mount: up to 8 letters and digits. Immutable.
    pub filesystem: FilesystemName,
    /// Its size in GiB. Raise it to grow the instance while it is in use. It can't shrink.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub capacity_gib: Int64,
    /// The name or path of the network that can reach the instance. The network needs private services access. Immutable.
    pub network: NetworkName,
    /// The speed tier, in MB/s for each TiB of capacity: 125, 250, 500 or 1000. On the Dynamic tier it is 0, or unset. Immutable.
    #[schemars(extend("enum" = [0, 125, 250, 500, 1000]))]
    pub per_unit_storage_throughput: Option<Int64>,
    /// Instead of `perUnitStorageThroughput`: the Dynamic tier. Immutable.
    pub dynamic_tier_options: Option<DynamicTierOptions>,
    /// Free text about the instance, up to 2,048 characters.
    pub description: Option<Description>,
    /// Your own Cloud KMS key for its data. Immutable.
    pub kms_key: Option<KeyName>,
    /// The name or path of a policy that places the instance near your VMs. A change is KillsJobs.
    pub placement_policy: Option<PolicyName>,
    /// GKE clients once needed this, and don't any more. A change is KillsJobs.
    pub gke_support_enabled: Option<bool>,
    /// Which clients may act as root.
    pub access_rules_options: Option<AccessRulesOptions>,
    /// When Google may do maintenance on the instance.
    pub maintenance_policy: Option<MaintenancePolicy>,
    /// The version to upgrade to. If Google has installed a later version, the operator leaves that alone. With `latest`,
    /// each version that Google offers for the instance becomes a pending change.
    pub target_version: Option<LustreVersion>,
    /// Up to 63 cloud labels. Labels added by others are left alone.
    #[schemars(transform = room_for_the_mark())]
    pub labels: Option<Labels>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DynamicTierOptions {
    /// `DEFAULT_CACHE` turns the tier on.
    pub mode: DynamicTierMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum DynamicTierMode {
    Disabled,
    DefaultCache,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AccessRulesOptions {
    /// What root becomes on the clients that no rule names.
    pub default_squash_mode: SquashMode,
    /// With `ROOT_SQUASH`: the user that root becomes on the clients that no rule names.
    #[schemars(range(max = 2_147_483_647))]
    pub default_squash_uid: Option<u32>,
    /// With `ROOT_SQUASH`: the group that root becomes on the clients that no rule names.
    #[schemars(range(max = 2_147_483_647))]
    pub default_squash_gid: Option<u32>,
    /// Up to 32 rules for clients that are exceptions to `defaultSquashMode`.
    #[schemars(length(max = 32))]
    pub access_rules: Option<Vec<AccessRule>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AccessRule {
    /// Tells the rule from the others: up to 16 characters.
    #[schemars(length(min = 1, max = 16))]
    pub name: String,
    /// The clients that it is for: up to 64 addresses or ranges.
    #[schemars(length(min = 1, max = 64))]
    pub ip_address_ranges: Vec<IpRange>,
    /// What root becomes on those clients.
    pub squash_mode: SquashMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum SquashMode {
    NoSquash,
    RootSquash,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MaintenancePolicy {
    /// The one hour of the week in which maintenance may start.
    #[schemars(length(min = 1, max = 1))]
    pub weekly_maintenance_windows: Vec<WeeklyWindow>,
    /// At most one period with no maintenance at all.
    #[schemars(length(max = 1))]
    pub maintenance_exclusion_window: Option<Vec<Exclusion>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WeeklyWindow {
    /// The day, in UTC.
    pub day_of_week: Day,
    /// When the hour starts, in UTC.
    pub start_time: TimeOfDay,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Day {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Exclusion {
    /// Its first day.
    pub start_date: Date,
    /// Its last day.
    pub end_date: Date,
    /// The time in UTC at which the period starts on its first day and ends on its last.
    pub time: TimeOfDay,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TimeOfDay {
    /// From 0 to 23.
    #[schemars(range(max = 23))]
    pub hours: Option<u32>,
    /// From 0 to 59.
    #[schemars(range(max = 59))]
    pub minutes: Option<u32>,
    /// From 0 to 59.
    #[schemars(range(max = 59))]
    pub seconds: Option<u32>,
    /// Billionths of a second.
    #[schemars(range(max = 999_999_999))]
    pub nanos: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Date {
    /// The year. Unless set, the date repeats every year.
    #[schemars(range(max = 9999))]
    pub year: Option<u32>,
    /// From 1 to 12.
    #[schemars(range(min = 1, max = 12))]
    pub month: u32,
    /// From 1 to 31.
    #[schemars(range(min = 1, max = 31))]
    pub day: u32,
}
