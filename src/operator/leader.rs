//! Leader election on a Lease.
//!
//! A leader's term ends two thirds of the lease after it *began* its last good renewal. A rival
//! takes over a whole lease after it *first saw* that renewal. Both are measured on the monotonic
//! clock, so the leader has stopped by then whatever the machines' clocks say.
//!
//! Operators that were started in different ways have different Leases. So before one begins to lead, it also waits out
//! every other Lease that covers one of its namespaces. It looks again once it holds its own, so that of two that begin
//! together, at least one sees the other.

use std::{collections::BTreeMap, convert::Infallible, time::Duration};

use k8s_openapi::{api::coordination::v1::Lease, apimachinery::pkg::apis::meta::v1::MicroTime};
use kube::{
    Api, ResourceExt,
    api::{ListParams, PostParams},
};
use tokio::{
    sync::watch::{Receiver, Sender},
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{account::Account, health::Health};
use crate::{api::LEASE_LABEL, env, gcp::Leadership};

/// The value of `LEASE_LABEL`.
const PURPOSE: &str = "leader";
/// On a Lease: the namespaces that its holder serves, with commas between them. Empty is all.
const SERVED: &str = "hypercompute.dev/namespaces";
/// How a holder's name ends if it has leader election turned off.
const ALONE: &str = "_alone";
/// How often a replica that may use the Lease makes sure that it still may.
const RECHECK: Duration = Duration::from_mins(1);

pub struct Election {
    pub client: kube::Client,
    pub namespace: String,
    pub lease: String,
    /// Unique to this process.
    pub identity: String,
    pub duration: Duration,
    /// All if empty.
    pub served: Vec<String>,
    /// An only replica takes over at once from another such, and leads until it sees its Lease taken.
    pub is_alone: bool,
    pub account: Option<Account>,
}

/// A rival's renewal, by `resourceVersion`, and when it was first seen.
type Sighting = Option<(Option<String>, Instant)>;

#[derive(Default)]
struct Campaign {
    own_lease: Sighting,
    /// By namespace and name.
    other_leases: BTreeMap<String, Sighting>,
    has_led: bool,
    /// The other Lease that was last reported as being in the way.
    in_the_way: Option<String>,
}

impl Election {
    /// Takes the lease when it can and renews it, keeping `term` true. It never returns.
    pub(super) async fn campaign(&self, leadership: &Sender<Leadership>) {
        let mut campaign = Campaign::default();
        loop {
            let (began, is_leading) = (Instant::now(), leadership.borrow().is_running());
            match timeout(self.duration / 3, self.try_to_lead(&mut campaign, is_leading)).await {
                Ok(Ok(true)) => {
                    campaign.has_led = true;
                    let term = if self.is_alone {
                        Leadership::Unlimited
                    } else {
                        Leadership::Until(began + self.duration * 2 / 3)
                    };
                    if !leadership.send_replace(term).is_running() {
                        tracing::info!(lease = self.lease, "leading");
                    }
                }
                Ok(Ok(false)) => drop(leadership.send_replace(Leadership::Over)),
                Ok(Err(kube::Error::Api(status))) if status.code == 409 => {}
                Ok(Err(error)) => {
                    tracing::warn!(lease = self.lease, %error, "can't reach the lease");
                    // If the account is gone, so is the Lease, and the next operator won't wait for this term to end.
                    if !self.is_alone && matches!(&error, kube::Error::Api(status) if [401, 403].contains(&status.code))
                    {
                        leadership.send_replace(Leadership::Over);
                    }
                }
                Err(_) => tracing::warn!(lease = self.lease, "can't reach the lease: no answer"),
            }
            sleep(self.duration / 8).await;
        }
    }

    /// Keeps finding out whether Kubernetes would let this replica lead. A standby writes nothing, so it would not learn
    /// that until the leader was gone. It never returns.
    pub(super) async fn rehearse(&self, health: &Health) -> Infallible {
        loop {
            let mut pause = self.duration / 8;
            match timeout(self.duration, self.dry_run()).await {
                Ok(Ok(())) => {
                    health.set_lease_problem(None);
                    pause = RECHECK;
                }
                Ok(Err(kube::Error::Api(status))) if status.code < 500 && status.code != 429 => {
                    let problem =
                        format!("may not use the Lease {}/{}: {}", self.namespace, self.lease, status.message);
                    tracing::warn!("not ready, as this replica {problem}");
                    health.set_lease_problem(Some(problem));
                }
                // The watches tell whether Kubernetes can be reached.
                _ => {}
            }
            sleep(pause.min(RECHECK)).await;
        }
    }

    async fn dry_run(&self) -> kube::Result<()> {
        Api::<Lease>::all(self.client.clone()).list(&ListParams::default().limit(1)).await?;
        let mut lease = self.api().get_opt(&self.lease).await?.unwrap_or_default();
        self.mark(&mut lease);
        // If the Lease is made after that read, an update with no version is invalid. One with an old version is a conflict.
        lease.metadata.resource_version.get_or_insert_with(|| "1".to_owned());
        // For a Lease that doesn't exist, this takes the rights both to create it and to update it.
        match self.api().replace(&self.lease, &PostParams { dry_run: true, ..PostParams::default() }, &lease).await {
            // The leader has just made or renewed it.
            Err(kube::Error::Api(status)) if status.code == 409 => Ok(()),
            other => other.map(drop),
        }
    }

    fn mark(&self, lease: &mut Lease) {
        lease.metadata.name = Some(self.lease.clone());
        lease.metadata.owner_references =
            self.account.as_ref().and_then(|account| Some(vec![account.as_owner(&self.namespace)?]));
        lease.labels_mut().insert(LEASE_LABEL.to_owned(), PURPOSE.to_owned());
        lease.annotations_mut().insert(SERVED.to_owned(), self.served.join(","));
    }

    fn api(&self) -> Api<Lease> {
        Api::namespaced(self.client.clone(), &self.namespace)
    }

    fn holder(&self) -> String {
        format!("{}{}", self.identity, if self.is_alone { ALONE } else { "" })
    }

    async fn try_to_lead(&self, campaign: &mut Campaign, is_leading: bool) -> kube::Result<bool> {
        // An only replica goes on leading while it can't renew, so another operator may have begun meanwhile.
        if is_leading && !self.is_alone {
            return self.try_to_hold(campaign).await;
        }
        Ok(!self.may_another_lead(campaign).await?
            && self.try_to_hold(campaign).await?
            && (is_leading || !self.may_another_lead(campaign).await?))
    }

    /// Whether a Lease's holder may still count itself the leader.
    fn is_live(&self, lease: &Lease, sighting: &mut Sighting) -> bool {
        let version = &lease.metadata.resource_version;
        sighting.take_if(|(seen, _)| seen != version);
        let (_, since) = sighting.get_or_insert_with(|| (version.clone(), Instant::now()));
        let theirs = lease.spec.as_ref().and_then(|spec| spec.lease_duration_seconds);
        since.elapsed() < theirs.map_or(self.duration, |seconds| Duration::from_secs(seconds.unsigned_abs().into()))
    }

    /// Whether an operator with another Lease serves one of our namespaces.
    async fn may_another_lead(&self, campaign: &mut Campaign) -> kube::Result<bool> {
        let params = ListParams::default().labels(&format!("{LEASE_LABEL}={PURPOSE}"));
        let name_of = |lease: &Lease| format!("{}/{}", lease.namespace().unwrap_or_default(), lease.name_any());
        let leases = Api::<Lease>::all(self.client.clone()).list(&params).await?.items;
        // A Lease that is deleted under its holder is waited out too.
        let deleted = campaign.other_leases.iter().find(|(name, sighting)| {
            sighting.as_ref().is_some_and(|(_, since)| since.elapsed() < self.duration)
                && leases.iter().all(|lease| name_of(lease) != **name)
        });
        let mut in_the_way = deleted.map(|(name, _)| name.clone());
        for lease in leases {
            let name = name_of(&lease);
            let served = lease.annotations().get(SERVED).filter(|served| !served.is_empty() && !self.served.is_empty());
            let overlaps = served
                .is_none_or(|served| served.split(',').any(|theirs| self.served.iter().any(|ours| ours == theirs)));
            // A Lease that was freed a moment ago is about to be taken by its own standby.
            let is_given_up = lease.spec.as_ref().is_none_or(|spec| {
                spec.holder_identity.is_none()
                    && spec.renew_time.as_ref().is_none_or(|time| time.0 + self.duration < env::now())
            });
            if name != format!("{}/{}", self.namespace, self.lease)
                && overlaps
                && !is_given_up
                && self.is_live(&lease, campaign.other_leases.entry(name.clone()).or_default())
            {
                in_the_way = Some(name);
            }
        }
        if let Some(lease) = in_the_way.as_ref().filter(|lease| campaign.in_the_way.as_ref() != Some(lease)) {
            tracing::warn!(lease, "standing by, as another operator serves the same namespaces");
        }
        campaign.in_the_way = in_the_way;
        Ok(campaign.in_the_way.is_some())
    }

    async fn try_to_hold(&self, campaign: &mut Campaign) -> kube::Result<bool> {
        let (api, identity) = (self.api(), self.holder());
        let found = api.get_opt(&self.lease).await?;
        let mut lease = found.clone().unwrap_or_default();
        let holder = lease.spec.get_or_insert_default().holder_identity.replace(identity.clone());
        let rival_may_lead = match &holder {
            Some(holder) if self.is_alone && !campaign.has_led && holder.ends_with(ALONE) => false,
            Some(holder) => *holder != identity,
            // A lease that is deleted under its holder is waited out like any other.
            None => found.is_none() && campaign.own_lease.is_some(),
        };
        if rival_may_lead && self.is_live(&lease, &mut campaign.own_lease) {
            return Ok(false);
        }
        self.mark(&mut lease);
        let spec = lease.spec.get_or_insert_default();
        spec.renew_time = Some(MicroTime(env::now()));
        spec.lease_duration_seconds = i32::try_from(self.duration.as_millis().div_ceil(1000)).ok();
        if holder.as_ref() != Some(&identity) {
            spec.acquire_time.clone_from(&spec.renew_time);
            spec.lease_transitions = Some(spec.lease_transitions.map_or(0, |count| count.saturating_add(1)));
        }
        match found {
            Some(_) => api.replace(&self.lease, &PostParams::default(), &lease).await?,
            None => api.create(&PostParams::default(), &lease).await?,
        };
        campaign.own_lease = None;
        Ok(true)
    }

    /// Frees the lease if it is ours, so that a standby needn't wait it out.
    pub(super) async fn resign(&self) {
        let resign = async {
            loop {
                let mut lease = self.api().get(&self.lease).await?;
                if lease.spec.get_or_insert_default().holder_identity.take() != Some(self.holder()) {
                    return Ok(());
                }
                match self.api().replace(&self.lease, &PostParams::default(), &lease).await {
                    // Our last renewal may arrive after that read.
                    Err(kube::Error::Api(status)) if status.code == 409 => {}
                    other => return other.map(drop),
                }
            }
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
