{{- if .Values.emulator.enabled }}
{{- /* One for all replicas, so that a change of leader doesn't lose the emulated cloud. */}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "hypercompute.name" . }}-emulator
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hypercompute.labels" . | nindent 4 }}
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels: {{- include "hypercompute.selector" . | nindent 6 }}
      app.kubernetes.io/component: emulator
  template:
    metadata:
      labels: {{- include "hypercompute.labels" . | nindent 8 }}
        app.kubernetes.io/component: emulator
    spec:
      automountServiceAccountToken: false
      {{- include "hypercompute.pod" . | nindent 6 }}
      containers:
        - name: emulator
          {{- include "hypercompute.container" . | nindent 10 }}
          args: [emulator, "--listen=0.0.0.0:8085"]
          ports:
            - name: http
              containerPort: 8085
          readinessProbe:
            tcpSocket: {port: http}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "hypercompute.name" . }}-emulator
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hypercompute.labels" . | nindent 4 }}
spec:
  selector: {{- include "hypercompute.selector" . | nindent 4 }}
    app.kubernetes.io/component: emulator
  ports:
    - {name: http, port: 8085, targetPort: http}
{{- end }}
