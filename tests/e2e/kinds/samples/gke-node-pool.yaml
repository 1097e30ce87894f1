# Read by ../fields.rs.
spec:
  locations: [us-central1-a, us-central1-b]
  version: 1.33.5-gke.100
  autoscaling: {enabled: true, minNodeCount: 1, maxNodeCount: 8, locationPolicy: BALANCED}
  management: {autoRepair: false, autoUpgrade: false}
  upgradeSettings: {strategy: SURGE, maxSurge: 2, maxUnavailable: 1}
  placementPolicy: {type: COMPACT, policyName: close, tpuTopology: 2x2x1}
  config:
    machineType: a2-highgpu-1g
    diskType: pd-balanced
    diskSizeGb: 100
    imageType: COS_CONTAINERD
    accelerators:
      - acceleratorType: nvidia-tesla-a100
        acceleratorCount: 1
        gpuPartitionSize: 1g.5gb
        gpuDriverInstallationConfig: {gpuDriverVersion: LATEST}
        gpuSharingConfig: {gpuSharingStrategy: TIME_SHARING, maxSharedClientsPerGpu: 4}
    spot: true
    reservationAffinity:
      consumeReservationType: SPECIFIC_RESERVATION
      key: compute.googleapis.com/reservation-name
      values: [gpus]
    localNvmeSsdBlockConfig: {localSsdCount: 2}
    gvnic: {enabled: false}
    serviceAccount: nodes@example-project.iam.gserviceaccount.com
    oauthScopes: ["https://www.googleapis.com/auth/cloud-platform"]
    labels: {team: one}
    resourceLabels: {cost: one}
    taints: [{key: team, value: one, effect: NO_SCHEDULE}]
    tags: [one]
edits:
  locations: [[us-central1-a, us-central1-c], KillsJobs, Keeps]
  version: [1.34.9-gke.1131000, RestartsNodes, Keeps]
  autoscaling: [{enabled: true, minNodeCount: 2, maxNodeCount: 4, locationPolicy: ANY}, KillsJobs, Clears]
  management.autoRepair: [true, Harmless, Keeps]
  management.autoUpgrade: [true, Harmless, Keeps]
  upgradeSettings: [{strategy: SURGE, maxSurge: 3, maxUnavailable: 2}, Harmless, Keeps]
  config.machineType: [a2-highgpu-2g, RestartsNodes, Keeps]
  config.diskType: [pd-ssd, RestartsNodes, Keeps]
  config.diskSizeGb: [200, RestartsNodes, Keeps]
  config.imageType: [UBUNTU_CONTAINERD, RestartsNodes, Keeps]
  config.gvnic: [{enabled: true}, RestartsNodes, Clears]
  config.labels: [{team: two}, Harmless, Clears]
  config.resourceLabels: [{cost: two}, RestartsNodes, Clears]
  config.taints: [[{key: team, value: two, effect: NO_EXECUTE}], KillsJobs, Clears]
  config.tags: [[two], RestartsNodes, Clears]
---
spec:
  autoscaling: {enabled: true, totalMinNodeCount: 1, totalMaxNodeCount: 8}
  upgradeSettings:
    strategy: BLUE_GREEN
    blueGreenSettings:
      nodePoolSoakDuration: 60s
      standardRolloutPolicy: {batchNodeCount: 1, batchSoakDuration: 10s}
  config:
    machineType: c3-standard-22
    flexStart: true
    maxRunDuration: 168h
    ephemeralStorageLocalSsdConfig: {localSsdCount: 4}
    linuxNodeConfig:
      cgroupMode: CGROUP_MODE_V2
      hugepages: {hugepageSize2m: 512, hugepageSize1g: 1}
      sysctls: {vm.swappiness: "1"}
    kubeletConfig:
      cpuManagerPolicy: none
      cpuCfsQuota: false
      cpuCfsQuotaPeriod: 100ms
      podPidsLimit: 4096
      insecureKubeletReadonlyPortEnabled: false
      maxParallelImagePulls: 4
      containerLogMaxSize: 20Mi
      containerLogMaxFiles: 3
      allowedUnsafeSysctls: [kernel.sem]
      topologyManager: {policy: best-effort, scope: container}
      memoryManager: {policy: None}
sent:
  config.maxRunDuration: 604800s
edits:
  autoscaling: [{enabled: true, minNodeCount: 1, maxNodeCount: 9}, KillsJobs, Clears]
  upgradeSettings.strategy: [BLUE_GREEN]
  upgradeSettings.blueGreenSettings.nodePoolSoakDuration: [120s, Harmless, Keeps]
  upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchNodeCount: [2, Harmless, Keeps]
  upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchSoakDuration: [20s, Harmless, Keeps]
  config.machineType: [c3-standard-44, RestartsNodes, Keeps]
  config.linuxNodeConfig.cgroupMode: [CGROUP_MODE_V1, RestartsNodes, Clears]
  config.linuxNodeConfig.hugepages.hugepageSize2m: [1024, RestartsNodes, Clears]
  config.linuxNodeConfig.hugepages.hugepageSize1g: [2, RestartsNodes, Clears]
  config.linuxNodeConfig.sysctls: [{vm.swappiness: "2"}, RestartsNodes, Clears]
  config.kubeletConfig.cpuManagerPolicy: [static, RestartsNodes, Clears]
  config.kubeletConfig.cpuCfsQuota: [true, RestartsNodes, Keeps]
  config.kubeletConfig.cpuCfsQuotaPeriod: [50ms, RestartsNodes, Clears]
  config.kubeletConfig.podPidsLimit: [8192, RestartsNodes, Clears]
  config.kubeletConfig.insecureKubeletReadonlyPortEnabled: [true, RestartsNodes, Clears]
  config.kubeletConfig.maxParallelImagePulls: [5, RestartsNodes, Keeps]
  config.kubeletConfig.containerLogMaxSize: [50Mi, RestartsNodes, Clears]
  config.kubeletConfig.containerLogMaxFiles: [4, RestartsNodes, Clears]
  config.kubeletConfig.allowedUnsafeSysctls: [[net.*], RestartsNodes, Clears]
  config.kubeletConfig.topologyManager.policy: [restricted, RestartsNodes, Clears]
  config.kubeletConfig.topologyManager.scope: [pod, RestartsNodes, Clears]
  config.kubeletConfig.memoryManager.policy: [Static, RestartsNodes, Clears]
