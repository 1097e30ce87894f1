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
    # Or Prometheus would rename the label that has an object's own namespace.
    - {port: http, honorLabels: true}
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
        {{- /* helm upgrade --reuse-values from a chart without these leaves them unset. */}}
        {{- $after := merge (dict) (.Values.alerts.after | default dict) (dict "noLeader" "5m" "stalled" "15m" "jobs" "12h" "approval" "4h" "capacity" "2h" "failedNodes" "30m" "unhealthyNodes" "15m" "idleGpus" "6h" "reservationShort" "5m") }}
        {{- $before := merge (dict) (.Values.alerts.before | default dict) (dict "deadline" "1h" "maintenance" "3d" "reservationEnd" "7d") }}
        {{- /* These are for Prometheus to fill in. */}}
        {{- $object := "{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }}" }}
        {{- $reservation := "{{ $labels.reservation }}" }}
        {{- $reason := "{{ $labels.reason }}" }}
        {{- $value := "{{ $value }}" }}
        {{- $left := "{{ $value | humanizeDuration }}" }}
        - alert: HypercomputeHasNoLeader
          expr: absent(hypercompute_leader{ {{- $ours }}} == 1)
          for: {{ $after.noLeader }}
          labels: {severity: critical, job: {{ $service | quote }}, namespace: {{ .Release.Namespace | quote }}}
          annotations:
            summary: No replica of the operator leads, so nothing is reconciled.
        - alert: HypercomputeObjectsStalled
          expr: >-
            {{ include "hypercompute.series" (list $service "object_not_ready" `condition="Stalled",reason!~"Cancelled|RolloutHalted"`) }}
          for: {{ $after.stalled }}
          labels: {severity: warning}
          annotations:
            summary: >-
              {{ $object }} is {{ $reason }}, and needs a person. hypercompute status says why.
        - alert: HypercomputeRolloutHalted
          expr: >-
            {{ include "hypercompute.series" (list $service "object_not_ready" `reason="RolloutHalted"`) }}
          for: {{ $after.stalled }}
          labels: {severity: warning}
          annotations:
            summary: >-
              The rollout of {{ $object }} has halted. hypercompute status names the nodes that are not back.
        - alert: HypercomputeCloudUnavailable
          expr: >-
            {{ include "hypercompute.series" (list $service "object_not_ready" `reason="CloudUnavailable"`) }}
          for: {{ $after.stalled }}
          labels: {severity: warning}
          annotations:
            summary: >-
              The operator gets no usable answer from Google Cloud for {{ $object }}.
        - alert: HypercomputeWaitingForJobs
          expr: >-
            {{ include "hypercompute.series" (list $service "object_not_ready" `reason="WaitingForJobs"`) }}
          for: {{ $after.jobs }}
          labels: {severity: warning}
          annotations:
            summary: >-
              A change of {{ $object }} has long been waiting for jobs to end. hypercompute drain helps.
        - alert: HypercomputeWaitingForApproval
          expr: >-
            {{ include "hypercompute.series" (list $service "object_not_ready" `reason="WaitingForApproval"`) }}
          for: {{ $after.approval }}
          labels: {severity: warning}
          annotations:
            summary: >-
              A plan of {{ $object }} has long been waiting for approval. hypercompute status shows it.
        - alert: HypercomputeWaitingForCapacity
          {{- /* Google may also keep an operation open until it has the machines. */}}
          expr: >-
            max without (condition, reason) ({{ include "hypercompute.series" (list $service "object_not_ready" `reason=~"WaitingForCapacity|WaitingForReservation"`) }}
            or time() - {{ include "hypercompute.series" (list $service "object_operation_start_timestamp_seconds" "") }} > 3600)
          for: {{ $after.capacity }}
          labels: {severity: warning}
          annotations:
            summary: >-
              Google has long had no machines for {{ $object }}, or its operation has long been open.
        - alert: HypercomputeDeadlineNear
          expr: >-
            {{ include "hypercompute.series" (list $service "object_deadline_timestamp_seconds" "") }} - time() < {{ include "hypercompute.seconds" $before.deadline }}
          labels: {severity: warning}
          annotations:
            summary: >-
              A change of {{ $object }} stops waiting for jobs in {{ $left }}, and kills them. To keep them, undo it or raise maxWait.
        - alert: HypercomputeNodesFailed
          expr: >-
            {{ include "hypercompute.series" (list $service "node_set_nodes" `state="failed"`) }} > 0
            or ({{ include "hypercompute.series" (list $service "cluster_nodes" `state="failed"`) }} > 0
            unless on (namespace, cluster) {{ include "hypercompute.series" (list $service "node_set_nodes" `state="failed"`) }} > 0)
          for: {{ $after.failedNodes }}
          labels: {severity: warning}
          annotations:
            summary: >-
              {{ $object }} has failed nodes: {{ $value }}. hypercompute status names them.
        - alert: HypercomputeNodesUnhealthy
          expr: >-
            {{ include "hypercompute.series" (list $service "node_set_nodes" `state="unhealthy"`) }} > 0
            or ({{ include "hypercompute.series" (list $service "cluster_nodes" `state="unhealthy"`) }} > 0
            unless on (namespace, cluster) {{ include "hypercompute.series" (list $service "node_set_nodes" `state="unhealthy"`) }} > 0)
          for: {{ $after.unhealthyNodes }}
          labels: {severity: warning}
          annotations:
            summary: >-
              {{ $object }} has unhealthy nodes: {{ $value }}. hypercompute status gives the causes.
        - alert: HypercomputeNodesUnknown
          expr: >-
            {{ include "hypercompute.series" (list $service "cluster_nodes_unknown" "") }}
          for: {{ $after.failedNodes }}
          labels: {severity: warning}
          annotations:
            summary: >-
              The nodes of {{ $object }} can't be listed, so no other alert tells when they fail. hypercompute status says why.
        - alert: HypercomputeMaintenanceComing
          expr: >-
            {{ include "hypercompute.series" (list $service "node_set_maintenance_timestamp_seconds" "") }} - time() < {{ include "hypercompute.seconds" $before.maintenance }}
          labels: {severity: warning}
          annotations:
            summary: >-
              Maintenance stops the VMs of {{ $object }} in {{ $left }}.
        - alert: HypercomputeReservedGpusIdle
          expr: >-
            sum without (reservation) ({{ include "hypercompute.series" (list $service "node_set_reservation_unused_gpus" "") }}
            or label_replace({{ include "hypercompute.series" (list $service "node_set_idle_gpus" `reservation!=""`) }}, "reservation", "", "", "")) > 0
          for: {{ $after.idleGpus }}
          labels: {severity: warning}
          annotations:
            summary: >-
              {{ $object }} could use {{ $value }} reserved GPUs that run no job, or that no VM has. Sets that share a reservation each count its free GPUs.
        - alert: HypercomputeReservationShort
          expr: >-
            {{ include "hypercompute.series" (list $service "node_set_reservation_short_nodes" "") }}
          for: {{ $after.reservationShort }}
          labels: {severity: warning}
          annotations:
            summary: >-
              {{ $object }} asks for {{ $value }} more nodes than {{ $reservation }} has free.
        - alert: HypercomputeReservationEnding
          expr: >-
            {{ include "hypercompute.series" (list $service "node_set_reservation_end_timestamp_seconds" "") }} - time() < {{ include "hypercompute.seconds" $before.reservationEnd }}
            or ({{ include "hypercompute.series" (list $service "node_set_reservation_end_timestamp_seconds" "") }} - time()
            and {{ include "hypercompute.series" (list $service "node_set_reservation_ends_soon" "") }})
          labels: {severity: warning}
          annotations:
            summary: >-
              The reservation of {{ $object }} ends in {{ $left }}, and Google then deletes its VMs.
{{- end }}
