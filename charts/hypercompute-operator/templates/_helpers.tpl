{{- define "hypercompute.name" -}}
{{- ternary .Release.Name (printf "%s-hypercompute" .Release.Name) (contains "hypercompute" .Release.Name) | trunc 54 | trimSuffix "-" }}
{{- end }}

{{/* For what is outside the release's namespace, where another release may have the same name. */}}
{{- define "hypercompute.globalName" -}}
{{ include "hypercompute.name" . }}:{{ .Release.Namespace }}
{{- end }}

{{- define "hypercompute.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "hypercompute.labels" -}}
{{ include "hypercompute.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The plurals of the namespaced kinds, as a JSON list, each followed by .suffix. */}}
{{- define "hypercompute.plurals" -}}
{{- $plurals := list }}
{{- range $path, $_ := .root.Files.Glob "files/*.yaml" }}
{{- $crd := $.root.Files.Get $path | fromYaml }}
{{- if eq $crd.spec.scope "Namespaced" }}
{{- $plurals = append $plurals (print $crd.spec.names.plural $.suffix) }}
{{- end }}
{{- end }}
{{- toJson $plurals }}
{{- end }}

{{/* What the operator's and the emulator's pods share. It meets the restricted Pod Security Standard. */}}
{{- define "hypercompute.pod" -}}
securityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
{{- with .Values.priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
{{- end }}

{{- define "hypercompute.container" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
resources: {{ toJson .Values.resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
{{- end }}
