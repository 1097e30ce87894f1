//! Cloud Storage: the calls on buckets, each of which is done when it is answered. The store knows a bucket as
//! `projects/P/locations/L/buckets/NAME`, and an object as that with `/objects/NAME` after it.

use serde_json::{Value, json};

use super::schema::BUCKET;
use crate::{
    emulator::{
        json::{self, at, difference, fill, has, merged, number, set, text},
        patterns::{check_labels, matches},
        proto::{self, Type, Unknown, check_required},
        request::{Code, Error, Request, Result, not_found, require},
        services::{
            Api, Store,
            name::{Name, PROJECT_NUMBER},
            store::Resource,
        },
        settings::BucketBlocks,
    },
    env,
};

/// A patch whose `ifMetagenerationMatch` is stale is answered with a 412.
pub const STALE: &str = "At least one of the preconditions does not hold.";

/// The answer to a call on a Requester Pays bucket that names no project to bill.
pub const NO_PAYER: &str = "Bucket is a requester pays bucket but no user project provided.";

pub fn call(store: &mut Store, request: &Request) -> Option<Result> {
    let mut query = request.query.clone();
    let (payer, request) = (query.remove("userProject"), &Request { query: &query, ..*request });
    let bucket = request.path.split('/').nth(1).and_then(|name| store.resources.get(&store.bucket(name)?));
    if payer.is_none() && bucket.is_some_and(|bucket| at(&bucket.body, "billing.requesterPays") == true) {
        return Some(Err(Code::InvalidArgument.because(NO_PAYER)));
    }
    let segments: Vec<_> = request.path.split('/').collect();
    let (method, ["b", rest @ ..]) = (request.method.as_str(), &segments[..]) else { return None };
    let key = || rest.first().and_then(|name| store.bucket(name)).ok_or_else(|| not_found(request.path));
    Some(match (method, rest) {
        ("GET", []) => list(store, request),
        ("POST", []) => create(store, request),
        ("GET", [_]) => request.takes(&["projection"]).and_then(|()| store.get(Api::Storage, &key()?, request)),
        ("PATCH", [_]) => key().and_then(|key| patch(store, &key, request)),
        ("DELETE", [_]) => key().and_then(|key| delete(store, &key, request)),
        ("GET", [_, "o"]) => request.takes(&["versions", "maxResults", "pageToken", "projection"]).and_then(|()| {
            page("storage#objects", store.list(Api::Storage, &format!("{}/objects", key()?), false, request), request)
        }),
        ("GET", [_, "anywhereCaches"]) => key().map(|_| json!({"kind": "storage#anywhereCaches"})),
        _ => return None,
    })
}

impl Store {
    /// The key of the bucket with this name, in whichever project.
    pub fn bucket(&self, name: &str) -> Option<String> {
        self.resources.keys().find(|key| is_bucket(key) && Name::of(key).id == name).cloned()
    }
}

pub fn is_bucket(key: &str) -> bool {
    key.split('/').skip(4).step_by(2).eq(["buckets"])
}

fn page(kind: &str, mut items: Vec<Value>, request: &Request) -> Result {
    items.sort_by_key(|item| text(&item["name"]).to_owned());
    let mut query = request.query.clone();
    query.insert("pageSize".to_owned(), request.parameter("maxResults").to_owned());
    Ok(merged(&Request { query: &query, ..*request }.page("items", items.into_iter())?, &json!({"kind": kind})))
}

fn list(store: &Store, request: &Request) -> Result {
    request.takes(&["project", "prefix", "maxResults", "pageToken", "projection"])?;
    let (project, prefix) = (request.parameter("project"), request.parameter("prefix"));
    require!(!project.is_empty(), "project is required");
    let is_meant =
        |key: &str| is_bucket(key) && Name::of(key).project == project && Name::of(key).id.starts_with(prefix);
    let buckets = store.resources.iter().filter(|(key, _)| is_meant(key));
    page("storage#buckets", buckets.map(|(key, bucket)| bucket.to_json(key, request.settings)).collect(), request)
}

fn check(bucket: &Value) -> Result<()> {
    check_required(bucket, Type::Object(BUCKET), "bucket")?;
    let is_uniform = at(bucket, "iamConfiguration.uniformBucketLevelAccess.enabled") == true;
    require!(
        is_uniform || at(bucket, "hierarchicalNamespace.enabled") != true,
        "a hierarchical namespace needs uniform access"
    );
    let is_on = |switch: &str| bucket[switch]["enabled"] == true;
    require!(!is_on("hierarchicalNamespace") || !is_on("versioning"), "a hierarchical namespace has no versioning");
    let places = json::list(at(bucket, "customPlacementConfig.dataLocations")).len();
    require!(
        if bucket["storageClass"] == "RAPID" { places == 1 && is_on("hierarchicalNamespace") } else { places != 1 },
        "only a RAPID bucket is in one zone, and it needs that and a hierarchical namespace"
    );
    let is_about_classes =
        |rule: &Value| has(rule, "action.storageClass") || has(rule, "condition.matchesStorageClass");
    require!(
        !is_on("autoclass") || !json::list(at(bucket, "lifecycle.rule")).iter().any(is_about_classes),
        "with Autoclass, no lifecycle rule sets or matches a class"
    );
    let retention = number(at(bucket, "softDeletePolicy.retentionDurationSeconds"));
    require!(retention == 0 || (604_800..=7_776_000).contains(&retention), "soft delete lasts from 7 to 90 days");
    check_labels(&bucket["labels"])
}

fn with_defaults(mut bucket: Value) -> Value {
    let defaults = json!({
        "storageClass": "STANDARD",
        "iamConfiguration.uniformBucketLevelAccess.enabled": false,
        "iamConfiguration.publicAccessPrevention": "inherited",
        "softDeletePolicy.retentionDurationSeconds": "604800",
        "autoclass.terminalStorageClass": (at(&bucket, "autoclass.enabled") == true).then_some("NEARLINE"),
    });
    fill(&mut bucket, &defaults);
    let uniform = at(&bucket, "iamConfiguration.uniformBucketLevelAccess").clone();
    set(&mut bucket, "iamConfiguration.bucketPolicyOnly", uniform);
    bucket
}

pub fn new_bucket(name: Name, mut bucket: Value) -> Value {
    let outputs = json!({
        "kind": "storage#bucket",
        "id": name.id,
        "name": name.id,
        "projectNumber": PROJECT_NUMBER,
        "generation": env::now().as_microsecond().to_string(),
        "timeCreated": env::now(),
        "locationType": if name.location.contains('-') { "region" } else { "multi-region" },
    });
    fill(&mut bucket, &outputs);
    set(&mut bucket, "location", name.location.to_uppercase());
    if let Some(placement) = bucket.get_mut("customPlacementConfig") {
        for place in json::list_mut(placement, "dataLocations") {
            *place = text(place).to_uppercase().into();
        }
    }
    with_defaults(bucket)
}

fn conflict(message: &str) -> Error {
    Code::AlreadyExists.because(message)
}

fn create(store: &mut Store, request: &Request) -> Result {
    request.takes(&["project", "projection", "enableObjectRetention"])?;
    let (project, body) = (request.parameter("project"), store.read(request, BUCKET, "bucket")?);
    let (name, location) = (text(&body["name"]), body["location"].as_str().unwrap_or("us").to_lowercase());
    require!(!project.is_empty(), "project is required");
    require!(
        matches("[a-z0-9][-a-z0-9_.]{1,220}[a-z0-9]", name) && !matches("goog.*|.*g[o0]{2}gle.*|.*[^.]{64}.*", name),
        "the bucket's name is not allowed"
    );
    check(&body)?;
    match store.bucket(name) {
        Some(key) if Name::of(&key).project == project => {
            return Err(conflict("The bucket has been created before, and you already own it."));
        }
        Some(_) => return Err(conflict("The requested bucket name is not available.")),
        None => {}
    }
    let key = format!("projects/{project}/locations/{location}/buckets/{name}");
    store.resources.insert(key.clone(), Resource::new(Api::Storage, new_bucket(Name::of(&key), body)));
    store.get(Api::Storage, &key, request)
}

fn patch(store: &mut Store, key: &str, request: &Request) -> Result {
    request.takes(&["ifMetagenerationMatch", "projection"])?;
    let old = store.find(Api::Storage, key)?.body.clone();
    if !["", text(&old["metageneration"])].contains(&request.parameter("ifMetagenerationMatch")) {
        return Err(Code::FailedPrecondition.because(STALE));
    }
    let read = |bucket: &Value| {
        proto::read(bucket, Type::Object(BUCKET), "bucket", &mut Unknown::Refuse(&store.future_fields))
    };
    let (mut kept, patch) = (old.clone(), request.json()?);
    require!(
        !has(&patch, "autoclass.terminalStorageClass") || at(&patch, "autoclass.enabled") == true,
        "a terminal storage class needs autoclass.enabled in the same request"
    );
    if request.settings.bucket_blocks == BucketBlocks::Replaced {
        json::map(&patch)
            .filter(|(block, _)| *block != "labels")
            .for_each(|(block, _)| set(&mut kept, block, Value::Null));
    }
    let new = with_defaults(read(&merged(&kept, &patch))?);
    check(&new)?;
    let is_same = |path: &str| at(&old, path) == at(&new, path);
    require!(
        ["name", "location", "customPlacementConfig", "hierarchicalNamespace"].into_iter().all(is_same),
        "the name, the location and the namespace can't be changed"
    );
    let change = difference(&read(&old)?, &new);
    store.resources.get_mut(key).into_iter().for_each(|bucket| bucket.patch(&change));
    store.get(Api::Storage, key, request)
}

fn delete(store: &mut Store, key: &str, request: &Request) -> Result {
    request.takes(&[])?;
    if !store.list(Api::Storage, &format!("{key}/objects"), false, request).is_empty() {
        return Err(conflict("The bucket you tried to delete is not empty."));
    }
    store.resources.remove(key);
    Ok(Value::Null)
}
