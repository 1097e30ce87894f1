//! The wait for jobs.

use jiff::Timestamp;

use super::case::Case;
use crate::{
    api::{annotation::FORCE, reason::Explanation, status::Wait},
    engine::{
        model::{
            hold::{Cause, Hold},
            proposal::{Jobs, Until},
        },
        plan::next_pass::JOB_POLL,
    },
};

/// If the kind's `workload` has found jobs in the way, the change waits until they end, it is forced, or `maxWait` is over.
pub fn jobs<Edit>(case: &Case<Edit>) -> Option<Hold> {
    let (Jobs { why, until, .. }, deadline, clock) =
        (case.workload.jobs.as_ref()?, case.deadline.as_ref(), case.known.clock());
    if deadline.is_some_and(|deadline| deadline.has_passed(clock.now)) {
        return None;
    }
    let at_last = deadline.map(|deadline| format!(", or at {} under maxWait", deadline.end)).unwrap_or_default();
    let (outlook, idle_enough_at) = match until {
        Until::IdleEnough(time) => {
            (format!("at {time:.0} if the nodes stay idle{at_last}. Forcing it starts it now."), Some(*time))
        }
        Until::TheyEnd => (format!("once they end{at_last}. Forcing it kills them now."), None),
        Until::Drained => {
            (format!("once the nodes are held and empty{at_last}. Forcing it kills their jobs now."), None)
        }
    };
    let why = why.reason.because(format!("{} The change goes ahead {outlook}", why.message));
    let looks = [idle_enough_at, deadline.map(|deadline| deadline.next_look(clock.now))];
    let look_again = looks.into_iter().flatten().fold(clock.after(JOB_POLL), Timestamp::min);
    case.unless_annotated(FORCE, Cause::Jobs.hold(why).until(look_again))
}

/// What `status.plan` says of the wait, and the warning of its deadline if that is due. `shown` is the plan's first hold.
pub fn wait<Edit>(case: &Case<Edit>, shown: Option<&Hold>) -> (Wait, Option<Explanation>) {
    if case.pending.is_under_way {
        return (case.pending.memory.plan.as_ref().map(|plan| plan.wait.clone()).unwrap_or_default(), None);
    }
    let next_window = shown.filter(|hold| hold.cause == Cause::Window).and_then(|hold| hold.look_again);
    let mut wait = Wait { busy_nodes: case.workload.busy.clone(), next_window, ..Wait::default() };
    // The clock doesn't start while the plan waits for an approval or a window, or the jobs might get no time at all.
    let running = case
        .deadline
        .as_ref()
        .filter(|deadline| deadline.has_begun || shown.is_some_and(|hold| hold.cause == Cause::Jobs));
    let now = case.known.clock().now;
    let warning = running
        .zip(case.workload.jobs.as_ref())
        .and_then(|(deadline, jobs)| deadline.record(&mut wait, &jobs.why.message, now));
    (wait, warning)
}
