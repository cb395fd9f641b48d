{{/* Bind one with a RoleBinding for a single zone, or with a ClusterRoleBinding for all of them.
None has a right to Secrets: even a patch or a deletion can answer with the whole object. */}}
{{- $operator := list
  "protectiongroups" "protectionrequests" "testfailovers" "replicaverifications"
  "recoveryplans" "planruns" "drillschedules"
}}
{{- $admin := concat $operator (list
  "protectionzones" "failoverrequests" "hooks"
  "nodeevacuations" "replicareseeds" "siterebuilds" "snapshotdiscards"
) }}
{{- $writable := dict "viewer" (list) "operator" $operator "admin" $admin }}
{{- range $role, $resources := $writable }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: site-recovery-{{ $role }}
  labels: {{- include "selector" "user-roles" | nindent 4 }}
rules:
  - apiGroups: [siterecovery.trilio.io]
    resources:
      - protectionzones
      {{- include "zoneKinds" $ | nindent 6 }}
    verbs: [get, list, watch]
  {{- with $resources }}
  - apiGroups: [siterecovery.trilio.io]
    resources: {{ toJson . }}
    verbs: [create, update, patch, delete]
  {{- end }}
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [site-recovery-zone-config, site-recovery-logging]
    verbs: {{ eq $role "admin" | ternary "[get, update, patch]" "[get]" }}
  {{- if eq $role "admin" }}
  # For a new zone. It takes a ClusterRoleBinding.
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [create]
  {{- end }}
{{- end }}
