//! Batch v1: the calls on jobs. A create is no operation, and there is no update.

mod job;
mod schema;

use serde_json::{Value, json};
use tokio::time::Instant;
use uuid::Uuid;

use super::{
    Api, Route, Store, longrunning,
    name::Name,
    runner::{Change, Work},
    store::Resource,
};
use crate::{
    emulator::{
        faults::{Effect, Fault},
        json::{at, text},
        request::{Code, Request, Result, invalid, require},
        settings::{CancelFinishedJob, Replay},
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
        ("POST", ["jobs"], "") => request
            .takes(&["jobId", "requestId"])
            .and_then(|()| once(store, id, request, |store| create(store, path, request))),
        ("DELETE", ["jobs", _], "") => request
            .takes(&["reason", "requestId"])
            .and_then(|()| once(store, id, request, |store| delete(store, path, request))),
        ("POST", ["jobs", _], "cancel") => request.takes(&[]).and_then(|()| {
            let body = store.read(request, schema::CANCEL, "request")?;
            once(store, text(&body["requestId"]), request, |store| cancel(store, path, request))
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

/// Makes a mutation, unless its request ID has been seen.
fn once(store: &mut Store, id: &str, request: &Request, mutate: impl FnOnce(&mut Store) -> Result) -> Result {
    if id.is_empty() {
        return mutate(store);
    }
    let id = Uuid::parse_str(id).ok().filter(|id| !id.is_nil());
    let key = (id.ok_or_else(|| invalid("requestId must be a UUID that is not zero"))?, request.path.to_owned());
    match (store.replies.get(&key), request.settings.replay) {
        (Some(first), Replay::SameOperation) => {
            let name = text(&first["name"]);
            let job = store.get(Api::Batch, name, request).ok().filter(|job| job["uid"] == first["uid"]);
            let operation = store.operations.iter().find(|operation| operation.name == name);
            Ok(job.or(operation.map(longrunning::to_json)).unwrap_or_else(|| first.clone()))
        }
        (Some(_), Replay::Refused) => Err(Code::AlreadyExists.because("A request with this ID has been made already.")),
        _ => mutate(store).inspect(|reply| drop(store.replies.insert(key, reply.clone()))),
    }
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
