{{/* A node always reaches its own pods, so probes need no rule. Egress is open: an API server may be anywhere. */}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: protection-zone-controller
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "zone-controller" | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "selector" "zone-controller" | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    # Prometheus may be in any namespace.
    - from: [{ namespaceSelector: {} }]
      ports: [{ port: 8080 }]
{{- if .Values.console.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: site-recovery-console
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "console" | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "selector" "console" | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    # Prometheus may be in any namespace.
    - from: [{ namespaceSelector: {} }]
      ports: [{ port: 8080 }]
    # An ingress controller may be on a node's own network, which no selector matches. The backend's port stays shut.
    - ports: [{ port: 8000 }]
{{- end }}
