//! GKE on-prem v1: the calls on VMware admin clusters, and their preflight checks.

mod cluster;
mod schema;

use serde_json::{Value, json};

pub use self::{
    cluster::{new_cluster, running},
    schema::ADMIN_CLUSTER,
};
use super::{
    Api, Route, Store,
    name::Name,
    runner::{Change, Work},
    store::Resource,
};
use crate::emulator::{
    json::{at, set, text},
    mask,
    patterns::{RFC_1034, matches},
    proto::Role,
    request::{Code, Error, Request, Result, not_found, require},
    settings::{Settings, Trials},
};

const CLUSTERS: &str = "vmwareAdminClusters";

pub fn call(store: &mut Store, route: Route, path: &str, request: &Request) -> Option<Result> {
    Some(match route {
        ("GET", [CLUSTERS], "") => list(store, path, request),
        ("GET", [CLUSTERS, _], "") => get(store, path, request),
        ("POST", [CLUSTERS], "") => create(store, path, request),
        ("POST", [CLUSTERS], "enroll") => enroll(store, path, request),
        ("PATCH", [CLUSTERS, _], "") => patch(store, path, request),
        ("DELETE", [CLUSTERS, _], "unenroll") => unenroll(store, path, request),
        _ => return None,
    })
}

fn view(request: &Request) -> Result<fn(Value) -> Value> {
    let view = request.parameter("view");
    require!(["", "CLUSTER_VIEW_UNSPECIFIED", "BASIC", "FULL"].contains(&view), "view must be BASIC or FULL");
    Ok(match view {
        "BASIC" => |cluster| json!({"name": cluster["name"], "fleet": cluster["fleet"]}),
        _ => |cluster| cluster,
    })
}

fn get(store: &Store, name: &str, request: &Request) -> Result {
    request.takes(&["view", "allowMissing"])?;
    let (view, with_hidden) = (view(request)?, request.flag("allowMissing")?);
    let cluster = store.find(Api::OnPrem, name)?;
    if cluster.hidden && !with_hidden {
        Err(not_found(name))
    } else {
        Ok(view(cluster.to_json(name, request.settings)))
    }
}

fn list(store: &Store, collection: &str, request: &Request) -> Result {
    request.takes(&["view", "allowMissing", "pageSize", "pageToken"])?;
    let clusters = store.list(Api::OnPrem, collection, request.flag("allowMissing")?, request);
    request.page(CLUSTERS, clusters.into_iter().map(view(request)?))
}

fn work(change: Change, kind: &'static str) -> Work {
    let state = match change {
        Change::Create(_) => "PROVISIONING",
        Change::Update(_) | Change::Transition => "RECONCILING",
        Change::Delete => "STOPPING",
    };
    Work::new(Api::OnPrem, change, kind, json!({"state": state, "reconciling": true}), running())
}

fn start(store: &mut Store, name: &str, work: Work, request: &Request) -> Result {
    if !request.flag("validateOnly")? {
        return store.mutate(name, work, request);
    }
    store.check_idle(name, request.settings)?;
    Ok(store.try_out(name, work, request.settings.trials, request.settings))
}

fn new_name(collection: &str, id: &str) -> Result<String> {
    require!(matches(RFC_1034, id), "vmwareAdminClusterId must conform to RFC 1034");
    Ok(format!("{collection}/{id}"))
}

fn read(store: &Store, name: &str, request: &Request) -> Result {
    let body = store.read(request, ADMIN_CLUSTER, "cluster")?;
    require!(["", name].contains(&text(&body["name"])), "cluster.name is not the cluster that the URL names");
    Ok(body)
}

fn create(store: &mut Store, collection: &str, request: &Request) -> Result {
    request.takes(&["vmwareAdminClusterId", "validateOnly", "allowPreflightFailure", "skipValidations"])?;
    let name = new_name(collection, request.parameter("vmwareAdminClusterId"))?;
    let body = read(store, &name, request)?;
    cluster::check(&body)?;
    store.check_vacant(&name)?;
    let doom = preflight("CREATE", request.settings);
    let keeps_failure = request.flag("allowPreflightFailure")? && doom.is_some();
    let change = Change::Create(new_cluster(Name::of(&name), body));
    start(store, &name, Work { doom, keeps_failure, ..work(change, "CREATE") }, request)
}

fn enroll(store: &mut Store, collection: &str, request: &Request) -> Result {
    request.takes(&[])?;
    let body = store.read(request, schema::ENROLL, "request")?;
    let membership = text(&body["membership"]);
    require!(
        matches("projects/*/locations/*/memberships/*", membership),
        "membership must be a membership's full name"
    );
    let name = new_name(collection, text(&body["vmwareAdminClusterId"]))?;
    store.check_vacant(&name)?;
    start(store, &name, work(Change::Create(cluster::enrolled(Name::of(&name), membership)), "CREATE"), request)
}

fn patch(store: &mut Store, name: &str, request: &Request) -> Result {
    request.takes(&["updateMask", "validateOnly", "skipValidations"])?;
    let (body, settings) = (read(store, name, request)?, request.settings);
    let mut paths = match request.parameter("updateMask") {
        "" => mask::populated(&body, ADMIN_CLUSTER),
        paths => mask::parse(paths, ADMIN_CLUSTER)?,
    };
    for path in &paths {
        require!(!mask::covers(&settings.refused_paths, path), "{path} can't be updated");
    }
    let is_output = |path: &str| ADMIN_CLUSTER.iter().any(|field| field.name == path && field.role == Role::Output);
    paths.retain(|path| !is_output(path) && path != "name" && !mask::covers(&settings.ignored_paths, path));
    let old = store.find(Api::OnPrem, name)?;
    old.check_etag(text(&body["etag"]))?;
    let new = cluster::updated(&old.body, &body, &paths)?;
    let kinds = [("onPremVersion", "UPGRADE"), ("platformConfig.platformVersion", "PLATFORM_UPGRADE")];
    let kind = kinds.iter().find(|(path, _)| at(&old.body, path) != at(&new, path)).map_or("UPDATE", |(_, kind)| kind);
    start(store, name, Work { doom: preflight("UPDATE", settings), ..work(Change::Update(new), kind) }, request)
}

fn unenroll(store: &mut Store, name: &str, request: &Request) -> Result {
    request.takes(&["etag", "allowMissing", "ignoreErrors", "validateOnly"])?;
    request.flag("ignoreErrors")?;
    let work = work(Change::Delete, "DELETE");
    if request.flag("allowMissing")? && store.find(Api::OnPrem, name).is_err() {
        return Ok(store.try_out(name, work, Trials::Done, request.settings));
    }
    store.find(Api::OnPrem, name)?.check_etag(request.parameter("etag"))?;
    start(store, name, work, request)
}

fn preflight(scenario: &str, settings: &Settings) -> Option<Error> {
    let description = Some(&settings.preflight_failure).filter(|description| !description.is_empty())?;
    let result = json!({"state": "STATE_FAILURE", "category": "Preflight", "description": description});
    let mut error = Code::FailedPrecondition.because("The preflight checks failed.");
    // Which message holds the check is not known. This one has a field of that name.
    error.details.push(json!({
        "@type": "type.googleapis.com/google.cloud.gkeonprem.v1.VmwareAdminCluster",
        "validationCheck": {"scenario": scenario, "status": {"result": [result]}},
    }));
    Some(error)
}

/// Marks the record that a failed operation leaves.
pub fn fail(cluster: &mut Resource, creating: bool, error: &Error) {
    if creating {
        cluster.patch(&cluster::failed(&error.message));
    }
    if let Some(check) = error.details.first() {
        set(&mut cluster.body, "validationCheck", check["validationCheck"].clone());
        cluster.hidden |= creating;
    }
}
