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
                encryption:
                  description: The node’s WireGuard tunnels.
                  type: object
                  properties:
                    keys:
                      maxItems: 2
                      type: array
                      items:
                        type: object
                        properties:
                          generation:
                            type: integer
                            minimum: 0
                            description: Rises with each rotation. Even ones use UDP port 9782, and odd ones 9783.
                            format: int64
                          publicKey:
                            type: string
                            maxLength: 44
                            pattern: ^[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=$
                            description: The public half. The private half never leaves the node.
                          createdAt:
                            type: string
                            format: date-time
                            description: When the node made it.
                          sendsTo:
                            description: The lowest generation of the peers’ keys that the node sends to through this tunnel, if any.
                            type: integer
                            minimum: 0
                            format: int64
                        required:
                          - generation
                          - publicKey
                          - createdAt
                      description: One, or two during a rotation.
                    failure:
                      description: Why the node cannot make its tunnel.
                      type: string
                    zones:
                      type: array
                      items:
                        type: object
                        properties:
                          namespace:
                            type: string
                            description: The zone’s namespace.
                          mode:
                            type: string
                            enum:
                              - Required
                              - Preferred
                              - Disabled
                            description: "Required: nothing is sent in the clear. Preferred: a peer is, until its tunnel has worked."
                          provedPeers:
                            type: integer
                            minimum: 0
                            description: Peers that a tunnel has been seen to reach.
                            format: int64
                          clearPeers:
                            type: integer
                            minimum: 0
                            description: Peers that this node replicates with in the clear.
                            format: int64
                          problems:
                            description: The first few, those of peers with replicas first.
                            type: array
                            items:
                              type: object
                              properties:
                                address:
                                  type: string
                                  description: The peer’s replication address.
                                node:
                                  description: Its name.
                                  type: string
                                port:
                                  description: The port that was tried.
                                  type: integer
                                  minimum: 0
                                  format: int64
                                reason:
                                  type: string
                                  enum:
                                    - NoKey
                                    - NoAnswer
                                    - LargePacketsLost
                                    - PortRangeClosed
                                    - Bypassed
                                    - ClearPathClosed
                                  description: What is wrong. The zone’s conditions say how to fix it.
                              required:
                                - address
                                - reason
                        required:
                          - namespace
                          - mode
                          - provedPeers
                          - clearPeers
                      description: Each zone that this cluster is a site of.
                  required:
                    - keys
                    - zones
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
