//! Batch v1: the calls on jobs. A create is no operation, and there is no update.

mod job;
mod schema;

use serde_json::{Value, json};
use tokio::time::Instant;

use super::{
    Api, Route, Store,
    name::Name,
    runner::{Change, Work},
    store::Resource,
};
use crate::{
    emulator::{
        faults::{Effect, Fault},
        json::{at, number, text},
        request::{Code, Request, Result, require},
        settings::CancelFinishedJob,
    },
    env,
};

pub use self::{
    job::{Run, advance, running},
    schema::JOB,
};

pub fn call(store: &mut Store, route: Route, path: &str, request: &Request) -> Option<Result> {
    let id = request.parameter("requestId");
    Some(match route {
        ("GET", ["jobs"], "") => list(store, path, request),
        ("GET", ["jobs", _], "") => request.takes(&[]).and_then(|()| store.get(Api::Batch, path, request)),
        ("GET", ["jobs", _, "taskGroups", "group0", "tasks"], "") => failed_tasks(store, path, request),
        ("POST", ["jobs"], "") => request
            .takes(&["jobId", "requestId"])
            .and_then(|()| store.once(id, request, |store| create(store, path, request))),
        ("DELETE", ["jobs", _], "") => request
            .takes(&["reason", "requestId"])
            .and_then(|()| store.once(id, request, |store| delete(store, path, request))),
        ("POST", ["jobs", _], "cancel") => request.takes(&[]).and_then(|()| {
            let body = store.read(request, schema::CANCEL, "request")?;
            store.once(text(&body["requestId"]), request, |store| cancel(store, path, request))
        }),
        _ => return None,
    })
}

fn list(store: &Store, collection: &str, request: &Request) -> Result {
    request.takes(&["pageSize", "pageToken", "filter", "orderBy"])?;
    let mut jobs = store.list(Api::Batch, collection, false, request);
    request.sort(&mut jobs, &["name", "create_time"])?;
    request.page("jobs", jobs.into_iter())
}

/// Only the tasks that have failed are emulated.
fn failed_tasks(store: &Store, collection: &str, request: &Request) -> Result {
    request.takes(&["pageSize", "pageToken", "filter"])?;
    require!(request.parameter("filter") == "State=FAILED", "the only filter that is emulated is State=FAILED");
    let job = &store.find(Api::Batch, collection.trim_end_matches("/taskGroups/group0/tasks"))?.body;
    let code = request.settings.task_exit_code;
    let event = json!({
        "type": "FAILED", "taskState": "FAILED", "eventTime": job["updateTime"], "taskExecution": {"exitCode": code},
        "description": format!("The task went from RUNNING to FAILED with exit code {code}."),
    });
    let task = |number| json!({"name": format!("{collection}/{number}"), "status": {"state": "FAILED", "statusEvents": [event]}});
    request.page_of_matches("tasks", (0..number(at(job, "status.taskGroups.group0.counts.FAILED"))).map(task))
}

fn create(store: &mut Store, collection: &str, request: &Request) -> Result {
    let name = match request.parameter("jobId") {
        "" => format!("{collection}/job-{}", env::uuid()),
        id => format!("{collection}/{id}"),
    };
    require!(!request.parameter("jobId").contains('/'), "jobId must conform to RFC 1034");
    require!(request.body.len() <= 1 << 20, "the job is larger than 1 MB");
    let body = store.read(request, JOB, "job")?;
    job::check(Name::of(&name), &body)?;
    store.check_vacant(&name)?;
    let doom = request.fault.filter(|fault| fault.effect == Effect::FailOperation).map(Fault::error);
    let mut job = Resource::new(Api::Batch, job::queued(Name::of(&name), body));
    job.run = Some(Run { since: Instant::now(), doom });
    store.resources.insert(name.clone(), job);
    store.job_runs.push(name.clone());
    store.get(Api::Batch, &name, request)
}

fn in_state(state: &str) -> Value {
    json!({"status": {"state": state}})
}

fn delete(store: &mut Store, name: &str, request: &Request) -> Result {
    store.find(Api::Batch, name)?;
    let work = Work::new(Api::Batch, Change::Delete, "delete", in_state("DELETION_IN_PROGRESS"), json!({}));
    store.mutate(name, work, request)
}

fn cancel(store: &mut Store, name: &str, request: &Request) -> Result {
    let job = &store.find(Api::Batch, name)?.body;
    let (busy, done) = match (text(at(job, "status.state")), request.settings.cancel_finished_job) {
        ("SUCCEEDED" | "FAILED" | "CANCELLED", CancelFinishedJob::Ignored) => (json!({}), json!({})),
        (state @ ("SUCCEEDED" | "FAILED" | "CANCELLED"), CancelFinishedJob::FailedPrecondition) => {
            return Err(Code::FailedPrecondition.because(format!("The job can't be cancelled, as it is {state}.")));
        }
        _ => (in_state("CANCELLATION_IN_PROGRESS"), job::transition(job, "CANCELLED", "")),
    };
    store.mutate(name, Work::new(Api::Batch, Change::Transition, "cancel", busy, done), request)
}
