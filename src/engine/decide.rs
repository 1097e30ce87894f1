//! From what was observed to a verdict for each object, and at most one step. Pure.

use std::{collections::BTreeSet, sync::Arc};

use jiff::Timestamp;
use serde_json::Value;
use uuid::Uuid;

use super::{
    Change, Family, Kind, Need, Object, Part, Presence, Replacement, Scene, Views,
    batch::{self, Batch},
    decision::{Decision, Step},
    gates::{Case, Gates, Standing},
    ownership::{Ownership, claim, mark_on},
    schedule::{Clock, JOB_POLL, Wake},
    unseen::Exposure,
    verdict::Verdict,
    words,
};
use crate::{
    api::{
        OWNER_LABEL,
        annotation::CHECK_NOW,
        common::{CloudSpec, Mode},
        ledger::{Failure, Ledger},
        reason::{Class, Reason, State},
        status::{Action, ConditionType, Effect, Tenure, Truth},
    },
    gcp::{self, Relabelling, ResourceName},
};

/// The most members that `status.held` names.
const HELD_LIMIT: usize = 20;

/// Everything that a decision rests on.
#[derive(Clone)]
pub struct Situation<'a> {
    pub family: &'a Family,
    pub owner: &'a Arc<Object>,
    pub spec: &'a CloudSpec,
    pub name: &'a ResourceName,
    pub mark: &'a str,
    pub ledger: Ledger,
    pub resource: Option<Value>,
    pub views: Views,
    /// `Ours` if there is no resource.
    pub ownership: Ownership,
    pub clock: Clock,
    /// For a new attempt, should one be needed.
    pub request_id: Uuid,
}

/// What the owner is after.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Create,
    /// Put our mark on the resource, and nothing else until it is there.
    Adopt,
    Update,
    /// Delete what can't be mended, to create it again.
    Replace,
    Delete,
}

impl Situation<'_> {
    pub fn decide<K: Kind>(mut self, survey: Result<K::Survey, gcp::Error>) -> Decision {
        if let Some(decision) = self.without_a_plan(K::FAREWELL) {
            return decision;
        }
        self.forget_what_is_past();
        let claiming = self.is_claiming();
        if claiming {
            self.ledger.failures.clear();
        }
        let kind = self.study::<K>(survey);
        let replacement = kind.replacement();
        let goal = if claiming { Goal::Update } else { self.goal(replacement.is_some()) };
        let replacement = replacement.filter(|_| goal == Goal::Replace);
        let (mut cases, could_wipe) = self.judge(&kind, goal, replacement.as_ref());
        self.forget_what_is_done(&cases);
        let deletes = matches!(goal, Goal::Delete | Goal::Replace) && cases[0].is_ready();
        let wants_versions = (could_wipe || self.has_fields_to_compare()) && !deletes && !self.views.is_complete();
        self.report_versions(&mut cases[0].verdict);

        let batch = match goal {
            Goal::Delete if cases[0].is_ready() => self.alone(&mut cases, "is being deleted"),
            Goal::Delete if self.ledger.operation.is_some() => self.alone(&mut cases, "is still being created"),
            Goal::Adopt => self.alone(&mut cases, "has not been adopted yet"),
            Goal::Replace => self.alone(&mut cases, "failed to be created, and has to be replaced"),
            _ => batch::choose(&mut cases, &self.ledger.failures, goal == Goal::Create, &|chosen| {
                self.fit_together(&kind, chosen)
            }),
        };
        let step = self.step(&kind, goal, &mut cases, &batch);
        let context =
            replacement.as_ref().map_or(if goal == Goal::Delete { K::FAREWELL } else { "" }, |spent| &spent.why);
        let Case { verdict, hold, .. } = &mut cases[0];
        for state in verdict.state.iter_mut().chain(hold).filter(|_| !context.is_empty()) {
            state.message = format!("{context} {}", state.message);
        }
        Decision { wants_versions, ..self.conclude(cases, step) }
    }

    pub(super) fn study<K: Kind>(&self, survey: Result<K::Survey, gcp::Error>) -> K {
        K::study(Scene {
            name: self.name.clone(),
            owner: self.owner.clone(),
            members: self.family.members.clone(),
            cloud: self.views.merged.clone(),
            survey,
            ledger: self.ledger.clone(),
            now: self.clock.now,
        })
    }

    /// The outcomes that follow from whose the resource is, or from its being gone.
    fn without_a_plan(&self, farewell: &str) -> Option<Decision> {
        let owner = Verdict::on(self.owner);
        let detached = |is, owner, wake| Some(Decision::detached(self.family, is, Some(owner), wake));
        match (&self.ownership, self.owner.is_deleting()) {
            (Ownership::Ours, true) if self.resource.is_none() => {
                let Some(operation) = &self.ledger.operation else {
                    let gone = Reason::Deleted
                        .because(format!("{} is not in the cloud any more. {farewell}", self.name).trim_end());
                    return detached("has been deleted", owner.released(gone), Wake::Never);
                };
                // A create that no read shows yet. If it isn't known to be ours, all we may do is wait.
                let ours = self.ledger.attempt.as_ref().is_some_and(|attempt| attempt.accepted);
                (!ours).then(|| Decision::busy(self.family, owner, self.ledger.clone(), operation, self.clock))
            }
            (Ownership::Adoptable | Ownership::Foreign(_), true) => {
                let untouched = Reason::Released.because(format!("{} is not this object's, and stays.", self.name));
                detached("has been deleted", owner.released(untouched), Wake::Never)
            }
            (Ownership::Foreign(state), false) if self.spec.mode == Mode::Manage => {
                detached("does not own its cloud resource", owner.emptied().with(state.clone()), Wake::Resync)
            }
            _ => None,
        }
    }

    /// Whether the resource is being adopted, and can take no mark to show it.
    fn is_claiming(&self) -> bool {
        let is_final = |failure: &Failure| failure.retry_at == Some(Timestamp::MAX);
        let takes_no_mark = match self.name.api.relabelling {
            Relabelling::Impossible => true,
            Relabelling::MayBeRefused => self.ledger.failures.iter().any(is_final),
            Relabelling::Harmless | Relabelling::MayRestartNodes => false,
        };
        self.spec.mode == Mode::Manage && self.ownership == Ownership::Adoptable && takes_no_mark
    }

    pub(super) fn goal(&self, is_spent: bool) -> Goal {
        match self.resource {
            _ if self.owner.is_deleting() => Goal::Delete,
            None => Goal::Create,
            _ if self.spec.mode == Mode::Observe || self.is_claiming() => Goal::Update,
            _ if self.ownership == Ownership::Adoptable => Goal::Adopt,
            _ if is_spent => Goal::Replace,
            _ => Goal::Update,
        }
    }

    /// Drops the waits that an edit, or a request to check now, has ended.
    fn forget_what_is_past(&mut self) {
        let objects = || self.family.objects();
        let asked = |object: &Arc<Object>| {
            object.annotation(CHECK_NOW).is_some_and(|value| object.status.common.last_check.as_deref() != Some(value))
        };
        let (asked, failures) = (objects().any(asked), self.ledger.failures.len());
        if asked {
            self.ledger.written.clear();
            for retry_at in self.ledger.failures.iter_mut().filter_map(|failure| failure.retry_at.as_mut()) {
                *retry_at = self.clock.now;
            }
        }
        self.ledger.forget_outdated_failures(self.family);
        if asked || self.ledger.failures.len() < failures {
            self.ledger.unconfirmed.iter_mut().for_each(|doubt| doubt.refusals = 0);
        }
    }

    /// Drops the records of changes that are no longer wanted.
    fn forget_what_is_done<Edit>(&mut self, cases: &[Case<Edit>]) {
        self.ledger.written = cases.iter().flat_map(|case| case.stuck.clone()).collect();
        let pending: BTreeSet<_> =
            cases.iter().filter(|case| !case.changes.is_empty()).map(|case| case.verdict.object.title()).collect();
        self.ledger.failures.retain_mut(|failure| {
            failure.objects.retain(|title, _| pending.contains(title));
            !failure.objects.is_empty()
        });
        // With nothing to send again, a doubt lasts only while the resource itself bears it out.
        let is_fine = cases[0].hold.iter().chain(&cases[0].rest).all(|state| state.reason.class() == Class::Ready);
        if pending.is_empty() && is_fine {
            self.ledger.unconfirmed.take_if(|doubt| doubt.reach.mask.is_empty());
        }
    }

    /// The owner's case, then the members', and whether their update could wipe anything.
    pub(super) fn judge<K: Kind>(
        &self,
        kind: &K,
        goal: Goal,
        replacement: Option<&Replacement>,
    ) -> (Vec<Case<K::Edit>>, bool) {
        let gates =
            Gates { kind, ledger: &self.ledger, mode: self.spec.mode, approval: self.spec.approval, clock: self.clock };
        let doubt = self.ledger.unconfirmed.as_ref().filter(|doubt| !doubt.reach.mask.is_empty());
        let mut doubted = doubt.map(|doubt| doubt.objects.clone()).unwrap_or_default();
        let members: Vec<_> =
            kind.member_parts().into_iter().map(|part| (doubted.remove(&part.object.title()), part)).collect();

        let in_flight = self.ledger.operation.is_some();
        let adopting = self.ownership == Ownership::Adoptable && self.spec.mode == Mode::Manage;
        let mut part = self.own_part(kind, goal);
        part.ask = replacement.map_or(part.ask, |spent| spent.ask.clone());
        part.record = part.record.map(|record| format!("{} {record}", self.name));
        let could_wipe =
            goal != Goal::Adopt && self.could_wipe(kind, members.iter().map(|(_, part)| part).chain([&part]));
        let exposure =
            |changes: &[Change<K::Edit>]| if could_wipe { self.exposure(kind, changes) } else { Exposure::None };
        let own_exposure = |changes: &[_]| if goal == Goal::Update { exposure(changes) } else { Exposure::None };
        let mut own = gates.judge(
            part,
            &own_exposure,
            Standing {
                on_finding: if self.spec.adopt { Tenure::Adopting } else { Tenure::Established },
                // The owner also answers for members that have left since.
                in_doubt: !doubted.is_empty(),
                cautious: adopting || (goal == Goal::Replace && self.owner.status.common.holds_data),
                in_flight,
                can_vanish: true,
            },
        );
        let status = &mut own.verdict.status.common;
        if adopting && status.tenure.is_some() {
            status.tenure = Some(Tenure::Adopting);
            status.claim = self.resource.as_ref().filter(|_| goal != Goal::Adopt).map(|found| claim(self.name, found));
        }
        let cautious = own.verdict.status.common.tenure == Some(Tenure::Adopting);

        let members = members.into_iter().map(|(in_doubt, mut part)| {
            if goal == Goal::Create {
                let waiting = format!("{} can't be created yet; its status says why.", self.family.title());
                part.needs.insert(
                    0,
                    Need { title: self.owner.title(), otherwise: Reason::WaitingForCluster.because(waiting) },
                );
            }
            gates.judge(
                part,
                &exposure,
                Standing {
                    on_finding: Tenure::Adopting,
                    in_doubt,
                    in_flight,
                    cautious,
                    can_vanish: goal != Goal::Create,
                },
            )
        });
        (std::iter::once(own).chain(members).collect(), could_wipe)
    }

    fn own_part<K: Kind>(&self, kind: &K, goal: Goal) -> Part<K::Edit> {
        let mut part = kind.own_part();
        match goal {
            Goal::Create | Goal::Update => {}
            Goal::Adopt => (part.changes, part.declares) = (vec![self.marking()], None),
            Goal::Delete | Goal::Replace => {
                let teardown = kind.teardown();
                let protected = self.spec.deletion_protection.then(|| {
                    Reason::DeletionProtected.because(
                        "spec.deletionProtection is true. Set it to false to delete the resource, \
                         or set spec.deletionPolicy: Orphan to leave it running.",
                    )
                });
                (part.changes, part.hold, part.declares) = (teardown.changes, protected.or(teardown.hold), None);
                part.needs.clear();
                part.ask = None;
                if part.presence == Presence::Foreign {
                    part.presence = Presence::Present { holds_data: self.owner.status.common.holds_data };
                }
            }
        }
        part
    }

    /// Putting our mark on the resource.
    pub(super) fn marking<Edit>(&self) -> Change<Edit> {
        let api = self.name.api;
        let effect =
            if api.relabelling == Relabelling::MayRestartNodes { Effect::RestartsNodes } else { Effect::Harmless };
        let found = self.resource.as_ref().and_then(|resource| mark_on(resource, api));
        Change::new(Action::Add, format!("{}.{OWNER_LABEL}", api.labels_at), effect)
            .showing(found.unwrap_or_default(), self.mark)
    }

    /// A batch of the owner's changes only, if they are ready. The members wait.
    fn alone<Edit>(&self, cases: &mut [Case<Edit>], is: &str) -> Batch {
        let going = cases[0].is_ready();
        for case in &mut cases[1..] {
            let goes_too = going && self.owner.is_deleting() && case.verdict.object.is_deleting();
            let reason = if goes_too { Reason::Deleting } else { Reason::WaitingForCluster };
            let own_trouble = case.hold.take().filter(|hold| !going && hold.reason == Reason::DeletionProtected);
            case.hold = own_trouble.or_else(|| Some(reason.because(format!("{} {is}.", self.family.title()))));
        }
        Batch { cases: going.then_some(0).into_iter().collect(), divisible: false }
    }

    fn conclude<Edit>(mut self, cases: Vec<Case<Edit>>, step: Option<Step>) -> Decision {
        let waits_for_jobs =
            cases.iter().filter_map(|case| case.hold.as_ref()).any(|hold| hold.reason == Reason::WaitingForJobs);
        let retries =
            self.ledger.failures.iter().filter_map(|failure| failure.retry_at).filter(|&time| time > self.clock.now);
        let soonest = retries.map(|time| self.clock.until(time)).chain(waits_for_jobs.then_some(JOB_POLL)).min();
        let mut wake = match &self.ledger.operation {
            Some(operation) => self.clock.poll(operation.since),
            None => soonest.map_or(Wake::Resync, Wake::After),
        };

        let held = cases[1..].iter().filter_map(|case| Some((case.verdict.object.title(), case.hold.as_ref()?.reason)));
        let held = held.filter(|(_, reason)| !matches!(reason, Reason::WaitingForCluster | Reason::Deleting));
        self.ledger.held = held.take(HELD_LIMIT).map(|(title, reason)| (title, reason.to_string())).collect();

        let mut members: Vec<_> = cases.into_iter().map(Case::conclude).collect();
        for verdict in &mut members {
            verdict.status.common.cloud_name = Some(self.name.to_string());
        }
        let mut owner = members.remove(0);
        if let Some(State { reason: Reason::UpToDate, message }) = &mut owner.state
            && !self.ledger.held.is_empty()
        {
            let held = words::list(self.ledger.held.iter().map(|(title, reason)| format!("{title} ({reason})")));
            *message = format!("The cloud matches this spec, but members are held: {held}.");
        }
        if step.is_none() && self.views.outage().is_some() {
            wake = Wake::Retry;
        }
        if self.ledger.operation.is_none() && owner.state.as_ref().is_some_and(|state| state.reason.is_under_way()) {
            let unready =
                owner.status.common.condition(ConditionType::Ready).filter(|ready| ready.status != Truth::True);
            wake = self.clock.poll(unready.map_or(self.clock.now, |ready| ready.last_transition_time));
        }
        owner.status.ledger = self.ledger;
        Decision { owner: Some(owner), members, step, wake, wants_versions: false }
    }
}
