---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
  name: batchjobs.hypercompute.dev
spec:
  group: hypercompute.dev
  names:
    categories:
    - hypercompute
    kind: BatchJob
    plural: batchjobs
    shortNames:
    - hcbj
    singular: batchjob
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
    - jsonPath: .status.tasks.RUNNING
      name: Running
      type: integer
    - jsonPath: .status.tasks.SUCCEEDED
      name: Succeeded
      type: integer
    - jsonPath: .status.tasks.FAILED
      name: Failed
      type: integer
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
        description: A Cloud Batch job on Google Cloud. It is created once, and never runs again.
        properties:
          spec:
            description: >-
              The job to run, once. Only `cancel` and the operator's own settings can change
              afterwards.
            properties:
              adopt:
                default: false
                description: Take over the resource if it already exists and carries no owner mark.
                type: boolean
              allocationPolicy:
                description: The VMs to run them on. Google chooses whatever is left out. Immutable.
                properties:
                  instanceFlexibilityPolicy:
                    description: >-
                      Lets Google choose among several machine types, by what it has free. These win
                      over those in `instances`.
                    properties:
                      instanceSelections:
                        additionalProperties:
                          properties:
                            bootDisk:
                              description: The boot disk of these VMs, in place of the one in `instances`.
                              properties:
                                diskInterface:
                                  description: "For a local SSD: `NVMe` or `SCSI`."
                                  type: string
                                image:
                                  description: >-
                                    The path of an image to fill it from, or one of Batch's own such as
                                    `batch-debian`.
                                  type: string
                                sizeGb:
                                  description: Its size in GB. A local SSD is rounded up to a multiple of 375.
                                  format: int64
                                  minimum: 0.0
                                  type: integer
                                type:
                                  description: Such as `pd-balanced` or `local-ssd`.
                                  maxLength: 128
                                  type: string
                                  x-kubernetes-validations:
                                  - message: >-
                                      write up to 63 lower-case letters, digits and hyphens, starting with a letter
                                      and not ending with a hyphen
                                    rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                              type: object
                            disks:
                              description: Up to 64 more disks for these VMs, in place of those in `instances`.
                              items:
                                properties:
                                  deviceName:
                                    description: The name by which a volume refers to it.
                                    type: string
                                  existingDisk:
                                    description: Attach the disk of this name or path. It outlives the job.
                                    type: string
                                  newDisk:
                                    description: Make a disk for each VM. It is deleted with the VM.
                                    properties:
                                      diskInterface:
                                        description: "For a local SSD: `NVMe` or `SCSI`."
                                        type: string
                                      image:
                                        description: >-
                                          The path of an image to fill it from, or one of Batch's own such as
                                          `batch-debian`.
                                        type: string
                                      sizeGb:
                                        description: Its size in GB. A local SSD is rounded up to a multiple of 375.
                                        format: int64
                                        minimum: 0.0
                                        type: integer
                                      snapshot:
                                        description: "Instead of `image`: the snapshot to fill it from."
                                        type: string
                                      type:
                                        description: Such as `pd-balanced` or `local-ssd`.
                                        maxLength: 128
                                        type: string
                                        x-kubernetes-validations:
                                        - message: >-
                                            write up to 63 lower-case letters, digits and hyphens, starting with a letter
                                            and not ending with a hyphen
                                          rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                                    type: object
                                    x-kubernetes-validations:
                                    - message: set at most one of image, snapshot
                                      rule: "(has(self.image) ? 1 : 0) + (has(self.snapshot) ? 1 : 0) <= 1"
                                type: object
                                x-kubernetes-validations:
                                - message: set exactly one of newDisk, existingDisk
                                  rule: "(has(self.newDisk) ? 1 : 0) + (has(self.existingDisk) ? 1 : 0) == 1"
                              maxItems: 64
                              type: array
                            machineTypes:
                              description: The machine types that will do equally well, such as `n2-standard-8`.
                              items:
                                maxLength: 128
                                minLength: 1
                                type: string
                              maxItems: 200
                              minItems: 1
                              type: array
                            rank:
                              description: Google tries the choices with the lowest rank first.
                              format: int64
                              maximum: 2147483647.0
                              minimum: 0.0
                              type: integer
                          required:
                          - machineTypes
                          type: object
                        description: Up to 50 choices, under names of your own, with up to 200 machine types in all.
                        maxProperties: 50
                        minProperties: 1
                        type: object
                    required:
                    - instanceSelections
                    type: object
                  instances:
                    description: The kind of VM. Google uses one entry only.
                    items:
                      properties:
                        blockProjectSshKeys:
                          description: Keep the project's SSH keys off the VMs.
                          type: boolean
                        installGpuDrivers:
                          description: Have Google install the GPUs' drivers.
                          type: boolean
                        installOpsAgent:
                          description: Have Google install its monitoring agent.
                          type: boolean
                        instanceTemplate:
                          description: "Instead of `policy`: the name of an instance template. The template's service account must be the same as the job's."
                          type: string
                        policy:
                          description: Describe the VMs here.
                          properties:
                            accelerators:
                              description: Each VM's GPUs.
                              items:
                                properties:
                                  count:
                                    description: How many.
                                    format: int64
                                    minimum: 1.0
                                    type: integer
                                  driverVersion:
                                    description: The driver that `installGpuDrivers` installs, if not Google's choice.
                                    type: string
                                  type:
                                    description: Such as `nvidia-l4`.
                                    maxLength: 128
                                    type: string
                                    x-kubernetes-validations:
                                    - message: >-
                                        write up to 63 lower-case letters, digits and hyphens, starting with a letter
                                        and not ending with a hyphen
                                      rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                                required:
                                - count
                                - type
                                type: object
                              maxItems: 8
                              type: array
                            bootDisk:
                              description: Each VM's boot disk.
                              properties:
                                diskInterface:
                                  description: "For a local SSD: `NVMe` or `SCSI`."
                                  type: string
                                image:
                                  description: >-
                                    The path of an image to fill it from, or one of Batch's own such as
                                    `batch-debian`.
                                  type: string
                                sizeGb:
                                  description: Its size in GB. A local SSD is rounded up to a multiple of 375.
                                  format: int64
                                  minimum: 0.0
                                  type: integer
                                type:
                                  description: Such as `pd-balanced` or `local-ssd`.
                                  maxLength: 128
                                  type: string
                                  x-kubernetes-validations:
                                  - message: >-
                                      write up to 63 lower-case letters, digits and hyphens, starting with a letter
                                      and not ending with a hyphen
                                    rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                              type: object
                            disks:
                              description: Up to 64 more disks for each VM, which a task's volumes can mount.
                              items:
                                properties:
                                  deviceName:
                                    description: The name by which a volume refers to it.
                                    type: string
                                  existingDisk:
                                    description: Attach the disk of this name or path. It outlives the job.
                                    type: string
                                  newDisk:
                                    description: Make a disk for each VM. It is deleted with the VM.
                                    properties:
                                      diskInterface:
                                        description: "For a local SSD: `NVMe` or `SCSI`."
                                        type: string
                                      image:
                                        description: >-
                                          The path of an image to fill it from, or one of Batch's own such as
                                          `batch-debian`.
                                        type: string
                                      sizeGb:
                                        description: Its size in GB. A local SSD is rounded up to a multiple of 375.
                                        format: int64
                                        minimum: 0.0
                                        type: integer
                                      snapshot:
                                        description: "Instead of `image`: the snapshot to fill it from."
                                        type: string
                                      type:
                                        description: Such as `pd-balanced` or `local-ssd`.
                                        maxLength: 128
                                        type: string
                                        x-kubernetes-validations:
                                        - message: >-
                                            write up to 63 lower-case letters, digits and hyphens, starting with a letter
                                            and not ending with a hyphen
                                          rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                                    type: object
                                    x-kubernetes-validations:
                                    - message: set at most one of image, snapshot
                                      rule: "(has(self.image) ? 1 : 0) + (has(self.snapshot) ? 1 : 0) <= 1"
                                type: object
                                x-kubernetes-validations:
                                - message: set exactly one of newDisk, existingDisk
                                  rule: "(has(self.newDisk) ? 1 : 0) + (has(self.existingDisk) ? 1 : 0) == 1"
                              maxItems: 64
                              type: array
                            machineType:
                              description: Such as `n2-standard-8`.
                              maxLength: 128
                              type: string
                              x-kubernetes-validations:
                              - message: write a machine type such as n2-standard-4
                                rule: self.matches(r'^([a-z][a-z0-9]*(-[a-z0-9]+)+)$')
                            minCpuPlatform:
                              description: The oldest processor that will do, such as `Intel Ice Lake`.
                              type: string
                            provisioningModel:
                              description: How the VMs are paid for and obtained; `STANDARD` by default.
                              enum:
                              - STANDARD
                              - SPOT
                              - PREEMPTIBLE
                              - RESERVATION_BOUND
                              - FLEX_START
                              type: string
                            reservation:
                              description: The reservation to draw on, or `NO_RESERVATION`. By default, any that fits.
                              type: string
                          type: object
                      type: object
                      x-kubernetes-validations:
                      - message: set at most one of policy, instanceTemplate
                        rule: "(has(self.policy) ? 1 : 0) + (has(self.instanceTemplate) ? 1 : 0) <= 1"
                    maxItems: 1
                    type: array
                  labels:
                    additionalProperties:
                      maxLength: 128
                      type: string
                      x-kubernetes-validations:
                      - message: a label value is up to 63 lower-case letters, digits, underscores and hyphens
                        rule: self.matches(r'^([\p{Ll}\p{Lo}\p{N}_-]{0,63})$')
                    description: Up to 64 cloud labels for the VMs and disks.
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: >-
                        a label key is up to 63 lower-case letters, digits, underscores and hyphens,
                        starting with a letter
                      rule: >-
                        self.all(key, size(key) <= 63 &&
                        key.matches(r'^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*$'))
                    - message: "label keys that start with goog- or google- are Google's: choose another"
                      rule: self.all(key, !key.startsWith('goog-') && !key.startsWith('google-'))
                  location:
                    description: Where the VMs may be. By default, any zone of the job's region.
                    properties:
                      allowedLocations:
                        description: >-
                          The job's region, or up to 16 zones of it, such as `us-central1-a` or
                          `zones/us-central1-a`.
                        items:
                          maxLength: 64
                          type: string
                          x-kubernetes-validations:
                          - message: write a region such as us-central1, or a zone such as us-central1-a
                            rule: >-
                              self.matches(r'^((regions/)?[a-z]+-[a-z]+[0-9]+|(zones/)?[a-z]+-[a-z]+[0-9]+-(ai[0-9]+)?[a-z])$')
                        maxItems: 16
                        minItems: 1
                        type: array
                    required:
                    - allowedLocations
                    type: object
                  network:
                    description: >-
                      The VMs' networks. If you use an instance template, the template's networks win
                      over these.
                    properties:
                      networkInterfaces:
                        description: Up to 16 interfaces for each VM.
                        items:
                          properties:
                            network:
                              description: The network's name, path or URL.
                              maxLength: 400
                              type: string
                              x-kubernetes-validations:
                              - message: >-
                                  write a name such as default, or projects/PROJECT/global/networks/NAME, or that
                                  network's URL
                                rule: >-
                                  self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|((https://www[.]googleapis[.]com/compute/v1/)?projects/[a-z0-9][-a-z0-9.:]*/)?global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                            nicType:
                              description: The kind of virtual card.
                              enum:
                              - GVNIC
                              - IRDMA
                              - MRDMA
                              type: string
                            noExternalIpAddress:
                              description: >-
                                Give the VMs no address on the internet. The subnet then needs Private Google
                                Access or NAT.
                              type: boolean
                            subnetwork:
                              description: >-
                                The name, path or URL of a subnet in the job's region. A name means a subnet in
                                the network's project.
                              maxLength: 400
                              type: string
                              x-kubernetes-validations:
                              - message: >-
                                  write a name such as default, or
                                  projects/PROJECT/regions/REGION/subnetworks/NAME, or that subnet's URL
                                rule: >-
                                  self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|((https://www[.]googleapis[.]com/compute/v1/)?projects/[a-z0-9][-a-z0-9.:]*/)?regions/[a-z]+-[a-z]+[0-9]+/subnetworks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                          type: object
                        maxItems: 16
                        minItems: 1
                        type: array
                    required:
                    - networkInterfaces
                    type: object
                  placement:
                    description: How close the VMs are to one another.
                    properties:
                      collocation:
                        description: "`COLLOCATED` packs the VMs together for low latency."
                        enum:
                        - COLLOCATED
                        type: string
                      maxDistance:
                        description: >-
                          How far apart the VMs may be. Google accepts this field, but says that it has
                          no effect yet.
                        format: int64
                        minimum: 0.0
                        type: integer
                    type: object
                  serviceAccount:
                    description: Whom the VMs act as; the project's default Compute Engine account unless set.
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
                        description: The OAuth scopes, as URLs.
                        items:
                          type: string
                        type: array
                    type: object
                  tags:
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
                    type: array
                    x-kubernetes-list-type: set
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
              cancel:
                default: false
                description: Set to true to stop the job and keep its history. It can't be taken back.
                type: boolean
                x-kubernetes-validations:
                - message: "a cancelled job can't be resumed: create another BatchJob"
                  rule: self || !oldSelf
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
              labels:
                additionalProperties:
                  maxLength: 128
                  type: string
                  x-kubernetes-validations:
                  - message: a label value is up to 63 lower-case letters, digits, underscores and hyphens
                    rule: self.matches(r'^([\p{Ll}\p{Lo}\p{N}_-]{0,63})$')
                description: >-
                  Up to 63 cloud labels for the job itself. Some `goog-batch-` labels turn on a
                  feature, such as `goog-batch-dynamic-workload-scheduler`. Immutable.
                maxProperties: 64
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
                - message: "label keys that start with goog- or google- are Google's: choose another"
                  rule: >-
                    self.all(key, !key.startsWith('goog-') && !key.startsWith('google-') || key ==
                    'goog-batch-dynamic-workload-scheduler' || key == 'goog-batch-skip-quota-check'
                    || key == 'goog-batch-allow-insecure-linux-headers-installation')
              location:
                description: The region that runs the job, such as `us-central1`. Immutable.
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: write a region such as us-central1, not a zone
                  rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+)$')
                - message: "location is immutable: create another object instead"
                  rule: self == oldSelf
              logsPolicy:
                description: Where the tasks' output goes; Cloud Logging unless set. Immutable.
                properties:
                  cloudLoggingOption:
                    description: Settings for `CLOUD_LOGGING`.
                    properties:
                      useGenericTaskMonitoredResource:
                        description: File the entries under the resource type `generic_task`, not under Batch's own.
                        type: boolean
                    type: object
                  destination:
                    description: "`CLOUD_LOGGING`, `PATH` for files, or `DESTINATION_UNSPECIFIED` to keep no logs."
                    enum:
                    - CLOUD_LOGGING
                    - PATH
                    - DESTINATION_UNSPECIFIED
                    type: string
                  logsPath:
                    description: >-
                      The file or folder on the VMs to write logs to. To keep the logs after the VMs
                      are gone, use a path on a volume.
                    maxLength: 4096
                    minLength: 1
                    type: string
                required:
                - destination
                type: object
                x-kubernetes-validations:
                - message: set logsPath if, and only if, destination is PATH
                  rule: (self.destination == 'PATH') == has(self.logsPath)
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
              notifications:
                description: Up to 32 Pub/Sub messages to send as the job goes on. Immutable.
                items:
                  properties:
                    message:
                      description: Which changes to announce.
                      properties:
                        newJobState:
                          description: Announce only this state of the job.
                          enum:
                          - QUEUED
                          - SCHEDULED
                          - RUNNING
                          - SUCCEEDED
                          - FAILED
                          - CANCELLATION_IN_PROGRESS
                          - CANCELLED
                          - DELETION_IN_PROGRESS
                          type: string
                        newTaskState:
                          description: Announce only this state of a task.
                          enum:
                          - PENDING
                          - ASSIGNED
                          - RUNNING
                          - SUCCEEDED
                          - FAILED
                          - UNEXECUTED
                          type: string
                        type:
                          description: Whether to follow the job or its tasks.
                          enum:
                          - JOB_STATE_CHANGED
                          - TASK_STATE_CHANGED
                          type: string
                      required:
                      - type
                      type: object
                      x-kubernetes-validations:
                      - message: >-
                          newJobState goes with JOB_STATE_CHANGED, and newTaskState with
                          TASK_STATE_CHANGED
                        rule: "self.type == 'JOB_STATE_CHANGED' ? !has(self.newTaskState) : !has(self.newJobState)"
                    pubsubTopic:
                      description: The topic's name or path. It must exist, and let Batch's service agent publish.
                      maxLength: 300
                      type: string
                      x-kubernetes-validations:
                      - message: write a name, or projects/PROJECT/topics/NAME
                        rule: >-
                          self.matches(r'^((projects/[a-z0-9][-a-z0-9.:]*/topics/)?[a-zA-Z][-a-zA-Z0-9_.~+%]{2,254})$')
                  required:
                  - message
                  - pubsubTopic
                  type: object
                maxItems: 32
                type: array
              paused:
                default: false
                description: >-
                  While true, the operator makes no cloud call for this object, or for any object
                  that is part of it.
                type: boolean
              priority:
                description: >-
                  From 0 to 99. Among a project's queued jobs, those with a higher priority tend
                  to start first. Immutable.
                format: int64
                maximum: 99.0
                minimum: 0.0
                type: integer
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
              taskGroups:
                description: The tasks to run. Google takes exactly one group. Immutable.
                items:
                  properties:
                    parallelism:
                      description: The most tasks that run at once, up to 5,000.
                      format: int64
                      maximum: 5000.0
                      minimum: 1.0
                      type: integer
                    permissiveSsh:
                      description: Let the group's VMs reach one another by SSH with no password.
                      type: boolean
                    requireHostsFile:
                      description: List the group's VMs in the file that `BATCH_HOSTS_FILE` names, as MPI needs.
                      type: boolean
                    runAsNonRoot:
                      description: Run the tasks as a user other than root.
                      type: boolean
                    schedulingPolicy:
                      description: "`AS_SOON_AS_POSSIBLE` (the default), or `IN_ORDER` of their numbers."
                      enum:
                      - AS_SOON_AS_POSSIBLE
                      - IN_ORDER
                      type: string
                    taskCount:
                      description: >-
                        How many tasks to run, up to 100,000; one by default. Each finds its number in
                        `BATCH_TASK_INDEX`.
                      format: int64
                      maximum: 100000.0
                      minimum: 1.0
                      type: integer
                    taskCountPerNode:
                      description: The most tasks that share a VM. By default, as many as fit.
                      format: int64
                      minimum: 1.0
                      type: integer
                    taskEnvironments:
                      description: "Instead of `taskCount`: one task for each entry, with that entry's variables."
                      items:
                        properties:
                          encryptedVariables:
                            description: Values that the VM decrypts with Cloud KMS.
                            properties:
                              cipherText:
                                description: A JSON object of names and values, encrypted with that key.
                                type: string
                              keyName:
                                description: The path of the key.
                                type: string
                            required:
                            - cipherText
                            - keyName
                            type: object
                          secretVariables:
                            additionalProperties:
                              pattern: ^projects/[^/]+/secrets/[^/]+/versions/[^/]+$
                              type: string
                            description: >-
                              Values that the VM fetches, each as
                              `projects/PROJECT/secrets/NAME/versions/VERSION`.
                            type: object
                          variables:
                            additionalProperties:
                              type: string
                            description: Values in plain text, which anyone who can view the job can read.
                            type: object
                        type: object
                      maxItems: 100000
                      minItems: 1
                      type: array
                    taskSpec:
                      description: What each task does.
                      properties:
                        computeResource:
                          description: What one task needs of a VM.
                          properties:
                            bootDiskMib:
                              description: Room on the boot disk in MiB, beyond its usual size.
                              format: int64
                              minimum: 0.0
                              type: integer
                            cpuMilli:
                              description: Thousandths of a vCPU; 2000 by default.
                              format: int64
                              minimum: 0.0
                              type: integer
                            memoryMib:
                              description: Memory in MiB; 2000 by default.
                              format: int64
                              minimum: 0.0
                              type: integer
                          type: object
                        environment:
                          description: Variables for every step.
                          properties:
                            encryptedVariables:
                              description: Values that the VM decrypts with Cloud KMS.
                              properties:
                                cipherText:
                                  description: A JSON object of names and values, encrypted with that key.
                                  type: string
                                keyName:
                                  description: The path of the key.
                                  type: string
                              required:
                              - cipherText
                              - keyName
                              type: object
                            secretVariables:
                              additionalProperties:
                                pattern: ^projects/[^/]+/secrets/[^/]+/versions/[^/]+$
                                type: string
                              description: >-
                                Values that the VM fetches, each as
                                `projects/PROJECT/secrets/NAME/versions/VERSION`.
                              type: object
                            variables:
                              additionalProperties:
                                type: string
                              description: Values in plain text, which anyone who can view the job can read.
                              type: object
                          type: object
                        lifecyclePolicies:
                          description: Which failures are retried. Google takes at most one policy.
                          items:
                            properties:
                              action:
                                description: "`RETRY_TASK` retries only the failures in `actionCondition`. `FAIL_TASK` retries all other failures."
                                enum:
                                - RETRY_TASK
                                - FAIL_TASK
                                type: string
                              actionCondition:
                                description: The failures that this is about.
                                properties:
                                  exitCodes:
                                    description: Their exit codes. 50001 is a Spot preemption.
                                    items:
                                      format: int64
                                      type: integer
                                    maxItems: 256
                                    minItems: 1
                                    type: array
                                required:
                                - exitCodes
                                type: object
                            required:
                            - action
                            - actionCondition
                            type: object
                          maxItems: 1
                          type: array
                        maxRetryCount:
                          description: How often a failed task is run again, from 0 (the default) to 10.
                          format: int64
                          maximum: 10.0
                          minimum: 0.0
                          type: integer
                        maxRunDuration:
                          description: >-
                            How long one try of a task may take, such as `2h`. A try that takes longer
                            fails with exit code 50005.
                          maxLength: 32
                          type: string
                          x-kubernetes-validations:
                          - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                            rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                        runnables:
                          description: Up to 100 steps, which each task takes in order.
                          items:
                            properties:
                              alwaysRun:
                                description: Take this step even if an earlier one failed, as for cleaning up.
                                type: boolean
                              background:
                                description: Go on to the next step at once. This one is killed when the others have ended.
                                type: boolean
                              barrier:
                                description: Wait until every task of the group has come this far.
                                properties:
                                  name:
                                    description: Tells this barrier from the others.
                                    type: string
                                type: object
                              container:
                                description: Run a container.
                                properties:
                                  blockExternalNetwork:
                                    description: Cut the container off from everything but the job's other containers.
                                    type: boolean
                                  commands:
                                    description: The arguments, in place of the image's `CMD`.
                                    items:
                                      type: string
                                    type: array
                                  enableImageStreaming:
                                    description: >-
                                      Start before the whole image has arrived. Google then ignores every field but
                                      `imageUri`, `commands`, `entrypoint` and `volumes`.
                                    type: boolean
                                  entrypoint:
                                    description: The program, in place of the image's `ENTRYPOINT`.
                                    type: string
                                  imageUri:
                                    description: The image to pull.
                                    minLength: 1
                                    type: string
                                  options:
                                    description: More flags for `docker run`, up to 4,096 characters.
                                    maxLength: 4096
                                    type: string
                                  password:
                                    description: That user's password, only as `projects/PROJECT/secrets/NAME/versions/VERSION`.
                                    maxLength: 255
                                    type: string
                                    x-kubernetes-validations:
                                    - message: "write a Secret Manager name, projects/PROJECT/secrets/NAME/versions/VERSION: anyone who can view the job could read plain text"
                                      rule: self.matches(r'^(projects/[^/]+/secrets/[^/]+/versions/[^/]+)$')
                                  username:
                                    description: The user for a private registry, as text or as a Secret Manager name.
                                    type: string
                                  volumes:
                                    description: >-
                                      Bind mounts as `HOST:CONTAINER[:OPTIONS]`. By default, the task's volumes at
                                      their own paths.
                                    items:
                                      type: string
                                    type: array
                                required:
                                - imageUri
                                type: object
                                x-kubernetes-validations:
                                - message: "blockExternalNetwork chooses the network: take --network out of options"
                                  rule: "!has(self.blockExternalNetwork) || !self.blockExternalNetwork || !has(self.options) || !self.options.matches('(^| )--net(work)?[ =]')"
                              displayName:
                                description: A name for this step in the logs.
                                type: string
                              environment:
                                description: Variables for this step, which win over the task's.
                                properties:
                                  encryptedVariables:
                                    description: Values that the VM decrypts with Cloud KMS.
                                    properties:
                                      cipherText:
                                        description: A JSON object of names and values, encrypted with that key.
                                        type: string
                                      keyName:
                                        description: The path of the key.
                                        type: string
                                    required:
                                    - cipherText
                                    - keyName
                                    type: object
                                  secretVariables:
                                    additionalProperties:
                                      pattern: ^projects/[^/]+/secrets/[^/]+/versions/[^/]+$
                                      type: string
                                    description: >-
                                      Values that the VM fetches, each as
                                      `projects/PROJECT/secrets/NAME/versions/VERSION`.
                                    type: object
                                  variables:
                                    additionalProperties:
                                      type: string
                                    description: Values in plain text, which anyone who can view the job can read.
                                    type: object
                                type: object
                              ignoreExitStatus:
                                description: Don't fail the task if this step fails.
                                type: boolean
                              labels:
                                additionalProperties:
                                  type: string
                                description: Labels for this step.
                                type: object
                              script:
                                description: Run a script on the VM.
                                properties:
                                  path:
                                    description: Where on the VM the script is.
                                    type: string
                                  text:
                                    description: The script itself. Without a `#!` line, `/bin/sh` runs it. Keep secrets out.
                                    type: string
                                type: object
                                x-kubernetes-validations:
                                - message: set exactly one of text, path
                                  rule: "(has(self.text) ? 1 : 0) + (has(self.path) ? 1 : 0) == 1"
                              timeout:
                                description: How long this step may take, such as `30m`.
                                maxLength: 32
                                type: string
                                x-kubernetes-validations:
                                - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                                  rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                            type: object
                            x-kubernetes-validations:
                            - message: set exactly one of container, script, barrier
                              rule: "(has(self.container) ? 1 : 0) + (has(self.script) ? 1 : 0) + (has(self.barrier) ? 1 : 0) == 1"
                          maxItems: 100
                          minItems: 1
                          type: array
                        volumes:
                          description: Up to 64 file systems to mount before the first step.
                          items:
                            properties:
                              deviceName:
                                description: >-
                                  Mount the disk that has this `deviceName` in the allocation policy or the
                                  template.
                                type: string
                              gcs:
                                description: Mount a Cloud Storage bucket.
                                properties:
                                  remotePath:
                                    description: "`BUCKET` or `BUCKET/FOLDER`, without `gs://`."
                                    maxLength: 1300
                                    minLength: 1
                                    type: string
                                    x-kubernetes-validations:
                                    - message: write BUCKET or BUCKET/FOLDER, without gs://
                                      rule: "!self.startsWith('gs://')"
                                required:
                                - remotePath
                                type: object
                              mountOptions:
                                description: Options for `mount`, or for `gcsfuse` if it is a bucket.
                                items:
                                  type: string
                                type: array
                              mountPath:
                                description: Where it appears on the VM, such as `/mnt/data`.
                                maxLength: 255
                                type: string
                                x-kubernetes-validations:
                                - message: write an absolute path such as /mnt/disks/share
                                  rule: self.matches(r'^(/[^[:cntrl:]]+)$')
                              nfs:
                                description: Mount an NFS export, such as Filestore's.
                                properties:
                                  remotePath:
                                    description: The exported path, such as `/share`.
                                    type: string
                                  server:
                                    description: The server's IP address.
                                    type: string
                                required:
                                - remotePath
                                - server
                                type: object
                            required:
                            - mountPath
                            type: object
                            x-kubernetes-validations:
                            - message: set exactly one of gcs, nfs, deviceName
                              rule: "(has(self.gcs) ? 1 : 0) + (has(self.nfs) ? 1 : 0) + (has(self.deviceName) ? 1 : 0) == 1"
                          maxItems: 64
                          type: array
                      required:
                      - runnables
                      type: object
                  required:
                  - taskSpec
                  type: object
                  x-kubernetes-validations:
                  - message: set at most one of taskCount, taskEnvironments
                    rule: "(has(self.taskCount) ? 1 : 0) + (has(self.taskEnvironments) ? 1 : 0) <= 1"
                  - message: "schedulingPolicy IN_ORDER runs one task at a time: set parallelism to 1"
                    rule: "!has(self.schedulingPolicy) || self.schedulingPolicy != 'IN_ORDER' || !has(self.parallelism) || self.parallelism == 1"
                maxItems: 1
                minItems: 1
                type: array
            required:
            - location
            - project
            - taskGroups
            type: object
            x-kubernetes-validations:
            - message: >-
                allocationPolicy.location.allowedLocations must be the region in location, or
                zones of it
              rule: "!has(self.allocationPolicy) || !has(self.allocationPolicy.location) || self.allocationPolicy.location.allowedLocations.all(place, (place + '-').contains(self.location + '-'))"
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
              exitCode:
                description: >-
                  The exit code of the task that failed. Those from 50001 to 50006 are Google's
                  own.
                format: int64
                type: integer
              failure:
                description: Why it failed, in Google's words.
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
              requestedAt:
                description: "The operator's own bookkeeping: when the operator first asked Google to create the job. Cleared once Google shows the job or refuses it."
                format: date-time
                type: string
              runDuration:
                description: How long the job ran, once it has ended.
                type: string
              state:
                description: >-
                  The job's state when it was last seen, such as `RUNNING`. It stays after Google
                  purges the job.
                type: string
              tasks:
                additionalProperties:
                  format: int64
                  minimum: 0.0
                  type: integer
                description: The number of tasks in each state.
                type: object
                x-kubernetes-map-type: atomic
              tenure:
                description: "Whether this object owns its cloud resource or entry yet. `Creating`: the operator has asked Google to create it. `Adopting`: it existed already, and disruptive changes need approval until the object is first Ready. `Established`: the object owns it. Absent: the object owns nothing in the cloud."
                enum:
                - Creating
                - Adopting
                - Established
                type: string
              uid:
                description: The ID that Google gave the job. Its logs carry it as the label `job_uid`.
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
              waitingFor:
                description: >-
                  Why a job that is queued has no VMs yet, in Google's words, if Google gives a
                  cause.
                type: string
              written:
                description: "The operator's own bookkeeping: digests of changes that Google reported as done but doesn't show. The operator does not send these changes again."
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        title: BatchJob
        type: object
        x-kubernetes-validations:
        - message: >-
            the ID in the cloud (spec.resourceId, or else metadata.name) must be up to 63
            lower-case letters, digits and hyphens, starting with a letter and not ending with
            a hyphen; rename the object or set spec.resourceId
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')"
        - fieldPath: .spec.resourceId
          message: "resourceId is immutable: create another object instead"
          rule: "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name) == (has(oldSelf.spec.resourceId) ? oldSelf.spec.resourceId : self.metadata.name)"
        - fieldPath: .spec.taskGroups
          message: "taskGroups is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(self.spec.taskGroups == oldSelf.spec.taskGroups || (size(self.spec.taskGroups) == size(oldSelf.spec.taskGroups) && (size(self.spec.taskGroups) == 0 || self.spec.taskGroups[0] == oldSelf.spec.taskGroups[0] || ((has(self.spec.taskGroups[0].parallelism) ? self.spec.taskGroups[0].parallelism : 0) == (has(oldSelf.spec.taskGroups[0].parallelism) ? oldSelf.spec.taskGroups[0].parallelism : 0) && (has(self.spec.taskGroups[0].permissiveSsh) ? self.spec.taskGroups[0].permissiveSsh : false) == (has(oldSelf.spec.taskGroups[0].permissiveSsh) ? oldSelf.spec.taskGroups[0].permissiveSsh : false) && (has(self.spec.taskGroups[0].requireHostsFile) ? self.spec.taskGroups[0].requireHostsFile : false) == (has(oldSelf.spec.taskGroups[0].requireHostsFile) ? oldSelf.spec.taskGroups[0].requireHostsFile : false) && (has(self.spec.taskGroups[0].runAsNonRoot) ? self.spec.taskGroups[0].runAsNonRoot : false) == (has(oldSelf.spec.taskGroups[0].runAsNonRoot) ? oldSelf.spec.taskGroups[0].runAsNonRoot : false) && (has(self.spec.taskGroups[0].schedulingPolicy) ? self.spec.taskGroups[0].schedulingPolicy : 'AS_SOON_AS_POSSIBLE') == (has(oldSelf.spec.taskGroups[0].schedulingPolicy) ? oldSelf.spec.taskGroups[0].schedulingPolicy : 'AS_SOON_AS_POSSIBLE') && (has(self.spec.taskGroups[0].taskCount) ? self.spec.taskGroups[0].taskCount : 1) == (has(oldSelf.spec.taskGroups[0].taskCount) ? oldSelf.spec.taskGroups[0].taskCount : 1) && (has(self.spec.taskGroups[0].taskCountPerNode) ? self.spec.taskGroups[0].taskCountPerNode : 0) == (has(oldSelf.spec.taskGroups[0].taskCountPerNode) ? oldSelf.spec.taskGroups[0].taskCountPerNode : 0) && [(has(self.spec.taskGroups[0].taskEnvironments) ? self.spec.taskGroups[0].taskEnvironments : [])] == [(has(oldSelf.spec.taskGroups[0].taskEnvironments) ? oldSelf.spec.taskGroups[0].taskEnvironments : [])] && (((has(self.spec.taskGroups[0].taskSpec.computeResource) && has(self.spec.taskGroups[0].taskSpec.computeResource.bootDiskMib) ? self.spec.taskGroups[0].taskSpec.computeResource.bootDiskMib : 0) == (has(oldSelf.spec.taskGroups[0].taskSpec.computeResource) && has(oldSelf.spec.taskGroups[0].taskSpec.computeResource.bootDiskMib) ? oldSelf.spec.taskGroups[0].taskSpec.computeResource.bootDiskMib : 0) && (has(self.spec.taskGroups[0].taskSpec.computeResource) && has(self.spec.taskGroups[0].taskSpec.computeResource.cpuMilli) ? self.spec.taskGroups[0].taskSpec.computeResource.cpuMilli : 2000) == (has(oldSelf.spec.taskGroups[0].taskSpec.computeResource) && has(oldSelf.spec.taskGroups[0].taskSpec.computeResource.cpuMilli) ? oldSelf.spec.taskGroups[0].taskSpec.computeResource.cpuMilli : 2000) && (has(self.spec.taskGroups[0].taskSpec.computeResource) && has(self.spec.taskGroups[0].taskSpec.computeResource.memoryMib) ? self.spec.taskGroups[0].taskSpec.computeResource.memoryMib : 2000) == (has(oldSelf.spec.taskGroups[0].taskSpec.computeResource) && has(oldSelf.spec.taskGroups[0].taskSpec.computeResource.memoryMib) ? oldSelf.spec.taskGroups[0].taskSpec.computeResource.memoryMib : 2000)) && (([(has(self.spec.taskGroups[0].taskSpec.environment) && has(self.spec.taskGroups[0].taskSpec.environment.encryptedVariables) ? self.spec.taskGroups[0].taskSpec.environment.encryptedVariables.cipherText : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.environment) && has(oldSelf.spec.taskGroups[0].taskSpec.environment.encryptedVariables) ? oldSelf.spec.taskGroups[0].taskSpec.environment.encryptedVariables.cipherText : '')] && [(has(self.spec.taskGroups[0].taskSpec.environment) && has(self.spec.taskGroups[0].taskSpec.environment.encryptedVariables) ? self.spec.taskGroups[0].taskSpec.environment.encryptedVariables.keyName : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.environment) && has(oldSelf.spec.taskGroups[0].taskSpec.environment.encryptedVariables) ? oldSelf.spec.taskGroups[0].taskSpec.environment.encryptedVariables.keyName : '')]) && [(has(self.spec.taskGroups[0].taskSpec.environment) && has(self.spec.taskGroups[0].taskSpec.environment.secretVariables) ? self.spec.taskGroups[0].taskSpec.environment.secretVariables : {})] == [(has(oldSelf.spec.taskGroups[0].taskSpec.environment) && has(oldSelf.spec.taskGroups[0].taskSpec.environment.secretVariables) ? oldSelf.spec.taskGroups[0].taskSpec.environment.secretVariables : {})] && [(has(self.spec.taskGroups[0].taskSpec.environment) && has(self.spec.taskGroups[0].taskSpec.environment.variables) ? self.spec.taskGroups[0].taskSpec.environment.variables : {})] == [(has(oldSelf.spec.taskGroups[0].taskSpec.environment) && has(oldSelf.spec.taskGroups[0].taskSpec.environment.variables) ? oldSelf.spec.taskGroups[0].taskSpec.environment.variables : {})]) && (size((has(self.spec.taskGroups[0].taskSpec.lifecyclePolicies) ? self.spec.taskGroups[0].taskSpec.lifecyclePolicies : [])) == size((has(oldSelf.spec.taskGroups[0].taskSpec.lifecyclePolicies) ? oldSelf.spec.taskGroups[0].taskSpec.lifecyclePolicies : [])) && (size((has(self.spec.taskGroups[0].taskSpec.lifecyclePolicies) ? self.spec.taskGroups[0].taskSpec.lifecyclePolicies : [])) == 0 || self.spec.taskGroups[0].taskSpec.lifecyclePolicies[0] == oldSelf.spec.taskGroups[0].taskSpec.lifecyclePolicies[0] || (self.spec.taskGroups[0].taskSpec.lifecyclePolicies[0].action == oldSelf.spec.taskGroups[0].taskSpec.lifecyclePolicies[0].action && ([self.spec.taskGroups[0].taskSpec.lifecyclePolicies[0].actionCondition.exitCodes] == [oldSelf.spec.taskGroups[0].taskSpec.lifecyclePolicies[0].actionCondition.exitCodes])))) && (has(self.spec.taskGroups[0].taskSpec.maxRetryCount) ? self.spec.taskGroups[0].taskSpec.maxRetryCount : 0) == (has(oldSelf.spec.taskGroups[0].taskSpec.maxRetryCount) ? oldSelf.spec.taskGroups[0].taskSpec.maxRetryCount : 0) && duration((has(self.spec.taskGroups[0].taskSpec.maxRunDuration) ? self.spec.taskGroups[0].taskSpec.maxRunDuration : '0s')) == duration((has(oldSelf.spec.taskGroups[0].taskSpec.maxRunDuration) ? oldSelf.spec.taskGroups[0].taskSpec.maxRunDuration : '0s')) && (size(self.spec.taskGroups[0].taskSpec.runnables) == size(oldSelf.spec.taskGroups[0].taskSpec.runnables) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99].all(i4, i4 >= size(self.spec.taskGroups[0].taskSpec.runnables) || self.spec.taskGroups[0].taskSpec.runnables[i4] == oldSelf.spec.taskGroups[0].taskSpec.runnables[i4] || ((has(self.spec.taskGroups[0].taskSpec.runnables[i4].alwaysRun) ? self.spec.taskGroups[0].taskSpec.runnables[i4].alwaysRun : false) == (has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].alwaysRun) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].alwaysRun : false) && (has(self.spec.taskGroups[0].taskSpec.runnables[i4].background) ? self.spec.taskGroups[0].taskSpec.runnables[i4].background : false) == (has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].background) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].background : false) && ((has(self.spec.taskGroups[0].taskSpec.runnables[i4].barrier)) == (has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].barrier)) && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].barrier) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].barrier.name) ? self.spec.taskGroups[0].taskSpec.runnables[i4].barrier.name : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].barrier) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].barrier.name) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].barrier.name : '')]) && ((has(self.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].container.blockExternalNetwork) ? self.spec.taskGroups[0].taskSpec.runnables[i4].container.blockExternalNetwork : false) == (has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.blockExternalNetwork) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.blockExternalNetwork : false) && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].container.commands) ? self.spec.taskGroups[0].taskSpec.runnables[i4].container.commands : [])] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.commands) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.commands : [])] && (has(self.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].container.enableImageStreaming) ? self.spec.taskGroups[0].taskSpec.runnables[i4].container.enableImageStreaming : false) == (has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.enableImageStreaming) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.enableImageStreaming : false) && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].container.entrypoint) ? self.spec.taskGroups[0].taskSpec.runnables[i4].container.entrypoint : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.entrypoint) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.entrypoint : '')] && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].container) ? self.spec.taskGroups[0].taskSpec.runnables[i4].container.imageUri : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.imageUri : '')] && (has(self.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].container.options) ? self.spec.taskGroups[0].taskSpec.runnables[i4].container.options : '') == (has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.options) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.options : '') && (has(self.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].container.password) ? self.spec.taskGroups[0].taskSpec.runnables[i4].container.password : '') == (has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.password) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.password : '') && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].container.username) ? self.spec.taskGroups[0].taskSpec.runnables[i4].container.username : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.username) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.username : '')] && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].container.volumes) ? self.spec.taskGroups[0].taskSpec.runnables[i4].container.volumes : [])] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.volumes) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].container.volumes : [])]) && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].displayName) ? self.spec.taskGroups[0].taskSpec.runnables[i4].displayName : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].displayName) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].displayName : '')] && (([(has(self.spec.taskGroups[0].taskSpec.runnables[i4].environment) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].environment.encryptedVariables) ? self.spec.taskGroups[0].taskSpec.runnables[i4].environment.encryptedVariables.cipherText : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment.encryptedVariables) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment.encryptedVariables.cipherText : '')] && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].environment) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].environment.encryptedVariables) ? self.spec.taskGroups[0].taskSpec.runnables[i4].environment.encryptedVariables.keyName : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment.encryptedVariables) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment.encryptedVariables.keyName : '')]) && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].environment) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].environment.secretVariables) ? self.spec.taskGroups[0].taskSpec.runnables[i4].environment.secretVariables : {})] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment.secretVariables) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment.secretVariables : {})] && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].environment) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].environment.variables) ? self.spec.taskGroups[0].taskSpec.runnables[i4].environment.variables : {})] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment.variables) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].environment.variables : {})]) && (has(self.spec.taskGroups[0].taskSpec.runnables[i4].ignoreExitStatus) ? self.spec.taskGroups[0].taskSpec.runnables[i4].ignoreExitStatus : false) == (has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].ignoreExitStatus) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].ignoreExitStatus : false) && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].labels) ? self.spec.taskGroups[0].taskSpec.runnables[i4].labels : {})] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].labels) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].labels : {})] && ([(has(self.spec.taskGroups[0].taskSpec.runnables[i4].script) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].script.path) ? self.spec.taskGroups[0].taskSpec.runnables[i4].script.path : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].script) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].script.path) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].script.path : '')] && [(has(self.spec.taskGroups[0].taskSpec.runnables[i4].script) && has(self.spec.taskGroups[0].taskSpec.runnables[i4].script.text) ? self.spec.taskGroups[0].taskSpec.runnables[i4].script.text : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].script) && has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].script.text) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].script.text : '')]) && duration((has(self.spec.taskGroups[0].taskSpec.runnables[i4].timeout) ? self.spec.taskGroups[0].taskSpec.runnables[i4].timeout : '0s')) == duration((has(oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].timeout) ? oldSelf.spec.taskGroups[0].taskSpec.runnables[i4].timeout : '0s'))))) && (size((has(self.spec.taskGroups[0].taskSpec.volumes) ? self.spec.taskGroups[0].taskSpec.volumes : [])) == size((has(oldSelf.spec.taskGroups[0].taskSpec.volumes) ? oldSelf.spec.taskGroups[0].taskSpec.volumes : [])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63].all(i4, i4 >= size((has(self.spec.taskGroups[0].taskSpec.volumes) ? self.spec.taskGroups[0].taskSpec.volumes : [])) || self.spec.taskGroups[0].taskSpec.volumes[i4] == oldSelf.spec.taskGroups[0].taskSpec.volumes[i4] || ([(has(self.spec.taskGroups[0].taskSpec.volumes[i4].deviceName) ? self.spec.taskGroups[0].taskSpec.volumes[i4].deviceName : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].deviceName) ? oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].deviceName : '')] && ((has(self.spec.taskGroups[0].taskSpec.volumes[i4].gcs) ? self.spec.taskGroups[0].taskSpec.volumes[i4].gcs.remotePath : '') == (has(oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].gcs) ? oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].gcs.remotePath : '')) && [(has(self.spec.taskGroups[0].taskSpec.volumes[i4].mountOptions) ? self.spec.taskGroups[0].taskSpec.volumes[i4].mountOptions : [])] == [(has(oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].mountOptions) ? oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].mountOptions : [])] && self.spec.taskGroups[0].taskSpec.volumes[i4].mountPath == oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].mountPath && ([(has(self.spec.taskGroups[0].taskSpec.volumes[i4].nfs) ? self.spec.taskGroups[0].taskSpec.volumes[i4].nfs.remotePath : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].nfs) ? oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].nfs.remotePath : '')] && [(has(self.spec.taskGroups[0].taskSpec.volumes[i4].nfs) ? self.spec.taskGroups[0].taskSpec.volumes[i4].nfs.server : '')] == [(has(oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].nfs) ? oldSelf.spec.taskGroups[0].taskSpec.volumes[i4].nfs.server : '')]))))))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.allocationPolicy
          message: "allocationPolicy is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.allocationPolicy)) ? (has(oldSelf.spec.allocationPolicy)) && self.spec.allocationPolicy == oldSelf.spec.allocationPolicy : !(has(oldSelf.spec.allocationPolicy))) || (((size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections : {})) == size((has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections : {})) && (size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections : {})) == 0 || self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections.all(k3, k3 in (has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections : {}) && (self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3] == oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3] || (([(has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.diskInterface) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.diskInterface : '')] == [(has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.diskInterface) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.diskInterface : '')] && [(has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.image) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.image : '')] == [(has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.image) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.image : '')] && (has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.sizeGb) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.sizeGb : 0) == (has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.sizeGb) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.sizeGb : 0) && (has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.type) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.type : '') == (has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.type) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].bootDisk.type : '')) && (size((has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks : [])) == size((has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks : [])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63].all(i5, i5 >= size((has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks : [])) || self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5] == oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5] || ([(has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].deviceName) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].deviceName : '')] == [(has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].deviceName) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].deviceName : '')] && [(has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].existingDisk) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].existingDisk : '')] == [(has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].existingDisk) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].existingDisk : '')] && ([(has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.diskInterface) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.diskInterface : '')] == [(has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.diskInterface) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.diskInterface : '')] && [(has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.image) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.image : '')] == [(has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.image) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.image : '')] && (has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.sizeGb) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.sizeGb : 0) == (has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.sizeGb) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.sizeGb : 0) && [(has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.snapshot) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.snapshot : '')] == [(has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.snapshot) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.snapshot : '')] && (has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.type) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.type : '') == (has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.type) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].disks[i5].newDisk.type : ''))))) && [self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].machineTypes] == [oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].machineTypes] && (has(self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].rank) ? self.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].rank : 0) == (has(oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].rank) ? oldSelf.spec.allocationPolicy.instanceFlexibilityPolicy.instanceSelections[k3].rank : 0))))))) && (size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.instances) ? self.spec.allocationPolicy.instances : [])) == size((has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.instances) ? oldSelf.spec.allocationPolicy.instances : [])) && (size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.instances) ? self.spec.allocationPolicy.instances : [])) == 0 || self.spec.allocationPolicy.instances[0] == oldSelf.spec.allocationPolicy.instances[0] || ((has(self.spec.allocationPolicy.instances[0].blockProjectSshKeys) ? self.spec.allocationPolicy.instances[0].blockProjectSshKeys : false) == (has(oldSelf.spec.allocationPolicy.instances[0].blockProjectSshKeys) ? oldSelf.spec.allocationPolicy.instances[0].blockProjectSshKeys : false) && (has(self.spec.allocationPolicy.instances[0].installGpuDrivers) ? self.spec.allocationPolicy.instances[0].installGpuDrivers : false) == (has(oldSelf.spec.allocationPolicy.instances[0].installGpuDrivers) ? oldSelf.spec.allocationPolicy.instances[0].installGpuDrivers : false) && (has(self.spec.allocationPolicy.instances[0].installOpsAgent) ? self.spec.allocationPolicy.instances[0].installOpsAgent : false) == (has(oldSelf.spec.allocationPolicy.instances[0].installOpsAgent) ? oldSelf.spec.allocationPolicy.instances[0].installOpsAgent : false) && [(has(self.spec.allocationPolicy.instances[0].instanceTemplate) ? self.spec.allocationPolicy.instances[0].instanceTemplate : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].instanceTemplate) ? oldSelf.spec.allocationPolicy.instances[0].instanceTemplate : '')] && ((size((has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.accelerators) ? self.spec.allocationPolicy.instances[0].policy.accelerators : [])) == size((has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.accelerators) ? oldSelf.spec.allocationPolicy.instances[0].policy.accelerators : [])) && [0,1,2,3,4,5,6,7].all(i5, i5 >= size((has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.accelerators) ? self.spec.allocationPolicy.instances[0].policy.accelerators : [])) || self.spec.allocationPolicy.instances[0].policy.accelerators[i5] == oldSelf.spec.allocationPolicy.instances[0].policy.accelerators[i5] || (self.spec.allocationPolicy.instances[0].policy.accelerators[i5].count == oldSelf.spec.allocationPolicy.instances[0].policy.accelerators[i5].count && [(has(self.spec.allocationPolicy.instances[0].policy.accelerators[i5].driverVersion) ? self.spec.allocationPolicy.instances[0].policy.accelerators[i5].driverVersion : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy.accelerators[i5].driverVersion) ? oldSelf.spec.allocationPolicy.instances[0].policy.accelerators[i5].driverVersion : '')] && self.spec.allocationPolicy.instances[0].policy.accelerators[i5].type == oldSelf.spec.allocationPolicy.instances[0].policy.accelerators[i5].type))) && ([(has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.bootDisk) && has(self.spec.allocationPolicy.instances[0].policy.bootDisk.diskInterface) ? self.spec.allocationPolicy.instances[0].policy.bootDisk.diskInterface : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk) && has(oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk.diskInterface) ? oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk.diskInterface : '')] && [(has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.bootDisk) && has(self.spec.allocationPolicy.instances[0].policy.bootDisk.image) ? self.spec.allocationPolicy.instances[0].policy.bootDisk.image : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk) && has(oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk.image) ? oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk.image : '')] && (has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.bootDisk) && has(self.spec.allocationPolicy.instances[0].policy.bootDisk.sizeGb) ? self.spec.allocationPolicy.instances[0].policy.bootDisk.sizeGb : 0) == (has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk) && has(oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk.sizeGb) ? oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk.sizeGb : 0) && (has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.bootDisk) && has(self.spec.allocationPolicy.instances[0].policy.bootDisk.type) ? self.spec.allocationPolicy.instances[0].policy.bootDisk.type : '') == (has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk) && has(oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk.type) ? oldSelf.spec.allocationPolicy.instances[0].policy.bootDisk.type : '')) && (size((has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.disks) ? self.spec.allocationPolicy.instances[0].policy.disks : [])) == size((has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.disks) ? oldSelf.spec.allocationPolicy.instances[0].policy.disks : [])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63].all(i5, i5 >= size((has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.disks) ? self.spec.allocationPolicy.instances[0].policy.disks : [])) || self.spec.allocationPolicy.instances[0].policy.disks[i5] == oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5] || ([(has(self.spec.allocationPolicy.instances[0].policy.disks[i5].deviceName) ? self.spec.allocationPolicy.instances[0].policy.disks[i5].deviceName : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].deviceName) ? oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].deviceName : '')] && [(has(self.spec.allocationPolicy.instances[0].policy.disks[i5].existingDisk) ? self.spec.allocationPolicy.instances[0].policy.disks[i5].existingDisk : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].existingDisk) ? oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].existingDisk : '')] && ([(has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.diskInterface) ? self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.diskInterface : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.diskInterface) ? oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.diskInterface : '')] && [(has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.image) ? self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.image : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.image) ? oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.image : '')] && (has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.sizeGb) ? self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.sizeGb : 0) == (has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.sizeGb) ? oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.sizeGb : 0) && [(has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.snapshot) ? self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.snapshot : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.snapshot) ? oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.snapshot : '')] && (has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.type) ? self.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.type : '') == (has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk) && has(oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.type) ? oldSelf.spec.allocationPolicy.instances[0].policy.disks[i5].newDisk.type : ''))))) && (has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.machineType) ? self.spec.allocationPolicy.instances[0].policy.machineType : '') == (has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.machineType) ? oldSelf.spec.allocationPolicy.instances[0].policy.machineType : '') && [(has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.minCpuPlatform) ? self.spec.allocationPolicy.instances[0].policy.minCpuPlatform : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.minCpuPlatform) ? oldSelf.spec.allocationPolicy.instances[0].policy.minCpuPlatform : '')] && (has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.provisioningModel) ? self.spec.allocationPolicy.instances[0].policy.provisioningModel : 'STANDARD') == (has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.provisioningModel) ? oldSelf.spec.allocationPolicy.instances[0].policy.provisioningModel : 'STANDARD') && [(has(self.spec.allocationPolicy.instances[0].policy) && has(self.spec.allocationPolicy.instances[0].policy.reservation) ? self.spec.allocationPolicy.instances[0].policy.reservation : '')] == [(has(oldSelf.spec.allocationPolicy.instances[0].policy) && has(oldSelf.spec.allocationPolicy.instances[0].policy.reservation) ? oldSelf.spec.allocationPolicy.instances[0].policy.reservation : '')])))) && [(has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.labels) ? self.spec.allocationPolicy.labels : {})] == [(has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.labels) ? oldSelf.spec.allocationPolicy.labels : {})] && (([(has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.location) ? self.spec.allocationPolicy.location.allowedLocations : [])] == [(has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.location) ? oldSelf.spec.allocationPolicy.location.allowedLocations : [])] || size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.location) ? self.spec.allocationPolicy.location.allowedLocations : [])) == size((has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.location) ? oldSelf.spec.allocationPolicy.location.allowedLocations : [])) && size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.location) ? self.spec.allocationPolicy.location.allowedLocations : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i3, i3 >= size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.location) ? self.spec.allocationPolicy.location.allowedLocations : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].exists(j3, j3 < size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.location) ? self.spec.allocationPolicy.location.allowedLocations : [])) && self.spec.allocationPolicy.location.allowedLocations[i3].replace('regions/', '').replace('zones/', '') == oldSelf.spec.allocationPolicy.location.allowedLocations[j3].replace('regions/', '').replace('zones/', ''))) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i3, i3 >= size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.location) ? self.spec.allocationPolicy.location.allowedLocations : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].exists(j3, j3 < size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.location) ? self.spec.allocationPolicy.location.allowedLocations : [])) && self.spec.allocationPolicy.location.allowedLocations[j3].replace('regions/', '').replace('zones/', '') == oldSelf.spec.allocationPolicy.location.allowedLocations[i3].replace('regions/', '').replace('zones/', ''))))) && ((size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.network) ? self.spec.allocationPolicy.network.networkInterfaces : [])) == size((has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.network) ? oldSelf.spec.allocationPolicy.network.networkInterfaces : [])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i3, i3 >= size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.network) ? self.spec.allocationPolicy.network.networkInterfaces : [])) || self.spec.allocationPolicy.network.networkInterfaces[i3] == oldSelf.spec.allocationPolicy.network.networkInterfaces[i3] || ((has(self.spec.allocationPolicy.network.networkInterfaces[i3].network) ? self.spec.allocationPolicy.network.networkInterfaces[i3].network : '').replace('https://www.googleapis.com/compute/v1/', '').replace('projects/' + self.spec.project + '/global/networks/', '').replace('global/networks/', '') == (has(oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].network) ? oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].network : '').replace('https://www.googleapis.com/compute/v1/', '').replace('projects/' + oldSelf.spec.project + '/global/networks/', '').replace('global/networks/', '') && (has(self.spec.allocationPolicy.network.networkInterfaces[i3].nicType) ? self.spec.allocationPolicy.network.networkInterfaces[i3].nicType : '') == (has(oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].nicType) ? oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].nicType : '') && (has(self.spec.allocationPolicy.network.networkInterfaces[i3].noExternalIpAddress) ? self.spec.allocationPolicy.network.networkInterfaces[i3].noExternalIpAddress : false) == (has(oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].noExternalIpAddress) ? oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].noExternalIpAddress : false) && (has(self.spec.allocationPolicy.network.networkInterfaces[i3].subnetwork) ? self.spec.allocationPolicy.network.networkInterfaces[i3].subnetwork : '').replace('https://www.googleapis.com/compute/v1/', '').replace(((has(self.spec.allocationPolicy.network.networkInterfaces[i3].network) ? self.spec.allocationPolicy.network.networkInterfaces[i3].network : '') + ' projects/' + self.spec.project).find('projects/[^/]+') + '/regions/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '').replace('regions/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '') == (has(oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].subnetwork) ? oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].subnetwork : '').replace('https://www.googleapis.com/compute/v1/', '').replace(((has(oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].network) ? oldSelf.spec.allocationPolicy.network.networkInterfaces[i3].network : '') + ' projects/' + oldSelf.spec.project).find('projects/[^/]+') + '/regions/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '').replace('regions/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', ''))))) && ((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.placement) && has(self.spec.allocationPolicy.placement.collocation) ? self.spec.allocationPolicy.placement.collocation : '') == (has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.placement) && has(oldSelf.spec.allocationPolicy.placement.collocation) ? oldSelf.spec.allocationPolicy.placement.collocation : '') && (has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.placement) && has(self.spec.allocationPolicy.placement.maxDistance) ? self.spec.allocationPolicy.placement.maxDistance : 0) == (has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.placement) && has(oldSelf.spec.allocationPolicy.placement.maxDistance) ? oldSelf.spec.allocationPolicy.placement.maxDistance : 0)) && ((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.serviceAccount) && has(self.spec.allocationPolicy.serviceAccount.email) ? self.spec.allocationPolicy.serviceAccount.email : '') == (has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.serviceAccount) && has(oldSelf.spec.allocationPolicy.serviceAccount.email) ? oldSelf.spec.allocationPolicy.serviceAccount.email : '') && ([(has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.serviceAccount) && has(self.spec.allocationPolicy.serviceAccount.scopes) ? self.spec.allocationPolicy.serviceAccount.scopes : [])] == [(has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.serviceAccount) && has(oldSelf.spec.allocationPolicy.serviceAccount.scopes) ? oldSelf.spec.allocationPolicy.serviceAccount.scopes : [])] || size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.serviceAccount) && has(self.spec.allocationPolicy.serviceAccount.scopes) ? self.spec.allocationPolicy.serviceAccount.scopes : [])) == size((has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.serviceAccount) && has(oldSelf.spec.allocationPolicy.serviceAccount.scopes) ? oldSelf.spec.allocationPolicy.serviceAccount.scopes : [])) && size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.serviceAccount) && has(self.spec.allocationPolicy.serviceAccount.scopes) ? self.spec.allocationPolicy.serviceAccount.scopes : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.serviceAccount) && has(self.spec.allocationPolicy.serviceAccount.scopes) ? self.spec.allocationPolicy.serviceAccount.scopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.serviceAccount) && has(self.spec.allocationPolicy.serviceAccount.scopes) ? self.spec.allocationPolicy.serviceAccount.scopes : [])) && [self.spec.allocationPolicy.serviceAccount.scopes[i3]] == [oldSelf.spec.allocationPolicy.serviceAccount.scopes[j3]])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.serviceAccount) && has(self.spec.allocationPolicy.serviceAccount.scopes) ? self.spec.allocationPolicy.serviceAccount.scopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.serviceAccount) && has(self.spec.allocationPolicy.serviceAccount.scopes) ? self.spec.allocationPolicy.serviceAccount.scopes : [])) && [self.spec.allocationPolicy.serviceAccount.scopes[j3]] == [oldSelf.spec.allocationPolicy.serviceAccount.scopes[i3]])))) && ([(has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.tags) ? self.spec.allocationPolicy.tags : [])] == [(has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.tags) ? oldSelf.spec.allocationPolicy.tags : [])] || size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.tags) ? self.spec.allocationPolicy.tags : [])) == size((has(oldSelf.spec.allocationPolicy) && has(oldSelf.spec.allocationPolicy.tags) ? oldSelf.spec.allocationPolicy.tags : [])) && size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.tags) ? self.spec.allocationPolicy.tags : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i2, i2 >= size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.tags) ? self.spec.allocationPolicy.tags : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j2, j2 < size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.tags) ? self.spec.allocationPolicy.tags : [])) && self.spec.allocationPolicy.tags[i2] == oldSelf.spec.allocationPolicy.tags[j2])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i2, i2 >= size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.tags) ? self.spec.allocationPolicy.tags : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j2, j2 < size((has(self.spec.allocationPolicy) && has(self.spec.allocationPolicy.tags) ? self.spec.allocationPolicy.tags : [])) && self.spec.allocationPolicy.tags[j2] == oldSelf.spec.allocationPolicy.tags[i2]))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.logsPolicy
          message: "logsPolicy is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.logsPolicy)) ? (has(oldSelf.spec.logsPolicy)) && self.spec.logsPolicy == oldSelf.spec.logsPolicy : !(has(oldSelf.spec.logsPolicy))) || (((has(self.spec.logsPolicy) && has(self.spec.logsPolicy.cloudLoggingOption) && has(self.spec.logsPolicy.cloudLoggingOption.useGenericTaskMonitoredResource) ? self.spec.logsPolicy.cloudLoggingOption.useGenericTaskMonitoredResource : false) == (has(oldSelf.spec.logsPolicy) && has(oldSelf.spec.logsPolicy.cloudLoggingOption) && has(oldSelf.spec.logsPolicy.cloudLoggingOption.useGenericTaskMonitoredResource) ? oldSelf.spec.logsPolicy.cloudLoggingOption.useGenericTaskMonitoredResource : false)) && (has(self.spec.logsPolicy) ? self.spec.logsPolicy.destination : '') == (has(oldSelf.spec.logsPolicy) ? oldSelf.spec.logsPolicy.destination : '') && (has(self.spec.logsPolicy) && has(self.spec.logsPolicy.logsPath) ? self.spec.logsPolicy.logsPath : '') == (has(oldSelf.spec.logsPolicy) && has(oldSelf.spec.logsPolicy.logsPath) ? oldSelf.spec.logsPolicy.logsPath : ''))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.notifications
          message: "notifications is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.notifications)) ? (has(oldSelf.spec.notifications)) && self.spec.notifications == oldSelf.spec.notifications : !(has(oldSelf.spec.notifications))) || (size((has(self.spec.notifications) ? self.spec.notifications : [])) == size((has(oldSelf.spec.notifications) ? oldSelf.spec.notifications : [])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i1, i1 >= size((has(self.spec.notifications) ? self.spec.notifications : [])) || self.spec.notifications[i1] == oldSelf.spec.notifications[i1] || (((has(self.spec.notifications[i1].message.newJobState) ? self.spec.notifications[i1].message.newJobState : '') == (has(oldSelf.spec.notifications[i1].message.newJobState) ? oldSelf.spec.notifications[i1].message.newJobState : '') && (has(self.spec.notifications[i1].message.newTaskState) ? self.spec.notifications[i1].message.newTaskState : '') == (has(oldSelf.spec.notifications[i1].message.newTaskState) ? oldSelf.spec.notifications[i1].message.newTaskState : '') && self.spec.notifications[i1].message.type == oldSelf.spec.notifications[i1].message.type) && self.spec.notifications[i1].pubsubTopic.replace('projects/' + self.spec.project + '/topics/', '') == oldSelf.spec.notifications[i1].pubsubTopic.replace('projects/' + oldSelf.spec.project + '/topics/', ''))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.priority
          message: "priority is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.priority) ? self.spec.priority : 0) == (has(oldSelf.spec.priority) ? oldSelf.spec.priority : 0)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.labels
          message: "labels is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.labels)) ? (has(oldSelf.spec.labels)) && self.spec.labels == oldSelf.spec.labels : !(has(oldSelf.spec.labels))) || [(has(self.spec.labels) ? self.spec.labels : {})] == [(has(oldSelf.spec.labels) ? oldSelf.spec.labels : {})]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    selectableFields:
    - jsonPath: .status.claim
    - jsonPath: .spec.resourceId
    served: true
    storage: true
    subresources:
      status: {}
