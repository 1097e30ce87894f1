//! `hypercompute run`

use std::{io::IsTerminal, time::Duration};

use anyhow::Context;
use clap::builder::NonEmptyStringValueParser;
use tracing_subscriber::EnvFilter;

use crate::{
    engine::{Engine, Kubernetes},
    gcp::{self, Auth, Endpoint},
    operator,
};

#[derive(clap::Args)]
pub struct Args {
    /// Where Google's APIs are; {service} stands for each API's name
    #[arg(
        long,
        env = "HYPERCOMPUTE_CLOUD_ENDPOINT",
        default_value = "https://{service}.googleapis.com",
        value_name = "URL"
    )]
    cloud_endpoint: Endpoint,
    /// Send no credentials, as for the emulator
    #[arg(long, env = "HYPERCOMPUTE_NO_AUTH")]
    no_auth: bool,
    /// The namespaces to serve, separated by commas [default: all]
    #[arg(long, env = "HYPERCOMPUTE_NAMESPACES", value_delimiter = ',', value_parser = NonEmptyStringValueParser::new())]
    namespaces: Vec<String>,
    /// Part of every owner mark. It must differ between management clusters that share a project,
    /// and stay the same through a restore
    #[arg(long, env = "HYPERCOMPUTE_INSTALLATION", default_value = "default", value_name = "NAME")]
    installation: String,
    /// How often each resource is compared with the cloud
    #[arg(long, env = "HYPERCOMPUTE_RESYNC", default_value = "5m", value_parser = super::duration, value_name = "DURATION")]
    resync: Duration,
    /// How long to wait for further edits, so that those made together go out as one request
    #[arg(long, env = "HYPERCOMPUTE_SETTLE", default_value = "2s", value_parser = super::duration, value_name = "DURATION")]
    settle: Duration,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let interrupted = super::interrupted()?;
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "info".into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_target(false)
        .with_ansi(std::io::stdout().is_terminal())
        .init();

    let auth = if args.no_auth { Auth::None } else { Auth::application_default() };
    let cloud = gcp::Client::new(args.cloud_endpoint, auth)?;
    let mut config = kube::Config::infer().await.context("finding Kubernetes; set KUBECONFIG")?;
    // A pass that fails is run again from a fresh read, which is safer than repeating a write.
    config.default_retry = false;
    let kubernetes = Kubernetes { client: config.try_into()?, namespaces: args.namespaces };
    let engine = Engine { kubernetes, cloud, installation: args.installation, resync: args.resync };
    tokio::select! {
        () = operator::run(engine, args.settle) => {}
        () = interrupted => tracing::info!("stopping"),
    }
    Ok(())
}
