---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
  name: filestores.hypercompute.dev
spec:
  group: hypercompute.dev
  names:
    categories:
    - hypercompute
    kind: Filestore
    plural: filestores
    shortNames:
    - hcfs
    singular: filestore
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
    - jsonPath: .status.capacityGb
      name: GiB
      type: integer
    - jsonPath: .status.address
      name: Address
      type: string
    - jsonPath: .spec.deletionProtection
      name: Protected
      type: boolean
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
        description: "A Filestore instance on Google Cloud: an NFS share that outlives any cluster."
        properties:
          spec:
            description: The instance that should exist.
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
                default: true
                description: While true, the resource is not deleted, and deleting this object waits.
                type: boolean
              deletionProtectionReason:
                description: What Google tells someone who tries to delete it while it is protected.
                maxLength: 2048
                nullable: true
                type: string
              description:
                description: Free text about the instance, up to 2,048 characters.
                maxLength: 2048
                nullable: true
                type: string
              directoryServices:
                description: Where it looks up users and groups. Immutable.
                properties:
                  ldap:
                    description: Your LDAP directory.
                    properties:
                      domain:
                        description: Its domain, such as `example.com`.
                        maxLength: 255
                        minLength: 1
                        type: string
                      groupsOu:
                        description: The same for groups.
                        maxLength: 255
                        minLength: 1
                        type: string
                      servers:
                        description: The names, or else the addresses, of up to 16 servers.
                        items:
                          maxLength: 255
                          minLength: 1
                          type: string
                        maxItems: 16
                        minItems: 1
                        type: array
                      usersOu:
                        description: The organizational unit to search for users; the whole directory unless set.
                        maxLength: 255
                        minLength: 1
                        type: string
                    required:
                    - domain
                    - servers
                    type: object
                required:
                - ldap
                type: object
              fileShares:
                description: The instance's one share.
                items:
                  properties:
                    capacityGb:
                      description: Its size in GiB. Raise it to grow the share while it is in use.
                      format: int64
                      maximum: 102400.0
                      minimum: 1.0
                      type: integer
                    name:
                      description: The name that the share is exported under. Immutable.
                      maxLength: 128
                      type: string
                      x-kubernetes-validations:
                      - message: write up to 63 letters, digits and underscores, starting with a letter
                        rule: self.matches(r'^([a-zA-Z][a-zA-Z0-9_]{0,62})$')
                    nfsExportOptions:
                      description: >-
                        Up to 10 rules on who may mount it, and how. Unless set, the whole network may
                        read and write.
                      items:
                        properties:
                          accessMode:
                            description: Whether they may write; `READ_WRITE` unless set.
                            enum:
                            - READ_WRITE
                            - READ_ONLY
                            - null
                            nullable: true
                            type: string
                          anonGid:
                            description: The group that root becomes; 65534 unless set.
                            format: int64
                            minimum: 0.0
                            nullable: true
                            type: integer
                          anonUid:
                            description: The user that root becomes; 65534 unless set.
                            format: int64
                            minimum: 0.0
                            nullable: true
                            type: integer
                          ipRanges:
                            description: "The clients that the rule is for: up to 64 addresses or ranges."
                            items:
                              maxLength: 43
                              type: string
                              x-kubernetes-validations:
                              - message: write an address or a range, such as 10.0.0.0/24
                                rule: self.matches(r'^([0-9a-f.:]+(/[0-9]{1,3})?)$')
                            maxItems: 64
                            nullable: true
                            type: array
                          network:
                            description: The network that those addresses are in, which Private Service Connect needs.
                            maxLength: 255
                            nullable: true
                            type: string
                            x-kubernetes-validations:
                            - message: write a name such as default, or projects/PROJECT/global/networks/NAME
                              rule: >-
                                self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                          squashMode:
                            description: With `ROOT_SQUASH`, root on a client acts as `anonUid` and `anonGid`.
                            enum:
                            - NO_ROOT_SQUASH
                            - ROOT_SQUASH
                            - null
                            nullable: true
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: "anonUid and anonGid need squashMode: ROOT_SQUASH"
                          rule: "!(has(self.anonUid) || has(self.anonGid)) || (has(self.squashMode) && self.squashMode == 'ROOT_SQUASH')"
                      maxItems: 10
                      nullable: true
                      type: array
                    sourceBackup:
                      description: "The backup to fill it from: a name in this region, or a path. Immutable."
                      maxLength: 255
                      nullable: true
                      type: string
                      x-kubernetes-validations:
                      - message: write a name, or projects/PROJECT/locations/REGION/backups/NAME
                        rule: >-
                          self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/locations/[a-z]+-[a-z]+[0-9]+/backups/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                    sourceBackupdrBackup:
                      description: The path of a backup in a Backup and DR vault to fill it from. Immutable.
                      maxLength: 500
                      nullable: true
                      type: string
                  required:
                  - capacityGb
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: set at most one of sourceBackup, sourceBackupdrBackup
                    rule: "(has(self.sourceBackup) ? 1 : 0) + (has(self.sourceBackupdrBackup) ? 1 : 0) <= 1"
                maxItems: 1
                minItems: 1
                type: array
              finalBackup:
                default: true
                description: >-
                  While true, a backup is made before the instance is deleted. It stays until you
                  delete it.
                type: boolean
              kmsKeyName:
                description: Your own Cloud KMS key for its data and its final backup. Immutable.
                maxLength: 500
                type: string
                x-kubernetes-validations:
                - message: write projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY
                  rule: >-
                    self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/locations/[-a-z0-9]+/keyRings/[^/]+/cryptoKeys/[^/]+)$')
              labels:
                additionalProperties:
                  maxLength: 128
                  type: string
                  x-kubernetes-validations:
                  - message: a label value is up to 63 lower-case letters, digits, underscores and hyphens
                    rule: self.matches(r'^([\p{Ll}\p{Lo}\p{N}_-]{0,63})$')
                description: Up to 63 cloud labels. Labels added by others are left alone.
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
              location:
                description: >-
                  The zone that holds the instance, or the region of a `REGIONAL` or `ENTERPRISE`
                  one. Immutable.
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: write a region such as us-central1, or a zone such as us-central1-a
                  rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+(-[a-z])?)$')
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
              networks:
                description: The one network that can reach it. Immutable.
                items:
                  properties:
                    connectMode:
                      description: >-
                        How it joins the network; `DIRECT_PEERING` unless set. A Shared VPC needs one
                        of the others.
                      enum:
                      - DIRECT_PEERING
                      - PRIVATE_SERVICE_ACCESS
                      - PRIVATE_SERVICE_CONNECT
                      type: string
                    modes:
                      description: The kinds of address that it gets; `MODE_IPV4` unless set.
                      items:
                        enum:
                        - MODE_IPV4
                        - MODE_IPV6
                        type: string
                      maxItems: 2
                      minItems: 1
                      type: array
                    network:
                      description: The network's name, or its path if it is in another project.
                      maxLength: 255
                      type: string
                      x-kubernetes-validations:
                      - message: write a name such as default, or projects/PROJECT/global/networks/NAME
                        rule: >-
                          self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                    pscConfig:
                      description: "For `PRIVATE_SERVICE_CONNECT`: where its endpoint goes."
                      properties:
                        endpointProject:
                          description: "In a Shared VPC: the project that gets the endpoint."
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: write a project ID, or projects/PROJECT
                            rule: self.matches(r'^([a-z][-a-z0-9.:]*|projects/[a-z0-9][-a-z0-9.:]*)$')
                        requestedIpAddress:
                          description: The endpoint's address; Google chooses one unless set.
                          maxLength: 255
                          minLength: 1
                          type: string
                      type: object
                    reservedIpRange:
                      description: >-
                        A free range for its addresses or, with private services access, the name of
                        one. Google chooses unless set.
                      maxLength: 255
                      minLength: 1
                      type: string
                  required:
                  - network
                  type: object
                maxItems: 1
                minItems: 1
                type: array
              paused:
                default: false
                description: >-
                  While true, the operator makes no cloud call for this object, or for any that
                  is part of it.
                type: boolean
              performanceConfig:
                description: >-
                  How many operations a second it serves, where its tier lets you choose.
                  Unsetting it changes nothing.
                nullable: true
                properties:
                  fixedIops:
                    description: The same speed at any size.
                    nullable: true
                    properties:
                      maxIops:
                        description: Operations a second.
                        format: int64
                        minimum: 0.0
                        type: integer
                    required:
                    - maxIops
                    type: object
                  iopsPerTb:
                    description: A speed that grows with the size.
                    nullable: true
                    properties:
                      maxIopsPerTb:
                        description: Operations a second for each TiB.
                        format: int64
                        minimum: 0.0
                        type: integer
                    required:
                    - maxIopsPerTb
                    type: object
                type: object
                x-kubernetes-validations:
                - message: set exactly one of fixedIops, iopsPerTb
                  rule: "(has(self.fixedIops) ? 1 : 0) + (has(self.iopsPerTb) ? 1 : 0) == 1"
              project:
                description: The ID of the Google Cloud project that holds the resource. Immutable.
                maxLength: 128
                type: string
                x-kubernetes-validations:
                - message: write the project's ID, such as my-project, not its number or display name
                  rule: self.matches(r'^(([a-z][-a-z0-9.]*:)?[a-z][-a-z0-9]{4,28}[a-z0-9])$')
                - message: "project is immutable: create another object instead"
                  rule: self == oldSelf
              protocol:
                description: The NFS version that clients speak; `NFS_V3` unless set. Immutable.
                enum:
                - NFS_V3
                - NFS_V4_1
                type: string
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
              replication:
                description: >-
                  Makes it a standby copy of another instance. It is used only when the instance
                  is created. Immutable.
                properties:
                  replicas:
                    description: The one other instance of the pair.
                    items:
                      properties:
                        peerInstance:
                          description: Its path.
                          maxLength: 255
                          type: string
                          x-kubernetes-validations:
                          - message: write projects/PROJECT/locations/LOCATION/instances/NAME
                            rule: >-
                              self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/locations/[a-z]+-[a-z]+[0-9]+(-[a-z])?/instances/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                      required:
                      - peerInstance
                      type: object
                    maxItems: 1
                    type: array
                  role:
                    description: "`STANDBY` for a new copy."
                    enum:
                    - ACTIVE
                    - STANDBY
                    type: string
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
              tags:
                additionalProperties:
                  maxLength: 255
                  minLength: 1
                  type: string
                description: "Resource Manager tags, such as `my-org/environment: production`. They are used only when the instance is created. Immutable."
                maxProperties: 50
                type: object
              tier:
                description: Decides the speed, the sizes and what the data survives. Immutable.
                enum:
                - ZONAL
                - REGIONAL
                - BASIC_HDD
                - BASIC_SSD
                - HIGH_SCALE_SSD
                - ENTERPRISE
                - STANDARD
                - PREMIUM
                type: string
            required:
            - fileShares
            - location
            - networks
            - project
            - tier
            type: object
            x-kubernetes-validations:
            - message: >-
                the location of a REGIONAL or ENTERPRISE instance is a region, such as
                us-central1, and that of any other a zone
              rule: (self.tier in ['REGIONAL', 'ENTERPRISE']) != self.location.matches('-[a-z]$')
            - message: "directoryServices needs protocol: NFS_V4_1"
              rule: "!has(self.directoryServices) || (has(self.protocol) && self.protocol == 'NFS_V4_1')"
          status:
            default:
              observedGeneration: -1
            description: What the operator last saw and is doing.
            properties:
              address:
                description: "Where clients find it: `IP:/SHARE`, `IP@tcp:/FILESYSTEM` or `gs://BUCKET`."
                type: string
              agreedCapacityGb:
                description: >-
                  The last size on which a Filestore and its spec agreed. It tells an edit of the
                  spec from a resize made elsewhere.
                format: int64
                minimum: 0.0
                type: integer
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
              backup:
                description: The full name of the backup that was made of a Filestore which is being deleted.
                type: string
              capacityGb:
                description: An instance's size in GiB.
                format: int64
                minimum: 0.0
                type: integer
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
              mountCommand:
                description: The command that mounts it by hand, to be followed by a directory.
                type: string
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
              outdatedBackups:
                description: How many such backups no longer count, as a cluster has had the instance since.
                format: int64
                minimum: 0.0
                type: integer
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
              state:
                description: An instance's state when it was last seen, such as `READY` or `ACTIVE`.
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
              usable:
                description: True if a cluster may attach it.
                type: boolean
              validated:
                description: A digest of the update that has passed its trial, and is sent next.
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
        title: Filestore
        type: object
        x-kubernetes-validations:
        - message: >-
            the ID in the cloud (spec.resourceId, or else metadata.name) must be up to 63
            lower-case letters, digits and hyphens, starting with a letter and not ending with
            a hyphen; rename the object or set spec.resourceId
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')"
        - fieldPath: .spec.fileShares
          message: "the share's name and the backup that it came from are immutable: keep them as they were"
          rule: "((self.spec.fileShares == oldSelf.spec.fileShares || (size(self.spec.fileShares) == size(oldSelf.spec.fileShares) && (size(self.spec.fileShares) == 0 || self.spec.fileShares[0] == oldSelf.spec.fileShares[0] || (self.spec.fileShares[0].name == oldSelf.spec.fileShares[0].name && (has(self.spec.fileShares[0].sourceBackup) ? self.spec.fileShares[0].sourceBackup : '').replace('projects/' + self.spec.project + '/locations/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/backups/', '') == (has(oldSelf.spec.fileShares[0].sourceBackup) ? oldSelf.spec.fileShares[0].sourceBackup : '').replace('projects/' + oldSelf.spec.project + '/locations/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/backups/', '') && (has(self.spec.fileShares[0].sourceBackupdrBackup) ? self.spec.fileShares[0].sourceBackupdrBackup : '') == (has(oldSelf.spec.fileShares[0].sourceBackupdrBackup) ? oldSelf.spec.fileShares[0].sourceBackupdrBackup : '')))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.resourceId
          message: "resourceId is immutable: create another object instead"
          rule: "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name) == (has(oldSelf.spec.resourceId) ? oldSelf.spec.resourceId : self.metadata.name)"
        - fieldPath: .spec.tier
          message: "tier is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: >-
            (self.spec.tier.replace('STANDARD', 'BASIC_HDD').replace('PREMIUM',
            'BASIC_SSD') == oldSelf.spec.tier.replace('STANDARD', 'BASIC_HDD').replace('PREMIUM',
            'BASIC_SSD')) || (has(oldSelf.status) && has(oldSelf.status.correctable) &&
            oldSelf.status.correctable)
        - fieldPath: .spec.networks
          message: "networks is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(self.spec.networks == oldSelf.spec.networks || (size(self.spec.networks) == size(oldSelf.spec.networks) && (size(self.spec.networks) == 0 || self.spec.networks[0] == oldSelf.spec.networks[0] || ((has(self.spec.networks[0].connectMode) ? self.spec.networks[0].connectMode : 'DIRECT_PEERING') == (has(oldSelf.spec.networks[0].connectMode) ? oldSelf.spec.networks[0].connectMode : 'DIRECT_PEERING') && [(has(self.spec.networks[0].modes) ? self.spec.networks[0].modes : ['MODE_IPV4'])] == [(has(oldSelf.spec.networks[0].modes) ? oldSelf.spec.networks[0].modes : ['MODE_IPV4'])] && self.spec.networks[0].network.replace('projects/' + self.spec.project + '/global/networks/', '') == oldSelf.spec.networks[0].network.replace('projects/' + oldSelf.spec.project + '/global/networks/', '') && ((has(self.spec.networks[0].pscConfig) && has(self.spec.networks[0].pscConfig.endpointProject) ? self.spec.networks[0].pscConfig.endpointProject : '') == (has(oldSelf.spec.networks[0].pscConfig) && has(oldSelf.spec.networks[0].pscConfig.endpointProject) ? oldSelf.spec.networks[0].pscConfig.endpointProject : '') && (has(self.spec.networks[0].pscConfig) && has(self.spec.networks[0].pscConfig.requestedIpAddress) ? self.spec.networks[0].pscConfig.requestedIpAddress : '') == (has(oldSelf.spec.networks[0].pscConfig) && has(oldSelf.spec.networks[0].pscConfig.requestedIpAddress) ? oldSelf.spec.networks[0].pscConfig.requestedIpAddress : '')) && (has(self.spec.networks[0].reservedIpRange) ? self.spec.networks[0].reservedIpRange : '') == (has(oldSelf.spec.networks[0].reservedIpRange) ? oldSelf.spec.networks[0].reservedIpRange : ''))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.protocol
          message: "protocol is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.protocol) ? self.spec.protocol : 'NFS_V3') == (has(oldSelf.spec.protocol) ? oldSelf.spec.protocol : 'NFS_V3')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.kmsKeyName
          message: "kmsKeyName is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.kmsKeyName) ? self.spec.kmsKeyName : '') == (has(oldSelf.spec.kmsKeyName) ? oldSelf.spec.kmsKeyName : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.directoryServices
          message: "directoryServices is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.directoryServices)) ? (has(oldSelf.spec.directoryServices)) && self.spec.directoryServices == oldSelf.spec.directoryServices : !(has(oldSelf.spec.directoryServices))) || (((has(self.spec.directoryServices) ? self.spec.directoryServices.ldap.domain : '') == (has(oldSelf.spec.directoryServices) ? oldSelf.spec.directoryServices.ldap.domain : '') && (has(self.spec.directoryServices) && has(self.spec.directoryServices.ldap.groupsOu) ? self.spec.directoryServices.ldap.groupsOu : '') == (has(oldSelf.spec.directoryServices) && has(oldSelf.spec.directoryServices.ldap.groupsOu) ? oldSelf.spec.directoryServices.ldap.groupsOu : '') && [(has(self.spec.directoryServices) ? self.spec.directoryServices.ldap.servers : [])] == [(has(oldSelf.spec.directoryServices) ? oldSelf.spec.directoryServices.ldap.servers : [])] && (has(self.spec.directoryServices) && has(self.spec.directoryServices.ldap.usersOu) ? self.spec.directoryServices.ldap.usersOu : '') == (has(oldSelf.spec.directoryServices) && has(oldSelf.spec.directoryServices.ldap.usersOu) ? oldSelf.spec.directoryServices.ldap.usersOu : '')))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.replication
          message: "replication is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.replication)) ? (has(oldSelf.spec.replication)) && self.spec.replication == oldSelf.spec.replication : !(has(oldSelf.spec.replication))) || ((size((has(self.spec.replication) && has(self.spec.replication.replicas) ? self.spec.replication.replicas : [])) == size((has(oldSelf.spec.replication) && has(oldSelf.spec.replication.replicas) ? oldSelf.spec.replication.replicas : [])) && (size((has(self.spec.replication) && has(self.spec.replication.replicas) ? self.spec.replication.replicas : [])) == 0 || self.spec.replication.replicas[0] == oldSelf.spec.replication.replicas[0] || (self.spec.replication.replicas[0].peerInstance == oldSelf.spec.replication.replicas[0].peerInstance))) && (has(self.spec.replication) && has(self.spec.replication.role) ? self.spec.replication.role : '') == (has(oldSelf.spec.replication) && has(oldSelf.spec.replication.role) ? oldSelf.spec.replication.role : ''))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.tags
          message: "tags is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.tags)) ? (has(oldSelf.spec.tags)) && self.spec.tags == oldSelf.spec.tags : !(has(oldSelf.spec.tags))) || [(has(self.spec.tags) ? self.spec.tags : {})] == [(has(oldSelf.spec.tags) ? oldSelf.spec.tags : {})]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    served: true
    storage: true
    subresources:
      status: {}
