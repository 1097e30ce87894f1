//! `hypercompute demo`: the real operator and the real kubectl, against a real API server. Only
//! Google is emulated.

use std::{collections::HashMap, ffi::OsString, fs, net::Ipv4Addr, time::Duration};

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use tokio::{net::TcpListener, time::Instant};

use crate::{
    emulator,
    engine::model::json::{items, last_segment, text},
    kinds,
    sandbox::{Process, Sandbox},
};

const EXAMPLE: &str = "examples/slurm-cluster.yaml";
const EXAMPLE_TEXT: &str = include_str!("../../examples/slurm-cluster.yaml");
const PROJECT: &str = include_str!("../../examples/emulator/project.json");
const CLUSTER: &str = "projects/example-project/locations/us-central1/clusters/train";
const PATIENCE: Duration = Duration::from_mins(3);

#[derive(clap::Args)]
pub struct Args {
    /// Leave the example cluster up for your own kubectl, until Ctrl-C
    #[arg(long)]
    keep: bool,
}

struct Demo {
    // Dropped before the sandbox that holds its log.
    _operator: Process,
    sandbox: Sandbox,
    cloud: String,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    println!("Starting etcd and kube-apiserver, the Google Cloud emulator and the operator.");
    let demo = Demo::start().await?;
    let interrupted = super::interrupted()?;
    tokio::pin!(interrupted);
    tokio::select! {
        played = demo.play(args.keep) => played?,
        () = &mut interrupted => anyhow::bail!("interrupted"),
    }
    if args.keep {
        println!("\nThe control plane stays up until Ctrl-C. In another terminal:\n");
        println!("  export KUBECONFIG={}", demo.sandbox.kubeconfig().display());
        println!(
            "  export HYPERCOMPUTE_CLOUD_ENDPOINT='{}/{{service}}' HYPERCOMPUTE_NO_AUTH=true EMULATOR={0}",
            demo.cloud
        );
        let kubectl = std::path::PathBuf::from(demo.sandbox.kubectl().as_std().get_program());
        println!("  export PATH=\"$PATH\":{}", shlex::try_quote(&kubectl.with_file_name("").to_string_lossy())?);
        println!("  {} get hypercompute", demo.sandbox.kubectl().as_std().get_program().display());
        println!("\nThe emulator's call log: {}/control/calls", demo.cloud);
        println!("The operator's log: {}", demo.sandbox.folder().join("operator.log").display());
        interrupted.await;
    }
    Ok(())
}

impl Demo {
    async fn start() -> anyhow::Result<Self> {
        let sandbox = Sandbox::start().await?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let cloud = format!("http://{}", listener.local_addr()?);
        tokio::spawn(emulator::serve(listener));

        let folder = sandbox.folder();
        fs::create_dir(folder.join("examples"))?;
        fs::write(folder.join(EXAMPLE), EXAMPLE_TEXT)?;
        fs::write(folder.join("crds.yaml"), serde_saphyr::to_string_multiple(&kinds::crds())?)?;
        kubectl(&sandbox, "create -f crds.yaml").await?;
        let start = Instant::now();
        // kubectl fails at once on a CRD that has no conditions yet.
        while let Err(error) = kubectl(&sandbox, "wait --for=condition=Established -f crds.yaml").await {
            ensure!(start.elapsed() < PATIENCE, error);
            tokio::time::sleep(Duration::from_millis(200)).await;
        }

        let project = http()?.patch(format!("{cloud}/control/projects/example-project"));
        project.json(&serde_json::from_str::<Value>(PROJECT)?).send().await?.error_for_status()?;

        let mut operator = Process::command(&std::env::current_exe()?);
        operator.env_clear().envs(harmless_variables()).env("KUBECONFIG", sandbox.kubeconfig());
        operator.args([
            "run",
            "--no-auth",
            "--resync=10s",
            "--idle-period=5s",
            "--late-request-wait=10s",
            "--listen=127.0.0.1:0",
            &format!("--cloud-endpoint={cloud}/{{service}}"),
        ]);
        Ok(Self { _operator: Process::spawn("the operator", operator, &folder.join("operator.log"))?, sandbox, cloud })
    }

    async fn play(&self, keep: bool) -> anyhow::Result<()> {
        let all_ready = |objects: &[Value]| objects.iter().all(|object| reason(object) == Some("UpToDate"));
        self.show_doctor().await?;
        self.show(&format!("apply -f {EXAMPLE}")).await?;
        self.follow(all_ready).await?;
        self.show("get hypercompute").await?;

        self.show("scale nodeset cpu --replicas=8").await?;
        self.follow(all_ready).await?;
        self.show("get nodesets").await?;

        if !keep {
            self.shrink_on_a_full_queue(all_ready).await?;
            self.show(&format!("delete -f {EXAMPLE} --wait=false")).await?;
            self.follow(<[Value]>::is_empty).await?;
        }
        self.show_calls().await
    }

    async fn shrink_on_a_full_queue(&self, all_ready: impl Fn(&[Value]) -> bool) -> anyhow::Result<()> {
        println!(
            "\nFrom now on the queue is never empty: each node of cpu gets a new job as soon as its last one ends."
        );
        let queue = json!({"cluster": CLUSTER, "nodeSet": "cpu", "jobMs": 3000});
        http()?.post(format!("{}/control/queue", self.cloud)).json(&queue).send().await?.error_for_status()?;
        self.show(r#"patch hcc train --type merge -p {"spec":{"slurm":{"drain":"Automatic"}}}"#).await?;
        self.show("scale nodeset cpu --replicas=4").await?;
        self.follow(|objects| all_ready(objects) && objects.iter().all(|object| object["status"]["drain"].is_null()))
            .await?;
        let state: Value = http()?.get(format!("{}/control/state", self.cloud)).send().await?.json().await?;
        let (completed, killed) = (&state["slurm"][CLUSTER]["completedJobs"], items(&state["killedJobs"]).len());
        println!("Meanwhile {completed} jobs completed, and {killed} were killed.");
        Ok(())
    }

    async fn show_doctor(&self) -> anyhow::Result<()> {
        println!("\n$ hypercompute doctor -f {EXAMPLE}");
        let mut doctor = tokio::process::Command::new(std::env::current_exe()?);
        doctor.env_clear().envs(harmless_variables()).current_dir(self.sandbox.folder()).kill_on_drop(true);
        doctor.args(["doctor", "-f", EXAMPLE, "--no-auth", &format!("--cloud-endpoint={}/{{service}}", self.cloud)]);
        ensure!(
            doctor.status().await.context("starting doctor")?.success(),
            "doctor found a fault in the emulated project"
        );
        Ok(())
    }

    async fn show(&self, arguments: &str) -> anyhow::Result<()> {
        let quoted =
            arguments.split(' ').map(|word| if word.starts_with('{') { format!("'{word}'") } else { word.to_owned() });
        println!("\n$ kubectl {}", quoted.collect::<Vec<_>>().join(" "));
        print!("{}", kubectl(&self.sandbox, arguments).await?);
        Ok(())
    }

    /// Prints each change of state until the objects are `done`.
    async fn follow(&self, done: impl Fn(&[Value]) -> bool) -> anyhow::Result<()> {
        let (start, mut last) = (Instant::now(), None::<HashMap<String, String>>);
        loop {
            let reply: Value = serde_json::from_str(&kubectl(&self.sandbox, "get hypercompute -o json").await?)?;
            let objects = items(&reply["items"]);
            let states: Vec<_> = objects.iter().map(describe).collect();
            if let Some(last) = &last {
                let mut gone: Vec<_> =
                    last.keys().filter(|title| states.iter().all(|(other, _)| other != *title)).collect();
                gone.sort();
                let changed = states
                    .iter()
                    .filter(|(title, state)| last.get(title) != Some(state))
                    .map(|(title, state)| (title, state.as_str()));
                for (title, state) in changed.chain(gone.into_iter().map(|title| (title, "gone"))) {
                    println!("  {:>5.1}s  {title:<24} {state}", start.elapsed().as_secs_f32());
                }
            }
            if done(objects) {
                return Ok(());
            }
            let log = || fs::read_to_string(self.sandbox.folder().join("operator.log")).unwrap_or_default();
            ensure!(start.elapsed() < PATIENCE, "the objects did not settle. The operator's log:\n{}", log());
            last = Some(states.into_iter().collect());
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    }

    async fn show_calls(&self) -> anyhow::Result<()> {
        let http = http()?;
        let read =
            async |route: &str| http.get(format!("{}/control/{route}", self.cloud)).send().await?.json::<Value>().await;
        let (calls, state) = (read("calls").await?, read("state").await?);
        let (reads, writes): (Vec<_>, Vec<_>) =
            items(&calls).iter().filter(|call| call["api"] != "oslogin/v1").partition(|call| call["accepted"] == false);
        println!("\nThe cloud was asked for {} reads and these {} writes:", reads.len(), writes.len());
        for call in writes {
            let path = text(&call["path"]).splitn(5, '/').last().unwrap_or_default();
            let parameters = ["clusterId", "updateMask"]
                .iter()
                .filter_map(|name| Some(format!("?{name}={}", call["query"][name].as_str()?)));
            println!("  {:<6} {path}{}", text(&call["method"]), parameters.collect::<String>());
        }
        for storage in items(&state["destroyedStorage"]) {
            println!("It destroyed {}, as deletionProtection: false allows.", last_segment(text(&storage["resource"])));
        }
        Ok(())
    }
}

/// None of the user's credentials, proxies or flags may reach the demo's own commands.
fn harmless_variables() -> impl Iterator<Item = (OsString, OsString)> {
    std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "TMPDIR")
}

fn http() -> reqwest::Result<reqwest::Client> {
    reqwest::Client::builder().no_proxy().build()
}

async fn kubectl(sandbox: &Sandbox, arguments: &str) -> anyhow::Result<String> {
    let output = sandbox
        .kubectl()
        .args(arguments.split(' '))
        .current_dir(sandbox.folder())
        .output()
        .await
        .context("starting kubectl")?;
    ensure!(output.status.success(), "kubectl {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// The Ready condition's reason, if it describes the present spec.
fn reason(object: &Value) -> Option<&str> {
    let ready = items(&object["status"]["conditions"]).iter().find(|condition| condition["type"] == "Ready")?;
    ready["reason"].as_str().filter(|_| ready["observedGeneration"] == object["metadata"]["generation"])
}

fn describe(object: &Value) -> (String, String) {
    let title = format!("{}/{}", text(&object["kind"]), text(&object["metadata"]["name"]));
    let (status, drain) = (&object["status"], &object["status"]["drain"]);
    let held = drain["phase"].as_str().map(|phase| {
        format!("({phase} {}, jobs left: {})", text(&drain["nodes"]), drain["jobs"]["count"].as_u64().unwrap_or(0))
    });
    let state = format!(
        "{} {}",
        reason(object).unwrap_or("Pending"),
        held.as_deref().unwrap_or(text(&status["operation"]["progress"]))
    );
    (title, state.trim_end().to_owned())
}
