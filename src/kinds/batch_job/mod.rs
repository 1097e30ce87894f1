//! BatchJob: created once, followed to its end, and never compared with its spec. All pure.

mod causes;

use std::collections::BTreeSet;

use jiff::SignedDuration;
use serde_json::{Value, json};

use super::{
    crd, names,
    refusals::{self, Rule, refuse},
    single,
    spellings::{
        Meaning::{self, Alias, AnyOrder, Default, Presence, Under},
        Meanings,
    },
};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{Field, Impact::Immutable, Set};
use crate::kinds::needs::machines;
use crate::kinds::registration::Registration;
use crate::{
    api::{
        batch_job::{BatchJob, BatchJobOutputs, BatchJobSpec, SWITCHES},
        reason::{Explanation, Reason},
        status::{Action, Effect},
        system_folders,
    },
    engine::model::{
        family::Kinds,
        hold::Hold,
        json::{self, text},
        kind::{Kind, KindInfo, KindInput},
        order::Write,
        order::{Order, Request},
        proposal::Proposal,
        proposal::{Change, Harm, ObjectDiff, Teardown},
        reads::Read,
        reads::Reads,
    },
    gcp::{self, Api, Mutation, Operations, Places, Relabelling, ResourceName},
};

const API: Api = Api {
    service: "batch",
    version: "v1",
    places: Places::Regions,
    within: None,
    collection: "jobs",
    id_parameter: Some("jobId"),
    read_parameters: &[],
    takes_request_ids: true,
    tries_updates: false,
    operations: Operations::NoneForCreate,
    labels_at: "labels",
    relabelling: Relabelling::Impossible,
    // A job's own states tell all that its operations would.
    is_busy: |_| false,
    volatile: &["updateTime", "status"],
    ordered_lists: &[],
};

const TABLE: &[Field] = &[
    Field::at("taskGroups", Immutable),
    Field::at("allocationPolicy", Immutable),
    Field::at("logsPolicy", Immutable),
    Field::at("notifications", Immutable),
    Field::at("priority", Immutable),
    Field::at("labels", Immutable),
];

const NETWORK: &str = "allocationPolicy.network.networkInterfaces.*.network";
const SUBNETWORK: &str = "allocationPolicy.network.networkInterfaces.*.subnetwork";
const COMPUTE_URL: Meaning = Alias("https://www.googleapis.com/compute/v1/", "");

const SPELLINGS: Meanings = &[
    (NETWORK, COMPUTE_URL),
    (SUBNETWORK, COMPUTE_URL),
    (NETWORK, Under(names::NETWORKS)),
    (NETWORK, Under("global/networks")),
    (SUBNETWORK, Under(names::SUBNETWORKS)),
    (SUBNETWORK, Under("regions/{region}/subnetworks")),
    ("allocationPolicy.location.allowedLocations", AnyOrder),
    ("allocationPolicy.location.allowedLocations.*", Alias("regions/", "")),
    ("allocationPolicy.location.allowedLocations.*", Alias("zones/", "")),
    ("allocationPolicy.instances.*.policy.provisioningModel", Default("'STANDARD'")),
    ("allocationPolicy.serviceAccount.scopes", AnyOrder),
    ("notifications.*.pubsubTopic", Under("projects/{project}/topics")),
    ("taskGroups.*.taskCount", Default("1")),
    ("taskGroups.*.schedulingPolicy", Default("'AS_SOON_AS_POSSIBLE'")),
    ("taskGroups.*.taskSpec.computeResource.cpuMilli", Default("2000")),
    ("taskGroups.*.taskSpec.computeResource.memoryMib", Default("2000")),
    ("taskGroups.*.taskSpec.runnables.*.barrier", Presence),
];

const RULES: &[Rule] =
    &[refuse("A network interface with noExternalIpAddress needs both network and subnetwork.", |job| {
        let mut interfaces = json::find(job, "allocationPolicy.network.networkInterfaces.*").into_iter();
        interfaces
            .any(|it| it["noExternalIpAddress"] == true && (it["network"].is_null() || it["subnetwork"].is_null()))
    })];

const ENDS: [&str; 3] = ["SUCCEEDED", "FAILED", "CANCELLED"];
/// The record of a job that has not been seen to end.
const STARTED: &str = "STARTED";
/// How long Google promises to recognise a request that is sent again.
const REQUEST_MEMORY: SignedDuration = SignedDuration::from_hours(1);

pub const KIND: Registration = Registration::of::<Job>(&[("BatchJob", definition)], export, machines::batch_job);

fn definition() -> Value {
    crd::<BatchJob>(&[TABLE], SPELLINGS, |_| {})
}

fn export(name: &ResourceName, job: &Value, _: &Reads) -> Vec<ExportedSpec> {
    let mut draft =
        single::draft("BatchJob", name, job, SPELLINGS, &["taskGroups.*.name", "allocationPolicy.labels.batch-job-id"]);
    if !job["taskGroups"][0]["taskEnvironments"].is_null() {
        draft = draft.without(&["taskGroups.*.taskCount"]);
    }
    for (key, value) in json::entries(&job["labels"]).filter(|(key, _)| SWITCHES.contains(key)) {
        draft.spec["labels"][key] = value.clone();
    }
    // Were the job purged before this is applied, it would otherwise run again.
    let end = job["status"]["state"].as_str().filter(|state| ENDS.contains(state));
    draft.record = Some(end.unwrap_or(STARTED).to_owned());
    vec![draft.without_marks("allocationPolicy.labels")]
}

struct Job {
    input: KindInput,
    spec: Result<BatchJobSpec, Explanation>,
}

impl Kind for Job {
    type Edit = Set;

    const INFO: KindInfo = KindInfo {
        secrets: &[
            "taskGroups.*.taskSpec.runnables.*.script.text",
            "taskGroups.*.taskSpec.runnables.*.container.options",
            "taskGroups.*.taskSpec.runnables.*.environment.variables",
            "taskGroups.*.taskSpec.runnables.*.container.commands",
            "taskGroups.*.taskSpec.environment.variables",
            "taskGroups.*.taskEnvironments.*.variables",
        ],
        ..KindInfo::new(Kinds::only::<BatchJob>, &[&API], || crate::kinds::fields::hidden(&[TABLE]))
    };

    fn new(input: KindInput) -> Self {
        Self { spec: input.owner.read(), input }
    }

    /// Only a task's own events are sure to have its exit code.
    fn reads(&self) -> Result<BTreeSet<Read>, gcp::Error> {
        let outputs = self.outputs();
        let is_needed = self.state() == "FAILED" && outputs.tasks.contains_key("FAILED") && outputs.exit_code.is_none();
        let task = (is_needed && !self.input.owner.is_deleting()).then(|| self.failed_task());
        Ok(task.into_iter().chain(self.input.reads_for_record()).collect())
    }

    fn propose(&self) -> Proposal<Set> {
        Proposal::only(self.diff(), None, self.teardown())
    }

    fn request(&self, order: &Order<Set>) -> Result<Request, Hold> {
        Ok(order.request(|edits| self.write(edits)).translated(Self::translate))
    }
}

impl Job {
    fn diff(&self) -> ObjectDiff<Set> {
        let mut diff = single::diff(&self.input);
        let outputs = self.outputs();
        diff.report(&outputs);
        let exists_or_did = self.input.cloud.is_some() || self.input.has_existed();
        let state = outputs.state.as_deref().unwrap_or_default();
        if exists_or_did {
            diff.record = Some(if ENDS.contains(&state) { state } else { STARTED }.to_owned());
            diff.when_done = Some(self.progress(&outputs));
        }
        match &self.spec {
            Err(invalid) => diff.hold_if(Some(invalid.clone())),
            Ok(spec) if spec.cancel && self.is_active() => {
                let cancel = Change::new(Action::Change, "cancel", Effect::KillsJobs).showing("false", "true");
                diff.changes.push(cancel.harming(Harm::Intended));
            }
            Ok(_) if exists_or_did => {}
            Ok(spec) if spec.cancel => {
                diff.when_done = Some(Reason::Cancelled.because("The job was cancelled before it was created."));
            }
            Ok(_) if let Some(refusal) = self.bad_mount() => diff.hold_if(Some(refusal)),
            Ok(_) => match outputs.requested_at.unwrap_or(self.input.now) {
                since if self.input.now.duration_since(since) <= REQUEST_MEMORY => {
                    diff.changes.push(single::creation(&self.input, "job").noting("requestedAt", &since));
                }
                // Another path makes it another plan, which no earlier approval fits.
                _ => {
                    diff.changes
                        .push(single::creation(&self.input, "job/again").noting("requestedAt", &self.input.now));
                    let why = "the operator asked for the job over an hour ago and got no answer, so the job may \
                         have run and been deleted since";
                    diff.approval_reason = Some(why.to_owned());
                }
            },
        }
        if !exists_or_did {
            refusals::check(&mut diff, RULES, &self.input.owner.spec, None);
        }
        diff
    }

    fn teardown(&self) -> Teardown<Set> {
        let mut teardown =
            single::teardown(&self.input, "history", Effect::DestroysData, self.state() == "DELETION_IN_PROGRESS");
        if self.is_active() {
            teardown.changes.push(Change::new(Action::Remove, "tasks", Effect::KillsJobs));
        }
        teardown
    }

    fn write(&self, _: &[&Set]) -> Write {
        let mut job = self.spec.as_ref().map(|spec| json::from(&spec.job)).unwrap_or_default();
        single::complete(&mut job, &self.input.name, SPELLINGS);
        for place in json::select(&mut job, "allocationPolicy.location.allowedLocations.*") {
            let name = json::last_segment(text(place));
            *place = format!("{}/{name}", if name == self.input.name.location { "regions" } else { "zones" }).into();
        }
        // Batch would keep no logs.
        json::object_at(&mut job, "").entry("logsPolicy").or_insert(json!({"destination": "CLOUD_LOGGING"}));
        single::whole(job)
    }

    fn translate(usual: Mutation) -> Mutation {
        match usual {
            Mutation::Update { .. } => Mutation::UpdateBy { verb: "cancel", body: json!({}) },
            other => other,
        }
    }

    /// Empty if there is no job.
    fn state(&self) -> &str {
        self.input.cloud.as_deref().map_or("", |job| text(&job["status"]["state"]))
    }

    fn bad_mount(&self) -> Option<Explanation> {
        let paths = json::find(&self.input.owner.spec, "taskGroups.*.taskSpec.volumes.*.mountPath");
        paths.into_iter().map(text).find_map(system_folders::refusal)
    }

    fn failed_task(&self) -> Read {
        Read::FirstWithin(self.input.name.clone(), &["taskGroups", "group0", "tasks"], "State=FAILED")
    }

    /// Whether it runs or is going to. A state that we don't know might be either.
    fn is_active(&self) -> bool {
        self.input.cloud.is_some() && !ENDS.contains(&self.state()) && !self.state().ends_with("_IN_PROGRESS")
    }

    fn outputs(&self) -> BatchJobOutputs {
        let mut earlier: BatchJobOutputs = self.input.owner.outputs();
        earlier.state = earlier.state.or(self.input.record().filter(|state| ENDS.contains(state)).map(str::to_owned));
        // Google's refusal shows that the job was not made. A request that a hold has dropped was never answered.
        let trust = &self.input.trust;
        let refused_at = trust.failed_at.filter(|_| trust.is_idle() && !trust.failures.is_empty());
        let was_refused = refused_at
            .zip(earlier.requested_at)
            .is_some_and(|(refused, asked)| refused.as_second() >= asked.as_second());
        earlier.requested_at.take_if(|_| was_refused || self.input.has_existed());
        // Deleting a job takes its state out of the cloud, but doesn't change how it ended.
        let had_ended = earlier.state.as_deref().is_some_and(|state| ENDS.contains(&state));
        let Some(job) = self.input.cloud.as_deref().filter(|_| !had_ended || self.state() != "DELETION_IN_PROGRESS")
        else {
            return earlier;
        };
        let status = &job["status"];
        let counts = json::find(status, "taskGroups.*.counts").into_iter().flat_map(json::entries);
        let task = self.input.reads.json(&self.failed_task()).unwrap_or_default();
        let (failure, exit_code) = match causes::of_failure(job, task) {
            _ if self.state() != "FAILED" => (None, None),
            // The task was read once.
            (_, None) if earlier.exit_code.is_some() => (earlier.failure, earlier.exit_code),
            found => found,
        };
        BatchJobOutputs {
            uid: single::output(&job["uid"]),
            state: single::output(&status["state"]),
            tasks: counts.map(|(state, count)| (state.to_owned(), json::count(count))).collect(),
            // While the job runs, this would be a status write at every read.
            run_duration: single::output(&status["runDuration"]).filter(|_| ENDS.contains(&self.state())),
            waiting_for: causes::of_having_no_vm(job).filter(|_| ["QUEUED", "SCHEDULED"].contains(&self.state())),
            failure,
            exit_code,
            requested_at: None,
        }
    }

    fn progress(&self, outputs: &BatchJobOutputs) -> Explanation {
        let again = "The job never runs again. To retry, delete this object and apply it anew.";
        let gone = if self.input.cloud.is_none() { " Google no longer has it." } else { "" };
        match outputs.state.as_deref().unwrap_or_default() {
            "SUCCEEDED" => Reason::Complete.because(format!("The job has succeeded.{gone}")),
            "CANCELLED" => Reason::Cancelled.because(format!("The job was cancelled.{gone} {again}")),
            "FAILED" => {
                let cause = outputs.failure.as_deref().unwrap_or("no cause is known").trim_end_matches('.');
                let hint = outputs.exit_code.map(causes::explain);
                Reason::Failed
                    .because(format!("The job has failed: {cause}.{}{gone} {again}", hint.unwrap_or_default()))
            }
            _ if self.input.cloud.is_none() => Reason::Failed
                .because(format!("The job was deleted in the cloud before the operator saw it end. {again}")),
            "RUNNING" => Reason::Running.because("The job is running; status.tasks counts its tasks."),
            "CANCELLATION_IN_PROGRESS" => Reason::Cancelling.because("Google is stopping the job's tasks."),
            "DELETION_IN_PROGRESS" => Reason::Deleting.because("Google is deleting the job."),
            _ => {
                let cause =
                    outputs.waiting_for.as_ref().map(|cause| format!(" Google says: {}.", cause.trim_end_matches('.')));
                let cause = cause.unwrap_or_default();
                Reason::Queued
                    .because(format!("The job is waiting for its VMs.{cause} Google gives up after two days."))
            }
        }
    }
}
