//! A control plane, an emulator and the operator with nothing between them, and what is measured of them.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use futures::{StreamExt, stream};
use hypercompute_operator::sandbox::{Process, free_port};
use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{
    BINARY, Cloud, ControlPlane, Namespace, block_on,
    manifests::{example, named, with},
    reason, title,
};

/// How many requests the benchmark's own clients make at once.
pub const CONCURRENCY: usize = 32;
pub const OPERATION: Duration = Duration::from_secs(10);

/// A cloud whose operations take ten seconds.
pub fn emulator() -> Cloud {
    let cloud = Cloud::start();
    cloud.set(json!({"pageSize": 500, "operationMs": OPERATION.as_millis()}));
    cloud
}

pub struct Rig {
    pub operator: Option<Process>,
    pub k8s: Namespace,
    pub cloud: Cloud,
    http: reqwest::Client,
    address: String,
}

impl Rig {
    pub fn new() -> Self {
        Self::around(emulator())
    }

    pub fn around(cloud: Cloud) -> Self {
        let k8s = Namespace::create(ControlPlane::with_crds().into(), "fleet");
        Self { operator: None, http: k8s.plane.sandbox().http().unwrap(), k8s, cloud, address: String::new() }
    }

    /// Starts the operator with its default flags, but for these and a rate limit that is never reached.
    pub fn start(&mut self, flags: &[&str]) {
        self.operator = None;
        self.address = format!("127.0.0.1:{}", free_port().unwrap());
        let sandbox = self.k8s.plane.sandbox();
        let mut command = Process::command(Path::new(BINARY));
        command.env_clear().env("PATH", std::env::var("PATH").unwrap()).env("KUBECONFIG", sandbox.kubeconfig());
        command.args(["run", "--no-auth", "--leader-election=false", "--rate-limit=100000", "--listen", &self.address]);
        command.arg(format!("--cloud-endpoint={}/{{service}}", self.cloud.url)).args(flags);
        self.operator = Some(Process::spawn("the operator", command, &sandbox.folder().join("operator.log")).unwrap());
    }

    /// Sends one request for each object, several at once.
    pub fn send_all(&self, method: &Method, objects: &[Value]) {
        let plane = &self.k8s.plane;
        block_on(stream::iter(objects).for_each_concurrent(CONCURRENCY, async |object| {
            let url = format!("{}{}", plane.sandbox().url(), self.k8s.path(&title(object)));
            let mut request = self.http.request(method.clone(), url).bearer_auth(plane.sandbox().token());
            if method == Method::PATCH {
                request = request
                    .query(&[("fieldManager", "bench")])
                    .header("content-type", "application/apply-patch+yaml")
                    .body(object.to_string());
            }
            request.send().await.unwrap().error_for_status().unwrap().bytes().await.unwrap();
        }));
    }

    pub fn apply(&self, objects: &[Value]) {
        self.send_all(&Method::PATCH, objects);
    }

    /// The sum of the operator's samples of a metric that have this label; `None` until it has listed everything.
    pub fn metric(&self, name: &str, label: &str) -> Option<usize> {
        let get = async |route| {
            self.http.get(format!("http://{}/{route}", self.address)).send().await?.error_for_status()?.text().await
        };
        let text = block_on(async { get("readyz").await.and(get("metrics").await) }).ok()?;
        Some(sum(&text, |line| line.starts_with(&format!("hypercompute_{name}{{")) && line.contains(label)))
    }

    /// Waits for this many objects to be Ready, by the operator's count, which costs the API server nothing.
    pub fn until_ready(&self, count: usize) {
        until(|| self.metric("objects", r#"condition="Ready""#) == Some(count));
    }

    pub fn passes(&self) -> usize {
        self.metric("pass_duration_seconds_count", "").unwrap_or(0)
    }

    /// The seconds from an edit of a NodeSet's size until it is Ready again.
    pub fn resize(&self, title: &str, replicas: usize) -> f64 {
        timed(|| {
            self.k8s.patch(title, json!({"replicas": replicas}));
            until(|| reason(&self.k8s.get(title)) == "UpToDate");
        })
    }

    /// The writes that the API server has taken, of our objects and of Events.
    pub fn kubernetes_writes(&self) -> usize {
        let text = self.k8s.plane.kubectl("get --raw /metrics").unwrap();
        let is_ours = |line: &str| {
            ["hypercompute.dev", "events.k8s.io"].iter().any(|group| line.contains(&format!("group=\"{group}\"")))
        };
        let is_write = |line: &str| {
            ["POST", "PUT", "PATCH", "APPLY", "DELETE"].iter().any(|verb| line.contains(&format!("verb=\"{verb}\"")))
        };
        sum(&text, |line| line.starts_with("apiserver_request_total{") && is_ours(line) && is_write(line))
    }

    pub fn cpu_seconds(&self) -> f64 {
        cpu_seconds_of(Path::new(&format!("/proc/{}", self.operator.as_ref().unwrap().id())))
    }

    /// Times some work, and prints who else than the operator used the CPU meanwhile. The emulator and the bare client
    /// run in the benchmark's own process.
    pub fn profiled(&mut self, who: &str, work: impl FnOnce(&mut Self)) -> f64 {
        let folder = self.k8s.plane.sandbox().folder().to_owned();
        let find = |program: &str| {
            let mut processes = fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path());
            let found = processes.find(|process| {
                fs::read_link(process.join("cwd")).is_ok_and(|cwd| cwd == folder)
                    && fs::read_to_string(process.join("comm")).is_ok_and(|name| name.trim() == program)
            });
            found.unwrap()
        };
        let processes = [find("kube-apiserver"), find("etcd"), "/proc/self".into()];
        let before = processes.each_ref().map(|process| cpu_seconds_of(process));
        let seconds = timed(|| work(self));
        let [api_server, etcd, own] = [0, 1, 2].map(|index| cpu_seconds_of(&processes[index]) - before[index]);
        println!(
            "  CPU for {who}: {api_server:.1} s in the API server, {etcd:.1} s in etcd, {own:.1} s in the benchmark"
        );
        seconds
    }

    pub fn peak_mib(&self) -> f64 {
        peak_mib_of(Path::new(&format!("/proc/{}", self.operator.as_ref().unwrap().id()))).unwrap()
    }
}

fn cpu_seconds_of(process: &Path) -> f64 {
    seconds_in_stat(process, 11)
}

/// What the benchmark's children that have ended have used.
pub fn cpu_seconds_of_children() -> f64 {
    seconds_in_stat(Path::new("/proc/self"), 13)
}

fn seconds_in_stat(process: &Path, field: usize) -> f64 {
    let stat = fs::read_to_string(process.join("stat")).unwrap();
    // Time in user and in kernel mode, in hundredths of a second.
    let ticks = stat.rsplit_once(") ").unwrap().1.split(' ').skip(field).take(2);
    ticks.map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

/// The most memory that a process has had resident.
pub fn peak_mib_of(process: &Path) -> Option<f64> {
    let status = fs::read_to_string(process.join("status")).ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

fn sum(metrics: &str, counts: impl Fn(&str) -> bool) -> usize {
    metrics
        .lines()
        .filter(|line| counts(line))
        .map(|line| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap())
        .sum()
}

/// Polls at a fiftieth of the time that it has waited, which bounds both its error and its load.
pub fn until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_hours(1), "it did not converge");
        std::thread::sleep((start.elapsed() / 50).max(Duration::from_millis(50)));
    }
}

pub fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn report(what: &str, value: f64) {
    println!("{what}: {value:.2}");
}

/// The command line, with nothing in its environment but the way to an emulator.
pub fn command(cloud: &Cloud, arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(BINARY);
    command.env_clear().args(arguments.split(' ')).args(["--no-auth", "--rate-limit=100000"]);
    command.arg(format!("--cloud-endpoint={}/{{service}}", cloud.url));
    command
}

/// Slurm clusters like the example's, each with a /home, a scratch volume, and `sets` NodeSets of `nodes`.
pub fn clusters(count: usize, sets: usize, nodes: usize) -> Vec<Value> {
    let [cluster, home, scratch, cpu, gpu] = example().try_into().unwrap();
    let each = (0..count).flat_map(|number| {
        let name = format!("c{number}");
        let member = |object: &Value, id: &str| {
            named(with(object, json!({"clusterRef": {"name": name}, "resourceId": id})), &format!("{name}-{id}"))
        };
        let sets = (0..sets).map(|set| {
            let object = with(
                if set % 2 == 0 { &cpu } else { &gpu },
                json!({"replicas": nodes, "slurm": {"maxDynamicNodeCount": null}}),
            );
            member(&object, &format!("set{set}"))
        });
        [
            named(with(&cluster, json!({"slurm": {"defaultPartition": "set0"}})), &name),
            member(&home, "home"),
            member(&scratch, "scratch"),
        ]
        .into_iter()
        .chain(sets)
        .collect::<Vec<_>>()
    });
    each.collect()
}

/// Clusters with no members, in as many projects as `project` names.
pub fn bare_clusters(count: usize, project: impl Fn(usize) -> String) -> Vec<Value> {
    let cluster = with(&example()[0], json!({"slurm": {"withoutHome": true, "defaultPartition": null}}));
    (0..count).map(|number| named(with(&cluster, json!({"project": project(number)})), &format!("b{number}"))).collect()
}
