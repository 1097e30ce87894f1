//! A pass's look at the cloud. The operation is read first and then the resource, so that the read is never older than the
//! last request.

use std::sync::Arc;

use serde_json::Value;
use tokio::time::Instant;

use crate::{
    engine::{
        io::context::{Access, LastPlan, Pass},
        model::{json, object::Object},
        plan::{
            next_pass::CORDON_POLL,
            ownership::{self, Ownership},
            request::state::RequestState,
            snapshot::{Finished, Observation},
        },
    },
    env,
    gcp::{self, OperationState},
};

impl Pass<'_> {
    /// An observation of no more than the operation that is being followed, if there is one.
    pub async fn poll(
        &self,
        Access { cloud, subject, .. }: &Access,
        owner: &Object,
    ) -> Result<Observation, gcp::Error> {
        let (mut seen, record) = (Observation::of(None, env::now()), &owner.status.requests);
        if let Some(followed) = &record.operation {
            let target =
                record.attempt.as_ref().filter(|attempt| attempt.accepted).and_then(|attempt| attempt.target.as_ref());
            let target = target.and_then(|other| self.kind.other_name(other));
            match cloud.operation(target.as_ref().unwrap_or(&subject.name), &followed.name).await? {
                Some(operation) if operation.is_running() => seen.latest = Some(operation),
                ended => seen.finished = Some(Finished(ended)),
            }
        }
        Ok(seen)
    }

    /// Adds the resource to what a poll has `seen`, and any operation that the record doesn't know of.
    pub async fn observe(
        &mut self,
        access: &Access,
        owner: &Object,
        mut seen: Observation,
    ) -> Result<Observation, gcp::Error> {
        let (cloud, name, record) = (&access.cloud, &access.subject.name, &owner.status.requests);
        if seen.latest.is_none() && (RequestState::of(record).unanswered().is_some() || record.late_until.is_some()) {
            seen.latest = cloud.latest_operation(name).await?;
        }
        let mut resource = cloud.get(name).await?;
        let is_running = |seen: &Observation| seen.latest.as_ref().is_some_and(gcp::Operation::is_running);
        if resource.as_ref().is_some_and(|found| (name.api.is_busy)(found) && access.concerns(owner, found))
            && !is_running(&seen)
        {
            seen.latest = cloud.latest_operation(name).await?;
            if !is_running(&seen) {
                // Either the resource's word that it is busy means nothing, or an operation ended after the first read.
                resource = cloud.get(name).await?;
            }
        }
        let finished = seen.finished.iter_mut().filter_map(|Finished(operation)| operation.as_mut());
        for operation in finished.chain(&mut seen.latest) {
            if let OperationState::Failed(error) = &mut operation.outcome {
                error.mask(&self.kind.redaction(self.stored, resource.as_ref()));
            }
        }
        self.last_plan = Some(LastPlan { time: Instant::now(), edits: self.edits() });
        Ok(Observation { resource: resource.map(Arc::new), ..seen })
    }

    /// While an operation runs, most passes only poll it. A plan is made after an edit, at each resync, for a member's first
    /// status, often while nodes are cordoned, and whenever a deletion or a withdrawal may cancel the operation.
    pub fn is_plan_due(&self, owner: &Object) -> bool {
        let state = RequestState::of(&owner.status.requests);
        let resync = self.engine.pace.resync;
        let period = if owner.status.requests.cordons.is_empty() { resync } else { resync.min(CORDON_POLL) };
        let is_fresh = |last: &LastPlan| last.time.elapsed() < period && last.edits == self.edits();
        let may_cancel = |object: &Arc<Object>| {
            let sent = state.attempt().and_then(|attempt| attempt.objects.get(&object.key()));
            let is_as_sent = sent == Some(&object.revision());
            let is_the_deletion = is_as_sent && state.attempt().is_some_and(|attempt| attempt.accepted);
            object.is_deleting() && (object.uid() == owner.uid() || sent.is_some()) && !is_the_deletion
                || !is_as_sent && state.scale_ups().iter().any(|resize| resize.object == object.key())
        };
        !self.last_plan.as_ref().is_some_and(is_fresh)
            || self
                .stored
                .members
                .iter()
                .any(|member| member.status.common.observed_generation.is_none_or(|seen| seen < 0))
            || self.stored.objects().any(may_cancel)
    }

    /// Changes with any edit that a plan could depend on.
    fn edits(&self) -> String {
        json::digest(
            &self.family().objects().map(|object| (object.revision(), &object.meta.annotations)).collect::<Vec<_>>(),
            16,
        )
    }
}

impl Access {
    /// Whether a resource's operations are worth reading.
    fn concerns(&self, owner: &Object, resource: &Value) -> bool {
        let found = self.subject.installation.mark_found(owner, &self.subject.name, resource);
        let ownership = ownership::by_mark(owner, &self.subject.mark, found.as_deref(), None);
        !owner.settings.manages() || !matches!(ownership, Ownership::Foreign(_))
    }
}
