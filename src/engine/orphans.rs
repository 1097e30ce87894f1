//! Lets go of the objects whose deletion isn't meant to reach the cloud. Nothing that the cloud does
//! or fails to do can hold these up.

use std::{collections::BTreeSet, time::Duration};

use super::{Engine, Family, KubeError, Object, pass::Target, send::Sender};
use crate::api::{
    common::{DeletionPolicy, Mode},
    reason::Reason,
};

/// How long an orphaning waits for the cloud to take the owner mark off.
const UNMARK_TIMEOUT: Duration = Duration::from_secs(10);

impl Engine {
    pub(super) async fn release_orphans(&self, family: &mut Family, target: Option<&Target>) -> Result<(), KubeError> {
        let leaving =
            family.members.iter().chain(&family.owner).filter(|object| object.is_deleting() && object.has_finalizer());
        let leaving: Vec<_> = leaving.cloned().collect();
        let mut uninstalled = BTreeSet::new();
        for kind in family.kinds.all().filter(|kind| leaving.iter().any(|object| object.kind == **kind)) {
            if self.kubernetes.is_being_uninstalled(kind).await? {
                uninstalled.insert(kind.kind.clone());
            }
        }

        let inherited = family.owner.as_ref().and_then(|owner| owner.deletion_policy());
        for object in leaving {
            let why = if uninstalled.contains(&object.kind.kind) {
                "Its CRD is being deleted, so the cloud is left as it is."
            } else if target.is_some_and(|target| target.spec.mode == Mode::Observe) {
                "The mode is Observe, so the cloud is left as it is."
            } else if object.deletion_policy().or(inherited) != Some(DeletionPolicy::Orphan) {
                continue;
            } else if object.kind != family.kinds.owner {
                "Orphaned: its entry stays in the cloud."
            } else if self.unmark(&object, target).await {
                "Orphaned: the resource stays in the cloud, free to be adopted."
            } else {
                "Orphaned: the resource stays in the cloud, and still has this object's owner mark."
            };
            self.release(family, &object, &Reason::Released.because(why)).await?;
        }
        Ok(())
    }

    async fn unmark(&self, owner: &Object, target: Option<&Target>) -> bool {
        let Some(Target { spec, name, mark, cloud: Ok(cloud), .. }) = target else {
            return false;
        };
        // An update now could collide with a running one, or complete a failed one.
        let ledger = &owner.status.ledger;
        if spec.paused || ledger.attempt.is_some() || ledger.unconfirmed.is_some() {
            return false;
        }
        let sender = Sender { cloud, name, clock: self.clock() };
        matches!(tokio::time::timeout(UNMARK_TIMEOUT, sender.unmark(mark)).await, Ok(Ok(true)))
    }
}
