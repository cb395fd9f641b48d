# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: planruns.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: PlanRun
    listKind: PlanRunList
    plural: planruns
    singular: planrun
    shortNames:
      - prun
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
        - name: Plan
          type: string
          jsonPath: .spec.planRef.name
        - name: Type
          type: string
          jsonPath: .spec.type
        - name: Target
          type: string
          jsonPath: .status.targetCluster
        - name: Groups Up
          type: string
          jsonPath: .status.progress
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
          description: Fails over or drills several groups, once, in the order of their dependencies.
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
                type:
                  type: string
                  enum:
                    - planned
                    - unplanned
                    - drill
                  description: A planned failover, an unplanned failover or a drill.
                planRef:
                  description: The plan to run. Give this, `groups` or `allGroups`.
                  type: object
                  properties:
                    name:
                      type: string
                      minLength: 1
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      description: The RecoveryPlan’s name.
                  required:
                    - name
                groups:
                  description: The groups to run, with no plan.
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
                allGroups:
                  description: Runs every group with a protected VM at the site that is not `targetCluster`, in no order.
                  type: boolean
                targetCluster:
                  description: Where the groups should run, by clusterID or name. A drill finds it if they are at one site.
                  type: string
                  minLength: 1
                  maxLength: 63
                acceptDataLossFor:
                  description: The groups that an unplanned run may move to a copy that lacks acknowledged writes.
                  maxItems: 200
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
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
                timeout:
                  description: How long each group’s drill gets to reach a result, as a Go duration. 30m if left out.
                  type: string
                  maxLength: 32
                  pattern: ^(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|ms|s|m|h))+)$
                cleanupPolicy:
                  description: Manual keeps a drill’s copies until this is edited or the run is deleted.
                  type: string
                  enum:
                    - Manual
                    - Automatic
                abort:
                  default: false
                  x-kubernetes-validations:
                    - rule: self || !oldSelf
                      message: An abort cannot be taken back. Create a new request.
                  description: Starts no further group, and undoes each that is before its own point of no return.
                  type: boolean
              required:
                - type
              x-kubernetes-validations:
                - rule: has(self.type) == has(oldSelf.type) && (!has(self.type) || self.type == oldSelf.type)
                  message: type cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .type
                - rule: has(self.planRef) == has(oldSelf.planRef) && (!has(self.planRef) || self.planRef == oldSelf.planRef)
                  message: planRef cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .planRef
                - rule: has(self.groups) == has(oldSelf.groups) && (!has(self.groups) || self.groups == oldSelf.groups)
                  message: groups cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .groups
                - rule: has(self.allGroups) == has(oldSelf.allGroups) && (!has(self.allGroups) || self.allGroups == oldSelf.allGroups)
                  message: allGroups cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .allGroups
                - rule: has(self.targetCluster) == has(oldSelf.targetCluster) && (!has(self.targetCluster) || self.targetCluster == oldSelf.targetCluster)
                  message: targetCluster cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .targetCluster
                - rule: has(self.acceptDataLossFor) == has(oldSelf.acceptDataLossFor) && (!has(self.acceptDataLossFor) || self.acceptDataLossFor == oldSelf.acceptDataLossFor)
                  message: acceptDataLossFor cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .acceptDataLossFor
                - rule: has(self.ignoreChecks) == has(oldSelf.ignoreChecks) && (!has(self.ignoreChecks) || self.ignoreChecks == oldSelf.ignoreChecks)
                  message: ignoreChecks cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .ignoreChecks
                - rule: has(self.batchBootTimeoutSeconds) == has(oldSelf.batchBootTimeoutSeconds) && (!has(self.batchBootTimeoutSeconds) || self.batchBootTimeoutSeconds == oldSelf.batchBootTimeoutSeconds)
                  message: batchBootTimeoutSeconds cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .batchBootTimeoutSeconds
                - rule: has(self.drainTimeoutSeconds) == has(oldSelf.drainTimeoutSeconds) && (!has(self.drainTimeoutSeconds) || self.drainTimeoutSeconds == oldSelf.drainTimeoutSeconds)
                  message: drainTimeoutSeconds cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .drainTimeoutSeconds
                - rule: has(self.timeout) == has(oldSelf.timeout) && (!has(self.timeout) || self.timeout == oldSelf.timeout)
                  message: timeout cannot be changed. Set abort to true and create a new PlanRun.
                  fieldPath: .timeout
                - rule: "[has(self.planRef), has(self.groups), has(self.allGroups) && self.allGroups].exists_one(given, given)"
                  message: Say what to run with exactly one of planRef, groups and allGroups.
                - rule: has(self.targetCluster) || (self.type == 'drill' && !(has(self.allGroups) && self.allGroups))
                  message: Set targetCluster to the site where the groups should run.
                  fieldPath: .targetCluster
                - rule: "!has(self.acceptDataLossFor) || size(self.acceptDataLossFor) == 0 || self.type == 'unplanned'"
                  message: Only an unplanned run can lose data. Remove acceptDataLossFor, or set type to unplanned.
                  fieldPath: .acceptDataLossFor
                - rule: "!has(self.ignoreChecks) || self.type != 'drill'"
                  message: ignoreChecks is for a failover, not a drill. Remove it.
                  fieldPath: .ignoreChecks
                - rule: "!has(self.batchBootTimeoutSeconds) || self.type != 'drill'"
                  message: batchBootTimeoutSeconds is for a failover, not a drill. Remove it.
                  fieldPath: .batchBootTimeoutSeconds
                - rule: "!has(self.drainTimeoutSeconds) || self.type != 'drill'"
                  message: drainTimeoutSeconds is for a failover, not a drill. Remove it.
                  fieldPath: .drainTimeoutSeconds
                - rule: "!has(self.timeout) || self.type == 'drill'"
                  message: timeout is for a drill, not a failover. Remove it.
                  fieldPath: .timeout
                - rule: "!has(self.cleanupPolicy) || self.type == 'drill'"
                  message: cleanupPolicy is for a drill, not a failover. Remove it.
                  fieldPath: .cleanupPolicy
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
                  description: Completed only when every group is up.
                  type: string
                  enum:
                    - Pending
                    - InProgress
                    - Completed
                    - Failed
                    - Aborted
                sourceCluster:
                  description: The site that the groups leave, or that a drill copies.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                targetCluster:
                  description: The site where they, or their copies, start.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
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
                groups:
                  description: What it runs, by stage, as fixed when it started.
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
                      stage:
                        type: integer
                        minimum: 1
                        description: 1 for a group that depends on none, else one more than its latest dependency’s.
                        format: int64
                      state:
                        type: string
                        enum:
                          - Waiting
                          - Running
                          - Completed
                          - AlreadyThere
                          - Failed
                          - HeldBack
                          - Aborted
                        description: "Only Completed and AlreadyThere let its dependants go. HeldBack: a dependency is not up."
                      reason:
                        description: Why it ended so, as one CamelCase word, such as WouldLoseData.
                        type: string
                      message:
                        description: What it is waiting for, or how it ended.
                        type: string
                      operation:
                        description: The operation that was made for it, which may have been deleted since.
                        type: object
                        properties:
                          kind:
                            type: string
                            enum:
                              - FailoverRequest
                              - TestFailover
                            description: Its kind.
                          name:
                            type: string
                            description: Its name.
                        required:
                          - kind
                          - name
                      startedAt:
                        description: When its turn came.
                        type: string
                        format: date-time
                      committedAt:
                        description: When its failover passed the point of no return.
                        type: string
                        format: date-time
                      completedAt:
                        description: When it ended.
                        type: string
                        format: date-time
                      steps:
                        description: Its operation’s steps so far.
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
                      vmCount:
                        type: integer
                        minimum: 0
                        description: How many VMs it has.
                        format: int64
                      vmsUp:
                        description: How many of them, or of their copies, have come up.
                        type: integer
                        minimum: 0
                        format: int64
                      recoveryTimeSeconds:
                        description: From the run’s start until its last VM was ready.
                        type: number
                      recoveryTimeTargetSeconds:
                        description: The group’s target, as it stood at the start.
                        type: integer
                        minimum: 0
                        format: int64
                      dataLost:
                        description: Whether any VM moved to a copy that may lack writes.
                        type: boolean
                      snapshotAt:
                        description: The moment that its copies’ disks show.
                        type: string
                        format: date-time
                      writePauseSeconds:
                        description: The longest that its drill held a VM’s writes.
                        type: number
                      evidence:
                        description: The weakest evidence that any of its copies passed on.
                        type: string
                        enum:
                          - GuestAgent
                          - ReadinessProbe
                          - Started
                      checks:
                        description: Its readiness checks. Set when it ends.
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
                      hooks:
                        description: Each run of a hook. Set when it ends.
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
                      vmStatuses:
                        description: Each VM’s result. Set when it ends.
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
                              type: integer
                              minimum: 1
                              description: Its boot batch.
                              format: int64
                            state:
                              type: string
                              description: As in the group’s operation.
                            message:
                              description: Why it failed.
                              type: string
                            stoppedAt:
                              description: When it was seen stopped at the source.
                              type: string
                              format: date-time
                            startedAt:
                              description: When it, or its copy, was told to start.
                              type: string
                              format: date-time
                            readyAt:
                              description: When that was seen ready.
                              type: string
                              format: date-time
                            dataLost:
                              description: Whether it moved to a copy that may lack acknowledged writes.
                              type: boolean
                            dataLostSince:
                              description: Writes after this time may be missing.
                              type: string
                              format: date-time
                            evidence:
                              description: What showed that its copy came up.
                              type: string
                              enum:
                                - GuestAgent
                                - ReadinessProbe
                                - Started
                          required:
                            - name
                            - namespace
                            - bootBatch
                            - state
                      vmsOmitted:
                        description: How many VMs are left out of `vmStatuses` for lack of room.
                        type: integer
                        minimum: 0
                        format: int64
                      abridged:
                        description: True if details were left out for lack of room.
                        type: boolean
                    required:
                      - name
                      - stage
                      - state
                      - vmCount
                progress:
                  description: Groups that are up, out of all, such as `3/5`.
                  type: string
                recoveryTimeSeconds:
                  description: From the start until the last VM was ready.
                  type: number
                dataLost:
                  description: Whether any group moved to a copy that may lack writes.
                  type: boolean
                testNamespace:
                  description: Where all of a drill’s copies run.
                  type: string
                inspection:
                  description: "While the copies are kept: how to reach and to remove them."
                  type: string
                cleanupMessage:
                  description: What a drill’s clean-up is waiting for.
                  type: string
                cleanedAt:
                  description: When the last thing that a drill made was gone.
                  type: string
                  format: date-time
