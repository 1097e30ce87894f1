//! Just before a step, reads again whatever it rests on and may have grown old. Google has no etag and
//! no drain, so this is all that keeps a request from undoing an edit or killing a new job.

use std::{collections::BTreeSet, time::Duration};

use tokio::time::Instant;

use crate::engine::{
    io::{
        context::{Pass, Target, Trouble},
        kubernetes::KubeError,
        observe::Seen,
        reads,
    },
    model::{family::Family, object::Object},
    plan::{
        decision::{Call, Decision, Step},
        fingerprint,
        request::RequestState,
    },
};

/// A read that is older than this is made again.
const FRESH: Duration = Duration::from_secs(2);
/// How long after the oldest of these reads a request may still leave.
const GRACE: Duration = Duration::from_secs(5);

/// With the time by which the request has to leave.
pub enum Recheck {
    Unchanged(Instant),
    /// The plan has to be made again, from what `Seen` now holds.
    Changed(Instant),
    /// The resource, the owner or a ProviderConfig is not what the pass began with.
    Overtaken,
}

impl Pass<'_> {
    /// The owner counts as read if it `is_written`, since that write was guarded by its version.
    pub async fn recheck(
        &mut self,
        target: &Target,
        seen: &mut Seen,
        decision: &Decision,
        is_written: bool,
    ) -> Result<Recheck, Trouble> {
        let is_harmless = decision.step.as_ref().is_some_and(|step| step.is_harmless);
        let is_cancel = matches!(decision.step, Some(Step { call: Call::Cancel(_), .. }));
        let mut is_changed = false;
        if is_harmless {
            let carried = decision.attempt().map(|attempt| attempt.objects).unwrap_or_default();
            // Giving a member the finalizer was a guarded write too, so it counts as a read for as long as one does.
            let is_just_held = |member: &Object| self.held_at.get(member.uid()).is_some_and(|at| at.elapsed() < GRACE);
            let is_unread = |object: &Object| {
                if object.kind == self.stored.kinds.owner {
                    return !is_written;
                }
                carried.contains_key(&object.title()) && !is_just_held(object)
            };
            let live = self.engine.kubernetes.read_again(self.stored, is_unread).await?;
            // An edit can wait for the next request, but what is made for an object that has gone would leak.
            let matters = |old: &Object, new: Option<&Object>| {
                carried.contains_key(&old.title()) && !new.is_some_and(Object::has_finalizer)
            };
            let Some(changed) = self.take_in_live(seen, live, Some(&matters))? else {
                return Ok(Recheck::Overtaken);
            };
            is_changed = changed;
        } else if seen.listed_at.elapsed() > FRESH
            && let Some(owner) = &seen.family.owner
        {
            (seen.planner, seen.listed) = reads::extra(self.kind, &target.cloud, owner, seen.resource.as_deref()).await;
            (seen.listed_at, is_changed) = (Instant::now(), true);
        }

        // The attempt is stored by now. So of a request that attaches storage and one that deletes it, at least one sees the other.
        let relied_on: BTreeSet<_> = seen.lookups.made().filter(|lookup| lookup.is_rechecked()).cloned().collect();
        self.look_up(target, &relied_on, &mut seen.lookups).await;
        let looked_up_at = Instant::now();
        is_changed |= !relied_on.is_empty();

        // A create can't overwrite anything, and a resource changes by itself while its operation runs.
        let can_overwrite = seen.resource.is_some() && !is_cancel && RequestState::of(&seen.requests).can_trust_reads();
        if can_overwrite && seen.read_at.elapsed() > FRESH {
            let (before, api) = (decision.attempt().and_then(|attempt| attempt.before), target.name.api);
            let had_versions = !std::mem::take(&mut seen.versions).is_empty();
            let versions = async {
                if had_versions {
                    reads::read_all_versions(&target.cloud, &target.name, &mut seen.versions).await;
                }
            };
            let (resource, ()) = futures::join!(target.cloud.get(&target.name), versions);
            let resource = resource?;
            if !fingerprint::is_resource(before.as_ref(), resource.as_ref(), api) {
                return Ok(Recheck::Overtaken);
            }
            (seen.read_at, is_changed) = (Instant::now(), is_changed || had_versions);
        }
        let mut oldest = if can_overwrite { seen.read_at } else { Instant::now() };

        if !is_harmless {
            oldest = if relied_on.is_empty() { oldest } else { oldest.min(looked_up_at) };
            let kills_jobs = decision.attempt().is_some_and(|attempt| !attempt.affected.at_stake.is_empty());
            oldest = oldest.min(if kills_jobs { seen.listed_at } else { Instant::now() });
            let engine = self.engine;
            let (live, configs) =
                futures::join!(engine.kubernetes.read_family(self.stored), engine.kubernetes.config_revisions());
            let (Some(changed), true) = (self.take_in_live(seen, live?, None)?, Some(configs?) == target.configs)
            else {
                return Ok(Recheck::Overtaken);
            };
            is_changed |= changed;
        }
        Ok(if is_changed { Recheck::Changed(oldest + GRACE) } else { Recheck::Unchanged(oldest + GRACE) })
    }

    /// Takes in the members that a `live` read shows to have changed: in any way, or in a way that `matters`.
    /// Returns whether there are any, or `None` if the owner has changed.
    fn take_in_live(
        &mut self,
        seen: &mut Seen,
        live: Family,
        matters: Option<&Matters<'_>>,
    ) -> Result<Option<bool>, KubeError> {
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
        let mut is_changed = false;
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
            is_changed = true;
            let remembered = seen.family.find(&uid).map(|member| member.status.clone());
            self.stored.members.retain(|member| member.uid() != uid);
            seen.family.members.retain(|member| member.uid() != uid);
            self.stored.members.extend(new.cloned());
            // The plan rested on a memory that another leader has moved on from.
            if old.as_ref().zip(new).is_some_and(|(old, new)| old.status != new.status) {
                return Err(KubeError::Stale);
            }
            if let Some(new) =
                new.filter(|new| !new.is_released() && !live.is_orphaning(new) && !self.orphans.contains(&uid))
            {
                seen.changed.insert(new.title());
                seen.family.members.push(
                    Object { status: remembered.unwrap_or_else(|| new.status.clone()), ..(**new).clone() }.into(),
                );
            }
        }
        Ok(Some(is_changed))
    }
}

/// Whether the difference between a member as it was and as it is now, if it still is, matters to a request.
type Matters<'a> = dyn Fn(&Object, Option<&Object>) -> bool + Sync + 'a;
