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
                description: "Which plans wait for the annotation `hypercompute.dev/approve`: none (`Automatic`), those with any effect but Harmless (`Disruptive`), or all (`Always`)."
                enum:
                - Automatic
                - Disruptive
                - Always
                type: string
              autoscaling:
                description: Lets GKE size the pool to its pods. Removing this turns that off.
                nullable: true
                properties:
                  enabled:
                    description: Whether the autoscaler is on. The other fields count only while it is.
                    type: boolean
                  locationPolicy:
                    description: "`BALANCED` keeps the zones even; `ANY` takes capacity where there is some."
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
                    description: The fewest nodes in each zone; 0 by default.
                    format: int64
                    maximum: 100000.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                  totalMaxNodeCount:
                    description: "Instead: the most nodes in all zones together."
                    format: int64
                    maximum: 100000.0
                    minimum: 1.0
                    nullable: true
                    type: integer
                  totalMinNodeCount:
                    description: "Instead: the fewest nodes in all zones together."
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
                    description: Each node's GPUs. Immutable.
                    items:
                      properties:
                        acceleratorCount:
                          description: How many.
                          format: int64
                          minimum: 1.0
                          type: integer
                        acceleratorType:
                          description: Such as `nvidia-l4`.
                          maxLength: 128
                          type: string
                          x-kubernetes-validations:
                          - message: >-
                              write up to 63 lower-case letters, digits and hyphens, starting with a letter
                              and not ending with a hyphen
                            rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        gpuDriverInstallationConfig:
                          description: Which driver GKE installs.
                          properties:
                            gpuDriverVersion:
                              description: "`DEFAULT`, `LATEST`, or `INSTALLATION_DISABLED` to install it yourself."
                              enum:
                              - DEFAULT
                              - LATEST
                              - INSTALLATION_DISABLED
                              type: string
                          required:
                          - gpuDriverVersion
                          type: object
                        gpuPartitionSize:
                          description: Splits each GPU into parts of this size, such as `1g.5gb`.
                          type: string
                        gpuSharingConfig:
                          description: Lets several containers use one GPU.
                          properties:
                            gpuSharingStrategy:
                              description: By turns (`TIME_SHARING`) or side by side (`MPS`).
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
                    type: array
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
                  ephemeralStorageLocalSsdConfig:
                    description: Local NVMe SSDs behind `emptyDir` volumes and container layers. Immutable.
                    properties:
                      localSsdCount:
                        description: How many each node has. Some machine types fix this.
                        format: int64
                        maximum: 64.0
                        minimum: 0.0
                        type: integer
                    required:
                    - localSsdCount
                    type: object
                  flexStart:
                    description: >-
                      Use flex-start VMs, which wait for capacity and then run for a limited time.
                      Immutable.
                    type: boolean
                  gvnic:
                    description: Google's faster virtual network card. Changing it recreates the nodes.
                    nullable: true
                    properties:
                      enabled:
                        description: Whether the nodes use it.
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
                        description: The size at which a container's log is rotated, such as `50Mi`.
                        nullable: true
                        type: string
                      cpuCfsQuota:
                        description: Whether CPU limits are enforced by throttling. They are unless this is false.
                        nullable: true
                        type: boolean
                      cpuCfsQuotaPeriod:
                        description: The period of that throttling, such as `100ms`.
                        maxLength: 32
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write a duration such as 100ms
                          rule: self.matches(r'^(([0-9]+([.][0-9]+)?(us|ms|s))+)$')
                      cpuManagerPolicy:
                        description: "`static` gives whole CPUs to pods of the Guaranteed class; `none` is the default."
                        enum:
                        - none
                        - static
                        - null
                        nullable: true
                        type: string
                      insecureKubeletReadonlyPortEnabled:
                        description: Serve the read-only port 10255, which asks for no credentials.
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
                        description: How memory is assigned to NUMA nodes.
                        nullable: true
                        properties:
                          policy:
                            description: "`None`, or `Static` to pin the memory of pods of the Guaranteed class."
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
                      topologyManager:
                        description: How CPUs, memory and devices are kept on one NUMA node.
                        nullable: true
                        properties:
                          policy:
                            description: "`none`, `best-effort`, `restricted` or `single-numa-node`."
                            nullable: true
                            type: string
                          scope:
                            description: "What is kept together: a `container` or a `pod`."
                            nullable: true
                            type: string
                        type: object
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: >-
                      Kubernetes labels for the nodes, changed in place. Those added by others are
                      left alone.
                    nullable: true
                    type: object
                  linuxNodeConfig:
                    description: Settings of the kernel. Changing any recreates the nodes.
                    nullable: true
                    properties:
                      cgroupMode:
                        description: The cgroup version. GKE 1.35 and later have only `CGROUP_MODE_V2`.
                        enum:
                        - CGROUP_MODE_V1
                        - CGROUP_MODE_V2
                        - null
                        nullable: true
                        type: string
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
                      sysctls:
                        additionalProperties:
                          type: string
                        description: >-
                          Kernel parameters from GKE's allowed list, with their values in quotes. Those
                          added by others are left alone.
                        nullable: true
                        type: object
                    type: object
                  localNvmeSsdBlockConfig:
                    description: Local NVMe SSDs as raw devices. Immutable.
                    properties:
                      localSsdCount:
                        description: How many each node has. Some machine types fix this.
                        format: int64
                        maximum: 64.0
                        minimum: 0.0
                        type: integer
                    required:
                    - localSsdCount
                    type: object
                  machineType:
                    description: Such as `c3-standard-22`. Changing it recreates the nodes.
                    maxLength: 128
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write a machine type such as n2-standard-4
                      rule: self.matches(r'^([a-z][a-z0-9]*(-[a-z0-9]+)+)$')
                  maxRunDuration:
                    description: How long a VM may live, such as `168h`. Immutable.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}s)?)$')
                  oauthScopes:
                    description: That account's OAuth scopes, as URLs. Immutable.
                    items:
                      type: string
                    type: array
                  reservationAffinity:
                    description: Which reservations the VMs draw on. Immutable.
                    properties:
                      consumeReservationType:
                        description: None, any that fits, or the one that `key` and `values` select.
                        enum:
                        - NO_RESERVATION
                        - ANY_RESERVATION
                        - ANY_RESERVATION_THEN_FAIL
                        - SPECIFIC_RESERVATION
                        type: string
                      key:
                        description: "`compute.googleapis.com/reservation-name` selects by name."
                        type: string
                      values:
                        description: The reservation's name.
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
                      Up to 63 cloud labels for the VMs. Those added by others are left alone.
                      Changing any may recreate the nodes.
                    maxProperties: 64
                    nullable: true
                    type: object
                    x-kubernetes-validations:
                    - message: >-
                        a label key is up to 63 lower-case letters, digits, underscores and hyphens,
                        starting with a letter
                      rule: self.all(key, key.matches(r'^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]{0,62}$'))
                    - message: "the operator sets the label hypercompute-owner itself: leave it out, and write at most 63 others"
                      rule: size(self) < 64 && !('hypercompute-owner' in self)
                  serviceAccount:
                    description: >-
                      The address of the account that the nodes act as; the project's default one
                      unless set. Immutable.
                    maxLength: 255
                    minLength: 1
                    type: string
                  spot:
                    description: Use Spot VMs, which Google may end at any time. Immutable.
                    type: boolean
                  tags:
                    description: Up to 64 tags for firewall rules to match. Changing them may recreate the nodes.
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
                  taints:
                    description: >-
                      Up to 64 Kubernetes taints, changed in place. Those added by others are left
                      alone.
                    items:
                      properties:
                        effect:
                          description: >-
                            What happens to pods that don't tolerate it. `NO_EXECUTE` evicts those that are
                            running.
                          enum:
                          - NO_SCHEDULE
                          - PREFER_NO_SCHEDULE
                          - NO_EXECUTE
                          type: string
                        key:
                          description: What a toleration has to name.
                          maxLength: 317
                          minLength: 1
                          type: string
                        value:
                          description: The value that it has to match.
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
                type: object
                x-kubernetes-validations:
                - message: set at most one of spot, flexStart to true
                  rule: "!(has(self.spot) && self.spot && has(self.flexStart) && self.flexStart)"
                - message: set at most one of localNvmeSsdBlockConfig, ephemeralStorageLocalSsdConfig
                  rule: "(has(self.localNvmeSsdBlockConfig) ? 1 : 0) + (has(self.ephemeralStorageLocalSsdConfig) ? 1 : 0) <= 1"
                - message: Windows nodes take no linuxNodeConfig
                  rule: "!has(self.linuxNodeConfig) || !has(self.imageType) || !self.imageType.upperAscii().startsWith('WINDOWS')"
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
                  Up to 16 zones to have nodes in; the cluster's own unless set. Removing one
                  deletes its nodes.
                items:
                  maxLength: 64
                  type: string
                  x-kubernetes-validations:
                  - message: write a zone such as us-central1-a; AI zones are not supported
                    rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+-[a-z])$')
                maxItems: 16
                minItems: 1
                nullable: true
                type: array
                x-kubernetes-list-type: set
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
              management:
                description: What GKE does to the nodes by itself.
                nullable: true
                properties:
                  autoRepair:
                    description: Recreate nodes that stay unhealthy. On for a new pool unless set.
                    nullable: true
                    type: boolean
                  autoUpgrade:
                    description: >-
                      Follow the control plane's version. On for a new pool unless set, and a release
                      channel demands it.
                    nullable: true
                    type: boolean
                type: object
              mode:
                default: Manage
                description: "`Manage` makes the cloud match this object. `Observe` only reports what would change, in `status.plan`, and never writes to the cloud."
                enum:
                - Manage
                - Observe
                type: string
              nodeCount:
                description: >-
                  The number of nodes in each zone; a new pool has none unless set. Lowering it
                  evicts pods. While autoscaling is on, it is only the size at creation.
                format: int64
                maximum: 100000.0
                minimum: 0.0
                nullable: true
                type: integer
              paused:
                default: false
                description: >-
                  While true, the operator makes no cloud call for this object, or for any that
                  is part of it.
                type: boolean
              placementPolicy:
                description: How close the nodes are to one another. Immutable.
                properties:
                  policyName:
                    description: A Compute Engine resource policy to follow, in the same project and region.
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
              upgradeSettings:
                description: How GKE replaces nodes.
                nullable: true
                properties:
                  blueGreenSettings:
                    description: The pace of a `BLUE_GREEN` replacement.
                    nullable: true
                    properties:
                      nodePoolSoakDuration:
                        description: How long the old nodes are kept once all are drained, such as `1h`.
                        maxLength: 32
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                          rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}s)?)$')
                      standardRolloutPolicy:
                        description: How the old nodes are drained.
                        nullable: true
                        properties:
                          batchNodeCount:
                            description: How many at a time.
                            format: int64
                            maximum: 100000.0
                            minimum: 1.0
                            nullable: true
                            type: integer
                          batchSoakDuration:
                            description: The pause after each batch, such as `5m`.
                            maxLength: 32
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                              rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}s)?)$')
                        type: object
                    type: object
                  maxSurge:
                    description: How many extra nodes there may be in each zone meanwhile.
                    format: int64
                    maximum: 1000.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                  maxUnavailable:
                    description: How many nodes may be missing in each zone meanwhile.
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
                  upgraded, which recreates its nodes. One that GKE has upgraded further is left
                  as it is.
                maxLength: 64
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: >-
                    write a version in quotes, such as "1.33", "1.33.5" or "1.33.5-gke.1200";
                    latest would never stop changing
                  rule: self.matches(r'^([0-9]+[.][0-9]+([.][0-9]+(-gke[.][0-9]+)?)?)$')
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
              effectiveCgroupMode:
                description: The cgroup version that the nodes use.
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
              instanceGroupUrls:
                description: The Compute Engine instance groups behind it, up to 32.
                items:
                  type: string
                type: array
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
              locations:
                description: The zones that it has nodes in.
                items:
                  type: string
                type: array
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
              requestedNodeCount:
                description: The size that was last asked for, until GKE has confirmed it.
                format: int64
                minimum: 0.0
                type: integer
              state:
                description: The pool's state according to GKE, such as `RUNNING`.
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
                description: The Kubernetes version that the nodes run.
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
        title: GkeNodePool
        type: object
        x-kubernetes-validations:
        - message: >-
            the ID in the cloud (spec.resourceId, or else metadata.name) must be up to 40
            lower-case letters, digits and hyphens, starting with a letter and not ending with
            a hyphen; rename the object or set spec.resourceId
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$')"
        - fieldPath: .spec.resourceId
          message: "resourceId is immutable: create another object instead"
          rule: "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name) == (has(oldSelf.spec.resourceId) ? oldSelf.spec.resourceId : self.metadata.name)"
        - fieldPath: .spec.placementPolicy
          message: "placementPolicy is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.placementPolicy)) ? (has(oldSelf.spec.placementPolicy)) && self.spec.placementPolicy == oldSelf.spec.placementPolicy : !(has(oldSelf.spec.placementPolicy))) || ((has(self.spec.placementPolicy) && has(self.spec.placementPolicy.policyName) ? self.spec.placementPolicy.policyName : '') == (has(oldSelf.spec.placementPolicy) && has(oldSelf.spec.placementPolicy.policyName) ? oldSelf.spec.placementPolicy.policyName : '') && (has(self.spec.placementPolicy) && has(self.spec.placementPolicy.tpuTopology) ? self.spec.placementPolicy.tpuTopology : '') == (has(oldSelf.spec.placementPolicy) && has(oldSelf.spec.placementPolicy.tpuTopology) ? oldSelf.spec.placementPolicy.tpuTopology : '') && (has(self.spec.placementPolicy) && has(self.spec.placementPolicy.type) ? self.spec.placementPolicy.type : '') == (has(oldSelf.spec.placementPolicy) && has(oldSelf.spec.placementPolicy.type) ? oldSelf.spec.placementPolicy.type : ''))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.accelerators
          message: "config.accelerators is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.accelerators)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.accelerators)) && self.spec.config.accelerators == oldSelf.spec.config.accelerators : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.accelerators))) || ([(has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])] == [(has(oldSelf.spec.config) && has(oldSelf.spec.config.accelerators) ? oldSelf.spec.config.accelerators : [])] || size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) == size((has(oldSelf.spec.config) && has(oldSelf.spec.config.accelerators) ? oldSelf.spec.config.accelerators : [])) && size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) <= 32 && [0,1,2,3,4,5,6,7].all(i2, i2 >= size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) || [0,1,2,3,4,5,6,7].exists(j2, j2 < size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) && (self.spec.config.accelerators[i2].acceleratorCount == oldSelf.spec.config.accelerators[j2].acceleratorCount && self.spec.config.accelerators[i2].acceleratorType == oldSelf.spec.config.accelerators[j2].acceleratorType && ((has(self.spec.config.accelerators[i2].gpuDriverInstallationConfig) ? self.spec.config.accelerators[i2].gpuDriverInstallationConfig.gpuDriverVersion : '') == (has(oldSelf.spec.config.accelerators[j2].gpuDriverInstallationConfig) ? oldSelf.spec.config.accelerators[j2].gpuDriverInstallationConfig.gpuDriverVersion : '')) && [(has(self.spec.config.accelerators[i2].gpuPartitionSize) ? self.spec.config.accelerators[i2].gpuPartitionSize : '')] == [(has(oldSelf.spec.config.accelerators[j2].gpuPartitionSize) ? oldSelf.spec.config.accelerators[j2].gpuPartitionSize : '')] && ((has(self.spec.config.accelerators[i2].gpuSharingConfig) ? self.spec.config.accelerators[i2].gpuSharingConfig.gpuSharingStrategy : '') == (has(oldSelf.spec.config.accelerators[j2].gpuSharingConfig) ? oldSelf.spec.config.accelerators[j2].gpuSharingConfig.gpuSharingStrategy : '') && (has(self.spec.config.accelerators[i2].gpuSharingConfig) ? self.spec.config.accelerators[i2].gpuSharingConfig.maxSharedClientsPerGpu : 0) == (has(oldSelf.spec.config.accelerators[j2].gpuSharingConfig) ? oldSelf.spec.config.accelerators[j2].gpuSharingConfig.maxSharedClientsPerGpu : 0))))) && [0,1,2,3,4,5,6,7].all(i2, i2 >= size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) || [0,1,2,3,4,5,6,7].exists(j2, j2 < size((has(self.spec.config) && has(self.spec.config.accelerators) ? self.spec.config.accelerators : [])) && (self.spec.config.accelerators[j2].acceleratorCount == oldSelf.spec.config.accelerators[i2].acceleratorCount && self.spec.config.accelerators[j2].acceleratorType == oldSelf.spec.config.accelerators[i2].acceleratorType && ((has(self.spec.config.accelerators[j2].gpuDriverInstallationConfig) ? self.spec.config.accelerators[j2].gpuDriverInstallationConfig.gpuDriverVersion : '') == (has(oldSelf.spec.config.accelerators[i2].gpuDriverInstallationConfig) ? oldSelf.spec.config.accelerators[i2].gpuDriverInstallationConfig.gpuDriverVersion : '')) && [(has(self.spec.config.accelerators[j2].gpuPartitionSize) ? self.spec.config.accelerators[j2].gpuPartitionSize : '')] == [(has(oldSelf.spec.config.accelerators[i2].gpuPartitionSize) ? oldSelf.spec.config.accelerators[i2].gpuPartitionSize : '')] && ((has(self.spec.config.accelerators[j2].gpuSharingConfig) ? self.spec.config.accelerators[j2].gpuSharingConfig.gpuSharingStrategy : '') == (has(oldSelf.spec.config.accelerators[i2].gpuSharingConfig) ? oldSelf.spec.config.accelerators[i2].gpuSharingConfig.gpuSharingStrategy : '') && (has(self.spec.config.accelerators[j2].gpuSharingConfig) ? self.spec.config.accelerators[j2].gpuSharingConfig.maxSharedClientsPerGpu : 0) == (has(oldSelf.spec.config.accelerators[i2].gpuSharingConfig) ? oldSelf.spec.config.accelerators[i2].gpuSharingConfig.maxSharedClientsPerGpu : 0))))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.spot
          message: "config.spot is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.spot) ? self.spec.config.spot : false) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.spot) ? oldSelf.spec.config.spot : false)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.flexStart
          message: "config.flexStart is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.flexStart) ? self.spec.config.flexStart : false) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.flexStart) ? oldSelf.spec.config.flexStart : false)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.maxRunDuration
          message: "config.maxRunDuration is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(duration((has(self.spec.config) && has(self.spec.config.maxRunDuration) ? self.spec.config.maxRunDuration : '0s')) == duration((has(oldSelf.spec.config) && has(oldSelf.spec.config.maxRunDuration) ? oldSelf.spec.config.maxRunDuration : '0s'))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.reservationAffinity
          message: "config.reservationAffinity is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.reservationAffinity)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity)) && self.spec.config.reservationAffinity == oldSelf.spec.config.reservationAffinity : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity))) || ((has(self.spec.config) && has(self.spec.config.reservationAffinity) ? self.spec.config.reservationAffinity.consumeReservationType : '') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity) ? oldSelf.spec.config.reservationAffinity.consumeReservationType : '') && [(has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.key) ? self.spec.config.reservationAffinity.key : '')] == [(has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity) && has(oldSelf.spec.config.reservationAffinity.key) ? oldSelf.spec.config.reservationAffinity.key : '')] && ([(has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])] == [(has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity) && has(oldSelf.spec.config.reservationAffinity.values) ? oldSelf.spec.config.reservationAffinity.values : [])] || size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) == size((has(oldSelf.spec.config) && has(oldSelf.spec.config.reservationAffinity) && has(oldSelf.spec.config.reservationAffinity.values) ? oldSelf.spec.config.reservationAffinity.values : [])) && size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) && [self.spec.config.reservationAffinity.values[i3]] == [oldSelf.spec.config.reservationAffinity.values[j3]])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.config) && has(self.spec.config.reservationAffinity) && has(self.spec.config.reservationAffinity.values) ? self.spec.config.reservationAffinity.values : [])) && [self.spec.config.reservationAffinity.values[j3]] == [oldSelf.spec.config.reservationAffinity.values[i3]]))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.localNvmeSsdBlockConfig
          message: "config.localNvmeSsdBlockConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.localNvmeSsdBlockConfig)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.localNvmeSsdBlockConfig)) && self.spec.config.localNvmeSsdBlockConfig == oldSelf.spec.config.localNvmeSsdBlockConfig : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.localNvmeSsdBlockConfig))) || ((has(self.spec.config) && has(self.spec.config.localNvmeSsdBlockConfig) ? self.spec.config.localNvmeSsdBlockConfig.localSsdCount : 0) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.localNvmeSsdBlockConfig) ? oldSelf.spec.config.localNvmeSsdBlockConfig.localSsdCount : 0))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.ephemeralStorageLocalSsdConfig
          message: "config.ephemeralStorageLocalSsdConfig is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.ephemeralStorageLocalSsdConfig)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig)) && self.spec.config.ephemeralStorageLocalSsdConfig == oldSelf.spec.config.ephemeralStorageLocalSsdConfig : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig))) || ((has(self.spec.config) && has(self.spec.config.ephemeralStorageLocalSsdConfig) ? self.spec.config.ephemeralStorageLocalSsdConfig.localSsdCount : 0) == (has(oldSelf.spec.config) && has(oldSelf.spec.config.ephemeralStorageLocalSsdConfig) ? oldSelf.spec.config.ephemeralStorageLocalSsdConfig.localSsdCount : 0))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.serviceAccount
          message: "config.serviceAccount is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.config) && has(self.spec.config.serviceAccount) ? self.spec.config.serviceAccount : 'default') == (has(oldSelf.spec.config) && has(oldSelf.spec.config.serviceAccount) ? oldSelf.spec.config.serviceAccount : 'default')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.config.oauthScopes
          message: "config.oauthScopes is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.config) && has(self.spec.config.oauthScopes)) ? (has(oldSelf.spec.config) && has(oldSelf.spec.config.oauthScopes)) && self.spec.config.oauthScopes == oldSelf.spec.config.oauthScopes : !(has(oldSelf.spec.config) && has(oldSelf.spec.config.oauthScopes))) || ([(has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])] == [(has(oldSelf.spec.config) && has(oldSelf.spec.config.oauthScopes) ? oldSelf.spec.config.oauthScopes : [])] || size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) == size((has(oldSelf.spec.config) && has(oldSelf.spec.config.oauthScopes) ? oldSelf.spec.config.oauthScopes : [])) && size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i2, i2 >= size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j2, j2 < size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) && [self.spec.config.oauthScopes[i2]] == [oldSelf.spec.config.oauthScopes[j2]])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i2, i2 >= size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j2, j2 < size((has(self.spec.config) && has(self.spec.config.oauthScopes) ? self.spec.config.oauthScopes : [])) && [self.spec.config.oauthScopes[j2]] == [oldSelf.spec.config.oauthScopes[i2]])))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    served: true
    storage: true
    subresources:
      status: {}
