//! A scenario's world: a namespace in the real API server, an emulator, and the operator's binary,
//! which reaches both through a recording proxy. Dropping it runs the closing checks. In a `story`, all of
//! them are in memory.

mod checks;
pub mod clients;
mod cloud;
pub mod contract;
mod control_plane;
mod demo;
mod endpoint;
mod keys;
mod kubernetes;
pub mod large;
pub mod manifests;
mod operator;
pub mod paths;
mod proxy;
pub mod shell;
mod simulator;

use std::{
    fmt::Debug,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use serde_json::{Value, json};
use tokio::{runtime::Runtime, time::Instant};

pub use self::{
    checks::goes_quiet,
    cloud::{CLUSTER, Cloud, failing_a_third_of_the_time},
    control_plane::ControlPlane,
    demo::Demo,
    keys::{account, service_account_key, signer_of},
    kubernetes::{Namespace, condition, reason, title},
    operator::{BINARY, Operator},
    proxy::{Moment, Proxy},
    simulator::story,
};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    if simulator::is_on() { simulator::block_on(future) } else { RUNTIME.block_on(future) }
}

/// The time of the operator and the emulator, which in a story is not the real one.
pub fn now() -> jiff::Timestamp {
    block_on(async { hypercompute_operator::env::now() })
}

/// Polls until `probe` is `Ok`. Its last `Err` explains a time-out.
#[track_caller]
pub fn eventually<T, E: Debug>(what: &str, probe: impl FnMut() -> Result<T, E>) -> T {
    within(PATIENCE, what, probe)
}

#[track_caller]
fn within<T, E: Debug>(patience: Duration, what: &str, mut probe: impl FnMut() -> Result<T, E>) -> T {
    let start = block_on(async { Instant::now() });
    let elapsed = || block_on(async { start.elapsed() });
    loop {
        match probe() {
            Ok(value) => return value,
            Err(last) => assert!(elapsed() < patience, "timed out waiting for {what}; last seen: {last:#?}"),
        }
        // Polling is most of the load on the API server.
        let pause = (elapsed() / 3).clamp(Duration::from_millis(80), Duration::from_millis(400));
        block_on(async { tokio::time::sleep(pause).await });
    }
}

/// What a program prints, or its complaint.
pub fn output_of(command: &mut std::process::Command) -> Result<String, String> {
    let output =
        command.output().unwrap_or_else(|error| panic!("can't start {}: {error}", command.get_program().display()));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&[output.stdout, output.stderr].concat())) }
}

pub fn signal(process: &hypercompute_operator::sandbox::Process, signal: &str) {
    output_of(std::process::Command::new("sh").args(["-c", &format!("kill -s {signal} {}", process.id())])).unwrap();
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{message:?} does not say {part:?}");
    }
}

pub struct World {
    pub k8s: Namespace,
    pub cloud: Cloud,
    pub proxy: Proxy,
    pub operator: Operator,
}

impl World {
    /// An empty world, whose operator has not been started.
    pub fn new() -> Self {
        Self::on(if simulator::is_on() { ControlPlane::simulated().into() } else { ControlPlane::shared() })
    }

    pub fn on(plane: Arc<ControlPlane>) -> Self {
        Self::around(plane, Cloud::start())
    }

    pub fn around(plane: Arc<ControlPlane>, cloud: Cloud) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = if simulator::is_on() { 0 } else { COUNT.fetch_add(1, Ordering::Relaxed) };
        let k8s = Namespace::create(plane, &format!("test-{number}"));
        let proxy = Proxy::start(&k8s.plane, &cloud);
        let operator = Operator::new(&k8s, &proxy);
        Self { k8s, cloud, proxy, operator }
    }

    /// From its next start on, the operator reaches the emulator directly. The proxy carries no tunnel, and a story needs none.
    pub fn bypass_the_proxy(&self) {
        if !simulator::is_on() {
            self.operator.set("HYPERCOMPUTE_CLOUD_ENDPOINT", &format!("{}/{{service}}", self.cloud.url));
        }
    }

    /// A world whose operator has just started on these objects.
    pub fn with(objects: &[Value]) -> Self {
        let world = Self::new();
        world.start_with(objects);
        world
    }

    pub fn start_with(&self, objects: &[Value]) {
        self.together(|| self.k8s.apply(objects));
    }

    /// A world in which these objects are Ready, and what that took is forgotten.
    pub fn ready(objects: &[Value]) -> Self {
        let world = Self::with(objects);
        world.k8s.all_ready();
        world.cloud.take_writes();
        world
    }

    pub fn example() -> Self {
        Self::ready(&manifests::example())
    }

    /// Makes edits that the operator sees all at once, however slow the machine.
    pub fn together(&self, edits: impl FnOnce()) {
        self.operator.stop();
        edits();
        self.operator.start();
    }

    /// Holds the first pass that has seen these edits at its read of the cloud, until the result is dropped.
    pub fn pause_first_pass_after(&self, edits: impl FnOnce()) -> tokio::sync::oneshot::Sender<()> {
        self.operator.stop();
        edits();
        self.proxy.pause_at(|call| call.starts_with("GET /hypercomputecluster"), || self.operator.start())
    }

    /// Merges into an object's spec, and waits for it to be Ready again.
    #[track_caller]
    pub fn change(&self, title: &str, spec: Value) {
        self.k8s.patch(title, spec);
        self.k8s.wait(title, "UpToDate");
    }

    /// Waits for a plan that needs approval, approves it, and returns its changes.
    #[track_caller]
    pub fn approve(&self, title: &str) -> Value {
        let plan = self.k8s.wait(title, "WaitingForApproval")["status"]["plan"].take();
        self.k8s.annotate(title, "hypercompute.dev/approve", text(&plan["id"]));
        plan["changes"].clone()
    }

    /// Waits for a plan that is held for this reason, forces it, and returns its id.
    #[track_caller]
    pub fn force(&self, title: &str, reason: &str) -> String {
        let id = text(&self.k8s.wait(title, reason)["status"]["plan"]["id"]).to_owned();
        self.k8s.annotate(title, "hypercompute.dev/force", &id);
        id
    }

    pub fn check_now(&self, title: &str) {
        self.k8s.annotate(title, "hypercompute.dev/check-now", &uuid::Uuid::new_v4().to_string());
    }

    /// Waits until a whole pass over every family has seen everything done so far.
    pub fn next_pass(&self) {
        let mut families = std::collections::BTreeMap::new();
        for object in self.k8s.all() {
            let owner = object["spec"].get("clusterRef").unwrap_or(&object["metadata"]);
            families.insert(format!("{}/{}", self.k8s.name, text(&owner["name"])), title(&object));
        }
        for (family, title) in families {
            let started = self.operator.prompted_passes(&family, "started");
            let mut polls = 0;
            eventually(&format!("a pass over {family}"), || {
                // Even a paused family gets a pass when an annotation changes, unless the operator starts just after.
                let poke = json!({"metadata": {"annotations": {"test/poke": uuid::Uuid::new_v4()}}});
                let is_gone = polls % 8 == 0 && self.k8s.try_merge(&title, &poke).is_err();
                polls += 1;
                (is_gone || self.operator.prompted_passes(&family, "ended") > started).then_some(()).ok_or(())
            });
        }
        self.operator.finish_passes();
    }
}

impl Drop for World {
    fn drop(&mut self) {
        let checked = if std::thread::panicking() {
            Ok(())
        } else {
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| checks::closing(self)))
        };
        self.operator.stop();
        if std::thread::panicking() || checked.is_err() {
            eprintln!("--- the operator's log ({})\n{}", self.k8s.name, self.operator.short_log());
            eprintln!("--- the cloud's writes\n{}", self.cloud.writes_in_words());
        }
        checked.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
}
