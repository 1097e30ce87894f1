//! Where a family's one request stands, and how it moves on. Only this file writes `status.attempt`
//! and `status.operation`.

use std::time::Duration;

use super::{
    ending::{self, Ending, ReadAfter},
    older_versions,
};
use crate::{
    api::{
        request::{Attempt, Operation, RequestRecord, Resize, Verb},
        status::Effect,
    },
    engine::{
        model::{text, trust::Trust},
        plan::{
            memory::Aftermath,
            next_pass::Clock,
            snapshot::{Finished, Observation},
        },
    },
    gcp::{self, OperationState},
};

/// How long a request is repeated with no answer before it gives way to others.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Debug)]
pub enum RequestState {
    Idle,
    /// Stored, and perhaps sent. It is sent again under the same id.
    Unanswered(Attempt),
    Running(Attempt, Operation),
    /// A listing has shown an operation that may be that of an unanswered request.
    Found(Attempt, Operation),
    /// Someone else's operation is running.
    Foreign(Operation),
    /// The attempt is the operation's own, or that of a delete that is sent under it.
    Cancelling(Option<Attempt>, Operation),
    /// Google says that it is done, and no read shows that yet.
    Confirming(Attempt),
    /// It is not being sent any more, but may still arrive.
    Abandoned(Attempt),
}

pub enum Event<'a> {
    /// A plan wants this sent: a new request, or the unanswered one again.
    Wanted(Box<Attempt>),
    /// A plan doesn't want the unanswered request sent.
    Unwanted,
    Replied {
        reply: Reply,
        is_resend: bool,
    },
    CancelSent,
    /// A poll or a listing shows this operation running.
    InProgress(&'a gcp::Operation),
    /// The operation that was followed has ended, or with `None` has disappeared.
    Finished(Option<&'a gcp::Operation>, ReadAfter),
    /// No operation is running. This one is the newest, if they were listed.
    AtRest(Option<&'a gcp::Operation>, ReadAfter),
}

pub enum Reply {
    Started(gcp::Operation),
    Done,
    Refused(gcp::Error),
    /// It was refused as this operation is running.
    Busy(gcp::Operation),
    /// It was stopped at the door, as by a rate limit, and no earlier copy is on its way. Nothing is wrong with the request.
    TurnedAway(gcp::Error),
    /// Nothing tells whether it got through.
    Missing {
        error: gcp::Error,
        holds_up_others: bool,
    },
}

impl RequestState {
    pub fn of(record: &RequestRecord) -> Self {
        match (record.attempt.as_deref().cloned(), record.operation.clone()) {
            (attempt, Some(operation)) if operation.cancelled => Self::Cancelling(attempt, operation),
            (None, None) => Self::Idle,
            (None, Some(operation)) => Self::Foreign(operation),
            (Some(attempt), Some(operation)) if attempt.accepted => Self::Running(attempt, operation),
            (Some(attempt), Some(operation)) => Self::Found(attempt, operation),
            (Some(attempt), None) if attempt.accepted => Self::Confirming(attempt),
            (Some(attempt), None) if attempt.waiting_since.is_some() => Self::Abandoned(attempt),
            (Some(attempt), None) => Self::Unanswered(attempt),
        }
    }

    fn store(&self, record: &mut RequestRecord) {
        (record.attempt, record.operation) = (self.attempt().cloned().map(Box::new), self.operation().cloned());
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        match self {
            Self::Idle | Self::Foreign(_) => None,
            Self::Cancelling(attempt, _) => attempt.as_ref(),
            Self::Unanswered(attempt)
            | Self::Running(attempt, _)
            | Self::Found(attempt, _)
            | Self::Confirming(attempt)
            | Self::Abandoned(attempt) => Some(attempt),
        }
    }

    pub fn operation(&self) -> Option<&Operation> {
        match self {
            Self::Idle | Self::Unanswered(_) | Self::Confirming(_) | Self::Abandoned(_) => None,
            Self::Running(_, operation)
            | Self::Found(_, operation)
            | Self::Foreign(operation)
            | Self::Cancelling(_, operation) => Some(operation),
        }
    }

    /// The attempt, if Google has not answered it.
    pub fn unanswered(&self) -> Option<&Attempt> {
        self.attempt().filter(|attempt| !attempt.accepted)
    }

    /// Those of our running update, unless it has been cancelled. They may wait for capacity without end.
    pub fn scale_ups(&self) -> Vec<Resize> {
        match self {
            Self::Running(attempt, operation) | Self::Found(attempt, operation)
                if [attempt.verb, operation.verb] == [Verb::Update; 2] =>
            {
                attempt.affected.scale_ups().map(|(_, resize)| resize.clone()).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The next state, and how the request ended, if it did.
fn advance(state: RequestState, event: Event, clock: Clock) -> (RequestState, Option<(Attempt, Ending)>) {
    use RequestState::{Abandoned, Cancelling, Confirming, Foreign, Found, Idle, Running, Unanswered};
    let waiting = |attempt| Attempt { waiting_since: Some(clock.now), ..attempt };
    let accepted = |attempt| Attempt { accepted: true, waiting_since: None, ..attempt };
    let has_waited =
        |attempt: &Attempt| attempt.waiting_since.is_none_or(|since| clock.end_of_wait(since) <= clock.now);
    let ended = |attempt, ending| (Idle, Some((attempt, ending)));
    match (state, event) {
        (Idle | Unanswered(_) | Abandoned(_), Event::Wanted(attempt)) => (Unanswered(*attempt), None),
        (Cancelling(earlier, operation), Event::Wanted(delete)) => {
            // Should the delete fail, what it leaves of the create may read as whole.
            let cut_short =
                Ending::Cancelled(ReadAfter { exists: true, has_changed: true, is_unconfirmed: true, is_final: false });
            let create = earlier.filter(|earlier| earlier.verb == Verb::Create);
            (Cancelling(Some(*delete), operation), create.map(|create| (create, cut_short)))
        }
        (Unanswered(attempt), Event::Unwanted) if attempt.trial => ended(attempt, Ending::Dropped),
        (Unanswered(attempt), Event::Unwanted) => (Abandoned(waiting(attempt)), None),

        (Unanswered(attempt) | Cancelling(Some(attempt), _), Event::Replied { reply: Reply::Started(started), .. }) => {
            let operation = Operation { verb: attempt.verb, ..follow(None, &started, clock) };
            (Running(accepted(attempt), operation), None)
        }
        (Unanswered(attempt), Event::Replied { reply, is_resend }) => match reply {
            Reply::Done if attempt.trial => ended(accepted(attempt), Ending::Succeeded),
            Reply::Started(_) | Reply::Done => (Confirming(waiting(accepted(attempt))), None),
            Reply::Refused(error) => ended(attempt, Ending::Refused(error)),
            Reply::TurnedAway(_) => ended(attempt, Ending::Dropped),
            Reply::Busy(other) if is_resend => (Found(attempt, follow(None, &other, clock)), None),
            Reply::Busy(other) => (Foreign(follow(None, &other, clock)), Some((attempt, Ending::Dropped))),
            Reply::Missing { error, holds_up_others } if gives_way(&attempt, &error, holds_up_others, clock) => {
                (Abandoned(waiting(attempt.clone())), Some((attempt, Ending::GaveWay(error))))
            }
            Reply::Missing { .. } => (Unanswered(attempt), None),
        },
        (Cancelling(Some(delete), operation), Event::Replied { reply: Reply::Refused(error), .. }) => {
            (Cancelling(None, operation), Some((delete, Ending::Refused(error))))
        }
        (Running(attempt, operation) | Found(attempt, operation), Event::CancelSent) => {
            (Cancelling(Some(attempt), Operation { cancelled: true, ..operation }), None)
        }

        (Idle, Event::InProgress(seen)) => (Foreign(follow(None, seen, clock)), None),
        (Unanswered(attempt) | Abandoned(attempt), Event::InProgress(seen)) => {
            (Found(Attempt { waiting_since: None, ..attempt }, follow(None, seen, clock)), None)
        }
        (Confirming(attempt), Event::InProgress(seen)) => {
            (Foreign(follow(None, seen, clock)), Some((attempt, Ending::Succeeded)))
        }
        (Running(attempt, old), Event::InProgress(seen)) => (Running(attempt, follow(Some(old), seen, clock)), None),
        (Found(attempt, old), Event::InProgress(seen)) => (Found(attempt, follow(Some(old), seen, clock)), None),
        (Foreign(old), Event::InProgress(seen)) => (Foreign(follow(Some(old), seen, clock)), None),
        (Cancelling(attempt, old), Event::InProgress(seen)) => {
            (Cancelling(attempt, follow(Some(old), seen, clock)), None)
        }

        (state, Event::Finished(seen, read)) if is_too_soon_to_judge(&state, &ending_of(seen, read), clock) => {
            (state, None)
        }
        (Foreign(_) | Cancelling(None, _), Event::Finished(..)) => (Idle, None),
        (
            Running(attempt, operation) | Found(attempt, operation) | Cancelling(Some(attempt), operation),
            Event::Finished(seen, read),
        ) => match ending_of(seen, read) {
            _ if attempt.verb != operation.verb => (Unanswered(attempt), None),
            Ending::Unproven(_) if attempt.accepted && attempt.trial => ended(attempt, Ending::Succeeded),
            Ending::Unproven(_) if attempt.accepted => (Confirming(waiting(attempt)), None),
            Ending::Failed(..) if operation.cancelled => ended(attempt, Ending::Cancelled(read)),
            ending => ended(attempt, ending),
        },

        (Confirming(attempt), Event::AtRest(_, read)) if shows(&attempt, read) || has_waited(&attempt) => {
            ended(attempt, Ending::Succeeded)
        }
        // The request got through, or someone else's did.
        (Unanswered(attempt) | Abandoned(attempt), Event::AtRest(newest, read)) if read.has_changed => {
            let ending = ending_of(newest.filter(|operation| verb_of(operation) == attempt.verb), read);
            ended(attempt, ending)
        }
        (Abandoned(attempt), Event::AtRest(..)) if has_waited(&attempt) => ended(attempt, Ending::Dropped),

        (
            state,
            Event::Wanted(_)
            | Event::Unwanted
            | Event::Replied { .. }
            | Event::CancelSent
            | Event::Finished(..)
            | Event::AtRest(..),
        ) => (state, None),
    }
}

/// Takes an event into the record. If the request ends, returns what its objects have to remember.
pub fn apply(record: &mut RequestRecord, event: Event, clock: Clock) -> Option<Aftermath> {
    let state = RequestState::of(record);
    // An earlier send of the same request may still be on its way, whatever has become of this one.
    let mut may_come_late = state.unanswered().is_some_and(|attempt| !attempt.trial)
        && match &event {
            Event::Replied { reply, is_resend } => *is_resend && !matches!(reply, Reply::Missing { .. }),
            Event::InProgress(_) => state.operation().is_none(),
            Event::AtRest(_, read) => read.has_changed,
            _ => false,
        };
    // Only a read shows that a create worked, and it may lag.
    may_come_late |= state.operation().is_some_and(|operation| operation.verb == Verb::Create)
        && matches!(event, Event::Finished(seen, read) if !read.exists && !matches!(ending_of(seen, read), Ending::Failed(..)));
    // Where a read need not change to confirm an update, it may also be one that lags.
    may_come_late |= matches!((&state, &event), (RequestState::Confirming(attempt), Event::AtRest(_, read))
        if attempt.verb == Verb::Update && !read.has_changed && (read.is_unconfirmed || attempt.hidden));
    let (state, ended) = advance(state, event, clock);
    state.store(record);
    // With no word from Google to confirm, only time tells a read that lags from a request that did nothing.
    may_come_late |= matches!(&ended, Some((attempt, Ending::Unproven(read) | Ending::Lost(read))) if !read.has_changed && !attempt.trial);
    if may_come_late {
        record.late_until = Some(clock.end_of_wait(clock.now));
    }
    ended.map(|(attempt, ending)| ending::settle(record, attempt, &ending, clock))
}

/// Takes one look at the cloud into the record. `clock` is from before the first read.
pub fn take_in(record: &mut RequestRecord, seen: &Observation, api: &gcp::Api, clock: Clock) -> Vec<Aftermath> {
    record.late_until.take_if(|end| *end <= clock.now);
    let resource = seen.resource.as_deref();
    let is_as_before = |attempt: &Attempt| older_versions::is_as_before(attempt, resource, api);
    let read = ReadAfter {
        exists: resource.is_some(),
        has_changed: !RequestState::of(record).attempt().is_none_or(is_as_before),
        is_unconfirmed: record.unconfirmed.is_some(),
        is_final: !api.has_operations(),
    };
    let finished = seen.finished.as_ref().map(|Finished(operation)| Event::Finished(operation.as_ref(), read));
    let present = match &seen.latest {
        Some(operation) if operation.is_running() => Event::InProgress(operation),
        newest => Event::AtRest(newest.as_ref(), read),
    };
    let aftermaths = finished.into_iter().chain([present]).filter_map(|event| apply(record, event, clock)).collect();
    if resource.is_none() && Trust::of(record).is_steady() {
        record.unconfirmed = None;
    }
    aftermaths
}

/// A success is not yet proof. If the operation is ours, `advance` goes on to `Confirming` and waits for a read.
fn ending_of(operation: Option<&gcp::Operation>, read: ReadAfter) -> Ending {
    match operation.map(|operation| &operation.outcome) {
        Some(OperationState::Succeeded) => Ending::Unproven(read),
        Some(OperationState::Failed(error)) => Ending::Failed(error.clone(), read),
        None if read.is_final => Ending::Unproven(read),
        Some(OperationState::Running) | None => Ending::Lost(read),
    }
}

/// A quick failure may have left something that reads don't show yet. That is waited for if a finalizer, a job or data depends on it.
fn is_too_soon_to_judge(state: &RequestState, ending: &Ending, clock: Clock) -> bool {
    state.attempt().zip(state.operation()).is_some_and(|(attempt, operation)| {
        let does_harm = attempt.verb == Verb::Update && attempt.affected.effect >= Effect::KillsJobs;
        matches!(ending, Ending::Failed(_, read) if !read.has_changed)
            && (operation.cancelled || does_harm)
            && clock.now < clock.end_of_wait(operation.since)
    })
}

/// Whether a read shows the attempt's result, or never could.
fn shows(attempt: &Attempt, read: ReadAfter) -> bool {
    let is_invisible = attempt.hidden
        || attempt.affected.mask.is_empty()
        || !attempt.refilled.is_empty() && attempt.changes == attempt.refilled;
    match attempt.verb {
        Verb::Create => read.exists,
        Verb::Delete => !read.exists,
        Verb::Update => read.has_changed || read.is_unconfirmed || is_invisible,
    }
}

/// One member's entry may be what keeps drawing an error. A create is split only for an error of the kind that an entry can draw.
fn gives_way(attempt: &Attempt, error: &gcp::Error, holds_up_others: bool, clock: Clock) -> bool {
    let is_old = attempt.since.is_some_and(|since| clock.at(since).after(PATIENCE) <= clock.now);
    is_old
        && match attempt.verb {
            Verb::Create => attempt.divisible && error.is_internal(),
            Verb::Update => attempt.divisible || holds_up_others,
            Verb::Delete => false,
        }
}

fn verb_of(operation: &gcp::Operation) -> Verb {
    match operation.verb.as_str() {
        "create" | "enroll" => Verb::Create,
        "delete" | "unenroll" => Verb::Delete,
        _ => Verb::Update,
    }
}

fn follow(old: Option<Operation>, seen: &gcp::Operation, clock: Clock) -> Operation {
    let progress = text::clip(&seen.progress, 120);
    match old {
        Some(old) => Operation { progress, ..old },
        None => {
            Operation { name: seen.name.clone(), verb: verb_of(seen), progress, since: clock.now, cancelled: false }
        }
    }
}
