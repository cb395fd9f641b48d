{{- if .Values.console.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: site-recovery-console
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "console" | nindent 4 }}
---
# A change goes to the API server with the user's own token, but for a zone's kubeconfigs.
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
  # It stores these for a user who may create the zone, since whoever may patch a Secret can read it.
  # Only server-side apply lets `create` be limited to names. On OpenShift, giving an owner takes `delete`.
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: {{ include "kubeconfigSecrets" . }}
    verbs: [create, patch, delete]
---
# Not named after the console alone: a zone in this namespace would install a Role of that name.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: site-recovery-console-session
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "console" | nindent 4 }}
rules:
  # Who has signed out.
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: [site-recovery-console-session]
    verbs: [get, list, watch, patch]
{{- range $kind, $name := dict "ClusterRole" "site-recovery-console" "Role" "site-recovery-console-session" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $name }}
  {{- if eq $kind "Role" }}
  namespace: {{ $.Release.Namespace | quote }}
  {{- end }}
  labels: {{- include "selector" "console" | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name }} }
subjects:
  - { kind: ServiceAccount, name: site-recovery-console, namespace: {{ $.Release.Namespace | quote }} }
{{- end }}
{{- end }}
