//! The chart's alerts and dashboard, in the real Prometheus, which scrapes the operator.

use std::fs;

use hypercompute_operator::sandbox::{Process, Tools, free_port};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    capacity::{in_days, reservation, reserved},
    harness::{manifests::*, *},
    helm::{CHART, everything_on, helm},
    kinds::{JOB, TPU},
};

const JOB_NAME: &str = "prod-hypercompute-metrics";

struct Prometheus {
    _process: Process,
    folder: TempDir,
    address: String,
}

fn rendered(world: &World, template: &str, kind: &str) -> Value {
    let mut values = everything_on();
    values["alerts"]["after"] = json!({"jobs": "1s", "approval": "1s", "capacity": "1s", "failedNodes": "1s"});
    let objects =
        helm(&world.k8s.plane, &format!("template prod {CHART} -s templates/{template}.yaml"), &values).unwrap();
    serde_saphyr::from_multiple::<Value>(&objects).unwrap().into_iter().find(|object| object["kind"] == kind).unwrap()
}

impl Prometheus {
    fn start(world: &World) -> Self {
        let (folder, address) = (TempDir::new().unwrap(), format!("127.0.0.1:{}", free_port().unwrap()));
        // The labels that the ServiceMonitor would give it.
        let target = json!({"targets": [world.operator.address()], "labels": {"namespace": "default"}});
        let config = json!({
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"}, "rule_files": ["rules.yaml"],
            "scrape_configs": [{"job_name": JOB_NAME, "static_configs": [target]}],
        });
        fs::write(
            folder.path().join("rules.yaml"),
            rendered(world, "monitoring", "PrometheusRule")["spec"].to_string(),
        )
        .unwrap();
        fs::write(folder.path().join("prometheus.yml"), config.to_string()).unwrap();
        let mut command =
            Process::command(&Tools::pinned(&["prometheus"], &["prometheus=2.34.0"]).unwrap().path("prometheus"));
        command.arg(format!("--web.listen-address={address}")).current_dir(folder.path());
        Self { _process: Process::spawn("prometheus", command, &folder.path().join("log")).unwrap(), folder, address }
    }

    /// Waits until the series that a query finds are as they should be.
    #[track_caller]
    fn until(&self, query: &str, holds: impl Fn(&[Value]) -> bool) {
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        eventually(query, || {
            let request = http.get(format!("http://{}/api/v1/query", self.address)).query(&[("query", query)]);
            let reply = block_on(async { request.send().await?.json::<Value>().await });
            let reply = reply.map_err(|error| {
                format!("{error:?}: {}", fs::read_to_string(self.folder.path().join("log")).unwrap())
            })?;
            (reply["status"] == "success" && holds(items(&reply["data"]["result"])))
                .then_some(())
                .ok_or(reply.to_string())
        });
    }

    #[track_caller]
    fn alerts(&self, query: &str, expected: &[&str]) {
        self.until(query, |series| {
            let mut names: Vec<_> =
                series.iter().map(|each| &text(&each["metric"]["alertname"])["Hypercompute".len()..]).collect();
            names.sort_unstable();
            names == expected
        });
    }
}

fn small_cluster() -> World {
    World::ready(&[cluster(json!({"slurm": {"withoutHome": true}})), node_set("cpu", json!({}))])
}

#[test]
fn the_alerts_follow_the_operator() {
    let world = small_cluster();
    // It is Stalled for good, and needs nobody.
    world.k8s.apply(&[JOB.with(json!({"cancel": true}))]);
    world.k8s.wait(JOB.title, "Cancelled");
    let prometheus = Prometheus::start(&world);

    world.cloud.node("cpu-0", json!({"state": "FAILED"}));
    world.k8s.apply(&[node_set("twin", json!({"resourceId": "cpu"}))]);
    reservation(&world, json!({"machineType": "a3-ultragpu-8g", "count": 1, "deleteAtTime": in_days(3)}));
    world.k8s.apply(&[with(&reserved("h200", 2), json!({"approval": "Always"}))]);
    let of_objects = ["NodesFailed", "ObjectsStalled", "ReservationEnding", "ReservationShort", "WaitingForApproval"];
    prometheus.alerts("ALERTS", &of_objects);
    // A pass that had read the cluster, and then failed to list its nodes, would no longer count the failed one.
    world.proxy.refuse(|call| call.contains("/hypercomputecluster/") && !call.contains("/nodes?"), 503);
    prometheus.alerts("ALERTS", &[&["CloudUnavailable"], &of_objects[..]].concat());
    world.together(|| prometheus.alerts("ALERTS", &["HasNoLeader"]));
}

#[test]
fn long_waits_fire_and_every_query_of_the_dashboard_finds_something() {
    let world = World::example();
    let prometheus = Prometheus::start(&world);
    world.cloud.job("cpu-1", true);
    world.cloud.node("gpuspot-0", json!({"state": "FAILED"}));
    world.k8s.patch(CPU, json!({"replicas": 1}));
    world.k8s.patch(GPU, json!({"replicas": 5, "approval": "Always"}));
    let no_room = "There is no more capacity in the zone";
    world.cloud.fault(
        json!({"method": "POST", "pathContains": "/nodes", "status": "FAILED_PRECONDITION", "message": no_room}),
    );
    world.k8s.apply(&[TPU.with(json!({}))]);
    let firing = ["NodesFailed", "WaitingForApproval", "WaitingForCapacity", "WaitingForJobs"];
    prometheus.alerts(r#"count by (alertname) (last_over_time(ALERTS{alertstate="firing"}[5m]))"#, &firing);
    world.cloud.hold_operations(true);
    world.cloud.clear_faults();
    world.k8s.apply(&[node_set("twin", json!({"resourceId": "cpu"}))]);

    let config_map = rendered(&world, "dashboard", "ConfigMap");
    assert_eq!(config_map["metadata"]["labels"]["grafana_dashboard"], "1");
    let dashboard: Value = serde_json::from_str(text(&config_map["data"]["hypercompute.json"])).unwrap();
    let numbers = json!({"Active nodes": "5", "Failed nodes": "1", "GPUs": "32", "Objects that need a person": "1"});
    for panel in items(&dashboard["panels"]) {
        for target in items(&panel["targets"]) {
            let number = &numbers[text(&panel["title"])];
            prometheus.until(&text(&target["expr"]).replace("$job", JOB_NAME), |series| {
                if panel["type"] == "stat" {
                    series.len() == 1 && series[0]["value"][1] == *number
                } else {
                    series.iter().any(|each| each["value"][1] != "0")
                }
            });
        }
    }
    assert_eq!(items(&dashboard["panels"]).len(), 10);
}
