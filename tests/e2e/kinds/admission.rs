//! What the API server refuses of these kinds, and what it says to write instead.

use serde_json::{Value, json};

use super::*;

fn group(fields: Value) -> Value {
    let mut job = JOB.with(json!({}));
    job["spec"]["taskGroups"][0] = with(&json!({"spec": job["spec"]["taskGroups"][0]}), fields)["spec"].take();
    job
}

fn step(runnable: Value) -> Value {
    group(nested("taskSpec.runnables", Value::Array(vec![runnable])))
}

fn vms(policy: Value) -> Value {
    JOB.with(nested("allocationPolicy.instances", Value::Array(vec![nested("policy", policy)])))
}

fn config(fields: Value) -> Value {
    POOL.with(nested("config", fields))
}

#[test]
#[rustfmt::skip]
fn bad_manifests_are_refused_with_what_to_write_instead() {
    let k8s = Namespace::create(ControlPlane::shared(), "kinds-refused");
    let one = JOB.with(json!({}))["spec"]["taskGroups"][0].take();
    let taint = json!({"key": "a", "effect": "NO_SCHEDULE"});
    let cases = [
        (named(JOB.with(json!({})), "1st"), "starting with a letter"),
        (JOB.with(json!({"location": "us-central1-a"})), "not a zone"),
        (JOB.with(json!({"taskGroups": [one, one]})), "at most 1 item"),
        (JOB.with(json!({"priority": 100})), "less than or equal to 99"),
        (JOB.with(json!({"labels": {"goog-x": "y"}})), "are Google's"),
        (JOB.with(json!({"labels": {"hypercompute-owner": "y"}})), "sets the labels hypercompute-owner and hypercompute-home"),
        (JOB.with(json!({"logsPolicy": {"destination": "PATH"}})), "set logsPath"),
        (JOB.with(json!({"notifications": [{"pubsubTopic": "jobs", "message": {"type": "JOB_STATE_CHANGED", "newTaskState": "FAILED"}}]})), "newJobState goes with"),
        (JOB.with(json!({"allocationPolicy": {"location": {"allowedLocations": ["us-east1-b"]}}})), "the region in location"),
        (JOB.with(json!({"allocationPolicy": {"instances": [{"policy": {}, "instanceTemplate": "t"}]}})), "at most one of policy, instanceTemplate"),
        (group(json!({"schedulingPolicy": "IN_ORDER"})), "set parallelism to 1"),
        (group(json!({"taskEnvironments": [{}]})), "at most one of taskCount, taskEnvironments"),
        (group(json!({"taskSpec": {"maxRunDuration": "1 hour"}})), "such as 90s"),
        (group(json!({"taskSpec": {"maxRetryCount": 11}})), "less than or equal to 10"),
        (group(json!({"taskSpec": {"volumes": [{"gcs": {"remotePath": "gs://b"}, "mountPath": "/b"}]}})), "without gs://"),
        (group(json!({"taskSpec": {"environment": {"secretVariables": {"A": "hunter2"}}}})), "/secrets/"),
        (step(json!({})), "exactly one of container, script, barrier"),
        (step(json!({"script": {"text": "a", "path": "b"}})), "exactly one of text, path"),
        (step(json!({"container": {"imageUri": "i", "password": "hunter2"}})), "write a Secret Manager name"),
        (step(json!({"container": {"imageUri": "i", "blockExternalNetwork": true, "options": "--network host"}})), "take --network out"),
        (vms(json!({"bootDisk": {"snapshot": "s"}})), "snapshot"),
        (vms(json!({"disks": [{"deviceName": "d"}]})), "exactly one of newDisk, existingDisk"),
        (TPU.with(json!({"location": "us-central1"})), "write a zone"),
        (TPU.with(json!({"acceleratorConfig": {"type": "V5P", "topology": "2x2x1"}})), "exactly one of acceleratorType, acceleratorConfig"),
        (TPU.with(json!({"runtimeVersion": null})), "exactly one of runtimeVersion, tensorflowVersion"),
        (TPU.with(json!({"schedulingConfig": {"reserved": true}})), "a reserved node is neither spot nor preemptible"),
        (TPU.with(json!({"networkConfigs": [{}]})), "at most one of networkConfig, networkConfigs"),
        (QUEUE.with(json!({"guaranteed": {}})), "at most one of spot, guaranteed"),
        (QUEUE.with(json!({"reservationName": "tpus"})), "take out spot or reservationName"),
        (QUEUE.with(json!({"queueingPolicy": {"validAfterTime": "2027-01-01T00:00:00Z"}})), "at most one of validUntilDuration"),
        (QUEUE.with(json!({"queueingPolicy": {"validUntilDuration": null, "validUntilTime": "tomorrow"}})), "write a time in quotes"),
        (QUEUE.with(json!({"tpu": {"nodeSpec": [{"node": {"acceleratorType": "v5p-8"}}]}})), "set runtimeVersion"),
        (JOB.with(json!({"allocationPolicy": {"labels": {"goog-batch-dynamic-workload-scheduler": "true"}}})), "are Google's"),
        (TPU.with(json!({"useServiceNetworking": true})), "legacy nodes only"),
        (LEGACY_TPU.with(json!({"useServiceNetworking": true, "cidrBlock": "10.0.0.0/29"})), "take out cidrBlock"),
        (LEGACY_TPU.with(json!({"cidrBlock": "10.0.0.0/24"})), "is a /29"),
        (LEGACY_TPU.with(json!({"tags": ["a"]})), "set runtimeVersion instead"),
        (LEGACY_TPU.with(json!({"schedulingConfig": {"spot": true}})), "set runtimeVersion instead"),
        (named(POOL.with(json!({})), &"p".repeat(41)), "up to 40"),
        (POOL.with(json!({"version": "newest"})), "write a version in quotes"),
        (POOL.with(json!({"locations": ["us-east1-b"]})), "zones of the cluster's region"),
        (POOL.with(json!({"autoscaling": {"minNodeCount": 9}})), "no lower than its minimum"),
        (POOL.with(json!({"autoscaling": {"maxNodeCount": null}})), "needs maxNodeCount"),
        (POOL.with(json!({"autoscaling": {"totalMaxNodeCount": 9}})), "not both"),
        (POOL.with(json!({"upgradeSettings": {"strategy": "BLUE_GREEN", "maxSurge": 1}})), "the strategy SURGE"),
        (POOL.with(json!({"upgradeSettings": {"blueGreenSettings": {}}})), "the strategy BLUE_GREEN"),
        (config(json!({"linuxNodeConfig": {"hugepagesConfig": {}}})), "hugepagesConfig"),
        (config(json!({"imageType": "windows_ltsc_containerd"})), "take no linuxNodeConfig"),
        (config(json!({"spot": true, "flexStart": true})), "at most one of spot, flexStart"),
        (config(json!({"kubeletConfig": {"podPidsLimit": 1023}})), "greater than or equal to 1024"),
        (config(json!({"reservationAffinity": {"consumeReservationType": "SPECIFIC_RESERVATION"}})), "set key and values"),
        (config(json!({"taints": [taint, taint]})), "uplicate"),
        (POOL.with(json!({"locations": ["us-central1"]})), "or an AI zone"),
        (POOL.with(json!({"locations": ["us-east1-ai1a"]})), "zones of the cluster's region"),
        (POOL.with(json!({"networkConfig": {"podIpv4CidrBlock": "14"}})), "only its size"),
        (POOL.with(json!({"networkConfig": {"additionalPodNetworkConfigs": [{"networkAttachment": "a", "subnetwork": "b"}]}})), "not both"),
        (POOL.with(json!({"upgradeSettings": {"strategy": "BLUE_GREEN", "blueGreenSettings": {"standardRolloutPolicy": {}, "autoscaledRolloutPolicy": {}}}})), "at most one of standardRolloutPolicy"),
        (config(json!({"kubeletConfig": {"cpuCfsQuotaPeriod": "2s"}})), "from 1ms to 1s"),
        (config(json!({"kubeletConfig": {"cpuCfsQuotaPeriod": "999us"}})), "from 1ms to 1s"),
        (config(json!({"kubeletConfig": {"imageMinimumGcAge": "121s"}})), "to 2m"),
        (config(json!({"kubeletConfig": {"containerLogMonitorInterval": "6m"}})), "from 3s to 5m"),
        (config(json!({"kubeletConfig": {"containerLogMaxSize": "1Gi"}})), "from 10Mi to 500Mi"),
        (config(json!({"kubeletConfig": {"containerLogMaxSize": "100Ki"}})), "from 10Mi to 500Mi"),
        (config(json!({"kubeletConfig": {"evictionSoft": {"memoryAvailable": "99Mi"}}})), "100Mi or more"),
        (config(json!({"kubeletConfig": {"evictionSoft": {"imagefsAvailable": "10%"}}})), "from 15% to 50%"),
        (config(json!({"kubeletConfig": {"imageGcLowThresholdPercent": 70, "imageGcHighThresholdPercent": 70}})), "must be below"),
        (config(json!({"kubeletConfig": {"shutdownGracePeriodSeconds": 60}})), "write 0, 30 or 120"),
        (config(json!({"kubeletConfig": {"shutdownGracePeriodCriticalPodsSeconds": 10}})), "is a part of"),
        (config(json!({"diskSizeGb": 100, "bootDisk": {"sizeGb": 200}})), "in one place"),
        (config(json!({"localNvmeSsdBlockConfig": {}, "ephemeralStorageLocalSsdConfig": {}})), "divide the SSDs"),
        (config(json!({"accelerators": [{"acceleratorType": "nvidia-l4", "acceleratorCount": 1, "gpuDriverInstallationConfig": {"gpuDriverVersion": "SPECIFIC"}}]})), "set specificVersion"),
        (config(json!({"linuxNodeConfig": {"swapConfig": {"bootDiskProfile": {}, "dedicatedLocalSsdProfile": {}}}})), "at most one of bootDiskProfile"),
        (ADMIN.with(json!({"networkConfig": null})), "a new cluster needs networkConfig"),
        (ADMIN.with(json!({"bootstrapClusterMembership": null, "enroll": {"membership": "m"}})), "set adopt to true"),
        (ADMIN.with(json!({"vcenter": {"storagePolicyName": "p"}})), "at most one of datastore, storagePolicyName"),
        (ADMIN.with(json!({"networkConfig": {"dhcpIpConfig": null}})), "exactly one of dhcpIpConfig, staticIpConfig"),
        (ADMIN.with(json!({"networkConfig": {"podAddressCidrBlocks": ["192.168.0.0"]}})), "write an IPv4 range"),
        (ADMIN.with(json!({"loadBalancer": {"f5Config": {}}})), "exactly one of f5Config, manualLbConfig, metalLbConfig"),
        (ADMIN.with(json!({"annotations": {"hypercompute-owner": "x"}})), "leave them out"),
    ];
    let verdicts = cases.each_ref().map(|(object, says)| {
        let refusal = k8s.try_apply(object, "&dryRun=All").expect_err(says);
        assert_says(&refusal, &[says]);
        (object, Some(refusal))
    });
    crate::cli::assert_plan_agrees(&verdicts);
}

#[test]
fn choices_and_a_legacy_nodes_labels_are_immutable() {
    let k8s = Namespace::create(ControlPlane::shared(), "kinds-choices");
    let f5 = json!({"loadBalancer": {"metalLbConfig": null, "f5Config": {"address": "192.0.2.9"}}});
    k8s.apply(&[LEGACY_TPU.with(json!({})), ADMIN.with(f5)]);
    for (title, spec) in [
        (TPU.title, json!({"labels": {"team": "other"}})),
        (TPU.title, json!({"description": "new"})),
        (TPU.title, json!({"tensorflowVersion": null, "runtimeVersion": "tpu-vm-base"})),
        (ADMIN.title, json!({"loadBalancer": {"f5Config": null, "manualLbConfig": {}}})),
    ] {
        assert_says(&k8s.try_merge(title, &json!({"spec": spec})).unwrap_err(), &["immutable"]);
    }
}
