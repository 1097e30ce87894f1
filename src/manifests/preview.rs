//! What the operator would do with some manifests. This asks the operator's own planner, and only arranges its answer.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::Value;

use crate::{
    api::{
        common::CloudSpec,
        provider_config::Projects,
        reason::{Explanation, Reason},
        request::RequestRecord,
        status::{Busy, Effect, PlannedChange, Tenure},
    },
    engine::{
        io::{
            aside,
            catalog::Catalog,
            gather::{Gatherer, Others},
        },
        model::{
            family::{Family, LetGo},
            hold::Cause,
            object::Object,
            outlook::{Outlook, Size},
            reads::{Purpose, Reads},
            trust::Trust,
        },
        plan::{
            any_kind::AnyKind,
            handover, memory,
            next_pass::{Clock, Pace},
            ownership::{Installation, Ownership},
            request::{build::Call, ending::explain_error},
            snapshot::{Observation, Snapshot, Subject},
            status::{
                outcome::Outcome,
                update::{PlanView, StatusUpdate},
            },
        },
    },
    env, gcp,
};

/// The Events that are worth knowing of before a change.
const FORESEEN: [Reason; 4] =
    [Reason::ReservationShort, Reason::ReservationEnding, Reason::MaintenanceScheduled, Reason::UnexpectedNodeOrder];

/// One object's share.
pub struct Preview {
    pub object: Arc<Object>,
    /// The harshest first.
    pub changes: Vec<PlannedChange>,
    /// Whether it takes over its resource. The mark is among the changes only if it may do harm.
    pub adopts: bool,
    /// Whether it has the resource already, and so may have declared more of it before.
    pub owns: bool,
    /// What it would wait for, or stall on.
    pub hold: Option<Explanation>,
    /// Where it would rest, if that isn't simply up to date.
    pub when_done: Option<Explanation>,
    pub busy: Option<Busy>,
    /// The entries of its resource that no object in the family holds.
    pub unmanaged: Vec<String>,
    /// What may fail, and what the plan could not see.
    pub warnings: Vec<String>,
    /// The paths of the optional fields that its spec sets.
    pub declares: BTreeSet<String>,
    /// Only an owner has any.
    pub outlook: Outlook,
    /// False if it was not compared with the cloud.
    pub is_planned: bool,
}

impl Preview {
    pub fn of_nothing(object: &Arc<Object>) -> Self {
        let (changes, adopts, owns, hold, when_done, busy, unmanaged, warnings, declares, outlook, is_planned) =
            Default::default();
        Self {
            object: object.clone(),
            changes,
            adopts,
            owns,
            hold,
            when_done,
            busy,
            unmanaged,
            warnings,
            declares,
            outlook,
            is_planned,
        }
    }

    /// If the object is being deleted, it goes with the cloud as it is, as `because` says.
    fn let_go(object: &Arc<Object>, because: &str) -> Self {
        let why = Reason::Released.because(format!("Nothing is removed from the cloud, as {because}."));
        Self { when_done: object.is_deleting().then_some(why), ..Self::of_nothing(object) }
    }

    fn of(update: StatusUpdate, because: &str) -> Self {
        let Some(PlanView { changes, hold, when_done, busy, declares, mut warnings }) = update.plan else {
            return Self::let_go(&update.object, because);
        };
        // Without its command: the plan's id may be another for the object in the API server.
        let hold = hold
            .filter(|hold| hold.cause != Cause::GoesWithOwner || !update.object.is_deleting() && !changes.is_empty());
        let nothing = Self::let_go(&update.object, "no entry there goes with this object alone");
        let unmanaged = update.status.outputs.get("unmanaged").and_then(|ids| serde_json::from_value(ids.clone()).ok());
        warnings.extend(
            update.notices.into_iter().filter(|notice| FORESEEN.contains(&notice.reason)).map(|notice| notice.message),
        );
        Self {
            when_done: when_done.or(nothing.when_done.clone().filter(|_| changes.is_empty() && hold.is_none())),
            changes,
            hold: hold.map(|hold| hold.why),
            busy,
            unmanaged: unmanaged.unwrap_or_default(),
            warnings,
            declares,
            is_planned: true,
            ..nothing
        }
    }
}

/// Reads the cloud, and returns the owner's preview and then the members'. `others` are the objects that it may refer to.
pub async fn read(
    kind: &AnyKind,
    cloud: &gcp::Client,
    installation: &str,
    family: &Family,
    others: &Catalog,
) -> Result<Vec<Preview>, Explanation> {
    let let_go = |object: &Arc<Object>, like: &Object| {
        Some(Preview::let_go(
            object,
            match family.why_let_go(like)? {
                LetGo::Observed => "the mode is Observe",
                LetGo::Kept => "it has the annotation to keep it",
                LetGo::Orphaned => "deletionPolicy is Orphan",
            },
        ))
    };
    let Some(owner) = &family.owner else {
        let missing = format!("{} is not in the input. Add its file with another -f.", family.title());
        let is_leaving = family.members.iter().all(|member| member.is_deleting());
        let members = family.members.iter().map(|member| Preview::let_go(member, "its Cluster does not exist"));
        return is_leaving.then(|| members.collect()).ok_or_else(|| Reason::WaitingForCluster.because(missing));
    };
    if family.why_let_go(owner).is_some() {
        return Ok(family.objects().filter_map(|object| let_go(object, owner)).collect());
    }
    owner.read::<CloudSpec>()?;
    let cloud = cloud.clone().with_redaction(kind.redaction(family, None));
    let resource = cloud.get(&kind.name(owner)).await.map_err(|error| explain_error(&error))?;
    let staying = Family {
        members: family.members.iter().filter(|member| family.why_let_go(member).is_none()).cloned().collect(),
        ..family.clone()
    };
    let Some(mut snapshot) = snapshot(kind, &staying, installation, resource) else { return Ok(Vec::new()) };
    let mut gatherer = Gatherer::new(kind, &cloud, Others::Given(others));
    gatherer.find_owner(&mut snapshot).await.map_err(|error| Reason::CloudUnavailable.because(error.to_string()))?;

    // Taking a resource over is a pass of its own. What the passes after it do is shown as well.
    let ownership = snapshot.ownership.clone();
    let mut first_pass = None;
    if ownership != Ownership::Ours && !owner.is_deleting() {
        gatherer.complete(&mut snapshot).await.map_err(|error| explain_error(&error))?;
        first_pass = (kind.plan)(&snapshot).owner.and_then(|owner| owner.plan);
        snapshot.ownership = Ownership::Ours;
    } else {
        take_files_as_established(&mut snapshot);
    }
    gatherer.complete(&mut snapshot).await.map_err(|error| explain_error(&error))?;
    // The operator goes on without a listing that it may not make, and so does the plan.
    let unlisted = snapshot.reads.errors(Purpose::Workload).next();
    if let Some(error) = unlisted.filter(|error| error.cause != gcp::ErrorCause::Denied) {
        return Err(explain_error(error));
    }

    let mut previews = previews(aside::always(kind.plan, &snapshot).await, &snapshot);
    if let Some(own) = previews.first_mut().filter(|own| own.is_planned) {
        own.warnings.extend(unlisted.map(|error| format!("Its nodes can't be read: {error}.")));
        if owner.settings.manages() {
            add_ownership(own, ownership, first_pass);
            own.owns &= snapshot.observation.resource.is_some();
        }
    }
    if let Some(own) = previews.first_mut().filter(|_| !owner.status.requests.is_idle()) {
        own.warnings.push("An operation is running, so the cloud may not be as this plan has read it.".to_owned());
    }
    previews.extend(family.members.iter().filter_map(|member| let_go(member, member)));
    Ok(previews)
}

fn add_ownership(own: &mut Preview, ownership: Ownership, first_pass: Option<PlanView>) {
    match ownership {
        Ownership::Foreign(_) if own.object.settings.is_paused => {}
        Ownership::Foreign(refusal) => own.hold = Some(refusal),
        Ownership::Adoptable | Ownership::HandedOver => own.adopts = true,
        Ownership::Ours => own.owns = true,
    }
    let Some(PlanView { changes, hold, .. }) = first_pass else { return };
    let marking = changes.into_iter().find(|change| change.path.ends_with(crate::api::OWNER_LABEL));
    if let Some(marking) = marking.filter(|marking| marking.effect > Effect::Harmless) {
        own.changes.insert(0, marking);
        own.hold = own.hold.take().or(hold.map(|hold| hold.why));
    }
}

/// What a family that owned `resource` would change in it.
pub fn differences(kind: &AnyKind, family: &Family, resource: &Value, reads: &Reads) -> Vec<Preview> {
    let Some(mut snapshot) = snapshot(kind, family, "", Some(resource.clone())) else { return Vec::new() };
    snapshot.reads = reads.clone();
    take_files_as_established(&mut snapshot);
    previews((kind.plan)(&snapshot), &snapshot)
}

/// What a family would do if its resource didn't exist.
pub fn creation(kind: &AnyKind, family: &Family, others: &Catalog) -> Vec<Preview> {
    let snapshot = snapshot(kind, family, "", None);
    let Some(mut snapshot) = snapshot.filter(|snapshot| snapshot.owner.read::<CloudSpec>().is_ok()) else {
        return Vec::new();
    };
    for read in (kind.missing_reads)(&snapshot).unwrap_or_default() {
        others.answer(&read, &snapshot.owner, &mut snapshot.reads);
    }
    previews((kind.plan)(&snapshot), &snapshot)
}

/// The request that would create a family's resource.
pub fn first_request(kind: &AnyKind, family: &Family) -> Option<gcp::Mutation> {
    match (kind.plan)(&snapshot(kind, family, "", None)?).step?.call {
        Call::Send(mutation, _) => Some(mutation),
        _ => None,
    }
}

/// The plan is for when no request is under way, and none waits to be sent again. What earlier ones have left unconfirmed
/// still counts then.
fn snapshot(kind: &AnyKind, family: &Family, installation: &str, resource: Option<Value>) -> Option<Snapshot> {
    let mut family = family.clone();
    let owner = Arc::make_mut(family.owner.as_mut()?);
    let record = &mut owner.status.requests;
    // A wait that has just ended tells the planner that what is new in the resource may be the operator's own write.
    let late_until = Trust::of(record).may_have_written.then(env::now);
    *record = RequestRecord { attempt: None, operation: None, late_until, failures: Vec::new(), ..record.clone() };
    let installation = Installation { name: installation.to_owned(), ..Installation::default() };
    let (name, mark) = (kind.name(owner), installation.mark(owner));
    let subject = Subject { name, mark, installation, projects: Projects::Any, endpoint: String::new() };
    memory::read_notes(&mut family);
    Snapshot::new(
        family,
        subject,
        Observation::of(resource, env::now()),
        Clock { now: env::now(), pace: Pace::DEFAULT },
    )
}

/// A file has no status. Objects whose mark is on the resource are taken to have been Ready.
fn take_files_as_established(Snapshot { family, owner, observation, .. }: &mut Snapshot) {
    let objects = family.members.iter_mut().chain([owner]).filter(|_| observation.resource.is_some());
    for object in objects.filter(|object| object.status.common.observed_generation.is_none()) {
        Arc::make_mut(object).status.common.tenure.get_or_insert(Tenure::Established);
    }
}

fn previews(Outcome { owner, members, mut outlook, .. }: Outcome, snapshot: &Snapshot) -> Vec<Preview> {
    let is_released = owner.as_ref().is_some_and(|owner| owner.release.is_some());
    let because = match handover::successor(&snapshot.owner, &snapshot.reads).filter(|_| !is_released) {
        Some(successor) => format!("{} takes the resource over", successor.key()),
        None => format!("{} owns nothing there", snapshot.family.title()),
    };
    let mut previews: Vec<_> = owner.into_iter().chain(members).map(|update| Preview::of(update, &because)).collect();
    if snapshot.owner.is_deleting() {
        outlook = Outlook { after: Size::default(), dangling: Vec::new(), ..outlook };
    }
    if let Some(own) = previews.first_mut() {
        own.warnings.append(&mut outlook.warnings);
        own.outlook = outlook;
    }
    previews
}
