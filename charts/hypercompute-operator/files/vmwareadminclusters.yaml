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
              The admin cluster that Google should know of. Every change is first put to
              Google as a trial.
            properties:
              addonNode:
                description: The nodes that run add-ons.
                nullable: true
                properties:
                  autoResizeConfig:
                    description: >-
                      Whether they grow with the number of user clusters. Changing it may restart
                      them.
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
                - message: "the operator sets the annotation hypercompute-owner itself: leave it out"
                  rule: "!('hypercompute-owner' in self)"
              antiAffinityGroups:
                description: Whether the nodes are spread over several hosts.
                nullable: true
                properties:
                  aagConfigDisabled:
                    description: >-
                      True lets nodes share a host, as a site with fewer than three needs. Changing
                      it may restart them.
                    nullable: true
                    type: boolean
                type: object
              approval:
                default: Automatic
                description: "Which plans wait for the annotation `hypercompute.dev/approve`: none (`Automatic`), those with any effect but Harmless (`Disruptive`), or all (`Always`)."
                enum:
                - Automatic
                - Disruptive
                - Always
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
                  has to keep `gkectl register bootstrap` running meanwhile. Immutable.
                maxLength: 255
                type: string
                x-kubernetes-validations:
                - message: >-
                    write the name of a global membership, or
                    projects/PROJECT/locations/LOCATION/memberships/NAME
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
              enroll:
                description: "Rather than create a cluster, enroll one that is running and that Google has no record of. It needs `adopt: true`. Immutable."
                properties:
                  membership:
                    description: The name or path of the running cluster's fleet membership.
                    maxLength: 255
                    type: string
                    x-kubernetes-validations:
                    - message: >-
                        write the name of a global membership, or
                        projects/PROJECT/locations/LOCATION/memberships/NAME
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
                    description: The addresses that it answers on.
                    properties:
                      addonsVip:
                        description: The address of the add-ons. Changing it restarts them.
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
                  Up to 16 times at which a change that isn't Harmless may start; any time unless
                  set. A change that has started goes on after its window has closed.
                items:
                  properties:
                    duration:
                      description: How long it stays open, from `1m` to `744h`.
                      maxLength: 32
                      type: string
                      x-kubernetes-validations:
                      - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                        rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}s)?)$')
                      - message: write a duration from 1m to 744h (31 days)
                        rule: duration(self) >= duration('1m') && duration(self) <= duration('744h')
                    schedule:
                      description: When it opens, as a cron line such as `0 22 * * SAT`.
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
                        description: An address for each of the three.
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
                      The nodes take their addresses from a list. The choice is immutable, and the
                      list is not.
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
                  The lowest version for the cluster, such as `1.33.0-gke.799`. An older one is
                  upgraded, which restarts its nodes. A newer one is left as it is.
                maxLength: 64
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: >-
                    write a version in quotes, such as "1.33", "1.33.5" or "1.33.5-gke.1200";
                    latest would never stop changing
                  rule: self.matches(r'^([0-9]+[.][0-9]+([.][0-9]+(-gke[.][0-9]+)?)?)$')
              paused:
                default: false
                description: >-
                  While true, the operator makes no cloud call for this object, or for any that
                  is part of it.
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
                    - message: >-
                        write a version in quotes, such as "1.33", "1.33.5" or "1.33.5-gke.1200";
                        latest would never stop changing
                      rule: self.matches(r'^([0-9]+[.][0-9]+([.][0-9]+(-gke[.][0-9]+)?)?)$')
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
                  The ProviderConfig whose identity is used; the one named `default` unless set.
                  While there is no ProviderConfig at all, that is the operator's own identity.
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
              resourceId:
                description: The resource's ID in the cloud. Defaults to the object's name. Immutable.
                maxLength: 128
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: >-
                    write up to 63 lower-case letters, digits and hyphens, starting with a letter
                    and not ending with a hyphen
                  rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
              vcenter:
                description: Where in vSphere the cluster is. Its credentials stay on site.
                nullable: true
                properties:
                  address:
                    description: The vCenter server's host name or IP address. Immutable.
                    type: string
                  caCertData:
                    description: The certificate of the authority that signed the server's, as PEM text.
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
                description: >-
                  How many approved or forced plans are past. Plan ids cover it, so that an id is
                  used once.
                format: int64
                minimum: 0.0
                type: integer
              attempt:
                description: The request being made. It is stored before it is sent.
                properties:
                  accepted:
                    description: True once the cloud has answered it with `operation`.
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
                          description: The paths of the plan that later requests carry.
                          items:
                            type: string
                          type: array
                      required:
                      - id
                      type: object
                    description: "By object: the approval or force that it uses, which is spent if it succeeds."
                    type: object
                  atStake:
                    description: The sets of nodes whose jobs it kills.
                    items:
                      type: string
                    type: array
                  before:
                    description: A digest of the resource as it was read before; absent if there was none.
                    type: string
                  changes:
                    description: Digests of the changes it carries.
                    items:
                      type: string
                    type: array
                  declares:
                    description: The fields of this object that it is the first to set.
                    items:
                      type: string
                    type: array
                  destroys:
                    description: The paths of its changes that destroy data.
                    items:
                      type: string
                    type: array
                  digest:
                    description: A digest of the request. One that differs is a new attempt.
                    type: string
                  disrupted:
                    description: The objects whose changes in it are not Harmless.
                    items:
                      type: string
                    type: array
                  divisible:
                    description: True if it could be sent in smaller pieces, to find the one that fails.
                    type: boolean
                  elsewhere:
                    description: "The resource that it goes to, if that is not the object's own: a backup, or storage that a cluster has made."
                    type: string
                  hidden:
                    description: >-
                      True if it changes a field that `before` doesn't cover, since the usual version
                      of Google's API doesn't show it.
                    type: boolean
                  mask:
                    description: >-
                      The paths of the resource that it writes, of those that a read could wrongly
                      show as done.
                    items:
                      type: string
                    type: array
                  memberDeclares:
                    additionalProperties:
                      items:
                        type: string
                      type: array
                    description: "By member: the fields that it is the first to set."
                    type: object
                  objects:
                    additionalProperties:
                      type: string
                    description: The objects whose changes it carries.
                    type: object
                  onRefusal:
                    description: >-
                      If set, a refusal means that Google can't make such a change, and this is what
                      to do about it.
                    type: string
                  refilled:
                    description: >-
                      Those of them that clear a field which Google fills in again, so that no read
                      shows them done.
                    items:
                      type: string
                    type: array
                  requestId:
                    description: Sent with the request and with every retry of it, so that the cloud acts once.
                    type: string
                  resizes:
                    additionalProperties:
                      properties:
                        dynamic:
                          description: The dynamic nodes that the set had before.
                          format: int64
                          minimum: 0.0
                          type: integer
                        from:
                          description: The size that the set is known to have reached before.
                          format: int64
                          minimum: 0.0
                          type: integer
                        object:
                          description: The object that asks for it, as `Kind/name`.
                          type: string
                        to:
                          description: The size that is asked for.
                          format: int64
                          minimum: 0.0
                          type: integer
                      required:
                      - from
                      - object
                      - to
                      type: object
                    description: "By ID: the sets of nodes that it resizes. Until it has succeeded, a read may show either size."
                    type: object
                  since:
                    description: When it was first sent.
                    format: date-time
                    type: string
                  trial:
                    description: True if it only asks the cloud whether it would take the request.
                    type: boolean
                  verb:
                    description: What the request does to the resource.
                    enum:
                    - create
                    - update
                    - delete
                    type: string
                  waitingSince:
                    description: "If it was accepted: since when it has been done, with no read to show that yet. If it wasn't: since when it has not been wanted, though it may still arrive."
                    format: date-time
                    type: string
                required:
                - digest
                - objects
                - requestId
                - verb
                type: object
              claim:
                description: >-
                  A digest that identifies an adopted resource which can take no owner mark. It
                  stands in for one.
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
              cloudName:
                description: The full name of the cloud resource that this object is, or is part of.
                type: string
              conditions:
                description: "`Ready` always; `Reconciling` or `Stalled` while it is false; `NodesHealthy` where there are nodes; `Complete` or `Failed` on a job that has ended."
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
                      description: The `metadata.generation` that it describes.
                      format: int64
                      type: integer
                    reason:
                      description: Why, in one word from a fixed set.
                      type: string
                    status:
                      description: Whether it holds.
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
                  - observedGeneration
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              correctable:
                description: >-
                  True while the object is in trouble and holds nothing in the cloud. Settings
                  that are otherwise immutable can then be corrected.
                type: boolean
              declared:
                description: >-
                  The optional fields that the spec has set, so that removing one removes it in
                  the cloud.
                items:
                  type: string
                type: array
              endpoint:
                description: The address of its Kubernetes API.
                type: string
              failures:
                description: Requests that failed, and when they are tried again.
                items:
                  properties:
                    cancelled:
                      description: True if the operator cancelled it.
                      type: boolean
                    count:
                      description: How many times in a row these objects' requests have failed.
                      format: int64
                      minimum: 0.0
                      type: integer
                    elsewhere:
                      description: >-
                        True if it was an operation on another resource than the object's own, which
                        may now read as if it had worked.
                      type: boolean
                    failedChecks:
                      description: Up to 10 preflight checks that failed.
                      items:
                        type: string
                      type: array
                    message:
                      description: The cloud's cause, and what to do about it.
                      type: string
                    objects:
                      additionalProperties:
                        type: string
                      description: The objects whose changes it carried. Editing one of them ends its wait.
                      type: object
                    reason:
                      description: The kind of failure.
                      type: string
                    refused:
                      description: True if Google has said that it can't make such a change.
                      type: boolean
                    retryAt:
                      description: >-
                        When it is sent again. Absent when its objects are being sent one at a time
                        instead.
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
                description: Up to 20 members whose changes are not going ahead, each with the reason.
                type: object
              holdsData:
                description: >-
                  True if deleting this in the cloud would destroy data, or if it held data when
                  it vanished.
                type: boolean
              lastCheck:
                description: The last value of the annotation `hypercompute.dev/check-now` that was acted on.
                type: string
              lastWasRetry:
                description: True if the last request repeated one that had failed. New changes then go next.
                type: boolean
              lateUntil:
                description: >-
                  Until this time, a request that got no answer may still arrive, or still not
                  show in a read. No other request is sent before then, and no finalizer released.
                format: date-time
                type: string
              localName:
                description: Its name on site, which differs from its ID if it was enrolled.
                type: string
              memberNotes:
                additionalProperties:
                  properties:
                    approvalsUsed:
                      default: 0
                      description: Stands in for the member's `status.approvalsUsed`.
                      format: int64
                      minimum: 0.0
                      type: integer
                    declared:
                      description: Stands in for the member's `status.declared`.
                      items:
                        type: string
                      type: array
                    holdsData:
                      description: Stands in for the member's `status.holdsData`.
                      type: boolean
                    lastCheck:
                      description: Stands in for the member's `status.lastCheck`.
                      type: string
                    settledAt:
                      description: The member's generation, if it had no plan.
                      format: int64
                      type: integer
                    tenure:
                      description: Stands in for the member's `status.tenure`.
                      enum:
                      - Creating
                      - Adopting
                      - Established
                      type: string
                  type: object
                description: "By UID: what members have to remember, until their own statuses say the same."
                type: object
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
                    description: True once the operator has asked the cloud to cancel it.
                    type: boolean
                  name:
                    description: Its full name in the cloud.
                    type: string
                  progress:
                    description: The steps done out of all, and those under way, such as `2/7 createNodeset`.
                    type: string
                  since:
                    description: When the operator first saw it.
                    format: date-time
                    type: string
                  verb:
                    description: What it does to the resource.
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
              plan:
                description: >-
                  What would have to change for the cloud to match this object. Absent when it
                  does.
                properties:
                  busyNodes:
                    description: >-
                      The Slurm nodes whose jobs the plan would kill. Absent if it hits none, or if
                      they can't be listed.
                    properties:
                      count:
                        description: How many there are.
                        format: int64
                        minimum: 0.0
                        type: integer
                      first:
                        description: The names of up to five.
                        items:
                          type: string
                        type: array
                    required:
                    - count
                    - first
                    type: object
                  changes:
                    description: Up to 30 changes, the harshest first.
                    items:
                      properties:
                        action:
                          description: What happens to it.
                          enum:
                          - Add
                          - Change
                          - Remove
                          - Resend
                          type: string
                        effect:
                          description: The worst that this can do.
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
                    description: When that wait ends, and the jobs that are still running are killed.
                    format: date-time
                    type: string
                  id:
                    description: >-
                      Names this plan and no other. Put it in the annotation
                      `hypercompute.dev/approve` to approve it, or in `hypercompute.dev/force` to have it wait neither for jobs
                      nor for a maintenance window.
                    type: string
                  nextWindow:
                    description: When the maintenance window opens that the plan waits for.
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
                    description: True once an Event has warned of the deadline.
                    type: boolean
                required:
                - changes
                - id
                type: object
              platformVersion:
                description: The version of the software that manages its user clusters.
                type: string
              preflightFailures:
                description: Up to 10 checks that failed before the last create or update.
                items:
                  type: string
                type: array
              refusedVersions:
                description: >-
                  The versions of Google's API that refused the operator's last read. It can't
                  see the fields that only they have.
                items:
                  type: string
                type: array
              repairs:
                additionalProperties:
                  properties:
                    revision:
                      description: >-
                        A digest of the UID and generation of the object that declares the field. An
                        edit starts the count afresh.
                      type: string
                    times:
                      description: When the field was repaired, up to three times.
                      items:
                        type: string
                      type: array
                  required:
                  - revision
                  type: object
                description: Up to 30 fields that have drifted, by a digest of the change that repairs each.
                type: object
              state:
                description: The cluster's state according to Google, such as `RUNNING`.
                type: string
              tenure:
                description: "How the object stands to what it names in the cloud: `Creating` it, `Adopting` it (and so asking before any disruption), or `Established`. Absent while it holds nothing."
                enum:
                - Creating
                - Adopting
                - Established
                type: string
              toCompare:
                additionalProperties:
                  type: string
                description: >-
                  Up to 200 fields that the last update could have wiped, each with the version
                  of Google's API that showed it. The operator looks for them once the update has
                  ended.
                type: object
              uid:
                description: The ID that Google gave its record.
                type: string
              unconfirmed:
                description: >-
                  Set when an operation did not succeed, yet changed what a read shows. The read
                  then can't be trusted until an update has succeeded.
                properties:
                  atStake:
                    description: The sets of nodes whose jobs it kills.
                    items:
                      type: string
                    type: array
                  cause:
                    description: Why the read is in doubt.
                    enum:
                    - OperationLost
                    - UpdateFailed
                    - CreateFailed
                    type: string
                  destroys:
                    description: The paths of its changes that destroy data.
                    items:
                      type: string
                    type: array
                  disrupted:
                    description: The objects whose changes in it are not Harmless.
                    items:
                      type: string
                    type: array
                  mask:
                    description: >-
                      The paths of the resource that it writes, of those that a read could wrongly
                      show as done.
                    items:
                      type: string
                    type: array
                  objects:
                    description: The objects whose changes may not have been made.
                    items:
                      type: string
                    type: array
                  refusals:
                    description: How often the cloud has refused to update what a failed create left.
                    format: int64
                    minimum: 0.0
                    type: integer
                  resizes:
                    additionalProperties:
                      properties:
                        dynamic:
                          description: The dynamic nodes that the set had before.
                          format: int64
                          minimum: 0.0
                          type: integer
                        from:
                          description: The size that the set is known to have reached before.
                          format: int64
                          minimum: 0.0
                          type: integer
                        object:
                          description: The object that asks for it, as `Kind/name`.
                          type: string
                        to:
                          description: The size that is asked for.
                          format: int64
                          minimum: 0.0
                          type: integer
                      required:
                      - from
                      - object
                      - to
                      type: object
                    description: "By ID: the sets of nodes that it resizes. Until it has succeeded, a read may show either size."
                    type: object
                required:
                - cause
                - objects
                type: object
              validated:
                description: A digest of the update that has passed its trial, and is sent next.
                type: string
              version:
                description: The version that it runs.
                type: string
              written:
                description: >-
                  Digests of changes that the cloud reported done but doesn't show. They are not
                  sent again.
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
            lower-case letters, digits and hyphens, starting with a letter and not ending with
            a hyphen; rename the object or set spec.resourceId
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')"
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
          rule: "((has(self.spec.bootstrapClusterMembership) ? self.spec.bootstrapClusterMembership : '').replace('projects/' + self.spec.project + '/locations/global/memberships/', '') == (has(oldSelf.spec.bootstrapClusterMembership) ? oldSelf.spec.bootstrapClusterMembership : '').replace('projects/' + oldSelf.spec.project + '/locations/global/memberships/', '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.enroll
          message: "enroll is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.enroll)) ? (has(oldSelf.spec.enroll)) && self.spec.enroll == oldSelf.spec.enroll : !(has(oldSelf.spec.enroll))) || ((has(self.spec.enroll) ? self.spec.enroll.membership : '').replace('projects/' + self.spec.project + '/locations/global/memberships/', '') == (has(oldSelf.spec.enroll) ? oldSelf.spec.enroll.membership : '').replace('projects/' + oldSelf.spec.project + '/locations/global/memberships/', ''))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    selectableFields:
    - jsonPath: .status.claim
    served: true
    storage: true
    subresources:
      status: {}
