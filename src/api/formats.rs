//! Strings with a format that admission enforces.

use std::{borrow::Cow, collections::BTreeMap, fmt, ops::Deref};

use jiff::SignedDuration;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use super::schema::rule;

/// Lower-case letters, digits and inner hyphens, as most Google names are.
pub const NAME: &str = "[a-z]([-a-z0-9]{0,61}[a-z0-9])?";
/// `NAME` in words.
pub const NAME_IN_WORDS: &str = "up to 63 lower-case letters, digits and hyphens, \
    starting with a letter and not ending with a hyphen";
/// An ID of dots alone would lead to another URL.
pub const TPU_ID: &str = "[.]*[-A-Za-z0-9_~+%][-A-Za-z0-9_.~+%]{0,62}";
pub const TPU_ID_IN_WORDS: &str = "up to 63 letters, digits and any of - _ . ~ + %";
pub const DNS_LABEL: &str = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";
pub const DNS_LABEL_IN_WORDS: &str =
    "up to 63 lower-case letters, digits and hyphens, not starting or ending with a hyphen";
const PROJECT: &str = "projects/[a-z0-9][-a-z0-9.:]*";
const REGION: &str = "[a-z]+-[a-z]+[0-9]+";
const ZONE: &str = "[a-z]+-[a-z]+[0-9]+-[a-z]";
const ANY_ZONE: &str = "[a-z]+-[a-z]+[0-9]+-[a-z][a-z0-9]*";
const COMPUTE_URL: &str = "https://www[.]googleapis[.]com/compute/v1/";
const IPV4: &str = r"([0-9]{1,3}[.]){3}[0-9]{1,3}";
const RESERVATION: &str = "reservations/[-a-z0-9]+";

fn text_schema(max_length: u32, pattern: &str, hint: &str) -> Schema {
    let mut schema = json_schema!({"type": "string", "maxLength": max_length});
    rule(&format!("self.matches(r'^({pattern})$')"), hint)(&mut schema);
    schema
}

macro_rules! formats {
    ($($name:ident, $max_length:expr, $pattern:literal, $hint:literal;)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub String);

        impl Deref for $name {
            type Target = str;
            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }
            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                text_schema($max_length, &format!($pattern), &format!($hint))
            }
        }
    )*};
}

formats! {
    ProjectId, 128, "([a-z][-a-z0-9.]*:)?[a-z][-a-z0-9]{{4,28}}[a-z0-9]",
        "write the project's ID, such as my-project, not its number or display name";
    Region, 64, "{REGION}", "write a region such as us-central1, not a zone";
    Zone, 64, "{ZONE}", "write a zone such as us-central1-a; AI zones are not supported";
    Name, 128, "{NAME}", "write {NAME_IN_WORDS}";
    ObjectName, 253, "[a-z0-9]([-a-z0-9.]*[a-z0-9])?",
        "write an object's name, in lower case";
    NamespacePattern, 63, "[*]|[a-z0-9]([-a-z0-9]*[a-z0-9])?", "write a namespace's name, or * by itself for all";
    ProjectPattern, 128, "[*]|[a-z][-a-z0-9.:]*", "write a project's ID, or * by itself for all";
    SecretKey, 253, "[-._a-zA-Z0-9]+", "write the name of an entry of the Secret, such as key.json";
    MachineType, 128, "[a-z][a-z0-9]*(-[a-z0-9]+)+", "write a machine type such as n2-standard-4";
    Topology, 32, "[1-9][0-9]*x[1-9][0-9]*(x[1-9][0-9]*)?",
        "write two or three numbers joined by x, such as 1x72 or 2x2x4";
    MountPath, 255, "(/\\.*[^/.[:space:][:cntrl:]][^/[:space:][:cntrl:]]*)+",
        "write an absolute path such as /scratch, with no spaces, '..' or trailing slash";
    AbsolutePath, 255, "/[^[:cntrl:]]+", "write an absolute path such as /mnt/disks/share";
    Email, 255, "[^@[:space:]]+@[^@[:space:]]+",
        "write a service account's address, such as nodes@my-project.iam.gserviceaccount.com";
    BucketName, 255, "[a-z0-9][-a-z0-9_.]{{1,220}}[a-z0-9]",
        "write the bare bucket name in lower case, such as my-bucket, without gs://";
    ShareName, 128, "[a-zA-Z][a-zA-Z0-9_]{{0,62}}",
        "write up to 63 letters, digits and underscores, starting with a letter";
    FilesystemName, 128, "[a-zA-Z0-9]{{1,8}}", "write up to 8 letters and digits";
    NetworkName, 255, "{NAME}|{PROJECT}/global/networks/{NAME}",
        "write a name such as default, or projects/PROJECT/global/networks/NAME";
    SubnetworkName, 255, "{NAME}|{PROJECT}/regions/{REGION}/subnetworks/{NAME}",
        "write a name such as default, or projects/PROJECT/regions/REGION/subnetworks/NAME";
    NetworkUrl, 400, "{NAME}|(({COMPUTE_URL})?{PROJECT}/)?global/networks/{NAME}",
        "write a name such as default, or projects/PROJECT/global/networks/NAME, or that network's URL";
    SubnetworkUrl, 400, "{NAME}|(({COMPUTE_URL})?{PROJECT}/)?regions/{REGION}/subnetworks/{NAME}",
        "write a name such as default, or projects/PROJECT/regions/REGION/subnetworks/NAME, or that subnet's URL";
    TpuNodeId, 63, "[-A-Za-z0-9_.~+%]+", "write up to 63 letters, digits and any of - _ . ~ + %";
    TpuId, 63, "{TPU_ID}", "write {TPU_ID_IN_WORDS}";
    DnsLabel, 63, "{DNS_LABEL}", "write {DNS_LABEL_IN_WORDS}";
    TpuReservation, 255, "{NAME}|-|(projects|folders|organizations)/[a-z0-9][-a-z0-9.:]*/locations/{ANY_ZONE}/{RESERVATION}",
        "write a name, - for any reservation, or projects/PROJECT/locations/ZONE/reservations/NAME";
    Time, 40, "[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}T[0-9]{{2}}:[0-9]{{2}}:[0-9]{{2}}([.][0-9]+)?(Z|[-+][0-9]{{2}}:[0-9]{{2}})",
        "write a time in quotes, with its zone, such as \"2027-01-31T09:00:00Z\"";
    InstanceName, 255, "{NAME}|{PROJECT}/locations/{REGION}(-[a-z])?/instances/{NAME}",
        "write a name, or projects/PROJECT/locations/LOCATION/instances/NAME";
    InstancePath, 255, "{PROJECT}/locations/{REGION}(-[a-z])?/instances/{NAME}",
        "write projects/PROJECT/locations/LOCATION/instances/NAME";
    DiskType, 255, "{NAME}|{PROJECT}/zones/{ZONE}/diskTypes/{NAME}",
        "write a name such as pd-balanced, or projects/PROJECT/zones/ZONE/diskTypes/NAME";
    DiskName, 255, "{NAME}|{PROJECT}/zones/{ANY_ZONE}/disks/{NAME}",
        "write a name, or projects/PROJECT/zones/ZONE/disks/NAME";
    ImageName, 255, "{NAME}|{PROJECT}/global/images/(family/)?{NAME}",
        "write a name, or projects/PROJECT/global/images/NAME";
    SnapshotName, 255, "{NAME}|{PROJECT}/global/snapshots/{NAME}",
        "write a name, or projects/PROJECT/global/snapshots/NAME";
    StoragePoolName, 255, "{NAME}|{PROJECT}/zones/{ZONE}/storagePools/{NAME}",
        "write a name, or projects/PROJECT/zones/ZONE/storagePools/NAME";
    ReservationName, 255, "{NAME}|{PROJECT}/zones/{ZONE}/{RESERVATION}",
        "write a name, or projects/PROJECT/zones/ZONE/reservations/NAME";
    ReservationPath, 255, "{PROJECT}/zones/{ZONE}/{RESERVATION}",
        "write projects/PROJECT/zones/ZONE/reservations/NAME";
    BlockPath, 400, "{PROJECT}/zones/{ZONE}/{RESERVATION}/reservationBlocks/[-a-z0-9]+",
        "write projects/PROJECT/zones/ZONE/reservations/NAME/reservationBlocks/BLOCK";
    SubBlockPath, 500,
        "{PROJECT}/zones/{ZONE}/{RESERVATION}/reservationBlocks/[-a-z0-9]+/reservationSubBlocks/[-a-z0-9]+",
        "write projects/PROJECT/zones/ZONE/reservations/NAME/reservationBlocks/BLOCK/reservationSubBlocks/SUB_BLOCK";
    ProjectName, 255, "[a-z][-a-z0-9.:]*|{PROJECT}", "write a project ID, or projects/PROJECT";
    ZonalGroupPath, 255, "{PROJECT}/zones/{ZONE}/instanceGroupManagers/{NAME}",
        "write projects/PROJECT/zones/ZONE/instanceGroupManagers/NAME";
    RegionalGroupName, 255, "{NAME}|{PROJECT}/regions/{REGION}/instanceGroupManagers/{NAME}",
        "write a name, or projects/PROJECT/regions/REGION/instanceGroupManagers/NAME";
    RegionOrZone, 64, "{REGION}(-[a-z])?", "write a region such as us-central1, or a zone such as us-central1-a";
    AllowedLocation, 64, "(regions/)?{REGION}|(zones/)?{REGION}-(ai[0-9]+)?[a-z]", "write a region such as us-central1, or a zone such as us-central1-a";
    SecretVersion, 255, "projects/[^/]+/secrets/[^/]+/versions/[^/]+",
        "write a Secret Manager name, projects/PROJECT/secrets/NAME/versions/VERSION: anyone who can view the job could read plain text";
    TopicName, 300, "({PROJECT}/topics/)?[a-zA-Z][-a-zA-Z0-9_.~+%]{{2,254}}", "write a name, or projects/PROJECT/topics/NAME";
    MembershipName, 255, "{NAME}|{PROJECT}/locations/[-a-z0-9]+/memberships/{NAME}",
        "write a name, or projects/PROJECT/locations/LOCATION/memberships/NAME";
    KeyName, 500, "{PROJECT}/locations/[-a-z0-9]+/keyRings/[^/]+/cryptoKeys/[^/]+",
        "write projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY";
    BackupName, 255, "{NAME}|{PROJECT}/locations/{REGION}/backups/{NAME}",
        "write a name, or projects/PROJECT/locations/REGION/backups/NAME";
    PolicyName, 255, "{NAME}|{PROJECT}/locations/[-a-z0-9]+/resourcePolicies/{NAME}",
        "write a name, or projects/PROJECT/locations/LOCATION/resourcePolicies/NAME";
    BucketLocation, 64, "{REGION}|[a-z]+[0-9]*", "write a region such as us-central1, or an area such as us or eur4, in lower case";
    LustreVersion, 64, "Lustre_[0-9]{{8}}[.][0-9]+_p[0-9]+|latest",
        "write a version such as Lustre_20260101.00_p01, or latest";
    DataLocation, 64, "[a-zA-Z]+-[a-zA-Z]+[0-9]+(-[a-zA-Z0-9]+)?", "write a region such as us-east1, or a zone such as us-east1-b";
    CalendarDay, 10, "[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}", "write a day in quotes, such as \"2027-01-31\"";
    IpRange, 43, "[0-9a-f.:]+(/[0-9]{{1,3}})?", "write an address or a range, such as 10.0.0.0/24";
    Ipv4, 15, "{IPV4}", "write an IPv4 address such as 192.0.2.1";
    Cidr, 18, "{IPV4}/[0-9]{{1,2}}", "write an IPv4 range such as 10.0.0.0/24";
    GkeVersion, 64, "[0-9]+[.][0-9]+([.][0-9]+(-gke[.][0-9]+)?)?",
        "write a version in quotes, such as \"1.33\", \"1.33.5\" or \"1.33.5-gke.1200\"";
    NodeVersion, 64, "[0-9]+[.][0-9]+([.][0-9]+(-gke[.][0-9]+)?)?|latest|-",
        "write a version in quotes, such as \"1.33\", \"1.33.5\" or \"1.33.5-gke.1200\", or else latest or \"-\"";
    CronLine, 128, "[-*,/0-9]+( +[-*,/0-9]+)( +[-*,/#?0-9a-zA-Z]+){{3}}",
        "write the five fields of a cron line in quotes: minute, hour, day of the month, month and day of the week, such as \"0 22 * * SAT\"";
    TimeZoneName, 64, "[a-zA-Z][-+_/a-zA-Z0-9]*", "write the name of a time zone, such as Europe/Paris or UTC";
    LabelValue, 128, "[\\p{{Ll}}\\p{{Lo}}\\p{{N}}_-]{{0,63}}",
        "a label value is up to 63 lower-case letters, digits, underscores and hyphens";
    AnyZone, 64, "{ANY_ZONE}", "write a zone such as us-central1-a, or an AI zone such as us-central1-ai1a";
    PodBlock, 18, "({IPV4})?/[0-9]{{1,2}}", "write an IPv4 range such as 10.96.0.0/14, or only its size, such as /14";
    StoragePoolPath, 255, "{PROJECT}/zones/{ANY_ZONE}/storagePools/{NAME}",
        "write projects/PROJECT/zones/ZONE/storagePools/NAME";
    KubeletDuration, 32, "([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+", "write a duration such as 100ms, 30s or 1h30m";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("maxProperties" = 64), transform = rule(
    r"self.all(key, size(key) <= 63 && key.matches(r'^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*$'))",
    "a label key is up to 63 lower-case letters, digits, underscores and hyphens, starting with a letter",
))]
pub struct Labels(pub BTreeMap<String, LabelValue>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("maxItems" = 64, "x-kubernetes-list-type" = "set"))]
pub struct NetworkTags(pub Vec<Name>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("maxLength" = 2048))]
pub struct Description(pub String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("minLength" = 1, "maxLength" = 255))]
pub struct ShortText(pub String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("minLength" = 1, "maxLength" = 1024))]
pub struct PartOfAName(pub String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("maxLength" = 262_144), transform = rule(
    "size(bytes(self)) <= 262144",
    "a script is at most 256 KiB; have a short one fetch the rest",
))]
pub struct Script(pub String);

/// A rule for a map whose keys are names.
pub fn keys_are_names() -> impl FnMut(&mut Schema) {
    let hint = format!("each key is {NAME_IN_WORDS}");
    rule(&format!("self.all(key, key.matches('^{NAME}$'))"), &hint)
}

// Read as a number, and written as a string, which is how Google's 64-bit integers travel.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Int64(u64);

impl Serialize for Int64 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Read as `90s` or `1h30m`, and written in seconds, which is what Google takes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Duration(SignedDuration);

impl From<Duration> for std::time::Duration {
    fn from(Duration(duration): Duration) -> Self {
        duration.try_into().unwrap_or_default()
    }
}

impl Serialize for Duration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Google writes a fraction in groups of three digits.
        let fraction = format!(".{:09}", self.0.subsec_nanos());
        serializer.collect_str(&format_args!(
            "{}{}s",
            self.0.as_secs(),
            fraction.trim_end_matches("000").trim_end_matches('.')
        ))
    }
}

impl JsonSchema for Duration {
    fn schema_name() -> Cow<'static, str> {
        "Duration".into()
    }
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        text_schema(32, "([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?", DURATION_HINT)
    }
}

const DURATION_HINT: &str = "write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m";

/// If this is the schema of a `Duration` or a `Time`: the CEL function that reads one, and what an absent one stands for.
pub fn reader(schema: &serde_json::Value) -> Option<(&'static str, &'static str)> {
    match schema["x-kubernetes-validations"][0]["message"].as_str()? {
        DURATION_HINT => Some(("duration", "'0s'")),
        hint => hint.starts_with("write a time in quotes").then_some(("timestamp", "'0001-01-01T00:00:00Z'")),
    }
}
