//! What a pass would do to a family, for the command line. It uses the operator's own planner and
//! gates, and only reads.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use uuid::Uuid;

use super::{
    Family, Kind, Object, Profile, VersionReads, Views, batch,
    decide::{Goal, Situation},
    gates::{Case, GO_AHEAD},
    ledger::unreachable,
    ownership::{self, Ownership},
    profile::Planner,
    read_all_versions,
    schedule::Clock,
    unseen::cannot_tell,
};
use crate::env;
use crate::{
    api::{
        common::{CloudSpec, Mode},
        ledger::Ledger,
        reason::{Reason, State},
        status::{Action, Effect, PlannedChange, Tenure},
    },
    gcp,
};

/// One object's share.
pub struct Forecast {
    pub object: Arc<Object>,
    /// The harshest first.
    pub changes: Vec<PlannedChange>,
    /// Whether it takes over its resource. The mark is among the changes only if it may do harm.
    pub adopts: bool,
    /// Whether it has the resource already, and so may have declared more of it before.
    pub owns: bool,
    /// What it would wait for, or stall on.
    pub hold: Option<State>,
    /// Where it would rest, if that isn't simply up to date.
    pub rest: Option<State>,
    pub busy: Option<Busy>,
    /// The entries of its resource that no object in the family holds.
    pub unmanaged: Vec<String>,
    /// What may fail, and what the plan could not see.
    pub warnings: Vec<String>,
    wants_versions: bool,
}

/// The nodes that run jobs, of those that some changes hit.
#[derive(Serialize)]
pub struct Busy {
    pub count: u64,
    pub first: Vec<String>,
}

/// What was read.
struct Found<'a> {
    resource: Option<Value>,
    reads: &'a VersionReads,
    ownership: Ownership,
    listed: &'a Result<(), gcp::Error>,
}

impl Profile {
    /// Reads the cloud, and returns the owner's forecast and then the members'.
    pub async fn forecast(
        &self,
        cloud: &gcp::Client,
        installation: &str,
        family: &Family,
    ) -> Result<Vec<Forecast>, State> {
        let missing = || {
            Reason::WaitingForCluster
                .because(format!("{} is not in the input. Add its file with another -f.", family.title()))
        };
        let owner = family.owner.as_ref().ok_or_else(missing)?;
        let cloud = cloud.clone().hiding(family.objects().flat_map(|object| self.secrets(object)).collect());
        let (name, mark) = (self.name(owner), ownership::mark(installation, owner));
        let resource = cloud.get(&name).await.map_err(|error| unreachable(&error))?;
        let (planner, listed) = self.survey(&cloud, owner, resource.as_ref()).await;
        // The operator goes on without a listing that it may not make, and so does the plan.
        if let Some(error) = listed.as_ref().err().filter(|error| error.cause != gcp::Cause::Denied) {
            return Err(unreachable(error));
        }
        let mut reads = VersionReads::new();
        if resource.is_some() {
            reads = self.read_needed_versions(&cloud, &name, family).await.map_err(|error| unreachable(&error))?;
        }
        let adopt = owner.spec["adopt"] == true;
        let judge =
            |resource| ownership::judge(owner, adopt, &mark, ownership::bearer(owner, &mark, &name, resource), None);
        let ownership = resource.as_ref().map_or(Ownership::Ours, judge);
        let foresee = |reads: &VersionReads| {
            let found = Found { resource: resource.clone(), reads, ownership: ownership.clone(), listed: &listed };
            self.foresee(family, found, &mark, &*planner)
        };
        let forecasts = foresee(&reads)?;
        if !forecasts[0].wants_versions {
            return Ok(forecasts);
        }
        read_all_versions(&cloud, &name, &mut reads).await;
        foresee(&reads)
    }

    /// What a family that owned `resource` would change in it.
    pub fn differences(&self, family: &Family, resource: &Value, reads: &VersionReads) -> Vec<Forecast> {
        let found = Found { resource: Some(resource.clone()), reads, ownership: Ownership::Ours, listed: &Ok(()) };
        self.foresee(family, found, "", &*(self.planner)()).unwrap_or_default()
    }

    /// What a family would do if its resource didn't exist.
    pub fn creation(&self, family: &Family) -> Vec<Forecast> {
        let found = Found { resource: None, reads: &VersionReads::new(), ownership: Ownership::Ours, listed: &Ok(()) };
        self.foresee(family, found, "", &*(self.planner)()).unwrap_or_default()
    }

    fn foresee(
        &self,
        family: &Family,
        found: Found,
        mark: &str,
        planner: &dyn Planner,
    ) -> Result<Vec<Forecast>, State> {
        let Found { resource, reads, ownership, listed } = found;
        // A file has no status. Objects whose mark is on the resource are taken to have been Ready.
        let mut family = family.clone();
        for object in family
            .owner
            .iter_mut()
            .chain(&mut family.members)
            .filter(|_| resource.is_some() && ownership == Ownership::Ours)
        {
            Arc::make_mut(object).status.common.tenure.get_or_insert(Tenure::Established);
        }
        let Some(owner) = &family.owner else {
            return Ok(Vec::new());
        };
        let (spec, name) = (&owner.read::<CloudSpec>()?, &self.name(owner));
        let (clock, ledger) = (Clock { now: env::now(), resync: std::time::Duration::ZERO }, Ledger::default());
        let situation = Situation {
            family: &family,
            owner,
            spec,
            name,
            mark,
            ledger,
            views: Views::new(name.api, resource.as_ref(), reads),
            resource,
            ownership,
            clock,
            request_id: Uuid::nil(),
        };
        Ok(planner.forecast(situation, listed))
    }
}

impl Situation<'_> {
    pub(super) fn forecast<K: Kind>(mut self, survey: Result<K::Survey, gcp::Error>) -> Vec<Forecast> {
        let unlisted = survey.as_ref().err().map(|error| format!("Its nodes can't be read: {error}."));
        let kind = self.study::<K>(survey);
        let replacement = kind.replacement();
        let marking = (self.goal(false) == Goal::Adopt)
            .then(|| self.marking::<K::Edit>())
            .filter(|mark| mark.summary.effect > Effect::Harmless);
        // The passes after the one that writes the mark are what matters.
        let ownership = std::mem::replace(&mut self.ownership, Ownership::Ours);
        let goal = self.goal(replacement.is_some());
        let (mut cases, could_wipe) = self.judge(&kind, goal, replacement.as_ref().filter(|_| goal == Goal::Replace));
        batch::choose(&mut cases, &[], goal == Goal::Create, &|_| true);

        let mut forecasts: Vec<_> = cases.into_iter().map(|case| forecast(&kind, case)).collect();
        let own = &mut forecasts[0];
        own.wants_versions = could_wipe && !self.views.is_complete();
        own.warnings.extend(unlisted);
        own.warnings.extend(self.views.refusals().map(|(version, error)| cannot_tell(version, error)));
        match ownership {
            _ if self.spec.mode == Mode::Observe => {}
            Ownership::Foreign(refusal) => own.hold = Some(refusal),
            Ownership::Adoptable => own.adopts = true,
            Ownership::Ours => own.owns = self.resource.is_some(),
        }
        if let Some(marking) = marking {
            own.changes.insert(0, marking.summary);
            own.hold.get_or_insert(
                Reason::WaitingForApproval
                    .because("Writing the owner mark may recreate the nodes, so it needs approval."),
            );
        }
        if self.spec.paused {
            own.hold = Some(Reason::Paused.because("Nothing is done while spec.paused is true."));
        }
        forecasts
    }
}

fn forecast<K: Kind>(kind: &K, case: Case<K::Edit>) -> Forecast {
    let Case { verdict, changes, mut hold, rest, .. } = case;
    // The plan's id would be another for the object in the API server.
    if let Some(State { message, .. }) = &mut hold {
        message.truncate(message.find(GO_AHEAD).unwrap_or(usize::MAX));
    }
    let busy = kind.busy(&changes.iter().flat_map(|change| change.at_stake.clone()).collect());
    let mut changes: Vec<_> = changes.into_iter().map(|change| change.summary).collect();
    changes.sort_by(|a, b| b.effect.cmp(&a.effect).then_with(|| a.path.cmp(&b.path)));
    let unmanaged = verdict.status.outputs.get("unmanaged").and_then(|ids| serde_json::from_value(ids.clone()).ok());
    let is_new = changes.iter().any(|change| change.action == Action::Add) && verdict.status.common.tenure.is_none();
    Forecast {
        warnings: if is_new { K::warnings(&verdict.object) } else { Vec::new() },
        wants_versions: false,
        unmanaged: unmanaged.unwrap_or_default(),
        object: verdict.object,
        changes,
        adopts: false,
        owns: false,
        hold,
        rest,
        busy,
    }
}
