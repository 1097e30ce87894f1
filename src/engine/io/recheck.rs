//! Just before a step, reads again whatever it rests on and may have grown old. Google has no etag, so only this keeps a
//! request from undoing an edit. Unless the nodes are cordoned, it is also the last look for new jobs.

use std::{collections::BTreeSet, time::Duration};

use futures::future::OptionFuture;
use tokio::time::Instant;

use crate::{
    api::{object_key::ObjectKey, request::Verb},
    engine::{
        io::{
            context::{Access, Pass, Trouble},
            gather::Gatherer,
            kubernetes::KubeError,
        },
        model::{
            family::Family,
            object::Object,
            reads::{Purpose, Read},
        },
        plan::{
            request::{build::Call, older_versions},
            snapshot::Snapshot,
            status::outcome::Outcome,
        },
    },
};

/// A read that is older than this is made again.
const FRESH: Duration = Duration::from_secs(2);
/// How long after the oldest of these reads a request may still leave.
const GRACE: Duration = Duration::from_secs(5);

/// A snapshot, and how old its parts are.
pub struct Gathered<'a> {
    pub snapshot: Snapshot,
    pub gatherer: Gatherer<'a>,
    /// When the resource was read.
    pub read_at: Instant,
}

pub enum Recheck {
    /// The snapshot is up to date, and the plan has to be made again from it.
    Done {
        /// When the request has to have left.
        deadline: Instant,
        /// The members that have been edited since the pass began.
        edited: BTreeSet<ObjectKey>,
    },
    /// The resource, the owner or a ProviderConfig is not what the pass began with.
    Overtaken,
}

impl Gathered<'_> {
    fn made_for(&self, purpose: Purpose) -> BTreeSet<Read> {
        self.snapshot.reads.0.keys().filter(|read| read.purpose() == purpose).cloned().collect()
    }

    fn oldest(&self, purpose: Purpose) -> Option<Instant> {
        self.gatherer.answered.iter().filter(|(read, _)| read.purpose() == purpose).map(|(_, time)| *time).min()
    }

    async fn read_again(&mut self, purpose: Purpose) {
        let reads = self.made_for(purpose);
        self.gatherer.read(&mut self.snapshot, &reads).await;
    }
}

impl Pass<'_> {
    /// The owner counts as read if it `is_written`, since that write was guarded by its version.
    pub async fn recheck(
        &mut self,
        access: &Access,
        gathered: &mut Gathered<'_>,
        outcome: &Outcome,
        is_written: bool,
    ) -> Result<Recheck, Trouble> {
        let (Some(step), attempt) = (&outcome.step, outcome.attempt()) else { return Ok(Recheck::Overtaken) };
        let (mut edited, kills_jobs) =
            (BTreeSet::new(), attempt.is_some_and(|attempt| !attempt.affected.at_stake.is_empty()));
        if kills_jobs && gathered.oldest(Purpose::Cordon).is_some_and(|time| time.elapsed() > FRESH) {
            gathered.read_again(Purpose::Cordon).await;
        }
        if step.is_harmless {
            let is_carried =
                |object: &Object| attempt.is_some_and(|attempt| attempt.objects.contains_key(&object.key()));
            let is_unread =
                |object: &Object| if object.kind == self.stored.kinds.owner { !is_written } else { is_carried(object) };
            let live = self.engine.kubernetes.read_again(self.stored, is_unread).await?;
            // An edit can wait for the next request, but what is made for an object that has gone would leak.
            let matters =
                |old: &Object, new: Option<&Object>| is_carried(old) && !new.is_some_and(Object::has_finalizer);
            let Some(changed) = self.take_in_live(&mut gathered.snapshot.family, live, Some(&matters))? else {
                return Ok(Recheck::Overtaken);
            };
            edited = changed;
        } else if gathered.oldest(Purpose::Workload).is_some_and(|time| time.elapsed() > FRESH) {
            gathered.read_again(Purpose::Workload).await;
        }

        // The attempt is stored by now. So of a request that attaches storage and one that deletes it, at least one sees the other.
        gathered.read_again(Purpose::Guard).await;
        let guards_read_at = Some(Instant::now()).filter(|_| gathered.oldest(Purpose::Guard).is_some());

        // A create can't overwrite anything, and a resource changes by itself while its operation runs.
        let has_operation = outcome.owner.iter().any(|owner| owner.status.requests.operation.is_some());
        let can_overwrite =
            gathered.snapshot.observation.resource.is_some() && !matches!(step.call, Call::Cancel(_)) && !has_operation;
        if can_overwrite && gathered.read_at.elapsed() > FRESH {
            let name = &access.subject.name;
            // The other reads of the resource serve to build an update. A delete doesn't wait for them.
            let is_a_delete = attempt.is_some_and(|attempt| attempt.verb == Verb::Delete);
            let other_reads = OptionFuture::from((!is_a_delete).then(|| gathered.read_again(Purpose::Resource)));
            let (resource, _) = futures::join!(access.cloud.get(name), other_reads);
            let resource = resource?;
            if !attempt.is_some_and(|attempt| older_versions::is_as_before(attempt, resource.as_ref(), name.api)) {
                return Ok(Recheck::Overtaken);
            }
            gathered.read_at = Instant::now();
        }
        let mut oldest = if can_overwrite { gathered.read_at } else { Instant::now() };

        // Before a harmful request the objects are read last, so that an undo or a pause during the reads above still stops it.
        if !step.is_harmless {
            let listed_at = gathered.oldest(Purpose::Workload).filter(|_| kills_jobs);
            oldest = [guards_read_at, listed_at].into_iter().flatten().fold(oldest, Instant::min);
            let kubernetes = &self.engine.kubernetes;
            let (live, configs) = futures::join!(kubernetes.read_family(self.stored), kubernetes.config_revisions());
            let changed = self.take_in_live(&mut gathered.snapshot.family, live?, None)?;
            let (Some(changed), true) = (changed, Some(configs?) == access.configs) else {
                return Ok(Recheck::Overtaken);
            };
            edited = changed;
        }
        Ok(Recheck::Done { deadline: oldest + GRACE, edited })
    }

    /// Takes into the `planned` family the members that a `live` read shows to have changed: in any way, or in a way that
    /// `matters`. Returns those members, or `None` if the owner has changed.
    fn take_in_live(
        &mut self,
        planned: &mut Family,
        live: Family,
        matters: Option<&Matters<'_>>,
    ) -> Result<Option<BTreeSet<ObjectKey>>, KubeError> {
        let (Some(old), Some(new)) = (self.stored.owner.clone(), &live.owner) else {
            return Err(KubeError::Stale);
        };
        if old.meta.resource_version != new.meta.resource_version {
            if old.uid() != new.uid() || old.status != new.status {
                return Err(KubeError::Stale);
            }
            // Only so that the attempt can be taken back.
            self.stored.owner = live.owner;
            return Ok(None);
        }
        let is_edited = |old: &Object, new: Option<&Object>| {
            new.is_none_or(|new| new.meta.resource_version != old.meta.resource_version)
        };
        let uids: BTreeSet<_> =
            self.stored.members.iter().chain(&live.members).map(|member| member.uid().to_owned()).collect();
        let mut changed = BTreeSet::new();
        for uid in uids {
            let (old, new) = (self.stored.find(&uid).cloned(), live.find(&uid));
            let counts = match (&old, matters) {
                (Some(old), _) if old.is_released() => false,
                (Some(old), _) => matters.unwrap_or(&is_edited)(old, new.map(|new| &**new)),
                (None, _) => matters.is_none(),
            };
            if !counts {
                continue;
            }
            changed.extend(old.iter().chain(new).map(|member| member.key()));
            let remembered = planned.find(&uid).map(|member| member.status.clone());
            self.stored.members.retain(|member| member.uid() != uid);
            planned.members.retain(|member| member.uid() != uid);
            self.stored.members.extend(new.cloned());
            // The plan rested on a memory that another leader has moved on from.
            if old.as_ref().zip(new).is_some_and(|(old, new)| old.status != new.status) {
                return Err(KubeError::Stale);
            }
            if let Some(new) =
                new.filter(|new| !new.is_released() && live.why_let_go(new).is_none() && !self.orphans.contains(&uid))
            {
                planned.members.push(
                    Object { status: remembered.unwrap_or_else(|| new.status.clone()), ..(**new).clone() }.into(),
                );
            }
        }
        Ok(Some(changed))
    }
}

/// Whether the difference between a member as it was and as it is now, if it still is, matters to a request.
type Matters<'a> = dyn Fn(&Object, Option<&Object>) -> bool + Sync + 'a;
