---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
  name: clusters.hypercompute.dev
spec:
  group: hypercompute.dev
  names:
    categories:
    - hypercompute
    kind: Cluster
    plural: clusters
    shortNames:
    - hcc
    singular: cluster
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Reason
      type: string
    - jsonPath: .status.nodes.ready
      name: Nodes
      type: integer
    - jsonPath: .status.nodes.busy
      name: Busy
      type: integer
    - jsonPath: .status.nodes.failed
      name: Failed
      type: integer
    - jsonPath: .status.conditions[?(@.type=='NodesHealthy')].status
      name: Healthy
      type: string
    - jsonPath: .status.gpus
      name: GPUs
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.operation.progress
      name: Progress
      type: string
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
        description: "A Cluster Director cluster on Google Cloud: a network, and Slurm or plain instance groups."
        properties:
          spec:
            description: >-
              The cluster that should exist. Its nodes and storage are NodeSet and
              StorageResource objects.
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
              computeEngine:
                description: Run no scheduler. Each NodeSet is a managed instance group.
                properties:
                  existingInstances:
                    additionalProperties:
                      properties:
                        instanceGroupManager:
                          description: Select from this zonal managed instance group, given by its path.
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: write projects/PROJECT/zones/ZONE/instanceGroupManagers/NAME
                            rule: >-
                              self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z]/instanceGroupManagers/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        labels:
                          additionalProperties:
                            maxLength: 128
                            type: string
                            x-kubernetes-validations:
                            - message: a label value is up to 63 lower-case letters, digits, underscores and hyphens
                              rule: self.matches(r'^([\p{Ll}\p{Lo}\p{N}_-]{0,63})$')
                          description: Take only the VMs that carry all of these labels.
                          maxProperties: 64
                          type: object
                          x-kubernetes-validations:
                          - message: >-
                              a label key is up to 63 lower-case letters, digits, underscores and hyphens,
                              starting with a letter
                            rule: >-
                              self.all(key, size(key) <= 63 &&
                              key.matches(r'^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*$'))
                        project:
                          description: Select from all VMs of this project.
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: write a project ID, or projects/PROJECT
                            rule: self.matches(r'^([a-z][-a-z0-9.:]*|projects/[a-z0-9][-a-z0-9.:]*)$')
                        regionInstanceGroupManager:
                          description: Select from this regional managed instance group, by name or path.
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: write a name, or projects/PROJECT/regions/REGION/instanceGroupManagers/NAME
                            rule: >-
                              self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/regions/[a-z]+-[a-z]+[0-9]+/instanceGroupManagers/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        reservation:
                          description: Select from the VMs in this reservation, given by its path.
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: write projects/PROJECT/zones/ZONE/reservations/NAME
                            rule: >-
                              self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z]/reservations/[-a-z0-9]+)$')
                        reservationBlock:
                          description: Select from the VMs in this block of a reservation, given by its path.
                          maxLength: 400
                          type: string
                          x-kubernetes-validations:
                          - message: write projects/PROJECT/zones/ZONE/reservations/NAME/reservationBlocks/BLOCK
                            rule: >-
                              self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z]/reservations/[-a-z0-9]+/reservationBlocks/[-a-z0-9]+)$')
                        reservationSubBlock:
                          description: Select from the VMs in this sub-block of a reservation, given by its path.
                          maxLength: 500
                          type: string
                          x-kubernetes-validations:
                          - message: >-
                              write
                              projects/PROJECT/zones/ZONE/reservations/NAME/reservationBlocks/BLOCK/reservationSubBlocks/SUB_BLOCK
                            rule: >-
                              self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z]/reservations/[-a-z0-9]+/reservationBlocks/[-a-z0-9]+/reservationSubBlocks/[-a-z0-9]+)$')
                      type: object
                      x-kubernetes-validations:
                      - message: >-
                          set exactly one of project, instanceGroupManager, regionInstanceGroupManager,
                          reservation, reservationBlock, reservationSubBlock
                        rule: "(has(self.project) ? 1 : 0) + (has(self.instanceGroupManager) ? 1 : 0) + (has(self.regionInstanceGroupManager) ? 1 : 0) + (has(self.reservation) ? 1 : 0) + (has(self.reservationBlock) ? 1 : 0) + (has(self.reservationSubBlock) ? 1 : 0) == 1"
                    description: >-
                      VMs made elsewhere that count as nodes of this cluster, in up to 64 named
                      selections. They outlive the cluster. A selection can be added or removed, but not
                      edited.
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: >-
                        each key is up to 63 lower-case letters, digits and hyphens, starting with a
                        letter and not ending with a hyphen
                      rule: self.all(key, key.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$'))
                type: object
                x-kubernetes-map-type: atomic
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
              healthChecks:
                description: >-
                  Google's checks of the nodes, and what it does to those that fail. Needs
                  v1alpha of Google's API.
                nullable: true
                properties:
                  disabledNodeActions:
                    description: What Google may not do to a node that fails them.
                    items:
                      enum:
                      - CORDON
                      - REBOOT
                      - RECREATE
                      type: string
                    maxItems: 3
                    nullable: true
                    type: array
                  enableStandardChecks:
                    description: Have Google run its own checks on the nodes, and act on those that fail.
                    nullable: true
                    type: boolean
                type: object
                x-kubernetes-map-type: atomic
              labels:
                additionalProperties:
                  maxLength: 128
                  type: string
                  x-kubernetes-validations:
                  - message: a label value is up to 63 lower-case letters, digits, underscores and hyphens
                    rule: self.matches(r'^([\p{Ll}\p{Lo}\p{N}_-]{0,63})$')
                description: Up to 63 cloud labels for the cluster. Labels added by others are left alone.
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
              limits:
                description: >-
                  The most that the cluster may grow to. A NodeSet's change that would pass a
                  limit waits.
                nullable: true
                properties:
                  gpus:
                    description: >-
                      The most GPUs in those nodes. Growth also waits while the operator can't tell a
                      machine type's GPUs.
                    format: int64
                    maximum: 100000000.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                  nodes:
                    description: >-
                      The most nodes in all node sets, dynamic and unmanaged ones included. Login
                      nodes don't count.
                    format: int64
                    maximum: 100000000.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                type: object
              location:
                description: The region that holds the resource, such as `us-central1`. Immutable.
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: write a region such as us-central1, not a zone
                  rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+)$')
                - message: "location is immutable: create another object instead"
                  rule: self == oldSelf
              maintenancePolicy:
                description: >-
                  When Google may do its own maintenance. The operator's changes follow
                  `maintenanceWindows`. Needs v1alpha of Google's API.
                nullable: true
                properties:
                  windows:
                    description: >-
                      Up to 7 weekly windows, which differ only in their days. Google tries to keep
                      to them. With none, it may start at any time.
                    items:
                      properties:
                        day:
                          description: The day on which it opens.
                          enum:
                          - MONDAY
                          - TUESDAY
                          - WEDNESDAY
                          - THURSDAY
                          - FRIDAY
                          - SATURDAY
                          - SUNDAY
                          type: string
                        duration:
                          description: How long it stays open, from `4h` to `24h`.
                          maxLength: 32
                          type: string
                          x-kubernetes-validations:
                          - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                            rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                          - message: write a duration from 4h to 24h
                            rule: duration(self) >= duration('4h') && duration(self) <= duration('24h')
                        startTime:
                          description: When it opens, in UTC.
                          properties:
                            hours:
                              description: From 0 to 23.
                              format: int64
                              maximum: 23.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            minutes:
                              description: From 0 to 59.
                              format: int64
                              maximum: 59.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            nanos:
                              description: Billionths of a second.
                              format: int64
                              maximum: 999999999.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            seconds:
                              description: From 0 to 59.
                              format: int64
                              maximum: 59.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                          type: object
                      required:
                      - day
                      - duration
                      - startTime
                      type: object
                    maxItems: 7
                    nullable: true
                    type: array
                    x-kubernetes-validations:
                    - message: give every window the same startTime and duration
                      rule: "self.all(w, duration(w.duration) == duration(self[0].duration) && (has(w.startTime.hours) ? w.startTime.hours : 0) == (has(self[0].startTime.hours) ? self[0].startTime.hours : 0) && (has(w.startTime.minutes) ? w.startTime.minutes : 0) == (has(self[0].startTime.minutes) ? self[0].startTime.minutes : 0) && (has(w.startTime.seconds) ? w.startTime.seconds : 0) == (has(self[0].startTime.seconds) ? self[0].startTime.seconds : 0))"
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
              mode:
                default: Manage
                description: "`Manage` makes the cloud match this object. `Observe` only reports what would change, in `status.plan`, and never writes to the cloud."
                enum:
                - Manage
                - Observe
                type: string
              network:
                description: The VPC network that the VMs and storage use. Immutable.
                properties:
                  existingNetwork:
                    description: Use a network that exists. It outlives the cluster.
                    properties:
                      network:
                        description: The network's name, or its path if it is in another project.
                        maxLength: 255
                        type: string
                        x-kubernetes-validations:
                        - message: write a name such as default, or projects/PROJECT/global/networks/NAME
                          rule: >-
                            self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                      subnetwork:
                        description: >-
                          The name or path of a subnet in the cluster's region. It needs Private Google
                          Access.
                        maxLength: 255
                        type: string
                        x-kubernetes-validations:
                        - message: >-
                            write a name such as default, or
                            projects/PROJECT/regions/REGION/subnetworks/NAME
                          rule: >-
                            self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/regions/[a-z]+-[a-z]+[0-9]+/subnetworks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                    required:
                    - network
                    - subnetwork
                    type: object
                  newNetwork:
                    description: Have Google make a network. It is deleted with the cluster.
                    properties:
                      description:
                        description: Free text about the network, up to 2,048 characters.
                        maxLength: 2048
                        type: string
                      network:
                        description: "What to call the network: a name or a path."
                        maxLength: 255
                        type: string
                        x-kubernetes-validations:
                        - message: write a name such as default, or projects/PROJECT/global/networks/NAME
                          rule: >-
                            self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                    required:
                    - network
                    type: object
                type: object
                x-kubernetes-validations:
                - message: set exactly one of newNetwork, existingNetwork
                  rule: "(has(self.newNetwork) ? 1 : 0) + (has(self.existingNetwork) ? 1 : 0) == 1"
              outputs:
                description: >-
                  Where to publish the login nodes, and each storage's mount path and address,
                  for other workloads.
                nullable: true
                properties:
                  configMap:
                    description: "The name of a ConfigMap in this namespace, which the operator makes and keeps up to date. The operator never writes to a ConfigMap that it did not make. It needs the chart's value `rbac.configMaps: true`."
                    maxLength: 253
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write an object's name, in lower case
                      rule: self.matches(r'^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)$')
                type: object
              paused:
                default: false
                description: >-
                  While true, the operator makes no cloud call for this object, or for any object
                  that is part of it.
                type: boolean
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
              slurm:
                description: Schedule jobs with Slurm. Each NodeSet is a Slurm node set.
                properties:
                  config:
                    description: >-
                      Settings of slurm.conf. Those that you leave out stay as they are. Needs
                      v1alpha of Google's API.
                    nullable: true
                    properties:
                      accountingStorageEnforceFlags:
                        description: What accounting enforces. Jobs that break it are refused.
                        items:
                          enum:
                          - ALL
                          - ASSOCIATIONS
                          - LIMITS
                          - NOJOBS
                          - NOSTEPS
                          - QOS
                          - SAFE
                          - WCKEYS
                          type: string
                        maxItems: 16
                        nullable: true
                        type: array
                      accountingStorageTres:
                        description: More resources to account for, such as `license/ansys`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      additionalSettings:
                        additionalProperties:
                          maxLength: 2048
                          pattern: ^[ -~]+$
                          x-kubernetes-int-or-string: true
                        description: "Up to 64 other lines of slurm.conf, such as `ResumeTimeout: 600`. Nobody checks them, and a wrong one can stop Slurm."
                        maxProperties: 64
                        nullable: true
                        type: object
                        x-kubernetes-validations:
                        - message: each key is the name of a setting of slurm.conf, such as ResumeTimeout
                          rule: self.all(key, key.matches('^[A-Za-z][A-Za-z0-9_]{0,63}$'))
                      defMemPerCpu:
                        description: The megabytes for each CPU of a job that asks for no amount.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      enforcePartLimits:
                        description: "Whether a job past its partitions' limits is refused at once: `ALL`, `ANY` or `NO`."
                        maxLength: 32
                        pattern: ^[!-~]+$
                        x-kubernetes-preserve-unknown-fields: true
                      fairShareDampeningFactor:
                        description: The higher it is, the less a user loses by going over their share.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      firstJobId:
                        description: The number that jobs start from.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      healthCheckInterval:
                        description: The seconds between two runs of `healthCheckProgram`.
                        maxLength: 10
                        minimum: 1.0
                        nullable: true
                        pattern: ^[1-9][0-9]*$
                        x-kubernetes-int-or-string: true
                      healthCheckNodeState:
                        description: The states in which nodes run that program, such as `IDLE,CYCLE`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      healthCheckProgram:
                        description: The full path of a program that checks each node.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      jobRequeue:
                        description: "Whether a batch job that loses a node is queued again, unless it says otherwise: 1 or 0."
                        enum:
                        - 0
                        - 1
                        - "0"
                        - "1"
                        - false
                        - true
                        - null
                        x-kubernetes-preserve-unknown-fields: true
                      overTimeLimit:
                        description: The minutes that a job may run past its time limit, or `UNLIMITED`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      preemptExemptTime:
                        description: How long a new job can't be preempted, such as `00:30:00`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      preemptMode:
                        description: What happens to a preempted job.
                        items:
                          enum:
                          - "OFF"
                          - CANCEL
                          - GANG
                          - REQUEUE
                          - SUSPEND
                          - PRIORITY
                          - WITHIN
                          - false
                          x-kubernetes-preserve-unknown-fields: true
                        maxItems: 16
                        nullable: true
                        type: array
                      preemptParameters:
                        description: How Slurm picks and treats the jobs that it preempts.
                        nullable: true
                        properties:
                          minExemptPriority:
                            description: Jobs of at least this priority are never preempted.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          reclaimLicenses:
                            description: Preempt jobs for their licences too.
                            nullable: true
                            type: boolean
                          reorderCount:
                            description: How many orders of victims Slurm tries, to preempt fewer.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          sendUserSignal:
                            description: Send a preempted job the signal that it asked for with `--signal`.
                            nullable: true
                            type: boolean
                          strictOrder:
                            description: Keep strictly to the order of priority when picking victims.
                            nullable: true
                            type: boolean
                          suspendGraceTime:
                            description: The seconds that a job gets before it is suspended.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          youngestFirst:
                            description: Pick the jobs that started last.
                            nullable: true
                            type: boolean
                        type: object
                      preemptType:
                        description: What decides which job may preempt which.
                        enum:
                        - PREEMPT_NONE
                        - PREEMPT_PARTITION_PRIO
                        - PREEMPT_QOS
                        - null
                        nullable: true
                        type: string
                      priorityCalcPeriod:
                        description: How often past usage is aged.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      priorityDecayHalfLife:
                        description: How long it takes for past usage to count half, such as `7-0`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      priorityFavorSmall:
                        description: "Whether small jobs rank above large ones: `YES` or `NO`."
                        maxLength: 32
                        pattern: ^[!-~]+$
                        x-kubernetes-preserve-unknown-fields: true
                      priorityFlags:
                        description: Options for working priorities out, such as `ACCRUE_ALWAYS,MAX_TRES`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      priorityMaxAge:
                        description: The wait after which a job's age earns it nothing more, such as `7-0`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      priorityType:
                        description: Whether jobs rank by arrival, or by the weights below.
                        enum:
                        - PRIORITY_BASIC
                        - PRIORITY_MULTIFACTOR
                        - null
                        nullable: true
                        type: string
                      priorityUsageResetPeriod:
                        description: How often past usage is forgotten, such as `MONTHLY`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      priorityWeightAge:
                        description: How much the time that it has waited counts in a job's priority.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      priorityWeightAssoc:
                        description: How much its association counts in a job's priority.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      priorityWeightFairshare:
                        description: How much its user's fair share counts in a job's priority.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      priorityWeightJobSize:
                        description: How much its size counts in a job's priority.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      priorityWeightPartition:
                        description: How much its partition counts in a job's priority.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      priorityWeightQos:
                        description: How much its QOS counts in a job's priority.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      priorityWeightTres:
                        description: >-
                          How much each resource counts in a job's priority, such as
                          `CPU=1000,GRES/gpu=3000`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      prologEpilogTimeout:
                        description: The seconds after which a prolog or an epilog counts as failed.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      prologFlags:
                        description: When and how prologs run.
                        items:
                          enum:
                          - ALLOC
                          - CONTAIN
                          - DEFER_BATCH
                          - NO_HOLD
                          - FORCE_REQUEUE_ON_FAIL
                          - RUN_IN_JOB
                          - SERIAL
                          - X11
                          type: string
                        maxItems: 16
                        nullable: true
                        type: array
                      requeueExitCodes:
                        description: A batch job that exits with one of these is queued again.
                        items:
                          maxLength: 10
                          minimum: 0.0
                          pattern: ^(0|[1-9][0-9]*)$
                          x-kubernetes-int-or-string: true
                        maxItems: 255
                        nullable: true
                        type: array
                      requeueHoldExitCodes:
                        description: A batch job that exits with one of these is queued again, and held.
                        items:
                          maxLength: 10
                          minimum: 0.0
                          pattern: ^(0|[1-9][0-9]*)$
                          x-kubernetes-int-or-string: true
                        maxItems: 255
                        nullable: true
                        type: array
                      schedulerParameters:
                        description: How hard the scheduler and its backfill search.
                        nullable: true
                        properties:
                          bfBusyNodes:
                            description: Plan waiting jobs onto busy nodes, which leaves idle ones for backfill.
                            nullable: true
                            type: boolean
                          bfContinue:
                            description: Have backfill go on where it paused. True unless set.
                            nullable: true
                            type: boolean
                          bfInterval:
                            description: The seconds from one round of backfill to the next.
                            maxLength: 2048
                            nullable: true
                            pattern: ^[!-~]+$
                            x-kubernetes-int-or-string: true
                          bfMaxJobPart:
                            description: The most jobs of one partition that a round tries.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          bfMaxJobTest:
                            description: The most jobs that a round tries.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          bfMaxJobUser:
                            description: The most jobs of one user that a round tries.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          bfMinAgeReserve:
                            description: The seconds that a job has to wait before backfill keeps nodes for it.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          bfResolution:
                            description: The seconds in one step of backfill's calendar.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          bfWindow:
                            description: How many minutes ahead backfill plans.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          defaultQueueDepth:
                            description: How many jobs the main scheduler tries at a time.
                            maxLength: 10
                            minimum: 0.0
                            nullable: true
                            pattern: ^(0|[1-9][0-9]*)$
                            x-kubernetes-int-or-string: true
                          noholdOnPrologFail:
                            description: Queue a job whose prolog failed again without holding it. True unless set.
                            nullable: true
                            type: boolean
                        type: object
                      selectTypeParameters:
                        description: What jobs are given, such as `CR_Core_Memory`.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                    type: object
                  controllerVersion:
                    description: >-
                      The oldest version of Slurm that the controller may run, such as `26.05`. Needs
                      v1alpha of Google's API.
                    pattern: ^[0-9]{2}[.][0-9]{2}$
                    x-kubernetes-preserve-unknown-fields: true
                  defaultPartition:
                    description: >-
                      The partition for jobs that name none. If this field is unset, or no NodeSet is
                      in that partition, the cluster keeps its present default. If that partition no
                      longer exists, the operator picks the first partition by name.
                    maxLength: 128
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: >-
                        write up to 63 lower-case letters, digits and hyphens, starting with a letter
                        and not ending with a hyphen
                      rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                  disableHealthCheckProgram:
                    description: Have Slurm run no program that checks the nodes. Needs v1alpha of Google's API.
                    nullable: true
                    type: boolean
                  drain:
                    description: "Who keeps new jobs off the nodes before a change that would kill jobs. `Manual`, the default: you do, or the change waits until the nodes happen to be idle. `Automatic`: the operator logs in to a login node, reserves the nodes in Slurm, waits for their jobs, makes the change and gives the nodes back."
                    enum:
                    - Manual
                    - Automatic
                    - null
                    nullable: true
                    type: string
                  epilogBashScripts:
                    description: >-
                      Up to 16 scripts that a node runs, in order, after each job. Keep secrets out
                      of them.
                    items:
                      maxLength: 262144
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: a script is at most 256 KiB; have a short one fetch the rest
                        rule: size(bytes(self)) <= 262144
                    maxItems: 16
                    nullable: true
                    type: array
                  loginNodes:
                    description: The VMs that people connect to in order to submit jobs.
                    properties:
                      bootDisk:
                        description: Their boot disk. Changing it recreates the login nodes.
                        nullable: true
                        properties:
                          image:
                            description: >-
                              One of the image families that Cluster Director supports for the machine type,
                              as `projects/PROJECT/global/images/family/NAME`. Google picks one unless set, and
                              keeps the last one if you remove this field. Needs v1alpha of Google's API.
                            maxLength: 255
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a name, or projects/PROJECT/global/images/NAME
                              rule: >-
                                self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/images/(family/)?[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                          sizeGb:
                            description: The disk's size in GB, 40 or more. Google picks one unless set.
                            format: int64
                            maximum: 65536.0
                            minimum: 40.0
                            nullable: true
                            type: integer
                          storagePools:
                            description: "The Hyperdisk pool to carve the disk from, by name or path: one, in the VMs' zone."
                            items:
                              maxLength: 255
                              type: string
                              x-kubernetes-validations:
                              - message: write a name, or projects/PROJECT/zones/ZONE/storagePools/NAME
                                rule: >-
                                  self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z]/storagePools/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                            maxItems: 1
                            nullable: true
                            type: array
                          type:
                            description: >-
                              The kind of disk, such as `pd-balanced` or `hyperdisk-balanced`. Google picks
                              one unless set.
                            maxLength: 255
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a name such as pd-balanced, or projects/PROJECT/zones/ZONE/diskTypes/NAME
                              rule: >-
                                self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z]/diskTypes/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        type: object
                        x-kubernetes-validations:
                        - message: "a boot disk in a storage pool needs type: hyperdisk-balanced"
                          rule: "!has(self.storagePools) || size(self.storagePools) == 0 || (has(self.type) && self.type.endsWith('hyperdisk-balanced'))"
                      count:
                        description: How many login nodes to run.
                        format: int64
                        maximum: 1000.0
                        minimum: 0.0
                        type: integer
                      enableOsLogin:
                        description: >-
                          Let people sign in with their Google identity. Changing it restarts the login
                          nodes.
                        nullable: true
                        type: boolean
                      enablePublicIps:
                        description: >-
                          Give each login node an address on the internet. Changing it restarts the login
                          nodes.
                        nullable: true
                        type: boolean
                      labels:
                        additionalProperties:
                          maxLength: 128
                          type: string
                          x-kubernetes-validations:
                          - message: a label value is up to 63 lower-case letters, digits, underscores and hyphens
                            rule: self.matches(r'^([\p{Ll}\p{Lo}\p{N}_-]{0,63})$')
                        description: Up to 64 cloud labels for these VMs.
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
                      machineType:
                        description: Their machine type, such as `n2-standard-4`. Changing it restarts them.
                        maxLength: 128
                        type: string
                        x-kubernetes-validations:
                        - message: write a machine type such as n2-standard-4
                          rule: self.matches(r'^([a-z][a-z0-9]*(-[a-z0-9]+)+)$')
                      networkTags:
                        description: Up to 64 tags for firewall rules to match.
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
                      serviceAccount:
                        description: >-
                          The identity that they run as; Compute Engine's default account unless set.
                          Changing it restarts them.
                        nullable: true
                        properties:
                          email:
                            description: The account's address.
                            maxLength: 255
                            type: string
                            x-kubernetes-validations:
                            - message: >-
                                write a service account's address, such as
                                nodes@my-project.iam.gserviceaccount.com
                              rule: self.matches(r'^([^@[:space:]]+@[^@[:space:]]+)$')
                          scopes:
                            description: OAuth scopes that limit what the VMs' tokens can reach.
                            items:
                              maxLength: 255
                              minLength: 1
                              type: string
                            maxItems: 64
                            nullable: true
                            type: array
                        required:
                        - email
                        type: object
                      startupScript:
                        description: "Runs as root at each boot: at most 256 KiB and 5 minutes. Google logs its text, so keep secrets out. Changing it restarts the login nodes."
                        maxLength: 262144
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: a script is at most 256 KiB; have a short one fetch the rest
                          rule: size(bytes(self)) <= 262144
                      zone:
                        description: >-
                          The zone of the login nodes. Every NodeSet has to be in this zone too.
                          Immutable.
                        maxLength: 64
                        type: string
                        x-kubernetes-validations:
                        - message: write a zone such as us-central1-a; AI zones are not supported
                          rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+-[a-z])$')
                    required:
                    - count
                    - machineType
                    - zone
                    type: object
                  partitions:
                    additionalProperties:
                      properties:
                        config:
                          description: Its limits, who may use it, and how its jobs rank.
                          nullable: true
                          properties:
                            allowAccounts:
                              description: The only accounts that may use it, with commas between them.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                            allowQos:
                              description: The only QOSs that may use it, with commas between them.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                            defMemPerCpu:
                              description: The megabytes for each CPU of a job that asks for no amount.
                              maxLength: 10
                              minimum: 0.0
                              nullable: true
                              pattern: ^(0|[1-9][0-9]*)$
                              x-kubernetes-int-or-string: true
                            defaultTime:
                              description: The time limit of a job that asks for none, such as `04:00:00`.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                            denyAccounts:
                              description: The accounts that may not use it, with commas between them.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                            denyQos:
                              description: The QOSs that may not use it, with commas between them.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                            exclusiveUser:
                              description: "Whether a node runs only one user's jobs at a time: `YES` or `NO`."
                              maxLength: 32
                              pattern: ^[!-~]+$
                              x-kubernetes-preserve-unknown-fields: true
                            graceTime:
                              description: The seconds that a preempted job gets to finish.
                              maxLength: 10
                              minimum: 0.0
                              nullable: true
                              pattern: ^(0|[1-9][0-9]*)$
                              x-kubernetes-int-or-string: true
                            maxNodes:
                              description: The most nodes that one job may have, or `UNLIMITED`.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                            maxTime:
                              description: >-
                                The longest time limit that a job may ask for, such as `7-00:00:00`, or
                                `UNLIMITED`.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                            overSubscribe:
                              description: "Whether jobs may share CPUs: `NO`, `YES`, `EXCLUSIVE`, or for example `FORCE:2`."
                              maxLength: 32
                              pattern: ^[!-~]+$
                              x-kubernetes-preserve-unknown-fields: true
                            overTimeLimit:
                              description: The minutes that a job may run past its time limit, or `UNLIMITED`.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                            preemptMode:
                              description: What happens to its jobs when they are preempted, such as `REQUEUE` or `OFF`.
                              maxLength: 32
                              pattern: ^[!-~]+$
                              x-kubernetes-preserve-unknown-fields: true
                            priorityJobFactor:
                              description: What it adds to its jobs' priority.
                              maxLength: 10
                              minimum: 0.0
                              nullable: true
                              pattern: ^(0|[1-9][0-9]*)$
                              x-kubernetes-int-or-string: true
                            priorityTier:
                              description: Jobs of a higher tier are scheduled first, and may preempt those of a lower one.
                              maxLength: 10
                              minimum: 0.0
                              nullable: true
                              pattern: ^(0|[1-9][0-9]*)$
                              x-kubernetes-int-or-string: true
                            qos:
                              description: A QOS whose limits apply to all its jobs.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                            tresBillingWeights:
                              description: What each resource costs in fair share, such as `CPU=1.0,GRES/gpu=8.0`.
                              maxLength: 2048
                              nullable: true
                              pattern: ^[!-~]+$
                              x-kubernetes-int-or-string: true
                          type: object
                        exclusive:
                          description: >-
                            Google's switch for giving each job its nodes to itself. Google doesn't
                            document what it does.
                          nullable: true
                          type: boolean
                      type: object
                    description: >-
                      The settings of up to 64 partitions, by name. Each NodeSet says which
                      partitions it is in, and a partition has these settings whenever it exists. Needs v1alpha
                      of Google's API.
                    maxProperties: 64
                    nullable: true
                    type: object
                    x-kubernetes-validations:
                    - message: >-
                        each key is up to 63 lower-case letters, digits and hyphens, starting with a
                        letter and not ending with a hyphen
                      rule: self.all(key, key.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$'))
                  prologBashScripts:
                    description: >-
                      Up to 16 scripts that a node runs, in order, before each job. Keep secrets out
                      of them.
                    items:
                      maxLength: 262144
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: a script is at most 256 KiB; have a short one fetch the rest
                        rule: size(bytes(self)) <= 262144
                    maxItems: 16
                    nullable: true
                    type: array
                  taskEpilogBashScripts:
                    description: >-
                      Up to 16 scripts that run, as the job's user, after each task. Needs v1alpha of
                      Google's API.
                    items:
                      maxLength: 262144
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: a script is at most 256 KiB; have a short one fetch the rest
                        rule: size(bytes(self)) <= 262144
                    maxItems: 16
                    nullable: true
                    type: array
                  taskPrologBashScripts:
                    description: >-
                      Up to 16 scripts that run, as the job's user, before each task. Needs v1alpha
                      of Google's API.
                    items:
                      maxLength: 262144
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: a script is at most 256 KiB; have a short one fetch the rest
                        rule: size(bytes(self)) <= 262144
                    maxItems: 16
                    nullable: true
                    type: array
                  withoutHome:
                    default: false
                    description: >-
                      Create the cluster even though no StorageResource mounts `/home`. Google may
                      not allow adding one later.
                    type: boolean
                required:
                - loginNodes
                type: object
                x-kubernetes-validations:
                - message: "drain: Automatic logs in to a login node: set loginNodes.enableOsLogin: true. Turning that on restarts the login nodes"
                  rule: "!has(self.drain) || self.drain != 'Automatic' || (has(self.loginNodes.enableOsLogin) && self.loginNodes.enableOsLogin)"
                - message: >-
                    with disableHealthCheckProgram, remove healthCheckProgram, healthCheckInterval
                    and healthCheckNodeState from config
                  rule: "!has(self.disableHealthCheckProgram) || !self.disableHealthCheckProgram || !has(self.config) || !(has(self.config.healthCheckProgram) || has(self.config.healthCheckInterval) || has(self.config.healthCheckNodeState))"
            required:
            - location
            - network
            - project
            type: object
            x-kubernetes-validations:
            - message: slurm.loginNodes.zone must be a zone of the region in location
              rule: "!has(self.slurm) || self.slurm.loginNodes.zone.startsWith(self.location + '-')"
            - message: set exactly one of slurm, computeEngine
              rule: "(has(self.slurm) ? 1 : 0) + (has(self.computeEngine) ? 1 : 0) == 1"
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
              gpus:
                description: >-
                  How many GPUs the nodes that always run have. Absent if the operator can't tell
                  how many GPUs one of the machine types has.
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
              idleGpus:
                description: How many GPUs are in nodes that are ready and run no job. Only Slurm tells.
                format: int64
                minimum: 0.0
                type: integer
              lastCheck:
                description: "The operator's own bookkeeping: the last value of the annotation `hypercompute.dev/check-now` that the operator acted on."
                type: string
              lastJobs:
                additionalProperties:
                  items:
                    description: Nodes of one set that were seen running jobs.
                    properties:
                      highest:
                        description: The highest number among those nodes.
                        format: int64
                        minimum: 0.0
                        type: integer
                      idleEnoughAt:
                        description: >-
                          When those nodes will have been idle for long enough. Absent while they are
                          busy.
                        format: date-time
                        type: string
                    required:
                    - highest
                    type: object
                  type: array
                description: "The operator's own bookkeeping: by node set, the nodes that last ran jobs. A change takes them only once they have stayed idle for a while, as Slurm may be between two jobs."
                type: object
                x-kubernetes-map-type: atomic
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
              loginInstances:
                description: The paths of the login nodes' VMs, up to 20.
                items:
                  type: string
                type: array
              maxGpus:
                description: >-
                  How many GPUs there would be with every dynamic node running. Present only if
                  that is more than `gpus`.
                format: int64
                minimum: 0.0
                type: integer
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
              network:
                description: The network in use.
                properties:
                  network:
                    description: The network's path.
                    type: string
                  subnetwork:
                    description: The subnet's path.
                    type: string
                required:
                - network
                type: object
                x-kubernetes-map-type: atomic
              nodes:
                description: The health of all the cluster's nodes.
                properties:
                  busy:
                    description: >-
                      Nodes that are running, starting or finishing a job. Instance groups report no
                      jobs.
                    format: int64
                    minimum: 0.0
                    type: integer
                  failed:
                    default: 0
                    description: Of the unhealthy nodes, those that Google reports as `FAILED`.
                    format: int64
                    minimum: 0.0
                    type: integer
                  firstUnhealthy:
                    description: "Up to five unhealthy nodes: one of each cause, and then more by name."
                    items:
                      properties:
                        name:
                          description: The node's ID.
                          type: string
                        reason:
                          description: Why, in the words of Google or Slurm.
                          type: string
                        state:
                          description: Its state according to Google.
                          type: string
                      required:
                      - name
                      - state
                      type: object
                    type: array
                  held:
                    description: Nodes that Slurm keeps new jobs off with a maintenance reservation.
                    format: int64
                    minimum: 0.0
                    type: integer
                  ready:
                    description: Nodes that are up and not unhealthy.
                    format: int64
                    minimum: 0.0
                    type: integer
                  states:
                    additionalProperties:
                      format: int64
                      minimum: 0.0
                      type: integer
                    description: The number of nodes in each of Google's states.
                    type: object
                  total:
                    description: Every node that Google lists, including dynamic ones that have no VM at present.
                    format: int64
                    minimum: 0.0
                    type: integer
                  unhealthy:
                    description: >-
                      Nodes that have failed, are stopped or under repair, or that Slurm has taken
                      out of service.
                    format: int64
                    minimum: 0.0
                    type: integer
                required:
                - busy
                - ready
                - total
                - unhealthy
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
              refusedVersions:
                description: >-
                  The versions of Google's API that refused the operator's last read. The
                  operator can't see fields that only those versions have.
                items:
                  type: string
                type: array
              releasedStorage:
                description: >-
                  Storage mounted at `/home` whose StorageResource you deleted with
                  `deletionProtection` off. The storage stays in the cluster, and is destroyed with the cluster.
                items:
                  type: string
                type: array
              renewals:
                additionalProperties:
                  description: Which of a node set's VMs are due to be replaced.
                  properties:
                    asked:
                      additionalProperties:
                        type: string
                      description: >-
                        The items of the annotation `hypercompute.dev/replace` that are still to be
                        done, each with when it was first seen.
                      type: object
                    changedAt:
                      description: When either last changed. Absent once no VM is older.
                      format: date-time
                      type: string
                    image:
                      description: >-
                        The image that new VMs got when the operator last saw it. Only v1alpha of
                        Google's API shows it.
                      type: string
                    replaced:
                      description: The items of that annotation that are done.
                      items:
                        type: string
                      type: array
                    template:
                      description: A digest of the set's startup script and boot disk.
                      type: string
                  required:
                  - template
                  type: object
                description: "The operator's own bookkeeping: by node set, what tells which VMs are due to be replaced."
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
              storage:
                additionalProperties:
                  type: string
                description: >-
                  The Filestore instance, bucket, Lustre instance or NFS export behind each
                  storage ID.
                type: object
                x-kubernetes-map-type: atomic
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
                x-kubernetes-map-type: atomic
              tpuChips:
                description: How many TPU chips the nodes that always run have. Absent if there are none.
                format: int64
                minimum: 0.0
                type: integer
              uid:
                description: >-
                  The ID that Google gave this cluster. It differs if the cluster is ever made
                  again.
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
              unexpectedNodeOrder:
                description: >-
                  The operator expects a shrink to remove the nodes with the highest numbers.
                  True once a shrink has removed other nodes instead. `WhenRemovedNodesIdle` then acts
                  as `WhenIdle` in this cluster.
                type: boolean
              unknownPartition:
                description: >-
                  Set if `spec.slurm.defaultPartition` or `spec.slurm.partitions` names a
                  partition that the cluster lacks, and that no NodeSet asks for.
                type: string
              unlistedSince:
                description: >-
                  Since when the operator has been unable to list the nodes. Their last counts
                  stand for three resyncs, and permit nothing.
                format: date-time
                type: string
              unmanaged:
                description: >-
                  Entries of the cloud cluster that no object owns, as `nodeSet/ID` or
                  `storage/ID`. The operator leaves them as they are.
                items:
                  type: string
                type: array
              unreadableSince:
                description: >-
                  Since when the operator has been unable to read the resource from Google.
                  Absent while reads work.
                format: date-time
                type: string
              validated:
                description: "The operator's own bookkeeping: a digest of the update that Google has accepted in a trial. The operator sends that update next."
                type: string
              writers:
                description: "The operator's own bookkeeping: whether anyone else has written to the resource. If this is absent, someone may have set fields that only a version in `refusedVersions` shows."
                properties:
                  onlyTheOperator:
                    description: Only the operator has written to the resource, whose `updateTime` was then this.
                    type: string
                  riskAccepted:
                    description: >-
                      Someone has approved an update that may wipe such fields, so the operator
                      doesn't ask again.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - message: set exactly one of onlyTheOperator, riskAccepted
                  rule: "(has(self.onlyTheOperator) ? 1 : 0) + (has(self.riskAccepted) ? 1 : 0) == 1"
              written:
                description: "The operator's own bookkeeping: digests of changes that Google reported as done but doesn't show. The operator does not send these changes again."
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        title: Cluster
        type: object
        x-kubernetes-validations:
        - message: >-
            the ID in the cloud (spec.resourceId, or else metadata.name) must be up to 10
            lower-case letters and digits, starting with a letter; rename the object or set
            spec.resourceId
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z][a-z0-9]{0,9}$')"
        - fieldPath: .spec.slurm
          message: "the choice of slurm or computeEngine is immutable: create another Cluster instead"
          rule: >-
            ((has(self.spec.slurm)) == (has(oldSelf.spec.slurm))) || (has(oldSelf.status)
            && has(oldSelf.status.correctable) && oldSelf.status.correctable)
        - fieldPath: .spec.resourceId
          message: "resourceId is immutable: create another object instead"
          rule: "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name) == (has(oldSelf.spec.resourceId) ? oldSelf.spec.resourceId : self.metadata.name)"
        - fieldPath: .spec.slurm.loginNodes.zone
          message: "slurm.loginNodes.zone is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.slurm) ? self.spec.slurm.loginNodes.zone : '') == (has(oldSelf.spec.slurm) ? oldSelf.spec.slurm.loginNodes.zone : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.computeEngine.existingInstances
          message: "an entry is immutable: add the new one under another key and remove the old"
          rule: "(!(has(self.spec.computeEngine) && has(self.spec.computeEngine.existingInstances)) || (has(self.spec.computeEngine) && has(self.spec.computeEngine.existingInstances) ? self.spec.computeEngine.existingInstances : {}) == (has(oldSelf.spec.computeEngine) && has(oldSelf.spec.computeEngine.existingInstances) ? oldSelf.spec.computeEngine.existingInstances : {}) || self.spec.computeEngine.existingInstances.all(key, !(key in (has(oldSelf.spec.computeEngine) && has(oldSelf.spec.computeEngine.existingInstances) ? oldSelf.spec.computeEngine.existingInstances : {})) || self.spec.computeEngine.existingInstances[key] == oldSelf.spec.computeEngine.existingInstances[key] || ((has(self.spec.computeEngine.existingInstances[key].instanceGroupManager) ? self.spec.computeEngine.existingInstances[key].instanceGroupManager : '') == (has(oldSelf.spec.computeEngine.existingInstances[key].instanceGroupManager) ? oldSelf.spec.computeEngine.existingInstances[key].instanceGroupManager : '') && [(has(self.spec.computeEngine.existingInstances[key].labels) ? self.spec.computeEngine.existingInstances[key].labels : {})] == [(has(oldSelf.spec.computeEngine.existingInstances[key].labels) ? oldSelf.spec.computeEngine.existingInstances[key].labels : {})] && (has(self.spec.computeEngine.existingInstances[key].project) ? self.spec.computeEngine.existingInstances[key].project : '').replace('projects/', '') == (has(oldSelf.spec.computeEngine.existingInstances[key].project) ? oldSelf.spec.computeEngine.existingInstances[key].project : '').replace('projects/', '') && (has(self.spec.computeEngine.existingInstances[key].regionInstanceGroupManager) ? self.spec.computeEngine.existingInstances[key].regionInstanceGroupManager : '').replace('projects/' + self.spec.project + '/regions/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/instanceGroupManagers/', '') == (has(oldSelf.spec.computeEngine.existingInstances[key].regionInstanceGroupManager) ? oldSelf.spec.computeEngine.existingInstances[key].regionInstanceGroupManager : '').replace('projects/' + oldSelf.spec.project + '/regions/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/instanceGroupManagers/', '') && (has(self.spec.computeEngine.existingInstances[key].reservation) ? self.spec.computeEngine.existingInstances[key].reservation : '') == (has(oldSelf.spec.computeEngine.existingInstances[key].reservation) ? oldSelf.spec.computeEngine.existingInstances[key].reservation : '') && (has(self.spec.computeEngine.existingInstances[key].reservationBlock) ? self.spec.computeEngine.existingInstances[key].reservationBlock : '') == (has(oldSelf.spec.computeEngine.existingInstances[key].reservationBlock) ? oldSelf.spec.computeEngine.existingInstances[key].reservationBlock : '') && (has(self.spec.computeEngine.existingInstances[key].reservationSubBlock) ? self.spec.computeEngine.existingInstances[key].reservationSubBlock : '') == (has(oldSelf.spec.computeEngine.existingInstances[key].reservationSubBlock) ? oldSelf.spec.computeEngine.existingInstances[key].reservationSubBlock : '')))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.network
          message: "network is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(self.spec.network == oldSelf.spec.network || (((has(self.spec.network.existingNetwork) ? self.spec.network.existingNetwork.network : '').replace('projects/' + self.spec.project + '/global/networks/', '') == (has(oldSelf.spec.network.existingNetwork) ? oldSelf.spec.network.existingNetwork.network : '').replace('projects/' + oldSelf.spec.project + '/global/networks/', '') && (has(self.spec.network.existingNetwork) ? self.spec.network.existingNetwork.subnetwork : '').replace(((has(self.spec.network.existingNetwork) ? self.spec.network.existingNetwork.network : '') + ' projects/' + self.spec.project).find('projects/[^/]+') + '/regions/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '') == (has(oldSelf.spec.network.existingNetwork) ? oldSelf.spec.network.existingNetwork.subnetwork : '').replace(((has(oldSelf.spec.network.existingNetwork) ? oldSelf.spec.network.existingNetwork.network : '') + ' projects/' + oldSelf.spec.project).find('projects/[^/]+') + '/regions/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '')) && ((has(self.spec.network.newNetwork) && has(self.spec.network.newNetwork.description) ? self.spec.network.newNetwork.description : '') == (has(oldSelf.spec.network.newNetwork) && has(oldSelf.spec.network.newNetwork.description) ? oldSelf.spec.network.newNetwork.description : '') && (has(self.spec.network.newNetwork) ? self.spec.network.newNetwork.network : '').replace('projects/' + self.spec.project + '/global/networks/', '') == (has(oldSelf.spec.network.newNetwork) ? oldSelf.spec.network.newNetwork.network : '').replace('projects/' + oldSelf.spec.project + '/global/networks/', '')))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    selectableFields:
    - jsonPath: .spec.resourceId
    served: true
    storage: true
    subresources:
      status: {}
