{{/*
These go by the VM's own marks, so they hold from the API server's first request, with none of our processes running.
*/}}
{{- $isStandby := "' is a standby, and its disks are in use at the other site. To run it here, create a FailoverRequest for its group on the quorum cluster.'" }}
{{- include "guard" (dict "name" "protected-vm") }}
  matchConstraints:
    objectSelector:
      matchExpressions:
        - { key: siterecovery.trilio.io/resource, operator: Exists }
    resourceRules:
      - apiGroups: [kubevirt.io]
        apiVersions: [v1]
        operations: [UPDATE, DELETE]
        resources: [virtualmachines]
  matchConditions:
    - name: is-protected
      expression: >-
        {{ include "isProtectedVm" . }}
    {{- include "notQuorumManager" . | nindent 4 }}
  variables:
    - { name: vm, expression: "oldObject.metadata.namespace + '/' + oldObject.metadata.name" }
    - name: isStandby
      expression: >-
        {{ include "mark" (list "oldObject" "standby") }} != ''
    - name: staysHalted
      expression: >-
        {{ include "isHalted" "object" }}
    {{- include "changesRunFields" . | nindent 4 }}
    - name: repointed
      expression: >-
        {{ include "volumesOf" "oldObject" }}.filter(before,
          {{ include "claimOf" "before" }}.endsWith('-drbd') &&
          {{ include "volumesOf" "object" }}.exists(after,
            after.name == before.name && {{ include "claimOf" "after" }} != {{ include "claimOf" "before" }}))
  validations:
    - expression: >-
        request.operation != 'DELETE' || {{ include "mark" (list "oldObject" "released") }} != ''
      messageExpression: >-
        variables.vm + (variables.isStandby ? ' is the standby of a protected VM' : ' is protected') +
        '. Unprotect it first, by deleting its ProtectionRequest on the quorum cluster.'
      reason: Forbidden
    - expression: request.operation == 'DELETE' || size(variables.repointed) == 0
      messageExpression: >-
        'Volume ' + variables.repointed[0].name + ' of ' + variables.vm + ' is replicated through the claim ' +
        variables.repointed[0].persistentVolumeClaim.claimName + ', and on any other the VM would write past DRBD. ' +
        'Keep that claim in the manifest, have your GitOps tool ignore volumes and dataVolumeTemplates, ' +
        'or unprotect the VM first.'
      reason: Forbidden
    - expression: >-
        request.operation == 'DELETE' || !variables.isStandby || variables.staysHalted ||
        !variables.changesRunFields
      messageExpression: >-
        variables.vm + {{ $isStandby }}
      reason: Forbidden
    - expression: >-
        request.operation == 'DELETE' || (
        object.metadata.?labels[?'siterecovery.trilio.io/resource'] ==
          oldObject.metadata.?labels[?'siterecovery.trilio.io/resource']
        {{- range list "original-disks" "protected-as" "released" "standby" }} &&
        {{ include "mark" (list "object" .) }} == {{ include "mark" (list "oldObject" .) }}
        {{- end }})
      messageExpression: >-
        'Recovering and unprotecting ' + variables.vm + ' depend on its siterecovery.trilio.io label and ' +
        'annotations. Leave them as they are: patch or apply the VM, and do not replace it.'
      reason: Forbidden
---
{{/* It has no label to select by: a VM is first stopped before it is protected. */}}
{{- include "guard" (dict "name" "vm-under-operation") | nindent 0 }}
  matchConstraints:
    resourceRules:
      - apiGroups: [kubevirt.io]
        apiVersions: [v1]
        operations: [UPDATE]
        resources: [virtualmachines, virtualmachines/status]
  matchConditions:
    - name: is-controlled
      expression: >-
        {{ include "mark" (list "oldObject" "vm-control-owner") }} != ''
    {{- include "notQuorumManager" . | nindent 4 }}
  variables:
    {{- include "changesRunFields" . | nindent 4 }}
    - name: hadStartQueued
      expression: >-
        {{ include "hasStartQueued" "oldObject" }}
    # Under any other strategy, a queued Start is how the operation itself restores the VM. `running` means one of these.
    - name: queuesRestart
      expression: >-
        object.spec.?runStrategy.orValue('Always') in ['Always', 'Halted'] && {{ include "hasStartQueued" "object" }}
  validations:
    # KubeVirt serves a Start that was queued earlier by editing the spec, and the VM cannot stop until it has.
    - expression: variables.hadStartQueued || !(variables.changesRunFields || variables.queuesRestart)
      messageExpression: >-
        'The run state of ' + oldObject.metadata.namespace + '/' + oldObject.metadata.name + ' is controlled by ' +
        {{ include "mark" (list "oldObject" "vm-control-owner") }} +
        ' on the quorum cluster. Wait until that has ended, or abort it there.'
      reason: Forbidden
---
{{/* A paused start of a Halted VM changes no spec at first. It is queued, and would wait for the next failover. */}}
{{- include "guard" (dict "name" "standby-start") | nindent 0 }}
  matchConstraints:
    objectSelector:
      matchExpressions:
        - { key: siterecovery.trilio.io/resource, operator: Exists }
    resourceRules:
      - { apiGroups: [kubevirt.io], apiVersions: [v1], operations: [UPDATE], resources: [virtualmachines/status] }
  matchConditions:
    - name: queues-a-start
      expression: >-
        {{ include "hasStartQueued" "object" }} && !{{ include "hasStartQueued" "oldObject" }}
  validations:
    - expression: >-
        !({{ include "isProtectedVm" . }} && {{ include "isHalted" "oldObject" }} &&
        {{ include "mark" (list "oldObject" "standby") }} != '')
      messageExpression: >-
        oldObject.metadata.namespace + '/' + oldObject.metadata.name + {{ $isStandby }}
      reason: Forbidden
---
{{/* Older deschedulers know no opt-out, and later ones obey the annotation only if set up to. */}}
{{- include "guard" (dict "name" "descheduler" "perResource" true) | nindent 0 }}
  matchConstraints:
    resourceRules:
      - { apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods/eviction] }
  matchConditions:
    - name: is-the-descheduler
      expression: >-
        object.metadata.?annotations[?'requested-by'].orValue('') == 'sigs.k8s.io/descheduler' ||
        request.userInfo.username.matches('^system:serviceaccount:[^:]+:[^:]*descheduler')
    - name: ties-its-vm-to-a-node
      expression: >-
        {{ include "isReplicating" . }} &&
        params.spec.volumes.exists(volume, volume.name != 'vm.anchor')
  variables:
    # An eviction shows only the pod's name: this, cut to 58 characters, and five more.
    - { name: stem, expression: "'virt-launcher-' + params.spec.virtualMachineName + '-'" }
    - { name: prefix, expression: "size(variables.stem) > 58 ? variables.stem.substring(0, 58) : variables.stem" }
  validations:
    - expression: "!request.name.startsWith(variables.prefix) || size(request.name) != size(variables.prefix) + 5"
      messageExpression: >-
        params.metadata.namespace + '/' + params.spec.virtualMachineName + ' is protected and cannot migrate, so ' +
        'descheduling would shut it down. To move it, fail its group over.'
      reason: Forbidden
