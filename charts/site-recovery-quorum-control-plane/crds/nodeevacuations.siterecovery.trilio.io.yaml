# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: nodeevacuations.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: NodeEvacuation
    listKind: NodeEvacuationList
    plural: nodeevacuations
    singular: nodeevacuation
    shortNames:
      - evac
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
        - name: Cluster
          type: string
          jsonPath: .spec.cluster
        - name: Node
          type: string
          jsonPath: .spec.nodeName
        - name: Step
          type: string
          jsonPath: .status.step.state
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
          description: Fails over, in a planned way, every group that has an active VM on a node, so that a drain of that node stops none of them.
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
                cluster:
                  type: string
                  minLength: 1
                  maxLength: 63
                  description: The node’s cluster, by clusterID or name.
                nodeName:
                  type: string
                  minLength: 1
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                  description: The node.
                leaveUngrouped:
                  default: false
                  description: Only a group can fail over. True leaves the protected VMs that are in none on the node; false fails if there are any, before anything moves.
                  type: boolean
                batchBootTimeoutSeconds:
                  description: Passed to each FailoverRequest.
                  type: integer
                  minimum: 1
                  maximum: 86400
                drainTimeoutSeconds:
                  description: Passed to each FailoverRequest.
                  type: integer
                  minimum: 1
                  maximum: 86400
                abort:
                  default: false
                  x-kubernetes-validations:
                    - rule: self || !oldSelf
                      message: An abort cannot be taken back. Create a new request.
                  description: Aborts the failovers that can still be undone. A group that has moved stays.
                  type: boolean
              required:
                - cluster
                - nodeName
              x-kubernetes-validations:
                - rule: has(self.cluster) == has(oldSelf.cluster) && (!has(self.cluster) || self.cluster == oldSelf.cluster)
                  message: cluster cannot be changed. Set abort to true and create a new NodeEvacuation.
                  fieldPath: .cluster
                - rule: has(self.nodeName) == has(oldSelf.nodeName) && (!has(self.nodeName) || self.nodeName == oldSelf.nodeName)
                  message: nodeName cannot be changed. Set abort to true and create a new NodeEvacuation.
                  fieldPath: .nodeName
                - rule: has(self.leaveUngrouped) == has(oldSelf.leaveUngrouped) && (!has(self.leaveUngrouped) || self.leaveUngrouped == oldSelf.leaveUngrouped)
                  message: leaveUngrouped cannot be changed. Set abort to true and create a new NodeEvacuation.
                  fieldPath: .leaveUngrouped
                - rule: has(self.batchBootTimeoutSeconds) == has(oldSelf.batchBootTimeoutSeconds) && (!has(self.batchBootTimeoutSeconds) || self.batchBootTimeoutSeconds == oldSelf.batchBootTimeoutSeconds)
                  message: batchBootTimeoutSeconds cannot be changed. Set abort to true and create a new NodeEvacuation.
                  fieldPath: .batchBootTimeoutSeconds
                - rule: has(self.drainTimeoutSeconds) == has(oldSelf.drainTimeoutSeconds) && (!has(self.drainTimeoutSeconds) || self.drainTimeoutSeconds == oldSelf.drainTimeoutSeconds)
                  message: drainTimeoutSeconds cannot be changed. Set abort to true and create a new NodeEvacuation.
                  fieldPath: .drainTimeoutSeconds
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
                  description: Completed once no group has an active VM on the node.
                  type: string
                  enum:
                    - Pending
                    - InProgress
                    - Completed
                    - Failed
                    - Aborted
                cluster:
                  description: The node’s site.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                targetCluster:
                  description: The site that the groups move to.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                groups:
                  description: Each group that had an active VM on the node.
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        description: The ProtectionGroup.
                      failoverRequest:
                        description: The FailoverRequest that moves it, once that is made.
                        type: string
                      state:
                        type: string
                        enum:
                          - Pending
                          - InProgress
                          - Completed
                          - Failed
                          - Aborted
                        description: That request’s phase.
                      message:
                        description: What it is waiting for, or how it ended.
                        type: string
                      recoveryTimeSeconds:
                        description: From its start until its last VM was ready.
                        type: number
                    required:
                      - name
                      - state
                ungrouped:
                  description: The node’s active VMs that are in no group, and stay.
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
                    required:
                      - name
                      - namespace
