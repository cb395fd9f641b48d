{{- include "guard" (dict "name" "resource-in-use") }}
  matchConstraints:
    resourceRules:
      - { apiGroups: [siterecovery.trilio.io], apiVersions: [v1alpha1], operations: [DELETE], resources: [drbdresources] }
  validations:
    - expression: >-
        !({{ include "isInUse" "oldObject" }})
      messageExpression: >-
        'DRBDResource ' + oldObject.metadata.name + ' serves the disks of the protected VM ' +
        oldObject.metadata.namespace + '/' + oldObject.spec.virtualMachineName + '. Unprotect it, by deleting its ' +
        'ProtectionRequest in ' + oldObject.spec.zoneNamespace + ' on the quorum cluster, or replace a standby copy ' +
        'with a ReplicaReseed. To take this copy down regardless, first annotate it with ' +
        'siterecovery.trilio.io/released=true.'
      reason: Forbidden
---
{{/*
The API server deletes a CRD's objects without admission, so the guard above would never see them. A request for a
CRD has no namespace in which to look for DRBDResources, so this holds until the last zone has left the site.
*/}}
{{- include "guard" (dict "name" "site-in-use") | nindent 0 }}
  matchConstraints:
    resourceRules:
      - { apiGroups: [apiextensions.k8s.io], apiVersions: [v1], operations: [DELETE], resources: [customresourcedefinitions] }
      - { apiGroups: [''], apiVersions: [v1], operations: [DELETE], resources: [namespaces] }
  matchConditions:
    - name: is-ours
      expression: >-
        oldObject.metadata.name in (request.kind.kind == 'Namespace' ?
          ['{{ .Release.Namespace }}', 'site-recovery-credentials'] :
          ['drbdresources', 'drbdnodes', 'drillsnapshots'].map(plural, plural + '.siterecovery.trilio.io'))
  validations:
    - expression: 'false'
      messageExpression: >-
        'A Site Recovery zone is installed at this cluster, and its VMs depend on ' + request.kind.kind + ' ' +
        oldObject.metadata.name + '. Unprotect them and delete the zone on the quorum cluster first. If that zone is ' +
        'gone for good, delete the ValidatingAdmissionPolicyBinding site-recovery-site-in-use.'
      reason: Forbidden
