//! A real Kubernetes control plane on the loopback, as child processes, for the demo and for tests.
//! There is no kubelet, so no pod runs.

mod process;
mod tools;

use std::{
    fs,
    io::ErrorKind,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use serde_json::json;

pub use self::{
    process::Process,
    tools::{KUBERNETES, Tools},
};

/// How long the API server gets to come up, on a machine that may be busy.
const START_TIMEOUT: Duration = Duration::from_mins(3);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{doing}")]
    Io { doing: String, source: std::io::Error },
    #[error(
        "{programs} not found, and there is no micromamba, mamba or conda to fetch {packages} from conda-forge. \
         Install one of those three, or put etcd and Kubernetes on PATH or in KUBEBUILDER_ASSETS"
    )]
    NoInstaller { programs: String, packages: String },
    #[error("`{command}` failed:\n{output}")]
    Command { command: String, output: String },
    #[error("{program} did not come up. The end of its log:\n{log}")]
    Start { program: String, log: String },
    #[error("making the API server's keys")]
    Keys(#[from] rcgen::Error),
    #[error("setting up a client for the API server")]
    Client(#[from] reqwest::Error),
}

fn io(doing: impl std::fmt::Display) -> impl FnOnce(std::io::Error) -> Error {
    let doing = doing.to_string();
    |source| Error::Io { doing, source }
}

/// A port that is free at present, for a program that binds it later. It is below those that the kernel hands out by
/// default, so another socket is unlikely to get it meanwhile.
///
/// # Errors
/// If the loopback has none.
pub fn free_port() -> Result<u16, Error> {
    static TRIED: AtomicUsize = AtomicUsize::new(0);
    let ports = 20_000..30_000_u16;
    // Each process starts at a place of its own, and takes the ports in turn.
    let place = || (std::process::id() as usize * 101 + TRIED.fetch_add(1, Ordering::Relaxed)) % ports.len();
    let outcome = (0..ports.len())
        .filter_map(|_| ports.clone().nth(place()))
        .map(|port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(|_| port))
        .find(|outcome| !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::AddrInUse));
    outcome.unwrap_or(Err(ErrorKind::AddrInUse.into())).map_err(io("finding a free port"))
}

/// Dropping it, or the death of this process, stops everything and removes its files.
pub struct Sandbox {
    // Fields drop in this order, so the files go last.
    processes: Mutex<Vec<Process>>,
    folder: process::Folder,
    tools: Tools,
    port: u16,
    token: String,
    certificate: String,
}

impl Sandbox {
    /// Starts etcd and kube-apiserver, and returns once they serve.
    pub async fn start() -> Result<Self, Error> {
        let tools = Tools::control_plane(&["etcd", "kube-apiserver", "kubectl"])?;
        let serving = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        let sandbox = Self {
            processes: Mutex::default(),
            folder: process::Folder::new()?,
            tools,
            port: free_port()?,
            token: crate::env::uuid().to_string(),
            certificate: serving.cert.pem(),
        };
        let signing = rcgen::KeyPair::generate()?;
        for (name, content) in [
            ("serving.crt", sandbox.certificate.clone()),
            ("serving.key", serving.signing_key.serialize_pem()),
            ("signing.key", signing.serialize_pem()),
            ("signing.pub", signing.public_key_pem()),
            ("tokens.csv", format!("{},admin,admin,system:masters\n", sandbox.token)),
            ("kubeconfig", sandbox.kubeconfig_for(&sandbox.url(), &sandbox.token)),
        ] {
            fs::write(sandbox.folder().join(name), content).map_err(io(format!("writing {name}")))?;
        }
        // Sockets in our private folder, which no other user of the machine can reach.
        sandbox.spawn(
            "etcd",
            &[
                "--data-dir=etcd",
                "--listen-client-urls=unix://localhost:2379",
                "--advertise-client-urls=unix://localhost:2379",
                "--listen-peer-urls=unix://localhost:2380",
                "--initial-advertise-peer-urls=unix://localhost:2380",
                "--initial-cluster=default=unix://localhost:2380",
            ],
        )?;
        sandbox.start_api_server().await?;
        Ok(sandbox)
    }

    /// Kills the API server. etcd keeps its data.
    pub fn stop_api_server(&self) {
        self.processes().retain(|process| process.name != "kube-apiserver");
    }

    fn processes(&self) -> MutexGuard<'_, Vec<Process>> {
        self.processes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns once it serves, always on the same port.
    pub async fn start_api_server(&self) -> Result<(), Error> {
        self.spawn(
            "kube-apiserver",
            &[
                "--etcd-servers=unix://localhost:2379",
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                &format!("--secure-port={}", self.port),
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=10.0.0.0/24",
                "--tls-cert-file=serving.crt",
                "--tls-private-key-file=serving.key",
                "--token-auth-file=tokens.csv",
                "--authorization-mode=RBAC",
                "--service-account-issuer=https://sandbox.invalid",
                "--service-account-key-file=signing.pub",
                "--service-account-signing-key-file=signing.key",
            ],
        )?;
        let http = self.http()?;
        let deadline = tokio::time::Instant::now() + START_TIMEOUT;
        loop {
            let mut ready = true;
            for path in ["readyz", "api/v1/namespaces/default"] {
                let reply = http
                    .get(format!("{}/{path}", self.url()))
                    .bearer_auth(&self.token)
                    .timeout(Duration::from_secs(5))
                    .send()
                    .await;
                ready &= reply.is_ok_and(|reply| reply.status().is_success());
            }
            if ready {
                return Ok(());
            }
            let late = tokio::time::Instant::now() > deadline;
            if let Some(process) =
                self.processes().iter_mut().rev().find_map(|process| (late || process.has_ended()).then_some(process))
            {
                return Err(process.failure());
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }

    /// Adds the controllers that namespace deletion, foreground deletion and aggregated roles need.
    pub fn start_controllers(&self) -> Result<(), Error> {
        self.spawn(
            "kube-controller-manager",
            &[
                "--kubeconfig=kubeconfig",
                "--controllers=garbagecollector,namespace,serviceaccount,clusterrole-aggregation",
                "--leader-elect=false",
                "--secure-port=0",
            ],
        )
    }

    fn spawn(&self, program: &str, arguments: &[&str]) -> Result<(), Error> {
        // The controller manager may be missing from where the rest was found.
        let path = match self.tools.path(program) {
            path if path.is_file() => path,
            _ => Tools::control_plane(&[program])?.path(program),
        };
        let mut command = Process::command(&path);
        command.args(arguments).current_dir(self.folder());
        let process = Process::spawn(program, command, &self.folder().join(format!("{program}.log")))?;
        self.processes().push(process);
        Ok(())
    }

    #[must_use]
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    #[must_use]
    pub fn url(&self) -> String {
        format!("https://127.0.0.1:{}", self.port)
    }

    /// The administrator's bearer token.
    #[must_use]
    pub fn token(&self) -> &str {
        &self.token
    }

    /// A client that trusts the API server's certificate, and no other.
    pub fn http(&self) -> Result<reqwest::Client, Error> {
        let certificate = reqwest::Certificate::from_pem(self.certificate.as_bytes())?;
        Ok(reqwest::Client::builder().no_proxy().tls_certs_only([certificate]).build()?)
    }

    /// The path of the administrator's kubeconfig.
    #[must_use]
    pub fn kubeconfig(&self) -> PathBuf {
        self.folder().join("kubeconfig")
    }

    /// The text of a kubeconfig for the API server, or for a proxy in front of it.
    #[must_use]
    pub fn kubeconfig_for(&self, server: &str, token: &str) -> String {
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "sandbox",
            "contexts": [{"name": "sandbox", "context": {"cluster": "sandbox", "user": "user"}}],
            "clusters": [{"name": "sandbox", "cluster": {"server": server, "certificate-authority": self.folder().join("serving.crt")}}],
            "users": [{"name": "user", "user": {"token": token}}],
        });
        config.to_string()
    }

    /// kubectl, as the administrator.
    #[must_use]
    pub fn kubectl(&self) -> tokio::process::Command {
        let mut kubectl = tokio::process::Command::new(self.tools.path("kubectl"));
        kubectl
            .env("KUBECONFIG", self.kubeconfig())
            .env("KUBECACHEDIR", self.folder().join("cache"))
            .kill_on_drop(true);
        kubectl
    }
}
