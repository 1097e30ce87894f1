//! A pass's writes to Kubernetes. Only the owner's have to work: one that fails for a member is tried
//! again later, and stops nothing else.

use std::sync::Arc;

use futures::StreamExt;

use crate::{
    api::{
        FINALIZER,
        annotation::CREATED,
        reason::{Explanation, Reason},
    },
    engine::{
        io::{
            context::Pass,
            kubernetes::{KubeError, a_few_at_once},
        },
        model::object::Object,
        plan::{
            next_pass::NextPass,
            status::{
                outcome::{self, Outcome},
                update::StatusUpdate,
            },
        },
    },
    env,
};

impl Pass<'_> {
    pub async fn add_members_finalizers(&mut self) {
        let bare = self.stored.members.iter().filter(|member| !member.has_finalizer() && !member.is_deleting());
        let bare: Vec<_> = bare.cloned().collect();
        let outcomes: Vec<_> =
            a_few_at_once(&bare, |member| self.engine.kubernetes.set_finalizer(member, FINALIZER, true))
                .collect()
                .await;
        for (member, outcome) in bare.iter().zip(outcomes) {
            match outcome {
                // Its status is still written, to say so.
                Err(error) if error.is_refusal() => tracing::warn!(%error),
                outcome => self.take_in(member, outcome.map(Some)),
            }
        }
    }

    /// Stores the owner's status, with the attempt and what its members have to remember. Returns whether it had to.
    pub async fn store_attempt(&mut self, outcome: &Outcome) -> Result<bool, KubeError> {
        let stored = self.stored.owner.as_ref().and_then(|owner| owner.status.requests.attempt.as_deref());
        // A retry's attempt is stored already. Storing the rest too would make the status flap.
        match outcome.owner.clone().filter(|_| outcome.attempt() != stored) {
            Some(owner) => self.store_owner(owner.before_sending(), &outcome.members).await,
            None => Ok(false),
        }
    }

    /// Stores the members' statuses and then the owner's, and releases finalizers.
    pub async fn report(mut self, outcome: Outcome) -> Result<NextPass, KubeError> {
        let silent_reasons = outcome.silent_reasons();
        let Outcome { owner, members, mut next, .. } = outcome;
        let writable = members.iter().filter(|member| !self.failed.contains(member.object.uid()));
        let (leaving, staying): (Vec<_>, Vec<_>) = writable.partition(|member| member.release.is_some());
        let outcomes: Vec<_> =
            a_few_at_once(&staying, |&member| self.store_member(StatusUpdate { silent_reasons, ..member.clone() }))
                .collect()
                .await;
        staying.iter().zip(outcomes).for_each(|(member, outcome)| self.take_in(&member.object, outcome));

        let mut is_written = false;
        if let Some(mut owner) = owner.clone().filter(|owner| owner.release.is_none()) {
            if self.engine.publish(&mut owner).await && next == NextPass::Resync {
                next = NextPass::Retry;
            }
            is_written = self.store_owner(owner, &members).await?;
        }
        if !leaving.is_empty() && !is_written {
            self.engine.kubernetes.confirm_owner(self.stored).await?;
        }
        self.release_members(
            leaving.iter().filter_map(|member| Some((member.object.clone(), member.release.clone()?))).collect(),
        )
        .await;
        if let Some(StatusUpdate { object, release: Some(why), .. }) = &owner {
            self.stored.update(self.release(object, why).await?);
        }

        let running =
            self.stored.owner.as_ref().filter(|owner| !owner.status.requests.is_idle() && self.failed.is_empty());
        if let Some((owner, last_plan)) = running.zip(self.last_plan) {
            let mut last_plans = self.engine.last_plans();
            if last_plans.len() == last_plans.capacity() {
                last_plans.retain(|_, other| other.time.elapsed() < self.engine.pace.resync);
            }
            last_plans.insert(owner.uid().to_owned(), last_plan);
        }
        Ok(if self.failed.is_empty() || matches!(next, NextPass::After(_)) { next } else { NextPass::Retry })
    }

    pub async fn release_members(&mut self, leaving: Vec<(Arc<Object>, Explanation)>) {
        let outcomes: Vec<_> = a_few_at_once(&leaving, |(member, why)| self.release(member, why)).collect().await;
        leaving.iter().zip(outcomes).for_each(|((member, _), outcome)| self.take_in(member, outcome.map(Some)));
    }

    pub async fn release(&self, object: &Object, why: &Explanation) -> Result<Object, KubeError> {
        let stored = self.stored.find(object.uid()).ok_or(KubeError::Stale)?;
        let released = self.engine.kubernetes.set_finalizer(stored, FINALIZER, false).await?;
        self.engine.kubernetes.announce(object, why).await;
        Ok(released)
    }

    fn take_in(&mut self, member: &Object, written: Result<Option<Object>, KubeError>) {
        match written {
            Ok(written) => written.into_iter().for_each(|member| self.stored.update(member)),
            Err(error) => {
                self.failed.insert(member.uid().to_owned());
                if !matches!(error, KubeError::Stale) {
                    tracing::warn!(%error);
                }
            }
        }
    }

    /// Returns whether there was anything to write.
    async fn store_owner(&mut self, mut owner: StatusUpdate, members: &[StatusUpdate]) -> Result<bool, KubeError> {
        owner.status.requests.member_notes = outcome::member_notes(members, self.stored, &owner.status.requests);
        let stored = self.stored.find(owner.object.uid()).ok_or(KubeError::Stale)?;
        if let Some(record) = owner.record.take().filter(|new| stored.annotation(CREATED) != Some(new)) {
            self.stored.update(self.engine.kubernetes.annotate(stored, serde_json::json!({CREATED: record})).await?);
        }
        let written = self.store(owner).await?;
        Ok(written.map(|owner| self.stored.update(owner)).is_some())
    }

    /// Filling in the size is an edit, which brings another pass. The status is left to that, so that no plan id is
    /// shown that is about to change.
    async fn store_member(&self, update: StatusUpdate) -> Result<Option<Object>, KubeError> {
        let stored = self.stored.find(update.object.uid()).ok_or(KubeError::Stale)?;
        if let Some(size) = update.missing_size {
            match self.engine.kubernetes.fill_in_size(stored, size).await {
                Err(error) if error.is_refusal() => tracing::warn!(%error),
                outcome => return outcome.map(|()| None),
            }
        }
        self.store(update).await
    }

    /// Stores a status if it is news, and posts its Events.
    async fn store(&self, update: StatusUpdate) -> Result<Option<Object>, KubeError> {
        let stored = self.stored.find(update.object.uid()).ok_or(KubeError::Stale)?;
        let (status, events) = update.after(stored).report(env::now());
        let Some(written) = self.engine.kubernetes.store(stored, status).await? else {
            return Ok(None);
        };
        for event in &events {
            if matches!(event.reason, Reason::Drifted | Reason::Vanished) {
                self.engine.drift.get_or_create(&[("kind", written.kind.kind.clone())]).inc();
            }
            self.engine.kubernetes.announce(&written, event).await;
        }
        Ok(Some(written))
    }
}
