//! Managed Lustre: the calls on instances.

use serde_json::{Value, json};
use uuid::Uuid;

use super::schema::LUSTRE;
use crate::{
    emulator::{
        json::{at, fill, number, set, text},
        mask,
        patterns::{RFC_1034, check_labels, matches},
        proto::{Type, check_required},
        request::{Request, Result, invalid, require},
        services::{
            Api, Route, Store,
            name::Name,
            runner::{Change, Work},
        },
        settings::Replay,
    },
    env,
};

const UPDATABLE: [&str; 8] = [
    "description",
    "gkeSupportEnabled",
    "placementPolicy",
    "labels",
    "capacityGib",
    "accessRulesOptions",
    "maintenancePolicy",
    "targetVersion",
];
const FIRST_VERSION: &str = "Lustre_20260101.00_p01";

/// An instance may have the same path as one of Filestore's, so the store and the control routes know it by this.
pub fn key(path: &str) -> String {
    path.replace("/instances", "/lustreInstances")
}

pub fn path(key: &str) -> String {
    key.replace("/lustreInstances", "/instances")
}

pub fn call(store: &mut Store, route: Route, path: &str, request: &Request) -> Option<Result> {
    let key = &key(path);
    let mutation = match route {
        ("GET", ["instances"], "") => {
            let instances = store.list(Api::Lustre, key, false, request).into_iter();
            return Some(
                request
                    .takes(&["pageSize", "pageToken", "filter", "orderBy"])
                    .and_then(|()| request.page("instances", instances)),
            );
        }
        ("GET", ["instances", _], "") => {
            return Some(request.takes(&[]).and_then(|()| store.get(Api::Lustre, key, request)));
        }
        ("GET", ["instances", _, "mirrors" | "directoryPolicies"], "") => {
            return Some(store.parts(Api::Lustre, key, request));
        }
        ("POST", ["instances"], "") => create,
        ("PATCH", ["instances", _], "") => patch,
        ("DELETE", ["instances", _], "") => delete,
        _ => return None,
    };
    let id = match request.parameter("requestId") {
        "" => return Some(mutation(store, key, request)),
        id => Uuid::parse_str(id).map_err(|_| invalid("requestId must be a UUID")),
    };
    Some(id.and_then(|id| {
        let earlier =
            store.replies.get(&(id, key.clone())).filter(|_| request.settings.replay == Replay::SameOperation);
        let reply = earlier.cloned().map_or_else(|| mutation(store, key, request), Ok)?;
        store.replies.insert((id, key.clone()), reply.clone());
        Ok(reply)
    }))
}

pub fn active() -> Value {
    json!({"state": "ACTIVE"})
}

/// No state stands for a failure.
pub fn failed() -> Value {
    json!({"state": "STOPPED", "stateReason": "The create has failed."})
}

/// In GiB.
fn step(instance: &Value) -> Result<i64> {
    match number(&instance["perUnitStorageThroughput"]) {
        0 if at(instance, "dynamicTierOptions.mode") == "DEFAULT_CACHE" => Ok(472_000),
        throughput @ (125 | 250 | 500 | 1000) => Ok(9000 * 1000 / throughput),
        _ => Err(invalid("perUnitStorageThroughput must be 125, 250, 500 or 1000")),
    }
}

fn check(instance: &Value) -> Result<()> {
    check_required(instance, Type::Object(LUSTRE), "instance")?;
    let step = step(instance)?;
    require!(number(&instance["capacityGib"]) % step == 0, "capacityGib goes in steps of {step}");
    require!(matches("projects/*/global/networks/*", text(&instance["network"])), "network must be a full name");
    require!(matches("[a-zA-Z0-9]{1,8}", text(&instance["filesystem"])), "filesystem has up to 8 letters and digits");
    let access = &instance["accessRulesOptions"];
    require!(
        access["defaultSquashMode"] != "NO_SQUASH"
            || number(&access["defaultSquashUid"]) + number(&access["defaultSquashGid"]) == 0,
        "with NO_SQUASH, there is no default user or group"
    );
    check_labels(&instance["labels"])
}

pub fn new_instance(name: Name, mut instance: Value) -> Value {
    let outputs = json!({
        "name": path(name.full),
        "uid": env::uuid(),
        "createTime": env::now(),
        "updateTime": env::now(),
        "mountPoint": format!("10.50.0.2@tcp:/{}", text(&instance["filesystem"])),
        "effectiveVersion": instance["targetVersion"].as_str().filter(|version| *version != "latest").unwrap_or(FIRST_VERSION),
    });
    fill(&mut instance, &outputs);
    instance
}

fn create(store: &mut Store, collection: &str, request: &Request) -> Result {
    request.takes(&["instanceId", "requestId"])?;
    let (id, body) = (request.parameter("instanceId"), store.read(request, LUSTRE, "instance")?);
    let key = format!("{collection}/{id}");
    require!(
        matches(RFC_1034, id) && Name::of(&key).is_zonal(),
        "an instance is in a zone, and its ID must conform to RFC 1034"
    );
    check(&body)?;
    store.check_vacant(&key)?;
    let change = Change::Create(new_instance(Name::of(&key), body));
    store.mutate(&key, Work::new(Api::Lustre, change, "create", json!({"state": "CREATING"}), active()), request)
}

fn patch(store: &mut Store, key: &str, request: &Request) -> Result {
    request.takes(&["updateMask", "requestId"])?;
    let (body, mut paths) =
        (store.read(request, LUSTRE, "instance")?, mask::parse(request.parameter("updateMask"), LUSTRE)?);
    require!(paths.iter().all(|path| UPDATABLE.contains(&path.as_str())), "updateMask takes only {UPDATABLE:?}");
    paths.retain(|path| !mask::covers(&request.settings.ignored_paths, path));
    let old = &store.find(Api::Lustre, key)?.body;
    let mut new = old.clone();
    mask::apply(&mut new, &body, &paths);
    check(&new)?;
    let ([before, after], step) = ([old, &new].map(|instance| number(&instance["capacityGib"])), step(old)?);
    require!(after >= before, "an instance can't shrink");
    require!(after == before || after <= step * 284, "an instance can't be grown past 284 steps");
    if let Some(version) = new.get("targetVersion").filter(|version| **version != old["targetVersion"]).cloned() {
        let newest = old.get("availableVersion").unwrap_or(&old["effectiveVersion"]).clone();
        set(&mut new, "effectiveVersion", if version == "latest" { newest } else { version });
    }
    store.mutate(key, Work::new(Api::Lustre, Change::Update(new), "update", json!({}), json!({})), request)
}

fn delete(store: &mut Store, key: &str, request: &Request) -> Result {
    request.takes(&["requestId", "force"])?;
    store.find(Api::Lustre, key)?;
    store.check_no_parts(key, request)?;
    if request.settings.delete_interrupts_create {
        store.interrupt_create(key, request.settings);
    }
    store.mutate(
        key,
        Work::new(Api::Lustre, Change::Delete, "delete", json!({"state": "DELETING"}), json!({})),
        request,
    )
}
