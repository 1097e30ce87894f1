//! The running operator: watches fill a store and a queue, and while it leads, the queue starts passes.

mod controller;
mod health;
mod leader;
mod metrics;
mod providers;
mod queue;
mod server;
mod store;
mod watch;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::Result;
use prometheus_client::metrics::family::Family;
use tokio::{net::TcpListener, sync::watch::Sender};

pub use self::watch::patience;
use self::{controller::Controller, health::Health, leader::Election, metrics::Metrics, store::Store, watch::Watcher};
use crate::{
    engine::{Engine, Identities, Kubernetes, Listings},
    gcp::{self, Term},
    kinds::PROFILES,
};

/// How long running passes get to end at shutdown. Cutting one short is safe, only wasteful.
const GRACE: Duration = Duration::from_secs(20);

/// All that the operator has of the world outside. The simulator hands it others.
pub struct Ports {
    pub kubernetes: kube::Client,
    /// A client of its own, as only a watch can be timed by its silence.
    pub watches: kube::Client,
    pub cloud: gcp::Client,
}

/// The flags of `hypercompute run`.
pub struct Options {
    pub namespaces: Vec<String>,
    pub own_namespace: String,
    pub installation: String,
    pub resync: Duration,
    pub settle: Duration,
    /// `None` if this is the only replica.
    pub lease: Option<LeaseOptions>,
}

pub struct LeaseOptions {
    pub name: String,
    /// Unique to this process.
    pub holder: String,
    pub duration: Duration,
}

pub struct Operator {
    engine: Arc<Engine>,
    watcher: Watcher,
    stores: Vec<Arc<Mutex<Store>>>,
    health: Arc<Health>,
    metrics: Arc<Metrics>,
    settle: Duration,
    election: Option<Election>,
    /// Tells the cloud client how long it may go on.
    term: Sender<Term>,
}

impl Operator {
    pub fn new(Ports { kubernetes, watches, cloud }: Ports, options: Options) -> Self {
        let Options { namespaces, own_namespace, installation, resync, settle, lease } = options;
        let term = Sender::new(if lease.is_some() { Term::Over } else { Term::Unlimited });
        let election = lease.map(|LeaseOptions { name, holder, duration }| Election {
            api: kube::Api::namespaced(kubernetes.clone(), &own_namespace),
            lease: name,
            identity: holder,
            duration,
        });
        let engine = Arc::new(Engine {
            kubernetes: Kubernetes { client: kubernetes, namespaces },
            identities: Identities::new(cloud.while_leading(term.subscribe()), own_namespace),
            installation,
            resync,
            listings: Listings::default(),
            drift: Family::default(),
        });
        let health = Arc::new(Health::default());
        let stores: Vec<_> =
            PROFILES.iter().map(|profile| Arc::new(Mutex::new(Store::new((profile.kinds)())))).collect();
        let metrics = Arc::new(Metrics::new(&engine, stores.clone(), term.subscribe()));
        Self {
            watcher: Watcher::new(watches, resync, health.clone()),
            engine,
            stores,
            health,
            metrics,
            settle,
            election,
            term,
        }
    }

    /// Serves /healthz, /readyz and /metrics until the listener fails.
    pub async fn serve(&self, listener: TcpListener) -> Result<()> {
        Ok(server::serve(listener, self.health.clone(), self.metrics.clone(), self.engine.resync * 2).await?)
    }

    /// Runs until `stop` resolves, then lets passes end and hands the lease on.
    pub async fn run(&self, stop: impl Future<Output = ()>) {
        let Self { engine, watcher, stores, metrics, settle, election, term, .. } = self;
        let stopping = Sender::new(false);

        let controllers = PROFILES.iter().zip(stores).map(|(profile, store)| {
            let (engine, store, metrics) = (engine.clone(), store.clone(), metrics.clone());
            Controller { engine, profile, store, metrics, settle: *settle }.run(
                watcher,
                term.subscribe(),
                stopping.subscribe(),
            )
        });
        let controllers = futures::future::join_all(controllers);
        let owners = PROFILES.iter().map(|profile| (profile.kinds)().owner).collect();
        let providers = providers::run(engine, watcher, owners, term.subscribe());
        let campaign = async {
            match election {
                Some(election) => election.campaign(term).await,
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
        term.send_replace(Term::Over);
        if let Some(election) = election {
            election.resign().await;
        }
    }
}

/// No lock here is held over anything that could leave its data half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
