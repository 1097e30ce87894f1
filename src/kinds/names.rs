//! Short names, and the paths that they stand for.
//!
//! In a Shared VPC the network is in a host project, and so are its subnets. A parent path says that with `{host}`: the
//! project of the `network` beside the name, or else the object's own.

use serde_json::Value;

use crate::engine::model::json::{self, last_segment, text};

pub const NETWORKS: &str = "projects/{project}/global/networks";
pub const SUBNETWORKS: &str = "projects/{host}/regions/{region}/subnetworks";

/// The project in a path or a URL.
pub fn project_of(path: &str) -> Option<&str> {
    path.split('/').skip_while(|segment| *segment != "projects").nth(1)
}

/// Google may write a project as its number, which could be that of any.
pub fn may_be_same_project(a: &str, b: &str) -> bool {
    a == b || [a, b].iter().any(|project| project.parse::<u64>().is_ok())
}

/// For names that Google echoes short or as a path. Two paths have to agree on the project too.
pub fn same_resource(wanted: &Value, found: &Value) -> bool {
    let (wanted, found) = (text(wanted), text(found));
    last_segment(wanted) == last_segment(found)
        && project_of(wanted).zip(project_of(found)).is_none_or(|(a, b)| may_be_same_project(a, b))
}

/// Each name at `pattern`, in which `*` is any key or item, with the path that it would be under.
fn each(root: &mut Value, pattern: &str, parent: &str, project: &str, edit: impl Fn(&str, &str) -> Option<String>) {
    let (blocks, key) = match pattern.rsplit_once('.') {
        Some((blocks, key)) => (json::select(root, blocks), key),
        None => (vec![root], pattern),
    };
    for block in blocks {
        let parent = parent.replace("{host}", project_of(text(&block["network"])).unwrap_or(project));
        for name in json::select(block, key) {
            if let Some(new) = edit(text(name), &parent) {
                *name = new.into();
            }
        }
    }
}

/// Makes paths of the short names at `pattern`.
pub fn complete(root: &mut Value, pattern: &str, parent: &str, project: &str) {
    each(root, pattern, parent, project, |name, parent| (!name.contains('/')).then(|| format!("{parent}/{name}")));
}

/// Puts a short name for each path at `pattern` that it would stand for.
pub fn shorten(root: &mut Value, pattern: &str, parent: &str, project: &str) {
    each(root, pattern, parent, project, |path, parent| {
        path.rsplit_once('/').filter(|(own, _)| *own == parent).map(|(_, name)| name.to_owned())
    });
}

/// Google may add the version to a KMS key's name.
pub fn same_key(wanted: &Value, found: &Value) -> bool {
    without_version(text(found)) == text(wanted)
}

pub fn without_version(key: &str) -> &str {
    key.split("/cryptoKeyVersions/").next().unwrap_or(key)
}
