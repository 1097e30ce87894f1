# The operator, from your copy of this repository. Pruning or deleting it keeps the CRDs.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: hypercompute-operator
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/platform/hypercompute-operator.git
    targetRevision: HEAD
    path: charts/hypercompute-operator
    helm:
      valuesObject:
        image:
          repository: us-docker.pkg.dev/example-project/images/hypercompute-operator
        workloadIdentity:
          serviceAccount: hypercompute@example-project.iam.gserviceaccount.com
  destination:
    server: https://kubernetes.default.svc
    namespace: hypercompute-system
  syncPolicy:
    automated:
      prune: true
    syncOptions: [CreateNamespace=true]
