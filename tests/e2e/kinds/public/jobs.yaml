# A boot disk of its own choice.
# GoogleCloudPlatform/batch-samples, api-samples/boot-disk/job_with_custom_boot_disk.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: boot-disk
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskSpec:
        runnables:
          - script: {text: hostname}
  allocationPolicy:
    instances:
      - policy:
          bootDisk: {image: batch-debian, sizeGb: 50, type: pd-ssd}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A mounted bucket.
# GoogleCloudPlatform/batch-samples, api-samples/gcs/job_with_gcs_volume.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: bucket
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 3
      taskSpec:
        runnables:
          - script: {text: ls /mnt/disks/gcs}
        volumes:
          - gcs: {remotePath: example-bucket}
            mountPath: /mnt/disks/gcs
            mountOptions: [--implicit-dirs]
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A streamed container image.
# GoogleCloudPlatform/batch-samples, api-samples/image-streaming/image_streaming_simple_job.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: image-streaming
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 1
      taskCountPerNode: 1
      taskSpec:
        runnables:
          - container:
              imageUri: us-central1-docker.pkg.dev/example-project/jobs/large:1
              entrypoint: uname
              commands: [-a]
              enableImageStreaming: true
  allocationPolicy:
    instances:
      - policy: {machineType: e2-standard-4}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A local SSD, with two mount options in one string.
# GoogleCloudPlatform/batch-samples, api-samples/local-ssd/job_with_local_ssd_volume.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: local-ssd
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 3
      taskSpec:
        runnables:
          - script: {text: df /mnt/disks/scratch}
        volumes:
          - deviceName: scratch
            mountPath: /mnt/disks/scratch
            mountOptions: ['rw,async']
  allocationPolicy:
    instances:
      - policy:
          machineType: n2-standard-4
          disks:
            - deviceName: scratch
              newDisk: {type: local-ssd, sizeGb: 375}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A container cut off from outside networks.
# GoogleCloudPlatform/batch-samples, api-samples/network/container_job_block_external_network.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: offline-container
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskSpec:
        runnables:
          - container:
              imageUri: us-central1-docker.pkg.dev/example-project/jobs/tools:1
              entrypoint: /bin/sh
              commands: [-c, date]
              blockExternalNetwork: true
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A host project's network, as paths from projects/.
# GoogleCloudPlatform/batch-samples, api-samples/network/job_with_custom_network.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: shared-vpc
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskSpec:
        runnables:
          - script: {text: hostname}
  allocationPolicy:
    network:
      networkInterfaces:
        - network: projects/host-project/global/networks/shared
          subnetwork: projects/host-project/regions/us-central1/subnetworks/shared
          noExternalIpAddress: true
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A network as paths without a project.
# GoogleCloudPlatform/nodejs-docs-samples, batch/create/create_batch_custom_network.js
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: partial-network-urls
spec:
  project: example-project
  location: europe-central2
  labels: {env: testing, type: script}
  taskGroups:
    - taskCount: 3
      taskSpec:
        runnables:
          - script: {text: hostname}
        maxRetryCount: 2
        maxRunDuration: 3600s
        computeResource: {cpuMilli: 500, memoryMib: 16}
  allocationPolicy:
    instances:
      - policy: {machineType: e2-standard-4}
    network:
      networkInterfaces:
        - network: global/networks/jobs
          subnetwork: regions/europe-central2/subnetworks/jobs
          noExternalIpAddress: true
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A network as full URLs. Written from the contract's description of NetworkInterface, not from a sample.
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: full-network-urls
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskSpec:
        runnables:
          - script: {text: hostname}
  allocationPolicy:
    network:
      networkInterfaces:
        - network: https://www.googleapis.com/compute/v1/projects/example-project/global/networks/jobs
          subnetwork: https://www.googleapis.com/compute/v1/projects/example-project/regions/us-central1/subnetworks/jobs
  logsPolicy: {destination: CLOUD_LOGGING}
---
# Messages for each of the job's states and for failed tasks.
# GoogleCloudPlatform/batch-samples, api-samples/pubsub/pubsub.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: notifications
spec:
  project: example-project
  location: us-central1
  notifications:
    - pubsubTopic: projects/example-project/topics/jobs
      message: {type: JOB_STATE_CHANGED}
    - pubsubTopic: projects/example-project/topics/tasks
      message: {type: TASK_STATE_CHANGED, newTaskState: FAILED}
  taskGroups:
    - taskCount: 4
      parallelism: 2
      taskSpec:
        runnables:
          - container:
              imageUri: busybox
              entrypoint: /bin/sh
              commands: [-c, date]
  logsPolicy: {destination: CLOUD_LOGGING}
---
# Tasks one after another.
# GoogleCloudPlatform/batch-samples, api-samples/scheduling/task_run_in_order.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: in-order
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 3
      parallelism: 1
      schedulingPolicy: IN_ORDER
      taskSpec:
        runnables:
          - script: {text: hostname}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# Spot VMs, with retries only after a preemption.
# GoogleCloudPlatform/batch-samples, api-samples/spot-preemption-handling/task_retry_purely_on_preemption.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: retry-preemption
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskSpec:
        runnables:
          - script: {text: hostname}
        maxRetryCount: 5
        lifecyclePolicies:
          - action: RETRY_TASK
            actionCondition:
              exitCodes: [50001]
  allocationPolicy:
    instances:
      - policy: {machineType: e2-standard-4, provisioningModel: SPOT}
---
# Several tasks on each N1 VM with a GPU.
# GoogleCloudPlatform/batch-samples, api-samples/ops-agent/multi_tasks_per_node_w_gpu.yaml
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: n1-gpu
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 4
      parallelism: 4
      taskCountPerNode: 2
      taskSpec:
        runnables:
          - script: {text: hostname}
          - script: {text: nvidia-smi}
  allocationPolicy:
    instances:
      - installGpuDrivers: true
        policy:
          machineType: n1-standard-1
          accelerators:
            - {type: nvidia-tesla-t4, count: 1}
    location:
      allowedLocations: [regions/us-central1]
  logsPolicy: {destination: CLOUD_LOGGING}
---
# MPI in containers, one in the background, between named barriers.
# GoogleCloudPlatform/batch-samples, mpi-container/job.yaml
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: mpi-containers
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 2
      taskCountPerNode: 1
      requireHostsFile: true
      permissiveSsh: true
      taskSpec:
        runnables:
          - container:
              imageUri: us-central1-docker.pkg.dev/example-project/jobs/mpi:1
              entrypoint: bash
              commands: [/opt/serve.sh]
              volumes: ['/etc/ssh:/etc/ssh']
              options: -td --network host
            background: true
          - barrier: {name: ready}
          - container:
              imageUri: us-central1-docker.pkg.dev/example-project/jobs/mpi:1
              entrypoint: bash
              commands: [/opt/solve.sh]
              volumes:
                - /etc/cloudbatch-taskgroup-hosts:/etc/cloudbatch-taskgroup-hosts
                - /etc/ssh:/etc/ssh
              options: --network host
          - barrier: {name: done}
  allocationPolicy:
    instances:
      - policy:
          bootDisk: {image: batch-debian}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# MPI from a template's path, with NFS, unnamed barriers, and both a region and a zone allowed.
# GoogleCloudPlatform/batch-samples, wrf/job.json
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: wrf
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 4
      taskCountPerNode: 1
      requireHostsFile: true
      permissiveSsh: true
      taskSpec:
        runnables:
          - barrier: {}
          - script: {path: /mnt/share/forecast.sh}
          - barrier: {}
        volumes:
          - nfs: {server: 192.0.2.5, remotePath: /share}
            mountPath: /mnt/share
  allocationPolicy:
    instances:
      - {instanceTemplate: projects/example-project/global/instanceTemplates/workers}
    location:
      allowedLocations: [regions/us-central1, zones/us-central1-a]
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A converted Slurm job: GPUs without a machine type, and the Dynamic Workload Scheduler label.
# GoogleCloudPlatform/batch-samples, slurm-to-batch/examples/example_batch_job.yaml
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: slurm-workload-scheduler
spec:
  project: example-project
  location: us-central1
  labels: {goog-batch-dynamic-workload-scheduler: 'true'}
  taskGroups:
    - taskCount: 2
      taskCountPerNode: 1
      requireHostsFile: true
      taskSpec:
        runnables:
          - script: {text: echo controller}
          - barrier: {}
          - script: {text: echo workers}
          - barrier: {}
          - script: {text: echo work}
          - barrier: {}
  allocationPolicy:
    instances:
      - installGpuDrivers: true
        policy:
          accelerators:
            - {type: nvidia-l4, count: 2}
          bootDisk: {image: projects/example-project/global/images/slurm, sizeGb: 50}
    location:
      allowedLocations: [zones/us-central1-a]
  logsPolicy: {destination: CLOUD_LOGGING}
---
# Eight L4s, NFS and a secret for the task. The sample's lost indentation is restored.
# GoogleCloudPlatform/batch-samples, gen-ai/fine-tune-llama2/job.yaml
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: fine-tune-l4
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskSpec:
        runnables:
          - script: {text: echo prepare}
          - script: {text: echo fetch}
          - script: {text: echo tune}
        volumes:
          - nfs: {server: 192.0.2.5, remotePath: /share}
            mountPath: /mnt/disks/llm
        environment:
          variables:
            WORK_DIR: /tmp
            RESULTS_DIR: /mnt/disks/llm/results
            SCRIPTS_DIR: /mnt/disks/llm/scripts
            PATH: /usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
          secretVariables: {HUGGING_FACE_HUB_TOKEN: projects/example-project/secrets/ModelToken/versions/1}
  allocationPolicy:
    instances:
      - installGpuDrivers: true
        policy:
          machineType: g2-standard-96
          bootDisk:
            image: projects/ml-images/global/images/c0-deeplearning-common-gpu-v20240128-debian-11-py310
            sizeGb: 150
          accelerators:
            - {type: nvidia-l4, count: 8}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# H100s outside any reservation, with a service account, a bucket's folder and secrets for one runnable.
# GoogleCloudPlatform/batch-samples, gen-ai/fine-tune-axolotl/config.json and submit.sh
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: fine-tune-h100
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskSpec:
        runnables:
          - container:
              imageUri: us-central1-docker.pkg.dev/example-project/jobs/tune:1
              commands: [bash, -c, nvidia-smi]
              options: --shm-size=1g
            environment:
              secretVariables:
                WANDB_API_KEY: projects/example-project/secrets/metrics/versions/latest
                HF_TOKEN: projects/example-project/secrets/models/versions/latest
        volumes:
          - gcs: {remotePath: example-bucket/training}
            mountPath: /mnt/disks/gcs/training
        computeResource: {cpuMilli: 8000, memoryMib: 60000}
  allocationPolicy:
    instances:
      - installGpuDrivers: true
        policy:
          machineType: a3-highgpu-2g
          bootDisk: {sizeGb: 250}
          reservation: NO_RESERVATION
    serviceAccount: {email: jobs@example-project.iam.gserviceaccount.com}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A template by its short name.
# GoogleCloudPlatform/python-docs-samples, batch/create/create_with_template.py
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: template
spec:
  project: example-project
  location: us-central1
  labels: {env: testing, type: script}
  taskGroups:
    - taskCount: 4
      taskSpec:
        runnables:
          - script: {text: hostname}
        maxRetryCount: 2
        maxRunDuration: 3600s
        computeResource: {cpuMilli: 2000, memoryMib: 16}
  allocationPolicy:
    instances:
      - {instanceTemplate: workers}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A new persistent disk in one zone.
# GoogleCloudPlatform/python-docs-samples, batch/create/create_with_persistent_disk.py
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: persistent-disk
spec:
  project: example-project
  location: europe-west4
  labels: {env: testing, type: script}
  taskGroups:
    - taskCount: 4
      taskSpec:
        runnables:
          - script: {text: df /mnt/disks/data}
        maxRetryCount: 2
        maxRunDuration: 3600s
        volumes:
          - {deviceName: data, mountPath: /mnt/disks/data}
  allocationPolicy:
    instances:
      - policy:
          machineType: n1-standard-1
          disks:
            - deviceName: data
              newDisk: {type: pd-balanced, sizeGb: 10}
    location:
      allowedLocations: [zones/europe-west4-c]
---
# Runnables with display names, which become status events.
# GoogleCloudPlatform/python-docs-samples, batch/create/create_with_custom_status_events.py
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: display-names
spec:
  project: example-project
  location: europe-west4
  labels: {env: testing, type: container}
  taskGroups:
    - taskCount: 4
      taskSpec:
        runnables:
          - displayName: Step 1
            script: {text: date}
          - displayName: Wait 1
            barrier: {name: halfway}
          - displayName: Step 2
            script: {text: date}
          - script: {text: uptime}
        maxRetryCount: 2
        maxRunDuration: 3600s
        computeResource: {cpuMilli: 2000, memoryMib: 16}
  allocationPolicy:
    instances:
      - policy: {machineType: e2-standard-4}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# Labels for the VMs.
# GoogleCloudPlatform/python-docs-samples, batch/create/create_with_allocation_policy_labels.py
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: vm-labels
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 3
      taskSpec:
        runnables:
          - container:
              imageUri: us-central1-docker.pkg.dev/example-project/jobs/tools:1
              entrypoint: /bin/sh
              commands: [-c, date]
        maxRetryCount: 2
        maxRunDuration: 3600s
        computeResource: {cpuMilli: 2000, memoryMib: 16}
  allocationPolicy:
    instances:
      - policy: {machineType: e2-standard-4}
    labels: {cost_centre: research_1, team_name: data_2}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# Ranked machine types and no instances. The guide sends this to v1alpha; the v1 contract has the field too.
# https://docs.cloud.google.com/batch/docs/create-run-job-instance-flexibility
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: instance-flexibility
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 3
      taskSpec:
        runnables:
          - script: {text: hostname}
  allocationPolicy:
    instanceFlexibilityPolicy:
      instanceSelections:
        first-choice:
          rank: 0
          machineTypes: [e2-micro, e2-small, n1-standard-2]
        second-choice:
          rank: 1
          machineTypes: [e2-medium]
---
# The label that skips Batch's quota check. The page leaves the reserved VMs open; the policy is from the contract.
# https://docs.cloud.google.com/batch/docs/known-issues
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: skip-quota-check
spec:
  project: example-project
  location: us-central1
  labels: {goog-batch-skip-quota-check: 'true'}
  taskGroups:
    - taskCount: 3
      taskSpec:
        runnables:
          - script: {text: hostname}
  allocationPolicy:
    instances:
      - policy: {machineType: a3-highgpu-8g, reservation: gpus}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# A Compute Engine image, with the label that allows archived kernel headers.
# https://docs.cloud.google.com/batch/docs/known-issues
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: old-kernel-headers
spec:
  project: example-project
  location: us-central1
  labels: {goog-batch-allow-insecure-linux-headers-installation: 'true'}
  taskGroups:
    - taskCount: 3
      taskSpec:
        runnables:
          - script: {text: hostname}
  allocationPolicy:
    instances:
      - policy:
          bootDisk: {image: projects/debian-cloud/global/images/family/debian-12}
  logsPolicy: {destination: CLOUD_LOGGING}
---
# GPUs on flex-start VMs.
# https://docs.cloud.google.com/batch/docs/create-run-job-gpus
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata:
  name: flex-start
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskCount: 3
      parallelism: 1
      taskSpec:
        runnables:
          - script: {text: hostname}
  allocationPolicy:
    instances:
      - installGpuDrivers: true
        policy:
          machineType: a3-highgpu-8g
          provisioningModel: FLEX_START
          reservation: NO_RESERVATION
    location:
      allowedLocations: [zones/us-central1-a]
  logsPolicy: {destination: CLOUD_LOGGING}
