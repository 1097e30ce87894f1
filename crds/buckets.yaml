---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
  name: buckets.hypercompute.dev
spec:
  group: hypercompute.dev
  names:
    categories:
    - hypercompute
    kind: Bucket
    plural: buckets
    shortNames:
    - hcb
    singular: bucket
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Reason
      type: string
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
        description: A Cloud Storage bucket on Google Cloud that outlives any cluster.
        properties:
          spec:
            description: The bucket that should exist.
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
              autoclass:
                description: Let Google move each object between storage classes according to its use.
                nullable: true
                properties:
                  enabled:
                    description: Whether objects are moved.
                    type: boolean
                  terminalStorageClass:
                    description: The coldest class that an unused object can reach.
                    enum:
                    - NEARLINE
                    - ARCHIVE
                    - null
                    nullable: true
                    type: string
                required:
                - enabled
                type: object
              customPlacementConfig:
                description: Where in its `location` the bucket keeps its data. Immutable.
                nullable: true
                properties:
                  dataLocations:
                    description: The one zone of a `RAPID` bucket, or two regions of a wider area such as `us`.
                    items:
                      maxLength: 64
                      type: string
                      x-kubernetes-validations:
                      - message: write a region such as us-east1, or a zone such as us-east1-b
                        rule: self.matches(r'^([a-zA-Z]+-[a-zA-Z]+[0-9]+(-[a-zA-Z0-9]+)?)$')
                    maxItems: 2
                    minItems: 1
                    type: array
                required:
                - dataLocations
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
                default: true
                description: While true, the resource is not deleted, and deleting this object waits.
                type: boolean
              encryption:
                description: Your own key for new objects.
                nullable: true
                properties:
                  defaultKmsKeyName:
                    description: The path of a Cloud KMS key in the bucket's location.
                    maxLength: 500
                    type: string
                    x-kubernetes-validations:
                    - message: write projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY
                      rule: >-
                        self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/locations/[-a-z0-9]+/keyRings/[^/]+/cryptoKeys/[^/]+)$')
                required:
                - defaultKmsKeyName
                type: object
              hierarchicalNamespace:
                description: >-
                  Give the bucket real folders, so that renaming a folder is fast and atomic. A
                  new bucket with folders also gets uniform bucket-level access. Immutable.
                nullable: true
                properties:
                  enabled:
                    description: Whether it is on.
                    type: boolean
                required:
                - enabled
                type: object
              iamConfiguration:
                description: How access is granted. Unsetting either part changes nothing.
                nullable: true
                properties:
                  publicAccessPrevention:
                    description: >-
                      With `enforced`, nothing in the bucket can be made public. With `inherited`,
                      your organization's policy decides.
                    enum:
                    - enforced
                    - inherited
                    - null
                    nullable: true
                    type: string
                  uniformBucketLevelAccess:
                    description: >-
                      If enabled, only the bucket's IAM policy grants access. The access lists of
                      single objects don't count.
                    nullable: true
                    properties:
                      enabled:
                        description: Whether it is on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                type: object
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
              lifecycle:
                description: >-
                  Rules by which Google deletes the bucket's objects, or moves them to another
                  class.
                nullable: true
                properties:
                  rule:
                    description: >-
                      Up to 1,000 rules, which replace any others on the bucket. A Delete rule that
                      reaches more objects than before is DestroysData, and waits for approval.
                    items:
                      properties:
                        action:
                          description: What Google does to an object that meets the condition.
                          properties:
                            storageClass:
                              description: The class to move the object to.
                              enum:
                              - STANDARD
                              - NEARLINE
                              - COLDLINE
                              - ARCHIVE
                              - RAPID
                              - MULTI_REGIONAL
                              - REGIONAL
                              - DURABLE_REDUCED_AVAILABILITY
                              - null
                              nullable: true
                              type: string
                            type:
                              description: Whether the object is deleted or moved, or its unfinished upload dropped.
                              enum:
                              - Delete
                              - SetStorageClass
                              - AbortIncompleteMultipartUpload
                              type: string
                          required:
                          - type
                          type: object
                          x-kubernetes-validations:
                          - message: write storageClass with the type SetStorageClass, and with no other
                            rule: (self.type == 'SetStorageClass') == has(self.storageClass)
                        condition:
                          description: >-
                            The rule applies to objects that meet every part of this condition. Write at
                            least one part.
                          minProperties: 1
                          properties:
                            age:
                              description: The object was created at least this many days ago.
                              format: int64
                              maximum: 65535.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            createdBefore:
                              description: The object was created before this day.
                              maxLength: 10
                              nullable: true
                              type: string
                              x-kubernetes-validations:
                              - message: write a day in quotes, such as "2027-01-31"
                                rule: self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2})$')
                            customTimeBefore:
                              description: The object's custom time is before this day.
                              maxLength: 10
                              nullable: true
                              type: string
                              x-kubernetes-validations:
                              - message: write a day in quotes, such as "2027-01-31"
                                rule: self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2})$')
                            daysSinceCustomTime:
                              description: The object's custom time is at least this many days ago.
                              format: int64
                              maximum: 65535.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            daysSinceNoncurrentTime:
                              description: The object was replaced at least this many days ago.
                              format: int64
                              maximum: 65535.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            isLive:
                              description: >-
                                With true, the object is the current version. With false, it is an earlier
                                version.
                              nullable: true
                              type: boolean
                            matchesPrefix:
                              description: The object's name starts with one of these.
                              items:
                                maxLength: 1024
                                minLength: 1
                                type: string
                              maxItems: 1000
                              minItems: 1
                              nullable: true
                              type: array
                            matchesStorageClass:
                              description: The object is in one of these classes.
                              items:
                                enum:
                                - STANDARD
                                - NEARLINE
                                - COLDLINE
                                - ARCHIVE
                                - RAPID
                                - MULTI_REGIONAL
                                - REGIONAL
                                - DURABLE_REDUCED_AVAILABILITY
                                type: string
                              maxItems: 8
                              minItems: 1
                              nullable: true
                              type: array
                            matchesSuffix:
                              description: The object's name ends with one of these.
                              items:
                                maxLength: 1024
                                minLength: 1
                                type: string
                              maxItems: 1000
                              minItems: 1
                              nullable: true
                              type: array
                            noncurrentTimeBefore:
                              description: The object was replaced before this day.
                              maxLength: 10
                              nullable: true
                              type: string
                              x-kubernetes-validations:
                              - message: write a day in quotes, such as "2027-01-31"
                                rule: self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2})$')
                            numNewerVersions:
                              description: The object has at least this many later versions.
                              format: int64
                              maximum: 65535.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            sizeAboveBytes:
                              description: The object has more bytes than this.
                              format: int64
                              minimum: 0.0
                              nullable: true
                              type: integer
                            sizeBelowBytes:
                              description: The object has fewer bytes than this.
                              format: int64
                              minimum: 0.0
                              nullable: true
                              type: integer
                          type: object
                      required:
                      - action
                      - condition
                      type: object
                    maxItems: 1000
                    type: array
                required:
                - rule
                type: object
              location:
                description: "Where the data is kept: a region such as `us-central1`, or a wider area such as `us` or `eur4`. Immutable."
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: write a region such as us-central1, or an area such as us or eur4, in lower case
                  rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+|[a-z]+[0-9]*)$')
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
              outputs:
                description: Where to publish the bucket's address, for other workloads.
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
                maxLength: 255
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: write the bare bucket name in lower case, such as my-bucket, without gs://
                  rule: self.matches(r'^([a-z0-9][-a-z0-9_.]{1,220}[a-z0-9])$')
              softDeletePolicy:
                description: >-
                  How long you can restore a deleted object; 7 days unless set. Unsetting this
                  field changes nothing.
                nullable: true
                properties:
                  retentionDurationSeconds:
                    description: From 604800 (7 days) to 7776000 (90 days), or 0 to turn it off.
                    format: int64
                    minimum: 0.0
                    type: integer
                    x-kubernetes-validations:
                    - message: write 0 to turn soft delete off, or from 604800 (7 days) to 7776000 (90 days)
                      rule: self == 0 || (self >= 604800 && self <= 7776000)
                required:
                - retentionDurationSeconds
                type: object
              storageClass:
                description: The class of new objects; `STANDARD` unless set. Unsetting it changes nothing.
                enum:
                - STANDARD
                - NEARLINE
                - COLDLINE
                - ARCHIVE
                - RAPID
                - MULTI_REGIONAL
                - REGIONAL
                - DURABLE_REDUCED_AVAILABILITY
                - null
                nullable: true
                type: string
              versioning:
                description: Keep the earlier version of an object that is replaced or deleted.
                nullable: true
                properties:
                  enabled:
                    description: Whether it is on.
                    type: boolean
                required:
                - enabled
                type: object
            required:
            - location
            - project
            type: object
            x-kubernetes-validations:
            - message: "a hierarchical namespace needs uniform access: take out iamConfiguration.uniformBucketLevelAccess, or enable it"
              rule: "!has(self.hierarchicalNamespace) || !self.hierarchicalNamespace.enabled || !has(self.iamConfiguration) || !has(self.iamConfiguration.uniformBucketLevelAccess) || self.iamConfiguration.uniformBucketLevelAccess.enabled"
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
        title: Bucket
        type: object
        x-kubernetes-validations:
        - message: >-
            the ID in the cloud (spec.resourceId, or else metadata.name) must be 3 to 222
            lower-case letters, digits, hyphens, underscores and dots, starting and ending
            with a letter or digit; rename the object or set spec.resourceId
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[a-z0-9][-a-z0-9_.]{1,220}[a-z0-9]$')"
        - fieldPath: .spec.resourceId
          message: "resourceId is immutable: create another object instead"
          rule: "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name) == (has(oldSelf.spec.resourceId) ? oldSelf.spec.resourceId : self.metadata.name)"
        - fieldPath: .spec.customPlacementConfig.dataLocations
          message: "customPlacementConfig.dataLocations is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.customPlacementConfig)) ? (has(oldSelf.spec.customPlacementConfig)) && self.spec.customPlacementConfig.dataLocations == oldSelf.spec.customPlacementConfig.dataLocations : !(has(oldSelf.spec.customPlacementConfig))) || [(has(self.spec.customPlacementConfig) ? self.spec.customPlacementConfig.dataLocations : [])] == [(has(oldSelf.spec.customPlacementConfig) ? oldSelf.spec.customPlacementConfig.dataLocations : [])]) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.hierarchicalNamespace.enabled
          message: "hierarchicalNamespace.enabled is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.hierarchicalNamespace) ? self.spec.hierarchicalNamespace.enabled : false) == (has(oldSelf.spec.hierarchicalNamespace) ? oldSelf.spec.hierarchicalNamespace.enabled : false)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    selectableFields:
    - jsonPath: .spec.resourceId
    served: true
    storage: true
    subresources:
      status: {}
