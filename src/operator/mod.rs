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
use crate::{
    engine::{Engine, Kind},
    gcp::Term,
    kinds::cluster::Fold,
};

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
        let store = Arc::new(Mutex::new(Store::new(Fold::kinds())));
        let metrics = Arc::new(Metrics::new(&engine, vec![store.clone()], term.subscribe()));
        let stopping = Sender::new(false);

        let controller = Controller { engine: engine.clone(), store, metrics: metrics.clone(), settle };
        let controller = controller.run::<Fold>(&watcher, term.subscribe(), stopping.subscribe());
        let providers = providers::run(&engine, &watcher, vec![Fold::kinds().owner], term.subscribe());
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
            () = controller => {}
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
