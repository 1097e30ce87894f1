//! Judges one object's share of a plan: what is really pending, and what it has to wait for. Pure.

use std::collections::BTreeSet;

use super::{
    Change, Kind, Need, Part, Presence, json,
    schedule::Clock,
    unseen::{self, Exposure},
    verdict::Verdict,
    words,
};
use crate::api::{
    annotation::{APPROVE, CHECK_NOW},
    common::{Approval, Mode},
    ledger::Ledger,
    reason::{Class, Reason, State},
    status::{Action, Effect, Plan, PlannedChange, Tenure},
};

/// The most changes that `status.plan` lists.
const PLAN_LIMIT: usize = 30;
/// In a message, what comes before the command that approves.
pub const GO_AHEAD: &str = " To go ahead: ";

/// What the gates need to know, for all of a family's objects alike.
pub struct Gates<'a, K> {
    pub kind: &'a K,
    pub ledger: &'a Ledger,
    pub mode: Mode,
    pub approval: Approval,
    pub clock: Clock,
}

/// What only the caller knows about one object.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Standing {
    /// The tenure that it gets if it has none, and finds what it names already there.
    pub on_finding: Tenure,
    /// Whether its last change may not have been made, although a read shows it.
    pub in_doubt: bool,
    /// Whether an operation is running, which reads may not show yet.
    pub in_flight: bool,
    /// Whether it asks before any disruption, even if it isn't itself being adopted.
    pub cautious: bool,
    /// Whether its absence is its own, rather than that of the whole resource.
    pub can_vanish: bool,
}

/// A judged part.
pub struct Case<Edit> {
    pub verdict: Verdict,
    /// What would be sent.
    pub changes: Vec<Change<Edit>>,
    /// Digests of the changes that the cloud has taken without showing them.
    pub stuck: BTreeSet<String>,
    pub needs: Vec<Need>,
    pub hold: Option<State>,
    pub on_refusal: Option<&'static str>,
    pub rest: Option<State>,
    presence: Presence,
    declares: BTreeSet<String>,
}

impl<K: Kind> Gates<'_, K> {
    pub fn judge(
        &self,
        part: Part<K::Edit>,
        exposure: &impl Fn(&[Change<K::Edit>]) -> Exposure,
        mut standing: Standing,
    ) -> Case<K::Edit> {
        let Part { object, presence, changes, declares, hold, needs, outputs, health, rest, ask, on_refusal, record } =
            part;
        let mut verdict = Verdict::on(&object);
        verdict.status.outputs = outputs;
        verdict.status.common.last_check = object.annotation(CHECK_NOW).map(str::to_owned);
        verdict.set_health(health.as_ref(), self.clock.now);
        verdict.set_outcome(rest.as_ref(), self.clock.now);
        verdict.record = record;
        // The kind has its own account of an absence.
        standing.can_vanish &= rest.is_none();

        let was_written = |change: &Change<K::Edit>| self.ledger.written.contains(&change.digest(&object));
        let (mut stuck, mut changes): (Vec<_>, Vec<_>) = changes.into_iter().partition(was_written);
        stuck.retain(|change| !change.once);
        let pending: Vec<_> = changes.iter().chain(&stuck).map(|change| change.summary.clone()).collect();
        let vanished =
            self.mode == Mode::Manage && remember(&mut verdict, presence, declares.as_ref(), &pending, standing);
        notice_drift(&mut verdict, presence, &pending, vanished);

        let mut plan = pending;
        if standing.in_doubt && changes.is_empty() {
            let effect = self.ledger.unconfirmed.as_ref().map(|doubt| doubt.reach.effect());
            let resend = Change::new(Action::Resend, "spec", effect.unwrap_or_default());
            plan.push(resend.summary.clone());
            changes.push(resend);
        }
        let exposure = if changes.is_empty() { Exposure::None } else { exposure(&changes) };
        plan.extend(exposure.changes::<()>().into_iter().map(|change| change.summary));
        changes.extend(exposure.changes());
        let (hold, ask) = match exposure {
            Exposure::None => (hold, ask),
            Exposure::AtRisk(_) => (hold, Some(unseen::ASK.to_owned())),
            Exposure::Blocked(state) => (hold.or(Some(state)), ask),
        };
        // Until the other versions have answered, it isn't known whether the plan is another.
        if !verdict.is_current() || hold.as_ref().is_none_or(|hold| hold.reason != Reason::CloudUnavailable) {
            set_plan(&mut verdict, plan);
        }

        let lost_data = vanished && verdict.status.common.holds_data;
        let ask = ask.as_deref().or(lost_data.then_some("it held data when it vanished, and would come back empty"));
        let hold = hold.or_else(|| match &changes[..] {
            [] => persists(&stuck),
            changes => self.gate(&verdict, changes, standing, ask),
        });
        let stuck = stuck.iter().map(|change| change.digest(&object)).collect();
        Case {
            verdict,
            changes,
            stuck,
            needs,
            hold,
            on_refusal,
            rest,
            presence,
            declares: declares.unwrap_or_default(),
        }
    }

    fn gate(
        &self,
        verdict: &Verdict,
        changes: &[Change<K::Edit>],
        standing: Standing,
        ask: Option<&str>,
    ) -> Option<State> {
        if self.mode == Mode::Observe {
            return Some(Reason::Observing.because(format!(
                "The cloud differs: {}. Nothing is written until mode is Manage.",
                describe(changes)
            )));
        }
        // Any update may complete what a failed one began, unless it puts back what that removed.
        let mut reach = self.ledger.unconfirmed.as_ref().map(|doubt| doubt.reach.clone()).unwrap_or_default();
        for Change { summary, at_stake, .. } in changes {
            reach.destroys.retain(|path| summary.action != Action::Add || *path != summary.path);
            reach.at_stake.extend(at_stake.iter().cloned());
        }
        self.approval(verdict, changes, standing, ask)
            .or_else(|| self.kind.objection(&reach))
            .or_else(|| self.back_off(verdict))
    }

    fn approval(
        &self,
        verdict: &Verdict,
        changes: &[Change<K::Edit>],
        standing: Standing,
        ask: Option<&str>,
    ) -> Option<State> {
        let status = &verdict.status.common;
        // A resend was approved when it was first sent.
        let worst = changes.iter().map(|change| &change.summary).filter(|change| change.action != Action::Resend);
        let disruptive = worst.map(|change| change.effect).max()? > Effect::Harmless;
        let why = match self.approval {
            _ if let Some(why) = ask => why,
            Approval::Always => "approval is Always",
            Approval::Disruptive if disruptive => "approval is Disruptive",
            _ if disruptive && status.tenure == Some(Tenure::Adopting) => {
                "it is being adopted, and has not been Ready yet"
            }
            _ if disruptive && standing.cautious => "the resource has not been Ready yet",
            _ => return None,
        };
        let (object, id) = (&verdict.object, &status.plan.as_ref()?.id);
        (object.annotation(APPROVE) != Some(id)).then(|| {
            Reason::WaitingForApproval.because(format!(
                "The plan ({}) needs approval because {why}.{GO_AHEAD}kubectl annotate -n {} {}.{} {} --overwrite {APPROVE}={id}",
                describe(changes),
                object.namespace(),
                object.kind.plural,
                object.kind.group,
                object.name(),
            ))
        })
    }

    fn back_off(&self, verdict: &Verdict) -> Option<State> {
        let title = verdict.object.title();
        let failure = self.ledger.failures.iter().find(|failure| failure.objects.contains_key(&title))?;
        (failure.retry_at? > self.clock.now).then(|| failure.reason.because(&failure.message))
    }
}

/// Updates tenure and what was declared. Returns whether what the object held has vanished.
fn remember(
    verdict: &mut Verdict,
    presence: Presence,
    declares: Option<&BTreeSet<String>>,
    pending: &[PlannedChange],
    standing: Standing,
) -> bool {
    let status = &mut verdict.status.common;
    status.tenure = match (presence, status.tenure) {
        (Presence::Foreign, _) => None,
        (Presence::Absent, Some(Tenure::Creating)) if !standing.in_flight => None,
        (Presence::Present { .. }, None) => Some(standing.on_finding),
        (Presence::Present { .. }, Some(Tenure::Creating)) if !standing.in_doubt => Some(Tenure::Established),
        (_, tenure) => tenure,
    };
    let Presence::Present { holds_data } = presence else {
        status.declared.clear();
        status.holds_data &= status.tenure.is_some();
        return status.tenure.is_some_and(|tenure| tenure != Tenure::Creating)
            && standing.can_vanish
            && !verdict.object.is_deleting();
    };
    status.holds_data = holds_data;
    if let Some(declares) = declares {
        // A field is ours once the cloud agrees with it, and until its removal has been made.
        let is_pending = |path: &String| pending.iter().any(|change| change.path == *path);
        status.declared.retain(is_pending);
        status.declared.extend(declares.iter().filter(|path| !is_pending(path)).cloned());
    }
    false
}

fn notice_drift(verdict: &mut Verdict, presence: Presence, pending: &[PlannedChange], vanished: bool) {
    if vanished && !verdict.was(&[Reason::WaitingForApproval]) {
        let message =
            format!("{} has vanished from the cloud, and has to be created again.", verdict.object.resource_id());
        verdict.notices.push(Reason::Vanished.because(message));
    } else if presence != Presence::Absent && !pending.is_empty() && verdict.was(&[Reason::UpToDate]) {
        let fields = words::list(pending.iter().map(|change| &change.path));
        verdict.notices.push(Reason::Drifted.because(format!("Changed in the cloud, away from the spec: {fields}.")));
    }
}

fn set_plan(verdict: &mut Verdict, mut changes: Vec<PlannedChange>) {
    let is_current = verdict.is_current();
    let (object, status) = (&verdict.object, &mut verdict.status.common);
    changes.sort_by(|a, b| b.effect.cmp(&a.effect).then_with(|| a.path.cmp(&b.path)));
    let id = |used: u64| json::digest(&(object.revision(), used, &changes), 12);
    if let Some(old) = status.plan.as_mut().filter(|old| object.annotation(APPROVE) == Some(&old.id)) {
        // A plan that takes several calls is approved once, so what is left of it keeps its id.
        if is_current && !changes.is_empty() && changes.iter().all(|change| old.changes.contains(change)) {
            (old.changes, old.omitted) = (changes, 0);
            return;
        }
        let is_whole = old.changes.iter().eq(changes.iter().take(PLAN_LIMIT));
        if !is_whole || old.id != id(status.approvals_used) {
            status.approvals_used += 1;
        }
    }
    let (id, omitted) = (id(status.approvals_used), changes.len().saturating_sub(PLAN_LIMIT));
    changes.truncate(PLAN_LIMIT);
    status.plan = (!changes.is_empty()).then_some(Plan { id, changes, omitted });
}

fn persists<Edit>(stuck: &[Change<Edit>]) -> Option<State> {
    (!stuck.is_empty()).then(|| {
        Reason::DriftPersists.because(format!(
            "The cloud reported success but still differs in {}. This is not sent again, as each try \
             may disturb the nodes. Make the spec match status.plan, or change the annotation {CHECK_NOW} to try once more.",
            words::list(stuck.iter().map(|change| &change.summary.path))
        ))
    })
}

/// Such as `change replicas from 4 to 2 [KillsJobs]`, the harshest first.
pub fn describe<Edit>(changes: &[Change<Edit>]) -> String {
    let mut changes: Vec<_> = changes.iter().map(|change| &change.summary).collect();
    changes.sort_by_key(|change| std::cmp::Reverse(change.effect));
    words::list(changes.into_iter().map(|change| {
        let action = format!("{:?}", change.action).to_lowercase();
        let values = match (&change.from, &change.to) {
            (Some(from), Some(to)) if from.len() + to.len() <= 40 => format!(" from {from} to {to}"),
            _ => String::new(),
        };
        let effect = if change.effect == Effect::Harmless { String::new() } else { format!(" [{:?}]", change.effect) };
        format!("{action} {}{values}{effect}", change.path)
    }))
}

impl<Edit> Case<Edit> {
    /// Whether it has something to send, and may.
    pub fn is_ready(&self) -> bool {
        self.hold.is_none() && !self.changes.is_empty()
    }

    /// Its changes are about to be sent. What they claim is stored first, to survive a crash.
    pub fn admit(&mut self) {
        let status = &mut self.verdict.status.common;
        status.declared.extend(self.declares.iter().cloned());
        let reason = if self.verdict.object.is_deleting() {
            Reason::Deleting
        } else if self.presence == Presence::Absent {
            status.tenure = Some(Tenure::Creating);
            Reason::Creating
        } else {
            Reason::Updating
        };
        self.verdict.state = Some(reason.because(format!("Asking the cloud to {}.", describe(&self.changes))));
    }

    /// The verdict, once it is known what the pass sends.
    pub fn conclude(self) -> Verdict {
        let Self { mut verdict, changes, hold, rest, presence, .. } = self;
        let is_at_rest = rest.is_some();
        let state = match verdict.state.take().or(hold) {
            Some(state) => state,
            None if !changes.is_empty() => {
                Reason::WaitingForCluster.because("Other members' changes go out first; these are next.")
            }
            None if verdict.object.is_deleting() => {
                let why = match presence {
                    Presence::Absent => Reason::Deleted.because("It is not in the cloud any more."),
                    _ => Reason::Released.because("What it named stays in the cloud."),
                };
                return verdict.released(why);
            }
            None => rest.unwrap_or_else(|| Reason::UpToDate.because("The cloud matches the spec.")),
        };
        let status = &mut verdict.status.common;
        if state.reason.class() == Class::Ready && status.tenure.is_some() {
            status.tenure = Some(Tenure::Established);
        }
        let in_trouble = state.reason.class() == Class::Stalled
            || matches!(state.reason, Reason::WaitingForCapacity | Reason::OperationFailed);
        status.correctable =
            in_trouble && !is_at_rest && status.tenure.is_none() && !matches!(presence, Presence::Present { .. });
        verdict.state = Some(state);
        verdict
    }
}
