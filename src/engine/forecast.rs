//! What a pass would do to a family, for the command line. It uses the operator's own planner and
//! gates, and only reads.

use std::sync::Arc;

use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;
use uuid::Uuid;

use super::{
    Family, Kind, Object, Profile, batch,
    decide::{Goal, Situation},
    gates::{Case, GO_AHEAD},
    ledger::unreachable,
    ownership::{self, Ownership},
    profile::Planner,
    schedule::Clock,
};
use crate::{
    api::{
        common::{CloudSpec, Mode},
        ledger::Ledger,
        reason::{Reason, State},
        status::{Effect, PlannedChange, Tenure},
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
}

/// The nodes that run jobs, of those that some changes hit.
#[derive(Serialize)]
pub struct Busy {
    pub count: u64,
    pub first: Vec<String>,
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
        if let Err(error) = &listed {
            return Err(unreachable(error));
        }
        let adopt = owner.spec["adopt"] == true;
        let judge =
            |resource| ownership::judge(owner, adopt, &mark, ownership::bearer(owner, &mark, &name, resource), None);
        let ownership = resource.as_ref().map_or(Ownership::Ours, judge);
        self.foresee(family, resource, ownership, &mark, planner)
    }

    /// What a family that owned `resource` would change in it.
    pub fn differences(&self, family: &Family, resource: &Value) -> Vec<Forecast> {
        self.foresee(family, Some(resource.clone()), Ownership::Ours, "", (self.planner)()).unwrap_or_default()
    }

    fn foresee(
        &self,
        family: &Family,
        resource: Option<Value>,
        ownership: Ownership,
        mark: &str,
        planner: Box<dyn Planner>,
    ) -> Result<Vec<Forecast>, State> {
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
        let (clock, ledger) = (Clock { now: Timestamp::now(), resync: std::time::Duration::ZERO }, Ledger::default());
        let situation = Situation {
            family: &family,
            owner,
            spec,
            name,
            mark,
            ledger,
            resource,
            ownership,
            clock,
            request_id: Uuid::nil(),
        };
        Ok(planner.forecast(situation))
    }
}

impl Situation<'_> {
    pub(super) fn forecast<K: Kind>(mut self, survey: K::Survey) -> Vec<Forecast> {
        let kind = self.study::<K>(Ok(survey));
        let replacement = kind.replacement();
        let marking = (self.goal(false) == Goal::Adopt)
            .then(|| self.marking::<K::Edit>())
            .filter(|mark| mark.summary.effect > Effect::Harmless);
        // The passes after the one that writes the mark are what matters.
        let ownership = std::mem::replace(&mut self.ownership, Ownership::Ours);
        let goal = self.goal(replacement.is_some());
        let mut cases = self.judge(&kind, goal, replacement.as_ref().filter(|_| goal == Goal::Replace));
        batch::choose(&mut cases, &[], goal == Goal::Create);

        let mut forecasts: Vec<_> = cases.into_iter().map(|case| forecast(&kind, case)).collect();
        let own = &mut forecasts[0];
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
    Forecast {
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
