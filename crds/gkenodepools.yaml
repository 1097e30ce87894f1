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
                description: "Which plans wait until you approve them with the annotation `hypercompute.dev/approve`: none (`Automatic`), those with a change that isn't Harmless (`Disruptive`), or all (`Always`)."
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
                        rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}s)?)$')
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
                  While true, the operator makes no cloud call for this object, or for any object
                  that is part of it.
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
                  The ProviderConfig whose identity the operator uses for this object; the one
                  named `default` unless set. While no ProviderConfig exists at all, `default` means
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
                            by:
                              description: "`Approval` or `Force` if that annotation named the plan; `MaxWait` if the wait for jobs had run out."
                              enum:
                              - Approval
                              - Force
                              - MaxWait
                              type: string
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
              claim:
                description: "The operator's own bookkeeping: if an adopted resource can't take an owner mark, the operator recognizes the resource by this digest instead."
                type: string
              cloudName:
                description: >-
                  The full name of this object's cloud resource. For a NodeSet or
                  StorageResource, the name of its cluster.
                type: string
              conditions:
                description: "`Ready` is always present. While `Ready` is false, `Reconciling` or `Stalled` is present too. An object with nodes also has `NodesHealthy`, and a job that has ended has `Complete` or `Failed`."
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
                  - observedGeneration
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              configMap:
                description: >-
                  The name of the ConfigMap that the operator has made for
                  `spec.outputs.configMap`.
                type: string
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
              held:
                additionalProperties:
                  type: string
                description: >-
                  Up to 20 members (NodeSets and StorageResources) whose changes are not going
                  ahead, each with the reason.
                type: object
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
                              by:
                                description: "`Approval` or `Force` if that annotation named the plan; `MaxWait` if the wait for jobs had run out."
                                enum:
                                - Approval
                                - Force
                                - MaxWait
                                type: string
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
                description: The Compute Engine instance groups behind it, up to 32.
                items:
                  type: string
                type: array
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
              refusedVersions:
                description: >-
                  The versions of Google's API that refused the operator's last read. The
                  operator can't see fields that only those versions have.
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
              toCompare:
                additionalProperties:
                  type: string
                description: "The operator's own bookkeeping: up to 200 fields that the last update could have wiped, each with the version of Google's API that showed the field. Once the update has ended, the operator checks that they are still there."
                type: object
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
