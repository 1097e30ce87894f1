# Two Spot slices that work as one multislice, asked for again whenever Google takes them back.
apiVersion: hypercompute.dev/v1alpha1
kind: TpuQueuedResource
metadata:
  name: pretrain
spec:
  project: example-project
  location: us-central1-a
  spot: {}
  onEnd: Requeue # default: Report
  queueingPolicy:
    validUntilDuration: 24h
  tpu:
    nodeSpec:
      - multisliceParams:
          nodeCount: 2
        node:
          acceleratorType: v5p-8
          runtimeVersion: v2-alpha-tpuv5
          labels:
            team: research
