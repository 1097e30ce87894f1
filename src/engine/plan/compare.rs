//! Stage 2: from the kind's proposal to each object's pending changes, its plan's id, and what it now remembers.

use crate::{
    api::{
        OWNER_LABEL,
        annotation::CHECK_NOW,
        object_key::ObjectKey,
        reason::Reason,
        request::Verb,
        status::{Action, Effect, PlannedChange, Status, Tenure},
    },
    engine::{
        model::{
            family::PerObject,
            hold::Cause,
            kind::Kind,
            object::Object,
            proposal::{Change, Need, ObjectDiff, Presence, Proposal, Replacement, Teardown, Upkeep, Workload},
            trust::Activity,
        },
        plan::{
            handover,
            memory::{self, Finding},
            ownership::{self, Ownership},
            plan_id,
            recall::Known,
            repairs,
        },
    },
    gcp::Relabelling,
};

/// From this many changed members on, one request for all of them is worth trying first.
const MANY: usize = 8;

/// What the owner is after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Create,
    /// Put our mark on the resource, and nothing else until it is there.
    Adopt,
    Update,
    /// Delete what can't be mended, to create it again.
    Replace,
    Delete,
}

pub struct Comparison<Edit> {
    pub goal: Goal,
    /// Set if the goal is `Replace`.
    pub replacement: Option<Replacement>,
    pub objects: PerObject<Pending<Edit>>,
}

/// One object, compared with the cloud.
pub struct Pending<Edit> {
    pub key: ObjectKey,
    /// The kind's diff, with only the changes that may be sent.
    pub diff: ObjectDiff<Edit>,
    /// How many of those are differences from the cloud. The rest are a resend, and what the request may lose besides.
    differences: usize,
    /// The changes that are not sent again, as that has proved useless.
    pub stuck: Vec<Stuck>,
    /// Set if the changes are the diff's upkeep: what is running on its nodes.
    pub upkeep: Option<Workload>,
    /// The object's status with what it now remembers, and with its plan.
    pub memory: Status,
    /// Whether the spec is as it was when nothing was pending, so that it is the cloud which has changed.
    pub has_drifted: bool,
    /// Whether the cloud lacks what the object names, for no cause that the kind knows.
    pub is_missing: bool,
    /// True while a running request carries its present spec, or while it is a busy owner with nothing pending. A read then
    /// says nothing new, so its changes and holds are dropped.
    pub is_under_way: bool,
}

impl<Edit> Pending<Edit> {
    pub fn differences(&self) -> &[Change<Edit>] {
        &self.diff.changes[..self.differences]
    }
}

pub struct Stuck {
    pub change: PlannedChange,
    pub digest: String,
    pub why: StuckBy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StuckBy {
    /// Google has reported the change as done, and doesn't show it.
    Ignored,
    /// Something else keeps setting it back.
    FoughtOver,
}

impl Goal {
    pub fn tears_down(self) -> bool {
        matches!(self, Self::Delete | Self::Replace)
    }
}

pub fn compare<K: Kind>(known: &Known, kind: &K) -> Comparison<K::Edit> {
    let Proposal { diffs, replacement, teardown } = kind.propose();
    let goal = goal(known, replacement.is_some());
    let replacement = replacement.filter(|_| goal == Goal::Replace);
    let owner = for_the_owner(known, goal, diffs.owner, teardown, replacement.as_ref());
    let are_safe = goal == Goal::Update && are_safe_together(known, kind, &diffs.members);
    let members = diffs.members.into_iter().map(|diff| {
        let may_risk = !are_safe || removes(&diff);
        pending(known, may_risk.then_some(kind), goal, for_a_member(known, goal, diff))
    });
    let mut objects = PerObject { members: members.collect(), owner: pending(known, Some(kind), goal, owner) };

    let memory = &mut objects.owner.memory;
    if known.is_adopting() && memory.tenure.is_some() && known.trust.is_steady() {
        memory.tenure = Some(Tenure::Adopting);
        memory.claim =
            known.resource().filter(|_| goal != Goal::Adopt).map(|found| ownership::claim(known.name(), found));
    }
    Comparison { goal, replacement, objects }
}

fn goal(known: &Known, is_beyond_repair: bool) -> Goal {
    match known.snapshot.ownership {
        _ if known.is_claiming => Goal::Update,
        _ if known.owner.is_deleting() => Goal::Delete,
        _ if known.resource().is_none() => Goal::Create,
        _ if !known.owner.settings.manages() => Goal::Update,
        Ownership::Adoptable => Goal::Adopt,
        // In a rename this comes before the mark, which a dead resource may refuse.
        _ if is_beyond_repair && known.trust.is_steady() => Goal::Replace,
        Ownership::HandedOver => Goal::Adopt,
        _ => Goal::Update,
    }
}

/// Adopting and deleting take the place of the changes that the spec asks for.
fn for_the_owner<Edit>(
    known: &Known,
    goal: Goal,
    diff: ObjectDiff<Edit>,
    teardown: Teardown<Edit>,
    replacement: Option<&Replacement>,
) -> ObjectDiff<Edit> {
    match goal {
        Goal::Create | Goal::Update => diff,
        Goal::Adopt => ObjectDiff { changes: vec![marking(known)], declares: None, needs: Vec::new(), ..diff },
        Goal::Delete | Goal::Replace => {
            let holds_data = known.owner.status.common.holds_data;
            ObjectDiff {
                presence: if diff.presence == Presence::Foreign {
                    Presence::Present { holds_data }
                } else {
                    diff.presence
                },
                changes: teardown.changes,
                holds: teardown.holds,
                approval_reason: replacement.and_then(|replacement| replacement.approval_reason.clone()),
                declares: None,
                needs: Vec::new(),
                ..diff
            }
        }
    }
}

/// Putting our mark on the resource.
fn marking<Edit>(known: &Known) -> Change<Edit> {
    let api = known.name().api;
    let effect = if api.relabelling == Relabelling::MayRestartNodes { Effect::KillsJobs } else { Effect::Harmless };
    let found = known.resource().and_then(|resource| ownership::mark_on(resource, api));
    Change::new(Action::Add, format!("{}.{OWNER_LABEL}", api.labels_at), effect)
        .showing(found.unwrap_or_default(), &known.snapshot.subject.mark)
}

fn for_a_member<Edit>(known: &Known, goal: Goal, mut diff: ObjectDiff<Edit>) -> ObjectDiff<Edit> {
    if handover::is_inherited(&diff.object, &known.owner, &known.snapshot.reads) {
        diff = ObjectDiff::new(&diff.object, Presence::Foreign);
    }
    if goal == Goal::Create {
        let why = format!("{} can't be created yet; its status says why.", known.family.title());
        diff.needs.insert(0, Need { object: known.owner.key(), otherwise: Reason::WaitingForCluster.because(why) });
    }
    diff
}

fn removes<Edit>(diff: &ObjectDiff<Edit>) -> bool {
    diff.changes.iter().any(|change| change.summary.action == Action::Remove)
}

/// Whether many members that remove nothing could all go in one update that risks nothing. Then none of them risks anything
/// by itself, which saves building a whole request for each.
fn are_safe_together<K: Kind>(known: &Known, kind: &K, members: &[ObjectDiff<K::Edit>]) -> bool {
    let changed = members.iter().filter(|diff| !diff.changes.is_empty() && !removes(diff));
    let update = || kind.request(&known.order(Verb::Update, changed.clone().flat_map(|diff| &diff.changes)));
    changed.clone().count() >= MANY && update().is_ok_and(|request| request.risk.is_none())
}

/// `to_ask` is the kind, unless the diff is known to risk nothing.
fn pending<K: Kind>(known: &Known, to_ask: Option<&K>, goal: Goal, mut diff: ObjectDiff<K::Edit>) -> Pending<K::Edit> {
    let (object, trust) = (diff.object.clone(), &known.trust);
    let (key, is_owner, can_believe) = (object.key(), known.is_owner(&object), known.can_believe_read_of(&object));
    let mut memory = Status { cloud_name: Some(known.name().to_string()), ..object.status.common.clone() };
    if object.unreadable_status.is_none() {
        memory.last_check = object.annotation(CHECK_NOW).map(str::to_owned);
    }
    if is_under_way(known, &diff) {
        (diff.changes, diff.part, diff.holds, diff.needs, diff.when_done) = Default::default();
        return Pending {
            key,
            diff,
            differences: 0,
            stuck: Vec::new(),
            upkeep: None,
            memory,
            has_drifted: false,
            is_missing: false,
            is_under_way: true,
        };
    }

    let may_remember = can_believe && known.owner.settings.manages();
    let is_updating = goal == Goal::Update || goal == Goal::Delete && !is_owner;
    let has_drifted = may_remember && is_updating && memory::had_no_plan(&known.record, &object);
    let stuck = take_out_what_is_stuck(known, &mut diff, has_drifted);
    let failed = trust.failed_update().filter(|_| is_unconfirmed(known, &object));
    if may_remember {
        let finding = Finding {
            presence: diff.presence,
            declares: diff.declares.as_ref(),
            pending: &summaries(&diff, &stuck),
            is_unconfirmed: failed.is_some(),
            is_carried: trust.carries(&key),
            may_change: trust.may_change(&key),
        };
        memory::remember(&mut memory, &finding);
    }

    let differences = diff.changes.len();
    if let Some(failed) = failed.filter(|_| differences == 0) {
        diff.changes.push(Change::new(Action::Resend, "spec", failed.effect));
    }
    let is_an_update = goal != Goal::Create && !(is_owner && goal.tears_down());
    let is_whole =
        !is_an_update || diff.changes.is_empty() || to_ask.is_none_or(|kind| add_risks(known, kind, &mut diff));
    let upkeep = diff.upkeep.take().filter(|_| goal == Goal::Update && diff.changes.is_empty() && stuck.is_empty());
    let upkeep = upkeep.map(|Upkeep { changes, hold, workload }| {
        diff.changes = changes;
        diff.holds.push(hold);
        workload
    });
    // Until its risks are known, it isn't known whether the plan is another.
    if is_whole || !object.is_current() {
        // A withdrawal rests on the request, and not on the read.
        plan_id::set_plan(&mut memory, &diff, summaries(&diff, &stuck), can_believe || diff.withdraws);
    }
    // A member's absence may be that of the whole resource.
    let is_missing = diff.presence == Presence::Absent
        && diff.when_done.is_none()
        && !object.is_deleting()
        && (is_owner || goal != Goal::Create);
    Pending { key, diff, differences, stuck, upkeep, memory, has_drifted, is_missing, is_under_way: false }
}

fn summaries<Edit>(diff: &ObjectDiff<Edit>, stuck: &[Stuck]) -> Vec<PlannedChange> {
    diff.changes.iter().map(|change| &change.summary).chain(stuck.iter().map(|stuck| &stuck.change)).cloned().collect()
}

/// Whether the running request has the object's present spec, or the object is an owner that had nothing pending.
fn is_under_way<Edit>(known: &Known, diff: &ObjectDiff<Edit>) -> bool {
    let (object, trust) = (&diff.object, &known.trust);
    let is_carried = trust.in_flight.as_ref().is_some_and(|sent| {
        trust.activity == Activity::Operation(sent.verb) && sent.objects.get(&object.key()) == Some(&object.revision())
    });
    let is_idle_owner =
        known.is_owner(object) && object.status.common.plan.is_none() && !object.is_deleting() && !diff.is_rescheduled;
    !trust.is_steady()
        && !diff.withdraws
        && object.is_current()
        && object.unreadable_status.is_none()
        && (is_carried || is_idle_owner)
}

/// Whether a failed update had changes of this object. The owner answers for the objects that have left since.
fn is_unconfirmed(known: &Known, object: &Object) -> bool {
    let is_a_member = |key: &ObjectKey| known.family.members.iter().any(|member| member.key() == *key);
    known.trust.unconfirmed.as_ref().filter(|failed| !failed.affected.mask.is_empty()).is_some_and(|failed| {
        if known.is_owner(object) {
            !failed.objects.iter().all(is_a_member)
        } else {
            failed.objects.contains(&object.key())
        }
    })
}

fn take_out_what_is_stuck<Edit>(known: &Known, diff: &mut ObjectDiff<Edit>, has_drifted: bool) -> Vec<Stuck> {
    let mut stuck = Vec::new();
    for change in std::mem::take(&mut diff.changes) {
        let digest = change.digest(&diff.object);
        let why = match known.record.written.contains(&digest) {
            true if change.once => continue,
            true => StuckBy::Ignored,
            false
                if !change.is_scheduled
                    && repairs::is_fought_over(&known.record, &digest, has_drifted, known.clock()) =>
            {
                StuckBy::FoughtOver
            }
            false => {
                diff.changes.push(change);
                continue;
            }
        };
        stuck.push(Stuck { change: change.summary, digest, why });
    }
    let digest = diff.part.as_ref().map(|part| part.digest(&diff.object));
    if let Some(digest) = digest.filter(|digest| known.record.written.contains(digest)) {
        stuck.extend(diff.part.take().map(|part| Stuck { change: part.summary, digest, why: StuckBy::Ignored }));
    }
    diff.part.take_if(|part| diff.changes.iter().all(|change| change.summary.path != part.summary.path));
    stuck
}

/// Asks the kind for the update that would make these changes, and adds to the plan what that may lose besides. False if a
/// failed read leaves that unknown.
fn add_risks<K: Kind>(known: &Known, kind: &K, diff: &mut ObjectDiff<K::Edit>) -> bool {
    match kind.request(&known.order(Verb::Update, &diff.changes)).map(|request| request.risk) {
        Ok(None) => {}
        Ok(Some(risk)) => {
            let loss = |path| Change::new(Action::Remove, path, Effect::RestartsNodes).showing("may be lost", "");
            diff.changes.extend(risk.paths.into_iter().map(loss));
            diff.approval_reason = Some(risk.why.to_owned());
        }
        Err(hold) => {
            let is_known = hold.cause != Cause::FailedRead;
            diff.holds.push(hold);
            return is_known;
        }
    }
    true
}
