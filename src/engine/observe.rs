//! Reads the cloud: first the operation, then the resource, so that the read is never older than
//! the last mutation.

use serde_json::Value;

use super::{
    ledger::{Ending, fingerprint, verb_of},
    schedule::Clock,
};
use crate::{
    api::ledger::{Ledger, Operation, Verb},
    gcp::{self, ResourceName},
};

pub struct Observer<'a> {
    pub cloud: &'a gcp::Client,
    pub name: &'a ResourceName,
    pub clock: Clock,
    /// Whether the object is being deleted, in which case a running create is not waited for.
    pub deleting: bool,
}

pub enum Sight {
    /// An operation is running, and the ledger follows it.
    Busy(Operation),
    /// The resource, if there is one. An operation is open only if it is a create to be abandoned.
    Read(Option<Value>),
}

impl Observer<'_> {
    /// Brings `ledger` up to date. On an error it is left half done, and must be dropped.
    /// `concerns_us` says whether operations on a resource are worth following.
    pub async fn observe(
        &self,
        ledger: &mut Ledger,
        concerns_us: impl Fn(&Value) -> bool,
    ) -> Result<Sight, gcp::Error> {
        let ending = self.poll(ledger).await?;
        let unanswered = ledger.attempt.as_ref().filter(|_| ledger.operation.is_none() && ending.is_none());
        let unanswered = unanswered.map(|attempt| (attempt.verb, attempt.before.clone()));
        let latest = match unanswered {
            Some(_) => self.find_operation(ledger).await?,
            None => None,
        };
        if let Some(operation) = self.to_wait_for(ledger) {
            return Ok(Sight::Busy(operation));
        }

        let mut resource = self.cloud.get(self.name).await?;
        let after = resource.as_ref().map(|resource| fingerprint(resource, self.name.api));
        match (ending, &unanswered) {
            (Some(ending), _) => ledger.settle(ending, after.as_ref(), self.clock),
            // The request got through, or someone else's did. Were the resource unchanged, the
            // attempt would stand, to be sent again under the same request ID.
            (None, Some((verb, before))) if ledger.operation.is_none() && *before != after => {
                let ours = latest.filter(|operation| verb_of(operation) == *verb);
                ledger.settle(Ending::of(ours.as_ref()).unwrap_or(Ending::Lost), after.as_ref(), self.clock);
            }
            _ => {}
        }

        let says_busy = resource.as_ref().is_some_and(|body| (self.name.api.is_busy)(body) && concerns_us(body));
        if says_busy && ledger.operation.is_none() && unanswered.is_none() {
            self.find_operation(ledger).await?;
            if let Some(operation) = self.to_wait_for(ledger) {
                return Ok(Sight::Busy(operation));
            }
            // Either the flag means nothing, or an operation ended after the first read.
            resource = self.cloud.get(self.name).await?;
        }
        if resource.is_none() {
            ledger.unconfirmed = None;
        }
        Ok(Sight::Read(resource))
    }

    /// Polls the stored operation. Returns its ending if it has one, and it is the attempt's.
    async fn poll(&self, ledger: &mut Ledger) -> Result<Option<Ending>, gcp::Error> {
        let Some(stored) = &ledger.operation else {
            return Ok(None);
        };
        let verb = stored.verb;
        let operation = self.cloud.operation(self.name, &stored.name).await?;
        let ending = Ending::of(operation.as_ref());
        match operation {
            Some(operation) if ending.is_none() => ledger.track(&operation, self.clock),
            _ => ledger.operation = None,
        }
        Ok(ending.filter(|_| ledger.attempt.as_ref().is_some_and(|attempt| attempt.verb == verb)))
    }

    /// Returns the resource's latest operation, and follows it if it is running.
    async fn find_operation(&self, ledger: &mut Ledger) -> Result<Option<gcp::Operation>, gcp::Error> {
        let latest = self.cloud.latest_operation(self.name).await?;
        if let Some(operation) = latest.as_ref().filter(|operation| operation.is_running()) {
            ledger.track(operation, self.clock);
        }
        Ok(latest)
    }

    fn to_wait_for(&self, ledger: &Ledger) -> Option<Operation> {
        ledger.operation.clone().filter(|operation| !(self.deleting && operation.verb == Verb::Create))
    }
}
