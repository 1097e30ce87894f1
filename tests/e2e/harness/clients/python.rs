//! Google's Python client for Cluster Director.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::{confinement::Confinement, fixture};
use crate::harness::{Cloud, output_of};

/// The client, and the libraries that write its requests and read the replies.
const PACKAGES: [&str; 4] =
    ["google-cloud-hypercomputecluster==0.4.2", "google-api-core==2.46.2", "proto-plus==1.29.0", "protobuf==7.37.1"];

pub struct Python {
    pub confinement: Confinement,
    program: PathBuf,
    packages: PathBuf,
    endpoint: String,
}

impl Python {
    pub fn new(cloud: &Cloud) -> Self {
        // The `python3` on PATH may be a shim that needs the environment.
        let program = output_of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"])).unwrap();
        let program = PathBuf::from(program.trim_end());
        let endpoint = format!("{}/hypercomputecluster", cloud.url);
        Self { confinement: Confinement::new(), packages: install(&program), program, endpoint }
    }

    /// Runs a script of `tests/e2e/clients`, which finds the emulator in `ENDPOINT`.
    pub fn run(&self, script: &str, arguments: &str) -> Result<String, String> {
        let mut python = self.confinement.command(&self.program);
        python.env("PYTHONPATH", &self.packages).env("ENDPOINT", &self.endpoint);
        output_of(python.arg(fixture(script)).args(arguments.split_whitespace()))
    }
}

fn install(python: &Path) -> PathBuf {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = cache.join(PACKAGES.join("_"));
    if !folder.exists() {
        let scratch = tempfile::tempdir_in(cache).unwrap();
        let mut pip = Command::new(python);
        pip.args(["-m", "pip", "install", "--quiet", "--no-compile", "--target"]).arg(scratch.path());
        output_of(pip.args(PACKAGES)).unwrap();
        // Another test may have got there first.
        let _ = fs::rename(scratch.path(), &folder);
    }
    folder
}
