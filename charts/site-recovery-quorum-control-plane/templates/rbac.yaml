{{- $kinds := list
  "protectiongroups" "protectionrequests" "replicationgroupstatuses" "rpoevents"
  "failoverrequests" "testfailovers" "recoveryplans" "planruns" "drillschedules" "hooks"
  "nodeevacuations" "replicareseeds" "replicaverifications" "siterebuilds" "snapshotdiscards"
}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: site-recovery-quorum-control-plane
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: site-recovery-quorum-control-plane
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
rules:
  - apiGroups: [siterecovery.trilio.io]
    resources: [protectionzones, drbdreplicationpolicies]
    verbs: [get, list, watch]
  - apiGroups: [siterecovery.trilio.io]
    resources: {{ toJson $kinds }}
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [siterecovery.trilio.io]
    resources:
      {{- range $kinds }}
      - {{ . }}/status
      - {{ . }}/finalizers
      {{- end }}
    verbs: [get, update, patch]
  - apiGroups: ['']
    resources: [configmaps, secrets]
    verbs: [get, list, watch]
  # The notes of what unprotecting had to leave at a lost site.
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [create, patch, delete]
  - apiGroups: ['', events.k8s.io]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, watch, create, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: site-recovery-quorum-control-plane
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: site-recovery-quorum-control-plane }
subjects:
  - { kind: ServiceAccount, name: site-recovery-quorum-control-plane, namespace: {{ .Release.Namespace | quote }} }
