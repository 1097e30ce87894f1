---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
  name: tpuqueuedresources.hypercompute.dev
spec:
  group: hypercompute.dev
  names:
    categories:
    - hypercompute
    kind: TpuQueuedResource
    plural: tpuqueuedresources
    shortNames:
    - hcqr
    singular: tpuqueuedresource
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
    - jsonPath: .status.nodeCount
      name: Nodes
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
        description: >-
          A request for Cloud TPU nodes, one or a multislice. Google queues it, and makes
          the nodes once it has room.
        properties:
          spec:
            description: >-
              The TPUs to ask for. Google can't change a request, so only the operator's own
              settings can be edited.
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
              guaranteed:
                description: "Write `guaranteed: {}` for TPUs that Google doesn't take back. Immutable."
                properties:
                  minDuration:
                    description: Google makes the nodes only if it can leave them to you for at least this long.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                type: object
                x-kubernetes-map-type: atomic
              location:
                description: The zone for the nodes, such as `us-central1-a`. Immutable.
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: write a zone such as us-central1-a, or an AI zone such as us-central1-ai1a
                  rule: self.matches(r'^([a-z]+-[a-z]+[0-9]+-[a-z][a-z0-9]*)$')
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
              onEnd:
                default: Report
                description: >-
                  A request that is FAILED or SUSPENDED has no nodes, and Google never takes it
                  up again. `Report` only says so in the status. `Requeue` deletes such a request,
                  and makes a new one.
                enum:
                - Report
                - Requeue
                type: string
              outputs:
                description: Where to publish the addresses of the TPUs' workers, for other workloads.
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
              provisioningModel:
                description: >-
                  Write `FLEX_START` for cheaper TPUs that you keep for `runDuration`. It needs
                  Google's `v2alpha1`. Immutable.
                enum:
                - FLEX_START
                type: string
              queueingPolicy:
                description: When Google may make the nodes; at any time unless set. Immutable.
                properties:
                  validAfterDuration:
                    description: Google waits this long before it makes the nodes.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                  validAfterTime:
                    description: Google waits until this time before it makes the nodes.
                    maxLength: 40
                    type: string
                    x-kubernetes-validations:
                    - message: write a time in quotes, with its zone, such as "2027-01-31T09:00:00Z"
                      rule: >-
                        self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]+)?(Z|[-+][0-9]{2}:[0-9]{2}))$')
                  validInterval:
                    description: Google makes the nodes between two times, or else the request fails.
                    properties:
                      endTime:
                        description: The time at which the request fails, if it has no nodes yet.
                        maxLength: 40
                        type: string
                        x-kubernetes-validations:
                        - message: write a time in quotes, with its zone, such as "2027-01-31T09:00:00Z"
                          rule: >-
                            self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]+)?(Z|[-+][0-9]{2}:[0-9]{2}))$')
                      startTime:
                        description: The earliest time, such as `2027-01-31T09:00:00Z`.
                        maxLength: 40
                        type: string
                        x-kubernetes-validations:
                        - message: write a time in quotes, with its zone, such as "2027-01-31T09:00:00Z"
                          rule: >-
                            self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]+)?(Z|[-+][0-9]{2}:[0-9]{2}))$')
                    type: object
                    x-kubernetes-validations:
                    - message: write an endTime that is after startTime
                      rule: "!has(self.startTime) || !has(self.endTime) || timestamp(self.startTime) < timestamp(self.endTime)"
                  validUntilDuration:
                    description: The request fails unless Google makes the nodes within this long, such as `6h`.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                  validUntilTime:
                    description: The request fails unless Google makes the nodes before this time.
                    maxLength: 40
                    type: string
                    x-kubernetes-validations:
                    - message: write a time in quotes, with its zone, such as "2027-01-31T09:00:00Z"
                      rule: >-
                        self.matches(r'^([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]+)?(Z|[-+][0-9]{2}:[0-9]{2}))$')
                type: object
                x-kubernetes-validations:
                - message: >-
                    set at most one of validUntilDuration, validUntilTime, validAfterDuration,
                    validAfterTime, validInterval
                  rule: "(has(self.validUntilDuration) ? 1 : 0) + (has(self.validUntilTime) ? 1 : 0) + (has(self.validAfterDuration) ? 1 : 0) + (has(self.validAfterTime) ? 1 : 0) + (has(self.validInterval) ? 1 : 0) <= 1"
              reservationName:
                description: "The reservation to draw on: its name, its path, or `-` for any of the project's. Immutable."
                maxLength: 255
                type: string
                x-kubernetes-validations:
                - message: >-
                    write a name, - for any reservation, or
                    projects/PROJECT/locations/ZONE/reservations/NAME
                  rule: >-
                    self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|-|(projects|folders|organizations)/[a-z0-9][-a-z0-9.:]*/locations/[a-z]+-[a-z]+[0-9]+-[a-z][a-z0-9]*/reservations/[-a-z0-9]+)$')
              resourceId:
                description: The resource's ID in the cloud. Defaults to the object's name. Immutable.
                maxLength: 63
                nullable: true
                type: string
                x-kubernetes-validations:
                - message: write up to 63 letters, digits and any of - _ . ~ + %
                  rule: self.matches(r'^([.]*[-A-Za-z0-9_~+%][-A-Za-z0-9_.~+%]{0,62})$')
              runDuration:
                description: How long a flex-start request keeps its nodes. Immutable.
                properties:
                  maxRunDuration:
                    description: >-
                      After this long, such as `48h`, Google deletes the nodes and the request is
                      SUSPENDED. Google allows up to 7 days.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: write a duration in hours, minutes and seconds, such as 90s, 2h or 1h30m
                      rule: self.matches(r'^(([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}([.][0-9]{1,9})?s)?)$')
                required:
                - maxRunDuration
                type: object
              spot:
                description: "Write `spot: {}` for cheaper TPUs that Google may take back at any time. Immutable."
                type: object
                x-kubernetes-map-type: atomic
              tpu:
                description: The nodes to make. Immutable.
                properties:
                  nodeSpec:
                    description: Up to 16 kinds of node. Google makes all of them, or none.
                    items:
                      properties:
                        multisliceParams:
                          description: "Instead of `nodeId`: several like nodes, which work as one multislice."
                          properties:
                            nodeCount:
                              description: "How many nodes to make: from 2 to 1024."
                              format: int64
                              maximum: 1024.0
                              minimum: 2.0
                              type: integer
                            nodeIdPrefix:
                              description: >-
                                The nodes are named PREFIX-0, PREFIX-1 and so on. The prefix is the request's
                                ID unless set.
                              maxLength: 63
                              type: string
                              x-kubernetes-validations:
                              - message: write up to 63 letters, digits and any of - _ . ~ + %
                                rule: self.matches(r'^([-A-Za-z0-9_.~+%]+)$')
                          required:
                          - nodeCount
                          type: object
                        node:
                          description: What each node is like, as in a TpuNode. Here, no field can change.
                          properties:
                            acceleratorConfig:
                              description: "Instead of `acceleratorType`: the generation and the shape. Immutable."
                              properties:
                                topology:
                                  description: How the chips are arranged, such as `2x2x1`.
                                  maxLength: 32
                                  type: string
                                  x-kubernetes-validations:
                                  - message: write two or three numbers joined by x, such as 1x72 or 2x2x4
                                    rule: self.matches(r'^([1-9][0-9]*x[1-9][0-9]*(x[1-9][0-9]*)?)$')
                                type:
                                  description: The generation.
                                  enum:
                                  - V2
                                  - V3
                                  - V4
                                  - V5LITE_POD
                                  - V5P
                                  - V6E
                                  type: string
                              required:
                              - topology
                              - type
                              type: object
                            acceleratorType:
                              description: The generation and size, such as `v5p-8`. Immutable.
                              maxLength: 64
                              minLength: 1
                              type: string
                            bootDiskConfig:
                              description: How the VMs' boot disks are encrypted. Immutable.
                              properties:
                                customerEncryptionKey:
                                  description: A key of your own, in place of Google's.
                                  properties:
                                    kmsKeyName:
                                      description: The path of a Cloud KMS key.
                                      maxLength: 500
                                      type: string
                                      x-kubernetes-validations:
                                      - message: write projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY
                                        rule: >-
                                          self.matches(r'^(projects/[a-z0-9][-a-z0-9.:]*/locations/[-a-z0-9]+/keyRings/[^/]+/cryptoKeys/[^/]+)$')
                                  required:
                                  - kmsKeyName
                                  type: object
                              type: object
                            cidrBlock:
                              description: >-
                                A free range for the node's addresses; a /29 for a legacy node. Google chooses
                                one unless set. Immutable.
                              maxLength: 18
                              type: string
                              x-kubernetes-validations:
                              - message: write an IPv4 range such as 10.0.0.0/24
                                rule: self.matches(r'^(([0-9]{1,3}[.]){3}[0-9]{1,3}/[0-9]{1,2})$')
                            dataDisks:
                              description: Up to 16 existing disks to attach. They outlive the node. Immutable.
                              items:
                                properties:
                                  mode:
                                    description: "`READ_WRITE` (the default) or `READ_ONLY`, which several VMs can share."
                                    enum:
                                    - READ_WRITE
                                    - READ_ONLY
                                    type: string
                                  sourceDisk:
                                    description: The name or path of a disk in the node's zone.
                                    maxLength: 255
                                    type: string
                                    x-kubernetes-validations:
                                    - message: write a name, or projects/PROJECT/zones/ZONE/disks/NAME
                                      rule: >-
                                        self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/zones/[a-z]+-[a-z]+[0-9]+-[a-z][a-z0-9]*/disks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                                required:
                                - sourceDisk
                                type: object
                              maxItems: 16
                              type: array
                            description:
                              description: Free text about the node, up to 512 characters.
                              maxLength: 512
                              type: string
                            labels:
                              additionalProperties:
                                maxLength: 128
                                type: string
                                x-kubernetes-validations:
                                - message: a label value is up to 63 lower-case letters, digits, underscores and hyphens
                                  rule: self.matches(r'^([\p{Ll}\p{Lo}\p{N}_-]{0,63})$')
                              description: Up to 63 cloud labels. Labels added by others are left alone.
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
                            metadata:
                              additionalProperties:
                                type: string
                              description: >-
                                The VMs' metadata, such as `startup-script`. Keys added by others are left
                                alone. Keep secrets out.
                              type: object
                            networkConfig:
                              description: The VPC network; the one named `default` unless set.
                              properties:
                                canIpForward:
                                  description: Let the VMs forward packets that are for others. Immutable.
                                  type: boolean
                                enableExternalIps:
                                  description: Give each VM an address on the internet. Changing it may restart the VMs.
                                  type: boolean
                                network:
                                  description: The network's name, or its path if it is in another project. Immutable.
                                  maxLength: 255
                                  type: string
                                  x-kubernetes-validations:
                                  - message: write a name such as default, or projects/PROJECT/global/networks/NAME
                                    rule: >-
                                      self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                                queueCount:
                                  description: The number of queues of each network card. Immutable.
                                  format: int64
                                  maximum: 1024.0
                                  minimum: 1.0
                                  type: integer
                                subnetwork:
                                  description: >-
                                    The name or path of a subnet in the node's region. A name means a subnet in the
                                    network's project. Immutable.
                                  maxLength: 255
                                  type: string
                                  x-kubernetes-validations:
                                  - message: >-
                                      write a name such as default, or
                                      projects/PROJECT/regions/REGION/subnetworks/NAME
                                    rule: >-
                                      self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/regions/[a-z]+-[a-z]+[0-9]+/subnetworks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                              type: object
                            networkConfigs:
                              description: "Instead of `networkConfig`: up to 8 networks, with one network card each. Immutable."
                              items:
                                properties:
                                  canIpForward:
                                    description: Let the VMs forward packets that are for others. Immutable.
                                    type: boolean
                                  enableExternalIps:
                                    description: Give each VM an address on the internet. Changing it may restart the VMs.
                                    type: boolean
                                  network:
                                    description: The network's name, or its path if it is in another project. Immutable.
                                    maxLength: 255
                                    type: string
                                    x-kubernetes-validations:
                                    - message: write a name such as default, or projects/PROJECT/global/networks/NAME
                                      rule: >-
                                        self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/global/networks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                                  queueCount:
                                    description: The number of queues of each network card. Immutable.
                                    format: int64
                                    maximum: 1024.0
                                    minimum: 1.0
                                    type: integer
                                  subnetwork:
                                    description: >-
                                      The name or path of a subnet in the node's region. A name means a subnet in the
                                      network's project. Immutable.
                                    maxLength: 255
                                    type: string
                                    x-kubernetes-validations:
                                    - message: >-
                                        write a name such as default, or
                                        projects/PROJECT/regions/REGION/subnetworks/NAME
                                      rule: >-
                                        self.matches(r'^([a-z]([-a-z0-9]{0,61}[a-z0-9])?|projects/[a-z0-9][-a-z0-9.:]*/regions/[a-z]+-[a-z]+[0-9]+/subnetworks/[a-z]([-a-z0-9]{0,61}[a-z0-9])?)$')
                                type: object
                              maxItems: 8
                              type: array
                            runtimeVersion:
                              description: The VMs' software, such as `v2-alpha-tpuv5`. Immutable.
                              maxLength: 128
                              minLength: 1
                              type: string
                            schedulingConfig:
                              description: How the chips are obtained; on demand unless set. Immutable.
                              properties:
                                preemptible:
                                  description: >-
                                    A preemptible node is cheaper, but Google may end it at any time, and always
                                    ends it after 24 hours.
                                  type: boolean
                                reserved:
                                  description: Draw on the project's reservation.
                                  type: boolean
                                spot:
                                  description: A Spot node is cheaper, but Google may end it at any time.
                                  type: boolean
                              type: object
                              x-kubernetes-validations:
                              - message: "a reserved node is neither spot nor preemptible: set only reserved to true, or only those"
                                rule: "!(has(self.reserved) && self.reserved && (has(self.preemptible) && self.preemptible || has(self.spot) && self.spot))"
                            serviceAccount:
                              description: >-
                                Whom the VMs act as; the project's default Compute Engine account unless set.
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
                                scope:
                                  description: The OAuth scopes, as URLs. Google adds the one for Pub/Sub.
                                  items:
                                    type: string
                                  type: array
                              type: object
                            shieldedInstanceConfig:
                              description: Protection of the VMs' boot. Immutable.
                              properties:
                                enableSecureBoot:
                                  description: Boot only signed software.
                                  type: boolean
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
                          x-kubernetes-validations:
                          - message: set exactly one of acceleratorType, acceleratorConfig
                            rule: "(has(self.acceleratorType) ? 1 : 0) + (has(self.acceleratorConfig) ? 1 : 0) == 1"
                          - message: set at most one of networkConfig, networkConfigs
                            rule: "(has(self.networkConfig) ? 1 : 0) + (has(self.networkConfigs) ? 1 : 0) <= 1"
                          - message: set runtimeVersion, such as v2-alpha-tpuv5
                            rule: has(self.runtimeVersion)
                        nodeId:
                          description: The ID of a single node; that of the request unless set.
                          maxLength: 63
                          type: string
                          x-kubernetes-validations:
                          - message: write up to 63 letters, digits and any of - _ . ~ + %
                            rule: self.matches(r'^([-A-Za-z0-9_.~+%]+)$')
                      required:
                      - node
                      type: object
                      x-kubernetes-validations:
                      - message: set at most one of nodeId, multisliceParams
                        rule: "(has(self.nodeId) ? 1 : 0) + (has(self.multisliceParams) ? 1 : 0) <= 1"
                    maxItems: 16
                    minItems: 1
                    type: array
                required:
                - nodeSpec
                type: object
                x-kubernetes-validations:
                - message: with several items in nodeSpec, give each a nodeId or multisliceParams
                  rule: >-
                    size(self.nodeSpec) == 1 || self.nodeSpec.all(each, has(each.nodeId) ||
                    has(each.multisliceParams))
            required:
            - location
            - project
            - tpu
            type: object
            x-kubernetes-validations:
            - message: set at most one of spot, guaranteed
              rule: "(has(self.spot) ? 1 : 0) + (has(self.guaranteed) ? 1 : 0) <= 1"
            - message: a flex-start request takes no spot, guaranteed or reservationName
              rule: "!has(self.provisioningModel) || !(has(self.spot) || has(self.guaranteed) || has(self.reservationName))"
            - message: "set provisioningModel: FLEX_START and runDuration together"
              rule: has(self.provisioningModel) == has(self.runDuration)
            - message: "Spot TPUs come from no reservation: take out spot or reservationName"
              rule: "!has(self.spot) || !has(self.reservationName)"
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
              endTime:
                description: When the operator first saw the request FAILED or SUSPENDED.
                format: date-time
                type: string
              failure:
                description: Why the request is FAILED or SUSPENDED.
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
              nodeCount:
                description: How many nodes the request has. Absent unless the request is ACTIVE.
                format: int64
                minimum: 0.0
                type: integer
              nodeIds:
                description: The IDs of the first 32 of them.
                items:
                  type: string
                type: array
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
              state:
                description: >-
                  The request's state when it was last seen, such as `WAITING_FOR_RESOURCES` or
                  `ACTIVE`.
                type: string
              tenure:
                description: "Whether this object owns its cloud resource or entry yet. `Creating`: the operator has asked Google to create it. `Adopting`: it existed already, and disruptive changes need approval until the object is first Ready. `Established`: the object owns it. Absent: the object owns nothing in the cloud."
                enum:
                - Creating
                - Adopting
                - Established
                type: string
              tpuChips:
                description: How many chips those nodes have.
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
              unmetRequests:
                description: >-
                  How many requests in a row have ended before the operator saw them ACTIVE. The
                  next one waits longer for each.
                format: int64
                minimum: 0.0
                type: integer
              unreadableSince:
                description: >-
                  Since when the operator has been unable to read the resource from Google.
                  Absent while reads work.
                format: date-time
                type: string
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
        title: TpuQueuedResource
        type: object
        x-kubernetes-validations:
        - message: >-
            the ID in the cloud (spec.resourceId, or else metadata.name) must be up to 63
            letters, digits and any of - _ . ~ + %; rename the object or set spec.resourceId
          optionalOldSelf: true
          rule: "oldSelf.hasValue() || (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name).matches('^[.]*[-A-Za-z0-9_~+%][-A-Za-z0-9_.~+%]{0,62}$')"
        - fieldPath: .spec.tpu.nodeSpec
          message: "tpu.nodeSpec is immutable: keep node.networkConfigs as it was, or create another object"
          rule: "(self.spec.tpu.nodeSpec == oldSelf.spec.tpu.nodeSpec || size(self.spec.tpu.nodeSpec) != size(oldSelf.spec.tpu.nodeSpec) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i, i >= size(self.spec.tpu.nodeSpec) || ((has(self.spec.tpu.nodeSpec[i].node.networkConfigs)) ? (has(oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs)) && self.spec.tpu.nodeSpec[i].node.networkConfigs == oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs : !(has(oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs))) || (size((has(self.spec.tpu.nodeSpec[i].node.networkConfigs) ? self.spec.tpu.nodeSpec[i].node.networkConfigs : [])) == size((has(oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs) ? oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs : [])) && [0,1,2,3,4,5,6,7].all(i5, i5 >= size((has(self.spec.tpu.nodeSpec[i].node.networkConfigs) ? self.spec.tpu.nodeSpec[i].node.networkConfigs : [])) || self.spec.tpu.nodeSpec[i].node.networkConfigs[i5] == oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5] || ((has(self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].canIpForward) ? self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].canIpForward : false) == (has(oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].canIpForward) ? oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].canIpForward : false) && (has(self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].enableExternalIps) ? self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].enableExternalIps : false) == (has(oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].enableExternalIps) ? oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].enableExternalIps : false) && (has(self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].network) ? self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].network : '').replace('projects/' + self.spec.project + '/global/networks/', '') == (has(oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].network) ? oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].network : '').replace('projects/' + oldSelf.spec.project + '/global/networks/', '') && (has(self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].queueCount) ? self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].queueCount : 0) == (has(oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].queueCount) ? oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].queueCount : 0) && (has(self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].subnetwork) ? self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].subnetwork : '').replace(((has(self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].network) ? self.spec.tpu.nodeSpec[i].node.networkConfigs[i5].network : '') + ' projects/' + self.spec.project).find('projects/[^/]+') + '/regions/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '') == (has(oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].subnetwork) ? oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].subnetwork : '').replace(((has(oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].network) ? oldSelf.spec.tpu.nodeSpec[i].node.networkConfigs[i5].network : '') + ' projects/' + oldSelf.spec.project).find('projects/[^/]+') + '/regions/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '')))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.tpu.nodeSpec
          message: "tpu.nodeSpec is immutable: keep node.dataDisks as it was, or create another object"
          rule: "(self.spec.tpu.nodeSpec == oldSelf.spec.tpu.nodeSpec || size(self.spec.tpu.nodeSpec) != size(oldSelf.spec.tpu.nodeSpec) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i, i >= size(self.spec.tpu.nodeSpec) || ((has(self.spec.tpu.nodeSpec[i].node.dataDisks)) ? (has(oldSelf.spec.tpu.nodeSpec[i].node.dataDisks)) && self.spec.tpu.nodeSpec[i].node.dataDisks == oldSelf.spec.tpu.nodeSpec[i].node.dataDisks : !(has(oldSelf.spec.tpu.nodeSpec[i].node.dataDisks))) || ([(has(self.spec.tpu.nodeSpec[i].node.dataDisks) ? self.spec.tpu.nodeSpec[i].node.dataDisks : [])] == [(has(oldSelf.spec.tpu.nodeSpec[i].node.dataDisks) ? oldSelf.spec.tpu.nodeSpec[i].node.dataDisks : [])] || size((has(self.spec.tpu.nodeSpec[i].node.dataDisks) ? self.spec.tpu.nodeSpec[i].node.dataDisks : [])) == size((has(oldSelf.spec.tpu.nodeSpec[i].node.dataDisks) ? oldSelf.spec.tpu.nodeSpec[i].node.dataDisks : [])) && size((has(self.spec.tpu.nodeSpec[i].node.dataDisks) ? self.spec.tpu.nodeSpec[i].node.dataDisks : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i5, i5 >= size((has(self.spec.tpu.nodeSpec[i].node.dataDisks) ? self.spec.tpu.nodeSpec[i].node.dataDisks : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].exists(j5, j5 < size((has(self.spec.tpu.nodeSpec[i].node.dataDisks) ? self.spec.tpu.nodeSpec[i].node.dataDisks : [])) && ((has(self.spec.tpu.nodeSpec[i].node.dataDisks[i5].mode) ? self.spec.tpu.nodeSpec[i].node.dataDisks[i5].mode : 'READ_WRITE') == (has(oldSelf.spec.tpu.nodeSpec[i].node.dataDisks[j5].mode) ? oldSelf.spec.tpu.nodeSpec[i].node.dataDisks[j5].mode : 'READ_WRITE') && self.spec.tpu.nodeSpec[i].node.dataDisks[i5].sourceDisk.replace('projects/' + self.spec.project + '/zones/' + self.spec.location + '/disks/', '') == oldSelf.spec.tpu.nodeSpec[i].node.dataDisks[j5].sourceDisk.replace('projects/' + oldSelf.spec.project + '/zones/' + oldSelf.spec.location + '/disks/', '')))) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i5, i5 >= size((has(self.spec.tpu.nodeSpec[i].node.dataDisks) ? self.spec.tpu.nodeSpec[i].node.dataDisks : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].exists(j5, j5 < size((has(self.spec.tpu.nodeSpec[i].node.dataDisks) ? self.spec.tpu.nodeSpec[i].node.dataDisks : [])) && ((has(self.spec.tpu.nodeSpec[i].node.dataDisks[j5].mode) ? self.spec.tpu.nodeSpec[i].node.dataDisks[j5].mode : 'READ_WRITE') == (has(oldSelf.spec.tpu.nodeSpec[i].node.dataDisks[i5].mode) ? oldSelf.spec.tpu.nodeSpec[i].node.dataDisks[i5].mode : 'READ_WRITE') && self.spec.tpu.nodeSpec[i].node.dataDisks[j5].sourceDisk.replace('projects/' + self.spec.project + '/zones/' + self.spec.location + '/disks/', '') == oldSelf.spec.tpu.nodeSpec[i].node.dataDisks[i5].sourceDisk.replace('projects/' + oldSelf.spec.project + '/zones/' + oldSelf.spec.location + '/disks/', ''))))))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.resourceId
          message: "resourceId is immutable: create another object instead"
          rule: "(has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name) == (has(oldSelf.spec.resourceId) ? oldSelf.spec.resourceId : self.metadata.name)"
        - fieldPath: .spec.tpu.nodeSpec
          message: "tpu.nodeSpec is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(self.spec.tpu.nodeSpec == oldSelf.spec.tpu.nodeSpec || (size(self.spec.tpu.nodeSpec) == size(oldSelf.spec.tpu.nodeSpec) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15].all(i2, i2 >= size(self.spec.tpu.nodeSpec) || self.spec.tpu.nodeSpec[i2] == oldSelf.spec.tpu.nodeSpec[i2] || (((has(self.spec.tpu.nodeSpec[i2].multisliceParams) ? self.spec.tpu.nodeSpec[i2].multisliceParams.nodeCount : 0) == (has(oldSelf.spec.tpu.nodeSpec[i2].multisliceParams) ? oldSelf.spec.tpu.nodeSpec[i2].multisliceParams.nodeCount : 0) && [(has(self.spec.tpu.nodeSpec[i2].multisliceParams) && has(self.spec.tpu.nodeSpec[i2].multisliceParams.nodeIdPrefix) ? self.spec.tpu.nodeSpec[i2].multisliceParams.nodeIdPrefix : (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name))] == [(has(oldSelf.spec.tpu.nodeSpec[i2].multisliceParams) && has(oldSelf.spec.tpu.nodeSpec[i2].multisliceParams.nodeIdPrefix) ? oldSelf.spec.tpu.nodeSpec[i2].multisliceParams.nodeIdPrefix : (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name))]) && (((has(self.spec.tpu.nodeSpec[i2].node.acceleratorConfig) ? self.spec.tpu.nodeSpec[i2].node.acceleratorConfig.topology : '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.acceleratorConfig) ? oldSelf.spec.tpu.nodeSpec[i2].node.acceleratorConfig.topology : '') && (has(self.spec.tpu.nodeSpec[i2].node.acceleratorConfig) ? self.spec.tpu.nodeSpec[i2].node.acceleratorConfig.type : '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.acceleratorConfig) ? oldSelf.spec.tpu.nodeSpec[i2].node.acceleratorConfig.type : '')) && (has(self.spec.tpu.nodeSpec[i2].node.acceleratorType) ? self.spec.tpu.nodeSpec[i2].node.acceleratorType : '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.acceleratorType) ? oldSelf.spec.tpu.nodeSpec[i2].node.acceleratorType : '') && (((has(self.spec.tpu.nodeSpec[i2].node.bootDiskConfig) && has(self.spec.tpu.nodeSpec[i2].node.bootDiskConfig.customerEncryptionKey) ? self.spec.tpu.nodeSpec[i2].node.bootDiskConfig.customerEncryptionKey.kmsKeyName : '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.bootDiskConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.bootDiskConfig.customerEncryptionKey) ? oldSelf.spec.tpu.nodeSpec[i2].node.bootDiskConfig.customerEncryptionKey.kmsKeyName : ''))) && (has(self.spec.tpu.nodeSpec[i2].node.cidrBlock) ? self.spec.tpu.nodeSpec[i2].node.cidrBlock : '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.cidrBlock) ? oldSelf.spec.tpu.nodeSpec[i2].node.cidrBlock : '') && (has(self.spec.tpu.nodeSpec[i2].node.description) ? self.spec.tpu.nodeSpec[i2].node.description : '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.description) ? oldSelf.spec.tpu.nodeSpec[i2].node.description : '') && [(has(self.spec.tpu.nodeSpec[i2].node.labels) ? self.spec.tpu.nodeSpec[i2].node.labels : {})] == [(has(oldSelf.spec.tpu.nodeSpec[i2].node.labels) ? oldSelf.spec.tpu.nodeSpec[i2].node.labels : {})] && [(has(self.spec.tpu.nodeSpec[i2].node.metadata) ? self.spec.tpu.nodeSpec[i2].node.metadata : {})] == [(has(oldSelf.spec.tpu.nodeSpec[i2].node.metadata) ? oldSelf.spec.tpu.nodeSpec[i2].node.metadata : {})] && ((has(self.spec.tpu.nodeSpec[i2].node.networkConfig) && has(self.spec.tpu.nodeSpec[i2].node.networkConfig.canIpForward) ? self.spec.tpu.nodeSpec[i2].node.networkConfig.canIpForward : false) == (has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.canIpForward) ? oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.canIpForward : false) && (has(self.spec.tpu.nodeSpec[i2].node.networkConfig) && has(self.spec.tpu.nodeSpec[i2].node.networkConfig.enableExternalIps) ? self.spec.tpu.nodeSpec[i2].node.networkConfig.enableExternalIps : false) == (has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.enableExternalIps) ? oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.enableExternalIps : false) && (has(self.spec.tpu.nodeSpec[i2].node.networkConfig) && has(self.spec.tpu.nodeSpec[i2].node.networkConfig.network) ? self.spec.tpu.nodeSpec[i2].node.networkConfig.network : 'default').replace('projects/' + self.spec.project + '/global/networks/', '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.network) ? oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.network : 'default').replace('projects/' + oldSelf.spec.project + '/global/networks/', '') && (has(self.spec.tpu.nodeSpec[i2].node.networkConfig) && has(self.spec.tpu.nodeSpec[i2].node.networkConfig.queueCount) ? self.spec.tpu.nodeSpec[i2].node.networkConfig.queueCount : 0) == (has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.queueCount) ? oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.queueCount : 0) && (has(self.spec.tpu.nodeSpec[i2].node.networkConfig) && has(self.spec.tpu.nodeSpec[i2].node.networkConfig.subnetwork) ? self.spec.tpu.nodeSpec[i2].node.networkConfig.subnetwork : 'default').replace(((has(self.spec.tpu.nodeSpec[i2].node.networkConfig) && has(self.spec.tpu.nodeSpec[i2].node.networkConfig.network) ? self.spec.tpu.nodeSpec[i2].node.networkConfig.network : '') + ' projects/' + self.spec.project).find('projects/[^/]+') + '/regions/' + self.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.subnetwork) ? oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.subnetwork : 'default').replace(((has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.network) ? oldSelf.spec.tpu.nodeSpec[i2].node.networkConfig.network : '') + ' projects/' + oldSelf.spec.project).find('projects/[^/]+') + '/regions/' + oldSelf.spec.location.find('^[a-z]+-[a-z]+[0-9]+') + '/subnetworks/', '')) && (has(self.spec.tpu.nodeSpec[i2].node.runtimeVersion) ? self.spec.tpu.nodeSpec[i2].node.runtimeVersion : '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.runtimeVersion) ? oldSelf.spec.tpu.nodeSpec[i2].node.runtimeVersion : '') && ((has(self.spec.tpu.nodeSpec[i2].node.schedulingConfig) && has(self.spec.tpu.nodeSpec[i2].node.schedulingConfig.preemptible) ? self.spec.tpu.nodeSpec[i2].node.schedulingConfig.preemptible : false) == (has(oldSelf.spec.tpu.nodeSpec[i2].node.schedulingConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.schedulingConfig.preemptible) ? oldSelf.spec.tpu.nodeSpec[i2].node.schedulingConfig.preemptible : false) && (has(self.spec.tpu.nodeSpec[i2].node.schedulingConfig) && has(self.spec.tpu.nodeSpec[i2].node.schedulingConfig.reserved) ? self.spec.tpu.nodeSpec[i2].node.schedulingConfig.reserved : false) == (has(oldSelf.spec.tpu.nodeSpec[i2].node.schedulingConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.schedulingConfig.reserved) ? oldSelf.spec.tpu.nodeSpec[i2].node.schedulingConfig.reserved : false) && (has(self.spec.tpu.nodeSpec[i2].node.schedulingConfig) && has(self.spec.tpu.nodeSpec[i2].node.schedulingConfig.spot) ? self.spec.tpu.nodeSpec[i2].node.schedulingConfig.spot : false) == (has(oldSelf.spec.tpu.nodeSpec[i2].node.schedulingConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.schedulingConfig.spot) ? oldSelf.spec.tpu.nodeSpec[i2].node.schedulingConfig.spot : false)) && ((has(self.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(self.spec.tpu.nodeSpec[i2].node.serviceAccount.email) ? self.spec.tpu.nodeSpec[i2].node.serviceAccount.email : '') == (has(oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount.email) ? oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount.email : '') && ([(has(self.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope) ? self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope : [])] == [(has(oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount.scope) ? oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount.scope : [])] || size((has(self.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope) ? self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope : [])) == size((has(oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount.scope) ? oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount.scope : [])) && size((has(self.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope) ? self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i6, i6 >= size((has(self.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope) ? self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j6, j6 < size((has(self.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope) ? self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope : [])) && [self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope[i6]] == [oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount.scope[j6]])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i6, i6 >= size((has(self.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope) ? self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j6, j6 < size((has(self.spec.tpu.nodeSpec[i2].node.serviceAccount) && has(self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope) ? self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope : [])) && [self.spec.tpu.nodeSpec[i2].node.serviceAccount.scope[j6]] == [oldSelf.spec.tpu.nodeSpec[i2].node.serviceAccount.scope[i6]])))) && ((has(self.spec.tpu.nodeSpec[i2].node.shieldedInstanceConfig) && has(self.spec.tpu.nodeSpec[i2].node.shieldedInstanceConfig.enableSecureBoot) ? self.spec.tpu.nodeSpec[i2].node.shieldedInstanceConfig.enableSecureBoot : false) == (has(oldSelf.spec.tpu.nodeSpec[i2].node.shieldedInstanceConfig) && has(oldSelf.spec.tpu.nodeSpec[i2].node.shieldedInstanceConfig.enableSecureBoot) ? oldSelf.spec.tpu.nodeSpec[i2].node.shieldedInstanceConfig.enableSecureBoot : false)) && ([(has(self.spec.tpu.nodeSpec[i2].node.tags) ? self.spec.tpu.nodeSpec[i2].node.tags : [])] == [(has(oldSelf.spec.tpu.nodeSpec[i2].node.tags) ? oldSelf.spec.tpu.nodeSpec[i2].node.tags : [])] || size((has(self.spec.tpu.nodeSpec[i2].node.tags) ? self.spec.tpu.nodeSpec[i2].node.tags : [])) == size((has(oldSelf.spec.tpu.nodeSpec[i2].node.tags) ? oldSelf.spec.tpu.nodeSpec[i2].node.tags : [])) && size((has(self.spec.tpu.nodeSpec[i2].node.tags) ? self.spec.tpu.nodeSpec[i2].node.tags : [])) <= 32 && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i5, i5 >= size((has(self.spec.tpu.nodeSpec[i2].node.tags) ? self.spec.tpu.nodeSpec[i2].node.tags : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j5, j5 < size((has(self.spec.tpu.nodeSpec[i2].node.tags) ? self.spec.tpu.nodeSpec[i2].node.tags : [])) && self.spec.tpu.nodeSpec[i2].node.tags[i5] == oldSelf.spec.tpu.nodeSpec[i2].node.tags[j5])) && [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].all(i5, i5 >= size((has(self.spec.tpu.nodeSpec[i2].node.tags) ? self.spec.tpu.nodeSpec[i2].node.tags : [])) || [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31].exists(j5, j5 < size((has(self.spec.tpu.nodeSpec[i2].node.tags) ? self.spec.tpu.nodeSpec[i2].node.tags : [])) && self.spec.tpu.nodeSpec[i2].node.tags[j5] == oldSelf.spec.tpu.nodeSpec[i2].node.tags[i5])))) && [(has(self.spec.tpu.nodeSpec[i2].nodeId) ? self.spec.tpu.nodeSpec[i2].nodeId : (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name))] == [(has(oldSelf.spec.tpu.nodeSpec[i2].nodeId) ? oldSelf.spec.tpu.nodeSpec[i2].nodeId : (has(self.spec.resourceId) ? self.spec.resourceId : self.metadata.name))])))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.spot
          message: "spot is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.spot)) ? (has(oldSelf.spec.spot)) && self.spec.spot == oldSelf.spec.spot : !(has(oldSelf.spec.spot))) || ((has(self.spec.spot)) == (has(oldSelf.spec.spot)))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.guaranteed
          message: "guaranteed is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.guaranteed)) ? (has(oldSelf.spec.guaranteed)) && self.spec.guaranteed == oldSelf.spec.guaranteed : !(has(oldSelf.spec.guaranteed))) || ((has(self.spec.guaranteed)) == (has(oldSelf.spec.guaranteed)) && duration((has(self.spec.guaranteed) && has(self.spec.guaranteed.minDuration) ? self.spec.guaranteed.minDuration : '0s')) == duration((has(oldSelf.spec.guaranteed) && has(oldSelf.spec.guaranteed.minDuration) ? oldSelf.spec.guaranteed.minDuration : '0s')))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.reservationName
          message: "reservationName is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.reservationName) ? self.spec.reservationName : '').replace('projects/' + self.spec.project + '/locations/' + self.spec.location + '/reservations/', '') == (has(oldSelf.spec.reservationName) ? oldSelf.spec.reservationName : '').replace('projects/' + oldSelf.spec.project + '/locations/' + oldSelf.spec.location + '/reservations/', '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.queueingPolicy
          message: "queueingPolicy is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.queueingPolicy)) ? (has(oldSelf.spec.queueingPolicy)) && self.spec.queueingPolicy == oldSelf.spec.queueingPolicy : !(has(oldSelf.spec.queueingPolicy))) || (duration((has(self.spec.queueingPolicy) && has(self.spec.queueingPolicy.validAfterDuration) ? self.spec.queueingPolicy.validAfterDuration : '0s')) == duration((has(oldSelf.spec.queueingPolicy) && has(oldSelf.spec.queueingPolicy.validAfterDuration) ? oldSelf.spec.queueingPolicy.validAfterDuration : '0s')) && timestamp((has(self.spec.queueingPolicy) && has(self.spec.queueingPolicy.validAfterTime) ? self.spec.queueingPolicy.validAfterTime : '0001-01-01T00:00:00Z')) == timestamp((has(oldSelf.spec.queueingPolicy) && has(oldSelf.spec.queueingPolicy.validAfterTime) ? oldSelf.spec.queueingPolicy.validAfterTime : '0001-01-01T00:00:00Z')) && (timestamp((has(self.spec.queueingPolicy) && has(self.spec.queueingPolicy.validInterval) && has(self.spec.queueingPolicy.validInterval.endTime) ? self.spec.queueingPolicy.validInterval.endTime : '0001-01-01T00:00:00Z')) == timestamp((has(oldSelf.spec.queueingPolicy) && has(oldSelf.spec.queueingPolicy.validInterval) && has(oldSelf.spec.queueingPolicy.validInterval.endTime) ? oldSelf.spec.queueingPolicy.validInterval.endTime : '0001-01-01T00:00:00Z')) && timestamp((has(self.spec.queueingPolicy) && has(self.spec.queueingPolicy.validInterval) && has(self.spec.queueingPolicy.validInterval.startTime) ? self.spec.queueingPolicy.validInterval.startTime : '0001-01-01T00:00:00Z')) == timestamp((has(oldSelf.spec.queueingPolicy) && has(oldSelf.spec.queueingPolicy.validInterval) && has(oldSelf.spec.queueingPolicy.validInterval.startTime) ? oldSelf.spec.queueingPolicy.validInterval.startTime : '0001-01-01T00:00:00Z'))) && duration((has(self.spec.queueingPolicy) && has(self.spec.queueingPolicy.validUntilDuration) ? self.spec.queueingPolicy.validUntilDuration : '0s')) == duration((has(oldSelf.spec.queueingPolicy) && has(oldSelf.spec.queueingPolicy.validUntilDuration) ? oldSelf.spec.queueingPolicy.validUntilDuration : '0s')) && timestamp((has(self.spec.queueingPolicy) && has(self.spec.queueingPolicy.validUntilTime) ? self.spec.queueingPolicy.validUntilTime : '0001-01-01T00:00:00Z')) == timestamp((has(oldSelf.spec.queueingPolicy) && has(oldSelf.spec.queueingPolicy.validUntilTime) ? oldSelf.spec.queueingPolicy.validUntilTime : '0001-01-01T00:00:00Z')))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.provisioningModel
          message: "provisioningModel is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "((has(self.spec.provisioningModel) ? self.spec.provisioningModel : '') == (has(oldSelf.spec.provisioningModel) ? oldSelf.spec.provisioningModel : '')) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
        - fieldPath: .spec.runDuration
          message: "runDuration is immutable: keep it as it was, or create another object with the new value and delete this one"
          rule: "(((has(self.spec.runDuration)) ? (has(oldSelf.spec.runDuration)) && self.spec.runDuration == oldSelf.spec.runDuration : !(has(oldSelf.spec.runDuration))) || (duration((has(self.spec.runDuration) ? self.spec.runDuration.maxRunDuration : '0s')) == duration((has(oldSelf.spec.runDuration) ? oldSelf.spec.runDuration.maxRunDuration : '0s')))) || (has(oldSelf.status) && has(oldSelf.status.correctable) && oldSelf.status.correctable)"
    selectableFields:
    - jsonPath: .status.claim
    - jsonPath: .spec.resourceId
    served: true
    storage: true
    subresources:
      status: {}
