//! The operator's binary, as a child process.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use hypercompute_operator::sandbox::Process;
use tempfile::TempDir;

use super::{Namespace, Proxy};

pub const BINARY: &str = env!("CARGO_BIN_EXE_hypercompute");

pub struct Operator {
    /// Shared with the proxy, which can kill it.
    process: Arc<Mutex<Option<Process>>>,
    environment: Mutex<BTreeMap<String, String>>,
    folder: TempDir,
    /// Where in the log the present process starts.
    log_start: Mutex<usize>,
}

impl Operator {
    pub fn new(k8s: &Namespace, proxy: &Proxy) -> Self {
        let folder = TempDir::new().unwrap();
        let (sandbox, kubeconfig) = (&k8s.plane.sandbox, folder.path().join("kubeconfig"));
        fs::write(&kubeconfig, sandbox.kubeconfig_for(&proxy.url, sandbox.token())).unwrap();
        let operator = Self { process: proxy.victim(), environment: Mutex::default(), folder, log_start: 0.into() };
        for (name, value) in [
            ("PATH", &*std::env::var("PATH").unwrap()),
            ("KUBECONFIG", kubeconfig.to_str().unwrap()),
            ("RUST_LOG", "hypercompute_operator=debug"),
            // Whatever a test does to the credentials, nothing but the proxy is ever asked for any.
            ("GCE_METADATA_HOST", proxy.url.trim_start_matches("http://")),
            ("HOME", operator.folder.path().to_str().unwrap()),
            ("HYPERCOMPUTE_CLOUD_ENDPOINT", &format!("{}/{{service}}", proxy.url)),
            ("HYPERCOMPUTE_NO_AUTH", "true"),
            ("HYPERCOMPUTE_NAMESPACES", &k8s.name),
            ("HYPERCOMPUTE_RESYNC", "500ms"),
            ("HYPERCOMPUTE_SETTLE", "50ms"),
        ] {
            operator.set(name, value);
        }
        operator
    }

    /// Sets an environment variable for the next start.
    pub fn set(&self, name: &str, value: &str) {
        self.environment.lock().unwrap().insert(name.to_owned(), value.to_owned());
    }

    pub fn unset(&self, name: &str) {
        self.environment.lock().unwrap().remove(name);
    }

    pub fn start(&self) {
        self.stop();
        *self.log_start.lock().unwrap() = self.log().len();
        let mut command = Process::command(Path::new(BINARY));
        command.arg("run").env_clear().envs(&*self.environment.lock().unwrap());
        let mut process = self.process.lock().unwrap();
        *process = Some(Process::spawn("the operator", command, &self.file("log")).unwrap());
    }

    /// Kills it outright.
    pub fn stop(&self) {
        self.process.lock().unwrap().take();
    }

    pub fn is_running(&self) -> bool {
        self.process.lock().unwrap().as_mut().is_some_and(|process| !process.has_ended())
    }

    /// A path in a folder of this operator's.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap_or_default()
    }

    /// The log without the passes that said nothing.
    pub fn story(&self) -> String {
        self.log()
            .lines()
            .filter(|line| !line.contains("pass started") && !line.contains("pass ended"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Whether no pass is under way.
    pub fn is_idle(&self) -> bool {
        self.passes("", "ended") >= self.passes("", "started")
    }

    /// How many passes over a family, or over any, have `started` or `ended` in this process.
    pub fn passes(&self, family: &str, state: &str) -> usize {
        let (object, message) =
            (if family.is_empty() { String::new() } else { format!("object={family}}}") }, format!("pass {state}"));
        self.log()[*self.log_start.lock().unwrap()..]
            .lines()
            .filter(|line| line.contains(&message) && line.contains(&object))
            .count()
    }
}
