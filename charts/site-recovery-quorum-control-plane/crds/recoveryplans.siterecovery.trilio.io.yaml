# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: recoveryplans.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: RecoveryPlan
    listKind: RecoveryPlanList
    plural: recoveryplans
    singular: recoveryplan
    shortNames:
      - rplan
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
        - name: Groups
          type: integer
          jsonPath: .status.groupCount
        - name: VMs
          type: integer
          jsonPath: .status.vmCount
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Last Drill
          type: date
          jsonPath: .status.lastSuccessfulDrill.completedAt
        - name: Message
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].message
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: Groups that are recovered together, and which needs which. A PlanRun runs it.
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
                description:
                  description: What it is for, for whoever has to run it.
                  type: string
                  maxLength: 1024
                groups:
                  minItems: 1
                  maxItems: 200
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        description: The ProtectionGroup’s name.
                      dependsOn:
                        description: The groups of this list that must be up before it starts.
                        maxItems: 200
                        type: array
                        items:
                          type: string
                          minLength: 1
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        x-kubernetes-list-type: set
                    required:
                      - name
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - name
                  description: The groups. A group may be in several plans.
              required:
                - groups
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
                  description: Where its groups are. Absent unless all are at one site.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                groupCount:
                  description: How many groups it lists.
                  type: integer
                  minimum: 0
                  format: int64
                vmCount:
                  description: How many VMs they list.
                  type: integer
                  minimum: 0
                  format: int64
                groups:
                  description: Each group’s readiness, by stage.
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        description: The group.
                      stage:
                        type: integer
                        minimum: 1
                        description: 1 for a group that depends on none, else one more than its latest dependency’s.
                        format: int64
                      readiness:
                        type: string
                        enum:
                          - pass
                          - warn
                          - fail
                          - missing
                        description: The worst of its checks, or `missing` if the group has been deleted.
                      checks:
                        description: Its checks that do not pass.
                        type: array
                        items:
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
                      activeCluster:
                        description: Where it is. Absent while its members are split.
                        type: string
                        enum:
                          - cluster1
                          - cluster2
                      vmCount:
                        type: integer
                        minimum: 0
                        description: How many VMs it lists.
                        format: int64
                    required:
                      - name
                      - stage
                      - readiness
                      - vmCount
                checks:
                  description: Each check’s worst result in any group.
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
                  description: The newest drill of this plan that succeeded.
                  type: object
                  properties:
                    name:
                      type: string
                      description: The PlanRun, which may have been deleted since.
                    completedAt:
                      type: string
                      format: date-time
                      description: When it reached its result.
                    recoveryTimeSeconds:
                      description: How long all its copies took to come up.
                      type: number
                  required:
                    - name
                    - completedAt
