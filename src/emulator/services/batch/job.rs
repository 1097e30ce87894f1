//! A job: its rules, its defaults, and its way from QUEUED to an end.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::Instant;

use super::JOB;
use crate::{
    emulator::{
        json::{at, fill, has, list, list_mut, map, merged, number, set, text},
        patterns::{RFC_1034, check_labels, matches},
        proto::{Type, check_required},
        request::{Error, Result, require},
        services::{
            name::{Name, default_account},
            store::Resource,
        },
        settings::Settings,
    },
    env,
};

/// Google's samples and guides set these labels on a job.
const SWITCHES: &str =
    "goog-batch-(dynamic-workload-scheduler|skip-quota-check|allow-insecure-linux-headers-installation)";
const MOST_IN_PARALLEL: i64 = 5000;

pub fn check(name: Name, job: &Value) -> Result<()> {
    require!(matches(RFC_1034, name.id), "jobId must conform to RFC 1034");
    check_required(job, Type::Object(JOB), "job")?;
    require!(list(&job["taskGroups"]).len() == 1, "a job has exactly one task group");
    require!((0..100).contains(&number(&job["priority"])), "priority must be 0 to 99");
    require!(at(job, "logsPolicy.destination") != "PATH" || has(job, "logsPolicy.logsPath"), "PATH needs a logsPath");
    for (labels, allowed) in [(&job["labels"], SWITCHES), (at(job, "allocationPolicy.labels"), "")] {
        check_labels(labels)?;
        let is_reserved = |key: &str| matches("(goog|google)-.*", key) && !matches(allowed, key);
        require!(!map(labels).any(|(key, _)| is_reserved(key)), "a label has a reserved prefix");
    }
    check_group(&job["taskGroups"][0])?;
    check_allocation(name, &job["allocationPolicy"])
}

fn check_group(group: &Value) -> Result<()> {
    let (task, parallelism) = (&group["taskSpec"], number(&group["parallelism"]));
    require!((0..=100_000).contains(&number(&group["taskCount"])), "taskCount must be at most 100000");
    require!((0..=MOST_IN_PARALLEL).contains(&parallelism), "parallelism must be at most {MOST_IN_PARALLEL}");
    require!(group["schedulingPolicy"] != "IN_ORDER" || parallelism <= 1, "IN_ORDER needs a parallelism of 1");
    require!((0..=10).contains(&number(&task["maxRetryCount"])), "maxRetryCount must be 0 to 10");
    require!(list(&task["lifecyclePolicies"]).len() <= 1, "a task has at most one lifecycle policy");
    for container in list(&task["runnables"]).iter().map(|runnable| &runnable["container"]) {
        require!(
            !has(container, "blockExternalNetwork") || !text(&container["options"]).contains("--net"),
            "blockExternalNetwork forbids a network in options"
        );
    }
    Ok(())
}

fn check_allocation(name: Name, policy: &Value) -> Result<()> {
    require!(list(&policy["tags"]).iter().all(|tag| matches(RFC_1034, text(tag))), "a network tag is not allowed");
    for location in list(at(policy, "location.allowedLocations")) {
        let inside = match text(location).split_once('/') {
            Some(("regions", region)) => region == name.region(),
            Some(("zones", zone)) => name.is_zone_of_region(zone),
            _ => false,
        };
        require!(inside, "the allowed location {location} is not the job's region or one of its zones");
    }
    let selections: Vec<_> =
        map(at(policy, "instanceFlexibilityPolicy.instanceSelections")).map(|(_, one)| one).collect();
    let machine_types: usize = selections.iter().map(|selection| list(&selection["machineTypes"]).len()).sum();
    require!(selections.len() <= 50 && machine_types <= 200, "there are over 50 selections or 200 machine types");
    let mut machines = list(&policy["instances"]).iter().map(|instance| &instance["policy"]).chain(selections);
    require!(!machines.any(|machine| has(machine, "bootDisk.snapshot")), "a boot disk can't come from a snapshot");
    Ok(())
}

pub fn queued(name: Name, mut job: Value) -> Value {
    for group in list_mut(&mut job, "taskGroups") {
        let count = match list(&group["taskEnvironments"]).len() {
            0 => number(&group["taskCount"]).max(1),
            environments => environments.try_into().unwrap_or(i64::MAX),
        };
        let parallelism = if group["schedulingPolicy"] == "IN_ORDER" { 1 } else { count.min(MOST_IN_PARALLEL) };
        set(group, "taskCount", count.to_string());
        let defaults = json!({
            "name": format!("{}/taskGroups/group0", name.numbered(name.full)),
            "parallelism": parallelism.to_string(),
            "taskSpec.computeResource.cpuMilli": "2000",
            "taskSpec.computeResource.memoryMib": "2000",
        });
        fill(group, &defaults);
    }
    let zones = name.zones_of_region().map(|zone| format!("zones/{zone}"));
    let locations: Vec<_> = std::iter::once(format!("regions/{}", name.region())).chain(zones).collect();
    let now = env::now();
    let defaults = json!({
        "name": name.full,
        "uid": format!("{:.18}-{:.18}0", name.id, env::uuid().to_string()),
        "createTime": now,
        "updateTime": now,
        "status": {"state": "QUEUED", "runDuration": "0s"},
        "allocationPolicy.labels.batch-job-id": name.id,
        "allocationPolicy.serviceAccount.email": default_account(),
        "allocationPolicy.location.allowedLocations": locations,
    });
    fill(&mut job, &defaults);
    job
}

pub fn running(name: Name, job: Value) -> Value {
    ["SCHEDULED", "RUNNING"].iter().fold(queued(name, job), |job, state| merged(&job, &transition(&job, state, "")))
}

/// The patch that takes a job to a state.
pub fn transition(job: &Value, state: &str, cause: &str) -> Value {
    let group = &job["taskGroups"][0];
    let all = number(&group["taskCount"]);
    let active = number(&group["parallelism"]).min(all);
    let tasks: &[_] = match state {
        "SCHEDULED" => &[("PENDING", all)],
        "RUNNING" => &[("RUNNING", active), ("PENDING", all - active)],
        "SUCCEEDED" => &[("SUCCEEDED", all)],
        "FAILED" => &[("FAILED", 1), ("SUCCEEDED", all - 1)],
        _ => &[("UNEXECUTED", all)],
    };
    let cleared = map(at(job, "status.taskGroups.group0.counts")).map(|(state, _)| (state.as_str(), None));
    let counts = tasks.iter().map(|&(state, count)| (state, (count > 0).then(|| count.to_string())));

    let (now, from) = (env::now(), text(at(job, "status.state")));
    let mut events = list(at(job, "status.statusEvents")).to_vec();
    let began = events.last().filter(|_| from == "RUNNING").and_then(|event| text(&event["eventTime"]).parse().ok());
    let ran = began.map_or(0.0, |began| now.duration_since(began).as_secs_f64());
    let description = format!("The job went from {from} to {state}. {cause}");
    events.push(json!({"type": "STATUS_CHANGED", "description": description.trim_end(), "eventTime": now}));
    json!({"status": {
        "state": state,
        "statusEvents": events,
        "runDuration": format!("{ran:.3}s"),
        "taskGroups": {"group0": {"counts": cleared.chain(counts).collect::<Value>()}},
    }})
}

pub struct Run {
    /// When the job reached its present state.
    pub since: Instant,
    /// Why it is to fail.
    pub doom: Option<Error>,
}

pub fn advance(job: &mut Resource, settings: &Settings) {
    let step = Duration::from_millis(settings.step_ms);
    while let Some(run) = job.run.as_mut().filter(|run| run.since.elapsed() >= step) {
        let (state, cause) = match (text(at(&job.body, "status.state")), &run.doom) {
            ("QUEUED", _) => ("SCHEDULED", ""),
            ("SCHEDULED", _) => ("RUNNING", ""),
            ("RUNNING", None) if !settings.hold_jobs => ("SUCCEEDED", ""),
            ("RUNNING", Some(error)) if !settings.hold_jobs => ("FAILED", error.message.as_str()),
            _ => return,
        };
        let patch = transition(&job.body, state, cause);
        run.since += step;
        job.patch(&patch);
    }
}
