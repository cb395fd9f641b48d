# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: replicationgroupstatuses.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: ReplicationGroupStatus
    listKind: ReplicationGroupStatusList
    plural: replicationgroupstatuses
    singular: replicationgroupstatus
    categories:
      - siterecovery
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Health
          type: string
          jsonPath: .status.health
        - name: RPO Seconds
          type: integer
          jsonPath: .status.rpoSeconds
        - name: Out Of Sync
          type: integer
          jsonPath: .status.outOfSyncBytes
        - name: Reason
          type: string
          jsonPath: .status.reason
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
          description: The replication health of the group of the same name. Its condition PoolsHaveRoom names a filling pool.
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
                protectionGroupRef:
                  type: object
                  properties:
                    name:
                      type: string
                      minLength: 1
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      description: The ProtectionGroup’s name.
                    namespace:
                      description: If given, it must be this object’s own namespace.
                      type: string
                      minLength: 1
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  required:
                    - name
                  description: The group concerned.
              required:
                - protectionGroupRef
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
                health:
                  description: "The worst of its VMs’ health: Unknown, Degraded, Syncing, Healthy."
                  type: string
                  enum:
                    - Healthy
                    - Syncing
                    - Degraded
                    - Unknown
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
                rpoSeconds:
                  description: The time since the group was last paired. The target is always 0.
                  type: integer
                  minimum: 0
                  format: int64
                unpairedSince:
                  description: When that was. Absent while the RPO is 0.
                  type: string
                  format: date-time
                outOfSyncBytes:
                  description: How much the standbys lack. Absent when nobody can tell.
                  type: integer
                  minimum: 0
                  format: int64
                sync:
                  description: Its VMs’ syncs together, while any runs.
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
                  required:
                    - totalBytes
                    - remainingBytes
                    - percent
                virtualMachines:
                  description: Each member.
                  type: array
                  items:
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
                      rpoSeconds:
                        description: The time since `unpairedSince`, or 0.
                        type: integer
                        minimum: 0
                        format: int64
                    required:
                      - name
                      - namespace
                      - health
                      - disks
