{{- if (.Values.dashboard).enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "hypercompute.name" . }}-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (dict) (.Values.dashboard.labels | default dict) (dict "grafana_dashboard" "1") (include "hypercompute.labels" . | fromYaml) | toJson }}
data:
  hypercompute.json: {{ .Files.Get "dashboard.json" | quote }}
{{- end }}
