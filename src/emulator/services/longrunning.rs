//! The `google.longrunning` operations of Batch, TPU, GKE on-prem, Filestore and Lustre: their calls and their JSON.

use serde_json::{Value, json};

use super::{
    Api, Route, Store,
    runner::{Change, Running, Work},
    storage::lustre,
};
use crate::emulator::{
    json::{last, merged, set},
    operations::Operation,
    request::{Request, Result, not_found},
};

pub fn call(store: &mut Store, api: Api, route: Route, path: &str, request: &Request) -> Option<Result> {
    let route = match route {
        // The contract has only the reads under a cluster.
        ("GET", ["vmwareAdminClusters", _, rest @ ..], "") if api == Api::OnPrem => ("GET", rest, ""),
        route => route,
    };
    Some(match route {
        ("GET", ["operations"], "") => request
            .takes(&["pageSize", "pageToken", "filter", "returnPartialSuccess"])
            .and_then(|()| request.page("operations", store.list_operations(api, path).map(to_json))),
        ("GET", ["operations", _], "") => {
            request.takes(&[]).and_then(|()| store.find_operation(api, path)).map(|operation| to_json(operation))
        }
        ("POST", ["operations", _], "cancel") => request.takes(&[]).and_then(|()| {
            store.read(request, &[], "request")?;
            let operation = store.find_operation(api, path)?;
            operation.cancelled |= operation.is_open();
            Ok(json!({}))
        }),
        ("DELETE", ["operations", _], "") => request.takes(&[]).and_then(|()| {
            store.find_operation(api, path)?.ephemeral = true;
            Ok(json!({}))
        }),
        _ => return None,
    })
}

impl Store {
    pub(super) fn list_operations(&self, api: Api, collection: &str) -> impl Iterator<Item = &Operation<Running>> {
        let prefix = format!("{collection}/");
        self.operations.iter().filter(move |operation| {
            operation.work.plan.api == api && operation.is_readable() && operation.name.starts_with(&prefix)
        })
    }

    pub(super) fn find_operation(&mut self, api: Api, name: &str) -> Result<&mut Operation<Running>> {
        let mut operations = self.operations.iter_mut().rev();
        operations
            .find(|operation| operation.name == name && operation.work.plan.api == api && operation.is_readable())
            .ok_or_else(|| not_found(name))
    }
}

pub fn to_json(operation: &Operation<Running>) -> Value {
    let Work { api, kind, .. } = operation.work.plan;
    let cancelled = operation.cancelled;
    let (package, own) = match api {
        Api::Batch => ("batch.v1", json!({"verb": kind, "requestedCancellation": cancelled})),
        Api::Lustre => ("lustre.v1", json!({"verb": kind, "requestedCancellation": cancelled})),
        Api::OnPrem => {
            ("gkeonprem.v1", json!({"verb": operation.verb, "requestedCancellation": cancelled, "type": kind}))
        }
        _ => ("common", json!({"verb": kind, "cancelRequested": cancelled.then_some(true)})),
    };
    let metadata = json!({
        "@type": format!("type.googleapis.com/google.cloud.{package}.OperationMetadata"),
        "apiVersion": last(api.prefix()),
        "createTime": operation.created,
        "target": lustre::path(&operation.target),
    });
    let mut json = json!({"name": operation.name, "metadata": merged(&metadata, &own)});
    // Only Batch is known to write out that an operation is not done.
    set(&mut json, "done", (api == Api::Batch).then_some(false));
    operation.with_outcome(json)
}

/// What an operation answers with, given its resource.
pub fn response(plan: &Work, mut resource: Value) -> Value {
    let message = match (plan.api, &plan.change) {
        (_, Change::Delete) | (Api::Gke | Api::Storage, _) => "protobuf.Empty",
        (Api::Batch, _) => "cloud.batch.v1.CancelJobResponse",
        (Api::TpuV1, _) => "cloud.tpu.v1.Node",
        (Api::TpuV2, _) if resource["tpu"].is_object() => "cloud.tpu.v2.QueuedResource",
        (Api::TpuV2, _) => "cloud.tpu.v2.Node",
        (Api::File, _) if resource["sourceInstance"].is_string() => "cloud.filestore.v1.Backup",
        (Api::File, _) => "cloud.filestore.v1.Instance",
        (Api::Lustre, _) => "cloud.lustre.v1.Instance",
        (Api::OnPrem, _) => "cloud.gkeonprem.v1.VmwareAdminCluster",
    };
    if matches!(plan.change, Change::Create(_)) {
        // A new TPU node has its health only on a later read.
        set(&mut resource, "health", Value::Null);
    }
    set(&mut resource, "@type", format!("type.googleapis.com/google.{message}"));
    resource
}
