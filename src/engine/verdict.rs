//! One object's next status, and the Events that go with it. Pure.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Health, Object, object::AnyStatus, words};
use crate::api::{
    reason::{Class, Reason, State},
    status::{Condition, ConditionType, Status, Truth},
};

/// The API server's limit on an Event's note, in bytes. Conditions keep to it too.
pub const MESSAGE_LIMIT: usize = 1024;

#[derive(Clone, Debug)]
pub struct Verdict {
    pub object: Arc<Object>,
    pub status: AnyStatus,
    /// `None` leaves the conditions as they are.
    pub state: Option<State>,
    /// Things that happened, to be told if the status changes.
    pub notices: Vec<State>,
    /// The reasons that get no Event.
    pub untold: &'static [Reason],
    /// If set, the finalizer is released, for this reason.
    pub release: Option<State>,
    /// If set, the value of the annotation that outlives the status.
    pub record: Option<String>,
}

impl Verdict {
    /// A verdict that changes nothing.
    pub fn on(object: &Arc<Object>) -> Self {
        Self {
            object: object.clone(),
            status: object.status.clone(),
            state: None,
            notices: Vec::new(),
            untold: &[],
            release: None,
            record: None,
        }
    }

    pub fn with(mut self, state: State) -> Self {
        if !self.is_current() {
            self.status.common.plan = None;
        }
        self.state = Some(state);
        self
    }

    pub fn released(mut self, why: State) -> Self {
        self.release = Some(why);
        self
    }

    /// Drops every claim about the cloud: the object holds nothing there.
    pub fn emptied(mut self) -> Self {
        let Status { observed_generation, mut conditions, approvals_used, last_check, .. } = self.status.common;
        conditions.retain(|condition| condition.r#type < ConditionType::NodesHealthy);
        let common = Status { observed_generation, conditions, approvals_used, last_check, ..Status::default() };
        self.status = AnyStatus { common, ..AnyStatus::default() };
        self
    }

    /// Whether the stored status describes the present spec.
    pub fn is_current(&self) -> bool {
        self.object.status.common.observed_generation == Some(self.object.generation())
    }

    /// Whether the stored status gives one of these reasons for the present spec.
    pub fn was(&self, reasons: &[Reason]) -> bool {
        let ready = self.object.status.common.condition(ConditionType::Ready);
        self.is_current() && ready.is_some_and(|ready| reasons.iter().any(|reason| ready.reason == reason.to_string()))
    }

    pub fn set_health(&mut self, health: Option<&Health>, now: Timestamp) {
        let condition = health.map(|health| (health.healthy, &health.state));
        if let Some((_, state)) = condition
            && self.stored(ConditionType::NodesHealthy).is_none_or(|old| old.reason != state.reason.to_string())
            && state.reason.is_warning()
        {
            self.notices.push(state.clone());
        }
        self.set_condition(ConditionType::NodesHealthy, condition, now);
    }

    /// Sets `Complete` or `Failed` if `rest` is how a job ended. They stay through whatever comes after.
    pub fn set_outcome(&mut self, rest: Option<&State>, now: Timestamp) {
        let kind = match rest.map(|rest| rest.reason) {
            Some(Reason::Complete) => ConditionType::Complete,
            Some(Reason::Failed | Reason::Cancelled) => ConditionType::Failed,
            _ => {
                let ended = [ConditionType::Complete, ConditionType::Failed];
                return self.status.common.conditions.retain(|condition| !ended.contains(&condition.r#type));
            }
        };
        self.set_condition(kind, rest.map(|rest| (Truth::True, rest)), now);
    }

    /// The status to store, and the Events to post if it is news.
    pub fn report(mut self, now: Timestamp) -> (AnyStatus, Vec<State>) {
        let Some(state) = self.state.take() else {
            return (self.status, self.notices);
        };
        let class = state.reason.class();
        let ready = if class == Class::Ready { Truth::True } else { Truth::False };
        let when = |wanted| (class == wanted).then_some((Truth::True, &state));
        self.set_condition(ConditionType::Ready, Some((ready, &state)), now);
        self.set_condition(ConditionType::Reconciling, when(Class::Reconciling), now);
        self.set_condition(ConditionType::Stalled, when(Class::Stalled), now);
        self.status.common.observed_generation = Some(self.object.generation());

        // A new message is news only where it asks something new of a person.
        let asks = class == Class::Stalled || state.reason == Reason::WaitingForApproval;
        let known = self.stored(ConditionType::Ready).is_some_and(|old| {
            old.reason == state.reason.to_string()
                && (!asks || old.message == words::clip(&state.message, MESSAGE_LIMIT))
        });
        if !known && !self.untold.contains(&state.reason) {
            self.notices.push(state);
        }
        (self.status, self.notices)
    }

    fn stored(&self, kind: ConditionType) -> Option<&Condition> {
        self.object.status.common.condition(kind)
    }

    fn set_condition(&mut self, kind: ConditionType, new: Option<(Truth, &State)>, now: Timestamp) {
        let new = new.map(|(status, state)| Condition {
            r#type: kind,
            status,
            reason: state.reason.to_string(),
            message: words::clip(&state.message, MESSAGE_LIMIT),
            observed_generation: self.object.generation(),
            last_transition_time: match self.stored(kind) {
                Some(old) if old.status == status => old.last_transition_time,
                _ => Timestamp::from_second(now.as_second()).unwrap_or(now),
            },
        });
        let conditions = &mut self.status.common.conditions;
        conditions.retain(|condition| condition.r#type != kind);
        conditions.extend(new);
        conditions.sort_by_key(|condition| condition.r#type);
    }
}
