apiVersion: v1
kind: ServiceAccount
metadata:
  name: protection-zone-controller
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "zone-controller" | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: site-recovery-zone-controller
  labels: {{- include "selector" "zone-controller" | nindent 4 }}
rules:
  # `create` and `delete` serve dry runs, which prove that a zone's guards are in force.
  - apiGroups: [siterecovery.trilio.io]
    resources: [protectionzones]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [siterecovery.trilio.io]
    resources: [protectionzones/status, protectionzones/finalizers]
    verbs: [update, patch]
  - apiGroups: ['']
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]

  # What the quorum control plane's chart holds.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch, create]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames:
      {{- range include "zoneKinds" . | fromYamlArray }}
      - {{ . }}.siterecovery.trilio.io
      {{- end }}
    verbs: [patch]
  - apiGroups: ['']
    resources: [configmaps, secrets, serviceaccounts, services]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [monitoring.coreos.com]
    resources: [prometheusrules, servicemonitors]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [admissionregistration.k8s.io]
    resources:
      - mutatingwebhookconfigurations
      - validatingwebhookconfigurations
      - validatingadmissionpolicies
      - validatingadmissionpolicybindings
    verbs: [get, list, watch, create, patch, delete]

  # What it grants the console in each zone, besides Secrets and Deployments.
  - apiGroups: ['']
    resources: [events]
    verbs: [list, watch]

  # What it grants each quorum manager. Holding these rules spares it `escalate` and `bind`.
  - apiGroups: [siterecovery.trilio.io]
    resources: {{- include "zoneKinds" . | nindent 6 }}
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [siterecovery.trilio.io]
    resources:
      {{- range include "zoneKinds" . | fromYamlArray }}
      - {{ . }}/status
      - {{ . }}/finalizers
      {{- end }}
    verbs: [get, update, patch]
  - apiGroups: ['', events.k8s.io]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: site-recovery-zone-controller
  labels: {{- include "selector" "zone-controller" | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: site-recovery-zone-controller }
subjects:
  - { kind: ServiceAccount, name: protection-zone-controller, namespace: {{ .Release.Namespace | quote }} }
