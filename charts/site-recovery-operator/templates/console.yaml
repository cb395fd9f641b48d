{{- if .Values.console.enabled }}
{{- $signIn := .Values.console.signIn | default dict }}
{{- $method := include "signInMethod" . }}
{{- $url := include "consoleUrl" . }}
{{- $oidc := $signIn.oidc | default dict }}
{{- if and (has $method (list "openshift" "oidc")) (not $url) }}
{{- fail "console.signIn needs console.url or console.ingress: the address to which the provider sends people back." }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: site-recovery-console
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "console" | nindent 4 }}
spec:
  replicas: 1
  selector:
    matchLabels: {{- include "selector" "console" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "selector" "console" | nindent 8 }}
      annotations:
        kubectl.kubernetes.io/default-container: site-recovery-backend
    spec:
      serviceAccountName: site-recovery-console
      containers:
        - name: site-recovery-backend
          image: {{ .Values.images.backend | quote }}
          command: [/site-recovery-backend]
          args:
            {{- include "commonArgs" . | nindent 12 }}
            - --port=8090
            - --cookie-key-file=/etc/site-recovery/session/cookie-key
            - --provider-ca-file=/etc/site-recovery/trusted-ca/ca-bundle.crt
            {{- with .Values.console.notice }}
            - {{ print "--notice=" . | replace "$(" "$$(" | quote }}
            {{- end }}
            {{- with $url }}
            - {{ print "--public-url=" . | quote }}
            {{- end }}
            {{- if eq $method "openshift" }}
            - --sign-in=openshift
            - --client-id=site-recovery-console
            - --client-secret-file=/etc/site-recovery/session/oauth-client-secret
            {{- else if eq $method "auto" }}
            - --client-id=site-recovery-console
            - --client-secret-file=/etc/site-recovery/openshift/client-secret
            {{- else if eq $method "oidc" }}
            - --sign-in=oidc
            - {{ required "Set console.signIn.oidc.issuer." $oidc.issuer | print "--issuer=" | quote }}
            - {{ required "Set console.signIn.oidc.clientId." $oidc.clientId | print "--client-id=" | quote }}
            {{- with $oidc.scopes }}
            - {{ join " " . | print "--scopes=" | quote }}
            {{- end }}
            {{- if $oidc.clientSecret }}
            - --client-secret-file=/etc/site-recovery/oidc/client-secret
            {{- end }}
            {{- end }}
            {{- with $signIn.name }}
            - {{ print "--sign-in-name=" . | replace "$(" "$$(" | quote }}
            {{- end }}
          env:
            {{- include "podEnv" . | nindent 12 }}
            {{- if eq $method "auto" }}
            # The zone controller makes this Secret on OpenShift, and then restarts the pod.
            {{- range $name, $key := dict "CONSOLE_SIGN_IN" "method" "CONSOLE_URL" "url" }}
            - name: {{ $name }}
              valueFrom:
                secretKeyRef: { name: site-recovery-console-openshift, key: {{ $key }}, optional: true }
            {{- end }}
            {{- end }}
            {{- if $signIn.caConfigMap }}
            - { name: NODE_EXTRA_CA_CERTS, value: /etc/site-recovery/provider-ca/ca.crt }
            {{- else if has $method (list "auto" "openshift") }}
            # On OpenShift this bundle also holds the ingress certificate's chain, with or without its root.
            - { name: NODE_EXTRA_CA_CERTS, value: /var/run/secrets/kubernetes.io/serviceaccount/ca.crt }
            {{- end }}
          ports:
            - { name: api, containerPort: 8090 }
            - { name: metrics, containerPort: 8080 }
            - { name: health, containerPort: 8081 }
          resources: {{- toYaml .Values.console.backend.resources | nindent 12 }}
          volumeMounts:
            - { name: session, mountPath: /etc/site-recovery/session, readOnly: true }
            - { name: trusted-ca, mountPath: /etc/site-recovery/trusted-ca, readOnly: true }
            {{- if eq $method "auto" }}
            - { name: openshift, mountPath: /etc/site-recovery/openshift, readOnly: true }
            {{- end }}
            {{- if $signIn.caConfigMap }}
            - { name: provider-ca, mountPath: /etc/site-recovery/provider-ca, readOnly: true }
            {{- end }}
            {{- if $oidc.clientSecret }}
            - { name: oidc, mountPath: /etc/site-recovery/oidc, readOnly: true }
            {{- end }}
          terminationMessagePolicy: FallbackToLogsOnError
          {{- include "probes" . | nindent 10 }}
          {{- include "restricted" . | nindent 10 }}
        - name: site-recovery-frontend
          image: {{ .Values.images.frontend | quote }}
          command: [/site-recovery-frontend]
          args:
            {{- with .Values.console.bindAddress }}
            - {{ print "--bind-address=" . | quote }}
            {{- end }}
            - --port=8000
            - --backend-host=$(POD_IP)
            - --backend-port=8090
          env: {{- include "podEnv" . | nindent 12 }}
          ports:
            - { name: http, containerPort: 8000 }
          resources: {{- toYaml .Values.console.frontend.resources | nindent 12 }}
          terminationMessagePolicy: FallbackToLogsOnError
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          {{- include "restricted" . | nindent 10 }}
      volumes:
        - name: session
          secret: { secretName: site-recovery-console-session }
        # The zone controller makes it on OpenShift, which fills it with the authorities that the cluster trusts.
        - name: trusted-ca
          configMap: { name: site-recovery-console-trusted-ca, optional: true }
        {{- if eq $method "auto" }}
        - name: openshift
          secret: { secretName: site-recovery-console-openshift, optional: true }
        {{- end }}
        {{- with $signIn.caConfigMap }}
        - name: provider-ca
          configMap: { name: {{ quote . }} }
        {{- end }}
        {{- with $oidc.clientSecret }}
        - name: oidc
          secret: { secretName: {{ quote . }} }
        {{- end }}
---
{{- $existing := lookup "v1" "Secret" .Release.Namespace "site-recovery-console-session" }}
apiVersion: v1
kind: Secret
metadata:
  name: site-recovery-console-session
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "console" | nindent 4 }}
data:
  # Kept across upgrades, so that they sign nobody out.
  cookie-key: {{ dig "data" "cookie-key" (randAlphaNum 64 | b64enc) $existing | quote }}
{{- if eq $method "openshift" }}
  {{- $clientSecret := dig "data" "oauth-client-secret" (randAlphaNum 64 | b64enc) $existing }}
  oauth-client-secret: {{ quote $clientSecret }}
---
# A ServiceAccount can be a client too, but its tokens cannot act for the user outside its own namespace.
apiVersion: oauth.openshift.io/v1
kind: OAuthClient
metadata:
  name: site-recovery-console
  labels: {{- include "selector" "console" | nindent 4 }}
secret: {{ b64dec $clientSecret | quote }}
grantMethod: auto
# As long as a session lasts.
accessTokenMaxAgeSeconds: 43200
redirectURIs:
  {{- $address := urlParse $url }}
  - {{ printf "%s://%s/api/auth/callback" $address.scheme $address.host | quote }}
{{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: site-recovery-console
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "console" | nindent 4 }}
spec:
  selector: {{- include "selector" "console" | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: 8000 }
{{- end }}
