//! What becomes of an attempt, and what that leaves in the ledger. Pure.

use jiff::Timestamp;
use serde_json::Value;

use super::{Family, json, schedule::Clock};
use crate::{
    api::{
        annotation::CHECK_NOW,
        ledger::{Attempt, Doubt, Failure, Ledger, Operation, Reach, Unconfirmed, Verb},
        reason::{Reason, State},
    },
    gcp::{self, Cause, Outcome},
};

/// A transient failure that repeats this often is no longer taken for bad luck.
const PATIENCE: u32 = 3;

/// How an operation ended.
pub enum Ending {
    Succeeded,
    Failed(gcp::Error),
    /// The cloud no longer has it.
    Lost,
}

impl Ending {
    /// `None` while it runs.
    pub fn of(operation: Option<&gcp::Operation>) -> Option<Self> {
        match operation.map(|operation| &operation.outcome) {
            None => Some(Self::Lost),
            Some(Outcome::Running) => None,
            Some(Outcome::Succeeded) => Some(Self::Succeeded),
            Some(Outcome::Failed(error)) => Some(Self::Failed(error.clone())),
        }
    }
}

/// Changes whenever the resource's configuration does.
pub fn fingerprint(resource: &Value, api: &gcp::Api) -> String {
    let stable = json::entries(resource).filter(|(key, _)| !api.volatile.contains(key));
    json::digest(&stable.collect::<Vec<_>>(), 12)
}

pub fn verb_of(operation: &gcp::Operation) -> Verb {
    match operation.verb.as_str() {
        "create" | "enroll" => Verb::Create,
        "delete" | "unenroll" => Verb::Delete,
        _ => Verb::Update,
    }
}

/// Where a failed call that says nothing about the request leaves an object.
pub fn unreachable(error: &gcp::Error) -> State {
    match error.cause {
        Cause::Denied | Cause::Credentials => {
            Reason::PermissionDenied.because(format!("{error}. {}. The operator keeps trying.", error.advice()))
        }
        Cause::Invalid | Cause::Precondition => {
            Reason::CloudRejected.because(format!("{error}. Check spec.project and spec.location."))
        }
        _ => Reason::CloudUnavailable.because(format!("{error}. The operator keeps trying.")),
    }
}

impl Attempt {
    /// The same for a trial and the request that follows it, even if the resource changes in between.
    pub(super) fn subject(&self) -> String {
        json::digest(&(&self.objects, &self.changes, &self.reach), 12)
    }
}

impl Ledger {
    /// Follows an operation, ours or not.
    pub(super) fn track(&mut self, operation: &gcp::Operation, clock: Clock) {
        let progress = super::words::clip(&operation.progress, 120);
        match &mut self.operation {
            Some(tracked) if tracked.name == operation.name => tracked.progress = progress,
            other => {
                let (name, verb) = (operation.name.clone(), verb_of(operation));
                *other = Some(Operation { name, verb, progress, since: clock.now, cancelled: false });
            }
        }
    }

    /// The cloud answered the attempt with this operation.
    pub(super) fn accept(&mut self, operation: &gcp::Operation, clock: Clock) {
        self.track(operation, clock);
        if let (Some(attempt), Some(operation)) = (&mut self.attempt, &mut self.operation) {
            attempt.accepted = true;
            operation.verb = attempt.verb;
        }
    }

    /// The cloud answered the attempt by doing it.
    pub(super) fn complete(&mut self, clock: Clock) {
        self.attempt.iter_mut().for_each(|attempt| attempt.accepted = true);
        self.settle(Ending::Succeeded, None, clock);
    }

    /// The cloud refused the attempt outright, so nothing has changed.
    pub(super) fn refuse(&mut self, error: &gcp::Error, clock: Clock) {
        let Some(attempt) = self.attempt.take() else {
            return;
        };
        match (&mut self.unconfirmed, attempt.verb, error.cause) {
            (_, Verb::Delete, Cause::NotFound) => {}
            (Some(doubt), Verb::Update, Cause::Precondition) if doubt.cause == Doubt::CreateFailed => {
                doubt.refusals += 1;
                self.fail(attempt, error, clock);
            }
            _ => self.fail(attempt, error, clock),
        }
    }

    /// An edit ends the wait. It also keeps out of status a cause that may quote a script which the
    /// spec no longer has, and which therefore wasn't masked.
    pub(super) fn forget_outdated_failures(&mut self, family: &Family) {
        let unchanged = |(title, revision): (&String, &String)| {
            family.objects().any(|object| object.title() == *title && object.revision() == *revision)
        };
        self.failures.retain(|failure| failure.objects.iter().all(unchanged));
    }

    /// Whether what a failed create left can only be deleted. One refusal may have another cause.
    pub fn is_beyond_repair(&self) -> bool {
        self.unconfirmed.as_ref().is_some_and(|doubt| doubt.refusals >= PATIENCE)
    }

    /// The attempt's operation has ended, and `after` is the fingerprint of a read since.
    pub(super) fn settle(&mut self, ending: Ending, after: Option<&String>, clock: Clock) {
        let Some(attempt) = self.attempt.take() else {
            return;
        };
        let deleting = attempt.verb == Verb::Delete;
        let left_traces = !deleting && after.is_some() && (attempt.hidden || after != attempt.before.as_ref());
        let doubt = self.unconfirmed.as_ref().map(|unconfirmed| unconfirmed.cause);
        // No read could tell whether such an update was made.
        let is_unseen = attempt.verb == Verb::Update && attempt.reach.mask.is_empty();
        self.validated = None;
        match ending {
            Ending::Failed(error) if attempt.trial => self.fail(attempt, &error, clock),
            // Google may not let a trial be polled, and has then said all that it will.
            _ if attempt.trial => self.validated = attempt.accepted.then(|| attempt.subject()),
            Ending::Succeeded if attempt.accepted => self.succeed(attempt),
            // An operation found by listing may be someone else's, so a read has to bear it out.
            // Where none could, believing it is better than restarting nodes a second time.
            Ending::Succeeded => self.written.extend(attempt.refilled),
            // A read tells whether a delete worked, and one that started no operation is simply sent again.
            Ending::Lost if deleting && (after.is_none() || !attempt.accepted) => {}
            // If the cloud keeps no finished operation, a read is all there will ever be.
            Ending::Lost if doubt == Some(Doubt::OperationLost) => self.succeed(attempt),
            Ending::Lost => {
                if left_traces || is_unseen || doubt.is_some() {
                    self.doubt(&attempt, Doubt::OperationLost);
                }
                let error = gcp::Error::unavailable("its operation disappeared before the outcome was known");
                self.fail(attempt, &error, clock);
            }
            Ending::Failed(error) => {
                if left_traces {
                    let cause = if attempt.verb == Verb::Create { Doubt::CreateFailed } else { Doubt::UpdateFailed };
                    self.doubt(&attempt, doubt.map_or(cause, |earlier| earlier.max(cause)));
                }
                self.fail(attempt, &error, clock);
            }
        }
    }

    fn succeed(&mut self, attempt: Attempt) {
        if attempt.verb == Verb::Delete {
            // A replacement is created whole, and goes on backing off where the last one left off.
            let owners = |failure: &Failure| attempt.objects.keys().any(|title| failure.objects.contains_key(title));
            self.failures.retain(|failure| failure.retry_at.is_some() && owners(failure));
        } else {
            self.strike(&attempt);
            // A doubt about another of the update's calls stands.
            self.unconfirmed.take_if(|doubt| {
                doubt.reach.mask.retain(|path| !attempt.reach.mask.contains(path));
                doubt.reach.mask.is_empty()
            });
        }
        if attempt.verb == Verb::Update {
            self.written.extend(attempt.changes);
        }
    }

    fn doubt(&mut self, attempt: &Attempt, cause: Doubt) {
        let empty = || Unconfirmed { cause, objects: [].into(), refusals: 0, reach: Reach::default() };
        let unconfirmed = self.unconfirmed.get_or_insert_with(empty);
        unconfirmed.cause = cause;
        unconfirmed.objects.extend(attempt.objects.keys().cloned());
        unconfirmed.reach.extend(&attempt.reach);
    }

    fn fail(&mut self, attempt: Attempt, error: &gcp::Error, clock: Clock) {
        let count = self.strike(&attempt).saturating_add(1);
        self.validated = None;
        // A failed check can be mended on site, with no change to the spec.
        let refused = matches!(error.cause, Cause::Invalid | Cause::Precondition) && error.failed_checks.is_empty();
        let last_word = attempt.on_refusal.as_ref().filter(|_| refused);
        let again = format!("It is retried slowly, or at once when the spec or the annotation {CHECK_NOW} changes");
        let (reason, advice) = match error.cause {
            _ if let Some(advice) = last_word => (
                Reason::CloudRejected,
                format!("{advice}. It is not sent again until the spec or the annotation {CHECK_NOW} changes"),
            ),
            Cause::Blocked => {
                (Reason::WaitingForCluster, "It is sent again until the cluster is there and free".into())
            }
            Cause::Capacity => (
                Reason::WaitingForCapacity,
                "It is retried with back-off; or ask for fewer nodes, other machines or a reservation".into(),
            ),
            Cause::Quota => (Reason::QuotaExceeded, format!("Raise the quota or ask for less. {again}")),
            Cause::Denied | Cause::Credentials => (Reason::PermissionDenied, format!("{}. {again}", error.advice())),
            Cause::Unavailable => (Reason::OperationFailed, "It is sent again with back-off".into()),
            Cause::Conflict if count < PATIENCE => (Reason::OperationFailed, "It is sent again with back-off".into()),
            _ => (Reason::CloudRejected, format!("Correct the spec, or what the message names. {again}")),
        };
        let divide = attempt.divisible
            && match attempt.verb {
                // Half a cluster would cost money and fix its zone, which may be what has to change.
                Verb::Create => reason == Reason::CloudRejected,
                _ => reason != Reason::OperationFailed || count >= PATIENCE,
            };
        if attempt.verb == Verb::Create {
            // The fault lies in what was just sent, so whatever was left out is cleared.
            self.failures.clear();
        }
        let retry_at = if last_word.is_some() { Timestamp::MAX } else { clock.retry_at(error.cause, count) };
        let check = error.failed_checks.first().map(|check| format!(" ({check})")).unwrap_or_default();
        let verb = attempt.verb;
        self.failures.push(Failure {
            objects: attempt.objects,
            reason,
            message: format!("The {verb} failed: {error}{check}. {advice}."),
            failed_checks: error.failed_checks.clone(),
            count,
            retry_at: (!divide).then_some(retry_at),
        });
    }

    /// Takes the attempt's objects off the list of failures, and returns their highest count.
    fn strike(&mut self, attempt: &Attempt) -> u32 {
        let mut count = 0;
        self.failures.retain_mut(|failure| {
            let before = failure.objects.len();
            failure.objects.retain(|title, _| !attempt.objects.contains_key(title));
            if failure.objects.len() < before {
                count = count.max(failure.count);
            }
            !failure.objects.is_empty()
        });
        count
    }
}
