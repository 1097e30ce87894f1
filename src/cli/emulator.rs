//! `hypercompute emulator`

use std::net::SocketAddr;

use anyhow::Context;
use tokio::net::TcpListener;

#[derive(clap::Args)]
pub struct Args {
    /// The address to serve on. Anyone who can reach it has full control of the emulator
    #[arg(long, default_value = "127.0.0.1:8085", value_name = "ADDRESS")]
    listen: SocketAddr,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let interrupted = super::interrupted()?;
    let listener = TcpListener::bind(args.listen).await.with_context(|| format!("listening on {}", args.listen))?;
    println!(
        "Serving. Run the operator with: --no-auth --cloud-endpoint 'http://{}/{{service}}'",
        listener.local_addr()?
    );
    tokio::select! {
        served = crate::emulator::serve(listener) => Ok(served?),
        () = interrupted => Ok(()),
    }
}
