# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: protectiongroups.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: ProtectionGroup
    listKind: ProtectionGroupList
    plural: protectiongroups
    singular: protectiongroup
    shortNames:
      - pg
    categories:
      - siterecovery
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Active
          type: string
          jsonPath: .status.activeCluster
        - name: VMs
          type: integer
          jsonPath: .status.memberCount
        - name: Protected
          type: string
          jsonPath: .status.conditions[?(@.type=="Protected")].status
        - name: Failover Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="FailoverReady")].status
        - name: Running
          type: string
          jsonPath: .status.conditions[?(@.type=="Running")].status
        - name: Operation
          type: string
          jsonPath: .status.activeOperationRef.name
        - name: Last Drill
          type: date
          jsonPath: .status.lastSuccessfulDrill.completedAt
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: VMs that fail over together, in boot order. Its conditions are Protected, FailoverReady and Running.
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
                virtualMachines:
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
                        description: The VirtualMachine’s name.
                      namespace:
                        type: string
                        minLength: 1
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        description: Its namespace on the workload clusters.
                      bootBatch:
                        default: 1
                        description: Lower batches start first and stop last.
                        type: integer
                        minimum: 1
                        maximum: 1000
                      readyWhen:
                        default: Ready
                        description: "What the next batch waits for: the VM’s Ready condition, or its guest agent."
                        type: string
                        enum:
                          - Ready
                          - GuestAgent
                    required:
                      - name
                      - namespace
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - namespace
                    - name
                  description: The members. A VM is in one group at most, and listing it does not protect it.
                recoveryTimeTargetSeconds:
                  description: The recovery time that reports measure its failovers and drills against. It stops nothing.
                  type: integer
                  minimum: 1
                  maximum: 604800
              required:
                - virtualMachines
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
                activeCluster:
                  description: Where the group is. Absent while its members are split.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                activeOperationRef:
                  description: The one operation that may act on the group now.
                  type: object
                  properties:
                    kind:
                      type: string
                      description: The operation’s kind.
                    name:
                      type: string
                      description: Its name.
                    uid:
                      type: string
                      description: Its uid.
                  required:
                    - kind
                    - name
                    - uid
                memberCount:
                  description: How many VMs the group lists.
                  type: integer
                  minimum: 0
                  format: int64
                members:
                  description: Each VM’s state.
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
                      phase:
                        description: Its ProtectionRequest’s phase. Absent when it has none.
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
                      activeCluster:
                        description: The site that it belongs to now.
                        type: string
                        enum:
                          - cluster1
                          - cluster2
                      paired:
                        type: boolean
                        description: Whether the other site holds every acknowledged write.
                      power:
                        type: string
                        enum:
                          - Running
                          - Starting
                          - Stopping
                          - Stopped
                          - Unknown
                        description: Its state at that site.
                    required:
                      - name
                      - namespace
                      - paired
                      - power
                checks:
                  description: Readiness to fail over to the other site.
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        enum:
                          - MembersProtected
                          - CopiesPaired
                          - TargetReachable
                          - TargetDisksUsable
                          - SourceReachable
                          - StandbyCurrent
                          - VMsUnlocked
                          - NetworksMapped
                          - TargetCapacity
                          - ResyncSnapshots
                        description: The check.
                      result:
                        type: string
                        enum:
                          - pass
                          - warn
                          - fail
                        description: Only `fail` stops a failover.
                      reason:
                        type: string
                        description: What was found.
                      remedy:
                        description: What to do about it.
                        type: string
                    required:
                      - name
                      - result
                      - reason
                lastSuccessfulDrill:
                  description: The newest drill of this group that succeeded.
                  type: object
                  properties:
                    name:
                      type: string
                      description: The TestFailover, which may have been deleted since.
                    completedAt:
                      type: string
                      format: date-time
                      description: When it reached its result.
                    bootTimeSeconds:
                      description: How long its copies took to come up.
                      type: number
                    evidence:
                      description: The weakest evidence that any copy passed on.
                      type: string
                      enum:
                        - GuestAgent
                        - ReadinessProbe
                        - Started
                  required:
                    - name
                    - completedAt
