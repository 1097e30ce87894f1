//! One pass over a family, in the order that survives death at any point: finalizers, then the
//! statuses and with them the attempt, then the request, then the operation, then releases.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use jiff::Timestamp;
use serde_json::Value;
use uuid::Uuid;

use super::{
    Family, Kind, KubeError, Kubernetes, Object,
    decide::Situation,
    decision::{Decision, Step},
    ledger::unreachable,
    observe::{Observer, Sight},
    ownership::{self, Ownership, mark_on},
    schedule::{Clock, Wake},
    send::Sender,
    verdict::Verdict,
};
use crate::{
    api::{
        annotation::TAKE_OVER,
        common::{CloudSpec, DeletionPolicy, Mode},
        reason::{Reason, State},
    },
    gcp::{self, ResourceName},
};

/// How long an orphaning waits for the cloud to take the owner mark off.
const UNMARK_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Engine {
    pub kubernetes: Kubernetes,
    pub cloud: gcp::Client,
    pub installation: String,
    pub resync: Duration,
}

/// The resource that an owner stands for.
struct Target {
    owner: Arc<Object>,
    spec: CloudSpec,
    name: ResourceName,
    mark: String,
}

impl Engine {
    /// Runs a pass. Whatever the outcome, `family` ends up with the objects as last written.
    pub async fn pass<K: Kind>(&self, family: &mut Family) -> Result<Wake, KubeError> {
        self.add_finalizers(family).await?;
        self.release_orphans::<K>(family).await?;

        let mut active = family.clone();
        active.owner.take_if(|owner| owner.is_released());
        active.members.retain(|member| !member.is_released());

        let target = active.owner.as_ref().map(|owner| (Verdict::on(owner), self.target::<K>(owner)));
        let (decision, name) = match target {
            None => (Decision::detached(&active, "does not exist", None, Wake::Never), None),
            Some((owner, Err(unreadable))) => (Decision::blind(&active, owner, unreadable, Wake::Never), None),
            Some((owner, Ok(target))) if target.spec.paused => (Decision::paused(&active, owner), None),
            Some((_, Ok(target))) => (self.decide::<K>(&active, &target).await?, Some(target.name)),
        };
        self.carry_out(family, decision, name.as_ref()).await
    }

    fn clock(&self) -> Clock {
        Clock { now: Timestamp::now(), resync: self.resync }
    }

    fn target<K: Kind>(&self, owner: &Arc<Object>) -> Result<Target, State> {
        let spec: CloudSpec = owner.read()?;
        let (project, location) = (spec.project.to_string(), spec.location.to_string());
        let name = ResourceName { api: K::API, project, location, id: owner.resource_id().to_owned() };
        Ok(Target { owner: owner.clone(), spec, name, mark: ownership::mark(&self.installation, owner) })
    }

    async fn add_finalizers(&self, family: &mut Family) -> Result<(), KubeError> {
        let bare = family.objects().filter(|object| !object.has_finalizer() && !object.is_deleting());
        // Nothing is made for an owner that can't be read, so nothing should hold up its deletion.
        let bare = bare.filter(|object| object.kind != family.kinds.owner || object.read::<CloudSpec>().is_ok());
        for object in bare.cloned().collect::<Vec<_>>() {
            match self.kubernetes.set_finalizer(&object, true).await {
                Ok(object) => family.update(object),
                Err(error) if error.is_refusal() && object.kind != family.kinds.owner => tracing::warn!(%error),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Lets go of the objects whose deletion isn't meant to reach the cloud. Nothing that the
    /// cloud does or fails to do can hold these up.
    async fn release_orphans<K: Kind>(&self, family: &mut Family) -> Result<(), KubeError> {
        let leaving =
            family.members.iter().chain(&family.owner).filter(|object| object.is_deleting() && object.has_finalizer());
        let leaving: Vec<_> = leaving.cloned().collect();
        let mut uninstalled = BTreeSet::new();
        for kind in family.kinds.all().filter(|kind| leaving.iter().any(|object| object.kind == **kind)) {
            if self.kubernetes.is_being_uninstalled(kind).await? {
                uninstalled.insert(kind.kind.clone());
            }
        }

        let target = family.owner.as_ref().and_then(|owner| self.target::<K>(owner).ok());
        let inherited = family.owner.as_ref().and_then(|owner| owner.deletion_policy());
        for object in leaving {
            let why = if uninstalled.contains(&object.kind.kind) {
                "Its CRD is being deleted, so the cloud is left as it is."
            } else if target.as_ref().is_some_and(|target| target.spec.mode == Mode::Observe) {
                "The mode is Observe, so the cloud is left as it is."
            } else if object.deletion_policy().or(inherited) != Some(DeletionPolicy::Orphan) {
                continue;
            } else if object.kind != family.kinds.owner {
                "Orphaned: its entry stays in the cloud."
            } else if self.unmark::<K>(target.as_ref()).await {
                "Orphaned: the resource stays in the cloud, free to be adopted."
            } else {
                "Orphaned: the resource stays in the cloud, and still has this object's owner mark."
            };
            self.release(family, &object, &Reason::Released.because(why)).await?;
        }
        Ok(())
    }

    async fn unmark<K: Kind>(&self, target: Option<&Target>) -> bool {
        let Some(target) = target else {
            return false;
        };
        // An update now could collide with a running one, or complete a failed one.
        let ledger = &target.owner.status.ledger;
        if target.spec.paused || ledger.attempt.is_some() || ledger.unconfirmed.is_some() {
            return false;
        }
        let sender = Sender { cloud: &self.cloud, name: &target.name, clock: self.clock() };
        matches!(tokio::time::timeout(UNMARK_TIMEOUT, sender.unmark::<K>(&target.mark)).await, Ok(Ok(true)))
    }

    async fn decide<K: Kind>(&self, family: &Family, target: &Target) -> Result<Decision, KubeError> {
        let Target { owner, spec, name, mark } = target;
        let mut ledger = owner.status.ledger.clone();
        let observer = Observer { cloud: &self.cloud, name, clock: self.clock(), deleting: owner.is_deleting() };
        let concerns_us = |resource: &Value| {
            let ownership = ownership::judge(owner, spec.adopt, mark, mark_on(resource, K::MARK_AT), None);
            spec.mode == Mode::Observe || !matches!(ownership, Ownership::Foreign(_))
        };
        let resource = match observer.observe(&mut ledger, concerns_us).await {
            Ok(Sight::Read(resource)) => resource,
            Ok(Sight::Busy(operation)) => {
                return Ok(Decision::busy(family, Verdict::on(owner), ledger, &operation, self.clock()));
            }
            Err(error) => return Ok(Decision::blind(family, Verdict::on(owner), unreachable(&error), Wake::Retry)),
        };
        let ownership = match &resource {
            Some(resource) => self.ownership(target, mark_on(resource, K::MARK_AT)).await?,
            None => Ownership::Ours,
        };

        let mut survey = Ok(K::Survey::default());
        if let (Some(collection), Some(_), Ok(tally)) =
            (K::SURVEY, resource.as_ref().filter(|resource| concerns_us(resource)), &mut survey)
        {
            let listed = self.cloud.list_within(name, collection, |item| K::tally(tally, item)).await;
            survey = listed.and(survey);
        }
        let (clock, request_id) = (self.clock(), Uuid::new_v4());
        Ok(Situation { family, owner, spec, name, mark, ledger, resource, ownership, clock, request_id }
            .decide::<K>(survey))
    }

    async fn ownership(
        &self,
        Target { owner, spec, mark, .. }: &Target,
        found: Option<&str>,
    ) -> Result<Ownership, KubeError> {
        let mut holder = None;
        if found.is_some_and(|found| found != mark && owner.annotation(TAKE_OVER) == Some(found)) {
            let objects = self.kubernetes.list(&owner.kind).await?;
            holder = objects.into_iter().find(|other| Some(&*ownership::mark(&self.installation, other)) == found);
        }
        Ok(ownership::judge(owner, spec.adopt, mark, found, holder.as_ref()))
    }

    async fn carry_out(
        &self,
        family: &mut Family,
        decision: Decision,
        name: Option<&ResourceName>,
    ) -> Result<Wake, KubeError> {
        let Decision { owner, members, step, mut wake } = decision;
        let mut releases = Vec::new();
        for mut verdict in members {
            match verdict.release.take() {
                Some(why) => releases.push((verdict.object, why)),
                None => match self.store(family, verdict).await {
                    Err(error) if error.is_refusal() => tracing::warn!(%error),
                    stored => stored?,
                },
            }
        }
        let mut owner_release = None;
        match (owner, step.as_ref().zip(name)) {
            (Some(Verdict { object, release: Some(why), .. }), _) => owner_release = Some((object, why)),
            (Some(owner), Some((step, name))) => wake = self.act(family, owner, step, name).await?,
            (Some(owner), None) => self.store(family, owner).await?,
            (None, _) => {}
        }

        if !releases.is_empty() {
            self.kubernetes.confirm_owner(family).await?;
        }
        for (object, why) in releases.into_iter().chain(owner_release) {
            self.release(family, &object, &why).await?;
        }
        Ok(wake)
    }

    async fn act(
        &self,
        family: &mut Family,
        mut owner: Verdict,
        step: &Step,
        name: &ResourceName,
    ) -> Result<Wake, KubeError> {
        // A retry's attempt is stored already. Storing the rest too would make the status flap.
        if owner.status.ledger.attempt != owner.object.status.ledger.attempt {
            let state = owner.state.clone();
            self.store(family, owner).await?;
            owner = Verdict::on(family.owner.as_ref().ok_or(KubeError::Stale)?);
            owner.state = state;
        }
        if !step.is_harmless() {
            self.kubernetes.confirm_owner(family).await?;
            self.kubernetes.confirm_members(family).await?;
        }
        let wake = Sender { cloud: &self.cloud, name, clock: self.clock() }.take(step, &mut owner).await;
        self.store(family, owner).await?;
        Ok(wake)
    }

    async fn store(&self, family: &mut Family, verdict: Verdict) -> Result<(), KubeError> {
        if let Some((object, events)) = self.kubernetes.store(verdict).await? {
            for event in &events {
                self.kubernetes.announce(&object, event).await;
            }
            family.update(object);
        }
        Ok(())
    }

    async fn release(&self, family: &mut Family, object: &Object, why: &State) -> Result<(), KubeError> {
        // The reply to the last finalizer's removal may show the object as it was before.
        let mut released = self.kubernetes.set_finalizer(object, false).await?;
        released.meta.finalizers.iter_mut().for_each(|names| names.retain(|name| name != crate::api::FINALIZER));
        family.update(released);
        self.kubernetes.announce(object, why).await;
        Ok(())
    }
}
