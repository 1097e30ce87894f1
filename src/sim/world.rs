//! Everything in one run but the operators: the two servers, the faults in force, and the checks.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use serde_json::Value;
use tokio::task::AbortHandle;

use super::{
    call::{Call, Reply, SECOND, Time, now},
    checks::{Checked, Checker, Invariant, Violation},
    cloud::Cloud,
    kubernetes::Fake,
    scenario::{Fault, Scenario, Trouble},
};

/// More steps than this in a minute are a loop with no back-off.
const STEPS_A_MINUTE: usize = 1000;

#[derive(Default)]
pub struct Report {
    pub steps: usize,
    pub trace: Vec<String>,
    /// The request states, reasons and faults that came up.
    pub reached: BTreeSet<String>,
    /// The first.
    pub violation: Option<Violation>,
}

/// What reads of one resource show while they lag.
pub struct Lag {
    pub stale: Reply,
    pub since: Time,
    pub operation: Option<String>,
    pub length: Time,
}

pub struct World {
    pub scenario: Scenario,
    pub kubernetes: Fake,
    pub cloud: Cloud,
    pub checker: Checker,
    pub report: Report,
    pub faults: Vec<Fault>,
    pub troubles: BTreeMap<String, Trouble>,
    /// By the URL of the resource.
    pub lags: BTreeMap<&'static str, Lag>,
    /// By plural: until when its watch delivers nothing.
    pub quiet_watches: BTreeMap<String, Time>,
    /// The operators that are running, by a number that is new at each start.
    pub operators: BTreeMap<u32, AbortHandle>,
    pub starts: u32,
    /// The kubelet starts none before this.
    pub down_until: Time,
    /// How often each call has been made.
    pub counts: BTreeMap<String, u64>,
    pub last_write: Time,
    pub lacks_capacity: bool,
    start: Time,
    recent_steps: VecDeque<Time>,
}

#[derive(Clone)]
pub struct Shared(Arc<Mutex<World>>);

impl Shared {
    pub fn new(scenario: &Scenario) -> Self {
        let world = World {
            kubernetes: Fake::default(),
            cloud: Cloud::new(&scenario.settings),
            checker: Checker::new(&scenario.settings),
            scenario: scenario.clone(),
            report: Report::default(),
            faults: Vec::new(),
            troubles: BTreeMap::new(),
            lags: BTreeMap::new(),
            quiet_watches: BTreeMap::new(),
            operators: BTreeMap::new(),
            starts: 0,
            down_until: 0,
            counts: BTreeMap::new(),
            last_write: 0,
            lacks_capacity: false,
            start: now(),
            recent_steps: VecDeque::new(),
        };
        Self(Arc::new(Mutex::new(world)))
    }

    pub fn lock(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap()
    }
}

pub async fn wait(seconds: u32) {
    tokio::time::sleep(Duration::from_secs(seconds.into())).await;
}

impl World {
    pub fn trace(&mut self, line: impl std::fmt::Display) {
        let time = now() - self.start;
        self.report.trace.push(format!("{:>6}.{:03} {line}", time / SECOND, time % SECOND));
    }

    pub fn reach(&mut self, what: impl Into<String>) {
        self.report.reached.insert(what.into());
    }

    /// Takes in the outcome of a check. The first violation stops the operators.
    pub fn note<T>(&mut self, checked: Checked<T>) -> Option<T> {
        let keep = |violation: Violation| {
            if self.report.violation.is_none() {
                self.trace(&violation);
                self.report.violation = Some(violation);
            }
            std::mem::take(&mut self.operators).values().for_each(AbortHandle::abort);
        };
        checked.map_err(keep).ok()
    }

    pub fn count_step(&mut self) {
        self.report.steps += 1;
        self.recent_steps.push_back(now());
        if self.recent_steps.len() > STEPS_A_MINUTE {
            let age = now() - self.recent_steps.pop_front().unwrap();
            self.note(Invariant::Pace.needs(age > 60 * SECOND, || format!("{STEPS_A_MINUTE} calls in {age} ms")));
        }
    }

    /// A call to Kubernetes that takes effect at once.
    pub fn kubectl(&mut self, method: &str, url: &str, body: Value) -> Reply {
        self.store(&Call::new(method, url, body))
    }

    pub fn store(&mut self, call: &Call) -> Reply {
        let reply = self.kubernetes.call(call);
        if !call.is_read() && call.path.contains("hypercompute.dev") {
            let checked = self.checker.objects_changed(self.kubernetes.objects(), &self.cloud);
            self.note(checked);
        }
        reply
    }
}
