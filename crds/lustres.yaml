---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
  name: lustres.hypercompute.dev
spec:
  group: hypercompute.dev
  names:
    categories:
    - hypercompute
    kind: Lustre
    plural: lustres
    shortNames:
    - hcl
    singular: lustre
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
        description: "A Managed Lustre instance on Google Cloud: a parallel file system that outlives any cluster."
        properties:
          spec:
            description: The instance that should exist.
            properties:
              accessRulesOptions:
                description: Which clients may act as root.
                nullable: true
                properties:
                  accessRules:
                    description: Up to 32 rules for clients that are exceptions to `defaultSquashMode`.
                    items:
                      properties:
                        ipAddressRanges:
                          description: "The clients that it is for: up to 64 addresses or ranges."
                          items:
                            maxLength: 43
                            type: string
                            x-kubernetes-validations:
                            - message: write an address or a range, such as 10.0.0.0/24
                              rule: self.matches(r'^([0-9a-f.:]+(/[0-9]{1,3})?)$')
                          maxItems: 64
                          minItems: 1
                          type: array
                        name:
                          description: "Tells the rule from the others: up to 16 characters."
                          maxLength: 16
                          minLength: 1
                          type: string
                        squashMode:
                          description: What root becomes on those clients.
                          enum:
                          - NO_SQUASH
                          - ROOT_SQUASH
                          type: string
                      required:
                      - ipAddressRanges
                      - name
                      - squashMode
                      type: object
                    maxItems: 32
                    nullable: true
                    type: array
                  defaultSquashGid:
                    description: "With `ROOT_SQUASH`: the group that root becomes on the clients that no rule names."
                    format: int64
                    maximum: 2147483647.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                  defaultSquashMode:
                    description: What root becomes on the clients that no rule names.
                    enum:
                    - NO_SQUASH
                    - ROOT_SQUASH
                    type: string
                  defaultSquashUid:
                    description: "With `ROOT_SQUASH`: the user that root becomes on the clients that no rule names."
                    format: int64
                    maximum: 2147483647.0
                    minimum: 0.0
                    nullable: true
                    type: integer
                required:
                - defaultSquashMode
                type: object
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
              capacityGib:
                description: >-
                  Its size in GiB. Raise it to grow the instance while it is in use. It can't
                  shrink.
                format: int64
                maximum: 1000000000.0
                minimum: 1.0
                type: integer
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
              description:
                description: Free text about the instance, up to 2,048 characters.
                maxLength: 2048
                nullable: true
                type: string
              dynamicTierOptions:
                description: "Instead of `perUnitStorageThroughput`: the Dynamic tier. Immutable."
                properties:
                  mode:
                    description: "`DEFAULT_CACHE` turns the tier on."
                    enum:
                    - DISABLED
                    - DEFAULT_CACHE
                    type: string
                required:
                - mode
                type: object
              filesystem:
                description: "The name that clients mount: up to 8 letters and digits. Immutable."
                maxLength: 128
                type: string
                x-kubernetes-validations:
                - message: write up to 8 letters and digits
                  rule: self.matches(r'^([a-zA-Z0-9]{1,8})$')
              gkeSupportEnabled:
                description: GKE clients once needed this, and don't any more. A change is KillsJobs.
                nullable: true
                type: boolean
              kmsKey:
                description: Your own Cloud KMS key for its data. Immutable.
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
                  rule: >-
                    self.all(key, size(key) <= 63 &&
                    key.matches(r'^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*$'))
                - message: "the operator sets the labels hypercompute-owner and hypercompute-home itself: leave them out, and write at most 63 others"
                  rule: >-
                    size(self) < 64 && !('hypercompute-owner' in self) && !('hypercompute-home' in
                    self)
              location:
                description: The zone that holds the instance, such as `us-central1-a`. Immutable.
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: write a zone such as us-central1-a; AI zones are not supported
                  rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+-[a-z])$')
                - message: "location is immutable: create another object instead"
                  rule: self == oldSelf
              maintenancePolicy:
                description: When Google may do maintenance on the instance.
                nullable: true
                properties:
                  maintenanceExclusionWindow:
                    description: At most one period with no maintenance at all.
                    items:
                      properties:
                        endDate:
                          description: Its last day.
                          properties:
                            day:
                              description: From 1 to 31.
                              format: int64
                              maximum: 31.0
                              minimum: 1.0
                              type: integer
                            month:
                              description: From 1 to 12.
                              format: int64
                              maximum: 12.0
                              minimum: 1.0
                              type: integer
                            year:
                              description: The year. Unless set, the date repeats every year.
                              format: int64
                              maximum: 9999.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                          required:
                          - day
                          - month
                          type: object
                        startDate:
                          description: Its first day.
                          properties:
                            day:
                              description: From 1 to 31.
                              format: int64
                              maximum: 31.0
                              minimum: 1.0
                              type: integer
                            month:
                              description: From 1 to 12.
                              format: int64
                              maximum: 12.0
                              minimum: 1.0
                              type: integer
                            year:
                              description: The year. Unless set, the date repeats every year.
                              format: int64
                              maximum: 9999.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                          required:
                          - day
                          - month
                          type: object
                        time:
                          description: >-
                            The time in UTC at which the period starts on its first day and ends on its
                            last.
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
                      - endDate
                      - startDate
                      - time
                      type: object
                    maxItems: 1
                    nullable: true
                    type: array
                  weeklyMaintenanceWindows:
                    description: The one hour of the week in which maintenance may start.
                    items:
                      properties:
                        dayOfWeek:
                          description: The day, in UTC.
                          enum:
                          - MONDAY
                          - TUESDAY
                          - WEDNESDAY
                          - THURSDAY
                          - FRIDAY
                          - SATURDAY
                          - SUNDAY
                          type: string
                        startTime:
                          description: When the hour starts, in UTC.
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
                      - dayOfWeek
                      - startTime
                      type: object
                    maxItems: 1
                    minItems: 1
                    type: array
                required:
                - weeklyMaintenanceWindows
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
                description: >-
                  The name or path of the network that can reach the instance. The network needs
                  private services access. Immutable.
                maxLength: 255
                type: string
                x-kubernetes-validations:
                - message: write a name such as default, or projects/PROJECT/global/networks/NAME
                  rule: >-
                    self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
              outputs:
                description: Where to publish the instance's address, for other workloads.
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
              perUnitStorageThroughput:
                description: "The speed tier, in MB/s for each TiB of capacity: 125, 250, 500 or 1000. On the Dynamic tier it is 0, or unset. Immutable."
                enum:
                - 0
                - 125
                - 250
                - 500
                - 1000
                format: int64
                minimum: 0.0
                type: integer
              placementPolicy:
                description: >-
                  The name or path of a policy that places the instance near your VMs. A change
                  is KillsJobs.
                maxLength: 255
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: write a name, or projects/PROJECT/locations/LOCATION/resourcePolicies/NAME
                  rule: >-
                    self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/locations/[-a-z0-9]+/resourcePolicies/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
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
              targetVersion:
                description: >-
                  The version to upgrade to. If Google has installed a later version, the
                  operator leaves that alone. With `latest`, each version that Google offers for the
                  instance becomes a pending change.
                maxLength: 64
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: write a version such as Lustre_20260101.00_p01, or latest
                  rule: self.matches(r'^(Lustre_[0-9]{8}[.][0-9]+_p[0-9]+|latest)$')
            required:
            - capacityGib
            - filesystem
            - location
            - network
            - project
            type: object
            x-kubernetes-validations:
            - message: "choose one tier: set perUnitStorageThroughput, or dynamicTierOptions.mode: DEFAULT_CACHE"
              rule: >-
                (has(self.perUnitStorageThroughput) && self.perUnitStorageThroughput != 0) !=
                (has(self.dynamicTierOptions) && self.dynamicTierOptions.mode != 'DISABLED')
          status:
            default:
              observedGeneration: -1
            description: What the operator last saw and is doing.
            properties:
              address:
                description: "Where clients find the storage: `IP:/SHARE`, `IP@tcp:/FILESYSTEM` or `gs://BUCKET`."
                type: string
              agreedCapacityGb:
                description: "The operator's own bookkeeping: the last size at which a Filestore instance matched its spec. The operator uses this size to tell whether you edited the spec or someone resized the instance elsewhere."
                format: int64
                minimum: 0.0
                type: integer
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
              backup:
                description: "While a Filestore is being deleted: the full name of the final backup that the operator made."
                type: string
              capacityGb:
                description: An instance's size in GiB.
                format: int64
                minimum: 0.0
                type: integer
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
              mountCommand:
                description: The command that mounts the storage by hand. Add a directory at the end.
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
              outdatedBackups:
                description: "The operator's own bookkeeping: how many final backups are out of date, because they are older than the deletion, or a cluster had the instance attached after they were made."
                format: int64
                minimum: 0.0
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
                description: An instance's state when it was last seen, such as `READY` or `ACTIVE`.
                type: string
              tenure:
                description: "Whether this object owns its cloud resource or entry yet. `Creating`: the operator has asked Google to create it. `Adopting`: it existed already, and disruptive changes need approval until the object is first Ready. `Established`: the object owns it. Absent: the object owns nothing in the cloud."
                enum:
                - Creating
                - Adopting
                - Established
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
              usable:
                description: True if a cluster may attach this storage.
                type: boolean
              validated:
                description: "The operator's own bookkeeping: a digest of the update that Google has accepted in a trial. The operator sends that update next."
                type: string
              written:
                description: "The operator's own bookkeeping: digests of changes that Google reported as done but doesn't show. The operator does not send these changes again."
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        title: Lustre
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
        - fieldPath: .spec.filesystem
          message: "filesystem is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: >-
            (self.spec.filesystem == oldSelf.spec.filesystem) || (has(oldSelf.status) &&
            has(oldSelf.status.correctable) && oldSelf.status.correctable)
        - fieldPath: .spec.network
          message: "network is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: >-
            (self.spec.network.replace('projects/' + self.spec.project +
            '/global/networks/', '') == oldSelf.spec.network.replace('projects/' + oldSelf.spec.project +
            '/global/networks/', '')) || (has(oldSelf.status) && has(oldSelf.status.correctable)
            && oldSelf.status.correctable)
        - fieldPath: .spec.perUnitStorageThroughput
          message: "perUnitStorageThroughput is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.perUnitStorageThroughput) ? self.spec.perUnitStorageThroughput : 0) == (has(oldSelf.spec.perUnitStorageThroughput) ? oldSelf.spec.perUnitStorageThroughput : 0)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.dynamicTierOptions
          message: "dynamicTierOptions is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.dynamicTierOptions)) ? (has(oldSelf.spec.dynamicTierOptions)) && self.spec.dynamicTierOptions == oldSelf.spec.dynamicTierOptions : !(has(oldSelf.spec.dynamicTierOptions))) || ((has(self.spec.dynamicTierOptions) ? self.spec.dynamicTierOptions.mode : 'DISABLED') == (has(oldSelf.spec.dynamicTierOptions) ? oldSelf.spec.dynamicTierOptions.mode : 'DISABLED'))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.kmsKey
          message: "kmsKey is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.kmsKey) ? self.spec.kmsKey : '') == (has(oldSelf.spec.kmsKey) ? oldSelf.spec.kmsKey : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    selectableFields:
    - jsonPath: .spec.resourceId
    served: true
    storage: true
    subresources:
      status: {}
