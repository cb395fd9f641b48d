apiVersion: apps/v1
kind: Deployment
metadata:
  name: protection-zone-controller
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "zone-controller" | nindent 4 }}
spec:
  replicas: 1
  selector:
    matchLabels: {{- include "selector" "zone-controller" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "selector" "zone-controller" | nindent 8 }}
    spec:
      serviceAccountName: protection-zone-controller
      containers:
        - name: manager
          image: {{ .Values.images.controlPlane | quote }}
          command: [/protection-zone-controller]
          args: {{- include "commonArgs" . | nindent 12 }}
          env:
            {{- include "podEnv" . | nindent 12 }}
            - { name: RELATED_IMAGE_CONTROL_PLANE, value: {{ .Values.images.controlPlane | quote }} }
            - { name: RELATED_IMAGE_NODE_AGENT, value: {{ .Values.images.nodeAgent | quote }} }
            {{- with (.Values.monitoring).runbookUrl }}
            - { name: RUNBOOK_URL, value: {{ quote . }} }
            {{- end }}
            {{- if .Values.console.enabled }}
            {{- $hasRoute := and (.Values.console.route).enabled (not (.Values.console.ingress).enabled) }}
            - { name: CONSOLE_ROUTE, value: {{ $hasRoute | default false | quote }} }
            - { name: CONSOLE_SIGN_IN, value: {{ include "signInMethod" . | quote }} }
            {{- with include "consoleUrl" . }}
            - { name: CONSOLE_URL, value: {{ quote . }} }
            {{- end }}
            {{- end }}
          ports:
            - { name: metrics, containerPort: 8080 }
            - { name: health, containerPort: 8081 }
          resources: {{- toYaml .Values.zoneController.resources | nindent 12 }}
          terminationMessagePolicy: FallbackToLogsOnError
          {{- include "probes" . | nindent 10 }}
          {{- include "restricted" . | nindent 10 }}
