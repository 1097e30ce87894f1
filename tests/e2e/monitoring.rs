//! The chart's alerts and dashboard, in the real Prometheus, which scrapes the operator.

use std::{collections::BTreeSet, fs};

use hypercompute_operator::sandbox::{Process, Tools, free_port};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    capacity::{in_days, reservation, reserved},
    cli::{in_world, run},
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
    let waits = "noLeader stalled jobs approval capacity failedNodes unhealthyNodes idleGpus reservationShort";
    values["alerts"]["after"] = waits.split(' ').map(|wait| (wait, "1s")).collect();
    values["alerts"]["before"] = json!({"reservationEnd": "29d12h"});
    let objects =
        helm(&world.k8s.plane, &format!("template prod {CHART} -s templates/{template}.yaml"), &values).unwrap();
    serde_saphyr::from_multiple::<Value>(&objects).unwrap().into_iter().find(|object| object["kind"] == kind).unwrap()
}

impl Prometheus {
    /// Some installations override the ServiceMonitor's `honorLabels`.
    fn start(world: &World, may_honor_labels: bool) -> Self {
        let monitor = rendered(world, "monitoring", "ServiceMonitor");
        let honors = may_honor_labels && monitor["spec"]["endpoints"][0]["honorLabels"] == true;
        let (folder, address) = (TempDir::new().unwrap(), format!("127.0.0.1:{}", free_port().unwrap()));
        // The labels that the ServiceMonitor would give it.
        let target = json!({"targets": [world.operator.address()], "labels": {"namespace": "default"}});
        let config = json!({
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"}, "rule_files": ["rules.yaml"],
            "scrape_configs": [{"job_name": JOB_NAME, "honor_labels": honors, "static_configs": [target]}],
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

    /// Waits until exactly these alerts are firing, each for the object after its name. All must have the labels that route them.
    #[track_caller]
    fn fires(&self, world: &World, expected: &[&str]) {
        // Until the first scrape, no leader is seen.
        self.until(r#"ALERTS{alertstate="firing",severity="warning"}"#, |series| {
            let describe = |labels: &Value| {
                let name = text(&labels["name"]);
                assert_eq!((text(&labels["namespace"]), labels.get("instance")), (&*world.k8s.name, None), "{labels}");
                assert_eq!(
                    labels["cluster"] == "train",
                    ["Cluster", "NodeSet"].contains(&text(&labels["kind"])),
                    "{labels}"
                );
                assert_eq!(labels["node_set"] == name, labels["kind"] == "NodeSet", "{labels}");
                format!("{} {name}", &text(&labels["alertname"])["Hypercompute".len()..])
            };
            let firing: BTreeSet<_> = series.iter().map(|each| describe(&each["metric"])).collect();
            firing.iter().eq(BTreeSet::from_iter(expected))
        });
    }

    fn summaries(&self) -> String {
        let request = reqwest::Client::builder()
            .no_proxy()
            .build()
            .unwrap()
            .get(format!("http://{}/api/v1/alerts", self.address));
        let reply = block_on(async { request.send().await?.json::<Value>().await }).unwrap();
        items(&reply["data"]["alerts"]).iter().map(|alert| text(&alert["annotations"]["summary"])).collect()
    }
}

#[test]
fn alerts_name_the_objects_whose_nodes_and_reservations_need_a_person() {
    let world = World::new();
    reservation(&world, json!({"machineType": "a3-ultragpu-8g", "count": 3}));
    world.start_with(&[
        cluster(json!({"slurm": {"withoutHome": true}})),
        node_set("cpu", json!({})),
        reserved("h200", 2),
    ]);
    world.k8s.all_ready();
    // It is Stalled for good, and needs nobody.
    world.k8s.apply(&[JOB.with(json!({"cancel": true}))]);
    world.k8s.wait(JOB.title, "Cancelled");
    let prometheus = Prometheus::start(&world, false);
    prometheus.fires(&world, &["ReservedGpusIdle h200"]);
    let summary = format!("NodeSet {}/h200 could use 24 reserved GPUs", world.k8s.name);
    // One slow scrape resolves an alert for a moment.
    eventually(&summary, || {
        let summaries = prometheus.summaries();
        summaries.contains(&summary).then_some(()).ok_or(summaries)
    });

    // The chart's warning comes first, and then a NodeSet's own.
    world.cloud.node("cpu-0", json!({"slurmDetails": {"states": ["DOWN+NOT_RESPONDING"]}}));
    reservation(&world, json!({"deleteAtTime": in_days(29), "maintenance": [in_days(2), in_days(3)]}));
    let of_h200 = ["ReservedGpusIdle h200", "MaintenanceComing h200", "ReservationEnding h200"];
    prometheus.fires(&world, &[&of_h200[..], &["NodesUnhealthy cpu"]].concat());
    let status = run(&mut in_world(&world, "status train"), "").ok();
    assert_says(&status, &["h200 is due for maintenance from", "h200 ends at", "8 GPUs that nobody uses"]);
    reservation(&world, json!({"deleteAtTime": in_days(40)}));
    prometheus.fires(&world, &[&of_h200[..2], &["NodesUnhealthy cpu"]].concat());
    world.k8s.patch("NodeSet/h200", json!({"reservationNotice": "1000h"}));
    world.k8s.event("NodeSet/h200", "ReservationEnding");

    // Nodes that no NodeSet has are the Cluster's.
    world.cloud.node("cpu-0", json!({"state": "FAILED"}));
    world.k8s.patch(CPU, json!({"deletionPolicy": "Orphan"}));
    world.k8s.delete(CPU);
    world.k8s.apply(&[node_set("twin", json!({"resourceId": "h200"}))]);
    world.k8s.patch("NodeSet/h200", json!({"replicas": 4, "approval": "Always"}));
    let others = ["NodesUnhealthy train", "NodesFailed train", "ObjectsStalled twin", "WaitingForApproval h200"];
    prometheus.fires(&world, &[&of_h200[..], &others, &["ReservationShort h200"]].concat());
    world.proxy.refuse(|call| call.contains("/hypercomputecluster/"), 503);
    prometheus
        .until(r#"ALERTS{alertname="HypercomputeCloudUnavailable",alertstate="firing",name="train"}"#, |series| {
            series.len() == 1
        });
    prometheus.until(r#"ALERTS{alertname="HypercomputeNodesUnknown",alertstate="firing",name="train"}"#, |series| {
        series.len() == 1
    });
    world.together(|| {
        prometheus.until("ALERTS", |series| {
            let alert = json!({
                "__name__": "ALERTS", "alertname": "HypercomputeHasNoLeader", "alertstate": "firing",
                "severity": "critical", "job": JOB_NAME, "namespace": "default",
            });
            series.len() == 1 && series[0]["metric"] == alert
        });
    });
}

#[test]
fn long_waits_and_a_halted_rollout_fire_and_every_query_of_the_dashboard_finds_something() {
    let world = World::new();
    world.bypass_the_proxy();
    reservation(&world, json!({"machineType": "a3-ultragpu-8g", "count": 2}));
    let rolled = node_set("rolled", json!({"slurm": {"rollout": {}}}));
    let slice = json!({"compute": {"onDemand": {"machineType": "ct6e-standard-4t"}}, "resourcePolicyConfig": {"acceleratorTopology": "2x2"}});
    world.start_with(&[example(), vec![rolled, reserved("h200", 1), node_set("tpu", slice)]].concat());
    world.k8s.all_ready();
    let prometheus = Prometheus::start(&world, true);
    world.cloud.job("cpu-1", true);
    world.cloud.job("rolled-0", true);
    world.change("NodeSet/rolled", json!({"slurm": {"rollout": null}, "startupScript": "exit 1"}));
    world.cloud.set(json!({"renewsIdleNodes": false}));
    world.cloud.job("rolled-0", false);
    world.k8s.patch("NodeSet/rolled", json!({"slurm": {"rollout": {}}}));
    world.k8s.patch(CPU, json!({"replicas": 1, "maxWait": "50m"}));
    world.k8s.patch(GPU, json!({"replicas": 5, "approval": "Always"}));
    let no_room = "There is no more capacity in the zone";
    world.cloud.fault(
        json!({"method": "POST", "pathContains": "/nodes", "status": "FAILED_PRECONDITION", "message": no_room}),
    );
    world.k8s.apply(&[TPU.with(json!({}))]);
    let capacity = format!("WaitingForCapacity {}", TPU.title.split_once('/').unwrap().1);
    let waits = ["WaitingForApproval gpu-spot", "WaitingForJobs cpu", "DeadlineNear cpu", &capacity];
    prometheus.fires(
        &world,
        &[&waits[..], &["RolloutHalted rolled", "NodesUnhealthy rolled", "ReservedGpusIdle h200"]].concat(),
    );
    world.cloud.hold_operations(true);
    world.cloud.clear_faults();
    // The wait goes on during a retry.
    world.k8s.wait(TPU.title, "Creating");
    let retried = r#"hypercompute_object_operation_start_timestamp_seconds and on (name) hypercompute_object_not_ready{reason="WaitingForCapacity"}"#;
    prometheus.until(retried, |series| series.len() == 1);

    let config_map = rendered(&world, "dashboard", "ConfigMap");
    assert_eq!(config_map["metadata"]["labels"]["grafana_dashboard"], "1");
    let dashboard: Value = serde_json::from_str(text(&config_map["data"]["hypercompute.json"])).unwrap();
    let query = |query: &str, namespace: &str| {
        query.replace("$job", JOB_NAME).replace("$namespace", namespace).replace("$cluster", "train")
    };
    for (selector, value) in items(&dashboard["templating"]["list"])[2..].iter().zip([&*world.k8s.name, "train"]) {
        let (series, label) = text(&selector["query"]).trim_start_matches("label_values(").rsplit_once(", ").unwrap();
        let label = label.trim_end_matches(')');
        prometheus.until(&query(series, ".*"), |series| series.iter().any(|each| each["metric"][label] == value));
    }
    let numbers = json!({"Ready nodes": "10", "Unhealthy nodes": "1", "GPUs": "40", "Objects that need a person": "1"});
    for panel in items(&dashboard["panels"]) {
        for target in items(&panel["targets"]) {
            let (number, expression) = (&numbers[text(&panel["title"])], text(&target["expr"]));
            let finds = |series: &[Value]| series.iter().any(|each| each["value"][1] != "0");
            prometheus.until(&query(expression, &world.k8s.name), |series| {
                if panel["type"] == "stat" {
                    series.len() == 1 && series[0]["value"][1] == *number
                } else {
                    finds(series)
                }
            });
            prometheus.until(&query(expression, "other"), |series| finds(series) != expression.contains("$namespace"));
        }
    }
    assert_eq!(items(&dashboard["panels"]).len(), 12);
}
