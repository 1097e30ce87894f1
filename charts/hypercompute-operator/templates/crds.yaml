{{- /* Helm never upgrades a chart's crds/ folder, so they are templates. Each is annotated to be kept. */}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "files/*.yaml" }}
{{ $.Files.Get $path }}
{{- end }}
{{- end }}
