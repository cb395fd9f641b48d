{{/* The labels that select a component's pods. Takes the component's name. */}}
{{- define "selector" -}}
app.kubernetes.io/part-of: site-recovery
app.kubernetes.io/component: {{ . }}
{{- end }}

{{/* The flags that every manager takes. */}}
{{- define "commonArgs" -}}
- --bind-address=$(POD_IP)
- --service-account-dir=/var/run/secrets/kubernetes.io/serviceaccount
{{- end }}

{{- define "podEnv" -}}
- { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
- { name: POD_NAMESPACE, valueFrom: { fieldRef: { fieldPath: metadata.namespace } } }
- { name: POD_UID, valueFrom: { fieldRef: { fieldPath: metadata.uid } } }
- { name: POD_IP, valueFrom: { fieldRef: { fieldPath: status.podIP } } }
- { name: NODE_NAME, valueFrom: { fieldRef: { fieldPath: spec.nodeName } } }
{{- end }}

{{/*
A node that is busy with VMs can starve these programs for minutes. Killing one then only adds a start, which takes
more CPU than anything else they do, and frozen VMs wait for it. So only one that is silent for five minutes is killed.
*/}}
{{- define "probes" -}}
startupProbe:
  httpGet: { path: /healthz, port: health }
  periodSeconds: 1
  timeoutSeconds: 30
  failureThreshold: 900
livenessProbe:
  httpGet: { path: /healthz, port: health }
  periodSeconds: 30
  timeoutSeconds: 30
  failureThreshold: 10
readinessProbe:
  httpGet: { path: /readyz, port: health }
  periodSeconds: 5
  timeoutSeconds: 5
{{- end }}

{{/* The restricted Pod Security level. No user id is named, since OpenShift assigns one. */}}
{{- define "restricted" -}}
securityContext:
  runAsNonRoot: true
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
  seccompProfile: { type: RuntimeDefault }
{{- end }}

{{/* A ServiceAccount, bound to the ClusterRole and the Role named `role`. Takes `root`, `name`, `role` and `component`. */}}
{{- define "account" -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .name }}
  namespace: {{ .root.Release.Namespace | quote }}
  labels: {{- include "selector" .component | nindent 4 }}
{{- range $kind := list "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $.role }}
  {{- if eq $kind "Role" }}
  namespace: {{ $.root.Release.Namespace | quote }}
  {{- end }}
  labels: {{- include "selector" $.component | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $.role }} }
subjects:
  - { kind: ServiceAccount, name: {{ $.name }}, namespace: {{ $.root.Release.Namespace | quote }} }
{{- end }}
{{- end }}
