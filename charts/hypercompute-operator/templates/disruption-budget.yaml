apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "hypercompute.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hypercompute.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "hypercompute.selector" . | nindent 6 }}
      app.kubernetes.io/component: operator
