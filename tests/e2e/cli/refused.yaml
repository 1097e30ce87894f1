# Each of these would be refused.
apiVersion: hypercompute.dev/v1alpha1
kind: NodeSet
metadata: {name: gpu-spot}
spec:
  clusterRef: {name: train}
  compute: {spot: {zone: us-central1-a, machineType: a3-megagpu-8g}}
---
apiVersion: hypercompute.dev/v1alpha1
kind: NodeSet
metadata: {name: cpu}
spec:
  clusterRef: {name: train}
  replica: 2
  labels: {tier: 1}
  compute: {onDemand: {zone: us-central1-a, machineType: n2-standard-4}}
---
apiVersion: hypercompute.dev/v1alpha1
kind: BatchJob
metadata: {name: job}
spec:
  project: example-project
  location: us-central1
  taskGroups:
    - taskSpec:
        runnables: [{container: {imageUri: image, password: s3cr3t-t0k3n}}]
---
apiVersion: hypercompute.dev/v1alpha1
kind: Nodeset
metadata: {name: typo}
