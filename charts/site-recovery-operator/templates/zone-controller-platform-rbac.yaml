{{/* For what the zone controller adds to its own install: see operator/src/zone-controller/platform. */}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: site-recovery-zone-controller-platform
  labels: {{- include "selector" "zone-controller" | nindent 4 }}
rules:
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: [site-recovery-admin]
    verbs: [get]
  # Server-side apply lets `create` be limited to a name.
  - apiGroups: [console.openshift.io]
    resources: [consolelinks]
    resourceNames: [site-recovery-console]
    verbs: [get, create, patch, delete]
  - apiGroups: [oauth.openshift.io]
    resources: [oauthclients]
    resourceNames: [site-recovery-console]
    verbs: [get, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: site-recovery-zone-controller-platform
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "zone-controller" | nindent 4 }}
rules:
  - apiGroups: [route.openshift.io]
    resources: [routes]
    verbs: [get, create, delete]
  - apiGroups: ['']
    resources: [pods]
    verbs: [list, delete]
{{- range $kind := list "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: site-recovery-zone-controller-platform
  {{- if eq $kind "Role" }}
  namespace: {{ $.Release.Namespace | quote }}
  {{- end }}
  labels: {{- include "selector" "zone-controller" | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: site-recovery-zone-controller-platform }
subjects:
  - { kind: ServiceAccount, name: protection-zone-controller, namespace: {{ $.Release.Namespace | quote }} }
{{- end }}
