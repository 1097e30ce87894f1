//! Child processes and a folder that can't outlive this process, even if it is killed outright.
//!
//! Each has a shell beside it, reading a pipe from us. However we die, the pipe closes, and the
//! shell cleans up. They are in process groups of their own, so that Ctrl-C reaches only us.

use std::{
    fs::{self, File},
    os::unix::{fs::DirBuilderExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use super::{Error, io};

pub struct Process {
    pub(super) name: String,
    log: PathBuf,
    child: Child,
}

impl Process {
    /// A command for `program`, to be given its arguments and then to `spawn`.
    #[must_use]
    pub fn command(program: &Path) -> Command {
        let script = r#"exec 3<&0; (read -r _ <&3; kill -s KILL 0) & exec "$@" </dev/null 3<&-"#;
        let mut command = Command::new("sh");
        command.args(["-c", script, "sh"]).arg(program);
        command
    }

    /// Starts a `command`, appending all that it prints to `log`.
    ///
    /// # Errors
    /// If the log can't be opened or the shell can't be started.
    pub fn spawn(name: &str, mut command: Command, log: &Path) -> Result<Self, Error> {
        let open =
            || File::options().create(true).append(true).open(log).map_err(io(format!("opening {}", log.display())));
        command.stdin(Stdio::piped()).stdout(open()?).stderr(open()?).process_group(0);
        let child = command.spawn().map_err(io(format!("starting {name}")))?;
        Ok(Self { name: name.to_owned(), log: log.to_owned(), child })
    }

    #[must_use]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub(super) fn failure(&self) -> Error {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        Error::Start { program: self.name.clone(), log: lines[lines.len().saturating_sub(15)..].join("\n") }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        // This closes the pipe first.
        let _ = self.child.wait();
    }
}

/// A private temporary folder.
pub struct Folder {
    path: PathBuf,
    janitor: Child,
}

impl Folder {
    pub fn new() -> Result<Self, Error> {
        let path = std::env::temp_dir().join(format!("hypercompute-{}", crate::env::uuid().simple()));
        // A second try, as a dying process may still be writing.
        let script = r#"read -r _; rm -rf "$1" || { sleep 1; rm -rf "$1"; }"#;
        let mut janitor = Command::new("sh");
        janitor.args(["-c", script, "sh"]).arg(&path).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let janitor = janitor.process_group(0).spawn().map_err(io("starting sh"))?;
        fs::DirBuilder::new().mode(0o700).create(&path).map_err(io(format!("creating {}", path.display())))?;
        Ok(Self { path, janitor })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = self.janitor.wait();
    }
}
