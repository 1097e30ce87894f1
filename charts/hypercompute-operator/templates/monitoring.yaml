{{- $service := printf "%s-metrics" (include "hypercompute.name" .) }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $service }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hypercompute.labels" . | nindent 4 }}
    app.kubernetes.io/component: operator
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "hypercompute.selector" . | nindent 4 }}
    app.kubernetes.io/component: operator
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "hypercompute.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (dict) .Values.serviceMonitor.labels (include "hypercompute.labels" . | fromYaml) | toJson }}
spec:
  selector:
    matchLabels: {{- include "hypercompute.selector" . | nindent 6 }}
      app.kubernetes.io/component: operator
  endpoints:
    - port: http
{{- end }}
{{- if .Values.alerts.enabled }}
{{- $ours := printf "job=%q,namespace=%q" $service .Release.Namespace }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "hypercompute.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (dict) .Values.alerts.labels (include "hypercompute.labels" . | fromYaml) | toJson }}
spec:
  groups:
    - name: hypercompute
      rules:
        - alert: HypercomputeHasNoLeader
          expr: absent(hypercompute_leader{ {{- $ours }}} == 1)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No replica of the operator leads, so nothing is reconciled.
        - alert: HypercomputeObjectsStalled
          expr: sum by (kind, reason) (hypercompute_objects{ {{- $ours }},condition="Stalled",reason!="Cancelled"}) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Objects need a person. kubectl get hypercompute -A -o wide says why.
        - alert: HypercomputeCloudUnavailable
          expr: sum(hypercompute_objects{ {{- $ours }},reason="CloudUnavailable"}) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: The operator gets no usable answer from Google Cloud.
        {{- /* helm upgrade --reuse-values from a chart without these leaves them unset. */}}
        {{- $after := merge (dict) (.Values.alerts.after | default dict) (dict "jobs" "12h" "approval" "4h" "capacity" "2h" "failedNodes" "30m") }}
        - alert: HypercomputeWaitingForJobs
          expr: sum by (kind) (hypercompute_objects{ {{- $ours }},reason="WaitingForJobs"}) > 0
          for: {{ $after.jobs }}
          labels: {severity: warning}
          annotations:
            summary: A change has long been waiting for jobs to end. hypercompute status -A names it, and hypercompute drain helps.
        - alert: HypercomputeWaitingForApproval
          expr: sum by (kind) (hypercompute_objects{ {{- $ours }},reason="WaitingForApproval"}) > 0
          for: {{ $after.approval }}
          labels: {severity: warning}
          annotations:
            summary: A plan has long been waiting for approval. hypercompute status -A shows it.
        - alert: HypercomputeWaitingForCapacity
          {{- /* Google may also keep an operation open until it has the machines. */}}
          expr: >-
            sum by (kind) (hypercompute_objects{ {{- $ours }},reason=~"WaitingForCapacity|WaitingForReservation"}
            or hypercompute_oldest_operation_seconds{ {{- $ours }},verb!="delete"} > 3600) > 0
          for: {{ $after.capacity }}
          labels: {severity: warning}
          annotations:
            summary: Google has long had no machines for a request, or an operation has long been open. hypercompute status -A says which.
        - alert: HypercomputeNodesFailed
          expr: sum(hypercompute_nodes{ {{- $ours }},state="FAILED"}) > 0
          for: {{ $after.failedNodes }}
          labels: {severity: warning}
          annotations:
            summary: Nodes have failed. The NodeSets' status names them.
        - alert: HypercomputeReservationShort
          expr: sum(hypercompute_reservation_warnings{ {{- $ours }},reason="ReservationShort"}) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: A NodeSet asks for more nodes than its reservation has free. Its status.reservation says how many.
        - alert: HypercomputeReservationEnding
          expr: sum(hypercompute_reservation_warnings{ {{- $ours }},reason="ReservationEnding"}) > 0
          labels: {severity: warning}
          annotations:
            summary: A reservation ends within a week, and Google then deletes its VMs. The NodeSet's status.reservation says when.
{{- end }}
