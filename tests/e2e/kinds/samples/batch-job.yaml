# Read by ../fields.rs.
spec:
  priority: 50
  labels: {team: data}
  logsPolicy:
    destination: CLOUD_LOGGING
    cloudLoggingOption: {useGenericTaskMonitoredResource: true}
  notifications:
    - {pubsubTopic: jobs, message: {type: JOB_STATE_CHANGED, newJobState: FAILED}}
    - {pubsubTopic: projects/other-project/topics/tasks, message: {type: TASK_STATE_CHANGED, newTaskState: FAILED}}
  taskGroups:
    - taskCount: 8
      parallelism: 4
      taskCountPerNode: 2
      schedulingPolicy: AS_SOON_AS_POSSIBLE
      requireHostsFile: true
      permissiveSsh: true
      runAsNonRoot: true
      taskSpec:
        computeResource: {cpuMilli: 1000, memoryMib: 512, bootDiskMib: 2048}
        maxRetryCount: 3
        maxRunDuration: 1h30m
        lifecyclePolicies:
          - {action: RETRY_TASK, actionCondition: {exitCodes: [50001, 50002]}}
        environment: &environment
          variables: {MODE: fast}
          secretVariables: {TOKEN: projects/example-project/secrets/token/versions/1}
          encryptedVariables:
            keyName: projects/example-project/locations/global/keyRings/ring/cryptoKeys/key
            cipherText: c2VhbGVk
        volumes:
          - {gcs: {remotePath: bucket/folder}, mountPath: /mnt/bucket, mountOptions: [--implicit-dirs]}
          - {nfs: {server: 192.0.2.5, remotePath: /share}, mountPath: /mnt/share}
          - {deviceName: scratch, mountPath: /mnt/scratch}
        runnables:
          - displayName: train
            alwaysRun: true
            background: true
            ignoreExitStatus: true
            timeout: 90s
            labels: {step: one}
            environment: *environment
            container:
              imageUri: registry.example.com/train:1
              commands: [--epochs, "3"]
              entrypoint: /bin/train
              volumes: ["/mnt/share:/share:ro"]
              options: --shm-size 1g
              blockExternalNetwork: true
              enableImageStreaming: true
              username: robot
              password: projects/example-project/secrets/registry/versions/latest
          - barrier: {name: trained}
          - script: {text: "echo s3cr3t-t0k3n"}
          - script: {path: /mnt/share/report.sh}
  allocationPolicy:
    labels: {cost: research}
    tags: [batch]
    location: {allowedLocations: [us-central1-a, zones/us-central1-b, us-central1]}
    placement: {collocation: COLLOCATED, maxDistance: 2}
    serviceAccount:
      email: jobs@example-project.iam.gserviceaccount.com
      scopes: ["https://www.googleapis.com/auth/cloud-platform"]
    network:
      networkInterfaces:
        - {network: default, subnetwork: default, noExternalIpAddress: true, nicType: GVNIC}
    instances:
      - installGpuDrivers: true
        installOpsAgent: true
        blockProjectSshKeys: true
        policy:
          machineType: n1-standard-8
          minCpuPlatform: Intel Skylake
          provisioningModel: SPOT
          reservation: NO_RESERVATION
          accelerators: [{type: nvidia-tesla-t4, count: 2, driverVersion: "550"}]
          bootDisk: {type: pd-ssd, sizeGb: 100, image: batch-debian, diskInterface: SCSI}
          disks:
            - {deviceName: scratch, newDisk: {type: local-ssd, sizeGb: 375, diskInterface: NVMe}}
            - {deviceName: base, newDisk: {image: projects/example-project/global/images/base}}
            - {deviceName: copy, newDisk: {snapshot: nightly}}
            - {deviceName: kept, existingDisk: datasets}
defaults: [taskGroups.0.schedulingPolicy]
sent:
  notifications.0.pubsubTopic: projects/example-project/topics/jobs
  taskGroups.0.taskSpec.maxRunDuration: 5400s
  allocationPolicy.location.allowedLocations.0: zones/us-central1-a
  allocationPolicy.location.allowedLocations.2: regions/us-central1
  allocationPolicy.network.networkInterfaces.0.network: projects/example-project/global/networks/default
  allocationPolicy.network.networkInterfaces.0.subnetwork: projects/example-project/regions/us-central1/subnetworks/default
---
spec:
  logsPolicy: {destination: PATH, logsPath: /mnt/share/logs}
  allocationPolicy:
    instances: [{instanceTemplate: workers}]
    instanceFlexibilityPolicy:
      instanceSelections:
        first:
          machineTypes: [n2-standard-8, n2d-standard-8]
          rank: 1
          bootDisk: {type: pd-ssd, sizeGb: 100, image: batch-debian, diskInterface: SCSI}
          disks:
            - {deviceName: scratch, newDisk: {type: local-ssd, sizeGb: 375, diskInterface: NVMe}}
            - {deviceName: base, newDisk: {image: projects/example-project/global/images/base}}
            - {deviceName: copy, newDisk: {snapshot: nightly}}
            - {deviceName: kept, existingDisk: datasets}
  taskGroups:
    - taskSpec:
        runnables: [{script: {text: env}}]
      taskEnvironments:
        - variables: {SHARD: a}
          secretVariables: {TOKEN: projects/example-project/secrets/token/versions/1}
          encryptedVariables:
            keyName: projects/example-project/locations/global/keyRings/ring/cryptoKeys/key
            cipherText: c2VhbGVk
