{{/*
These exist only while the zone has a ProtectionRequest. They take no parameter, since a policy whose parameter's CRD
has gone would refuse every deletion of these kinds, ours or not.
*/}}
{{- if .Values.inUse }}
{{- $namespace := .Release.Namespace }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: site-recovery-operator-in-use.{{ $namespace }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      # The API server deletes a CRD's objects without admission, so no other guard would see them go.
      - { apiGroups: [apiextensions.k8s.io], apiVersions: [v1], operations: [DELETE], resources: [customresourcedefinitions] }
      - { apiGroups: [''], apiVersions: [v1], operations: [DELETE], resources: [namespaces] }
  matchConditions:
    - name: is-ours
      expression: >-
        request.kind.kind == 'Namespace' ? oldObject.metadata.name == '{{ .Values.operatorNamespace }}' :
          oldObject.metadata.name.endsWith('.siterecovery.trilio.io')
  validations:
    - expression: 'false'
      messageExpression: >-
        'Zone {{ .Values.zoneName }} in {{ $namespace }} protects VMs, and depends on ' + request.kind.kind + ' ' +
        oldObject.metadata.name + '. Unprotect its VMs and delete the zone first.'
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: site-recovery-kubeconfig-in-use.{{ $namespace }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    {{- include "thisNamespace" . | nindent 4 }}
    resourceRules:
      - { apiGroups: [''], apiVersions: [v1], operations: [DELETE], resources: [secrets] }
  matchConditions:
    - name: is-a-kubeconfig
      expression: >-
        oldObject.metadata.name in {{ toJson .Values.kubeconfigSecrets }}
  validations:
    # Deleting the namespace is guarded by itself.
    - expression: has(namespaceObject.metadata.deletionTimestamp)
      messageExpression: >-
        'Zone {{ .Values.zoneName }} protects VMs, and reaches a site with Secret ' + oldObject.metadata.name +
        '. Without it they would freeze at the next loss of the link, and could not fail over. Update the Secret in ' +
        'place, as tsrctl zone-credential rotate does, or unprotect the VMs first.'
      reason: Forbidden
{{- range list "operator-in-use" "kubeconfig-in-use" }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: site-recovery-{{ . }}.{{ $namespace }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  policyName: site-recovery-{{ . }}.{{ $namespace }}
  validationActions: [Deny]
{{- end }}
{{- end }}
