//! What a job runs.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::{
    formats::{AbsolutePath, Duration, Int64, SecretVersion},
    schema::{at_most_one, rule},
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = at_most_one(&["taskCount", "taskEnvironments"]), transform = rule(
    "!has(self.schedulingPolicy) || self.schedulingPolicy != 'IN_ORDER' || !has(self.parallelism) || self.parallelism == 1",
    "schedulingPolicy IN_ORDER runs one task at a time: set parallelism to 1",
))]
pub struct TaskGroup {
    /// What each task does.
    pub task_spec: TaskSpec,
    /// How many tasks to run, up to 100,000; one by default. Each finds its number in `BATCH_TASK_INDEX`.
    #[schemars(range(min = 1, max = 100_000))]
    pub task_count: Option<Int64>,
    /// The most tasks that run at once, up to 5,000.
    #[schemars(range(min = 1, max = 5000))]
    pub parallelism: Option<Int64>,
    /// The most tasks that share a VM. By default, as many as fit.
    #[schemars(range(min = 1))]
    pub task_count_per_node: Option<Int64>,
    /// Instead of `taskCount`: one task for each entry, with that entry's variables.
    #[schemars(length(min = 1, max = 100_000))]
    pub task_environments: Option<Vec<Environment>>,
    /// `AS_SOON_AS_POSSIBLE` (the default), or `IN_ORDER` of their numbers.
    pub scheduling_policy: Option<SchedulingPolicy>,
    /// List the group's VMs in the file that `BATCH_HOSTS_FILE` names, as MPI needs.
    pub require_hosts_file: Option<bool>,
    /// Let the group's VMs reach one another by SSH with no password.
    pub permissive_ssh: Option<bool>,
    /// Run the tasks as a user other than root.
    pub run_as_non_root: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum SchedulingPolicy {
    AsSoonAsPossible,
    InOrder,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TaskSpec {
    /// Up to 100 steps, which each task takes in order.
    #[schemars(length(min = 1, max = 100))]
    pub runnables: Vec<Runnable>,
    /// What one task needs of a VM.
    pub compute_resource: Option<ComputeResource>,
    /// How often a failed task is run again, from 0 (the default) to 10.
    #[schemars(range(max = 10))]
    pub max_retry_count: Option<u32>,
    /// How long one try of a task may take, such as `2h`. A try that takes longer fails with exit code 50005.
    pub max_run_duration: Option<Duration>,
    /// Which failures are retried. Google takes at most one policy.
    #[schemars(length(max = 1))]
    pub lifecycle_policies: Option<Vec<LifecyclePolicy>>,
    /// Variables for every step.
    pub environment: Option<Environment>,
    /// Up to 64 file systems to mount before the first step.
    #[schemars(length(max = 64))]
    pub volumes: Option<Vec<Volume>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ComputeResource {
    /// Thousandths of a vCPU; 2000 by default.
    pub cpu_milli: Option<Int64>,
    /// Memory in MiB; 2000 by default.
    pub memory_mib: Option<Int64>,
    /// Room on the boot disk in MiB, beyond its usual size.
    pub boot_disk_mib: Option<Int64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LifecyclePolicy {
    /// `RETRY_TASK` retries only the failures in `actionCondition`. `FAIL_TASK` retries all other failures.
    pub action: LifecycleAction,
    /// The failures that this is about.
    pub action_condition: ActionCondition,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum LifecycleAction {
    RetryTask,
    FailTask,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActionCondition {
    /// Their exit codes. 50001 is a Spot preemption.
    #[schemars(length(min = 1, max = 256))]
    pub exit_codes: Vec<i32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Runnable {
    #[serde(flatten)]
    pub executable: Executable,
    /// A name for this step in the logs.
    pub display_name: Option<String>,
    /// Take this step even if an earlier one failed, as for cleaning up.
    pub always_run: Option<bool>,
    /// Go on to the next step at once. This one is killed when the others have ended.
    pub background: Option<bool>,
    /// Don't fail the task if this step fails.
    pub ignore_exit_status: Option<bool>,
    /// How long this step may take, such as `30m`.
    pub timeout: Option<Duration>,
    /// Variables for this step, which win over the task's.
    pub environment: Option<Environment>,
    /// Labels for this step.
    pub labels: Option<BTreeMap<String, String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Executable {
    /// Run a container.
    Container(Container),
    /// Run a script on the VM.
    Script(TaskScript),
    /// Wait until every task of the group has come this far.
    Barrier(Barrier),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "!has(self.blockExternalNetwork) || !self.blockExternalNetwork || !has(self.options) || !self.options.matches('(^| )--net(work)?[ =]')",
    "blockExternalNetwork chooses the network: take --network out of options",
))]
pub struct Container {
    /// The image to pull.
    #[schemars(length(min = 1))]
    pub image_uri: String,
    /// The arguments, in place of the image's `CMD`.
    pub commands: Option<Vec<String>>,
    /// The program, in place of the image's `ENTRYPOINT`.
    pub entrypoint: Option<String>,
    /// Bind mounts as `HOST:CONTAINER[:OPTIONS]`. By default, the task's volumes at their own paths.
    pub volumes: Option<Vec<String>>,
    /// More flags for `docker run`, up to 4,096 characters.
    #[schemars(length(max = 4096))]
    pub options: Option<String>,
    /// Cut the container off from everything but the job's other containers.
    pub block_external_network: Option<bool>,
    /// Start before the whole image has arrived. Google then ignores every field but `imageUri`,
    /// `commands`, `entrypoint` and `volumes`.
    pub enable_image_streaming: Option<bool>,
    /// The user for a private registry, as text or as a Secret Manager name.
    pub username: Option<String>,
    /// That user's password, only as `projects/PROJECT/secrets/NAME/versions/VERSION`.
    pub password: Option<SecretVersion>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum TaskScript {
    /// The script itself. Without a `#!` line, `/bin/sh` runs it. Keep secrets out.
    Text(String),
    /// Where on the VM the script is.
    Path(String),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Barrier {
    /// Tells this barrier from the others.
    pub name: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Environment {
    /// Values in plain text, which anyone who can view the job can read.
    pub variables: Option<BTreeMap<String, String>>,
    /// Values that the VM fetches, each as `projects/PROJECT/secrets/NAME/versions/VERSION`.
    pub secret_variables: Option<BTreeMap<String, SecretName>>,
    /// Values that the VM decrypts with Cloud KMS.
    pub encrypted_variables: Option<EncryptedVariables>,
}

// A CEL rule on so many values would be over the API server's cost budget.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("pattern" = "^projects/[^/]+/secrets/[^/]+/versions/[^/]+$"))]
pub struct SecretName(String);

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EncryptedVariables {
    /// The path of the key.
    pub key_name: String,
    /// A JSON object of names and values, encrypted with that key.
    pub cipher_text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Volume {
    #[serde(flatten)]
    pub source: VolumeSource,
    /// Where it appears on the VM, such as `/mnt/data`.
    pub mount_path: AbsolutePath,
    /// Options for `mount`, or for `gcsfuse` if it is a bucket.
    pub mount_options: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum VolumeSource {
    /// Mount a Cloud Storage bucket.
    Gcs(Gcs),
    /// Mount an NFS export, such as Filestore's.
    Nfs(Nfs),
    /// Mount the disk that has this `deviceName` in the allocation policy or the template.
    DeviceName(String),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Gcs {
    /// `BUCKET` or `BUCKET/FOLDER`, without `gs://`.
    #[schemars(length(min = 1, max = 1300), transform = rule("!self.startsWith('gs://')", "write BUCKET or BUCKET/FOLDER, without gs://"))]
    pub remote_path: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Nfs {
    /// The server's IP address.
    pub server: String,
    /// The exported path, such as `/share`.
    pub remote_path: String,
}
