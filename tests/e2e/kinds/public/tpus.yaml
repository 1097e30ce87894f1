# A node by generation and topology.
# GoogleCloudPlatform/python-docs-samples, tpu/create_tpu_topology.py
apiVersion: hypercompute.dev/v1alpha1
kind: TpuNode
metadata:
  name: topology
spec:
  project: example-project
  location: us-central1-a
  acceleratorConfig: {type: V2, topology: 2x2}
  runtimeVersion: tpu-vm-tf-2.17.0-pjrt
---
# A preemptible node.
# GoogleCloudPlatform/python-docs-samples, tpu/create_tpu_spot.py
apiVersion: hypercompute.dev/v1alpha1
kind: TpuNode
metadata:
  name: preemptible
spec:
  project: example-project
  location: us-central1-b
  acceleratorType: v2-8
  runtimeVersion: tpu-vm-tf-2.17.0-pjrt
  schedulingConfig: {preemptible: true}
---
# Terraform's full example, which sets both spot and preemptible.
# GoogleCloudPlatform/magic-modules, mmv1/templates/terraform/examples/tpu_v2_vm_full.tf.tmpl
apiVersion: hypercompute.dev/v1alpha1
kind: TpuNode
metadata:
  name: spot-and-preemptible
spec:
  project: example-project
  location: us-central1-a
  description: Most settings at once
  runtimeVersion: tpu-vm-tf-2.13.0
  acceleratorConfig: {type: V2, topology: 2x2}
  cidrBlock: 10.0.0.0/29
  networkConfig:
    network: projects/example-project/global/networks/tpus
    subnetwork: projects/example-project/regions/us-central1/subnetworks/tpus
    canIpForward: true
    enableExternalIps: true
    queueCount: 32
  schedulingConfig: {preemptible: true, spot: true}
  shieldedInstanceConfig: {enableSecureBoot: true}
  serviceAccount:
    email: tpus@example-project.iam.gserviceaccount.com
    scope: ['https://www.googleapis.com/auth/cloud-platform']
  dataDisks:
    - sourceDisk: projects/example-project/zones/us-central1-a/disks/datasets
      mode: READ_ONLY
  labels: {team: research}
  metadata: {purpose: training}
  tags: [tpu]
---
# A boot disk under the customer's key.
# https://docs.cloud.google.com/tpu/docs/cmek-tpu
apiVersion: hypercompute.dev/v1alpha1
kind: TpuNode
metadata:
  name: boot-disk-key
spec:
  project: example-project
  location: us-central1-a
  acceleratorType: v5litepod-8
  runtimeVersion: v2-alpha-tpuv5-lite
  networkConfig: {enableExternalIps: true}
  bootDiskConfig:
    customerEncryptionKey:
      kmsKeyName: projects/example-project/locations/us-central1/keyRings/ring/cryptoKeys/key
---
# A host project's network, without a subnetwork.
# https://docs.cloud.google.com/tpu/docs/shared-vpc-networks
apiVersion: hypercompute.dev/v1alpha1
kind: TpuNode
metadata:
  name: shared-vpc
spec:
  project: example-project
  location: us-central1-a
  acceleratorType: v5litepod-8
  runtimeVersion: v2-alpha-tpuv5-lite
  networkConfig: {network: projects/host-project/global/networks/shared, enableExternalIps: true}
---
# Two network interfaces. Written from the contract's networkConfigs, not from a sample.
apiVersion: hypercompute.dev/v1alpha1
kind: TpuNode
metadata:
  name: two-networks
spec:
  project: example-project
  location: us-central1-b
  acceleratorType: v6e-8
  runtimeVersion: v2-alpha-tpuv6e
  networkConfigs:
    - {network: net-1, subnetwork: sub-1, enableExternalIps: true}
    - {network: net-2, subnetwork: sub-2, enableExternalIps: false}
---
# One node on demand, with its network.
# GoogleCloudPlatform/python-docs-samples, tpu/queued_resources_create_network.py
apiVersion: hypercompute.dev/v1alpha1
kind: TpuQueuedResource
metadata:
  name: queued-one
spec:
  project: example-project
  location: us-central1-a
  tpu:
    nodeSpec:
      - nodeId: queued-one-node
        node:
          acceleratorType: v5litepod-4
          runtimeVersion: v2-tpuv5-litepod
          networkConfig:
            network: default
            subnetwork: default
            enableExternalIps: true
            canIpForward: true
---
# Two slices with a startup script.
# AI-Hypercomputer/maxtext, multihost_job.py
apiVersion: hypercompute.dev/v1alpha1
kind: TpuQueuedResource
metadata:
  name: queued-multislice
spec:
  project: example-project
  location: us-central2-b
  tpu:
    nodeSpec:
      - multisliceParams: {nodeCount: 2, nodeIdPrefix: queued-multislice}
        node:
          acceleratorType: v4-8
          runtimeVersion: tpu-ubuntu2204-base
          metadata: {startup-script: hostname}
          networkConfig: {enableExternalIps: true}
---
# A Spot node.
# GoogleCloudPlatform/python-docs-samples, tpu/queued_resources_create_spot.py
apiVersion: hypercompute.dev/v1alpha1
kind: TpuQueuedResource
metadata:
  name: queued-spot
spec:
  project: example-project
  location: us-central1-b
  tpu:
    nodeSpec:
      - nodeId: queued-spot-node
        node: {acceleratorType: v2-8, runtimeVersion: tpu-vm-tf-2.17.0-pjrt}
  spot: {}
---
# The guide's --reserved, for which gcloud sends v2 the reservation named "-".
# https://docs.cloud.google.com/tpu/docs/queued-resources
apiVersion: hypercompute.dev/v1alpha1
kind: TpuQueuedResource
metadata:
  name: queued-reserved
spec:
  project: example-project
  location: us-central1-a
  tpu:
    nodeSpec:
      - nodeId: queued-reserved-node
        node:
          acceleratorType: v5litepod-8
          runtimeVersion: v2-alpha-tpuv5-lite
          networkConfig: {enableExternalIps: true}
  reservationName: projects/example-project/locations/us-central1-a/reservations/-
---
# What gcloud sends for --guaranteed with both a start and an end time.
# google-cloud-sdk-unofficial/google-cloud-sdk, lib/googlecloudsdk/command_lib/compute/tpus/queued_resources/util.py
apiVersion: hypercompute.dev/v1alpha1
kind: TpuQueuedResource
metadata:
  name: queued-guaranteed
spec:
  project: example-project
  location: us-central1-a
  tpu:
    nodeSpec:
      - nodeId: queued-guaranteed-node
        node:
          acceleratorType: v5litepod-8
          runtimeVersion: v2-alpha-tpuv5-lite
          networkConfig: {enableExternalIps: true}
  guaranteed: {}
  queueingPolicy:
    validInterval: {startTime: '2099-01-01T09:00:00Z', endTime: '2099-01-02T09:00:00Z'}
---
# A request that fails if it is not met in time.
# GoogleCloudPlatform/python-docs-samples, tpu/queued_resources_create_time_bound.py
apiVersion: hypercompute.dev/v1alpha1
kind: TpuQueuedResource
metadata:
  name: queued-expiring
spec:
  project: example-project
  location: us-central1-a
  tpu:
    nodeSpec:
      - nodeId: queued-expiring-node
        node: {acceleratorType: v5litepod-4, runtimeVersion: v2-tpuv5-litepod}
  queueingPolicy: {validUntilDuration: 90s}
