{{/* A node always reaches its own pods, so probes need no rule. Egress is open: an API server may be anywhere. */}}
# The agent is on its node's network, where no NetworkPolicy applies.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: site-recovery-workload-control-plane
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "workload-control-plane" | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "selector" "workload-control-plane" | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    # Prometheus may be in any namespace.
    - from: [{ namespaceSelector: {} }]
      ports: [{ port: 8080 }]
