# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: failoverrequests.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: FailoverRequest
    listKind: FailoverRequestList
    plural: failoverrequests
    singular: failoverrequest
    shortNames:
      - fr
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
        - name: Group
          type: string
          jsonPath: .spec.protectionGroupRef.name
        - name: Type
          type: string
          jsonPath: .spec.failoverType
        - name: Target
          type: string
          jsonPath: .spec.targetCluster
        - name: Step
          type: string
          jsonPath: .status.step.state
        - name: Seconds
          type: number
          jsonPath: .status.recoveryTimeSeconds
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
          description: Moves a group to the other site, once. A failback is a failover in the other direction.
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
                failoverType:
                  type: string
                  enum:
                    - planned
                    - unplanned
                  description: A planned failover stops the VMs at the source first. An unplanned one never waits on it.
                targetCluster:
                  type: string
                  minLength: 1
                  maxLength: 63
                  description: Where the group should run, by clusterID or name.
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
                batchBootTimeoutSeconds:
                  description: How long each boot batch gets to become ready.
                  type: integer
                  minimum: 1
                  maximum: 86400
                drainTimeoutSeconds:
                  description: How long the source’s VMs get to stop.
                  type: integer
                  minimum: 1
                  maximum: 86400
                acceptDataLoss:
                  default: false
                  description: Lets an unplanned failover use a copy that may lack acknowledged writes.
                  type: boolean
                ignoreChecks:
                  description: Failing checks to go on despite. Never a data-safety check.
                  maxItems: 16
                  type: array
                  items:
                    type: string
                    maxLength: 64
                  x-kubernetes-validations:
                    - rule: self.all(name, name in ['StandbyCurrent', 'VMsUnlocked', 'NetworksMapped', 'TargetCapacity'])
                      message: Only StandbyCurrent, VMsUnlocked, NetworksMapped, TargetCapacity can be ignored; a data-safety check never can. Remove the others.
                abort:
                  default: false
                  x-kubernetes-validations:
                    - rule: self || !oldSelf
                      message: An abort cannot be taken back. Create a new request.
                  description: Undoes the operation. Refused after its point of no return.
                  type: boolean
              required:
                - failoverType
                - targetCluster
                - protectionGroupRef
              x-kubernetes-validations:
                - rule: has(self.failoverType) == has(oldSelf.failoverType) && (!has(self.failoverType) || self.failoverType == oldSelf.failoverType)
                  message: failoverType cannot be changed. Set abort to true and create a new FailoverRequest.
                  fieldPath: .failoverType
                - rule: has(self.targetCluster) == has(oldSelf.targetCluster) && (!has(self.targetCluster) || self.targetCluster == oldSelf.targetCluster)
                  message: targetCluster cannot be changed. Set abort to true and create a new FailoverRequest.
                  fieldPath: .targetCluster
                - rule: has(self.protectionGroupRef) == has(oldSelf.protectionGroupRef) && (!has(self.protectionGroupRef) || self.protectionGroupRef == oldSelf.protectionGroupRef)
                  message: protectionGroupRef cannot be changed. Set abort to true and create a new FailoverRequest.
                  fieldPath: .protectionGroupRef
                - rule: has(self.batchBootTimeoutSeconds) == has(oldSelf.batchBootTimeoutSeconds) && (!has(self.batchBootTimeoutSeconds) || self.batchBootTimeoutSeconds == oldSelf.batchBootTimeoutSeconds)
                  message: batchBootTimeoutSeconds cannot be changed. Set abort to true and create a new FailoverRequest.
                  fieldPath: .batchBootTimeoutSeconds
                - rule: has(self.drainTimeoutSeconds) == has(oldSelf.drainTimeoutSeconds) && (!has(self.drainTimeoutSeconds) || self.drainTimeoutSeconds == oldSelf.drainTimeoutSeconds)
                  message: drainTimeoutSeconds cannot be changed. Set abort to true and create a new FailoverRequest.
                  fieldPath: .drainTimeoutSeconds
                - rule: has(self.acceptDataLoss) == has(oldSelf.acceptDataLoss) && (!has(self.acceptDataLoss) || self.acceptDataLoss == oldSelf.acceptDataLoss)
                  message: acceptDataLoss cannot be changed. Set abort to true and create a new FailoverRequest.
                  fieldPath: .acceptDataLoss
                - rule: has(self.ignoreChecks) == has(oldSelf.ignoreChecks) && (!has(self.ignoreChecks) || self.ignoreChecks == oldSelf.ignoreChecks)
                  message: ignoreChecks cannot be changed. Set abort to true and create a new FailoverRequest.
                  fieldPath: .ignoreChecks
                - rule: "!self.acceptDataLoss || self.failoverType == 'unplanned'"
                  message: A planned failover never loses data. Remove acceptDataLoss, or set failoverType to unplanned.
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
                hooks:
                  description: Each run of a hook, in order. Absent with no hooks.
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        description: The Hook, which may have been changed or deleted since.
                      point:
                        type: string
                        enum:
                          - BeforeSourceStop
                          - BeforeBootBatch
                          - AfterBootBatch
                          - VerifyDrill
                          - AfterCompletion
                        description: When it runs.
                      bootBatch:
                        description: The batch that it runs before or after.
                        type: integer
                        minimum: 1
                        maximum: 1000
                      site:
                        type: string
                        enum:
                          - Source
                          - Target
                          - Quorum
                        description: Where it runs.
                      cluster:
                        type: string
                        enum:
                          - cluster1
                          - cluster2
                          - quorum
                        description: Which cluster that is.
                      onFailure:
                        type: string
                        enum:
                          - Fail
                          - Continue
                        description: What its failure does to the operation.
                      timeoutSeconds:
                        type: number
                        description: How long it gets.
                      state:
                        type: string
                        enum:
                          - Pending
                          - Running
                          - Succeeded
                          - Failed
                          - Skipped
                          - Cancelled
                        description: Skipped is passed over, as at a lost site. Cancelled was ended while it ran.
                      reason:
                        description: Why it did not succeed, as one CamelCase word, such as ExitCode, TimedOut or SiteLost.
                        type: string
                      message:
                        description: What it is waiting for, or how it ended.
                        type: string
                      author:
                        description: The user whose rights it ran with.
                        type: string
                      image:
                        description: The image that it ran.
                        type: string
                      job:
                        description: Its Job, which is deleted once the result is stored.
                        type: object
                        properties:
                          namespace:
                            type: string
                            description: The Job’s namespace.
                          name:
                            type: string
                            description: Its name.
                          uid:
                            type: string
                            description: Its uid. No other Job is ever started for this entry.
                        required:
                          - namespace
                          - name
                          - uid
                      startedAt:
                        description: When its turn came.
                        type: string
                        format: date-time
                      completedAt:
                        description: When it was seen to end.
                        type: string
                        format: date-time
                      exitCode:
                        description: Its container’s exit code.
                        type: integer
                        minimum: -2147483648
                        maximum: 2147483647
                      log:
                        description: "Its last lines of output: 2 KiB at most."
                        type: array
                        items:
                          type: string
                    required:
                      - name
                      - point
                      - site
                      - cluster
                      - onFailure
                      - timeoutSeconds
                      - state
                recoveryTimeTargetSeconds:
                  description: The group’s target, as it stood at the start.
                  type: integer
                  minimum: 0
                  format: int64
                clusterNames:
                  description: What the sites were called at the start.
                  type: object
                  properties:
                    cluster1:
                      type: string
                      description: The name of cluster1.
                    cluster2:
                      type: string
                      description: The name of cluster2.
                  required:
                    - cluster1
                    - cluster2
                phase:
                  description: Completed only when every VM that was running runs at the target.
                  type: string
                  enum:
                    - Pending
                    - InProgress
                    - Completed
                    - Failed
                    - Aborted
                sourceCluster:
                  description: The site that the group leaves.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                targetCluster:
                  description: The site that it moves to.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                checks:
                  description: The readiness checks, as they stood when it was checked.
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
                vmStatuses:
                  description: Each VM’s progress.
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
                      state:
                        type: string
                        enum:
                          - Pending
                          - Stopping
                          - Stopped
                          - Promoting
                          - Promoted
                          - Starting
                          - Running
                          - "Off"
                          - Failed
                          - NotRecovered
                          - RolledBack
                        description: It ends Running, or Off for a VM that was off. NotRecovered has no usable copy at the target.
                      message:
                        description: What it is waiting for, or why it failed.
                        type: string
                      stoppedAt:
                        description: When it was seen stopped at the source.
                        type: string
                        format: date-time
                      startedAt:
                        description: When it was told to start at the target.
                        type: string
                        format: date-time
                      readyAt:
                        description: When it was seen ready there.
                        type: string
                        format: date-time
                      dataLost:
                        description: Whether it moved to a copy that may lack acknowledged writes.
                        type: boolean
                      dataLostSince:
                        description: Writes after this time may be missing. Absent when the time is unknown.
                        type: string
                        format: date-time
                    required:
                      - name
                      - namespace
                      - state
                recoveryTimeSeconds:
                  description: From the start until the last VM was ready.
                  type: number
                dataLost:
                  description: Whether any VM moved to a copy that may lack acknowledged writes.
                  type: boolean
