# The guide's cluster, whose bootstrap membership is in the cluster's region.
# https://docs.cloud.google.com/kubernetes-engine/distributed-cloud/vmware/docs/how-to/create-admin-cluster-terraform
apiVersion: hypercompute.dev/v1alpha1
kind: VmwareAdminCluster
metadata:
  name: guide
spec:
  project: example-project
  location: us-west1
  description: Three control-plane nodes
  bootstrapClusterMembership: projects/example-project/locations/us-west1/memberships/bootstrap-guide
  onPremVersion: 1.31.0-gke.889
  imageType: ubuntu_containerd
  vcenter:
    address: vcenter.example.com
    datacenter: dc1
    cluster: compute
    resourcePool: admin
    datastore: ssd
    caCertData: PEM text of the vCenter CA certificate
  networkConfig:
    serviceAddressCidrBlocks: [10.96.232.0/24]
    podAddressCidrBlocks: [192.168.0.0/16]
    vcenterNetwork: vm-network
    dhcpIpConfig: {enabled: true}
    hostConfig:
      dnsServers: [192.0.2.2]
      ntpServers: [192.0.2.3]
    haControlPlaneConfig:
      controlPlaneIpBlock:
        gateway: 192.0.2.1
        netmask: 255.255.255.0
        ips:
          - {hostname: admin-1, ip: 192.0.2.11}
          - {hostname: admin-2, ip: 192.0.2.12}
          - {hostname: admin-3, ip: 192.0.2.13}
  controlPlaneNode: {cpus: 4, memory: 16384, replicas: 3}
  loadBalancer:
    vipConfig: {controlPlaneVip: 192.0.2.20}
    metalLbConfig: {enabled: true}
---
# The same with the guide's options: registry, proxy, storage policy, folder. The short membership is ours; the guide gives the path.
# https://docs.cloud.google.com/kubernetes-engine/distributed-cloud/vmware/docs/how-to/create-admin-cluster-terraform
apiVersion: hypercompute.dev/v1alpha1
kind: VmwareAdminCluster
metadata:
  name: guide-proxy
spec:
  project: example-project
  location: us-west1
  description: Three control-plane nodes
  bootstrapClusterMembership: bootstrap-guide-proxy
  onPremVersion: 1.31.0-gke.889
  imageType: cos_cgv2
  vcenter:
    address: vcenter.example.com
    datacenter: dc1
    cluster: compute
    resourcePool: admin
    caCertData: PEM text of the vCenter CA certificate
    storagePolicyName: fast
    folder: vms
  networkConfig:
    serviceAddressCidrBlocks: [10.96.232.0/24]
    podAddressCidrBlocks: [192.168.0.0/16]
    vcenterNetwork: vm-network
    dhcpIpConfig: {enabled: true}
    hostConfig:
      dnsServers: [192.0.2.2]
      ntpServers: [192.0.2.3]
    haControlPlaneConfig:
      controlPlaneIpBlock:
        gateway: 192.0.2.1
        netmask: 255.255.255.0
        ips:
          - {hostname: admin-1, ip: 192.0.2.11}
          - {hostname: admin-2, ip: 192.0.2.12}
          - {hostname: admin-3, ip: 192.0.2.13}
  controlPlaneNode: {cpus: 4, memory: 16384, replicas: 3}
  loadBalancer:
    vipConfig: {controlPlaneVip: 192.0.2.20}
    metalLbConfig: {enabled: true}
  privateRegistryConfig: {address: registry.example.com, caCert: PEM text of the registry CA certificate}
  proxy:
    url: http://proxy.example.com:80
    noProxy: 192.0.2.0/24,host.example.com,198.51.100.1
---
# The basic example: F5, a private registry, and a global membership under a project number.
# hashicorp/terraform-provider-google, website/docs/r/gkeonprem_vmware_admin_cluster.html.markdown
apiVersion: hypercompute.dev/v1alpha1
kind: VmwareAdminCluster
metadata:
  name: terraform-f5
spec:
  project: example-project
  location: us-west1
  description: From a Terraform example
  bootstrapClusterMembership: projects/123456789012/locations/global/memberships/bootstrap
  onPremVersion: 1.31.0-gke.35
  imageType: ubuntu_containerd
  vcenter:
    address: 192.0.2.4
    datacenter: first site
    cluster: compute hosts
    resourcePool: admin pool
    datastore: fast disks
    folder: admin vms
    dataDisk: admin disk
    caCertData: PEM text of the vCenter CA certificate
  networkConfig:
    serviceAddressCidrBlocks: [10.96.0.0/12]
    podAddressCidrBlocks: [192.168.0.0/16]
    dhcpIpConfig: {enabled: true}
  controlPlaneNode: {cpus: 4, memory: 8192}
  loadBalancer:
    vipConfig: {controlPlaneVip: 192.0.2.20, addonsVip: 192.0.2.21}
    f5Config: {address: 192.0.2.9, partition: admin, snatPool: outbound}
  privateRegistryConfig: {address: registry.example.com, caCert: PEM text of the registry CA certificate}
---
# The MetalLB example: an advanced cluster behind a proxy.
# hashicorp/terraform-provider-google, website/docs/r/gkeonprem_vmware_admin_cluster.html.markdown
apiVersion: hypercompute.dev/v1alpha1
kind: VmwareAdminCluster
metadata:
  name: terraform-advanced
spec:
  project: example-project
  location: us-west1
  description: From a Terraform example
  bootstrapClusterMembership: projects/123456789012/locations/global/memberships/bootstrap
  onPremVersion: 1.33.0-gke.35
  imageType: ubuntu_containerd
  vcenter:
    address: 192.0.2.4
    datacenter: first site
    cluster: compute hosts
    resourcePool: admin pool
    datastore: fast disks
    folder: admin vms
    dataDisk: admin disk
    caCertData: PEM text of the vCenter CA certificate
  networkConfig:
    serviceAddressCidrBlocks: [10.96.0.0/12]
    podAddressCidrBlocks: [192.168.0.0/16]
    dhcpIpConfig: {enabled: true}
  controlPlaneNode: {cpus: 4, memory: 8192}
  loadBalancer:
    vipConfig: {controlPlaneVip: 192.0.2.20, addonsVip: 192.0.2.21}
    metalLbConfig: {enabled: true}
  privateRegistryConfig: {address: registry.example.com, caCert: PEM text of the registry CA certificate}
  proxy:
    url: http://proxy.example.com:80
    noProxy: 192.0.2.0/24,host.example.com,198.51.100.1
  enableAdvancedCluster: true
