{{- $name := "site-recovery-workload-control-plane" }}
{{- include "account" (dict "root" . "name" $name "role" $name "component" "workload-control-plane") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels: {{- include "selector" "workload-control-plane" | nindent 4 }}
rules:
  - apiGroups: [siterecovery.trilio.io]
    resources: [drbdresources]
    verbs: [get, list, watch, update, patch]
  - apiGroups: [siterecovery.trilio.io]
    resources: [drbdresources/status, drbdresources/finalizers]
    verbs: [get, update, patch]
  - apiGroups: [siterecovery.trilio.io]
    resources: [drbdnodes, drillsnapshots]
    verbs: [get, list, watch]
  - apiGroups: [siterecovery.trilio.io]
    resources: [drbdnodes/status]
    verbs: [patch]
  - apiGroups: ['']
    resources: [nodes]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [persistentvolumeclaims, persistentvolumes, pods]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: ['', events.k8s.io]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "workload-control-plane" | nindent 4 }}
rules:
  # The zones' log levels.
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [get, list, watch]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, watch, create, update, patch]
