# Scales the NodeSet cpu of slurm-cluster.yaml. Take replicas out of that NodeSet's manifest, and have a metrics
# adapter serve slurm_nodes_wanted: the nodes that running and pending jobs need together.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: cpu
spec:
  scaleTargetRef: {apiVersion: hypercompute.dev/v1alpha1, kind: NodeSet, name: cpu}
  minReplicas: 1
  maxReplicas: 16
  metrics:
    - type: External
      external:
        metric: {name: slurm_nodes_wanted}
        target: {type: AverageValue, averageValue: "1"} # Value would count pods, and there are none
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 3600 # each step is an update of the cluster
