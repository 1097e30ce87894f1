//! Makes the calls that change the cloud, and notes their answers in the owner's verdict.

use std::time::Duration;

use serde_json::json;

use super::{
    decision::Step,
    json,
    ledger::{fingerprint, unreachable},
    ownership::mark_on,
    schedule::{Clock, Wake},
    verdict::Verdict,
};
use crate::env;
use crate::{
    api::{
        OWNER_LABEL,
        ledger::{Ledger, Verb},
        status::Tenure,
    },
    gcp::{self, Cause, Mutation, Relabelling, ResourceName},
};

/// A request that is built on an older read than this is checked against another.
const FRESH: Duration = Duration::from_secs(2);

pub struct Sender<'a> {
    pub cloud: &'a gcp::Client,
    pub name: &'a ResourceName,
    pub clock: Clock,
}

impl Sender<'_> {
    /// `age` is that of the read which `step` was built on.
    pub async fn take(&self, step: &Step, age: Duration, owner: &mut Verdict) -> Wake {
        let status = &mut owner.status;
        let outcome = match step {
            Step::Send { mutation, request_id, .. } => {
                let reply = match self.is_still_as_read(age, &status.ledger).await {
                    Ok(true) => self.cloud.mutate(self.name, mutation, *request_id).await,
                    Ok(false) => {
                        let unsent = status.ledger.attempt.take().map(|attempt| attempt.declares).unwrap_or_default();
                        status.common.declared.retain(|path| !unsent.contains(path));
                        return Wake::After(Duration::ZERO);
                    }
                    Err(error) => Err(gcp::Error { cause: Cause::Unavailable, ..error }),
                };
                if matches!(reply, Ok(None)) {
                    // It may be gone before a read ever shows it.
                    status.common.tenure = Some(Tenure::Established);
                }
                let declares =
                    status.ledger.attempt.as_ref().filter(|_| reply.is_err()).map(|attempt| attempt.declares.clone());
                let outcome = self.note(reply, mutation, &mut status.ledger).await;
                // What was refused never became ours, so undoing the edit has nothing to clear.
                if let Some(declares) = declares.filter(|_| status.ledger.attempt.is_none()) {
                    status.common.declared.retain(|path| !declares.contains(path));
                }
                outcome
            }
            Step::Try { mutation } => {
                self.note(self.cloud.validate(self.name, mutation).await, mutation, &mut status.ledger).await
            }
            Step::Cancel { operation } => self.cancel(operation, &mut status.ledger).await,
        };
        outcome.unwrap_or_else(|error| {
            // The request may have got through, so the attempt stands.
            owner.state = Some(unreachable(&error));
            Wake::Retry
        })
    }

    /// Listing nodes, waiting for a turn and storing statuses can take a while. With no etag, an edit
    /// made meanwhile would be overwritten.
    async fn is_still_as_read(&self, age: Duration, ledger: &Ledger) -> Result<bool, gcp::Error> {
        let Some(attempt) = ledger.attempt.as_ref().filter(|attempt| age > FRESH && attempt.verb != Verb::Create)
        else {
            return Ok(true);
        };
        Ok(self.cloud.get(self.name).await?.map(|resource| fingerprint(&resource, self.name.api)) == attempt.before)
    }

    async fn note(
        &self,
        reply: Result<Option<gcp::Operation>, gcp::Error>,
        mutation: &Mutation,
        ledger: &mut Ledger,
    ) -> Result<Wake, gcp::Error> {
        let error = match reply {
            Ok(Some(operation)) => {
                ledger.accept(&operation, self.clock);
                return Ok(self.clock.poll(self.clock.now));
            }
            Ok(None) => {
                ledger.complete(self.clock);
                return Ok(Wake::After(Duration::ZERO));
            }
            Err(error) if matches!(error.cause, Cause::Unavailable | Cause::Credentials) => return Err(error),
            // An update may be denied over one member's share of it.
            Err(error) if error.cause == Cause::Denied && !matches!(mutation.inner(), Mutation::Update { .. }) => {
                return Err(error);
            }
            Err(error) => error,
        };
        // Either answer may mean only that another operation is in the way.
        if matches!(error.cause, Cause::Conflict | Cause::Precondition)
            && let Some(operation) = self.cloud.latest_operation(self.name).await?.filter(gcp::Operation::is_running)
        {
            ledger.track(&operation, self.clock);
            return Ok(Wake::Retry);
        }
        ledger.refuse(&error, self.clock);
        Ok(Wake::After(Duration::ZERO))
    }

    /// Best effort: if the operation goes on, the resource is deleted under it.
    async fn cancel(&self, operation: &str, ledger: &mut Ledger) -> Result<Wake, gcp::Error> {
        match self.cloud.cancel(self.name, operation).await {
            Err(error) if error.cause == Cause::Unavailable => return Err(error),
            _ => ledger.operation.iter_mut().for_each(|operation| operation.cancelled = true),
        }
        Ok(self.clock.poll(self.clock.now))
    }

    /// Asks for `mark` to be taken off the resource, without waiting. Returns whether it is rid of it.
    pub async fn unmark(&self, mark: &str) -> Result<bool, gcp::Error> {
        let api = self.name.api;
        let resource = self.cloud.get(self.name).await?;
        let Some(mut resource) = resource.filter(|resource| mark_on(resource, api) == Some(mark)) else {
            return Ok(true);
        };
        if matches!(api.relabelling, Relabelling::MayRestartNodes | Relabelling::Impossible)
            || (api.is_busy)(&resource) && self.cloud.latest_operation(self.name).await?.is_some_and(|o| o.is_running())
        {
            return Ok(false);
        }
        json::object_at(&mut resource, api.labels_at).remove(OWNER_LABEL);
        let body = json::from(&json!({api.labels_at: resource[api.labels_at], "etag": resource["etag"]}));
        let mutation = Mutation::Update { body, mask: [api.labels_at.to_owned()].into() };
        if api.tries_updates && self.cloud.validate(self.name, &mutation).await?.is_some() {
            return Ok(false);
        }
        self.cloud.mutate(self.name, &mutation, env::uuid()).await.map(|_| true)
    }
}
