# For a parent chart, whose dependency on this one has the condition hypercompute-operator.enabled.
enabled: true

image:
  # No image is published: build the Dockerfile, push it, and name it here.
  repository: hypercompute-operator
  # Defaults to the chart's appVersion.
  tag: ""
  # Such as sha256:4f53... If it is set, the tag is not used.
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# One replica leads, and the others stand by.
replicas: 2

# The namespaces to serve, which must exist. Empty serves all.
namespaces: []

# Part of every owner mark. It must stay the same through a restore.
installation: default
# The IDs of the Kubernetes clusters whose objects have moved to this one. An object's OwnedByOther message gives the ID.
movedFrom: []
# How often each resource is compared with the cloud.
resync: 5m
# How often each project and location is listed, to notice a change in the cloud before the resync does.
driftCheck: 1m
# How long to wait for further edits before acting.
settle: 2s
# How long Slurm nodes that were seen busy must stay idle before a change may take them.
idlePeriod: 2m
# How long a request that got no answer may still reach Google.
lateRequestWait: 2m
# The most calls a second to one API in one project and region.
rateLimit: 50
# json or text.
logFormat: json
# Where Google's APIs are. Empty is the public endpoints.
cloudEndpoint: ""
proxy:
  # The HTTP proxy through which Google is reached, such as http://proxy.example.com:3128. If the URL
  # holds a password, set HTTPS_PROXY from a Secret in extraEnv instead.
  url: ""
  # Hosts, domains and ranges that are reached directly. Kubernetes and the metadata server always are.
  noProxy: []
# Later flags override earlier ones, but --namespaces adds to them.
extraArgs: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

workloadIdentity:
  # On GKE, the Google service account to act as. Leave it empty if you grant roles directly to the
  # Kubernetes service account's principal.
  serviceAccount: ""

# The Secrets in this namespace that ProviderConfigs may take keys from. The operator can read no other.
serviceAccountKeySecrets: []

crds:
  # Turn this off in all releases but one.
  install: true

rbac:
  # Unless this is set, whoever can view a namespace can view these objects in it, and nobody gains the right to edit them.
  # With true, whoever can edit a namespace can start and delete cloud resources from it. With false, neither applies.
  # aggregate: true
  # Lets the operator read and write ConfigMaps in the namespaces that it serves, as spec.outputs.configMap needs.
  configMaps: false
  # Giving consent and weakening a guard then take the verb approve, which the role RELEASE:NAMESPACE:approve has.
  approvers: false

resources:
  requests:
    cpu: 50m
    memory: 64Mi
  limits:
    memory: 512Mi
nodeSelector: {}
tolerations: []
affinity: {}
# Empty spreads the replicas over nodes where it can. A constraint with no labelSelector gets the operator's.
topologySpreadConstraints: []
podAnnotations: {}
podLabels: {}
# Added to runAsNonRoot and the RuntimeDefault seccomp profile, which it may override.
podSecurityContext: {}
priorityClassName: ""

# Both need the Prometheus Operator's CRDs.
serviceMonitor:
  enabled: false
  labels: {}
alerts:
  enabled: false
  labels: {}
  # How long each of these may last before its alert fires.
  after:
    noLeader: 5m
    stalled: 15m
    jobs: 12h
    approval: 4h
    capacity: 2h
    failedNodes: 30m
    unhealthyNodes: 15m
    idleGpus: 6h
    reservationShort: 5m
  # How long before each of these its alert fires.
  before:
    deadline: 1h
    maintenance: 3d
    reservationEnd: 7d

dashboard:
  # A ConfigMap with a Grafana dashboard, labelled grafana_dashboard: "1" for Grafana's sidecar.
  enabled: false
  labels: {}

emulator:
  # For a trial: runs an emulated Google Cloud, and points the operator at it.
  enabled: false
