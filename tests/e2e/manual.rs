//! The manual's commands and the examples, against the demo.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use regex::Regex;
use tempfile::TempDir;

use crate::harness::{manifests::examples, *};

/// These need Google, a registry or a Git host, and do nothing here.
const ELSEWHERE: [&str; 3] = ["gcloud", "docker", "tofu"];

/// Stops unless gcloud is the stand-in, and defines what the pages' situations are set up with.
const PRELUDE: &str = r#"
test "$(command -v gcloud)" = "$HOME/gcloud"
settle() {
  local template='{range .items[*]}{.metadata.generation}={.status.observedGeneration}{"\n"}{end}'
  while kubectl get hypercompute -A -o jsonpath="$template" | grep -qv '^\(.*\)=\1$'; do sleep 0.5; done
}
control() { curl -fsS --noproxy '*' -o /dev/null "$EMULATOR/control/$1" --json "${@:2}"; }
train=projects/example-project/locations/us-central1/clusters/train
job() { control nodes "{\"name\": \"$train/nodes/$1\", \"patch\": {\"runningJobs\": $2}}"; }
"#;

const CHART: &str =
    "helm install hypercompute charts/hypercompute-operator -n hypercompute-system --create-namespace --take-ownership";

pub struct Block {
    language: String,
    pub text: String,
}

pub fn blocks(page: &str) -> Vec<Block> {
    let page = fs::read_to_string(page).unwrap();
    let each = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    each.map(|(language, text)| Block { language: language.to_owned(), text: text.trim_start().to_owned() }).collect()
}

#[derive(Default)]
struct Step {
    commands: String,
    /// Lines that they must print, in which `…` stands for any text and the number of spaces doesn't count.
    shown: String,
}

fn step(commands: &str) -> Step {
    Step { commands: commands.to_owned(), shown: String::new() }
}

fn steps(page: &str) -> Vec<Step> {
    let mut steps = Vec::<Step>::new();
    for Block { language, text } in blocks(page) {
        match &*language {
            "sh" => steps.push(step(&text)),
            "text" => steps.last_mut().unwrap().shown = text,
            "yaml" => {}
            _ => panic!("{page} has a block of {language:?}, which would not be run"),
        }
    }
    steps
}

/// Runs the steps in one shell, in a folder that has what a checkout has. Every question is answered with yes.
fn play(steps: &[Step]) {
    let (demo, folder) = (Demo::kept(), TempDir::new().unwrap());
    let log = demo.wait_for("The operator's log");
    let exports: Vec<_> = log.lines().filter(|line| line.starts_with("  export ")).collect();
    assert_eq!(exports.len(), 3);
    output_of(Command::new("cp").args(["-r", "examples", "charts", "crds"]).arg(folder.path())).unwrap();
    for program in ELSEWHERE {
        fs::write(folder.path().join(program), "#!/bin/sh").unwrap();
        fs::set_permissions(folder.path().join(program), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let helm = crate::helm::program();
    let own = [folder.path(), Path::new(BINARY).parent().unwrap(), helm.parent().unwrap()]
        .map(|path| path.display().to_string());
    let path = format!("{}:{}", own.join(":"), std::env::var("PATH").unwrap());

    let commands: Vec<_> = steps.iter().map(|step| &*step.commands).collect();
    let script = format!("exec 2>&1 < <(yes)\n{}\n{PRELUDE}\n{}", exports.join("\n"), commands.join("\necho =next=\n"));
    let mut bash = Command::new("timeout");
    bash.args(["400", "bash", "-ec", &script]).current_dir(folder.path());
    let output = output_of(bash.env_clear().env("PATH", path).env("HOME", folder.path())).unwrap_or_else(|output| {
        panic!("this failed:\n{}\nAll that was printed:\n{output}", commands[output.matches("=next=").count()])
    });
    assert_eq!(output.split("=next=").count(), steps.len());
    let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    for (Step { commands, shown }, printed) in steps.iter().zip(output.split("=next=")) {
        for line in shown.lines() {
            let pattern = Regex::new(&regex::escape(&squeezed(line)).replace('…', ".*")).unwrap();
            assert!(
                printed.lines().any(|line| pattern.is_match(&squeezed(line))),
                "{commands}does not print {line:?}, but:\n{printed}"
            );
        }
    }
}

#[test]
fn the_tutorials_commands_run_and_print_what_it_shows() {
    let mut steps = steps("docs/tutorial.md");
    assert!(steps.remove(0).commands.ends_with("hypercompute demo --keep\n"));
    play(&steps);
}

#[test]
fn every_example_works_in_the_demo_beside_the_others() {
    let mut files = examples();
    // The demo has applied this one, and has scaled it since.
    files.retain(|file| !file.ends_with("slurm-cluster.yaml"));
    let files = format!("-f {}", files.join(" -f "));
    play(&[step(&format!(
        "kubectl apply {files}; kubectl wait --for=condition=Ready --timeout=4m {files} || ! kubectl get hypercompute -o wide"
    ))]);
}

/// Each page, with what brings about the situation that it describes. That runs before the block which starts so.
macro_rules! how_to {
    ($($page:ident: [$($start:literal after $setup:expr),*],)*) => {
        const PLAYED: &[&str] = &[$(stringify!($page)),*];
        $(#[test]
        fn $page() {
            play_how_to(&stringify!($page).replace('_', "-"), &[$(($start, $setup)),*]);
        })*
    };
}

fn play_how_to(page: &str, setups: &[(&str, &str)]) {
    let (mut steps, mut setups) = (Vec::new(), setups.iter().peekable());
    for own in self::steps(&format!("docs/how-to/{page}.md")) {
        steps.extend(setups.next_if(|(start, _)| own.commands.starts_with(start)).map(|(_, setup)| step(setup)));
        steps.push(own);
    }
    assert_eq!(setups.next(), None, "no block starts so");
    play(&steps);
}

how_to! {
    adopt_existing_resources: [
        "hypercompute export" after "kubectl patch hcc train --type merge -p '{\"spec\": {\"deletionPolicy\": \"Orphan\"}}'
            settle; kubectl delete -f examples/slurm-cluster.yaml; kubectl create namespace research
            while curl -s --noproxy '*' $EMULATOR/hypercomputecluster/v1beta/$train | grep -q 'hypercompute-owner\\|\"reconciling\": *true'; do sleep 1; done"
    ],
    back_up_and_restore: [
        "kubectl get" after &format!("{CHART}; kubectl apply -f examples/tenancy --dry-run=client -o json | sed 's/\"research\"/\"default\"/' | kubectl apply -f -"),
        "helm install" after "helm uninstall hypercompute -n hypercompute-system
            kubectl annotate hcc train hypercompute.dev/keep=true; kubectl delete -f examples/slurm-cluster.yaml; kubectl delete hcpc --all"
    ],
    delete_a_cluster: [
        "kubectl annotate" after "kubectl patch hcc train --type merge -p '{\"spec\": {\"deletionProtection\": true}}'; settle
            kubectl delete -f examples/slurm-cluster.yaml --wait=false; sed -i 's/replicas: 2/replicas: 8/' examples/slurm-cluster.yaml",
        "kubectl patch hcc" after "kubectl wait --for=condition=Ready --timeout=2m -f examples/slurm-cluster.yaml"
    ],
    deploy_from_git: [
        "kubectl -n argocd" after "kubectl create namespace argocd; kubectl -n argocd create configmap argocd-cm",
        "helm install" after "mkdir -p my-chart/templates; cp examples/quickstart.yaml my-chart/templates
            echo '{apiVersion: v2, name: my-chart, version: 1.0.0}' > my-chart/Chart.yaml"
    ],
    force_a_change: [
        "kubectl patch" after "job train-cpu-3 true; kubectl scale nodeset cpu --replicas=4; settle"
    ],
    gate_pull_requests: [
        "kubectl -n research" after "kubectl create namespace research",
        "git fetch" after "git init -qb main origin; mkdir origin/clusters; cp examples/slurm-cluster.yaml origin/clusters; git -C origin add .
            git -C origin -c user.name=Test -c user.email=test@example.com commit -qm First; git clone -q origin request; cd request
            sed -i 's/replicas: 2/replicas: 12/' clusters/*; TARGET=main NAMESPACE=default"
    ],
    install: [],
    keep_data_beyond_a_cluster: [],
    manage_gke_node_pools: [],
    monitor: [
        "helm upgrade" after &format!(r#"{CHART}
            for kind in ServiceMonitor PrometheusRule; do
              echo "{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {{name: ${{kind,,}}s.monitoring.coreos.com}},
                spec: {{group: monitoring.coreos.com, scope: Namespaced, names: {{kind: $kind, plural: ${{kind,,}}s}}, versions: [{{name: v1, served: true,
                storage: true, schema: {{openAPIV3Schema: {{type: object, x-kubernetes-preserve-unknown-fields: true}}}}}}]}}}}" | sed '1i ---' | kubectl create -f -
            done; kubectl wait --for=condition=Established crd --all || (sleep 10; kubectl wait --for=condition=Established crd --all)"#)
    ],
    prepare_a_project: [],
    require_approval: ["kubectl -n research" after "kubectl create namespace research"],
    roll_and_replace_nodes: [],
    run_batch_jobs: [],
    run_tpus: [],
    scale: [
        "kubectl scale" after "control settings '{\"holdOperations\": true}' -X PATCH; kubectl scale nodeset gpu-spot --replicas=8
            kubectl wait --for=jsonpath={.status.operation.name} --timeout=2m hcc/train",
        "kubectl patch nodeset cpu --type merge \\" after "control settings '{\"holdOperations\": false}' -X PATCH"
    ],
    share_between_teams: ["kubectl apply -f - " after "kubectl create namespace research"],
    shrink_without_killing_jobs: [
        "kubectl scale nodeset cpu --replicas=6" after r#"control queue "{\"cluster\": \"$train\", \"nodeSet\": \"cpu\", \"jobMs\": 6000}""#,
        "kubectl patch hcc train --type merge -p '{\"spec\": {\"slurm\": {\"drain\": \"Manual" after "job train-cpu-5 true"
    ],
    use_a_cluster: ["helm upgrade" after CHART],
}

#[test]
fn every_how_to_with_a_command_is_played() {
    for entry in fs::read_dir("docs/how-to").unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().replace('-', "_");
        assert!(PLAYED.contains(&&*name) || steps(path.to_str().unwrap()).is_empty(), "{name} is not played");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let folders = [".", "docs", "docs/how-to", "docs/reference", "docs/contributing"];
    let files = folders.into_iter().flat_map(|folder| fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path());
    let (mut broken, mut count) = (Vec::new(), 0);
    for page in files.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has = |wanted: regex::Match| {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == wanted.as_str())
            };
            count += 1;
            if !target.exists() || !found.get(2).is_none_or(has) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert!(count > 0 && broken.is_empty(), "{broken:#?}");
}
