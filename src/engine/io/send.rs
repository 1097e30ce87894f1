//! Makes a decision's call, and takes the answer into its statuses.

use std::time::Duration;

use crate::{
    api::{reason::Explanation, status::Tenure},
    engine::plan::{
        decision::{Call, Decision},
        failures,
        next_pass::{Clock, NextPass},
        request::{self, Event, Reply},
        status::StatusUpdate,
    },
    env,
    gcp::{self, Cause, Detail, Mutation, ResourceName},
};

/// An error means that the call never left.
pub async fn send(
    cloud: &gcp::Client,
    name: &ResourceName,
    decision: &mut Decision,
    clock: Clock,
) -> Result<(), gcp::Error> {
    let (Some(step), Some(owner)) = (&decision.step, &mut decision.owner) else {
        return Ok(());
    };
    let (answer, mutation) = match &step.call {
        Call::Send(mutation, id) => (cloud.mutate(name, mutation, *id).await, mutation),
        Call::Try(mutation) => (cloud.validate(name, mutation).await, mutation),
        Call::Cancel(operation) => {
            decision.next = cancel(cloud, name, operation, owner, clock).await?;
            return Ok(());
        }
    };
    let clock = Clock { now: env::now(), ..clock };
    let missing = |error| Reply::Missing { error, holds_up_others: step.holds_up_others };
    let reply = match answer {
        Ok(Some(operation)) => Reply::Started(operation),
        Ok(None) => Reply::Done,
        Err(error) if error.detail == Some(Detail::TooLate) => return Err(error),
        Err(error) if matches!(error.cause, Cause::Unavailable | Cause::Credentials) => missing(error),
        // Only an update may be denied over one member's share of it. Anything else is repeated until the grant comes.
        Err(error) if error.cause == Cause::Denied && !matches!(mutation.inner(), Mutation::Update { .. }) => {
            missing(error)
        }
        // Either answer may mean only that another operation is in the way.
        Err(error) if matches!(error.cause, Cause::Conflict | Cause::Precondition) => {
            match cloud.unhurried().latest_operation(name).await {
                Ok(Some(other)) if other.is_running() => Reply::Busy(other),
                Ok(_) => Reply::Refused(error),
                Err(unlisted) => missing(unlisted),
            }
        }
        Err(error) => Reply::Refused(error),
    };
    decision.next = match &reply {
        Reply::Started(_) => clock.poll(clock.now),
        Reply::Done | Reply::Refused(_) => NextPass::After(Duration::ZERO),
        Reply::Busy(_) | Reply::Missing { .. } => NextPass::Retry,
    };
    match (&reply, &step.call) {
        (Reply::Missing { error, .. }, _) => owner.state = Some(failures::unreachable(error)),
        // It may be gone before a read ever shows it.
        (Reply::Done, Call::Send(Mutation::Create { .. }, _)) => owner.status.common.tenure = Some(Tenure::Established),
        _ => {}
    }
    let event = Event::Replied { reply, is_resend: step.is_resend };
    if let Some(lesson) = request::apply(&mut owner.status.requests, event, clock) {
        lesson.teach(&owner.object.title(), true, &mut owner.status.common);
        decision
            .members
            .iter_mut()
            .for_each(|member| lesson.teach(&member.object.title(), false, &mut member.status.common));
    }
    Ok(())
}

async fn cancel(
    cloud: &gcp::Client,
    name: &ResourceName,
    operation: &str,
    owner: &mut StatusUpdate,
    clock: Clock,
) -> Result<NextPass, gcp::Error> {
    match cloud.cancel(name, operation).await {
        Err(error) if error.detail == Some(Detail::TooLate) => Err(error),
        // Any other refusal says that it can't be cancelled, or has ended.
        Err(error) if error.cause == Cause::Denied || !error.is_refusal() => {
            let Explanation { reason, message } = failures::unreachable(&error);
            owner.state =
                Some(reason.because(format!("An operation is in the way, and cancelling it has failed: {message}")));
            Ok(NextPass::Retry)
        }
        _ => {
            request::apply(&mut owner.status.requests, Event::CancelSent, clock);
            Ok(clock.poll(clock.now))
        }
    }
}
