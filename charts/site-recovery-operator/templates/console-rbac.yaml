{{- if .Values.console.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: site-recovery-console
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "console" | nindent 4 }}
---
# The console only reads. A change goes to the API server with the user's own token.
# Each zone grants it the rest: its two kubeconfigs, and the events and Deployments of its namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: site-recovery-console
  labels: {{- include "selector" "console" | nindent 4 }}
rules:
  - apiGroups: [siterecovery.trilio.io]
    resources:
      - protectionzones
      {{- without (include "zoneKinds" . | fromYamlArray) "drbdreplicationpolicies" | toYaml | nindent 6 }}
    verbs: [get, list, watch]
  # Its uid shows when a new zone's kubeconfig leads back to this cluster.
  - apiGroups: ['']
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: site-recovery-console
  labels: {{- include "selector" "console" | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: site-recovery-console }
subjects:
  - { kind: ServiceAccount, name: site-recovery-console, namespace: {{ .Release.Namespace | quote }} }
{{- end }}
