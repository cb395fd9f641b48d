{{- $role := "site-recovery-drbd-node-agent" }}
{{- include "account" (dict "root" . "name" "drbd-node-agent" "role" $role "component" "drbd-node-agent") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $role }}
  labels: {{- include "selector" "drbd-node-agent" | nindent 4 }}
rules:
  - apiGroups: [siterecovery.trilio.io]
    resources: [drbdresources]
    verbs: [get, list, watch, patch]
  - apiGroups: [siterecovery.trilio.io]
    resources: [drbdnodes]
    verbs: [get, list, watch, create]
  - apiGroups: [siterecovery.trilio.io]
    resources: [drillsnapshots]
    verbs: [get, list, watch]
  - apiGroups: [siterecovery.trilio.io]
    resources: [drbdnodes/status, drbdresources/status, drillsnapshots/status]
    verbs: [patch]
  - apiGroups: ['']
    resources: [nodes]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [pods]
    verbs: [list]
  - apiGroups: ['']
    resources: [persistentvolumeclaims, persistentvolumes]
    verbs: [get]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshotclasses]
    verbs: [list]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshots]
    verbs: [get, list, create, delete]
  - apiGroups: ['', events.k8s.io]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $role }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "drbd-node-agent" | nindent 4 }}
rules:
  # The zones' log levels and replication secrets.
  - apiGroups: ['']
    resources: [configmaps, secrets]
    verbs: [get, list, watch]
  # Its heartbeat.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create, patch]
  - apiGroups: [security.openshift.io]
    resources: [securitycontextconstraints]
    resourceNames: [site-recovery-node-agent]
    verbs: [use]
