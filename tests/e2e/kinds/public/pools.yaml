# Reserved A3 Mega on eight more networks. Every xpk pool also sets a host maintenance interval, which v1 lacks.
# AI-Hypercomputer/xpk 1.16.0, xpk/core/nodepool.py, capacity.py and system_characteristics.py
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: xpk-a3-mega
spec:
  project: example-project
  location: us-central1
  cluster: inference
  nodeCount: 2
  locations: [us-central1-a]
  config:
    machineType: a3-megagpu-8g
    gvnic: {enabled: true}
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    accelerators:
      - acceleratorType: nvidia-h100-mega-80gb
        acceleratorCount: 8
        gpuDriverInstallationConfig: {gpuDriverVersion: LATEST}
    reservationAffinity:
      consumeReservationType: SPECIFIC_RESERVATION
      key: compute.googleapis.com/reservation-name
      values: [gpus]
    labels: {cloud.google.com/gke-networking-dra-driver: 'true'}
  maxPodsConstraint: {maxPodsPerNode: 32}
  networkConfig:
    acceleratorNetworkProfile: auto
    additionalNodeNetworkConfigs:
      - {network: inference-net-1, subnetwork: inference-us-central1-sub-1}
      - {network: inference-net-2, subnetwork: inference-us-central1-sub-2}
      - {network: inference-net-3, subnetwork: inference-us-central1-sub-3}
      - {network: inference-net-4, subnetwork: inference-us-central1-sub-4}
      - {network: inference-net-5, subnetwork: inference-us-central1-sub-5}
      - {network: inference-net-6, subnetwork: inference-us-central1-sub-6}
      - {network: inference-net-7, subnetwork: inference-us-central1-sub-7}
      - {network: inference-net-8, subnetwork: inference-us-central1-sub-8}
---
# A4X under a workload policy, from a block of a reservation that another project shares.
# AI-Hypercomputer/xpk 1.16.0, xpk/core/nodepool.py, capacity.py and system_characteristics.py
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: xpk-a4x
spec:
  project: example-project
  location: us-central1
  cluster: inference
  nodeCount: 18
  locations: [us-central1-a]
  config:
    machineType: a4x-highgpu-4g
    gvnic: {enabled: true}
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    accelerators:
      - acceleratorType: nvidia-gb200
        acceleratorCount: 4
        gpuDriverInstallationConfig: {gpuDriverVersion: LATEST}
    reservationAffinity:
      consumeReservationType: SPECIFIC_RESERVATION
      key: compute.googleapis.com/reservation-name
      values: [projects/owner-project/reservations/gpus/reservationBlocks/block-1]
    labels: {cloud.google.com/gke-networking-dra-driver: 'true'}
  placementPolicy: {policyName: gb200-4-1x72-placement-policy}
  networkConfig: {acceleratorNetworkProfile: auto}
---
# A3 High with --flex, which for GPUs also turns on queued provisioning.
# AI-Hypercomputer/xpk 1.16.0, xpk/core/nodepool.py, capacity.py and system_characteristics.py
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: xpk-a3-high-flex
spec:
  project: example-project
  location: us-central1
  cluster: inference
  locations: [us-central1-a]
  config:
    machineType: a3-highgpu-8g
    gvnic: {enabled: true}
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    accelerators:
      - acceleratorType: nvidia-h100-80gb
        acceleratorCount: 8
        gpuDriverInstallationConfig: {gpuDriverVersion: LATEST}
    flexStart: true
    reservationAffinity: {consumeReservationType: NO_RESERVATION}
    labels: {cloud.google.com/gke-networking-dra-driver: 'true'}
  autoscaling: {enabled: true, maxNodeCount: 1000, locationPolicy: ANY}
  management: {autoRepair: false}
  queuedProvisioning: {enabled: true}
  networkConfig: {acceleratorNetworkProfile: auto}
---
# A v6e-16 slice with --flex and Workload Identity.
# AI-Hypercomputer/xpk 1.16.0, xpk/core/nodepool.py, capacity.py and system_characteristics.py
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: xpk-v6e-flex
spec:
  project: example-project
  location: us-central1
  cluster: inference
  locations: [us-central1-b]
  config:
    machineType: ct6e-standard-4t
    gvnic: {enabled: true}
    oauthScopes:
      - https://www.googleapis.com/auth/devstorage.full_control
      - https://www.googleapis.com/auth/devstorage.read_only
      - https://www.googleapis.com/auth/logging.write
      - https://www.googleapis.com/auth/monitoring
      - https://www.googleapis.com/auth/service.management.readonly
      - https://www.googleapis.com/auth/servicecontrol
      - https://www.googleapis.com/auth/trace.append
      - https://www.googleapis.com/auth/cloud-platform
    flexStart: true
    reservationAffinity: {consumeReservationType: NO_RESERVATION}
    workloadMetadataConfig: {mode: GKE_METADATA}
    labels: {cloud.google.com/gke-networking-dra-driver: 'true'}
  version: 1.34.9-gke.1131000
  maxPodsConstraint: {maxPodsPerNode: 15}
  autoscaling: {enabled: true, maxNodeCount: 4, locationPolicy: ANY}
  management: {autoRepair: false}
  placementPolicy: {type: COMPACT, tpuTopology: 4x4}
  networkConfig: {acceleratorNetworkProfile: auto}
---
# A Spot TPU7x slice, whose topology is in its workload policy. The zone is an argument of xpk; here it is an AI zone.
# AI-Hypercomputer/xpk 1.16.0, xpk/core/nodepool.py, capacity.py and system_characteristics.py
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: xpk-tpu7x-ai-zone
spec:
  project: example-project
  location: us-central1
  cluster: inference
  nodeCount: 16
  locations: [us-central1-ai1a]
  config:
    machineType: tpu7x-standard-4t
    gvnic: {enabled: true}
    oauthScopes:
      - https://www.googleapis.com/auth/devstorage.full_control
      - https://www.googleapis.com/auth/devstorage.read_only
      - https://www.googleapis.com/auth/logging.write
      - https://www.googleapis.com/auth/monitoring
      - https://www.googleapis.com/auth/service.management.readonly
      - https://www.googleapis.com/auth/servicecontrol
      - https://www.googleapis.com/auth/trace.append
      - https://www.googleapis.com/auth/cloud-platform
    spot: true
  version: 1.34.9-gke.1131000
  maxPodsConstraint: {maxPodsPerNode: 15}
  placementPolicy: {policyName: tpu7x-128-4x4x4-placement-policy}
---
# A3 High on four more networks, with raw local SSDs.
# GoogleCloudPlatform/cluster-toolkit, examples/gke-a3-highgpu.yaml and modules/compute/gke-node-pool
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: toolkit-a3-high
spec:
  project: example-project
  location: us-central1
  cluster: inference
  nodeCount: 2
  locations: [us-central1-c]
  config:
    machineType: a3-highgpu-8g
    diskSizeGb: 100
    imageType: COS_CONTAINERD
    serviceAccount: nodes@example-project.iam.gserviceaccount.com
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    resourceLabels: {ghpc_module: gke-node-pool, ghpc_role: compute}
    shieldedInstanceConfig: {enableSecureBoot: true, enableIntegrityMonitoring: true}
    gvnic: {enabled: true}
    workloadMetadataConfig: {mode: GKE_METADATA}
    metadata: {disable-legacy-endpoints: 'true'}
    linuxNodeConfig:
      sysctls: {net.ipv4.tcp_rmem: 4096 87380 16777216, net.ipv4.tcp_wmem: 4096 16384 16777216}
    reservationAffinity: {consumeReservationType: NO_RESERVATION}
    taints:
      - {key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE}
    accelerators:
      - acceleratorType: nvidia-h100-80gb
        acceleratorCount: 8
        gpuDriverInstallationConfig: {gpuDriverVersion: DEFAULT}
    localNvmeSsdBlockConfig: {localSsdCount: 16}
  management: {autoRepair: true, autoUpgrade: false}
  upgradeSettings: {strategy: SURGE, maxSurge: 0, maxUnavailable: 1}
  networkConfig:
    additionalNodeNetworkConfigs:
      - {network: gpunet-0, subnetwork: gpunet-0-subnet}
      - {network: gpunet-1, subnetwork: gpunet-1-subnet}
      - {network: gpunet-2, subnetwork: gpunet-2-subnet}
      - {network: gpunet-3, subnetwork: gpunet-3-subnet}
---
# A3 Ultra with RDMA, flex-start and queued provisioning.
# GoogleCloudPlatform/cluster-toolkit, examples/gke-consumption-options/dws-flex-start-queued-provisioning/gke-a3-ultragpu.yaml and modules/compute/gke-node-pool
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: toolkit-a3-ultra-queued
spec:
  project: example-project
  location: us-central1
  cluster: inference
  locations: [us-central1-b]
  config:
    machineType: a3-ultragpu-8g
    diskSizeGb: 100
    imageType: COS_CONTAINERD
    serviceAccount: nodes@example-project.iam.gserviceaccount.com
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    resourceLabels: {ghpc_module: gke-node-pool, ghpc_role: compute}
    shieldedInstanceConfig: {enableSecureBoot: true, enableIntegrityMonitoring: true}
    gvnic: {enabled: true}
    workloadMetadataConfig: {mode: GKE_METADATA}
    metadata: {disable-legacy-endpoints: 'true'}
    linuxNodeConfig:
      sysctls: {net.ipv4.tcp_rmem: 4096 87380 16777216, net.ipv4.tcp_wmem: 4096 16384 16777216}
    reservationAffinity: {consumeReservationType: NO_RESERVATION}
    taints:
      - {key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE}
    accelerators:
      - acceleratorType: nvidia-h200-141gb
        acceleratorCount: 8
        gpuDriverInstallationConfig: {gpuDriverVersion: DEFAULT}
    flexStart: true
    ephemeralStorageLocalSsdConfig: {localSsdCount: 32}
  management: {autoRepair: false, autoUpgrade: false}
  upgradeSettings: {strategy: SURGE, maxSurge: 0, maxUnavailable: 1}
  autoscaling: {enabled: true, totalMinNodeCount: 0, totalMaxNodeCount: 1000, locationPolicy: ANY}
  queuedProvisioning: {enabled: true}
  networkConfig:
    additionalNodeNetworkConfigs:
      - {network: net-1, subnetwork: sub-1}
      - {network: rdma-net, subnetwork: rdma-sub-0}
      - {network: rdma-net, subnetwork: rdma-sub-1}
      - {network: rdma-net, subnetwork: rdma-sub-2}
      - {network: rdma-net, subnetwork: rdma-sub-3}
      - {network: rdma-net, subnetwork: rdma-sub-4}
      - {network: rdma-net, subnetwork: rdma-sub-5}
      - {network: rdma-net, subnetwork: rdma-sub-6}
      - {network: rdma-net, subnetwork: rdma-sub-7}
---
# Reserved A4 with RDMA.
# GoogleCloudPlatform/cluster-toolkit, examples/gke-a4/gke-a4.yaml and modules/compute/gke-node-pool
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: toolkit-a4
spec:
  project: example-project
  location: us-central1
  cluster: inference
  nodeCount: 2
  locations: [us-central1-b]
  config:
    machineType: a4-highgpu-8g
    diskSizeGb: 100
    imageType: COS_CONTAINERD
    serviceAccount: nodes@example-project.iam.gserviceaccount.com
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    resourceLabels: {ghpc_module: gke-node-pool, ghpc_role: compute}
    shieldedInstanceConfig: {enableSecureBoot: true, enableIntegrityMonitoring: true}
    gvnic: {enabled: true}
    workloadMetadataConfig: {mode: GKE_METADATA}
    metadata: {disable-legacy-endpoints: 'true'}
    linuxNodeConfig:
      sysctls: {net.ipv4.tcp_rmem: 4096 87380 16777216, net.ipv4.tcp_wmem: 4096 16384 16777216}
    reservationAffinity:
      consumeReservationType: SPECIFIC_RESERVATION
      key: compute.googleapis.com/reservation-name
      values: [projects/example-project/reservations/gpus]
    taints:
      - {key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE}
    accelerators:
      - acceleratorType: nvidia-b200
        acceleratorCount: 8
        gpuDriverInstallationConfig: {gpuDriverVersion: DEFAULT}
  management: {autoRepair: true, autoUpgrade: true}
  upgradeSettings: {strategy: SURGE, maxSurge: 0, maxUnavailable: 1}
  networkConfig:
    additionalNodeNetworkConfigs:
      - {network: net-1, subnetwork: sub-1}
      - {network: rdma-net, subnetwork: rdma-sub-0}
      - {network: rdma-net, subnetwork: rdma-sub-1}
      - {network: rdma-net, subnetwork: rdma-sub-2}
      - {network: rdma-net, subnetwork: rdma-sub-3}
      - {network: rdma-net, subnetwork: rdma-sub-4}
      - {network: rdma-net, subnetwork: rdma-sub-5}
      - {network: rdma-net, subnetwork: rdma-sub-6}
      - {network: rdma-net, subnetwork: rdma-sub-7}
---
# A4X from a reservation block, with RDMA and a workload policy.
# GoogleCloudPlatform/cluster-toolkit, examples/gke-a4x/gke-a4x.yaml and modules/compute/gke-node-pool
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: toolkit-a4x
spec:
  project: example-project
  location: us-central1
  cluster: inference
  nodeCount: 18
  locations: [us-central1-a]
  config:
    machineType: a4x-highgpu-4g
    diskSizeGb: 100
    imageType: COS_CONTAINERD
    serviceAccount: nodes@example-project.iam.gserviceaccount.com
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    resourceLabels: {ghpc_module: gke-node-pool, ghpc_role: compute}
    shieldedInstanceConfig: {enableSecureBoot: true, enableIntegrityMonitoring: true}
    gvnic: {enabled: true}
    workloadMetadataConfig: {mode: GKE_METADATA}
    metadata: {disable-legacy-endpoints: 'true'}
    linuxNodeConfig:
      sysctls: {net.ipv4.tcp_rmem: 4096 87380 16777216, net.ipv4.tcp_wmem: 4096 16384 16777216}
    reservationAffinity:
      consumeReservationType: SPECIFIC_RESERVATION
      key: compute.googleapis.com/reservation-name
      values: [gpus/reservationBlocks/block-1]
    taints:
      - {key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE}
    diskType: hyperdisk-balanced
    accelerators:
      - acceleratorType: nvidia-gb200
        acceleratorCount: 4
        gpuDriverInstallationConfig: {gpuDriverVersion: DEFAULT}
  management: {autoRepair: true, autoUpgrade: true}
  upgradeSettings: {strategy: SURGE, maxSurge: 0, maxUnavailable: 1}
  placementPolicy: {type: COMPACT, policyName: a4x-workload-policy}
  networkConfig:
    additionalNodeNetworkConfigs:
      - {network: net-1, subnetwork: sub-1}
      - {network: rdma-net, subnetwork: rdma-sub-0}
      - {network: rdma-net, subnetwork: rdma-sub-1}
      - {network: rdma-net, subnetwork: rdma-sub-2}
      - {network: rdma-net, subnetwork: rdma-sub-3}
---
# A reserved v6e slice on a second network, without the blueprint's DRANET switch and the module's TPU taint.
# GoogleCloudPlatform/cluster-toolkit, examples/gke-tpu-v6e/gke-tpu-v6e.yaml and modules/compute/gke-node-pool
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: toolkit-v6e
spec:
  project: example-project
  location: us-central1
  cluster: inference
  nodeCount: 4
  locations: [us-central1-b]
  config:
    machineType: ct6e-standard-4t
    diskSizeGb: 100
    imageType: COS_CONTAINERD
    serviceAccount: nodes@example-project.iam.gserviceaccount.com
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    resourceLabels: {ghpc_module: gke-node-pool, ghpc_role: compute}
    shieldedInstanceConfig: {enableSecureBoot: true, enableIntegrityMonitoring: true}
    gvnic: {enabled: true}
    workloadMetadataConfig: {mode: GKE_METADATA}
    metadata: {disable-legacy-endpoints: 'true'}
    linuxNodeConfig:
      sysctls: {net.ipv4.tcp_rmem: 4096 87380 16777216, net.ipv4.tcp_wmem: 4096 16384 16777216}
    reservationAffinity:
      consumeReservationType: SPECIFIC_RESERVATION
      key: compute.googleapis.com/reservation-name
      values: [projects/example-project/reservations/tpus]
    diskType: hyperdisk-balanced
  management: {autoRepair: true, autoUpgrade: true}
  upgradeSettings: {strategy: SURGE, maxSurge: 0, maxUnavailable: 1}
  placementPolicy: {type: COMPACT, tpuTopology: 4x4}
  networkConfig:
    additionalNodeNetworkConfigs:
      - {network: net-1, subnetwork: sub-1}
---
# An L4 shared through MPS, with one thread per core.
# GoogleCloudPlatform/cluster-toolkit, tools/cloud-build/daily-tests/blueprints/ml-gke-e2e.yaml and modules/compute/gke-node-pool
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: toolkit-l4-shared
spec:
  project: example-project
  location: us-central1
  cluster: inference
  locations: [us-central1-b]
  config:
    machineType: g2-standard-4
    diskSizeGb: 100
    imageType: COS_CONTAINERD
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    resourceLabels: {ghpc_module: gke-node-pool, ghpc_role: compute}
    shieldedInstanceConfig: {enableSecureBoot: true, enableIntegrityMonitoring: true}
    gvnic: {enabled: true}
    workloadMetadataConfig: {mode: GKE_METADATA}
    metadata: {disable-legacy-endpoints: 'true'}
    linuxNodeConfig:
      sysctls: {net.ipv4.tcp_rmem: 4096 87380 16777216, net.ipv4.tcp_wmem: 4096 16384 16777216}
    reservationAffinity: {consumeReservationType: NO_RESERVATION}
    taints:
      - {key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE}
    diskType: pd-balanced
    advancedMachineFeatures: {threadsPerCore: 1}
    accelerators:
      - acceleratorType: nvidia-l4
        acceleratorCount: 1
        gpuDriverInstallationConfig: {gpuDriverVersion: LATEST}
        gpuSharingConfig: {gpuSharingStrategy: MPS, maxSharedClientsPerGpu: 2}
  management: {autoRepair: true, autoUpgrade: false}
  upgradeSettings: {strategy: SURGE, maxSurge: 0, maxUnavailable: 1}
  autoscaling: {enabled: true, totalMinNodeCount: 0, totalMaxNodeCount: 1000, locationPolicy: ANY}
---
# Private H100 nodes in two zones, with image streaming and queued provisioning but no flex-start.
# GoogleCloudPlatform/accelerated-platforms, platforms/gke/base/core/container_node_pool/gpu/region/us-central1/container_node_pool_gpu_h100.tf
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: platform-h100-queued
spec:
  project: example-project
  location: us-central1
  cluster: inference
  locations: [us-central1-a, us-central1-c]
  config:
    machineType: a3-highgpu-8g
    gvnic: {enabled: true}
    oauthScopes: ['https://www.googleapis.com/auth/cloud-platform']
    accelerators:
      - acceleratorType: nvidia-h100-80gb
        acceleratorCount: 8
        gpuDriverInstallationConfig: {gpuDriverVersion: LATEST}
    serviceAccount: nodes@example-project.iam.gserviceaccount.com
    labels: {resource-model: h100, resource-type: gpu}
    ephemeralStorageLocalSsdConfig: {localSsdCount: 16}
    gcfsConfig: {enabled: true}
    reservationAffinity: {consumeReservationType: NO_RESERVATION}
    shieldedInstanceConfig: {enableSecureBoot: true, enableIntegrityMonitoring: true}
    taints:
      - {key: on-demand, value: 'true', effect: NO_SCHEDULE}
  autoscaling: {enabled: true, totalMinNodeCount: 0, totalMaxNodeCount: 1000, locationPolicy: ANY}
  networkConfig: {enablePrivateNodes: true}
  queuedProvisioning: {enabled: true}
---
# A second network for nodes and for Pods. The guide leaves the size and the machine type to gcloud's defaults.
# https://docs.cloud.google.com/kubernetes-engine/docs/concepts/multus-ipvlan-whereabouts
apiVersion: hypercompute.dev/v1alpha1
kind: GkeNodePool
metadata:
  name: guide-pod-network
spec:
  project: example-project
  location: us-central1
  cluster: inference
  nodeCount: 3
  locations: [us-central1-c]
  config: {machineType: e2-medium}
  networkConfig:
    additionalNodeNetworkConfigs:
      - {network: dataplane, subnetwork: dataplane-sub}
    additionalPodNetworkConfigs:
      - subnetwork: dataplane-sub
        secondaryPodRange: dataplane-pods
        maxPodsPerNode: {maxPodsPerNode: 8}
