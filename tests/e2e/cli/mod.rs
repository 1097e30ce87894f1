//! The commands for people: doctor, plan, export, status, approve, history and login. `never_idle` has drain.

mod agreement;
mod doctor;
mod export;
pub mod gate;
mod lasting;
mod live_check;
mod migration;
mod plan;
mod quickstart;
mod round_trip;
mod status;
mod using;

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::*;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

/// The command with nothing in its environment but the way to the emulator. It has no kubeconfig.
pub fn hypercompute(cloud: &Cloud, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).env_clear().env("KUBECONFIG", "/nonexistent");
    command
        .env("HYPERCOMPUTE_CLOUD_ENDPOINT", format!("{}/{{service}}", cloud.url))
        .env("HYPERCOMPUTE_NO_AUTH", "true")
        .env("HYPERCOMPUTE_RATE_LIMIT", "10000");
    command
}

/// The same, with the way to the world's API server and namespace.
pub fn in_world(world: &World, arguments: &str) -> Command {
    let mut command = hypercompute(&world.cloud, &format!("{arguments} -n {}", world.k8s.name));
    command.env("KUBECONFIG", world.k8s.plane.sandbox().kubeconfig());
    command
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It may stop reading early.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The command's output on a terminal of 80 columns, escapes and all.
fn on_a_terminal(command: &Command) -> String {
    run(&mut with_a_terminal(command), "").out.replace("\r\n", "\n")
}

fn with_a_terminal(command: &Command) -> Command {
    let words =
        std::iter::once(command.get_program()).chain(command.get_args()).map(|word| format!("'{}'", word.display()));
    let line = format!("stty cols 80 rows 50; exec {}", words.collect::<Vec<_>>().join(" "));
    let mut script = Command::new("script");
    script.env_clear().env("PATH", std::env::var("PATH").unwrap()).env("TERM", "xterm");
    script.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    script.args(["--quiet", "--command", &line, "/dev/null"]);
    script
}

fn without_escapes(text: &str) -> String {
    regex::Regex::new("\x1b\\[[0-9;]*[A-Za-z]").unwrap().replace_all(text, "").into_owned()
}

pub fn yaml(objects: &[Value]) -> String {
    serde_saphyr::to_string_multiple(objects).unwrap()
}

fn objects_in(yaml: &str) -> Vec<Value> {
    serde_saphyr::from_multiple(yaml).unwrap()
}

/// Applies a file's text with the real kubectl, so that its reading of the YAML counts.
#[track_caller]
pub fn kubectl_apply(world: &World, text: &str, flags: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    world.k8s.kubectl(format!("apply -f {} {flags}", file.path().display()).trim_end()).unwrap()
}

/// Checks `plan` against what the API server said of each object: its refusal, or `None`.
#[track_caller]
pub fn assert_plan_agrees(verdicts: &[(&Value, Option<String>)]) {
    let folder = TempDir::new().unwrap();
    for (number, (object, _)) in verdicts.iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.json")), object.to_string()).unwrap();
    }
    let report = run(hypercompute(&Cloud::start(), "plan -o json -f .").current_dir(folder.path()), "").json();
    let wrong = verdicts.iter().enumerate().filter_map(|(number, (_, theirs))| {
        let ours: Vec<_> = items(&report["refused"])
            .iter()
            .filter(|refused| refused["file"] == format!("./{number}.json"))
            // The cases share names, and the server saw each by itself.
            .filter(|refused| !text(&refused["message"]).contains("has this object too"))
            .collect();
        // The server names the same field, or has the same words for it.
        let is_in = |theirs: &str, refused: &Value| {
            let field = text(&refused["field"]);
            theirs.contains(text(&refused["message"]))
                || theirs.contains(field.trim_end_matches(|letter: char| "[]0123456789".contains(letter)))
        };
        let agrees =
            theirs.as_ref().map_or(ours.is_empty(), |theirs| ours.iter().any(|refused| is_in(theirs, refused)));
        (!agrees).then(|| format!("the API server said {theirs:?}, and plan {ours:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}
