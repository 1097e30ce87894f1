//! The command line: a file a command.

mod crds;
mod demo;
mod emulator;
mod run;

use std::{process::ExitCode, time::Duration};

use clap::Parser;
use tokio::signal::unix::{SignalKind, signal};

/// A Kubernetes operator for Google Cloud's AI and HPC compute.
#[derive(Parser)]
#[command(name = "hypercompute", version)]
enum Command {
    /// Run the operator against the current Kubernetes context
    Run(run::Args),
    /// Play a cluster's life on a local control plane and an emulated cloud
    Demo(demo::Args),
    /// Serve the emulated Google APIs
    Emulator(emulator::Args),
    /// Print the CRDs
    Crds(crds::Args),
}

/// Runs the command that the process was started with.
#[must_use]
#[tokio::main]
pub async fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(args) => run::run(args).await,
        Command::Demo(args) => demo::run(args).await,
        Command::Emulator(args) => emulator::run(args).await,
        Command::Crds(args) => crds::run(&args),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Listens from now on, and resolves at Ctrl-C or SIGTERM.
fn interrupted() -> std::io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse::<jiff::SignedDuration>().ok().and_then(|duration| Duration::try_from(duration).ok());
    let allowed = Duration::from_millis(10)..=Duration::from_hours(24);
    duration.filter(|duration| allowed.contains(duration)).ok_or("write a duration from 10ms to 24h, such as 90s or 5m")
}
