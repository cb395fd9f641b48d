{{/*
KubeVirt snapshots only CSI volumes. It leaves a DRBD claim out, and still reports success. A restore replaces the
VM's claims and deletes the old ones.
*/}}
{{- $noSnapshot := "' is protected, and a KubeVirt snapshot or clone of it would hold none of its disks. For a copy of the VM, run a drill. While it runs on its own claims, a VolumeSnapshot of one holds that disk. Or unprotect it first.'" }}
{{- $noRestore := "' is protected or being protected, and a restore would replace its replicated disks. Unprotect it, by deleting its ProtectionRequest on the quorum cluster; then restore it, and protect it again. A VM with no TPM or EFI state can also be restored under another name, on new claims.'" }}
{{- include "guard" (dict "name" "vm-snapshots" "perResource" true) }}
  matchConstraints:
    resourceRules:
      - apiGroups: [snapshot.kubevirt.io, clone.kubevirt.io]
        apiVersions: ['*']
        operations: [CREATE]
        resources: [virtualmachinesnapshots, virtualmachinerestores, virtualmachineclones]
  matchConditions:
    - name: is-in-use
      expression: >-
        !has(params.metadata.deletionTimestamp) || ({{ include "isInUse" "params" }})
    {{- include "notQuorumManager" . | nindent 4 }}
  variables:
    - { name: vm, expression: "params.metadata.namespace + '/' + params.spec.virtualMachineName" }
  validations:
    # Until DRBD is up, the VM is on its own claims.
    - expression: >-
        params.spec.state != 'Up' || object.spec.?source.?kind.orValue('') != 'VirtualMachine' ||
        object.spec.source.name != params.spec.virtualMachineName
      messageExpression: >-
        variables.vm + {{ $noSnapshot }}
      reason: Forbidden
    - expression: object.spec.?target.?name.orValue('') != params.spec.virtualMachineName
      messageExpression: >-
        variables.vm + {{ $noRestore }}
      reason: Forbidden
---
{{/* Holds back those that exist already: KubeVirt touches no disk before it has locked the VM. */}}
{{- include "guard" (dict "name" "vm-locks") | nindent 0 }}
  matchConstraints:
    resourceRules:
      - { apiGroups: [kubevirt.io], apiVersions: [v1], operations: [UPDATE], resources: [virtualmachines/status] }
  matchConditions:
    - name: is-being-locked
      expression: >-
        ['restoreInProgress', 'snapshotInProgress'].exists(lock,
          object.?status[?lock].hasValue() && object.?status[?lock] != oldObject.?status[?lock])
    - name: is-protected-or-controlled
      expression: >-
        ({{ include "isProtectedVm" . }}) || {{ include "mark" (list "oldObject" "vm-control-owner") }} != ''
    {{- include "notQuorumManager" . | nindent 4 }}
  variables:
    - { name: vm, expression: "oldObject.metadata.namespace + '/' + oldObject.metadata.name" }
  validations:
    - expression: "!has(object.status.restoreInProgress)"
      messageExpression: >-
        variables.vm + {{ $noRestore }}
      reason: Forbidden
    - expression: "!has(object.status.snapshotInProgress)"
      messageExpression: >-
        variables.vm + {{ $noSnapshot }}
      reason: Forbidden
---
{{/* Such a snapshot outlives the protection. Restoring it would delete the VM's DataVolumes, and bring nothing back. */}}
{{- $lastRestore := "metadata.?annotations[?'restore.kubevirt.io/lastRestoreUID']" }}
{{- include "guard" (dict "name" "empty-snapshots") | nindent 0 }}
  matchConstraints:
    resourceRules:
      - { apiGroups: [kubevirt.io], apiVersions: [v1], operations: [UPDATE], resources: [virtualmachines] }
  matchConditions:
    - name: is-a-restore
      expression: object.{{ $lastRestore }} != oldObject.{{ $lastRestore }}
    {{- include "notQuorumManager" . | nindent 4 }}
  validations:
    # A restored claim is named after its volume, or keeps its name.
    - expression: >-
        !{{ include "volumesOf" "object" }}.exists(after,
          {{ include "claimOf" "after" }}.endsWith('-drbd') && !('-' + after.name).endsWith('-drbd') &&
          !{{ include "volumesOf" "oldObject" }}.exists(before,
            {{ include "claimOf" "before" }} == {{ include "claimOf" "after" }}))
      messageExpression: >-
        'That snapshot was taken while ' + oldObject.metadata.namespace + '/' + oldObject.metadata.name +
        ' was protected, and holds none of its disks. Delete the VirtualMachineRestore, and the snapshot.'
      reason: Forbidden
---
{{/*
For a VM with TPM or EFI state, that restore fails a step earlier, having taken the label off the state's claim.
KubeVirt would then start the VM on a new and empty one.
*/}}
{{- $replaced := "restore.kubevirt.io/cleanup-backend-pvc" }}
{{- include "guard" (dict "name" "lost-state" "perClaim" $replaced) | nindent 0 }}
  matchConstraints:
    objectSelector:
      matchExpressions: [{ key: persistent-state-for, operator: Exists }]
    resourceRules:
      - { apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [persistentvolumeclaims] }
  matchConditions:
    - name: is-empty
      expression: "!has(object.spec.dataSource) && !has(object.spec.dataSourceRef)"
    {{- include "notWorkloadManager" . | nindent 4 }}
  variables:
    - { name: vm, expression: "object.metadata.labels['persistent-state-for']" }
  validations:
    # For a long name the label holds only a hash.
    - expression: >-
        params.metadata.labels['{{ $replaced }}'] != 'persistent-state-for-' + variables.vm &&
        !params.metadata.?ownerReferences.orValue([]).exists(owner,
          owner.kind == 'VirtualMachine' && owner.name == variables.vm)
      messageExpression: >-
        'An unfinished restore has set aside the TPM and EFI state of ' + variables.vm + ', which would now start ' +
        'without its keys. Stop it, delete the VirtualMachineRestore, and run: kubectl -n ' + request.namespace +
        ' label pvc ' + params.metadata.name + ' persistent-state-for=' + variables.vm + ' {{ $replaced }}-'
      reason: Forbidden
