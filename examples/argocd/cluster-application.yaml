# A cluster, from a folder that holds manifests like examples/slurm-cluster.yaml.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: train
  namespace: argocd
  # With this, deleting the Application deletes the cluster. Protected storage still blocks that.
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: default
  source:
    repoURL: https://git.example.com/research/clusters.git
    targetRevision: HEAD
    path: train
  destination:
    server: https://kubernetes.default.svc
    namespace: research
  syncPolicy:
    automated:
      prune: true
      selfHeal: true
