//! `hypercompute plan` of many objects that don't exist yet.

use std::{fs, path::Path, process::Stdio, time::Duration};

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::{
    harness::manifests::{named, read},
    rig::{clusters, command, emulator, median, peak_mib_of, timed},
};

fn saved(objects: &[Value]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, serde_saphyr::to_string_multiple(objects).unwrap()).unwrap();
    file
}

fn measure(what: &str, objects: &[Value], base: Option<&[Value]>) {
    let (cloud, file, base) = (emulator(), saved(objects), base.map(saved));
    let rounds = [(); 3].map(|()| {
        let (mut plan, mut mib) = (command(&cloud, "plan"), 0.0);
        plan.arg("-f").arg(file.path()).args(base.iter().flat_map(|base| [Path::new("--base"), base.path()]));
        let seconds = timed(|| {
            let mut plan = plan.stdout(Stdio::null()).spawn().unwrap();
            while plan.try_wait().unwrap().is_none() {
                mib = peak_mib_of(Path::new(&format!("/proc/{}", plan.id()))).unwrap_or(mib);
                std::thread::sleep(Duration::from_millis(5));
            }
            assert!(plan.wait().unwrap().success());
        });
        (seconds, mib)
    });
    let (seconds, mib) = (median(rounds.map(|(seconds, _)| seconds)), median(rounds.map(|(_, mib)| mib)));
    println!("{what}: {seconds:.1} s and {mib:.0} MiB at the median");
}

pub fn of_ten_thousand() {
    let objects = clusters(1000, 7, 2);
    measure("10000 objects of clusters", &objects, None);
    measure("The same, with half of them in --base", &objects, Some(&objects[..5000]));
    let job = read("examples/batch-job.yaml").remove(0);
    let jobs: Vec<_> = (0..10_000).map(|number| named(job.clone(), &format!("j{number}"))).collect();
    measure("10000 Batch jobs", &jobs, None);
}
