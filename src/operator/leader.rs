//! Leader election on a Lease.
//!
//! A leader's term ends two thirds of the lease after it *began* its last good renewal. A rival
//! takes over a whole lease after it *first saw* that renewal. Both are measured on the monotonic
//! clock, so the leader has stopped by then whatever the machines' clocks say.

use std::time::Duration;

use k8s_openapi::{api::coordination::v1::Lease, apimachinery::pkg::apis::meta::v1::MicroTime};
use kube::{Api, api::PostParams};
use tokio::{
    sync::watch::{Receiver, Sender},
    time::{Instant, sleep, sleep_until, timeout},
};

use crate::{env, gcp::Leadership};

pub struct Election {
    pub api: Api<Lease>,
    pub lease: String,
    /// Unique to this process.
    pub identity: String,
    pub duration: Duration,
}

/// A rival's renewal, by `resourceVersion`, and when it was first seen.
type Sighting = Option<(Option<String>, Instant)>;

impl Election {
    /// Takes the lease when it can and renews it, keeping `term` true. It never returns.
    pub(super) async fn campaign(&self, leadership: &Sender<Leadership>) {
        let mut sighting = None;
        loop {
            let began = Instant::now();
            match timeout(self.duration / 3, self.try_to_hold(&mut sighting)).await {
                Ok(Ok(true)) => {
                    if !leadership.send_replace(Leadership::Until(began + self.duration * 2 / 3)).is_running() {
                        tracing::info!(lease = self.lease, "leading");
                    }
                }
                Ok(Ok(false)) => drop(leadership.send_replace(Leadership::Over)),
                Ok(Err(kube::Error::Api(status))) if status.code == 409 => {}
                Ok(Err(error)) => tracing::warn!(lease = self.lease, %error, "can't reach the lease"),
                Err(_) => tracing::warn!(lease = self.lease, "can't reach the lease: no answer"),
            }
            sleep(self.duration / 8).await;
        }
    }

    async fn try_to_hold(&self, sighting: &mut Sighting) -> kube::Result<bool> {
        let found = self.api.get_opt(&self.lease).await?;
        let mut lease = found.clone().unwrap_or_default();
        let spec = lease.spec.get_or_insert_default();
        let holder = spec.holder_identity.replace(self.identity.clone());
        // A lease that is deleted under its holder is waited out like any other.
        let rival_may_lead =
            holder.as_ref().map_or(found.is_none() && sighting.is_some(), |holder| *holder != self.identity);
        if rival_may_lead {
            let version = &lease.metadata.resource_version;
            sighting.take_if(|(seen, _)| seen != version);
            let (_, since) = sighting.get_or_insert_with(|| (version.clone(), Instant::now()));
            let theirs = spec.lease_duration_seconds.map(|seconds| Duration::from_secs(seconds.unsigned_abs().into()));
            if since.elapsed() < theirs.unwrap_or(self.duration) {
                return Ok(false);
            }
        }

        spec.renew_time = Some(MicroTime(env::now()));
        spec.lease_duration_seconds = i32::try_from(self.duration.as_millis().div_ceil(1000)).ok();
        if holder.as_ref() != Some(&self.identity) {
            spec.acquire_time.clone_from(&spec.renew_time);
            spec.lease_transitions = Some(spec.lease_transitions.map_or(0, |count| count.saturating_add(1)));
        }
        lease.metadata.name = Some(self.lease.clone());
        match found {
            Some(_) => self.api.replace(&self.lease, &PostParams::default(), &lease).await?,
            None => self.api.create(&PostParams::default(), &lease).await?,
        };
        *sighting = None;
        Ok(true)
    }

    /// Frees the lease if it is ours, so that a standby needn't wait it out.
    pub(super) async fn resign(&self) {
        let resign = async {
            let mut lease = self.api.get(&self.lease).await?;
            if lease.spec.get_or_insert_default().holder_identity.take().as_ref() == Some(&self.identity) {
                self.api.replace(&self.lease, &PostParams::default(), &lease).await?;
            }
            kube::Result::<()>::Ok(())
        };
        if !matches!(timeout(self.duration / 3, resign).await, Ok(Ok(()))) {
            tracing::warn!(lease = self.lease, "can't free the lease; it will run out");
        }
    }
}

/// Resolves once the term is running, or once it is not.
pub async fn until(leadership: &mut Receiver<Leadership>, running: bool) {
    loop {
        let now = *leadership.borrow_and_update();
        if now.is_running() == running {
            return;
        }
        let lapse = async {
            match now {
                Leadership::Until(end) if !running => sleep_until(end).await,
                _ => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            Ok(()) = leadership.changed() => {}
            () = lapse => tracing::warn!("no longer leading, as the lease could not be renewed"),
        }
    }
}
