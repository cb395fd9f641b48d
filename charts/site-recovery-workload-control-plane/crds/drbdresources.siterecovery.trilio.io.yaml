# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: drbdresources.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: DRBDResource
    listKind: DRBDResourceList
    plural: drbdresources
    singular: drbdresource
    categories:
      - siterecovery
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: VM
          type: string
          jsonPath: .spec.virtualMachineName
        - name: Node
          type: string
          jsonPath: .status.placement.nodeName
        - name: Role
          type: string
          jsonPath: .status.replica.role
        - name: Connection
          type: string
          jsonPath: .status.replica.connection
        - name: Usable
          type: string
          jsonPath: .status.replica.usable
        - name: Frozen
          type: boolean
          jsonPath: .status.replica.frozen
        - name: Resource
          type: string
          jsonPath: .spec.resourceName
          priority: 1
        - name: Problem
          type: string
          jsonPath: .status.replica.problem
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: One site’s half of a VM’s replicated disks.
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
                zoneNamespace:
                  type: string
                  minLength: 1
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  description: The zone’s namespace on the quorum cluster.
                site:
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                  description: Which site this is.
                virtualMachineName:
                  type: string
                  minLength: 1
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                  description: The VM, in this namespace.
                resourceName:
                  type: string
                  maxLength: 19
                  pattern: ^sr-[0-9a-f]{16}$
                  description: "The DRBD resource’s name: the same at both sites, and never used again."
                state:
                  type: string
                  enum:
                    - Reserved
                    - Prepared
                    - Up
                  description: "Reserved: placed and probed, with nothing made on the node. Prepared: volumes and claims exist, and DRBD is down. Up: DRBD runs."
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
                storage:
                  type: object
                  properties:
                    volumeGroup:
                      default: site-recovery
                      description: The LVM volume group on each worker.
                      type: string
                      maxLength: 48
                      pattern: ^[a-zA-Z0-9_][a-zA-Z0-9_.+-]*$
                    thinPool:
                      default: thinpool
                      description: The thin pool in that volume group.
                      type: string
                      maxLength: 48
                      pattern: ^[a-zA-Z0-9_][a-zA-Z0-9_.+-]*$
                  description: The thin pool for replicas and metadata.
                replicationCIDR:
                  description: The network to replicate from.
                  type: string
                  maxLength: 49
                  x-kubernetes-validations:
                    - rule: self.matches("^[0-9a-fA-F:.]+/[0-9]{1,3}$")
                      message: Write a network such as 192.0.2.0/24.
                portRange:
                  type: object
                  properties:
                    from:
                      default: 7000
                      description: The first port.
                      type: integer
                      minimum: 1024
                      maximum: 65535
                    to:
                      default: 7999
                      description: The last port.
                      type: integer
                      minimum: 1024
                      maximum: 65535
                  x-kubernetes-validations:
                    - rule: "!has(self.from) || !has(self.to) || self.from <= self.to"
                      message: from must not be above to. Swap them.
                  description: The ports to choose from.
                maxResyncRate:
                  description: The most that one volume resyncs per second.
                  type: string
                  maxLength: 8
                  x-kubernetes-validations:
                    - rule: self.matches("^[1-9][0-9]{0,5}(Ki|Mi|Gi)$")
                      message: Write bytes per second with the unit Ki, Mi or Gi, such as 100Mi.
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
                pairing:
                  description: Rises with each re-seed. Only copies with the same number can connect. 0, if omitted.
                  type: integer
                  minimum: 0
                  format: int64
                resumesAt:
                  description: While `pairing` has this value, the node takes up the copy that a re-seed had replaced there.
                  type: integer
                  minimum: 0
                  format: int64
                revision:
                  type: integer
                  minimum: 0
                  x-kubernetes-validations:
                    - rule: self >= oldSelf
                      message: A newer witness record has already been delivered.
                  description: The revision of the witness record that the fields below were copied from.
                  format: int64
                epoch:
                  type: integer
                  minimum: 0
                  description: The witness’s epoch.
                  format: int64
                owner:
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                  description: The witness’s owner. Any other site stands down, by force if need be.
                role:
                  type: string
                  enum:
                    - Primary
                    - Secondary
                  description: The wanted role. The owner is never demoted by force.
                grant:
                  description: The newest request of this site that the witness has granted.
                  type: object
                  properties:
                    incarnation:
                      type: string
                      maxLength: 64
                      description: A random id, new whenever the node’s state is new.
                    number:
                      type: integer
                      minimum: 0
                      description: Rises with each request of that incarnation.
                      format: int64
                  required:
                    - incarnation
                    - number
                acceptDataLoss:
                  description: To promote in this epoch, an Outdated disk may be forced, or a snapshot restored.
                  type: boolean
                seed:
                  description: This site’s data is the first copy. Cleared once it has promoted.
                  type: boolean
                override:
                  description: "The emergency override: answers this one request in the witness’s place."
                  type: object
                  properties:
                    incarnation:
                      type: string
                      maxLength: 64
                      description: A random id, new whenever the node’s state is new.
                    number:
                      type: integer
                      minimum: 0
                      description: Rises with each request of that incarnation.
                      format: int64
                    reason:
                      type: string
                      minLength: 1
                      maxLength: 1024
                      description: Why, in the administrator’s words.
                  required:
                    - incarnation
                    - number
                    - reason
                verification:
                  description: The comparison of the two copies that is under way.
                  type: object
                  properties:
                    id:
                      type: string
                      maxLength: 64
                      description: The ReplicaVerification’s uid.
                    epoch:
                      type: integer
                      minimum: 0
                      description: The order is void in any other epoch.
                      format: int64
                    repair:
                      type: boolean
                      description: Whether differences are repaired.
                    onlyKnownDifferences:
                      type: boolean
                      description: Whether only the parts that differed before are compared.
                    keepSnapshot:
                      description: The standby keeps its snapshot between the resyncs of a repair. The owner is told once the standby knows, and repairs only then.
                      type: boolean
                    standbySnapshot:
                      description: The snapshot that the standby could go back to, which a repair waits for.
                      type: string
                  required:
                    - id
                    - epoch
                    - repair
                    - onlyKnownDifferences
                discardSnapshots:
                  description: Kept snapshots to remove. One that is in use stays.
                  maxItems: 256
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 63
                    pattern: ^[a-z0-9][-a-z0-9]*$
                discardData:
                  description: Deletion removes the thin LVs too. Without it they are kept.
                  type: boolean
              required:
                - zoneNamespace
                - site
                - virtualMachineName
                - resourceName
                - state
                - volumes
                - constraints
                - storage
                - portRange
                - revision
                - epoch
                - owner
                - role
              x-kubernetes-validations:
                - rule: has(self.zoneNamespace) == has(oldSelf.zoneNamespace) && (!has(self.zoneNamespace) || self.zoneNamespace == oldSelf.zoneNamespace)
                  message: zoneNamespace cannot be changed. Unprotect the VM and protect it again.
                  fieldPath: .zoneNamespace
                - rule: has(self.site) == has(oldSelf.site) && (!has(self.site) || self.site == oldSelf.site)
                  message: site cannot be changed. Unprotect the VM and protect it again.
                  fieldPath: .site
                - rule: has(self.virtualMachineName) == has(oldSelf.virtualMachineName) && (!has(self.virtualMachineName) || self.virtualMachineName == oldSelf.virtualMachineName)
                  message: virtualMachineName cannot be changed. Unprotect the VM and protect it again.
                  fieldPath: .virtualMachineName
                - rule: has(self.resourceName) == has(oldSelf.resourceName) && (!has(self.resourceName) || self.resourceName == oldSelf.resourceName)
                  message: resourceName cannot be changed. Unprotect the VM and protect it again.
                  fieldPath: .resourceName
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
                placement:
                  description: Chosen once by the workload manager.
                  type: object
                  properties:
                    nodeName:
                      type: string
                      description: The node.
                    address:
                      type: string
                      maxLength: 45
                      pattern: ^[0-9a-fA-F:.]+$
                      description: Its replication address.
                    port:
                      type: integer
                      minimum: 1024
                      maximum: 65535
                      description: The port that DRBD listens on.
                    minors:
                      type: array
                      items:
                        type: object
                        properties:
                          number:
                            type: integer
                            minimum: 0
                            maximum: 255
                            description: The DRBD volume number.
                          minor:
                            type: integer
                            minimum: 0
                            description: The N of /dev/drbdN.
                            format: int64
                          added:
                            description: The volume came after the node was chosen.
                            type: boolean
                        required:
                          - number
                          - minor
                      description: The device of each volume that the resource has ever had.
                  required:
                    - nodeName
                    - address
                    - port
                    - minors
                drain:
                  description: Set by the workload manager while the node is drained.
                  type: object
                  properties:
                    state:
                      type: string
                      enum:
                        - Waiting
                        - LettingGo
                        - LetGo
                      description: "Waiting: DRBD is still needed. LettingGo: the agent is told to stop it. LetGo: it has."
                    message:
                      description: What the drain waits for, and what to do.
                      type: string
                    orderedAt:
                      description: When the agent was told. It answers with this time.
                      type: string
                      format: date-time
                  required:
                    - state
                evictedInstance:
                  description: The uid of the VM’s newest instance at this site, if that was evicted or preempted.
                  type: string
                holderPodUid:
                  description: The running pod under which the node finds the backing claims.
                  type: string
                placementProblem:
                  description: Why the node cannot take a volume that was added later.
                  type: string
                addedHolders:
                  description: The same for the backing claim of each volume that was added later.
                  type: array
                  items:
                    type: object
                    properties:
                      number:
                        type: integer
                        minimum: 0
                        maximum: 255
                        description: The DRBD volume number.
                      podUid:
                        type: string
                        description: The running pod.
                    required:
                      - number
                      - podUid
                vmState:
                  description: The PVC with the VM’s TPM and EFI state.
                  type: object
                  properties:
                    servedBy:
                      description: Which PVC KubeVirt would find. While this is absent, the VM must not start.
                      type: string
                      enum:
                        - Source
                        - DRBD
                    podUid:
                      description: The running pod under which the node finds the source PVC.
                      type: string
                handedOver:
                  description: Whether the PVC of every `handOverAs` is bound.
                  type: boolean
                claimsReady:
                  description: Whether every frontend PVC is bound.
                  type: boolean
                claimsProblem:
                  description: What keeps the holder pod or the frontend PVCs from being ready.
                  type: string
                claimUsers:
                  description: Pods other than ours that can write to a backing claim, past DRBD.
                  type: object
                  properties:
                    pods:
                      description: Those that do now.
                      type: array
                      items:
                        type: string
                    count:
                      type: integer
                      minimum: 0
                      description: Rises whenever one comes or goes, so that the node misses none.
                      format: int64
                  required:
                    - count
                restore:
                  description: The PVCs made from the VolumeSnapshots that `replica.restoring` names.
                  type: object
                  properties:
                    podUid:
                      description: The running pod under which the node finds them.
                      type: string
                    problem:
                      description: What keeps that pod from running.
                      type: string
                replica:
                  description: Written by the node agent.
                  type: object
                  properties:
                    observedGeneration:
                      type: integer
                      minimum: 0
                      description: The agent read the kernel’s state after it had seen this generation.
                      format: int64
                    observedRevision:
                      type: integer
                      minimum: 0
                      description: The spec’s revision in that generation.
                      format: int64
                    state:
                      type: string
                      enum:
                        - Reserved
                        - Prepared
                        - Up
                        - Removed
                      description: The state that the node has reached.
                    problem:
                      description: What keeps the node from the spec, and how to mend it.
                      type: string
                    letGoFor:
                      description: The `drain.orderedAt` for which DRBD is down, and the node holds none of its disks.
                      type: string
                      format: date-time
                    peerReachable:
                      description: Whether the probe of the peer’s port got through.
                      type: boolean
                    role:
                      description: DRBD’s role here.
                      type: string
                    connection:
                      description: DRBD’s connection state.
                      type: string
                    frozen:
                      description: Whether writes are suspended, waiting for the witness.
                      type: boolean
                    usable:
                      description: Whether a VM could boot from this copy. Outdated and FromSnapshot need acceptDataLoss.
                      type: string
                      enum:
                        - "Yes"
                        - Outdated
                        - FromSnapshot
                        - "No"
                    volumes:
                      description: Each volume.
                      type: array
                      items:
                        type: object
                        properties:
                          number:
                            type: integer
                            minimum: 0
                            maximum: 255
                            description: The DRBD volume number.
                          backingBytes:
                            description: The measured size of a backing claim’s device or disk.img.
                            type: integer
                            minimum: 0
                            format: int64
                          sectorBytes:
                            description: The measured logical sector size of its backing, until the spec has one.
                            type: integer
                            minimum: 0
                            format: int64
                          sizeBytes:
                            description: The size of the DRBD device.
                            type: integer
                            minimum: 0
                            format: int64
                          joining:
                            description: It was added later, and this site could not yet be sure to boot with it.
                            type: boolean
                          handedOver:
                            description: The node has given its thin LV up, and will never remove it.
                            type: boolean
                          disk:
                            description: DRBD’s state of this site’s disk.
                            type: string
                          peerDisk:
                            description: Its view of the other site’s disk.
                            type: string
                          replication:
                            description: DRBD’s replication state.
                            type: string
                          outOfSyncBytes:
                            description: How much differs between the sites.
                            type: integer
                            minimum: 0
                            format: int64
                        required:
                          - number
                    request:
                      description: The newest request to write alone.
                      type: object
                      properties:
                        incarnation:
                          type: string
                          maxLength: 64
                          description: A random id, new whenever the node’s state is new.
                        number:
                          type: integer
                          minimum: 0
                          description: Rises with each request of that incarnation.
                          format: int64
                        epoch:
                          type: integer
                          minimum: 0
                          description: The epoch that it was asked in.
                          format: int64
                        reason:
                          type: string
                          enum:
                            - PeerLost
                            - PeerDiskBehind
                            - Promotion
                          description: Why it was asked.
                        askedAt:
                          type: string
                          format: date-time
                          description: When, by the node’s clock.
                      required:
                        - incarnation
                        - number
                        - epoch
                        - reason
                        - askedAt
                    released:
                      description: The newest request given back.
                      type: object
                      properties:
                        incarnation:
                          type: string
                          maxLength: 64
                          description: A random id, new whenever the node’s state is new.
                        number:
                          type: integer
                          minimum: 0
                          description: Rises with each request of that incarnation.
                          format: int64
                      required:
                        - incarnation
                        - number
                    overridden:
                      description: The newest request that the emergency override answered.
                      type: object
                      properties:
                        incarnation:
                          type: string
                          maxLength: 64
                          description: A random id, new whenever the node’s state is new.
                        number:
                          type: integer
                          minimum: 0
                          description: Rises with each request of that incarnation.
                          format: int64
                        reason:
                          type: string
                          description: The stated reason.
                        at:
                          type: string
                          format: date-time
                          description: When.
                      required:
                        - incarnation
                        - number
                        - reason
                        - at
                    snapshots:
                      description: Snapshots that this site keeps.
                      type: array
                      items:
                        type: object
                        properties:
                          name:
                            type: string
                            description: The stem of its thin snapshots’ or VolumeSnapshots’ names.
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
                            description: The size of the disks in it.
                            type: integer
                            minimum: 0
                            format: int64
                          inUse:
                            description: Whether it is this copy’s way back from a resync.
                            type: boolean
                        required:
                          - name
                          - purpose
                          - createdAt
                    removingSnapshots:
                      description: Snapshots that are given up, and not yet gone.
                      type: array
                      items:
                        type: string
                    verification:
                      description: How far `spec.verification` has come.
                      type: object
                      properties:
                        id:
                          type: string
                          description: The order that this answers.
                        state:
                          type: string
                          enum:
                            - Ready
                            - Comparing
                            - Repairing
                            - Done
                          description: The standby is only ever Ready. Repairing includes comparing the repaired parts again.
                        volumes:
                          description: Each volume’s progress and findings.
                          type: array
                          items:
                            type: object
                            properties:
                              number:
                                type: integer
                                minimum: 0
                                description: The DRBD volume number.
                                format: int64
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
                              - number
                              - totalBytes
                              - comparedBytes
                              - differingBytes
                        recurring:
                          description: Differences came back after every repair.
                          type: boolean
                      required:
                        - id
                        - state
                    differs:
                      description: "At the owner: a verification found differences that are not known to be repaired."
                      type: boolean
                    restoring:
                      description: The stem of the VolumeSnapshots that this site is going back to.
                      type: string
                    stateCopy:
                      description: How far the TPM and EFI state is on its way from `sourceClaimName`, or back to it.
                      type: string
                      enum:
                        - CopyingIn
                        - Copied
                        - CopyingBack
                        - Returned
                  required:
                    - observedGeneration
                    - observedRevision
                    - state
