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
                description: "Which plans wait for the annotation `hypercompute.dev/approve`: none (`Automatic`), those with any effect but Harmless (`Disruptive`), or all (`Always`)."
                enum:
                - Automatic
                - Disruptive
                - Always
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
                  Real folders, which makes renaming one fast and atomic. A new bucket with them
                  gets uniform access too. Immutable.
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
                      With `enforced`, nothing in it can be made public. With `inherited`, your
                      organization's policy decides.
                    enum:
                    - enforced
                    - inherited
                    - null
                    nullable: true
                    type: string
                  uniformBucketLevelAccess:
                    description: Only the bucket's IAM policy grants access, and no object's own list does.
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
                  rule: self.all(key, key.matches(r'^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]{0,62}$'))
                - message: "the operator sets the label hypercompute-owner itself: leave it out, and write at most 63 others"
                  rule: size(self) < 64 && !('hypercompute-owner' in self)
              lifecycle:
                description: What Google does to objects by itself.
                nullable: true
                properties:
                  rule:
                    description: >-
                      Up to 32 rules. They replace any others. A new one that deletes is planned as
                      DestroysData.
                    items:
                      properties:
                        action:
                          description: What is done.
                          properties:
                            storageClass:
                              description: The class to move it to.
                              enum:
                              - STANDARD
                              - NEARLINE
                              - COLDLINE
                              - ARCHIVE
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
                          description: "To which objects: those that meet every part. Write at least one."
                          minProperties: 1
                          properties:
                            age:
                              description: It was made at least this many days ago.
                              format: int64
                              maximum: 65535.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            createdBefore:
                              description: It was made before this day.
                              maxLength: 10
                              nullable: true
                              type: string
                              x-kubernetes-validations:
                              - message: write a day in quotes, such as "2027-01-31"
                                rule: self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2})$')
                            customTimeBefore:
                              description: Its custom time is before this day.
                              maxLength: 10
                              nullable: true
                              type: string
                              x-kubernetes-validations:
                              - message: write a day in quotes, such as "2027-01-31"
                                rule: self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2})$')
                            daysSinceCustomTime:
                              description: Its custom time is at least this many days ago.
                              format: int64
                              maximum: 65535.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            daysSinceNoncurrentTime:
                              description: It was replaced at least this many days ago.
                              format: int64
                              maximum: 65535.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            isLive:
                              description: It is the current version or, with false, an earlier one.
                              nullable: true
                              type: boolean
                            matchesPrefix:
                              description: Its name starts with one of these.
                              items:
                                maxLength: 255
                                minLength: 1
                                type: string
                              maxItems: 50
                              minItems: 1
                              nullable: true
                              type: array
                            matchesStorageClass:
                              description: It is in one of these classes.
                              items:
                                enum:
                                - STANDARD
                                - NEARLINE
                                - COLDLINE
                                - ARCHIVE
                                type: string
                              maxItems: 4
                              minItems: 1
                              nullable: true
                              type: array
                            matchesSuffix:
                              description: Its name ends with one of these.
                              items:
                                maxLength: 255
                                minLength: 1
                                type: string
                              maxItems: 50
                              minItems: 1
                              nullable: true
                              type: array
                            noncurrentTimeBefore:
                              description: It was replaced before this day.
                              maxLength: 10
                              nullable: true
                              type: string
                              x-kubernetes-validations:
                              - message: write a day in quotes, such as "2027-01-31"
                                rule: self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2})$')
                            numNewerVersions:
                              description: It has at least this many later versions.
                              format: int64
                              maximum: 65535.0
                              minimum: 0.0
                              nullable: true
                              type: integer
                            sizeAboveBytes:
                              description: It has more bytes than this.
                              format: int64
                              minimum: 0.0
                              nullable: true
                              type: integer
                            sizeBelowBytes:
                              description: It has fewer bytes than this.
                              format: int64
                              minimum: 0.0
                              nullable: true
                              type: integer
                          type: object
                      required:
                      - action
                      - condition
                      type: object
                    maxItems: 32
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
              paused:
                default: false
                description: >-
                  While true, the operator makes no cloud call for this object, or for any that
                  is part of it.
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
                maxLength: 255
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: write the bare bucket name in lower case, such as my-bucket, without gs://
                  rule: self.matches(r'^([a-z0-9][-a-z0-9_.]{1,220}[a-z0-9])$')
              softDeletePolicy:
                description: >-
                  How long what is deleted can be brought back; 7 days unless set. Unsetting it
                  changes nothing.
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
        - fieldPath: .spec.hierarchicalNamespace.enabled
          message: "hierarchicalNamespace.enabled is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.hierarchicalNamespace) ? self.spec.hierarchicalNamespace.enabled : false) == (has(oldSelf.spec.hierarchicalNamespace) ? oldSelf.spec.hierarchicalNamespace.enabled : false)) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    served: true
    storage: true
    subresources:
      status: {}
