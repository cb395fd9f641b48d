# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: snapshotdiscards.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: SnapshotDiscard
    listKind: SnapshotDiscardList
    plural: snapshotdiscards
    singular: snapshotdiscard
    categories:
      - siterecovery
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Phase
          type: string
          jsonPath: .status.phase
        - name: VM Namespace
          type: string
          jsonPath: .spec.virtualMachineRef.namespace
        - name: VM
          type: string
          jsonPath: .spec.virtualMachineRef.name
        - name: Snapshot
          type: string
          jsonPath: .spec.snapshotName
        - name: Purpose
          type: string
          jsonPath: .status.snapshot.purpose
        - name: Message
          type: string
          jsonPath: .status.message
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: Removes one of a VM’s kept snapshots for good.
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: What is asked for.
              type: object
              properties:
                virtualMachineRef:
                  type: object
                  properties:
                    name:
                      type: string
                      minLength: 1
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      description: The VirtualMachine’s name.
                    namespace:
                      type: string
                      minLength: 1
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      description: Its namespace on the workload clusters.
                  required:
                    - name
                    - namespace
                  description: The protected VM.
                snapshotName:
                  type: string
                  minLength: 1
                  maxLength: 63
                  pattern: ^[a-z0-9][-a-z0-9]*$
                  description: A name from `status.keptSnapshots` of the VM’s ProtectionRequest.
                acceptDataLoss:
                  default: false
                  description: Needed for a Diverged or BeforeRepair snapshot, which is the only copy of what it was kept for.
                  type: boolean
                abort:
                  default: false
                  x-kubernetes-validations:
                    - rule: self || !oldSelf
                      message: An abort cannot be taken back. Create a new request.
                  description: Undoes the operation. Refused after its point of no return.
                  type: boolean
              required:
                - virtualMachineRef
                - snapshotName
              x-kubernetes-validations:
                - rule: has(self.virtualMachineRef) == has(oldSelf.virtualMachineRef) && (!has(self.virtualMachineRef) || self.virtualMachineRef == oldSelf.virtualMachineRef)
                  message: virtualMachineRef cannot be changed. Create a new SnapshotDiscard.
                  fieldPath: .virtualMachineRef
                - rule: has(self.snapshotName) == has(oldSelf.snapshotName) && (!has(self.snapshotName) || self.snapshotName == oldSelf.snapshotName)
                  message: snapshotName cannot be changed. Create a new SnapshotDiscard.
                  fieldPath: .snapshotName
                - rule: has(self.acceptDataLoss) == has(oldSelf.acceptDataLoss) && (!has(self.acceptDataLoss) || self.acceptDataLoss == oldSelf.acceptDataLoss)
                  message: acceptDataLoss cannot be changed. Create a new SnapshotDiscard.
                  fieldPath: .acceptDataLoss
            status:
              description: What Site Recovery has observed.
              type: object
              properties:
                observedGeneration:
                  description: The generation that this status describes.
                  type: integer
                  minimum: 0
                  format: int64
                conditions:
                  description: Ready, Reconciling and Stalled follow kstatus.
                  maxItems: 16
                  type: array
                  items:
                    type: object
                    properties:
                      type:
                        type: string
                        maxLength: 316
                        description: What the condition is about.
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        description: Whether it holds.
                      reason:
                        type: string
                        description: Why, as one CamelCase word.
                      message:
                        type: string
                        description: Why, for a person.
                      lastTransitionTime:
                        type: string
                        format: date-time
                        description: When `status` last changed.
                      observedGeneration:
                        description: The generation that this was computed from.
                        type: integer
                        minimum: 0
                        format: int64
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                message:
                  description: What is happening, or how it ended.
                  type: string
                requestedBy:
                  description: The user who created it, as stamped at admission.
                  type: string
                startedAt:
                  description: When it left the queue.
                  type: string
                  format: date-time
                completedAt:
                  description: When it ended.
                  type: string
                  format: date-time
                committedAt:
                  description: When it passed its point of no return.
                  type: string
                  format: date-time
                step:
                  description: The step under way.
                  type: object
                  properties:
                    state:
                      type: string
                      description: The step’s name.
                    deadline:
                      description: When the step gives up.
                      type: string
                      format: date-time
                  required:
                    - state
                steps:
                  description: Every step so far, in order.
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        description: The step.
                      startedAt:
                        type: string
                        format: date-time
                        description: When it began.
                      completedAt:
                        description: When it ended.
                        type: string
                        format: date-time
                      failed:
                        description: True when it ended without reaching its goal.
                        type: boolean
                    required:
                      - name
                      - startedAt
                undo:
                  description: Set once the operation has begun to undo itself.
                  type: object
                  properties:
                    outcome:
                      type: string
                      enum:
                        - Failed
                        - Aborted
                      description: The phase that it will end in.
                    reason:
                      type: string
                      description: Why, as one CamelCase word.
                    message:
                      type: string
                      description: Why, for a person.
                  required:
                    - outcome
                    - reason
                    - message
                phase:
                  description: Completed once the node has removed the snapshot of every disk.
                  type: string
                  enum:
                    - Pending
                    - InProgress
                    - Completed
                    - Failed
                    - Aborted
                snapshot:
                  description: What was discarded, as it was last listed.
                  type: object
                  properties:
                    name:
                      type: string
                      description: The stem of its thin snapshots’ or VolumeSnapshots’ names.
                    cluster:
                      type: string
                      enum:
                        - cluster1
                        - cluster2
                      description: The site that keeps it.
                    node:
                      description: The node of that site’s copy.
                      type: string
                    purpose:
                      type: string
                      enum:
                        - BeforeResync
                        - BeforeRepair
                        - Diverged
                      description: BeforeResync goes when the resync ends. BeforeRepair has the standby’s side of a difference that a verification found, and Diverged has writes that the owner lacks. Those two stay.
                    createdAt:
                      type: string
                      format: date-time
                      description: When it was taken.
                    sizeBytes:
                      type: integer
                      minimum: 0
                      description: The size of the disks in it. It shares unchanged blocks with them, so discarding it frees at most this.
                      format: int64
                    inUse:
                      type: boolean
                      description: It is the copy’s only way back from a resync, and cannot be discarded.
                  required:
                    - name
                    - cluster
                    - purpose
                    - createdAt
                    - sizeBytes
                    - inUse
