//! What a request leaves in the record when it ends: a failure to back off from, a doubt about what
//! reads show, or changes that are not to be sent again.

use std::sync::Arc;

use crate::{
    api::{
        annotation::CHECK_NOW,
        history::Outcome,
        reason::{Explanation, Reason},
        request::{Affected, Attempt, Failure, RequestRecord, Revisions, Unconfirmed, UnconfirmedCause, Verb},
    },
    engine::{
        model::{family::Family, object::Object},
        plan::{fingerprint, history, memory::Lesson, next_pass::Clock, repairs},
    },
    gcp::{self, Cause},
};

/// A transient failure that repeats this often is no longer taken for bad luck.
const PATIENCE: u32 = 3;

/// A read of the resource after a request.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Read {
    pub exists: bool,
    /// Since the read that the request was built on.
    pub has_changed: bool,
    /// Whether an earlier failure has left reads in doubt.
    pub is_in_doubt: bool,
    /// Whether the API has no operations, so that what a read shows is all that has happened.
    pub is_final: bool,
}

pub enum Ending {
    Succeeded,
    /// An operation has succeeded, and it may have been someone else's.
    Unproven(Read),
    /// Google turned it down outright, so nothing has changed.
    Refused(gcp::Error),
    Failed(gcp::Error, Read),
    /// We cancelled it.
    Cancelled(Read),
    /// Google no longer has its operation.
    Lost(Read),
    /// It got no answer for so long that other changes go first.
    GaveWay(gcp::Error),
    /// It never arrived.
    Dropped,
}

/// Where a failed call that says nothing about the request leaves an object.
pub fn unreachable(error: &gcp::Error) -> Explanation {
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

pub fn settle(requests: &mut RequestRecord, attempt: Attempt, ending: &Ending, clock: Clock) -> Lesson {
    let deleting = attempt.verb == Verb::Delete;
    let left_traces = |read: Read| !deleting && read.exists && (attempt.hidden || read.has_changed);
    let doubt = requests.unconfirmed.as_ref().map(|unconfirmed| unconfirmed.cause);
    let cause =
        if attempt.verb == Verb::Create { UnconfirmedCause::CreateFailed } else { UnconfirmedCause::UpdateFailed };
    let cause = doubt.map_or(cause, |earlier| earlier.max(cause));
    requests.validated = None;
    let (mut is_done, mut did_nothing) = (false, false);
    match ending {
        Ending::Dropped => did_nothing = true,
        Ending::GaveWay(error) => fail(requests, &attempt, error, clock),
        Ending::Refused(error) => {
            let is_of_leftovers = attempt.verb == Verb::Update && error.cause == Cause::Precondition;
            let doubts = requests.unconfirmed.iter_mut().filter(|doubt| doubt.cause == UnconfirmedCause::CreateFailed);
            doubts.for_each(|doubt| doubt.refusals += u32::from(is_of_leftovers));
            fail(requests, &attempt, error, clock);
            did_nothing = true;
        }
        Ending::Failed(error, _) if attempt.trial => fail(requests, &attempt, error, clock),
        Ending::Cancelled(_) if attempt.trial => {}
        // Google may not let a trial be polled, and has then said all that it will.
        _ if attempt.trial => requests.validated = attempt.accepted.then(|| fingerprint::of_subject(&attempt)),
        Ending::Succeeded => is_done = true,
        // A read has to bear it out. Where none could, believing it is better than restarting nodes a second time.
        Ending::Unproven(read) => {
            did_nothing = !left_traces(*read);
            requests.written.extend(attempt.refilled.iter().cloned());
            repairs::count(requests, &attempt, clock);
        }
        // A read tells whether a delete worked, and one that started no operation is simply sent again.
        Ending::Lost(read) if deleting && (!read.exists || !attempt.accepted) => {}
        // If the cloud keeps no finished operation, a read is all there will ever be.
        Ending::Lost(_) if doubt == Some(UnconfirmedCause::OperationLost) => is_done = true,
        Ending::Lost(read) => {
            did_nothing = !left_traces(*read);
            // It may have worked, and been undone already.
            repairs::count(requests, &attempt, clock);
            // No read could tell whether such an update was made.
            let is_invisible =
                attempt.verb == Verb::Update && attempt.affected.mask.is_empty() && attempt.elsewhere.is_none();
            if left_traces(*read) || is_invisible || doubt.is_some() {
                add_doubt(requests, &attempt, UnconfirmedCause::OperationLost);
            }
            let error = gcp::Error::unavailable("its operation disappeared before the outcome was known");
            fail(requests, &attempt, &error, clock);
        }
        Ending::Failed(_, read) | Ending::Cancelled(read) => {
            if left_traces(*read) {
                add_doubt(requests, &attempt, cause);
            }
            match ending {
                Ending::Failed(error, _) => {
                    fail(requests, &attempt, error, clock);
                    requests
                        .failures
                        .last_mut()
                        .into_iter()
                        .for_each(|new| new.elsewhere = attempt.elsewhere.is_some());
                }
                _ => note_cancel(requests, &attempt),
            }
            did_nothing = !left_traces(*read);
        }
    }
    if is_done {
        succeed(requests, &attempt, clock);
    }
    if let Some(outcome) = outcome_of(&attempt, ending) {
        history::record(requests, &attempt, outcome, clock.now);
    }
    Lesson::new(attempt, is_done, did_nothing)
}

/// `None` for what never reached Google, and for a trial that didn't fail.
fn outcome_of(attempt: &Attempt, ending: &Ending) -> Option<Outcome> {
    let has_deleted = |read: &Read| attempt.verb == Verb::Delete && !read.exists;
    Some(match ending {
        Ending::Refused(_) | Ending::Failed(..) => Outcome::Failed,
        Ending::Dropped => return None,
        _ if attempt.trial => return None,
        Ending::Succeeded => Outcome::Succeeded,
        Ending::Unproven(read) if read.has_changed => Outcome::Succeeded,
        Ending::Lost(read) if has_deleted(read) => Outcome::Succeeded,
        Ending::Cancelled(_) => Outcome::Cancelled,
        Ending::Unproven(_) | Ending::Lost(_) | Ending::GaveWay(_) => Outcome::Unknown,
    })
}

fn succeed(requests: &mut RequestRecord, attempt: &Attempt, clock: Clock) {
    if attempt.verb == Verb::Delete {
        // A replacement is created whole, and goes on backing off where the last one left off.
        let owners = |failure: &Failure| attempt.objects.keys().any(|title| failure.objects.contains_key(title));
        return requests.failures.retain(|failure| failure.retry_at.is_some() && owners(failure));
    }
    strike(requests, attempt);
    // A doubt about another of the update's calls stands.
    requests.unconfirmed.take_if(|doubt| {
        doubt.affected.mask.retain(|path| !attempt.affected.mask.contains(path));
        doubt.affected.mask.is_empty()
    });
    requests.written.extend(attempt.changes.iter().cloned());
    repairs::count(requests, attempt, clock);
}

fn add_doubt(requests: &mut RequestRecord, attempt: &Attempt, cause: UnconfirmedCause) {
    let empty = || Unconfirmed { cause, objects: [].into(), refusals: 0, affected: Affected::default() };
    let unconfirmed = requests.unconfirmed.get_or_insert_with(empty);
    unconfirmed.cause = cause;
    unconfirmed.objects.extend(attempt.objects.keys().cloned());
    unconfirmed.affected.extend(&attempt.affected);
}

fn fail(requests: &mut RequestRecord, attempt: &Attempt, error: &gcp::Error, clock: Clock) {
    let (verb, count) = (attempt.verb, strike(requests, attempt).saturating_add(1));
    // A failed check can be mended on site, with no change to the spec.
    let is_refusal = matches!(error.cause, Cause::Invalid | Cause::Precondition) && error.failed_checks.is_empty();
    let on_refusal = attempt.on_refusal.as_ref().filter(|_| is_refusal);
    let slowly =
        format!("The request is retried slowly, or at once when the spec or the annotation {CHECK_NOW} changes");
    let passing = || (Reason::OperationFailed, "The request is sent again with back-off".to_owned());
    let (reason, advice) = match error.cause {
        _ if let Some(advice) = on_refusal => (Reason::CloudRejected, format!("{advice}. {slowly}")),
        Cause::Blocked => {
            (Reason::WaitingForCluster, "The request is sent again until the cluster exists and is not busy".into())
        }
        Cause::Capacity => (
            Reason::WaitingForCapacity,
            "The request is retried with back-off. You can also ask for fewer nodes, other machines or a reservation"
                .into(),
        ),
        Cause::Quota => (Reason::QuotaExceeded, format!("Raise the quota or ask for less. {slowly}")),
        Cause::Denied | Cause::Credentials => (Reason::PermissionDenied, format!("{}. {slowly}", error.advice())),
        Cause::Unavailable => passing(),
        Cause::Conflict if count < PATIENCE => passing(),
        Cause::NotFound if verb == Verb::Delete => passing(),
        _ => (Reason::CloudRejected, format!("Correct the spec, or what the message names. {slowly}")),
    };
    let divide = attempt.divisible
        && match verb {
            _ if error.is_internal() => true,
            // Half a cluster would cost money and fix its zone, which may be what has to change.
            Verb::Create => reason == Reason::CloudRejected,
            _ => reason != Reason::OperationFailed || count >= PATIENCE,
        };
    if verb == Verb::Create {
        // The fault lies in what was just sent, so whatever was left out is cleared.
        requests.failures.clear();
    }
    let retry_at = clock.retry_at(if on_refusal.is_some() { Cause::Invalid } else { error.cause }, count);
    let check = error.failed_checks.first().map(|check| format!(" ({check})")).unwrap_or_default();
    let request = attempt.elsewhere.as_ref().map_or(verb.to_string(), |name| format!("request for {name}"));
    requests.failures.push(Failure {
        objects: attempt.objects.clone(),
        reason,
        message: format!("The {request} failed: {error}{check}. {advice}."),
        failed_checks: error.failed_checks.clone(),
        count,
        retry_at: (!divide).then_some(retry_at),
        refused: on_refusal.is_some(),
        elsewhere: false,
        cancelled: false,
    });
}

/// The objects of a cancelled update go on one at a time. One whose scale-ups are withdrawn again and again would otherwise
/// take the others' changes with it each time.
fn note_cancel(requests: &mut RequestRecord, attempt: &Attempt) {
    if attempt.verb == Verb::Update {
        let count = strike(requests, attempt);
        requests.failures.push(Failure {
            objects: attempt.objects.clone(),
            reason: Reason::OperationFailed,
            message:
                "An update with this object's changes was cancelled. The operator sends those changes again, in a \
                 request of their own."
                    .into(),
            failed_checks: Vec::new(),
            count,
            retry_at: None,
            refused: false,
            elsewhere: false,
            cancelled: true,
        });
    }
}

/// Takes the attempt's objects off the list of failures, and returns their highest count.
fn strike(requests: &mut RequestRecord, attempt: &Attempt) -> u32 {
    let mut count = 0;
    requests.failures.retain_mut(|failure| {
        let before = failure.objects.len();
        failure.objects.retain(|title, _| !attempt.objects.contains_key(title));
        if failure.objects.len() < before {
            count = count.max(failure.count);
        }
        !failure.objects.is_empty()
    });
    count
}

pub fn of<'a>(requests: &'a RequestRecord, object: &Object) -> Option<&'a Failure> {
    let title = object.title();
    requests.failures.iter().find(|failure| failure.objects.contains_key(&title))
}

/// An edit ends the wait. Where the other objects' fault is still to be found, it ends only the edited one's, or an
/// object that is edited all day would keep it from being found.
pub fn forget_edited(requests: &mut RequestRecord, family: &Family, is_created: bool) {
    let revisions: Revisions = family.objects().map(|object| (object.title(), object.revision())).collect();
    let mut is_any_edited = false;
    requests.failures.retain_mut(|failure| {
        let before = failure.objects.len();
        failure.objects.retain(|title, revision| revisions.get(title) == Some(revision));
        if failure.objects.len() == before {
            return true;
        }
        is_any_edited = true;
        // The cause may quote a script that no spec has any more, and that therefore wasn't masked.
        failure.message =
            "A request with changes of this object and of others failed. The operator sends this object's changes \
             again."
                .into();
        failure.failed_checks.clear();
        is_created
            && !failure.objects.is_empty()
            && (failure.retry_at.is_none() || failure.reason == Reason::OperationFailed)
    });
    requests.unconfirmed.iter_mut().filter(|_| is_any_edited).for_each(|doubt| doubt.refusals = 0);
}

/// Ends every wait, if someone has asked for a check now.
pub fn forget_on_request(requests: &mut RequestRecord, family: &Family, clock: Clock) {
    let is_asked = |object: &Arc<Object>| {
        let is_new = |value| object.status.common.last_check.as_deref() != Some(value);
        object.unreadable_status.is_none() && object.annotation(CHECK_NOW).is_some_and(is_new)
    };
    if family.objects().any(is_asked) {
        requests.written.clear();
        requests.repairs.clear();
        requests.failures.iter_mut().filter_map(|failure| failure.retry_at.as_mut()).for_each(|time| *time = clock.now);
        requests.unconfirmed.iter_mut().for_each(|doubt| doubt.refusals = 0);
    }
}
