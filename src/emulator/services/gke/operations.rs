//! GKE's operations, which are not `google.longrunning`: their calls and their JSON.

use serde_json::{Value, json};

use super::{AUTO_UPGRADE_NODES, UPGRADE_NODES, pool::link, schema};
use crate::emulator::{
    json::last,
    operations::Operation,
    request::{Code, Request, Result},
    services::{Api, Route, Store, name::Name, runner::Running},
    settings::{GkeErrors, Settings},
};

pub fn call(store: &mut Store, route: Route, path: &str, request: &Request) -> Option<Result> {
    let to_json = |one: &Operation<Running>| operation(one, request.settings);
    Some(match route {
        ("GET", ["operations"], "") => request.takes(&["projectId", "zone"]).map(|()| {
            let operations: Vec<_> = store.list_operations(Api::Gke, path).map(to_json).collect();
            if operations.is_empty() { json!({}) } else { json!({"operations": operations}) }
        }),
        ("GET", ["operations", _], "") => request
            .takes(&["projectId", "zone", "operationId"])
            .and_then(|()| Ok(to_json(store.find_operation(Api::Gke, path)?))),
        ("POST", ["operations", _], "cancel") => cancel(store, path, request),
        _ => return None,
    })
}

fn cancel(store: &mut Store, name: &str, request: &Request) -> Result {
    super::read(store, name, schema::CANCEL, request)?;
    let operation = store.find_operation(Api::Gke, name)?;
    if ![UPGRADE_NODES, AUTO_UPGRADE_NODES].contains(&operation.work.plan.kind) {
        return Err(Code::FailedPrecondition.because("Only an upgrade of nodes can be cancelled."));
    }
    operation.cancelled |= operation.is_open();
    Ok(json!({}))
}

pub fn operation(operation: &Operation<Running>, settings: &Settings) -> Value {
    let target = Name::of(&operation.target);
    let mut json = json!({
        "name": last(&operation.name),
        "operationType": operation.work.plan.kind,
        "status": if operation.cancelled { "ABORTING" } else { "RUNNING" },
        "zone": target.location,
        "selfLink": link(&target.numbered(&operation.name)),
        "targetLink": link(&target.numbered(target.full)),
        "startTime": operation.created,
    });
    if let Some((time, outcome)) = &operation.ended {
        (json["status"], json["endTime"]) = ("DONE".into(), json!(time));
        match (outcome, settings.gke_errors) {
            (Ok(_), _) => {}
            (Err(error), GkeErrors::Error) => json["error"] = error.to_status(),
            (Err(error), GkeErrors::StatusMessage) => json["statusMessage"] = error.message.as_str().into(),
        }
    }
    json
}
