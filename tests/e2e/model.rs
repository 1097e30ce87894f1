//! Random applies, edits, deletes, console edits, jobs, cloud faults and crashes. The emulator's own
//! record must show no harm, and once the faults stop everything must converge and go quiet.
//!
//! `MODEL_SEEDS=100..200 cargo test model` runs other seeds. A seed fixes the actions, not their timing.

use std::time::Duration;

use fastrand::Rng;
use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{manifests::*, *};

const ACTIONS: usize = 30;
const THREADS: u64 = 3;
/// Its NodeSet is the only one with `disruption: Immediate`.
const IMPATIENT: &str = "rash";
/// The only storage that is not protected.
const EXPENDABLE: [&str; 2] = ["temp", "junk"];

#[test]
fn random_histories_do_no_harm_and_converge() {
    let seeds = std::env::var("MODEL_SEEDS").unwrap_or("0..6".into());
    let (first, end) = seeds.split_once("..").map(|(a, b)| (a.parse::<u64>().unwrap(), b.parse().unwrap())).unwrap();
    let tallies: Vec<_> = std::thread::scope(|scope| {
        let share = |thread| {
            scope.spawn(move || (first..end).filter(|seed| seed % THREADS == thread).map(run).collect::<Vec<_>>())
        };
        let threads: Vec<_> = (0..THREADS).map(share).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let [operations, jobs, edits] = [0, 1, 2].map(|index| tallies.iter().map(|tally| tally[index]).sum::<usize>());
    println!(
        "{} histories of {ACTIONS} actions: {operations} operations, {jobs} jobs, {edits} console edits",
        tallies.len()
    );
    assert!(operations > 0 && jobs > 0 && edits > 0, "these histories put nothing at stake");
}

struct Model {
    seed: u64,
    world: World,
    rng: Rng,
    history: Vec<String>,
    busy_nodes: Vec<String>,
    /// How many operations there had been when the unmanaged node set was last seen.
    manual_since: Option<usize>,
}

impl Drop for Model {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("--- seed {} failed after:\n{}", self.seed, self.history.join("\n"));
        }
    }
}

/// Returns how many operations, jobs and console edits there were while faults lasted.
fn run(seed: u64) -> [usize; 3] {
    let mut model = Model {
        seed,
        world: World::new(),
        rng: Rng::with_seed(seed),
        history: Vec::new(),
        busy_nodes: Vec::new(),
        manual_since: None,
    };
    let settings = json!({
        "stepMs": model.pick(&[0, 60]),
        "duringOperation": model.pick(&["aborted", "failedPrecondition", "queued"]),
        "reconciling": model.pick(&["truthful", "truthful", "always"]),
        "readDuringOperation": model.pick(&["old", "new"]),
        "failedUpdate": model.pick(&["rolledBack", "partial", "intent"]),
        "failedCreate": model.pick(&["nothing", "patchable", "deleteOnly"]),
        "replay": model.pick(&["sameOperation", "forgotten", "refused"]),
        "honourCancel": model.rng.bool(),
        "rewriteReplies": model.rng.bool(),
    });
    model.history.push(settings.to_string());
    model.world.cloud.set(settings);
    model
        .world
        .start_with(&[example()[..2].to_vec(), vec![node_set("a", json!({})), node_set("b", json!({}))]].concat());
    // Most histories start from a cluster with something to lose; the others meet its create.
    if !seed.is_multiple_of(4) {
        model.world.k8s.apply(&[bucket("keep", json!({}))]);
        model.world.k8s.all_ready();
        for action in [Model::job, Model::console] {
            let done = model.between_passes(action);
            model.history.push(done);
        }
    }
    for _ in 0..ACTIONS {
        let done = model.act();
        model.history.push(done);
        std::thread::sleep(Duration::from_millis(model.pick(&[0, 0, 100, 400])));
    }
    let edits = model.history.iter().filter(|done| done.starts_with("console")).count();
    let tally = [model.world.cloud.operations().len(), model.busy_nodes.len(), edits];
    model.converge();
    model.assert_no_harm();
    model.tear_down();
    tally
}

impl Model {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn act(&mut self) -> String {
        match self.rng.u8(..20) {
            0..=4 => self.apply_node_set(),
            5..=7 => self.apply_storage(),
            8 => {
                let spec =
                    json!({"labels": {self.pick(&["x", "y"]): "1"}, "description": self.pick(&[Some("text"), None])});
                self.apply(&[cluster(spec), example().swap_remove(1)])
            }
            9..=11 => self.delete(),
            12..=14 => self.between_passes(Self::job),
            15 | 16 => self.between_passes(Self::console),
            17 | 18 => self.fault(),
            _ => {
                self.world.operator.start();
                "crash".into()
            }
        }
    }

    fn apply(&self, objects: &[Value]) -> String {
        self.world.k8s.apply(objects);
        format!("apply {} {}", title(&objects[0]), objects[0]["spec"])
    }

    /// Under the other of its two names, this is a rename.
    fn apply_node_set(&mut self) -> String {
        let id = self.pick(&["a", "b", "c", IMPATIENT]);
        let spec = json!({
            "resourceId": id,
            "replicas": self.rng.u8(..5),
            "disruption": if id == IMPATIENT { "Immediate" } else { "WhenIdle" },
            "compute": {"onDemand": {"machineType": self.pick(&["n2-standard-32", "n2-standard-8"])}},
            "startupScript": self.pick(&[Some(SECRET), None]),
            "slurm": {"partitions": self.pick(&[json!(["p"]), json!(["p", "q"]), Value::Null])},
        });
        let mut names = [id.to_owned(), format!("{id}-renamed")];
        names.rotate_left(self.pick(&[0, 0, 0, 1]));
        // A resourceId is immutable, even if it was only implied.
        let implied = self
            .world
            .k8s
            .find(&format!("NodeSet/{}", names[0]))
            .is_some_and(|old| old["spec"]["resourceId"].is_null());
        let done = self
            .apply(&[with(&node_set(&names[0], spec), if implied { json!({"resourceId": null}) } else { json!({}) })]);
        let _ = self.world.k8s.plane.call(Method::DELETE, &self.world.k8s.path(&format!("NodeSet/{}", names[1])), None);
        done
    }

    fn apply_storage(&mut self) -> String {
        let id = self.pick(&["keep", "save", EXPENDABLE[0], EXPENDABLE[1]]);
        let path = self.pick(&[Some(format!("/one/{id}")), Some(format!("/two/{id}")), None]);
        let spec = json!({"deletionProtection": !EXPENDABLE.contains(&id), "mountPath": path, "mountOn": self.pick(&["All", "Nodes", "LoginNodes"])});
        self.apply(&[bucket(id, spec)])
    }

    fn delete(&mut self) -> String {
        let titles: Vec<_> = self.world.k8s.all().iter().map(title).collect();
        let (index, manner) = (self.rng.usize(..1000), self.rng.u8(..12));
        let doomed = if manner == 0 {
            &titles[..]
        } else {
            titles.get(index % titles.len().max(1)).map_or(&[][..], std::slice::from_ref)
        };
        for title in doomed {
            if manner == 1 && title != TRAIN {
                let _ = self.world.k8s.try_merge(title, &json!({"spec": {"deletionPolicy": "Orphan"}}));
            }
            let _ = self.world.k8s.plane.call(Method::DELETE, &self.world.k8s.path(title), None);
        }
        format!("delete {doomed:?} in manner {manner}")
    }

    fn fault(&mut self) -> String {
        let mut fault = self.pick(&[
            json!({"status": "UNAVAILABLE"}),
            json!({"status": "PERMISSION_DENIED"}),
            json!({"status": "RESOURCE_EXHAUSTED", "method": "PATCH"}),
            json!({"pathContains": "/nodes"}),
            json!({"effect": "loseReply"}),
            json!({"effect": "loseOperation"}),
            json!({"effect": "failOperation", "status": "INTERNAL"}),
            json!({"effect": "failOperation", "status": "RESOURCE_EXHAUSTED"}),
        ]);
        fault["times"] = self.rng.u8(1..3).into();
        self.world.cloud.fault(fault.clone());
        format!("fault {fault}")
    }

    /// The API has no etag and no drain, so nothing can guard against an edit or a job that falls
    /// between a pass's read and the end of its operation. These come just before a read.
    fn between_passes(&mut self, action: fn(&mut Self, u64) -> String) -> String {
        let choice = self.rng.u64(..1000);
        let reads_cluster =
            |call: &str| call.starts_with("GET /hypercomputecluster") && call.ends_with("/clusters/train");
        let paused = self.world.proxy.try_pause_at(reads_cluster, || (), Duration::from_secs(2));
        let state = self.world.cloud.state();
        let is_calm = items(&state["operations"]).iter().all(|operation| operation["open"] == false);
        if paused.is_some() && is_calm && state["clusters"][CLUSTER]["orchestrator"].is_object() {
            action(self, choice)
        } else {
            "skipped".into()
        }
    }

    fn job(&mut self, choice: u64) -> String {
        let sets = self.world.cloud.slurm()["nodeSets"].take();
        let sets: Vec<_> = items(&sets).iter().filter(|set| set["staticNodeCount"].is_string()).collect();
        let Some(set) = sets.get(usize::try_from(choice).unwrap() % sets.len().max(1)) else {
            return "no nodes".into();
        };
        let (node, running) = (format!("{}-0", text(&set["id"])), choice < 800);
        self.world.cloud.job(&node, running);
        self.busy_nodes.push(node.clone());
        format!("job on {node}: {running}")
    }

    fn console(&mut self, choice: u64) -> String {
        // An edit that undoes an update before it has been read back can't be told from DriftPersists.
        let status = self.world.k8s.find(TRAIN).unwrap_or_default()["status"].take();
        if !status["attempt"].is_null() || !status["unconfirmed"].is_null() {
            return "skipped".into();
        }
        let cloud = &self.world.cloud;
        match choice % 4 {
            0 => cloud.console(json!({"labels": {"team": "drifted"}})),
            1 => cloud.console(json!({"storageResources": {"found": {"config": {"newBucket": {"bucket": "found"}}}}})),
            kind => cloud.console_slurm(|slurm| {
                let Some(sets) = slurm["nodeSets"].as_array_mut() else { return };
                if kind == 2 {
                    sets[0]["staticNodeCount"] = "6".into();
                } else if sets.iter().all(|set| set["id"] != "manual") {
                    sets.push(sets[0].clone());
                    sets.last_mut().unwrap()["id"] = "manual".into();
                }
            }),
        }
        if cloud.node_set("manual").is_object() {
            self.manual_since = Some(cloud.operations().len());
        }
        format!("console edit {}", choice % 4)
    }

    /// Gives the approvals that are asked for.
    fn attend(&self, objects: &[Value]) {
        for object in objects.iter().filter(|object| reason(object) == "WaitingForApproval") {
            let approval =
                json!({"metadata": {"annotations": {"hypercompute.dev/approve": object["status"]["plan"]["id"]}}});
            let _ = self.world.k8s.try_merge(&title(object), &approval);
        }
    }

    fn converge(&mut self) {
        let World { k8s, cloud, .. } = &self.world;
        cloud.clear_faults();
        for node in &self.busy_nodes {
            let idle = json!({"name": format!("{CLUSTER}/nodes/train-{node}"), "patch": {"runningJobs": false}});
            let _ = cloud.try_control(Method::POST, "nodes", Some(idle));
        }
        let objects = eventually("convergence", || {
            self.world.next_pass();
            let objects = k8s.all();
            self.attend(&objects);
            let find = |wanted: &str| objects.iter().find(|object| title(object) == wanted);
            let Some(train) = find(TRAIN).filter(|train| reason(train) != "WaitingForHome") else {
                k8s.apply(&example()[..2]);
                return Err(vec!["no Cluster".to_owned()]);
            };
            let beyond_repair = self.history[0].contains("deleteOnly")
                && train["status"]["unconfirmed"]["refusals"].as_u64() >= Some(3);
            let is_settled = |object: &&Value| match reason(object) {
                "UpToDate" => true,
                "DeletionProtected" => object["metadata"]["deletionTimestamp"].is_string() || beyond_repair,
                "WaitingForCluster" => beyond_repair,
                _ => false,
            };
            let unsettled: Vec<_> = objects
                .iter()
                .filter(|object| !is_settled(object))
                .map(|object| format!("{} {}", title(object), object["status"]))
                .collect();
            if unsettled.is_empty() && train["status"]["attempt"].is_null() { Ok(objects) } else { Err(unsettled) }
        });
        goes_quiet(&self.world);
        objects.iter().filter(|object| reason(object) == "UpToDate").for_each(|object| self.assert_is_real(object));
    }

    /// Ready must be true of what exists, and not only of what reads show.
    fn assert_is_real(&self, object: &Value) {
        let (cluster, spec) = (self.world.cloud.cluster(), &object["spec"]);
        let id = text(spec.get("resourceId").unwrap_or(&object["metadata"]["name"]));
        match text(&object["kind"]) {
            "Cluster" => assert_eq!(cluster["labels"]["team"], "research"),
            "NodeSet" => {
                let set = self.world.cloud.node_set(id);
                assert_eq!(set["staticNodeCount"].as_str().unwrap_or("0"), spec["replicas"].to_string(), "{id}");
                let compute = &cluster["computeResources"][text(&set["computeId"])]["config"]["newOnDemandInstances"];
                assert_eq!(compute["machineType"], spec["compute"]["onDemand"]["machineType"], "{id}");
            }
            _ => {
                assert!(cluster["storageResources"][id].is_object(), "{id}");
                for set in items(&cluster["orchestrator"]["slurm"]["nodeSets"]) {
                    let mount =
                        items(&set["storageConfigs"]).iter().find(|mount| mount["id"] == id).unwrap_or_default();
                    assert_eq!(
                        &mount["localMount"],
                        if spec["mountOn"] == "LoginNodes" { &Value::Null } else { &spec["mountPath"] },
                        "{id}"
                    );
                }
            }
        }
    }

    fn assert_no_harm(&self) {
        let cloud = &self.world.cloud;
        if self.manual_since.is_some_and(|since| !cloud.operations()[since..].contains(&"delete".to_owned())) {
            assert!(cloud.node_set("manual").is_object(), "the unmanaged node set was removed");
        }
        for id in self.world.cloud.destroyed() {
            assert!(EXPENDABLE.contains(&id.as_str()), "the protected storage {id} was destroyed");
        }
        for job in items(&self.world.cloud.state()["killedJobs"]) {
            assert_eq!(job["nodeSet"], IMPATIENT, "a job was killed: {job}");
        }
    }

    /// With every consent given, nothing may be left behind.
    fn tear_down(&self) {
        let k8s = &self.world.k8s;
        self.world.together(|| {
            k8s.annotate(TRAIN, "hypercompute.dev/destroy-storage", "keep,save,temp,junk,found");
            for title in k8s.all().iter().map(title).filter(|title| title.starts_with("StorageResource/")) {
                k8s.patch(&title, json!({"deletionProtection": false}));
            }
            k8s.delete_all();
        });
        eventually("everything to go", || {
            let objects = k8s.all();
            self.attend(&objects);
            objects.first().map_or(Ok(()), |left| Err(left.to_string()))
        });
        assert_eq!(self.world.cloud.state()["clusters"], json!({}));
    }
}
