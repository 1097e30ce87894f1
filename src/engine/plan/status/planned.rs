//! The statuses of a pass that has made a plan.

use std::time::Duration;

use super::{
    outcome::Outcome,
    unplanned,
    update::{PlanView, StatusUpdate},
};
use crate::{
    api::{
        reason::{Class, Explanation, Reason},
        request::RequestRecord,
        status::{ConditionType, Tenure, Truth},
    },
    engine::{
        model::{
            cordon::Cordoning,
            family::PerObject,
            hold::{Cause, Hold},
            kind::Kind,
            proposal::Presence,
            reads::Purpose,
            text,
        },
        plan::{
            compare::{Comparison, Goal, Pending},
            gates::{object_plan::ObjectPlan, turn},
            next_pass::{CORDON_POLL, NextPass},
            plan_id,
            recall::Known,
            request::build::{Sending, Share},
        },
    },
};

/// The most members that `status.held` names.
const HELD_LIMIT: usize = 20;
/// How soon a pass looks at what its commands have done.
const AFTER_COMMANDS: Duration = Duration::from_secs(2);

pub fn outcome<K: Kind>(
    known: &Known,
    kind: &K,
    comparison: &Comparison<K::Edit>,
    plans: &PerObject<ObjectPlan<K::Edit>>,
    sending: Sending,
    Cordoning { record: cordons, commands }: Cordoning,
) -> Outcome {
    let (live_outputs, counts) =
        K::INFO.nodes.map_or_else(Default::default, |nodes| (nodes.live_outputs, nodes.counts));
    let is_unlisted = known.snapshot.reads.has_outage(Purpose::Workload) && !counts.is_empty();
    let unlisted_since = is_unlisted.then(|| known.record.unlisted_since.unwrap_or(known.clock().now));
    let PerObject { mut owner, members } = plans.map(|plan| {
        let mut update = of_object(known, comparison.goal, plan, &sending, live_outputs);
        if plan.pending.diff.health.is_some() && unlisted_since.is_some_and(|since| !known.clock().is_stale(since)) {
            update.keep_what_was_last_seen(counts);
        }
        update
    });
    let is_cordoning = !commands.is_empty() || cordons.keys().any(|set| !known.record.cordons.contains_key(set));
    let cordon_poll = if is_cordoning { Some(AFTER_COMMANDS) } else { (!cordons.is_empty()).then_some(CORDON_POLL) };
    owner.status.requests = RequestRecord { unlisted_since, cordons, ..sending.record };
    name_the_members_that_wait(&mut owner, &members);
    let preface = match &comparison.replacement {
        Some(replacement) => &replacement.why,
        None if comparison.goal == Goal::Delete => K::INFO.deletion_note,
        None => "",
    };
    let hold = owner.plan.iter_mut().flat_map(|plan| &mut plan.hold).map(|hold| &mut hold.why);
    for state in owner.state.iter_mut().chain(hold).filter(|_| !preface.is_empty()) {
        state.message = format!("{preface} {}", state.message);
    }
    let edits: Vec<_> = plans.iter().flat_map(ObjectPlan::changes).filter_map(|change| change.edit.as_ref()).collect();
    let next = next_pass(known, plans, &owner, cordon_poll);
    Outcome { owner: Some(owner), members, step: sending.step, commands, next, outlook: kind.outlook(&edits) }
}

fn of_object<Edit>(
    known: &Known,
    goal: Goal,
    plan: &ObjectPlan<Edit>,
    sending: &Sending,
    live_outputs: &[&str],
) -> StatusUpdate {
    let mut update = as_read(known, plan, live_outputs);
    if is_left_at_rest(known, plan, &update) {
        update.status.common.plan = None;
        update.state = update.stored_state();
        return update;
    }
    if let Some(share) = sending.shares.get(plan.key()) {
        remember_the_request(&mut update, plan.pending, share);
    }
    if sending.step.is_some() {
        // The object's spec would otherwise change under the request.
        update.missing_size = None;
    }
    if goal == Goal::Replace && !sending.shares.is_empty() {
        // The resource's absence is then no surprise, and its data no loss.
        update.status.common.holds_data = false;
        update.status.common.tenure =
            if known.is_owner(plan.object()) { Some(Tenure::Creating) } else { update.status.common.tenure };
    }
    update.plan = Some(PlanView::of(plan));
    match standing(known, plan, sending, &update) {
        Some(state) => conclude(update, plan.pending, state),
        None if plan.object().is_deleting() => update.released(match plan.pending.diff.presence {
            Presence::Absent => {
                Reason::Deleted.because("This object's resource or entry is not in the cloud any more.")
            }
            _ => Reason::Released.because("The resource or entry that this object named stays in the cloud."),
        }),
        None => {
            let when_done = plan.pending.diff.when_done.clone();
            let state = when_done.unwrap_or_else(|| Reason::UpToDate.because("The cloud matches the spec."));
            // An object that adopts is established once it is Ready. One that has only lost its status need not be Ready.
            let tenure = &mut update.status.common.tenure;
            let is_restored = *tenure == Some(Tenure::Adopting) && !known.owner.settings.adopts;
            if tenure.is_some() && (is_restored || state.reason.class() == Class::Ready) {
                *tenure = Some(Tenure::Established);
            }
            conclude(update, plan.pending, state)
        }
    }
}

/// Puts what was read into the status. Of a read that can't be believed, that is only the health and the live outputs.
fn as_read<Edit>(known: &Known, plan: &ObjectPlan<Edit>, live_outputs: &[&str]) -> StatusUpdate {
    let (Pending { diff, memory, .. }, now) = (plan.pending, known.clock().now);
    let mut update = StatusUpdate::on(&diff.object);
    update.status.common = memory.clone();
    update.status.common.plan.iter_mut().for_each(|shown| shown.wait = plan.wait.clone());
    update.set_health(diff.health.as_ref(), now);
    update.notices.extend(diff.notices.iter().cloned());
    if known.can_believe_read_of(&diff.object) {
        (update.status.outputs, update.published) = (diff.outputs.clone(), diff.published.clone());
        update.record = diff.record.as_ref().map(|record| format!("{} {record}", known.name()));
        update.missing_size = diff.missing_size.filter(|_| known.trust.is_at_rest() && known.owner.settings.manages());
        update.set_outcome(diff.when_done.as_ref(), now);
        update.notices.extend(drift(known, plan.pending, &update));
    } else {
        update.status.outputs.retain(|output, _| !live_outputs.contains(&&**output));
        update
            .status
            .outputs
            .extend(diff.outputs.clone().into_iter().filter(|(output, _)| live_outputs.contains(&&**output)));
    }
    update.notices.extend(plan.warning.clone());
    update
}

/// What has changed in the cloud behind the operator's back, if that is news.
fn drift<Edit>(known: &Known, pending: &Pending<Edit>, update: &StatusUpdate) -> Option<Explanation> {
    let Pending { diff, stuck, memory, is_missing, .. } = pending;
    let has_existed = memory.tenure.is_some_and(|tenure| tenure != Tenure::Creating);
    if *is_missing && has_existed && known.owner.settings.manages() && !update.was(&[Reason::WaitingForApproval]) {
        let id = diff.object.resource_id();
        return Some(
            Reason::Vanished.because(format!("{id} has vanished from the cloud, and has to be created again.")),
        );
    }
    let changes = pending.differences().iter();
    let fields =
        text::list(changes.map(|change| &change.summary.path).chain(stuck.iter().map(|stuck| &stuck.change.path)));
    let is_news = diff.presence != Presence::Absent && !diff.is_rescheduled && update.was(&[Reason::UpToDate]);
    (is_news && !fields.is_empty()).then(|| {
        Reason::Drifted
            .because(format!("These fields were changed in the cloud, and no longer match the spec: {fields}."))
    })
}

/// An operation that has nothing of a member's doesn't take away its Ready, whatever a read shows during it.
fn is_left_at_rest<Edit>(known: &Known, plan: &ObjectPlan<Edit>, update: &StatusUpdate) -> bool {
    let (object, diff) = (plan.object(), &plan.pending.diff);
    let has_news = object.is_deleting() || object.unreadable_status.is_some() || diff.is_rescheduled || diff.withdraws;
    !known.trust.is_steady()
        && plan.pending.upkeep.is_none()
        && !known.is_owner(object)
        && update.was(&[Reason::UpToDate])
        && !has_news
        && !matches!(plan.cause(), Some(Cause::UnderWay | Cause::GoesWithOwner))
}

fn remember_the_request<Edit>(update: &mut StatusUpdate, pending: &Pending<Edit>, share: &Share) {
    let status = &mut update.status;
    if !share.changes.is_empty() && pending.diff.presence == Presence::Absent && !update.object.is_deleting() {
        status.common.tenure = Some(Tenure::Creating);
    }
    status.common.declared.extend(share.declares.iter().cloned());
    status.outputs.extend(share.notes.iter().map(|(output, value)| ((*output).to_owned(), value.clone())));
    status.outputs.retain(|_, value| !value.is_null());
}

/// Where the object stands, unless it has nothing left to do or to wait for.
fn standing<Edit>(
    known: &Known,
    plan: &ObjectPlan<Edit>,
    sending: &Sending,
    update: &StatusUpdate,
) -> Option<Explanation> {
    let sent = sending.record.attempt.as_ref().filter(|_| !sending.shares.is_empty()).map(|attempt| &attempt.objects);
    let is_told = update.was(&[Reason::Creating, Reason::Updating, Reason::Deleting]);
    match (sent, sending.shares.get(plan.key())) {
        (Some(sent), Some(share)) if sent.contains_key(plan.key()) => {
            let reason = match plan.pending.diff.presence {
                _ if plan.object().is_deleting() => Reason::Deleting,
                Presence::Absent => Reason::Creating,
                _ => Reason::Updating,
            };
            let consents = sending.record.attempt.iter().flat_map(|attempt| &attempt.summary.consents);
            let named = consents.filter(|consent| consent.object == *plan.key() && consent.approved_by.is_some());
            let asking = format!("Asking the cloud to {}.", plan_id::describe(&share.changes));
            Some(reason.because(named.fold(asking, |message, consent| format!("{message} {consent}"))))
        }
        (Some(sent), _) if known.is_owner(plan.object()) && plan.waits_only_for_its_turn() => {
            Some(Reason::Updating.because(format!("Applying the changes of {}.", text::list(sent.keys()))))
        }
        _ if sending.postponed.contains(plan.key()) => {
            Some(turn::explain_wait(&known.family, plan.object(), &sending.record))
        }
        // The message from when the request was sent says more.
        _ if plan.cause() == Some(Cause::UnderWay) && is_told => update.stored_state(),
        _ => plan.holds.first().cloned().map(Hold::explain).or_else(|| {
            let why = "The operator sends other members' changes first. This object's changes are next.";
            (!plan.changes().is_empty()).then(|| Reason::WaitingForCluster.because(why))
        }),
    }
}

fn conclude<Edit>(mut update: StatusUpdate, Pending { diff, .. }: &Pending<Edit>, state: Explanation) -> StatusUpdate {
    let in_trouble = state.reason.class() == Class::Stalled
        || matches!(state.reason, Reason::WaitingForCapacity | Reason::WaitingForStorage | Reason::OperationFailed);
    let owns_nothing = update.status.common.tenure.is_none() && !matches!(diff.presence, Presence::Present { .. });
    update.status.common.correctable = in_trouble && diff.when_done.is_none() && owns_nothing;
    update.state = Some(state);
    update
}

/// A member that only waits for its owner, or for its own request, is not worth naming.
fn name_the_members_that_wait(owner: &mut StatusUpdate, members: &[StatusUpdate]) {
    let held = members
        .iter()
        .filter_map(|member| Some((member.object.key(), member.plan.as_ref()?.hold.as_ref()?.why.reason)));
    let held = held.filter(|(_, reason)| {
        !matches!(reason, Reason::WaitingForCluster | Reason::Deleting | Reason::Creating | Reason::Updating)
    });
    let named = &mut owner.status.requests.held;
    *named = held.take(HELD_LIMIT).map(|(key, reason)| (key, reason.to_string())).collect();
    if let Some(Explanation { reason: Reason::UpToDate, message }) = owner.state.as_mut().filter(|_| !named.is_empty())
    {
        let named = text::list(named.iter().map(|(key, reason)| format!("{key} ({reason})")));
        *message = format!("{message} The changes of these members wait: {named}.");
    }
}

fn next_pass<Edit>(
    known: &Known,
    plans: &PerObject<ObjectPlan<Edit>>,
    owner: &StatusUpdate,
    cordon_poll: Option<Duration>,
) -> NextPass {
    let (record, reads, clock) = (&owner.status.requests, &known.snapshot.reads, known.clock());
    // What waits for jobs may be waiting only for a listing that works.
    let lacks_a_read = reads.has_outage(Purpose::Resource)
        || reads.has_outage(Purpose::Guard)
        || reads.has_outage(Purpose::Workload) && plans.iter().any(|plan| plan.cause() == Some(Cause::Jobs));
    let ends_of_holds = plans.iter().flat_map(|plan| &plan.holds).filter_map(|hold| hold.look_again);
    let soonest = ends_of_holds
        .chain(plans.iter().filter_map(|plan| plan.pending.diff.changes_at))
        .chain(record.late_until)
        .chain(cordon_poll.map(|delay| clock.after(delay)))
        .min();
    match unplanned::next_look(record, clock) {
        _ if lacks_a_read && known.trust.is_steady() => NextPass::Retry,
        Some(next) if !record.is_idle() => next,
        // Google is at work with no operation that we can see.
        _ if owner.state.as_ref().is_some_and(|state| state.reason.is_under_way()) => {
            let unready =
                owner.status.common.condition(ConditionType::Ready).filter(|ready| ready.status != Truth::True);
            clock.poll(unready.map_or(clock.now, |ready| ready.last_transition_time))
        }
        _ => soonest
            .map(|time| clock.until(time))
            .filter(|delay| *delay <= clock.pace.resync)
            .map_or(NextPass::Resync, NextPass::After),
    }
}
