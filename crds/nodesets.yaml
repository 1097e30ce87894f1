---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
  name: nodesets.hypercompute.dev
spec:
  group: hypercompute.dev
  names:
    categories:
    - hypercompute
    kind: NodeSet
    plural: nodesets
    shortNames:
    - hcns
    singular: nodeset
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.clusterRef.name
      name: Cluster
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Reason
      type: string
    - jsonPath: .spec.replicas
      name: Replicas
      type: integer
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
    - jsonPath: .status.conditions[?(@.type=='Ready')].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: "Like nodes in a Cluster: a Slurm node set with its partitions, or a managed instance group."
        properties:
          spec:
            description: The nodes that should exist.
            properties:
              approval:
                description: >-
                  Which of this NodeSet's plans wait for approval, in place of the Cluster's
                  `approval`.
                enum:
                - Automatic
                - Disruptive
                - Always
                - Never
                - null
                nullable: true
                type: string
              bootDisk:
                description: >-
                  The nodes' boot disk. On machines that need hyperdisk, a new node set gets 100
                  GB of `hyperdisk-balanced` unless set. Slurm nodes take a change once they are
                  idle.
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
              clusterRef:
                description: The Cluster that this object is part of. Immutable.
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
                x-kubernetes-validations:
                - message: "clusterRef is immutable: create another object instead"
                  rule: self == oldSelf
              compute:
                description: >-
                  How the VMs are obtained. The zone is immutable, and so is the choice of
                  `onDemand`, `spot`, `reserved` or `flexStart`.
                properties:
                  flexStart:
                    description: VMs that start when capacity appears and run for a limited time.
                    properties:
                      confidentialInstanceConfig:
                        description: >-
                          Make them Confidential VMs. Changing it replaces the nodes. Needs v1alpha of
                          Google's API.
                        nullable: true
                        properties:
                          confidentialInstanceType:
                            description: The one technology that the machine type supports.
                            enum:
                            - SEV
                            - SEV_SNP
                            - TDX
                            type: string
                        required:
                        - confidentialInstanceType
                        type: object
                      machineType:
                        description: The VMs' machine type, such as `a3-megagpu-8g`. Changing it replaces the nodes.
                        maxLength: 128
                        type: string
                        x-kubernetes-validations:
                        - message: write a machine type such as n2-standard-4
                          rule: self.matches(r'^([a-z][a-z0-9]*(-[a-z0-9]+)+)$')
                      maxDuration:
                        description: How long each VM lives, from `10m` to `168h`. Changing it replaces the nodes.
                        maxLength: 32
                        type: string
                        x-kubernetes-validations:
                        - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                          rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                        - message: write a duration from 10m to 168h (7 days)
                          rule: duration(self) >= duration('10m') && duration(self) <= duration('168h')
                      networkTags:
                        description: Up to 64 tags for firewall rules to match. Changing them replaces the nodes.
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
                      zone:
                        description: Where the VMs run. A cluster keeps all its VMs in one zone. Immutable.
                        maxLength: 64
                        type: string
                        x-kubernetes-validations:
                        - message: write a zone such as us-central1-a; AI zones are not supported
                          rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+-[a-z])$')
                    required:
                    - machineType
                    - maxDuration
                    - zone
                    type: object
                  onDemand:
                    description: VMs at the standard price, kept until you remove them.
                    properties:
                      confidentialInstanceConfig:
                        description: >-
                          Make them Confidential VMs. Changing it replaces the nodes. Needs v1alpha of
                          Google's API.
                        nullable: true
                        properties:
                          confidentialInstanceType:
                            description: The one technology that the machine type supports.
                            enum:
                            - SEV
                            - SEV_SNP
                            - TDX
                            type: string
                        required:
                        - confidentialInstanceType
                        type: object
                      machineType:
                        description: The VMs' machine type, such as `a3-megagpu-8g`. Changing it replaces the nodes.
                        maxLength: 128
                        type: string
                        x-kubernetes-validations:
                        - message: write a machine type such as n2-standard-4
                          rule: self.matches(r'^([a-z][a-z0-9]*(-[a-z0-9]+)+)$')
                      networkTags:
                        description: Up to 64 tags for firewall rules to match. Changing them replaces the nodes.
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
                      zone:
                        description: Where the VMs run. A cluster keeps all its VMs in one zone. Immutable.
                        maxLength: 64
                        type: string
                        x-kubernetes-validations:
                        - message: write a zone such as us-central1-a; AI zones are not supported
                          rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+-[a-z])$')
                    required:
                    - machineType
                    - zone
                    type: object
                  reserved:
                    description: VMs from a reservation, which fixes their zone and machine type.
                    properties:
                      confidentialInstanceConfig:
                        description: >-
                          Make them Confidential VMs. Changing it replaces the nodes. Needs v1alpha of
                          Google's API.
                        nullable: true
                        properties:
                          confidentialInstanceType:
                            description: The one technology that the machine type supports.
                            enum:
                            - SEV
                            - SEV_SNP
                            - TDX
                            type: string
                        required:
                        - confidentialInstanceType
                        type: object
                      networkTags:
                        description: Up to 64 tags for firewall rules to match. Changing them replaces the nodes.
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
                      reservation:
                        description: "Take VMs from anywhere in this reservation: its path or, in a Slurm cluster, its name."
                        maxLength: 255
                        type: string
                        x-kubernetes-validations:
                        - message: write a name, or projects/PROJECT/zones/ZONE/reservations/NAME
                          rule: >-
                            self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z]/reservations/[-a-z0-9]+)$')
                      reservationBlock:
                        description: Take VMs from this block of a reservation only, given by its path.
                        maxLength: 400
                        type: string
                        x-kubernetes-validations:
                        - message: write projects/PROJECT/zones/ZONE/reservations/NAME/reservationBlocks/BLOCK
                          rule: >-
                            self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z]/reservations/[-a-z0-9]+/reservationBlocks/[-a-z0-9]+)$')
                      reservationSubBlock:
                        description: Take VMs from this sub-block of a reservation only, given by its path.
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
                    - message: set exactly one of reservation, reservationBlock, reservationSubBlock
                      rule: "(has(self.reservation) ? 1 : 0) + (has(self.reservationBlock) ? 1 : 0) + (has(self.reservationSubBlock) ? 1 : 0) == 1"
                  spot:
                    description: Discounted VMs that Google may take back at any time.
                    properties:
                      confidentialInstanceConfig:
                        description: >-
                          Make them Confidential VMs. Changing it replaces the nodes. Needs v1alpha of
                          Google's API.
                        nullable: true
                        properties:
                          confidentialInstanceType:
                            description: The one technology that the machine type supports.
                            enum:
                            - SEV
                            - SEV_SNP
                            - TDX
                            type: string
                        required:
                        - confidentialInstanceType
                        type: object
                      machineType:
                        description: The VMs' machine type, such as `a3-megagpu-8g`. Changing it replaces the nodes.
                        maxLength: 128
                        type: string
                        x-kubernetes-validations:
                        - message: write a machine type such as n2-standard-4
                          rule: self.matches(r'^([a-z][a-z0-9]*(-[a-z0-9]+)+)$')
                      networkTags:
                        description: Up to 64 tags for firewall rules to match. Changing them replaces the nodes.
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
                      terminationAction:
                        description: >-
                          What becomes of a VM that Google takes back; `DELETE` unless set. Changing it
                          replaces the nodes.
                        enum:
                        - STOP
                        - DELETE
                        - null
                        nullable: true
                        type: string
                      zone:
                        description: Where the VMs run. A cluster keeps all its VMs in one zone. Immutable.
                        maxLength: 64
                        type: string
                        x-kubernetes-validations:
                        - message: write a zone such as us-central1-a; AI zones are not supported
                          rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+-[a-z])$')
                    required:
                    - machineType
                    - zone
                    type: object
                type: object
                x-kubernetes-validations:
                - message: set exactly one of onDemand, spot, reserved, flexStart
                  rule: "(has(self.onDemand) ? 1 : 0) + (has(self.spot) ? 1 : 0) + (has(self.reserved) ? 1 : 0) + (has(self.flexStart) ? 1 : 0) == 1"
              computeEngine:
                description: Settings for a Compute Engine Cluster, where they are required.
                nullable: true
                properties:
                  additionalDisks:
                    additionalProperties:
                      properties:
                        existingDisk:
                          description: >-
                            Instead of making disks, share this one among all VMs, read-only. A name or a
                            path.
                          maxLength: 255
                          nullable: true
                          type: string
                          x-kubernetes-validations:
                          - message: write a name, or projects/PROJECT/zones/ZONE/disks/NAME
                            rule: >-
                              self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z][a-z0-9]*/disks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        image:
                          description: Fill each VM's disk from this image, by name or path.
                          maxLength: 255
                          nullable: true
                          type: string
                          x-kubernetes-validations:
                          - message: write a name, or projects/PROJECT/global/images/NAME
                            rule: >-
                              self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/images/(family/)?[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        sizeGb:
                          description: The size of the disk to make, in GB.
                          format: int64
                          maximum: 65536.0
                          minimum: 1.0
                          nullable: true
                          type: integer
                        snapshot:
                          description: Fill each VM's disk from this snapshot, by name or path.
                          maxLength: 255
                          nullable: true
                          type: string
                          x-kubernetes-validations:
                          - message: write a name, or projects/PROJECT/global/snapshots/NAME
                            rule: >-
                              self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/snapshots/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        type:
                          description: The kind of disk to make, such as `hyperdisk-balanced`.
                          maxLength: 255
                          nullable: true
                          type: string
                          x-kubernetes-validations:
                          - message: write a name such as pd-balanced, or projects/PROJECT/zones/ZONE/diskTypes/NAME
                            rule: >-
                              self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z]/diskTypes/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                      type: object
                      x-kubernetes-validations:
                      - message: set at most one of image, snapshot, existingDisk
                        rule: "(has(self.image) ? 1 : 0) + (has(self.snapshot) ? 1 : 0) + (has(self.existingDisk) ? 1 : 0) <= 1"
                      - message: a new disk needs type and sizeGb; to attach one that exists, set existingDisk
                        rule: has(self.existingDisk) || (has(self.type) && has(self.sizeGb))
                    description: >-
                      Up to 64 more disks for each VM, by device name. Disks made here are destroyed
                      with their VM, so by a shrink and by any change that replaces the VMs. They are
                      also destroyed when their entry is changed or removed.
                    maxProperties: 64
                    nullable: true
                    type: object
                    x-kubernetes-validations:
                    - message: >-
                        each key is up to 63 lower-case letters, digits and hyphens, starting with a
                        letter and not ending with a hyphen
                      rule: self.all(key, key.matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$'))
                  enableOsLogin:
                    description: Let people sign in to the VMs with their Google identity.
                    nullable: true
                    type: boolean
                  enablePublicIps:
                    description: Give each VM an address on the internet.
                    nullable: true
                    type: boolean
                  metadata:
                    additionalProperties:
                      type: string
                    description: Up to 128 entries that programs on the VMs can read from the metadata server.
                    maxProperties: 128
                    nullable: true
                    type: object
                    x-kubernetes-validations:
                    - message: a metadata key is up to 128 letters, digits, underscores and hyphens
                      rule: self.all(key, key.matches('^[-_a-zA-Z0-9]{1,128}$'))
                  mounts:
                    description: >-
                      Mount exactly this storage, instead of what the StorageResources' `mountPath`
                      says.
                    items:
                      properties:
                        id:
                          description: "The storage's ID: a StorageResource's `resourceId`, or else its name."
                          maxLength: 128
                          type: string
                          x-kubernetes-validations:
                          - message: >-
                              write up to 63 lower-case letters, digits and hyphens, starting with a letter
                              and not ending with a hyphen
                            rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                        localMount:
                          description: The directory where it appears on the VMs.
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: write an absolute path such as /scratch, with no spaces, '..' or trailing slash
                            rule: self.matches(r'^((/\.*[^/.[:space:][:cntrl:]][^/[:space:][:cntrl:]]*)+)$')
                      required:
                      - id
                      - localMount
                      type: object
                    maxItems: 64
                    nullable: true
                    type: array
                    x-kubernetes-list-map-keys:
                    - localMount
                    x-kubernetes-list-type: map
                  serviceAccount:
                    description: The identity that the VMs run as. Immutable.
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
                        type: array
                    required:
                    - email
                    type: object
                  startupScriptTimeout:
                    description: >-
                      How long the startup script may run before the VM counts as failed; 5 minutes
                      unless set.
                    maxLength: 32
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                    - message: write a duration above zero, such as 10m
                      rule: duration(self) > duration('0s')
                required:
                - serviceAccount
                type: object
              deletionPolicy:
                description: >-
                  What deleting this object does. `Delete` removes its entry from the cloud
                  cluster; `Orphan` leaves it there. Defaults to the Cluster's policy.
                enum:
                - Delete
                - Orphan
                - null
                nullable: true
                type: string
              deletionProtection:
                description: "While true, the node set is not removed: deleting this object, or its Cluster, waits. So does any change that would destroy an instance group's additional disks."
                nullable: true
                type: boolean
              disruption:
                default: WhenIdle
                description: "When a change that kills jobs on these nodes may go ahead. `WhenIdle`: once no job is running anywhere in the set. `Immediate`: at once. `WhenRemovedNodesIdle`: like `WhenIdle`, but a shrink waits only for the nodes with the highest numbers, which are the ones that Google is thought to remove."
                enum:
                - WhenIdle
                - WhenRemovedNodesIdle
                - Immediate
                type: string
              labels:
                additionalProperties:
                  maxLength: 128
                  type: string
                  x-kubernetes-validations:
                  - message: a label value is up to 63 lower-case letters, digits, underscores and hyphens
                    rule: self.matches(r'^([\p{Ll}\p{Lo}\p{N}_-]{0,63})$')
                description: Up to 64 cloud labels for the VMs.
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
              maintenanceWindows:
                description: >-
                  Up to 16 windows in which a change that isn't Harmless may start. They replace
                  the Cluster's windows for this NodeSet. `[]` means any time.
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
              maxWait:
                description: >-
                  How long a change waits for the jobs on these nodes before it kills them.
                  Unless set, the wait has no limit.
                maxLength: 32
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                  rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                - message: write a duration above zero, such as 12h
                  rule: duration(self) > duration('0s')
              replicas:
                description: "How many nodes always run: Slurm's static nodes, or the instance group's size. `kubectl scale` sets this field. If you leave it out, the operator fills in the set's present size, or 0 for a new set."
                format: int64
                maximum: 1000000.0
                minimum: 0.0
                nullable: true
                type: integer
              reservationNotice:
                description: >-
                  How long before the set's reservation ends the operator warns of that, such as
                  `720h`. A week unless set.
                maxLength: 32
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                  rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
              resourceId:
                description: >-
                  The ID of this object's entry in the cloud cluster. Defaults to the object's
                  name. Immutable.
                maxLength: 128
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: >-
                    write up to 63 lower-case letters, digits and hyphens, starting with a letter
                    and not ending with a hyphen
                  rule: self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
              resourcePolicyConfig:
                description: >-
                  How the VMs are placed relative to each other. Changing it may replace the
                  nodes.
                nullable: true
                properties:
                  acceleratorTopology:
                    description: The shape in which accelerators are linked, such as `1x72` or `2x2x4`.
                    maxLength: 32
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write two or three numbers joined by x, such as 1x72 or 2x2x4
                      rule: self.matches(r'^([1-9][0-9]*x[1-9][0-9]*(x[1-9][0-9]*)?)$')
                type: object
              schedules:
                description: >-
                  Up to 16 time windows in which the set has a size other than `replicas`. If
                  several windows are open at once, the largest size wins.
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
                    replicas:
                      description: The set's size while this window is open.
                      format: int64
                      maximum: 1000000.0
                      minimum: 0.0
                      type: integer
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
                  - replicas
                  - schedule
                  type: object
                maxItems: 16
                nullable: true
                type: array
              slurm:
                description: Settings for a Slurm Cluster.
                nullable: true
                properties:
                  config:
                    description: What slurm.conf says of these nodes. Needs v1alpha of Google's API.
                    nullable: true
                    properties:
                      coreSpecCount:
                        description: How many cores of each node jobs may not use.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      cpuSpecList:
                        description: The numbers of the CPUs that jobs may not use, with commas between them.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      features:
                        description: What jobs can ask for with `--constraint`, with commas between them.
                        maxLength: 2048
                        nullable: true
                        pattern: ^[!-~]+$
                        x-kubernetes-int-or-string: true
                      memSpecLimit:
                        description: How many MiB of each node jobs may not use.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                      weight:
                        description: Of the nodes that fit a job, Slurm takes those with the lowest weight.
                        maxLength: 10
                        minimum: 0.0
                        nullable: true
                        pattern: ^(0|[1-9][0-9]*)$
                        x-kubernetes-int-or-string: true
                    type: object
                    x-kubernetes-validations:
                    - message: set at most one of coreSpecCount, cpuSpecList
                      rule: "(has(self.coreSpecCount) ? 1 : 0) + (has(self.cpuSpecList) ? 1 : 0) <= 1"
                  drain:
                    description: >-
                      Who keeps new jobs off these nodes before a change that would kill jobs, in
                      place of the Cluster's `slurm.drain`.
                    enum:
                    - Manual
                    - Automatic
                    - null
                    nullable: true
                    type: string
                  enablePublicIps:
                    description: >-
                      Give each node an address on the internet. Changing it may replace the nodes.
                      Needs v1alpha of Google's API.
                    nullable: true
                    type: boolean
                  healthChecks:
                    description: >-
                      Google's checks of these nodes, in place of the Cluster's `healthChecks`. Needs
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
                  maxDynamicNodeCount:
                    description: How many more nodes Slurm may start when jobs are queued, on top of `replicas`.
                    format: int64
                    maximum: 1000000.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                  partitions:
                    description: >-
                      The partitions that these nodes serve, up to 64. Unless set, a new node set
                      gets one named after its ID. A partition exists as long as some node set is in it.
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
                    x-kubernetes-validations:
                    - message: "Slurm reserves the partition name default: choose another, and name it in the Cluster's slurm.defaultPartition"
                      optionalOldSelf: true
                      rule: (oldSelf.hasValue() && oldSelf.value() == self) || !('default' in self)
                  rollout:
                    description: >-
                      If set, the operator replaces the VMs that have an old startup script or boot
                      disk, a few at a time, as their jobs end. It needs the Cluster's
                      `slurm.loginNodes.enableOsLogin`. Unless set, Google replaces each once it is idle.
                    nullable: true
                    properties:
                      maxUnavailable:
                        description: "How many of the set's nodes may be out of service at once, whatever the cause: a count, or a percentage of `replicas` such as `25%`. A percentage is rounded down, to no less than one node. 10% unless set."
                        maxLength: 16
                        nullable: true
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: write a count of 1 or more, or a percentage from 1% to 100%
                          rule: string(self).matches('^([1-9][0-9]*|([1-9][0-9]?|100)%)$')
                    type: object
                    x-kubernetes-map-type: atomic
                  serviceAccount:
                    description: >-
                      The identity that the VMs run as; Compute Engine's default account unless set.
                      Immutable.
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
                        type: array
                    required:
                    - email
                    type: object
                  startupScriptTimeout:
                    description: >-
                      How long the startup script may run before the node counts as failed; 5 minutes
                      unless set. Needs v1alpha of Google's API.
                    maxLength: 32
                    nullable: true
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                    - message: write a duration above zero, such as 10m
                      rule: duration(self) > duration('0s')
                type: object
              startupScript:
                description: >-
                  Runs as root at each boot; at most 256 KiB. Google logs its text, so keep
                  secrets out. Slurm nodes take a change once they are idle.
                maxLength: 262144
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: a script is at most 256 KiB; have a short one fetch the rest
                  rule: size(bytes(self)) <= 262144
            required:
            - clusterRef
            - compute
            type: object
            x-kubernetes-validations:
            - message: set at most one of slurm, computeEngine
              rule: "(has(self.slurm) ? 1 : 0) + (has(self.computeEngine) ? 1 : 0) <= 1"
            - message: "A4X comes in racks of 18: make replicas plus slurm.maxDynamicNodeCount a multiple of 18"
              rule: "!(has(self.compute.onDemand) ? self.compute.onDemand.machineType : has(self.compute.spot) ? self.compute.spot.machineType : has(self.compute.flexStart) ? self.compute.flexStart.machineType : '').matches('^(a4x)-') || ((!has(self.replicas) || (self.replicas + (has(self.slurm) && has(self.slurm.maxDynamicNodeCount) ? self.slurm.maxDynamicNodeCount : 0)) % 18 == 0) && (!has(self.schedules) || self.schedules.all(entry, (entry.replicas + (has(self.slurm) && has(self.slurm.maxDynamicNodeCount) ? self.slurm.maxDynamicNodeCount : 0)) % 18 == 0)))"
            - message: "A4X, A4 and A3 Ultra need bootDisk.type: hyperdisk-balanced"
              rule: "!(has(self.compute.onDemand) ? self.compute.onDemand.machineType : has(self.compute.spot) ? self.compute.spot.machineType : has(self.compute.flexStart) ? self.compute.flexStart.machineType : '').matches('^(a4x|a4|a3-ultragpu)-') || !has(self.bootDisk) || !has(self.bootDisk.type) || self.bootDisk.type.endsWith('hyperdisk-balanced')"
            - message: "TPU nodes are static or dynamic: set replicas with resourcePolicyConfig.acceleratorTopology, or slurm.maxDynamicNodeCount alone"
              rule: "!(has(self.compute.onDemand) ? self.compute.onDemand.machineType : has(self.compute.spot) ? self.compute.spot.machineType : has(self.compute.flexStart) ? self.compute.flexStart.machineType : '').matches('^(ct[0-9][a-z]*|tpu[0-9][a-z]*)-') || ((!has(self.replicas) || self.replicas == 0 || ((has(self.slurm) && has(self.slurm.maxDynamicNodeCount) ? self.slurm.maxDynamicNodeCount : 0) == 0 && has(self.resourcePolicyConfig) && has(self.resourcePolicyConfig.acceleratorTopology))) && (!has(self.schedules) || self.schedules.all(entry, entry.replicas == 0 || ((has(self.slurm) && has(self.slurm.maxDynamicNodeCount) ? self.slurm.maxDynamicNodeCount : 0) == 0 && has(self.resourcePolicyConfig) && has(self.resourcePolicyConfig.acceleratorTopology)))))"
            - message: "with schedules, set replicas too: it is the size outside them"
              rule: "!has(self.schedules) || size(self.schedules) == 0 || has(self.replicas)"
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
              claim:
                description: "The operator's own bookkeeping: if an adopted resource can't take an owner mark, the operator recognizes the resource by this digest instead."
                type: string
              cloudName:
                description: >-
                  The full name of this object's cloud resource. For a NodeSet or
                  StorageResource, the name of its cluster.
                type: string
              computeId:
                description: The key of the cluster's compute entry that these nodes come from.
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
              drain:
                description: The nodes that a plan waits for, and how far they are drained.
                properties:
                  count:
                    description: How many nodes have to be idle for the plan to go ahead.
                    format: int64
                    minimum: 0.0
                    type: integer
                  drained:
                    description: >-
                      How many of those nodes accept no jobs and run none. Absent if the operator
                      can't list the nodes.
                    format: int64
                    minimum: 0.0
                    type: integer
                  error:
                    description: Why the operator can't hold the nodes, or give them back.
                    type: string
                  jobs:
                    description: The jobs that are left on the nodes.
                    properties:
                      count:
                        description: How many jobs there are.
                        format: int64
                        minimum: 0.0
                        type: integer
                      first:
                        description: The IDs of the first five.
                        items:
                          format: int64
                          minimum: 0.0
                          type: integer
                        type: array
                    required:
                    - count
                    - first
                    type: object
                  latestEnd:
                    description: >-
                      When the last of those jobs must end. Absent if one has no time limit, or is
                      not running.
                    format: date-time
                    type: string
                  leaseEnd:
                    description: When that reservation ends by itself, unless the operator renews it.
                    format: date-time
                    type: string
                  nodes:
                    description: The nodes to hold.
                    type: string
                  phase:
                    description: "How far the operator is with holding the nodes. `Reserving`: it is asking Slurm to start no more jobs there. `Draining`: jobs are still running. `Drained`: none is left. `Releasing`: it is giving the nodes back."
                    enum:
                    - Reserving
                    - Draining
                    - Drained
                    - Releasing
                    type: string
                  reservation:
                    description: The Slurm reservation that holds the nodes.
                    type: string
                  staying:
                    description: >-
                      Those of them that are likely to remain after the change. Absent once the
                      operator holds the nodes itself.
                    type: string
                  stranded:
                    description: "The pending jobs that can't run once the change is made: they ask for a node that it removes, or for more nodes than their partition keeps."
                    properties:
                      count:
                        description: How many jobs there are.
                        format: int64
                        minimum: 0.0
                        type: integer
                      first:
                        description: The IDs of the first five.
                        items:
                          format: int64
                          minimum: 0.0
                          type: integer
                        type: array
                    required:
                    - count
                    - first
                    type: object
                required:
                - count
                type: object
                x-kubernetes-map-type: atomic
              gpus:
                description: >-
                  How many GPUs the nodes that always run have. Absent if the operator can't tell
                  how many GPUs one of the machine types has.
                format: int64
                minimum: 0.0
                type: integer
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
              instanceGroupManager:
                description: The path of the managed instance group, in a Compute Engine Cluster.
                type: string
              lastCheck:
                description: "The operator's own bookkeeping: the last value of the annotation `hypercompute.dev/check-now` that the operator acted on."
                type: string
              maxGpus:
                description: >-
                  How many GPUs there would be with every dynamic node running. Present only if
                  that is more than `gpus`.
                format: int64
                minimum: 0.0
                type: integer
              mostAsked:
                description: "The operator's own bookkeeping: the largest size that the spec has asked for since the instance group last matched it. If the group is larger, someone else has grown it, and shrinking it needs approval."
                format: int64
                minimum: 0.0
                type: integer
              nodes:
                description: The health of these nodes.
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
              replicas:
                description: >-
                  The number of static nodes, or the instance group's size, that is set in the
                  cloud.
                format: int64
                minimum: 0.0
                type: integer
              reservation:
                description: The reservation that the nodes come from.
                properties:
                  endTime:
                    description: When Google deletes the reservation, and the VMs in it.
                    format: date-time
                    type: string
                  endsSoon:
                    description: True from `spec.reservationNotice` before `endTime`.
                    type: boolean
                  error:
                    description: "If the operator's last read of the reservation failed: why. The other fields are then from the last read that worked."
                    type: string
                  free:
                    description: How many more VMs could start in the reservation now.
                    format: int64
                    minimum: 0.0
                    type: integer
                  freeGpus:
                    description: How many GPUs those VMs would have. They are paid for, and nobody uses them.
                    format: int64
                    minimum: 0.0
                    type: integer
                  inUse:
                    description: How many VMs run in the reservation, whoever they belong to.
                    format: int64
                    minimum: 0.0
                    type: integer
                  machineType:
                    description: The machine type of its VMs.
                    type: string
                  maintenance:
                    description: The next maintenance of its hosts.
                    properties:
                      endTime:
                        description: When the maintenance should be over.
                        format: date-time
                        type: string
                      startTime:
                        description: The earliest that the maintenance may start.
                        format: date-time
                        type: string
                      state:
                        description: "Google's word for it: `PENDING` or `ONGOING`."
                        type: string
                    type: object
                  name:
                    description: The path of the reservation, block or sub-block.
                    type: string
                  reserved:
                    description: >-
                      How many VMs the reservation holds. Absent for TPUs, which Google counts in
                      chips.
                    format: int64
                    minimum: 0.0
                    type: integer
                  short:
                    description: "If this NodeSet is to grow: how many of its new nodes don't fit in the reservation."
                    format: int64
                    minimum: 0.0
                    type: integer
                required:
                - name
                type: object
                x-kubernetes-map-type: atomic
              rollout:
                description: >-
                  How many nodes have the latest startup script and boot disk. Absent once all of
                  them do.
                properties:
                  error:
                    description: Why the operator can't list the VMs.
                    type: string
                  outdated:
                    description: How many were made before it.
                    format: int64
                    minimum: 0.0
                    type: integer
                  upToDate:
                    description: >-
                      How many of the set's VMs were made since the change. Absent if the operator
                      can't list the VMs.
                    format: int64
                    minimum: 0.0
                    type: integer
                  waitingSince:
                    description: Since when the rollout has only been waiting for nodes to come back.
                    format: date-time
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              scheduled:
                description: The size that the set should have now under `spec.schedules`, and until when.
                properties:
                  replicas:
                    description: The size that is wanted now.
                    format: int64
                    minimum: 0.0
                    type: integer
                  until:
                    description: >-
                      When the wanted size next changes. Absent if the size stays the same for the
                      next hundred times that a window opens or closes.
                    format: date-time
                    type: string
                required:
                - replicas
                type: object
                x-kubernetes-map-type: atomic
              selector:
                description: >-
                  A label selector that matches no pod. A HorizontalPodAutoscaler refuses a
                  target without one.
                type: string
              tenure:
                description: "Whether this object owns its cloud resource or entry yet. `Creating`: the operator has asked Google to create it. `Adopting`: it existed already, and disruptive changes need approval until the object is first Ready. `Established`: the object owns it. Absent: the object owns nothing in the cloud."
                enum:
                - Creating
                - Adopting
                - Established
                type: string
              tpuChips:
                description: How many TPU chips the nodes that always run have. Absent if there are none.
                format: int64
                minimum: 0.0
                type: integer
            type: object
        required:
        - spec
        title: NodeSet
        type: object
        x-kubernetes-validations:
        - message: "the ID in the cloud (spec.resourceId, or else metadata.name) must be up to 15 lower-case letters and digits, starting with a letter (with spec.computeEngine: up to 63, inner hyphens too); rename the object or set spec.resourceId"
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z][a-z0-9]{0,14}$') || (has(self.spec.computeEngine) && (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$'))"
        - fieldPath: .spec.compute
          message: "the choice of onDemand, spot, reserved or flexStart is immutable: create another NodeSet instead"
          rule: >-
            ((has(self.spec.compute.onDemand)) == (has(oldSelf.spec.compute.onDemand)) &&
            (has(self.spec.compute.spot)) == (has(oldSelf.spec.compute.spot)) &&
            (has(self.spec.compute.reserved)) == (has(oldSelf.spec.compute.reserved)) &&
            (has(self.spec.compute.flexStart)) == (has(oldSelf.spec.compute.flexStart))) ||
            (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)
        - fieldPath: .spec.compute.reserved
          message: "the zone is immutable: name a reservation in the same zone, or create another NodeSet"
          rule: "(!((has(self.spec.compute.reserved)) && (has(oldSelf.spec.compute.reserved))) || (has(self.spec.compute.reserved.reservation) ? self.spec.compute.reserved.reservation : has(self.spec.compute.reserved.reservationBlock) ? self.spec.compute.reserved.reservationBlock : has(self.spec.compute.reserved.reservationSubBlock) ? self.spec.compute.reserved.reservationSubBlock : '').find('/zones/[^/]+/') == '' || (has(oldSelf.spec.compute.reserved.reservation) ? oldSelf.spec.compute.reserved.reservation : has(oldSelf.spec.compute.reserved.reservationBlock) ? oldSelf.spec.compute.reserved.reservationBlock : has(oldSelf.spec.compute.reserved.reservationSubBlock) ? oldSelf.spec.compute.reserved.reservationSubBlock : '').find('/zones/[^/]+/') == '' || (has(self.spec.compute.reserved.reservation) ? self.spec.compute.reserved.reservation : has(self.spec.compute.reserved.reservationBlock) ? self.spec.compute.reserved.reservationBlock : has(self.spec.compute.reserved.reservationSubBlock) ? self.spec.compute.reserved.reservationSubBlock : '').find('/zones/[^/]+/') == (has(oldSelf.spec.compute.reserved.reservation) ? oldSelf.spec.compute.reserved.reservation : has(oldSelf.spec.compute.reserved.reservationBlock) ? oldSelf.spec.compute.reserved.reservationBlock : has(oldSelf.spec.compute.reserved.reservationSubBlock) ? oldSelf.spec.compute.reserved.reservationSubBlock : '').find('/zones/[^/]+/')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.resourceId
          message: "resourceId is immutable: create another object instead"
          rule: "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name) == (has(oldSelf.spec.resourceId) ? oldSelf.spec.resourceId : self.metadata.name)"
        - fieldPath: .spec.compute.onDemand.zone
          message: "compute.onDemand.zone is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.compute.onDemand) ? self.spec.compute.onDemand.zone : '') == (has(oldSelf.spec.compute.onDemand) ? oldSelf.spec.compute.onDemand.zone : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.compute.spot.zone
          message: "compute.spot.zone is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.compute.spot) ? self.spec.compute.spot.zone : '') == (has(oldSelf.spec.compute.spot) ? oldSelf.spec.compute.spot.zone : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.compute.flexStart.zone
          message: "compute.flexStart.zone is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.compute.flexStart) ? self.spec.compute.flexStart.zone : '') == (has(oldSelf.spec.compute.flexStart) ? oldSelf.spec.compute.flexStart.zone : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.slurm.serviceAccount
          message: "slurm.serviceAccount is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.slurm) && has(self.spec.slurm.serviceAccount)) ? (has(oldSelf.spec.slurm) && has(oldSelf.spec.slurm.serviceAccount)) && self.spec.slurm.serviceAccount == oldSelf.spec.slurm.serviceAccount : !(has(oldSelf.spec.slurm) && has(oldSelf.spec.slurm.serviceAccount))) || ((has(self.spec.slurm) && has(self.spec.slurm.serviceAccount) ? self.spec.slurm.serviceAccount.email : '') == (has(oldSelf.spec.slurm) && has(oldSelf.spec.slurm.serviceAccount) ? oldSelf.spec.slurm.serviceAccount.email : '') && ([(has(self.spec.slurm) && has(self.spec.slurm.serviceAccount) && has(self.spec.slurm.serviceAccount.scopes) ? self.spec.slurm.serviceAccount.scopes : [])] == [(has(oldSelf.spec.slurm) && has(oldSelf.spec.slurm.serviceAccount) && has(oldSelf.spec.slurm.serviceAccount.scopes) ? oldSelf.spec.slurm.serviceAccount.scopes : [])] || size((has(self.spec.slurm) && has(self.spec.slurm.serviceAccount) && has(self.spec.slurm.serviceAccount.scopes) ? self.spec.slurm.serviceAccount.scopes : [])) == size((has(oldSelf.spec.slurm) && has(oldSelf.spec.slurm.serviceAccount) && has(oldSelf.spec.slurm.serviceAccount.scopes) ? oldSelf.spec.slurm.serviceAccount.scopes : [])) && size((has(self.spec.slurm) && has(self.spec.slurm.serviceAccount) && has(self.spec.slurm.serviceAccount.scopes) ? self.spec.slurm.serviceAccount.scopes : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.slurm) && has(self.spec.slurm.serviceAccount) && has(self.spec.slurm.serviceAccount.scopes) ? self.spec.slurm.serviceAccount.scopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.slurm) && has(self.spec.slurm.serviceAccount) && has(self.spec.slurm.serviceAccount.scopes) ? self.spec.slurm.serviceAccount.scopes : [])) && self.spec.slurm.serviceAccount.scopes[i3] == oldSelf.spec.slurm.serviceAccount.scopes[j3])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.slurm) && has(self.spec.slurm.serviceAccount) && has(self.spec.slurm.serviceAccount.scopes) ? self.spec.slurm.serviceAccount.scopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.slurm) && has(self.spec.slurm.serviceAccount) && has(self.spec.slurm.serviceAccount.scopes) ? self.spec.slurm.serviceAccount.scopes : [])) && self.spec.slurm.serviceAccount.scopes[j3] == oldSelf.spec.slurm.serviceAccount.scopes[i3]))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.computeEngine.serviceAccount
          message: "computeEngine.serviceAccount is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.computeEngine)) ? (has(oldSelf.spec.computeEngine)) && self.spec.computeEngine.serviceAccount == oldSelf.spec.computeEngine.serviceAccount : !(has(oldSelf.spec.computeEngine))) || ((has(self.spec.computeEngine) ? self.spec.computeEngine.serviceAccount.email : '') == (has(oldSelf.spec.computeEngine) ? oldSelf.spec.computeEngine.serviceAccount.email : '') && ([(has(self.spec.computeEngine) && has(self.spec.computeEngine.serviceAccount.scopes) ? self.spec.computeEngine.serviceAccount.scopes : [])] == [(has(oldSelf.spec.computeEngine) && has(oldSelf.spec.computeEngine.serviceAccount.scopes) ? oldSelf.spec.computeEngine.serviceAccount.scopes : [])] || size((has(self.spec.computeEngine) && has(self.spec.computeEngine.serviceAccount.scopes) ? self.spec.computeEngine.serviceAccount.scopes : [])) == size((has(oldSelf.spec.computeEngine) && has(oldSelf.spec.computeEngine.serviceAccount.scopes) ? oldSelf.spec.computeEngine.serviceAccount.scopes : [])) && size((has(self.spec.computeEngine) && has(self.spec.computeEngine.serviceAccount.scopes) ? self.spec.computeEngine.serviceAccount.scopes : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.computeEngine) && has(self.spec.computeEngine.serviceAccount.scopes) ? self.spec.computeEngine.serviceAccount.scopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.computeEngine) && has(self.spec.computeEngine.serviceAccount.scopes) ? self.spec.computeEngine.serviceAccount.scopes : [])) && self.spec.computeEngine.serviceAccount.scopes[i3] == oldSelf.spec.computeEngine.serviceAccount.scopes[j3])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i3, i3 >= size((has(self.spec.computeEngine) && has(self.spec.computeEngine.serviceAccount.scopes) ? self.spec.computeEngine.serviceAccount.scopes : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j3, j3 < size((has(self.spec.computeEngine) && has(self.spec.computeEngine.serviceAccount.scopes) ? self.spec.computeEngine.serviceAccount.scopes : [])) && self.spec.computeEngine.serviceAccount.scopes[j3] == oldSelf.spec.computeEngine.serviceAccount.scopes[i3]))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    selectableFields:
    - jsonPath: .spec.clusterRef.name
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
