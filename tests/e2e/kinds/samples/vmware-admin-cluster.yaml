# Read by ../fields.rs.
spec:
  bootstrapClusterMembership: bootstrap
  description: first
  annotations: {team: one}
  onPremVersion: 1.33.0-gke.799
  platformConfig: {requiredPlatformVersion: 1.33.0-gke.799}
  imageType: ubuntu_containerd
  vcenter:
    address: vcenter.example.com
    caCertData: first certificate
    datacenter: dc1
    cluster: compute
    resourcePool: admin
    folder: vms
    datastore: ssd
    dataDisk: admin/data.vmdk
  networkConfig:
    serviceAddressCidrBlocks: [10.96.0.0/20]
    podAddressCidrBlocks: [192.168.0.0/16]
    vcenterNetwork: vm-network
    staticIpConfig:
      ipBlocks: [{netmask: 255.255.255.0, gateway: 192.0.2.1, ips: [{ip: 192.0.2.30, hostname: node-1}]}]
    haControlPlaneConfig:
      controlPlaneIpBlock: {netmask: 255.255.255.0, gateway: 192.0.2.1, ips: [{ip: 192.0.2.11, hostname: admin-1}]}
    hostConfig: {dnsServers: [192.0.2.2], ntpServers: [ntp.example.com], dnsSearchDomains: [example.com]}
  controlPlaneNode: {cpus: 4, memory: 16384, replicas: 1}
  loadBalancer:
    vipConfig: {controlPlaneVip: 192.0.2.20, addonsVip: 192.0.2.21}
    f5Config: {address: 192.0.2.9, partition: admin, snatPool: one}
  addonNode: {autoResizeConfig: {enabled: false}}
  antiAffinityGroups: {aagConfigDisabled: false}
  authorization: {viewerUsers: [{username: one@example.com}]}
  autoRepairConfig: {enabled: false}
  proxy: {url: "http://proxy.example.com:3128", noProxy: example.com}
  privateRegistryConfig: {address: registry.example.com, caCert: first certificate}
  enableAdvancedCluster: true
sent:
  bootstrapClusterMembership: projects/example-project/locations/us-west1/memberships/bootstrap
edits:
  description: [second, Harmless, Clears]
  annotations: [{team: two}, Harmless, Clears]
  onPremVersion: [1.34.0-gke.1, RestartsNodes, Keeps]
  platformConfig.requiredPlatformVersion: [1.34.0-gke.1, RestartsNodes, Keeps]
  imageType: [cos, RestartsNodes, Keeps]
  proxy: [{url: "http://me:s3cr3t-t0k3n@proxy.example.com", noProxy: example.org}, RestartsNodes, Clears]
  privateRegistryConfig: [{address: registry.example.org, caCert: second certificate}, RestartsNodes, Keeps]
  enableAdvancedCluster: [true, null]
  vcenter.caCertData: [second certificate, RestartsNodes, Keeps]
  networkConfig.staticIpConfig.ipBlocks:
    - [{netmask: 255.255.0.0, gateway: 192.0.2.254, ips: [{ip: 192.0.2.31, hostname: node-2}]}]
    - RestartsNodes
  networkConfig.haControlPlaneConfig:
    - controlPlaneIpBlock: {netmask: 255.255.0.0, gateway: 192.0.2.254, ips: [{ip: 192.0.2.12, hostname: admin-2}]}
    - RestartsNodes
    - Keeps
  controlPlaneNode.cpus: [8, RestartsNodes, Keeps]
  controlPlaneNode.memory: [32768, RestartsNodes, Keeps]
  controlPlaneNode.replicas: [3, RestartsNodes, Keeps]
  loadBalancer.vipConfig.controlPlaneVip: [192.0.2.22, RestartsNodes]
  loadBalancer.vipConfig.addonsVip: [192.0.2.23, RestartsNodes, Clears]
  loadBalancer.f5Config.address: [192.0.2.8, RestartsNodes]
  loadBalancer.f5Config.partition: [other, RestartsNodes, Keeps]
  loadBalancer.f5Config.snatPool: [two, RestartsNodes, Clears]
  addonNode: [{autoResizeConfig: {enabled: true}}, RestartsNodes, Keeps]
  antiAffinityGroups: [{aagConfigDisabled: true}, RestartsNodes, Keeps]
  authorization: [{viewerUsers: [{username: two@example.com}]}, Harmless, Clears]
  autoRepairConfig: [{enabled: true}, Harmless, Keeps]
---
spec:
  vcenter: {storagePolicyName: fast}
  networkConfig:
    serviceAddressCidrBlocks: [10.96.0.0/20]
    podAddressCidrBlocks: [192.168.0.0/16]
    dhcpIpConfig: {enabled: true}
  loadBalancer:
    vipConfig: {controlPlaneVip: 192.0.2.20}
    manualLbConfig:
      controlPlaneNodePort: 30001
      addonsNodePort: 30002
      ingressHttpNodePort: 30003
      ingressHttpsNodePort: 30004
      konnectivityServerNodePort: 30005
edits:
  loadBalancer.vipConfig.controlPlaneVip: [192.0.2.22, RestartsNodes]
  loadBalancer.manualLbConfig.controlPlaneNodePort: [31001, RestartsNodes]
  loadBalancer.manualLbConfig.addonsNodePort: [31002, RestartsNodes, Keeps]
  loadBalancer.manualLbConfig.ingressHttpNodePort: [31003, RestartsNodes, Keeps]
  loadBalancer.manualLbConfig.ingressHttpsNodePort: [31004, RestartsNodes, Keeps]
  loadBalancer.manualLbConfig.konnectivityServerNodePort: [31005, RestartsNodes, Keeps]
---
spec:
  networkConfig:
    serviceAddressCidrBlocks: [10.96.0.0/20]
    podAddressCidrBlocks: [192.168.0.0/16]
    dhcpIpConfig: {enabled: true}
  loadBalancer:
    vipConfig: {controlPlaneVip: 192.0.2.20}
    metalLbConfig: {enabled: true}
edits:
  loadBalancer.vipConfig.controlPlaneVip: [192.0.2.22, RestartsNodes]
