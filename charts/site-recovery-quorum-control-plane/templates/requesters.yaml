{{- $name := printf "site-recovery-requesters.%s" .Release.Namespace }}
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: {{ $name }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
webhooks:
  {{- include "webhook" (dict "root" $ "action" "mutate" "resource" "protectionrequests" "operations" (list "CREATE")) | nindent 2 }}
  {{- include "webhook" (dict "root" $ "action" "mutate" "resource" "protectiongroups" "operations" (list "CREATE" "UPDATE")) | nindent 2 }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ $name }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
webhooks:
  # It only hears who asks, and refuses nothing. A deletion needs no quorum manager.
  # The path ends in a secret, which `Fail` would show to users in its errors.
  - name: note-deletions.siterecovery.trilio.io
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    failurePolicy: Ignore
    timeoutSeconds: 2
    clientConfig:
      {{- with .Values.caBundle }}
      caBundle: {{ . | quote }}
      {{- end }}
      service:
        name: site-recovery-webhook
        namespace: {{ .Release.Namespace | quote }}
        port: 443
        path: /validate-siterecovery-trilio-io-v1alpha1-deletion/{{ .Values.callerToken }}
    rules:
      - apiGroups: [siterecovery.trilio.io]
        apiVersions: [v1alpha1]
        resources: [protectionrequests, protectiongroups]
        operations: [DELETE]
        scope: Namespaced
    {{- include "thisNamespace" . | nindent 4 }}
---
# A policy, because editing a ProtectionRequest needs no quorum manager either.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    {{- include "thisNamespace" . | nindent 4 }}
    resourceRules:
      - apiGroups: [siterecovery.trilio.io]
        apiVersions: [v1alpha1]
        operations: [UPDATE]
        resources: [protectionrequests]
  variables:
    - name: stamp
      expression: object.metadata.?annotations[?'siterecovery.trilio.io/requested-by'].orValue('')
  validations:
    # `kubectl replace` drops the annotation, and must keep working.
    - expression: >-
        variables.stamp == '' ||
        variables.stamp == oldObject.metadata.?annotations[?'siterecovery.trilio.io/requested-by'].orValue('')
      message: 'metadata.annotations: siterecovery.trilio.io/requested-by records who asked and cannot be changed. Leave it as it is, or leave it out.'
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
