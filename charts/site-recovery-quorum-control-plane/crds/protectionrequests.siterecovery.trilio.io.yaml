# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: protectionrequests.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: ProtectionRequest
    listKind: ProtectionRequestList
    plural: protectionrequests
    singular: protectionrequest
    shortNames:
      - pr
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
        - name: Active
          type: string
          jsonPath: .status.activeCluster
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
          description: Replicates one VM’s disks and keeps a standby of it at the other site. Deleting it unprotects.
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
                  description: The VM to protect. It restarts once.
                sourceCluster:
                  description: Where the VM is when first protected, by clusterID or name. Found if omitted.
                  type: string
                  minLength: 1
                  maxLength: 63
                restartNotBefore:
                  description: Holds the restart of a running VM until this time, whether it protects, brings in disks or unprotects. Change or remove it to restart sooner or later.
                  type: string
                  format: date-time
                replicationProtocol:
                  description: The DRBD protocol. Only `C`.
                  default: C
                  type: string
                  maxLength: 64
                  x-kubernetes-validations:
                    - rule: self == 'C'
                      message: "Only protocol C is supported: A and B can lose acknowledged writes. Set replicationProtocol to C."
                includeDisks:
                  description: Volumes added after protection that are to be replicated too, by their names in the VM. Bringing them in restarts the VM once.
                  maxItems: 32
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 253
              required:
                - virtualMachineRef
              x-kubernetes-validations:
                - rule: has(self.virtualMachineRef) == has(oldSelf.virtualMachineRef) && (!has(self.virtualMachineRef) || self.virtualMachineRef == oldSelf.virtualMachineRef)
                  message: virtualMachineRef cannot be changed. Delete this request and create another.
                  fieldPath: .virtualMachineRef
                - rule: has(self.sourceCluster) == has(oldSelf.sourceCluster) && (!has(self.sourceCluster) || self.sourceCluster == oldSelf.sourceCluster)
                  message: sourceCluster cannot be changed. Delete this request and create another.
                  fieldPath: .sourceCluster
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
                phase:
                  description: How far protection has come.
                  type: string
                  enum:
                    - Pending
                    - Validating
                    - CreatingDRBD
                    - Syncing
                    - ReadyToActivate
                    - Activating
                    - Protected
                    - Failed
                message:
                  description: What is happening, or what went wrong and how to mend it.
                  type: string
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
                failure:
                  description: Why protection failed. Set while the VM is put back, and after.
                  type: string
                originCluster:
                  description: The site whose claims hold the VM’s disks in place.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                activeCluster:
                  description: The site that the VM belongs to now.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                resourceName:
                  description: The DRBD resource’s name on both nodes.
                  type: string
                hosts:
                  description: The node of each copy, as last seen.
                  type: array
                  items:
                    type: object
                    properties:
                      cluster:
                        type: string
                        enum:
                          - cluster1
                          - cluster2
                        description: The site.
                      nodeName:
                        type: string
                        description: The node that holds the VM’s copy there.
                      cordoned:
                        description: Whether that node takes no new pods.
                        type: boolean
                      drain:
                        description: Set while that node is drained.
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
                        required:
                          - state
                      evictionStrategy:
                        description: "Set while the VM runs on that node: its instance’s strategy, or the cluster’s default."
                        type: string
                      migratable:
                        description: Whether that instance can live-migrate, as one with no disk can.
                        type: boolean
                      evictionHeld:
                        description: Whether a disruption budget makes a drain wait for that instance, though its strategy would not.
                        type: boolean
                    required:
                      - cluster
                      - nodeName
                syncPercent:
                  description: How much of the standby’s copy is current.
                  type: integer
                  minimum: 0
                  maximum: 100
                replication:
                  description: Its health while it is in no group. A member’s is in its ReplicationGroupStatus.
                  type: object
                  properties:
                    health:
                      type: string
                      enum:
                        - Healthy
                        - Syncing
                        - Degraded
                        - Unknown
                      description: This VM’s health.
                    reason:
                      description: Why.
                      type: string
                      enum:
                        - Paired
                        - Preparing
                        - FirstSync
                        - Resyncing
                        - Reseeding
                        - NotProtected
                        - ObjectDeleted
                        - LinkDown
                        - NodeDrained
                        - Frozen
                        - DiskFailed
                        - DiskBehind
                        - CopiesDiffer
                        - UnreplicatedDisk
                        - SyncStalled
                        - PoolFull
                        - Unconfirmed
                        - SiteUnreachable
                        - AgentSilent
                    message:
                      description: Why, for a person.
                      type: string
                    unpairedSince:
                      description: Since when its standby copy may be behind. Its RPO counts from here. Absent in a first sync.
                      type: string
                      format: date-time
                    outOfSyncBytes:
                      description: How much the standby lacks. Absent when nobody can tell.
                      type: integer
                      minimum: 0
                      format: int64
                    sync:
                      description: Its sync, while one runs.
                      type: object
                      properties:
                        totalBytes:
                          type: integer
                          minimum: 0
                          description: What it had to copy when it began.
                          format: int64
                        remainingBytes:
                          type: integer
                          minimum: 0
                          description: What is left.
                          format: int64
                        percent:
                          type: integer
                          minimum: 0
                          maximum: 100
                          description: How much of what it has to copy is copied.
                        bytesPerSecond:
                          description: Its recent speed. Absent until measured, and while stalled.
                          type: integer
                          minimum: 0
                          format: int64
                        secondsLeft:
                          description: The time that it still needs at that speed.
                          type: integer
                          minimum: 0
                          format: int64
                        progressedAt:
                          type: string
                          format: date-time
                          description: When `remainingBytes` last fell.
                      required:
                        - totalBytes
                        - remainingBytes
                        - percent
                        - progressedAt
                    disks:
                      type: array
                      items:
                        type: object
                        properties:
                          name:
                            type: string
                            description: The VM’s volume.
                          health:
                            description: This disk’s health.
                            type: string
                            enum:
                              - Healthy
                              - Syncing
                              - Degraded
                              - Unknown
                          sizeBytes:
                            description: Its size.
                            type: integer
                            minimum: 0
                            format: int64
                          outOfSyncBytes:
                            type: integer
                            minimum: 0
                            description: How much the standby lacks, as last reported.
                            format: int64
                          state:
                            description: DRBD’s state of the active site’s copy.
                            type: string
                          standbyState:
                            description: DRBD’s state of the standby’s copy.
                            type: string
                          sync:
                            description: Its sync, while one runs.
                            type: object
                            properties:
                              totalBytes:
                                type: integer
                                minimum: 0
                                description: What it had to copy when it began.
                                format: int64
                              remainingBytes:
                                type: integer
                                minimum: 0
                                description: What is left.
                                format: int64
                              percent:
                                type: integer
                                minimum: 0
                                maximum: 100
                                description: How much of what it has to copy is copied.
                              bytesPerSecond:
                                description: Its recent speed. Absent until measured, and while stalled.
                                type: integer
                                minimum: 0
                                format: int64
                              secondsLeft:
                                description: The time that it still needs at that speed.
                                type: integer
                                minimum: 0
                                format: int64
                              progressedAt:
                                type: string
                                format: date-time
                                description: When `remainingBytes` last fell.
                            required:
                              - totalBytes
                              - remainingBytes
                              - percent
                              - progressedAt
                        required:
                          - name
                          - outOfSyncBytes
                      description: Each replicated disk.
                  required:
                    - health
                    - disks
                recentLapses:
                  description: The last few times that it was not paired, kept so that a restart loses no RPOEvent.
                  type: array
                  items:
                    type: object
                    properties:
                      from:
                        type: string
                        format: date-time
                        description: When the standby fell behind.
                      to:
                        description: When it was paired again. Absent while it is not.
                        type: string
                        format: date-time
                    required:
                      - from
                protectedAt:
                  description: When it first reached Protected.
                  type: string
                  format: date-time
                unreplicated:
                  description: Disks that were added or pointed elsewhere after protection. Their writes reach no other site.
                  type: object
                  properties:
                    disks:
                      type: array
                      items:
                        type: string
                      description: The VM’s volumes.
                    since:
                      type: string
                      format: date-time
                      description: When the first was seen.
                  required:
                    - disks
                    - since
                warnings:
                  description: What the VM’s owner should know. Set before the VM is touched, and kept current.
                  type: array
                  items:
                    type: object
                    properties:
                      reason:
                        type: string
                        description: One word for the VM’s trait.
                      message:
                        type: string
                        description: What it means for a recovery.
                    required:
                      - reason
                      - message
                obstacles:
                  description: What would keep a protected VM from coming up whole at the other site, each with its mend.
                  type: array
                  items:
                    type: string
                deleted:
                  description: What the VM depends on and was deleted past the guards, each with what to do.
                  type: array
                  items:
                    type: string
                recreating:
                  description: The DRBDResources that were deleted while in use, until each has been made again.
                  type: array
                  items:
                    type: object
                    properties:
                      cluster:
                        type: string
                        enum:
                          - cluster1
                          - cluster2
                        description: The site.
                      manifest:
                        type: string
                        description: The new DRBDResource, as JSON.
                      problem:
                        description: Why the site does not take it.
                        type: string
                    required:
                      - cluster
                      - manifest
                including:
                  description: The bringing in of `spec.includeDisks` that is under way, or that failed.
                  type: object
                  properties:
                    cluster:
                      type: string
                      enum:
                        - cluster1
                        - cluster2
                      description: Where the VM was when it began.
                    firstVolume:
                      type: integer
                      minimum: 0
                      description: The DRBD volumes from this number on are the new ones.
                      format: int64
                    generation:
                      type: integer
                      minimum: 0
                      description: The generation that asked. After a failure, the next one tries again.
                      format: int64
                    failure:
                      description: Why the disks were left as they were.
                      type: string
                  required:
                    - cluster
                    - firstVolume
                    - generation
                diskChange:
                  description: What bringing in or growing a disk is waiting for.
                  type: string
                keepReplica:
                  description: Unprotecting could not prove the VM’s own claims current, so the replica’s volumes stay.
                  type: boolean
                keptSnapshots:
                  description: The snapshots that both sites keep of it, oldest first. A SnapshotDiscard removes one.
                  type: array
                  items:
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
                reportedOverride:
                  description: The newest emergency override that has its RPOEvent.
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
                witness:
                  description: Which site may write. Every change is a compare-and-set.
                  type: object
                  properties:
                    revision:
                      type: integer
                      minimum: 0
                      description: Rises with every change, and is copied to both sites.
                      format: int64
                    owner:
                      type: string
                      enum:
                        - cluster1
                        - cluster2
                      description: The only site that may be granted leave to write alone.
                    epoch:
                      type: integer
                      minimum: 0
                      description: Rises with every change of owner.
                      format: int64
                    cluster1:
                      type: object
                      properties:
                        granted:
                          description: The newest request that was granted.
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
                        released:
                          description: The newest request that the site gave back, once in sync again.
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
                      description: The grants of cluster1.
                    cluster2:
                      type: object
                      properties:
                        granted:
                          description: The newest request that was granted.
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
                        released:
                          description: The newest request that the site gave back, once in sync again.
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
                      description: The grants of cluster2.
                    unpairedSince:
                      description: Since when the other site’s copy may be behind, if that is known.
                      type: string
                      format: date-time
                    heldBy:
                      description: The uid of the operation that holds it. A held record grants nothing.
                      type: string
                    demotedBy:
                      description: The uid of whatever has told the owner to demote.
                      type: string
                    movedBy:
                      description: The uid of the failover that began this epoch.
                      type: string
                    acceptDataLoss:
                      description: Until it has promoted, the owner may force an Outdated disk or go back to a snapshot.
                      type: boolean
                    reseeding:
                      description: Until that site has a whole new copy, the record is not paired and nothing moves there.
                      type: object
                      properties:
                        site:
                          type: string
                          enum:
                            - cluster1
                            - cluster2
                          description: The site whose copy is given up.
                        pairing:
                          type: integer
                          minimum: 0
                          description: The number of the copy that replaces it.
                          format: int64
                        by:
                          type: string
                          description: The uid of the operation. Empty in a record that was rebuilt.
                        canGoBack:
                          description: A failover with acceptDataLoss can have the old copy back.
                          type: boolean
                      required:
                        - site
                        - pairing
                        - by
                    awaiting:
                      description: The site that a rebuild could not read. Until it can, the record is not paired and grants nothing.
                      type: string
                      enum:
                        - cluster1
                        - cluster2
                  required:
                    - revision
                    - owner
                    - epoch
                    - cluster1
                    - cluster2
