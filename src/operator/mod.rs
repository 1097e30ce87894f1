//! The running operator: watches fill a store and a queue, and while it leads, the queue starts passes.

mod account;
mod controller;
mod drift;
mod health;
mod leader;
mod metrics;
mod providers;
mod queue;
mod server;
mod signals;
mod store;
mod summary;
mod watch;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::Result;
use prometheus_client::metrics::family::Family;
use tokio::{net::TcpListener, sync::watch::Sender};

use self::{controller::Controller, health::Health, leader::Election, metrics::Metrics, store::Store, watch::Watcher};
use crate::{
    engine::{
        io::{context::Engine, identity::Identities, kubernetes::Kubernetes, slots::RecheckSlots},
        plan::{next_pass::Pace, ownership::Installation},
    },
    gcp::{self, Leadership},
    kinds::KINDS,
};

pub use self::{account::Account, watch::patience};

/// How long running passes get to end at shutdown. Cutting one short is safe, only wasteful.
const GRACE: Duration = Duration::from_secs(20);

/// All that the operator has of the world outside. The simulator hands it others.
pub struct Ports {
    pub kubernetes: kube::Client,
    /// A client of its own, as only a watch can be timed by its silence.
    pub watches: kube::Client,
    /// It has two ports: one for calls to APIs, and a shell for commands on VMs.
    pub cloud: gcp::Client,
}

/// The flags of `hypercompute run`.
pub struct Options {
    pub namespaces: Vec<String>,
    pub own_namespace: String,
    pub installation: Installation,
    pub pace: Pace,
    pub settle: Duration,
    pub drift_check: Duration,
    /// `None` if no other operator can exist, as in a simulation.
    pub lease: Option<LeaseOptions>,
}

pub struct LeaseOptions {
    pub name: String,
    /// Unique to this process.
    pub holder: String,
    pub duration: Duration,
    /// Whether this is the only replica, which need not wait for the process before it.
    pub is_alone: bool,
    /// `None` outside a pod.
    pub account: Option<Account>,
}

pub struct Operator {
    engine: Arc<Engine>,
    watcher: Watcher,
    stores: Vec<Arc<Mutex<Store>>>,
    health: Arc<Health>,
    metrics: Arc<Metrics>,
    settle: Duration,
    drift_check: Duration,
    election: Option<Election>,
    /// Tells the cloud client how long it may go on.
    leadership: Sender<Leadership>,
}

impl Operator {
    pub fn new(Ports { kubernetes, watches, cloud }: Ports, options: Options) -> Self {
        let Options { namespaces, own_namespace, installation, pace, settle, drift_check, lease } = options;
        let leadership = Sender::new(if lease.is_some() { Leadership::Over } else { Leadership::Unlimited });
        let election = lease.map(|LeaseOptions { name, holder, duration, is_alone, account }| Election {
            client: kubernetes.clone(),
            namespace: own_namespace.clone(),
            lease: name,
            identity: holder,
            duration,
            served: namespaces.clone(),
            is_alone,
            account,
        });
        let engine = Arc::new(Engine {
            kubernetes: Kubernetes::new(kubernetes, namespaces),
            identities: Identities::new(cloud.while_leading(leadership.subscribe()), own_namespace),
            installation,
            home: tokio::sync::OnceCell::new(),
            pace,
            recheck_slots: RecheckSlots::default(),
            drift: Family::default(),
            last_plans: Mutex::default(),
        });
        let health = Arc::new(Health::new());
        let stores: Vec<_> =
            KINDS.iter().map(|any_kind| Arc::new(Mutex::new(Store::new((any_kind.info.kinds)())))).collect();
        let metrics = Arc::new(Metrics::new(&engine, stores.clone(), leadership.subscribe()));
        Self {
            watcher: Watcher::new(watches, pace.resync, health.clone()),
            engine,
            stores,
            health,
            metrics,
            settle,
            drift_check,
            election,
            leadership,
        }
    }

    /// Serves /healthz, /readyz and /metrics until the listener fails.
    pub async fn serve(&self, listener: TcpListener) -> Result<()> {
        let serve = server::serve(listener, self.health.clone(), self.metrics.clone(), self.engine.pace.resync * 2);
        let Some(election) = &self.election else {
            self.health.set_lease_problem(None);
            return Ok(serve.await?);
        };
        tokio::select! {
            served = serve => Ok(served?),
            never = election.rehearse(&self.health) => match never {},
        }
    }

    /// Runs until `stop` resolves, then lets passes end and hands the lease on.
    pub async fn run(&self, stop: impl Future<Output = ()>) {
        let Self { engine, watcher, stores, metrics, election, leadership, .. } = self;
        let (stopping, referents) = (Sender::new(false), tokio::sync::broadcast::Sender::new(1024));

        let controllers = KINDS.iter().zip(stores).map(|(any_kind, store)| {
            let (engine, store, metrics) = (engine.clone(), store.clone(), metrics.clone());
            let (settle, drift_check, referents) = (self.settle, self.drift_check, referents.clone());
            Controller { engine, any_kind, store, metrics, settle, drift_check, referents }.run(
                watcher,
                leadership.subscribe(),
                stopping.subscribe(),
            )
        });
        let controllers = futures::future::join_all(controllers);
        let owners = KINDS.iter().map(|any_kind| (any_kind.info.kinds)().owner).collect();
        let providers = providers::run(engine, watcher, owners, leadership.subscribe());
        let campaign = async {
            match election {
                Some(election) => election.campaign(leadership).await,
                None => std::future::pending().await,
            }
        };
        let shutdown = async {
            stop.await;
            tracing::info!("stopping");
            stopping.send_replace(true);
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            biased;
            _ = controllers => {}
            () = providers => {}
            () = campaign => {}
            () = shutdown => {}
        }
        leadership.send_replace(Leadership::Over);
        if let Some(election) = election {
            election.resign().await;
        }
    }
}

/// No lock here is held over anything that could leave its data half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
