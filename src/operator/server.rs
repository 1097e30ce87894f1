//! `/healthz`, `/readyz` and `/metrics`.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    routing::get,
};
use tokio::net::TcpListener;

use super::{health::Health, metrics::Metrics};

/// Ready means that every watch works, on a standby too. Live means that none has been down for
/// longer than `patience`.
pub async fn serve(
    listener: TcpListener,
    health: Arc<Health>,
    metrics: Arc<Metrics>,
    patience: Duration,
) -> std::io::Result<()> {
    let probe = |patience| {
        let health = health.clone();
        get(async move || match health.down_for(patience) {
            down if down.is_empty() => (StatusCode::OK, "ok\n".to_owned()),
            down => (StatusCode::SERVICE_UNAVAILABLE, format!("not watching: {}\n", down.join(", "))),
        })
    };
    let open_metrics = [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")];
    let routes = Router::new()
        .route("/healthz", probe(patience))
        .route("/readyz", probe(Duration::ZERO))
        .route("/metrics", get(async move || (open_metrics, metrics.render())));
    tracing::info!(address = %listener.local_addr()?, "serving health and metrics");
    axum::serve(listener, routes).await
}
