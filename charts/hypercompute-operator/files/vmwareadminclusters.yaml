---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
  name: vmwareadminclusters.hypercompute.dev
spec:
  group: hypercompute.dev
  names:
    categories:
    - hypercompute
    kind: VmwareAdminCluster
    plural: vmwareadminclusters
    shortNames:
    - hcva
    singular: vmwareadmincluster
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Reason
      type: string
    - jsonPath: .status.state
      name: State
      type: string
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .status.endpoint
      name: Endpoint
      type: string
    - jsonPath: .status.operation.progress
      name: Progress
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .spec.project
      name: Project
      priority: 1
      type: string
    - jsonPath: .spec.location
      name: Location
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: "A GKE on-prem admin cluster on your own vSphere. Deleting this only unenrolls it: its machines keep running."
        properties:
          spec:
            description: >-
              The admin cluster that Google should know of. Before making any change, the
              operator has Google check it in a trial.
            properties:
              addonNode:
                description: The nodes that run add-ons.
                nullable: true
                properties:
                  autoResizeConfig:
                    description: >-
                      Whether the add-on nodes grow with the number of user clusters. Changing it may
                      restart those nodes.
                    nullable: true
                    properties:
                      enabled:
                        description: Whether this is on.
                        nullable: true
                        type: boolean
                    type: object
                type: object
              adopt:
                default: false
                description: Take over the resource if it already exists and carries no owner mark.
                type: boolean
              annotations:
                additionalProperties:
                  type: string
                description: Up to 63 annotations on Google's record. Those added by others are left alone.
                maxProperties: 63
                nullable: true
                type: object
                x-kubernetes-validations:
                - message: "the operator sets the annotations hypercompute-owner and hypercompute-home itself: leave them out"
                  rule: "!('hypercompute-owner' in self) && !('hypercompute-home' in self)"
              antiAffinityGroups:
                description: Whether the nodes are spread over several hosts.
                nullable: true
                properties:
                  aagConfigDisabled:
                    description: >-
                      Set to true to let nodes share a host. A site with fewer than three hosts needs
                      that. Changing it may restart the nodes.
                    nullable: true
                    type: boolean
                type: object
              approval:
                default: Automatic
                description: "Which plans wait until you approve them with the annotation `hypercompute.dev/approve`. `Automatic`: those that destroy data, or may stop work that the operator can't see, unless you deleted the object or lowered its count. `Disruptive`: those with a change that isn't Harmless. `Always`: all. `Never`: only those that adoption, lost data or fields at risk make doubtful."
                enum:
                - Automatic
                - Disruptive
                - Always
                - Never
                type: string
              authorization:
                description: Who may look at the cluster.
                nullable: true
                properties:
                  viewerUsers:
                    description: Up to 64 people who may read the cluster, and change nothing.
                    items:
                      properties:
                        username:
                          description: Their Google identity, such as `ada@example.com`.
                          minLength: 1
                          type: string
                      required:
                      - username
                      type: object
                    maxItems: 64
                    nullable: true
                    type: array
                type: object
              autoRepairConfig:
                description: Whether unhealthy nodes are recreated.
                nullable: true
                properties:
                  enabled:
                    description: Whether this is on.
                    nullable: true
                    type: boolean
                type: object
              bootstrapClusterMembership:
                description: >-
                  The membership of the bootstrap cluster that builds this one. Someone on site
                  has to keep `gkectl register bootstrap` running meanwhile. A name means a
                  membership in the cluster's region. Immutable.
                maxLength: 255
                type: string
                x-kubernetes-validations:
                - message: write a name, or projects/PROJECT/locations/LOCATION/memberships/NAME
                  rule: >-
                    self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/locations/[-a-z0-9]+/memberships/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
              controlPlaneNode:
                description: The size of the control plane. Changing it restarts those nodes.
                nullable: true
                properties:
                  cpus:
                    description: The vCPUs of each node.
                    format: int64
                    minimum: 1.0
                    nullable: true
                    type: integer
                  memory:
                    description: The memory of each node, in MiB.
                    format: int64
                    minimum: 1.0
                    nullable: true
                    type: integer
                  replicas:
                    description: "How many nodes: 1, or 3 for high availability."
                    format: int64
                    minimum: 1.0
                    nullable: true
                    type: integer
                type: object
              deletionPolicy:
                default: Delete
                description: >-
                  What deleting this object does. `Delete` deletes the resource; `Orphan` leaves
                  it running.
                enum:
                - Delete
                - Orphan
                type: string
              deletionProtection:
                default: false
                description: While true, the resource is not deleted, and deleting this object waits.
                type: boolean
              description:
                description: Free text about the cluster, up to 2,048 characters.
                maxLength: 2048
                nullable: true
                type: string
              enableAdvancedCluster:
                description: Makes this an advanced cluster, as every new one is from version 1.33 on.
                nullable: true
                type: boolean
              enroll:
                description: "Rather than create a cluster, enroll one that is running and that Google has no record of. It needs `adopt: true`. Immutable."
                properties:
                  membership:
                    description: >-
                      The path of the running cluster's fleet membership, or its name if it is a
                      global one.
                    maxLength: 255
                    type: string
                    x-kubernetes-validations:
                    - message: write a name, or projects/PROJECT/locations/LOCATION/memberships/NAME
                      rule: >-
                        self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/locations/[-a-z0-9]+/memberships/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                required:
                - membership
                type: object
              imageType:
                description: >-
                  The nodes' operating system, such as `ubuntu_containerd`. Changing it restarts
                  them.
                maxLength: 64
                minLength: 1
                nullable: true
                type: string
              loadBalancer:
                description: What stands in front of the control plane.
                nullable: true
                properties:
                  f5Config:
                    description: Have the cluster configure an F5 BIG-IP. The choice is immutable.
                    properties:
                      address:
                        description: The BIG-IP's own address.
                        nullable: true
                        type: string
                      partition:
                        description: The partition that is set aside for this cluster.
                        nullable: true
                        type: string
                      snatPool:
                        description: The pool for source address translation, if that is in use.
                        nullable: true
                        type: string
                    type: object
                  manualLbConfig:
                    description: Configure a load balancer yourself. The choice is immutable.
                    properties:
                      addonsNodePort:
                        description: The node port of the add-ons.
                        format: int64
                        maximum: 65535.0
                        minimum: 0.0
                        nullable: true
                        type: integer
                      controlPlaneNodePort:
                        description: The node port of the Kubernetes API.
                        format: int64
                        maximum: 65535.0
                        minimum: 0.0
                        nullable: true
                        type: integer
                      ingressHttpNodePort:
                        description: The node port for HTTP ingress.
                        format: int64
                        maximum: 65535.0
                        minimum: 0.0
                        nullable: true
                        type: integer
                      ingressHttpsNodePort:
                        description: The node port for HTTPS ingress.
                        format: int64
                        maximum: 65535.0
                        minimum: 0.0
                        nullable: true
                        type: integer
                      konnectivityServerNodePort:
                        description: The node port of the Konnectivity server.
                        format: int64
                        maximum: 65535.0
                        minimum: 0.0
                        nullable: true
                        type: integer
                    type: object
                  metalLbConfig:
                    description: Run MetalLB in the cluster. Immutable.
                    properties:
                      enabled:
                        description: Whether this is on.
                        type: boolean
                    type: object
                  vipConfig:
                    description: The addresses that the load balancer answers on.
                    properties:
                      addonsVip:
                        description: The address of the add-ons. Changing it restarts the add-ons.
                        maxLength: 15
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write an IPv4 address such as 192.0.2.1
                          rule: self.matches(r'^(([0-9]{1,3}[.]){3}[0-9]{1,3})$')
                      controlPlaneVip:
                        description: The address of the Kubernetes API. Changing it restarts the control plane.
                        maxLength: 15
                        type: string
                        x-kubernetes-validations:
                        - message: write an IPv4 address such as 192.0.2.1
                          rule: self.matches(r'^(([0-9]{1,3}[.]){3}[0-9]{1,3})$')
                    required:
                    - controlPlaneVip
                    type: object
                required:
                - vipConfig
                type: object
                x-kubernetes-validations:
                - message: set exactly one of f5Config, manualLbConfig, metalLbConfig
                  rule: "(has(self.f5Config) ? 1 : 0) + (has(self.manualLbConfig) ? 1 : 0) + (has(self.metalLbConfig) ? 1 : 0) == 1"
              location:
                description: >-
                  The region in which Google keeps its record of the cluster, such as `us-west1`.
                  Immutable.
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: write a region such as us-central1, not a zone
                  rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+)$')
                - message: "location is immutable: create another object instead"
                  rule: self == oldSelf
              maintenanceWindows:
                description: >-
                  Up to 16 windows in which a change that isn't Harmless may start. Unless set,
                  it may start at any time. A change that has started goes on after its window has
                  closed.
                items:
                  properties:
                    duration:
                      description: How long the window stays open, from `1m` to `744h`.
                      maxLength: 32
                      type: string
                      x-kubernetes-validations:
                      - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                        rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                      - message: write a duration from 1m to 744h (31 days)
                        rule: duration(self) >= duration('1m') && duration(self) <= duration('744h')
                    schedule:
                      description: When the window opens, as a cron line such as `0 22 * * SAT`.
                      maxLength: 128
                      type: string
                      x-kubernetes-validations:
                      - message: "write the five fields of a cron line in quotes: minute, hour, day of the month, month and day of the week, such as \"0 22 * * SAT\""
                        rule: self.matches(r'^([-*,/0-9]+( +[-*,/0-9]+)( +[-*,/#?0-9a-zA-Z]+){3})$')
                    timeZone:
                      description: The time zone of the cron line, such as `Europe/Paris`; UTC unless set.
                      maxLength: 64
                      nullable: true
                      type: string
                      x-kubernetes-validations:
                      - message: write the name of a time zone, such as Europe/Paris or UTC
                        rule: self.matches(r'^([a-zA-Z][-+_/a-zA-Z0-9]*)$')
                  required:
                  - duration
                  - schedule
                  type: object
                maxItems: 16
                nullable: true
                type: array
              mode:
                default: Manage
                description: "`Manage` makes the cloud match this object. `Observe` only reports what would change, in `status.plan`, and never writes to the cloud."
                enum:
                - Manage
                - Observe
                type: string
              networkConfig:
                description: The addresses of the nodes, pods and services.
                nullable: true
                properties:
                  dhcpIpConfig:
                    description: The nodes get their addresses by DHCP. Immutable.
                    properties:
                      enabled:
                        description: Whether this is on.
                        type: boolean
                    type: object
                  haControlPlaneConfig:
                    description: >-
                      The addresses of a control plane of three nodes. Changing them restarts those
                      nodes.
                    nullable: true
                    properties:
                      controlPlaneIpBlock:
                        description: An address for each of the three control plane nodes.
                        properties:
                          gateway:
                            description: The subnet's router.
                            maxLength: 15
                            type: string
                            x-kubernetes-validations:
                            - message: write an IPv4 address such as 192.0.2.1
                              rule: self.matches(r'^(([0-9]{1,3}[.]){3}[0-9]{1,3})$')
                          ips:
                            description: Up to 256 addresses in it.
                            items:
                              properties:
                                hostname:
                                  description: The name of the node that gets it. Google makes one up unless set.
                                  nullable: true
                                  type: string
                                ip:
                                  description: One address, or a range such as `192.0.2.16/28`.
                                  maxLength: 18
                                  minLength: 7
                                  type: string
                              required:
                              - ip
                              type: object
                            maxItems: 256
                            minItems: 1
                            type: array
                          netmask:
                            description: The subnet's mask, such as `255.255.255.0`.
                            maxLength: 15
                            type: string
                            x-kubernetes-validations:
                            - message: write an IPv4 address such as 192.0.2.1
                              rule: self.matches(r'^(([0-9]{1,3}[.]){3}[0-9]{1,3})$')
                        required:
                        - gateway
                        - ips
                        - netmask
                        type: object
                    required:
                    - controlPlaneIpBlock
                    type: object
                  hostConfig:
                    description: The nodes' name and time servers. Immutable.
                    properties:
                      dnsSearchDomains:
                        description: The domains in which short names are looked up.
                        items:
                          type: string
                        type: array
                      dnsServers:
                        description: The addresses of the DNS servers.
                        items:
                          type: string
                        type: array
                      ntpServers:
                        description: The names or addresses of the NTP servers.
                        items:
                          type: string
                        type: array
                    type: object
                  podAddressCidrBlocks:
                    description: One private range for pods. Immutable.
                    items:
                      maxLength: 18
                      type: string
                      x-kubernetes-validations:
                      - message: write an IPv4 range such as 10.0.0.0/24
                        rule: self.matches(r'^(([0-9]{1,3}[.]){3}[0-9]{1,3}/[0-9]{1,2})$')
                    maxItems: 1
                    minItems: 1
                    type: array
                  serviceAddressCidrBlocks:
                    description: One private range for services. Immutable.
                    items:
                      maxLength: 18
                      type: string
                      x-kubernetes-validations:
                      - message: write an IPv4 range such as 10.0.0.0/24
                        rule: self.matches(r'^(([0-9]{1,3}[.]){3}[0-9]{1,3}/[0-9]{1,2})$')
                    maxItems: 1
                    minItems: 1
                    type: array
                  staticIpConfig:
                    description: >-
                      The nodes take their addresses from a list. The choice of static addresses is
                      immutable, but you can edit the list.
                    properties:
                      ipBlocks:
                        description: Up to 16 blocks of addresses. Changing them may restart nodes.
                        items:
                          properties:
                            gateway:
                              description: The subnet's router.
                              maxLength: 15
                              type: string
                              x-kubernetes-validations:
                              - message: write an IPv4 address such as 192.0.2.1
                                rule: self.matches(r'^(([0-9]{1,3}[.]){3}[0-9]{1,3})$')
                            ips:
                              description: Up to 256 addresses in it.
                              items:
                                properties:
                                  hostname:
                                    description: The name of the node that gets it. Google makes one up unless set.
                                    nullable: true
                                    type: string
                                  ip:
                                    description: One address, or a range such as `192.0.2.16/28`.
                                    maxLength: 18
                                    minLength: 7
                                    type: string
                                required:
                                - ip
                                type: object
                              maxItems: 256
                              minItems: 1
                              type: array
                            netmask:
                              description: The subnet's mask, such as `255.255.255.0`.
                              maxLength: 15
                              type: string
                              x-kubernetes-validations:
                              - message: write an IPv4 address such as 192.0.2.1
                                rule: self.matches(r'^(([0-9]{1,3}[.]){3}[0-9]{1,3})$')
                          required:
                          - gateway
                          - ips
                          - netmask
                          type: object
                        maxItems: 16
                        minItems: 1
                        type: array
                    required:
                    - ipBlocks
                    type: object
                  vcenterNetwork:
                    description: The vSphere network of the nodes. Immutable.
                    type: string
                required:
                - podAddressCidrBlocks
                - serviceAddressCidrBlocks
                type: object
                x-kubernetes-validations:
                - message: set exactly one of dhcpIpConfig, staticIpConfig
                  rule: "(has(self.dhcpIpConfig) ? 1 : 0) + (has(self.staticIpConfig) ? 1 : 0) == 1"
              onPremVersion:
                description: >-
                  The lowest version for the cluster, such as `1.33.0-gke.799`. If the cluster
                  runs an older version, the operator upgrades it, which restarts its nodes. A
                  cluster with a newer version is left as it is.
                maxLength: 64
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: write a version in quotes, such as "1.33", "1.33.5" or "1.33.5-gke.1200"
                  rule: self.matches(r'^([0-9]+[.][0-9]+([.][0-9]+(-gke[.][0-9]+)?)?)$')
              paused:
                default: false
                description: >-
                  While true, the operator makes no cloud call for this object, or for any object
                  that is part of it.
                type: boolean
              platformConfig:
                description: The version of the software that manages user clusters.
                nullable: true
                properties:
                  requiredPlatformVersion:
                    description: The lowest version that will do. Google upgrades the platform if it is older.
                    maxLength: 64
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write a version in quotes, such as "1.33", "1.33.5" or "1.33.5-gke.1200"
                      rule: self.matches(r'^([0-9]+[.][0-9]+([.][0-9]+(-gke[.][0-9]+)?)?)$')
                type: object
              privateRegistryConfig:
                description: >-
                  A registry of your own that holds the cluster's system images. Changing it
                  restarts the nodes.
                nullable: true
                properties:
                  address:
                    description: The registry's host, with its port if it needs one.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  caCert:
                    description: >-
                      The certificate of the authority that signed the registry's certificate, as PEM
                      text.
                    maxLength: 65536
                    nullable: true
                    type: string
                required:
                - address
                type: object
              project:
                description: The ID of the Google Cloud project that holds the resource. Immutable.
                maxLength: 128
                type: string
                x-kubernetes-validations:
                - message: write the project's ID, such as my-project, not its number or display name
                  rule: self.matches(r'^(([a-z][-a-z0-9.]*:)?[a-z][-a-z0-9]{4,28}[a-z0-9])$')
                - message: "project is immutable: create another object instead"
                  rule: self == oldSelf
              providerConfigRef:
                description: >-
                  The ProviderConfig whose identity the operator uses for this object; the one
                  named `default` unless set. If no ProviderConfig has ever existed, `default` means
                  the operator's own identity.
                nullable: true
                properties:
                  name:
                    description: The object's name.
                    maxLength: 253
                    type: string
                    x-kubernetes-validations:
                    - message: write an object's name, in lower case
                      rule: self.matches(r'^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)$')
                required:
                - name
                type: object
              proxy:
                description: >-
                  The HTTP proxy through which the cluster reaches the internet. Changing it
                  restarts the nodes.
                nullable: true
                properties:
                  noProxy:
                    description: The addresses, ranges, hosts and domains to reach directly, separated by commas.
                    maxLength: 16384
                    nullable: true
                    type: string
                  url:
                    description: >-
                      Such as `http://proxy.example.com:3128`. It may hold a password, so no status,
                      Event or plan shows it.
                    maxLength: 2048
                    minLength: 1
                    type: string
                required:
                - url
                type: object
              resourceId:
                description: The resource's ID in the cloud. Defaults to the object's name. Immutable.
                maxLength: 63
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: >-
                    write up to 63 lower-case letters, digits and hyphens, not starting or ending
                    with a hyphen
                  rule: self.matches(r'^([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)$')
              vcenter:
                description: Where in vSphere the cluster is. Its credentials stay on site.
                nullable: true
                properties:
                  address:
                    description: The vCenter server's host name or IP address. Immutable.
                    type: string
                  caCertData:
                    description: >-
                      The certificate of the authority that signed the vCenter server's certificate,
                      as PEM text.
                    nullable: true
                    type: string
                  cluster:
                    description: The vSphere cluster. Immutable.
                    type: string
                  dataDisk:
                    description: The VMDK that holds the cluster's own data. Immutable.
                    type: string
                  datacenter:
                    description: The vSphere data center. Immutable.
                    type: string
                  datastore:
                    description: The datastore for their disks. Immutable.
                    type: string
                  folder:
                    description: The folder for the VMs. Immutable.
                    type: string
                  resourcePool:
                    description: The resource pool for the VMs. Immutable.
                    type: string
                  storagePolicyName:
                    description: "Instead of `datastore`: the storage policy that chooses one. Immutable."
                    type: string
                type: object
                x-kubernetes-validations:
                - message: set at most one of datastore, storagePolicyName
                  rule: "(has(self.datastore) ? 1 : 0) + (has(self.storagePolicyName) ? 1 : 0) <= 1"
            required:
            - location
            - project
            type: object
            x-kubernetes-validations:
            - message: set at most one of enroll, bootstrapClusterMembership
              rule: "(has(self.enroll) ? 1 : 0) + (has(self.bootstrapClusterMembership) ? 1 : 0) <= 1"
            - message: "enrolling takes over a running cluster: set adopt to true as well"
              rule: "!has(self.enroll) || self.adopt"
            - message: a new cluster needs networkConfig; for one that exists, set adopt to true
              rule: has(self.networkConfig) || self.adopt  || self.mode == 'Observe'
          status:
            default:
              observedGeneration: -1
            description: What the operator last saw and is doing.
            properties:
              approvalsUsed:
                description: "The operator's own bookkeeping: how many approved or forced plans are over. The count goes into each plan's id, so that an old approval never fits a new plan."
                format: int64
                minimum: 0.0
                type: integer
              attempt:
                description: "The operator's own bookkeeping: the request that the operator is making to Google. The operator stores the request here before sending it, so that it can carry on after a restart."
                properties:
                  accepted:
                    description: >-
                      True once Google has answered the request with the operation in
                      `status.operation`.
                    type: boolean
                  approvals:
                    additionalProperties:
                      properties:
                        approvalsUsed:
                          default: 0
                          description: The object's `status.approvalsUsed` when the request was made.
                          format: int64
                          minimum: 0.0
                          type: integer
                        id:
                          description: The plan's id.
                          type: string
                        left:
                          description: "If the plan takes several requests: the paths of the changes that are left for later requests."
                          items:
                            type: string
                          type: array
                      required:
                      - id
                      type: object
                    description: "For each object: the approved or forced plan that the request carries out. If the request succeeds, that approval or force is used up."
                    type: object
                  atStake:
                    description: The sets of nodes whose jobs the request kills.
                    items:
                      type: string
                    type: array
                  before:
                    description: >-
                      A digest of the resource as Google showed it before the request. Absent if the
                      resource did not exist.
                    type: string
                  changes:
                    description: Digests of the changes in the request.
                    items:
                      type: string
                    type: array
                  declares:
                    description: The fields of this object that are set for the first time by this request.
                    items:
                      type: string
                    type: array
                  destroys:
                    description: The paths of the request's changes that destroy data.
                    items:
                      type: string
                    type: array
                  digest:
                    description: A digest of the request. A request with another digest counts as a new attempt.
                    type: string
                  disrupted:
                    description: The objects that have a change in the request which is not Harmless.
                    items:
                      type: string
                    type: array
                  divisible:
                    description: >-
                      True if the operator could split the request into smaller ones, to find the
                      change that fails.
                    type: boolean
                  effect:
                    description: The worst that the request's changes can do.
                    enum:
                    - Harmless
                    - RestartsNodes
                    - KillsJobs
                    - DestroysData
                    type: string
                  elsewhere:
                    description: "If the request is not for the object's own resource: the resource that it is for. That is a backup, or storage that a cluster created."
                    type: string
                  hidden:
                    description: >-
                      True if the request changes a field that the usual version of Google's API
                      doesn't show. The digest in `before` doesn't cover such a field.
                    type: boolean
                  mask:
                    description: >-
                      The paths in the resource that the request writes, and that Google could show
                      as changed even if the request fails.
                    items:
                      type: string
                    type: array
                  memberDeclares:
                    additionalProperties:
                      items:
                        type: string
                      type: array
                    description: "For each member (NodeSet or StorageResource): the fields that are set for the first time by this request."
                    type: object
                  objects:
                    additionalProperties:
                      type: string
                    description: The objects whose changes are in the request.
                    type: object
                  onRefusal:
                    description: >-
                      Advice to show you if Google refuses the request. Set only where a refusal
                      means that Google can't make such a change.
                    type: string
                  refilled:
                    description: >-
                      Digests of the changes that clear a field which Google then fills in again. The
                      operator can't tell from the resource whether these changes were made.
                    items:
                      type: string
                    type: array
                  requestId:
                    description: >-
                      The operator sends this ID with the request and with every retry, so that
                      Google acts only once.
                    type: string
                  resizes:
                    additionalProperties:
                      properties:
                        dynamic:
                          description: How many dynamic nodes the set had before the request.
                          format: int64
                          minimum: 0.0
                          type: integer
                        from:
                          description: The size that the set is known to have reached before the request.
                          format: int64
                          minimum: 0.0
                          type: integer
                        object:
                          description: The object that asks for the new size, as `Kind/name`.
                          type: string
                        to:
                          description: The size that the request asks for.
                          format: int64
                          minimum: 0.0
                          type: integer
                      required:
                      - from
                      - object
                      - to
                      type: object
                    description: >-
                      The sets of nodes that the request resizes, by ID. Until the request has
                      succeeded, Google may show the old size or the new.
                    type: object
                  since:
                    description: When the operator first sent the request.
                    format: date-time
                    type: string
                  summary:
                    description: >-
                      What the request is to change, and who allowed that. It goes into `history`
                      when the request ends.
                    properties:
                      changes:
                        description: Up to 10 of the request's changes, the harshest first.
                        items:
                          properties:
                            action:
                              description: What the operator will do to that field or thing.
                              enum:
                              - Add
                              - Change
                              - Remove
                              - Resend
                              - Roll
                              - Replace
                              type: string
                            effect:
                              description: The worst that this change can do.
                              enum:
                              - Harmless
                              - RestartsNodes
                              - KillsJobs
                              - DestroysData
                              type: string
                            from:
                              description: The value in the cloud, shortened. Never a script or metadata.
                              type: string
                            object:
                              description: The object that asked for the change, as `Kind/name`.
                              type: string
                            path:
                              description: The spec field that differs, or a whole thing such as `cluster` or `nodeSet/ID`.
                              type: string
                            to:
                              description: The value wanted, shortened. Never a script or metadata.
                              type: string
                          required:
                          - action
                          - effect
                          - object
                          - path
                          type: object
                        type: array
                      consents:
                        description: Up to 10 approvals, forces and deadlines that let the request go ahead.
                        items:
                          properties:
                            approvedBy:
                              description: The user that `hypercompute.dev/approved-by` named.
                              type: string
                            by:
                              description: "`Approval` or `Force` if that annotation named the plan; `MaxWait` if the wait for jobs had run out."
                              enum:
                              - Approval
                              - Force
                              - MaxWait
                              type: string
                            enforced:
                              description: >-
                                True if the operator ran with the chart's `rbac.approvers`, under which only
                                that user can set that name.
                              type: boolean
                            object:
                              description: The object whose plan went ahead, as `Kind/name`.
                              type: string
                            plan:
                              description: The plan's id.
                              type: string
                          required:
                          - by
                          - object
                          - plan
                          type: object
                        type: array
                      omitted:
                        description: How many further changes are not listed.
                        format: int64
                        minimum: 0.0
                        type: integer
                    type: object
                  trial:
                    description: "True if the request is only a trial: Google says whether it would accept the request, and changes nothing."
                    type: boolean
                  verb:
                    description: What the request does to the resource.
                    enum:
                    - create
                    - update
                    - delete
                    type: string
                  waitingSince:
                    description: >-
                      When the operator began to wait. If `accepted` is true, Google has reported the
                      request as done but doesn't show the result yet. Otherwise the operator has
                      stopped sending the request, but it may still reach Google.
                    format: date-time
                    type: string
                required:
                - digest
                - objects
                - requestId
                - verb
                type: object
                x-kubernetes-map-type: atomic
              claim:
                description: "The operator's own bookkeeping: if an adopted resource can't take an owner mark, the operator recognizes the resource by this digest instead."
                type: string
              cloudConditions:
                description: Up to 16 of Google's own conditions of the cluster.
                items:
                  properties:
                    message:
                      description: Why, in Google's words.
                      type: string
                    reason:
                      description: Why, in one word.
                      type: string
                    state:
                      description: "`STATE_TRUE`, `STATE_FALSE` or `STATE_UNKNOWN`."
                      type: string
                    type:
                      description: Which condition this is.
                      type: string
                  required:
                  - state
                  - type
                  type: object
                type: array
              cloudEndpoint:
                description: >-
                  The `--cloud-endpoint` through which the operator last read the resource. An
                  operator with another endpoint does nothing for this object unless it finds the
                  resource there too.
                type: string
              cloudName:
                description: >-
                  The full name of this object's cloud resource. For a NodeSet or
                  StorageResource, the name of its cluster.
                type: string
              conditions:
                description: "`Ready` is always present. While `Ready` is false, `Reconciling` or `Stalled` is present too. An object with nodes also has `NodesHealthy`, and a job that has ended has `Complete` or `Failed`. The operator leaves conditions of other types as they are."
                items:
                  properties:
                    lastTransitionTime:
                      description: When `status` last changed.
                      format: date-time
                      type: string
                    message:
                      description: What is going on, and what to do next if anything.
                      type: string
                    observedGeneration:
                      description: The `metadata.generation` that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: Why, in one word from a fixed set.
                      type: string
                    status:
                      description: Whether the condition is true.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: Which condition this is.
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                  x-kubernetes-map-type: atomic
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              configMap:
                description: >-
                  The name of the ConfigMap that the operator has made for
                  `spec.outputs.configMap`.
                type: string
              cordons:
                additionalProperties:
                  properties:
                    nodes:
                      description: The nodes that are to take no new work.
                      type: string
                    toReplace:
                      description: Those of them that are held to get new VMs.
                      type: string
                    unwantedSince:
                      description: Since when the operator has been trying to give them back.
                      format: date-time
                      type: string
                  required:
                  - nodes
                  type: object
                description: "The operator's own bookkeeping: the sets of nodes from which it may be keeping new work, by ID."
                type: object
                x-kubernetes-map-type: atomic
              correctable:
                description: >-
                  True while the object is in trouble and owns nothing in the cloud. You can then
                  correct settings that are otherwise immutable.
                type: boolean
              declared:
                description: "The operator's own bookkeeping: the optional fields that you have set in the spec. If you remove one of them from the spec, the operator clears that field in the cloud."
                items:
                  type: string
                type: array
              endpoint:
                description: The address of its Kubernetes API.
                type: string
              failures:
                description: Requests that failed, and when the operator tries them again.
                items:
                  properties:
                    cancelled:
                      description: True if the operator cancelled the request.
                      type: boolean
                    count:
                      description: How many times in a row these objects' requests have failed.
                      format: int64
                      minimum: 0.0
                      type: integer
                    elsewhere:
                      description: >-
                        True if the failed operation was on a resource other than the object's own.
                        Google may now show that resource as if the operation had worked.
                      type: boolean
                    failedChecks:
                      description: Up to 10 preflight checks that failed.
                      items:
                        type: string
                      type: array
                    message:
                      description: The cause that Google gave, and what to do about it.
                      type: string
                    objects:
                      additionalProperties:
                        type: string
                      description: >-
                        The objects whose changes were in the failed request. If you edit one of them,
                        the operator tries that object again without waiting.
                      type: object
                    reason:
                      description: The kind of failure.
                      type: string
                    refused:
                      description: True if Google has said that it can't make such a change.
                      type: boolean
                    retryAt:
                      description: >-
                        When the operator sends the request again. Absent if the operator is sending
                        each object's changes separately instead.
                      format: date-time
                      type: string
                  required:
                  - count
                  - message
                  - objects
                  - reason
                  type: object
                type: array
              fleetMembership:
                description: Its fleet membership.
                type: string
              held:
                additionalProperties:
                  type: string
                description: >-
                  Up to 20 members (NodeSets and StorageResources) whose changes are not going
                  ahead, each with the reason.
                type: object
                x-kubernetes-map-type: atomic
              history:
                description: >-
                  The last 10 requests that the operator sent for this resource, the oldest
                  first. `hypercompute history` shows them.
                items:
                  properties:
                    endTime:
                      description: When the operator learned how the request ended.
                      format: date-time
                      type: string
                    outcome:
                      description: How the request ended. `Unknown` means that Google never said.
                      enum:
                      - Succeeded
                      - Failed
                      - Cancelled
                      - Unknown
                      type: string
                    reason:
                      description: Why the request failed, as one of the Ready condition's reasons.
                      type: string
                    repeats:
                      description: How many more times in a row the same request failed in the same way.
                      format: int64
                      minimum: 0.0
                      type: integer
                    requestId:
                      description: >-
                        The operator's ID for the request. It sends this as `requestId` to the APIs
                        that take one.
                      type: string
                    startTime:
                      description: When the operator first sent the request.
                      format: date-time
                      type: string
                    summary:
                      description: What the request was to change, and who allowed that.
                      properties:
                        changes:
                          description: Up to 10 of the request's changes, the harshest first.
                          items:
                            properties:
                              action:
                                description: What the operator will do to that field or thing.
                                enum:
                                - Add
                                - Change
                                - Remove
                                - Resend
                                - Roll
                                - Replace
                                type: string
                              effect:
                                description: The worst that this change can do.
                                enum:
                                - Harmless
                                - RestartsNodes
                                - KillsJobs
                                - DestroysData
                                type: string
                              from:
                                description: The value in the cloud, shortened. Never a script or metadata.
                                type: string
                              object:
                                description: The object that asked for the change, as `Kind/name`.
                                type: string
                              path:
                                description: The spec field that differs, or a whole thing such as `cluster` or `nodeSet/ID`.
                                type: string
                              to:
                                description: The value wanted, shortened. Never a script or metadata.
                                type: string
                            required:
                            - action
                            - effect
                            - object
                            - path
                            type: object
                          type: array
                        consents:
                          description: Up to 10 approvals, forces and deadlines that let the request go ahead.
                          items:
                            properties:
                              approvedBy:
                                description: The user that `hypercompute.dev/approved-by` named.
                                type: string
                              by:
                                description: "`Approval` or `Force` if that annotation named the plan; `MaxWait` if the wait for jobs had run out."
                                enum:
                                - Approval
                                - Force
                                - MaxWait
                                type: string
                              enforced:
                                description: >-
                                  True if the operator ran with the chart's `rbac.approvers`, under which only
                                  that user can set that name.
                                type: boolean
                              object:
                                description: The object whose plan went ahead, as `Kind/name`.
                                type: string
                              plan:
                                description: The plan's id.
                                type: string
                            required:
                            - by
                            - object
                            - plan
                            type: object
                          type: array
                        omitted:
                          description: How many further changes are not listed.
                          format: int64
                          minimum: 0.0
                          type: integer
                      type: object
                    verb:
                      description: Whether the request created, updated or deleted the resource.
                      enum:
                      - create
                      - update
                      - delete
                      type: string
                  required:
                  - endTime
                  - outcome
                  - requestId
                  - startTime
                  - verb
                  type: object
                type: array
              holdsData:
                description: >-
                  True if deleting the cloud resource or entry would destroy data, or if it held
                  data when it vanished.
                type: boolean
              lastCheck:
                description: "The operator's own bookkeeping: the last value of the annotation `hypercompute.dev/check-now` that the operator acted on."
                type: string
              lastWasRetry:
                description: "The operator's own bookkeeping: true if the last request repeated one that had failed. Retries and new changes take turns, so new changes then go next."
                type: boolean
              lateUntil:
                description: >-
                  A request that got no answer may still reach Google, and Google may not show a
                  result yet. So until this time, the operator sends no other request and removes
                  no finalizer.
                format: date-time
                type: string
              localName:
                description: >-
                  The cluster's name on site. If the cluster was enrolled, this name differs from
                  its ID.
                type: string
              memberNotes:
                additionalProperties:
                  properties:
                    approvalsUsed:
                      default: 0
                      description: The value that belongs in the member's `status.approvalsUsed`.
                      format: int64
                      minimum: 0.0
                      type: integer
                    declared:
                      description: The value that belongs in the member's `status.declared`.
                      items:
                        type: string
                      type: array
                    holdsData:
                      description: The value that belongs in the member's `status.holdsData`.
                      type: boolean
                    lastCheck:
                      description: The value that belongs in the member's `status.lastCheck`.
                      type: string
                    settledAt:
                      description: The member's `metadata.generation`, if the member had nothing left to change.
                      format: int64
                      type: integer
                    tenure:
                      description: The value that belongs in the member's `status.tenure`.
                      enum:
                      - Creating
                      - Adopting
                      - Established
                      type: string
                  type: object
                description: "The operator's own bookkeeping: status values for each member (NodeSet or StorageResource), by UID. They are kept here until the member's own status has them."
                type: object
                x-kubernetes-map-type: atomic
              observedGeneration:
                description: >-
                  The `metadata.generation` that this status describes; -1 until the operator has
                  seen the object.
                format: int64
                type: integer
              operation:
                description: The cloud operation that is running on the resource.
                properties:
                  cancelled:
                    description: True once the operator has asked Google to cancel the operation.
                    type: boolean
                  name:
                    description: The operation's full name in the cloud.
                    type: string
                  progress:
                    description: >-
                      How many of the operation's steps are done, and which are under way, such as
                      `2/7 createNodeset`.
                    type: string
                  since:
                    description: When the operator first saw the operation.
                    format: date-time
                    type: string
                  verb:
                    description: What the operation does to the resource.
                    enum:
                    - create
                    - update
                    - delete
                    type: string
                required:
                - name
                - since
                - verb
                type: object
                x-kubernetes-map-type: atomic
              plan:
                description: >-
                  What would have to change for the cloud to match this object. Absent when the
                  cloud matches.
                properties:
                  busyNodes:
                    description: >-
                      The Slurm nodes whose jobs the plan would kill. Absent if the plan affects no
                      nodes, or if the operator can't list them.
                    properties:
                      count:
                        description: How many of the affected nodes are running jobs.
                        format: int64
                        minimum: 0.0
                        type: integer
                      first:
                        description: The names of up to five of those nodes.
                        items:
                          type: string
                        type: array
                    required:
                    - count
                    - first
                    type: object
                  changes:
                    description: Up to 30 changes, the most harmful first.
                    items:
                      properties:
                        action:
                          description: What the operator will do to that field or thing.
                          enum:
                          - Add
                          - Change
                          - Remove
                          - Resend
                          - Roll
                          - Replace
                          type: string
                        effect:
                          description: The worst that this change can do.
                          enum:
                          - Harmless
                          - RestartsNodes
                          - KillsJobs
                          - DestroysData
                          type: string
                        from:
                          description: The value in the cloud, shortened. Never a script or metadata.
                          type: string
                        path:
                          description: The spec field that differs, or a whole thing such as `cluster` or `nodeSet/ID`.
                          type: string
                        to:
                          description: The value wanted, shortened. Never a script or metadata.
                          type: string
                      required:
                      - action
                      - effect
                      - path
                      type: object
                    type: array
                  deadline:
                    description: >-
                      When the plan stops waiting for jobs. The change then goes ahead, and kills the
                      jobs that are still running.
                    format: date-time
                    type: string
                  firstNodes:
                    additionalProperties:
                      format: int64
                      minimum: 0.0
                      type: integer
                    description: "The operator's own bookkeeping: the node sets that the deadline is for, each with the number of its first such node."
                    type: object
                  id:
                    description: >-
                      Identifies this plan. To approve the plan, put the id in the annotation
                      `hypercompute.dev/approve`. To start the plan without waiting for jobs or a maintenance
                      window, put the id in `hypercompute.dev/force`.
                    type: string
                  nextWindow:
                    description: "If the plan is waiting for a maintenance window: when the next window opens."
                    format: date-time
                    type: string
                  omitted:
                    description: How many further changes are not listed.
                    format: int64
                    minimum: 0.0
                    type: integer
                  since:
                    description: When the plan began to wait for the jobs of node sets that have a `maxWait`.
                    format: date-time
                    type: string
                  warned:
                    description: "The operator's own bookkeeping: true once an Event has warned of the deadline."
                    type: boolean
                required:
                - changes
                - id
                type: object
                x-kubernetes-map-type: atomic
              platformVersion:
                description: The version of the software that manages its user clusters.
                type: string
              preflightFailures:
                description: Up to 10 checks that failed before the last create or update.
                items:
                  type: string
                type: array
              repairs:
                additionalProperties:
                  properties:
                    revision:
                      description: >-
                        A digest of the UID and generation of the object that sets the field. If you
                        edit that object, the operator counts repairs from zero again.
                      type: string
                    times:
                      description: When the operator repaired the field, up to three times.
                      items:
                        type: string
                      type: array
                  required:
                  - revision
                  type: object
                description: "The operator's own bookkeeping: up to 30 fields that were changed in the cloud and no longer matched the spec. The key is a digest of the change that repairs the field."
                type: object
                x-kubernetes-map-type: atomic
              state:
                description: The cluster's state according to Google, such as `RUNNING`.
                type: string
              tenure:
                description: "Whether this object owns its cloud resource or entry yet. `Creating`: the operator has asked Google to create it. `Adopting`: it existed already, and disruptive changes need approval until the object is first Ready. `Established`: the object owns it. Absent: the object owns nothing in the cloud."
                enum:
                - Creating
                - Adopting
                - Established
                type: string
              uid:
                description: The ID that Google gave its record.
                type: string
              unconfirmed:
                description: >-
                  After an operation fails or disappears, Google may show the new settings
                  without having applied them. The operator then sets this field, and doesn't trust what
                  Google shows until an update has succeeded.
                properties:
                  atStake:
                    description: The sets of nodes whose jobs the request kills.
                    items:
                      type: string
                    type: array
                  cause:
                    description: "Why the operator doesn't trust what Google shows: an operation disappeared, an update failed, or a create failed."
                    enum:
                    - OperationLost
                    - UpdateFailed
                    - CreateFailed
                    type: string
                  destroys:
                    description: The paths of the request's changes that destroy data.
                    items:
                      type: string
                    type: array
                  disrupted:
                    description: The objects that have a change in the request which is not Harmless.
                    items:
                      type: string
                    type: array
                  effect:
                    description: The worst that the request's changes can do.
                    enum:
                    - Harmless
                    - RestartsNodes
                    - KillsJobs
                    - DestroysData
                    type: string
                  mask:
                    description: >-
                      The paths in the resource that the request writes, and that Google could show
                      as changed even if the request fails.
                    items:
                      type: string
                    type: array
                  objects:
                    description: The objects whose changes may not have been made.
                    items:
                      type: string
                    type: array
                  refusals:
                    description: "If a failed create left a resource behind: how many times Google has refused to update that resource."
                    format: int64
                    minimum: 0.0
                    type: integer
                  resizes:
                    additionalProperties:
                      properties:
                        dynamic:
                          description: How many dynamic nodes the set had before the request.
                          format: int64
                          minimum: 0.0
                          type: integer
                        from:
                          description: The size that the set is known to have reached before the request.
                          format: int64
                          minimum: 0.0
                          type: integer
                        object:
                          description: The object that asks for the new size, as `Kind/name`.
                          type: string
                        to:
                          description: The size that the request asks for.
                          format: int64
                          minimum: 0.0
                          type: integer
                      required:
                      - from
                      - object
                      - to
                      type: object
                    description: >-
                      The sets of nodes that the request resizes, by ID. Until the request has
                      succeeded, Google may show the old size or the new.
                    type: object
                required:
                - cause
                - objects
                type: object
                x-kubernetes-map-type: atomic
              unlistedSince:
                description: >-
                  Since when the operator has been unable to list the nodes. Their last counts
                  stand for three resyncs, and permit nothing.
                format: date-time
                type: string
              unreadableSince:
                description: >-
                  Since when the operator has been unable to read the resource from Google.
                  Absent while reads work.
                format: date-time
                type: string
              validated:
                description: "The operator's own bookkeeping: a digest of the update that Google has accepted in a trial. The operator sends that update next."
                type: string
              version:
                description: The version that it runs.
                type: string
              written:
                description: "The operator's own bookkeeping: digests of changes that Google reported as done but doesn't show. The operator does not send these changes again."
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        title: VmwareAdminCluster
        type: object
        x-kubernetes-validations:
        - message: >-
            the ID in the cloud (spec.resourceId, or else metadata.name) must be up to 63
            lower-case letters, digits and hyphens, not starting or ending with a hyphen;
            rename the object or set spec.resourceId
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$')"
        - fieldPath: .spec.loadBalancer
          message: "the choice of load balancer is immutable: keep it as it was"
          rule: >-
            (!has(self.spec.loadBalancer) || !has(oldSelf.spec.loadBalancer) ||
            ((has(self.spec.loadBalancer) && has(self.spec.loadBalancer.f5Config)) ==
            (has(oldSelf.spec.loadBalancer) && has(oldSelf.spec.loadBalancer.f5Config)) &&
            (has(self.spec.loadBalancer) && has(self.spec.loadBalancer.manualLbConfig)) ==
            (has(oldSelf.spec.loadBalancer) && has(oldSelf.spec.loadBalancer.manualLbConfig)))) ||
            (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)
        - fieldPath: .spec.resourceId
          message: "resourceId is immutable: create another object instead"
          rule: "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name) == (has(oldSelf.spec.resourceId) ? oldSelf.spec.resourceId : self.metadata.name)"
        - fieldPath: .spec.vcenter.address
          message: "vcenter.address is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "([(has(self.spec.vcenter) && has(self.spec.vcenter.address) ? self.spec.vcenter.address : '')] == [(has(oldSelf.spec.vcenter) && has(oldSelf.spec.vcenter.address) ? oldSelf.spec.vcenter.address : '')]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.vcenter.datacenter
          message: "vcenter.datacenter is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "([(has(self.spec.vcenter) && has(self.spec.vcenter.datacenter) ? self.spec.vcenter.datacenter : '')] == [(has(oldSelf.spec.vcenter) && has(oldSelf.spec.vcenter.datacenter) ? oldSelf.spec.vcenter.datacenter : '')]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.vcenter.cluster
          message: "vcenter.cluster is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "([(has(self.spec.vcenter) && has(self.spec.vcenter.cluster) ? self.spec.vcenter.cluster : '')] == [(has(oldSelf.spec.vcenter) && has(oldSelf.spec.vcenter.cluster) ? oldSelf.spec.vcenter.cluster : '')]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.vcenter.resourcePool
          message: "vcenter.resourcePool is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "([(has(self.spec.vcenter) && has(self.spec.vcenter.resourcePool) ? self.spec.vcenter.resourcePool : '')] == [(has(oldSelf.spec.vcenter) && has(oldSelf.spec.vcenter.resourcePool) ? oldSelf.spec.vcenter.resourcePool : '')]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.vcenter.folder
          message: "vcenter.folder is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "([(has(self.spec.vcenter) && has(self.spec.vcenter.folder) ? self.spec.vcenter.folder : '')] == [(has(oldSelf.spec.vcenter) && has(oldSelf.spec.vcenter.folder) ? oldSelf.spec.vcenter.folder : '')]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.vcenter.datastore
          message: "vcenter.datastore is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "([(has(self.spec.vcenter) && has(self.spec.vcenter.datastore) ? self.spec.vcenter.datastore : '')] == [(has(oldSelf.spec.vcenter) && has(oldSelf.spec.vcenter.datastore) ? oldSelf.spec.vcenter.datastore : '')]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.vcenter.storagePolicyName
          message: "vcenter.storagePolicyName is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "([(has(self.spec.vcenter) && has(self.spec.vcenter.storagePolicyName) ? self.spec.vcenter.storagePolicyName : '')] == [(has(oldSelf.spec.vcenter) && has(oldSelf.spec.vcenter.storagePolicyName) ? oldSelf.spec.vcenter.storagePolicyName : '')]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.vcenter.dataDisk
          message: "vcenter.dataDisk is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "([(has(self.spec.vcenter) && has(self.spec.vcenter.dataDisk) ? self.spec.vcenter.dataDisk : '')] == [(has(oldSelf.spec.vcenter) && has(oldSelf.spec.vcenter.dataDisk) ? oldSelf.spec.vcenter.dataDisk : '')]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.serviceAddressCidrBlocks
          message: "networkConfig.serviceAddressCidrBlocks is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.networkConfig)) ? (has(oldSelf.spec.networkConfig)) && self.spec.networkConfig.serviceAddressCidrBlocks == oldSelf.spec.networkConfig.serviceAddressCidrBlocks : !(has(oldSelf.spec.networkConfig))) || [(has(self.spec.networkConfig) ? self.spec.networkConfig.serviceAddressCidrBlocks : [])] == [(has(oldSelf.spec.networkConfig) ? oldSelf.spec.networkConfig.serviceAddressCidrBlocks : [])]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.podAddressCidrBlocks
          message: "networkConfig.podAddressCidrBlocks is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.networkConfig)) ? (has(oldSelf.spec.networkConfig)) && self.spec.networkConfig.podAddressCidrBlocks == oldSelf.spec.networkConfig.podAddressCidrBlocks : !(has(oldSelf.spec.networkConfig))) || [(has(self.spec.networkConfig) ? self.spec.networkConfig.podAddressCidrBlocks : [])] == [(has(oldSelf.spec.networkConfig) ? oldSelf.spec.networkConfig.podAddressCidrBlocks : [])]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.vcenterNetwork
          message: "networkConfig.vcenterNetwork is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "([(has(self.spec.networkConfig) && has(self.spec.networkConfig.vcenterNetwork) ? self.spec.networkConfig.vcenterNetwork : '')] == [(has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.vcenterNetwork) ? oldSelf.spec.networkConfig.vcenterNetwork : '')]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.dhcpIpConfig
          message: "networkConfig.dhcpIpConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.networkConfig) && has(self.spec.networkConfig.dhcpIpConfig)) ? (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.dhcpIpConfig)) && self.spec.networkConfig.dhcpIpConfig == oldSelf.spec.networkConfig.dhcpIpConfig : !(has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.dhcpIpConfig))) || ((has(self.spec.networkConfig) && has(self.spec.networkConfig.dhcpIpConfig)) == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.dhcpIpConfig)) && (has(self.spec.networkConfig) && has(self.spec.networkConfig.dhcpIpConfig) && has(self.spec.networkConfig.dhcpIpConfig.enabled) ? self.spec.networkConfig.dhcpIpConfig.enabled : false) == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.dhcpIpConfig) && has(oldSelf.spec.networkConfig.dhcpIpConfig.enabled) ? oldSelf.spec.networkConfig.dhcpIpConfig.enabled : false))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.hostConfig
          message: "networkConfig.hostConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig)) ? (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.hostConfig)) && self.spec.networkConfig.hostConfig == oldSelf.spec.networkConfig.hostConfig : !(has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.hostConfig))) || (([(has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsSearchDomains) ? self.spec.networkConfig.hostConfig.dnsSearchDomains : [])] == [(has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.hostConfig) && has(oldSelf.spec.networkConfig.hostConfig.dnsSearchDomains) ? oldSelf.spec.networkConfig.hostConfig.dnsSearchDomains : [])] || size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsSearchDomains) ? self.spec.networkConfig.hostConfig.dnsSearchDomains : [])) == size((has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.hostConfig) && has(oldSelf.spec.networkConfig.hostConfig.dnsSearchDomains) ? oldSelf.spec.networkConfig.hostConfig.dnsSearchDomains : [])) && size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsSearchDomains) ? self.spec.networkConfig.hostConfig.dnsSearchDomains : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsSearchDomains) ? self.spec.networkConfig.hostConfig.dnsSearchDomains : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsSearchDomains) ? self.spec.networkConfig.hostConfig.dnsSearchDomains : [])) && [self.spec.networkConfig.hostConfig.dnsSearchDomains[i3]] == [oldSelf.spec.networkConfig.hostConfig.dnsSearchDomains[j3]])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsSearchDomains) ? self.spec.networkConfig.hostConfig.dnsSearchDomains : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsSearchDomains) ? self.spec.networkConfig.hostConfig.dnsSearchDomains : [])) && [self.spec.networkConfig.hostConfig.dnsSearchDomains[j3]] == [oldSelf.spec.networkConfig.hostConfig.dnsSearchDomains[i3]]))) && ([(has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsServers) ? self.spec.networkConfig.hostConfig.dnsServers : [])] == [(has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.hostConfig) && has(oldSelf.spec.networkConfig.hostConfig.dnsServers) ? oldSelf.spec.networkConfig.hostConfig.dnsServers : [])] || size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsServers) ? self.spec.networkConfig.hostConfig.dnsServers : [])) == size((has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.hostConfig) && has(oldSelf.spec.networkConfig.hostConfig.dnsServers) ? oldSelf.spec.networkConfig.hostConfig.dnsServers : [])) && size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsServers) ? self.spec.networkConfig.hostConfig.dnsServers : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsServers) ? self.spec.networkConfig.hostConfig.dnsServers : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsServers) ? self.spec.networkConfig.hostConfig.dnsServers : [])) && [self.spec.networkConfig.hostConfig.dnsServers[i3]] == [oldSelf.spec.networkConfig.hostConfig.dnsServers[j3]])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsServers) ? self.spec.networkConfig.hostConfig.dnsServers : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.dnsServers) ? self.spec.networkConfig.hostConfig.dnsServers : [])) && [self.spec.networkConfig.hostConfig.dnsServers[j3]] == [oldSelf.spec.networkConfig.hostConfig.dnsServers[i3]]))) && ([(has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.ntpServers) ? self.spec.networkConfig.hostConfig.ntpServers : [])] == [(has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.hostConfig) && has(oldSelf.spec.networkConfig.hostConfig.ntpServers) ? oldSelf.spec.networkConfig.hostConfig.ntpServers : [])] || size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.ntpServers) ? self.spec.networkConfig.hostConfig.ntpServers : [])) == size((has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.hostConfig) && has(oldSelf.spec.networkConfig.hostConfig.ntpServers) ? oldSelf.spec.networkConfig.hostConfig.ntpServers : [])) && size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.ntpServers) ? self.spec.networkConfig.hostConfig.ntpServers : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.ntpServers) ? self.spec.networkConfig.hostConfig.ntpServers : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.ntpServers) ? self.spec.networkConfig.hostConfig.ntpServers : [])) && [self.spec.networkConfig.hostConfig.ntpServers[i3]] == [oldSelf.spec.networkConfig.hostConfig.ntpServers[j3]])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.ntpServers) ? self.spec.networkConfig.hostConfig.ntpServers : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.networkConfig) && has(self.spec.networkConfig.hostConfig) && has(self.spec.networkConfig.hostConfig.ntpServers) ? self.spec.networkConfig.hostConfig.ntpServers : [])) && [self.spec.networkConfig.hostConfig.ntpServers[j3]] == [oldSelf.spec.networkConfig.hostConfig.ntpServers[i3]]))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.loadBalancer.metalLbConfig
          message: "loadBalancer.metalLbConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.loadBalancer) && has(self.spec.loadBalancer.metalLbConfig)) ? (has(oldSelf.spec.loadBalancer) && has(oldSelf.spec.loadBalancer.metalLbConfig)) && self.spec.loadBalancer.metalLbConfig == oldSelf.spec.loadBalancer.metalLbConfig : !(has(oldSelf.spec.loadBalancer) && has(oldSelf.spec.loadBalancer.metalLbConfig))) || ((has(self.spec.loadBalancer) && has(self.spec.loadBalancer.metalLbConfig)) == (has(oldSelf.spec.loadBalancer) && has(oldSelf.spec.loadBalancer.metalLbConfig)) && (has(self.spec.loadBalancer) && has(self.spec.loadBalancer.metalLbConfig) && has(self.spec.loadBalancer.metalLbConfig.enabled) ? self.spec.loadBalancer.metalLbConfig.enabled : false) == (has(oldSelf.spec.loadBalancer) && has(oldSelf.spec.loadBalancer.metalLbConfig) && has(oldSelf.spec.loadBalancer.metalLbConfig.enabled) ? oldSelf.spec.loadBalancer.metalLbConfig.enabled : false))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.bootstrapClusterMembership
          message: "bootstrapClusterMembership is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.bootstrapClusterMembership) ? self.spec.bootstrapClusterMembership : '').replace('projects/' + self.spec.project + '/locations/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/memberships/', '') == (has(oldSelf.spec.bootstrapClusterMembership) ? oldSelf.spec.bootstrapClusterMembership : '').replace('projects/' + oldSelf.spec.project + '/locations/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/memberships/', '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.enroll
          message: "enroll is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.enroll)) ? (has(oldSelf.spec.enroll)) && self.spec.enroll == oldSelf.spec.enroll : !(has(oldSelf.spec.enroll))) || ((has(self.spec.enroll) ? self.spec.enroll.membership : '').replace('projects/' + self.spec.project + '/locations/global/memberships/', '') == (has(oldSelf.spec.enroll) ? oldSelf.spec.enroll.membership : '').replace('projects/' + oldSelf.spec.project + '/locations/global/memberships/', ''))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    selectableFields:
    - jsonPath: .status.claim
    - jsonPath: .spec.resourceId
    served: true
    storage: true
    subresources:
      status: {}
