{{- $ingress := .Values.console.ingress | default dict }}
{{- if and .Values.console.enabled $ingress.enabled }}
{{- $host := required "Set console.ingress.host to the console's host name." $ingress.host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: site-recovery-console
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "console" | nindent 4 }}
  {{- with $ingress.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  # Always, since people paste tokens into it.
  tls:
    - hosts: [{{ quote $host }}]
      {{- with $ingress.tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: site-recovery-console, port: { name: http } }
{{- end }}
