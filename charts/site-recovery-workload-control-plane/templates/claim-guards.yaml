{{/* These go by what the namespace's DRBDResources say, so each ends by itself when DRBD lets go. */}}
{{- include "guard" (dict "name" "replicated-claims" "perResource" true) }}
  matchConstraints:
    resourceRules:
      - { apiGroups: [''], apiVersions: [v1], operations: [DELETE], resources: [persistentvolumeclaims, namespaces] }
      - { apiGroups: [cdi.kubevirt.io], apiVersions: [v1beta1], operations: [DELETE], resources: [datavolumes] }
  matchConditions:
    - name: is-replicating
      expression: >-
        {{ include "isReplicating" . }}
    {{- include "notWorkloadManager" . | nindent 4 }}
  validations:
    - expression: >-
        request.kind.kind != 'Namespace' && !params.spec.volumes.exists(volume,
          oldObject.metadata.name in [volume.claimName, volume.?backingClaimName.orValue('')])
      messageExpression: >-
        request.kind.kind + ' ' + oldObject.metadata.name + ' holds a disk of the protected VM ' +
        params.metadata.namespace + '/' + params.spec.virtualMachineName + '. Unprotect it first, by deleting its ' +
        'ProtectionRequest in ' + params.spec.zoneNamespace + ' on the quorum cluster.'
      reason: Forbidden
---
{{- $volumes := printf "(request.kind.kind == 'Pod' ? object.spec.?volumes.orValue([]) : %s)" (include "volumesOf" "object") }}
{{- $claims := printf "%s.map(volume, %s)" $volumes (include "claimOf" "volume") }}
{{- include "guard" (dict "name" "backing-claims" "perResource" true) | nindent 0 }}
  matchConstraints:
    resourceRules:
      - { apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods] }
      - { apiGroups: [kubevirt.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [virtualmachines] }
  matchConditions:
    - name: is-replicating
      expression: >-
        {{ include "isReplicating" . }}
    {{- include "notWorkloadManager" . | nindent 4 }}
    {{- include "notQuorumManager" . | nindent 4 }}
    # The API server converts the object anew at each stage for each DRBDResource, so most stop at this one.
    - name: names-a-backing-claim
      expression: >-
        [{{ $claims }}].exists(claims,
          params.spec.volumes.exists(own, has(own.backingClaimName) && own.backingClaimName in claims))
  variables:
    - name: claims
      expression: >-
        {{ $claims }}
    # A halted VM still names its own claims for a moment after DRBD has come up over them.
    - name: claimsBefore
      expression: >-
        oldObject == null ? [] : {{ include "volumesOf" "oldObject" }}.map(volume, {{ include "claimOf" "volume" }})
    - name: beneath
      expression: >-
        params.spec.volumes.filter(volume, has(volume.backingClaimName) &&
          volume.backingClaimName in variables.claims && !(volume.backingClaimName in variables.claimsBefore))
  validations:
    - expression: size(variables.beneath) == 0
      messageExpression: >-
        'The claim ' + variables.beneath[0].backingClaimName + ' lies beneath DRBD for the protected VM ' +
        params.metadata.namespace + '/' + params.spec.virtualMachineName + ', and a write past DRBD would ' +
        'corrupt the replica. That VM uses ' + variables.beneath[0].claimName + ': keep that claim in its manifest, ' +
        'or have your GitOps tool ignore volumes and dataVolumeTemplates. To read the data, snapshot the claim or ' +
        'run a drill; to use the claim itself, unprotect the VM first.'
      reason: Forbidden
