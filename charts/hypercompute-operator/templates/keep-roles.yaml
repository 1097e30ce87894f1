{{- /*
Deleting a namespace deletes everything in it at once, and without its Role the operator could not tear the clusters
down. So this policy refuses to delete the Role and its binding until our objects are gone. Kubernetes keeps trying.

The namespace's conditions tell how the last try went. They list our finalizer while any object has it, but only after a
try that got as far as our objects. An earlier refusal by this policy shows that one did.
*/}}
{{- if .Values.namespaces }}
{{- $name := printf "%s.%s.hypercompute.dev" (include "hypercompute.name" .) .Release.Namespace }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ quote $name }}
  labels: {{- include "hypercompute.labels" . | nindent 4 }}
spec:
  # If the policy ever failed to evaluate, it must not keep a namespace for ever.
  failurePolicy: Ignore
  matchConstraints:
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson .Values.namespaces }}}
    resourceRules:
      - apiGroups: [rbac.authorization.k8s.io]
        apiVersions: [v1]
        resources: [roles, rolebindings]
        operations: [DELETE]
  matchConditions:
    - name: is-the-operators
      expression: {{ printf "oldObject.metadata.name == '%s:objects'" (include "hypercompute.globalName" .) | quote }}
  variables:
    - name: problems
      expression: >-
        has(namespaceObject.status.conditions) ? namespaceObject.status.conditions.filter(each, each.status == 'True') : []
  validations:
    - expression: >-
        namespaceObject.status.phase != 'Terminating'
        || variables.problems.exists(each, each.message.contains('{{ $name }}'))
        && !variables.problems.exists(each, each.message.contains('hypercompute.dev/finalizer'))
      message: The operator needs its Role until it has torn down the objects in this namespace. The deletion then goes on by itself.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ quote $name }}
  labels: {{- include "hypercompute.labels" . | nindent 4 }}
spec:
  policyName: {{ quote $name }}
  validationActions: [Deny]
{{- end }}
