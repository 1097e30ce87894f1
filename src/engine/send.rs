//! Makes the calls that change the cloud, and notes their answers in the owner's verdict.

use std::time::Duration;

use serde_json::json;
use uuid::Uuid;

use super::{
    Kind,
    decision::Step,
    json,
    ledger::unreachable,
    ownership::mark_on,
    schedule::{Clock, Wake},
    verdict::Verdict,
};
use crate::{
    api::{OWNER_LABEL, ledger::Ledger},
    gcp::{self, Cause, Mutation, ResourceName},
};

pub struct Sender<'a> {
    pub cloud: &'a gcp::Client,
    pub name: &'a ResourceName,
    pub clock: Clock,
}

impl Sender<'_> {
    pub async fn take(&self, step: &Step, owner: &mut Verdict) -> Wake {
        let ledger = &mut owner.status.ledger;
        let outcome = match step {
            Step::Send { mutation, request_id, .. } => self.send(mutation, *request_id, ledger).await,
            Step::Cancel { operation } => self.cancel(operation, ledger).await,
        };
        outcome.unwrap_or_else(|error| {
            // The request may have got through, so the attempt stands.
            owner.state = Some(unreachable(&error));
            Wake::Retry
        })
    }

    async fn send(&self, mutation: &Mutation, request_id: Uuid, ledger: &mut Ledger) -> Result<Wake, gcp::Error> {
        let error = match self.cloud.mutate(self.name, mutation, request_id).await {
            Ok(operation) => {
                ledger.accept(&operation, self.clock);
                return Ok(self.clock.poll(self.clock.now));
            }
            Err(error) if matches!(error.cause, Cause::Unavailable | Cause::Credentials) => return Err(error),
            // An update may be denied over one member's share of it.
            Err(error) if error.cause == Cause::Denied && !matches!(mutation, Mutation::Update { .. }) => {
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
    pub async fn unmark<K: Kind>(&self, mark: &str) -> Result<bool, gcp::Error> {
        let resource = self.cloud.get(self.name).await?;
        let Some(mut resource) = resource.filter(|resource| mark_on(resource, K::MARK_AT) == Some(mark)) else {
            return Ok(true);
        };
        if resource["reconciling"] == true
            && self.cloud.latest_operation(self.name).await?.is_some_and(|o| o.is_running())
        {
            return Ok(false);
        }
        let marks = json::object_at(&mut resource, K::MARK_AT);
        marks.remove(OWNER_LABEL);
        let mutation = Mutation::Update { body: json!({K::MARK_AT: marks}), mask: [K::MARK_AT.to_owned()].into() };
        self.cloud.mutate(self.name, &mutation, Uuid::new_v4()).await.map(|_| true)
    }
}
