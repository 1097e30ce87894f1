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

pub use leader::Election;
use tokio::{net::TcpListener, sync::watch::Sender};

use self::{controller::Controller, health::Health, metrics::Metrics, store::Store, watch::Watcher};
use crate::{engine::Engine, gcp::Term, kinds::PROFILES};

/// How long running passes get to end at shutdown. Cutting one short is safe, only wasteful.
const GRACE: Duration = Duration::from_secs(20);

pub struct Operator {
    pub engine: Engine,
    pub kube: kube::Config,
    pub listener: TcpListener,
    pub settle: Duration,
    /// `None` if this is the only replica.
    pub election: Option<Election>,
    /// Tells the cloud client how long it may go on.
    pub term: Sender<Term>,
}

impl Operator {
    /// Runs until `stop` resolves, then lets passes end and hands the lease on.
    pub async fn run(self, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        let Self { engine, kube, listener, settle, election, term } = self;
        let (engine, health) = (Arc::new(engine), Arc::new(Health::default()));
        let watcher = Watcher::new(kube, engine.resync, health.clone())?;
        let stores = PROFILES.each_ref().map(|profile| Arc::new(Mutex::new(Store::new((profile.kinds)()))));
        let metrics = Arc::new(Metrics::new(&engine, stores.to_vec(), term.subscribe()));
        let stopping = Sender::new(false);

        let controllers = PROFILES.iter().zip(stores).map(|(profile, store)| {
            let controller = Controller { engine: engine.clone(), profile, store, metrics: metrics.clone(), settle };
            controller.run(&watcher, term.subscribe(), stopping.subscribe())
        });
        let controllers = futures::future::join_all(controllers);
        let owners = PROFILES.iter().map(|profile| (profile.kinds)().owner).collect();
        let providers = providers::run(&engine, &watcher, owners, term.subscribe());
        let campaign = async {
            match &election {
                Some(election) => election.campaign(&term).await,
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
            served = server::serve(listener, health, metrics, engine.resync * 2) => served?,
            _ = controllers => {}
            () = providers => {}
            () = campaign => {}
            () = shutdown => {}
        }
        term.send_replace(Term::Over);
        if let Some(election) = election {
            election.resign().await;
        }
        Ok(())
    }
}

/// No lock here is held over anything that could leave its data half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
