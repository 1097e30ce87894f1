//! One pass over a family. The operator may die at any point, so a pass adds finalizers first. It then stores the attempt, sends
//! the request and stores the answer. It removes finalizers last, except from objects whose deletion leaves the cloud as it is.

use std::{collections::BTreeSet, sync::Arc};

use tokio::time::Instant;

use crate::{
    api::{
        FINALIZER,
        reason::{Explanation, Reason},
        request::RequestRecord,
        status::Tenure,
    },
    engine::{
        io::{
            baseline::Baseline,
            context::{Access, Engine, Pass, Trouble},
            gather::{Gatherer, Others},
            identity::{self, Permit},
            kubernetes::KubeError,
            recheck::{Gathered, Recheck},
            send,
        },
        model::{
            family::Family,
            hold::{Cause, Hold},
            object::Object,
        },
        plan::{
            any_kind::AnyKind,
            gates::safety,
            next_pass::NextPass,
            ownership::Installation,
            request::{
                ending,
                state::{self, Event},
            },
            snapshot::{Observation, Snapshot, Subject},
            status::{outcome::Outcome, unplanned},
        },
    },
    env,
};

/// How often a pass plans again, when its recheck finds that something has changed.
const REPLANS: usize = 2;

/// How a pass begins.
enum Start {
    NoOwner,
    /// The owner may not reach the cloud.
    Held(Hold),
    Allowed(Box<Access>),
}

impl Engine {
    /// Whatever the outcome, `stored` ends up with the objects as last written. A family that is left at rest also gets a
    /// baseline.
    pub async fn pass(&self, kind: &AnyKind, stored: &mut Family) -> Result<(NextPass, Option<Baseline>), KubeError> {
        let last_plan = stored.owner.as_ref().and_then(|owner| self.last_plans().remove(owner.uid()));
        let mut pass = Pass {
            engine: self,
            kind,
            stored,
            failed: BTreeSet::new(),
            orphans: BTreeSet::new(),
            last_plan,
            baseline: None,
        };

        let start = pass.start().await?;
        pass.add_members_finalizers().await;
        pass.retire_keep().await?;
        Box::pin(pass.release_orphans(if let Start::Allowed(access) = &start { Some(access) } else { None })).await?;
        let family = pass.family();
        let outcome = match (&family.owner, start) {
            (Some(owner), Start::Allowed(access)) => match Box::pin(pass.act(&access, &family, owner)).await {
                Ok(outcome) => outcome,
                // A read has failed, or the request missed its deadline and never left.
                Err(Trouble::Cloud(error)) => {
                    pass.cloud_unreadable(&family, owner, &Cause::FailedRead.hold(ending::explain_error(&error)))
                }
                Err(Trouble::Kubernetes(error)) => return Err(error),
            },
            (Some(owner), Start::Held(hold)) => {
                let mut outcome = pass.cloud_unreadable(&family, owner, &hold);
                if hold.cause == Cause::Paused
                    && Pass::may_uncordon(owner)
                    && let Start::Allowed(access) = pass.find_identity(owner).await?
                {
                    Box::pin(pass.uncordon_for_a_pause(&access, owner, &mut outcome)).await?;
                }
                outcome
            }
            _ => unplanned::detached(&family, "does not exist", None, NextPass::Never),
        };
        let baseline = pass.baseline.take();
        let next = Box::pin(pass.report(outcome)).await?;
        let is_idle =
            stored.owner.as_ref().is_some_and(|owner| !owner.is_released() && owner.status.requests.is_idle());
        Ok((next, baseline.filter(|_| is_idle && matches!(next, NextPass::Resync | NextPass::After(_)))))
    }
}

impl Pass<'_> {
    /// Reads the cloud, plans, and makes at most one call that changes it. `family` stays as it was when the pass began.
    async fn act(&mut self, access: &Access, family: &Family, owner: &Arc<Object>) -> Result<Outcome, Trouble> {
        let is_losing_members = !owner.is_deleting() && family.members.iter().any(|member| member.is_deleting());
        if is_losing_members && self.engine.kubernetes.is_terminating(&family.namespace).await? {
            return Ok(unplanned::leaving_with_the_namespace(family, owner));
        }
        if let Some(why) = in_another_cloud(access, owner).await? {
            return Ok(self.cloud_unreadable(family, owner, &Cause::Ownership.hold(why)));
        }
        let polled = self.poll(access, owner).await?;
        if let Some(operation) = polled.latest.as_ref().filter(|_| !self.is_plan_due(owner)) {
            let (mut record, clock) =
                (RequestRecord { unreadable_since: None, ..owner.status.requests.clone() }, self.engine.clock());
            state::apply(&mut record, Event::InProgress(operation), clock);
            return Ok(unplanned::waiting(family, owner, record, clock));
        }
        let observation = self.observe(access, owner, polled).await?;
        let mut gathered = self.begin_snapshot(access, observation).await?;

        let mut outcome = self.gather_and_plan(&mut gathered).await?;
        if Box::pin(self.run_commands(access, &outcome.commands, &mut gathered.snapshot.reads)).await? {
            // So that the statuses name the cause.
            outcome = self.gather_and_plan(&mut gathered).await?;
        }
        for _ in 0..=REPLANS {
            let Some(step) = &outcome.step else {
                let resource = gathered.snapshot.observation.resource.as_deref();
                self.baseline =
                    Some(Baseline::new(&access.cloud, &owner.settings.provider_config, &access.subject.name, resource));
                return Ok(outcome);
            };
            let (slots, project) = (&self.engine.recheck_slots, &access.subject.name.project);
            // The attempt is stored first, so that no crash can lose the request, and so that other families' rechecks see it.
            let check = Box::pin(async {
                let is_written = Box::pin(self.store_attempt(&outcome)).await?;
                self.recheck(access, &mut gathered, &outcome, is_written).await
            });
            let checked = if step.is_harmless { check.await } else { slots.run(project, check).await };
            let Recheck::Done { deadline, edited } = checked? else { break };
            // If the fresh reads and the present time lead to the same call, it is sent. Otherwise the members that were just
            // edited are held back, and the rest get a new plan.
            let again = self.gather_and_plan(&mut gathered).await?;
            if !again.has_step_of(&outcome) {
                gathered.snapshot.just_edited.extend(edited);
                outcome = self.gather_and_plan(&mut gathered).await?;
                continue;
            }
            outcome = again;
            let redaction =
                self.kind.redaction(&gathered.snapshot.family, gathered.snapshot.observation.resource.as_deref());
            let cloud = access.cloud.by(deadline).with_redaction(redaction);
            send::send(&cloud, &access.subject.name, &mut outcome, self.engine.clock()).await?;
            return Ok(outcome);
        }
        // The next pass starts from what is there now. Until then, the attempt that was never sent is taken back.
        self.last_plan = None;
        Ok(unplanned::as_before(family))
    }

    async fn start(&self) -> Result<Start, KubeError> {
        let Some(owner) = self.stored.owner.as_ref().filter(|owner| !owner.is_released()) else {
            return Ok(Start::NoOwner);
        };
        match safety::before_any_read(self.stored, owner) {
            Some(hold) => Ok(Start::Held(hold)),
            None => self.find_identity(owner).await,
        }
    }

    async fn find_identity(&self, owner: &Object) -> Result<Start, KubeError> {
        let (engine, family) = (self.engine, &*self.stored);
        let configs = identity::revisions(&engine.identities.configs.borrow());
        let home = match engine.home.get_or_try_init(|| engine.kubernetes.cluster_id()).await {
            Err(error) if error.is_refusal() => {
                return Ok(Start::Held(Cause::Identity.hold(Reason::PermissionDenied.because(format!(
                    "The operator tells this Kubernetes cluster from others by the namespace kube-system, and may not read \
                     it ({error}). Give the operator the right to get that namespace."
                )))));
            }
            home => home?.clone(),
        };
        let name = self.kind.name(owner);
        let Permit { cloud, projects } =
            match engine.identities.client_for(&engine.kubernetes, owner, &name.project).await? {
                Ok(permit) => permit,
                Err(refusal) => return Ok(Start::Held(Cause::Identity.hold(refusal))),
            };
        let installation = Installation { home: Some(home), ..engine.installation.clone() };
        let subject = Subject {
            name,
            mark: installation.mark(owner),
            installation,
            projects,
            endpoint: cloud.endpoint().to_string(),
        };
        Ok(Start::Allowed(
            Access { subject, cloud: cloud.with_redaction(self.kind.redaction(family, None)), configs }.into(),
        ))
    }

    /// Starts the snapshot, and finds out whose the resource is. The owner gets its finalizer only now, so an owner that
    /// could never read the cloud can be deleted at once.
    async fn begin_snapshot<'g>(
        &mut self,
        access: &'g Access,
        observation: Observation,
    ) -> Result<Gathered<'g>, KubeError>
    where
        Self: 'g,
    {
        let (kubernetes, read_at) = (&self.engine.kubernetes, Instant::now());
        if let Some(owner) = self.stored.owner.as_ref().filter(|owner| !owner.has_finalizer()) {
            self.stored.update(kubernetes.set_finalizer(owner, FINALIZER, true).await?);
        }
        let snapshot = Snapshot::new(self.family(), access.subject.clone(), observation, self.engine.clock());
        let mut snapshot = Snapshot { request_id: env::uuid(), ..snapshot.ok_or(KubeError::Stale)? };
        let mut gatherer = Gatherer::new(self.kind, &access.cloud, Others::Live(kubernetes));
        gatherer.find_owner(&mut snapshot).await?;
        Ok(Gathered { snapshot, gatherer, read_at })
    }

    /// Makes the reads that are still missing, and calls the planner: `self.kind.plan` is `plan::plan` for this kind.
    async fn gather_and_plan(
        &self,
        Gathered { snapshot, gatherer, .. }: &mut Gathered<'_>,
    ) -> Result<Outcome, Trouble> {
        gatherer.complete(snapshot).await?;
        snapshot.clock = self.engine.clock();
        Ok(super::aside::run(self.kind.plan, snapshot).await)
    }

    /// The family is as it was before this pass stored any attempt, so one that was never sent is taken back.
    fn cloud_unreadable(&mut self, family: &Family, owner: &Arc<Object>, hold: &Hold) -> Outcome {
        self.last_plan = None;
        unplanned::cloud_unreadable(family, owner, hold, self.engine.clock())
    }
}

/// That a resource or an operation is missing proves nothing unless this is the cloud that it was made in. Another endpoint
/// is the same cloud if it shows the resource with the owner's mark.
async fn in_another_cloud(
    Access { cloud, subject: Subject { name, installation, .. }, .. }: &Access,
    owner: &Object,
) -> Result<Option<Explanation>, Trouble> {
    let (status, ours) = (&owner.status, cloud.endpoint());
    let theirs = match &status.requests.cloud_endpoint {
        _ if status.common.tenure.is_none() && status.requests.is_idle() => return Ok(None),
        Some(theirs) if *theirs != ours.to_string() => theirs,
        // A create that has not been sent yet shows nowhere, so it may go ahead.
        None if !ours.may_be_google() && (status.common.tenure != Some(Tenure::Creating) || owner.is_deleting()) => {
            "an endpoint that is not recorded"
        }
        _ => return Ok(None),
    };
    let is_here = cloud.get(name).await?.is_some_and(|resource| installation.owns(owner, name, &resource));
    Ok((!is_here).then(|| {
        Reason::OtherCloud.because(format!(
            "This object's resource was made through {theirs}. This operator calls {ours}, which doesn't show it, so the \
             operator does nothing. Run it with the --cloud-endpoint that has the resource. If that cloud was only an \
             emulator, set spec.deletionPolicy: Orphan, delete this object, and apply it anew."
        ))
    }))
}
