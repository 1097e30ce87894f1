//! `Bucket`: one Cloud Storage bucket, with the settings that training data needs.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::LastingStatus;
use crate::api::{
    common::{CloudSpec, Outputs},
    formats::{BucketLocation, CalendarDay, DataLocation, Int64, KeyName, Labels, PartOfAName},
    schema::{id_rule, room_for_the_mark, rule},
    storage::Autoclass,
};

/// The bucket that should exist.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, CustomResource)]
#[kube(
    group = "hypercompute.dev",
    version = "v1alpha1",
    kind = "Bucket",
    doc = "A Cloud Storage bucket on Google Cloud that outlives any cluster.",
    namespaced,
    status = "LastingStatus",
    shortname = "hcb",
    category = "hypercompute",
    validation = id_rule(
        "^[a-z0-9][-a-z0-9_.]{1,220}[a-z0-9]$",
        "3 to 222 lower-case letters, digits, hyphens, underscores and dots, starting and ending with a letter or digit",
    ),
    printcolumn(name = "Ready", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].status"),
    printcolumn(name = "Reason", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].reason"),
    printcolumn(name = "Address", type_ = "string", json_path = ".status.address"),
    printcolumn(name = "Protected", type_ = "boolean", json_path = ".spec.deletionProtection"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp"),
    printcolumn(name = "Project", type_ = "string", json_path = ".spec.project", priority = 1),
    printcolumn(name = "Location", type_ = "string", json_path = ".spec.location", priority = 1),
    printcolumn(name = "Message", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].message", priority = 1)
)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "!has(self.hierarchicalNamespace) || !self.hierarchicalNamespace.enabled || !has(self.iamConfiguration) \
     || !has(self.iamConfiguration.uniformBucketLevelAccess) || self.iamConfiguration.uniformBucketLevelAccess.enabled",
    "a hierarchical namespace needs uniform access: take out iamConfiguration.uniformBucketLevelAccess, or enable it",
))]
pub struct BucketSpec {
    #[serde(flatten)]
    pub cloud: CloudSpec,
    /// Where to publish the bucket's address, for other workloads.
    pub outputs: Option<Outputs>,
    /// Where the data is kept: a region such as `us-central1`, or a wider area such as `us` or `eur4`. Immutable.
    pub location: BucketLocation,
    #[serde(flatten)]
    pub settings: Settings,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The class of new objects; `STANDARD` unless set. Unsetting it changes nothing.
    pub storage_class: Option<StorageClass>,
    /// Where in its `location` the bucket keeps its data. Immutable.
    pub custom_placement_config: Option<CustomPlacement>,
    /// Give the bucket real folders, so that renaming a folder is fast and atomic. A new bucket with folders also gets
    /// uniform bucket-level access. Immutable.
    pub hierarchical_namespace: Option<Switch>,
    /// How access is granted. Unsetting either part changes nothing.
    pub iam_configuration: Option<IamConfiguration>,
    /// Keep the earlier version of an object that is replaced or deleted.
    pub versioning: Option<Switch>,
    /// How long you can restore a deleted object; 7 days unless set. Unsetting this field changes nothing.
    pub soft_delete_policy: Option<SoftDeletePolicy>,
    /// Rules by which Google deletes the bucket's objects, or moves them to another class.
    pub lifecycle: Option<Lifecycle>,
    /// Let Google move each object between storage classes according to its use.
    pub autoclass: Option<Autoclass>,
    /// Your own key for new objects.
    pub encryption: Option<Encryption>,
    /// Up to 63 cloud labels. Labels added by others are left alone.
    #[schemars(transform = room_for_the_mark())]
    pub labels: Option<Labels>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum StorageClass {
    Standard,
    Nearline,
    Coldline,
    Archive,
    Rapid,
    MultiRegional,
    Regional,
    DurableReducedAvailability,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CustomPlacement {
    /// The one zone of a `RAPID` bucket, or two regions of a wider area such as `us`.
    #[schemars(length(min = 1, max = 2))]
    pub data_locations: Vec<DataLocation>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Switch {
    /// Whether it is on.
    pub enabled: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct IamConfiguration {
    /// If enabled, only the bucket's IAM policy grants access. The access lists of single objects don't count.
    pub uniform_bucket_level_access: Option<Switch>,
    /// With `enforced`, nothing in the bucket can be made public. With `inherited`, your organization's policy decides.
    pub public_access_prevention: Option<PublicAccessPrevention>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PublicAccessPrevention {
    Enforced,
    Inherited,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SoftDeletePolicy {
    /// From 604800 (7 days) to 7776000 (90 days), or 0 to turn it off.
    #[schemars(transform = rule(
        "self == 0 || (self >= 604800 && self <= 7776000)",
        "write 0 to turn soft delete off, or from 604800 (7 days) to 7776000 (90 days)",
    ))]
    pub retention_duration_seconds: Int64,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Encryption {
    /// The path of a Cloud KMS key in the bucket's location.
    pub default_kms_key_name: KeyName,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Lifecycle {
    /// Up to 1,000 rules, which replace any others on the bucket. A Delete rule that reaches more objects than before
    /// is DestroysData, and waits for approval.
    #[schemars(length(max = 1000))]
    pub rule: Vec<Rule>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    /// What Google does to an object that meets the condition.
    pub action: Action,
    /// The rule applies to objects that meet every part of this condition. Write at least one part.
    #[schemars(extend("minProperties" = 1))]
    pub condition: Condition,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "(self.type == 'SetStorageClass') == has(self.storageClass)",
    "write storageClass with the type SetStorageClass, and with no other",
))]
pub struct Action {
    /// Whether the object is deleted or moved, or its unfinished upload dropped.
    pub r#type: ActionType,
    /// The class to move the object to.
    pub storage_class: Option<StorageClass>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub enum ActionType {
    Delete,
    SetStorageClass,
    AbortIncompleteMultipartUpload,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    /// The object was created at least this many days ago.
    pub age: Option<u16>,
    /// The object was created before this day.
    pub created_before: Option<CalendarDay>,
    /// The object's custom time is at least this many days ago.
    pub days_since_custom_time: Option<u16>,
    /// The object's custom time is before this day.
    pub custom_time_before: Option<CalendarDay>,
    /// With true, the object is the current version. With false, it is an earlier version.
    pub is_live: Option<bool>,
    /// The object has at least this many later versions.
    pub num_newer_versions: Option<u16>,
    /// The object was replaced at least this many days ago.
    pub days_since_noncurrent_time: Option<u16>,
    /// The object was replaced before this day.
    pub noncurrent_time_before: Option<CalendarDay>,
    /// The object's name starts with one of these.
    #[schemars(length(min = 1, max = 1000))]
    pub matches_prefix: Option<Vec<PartOfAName>>,
    /// The object's name ends with one of these.
    #[schemars(length(min = 1, max = 1000))]
    pub matches_suffix: Option<Vec<PartOfAName>>,
    /// The object is in one of these classes.
    #[schemars(length(min = 1, max = 8))]
    pub matches_storage_class: Option<Vec<StorageClass>>,
    /// The object has more bytes than this.
    pub size_above_bytes: Option<Int64>,
    /// The object has fewer bytes than this.
    pub size_below_bytes: Option<Int64>,
}
