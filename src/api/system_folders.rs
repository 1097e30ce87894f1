//! The folders that a VM needs in order to run. Storage that is mounted over one breaks every node that gets it.

use std::sync::LazyLock;

use regex::Regex;
use schemars::Schema;

use super::{
    reason::{Explanation, Reason},
    schema::rule_for_new_values,
};

/// Of the first group, everything inside counts too. Folders such as `/opt/apps` and `/var/scratch` are free.
const PATTERN: &str = "^/((bin|boot|dev|etc|lib|lib32|lib64|proc|run|sbin|slurm|sys|usr/(bin|lib|lib64|libexec|sbin))(/.*)?\
                       |opt|root|tmp|usr|usr/local(/(bin|etc|lib|sbin))?|usr/share|var|var/(lib|log|run|spool))$";
const ADVICE: &str = "the VMs need that system folder, and a mount would hide it: choose a folder such as /data";

static REGEX: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(PATTERN).ok());

/// The admission rule for a path to mount at.
pub fn refused() -> impl FnMut(&mut Schema) {
    rule_for_new_values(&format!("!self.matches('{PATTERN}')"), ADVICE)
}

/// The same for a path that admission has let through, as it was stored earlier or is in a list.
pub fn refusal(path: &str) -> Option<Explanation> {
    let mut folders = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(folders.pop()),
            folder => folders.push(folder),
        }
    }
    let plain = format!("/{}", folders.join("/"));
    let is_refused = folders.is_empty() || REGEX.as_ref().is_some_and(|regex| regex.is_match(&plain));
    is_refused.then(|| Reason::InvalidSpec.because(format!("Nothing can be mounted at {path}, as {ADVICE}.")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_folders_that_the_system_needs_are_refused() {
        for path in ["/etc", "/etc/slurm", "/usr", "/usr/lib/x", "/usr/local", "/var", "/var/spool", "/tmp", "/opt"] {
            assert!(super::refusal(path).is_some(), "{path}");
        }
        for path in ["/usr/", "//etc", "/mnt/../etc", "/./var", "/mnt/.."] {
            assert!(super::refusal(path).is_some(), "{path}");
        }
        for path in [
            "/mnt/share/",
            "/home",
            "/etcd",
            "/library",
            "/opt/apps",
            "/var/scratch",
            "/mnt/disks/etc",
            "/usr/local/apps",
        ] {
            assert!(super::refusal(path).is_none(), "{path}");
        }
    }
}
