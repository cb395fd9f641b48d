# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: replicareseeds.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: ReplicaReseed
    listKind: ReplicaReseedList
    plural: replicareseeds
    singular: replicareseed
    shortNames:
      - reseed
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
        - name: Cluster
          type: string
          jsonPath: .spec.cluster
        - name: Node
          type: string
          jsonPath: .status.nodeName
        - name: Step
          type: string
          jsonPath: .status.step.state
        - name: Synced %
          type: integer
          jsonPath: .status.syncPercent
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
          description: Replaces a VM’s standby copy with a new one, synced in full from the running VM.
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
                  description: The protected VM. It keeps running.
                cluster:
                  type: string
                  minLength: 1
                  maxLength: 63
                  description: The site whose copy is replaced, by clusterID or name. It must be the VM’s standby site.
                nodeName:
                  description: The node for the new copy, which may be the present one. If omitted, another node that fits, or else the present one.
                  type: string
                  minLength: 1
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                acceptDataLoss:
                  description: Gives up a usable copy even while its link is down, or for a new one on the same node.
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
                - cluster
              x-kubernetes-validations:
                - rule: has(self.virtualMachineRef) == has(oldSelf.virtualMachineRef) && (!has(self.virtualMachineRef) || self.virtualMachineRef == oldSelf.virtualMachineRef)
                  message: virtualMachineRef cannot be changed. Create a new ReplicaReseed.
                  fieldPath: .virtualMachineRef
                - rule: has(self.cluster) == has(oldSelf.cluster) && (!has(self.cluster) || self.cluster == oldSelf.cluster)
                  message: cluster cannot be changed. Create a new ReplicaReseed.
                  fieldPath: .cluster
                - rule: has(self.nodeName) == has(oldSelf.nodeName) && (!has(self.nodeName) || self.nodeName == oldSelf.nodeName)
                  message: nodeName cannot be changed. Create a new ReplicaReseed.
                  fieldPath: .nodeName
                - rule: has(self.acceptDataLoss) == has(oldSelf.acceptDataLoss) && (!has(self.acceptDataLoss) || self.acceptDataLoss == oldSelf.acceptDataLoss)
                  message: acceptDataLoss cannot be changed. Create a new ReplicaReseed.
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
                  description: Completed once the new copy is whole and the VM is paired again.
                  type: string
                  enum:
                    - Pending
                    - InProgress
                    - Completed
                    - Failed
                    - Aborted
                cluster:
                  description: The site whose copy is replaced.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                resourceName:
                  description: The DRBD resource’s name.
                  type: string
                previousCopy:
                  description: The old copy, if it can be taken up again until the new one is whole.
                  type: object
                  properties:
                    nodeName:
                      type: string
                      description: Its node.
                    peer:
                      description: The other site’s endpoint, once it is placed.
                      type: object
                      properties:
                        address:
                          type: string
                          maxLength: 45
                          pattern: ^[0-9a-fA-F:.]+$
                          description: Its address.
                        port:
                          type: integer
                          minimum: 1024
                          maximum: 65535
                          description: Its port.
                      required:
                        - address
                        - port
                    constraints:
                      type: object
                      properties:
                        nodeSelector:
                          description: The VM’s node selector.
                          type: object
                          additionalProperties:
                            type: string
                        nodeSelectorTerms:
                          description: The VM’s required node affinity.
                          type: array
                          items:
                            type: object
                            properties:
                              matchExpressions:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    operator:
                                      type: string
                                    values:
                                      type: array
                                      items:
                                        type: string
                                  required:
                                    - key
                                    - operator
                              matchFields:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    operator:
                                      type: string
                                    values:
                                      type: array
                                      items:
                                        type: string
                                  required:
                                    - key
                                    - operator
                        tolerations:
                          description: The VM’s tolerations.
                          type: array
                          items:
                            type: object
                            properties:
                              key:
                                type: string
                              operator:
                                type: string
                              value:
                                type: string
                              effect:
                                type: string
                        preferredNode:
                          description: Where the VM runs now.
                          type: string
                      description: What limits the choice of node.
                    volumes:
                      minItems: 1
                      maxItems: 33
                      type: array
                      items:
                        type: object
                        properties:
                          number:
                            type: integer
                            minimum: 0
                            maximum: 255
                            description: The DRBD volume number.
                          name:
                            type: string
                            maxLength: 253
                            description: The volume’s name in the VM.
                          sizeBytes:
                            type: integer
                            minimum: 0
                            description: The disk’s size, the same at both sites. An estimate until DRBD has the disk; after that it can only rise.
                            format: int64
                          sectorBytes:
                            description: The logical sector size that its backing must have, the same at both sites.
                            type: integer
                            minimum: 0
                            format: int64
                          claimName:
                            type: string
                            minLength: 1
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            description: The frontend PVC that serves the DRBD device to the VM.
                          backingClaimName:
                            description: The PVC that holds the data in place. A thin LV if absent.
                            type: string
                            minLength: 1
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          holdsState:
                            description: It is no disk, but a filesystem on a thin LV with the VM’s TPM and EFI state.
                            type: boolean
                          sourceClaimName:
                            description: KubeVirt’s own state PVC at this site. It is copied in, and copied back when DRBD stops.
                            type: string
                            minLength: 1
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          seed:
                            description: "For a volume added later: this site’s data is its first copy. Cleared once it is UpToDate."
                            type: boolean
                          handOverAs:
                            description: Once the state is Prepared, its thin LV becomes a plain local volume under a PVC of this name.
                            type: string
                            minLength: 1
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        required:
                          - number
                          - name
                          - sizeBytes
                          - claimName
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys:
                        - number
                      description: One per disk, and one for TPM and EFI state.
                  required:
                    - nodeName
                    - constraints
                    - volumes
                resumesAt:
                  description: The pairing under which the old copy is being taken up again.
                  type: integer
                  minimum: 0
                  format: int64
                previousNode:
                  description: The node of the old copy, if there was one.
                  type: string
                nodeName:
                  description: The node of the new copy, once it is placed.
                  type: string
                syncPercent:
                  description: How much of the new copy is current.
                  type: integer
                  minimum: 0
                  maximum: 100
                leftBehind:
                  description: What the old copy leaves for you to remove.
                  type: object
                  properties:
                    claims:
                      type: array
                      items:
                        type: string
                      description: Your own PVCs, which lay beneath the old copy.
                    snapshots:
                      type: array
                      items:
                        type: string
                      description: Snapshots that may be the only copy of some data.
                  required:
                    - claims
                    - snapshots
                witnessRevision:
                  description: The active site must read its disks afresh at this revision of the witness record, or later.
                  type: integer
                  minimum: 0
                  format: int64
                pairing:
                  description: The number that the new copy and the active one share.
                  type: integer
                  minimum: 0
                  format: int64
                cutShort:
                  description: Set when it cannot finish, though it is past its point of no return.
                  type: object
                  properties:
                    reason:
                      type: string
                      description: Why, as one CamelCase word.
                    message:
                      type: string
                      description: Why, for a person.
                  required:
                    - reason
                    - message
