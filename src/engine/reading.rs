//! Gathers what a decision rests on, from the cloud and from other objects, and has the planner make it.

use std::sync::Arc;

use serde_json::Value;

use super::{
    Engine, Family, KubeError, Object, Occasion, Profile, VersionReads, Views,
    decide::Situation,
    decision::Decision,
    json,
    ledger::unreachable,
    observe::{Observer, Sight},
    ownership::{self, Ownership},
    pass::Target,
    read_all_versions,
    schedule::{JOB_POLL, Wake},
    verdict::Verdict,
};
use crate::env;
use crate::{
    api::{annotation::TAKE_OVER, common::Mode, ledger::Ledger},
    gcp,
};

#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub engine: &'a Engine,
    pub profile: &'a Profile,
    pub family: &'a Family,
    pub owner: &'a Arc<Object>,
    pub target: &'a Target,
    pub cloud: &'a gcp::Client,
}

impl Reading<'_> {
    pub async fn decide(self, occasion: Occasion) -> Result<Decision, KubeError> {
        let Self { engine, family, owner, target: Target { name, configs, .. }, cloud, .. } = self;
        let (identity, mut ledger) =
            (json::digest(&(&owner.spec["providerConfigRef"], configs), 16), owner.status.ledger.clone());
        let is_idle = ledger.operation.is_none() && ledger.attempt.is_none() && ledger.unconfirmed.is_none();
        if occasion == Occasion::Routine
            && is_idle
            && let Ok(resource) = engine.listings.look_up(cloud, &identity, name, engine.resync).await
            && resource.as_ref().is_none_or(|listed| {
                !(name.api.is_busy)(listed) || engine.listings.is_known_idle(&identity, name, listed)
            })
        {
            let decision = self.plan(ledger.clone(), resource).await?;
            if decision.confirms_what_is_stored() {
                return Ok(decision);
            }
        }

        engine.listings.outdate(&identity, name);
        let observer = Observer { cloud, name, clock: engine.clock(), deleting: owner.is_deleting() };
        match observer.observe(&mut ledger, |resource| self.concerns_us(resource)).await {
            Ok(Sight::Read(resource)) => {
                if let Some(resource) = resource.as_ref().filter(|resource| (name.api.is_busy)(resource)) {
                    engine.listings.note_idle(&identity, name, resource);
                }
                self.plan(ledger, resource).await
            }
            Ok(Sight::Busy(operation)) => {
                Ok(Decision::busy(family, Verdict::on(owner), ledger, &operation, engine.clock()))
            }
            Err(error) => Ok(Decision::blind(family, Verdict::on(owner), unreachable(&error), Wake::Retry)),
        }
    }

    /// Whether the resource's operations and nodes are worth reading.
    fn concerns_us(self, resource: &Value) -> bool {
        let Target { spec, name, mark, .. } = self.target;
        let found = ownership::bearer(self.owner, mark, name, resource);
        spec.mode == Mode::Observe
            || !matches!(ownership::judge(self.owner, spec.adopt, mark, found, None), Ownership::Foreign(_))
    }

    async fn plan(self, ledger: Ledger, resource: Option<Value>) -> Result<Decision, KubeError> {
        let Self { engine, profile, family, owner, target: Target { spec, name, mark, .. }, cloud } = self;
        let ownership = match &resource {
            Some(resource) => self.ownership(resource).await?,
            None => Ownership::Ours,
        };
        let ours = resource.as_ref().filter(|found| self.concerns_us(found));
        let reads = match ours {
            Some(_) => profile.read_needed_versions(cloud, name, family).await,
            None => Ok(VersionReads::new()),
        };
        let mut reads = match reads {
            Ok(reads) => reads,
            Err(error) => return Ok(Decision::blind(family, Verdict::on(owner), unreachable(&error), Wake::Retry)),
        };
        let (planner, listed) = profile.survey(cloud, owner, ours).await;
        let (clock, request_id, views) = (engine.clock(), env::uuid(), Views::new(name.api, resource.as_ref(), &reads));
        let mut situation =
            Situation { family, owner, spec, name, mark, ledger, resource, views, ownership, clock, request_id };
        let may_pass = listed.as_ref().is_err_and(|error| error.cause == gcp::Cause::Unavailable);
        let mut decision = planner.decide(situation.clone(), &listed);
        if decision.wants_versions {
            read_all_versions(cloud, name, &mut reads).await;
            situation.views = Views::new(name.api, situation.resource.as_ref(), &reads);
            decision = planner.decide(situation, &listed);
        }
        // What waits for jobs may be waiting only for a listing that works.
        if may_pass && decision.wake == Wake::After(JOB_POLL) {
            decision.wake = Wake::Retry;
        }
        Ok(decision)
    }

    async fn ownership(self, resource: &Value) -> Result<Ownership, KubeError> {
        let Self { engine, owner, target: Target { spec, name, mark, .. }, .. } = self;
        let found = ownership::bearer(owner, mark, name, resource);
        let mut holder = None;
        if found.is_some_and(|found| found != mark && owner.annotation(TAKE_OVER) == Some(found)) {
            let objects = engine.kubernetes.list(&owner.kind, None).await?;
            holder = objects.into_iter().find(|other| Some(&*ownership::mark(&engine.installation, other)) == found);
        }
        let ownership = ownership::judge(owner, spec.adopt, mark, found, holder.as_ref());
        if !ownership::may_be_claimed(owner, name.api, &ownership) {
            return Ok(ownership);
        }
        let selector = format!("status.claim={}", ownership::claim(name, resource));
        let claimants = engine.kubernetes.list(&owner.kind, Some(&selector)).await?;
        let first = claimants.iter().min_by_key(|claimant| (&claimant.meta.creation_timestamp, &claimant.meta.uid));
        Ok(first
            .filter(|first| first.meta.uid != owner.meta.uid)
            .map_or(ownership, |first| ownership::held_by(owner, first)))
    }
}
