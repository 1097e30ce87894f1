//! GKE v1: the calls on node pools, and what blocks them.

mod node_schema;
mod operations;
mod pool;
mod rules;
mod schema;
mod system_schema;
mod update;

use serde_json::{Value, json};

pub use self::{operations::operation, pool::new_pool, schema::NODE_POOL};
use super::{
    Api, Route, Store,
    name::Name,
    runner::{Change, Work},
    store::Resource,
};
use crate::emulator::{
    json::{last, number, set, text},
    mask,
    patterns::matches,
    proto::{Message, Type, check_required},
    request::{Code, Error, Request, Result, not_found, require},
    settings::{GkeConflicts, Settings},
};

const UPGRADE_MASTER: &str = "UPGRADE_MASTER";
const AUTO_UPGRADE_NODES: &str = "AUTO_UPGRADE_NODES";
const UPGRADE_NODES: &str = "UPGRADE_NODES";
/// Deprecated, but in the contract.
const OLD_PARAMETERS: [&str; 4] = ["projectId", "zone", "clusterId", "nodePoolId"];

pub fn call(store: &mut Store, route: Route, path: &str, request: &Request) -> Option<Result> {
    match route {
        ("GET", ["clusters"], "") => return Some(list_clusters(store, path, request)),
        ("GET", ["clusters", _], "") => return Some(get_cluster(store, path, request)),
        _ => {}
    }
    let (method, ["clusters", _, "nodePools", pool @ ..], verb) = route else {
        return operations::call(store, route, path, request);
    };
    let plan = match (method, pool, verb) {
        ("GET", [], "") => return Some(list(store, path, request)),
        ("GET", [_], "") => return Some(get(store, path, request)),
        ("POST", [], "") => return Some(create(store, path, request)),
        ("PUT", [_], "") => put,
        ("POST", [_], "setSize") => set_size,
        ("POST", [_], "setAutoscaling") => set_autoscaling,
        ("POST", [_], "setManagement") => set_management,
        ("DELETE", [_], "") => delete,
        _ => return None,
    };
    Some(plan(store, path, request).and_then(|work| start(store, path, work, request)))
}

pub fn running() -> Value {
    json!({"status": "RUNNING", "conditions": null, "statusMessage": null})
}

pub fn failed(error: &Error) -> Value {
    json!({"status": "ERROR", "conditions": [{"canonicalCode": error.code, "message": error.message}]})
}

fn cluster_of(name: &str) -> &str {
    name.rsplit_once("/nodePools").map_or(name, |(cluster, _)| cluster)
}

fn check_cluster(name: &str, settings: &Settings) -> Result<()> {
    let cluster = cluster_of(name);
    if settings.missing_clusters.iter().any(|id| id == last(cluster)) { Err(not_found(cluster)) } else { Ok(()) }
}

fn find<'a>(store: &'a Store, name: &str, settings: &Settings) -> Result<&'a Resource> {
    check_cluster(name, settings)?;
    store.find(Api::Gke, name)
}

/// Just enough of a cluster for a client that waits for it to come to rest.
/// Any cluster exists, but only those with a pool are listed.
fn list_clusters(store: &Store, collection: &str, request: &Request) -> Result {
    request.takes(&OLD_PARAMETERS[..2])?;
    let pools = store.resources.keys().filter(|name| name.starts_with(&format!("{collection}/")));
    let names: std::collections::BTreeSet<_> = pools.map(|name| cluster_of(name)).collect();
    let clusters: Vec<_> = names.into_iter().filter_map(|name| get_cluster(store, name, request).ok()).collect();
    Ok(if clusters.is_empty() { json!({}) } else { json!({"clusters": clusters}) })
}

fn get_cluster(store: &Store, name: &str, request: &Request) -> Result {
    request.takes(&OLD_PARAMETERS[..3])?;
    check_cluster(name, request.settings)?;
    let is_upgrading = store.open_operations().any(|operation| operation.target == name);
    let status = if is_upgrading { "RECONCILING" } else { "RUNNING" };
    Ok(json!({"name": last(name), "selfLink": pool::link(name), "status": status}))
}

fn get(store: &Store, name: &str, request: &Request) -> Result {
    request.takes(&OLD_PARAMETERS)?;
    Ok(find(store, name, request.settings)?.to_json(name, request.settings))
}

fn list(store: &Store, collection: &str, request: &Request) -> Result {
    request.takes(&OLD_PARAMETERS[..3])?;
    check_cluster(collection, request.settings)?;
    let pools = store.list(Api::Gke, collection, false, request);
    Ok(if pools.is_empty() { json!({}) } else { json!({"nodePools": pools}) })
}

fn read(store: &Store, target: &str, message: Message, request: &Request) -> Result {
    request.takes(&[])?;
    let body = store.read(request, message, "request")?;
    check_required(&body, Type::Object(message), "request")?;
    for field in ["name", "parent"] {
        require!(["", target].contains(&text(&body[field])), "{field} is not what the URL names");
    }
    Ok(body)
}

fn start(store: &mut Store, name: &str, work: Work, request: &Request) -> Result {
    let whole_cluster = request.settings.gke_conflicts == GkeConflicts::Cluster;
    let blocker = store.open_operations().find(|operation| {
        let Work { api, kind, .. } = operation.work.plan;
        let reaches = whole_cluster || [UPGRADE_MASTER, AUTO_UPGRADE_NODES].contains(&kind) || operation.target == name;
        api == Api::Gke && reaches && cluster_of(&operation.target) == cluster_of(name)
    });
    if let Some(blocker) = blocker {
        let mut error = Code::FailedPrecondition.because(format!("The cluster is busy with {}.", last(&blocker.name)));
        error.details.push(json!({
            "@type": "type.googleapis.com/google.rpc.ErrorInfo",
            "reason": "CLUSTER_ALREADY_HAS_OPERATION",
            "domain": "container.googleapis.com",
        }));
        return Err(error);
    }
    Ok(store.start(name, work, request.fault, request.settings))
}

fn create(store: &mut Store, collection: &str, request: &Request) -> Result {
    let body = read(store, cluster_of(collection), schema::CREATE, request)?["nodePool"].take();
    let id = text(&body["name"]);
    require!(matches("[a-z]([-a-z0-9]{0,37}[a-z0-9])?", id), "name must conform to RFC 1034, in under 40 characters");
    let name = format!("{collection}/{id}");
    rules::check_disk(&body["config"])?;
    rules::check_new(Name::of(&name), &body)?;
    let pool = new_pool(Name::of(&name), body)?;
    rules::check(Name::of(&name), &pool)?;
    check_cluster(&name, request.settings)?;
    store.check_vacant(&name)?;
    let work =
        Work::new(Api::Gke, Change::Create(pool), "CREATE_NODE_POOL", json!({"status": "PROVISIONING"}), running());
    start(store, &name, work, request)
}

fn reconcile(name: &str, mut pool: Value, kind: &'static str) -> Result<Work> {
    pool::fill_defaults(Name::of(name), &mut pool);
    rules::check(Name::of(name), &pool)?;
    Ok(Work::new(Api::Gke, Change::Update(pool), kind, json!({"status": "RECONCILING"}), running()))
}

fn put(store: &Store, name: &str, request: &Request) -> Result<Work> {
    let body = read(store, name, schema::UPDATE, request)?;
    let old = find(store, name, request.settings)?;
    let (pool, recreates_nodes) = update::apply(&old.body, &body, request.settings)?;
    old.check_etag(text(&body["etag"]))?;
    Ok(Work { recreates_nodes, ..reconcile(name, pool, UPGRADE_NODES)? })
}

fn set_size(store: &Store, name: &str, request: &Request) -> Result<Work> {
    let size = number(&read(store, name, schema::SET_SIZE, request)?["nodeCount"]);
    require!(size >= 0, "nodeCount must not be negative");
    let pool = find(store, name, request.settings)?.body.clone();
    Ok(Work { new_size: Some(size), ..reconcile(name, pool, "SET_NODE_POOL_SIZE")? })
}

fn set_autoscaling(store: &Store, name: &str, request: &Request) -> Result<Work> {
    reconcile(name, with_field(store, name, "autoscaling", schema::SET_AUTOSCALING, request)?, "UPDATE_CLUSTER")
}

fn set_management(store: &Store, name: &str, request: &Request) -> Result<Work> {
    reconcile(name, with_field(store, name, "management", schema::SET_MANAGEMENT, request)?, "SET_NODE_POOL_MANAGEMENT")
}

/// The pool, with one field replaced by the request's.
fn with_field(store: &Store, name: &str, field: &str, message: Message, request: &Request) -> Result {
    let mut body = read(store, name, message, request)?;
    let mut pool = find(store, name, request.settings)?.body.clone();
    if !mask::covers(&request.settings.ignored_paths, field) {
        set(&mut pool, field, body[field].take());
    }
    Ok(pool)
}

fn delete(store: &Store, name: &str, request: &Request) -> Result<Work> {
    request.takes(&OLD_PARAMETERS)?;
    find(store, name, request.settings)?;
    Ok(Work::new(Api::Gke, Change::Delete, "DELETE_NODE_POOL", json!({"status": "STOPPING"}), json!({})))
}

/// An upgrade of a cluster's control plane, or of a pool. It changes no version.
pub fn own_upgrade(store: &Store, target: &str, settings: &Settings) -> Result<Work> {
    if matches("projects/*/locations/*/clusters/*", target) {
        check_cluster(target, settings)?;
        return Ok(Work::new(Api::Gke, Change::Transition, UPGRADE_MASTER, json!({}), json!({})));
    }
    find(store, target, settings)?;
    store.check_idle(target, settings)?;
    Ok(Work::new(Api::Gke, Change::Transition, AUTO_UPGRADE_NODES, json!({"status": "RECONCILING"}), running()))
}
