# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: replicaverifications.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: ReplicaVerification
    listKind: ReplicaVerificationList
    plural: replicaverifications
    singular: replicaverification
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
        - name: Compared %
          type: integer
          jsonPath: .status.percent
        - name: Differing Bytes
          type: integer
          jsonPath: .status.differingBytes
        - name: Result
          type: string
          jsonPath: .status.result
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
          description: Compares a VM’s two copies block by block while it runs, and repairs the standby’s from the active site.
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
                  description: The protected VM whose two copies are compared.
                reportOnly:
                  default: false
                  description: Repairs nothing. A VM whose copies differ then stays Degraded until they are repaired.
                  type: boolean
                onlyKnownDifferences:
                  default: false
                  description: Compares only the parts in which an earlier verification found differences.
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
              x-kubernetes-validations:
                - rule: has(self.virtualMachineRef) == has(oldSelf.virtualMachineRef) && (!has(self.virtualMachineRef) || self.virtualMachineRef == oldSelf.virtualMachineRef)
                  message: virtualMachineRef cannot be changed. Create a new ReplicaVerification.
                  fieldPath: .virtualMachineRef
                - rule: has(self.reportOnly) == has(oldSelf.reportOnly) && (!has(self.reportOnly) || self.reportOnly == oldSelf.reportOnly)
                  message: reportOnly cannot be changed. Create a new ReplicaVerification.
                  fieldPath: .reportOnly
                - rule: has(self.onlyKnownDifferences) == has(oldSelf.onlyKnownDifferences) && (!has(self.onlyKnownDifferences) || self.onlyKnownDifferences == oldSelf.onlyKnownDifferences)
                  message: onlyKnownDifferences cannot be changed. Create a new ReplicaVerification.
                  fieldPath: .onlyKnownDifferences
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
                  description: Completed only when the copies were the same, or are now.
                  type: string
                  enum:
                    - Pending
                    - InProgress
                    - Completed
                    - Failed
                    - Aborted
                result:
                  description: "Set at the end, if there is one. Different: not repaired. Recurring: repaired, but it differed again each time."
                  type: string
                  enum:
                    - Identical
                    - Repaired
                    - Different
                    - Recurring
                activeCluster:
                  description: The site whose copy counts as right.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                epoch:
                  description: The witness’s epoch at the start. A failover ends the verification.
                  type: integer
                  minimum: 0
                  format: int64
                percent:
                  description: How much of the VM has been compared.
                  type: integer
                  minimum: 0
                  maximum: 100
                differingBytes:
                  description: How much was found to differ, on all disks.
                  type: integer
                  minimum: 0
                  format: int64
                disks:
                  description: Each disk’s progress and findings.
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        description: The VM’s volume.
                      totalBytes:
                        type: integer
                        minimum: 0
                        description: How much is to be compared.
                        format: int64
                      comparedBytes:
                        type: integer
                        minimum: 0
                        description: How much of that has been.
                        format: int64
                      differingBytes:
                        type: integer
                        minimum: 0
                        description: How much was found to differ, in whole blocks of 4 KiB.
                        format: int64
                    required:
                      - name
                      - totalBytes
                      - comparedBytes
                      - differingBytes
