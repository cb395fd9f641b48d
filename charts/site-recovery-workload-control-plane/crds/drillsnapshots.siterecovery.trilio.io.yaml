# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: drillsnapshots.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Cluster
  names:
    kind: DrillSnapshot
    listKind: DrillSnapshotList
    plural: drillsnapshots
    singular: drillsnapshot
    categories:
      - siterecovery
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Hold Limit Ms
          type: integer
          jsonPath: .spec.holdLimitMs
        - name: Removing
          type: boolean
          jsonPath: .spec.remove
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: The snapshots of one drill, all of one moment. It is named after the drill’s group.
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
                holdLimitMs:
                  type: integer
                  minimum: 1
                  maximum: 8000
                  description: How long a node may keep its gates closed.
                replicas:
                  maxItems: 500
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        description: The VM.
                      namespace:
                        type: string
                        minLength: 1
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        description: Its namespace.
                      resourceName:
                        type: string
                        maxLength: 19
                        description: Its DRBD resource.
                      nodeName:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        description: The node that holds it.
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
                        description: The thin pool of its LVs.
                      pairing:
                        type: string
                        maxLength: 64
                        description: Changes if the witness lets the active site write alone.
                      volumes:
                        maxItems: 256
                        type: array
                        items:
                          type: object
                          properties:
                            number:
                              type: integer
                              minimum: 0
                              description: The DRBD volume number.
                              format: int64
                            snapshotName:
                              type: string
                              minLength: 1
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              description: The name of its thin snapshot or VolumeSnapshot.
                            claim:
                              description: Its backing, unless that is a thin LV.
                              type: object
                              properties:
                                name:
                                  type: string
                                  minLength: 1
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  description: The PVC, in the VM’s namespace.
                                snapshotClassName:
                                  type: string
                                  minLength: 1
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  description: The VolumeSnapshotClass that serves it.
                              required:
                                - name
                                - snapshotClassName
                          required:
                            - number
                            - snapshotName
                        description: Each volume.
                    required:
                      - name
                      - namespace
                      - resourceName
                      - nodeName
                      - storage
                      - pairing
                      - volumes
                  description: What is snapshotted together.
                remove:
                  description: Tells the nodes to open their gates and remove the snapshots.
                  type: boolean
              required:
                - holdLimitMs
                - replicas
              x-kubernetes-validations:
                - rule: has(self.holdLimitMs) == has(oldSelf.holdLimitMs) && (!has(self.holdLimitMs) || self.holdLimitMs == oldSelf.holdLimitMs)
                  message: holdLimitMs cannot be changed. Create a new TestFailover.
                  fieldPath: .holdLimitMs
            status:
              description: What Site Recovery has observed.
              type: object
              properties:
                nodes:
                  description: What each node’s agent reports.
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      state:
                        type: string
                        enum:
                          - Ready
                          - Holding
                          - Taken
                          - Failed
                          - Removed
                        description: Gates close once every node is Ready, and snapshots are taken once every node is Holding.
                      reason:
                        description: Why it failed, as one CamelCase word.
                        type: string
                      message:
                        description: Why it failed, or what keeps it from removing its snapshots.
                        type: string
                      heldAt:
                        description: When its gates had closed, by the node’s clock.
                        type: string
                        format: date-time
                      heldSeconds:
                        description: For how long they were closed.
                        type: number
                    required:
                      - state
