//! TPU v1 and v2: the calls on nodes, and in `queue` those on queued resources. The versions share their IDs, but not their nodes.

mod node;
pub mod queue;
mod schema;

use serde_json::{Value, json};

pub use self::{
    node::new_node,
    schema::{NODE_V1, NODE_V2, QUEUED_RESOURCE},
};
use super::{
    Api, Route, Store,
    name::Name,
    runner::{Change, Work},
};
use crate::emulator::{
    json::merged,
    mask,
    patterns::{RFC_1034, matches},
    proto::{Type, check_required},
    request::{Code, Request, Result, require},
};

const UPDATABLE: [&str; 5] = ["description", "tags", "labels", "metadata", "networkConfig.enableExternalIps"];

pub fn call(store: &mut Store, api: Api, route: Route, path: &str, request: &Request) -> Option<Result> {
    Some(match route {
        ("GET", ["nodes"], "") => request
            .takes(&["pageSize", "pageToken"])
            .and_then(|()| request.page("nodes", store.list(api, path, false, request).into_iter())),
        ("GET", ["nodes", _], "") => request.takes(&[]).and_then(|()| store.get(api, path, request)),
        ("POST", ["nodes"], "") => create(store, api, path, request),
        ("PATCH", ["nodes", _], "") if api == Api::TpuV2 => patch(store, path, request),
        ("POST", ["nodes", _], "reimage") if api == Api::TpuV1 => reimage(store, path, request),
        ("DELETE", ["nodes", _], "") => delete(store, api, path, request),
        (_, ["queuedResources", ..], "") if api == Api::TpuV2 => return queue::call(store, route, path, request),
        _ => return None,
    })
}

pub fn ready() -> Value {
    json!({"state": "READY", "health": "HEALTHY"})
}

pub fn failed() -> Value {
    json!({"state": "TERMINATED"})
}

fn create(store: &mut Store, api: Api, collection: &str, request: &Request) -> Result {
    request.takes(&["nodeId"])?;
    let (id, body) = (request.parameter("nodeId"), store.read(request, api.schema(), "node")?);
    if api == Api::TpuV1 && !request.settings.legacy_tpu {
        let advice = "TPU Nodes can no longer be created. Move to TPU VMs, or ask the Cloud TPU team for access.";
        return Err(Code::FailedPrecondition.because(advice));
    }
    require!(matches(RFC_1034, id), "nodeId must conform to RFC 1034");
    let name = format!("{collection}/{id}");
    node::check_new(api, Name::of(&name), &body)?;
    store.check_vacant(&name)?;
    let change = Change::Create(new_node(api, Name::of(&name), body));
    store.mutate(&name, Work::new(api, change, "create", json!({"state": "CREATING"}), ready()), request)
}

fn updatable(store: &Store, api: Api, name: &str) -> Result {
    let node = &store.find(api, name)?.body;
    require!(node["state"] != "PREEMPTED", "a node that is PREEMPTED can't be updated");
    Ok(node.clone())
}

fn patch(store: &mut Store, name: &str, request: &Request) -> Result {
    request.takes(&["updateMask"])?;
    let body = store.read(request, NODE_V2, "node")?;
    let mut paths = mask::parse(request.parameter("updateMask"), NODE_V2)?;
    require!(paths.iter().all(|path| UPDATABLE.contains(&path.as_str())), "updateMask takes only {UPDATABLE:?}");
    paths.retain(|path| !mask::covers(&request.settings.ignored_paths, path));
    let mut node = updatable(store, Api::TpuV2, name)?;
    mask::apply(&mut node, &body, &paths);
    node::check(&node)?;
    node::add_endpoint(&mut node);
    // No state stands for an update.
    store.mutate(name, Work::new(Api::TpuV2, Change::Update(node), "update", json!({}), json!({})), request)
}

fn reimage(store: &mut Store, name: &str, request: &Request) -> Result {
    request.takes(&[])?;
    let mut body = store.read(request, schema::REIMAGE, "request")?;
    check_required(&body, Type::Object(schema::REIMAGE), "request")?;
    if mask::covers(&request.settings.ignored_paths, "tensorflowVersion") {
        body = json!({});
    }
    let change = Change::Update(merged(&updatable(store, Api::TpuV1, name)?, &body));
    store.mutate(name, Work::new(Api::TpuV1, change, "update", json!({"state": "REIMAGING"}), ready()), request)
}

fn delete(store: &mut Store, api: Api, name: &str, request: &Request) -> Result {
    request.takes(&[])?;
    store.find(api, name)?;
    if request.settings.delete_interrupts_create {
        store.interrupt_create(name, request.settings);
    }
    store.mutate(name, Work::new(api, Change::Delete, "delete", json!({"state": "DELETING"}), json!({})), request)
}
