# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: drbdnodes.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Cluster
  names:
    kind: DRBDNode
    listKind: DRBDNodeList
    plural: drbdnodes
    singular: drbdnode
    categories:
      - siterecovery
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: DRBD
          type: string
          jsonPath: .status.drbdVersion
        - name: Address
          type: string
          jsonPath: .status.address
        - name: Drain
          type: string
          jsonPath: .status.drain.state
        - name: Message
          type: string
          jsonPath: .status.drain.message
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: What the node of the same name offers. Its Ready condition says what it lacks.
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: What is asked for.
              default: {}
              type: object
              properties: {}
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
                drbdVersion:
                  description: The loaded kernel module’s version.
                  type: string
                address:
                  description: The replication address for zones that set no replicationCIDR.
                  type: string
                addresses:
                  description: Every address of the node, for those that do.
                  type: array
                  items:
                    type: string
                pools:
                  description: The node’s LVM thin pools.
                  type: array
                  items:
                    type: object
                    properties:
                      volumeGroup:
                        type: string
                        description: The volume group.
                      thinPool:
                        type: string
                        description: The thin pool.
                      sizeBytes:
                        type: integer
                        minimum: 0
                        description: Its size.
                        format: int64
                      usedBytes:
                        type: integer
                        minimum: 0
                        description: How much of it holds data.
                        format: int64
                      metadataPercent:
                        description: How full its metadata is.
                        type: integer
                        minimum: 0
                        format: int64
                      chunkBytes:
                        description: How much it allocates, and zeroes, at a time.
                        type: integer
                        minimum: 0
                        format: int64
                      sectorBytes:
                        description: The logical sector size of its disks.
                        type: integer
                        minimum: 0
                        format: int64
                    required:
                      - volumeGroup
                      - thinPool
                      - sizeBytes
                      - usedBytes
                minorsInUse:
                  description: DRBD minors in the kernel that no DRBDResource accounts for.
                  type: array
                  items:
                    type: integer
                    minimum: 0
                    format: int64
                drain:
                  description: Set by the workload manager from a drain until the uncordon.
                  type: object
                  properties:
                    state:
                      type: string
                      enum:
                        - Draining
                        - Drained
                      description: Drained once every replica has let go of its disks.
                    message:
                      type: string
                      description: What the drain waits for, and what to do.
                  required:
                    - state
                    - message
                portsInUse:
                  description: The ports of those leftover resources.
                  type: array
                  items:
                    type: integer
                    minimum: 0
                    format: int64
