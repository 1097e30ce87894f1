//! The running operator: watches fill a store and a queue, and the queue starts passes.

mod controller;
mod queue;
mod store;

use std::{sync::Arc, time::Duration};

use crate::{engine::Engine, kinds::cluster::Fold};

/// Reconciles every kind until the future is dropped, which is safe at any point.
pub async fn run(engine: Engine, settle: Duration) {
    controller::run::<Fold>(Arc::new(engine), settle).await;
}
