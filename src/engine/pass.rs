//! One pass over a family, in the order that survives death at any point: finalizers, then the
//! statuses and with them the attempt, then the request, then the operation, then releases.

use std::{collections::BTreeSet, time::Duration};

use prometheus_client::metrics::{counter::Counter, family};
use tokio::time::Instant;

use super::{
    Family, Identities, KubeError, Kubernetes, Listings, Object, Profile,
    decision::{Decision, Step},
    identity, ownership,
    reading::Reading,
    schedule::{Clock, Wake},
    send::Sender,
    verdict::Verdict,
};
use crate::env;
use crate::{
    api::{
        FINALIZER,
        annotation::CREATED,
        common::CloudSpec,
        reason::{Reason, State},
    },
    gcp::{self, ResourceName},
};

pub struct Engine {
    pub kubernetes: Kubernetes,
    pub identities: Identities,
    pub installation: String,
    pub resync: Duration,
    pub listings: Listings,
    /// The times that something was found changed or gone in the cloud, by kind.
    pub drift: family::Family<[(&'static str, String); 1], Counter>,
}

/// Why a pass runs, the more pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    /// An edit, or something that the last pass left to be done.
    Prompted,
    /// A check of a family that was at rest.
    Routine,
}

/// The resource that an owner stands for.
pub(super) struct Target {
    pub spec: CloudSpec,
    pub name: ResourceName,
    pub mark: String,
    /// A client with the owner's identity, or why it has none.
    pub cloud: Result<gcp::Client, State>,
    /// The revisions of the ProviderConfigs that this follows from.
    pub configs: Option<BTreeSet<String>>,
    /// No read of this pass is older.
    pub since: Instant,
}

impl Engine {
    /// Runs a pass. Whatever the outcome, `family` ends up with the objects as last written.
    pub async fn pass(&self, profile: &Profile, family: &mut Family, occasion: Occasion) -> Result<Wake, KubeError> {
        let target = self.target(profile, family).await?;
        let known = target.as_ref().and_then(|target| target.as_ref().ok());
        self.add_finalizers(family, known.is_some_and(|target| target.cloud.is_ok())).await?;
        self.release_orphans(family, known).await?;

        let mut active = family.clone();
        active.owner.take_if(|owner| owner.is_released());
        active.members.retain(|member| !member.is_released());
        let Some((owner, target)) = active.owner.as_ref().zip(target.as_ref()) else {
            return self
                .carry_out(family, Decision::detached(&active, "does not exist", None, Wake::Never), None)
                .await;
        };
        let decision = match target {
            Ok(target) if target.spec.paused => Decision::paused(&active, Verdict::on(owner)),
            Err(state) | Ok(Target { cloud: Err(state), .. }) => {
                Decision::blind(&active, Verdict::on(owner), state.clone(), Wake::Retry)
            }
            Ok(target @ Target { cloud: Ok(cloud), .. }) => {
                Reading { engine: self, profile, family: &active, owner, target, cloud }.decide(occasion).await?
            }
        };
        self.carry_out(family, decision, known).await
    }

    pub(super) fn clock(&self) -> Clock {
        Clock { now: env::now(), resync: self.resync }
    }

    /// `None` if there is no owner, and an error if its spec can't be read.
    async fn target(&self, profile: &Profile, family: &Family) -> Result<Option<Result<Target, State>>, KubeError> {
        let Some(owner) = family.owner.as_ref().filter(|owner| !owner.is_released()) else {
            return Ok(None);
        };
        let spec: CloudSpec = match owner.read() {
            Ok(spec) => spec,
            Err(unreadable) => return Ok(Some(Err(unreadable))),
        };
        let configs = identity::revisions(&self.identities.configs.borrow());
        let secrets = family.objects().flat_map(|object| profile.secrets(object)).collect();
        let cloud =
            self.identities.client_for(&self.kubernetes, owner, &spec).await?.map(|cloud| cloud.hiding(secrets));
        let name = profile.name(owner);
        Ok(Some(Ok(Target {
            spec,
            name,
            mark: ownership::mark(&self.installation, owner),
            cloud,
            configs,
            since: Instant::now(),
        })))
    }

    /// An owner gets its finalizer only once it `can_act`. Until then nothing is made for it, so
    /// nothing should hold up its deletion.
    async fn add_finalizers(&self, family: &mut Family, can_act: bool) -> Result<(), KubeError> {
        let wanting = family.owner.iter().filter(|_| can_act).chain(&family.members);
        let bare: Vec<_> = wanting.filter(|object| !object.has_finalizer() && !object.is_deleting()).cloned().collect();
        for object in bare {
            match self.kubernetes.set_finalizer(&object, FINALIZER, true).await {
                Ok(object) => family.update(object),
                Err(error) if error.is_refusal() && object.kind != family.kinds.owner => tracing::warn!(%error),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    async fn carry_out(
        &self,
        family: &mut Family,
        decision: Decision,
        target: Option<&Target>,
    ) -> Result<Wake, KubeError> {
        let Decision { owner, members, step, mut wake, .. } = decision;
        let is_creating = |verdict: &Verdict| {
            verdict.was(&[Reason::Creating])
                || verdict.state.as_ref().is_some_and(|state| state.reason == Reason::Creating)
        };
        let (is_new, mut releases) = (owner.as_ref().is_some_and(is_creating), Vec::new());
        for mut verdict in members {
            // The owner's own Events tell of a creation that goes well.
            verdict.untold = if is_new { &[Reason::Creating, Reason::UpToDate] } else { &[] };
            match verdict.release.take() {
                Some(why) => releases.push((verdict.object, why)),
                None => match self.store(family, verdict).await {
                    Err(error) if error.is_refusal() => tracing::warn!(%error),
                    stored => stored?,
                },
            }
        }
        let mut owner_release = None;
        match (owner, step.as_ref().zip(target)) {
            (Some(Verdict { object, release: Some(why), .. }), _) => owner_release = Some((object, why)),
            (Some(owner), Some((step, target))) => wake = self.act(family, owner, step, target).await?,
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
        target: &Target,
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
            self.kubernetes.confirm_configs(target.configs.as_ref()).await?;
        }
        let cloud = target.cloud.as_ref().map_err(|_| KubeError::Stale)?;
        let sender = Sender { cloud, name: &target.name, clock: self.clock() };
        let wake = sender.take(step, target.since.elapsed(), &mut owner).await;
        self.store(family, owner).await?;
        Ok(wake)
    }

    async fn store(&self, family: &mut Family, mut verdict: Verdict) -> Result<(), KubeError> {
        if let Some(record) = verdict.record.take().filter(|new| verdict.object.annotation(CREATED) != Some(new)) {
            verdict.object = self.kubernetes.annotate(&verdict.object, CREATED, &record).await?.into();
            family.update((*verdict.object).clone());
        }
        if let Some((object, events)) = self.kubernetes.store(verdict).await? {
            for event in &events {
                if matches!(event.reason, Reason::Drifted | Reason::Vanished) {
                    self.drift.get_or_create(&[("kind", object.kind.kind.clone())]).inc();
                }
                self.kubernetes.announce(&object, event).await;
            }
            family.update(object);
        }
        Ok(())
    }

    pub(super) async fn release(&self, family: &mut Family, object: &Object, why: &State) -> Result<(), KubeError> {
        family.update(self.kubernetes.set_finalizer(object, FINALIZER, false).await?);
        self.kubernetes.announce(object, why).await;
        Ok(())
    }
}
