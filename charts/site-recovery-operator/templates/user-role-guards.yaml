{{/* What the user roles must not allow, and RBAC cannot tell from what they must. */}}
# The console can read these two. As a ServiceAccount's token Secret, one would hand it that account.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: site-recovery-kubeconfig-secrets
  labels: {{- include "selector" "user-roles" | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: ['']
        apiVersions: [v1]
        # A Secret's type never changes.
        operations: [CREATE]
        resources: [secrets]
        resourceNames: {{ include "kubeconfigSecrets" . }}
  validations:
    - expression: "!has(object.type) || object.type == 'Opaque'"
      message: A Secret of this name holds a zone's kubeconfig. Give it the type Opaque.
      reason: Forbidden
---
# The operator role may patch a ProtectionRequest, but this annotation decides which site may write.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: site-recovery-confirm-owner
  labels: {{- include "selector" "user-roles" | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [siterecovery.trilio.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [protectionrequests]
  {{- $owner := "metadata.?annotations[?'siterecovery.trilio.io/confirm-owner'].orValue('')" }}
  matchConditions:
    - name: names-an-owner
      expression: >-
        object.{{ $owner }} != '' &&
        (oldObject == null || oldObject.{{ $owner }} != object.{{ $owner }})
  validations:
    - expression: >-
        authorizer.group('siterecovery.trilio.io').resource('failoverrequests').namespace(request.namespace)
        .check('create').allowed()
      message: Only someone who may fail over may name a VM's owner. Ask for the site-recovery-admin role.
      reason: Forbidden
{{- range list "site-recovery-kubeconfig-secrets" "site-recovery-confirm-owner" }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ . }}
  labels: {{- include "selector" "user-roles" | nindent 4 }}
spec:
  policyName: {{ . }}
  validationActions: [Deny]
{{- end }}
