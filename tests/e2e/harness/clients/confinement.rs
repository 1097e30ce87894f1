//! What a client runs in: an empty environment, a home of its own, and a proxy that refuses everything.

use std::{
    collections::BTreeSet,
    path::Path,
    process::{Command, Stdio},
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    http::{StatusCode, Uri},
};
use tempfile::TempDir;
use tokio::{net::TcpListener, task::JoinHandle};

use crate::harness::{RUNTIME, block_on};

pub struct Confinement {
    home: TempDir,
    proxy: String,
    server: JoinHandle<std::io::Result<()>>,
    refused: Arc<Mutex<BTreeSet<String>>>,
}

impl Confinement {
    pub fn new() -> Self {
        let listener = block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let proxy = listener.local_addr().unwrap().to_string();
        let refused = Arc::<Mutex<BTreeSet<_>>>::default();
        let record = Arc::clone(&refused);
        let routes = Router::new().fallback(move |target: Uri| {
            record.lock().unwrap().insert(target.to_string());
            async { StatusCode::FORBIDDEN }
        });
        let server = RUNTIME.spawn(axum::serve(listener, routes).into_future());
        Self { home: TempDir::new().unwrap(), proxy, server, refused }
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", "/usr/bin:/bin").current_dir(self.home()).stdin(Stdio::null());
        command.envs(["HOME", "TMPDIR"].map(|name| (name, self.home())));
        let proxy = format!("http://{}", self.proxy);
        command.envs(["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"].map(|name| (name, &proxy)));
        command.envs(["NO_PROXY", "no_proxy"].map(|name| (name, "127.0.0.1")));
        // Google's libraries go round a proxy to look for the metadata server.
        command.envs(["GCE_METADATA_HOST", "GCE_METADATA_IP", "GCE_METADATA_ROOT"].map(|name| (name, &self.proxy)));
        command
    }

    /// What the client has tried to reach beside the emulator.
    pub fn refused(&self) -> Vec<String> {
        self.refused.lock().unwrap().iter().cloned().collect()
    }
}

impl Drop for Confinement {
    fn drop(&mut self) {
        self.server.abort();
    }
}
