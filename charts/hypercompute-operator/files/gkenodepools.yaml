---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
  name: gkenodepools.hypercompute.dev
spec:
  group: hypercompute.dev
  names:
    categories:
    - hypercompute
    kind: GkeNodePool
    plural: gkenodepools
    shortNames:
    - hcnp
    singular: gkenodepool
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Reason
      type: string
    - jsonPath: .spec.cluster
      name: Cluster
      type: string
    - jsonPath: .status.state
      name: State
      type: string
    - jsonPath: .status.version
      name: Version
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
        description: >-
          A node pool of a GKE cluster on Google Cloud. The cluster itself is made
          elsewhere.
        properties:
          spec:
            description: The node pool that should exist.
            properties:
              adopt:
                default: false
                description: Take over the resource if it already exists and carries no owner mark.
                type: boolean
              approval:
                default: Automatic
                description: "Which plans wait until you approve them with the annotation `hypercompute.dev/approve`. `Automatic`: those that destroy data, or may stop work that the operator can't see, unless you deleted the object or lowered its count. `Disruptive`: those with a change that isn't Harmless. `Always`: all. `Never`: only those that adoption, lost data or fields at risk make doubtful."
                enum:
                - Automatic
                - Disruptive
                - Always
                - Never
                type: string
              autoscaling:
                description: >-
                  Lets GKE add and remove nodes to fit the pods. Removing this turns the
                  autoscaler off, and the pool keeps its size.
                nullable: true
                properties:
                  autoprovisioned:
                    description: >-
                      Lets node auto-provisioning delete the pool once it is empty. The operator then
                      creates the pool again.
                    nullable: true
                    type: boolean
                  enabled:
                    description: Whether the autoscaler is on. The other fields count only while it is.
                    type: boolean
                  locationPolicy:
                    description: "`BALANCED` keeps the zones the same size. `ANY` adds nodes in whichever zone has capacity."
                    enum:
                    - BALANCED
                    - ANY
                    - null
                    nullable: true
                    type: string
                  maxNodeCount:
                    description: The most nodes in each zone.
                    format: int64
                    maximum: 100000.0
                    minimum: 1.0
                    nullable: true
                    type: integer
                  minNodeCount:
                    description: The fewest nodes in each zone. The default is 0.
                    format: int64
                    maximum: 100000.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                  totalMaxNodeCount:
                    description: The most nodes in all zones together, in place of `maxNodeCount`.
                    format: int64
                    maximum: 100000.0
                    minimum: 1.0
                    nullable: true
                    type: integer
                  totalMinNodeCount:
                    description: The fewest nodes in all zones together, in place of `minNodeCount`.
                    format: int64
                    maximum: 100000.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                required:
                - enabled
                type: object
                x-kubernetes-validations:
                - message: >-
                    set the limits for each zone (minNodeCount, maxNodeCount) or in all
                    (totalMinNodeCount, totalMaxNodeCount), not both
                  rule: "!(has(self.minNodeCount) || has(self.maxNodeCount)) || !(has(self.totalMinNodeCount) || has(self.totalMaxNodeCount))"
                - message: autoscaling needs maxNodeCount or totalMaxNodeCount, no lower than its minimum
                  rule: "!self.enabled || (has(self.maxNodeCount) ? !has(self.minNodeCount) || self.minNodeCount <= self.maxNodeCount : has(self.totalMaxNodeCount) && (!has(self.totalMinNodeCount) || self.totalMinNodeCount <= self.totalMaxNodeCount))"
              bestEffortProvisioning:
                description: >-
                  Lets the create succeed with only some of the nodes. GKE adds the rest when
                  there is capacity. Immutable.
                properties:
                  enabled:
                    description: Whether the create succeeds when some nodes can't be had.
                    type: boolean
                  minProvisionNodes:
                    description: The create still fails with fewer nodes than this.
                    format: int64
                    maximum: 100000.0
                    minimum: 0.0
                    type: integer
                type: object
              cluster:
                description: The name of the GKE cluster. Immutable.
                maxLength: 128
                type: string
                x-kubernetes-validations:
                - message: >-
                    write up to 63 lower-case letters, digits and hyphens, starting with a letter
                    and not ending with a hyphen
                  rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                - message: "cluster is immutable: create another object instead"
                  rule: self == oldSelf
              config:
                description: What each node is like.
                nullable: true
                properties:
                  accelerators:
                    description: Each node's GPUs. Only their driver and their sharing can change later.
                    items:
                      properties:
                        acceleratorCount:
                          description: How many of these GPUs each node has. It can't change once the pool exists.
                          format: int64
                          minimum: 1.0
                          type: integer
                        acceleratorType:
                          description: The GPU model, such as `nvidia-l4`. It can't change once the pool exists.
                          maxLength: 128
                          type: string
                          x-kubernetes-validations:
                          - message: >-
                              write up to 63 lower-case letters, digits and hyphens, starting with a letter
                              and not ending with a hyphen
                            rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        gpuDriverInstallationConfig:
                          description: Which driver GKE installs. Changing it recreates the nodes.
                          nullable: true
                          properties:
                            gpuDriverVersion:
                              description: "`DEFAULT` or `LATEST` for the nodes' GKE version, `SPECIFIC` for the one in `specificVersion`, or `INSTALLATION_DISABLED` to install a driver yourself."
                              enum:
                              - DEFAULT
                              - LATEST
                              - INSTALLATION_DISABLED
                              - SPECIFIC
                              type: string
                            specificVersion:
                              description: The driver's version number, in quotes.
                              maxLength: 255
                              minLength: 1
                              nullable: true
                              type: string
                          required:
                          - gpuDriverVersion
                          type: object
                          x-kubernetes-validations:
                          - message: set specificVersion if, and only if, gpuDriverVersion is SPECIFIC
                            rule: (self.gpuDriverVersion == 'SPECIFIC') == has(self.specificVersion)
                        gpuPartitionSize:
                          description: >-
                            Splits each GPU into parts of this size, such as `1g.5gb`. It can't change once
                            the pool exists.
                          nullable: true
                          type: string
                        gpuSharingConfig:
                          description: Lets several containers use one GPU. Changing it recreates the nodes.
                          nullable: true
                          properties:
                            gpuSharingStrategy:
                              description: >-
                                Whether the containers take turns on the GPU (`TIME_SHARING`) or run side by
                                side (`MPS`).
                              enum:
                              - TIME_SHARING
                              - MPS
                              type: string
                            maxSharedClientsPerGpu:
                              description: The most containers on one GPU.
                              format: int64
                              minimum: 2.0
                              type: integer
                          required:
                          - gpuSharingStrategy
                          - maxSharedClientsPerGpu
                          type: object
                      required:
                      - acceleratorCount
                      - acceleratorType
                      type: object
                    maxItems: 8
                    nullable: true
                    type: array
                  advancedMachineFeatures:
                    description: Settings of the nodes' CPUs. Immutable.
                    properties:
                      enableNestedVirtualization:
                        description: Lets the nodes run VMs of their own.
                        type: boolean
                      performanceMonitoringUnit:
                        description: >-
                          Which of the CPU's performance counters the nodes can read. They can read none
                          unless this is set.
                        enum:
                        - ARCHITECTURAL
                        - STANDARD
                        - ENHANCED
                        type: string
                      threadsPerCore:
                        description: >-
                          1 turns hyper-threading off. Unless this is set, each core runs as many threads
                          as it can.
                        format: int64
                        minimum: 1.0
                        type: integer
                    type: object
                  bootDisk:
                    description: The boot disk's type, size and speed. Changing any recreates the nodes.
                    nullable: true
                    properties:
                      diskType:
                        description: >-
                          The disk's type, such as `hyperdisk-balanced`. It is the same setting as
                          `config.diskType`.
                        maxLength: 128
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: >-
                            write up to 63 lower-case letters, digits and hyphens, starting with a letter
                            and not ending with a hyphen
                          rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                      provisionedIops:
                        description: "For `hyperdisk-balanced`: how many reads and writes the disk can do each second."
                        format: int64
                        minimum: 1.0
                        nullable: true
                        type: integer
                      provisionedThroughput:
                        description: "For `hyperdisk-balanced`: how many MiB the disk can move each second."
                        format: int64
                        minimum: 1.0
                        nullable: true
                        type: integer
                      sizeGb:
                        description: The disk's size in GB. It is the same setting as `config.diskSizeGb`.
                        format: int64
                        maximum: 65536.0
                        minimum: 10.0
                        nullable: true
                        type: integer
                    type: object
                  bootDiskKmsKey:
                    description: The Cloud KMS key that encrypts the boot disks. Immutable.
                    maxLength: 500
                    type: string
                    x-kubernetes-validations:
                    - message: write projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY
                      rule: >-
                        self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/locations/[-a-z0-9]+/keyRings/[^/]+/cryptoKeys/[^/]+)$')
                  confidentialNodes:
                    description: >-
                      Confidential VMs, whose memory is encrypted while in use. Changing it may
                      recreate the nodes.
                    nullable: true
                    properties:
                      confidentialInstanceType:
                        description: "The CPU feature that protects them: AMD's `SEV` or `SEV_SNP`, or Intel's `TDX`."
                        enum:
                        - SEV
                        - SEV_SNP
                        - TDX
                        - null
                        nullable: true
                        type: string
                      enabled:
                        description: Whether the nodes are Confidential VMs.
                        nullable: true
                        type: boolean
                    type: object
                  consolidationDelay:
                    description: >-
                      How long the autoscaler keeps a node that is little used, such as `10m`.
                      Changing it may recreate the nodes.
                    maxLength: 32
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                  containerdConfig:
                    description: Settings of the container runtime. Changing any recreates the nodes.
                    nullable: true
                    properties:
                      privateRegistryAccessConfig:
                        description: >-
                          Lets the nodes pull from registries whose certificates come from your own
                          authority.
                        nullable: true
                        properties:
                          certificateAuthorityDomainConfig:
                            description: Each authority, with the registries that it is trusted for.
                            items:
                              properties:
                                fqdns:
                                  description: The registries' host names or addresses, each with a port if it needs one.
                                  items:
                                    maxLength: 255
                                    minLength: 1
                                    type: string
                                  maxItems: 64
                                  nullable: true
                                  type: array
                                gcpSecretManagerCertificateConfig:
                                  description: Where the authority's certificate is kept.
                                  nullable: true
                                  properties:
                                    secretUri:
                                      description: >-
                                        The certificate in Secret Manager, as
                                        `projects/PROJECT/secrets/NAME/versions/VERSION`.
                                      maxLength: 2048
                                      type: string
                                  required:
                                  - secretUri
                                  type: object
                              type: object
                            maxItems: 64
                            nullable: true
                            type: array
                          enabled:
                            description: Whether the nodes trust the authorities listed here.
                            nullable: true
                            type: boolean
                        type: object
                      registryHosts:
                        description: >-
                          Mirrors, certificates and headers for up to 25 registries. Plans never show
                          these.
                        items:
                          properties:
                            hosts:
                              description: >-
                                Up to 10 hosts that serve the registry's images, in the order in which they are
                                tried.
                              items:
                                properties:
                                  ca:
                                    description: The certificates of the authorities that the host is checked against.
                                    items:
                                      properties:
                                        gcpSecretManagerSecretUri:
                                          description: >-
                                            Where it is in Secret Manager, as
                                            `projects/PROJECT/secrets/NAME/versions/VERSION`.
                                          maxLength: 2048
                                          type: string
                                      required:
                                      - gcpSecretManagerSecretUri
                                      type: object
                                    maxItems: 16
                                    nullable: true
                                    type: array
                                  capabilities:
                                    description: What the host is used for. It is used for everything unless this is set.
                                    items:
                                      enum:
                                      - HOST_CAPABILITY_PULL
                                      - HOST_CAPABILITY_RESOLVE
                                      - HOST_CAPABILITY_PUSH
                                      type: string
                                    maxItems: 3
                                    nullable: true
                                    type: array
                                  client:
                                    description: The certificates with which the nodes prove themselves to the host.
                                    items:
                                      properties:
                                        cert:
                                          description: The certificate.
                                          nullable: true
                                          properties:
                                            gcpSecretManagerSecretUri:
                                              description: >-
                                                Where it is in Secret Manager, as
                                                `projects/PROJECT/secrets/NAME/versions/VERSION`.
                                              maxLength: 2048
                                              type: string
                                          required:
                                          - gcpSecretManagerSecretUri
                                          type: object
                                        key:
                                          description: The certificate's private key, if that is kept apart.
                                          nullable: true
                                          properties:
                                            gcpSecretManagerSecretUri:
                                              description: >-
                                                Where it is in Secret Manager, as
                                                `projects/PROJECT/secrets/NAME/versions/VERSION`.
                                              maxLength: 2048
                                              type: string
                                          required:
                                          - gcpSecretManagerSecretUri
                                          type: object
                                      type: object
                                    maxItems: 16
                                    nullable: true
                                    type: array
                                  dialTimeout:
                                    description: How long to wait for a connection, up to `3m`. The default is `30s`.
                                    maxLength: 32
                                    nullable: true
                                    type: string
                                    x-kubernetes-validations:
                                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                                    - message: write a duration of up to 3m
                                      rule: duration(self) <= duration('3m')
                                  header:
                                    description: HTTP headers to send with each request.
                                    items:
                                      properties:
                                        key:
                                          description: The header's name.
                                          maxLength: 255
                                          minLength: 1
                                          type: string
                                        value:
                                          description: The header's values. Plans and messages never show them.
                                          items:
                                            maxLength: 2048
                                            type: string
                                          maxItems: 16
                                          nullable: true
                                          type: array
                                      required:
                                      - key
                                      type: object
                                    maxItems: 32
                                    nullable: true
                                    type: array
                                  host:
                                    description: The host's name or URL, such as `https://mirror.example.com`.
                                    maxLength: 255
                                    minLength: 1
                                    type: string
                                  overridePath:
                                    description: >-
                                      True if the path in `host` is the root of the registry's API, so that `/v2`
                                      isn't added.
                                    nullable: true
                                    type: boolean
                                required:
                                - host
                                type: object
                              maxItems: 10
                              nullable: true
                              type: array
                            server:
                              description: The registry as images name it, such as `docker.io`.
                              maxLength: 255
                              minLength: 1
                              type: string
                          required:
                          - server
                          type: object
                        maxItems: 25
                        nullable: true
                        type: array
                      writableCgroups:
                        description: Lets containers manage cgroups of their own.
                        nullable: true
                        properties:
                          enabled:
                            description: Whether this feature is on.
                            type: boolean
                        required:
                        - enabled
                        type: object
                    type: object
                  diskSizeGb:
                    description: The boot disk's size in GB. Changing it recreates the nodes.
                    format: int64
                    maximum: 65536.0
                    minimum: 10.0
                    nullable: true
                    type: integer
                  diskType:
                    description: The boot disk's type, such as `pd-balanced`. Changing it recreates the nodes.
                    maxLength: 128
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: >-
                        write up to 63 lower-case letters, digits and hyphens, starting with a letter
                        and not ending with a hyphen
                      rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                  enableConfidentialStorage:
                    description: Run Hyperdisk boot disks in confidential mode. Immutable.
                    type: boolean
                  ephemeralStorageLocalSsdConfig:
                    description: Puts `emptyDir` volumes and container layers on local NVMe SSDs. Immutable.
                    properties:
                      dataCacheCount:
                        description: How many SSDs cache the node's persistent disks (GKE Data Cache).
                        format: int64
                        maximum: 64.0
                        minimum: 0.0
                        type: integer
                      ephemeralCapacityGb:
                        description: >-
                          Uses only this many GB of the SSDs for ephemeral storage, and leaves the rest
                          as raw devices.
                        format: int64
                        minimum: 1.0
                        type: integer
                      localSsdCount:
                        description: >-
                          How many SSDs each node has. With 0 or no number, a node has as many as come
                          with its machine type.
                        format: int64
                        maximum: 64.0
                        minimum: 0.0
                        type: integer
                    type: object
                  fastSocket:
                    description: >-
                      NCCL Fast Socket, which speeds up traffic between GPU nodes and needs `gvnic`.
                      Changing it may recreate the nodes.
                    nullable: true
                    properties:
                      enabled:
                        description: Whether this feature is on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                  flexStart:
                    description: >-
                      Use flex-start VMs, which wait for capacity and then run for a limited time.
                      Changing it may recreate the nodes.
                    nullable: true
                    type: boolean
                  gcfsConfig:
                    description: >-
                      Image streaming, which starts a container before its whole image has arrived.
                      Changing it may recreate the nodes.
                    nullable: true
                    properties:
                      enabled:
                        description: Whether this feature is on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                  gpuDirectConfig:
                    description: Lets GPUs on different nodes exchange data directly. Immutable.
                    properties:
                      gpuDirectStrategy:
                        description: How the GPUs reach one another.
                        enum:
                        - RDMA
                        type: string
                    type: object
                  gvnic:
                    description: Google's faster virtual network card. Changing it may recreate the nodes.
                    nullable: true
                    properties:
                      enabled:
                        description: Whether this feature is on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                  imageType:
                    description: The operating system, such as `COS_CONTAINERD`. Changing it recreates the nodes.
                    maxLength: 64
                    minLength: 1
                    nullable: true
                    type: string
                  kubeletConfig:
                    description: Settings of the kubelet. Changing any recreates the nodes.
                    nullable: true
                    properties:
                      allowedUnsafeSysctls:
                        description: Unsafe sysctls that pods may set, such as `net.*`.
                        items:
                          type: string
                        nullable: true
                        type: array
                      containerLogMaxFiles:
                        description: How many log files a container keeps, from 2 to 10.
                        format: int64
                        maximum: 10.0
                        minimum: 2.0
                        nullable: true
                        type: integer
                      containerLogMaxSize:
                        description: The size at which a container's log is rotated, from `10Mi` to `500Mi`.
                        maxLength: 32
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write a size from 10Mi to 500Mi
                          optionalOldSelf: true
                          rule: "(oldSelf.hasValue() && oldSelf.value() == self) || self == '' || (self.matches('^[0-9]+([.][0-9]+)?[KMG]i$') && double(self.find('^[0-9.]+')) * (self.endsWith('Gi') ? 1024.0 : (self.endsWith('Mi') ? 1.0 : 0.0009765625)) >= 10.0 && double(self.find('^[0-9.]+')) * (self.endsWith('Gi') ? 1024.0 : (self.endsWith('Mi') ? 1.0 : 0.0009765625)) <= 500.0)"
                      containerLogMaxWorkers:
                        description: How many logs are rotated at once, from 1 to 10.
                        format: int64
                        maximum: 10.0
                        minimum: 1.0
                        nullable: true
                        type: integer
                      containerLogMonitorInterval:
                        description: How often the kubelet looks for logs to rotate, from `3s` to `5m`.
                        maxLength: 32
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                          rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                        - message: write a duration from 3s to 5m
                          optionalOldSelf: true
                          rule: >-
                            (oldSelf.hasValue() && oldSelf.value() == self) || [duration(self.replace('µ',
                            'u'))].all(it, it >= duration('3s') && it <= duration('5m'))
                      cpuCfsQuota:
                        description: >-
                          Whether containers are throttled at their CPU limits. They are unless this is
                          false.
                        nullable: true
                        type: boolean
                      cpuCfsQuotaPeriod:
                        description: The period over which CPU use is measured for throttling, from `1ms` to `1s`.
                        maxLength: 32
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write a duration such as 100ms, 30s or 1h30m
                          rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                        - message: write a duration from 1ms to 1s
                          optionalOldSelf: true
                          rule: >-
                            (oldSelf.hasValue() && oldSelf.value() == self) || [duration(self.replace('µ',
                            'u'))].all(it, it >= duration('1ms') && it <= duration('1s'))
                      cpuManagerPolicy:
                        description: "`static` gives whole CPUs to pods of the Guaranteed class. The default is `none`."
                        enum:
                        - none
                        - static
                        - null
                        nullable: true
                        type: string
                      crashLoopBackOff:
                        description: How soon a container that keeps failing is started again.
                        nullable: true
                        properties:
                          maxContainerRestartPeriod:
                            description: The longest wait before a restart, from `1s` to `5m`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration such as 100ms, 30s or 1h30m
                              rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                            - message: write a duration from 1s to 5m
                              optionalOldSelf: true
                              rule: >-
                                (oldSelf.hasValue() && oldSelf.value() == self) || [duration(self.replace('µ',
                                'u'))].all(it, it >= duration('1s') && it <= duration('5m'))
                        type: object
                      evictionMaxPodGracePeriodSeconds:
                        description: >-
                          The most seconds that a pod gets to stop when `evictionSoft` evicts it, up to
                          300.
                        format: int64
                        maximum: 300.0
                        minimum: 0.0
                        nullable: true
                        type: integer
                      evictionMinimumReclaim:
                        description: How much more than the threshold an eviction frees.
                        nullable: true
                        properties:
                          imagefsAvailable:
                            description: The extra space on the disk that holds images to free, up to `10%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 0% to 10%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 0.0
                                && double(self.find('^[0-9.]+')) <= 10.0
                          imagefsInodesFree:
                            description: The extra inodes on the disk that holds images to free, up to `10%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 0% to 10%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 0.0
                                && double(self.find('^[0-9.]+')) <= 10.0
                          memoryAvailable:
                            description: The extra memory to free, up to `10%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 0% to 10%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 0.0
                                && double(self.find('^[0-9.]+')) <= 10.0
                          nodefsAvailable:
                            description: The extra space on the disk that holds volumes and logs to free, up to `10%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 0% to 10%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 0.0
                                && double(self.find('^[0-9.]+')) <= 10.0
                          nodefsInodesFree:
                            description: The extra inodes on the disk that holds volumes and logs to free, up to `10%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 0% to 10%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 0.0
                                && double(self.find('^[0-9.]+')) <= 10.0
                          pidAvailable:
                            description: The extra process IDs to free, up to `10%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 0% to 10%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 0.0
                                && double(self.find('^[0-9.]+')) <= 10.0
                        type: object
                      evictionSoft:
                        description: Pods are evicted when less than this stays free on the node for a grace period.
                        nullable: true
                        properties:
                          imagefsAvailable:
                            description: Free space on the disk that holds images, from `15%` to `50%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 15% to 50%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 15.0
                                && double(self.find('^[0-9.]+')) <= 50.0
                          imagefsInodesFree:
                            description: Free inodes on the disk that holds images, from `5%` to `50%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 5% to 50%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 5.0
                                && double(self.find('^[0-9.]+')) <= 50.0
                          memoryAvailable:
                            description: Free memory, from `100Mi` to half of the node's.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a size of 100Mi or more
                              rule: "self.matches('^[0-9]+([.][0-9]+)?[KMG]i$') && double(self.find('^[0-9.]+')) * (self.endsWith('Gi') ? 1024.0 : (self.endsWith('Mi') ? 1.0 : 0.0009765625)) >= 100.0"
                          nodefsAvailable:
                            description: Free space on the disk that holds volumes and logs, from `10%` to `50%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 10% to 50%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 10.0
                                && double(self.find('^[0-9.]+')) <= 50.0
                          nodefsInodesFree:
                            description: Free inodes on the disk that holds volumes and logs, from `5%` to `50%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 5% to 50%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 5.0
                                && double(self.find('^[0-9.]+')) <= 50.0
                          pidAvailable:
                            description: Free process IDs, from `10%` to `50%`.
                            maxLength: 16
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a percentage from 10% to 50%
                              rule: >-
                                self.matches('^[0-9]+([.][0-9]+)?%$') && double(self.find('^[0-9.]+')) >= 10.0
                                && double(self.find('^[0-9.]+')) <= 50.0
                        type: object
                      evictionSoftGracePeriod:
                        description: The grace period for each threshold in `evictionSoft`.
                        nullable: true
                        properties:
                          imagefsAvailable:
                            description: >-
                              How long the node may be short of space on the disk that holds images, such as
                              `30s`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration such as 100ms, 30s or 1h30m
                              rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                          imagefsInodesFree:
                            description: >-
                              How long the node may be short of inodes on the disk that holds images, such as
                              `30s`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration such as 100ms, 30s or 1h30m
                              rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                          memoryAvailable:
                            description: How long the node may be short of memory, such as `30s`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration such as 100ms, 30s or 1h30m
                              rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                          nodefsAvailable:
                            description: >-
                              How long the node may be short of space on the disk that holds volumes and
                              logs, such as `30s`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration such as 100ms, 30s or 1h30m
                              rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                          nodefsInodesFree:
                            description: >-
                              How long the node may be short of inodes on the disk that holds volumes and
                              logs, such as `30s`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration such as 100ms, 30s or 1h30m
                              rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                          pidAvailable:
                            description: How long the node may be short of process IDs, such as `30s`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration such as 100ms, 30s or 1h30m
                              rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                        type: object
                      imageGcHighThresholdPercent:
                        description: >-
                          The kubelet starts to delete unused images when the disk is this full, from 10
                          to 85 percent.
                        format: int64
                        maximum: 85.0
                        minimum: 10.0
                        nullable: true
                        type: integer
                      imageGcLowThresholdPercent:
                        description: >-
                          The kubelet stops deleting unused images when the disk is only this full, from
                          10 to 85 percent.
                        format: int64
                        maximum: 85.0
                        minimum: 10.0
                        nullable: true
                        type: integer
                      imageMaximumGcAge:
                        description: >-
                          An image that is unused for this long, such as `24h`, is deleted even if the
                          disk has room. `0s` means never.
                        maxLength: 32
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write a duration such as 100ms, 30s or 1h30m
                          rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                      imageMinimumGcAge:
                        description: How long an unused image is safe from deletion, up to `2m`.
                        maxLength: 32
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write a duration such as 100ms, 30s or 1h30m
                          rule: self.matches(r'^(([0-9]+([.][0-9]+)?(ns|us|µs|ms|s|m|h))+)$')
                        - message: write a duration from 1ns to 2m
                          optionalOldSelf: true
                          rule: >-
                            (oldSelf.hasValue() && oldSelf.value() == self) || [duration(self.replace('µ',
                            'u'))].all(it, it >= duration('1ns') && it <= duration('2m'))
                      insecureKubeletReadonlyPortEnabled:
                        description: >-
                          Whether the kubelet serves port 10255, which asks for no credentials. Write
                          false to be sure that it is closed.
                        nullable: true
                        type: boolean
                      maxParallelImagePulls:
                        description: How many images a node pulls at once, from 2 to 5.
                        format: int64
                        maximum: 5.0
                        minimum: 2.0
                        nullable: true
                        type: integer
                      memoryManager:
                        description: How a pod's memory is assigned to NUMA nodes.
                        nullable: true
                        properties:
                          policy:
                            description: "`Static` pins the memory of pods of the Guaranteed class. The default is `None`."
                            nullable: true
                            type: string
                        type: object
                      podPidsLimit:
                        description: The most processes in a pod, from 1024 to 4194303.
                        format: int64
                        maximum: 4194303.0
                        minimum: 1024.0
                        nullable: true
                        type: integer
                      reservedResourcesConfig:
                        description: >-
                          How much CPU and memory is kept from pods for the system. GKE works these out
                          unless they are set.
                        nullable: true
                        properties:
                          cpuReservedMillicore:
                            description: The CPU to keep, in thousandths of a core.
                            format: int64
                            minimum: 1.0
                            nullable: true
                            type: integer
                          memoryReservedMib:
                            description: The memory to keep, in MiB.
                            format: int64
                            minimum: 1.0
                            nullable: true
                            type: integer
                        type: object
                      reservedSystemCpus:
                        description: The CPUs that only the system may use, such as `0-3` or `0,1`.
                        maxLength: 255
                        minLength: 1
                        nullable: true
                        type: string
                      shutdownGracePeriodCriticalPodsSeconds:
                        description: >-
                          How many of the seconds in `shutdownGracePeriodSeconds` are kept for critical
                          pods, which stop last.
                        format: int64
                        maximum: 120.0
                        minimum: 0.0
                        nullable: true
                        type: integer
                      shutdownGracePeriodSeconds:
                        description: "For Spot VMs: how many seconds pods get to stop when the node shuts down. Write 0, 30 or 120."
                        format: int64
                        minimum: 0.0
                        nullable: true
                        type: integer
                        x-kubernetes-validations:
                        - message: write 0, 30 or 120
                          rule: self == 0 || self == 30 || self == 120
                      singleProcessOomKill:
                        description: >-
                          When a container runs out of memory, kill one of its processes and not all of
                          them.
                        nullable: true
                        type: boolean
                      topologyManager:
                        description: How a pod's CPUs, memory and devices are kept on one NUMA node.
                        nullable: true
                        properties:
                          policy:
                            description: "How strictly: `none`, `best-effort`, `restricted` or `single-numa-node`."
                            nullable: true
                            type: string
                          scope:
                            description: "What is kept together: each `container`, or the whole `pod`."
                            nullable: true
                            type: string
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: imageGcLowThresholdPercent must be below imageGcHighThresholdPercent
                      rule: "(has(self.imageGcLowThresholdPercent) ? self.imageGcLowThresholdPercent : 0) < (has(self.imageGcHighThresholdPercent) ? self.imageGcHighThresholdPercent : 100)"
                    - message: "shutdownGracePeriodCriticalPodsSeconds is a part of shutdownGracePeriodSeconds: set that to as much or more"
                      rule: "!has(self.shutdownGracePeriodCriticalPodsSeconds) || self.shutdownGracePeriodCriticalPodsSeconds <= (has(self.shutdownGracePeriodSeconds) ? self.shutdownGracePeriodSeconds : 0)"
                  labels:
                    additionalProperties:
                      type: string
                    description: >-
                      Kubernetes labels for the nodes, changed in place. Labels added by others are
                      left alone.
                    nullable: true
                    type: object
                  linuxNodeConfig:
                    description: Settings of the Linux kernel and system. Changing any recreates the nodes.
                    nullable: true
                    properties:
                      accurateTimeConfig:
                        description: How the nodes keep their clocks right.
                        nullable: true
                        properties:
                          enablePtpKvmTimeSync:
                            description: Take the time from the VM's host (PTP-KVM), which is more exact than NTP.
                            nullable: true
                            type: boolean
                        type: object
                      additionalEtcHosts:
                        description: Lines to add to `/etc/hosts`.
                        items:
                          properties:
                            host:
                              description: The host's name.
                              maxLength: 255
                              minLength: 1
                              type: string
                            ip:
                              description: The host's IPv4 or IPv6 address.
                              maxLength: 255
                              minLength: 1
                              type: string
                          required:
                          - host
                          - ip
                          type: object
                        maxItems: 128
                        nullable: true
                        type: array
                      additionalEtcResolvConf:
                        description: Settings to add to `/etc/resolv.conf`.
                        items:
                          properties:
                            key:
                              description: The setting's name.
                              maxLength: 255
                              minLength: 1
                              type: string
                            value:
                              description: The setting's values.
                              items:
                                maxLength: 255
                                minLength: 1
                                type: string
                              maxItems: 32
                              nullable: true
                              type: array
                          required:
                          - key
                          type: object
                        maxItems: 32
                        nullable: true
                        type: array
                      additionalEtcSystemdResolvedConf:
                        description: Settings to add to `/etc/systemd/resolved.conf`.
                        items:
                          properties:
                            key:
                              description: The setting's name.
                              maxLength: 255
                              minLength: 1
                              type: string
                            value:
                              description: The setting's values.
                              items:
                                maxLength: 255
                                minLength: 1
                                type: string
                              maxItems: 32
                              nullable: true
                              type: array
                          required:
                          - key
                          type: object
                        maxItems: 32
                        nullable: true
                        type: array
                      cgroupMode:
                        description: The cgroup version. GKE 1.35 and later have only `CGROUP_MODE_V2`.
                        enum:
                        - CGROUP_MODE_V1
                        - CGROUP_MODE_V2
                        - null
                        nullable: true
                        type: string
                      customNodeInit:
                        description: Your own set-up, which each node runs as it starts.
                        nullable: true
                        properties:
                          initScript:
                            description: The script to run. It is kept in Cloud Storage or in Secret Manager.
                            nullable: true
                            properties:
                              args:
                                description: The script's arguments. Plans and messages never show them.
                                items:
                                  maxLength: 2048
                                  type: string
                                maxItems: 64
                                nullable: true
                                type: array
                              gcpSecretManagerSecretUri:
                                description: >-
                                  The script in Secret Manager, as
                                  `projects/PROJECT/secrets/NAME/versions/NUMBER`.
                                maxLength: 2048
                                nullable: true
                                type: string
                              gcsGeneration:
                                description: Which generation of the object in `gcsUri` to run.
                                format: int64
                                minimum: 1.0
                                nullable: true
                                type: integer
                              gcsUri:
                                description: >-
                                  The script in Cloud Storage, as `gs://BUCKET/OBJECT`. The nodes' service
                                  account must be able to read it.
                                maxLength: 2048
                                nullable: true
                                type: string
                            type: object
                            x-kubernetes-validations:
                            - message: set exactly one of gcsUri, gcpSecretManagerSecretUri
                              rule: "(has(self.gcsUri) ? 1 : 0) + (has(self.gcpSecretManagerSecretUri) ? 1 : 0) == 1"
                        type: object
                      diskIoScheduler:
                        description: How the kernel orders reads and writes on the disks.
                        nullable: true
                        properties:
                          nodeAttachedDiskIoScheduler:
                            description: The scheduler for the other disks.
                            enum:
                            - mq-deadline
                            - bfq
                            - kyber
                            - none
                            - null
                            nullable: true
                            type: string
                          nodeSystemIoScheduler:
                            description: The scheduler for the disk that the system runs from.
                            enum:
                            - mq-deadline
                            - bfq
                            - kyber
                            - none
                            - null
                            nullable: true
                            type: string
                        type: object
                      hugepages:
                        description: Memory set aside as huge pages. GKE checks that the machine type allows so much.
                        nullable: true
                        properties:
                          hugepageSize1g:
                            description: The number of 1 GiB pages, which only some machine families have.
                            format: int64
                            maximum: 2147483647.0
                            minimum: 0.0
                            nullable: true
                            type: integer
                          hugepageSize2m:
                            description: The number of 2 MiB pages.
                            format: int64
                            maximum: 2147483647.0
                            minimum: 0.0
                            nullable: true
                            type: integer
                        type: object
                      kernelOverrides:
                        description: Kernel settings that are not sysctls.
                        nullable: true
                        properties:
                          kernelCommandlineOverrides:
                            description: Protections to turn off on the kernel's command line, for speed.
                            nullable: true
                            properties:
                              initOnAlloc:
                                description: Set this to stop the kernel from zeroing the memory that it allocates.
                                enum:
                                - INIT_ON_ALLOC_OFF
                                - null
                                nullable: true
                                type: string
                              specRstackOverflow:
                                description: >-
                                  Set this to drop the guard against speculative return stack overflow on AMD
                                  CPUs.
                                enum:
                                - SPEC_RSTACK_OVERFLOW_OFF
                                - null
                                nullable: true
                                type: string
                            type: object
                          lruGen:
                            description: The multi-generation LRU, a newer way to choose which memory pages to reclaim.
                            nullable: true
                            properties:
                              enabled:
                                description: Whether the kernel uses the multi-generation LRU.
                                nullable: true
                                type: boolean
                              minTtlMs:
                                description: Pages that were used within this many milliseconds are never reclaimed.
                                format: int64
                                maximum: 2147483647.0
                                minimum: 0.0
                                nullable: true
                                type: integer
                            type: object
                        type: object
                      nodeKernelModuleLoading:
                        description: Which kernel modules the nodes may load.
                        nullable: true
                        properties:
                          policy:
                            description: Whether a module has to be signed.
                            enum:
                            - ENFORCE_SIGNED_MODULES
                            - DO_NOT_ENFORCE_SIGNED_MODULES
                            - null
                            nullable: true
                            type: string
                        type: object
                      nodeVfioConfig:
                        description: Settings of VFIO, through which programs use devices such as TPUs directly.
                        nullable: true
                        properties:
                          dmaEntryLimit:
                            description: >-
                              How many memory regions a container may map for a device, from 65535 (the
                              default) to 4194304.
                            format: int64
                            maximum: 4194304.0
                            minimum: 65535.0
                            nullable: true
                            type: integer
                        type: object
                      swapConfig:
                        description: Swap space for the nodes. They have none unless this is set.
                        nullable: true
                        properties:
                          bootDiskProfile:
                            description: Puts the swap space on the boot disk.
                            nullable: true
                            properties:
                              swapSizeGib:
                                description: The size of the swap space in GiB.
                                format: int64
                                minimum: 1.0
                                nullable: true
                                type: integer
                              swapSizePercent:
                                description: The size of the swap space as a percentage of the disk.
                                format: int64
                                maximum: 100.0
                                minimum: 1.0
                                nullable: true
                                type: integer
                            type: object
                            x-kubernetes-validations:
                            - message: set at most one of swapSizeGib, swapSizePercent
                              rule: "(has(self.swapSizeGib) ? 1 : 0) + (has(self.swapSizePercent) ? 1 : 0) <= 1"
                          dedicatedLocalSsdProfile:
                            description: Puts the swap space on local SSDs of its own.
                            nullable: true
                            properties:
                              diskCount:
                                description: How many SSDs each node gets for swap.
                                format: int64
                                maximum: 64.0
                                minimum: 1.0
                                nullable: true
                                type: integer
                            type: object
                          enabled:
                            description: Whether the nodes swap.
                            nullable: true
                            type: boolean
                          encryptionConfig:
                            description: Whether the swap space is encrypted. It is by default.
                            nullable: true
                            properties:
                              disabled:
                                description: True leaves the swap space unencrypted.
                                nullable: true
                                type: boolean
                            type: object
                          ephemeralLocalSsdProfile:
                            description: Puts the swap space on the local SSDs that hold ephemeral storage.
                            nullable: true
                            properties:
                              swapSizeGib:
                                description: The size of the swap space in GiB.
                                format: int64
                                minimum: 1.0
                                nullable: true
                                type: integer
                              swapSizePercent:
                                description: The size of the swap space as a percentage of the disk.
                                format: int64
                                maximum: 100.0
                                minimum: 1.0
                                nullable: true
                                type: integer
                            type: object
                            x-kubernetes-validations:
                            - message: set at most one of swapSizeGib, swapSizePercent
                              rule: "(has(self.swapSizeGib) ? 1 : 0) + (has(self.swapSizePercent) ? 1 : 0) <= 1"
                        type: object
                        x-kubernetes-validations:
                        - message: >-
                            set at most one of bootDiskProfile, ephemeralLocalSsdProfile,
                            dedicatedLocalSsdProfile
                          rule: "(has(self.bootDiskProfile) ? 1 : 0) + (has(self.ephemeralLocalSsdProfile) ? 1 : 0) + (has(self.dedicatedLocalSsdProfile) ? 1 : 0) <= 1"
                      sysctls:
                        additionalProperties:
                          type: string
                        description: >-
                          Kernel parameters from GKE's allowed list, with their values in quotes.
                          Parameters added by others are left alone.
                        nullable: true
                        type: object
                      timeZone:
                        description: The nodes' time zone, such as `Europe/Paris`.
                        maxLength: 64
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write the name of a time zone, such as Europe/Paris or UTC
                          rule: self.matches(r'^([a-zA-Z][-+_/a-zA-Z0-9]*)$')
                      transparentHugepageDefrag:
                        description: Whether a program waits while the kernel compacts memory to make it a huge page.
                        enum:
                        - TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS
                        - TRANSPARENT_HUGEPAGE_DEFRAG_DEFER
                        - TRANSPARENT_HUGEPAGE_DEFRAG_DEFER_WITH_MADVISE
                        - TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE
                        - TRANSPARENT_HUGEPAGE_DEFRAG_NEVER
                        - null
                        nullable: true
                        type: string
                      transparentHugepageEnabled:
                        description: "When the kernel backs memory with huge pages by itself: always, only where a program asks (`MADVISE`), or never."
                        enum:
                        - TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS
                        - TRANSPARENT_HUGEPAGE_ENABLED_MADVISE
                        - TRANSPARENT_HUGEPAGE_ENABLED_NEVER
                        - null
                        nullable: true
                        type: string
                    type: object
                  localNvmeSsdBlockConfig:
                    description: Attaches local NVMe SSDs as raw devices. Immutable.
                    properties:
                      localSsdCount:
                        description: >-
                          How many SSDs each node has. With 0 or no number, a node has as many as come
                          with its machine type.
                        format: int64
                        maximum: 64.0
                        minimum: 0.0
                        type: integer
                    type: object
                  localSsdCount:
                    description: How many local SSDs of the older SCSI sort each node has. Immutable.
                    format: int64
                    maximum: 64.0
                    minimum: 0.0
                    type: integer
                  localSsdEncryptionMode:
                    description: "Which keys encrypt the local SSDs: Google's usual ones, or keys that are lost with the VM. Immutable."
                    enum:
                    - STANDARD_ENCRYPTION
                    - EPHEMERAL_KEY_ENCRYPTION
                    type: string
                  loggingConfig:
                    description: Settings of the nodes' logging agent. Changing any may recreate the nodes.
                    nullable: true
                    properties:
                      variantConfig:
                        description: Which logging agent the nodes run.
                        nullable: true
                        properties:
                          variant:
                            description: "`MAX_THROUGHPUT` ships more logs each second than `DEFAULT`, and takes more of the node's CPU."
                            enum:
                            - DEFAULT
                            - MAX_THROUGHPUT
                            - null
                            nullable: true
                            type: string
                        type: object
                    type: object
                  machineType:
                    description: >-
                      The nodes' machine type, such as `c3-standard-22`. Changing it recreates the
                      nodes.
                    maxLength: 128
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write a machine type such as n2-standard-4
                      rule: self.matches(r'^([a-z][a-z0-9]*(-[a-z0-9]+)+)$')
                  maxRunDuration:
                    description: How long a VM may live, such as `168h`. Changing it may recreate the nodes.
                    maxLength: 32
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                  metadata:
                    additionalProperties:
                      maxLength: 32768
                      type: string
                    description: >-
                      Compute Engine metadata for the VMs. Plans and messages never show the values.
                      Immutable.
                    maxProperties: 128
                    type: object
                  minCpuPlatform:
                    description: >-
                      The oldest CPU generation that a node may get, such as `Intel Ice Lake`.
                      Immutable.
                    maxLength: 255
                    minLength: 1
                    type: string
                  nodeGroup:
                    description: The name of the sole-tenant node group that hosts the VMs. Immutable.
                    maxLength: 255
                    minLength: 1
                    type: string
                  nodeImageConfig:
                    description: >-
                      Your own node image, for an `imageType` such as `CUSTOM_CONTAINERD`. Changing
                      it recreates the nodes.
                    nullable: true
                    properties:
                      image:
                        description: The image's name.
                        maxLength: 255
                        minLength: 1
                        nullable: true
                        type: string
                      imageProject:
                        description: The project that holds the image.
                        maxLength: 255
                        minLength: 1
                        nullable: true
                        type: string
                    type: object
                  oauthScopes:
                    description: The OAuth scopes of the nodes' service account, as URLs. Immutable.
                    items:
                      type: string
                    type: array
                  preemptible:
                    description: >-
                      Use preemptible VMs, the older sort of Spot VM that lives for a day at most.
                      Immutable.
                    type: boolean
                  reservationAffinity:
                    description: Which reservations the VMs draw on. Immutable.
                    properties:
                      consumeReservationType:
                        description: >-
                          Whether the VMs use no reservation, any that fits, or the one that `key` and
                          `values` select.
                        enum:
                        - NO_RESERVATION
                        - ANY_RESERVATION
                        - ANY_RESERVATION_THEN_FAIL
                        - SPECIFIC_RESERVATION
                        type: string
                      key:
                        description: >-
                          Write `compute.googleapis.com/reservation-name` to select a reservation by its
                          name.
                        type: string
                      values:
                        description: >-
                          The reservation's name, or the path of a shared reservation or of one of its
                          blocks.
                        items:
                          type: string
                        type: array
                    required:
                    - consumeReservationType
                    type: object
                    x-kubernetes-validations:
                    - message: >-
                        set key and values if, and only if, consumeReservationType is
                        SPECIFIC_RESERVATION
                      rule: >-
                        (self.consumeReservationType == 'SPECIFIC_RESERVATION') == (has(self.key) &&
                        has(self.values))
                  resourceLabels:
                    additionalProperties:
                      maxLength: 128
                      type: string
                      x-kubernetes-validations:
                      - message: a label value is up to 63 lower-case letters, digits, underscores and hyphens
                        rule: self.matches(r'^([\p{Ll}\p{Lo}\p{N}_-]{0,63})$')
                    description: >-
                      Up to 63 cloud labels for the VMs. Labels added by others are left alone.
                      Changing any may recreate the nodes.
                    maxProperties: 64
                    nullable: true
                    type: object
                    x-kubernetes-validations:
                    - message: >-
                        a label key is up to 63 lower-case letters, digits, underscores and hyphens,
                        starting with a letter
                      rule: >-
                        self.all(key, size(key) <= 63 &&
                        key.matches(r'^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*$'))
                    - message: "the operator sets the labels hypercompute-owner and hypercompute-home itself: leave them out, and write at most 63 others"
                      rule: >-
                        size(self) < 64 && !('hypercompute-owner' in self) && !('hypercompute-home' in
                        self)
                  resourceManagerTags:
                    description: >-
                      Resource Manager tags for the VMs, which firewall policies can match. They are
                      changed in place.
                    nullable: true
                    properties:
                      tags:
                        additionalProperties:
                          maxLength: 255
                          minLength: 1
                          type: string
                        description: "Each tag's key and value, such as `tagKeys/123: tagValues/456` or `my-project/env: prod`. Tags added by others are left alone."
                        maxProperties: 50
                        nullable: true
                        type: object
                    type: object
                  sandboxConfig:
                    description: >-
                      GKE Sandbox, which isolates pods from the node's kernel. GKE adds its own label
                      and taint. Immutable.
                    properties:
                      type:
                        description: What isolates the pods.
                        enum:
                        - GVISOR
                        - MICROVM
                        type: string
                    type: object
                  secondaryBootDisks:
                    description: >-
                      Extra disks that hold container images or data from the moment a node starts.
                      Immutable.
                    items:
                      properties:
                        diskImage:
                          description: "The image that the disk is made from: a name, or `projects/PROJECT/global/images/NAME`."
                          maxLength: 255
                          minLength: 1
                          type: string
                        mode:
                          description: >-
                            Set this if the disk holds container images. Leave it out if the disk holds
                            data.
                          enum:
                          - CONTAINER_IMAGE_CACHE
                          type: string
                      required:
                      - diskImage
                      type: object
                    maxItems: 16
                    type: array
                  serviceAccount:
                    description: >-
                      The address of the account that the nodes act as. The default is the project's
                      Compute Engine account. Immutable.
                    maxLength: 255
                    minLength: 1
                    type: string
                  shieldedInstanceConfig:
                    description: Shielded VM checks on how the nodes boot. Immutable.
                    properties:
                      enableIntegrityMonitoring:
                        description: >-
                          Report a boot that differs from the node's first. It is on for a new pool
                          unless set.
                        type: boolean
                      enableSecureBoot:
                        description: Boot only software that is signed. It is off unless set.
                        type: boolean
                    type: object
                  soleTenantConfig:
                    description: Picks the VMs' sole-tenant hosts by their labels. Immutable.
                    properties:
                      minNodeCpus:
                        description: >-
                          The fewest vCPUs that a VM is sure to get on a host whose CPUs are
                          overcommitted.
                        format: int64
                        maximum: 2147483647.0
                        minimum: 1.0
                        type: integer
                      nodeAffinities:
                        description: The conditions that a host's labels have to meet.
                        items:
                          properties:
                            key:
                              description: The host's label, such as `compute.googleapis.com/node-group-name`.
                              maxLength: 255
                              minLength: 1
                              type: string
                            operator:
                              description: Whether the label must have one of `values` (`IN`) or none of them (`NOT_IN`).
                              enum:
                              - IN
                              - NOT_IN
                              type: string
                            values:
                              description: The values to compare the label with.
                              items:
                                maxLength: 255
                                minLength: 1
                                type: string
                              maxItems: 32
                              type: array
                          required:
                          - key
                          - operator
                          type: object
                        maxItems: 16
                        type: array
                    type: object
                  spot:
                    description: Use Spot VMs, which Google may end at any time. Immutable.
                    type: boolean
                  storagePools:
                    description: >-
                      The storage pools that boot disks come from, one for each zone. Changing them
                      recreates the nodes.
                    items:
                      maxLength: 255
                      type: string
                      x-kubernetes-validations:
                      - message: write projects/PROJECT/zones/ZONE/storagePools/NAME
                        rule: >-
                          self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z][a-z0-9]*/storagePools/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                    maxItems: 16
                    minItems: 1
                    nullable: true
                    type: array
                    x-kubernetes-list-type: set
                  tags:
                    description: Up to 64 network tags for firewall rules to match. They are changed in place.
                    items:
                      maxLength: 128
                      type: string
                      x-kubernetes-validations:
                      - message: >-
                          write up to 63 lower-case letters, digits and hyphens, starting with a letter
                          and not ending with a hyphen
                        rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                    maxItems: 64
                    nullable: true
                    type: array
                    x-kubernetes-list-type: set
                  taintConfig:
                    description: Which taints GKE adds by itself. They are changed in place.
                    nullable: true
                    properties:
                      architectureTaintBehavior:
                        description: "`ARM`, the default, taints Arm nodes so that only pods built for Arm land on them. `NONE` doesn't."
                        enum:
                        - NONE
                        - ARM
                        - null
                        nullable: true
                        type: string
                    type: object
                  taints:
                    description: >-
                      Up to 64 Kubernetes taints, changed in place. Taints added by others are left
                      alone.
                    items:
                      properties:
                        effect:
                          description: >-
                            What happens to pods that don't tolerate the taint. `NO_EXECUTE` evicts those
                            that are running.
                          enum:
                          - NO_SCHEDULE
                          - PREFER_NO_SCHEDULE
                          - NO_EXECUTE
                          type: string
                        key:
                          description: The key that a pod's toleration has to name.
                          maxLength: 317
                          minLength: 1
                          type: string
                        value:
                          description: The value that a pod's toleration has to match.
                          maxLength: 63
                          nullable: true
                          type: string
                      required:
                      - effect
                      - key
                      type: object
                    maxItems: 64
                    nullable: true
                    type: array
                    x-kubernetes-list-map-keys:
                    - key
                    - effect
                    x-kubernetes-list-type: map
                  windowsNodeConfig:
                    description: Settings of Windows nodes. Changing any may recreate the nodes.
                    nullable: true
                    properties:
                      osVersion:
                        description: The release of Windows Server.
                        enum:
                        - OS_VERSION_LTSC2019
                        - OS_VERSION_LTSC2022
                        - null
                        nullable: true
                        type: string
                    type: object
                  workloadMetadataConfig:
                    description: Which metadata server pods talk to. Changing it may recreate the nodes.
                    nullable: true
                    properties:
                      mode:
                        description: "`GKE_METADATA` gives pods their own identities (Workload Identity). `GCE_METADATA` lets them act as the node."
                        enum:
                        - GCE_METADATA
                        - GKE_METADATA
                        - null
                        nullable: true
                        type: string
                    type: object
                type: object
                x-kubernetes-validations:
                - message: set at most one of spot, flexStart to true
                  rule: "!(has(self.spot) && self.spot && has(self.flexStart) && self.flexStart)"
                - message: >-
                    set at most one of localNvmeSsdBlockConfig, ephemeralStorageLocalSsdConfig, or
                    divide the SSDs with ephemeralCapacityGb
                  rule: "!has(self.localNvmeSsdBlockConfig) || !has(self.ephemeralStorageLocalSsdConfig) || has(self.ephemeralStorageLocalSsdConfig.ephemeralCapacityGb)"
                - message: Windows nodes take no linuxNodeConfig
                  rule: "!has(self.linuxNodeConfig) || !has(self.imageType) || !self.imageType.upperAscii().startsWith('WINDOWS')"
                - message: "diskType and diskSizeGb describe the same disk as bootDisk: write each setting in one place"
                  rule: "!has(self.bootDisk) || !(has(self.diskType) && has(self.bootDisk.diskType) && self.diskType != self.bootDisk.diskType || has(self.diskSizeGb) && has(self.bootDisk.sizeGb) && self.diskSizeGb != self.bootDisk.sizeGb)"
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
              location:
                description: The cluster's zone or region. Immutable.
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: write a region such as us-central1, or a zone such as us-central1-a
                  rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+(-[a-z])?)$')
                - message: "location is immutable: create another object instead"
                  rule: self == oldSelf
              locations:
                description: >-
                  Up to 16 zones to have nodes in, AI zones included. The default is the
                  cluster's zones. Removing a zone deletes its nodes.
                items:
                  maxLength: 64
                  type: string
                  x-kubernetes-validations:
                  - message: write a zone such as us-central1-a, or an AI zone such as us-central1-ai1a
                    rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+-[a-z][a-z0-9]*)$')
                maxItems: 16
                minItems: 1
                nullable: true
                type: array
                x-kubernetes-list-type: set
              maintenancePolicy:
                description: >-
                  When GKE may not upgrade the nodes by itself. Changing it may recreate the
                  nodes.
                nullable: true
                properties:
                  exclusionUntilEndOfSupport:
                    description: >-
                      Holds back automatic upgrades of the nodes until their version is no longer
                      supported.
                    nullable: true
                    properties:
                      enabled:
                        description: Whether this feature is on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                type: object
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
              management:
                description: Whether GKE repairs and upgrades the nodes by itself.
                nullable: true
                properties:
                  autoRepair:
                    description: Recreate nodes that stay unhealthy. It is on for a new pool unless set.
                    nullable: true
                    type: boolean
                  autoUpgrade:
                    description: >-
                      Upgrade the nodes to follow the control plane. It is on for a new pool unless
                      set, and a release channel demands it.
                    nullable: true
                    type: boolean
                type: object
              maxPodsConstraint:
                description: >-
                  A limit on each node's pods, which also sets how many addresses a node takes.
                  Immutable.
                properties:
                  maxPodsPerNode:
                    description: The most pods on one node.
                    format: int64
                    minimum: 1.0
                    type: integer
                type: object
              mode:
                default: Manage
                description: "`Manage` makes the cloud match this object. `Observe` only reports what would change, in `status.plan`, and never writes to the cloud."
                enum:
                - Manage
                - Observe
                type: string
              networkConfig:
                description: The networks of the nodes and their pods.
                nullable: true
                properties:
                  acceleratorNetworkProfile:
                    description: "`auto` has GKE make and attach the extra networks that the machine type's GPUs or TPUs need. Immutable."
                    maxLength: 255
                    minLength: 1
                    type: string
                  additionalNodeNetworkConfigs:
                    description: >-
                      More network interfaces for each node, in order, such as those for traffic
                      between GPUs. Immutable.
                    items:
                      properties:
                        network:
                          description: >-
                            The interface's VPC network, by name or path. For a Shared VPC, write its path
                            in the host project.
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: write a name such as default, or projects/PROJECT/global/networks/NAME
                            rule: >-
                              self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        subnetwork:
                          description: The interface's subnetwork. A short name is in the same project as the network.
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: >-
                              write a name such as default, or
                              projects/PROJECT/regions/REGION/subnetworks/NAME
                            rule: >-
                              self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/regions/[a-z]+-[a-z]+[0-9]+/subnetworks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                      type: object
                    maxItems: 16
                    type: array
                  additionalPodNetworkConfigs:
                    description: More networks that pods can join. Immutable.
                    items:
                      properties:
                        maxPodsPerNode:
                          description: A limit on how many of a node's pods join this network.
                          properties:
                            maxPodsPerNode:
                              description: The most pods on one node.
                              format: int64
                              minimum: 1.0
                              type: integer
                          type: object
                        networkAttachment:
                          description: >-
                            A Private Service Connect network attachment that pods join, in place of a
                            subnetwork.
                          maxLength: 255
                          minLength: 1
                          type: string
                        secondaryPodRange:
                          description: The name of the subnetwork's secondary range that pods get their addresses from.
                          maxLength: 128
                          type: string
                          x-kubernetes-validations:
                          - message: >-
                              write up to 63 lower-case letters, digits and hyphens, starting with a letter
                              and not ending with a hyphen
                            rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        subnetwork:
                          description: A subnetwork that the nodes have an interface in.
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: >-
                              write a name such as default, or
                              projects/PROJECT/regions/REGION/subnetworks/NAME
                            rule: >-
                              self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/regions/[a-z]+-[a-z]+[0-9]+/subnetworks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                      type: object
                      x-kubernetes-validations:
                      - message: set networkAttachment, or subnetwork and secondaryPodRange, not both
                        rule: "!has(self.networkAttachment) || !(has(self.subnetwork) || has(self.secondaryPodRange))"
                    maxItems: 35
                    type: array
                  createPodRange:
                    description: Have GKE make a new range of pod addresses for this pool. Immutable.
                    type: boolean
                  datapathProvider:
                    description: >-
                      What routes pods' traffic. `ADVANCED_DATAPATH` is Dataplane V2. Changing it may
                      recreate the nodes.
                    enum:
                    - LEGACY_DATAPATH
                    - ADVANCED_DATAPATH
                    - MIGRATE_TO_ADVANCED_DATAPATH
                    - MIGRATE_TO_LEGACY_DATAPATH
                    - null
                    nullable: true
                    type: string
                  enablePrivateNodes:
                    description: >-
                      Give the nodes no external addresses. The cluster decides unless this is set.
                      Changing it may recreate the nodes.
                    nullable: true
                    type: boolean
                  network:
                    description: >-
                      The nodes' VPC network, by name or path. For a Shared VPC, write its path in
                      the host project. Immutable.
                    maxLength: 255
                    type: string
                    x-kubernetes-validations:
                    - message: write a name such as default, or projects/PROJECT/global/networks/NAME
                      rule: >-
                        self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                  networkPerformanceConfig:
                    description: The nodes' outgoing bandwidth. Changing it may recreate the nodes.
                    nullable: true
                    properties:
                      totalEgressBandwidthTier:
                        description: "`TIER_1` raises the bandwidth of large machine types. It needs `config.gvnic`."
                        enum:
                        - TIER_1
                        - null
                        nullable: true
                        type: string
                    type: object
                  podCidrOverprovisionConfig:
                    description: >-
                      Whether each node gets twice as many pod addresses as it can have pods.
                      Immutable.
                    properties:
                      disable:
                        description: True saves addresses, by giving each node no spare ones.
                        type: boolean
                    type: object
                  podIpv4CidrBlock:
                    description: "With `createPodRange`: the new range, such as `10.96.0.0/14`, or only its size, such as `/14`. Immutable."
                    maxLength: 18
                    type: string
                    x-kubernetes-validations:
                    - message: write an IPv4 range such as 10.96.0.0/14, or only its size, such as /14
                      rule: self.matches(r'^((([0-9]{1,3}[.]){3}[0-9]{1,3})?/[0-9]{1,2})$')
                  podRange:
                    description: >-
                      The name of the subnetwork's secondary range that pods get their addresses
                      from. Immutable.
                    maxLength: 128
                    type: string
                    x-kubernetes-validations:
                    - message: >-
                        write up to 63 lower-case letters, digits and hyphens, starting with a letter
                        and not ending with a hyphen
                      rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                  subnetwork:
                    description: >-
                      Which of the cluster's subnetworks the nodes are in. A short name is in the
                      same project as the network. Immutable.
                    maxLength: 255
                    type: string
                    x-kubernetes-validations:
                    - message: >-
                        write a name such as default, or
                        projects/PROJECT/regions/REGION/subnetworks/NAME
                      rule: >-
                        self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/regions/[a-z]+-[a-z]+[0-9]+/subnetworks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                type: object
              nodeCount:
                description: >-
                  The number of nodes in each zone. Lowering it evicts pods. While autoscaling is
                  on, it is only the size at creation. Without it, a pool is created with the
                  autoscaler's minimum, or else the size it last had, or else no nodes.
                format: int64
                maximum: 100000.0
                minimum: 0.0
                nullable: true
                type: integer
              nodeDrainConfig:
                description: How patient GKE is when it drains a node. Changing it may recreate the nodes.
                nullable: true
                properties:
                  graceTerminationDuration:
                    description: How long an evicted pod gets to stop, such as `10m`.
                    maxLength: 32
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                  pdbTimeoutDuration:
                    description: >-
                      How long a drain waits for PodDisruptionBudgets to allow an eviction, such as
                      `1h`.
                    maxLength: 32
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                  respectPdbDuringNodePoolDeletion:
                    description: Wait for PodDisruptionBudgets when the whole pool is deleted, too.
                    nullable: true
                    type: boolean
                type: object
              paused:
                default: false
                description: >-
                  While true, the operator makes no cloud call for this object, or for any object
                  that is part of it.
                type: boolean
              placementPolicy:
                description: How close the nodes are to one another. Immutable.
                properties:
                  policyName:
                    description: >-
                      The name of a Compute Engine placement or workload policy to follow, in the
                      same project and region.
                    maxLength: 128
                    type: string
                    x-kubernetes-validations:
                    - message: >-
                        write up to 63 lower-case letters, digits and hyphens, starting with a letter
                        and not ending with a hyphen
                      rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                  tpuTopology:
                    description: "For a TPU slice: how its chips are arranged, such as `2x2x4`."
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: write two or three numbers joined by x, such as 1x72 or 2x2x4
                      rule: self.matches(r'^([1-9][0-9]*x[1-9][0-9]*(x[1-9][0-9]*)?)$')
                  type:
                    description: "`COMPACT` packs the nodes together for low latency."
                    enum:
                    - COMPACT
                    type: string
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
              queuedProvisioning:
                description: >-
                  Get nodes only through ProvisioningRequests, which wait until all their nodes
                  can start together. Changing it may recreate the nodes.
                nullable: true
                properties:
                  enabled:
                    description: Whether this feature is on.
                    type: boolean
                required:
                - enabled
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
              upgradeSettings:
                description: >-
                  How GKE replaces the nodes, in an upgrade or for a new image type. For most
                  other changes it uses surge, even in a blue-green pool.
                nullable: true
                properties:
                  blueGreenSettings:
                    description: The pace of a `BLUE_GREEN` replacement.
                    nullable: true
                    properties:
                      autoscaledRolloutPolicy:
                        description: >-
                          Lets pods finish on the old nodes, while the autoscaler adds new nodes as they
                          are needed.
                        nullable: true
                        properties:
                          waitForDrainDuration:
                            description: >-
                              How long pods get to finish before the old nodes are drained, up to `168h`. The
                              default is `72h`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                              rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                            - message: write a duration of up to 168h
                              rule: duration(self) <= duration('168h')
                        type: object
                      nodePoolSoakDuration:
                        description: How long the old nodes are kept once all are drained, such as `1h`.
                        maxLength: 32
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                          rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                      standardRolloutPolicy:
                        description: Drains the old nodes in batches.
                        nullable: true
                        properties:
                          batchNodeCount:
                            description: How many nodes are in a batch.
                            format: int64
                            maximum: 100000.0
                            minimum: 1.0
                            nullable: true
                            type: integer
                          batchPercentage:
                            description: "What share of the nodes is in a batch, as a fraction: 0.25 is a quarter."
                            format: double
                            maximum: 1.0
                            minimum: 0.0
                            nullable: true
                            type: number
                          batchSoakDuration:
                            description: The pause after each batch, such as `5m`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                              rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                        type: object
                        x-kubernetes-validations:
                        - message: set at most one of batchNodeCount, batchPercentage
                          rule: "(has(self.batchNodeCount) ? 1 : 0) + (has(self.batchPercentage) ? 1 : 0) <= 1"
                    type: object
                    x-kubernetes-validations:
                    - message: set at most one of standardRolloutPolicy, autoscaledRolloutPolicy
                      rule: "(has(self.standardRolloutPolicy) ? 1 : 0) + (has(self.autoscaledRolloutPolicy) ? 1 : 0) <= 1"
                  maxSurge:
                    description: >-
                      How many extra nodes each zone may have while nodes are replaced. With 0, set
                      `maxUnavailable` to 1 or more.
                    format: int64
                    maximum: 1000.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                  maxUnavailable:
                    description: How many nodes each zone may lack while nodes are replaced.
                    format: int64
                    maximum: 1000.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                  strategy:
                    description: "`SURGE` (the default) replaces a few nodes at a time, `BLUE_GREEN` builds a second set first, and `SHORT_LIVED` lets flex-start nodes run out."
                    enum:
                    - SURGE
                    - BLUE_GREEN
                    - SHORT_LIVED
                    - null
                    nullable: true
                    type: string
                type: object
                x-kubernetes-validations:
                - message: maxSurge and maxUnavailable go with the strategy SURGE
                  rule: "(has(self.strategy) && self.strategy != 'SURGE') ? !has(self.maxSurge) && !has(self.maxUnavailable) : true"
                - message: blueGreenSettings goes with the strategy BLUE_GREEN
                  rule: "!has(self.blueGreenSettings) || (has(self.strategy) && self.strategy == 'BLUE_GREEN')"
              version:
                description: >-
                  The lowest Kubernetes version for the nodes, such as `"1.33"`. An older pool is
                  upgraded, which recreates its nodes. A pool that GKE has upgraded further is
                  left as it is. `latest`, and `"-"` for the control plane's, choose only the version
                  of a new pool.
                maxLength: 64
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: >-
                    write a version in quotes, such as "1.33", "1.33.5" or "1.33.5-gke.1200", or
                    else latest or "-"
                  rule: self.matches(r'^([0-9]+[.][0-9]+([.][0-9]+(-gke[.][0-9]+)?)?|latest|-)$')
            required:
            - cluster
            - location
            - project
            type: object
            x-kubernetes-validations:
            - message: "the autoscaler sets the size of this pool: change its limits, or set autoscaling.enabled to false"
              rule: "!has(self.nodeCount) || !has(self.autoscaling) || !self.autoscaling.enabled || (has(oldSelf.nodeCount) && oldSelf.nodeCount == self.nodeCount)"
            - message: locations must be zones of the cluster's region
              rule: "!has(self.locations) || self.locations.all(zone, zone.startsWith(self.location.find('^[a-z]+-[a-z]+[0-9]+') + '-'))"
            - message: "latest and - choose only a new pool's version: to upgrade this one, write the version's number"
              rule: "!has(self.version) || !(self.version in ['latest', '-']) || (has(oldSelf.version) && self.version == oldSelf.version)"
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
              effectiveCgroupMode:
                description: The cgroup version that the nodes use.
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
              firstNodeCount:
                description: >-
                  The `spec.nodeCount` that the spec had while an autoscaler set the size. The
                  operator doesn't shrink the pool to it, so the pool keeps its size when the
                  autoscaler is turned off.
                format: int64
                minimum: 0.0
                type: integer
              gpus:
                description: >-
                  How many GPUs the pool's nodes have. Absent if there are none, or the operator
                  can't tell.
                format: int64
                minimum: 0.0
                type: integer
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
              instanceGroupUrls:
                description: The Compute Engine instance groups that hold the nodes, up to 32.
                items:
                  type: string
                type: array
              lastCheck:
                description: "The operator's own bookkeeping: the last value of the annotation `hypercompute.dev/check-now` that the operator acted on."
                type: string
              lastNodeCount:
                description: >-
                  The size for each zone that the operator last saw or set. If the pool vanishes
                  and the spec gives no size, the pool is created again with this one. It doesn't
                  follow an autoscaler.
                format: int64
                minimum: 0.0
                type: integer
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
              locations:
                description: The zones that the pool has nodes in.
                items:
                  type: string
                type: array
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
              mostAsked:
                additionalProperties:
                  format: int64
                  minimum: 0.0
                  type: integer
                description: "The operator's own bookkeeping: for `nodeCount` and the autoscaler's maximums, the most that the spec has asked for since the pool last matched it. If the pool has more, someone else has raised it, and lowering it needs approval."
                type: object
                x-kubernetes-map-type: atomic
              nodeCount:
                description: >-
                  The size for each zone, while `spec.nodeCount` sets it. If the instance groups
                  can't be read, it is what the operator last set.
                format: int64
                minimum: 0.0
                type: integer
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
              requestedNodeCount:
                description: The size that was last asked for, until GKE has confirmed it.
                format: int64
                minimum: 0.0
                type: integer
              state:
                description: The pool's state according to GKE, such as `RUNNING`.
                type: string
              tenure:
                description: "Whether this object owns its cloud resource or entry yet. `Creating`: the operator has asked Google to create it. `Adopting`: it existed already, and disruptive changes need approval until the object is first Ready. `Established`: the object owns it. Absent: the object owns nothing in the cloud."
                enum:
                - Creating
                - Adopting
                - Established
                type: string
              tpuChips:
                description: The same for TPU chips.
                format: int64
                minimum: 0.0
                type: integer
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
                description: The Kubernetes version that the nodes run.
                type: string
              written:
                description: "The operator's own bookkeeping: digests of changes that Google reported as done but doesn't show. The operator does not send these changes again."
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        title: GkeNodePool
        type: object
        x-kubernetes-validations:
        - message: >-
            the ID in the cloud (spec.resourceId, or else metadata.name) must be up to 40
            lower-case letters, digits and hyphens, starting with a letter and not ending with
            a hyphen; rename the object or set spec.resourceId
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$')"
        - fieldPath: .spec.config.accelerators
          message: "the number, type and partition size of the GPUs are immutable: keep them as they were, or create another pool"
          rule: "((((has(self.spec.config) && has(self.spec.config.accelerators)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.accelerators)) && self.spec.config.accelerators == oldSelf.spec.config.accelerators : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.accelerators))) || ([(has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])] == [(has(oldSelf.spec.config) && has(oldSelf.spec.config.accelerators) ? oldSelf.spec.config.accelerators : [])] || size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) == size((has(oldSelf.spec.config) && has(oldSelf.spec.config.accelerators) ? oldSelf.spec.config.accelerators : [])) && size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) <= 32 && [0,1,2,3,4,5,6,7].all(i2, i2 >= size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) || [0,1,2,3,4,5,6,7].exists(j2, j2 < size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) && (self.spec.config.accelerators[i2].acceleratorCount == oldSelf.spec.config.accelerators[j2].acceleratorCount && self.spec.config.accelerators[i2].acceleratorType == oldSelf.spec.config.accelerators[j2].acceleratorType && [(has(self.spec.config.accelerators[i2].gpuPartitionSize) ? self.spec.config.accelerators[i2].gpuPartitionSize : '')] == [(has(oldSelf.spec.config.accelerators[j2].gpuPartitionSize) ? oldSelf.spec.config.accelerators[j2].gpuPartitionSize : '')]))) && [0,1,2,3,4,5,6,7].all(i2, i2 >= size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) || [0,1,2,3,4,5,6,7].exists(j2, j2 < size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) && (self.spec.config.accelerators[j2].acceleratorCount == oldSelf.spec.config.accelerators[i2].acceleratorCount && self.spec.config.accelerators[j2].acceleratorType == oldSelf.spec.config.accelerators[i2].acceleratorType && [(has(self.spec.config.accelerators[j2].gpuPartitionSize) ? self.spec.config.accelerators[j2].gpuPartitionSize : '')] == [(has(oldSelf.spec.config.accelerators[i2].gpuPartitionSize) ? oldSelf.spec.config.accelerators[i2].gpuPartitionSize : '')])))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.resourceId
          message: "resourceId is immutable: create another object instead"
          rule: "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name) == (has(oldSelf.spec.resourceId) ? oldSelf.spec.resourceId : self.metadata.name)"
        - fieldPath: .spec.bestEffortProvisioning
          message: "bestEffortProvisioning is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.bestEffortProvisioning)) ? (has(oldSelf.spec.bestEffortProvisioning)) && self.spec.bestEffortProvisioning == oldSelf.spec.bestEffortProvisioning : !(has(oldSelf.spec.bestEffortProvisioning))) || ((has(self.spec.bestEffortProvisioning) && has(self.spec.bestEffortProvisioning.enabled) ? self.spec.bestEffortProvisioning.enabled : false) == (has(oldSelf.spec.bestEffortProvisioning) && has(oldSelf.spec.bestEffortProvisioning.enabled) ? oldSelf.spec.bestEffortProvisioning.enabled : false) && (has(self.spec.bestEffortProvisioning) && has(self.spec.bestEffortProvisioning.minProvisionNodes) ? self.spec.bestEffortProvisioning.minProvisionNodes : 0) == (has(oldSelf.spec.bestEffortProvisioning) && has(oldSelf.spec.bestEffortProvisioning.minProvisionNodes) ? oldSelf.spec.bestEffortProvisioning.minProvisionNodes : 0))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.placementPolicy
          message: "placementPolicy is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.placementPolicy)) ? (has(oldSelf.spec.placementPolicy)) && self.spec.placementPolicy == oldSelf.spec.placementPolicy : !(has(oldSelf.spec.placementPolicy))) || ((has(self.spec.placementPolicy) && has(self.spec.placementPolicy.policyName) ? self.spec.placementPolicy.policyName : '') == (has(oldSelf.spec.placementPolicy) && has(oldSelf.spec.placementPolicy.policyName) ? oldSelf.spec.placementPolicy.policyName : '') && (has(self.spec.placementPolicy) && has(self.spec.placementPolicy.tpuTopology) ? self.spec.placementPolicy.tpuTopology : '') == (has(oldSelf.spec.placementPolicy) && has(oldSelf.spec.placementPolicy.tpuTopology) ? oldSelf.spec.placementPolicy.tpuTopology : '') && (has(self.spec.placementPolicy) && has(self.spec.placementPolicy.type) ? self.spec.placementPolicy.type : '') == (has(oldSelf.spec.placementPolicy) && has(oldSelf.spec.placementPolicy.type) ? oldSelf.spec.placementPolicy.type : ''))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.maxPodsConstraint
          message: "maxPodsConstraint is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.maxPodsConstraint)) ? (has(oldSelf.spec.maxPodsConstraint)) && self.spec.maxPodsConstraint == oldSelf.spec.maxPodsConstraint : !(has(oldSelf.spec.maxPodsConstraint))) || ((has(self.spec.maxPodsConstraint) && has(self.spec.maxPodsConstraint.maxPodsPerNode) ? self.spec.maxPodsConstraint.maxPodsPerNode : 0) == (has(oldSelf.spec.maxPodsConstraint) && has(oldSelf.spec.maxPodsConstraint.maxPodsPerNode) ? oldSelf.spec.maxPodsConstraint.maxPodsPerNode : 0))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.network
          message: "networkConfig.network is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.networkConfig) && has(self.spec.networkConfig.network) ? self.spec.networkConfig.network : '').replace('projects/' + self.spec.project + '/global/networks/', '') == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.network) ? oldSelf.spec.networkConfig.network : '').replace('projects/' + oldSelf.spec.project + '/global/networks/', '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.subnetwork
          message: "networkConfig.subnetwork is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.networkConfig) && has(self.spec.networkConfig.subnetwork) ? self.spec.networkConfig.subnetwork : '').replace(((has(self.spec.networkConfig) && has(self.spec.networkConfig.network) ? self.spec.networkConfig.network : '') + ' projects/' + self.spec.project).find('projects/[^/]+') + '/regions/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '') == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.subnetwork) ? oldSelf.spec.networkConfig.subnetwork : '').replace(((has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.network) ? oldSelf.spec.networkConfig.network : '') + ' projects/' + oldSelf.spec.project).find('projects/[^/]+') + '/regions/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.acceleratorNetworkProfile
          message: "networkConfig.acceleratorNetworkProfile is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.networkConfig) && has(self.spec.networkConfig.acceleratorNetworkProfile) ? self.spec.networkConfig.acceleratorNetworkProfile : '') == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.acceleratorNetworkProfile) ? oldSelf.spec.networkConfig.acceleratorNetworkProfile : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.additionalNodeNetworkConfigs
          message: "networkConfig.additionalNodeNetworkConfigs is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.networkConfig) && has(self.spec.networkConfig.additionalNodeNetworkConfigs)) ? (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.additionalNodeNetworkConfigs)) && self.spec.networkConfig.additionalNodeNetworkConfigs == oldSelf.spec.networkConfig.additionalNodeNetworkConfigs : !(has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.additionalNodeNetworkConfigs))) || (size((has(self.spec.networkConfig) && has(self.spec.networkConfig.additionalNodeNetworkConfigs) ? self.spec.networkConfig.additionalNodeNetworkConfigs : [])) == size((has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.additionalNodeNetworkConfigs) ? oldSelf.spec.networkConfig.additionalNodeNetworkConfigs : [])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i2, i2 >= size((has(self.spec.networkConfig) && has(self.spec.networkConfig.additionalNodeNetworkConfigs) ? self.spec.networkConfig.additionalNodeNetworkConfigs : [])) || self.spec.networkConfig.additionalNodeNetworkConfigs[i2] == oldSelf.spec.networkConfig.additionalNodeNetworkConfigs[i2] || ((has(self.spec.networkConfig.additionalNodeNetworkConfigs[i2].network) ? self.spec.networkConfig.additionalNodeNetworkConfigs[i2].network : '').replace('projects/' + self.spec.project + '/global/networks/', '') == (has(oldSelf.spec.networkConfig.additionalNodeNetworkConfigs[i2].network) ? oldSelf.spec.networkConfig.additionalNodeNetworkConfigs[i2].network : '').replace('projects/' + oldSelf.spec.project + '/global/networks/', '') && (has(self.spec.networkConfig.additionalNodeNetworkConfigs[i2].subnetwork) ? self.spec.networkConfig.additionalNodeNetworkConfigs[i2].subnetwork : '').replace(((has(self.spec.networkConfig.additionalNodeNetworkConfigs[i2].network) ? self.spec.networkConfig.additionalNodeNetworkConfigs[i2].network : '') + ' projects/' + self.spec.project).find('projects/[^/]+') + '/regions/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '') == (has(oldSelf.spec.networkConfig.additionalNodeNetworkConfigs[i2].subnetwork) ? oldSelf.spec.networkConfig.additionalNodeNetworkConfigs[i2].subnetwork : '').replace(((has(oldSelf.spec.networkConfig.additionalNodeNetworkConfigs[i2].network) ? oldSelf.spec.networkConfig.additionalNodeNetworkConfigs[i2].network : '') + ' projects/' + oldSelf.spec.project).find('projects/[^/]+') + '/regions/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', ''))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.additionalPodNetworkConfigs
          message: "networkConfig.additionalPodNetworkConfigs is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.networkConfig) && has(self.spec.networkConfig.additionalPodNetworkConfigs)) ? (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.additionalPodNetworkConfigs)) && self.spec.networkConfig.additionalPodNetworkConfigs == oldSelf.spec.networkConfig.additionalPodNetworkConfigs : !(has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.additionalPodNetworkConfigs))) || (size((has(self.spec.networkConfig) && has(self.spec.networkConfig.additionalPodNetworkConfigs) ? self.spec.networkConfig.additionalPodNetworkConfigs : [])) == size((has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.additionalPodNetworkConfigs) ? oldSelf.spec.networkConfig.additionalPodNetworkConfigs : [])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34].all(i2, i2 >= size((has(self.spec.networkConfig) && has(self.spec.networkConfig.additionalPodNetworkConfigs) ? self.spec.networkConfig.additionalPodNetworkConfigs : [])) || self.spec.networkConfig.additionalPodNetworkConfigs[i2] == oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2] || (((has(self.spec.networkConfig.additionalPodNetworkConfigs[i2].maxPodsPerNode) && has(self.spec.networkConfig.additionalPodNetworkConfigs[i2].maxPodsPerNode.maxPodsPerNode) ? self.spec.networkConfig.additionalPodNetworkConfigs[i2].maxPodsPerNode.maxPodsPerNode : 0) == (has(oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2].maxPodsPerNode) && has(oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2].maxPodsPerNode.maxPodsPerNode) ? oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2].maxPodsPerNode.maxPodsPerNode : 0)) && (has(self.spec.networkConfig.additionalPodNetworkConfigs[i2].networkAttachment) ? self.spec.networkConfig.additionalPodNetworkConfigs[i2].networkAttachment : '') == (has(oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2].networkAttachment) ? oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2].networkAttachment : '') && (has(self.spec.networkConfig.additionalPodNetworkConfigs[i2].secondaryPodRange) ? self.spec.networkConfig.additionalPodNetworkConfigs[i2].secondaryPodRange : '') == (has(oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2].secondaryPodRange) ? oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2].secondaryPodRange : '') && (has(self.spec.networkConfig.additionalPodNetworkConfigs[i2].subnetwork) ? self.spec.networkConfig.additionalPodNetworkConfigs[i2].subnetwork : '').replace(('' + ' projects/' + self.spec.project).find('projects/[^/]+') + '/regions/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '') == (has(oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2].subnetwork) ? oldSelf.spec.networkConfig.additionalPodNetworkConfigs[i2].subnetwork : '').replace(('' + ' projects/' + oldSelf.spec.project).find('projects/[^/]+') + '/regions/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', ''))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.createPodRange
          message: "networkConfig.createPodRange is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.networkConfig) && has(self.spec.networkConfig.createPodRange) ? self.spec.networkConfig.createPodRange : false) == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.createPodRange) ? oldSelf.spec.networkConfig.createPodRange : false)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.podRange
          message: "networkConfig.podRange is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.networkConfig) && has(self.spec.networkConfig.podRange) ? self.spec.networkConfig.podRange : '') == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.podRange) ? oldSelf.spec.networkConfig.podRange : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.podIpv4CidrBlock
          message: "networkConfig.podIpv4CidrBlock is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.networkConfig) && has(self.spec.networkConfig.podIpv4CidrBlock) ? self.spec.networkConfig.podIpv4CidrBlock : '') == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.podIpv4CidrBlock) ? oldSelf.spec.networkConfig.podIpv4CidrBlock : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.networkConfig.podCidrOverprovisionConfig
          message: "networkConfig.podCidrOverprovisionConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.networkConfig) && has(self.spec.networkConfig.podCidrOverprovisionConfig)) ? (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.podCidrOverprovisionConfig)) && self.spec.networkConfig.podCidrOverprovisionConfig == oldSelf.spec.networkConfig.podCidrOverprovisionConfig : !(has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.podCidrOverprovisionConfig))) || ((has(self.spec.networkConfig) && has(self.spec.networkConfig.podCidrOverprovisionConfig)) == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.podCidrOverprovisionConfig)) && (has(self.spec.networkConfig) && has(self.spec.networkConfig.podCidrOverprovisionConfig) && has(self.spec.networkConfig.podCidrOverprovisionConfig.disable) ? self.spec.networkConfig.podCidrOverprovisionConfig.disable : false) == (has(oldSelf.spec.networkConfig) && has(oldSelf.spec.networkConfig.podCidrOverprovisionConfig) && has(oldSelf.spec.networkConfig.podCidrOverprovisionConfig.disable) ? oldSelf.spec.networkConfig.podCidrOverprovisionConfig.disable : false))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.minCpuPlatform
          message: "config.minCpuPlatform is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.minCpuPlatform) ? self.spec.config.minCpuPlatform : '') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.minCpuPlatform) ? oldSelf.spec.config.minCpuPlatform : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.advancedMachineFeatures
          message: "config.advancedMachineFeatures is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.advancedMachineFeatures)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.advancedMachineFeatures)) && self.spec.config.advancedMachineFeatures == oldSelf.spec.config.advancedMachineFeatures : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.advancedMachineFeatures))) || ((has(self.spec.config) && has(self.spec.config.advancedMachineFeatures) && has(self.spec.config.advancedMachineFeatures.enableNestedVirtualization) ? self.spec.config.advancedMachineFeatures.enableNestedVirtualization : false) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.advancedMachineFeatures) && has(oldSelf.spec.config.advancedMachineFeatures.enableNestedVirtualization) ? oldSelf.spec.config.advancedMachineFeatures.enableNestedVirtualization : false) && (has(self.spec.config) && has(self.spec.config.advancedMachineFeatures) && has(self.spec.config.advancedMachineFeatures.performanceMonitoringUnit) ? self.spec.config.advancedMachineFeatures.performanceMonitoringUnit : '') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.advancedMachineFeatures) && has(oldSelf.spec.config.advancedMachineFeatures.performanceMonitoringUnit) ? oldSelf.spec.config.advancedMachineFeatures.performanceMonitoringUnit : '') && (has(self.spec.config) && has(self.spec.config.advancedMachineFeatures) && has(self.spec.config.advancedMachineFeatures.threadsPerCore) ? self.spec.config.advancedMachineFeatures.threadsPerCore : 0) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.advancedMachineFeatures) && has(oldSelf.spec.config.advancedMachineFeatures.threadsPerCore) ? oldSelf.spec.config.advancedMachineFeatures.threadsPerCore : 0))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.gpuDirectConfig
          message: "config.gpuDirectConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.gpuDirectConfig)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.gpuDirectConfig)) && self.spec.config.gpuDirectConfig == oldSelf.spec.config.gpuDirectConfig : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.gpuDirectConfig))) || ((has(self.spec.config) && has(self.spec.config.gpuDirectConfig) && has(self.spec.config.gpuDirectConfig.gpuDirectStrategy) ? self.spec.config.gpuDirectConfig.gpuDirectStrategy : '') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.gpuDirectConfig) && has(oldSelf.spec.config.gpuDirectConfig.gpuDirectStrategy) ? oldSelf.spec.config.gpuDirectConfig.gpuDirectStrategy : ''))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.spot
          message: "config.spot is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.spot) ? self.spec.config.spot : false) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.spot) ? oldSelf.spec.config.spot : false)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.preemptible
          message: "config.preemptible is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.preemptible) ? self.spec.config.preemptible : false) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.preemptible) ? oldSelf.spec.config.preemptible : false)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.reservationAffinity
          message: "config.reservationAffinity is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.reservationAffinity)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity)) && self.spec.config.reservationAffinity == oldSelf.spec.config.reservationAffinity : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity))) || ((has(self.spec.config) && has(self.spec.config.reservationAffinity) ? self.spec.config.reservationAffinity.consumeReservationType : 'ANY_RESERVATION') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity) ? oldSelf.spec.config.reservationAffinity.consumeReservationType : 'ANY_RESERVATION') && [(has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.key) ? self.spec.config.reservationAffinity.key : '')] == [(has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity) && has(oldSelf.spec.config.reservationAffinity.key) ? oldSelf.spec.config.reservationAffinity.key : '')] && ([(has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])] == [(has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity) && has(oldSelf.spec.config.reservationAffinity.values) ? oldSelf.spec.config.reservationAffinity.values : [])] || size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) == size((has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity) && has(oldSelf.spec.config.reservationAffinity.values) ? oldSelf.spec.config.reservationAffinity.values : [])) && size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) && [self.spec.config.reservationAffinity.values[i3]] == [oldSelf.spec.config.reservationAffinity.values[j3]])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) && [self.spec.config.reservationAffinity.values[j3]] == [oldSelf.spec.config.reservationAffinity.values[i3]]))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.nodeGroup
          message: "config.nodeGroup is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.nodeGroup) ? self.spec.config.nodeGroup : '') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.nodeGroup) ? oldSelf.spec.config.nodeGroup : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.soleTenantConfig
          message: "config.soleTenantConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.soleTenantConfig)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.soleTenantConfig)) && self.spec.config.soleTenantConfig == oldSelf.spec.config.soleTenantConfig : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.soleTenantConfig))) || ((has(self.spec.config) && has(self.spec.config.soleTenantConfig) && has(self.spec.config.soleTenantConfig.minNodeCpus) ? self.spec.config.soleTenantConfig.minNodeCpus : 0) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.soleTenantConfig) && has(oldSelf.spec.config.soleTenantConfig.minNodeCpus) ? oldSelf.spec.config.soleTenantConfig.minNodeCpus : 0) && (size((has(self.spec.config) && has(self.spec.config.soleTenantConfig) && has(self.spec.config.soleTenantConfig.nodeAffinities) ? self.spec.config.soleTenantConfig.nodeAffinities : [])) == size((has(oldSelf.spec.config) && has(oldSelf.spec.config.soleTenantConfig) && has(oldSelf.spec.config.soleTenantConfig.nodeAffinities) ? oldSelf.spec.config.soleTenantConfig.nodeAffinities : [])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i3, i3 >= size((has(self.spec.config) && has(self.spec.config.soleTenantConfig) && has(self.spec.config.soleTenantConfig.nodeAffinities) ? self.spec.config.soleTenantConfig.nodeAffinities : [])) || self.spec.config.soleTenantConfig.nodeAffinities[i3] == oldSelf.spec.config.soleTenantConfig.nodeAffinities[i3] || (self.spec.config.soleTenantConfig.nodeAffinities[i3].key == oldSelf.spec.config.soleTenantConfig.nodeAffinities[i3].key && self.spec.config.soleTenantConfig.nodeAffinities[i3].operator == oldSelf.spec.config.soleTenantConfig.nodeAffinities[i3].operator && [(has(self.spec.config.soleTenantConfig.nodeAffinities[i3].values) ? self.spec.config.soleTenantConfig.nodeAffinities[i3].values : [])] == [(has(oldSelf.spec.config.soleTenantConfig.nodeAffinities[i3].values) ? oldSelf.spec.config.soleTenantConfig.nodeAffinities[i3].values : [])]))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.bootDiskKmsKey
          message: "config.bootDiskKmsKey is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.bootDiskKmsKey) ? self.spec.config.bootDiskKmsKey : '') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.bootDiskKmsKey) ? oldSelf.spec.config.bootDiskKmsKey : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.enableConfidentialStorage
          message: "config.enableConfidentialStorage is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.enableConfidentialStorage) ? self.spec.config.enableConfidentialStorage : false) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.enableConfidentialStorage) ? oldSelf.spec.config.enableConfidentialStorage : false)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.secondaryBootDisks
          message: "config.secondaryBootDisks is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.secondaryBootDisks)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.secondaryBootDisks)) && self.spec.config.secondaryBootDisks == oldSelf.spec.config.secondaryBootDisks : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.secondaryBootDisks))) || (size((has(self.spec.config) && has(self.spec.config.secondaryBootDisks) ? self.spec.config.secondaryBootDisks : [])) == size((has(oldSelf.spec.config) && has(oldSelf.spec.config.secondaryBootDisks) ? oldSelf.spec.config.secondaryBootDisks : [])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i2, i2 >= size((has(self.spec.config) && has(self.spec.config.secondaryBootDisks) ? self.spec.config.secondaryBootDisks : [])) || self.spec.config.secondaryBootDisks[i2] == oldSelf.spec.config.secondaryBootDisks[i2] || (self.spec.config.secondaryBootDisks[i2].diskImage.replace('projects/' + self.spec.project + '/global/images/', '') == oldSelf.spec.config.secondaryBootDisks[i2].diskImage.replace('projects/' + oldSelf.spec.project + '/global/images/', '') && (has(self.spec.config.secondaryBootDisks[i2].mode) ? self.spec.config.secondaryBootDisks[i2].mode : '') == (has(oldSelf.spec.config.secondaryBootDisks[i2].mode) ? oldSelf.spec.config.secondaryBootDisks[i2].mode : ''))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.localSsdCount
          message: "config.localSsdCount is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.localSsdCount) ? self.spec.config.localSsdCount : 0) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.localSsdCount) ? oldSelf.spec.config.localSsdCount : 0)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.localNvmeSsdBlockConfig
          message: "config.localNvmeSsdBlockConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.localNvmeSsdBlockConfig)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.localNvmeSsdBlockConfig)) && self.spec.config.localNvmeSsdBlockConfig == oldSelf.spec.config.localNvmeSsdBlockConfig : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.localNvmeSsdBlockConfig))) || ((has(self.spec.config) && has(self.spec.config.localNvmeSsdBlockConfig)) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.localNvmeSsdBlockConfig)) && (has(self.spec.config) && has(self.spec.config.localNvmeSsdBlockConfig) && has(self.spec.config.localNvmeSsdBlockConfig.localSsdCount) ? self.spec.config.localNvmeSsdBlockConfig.localSsdCount : 0) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.localNvmeSsdBlockConfig) && has(oldSelf.spec.config.localNvmeSsdBlockConfig.localSsdCount) ? oldSelf.spec.config.localNvmeSsdBlockConfig.localSsdCount : 0))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.ephemeralStorageLocalSsdConfig
          message: "config.ephemeralStorageLocalSsdConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.ephemeralStorageLocalSsdConfig)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig)) && self.spec.config.ephemeralStorageLocalSsdConfig == oldSelf.spec.config.ephemeralStorageLocalSsdConfig : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig))) || ((has(self.spec.config) && has(self.spec.config.ephemeralStorageLocalSsdConfig) && has(self.spec.config.ephemeralStorageLocalSsdConfig.dataCacheCount) ? self.spec.config.ephemeralStorageLocalSsdConfig.dataCacheCount : 0) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig.dataCacheCount) ? oldSelf.spec.config.ephemeralStorageLocalSsdConfig.dataCacheCount : 0) && (has(self.spec.config) && has(self.spec.config.ephemeralStorageLocalSsdConfig) && has(self.spec.config.ephemeralStorageLocalSsdConfig.ephemeralCapacityGb) ? self.spec.config.ephemeralStorageLocalSsdConfig.ephemeralCapacityGb : 0) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig.ephemeralCapacityGb) ? oldSelf.spec.config.ephemeralStorageLocalSsdConfig.ephemeralCapacityGb : 0) && (has(self.spec.config) && has(self.spec.config.ephemeralStorageLocalSsdConfig) && has(self.spec.config.ephemeralStorageLocalSsdConfig.localSsdCount) ? self.spec.config.ephemeralStorageLocalSsdConfig.localSsdCount : 0) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig.localSsdCount) ? oldSelf.spec.config.ephemeralStorageLocalSsdConfig.localSsdCount : 0))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.localSsdEncryptionMode
          message: "config.localSsdEncryptionMode is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.localSsdEncryptionMode) ? self.spec.config.localSsdEncryptionMode : '') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.localSsdEncryptionMode) ? oldSelf.spec.config.localSsdEncryptionMode : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.serviceAccount
          message: "config.serviceAccount is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.serviceAccount) ? self.spec.config.serviceAccount : 'default') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.serviceAccount) ? oldSelf.spec.config.serviceAccount : 'default')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.oauthScopes
          message: "config.oauthScopes is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.oauthScopes)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.oauthScopes)) && self.spec.config.oauthScopes == oldSelf.spec.config.oauthScopes : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.oauthScopes))) || ([(has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])] == [(has(oldSelf.spec.config) && has(oldSelf.spec.config.oauthScopes) ? oldSelf.spec.config.oauthScopes : [])] || size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) == size((has(oldSelf.spec.config) && has(oldSelf.spec.config.oauthScopes) ? oldSelf.spec.config.oauthScopes : [])) && size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i2, i2 >= size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j2, j2 < size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) && [self.spec.config.oauthScopes[i2]] == [oldSelf.spec.config.oauthScopes[j2]])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i2, i2 >= size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j2, j2 < size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) && [self.spec.config.oauthScopes[j2]] == [oldSelf.spec.config.oauthScopes[i2]])))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.metadata
          message: "config.metadata is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.metadata)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.metadata)) && self.spec.config.metadata == oldSelf.spec.config.metadata : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.metadata))) || [(has(self.spec.config) && has(self.spec.config.metadata) ? self.spec.config.metadata : {})] == [(has(oldSelf.spec.config) && has(oldSelf.spec.config.metadata) ? oldSelf.spec.config.metadata : {})]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.shieldedInstanceConfig
          message: "config.shieldedInstanceConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.shieldedInstanceConfig)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.shieldedInstanceConfig)) && self.spec.config.shieldedInstanceConfig == oldSelf.spec.config.shieldedInstanceConfig : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.shieldedInstanceConfig))) || ((has(self.spec.config) && has(self.spec.config.shieldedInstanceConfig) && has(self.spec.config.shieldedInstanceConfig.enableIntegrityMonitoring) ? self.spec.config.shieldedInstanceConfig.enableIntegrityMonitoring : true) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.shieldedInstanceConfig) && has(oldSelf.spec.config.shieldedInstanceConfig.enableIntegrityMonitoring) ? oldSelf.spec.config.shieldedInstanceConfig.enableIntegrityMonitoring : true) && (has(self.spec.config) && has(self.spec.config.shieldedInstanceConfig) && has(self.spec.config.shieldedInstanceConfig.enableSecureBoot) ? self.spec.config.shieldedInstanceConfig.enableSecureBoot : false) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.shieldedInstanceConfig) && has(oldSelf.spec.config.shieldedInstanceConfig.enableSecureBoot) ? oldSelf.spec.config.shieldedInstanceConfig.enableSecureBoot : false))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.sandboxConfig
          message: "config.sandboxConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.sandboxConfig)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.sandboxConfig)) && self.spec.config.sandboxConfig == oldSelf.spec.config.sandboxConfig : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.sandboxConfig))) || ((has(self.spec.config) && has(self.spec.config.sandboxConfig) && has(self.spec.config.sandboxConfig.type) ? self.spec.config.sandboxConfig.type : '') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.sandboxConfig) && has(oldSelf.spec.config.sandboxConfig.type) ? oldSelf.spec.config.sandboxConfig.type : ''))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    selectableFields:
    - jsonPath: .status.claim
    - jsonPath: .spec.resourceId
    served: true
    storage: true
    subresources:
      status: {}
