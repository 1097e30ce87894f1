//! `hypercompute demo --keep`, as a user has it.

use std::{fs, path::Path};

use hypercompute_operator::sandbox::Process;
use tempfile::TempDir;

use super::{BINARY, PATIENCE, within};

/// A demo with a temporary folder of its own, which marks every process that it starts.
pub struct Demo {
    pub scratch: TempDir,
    pub process: Process,
}

impl Demo {
    pub fn kept() -> Self {
        let scratch = TempDir::new().unwrap();
        fs::create_dir(scratch.path().join("tmp")).unwrap();
        let mut command = Process::command(Path::new(BINARY));
        command.args(["demo", "--keep"]).env("TMPDIR", scratch.path().join("tmp"));
        Self { process: Process::spawn("the demo", command, &scratch.path().join("log")).unwrap(), scratch }
    }

    pub fn wait_for(&self, words: &str) -> String {
        // It starts a control plane, installs the CRDs, and then makes and scales a cluster.
        within(PATIENCE * 4, words, || {
            let log = fs::read_to_string(self.scratch.path().join("log")).unwrap();
            if log.contains(words) { Ok(log) } else { Err(log) }
        })
    }
}
