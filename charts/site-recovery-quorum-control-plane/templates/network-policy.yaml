{{/* A node always reaches its own pods, so probes need no rule. Egress is open: an API server may be anywhere. */}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: site-recovery-quorum-control-plane
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "selector" "quorum-control-plane" | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    # Prometheus may be in any namespace.
    - from: [{ namespaceSelector: {} }]
      ports: [{ port: 8080 }]
    # No selector matches an API server, and its address depends on the platform.
    - ports: [{ port: 9443 }]
