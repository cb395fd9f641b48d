# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: testfailovers.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: TestFailover
    listKind: TestFailoverList
    plural: testfailovers
    singular: testfailover
    shortNames:
      - tfo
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
        - name: Result
          type: string
          jsonPath: .status.result
        - name: Test Namespace
          type: string
          jsonPath: .status.testNamespace
        - name: Boot Seconds
          type: number
          jsonPath: .status.bootTimeSeconds
        - name: Evidence
          type: string
          jsonPath: .status.evidence
          priority: 1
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
          description: "A drill: boots isolated copies of a group at the standby site, while production runs on."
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
                cleanupPolicy:
                  default: Automatic
                  description: Manual keeps the copies for inspection until this is edited or the drill is deleted.
                  type: string
                  enum:
                    - Manual
                    - Automatic
                timeout:
                  default: 30m
                  description: How long the drill gets to reach a result, as a Go duration.
                  type: string
                  maxLength: 32
                  pattern: ^(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|ms|s|m|h))+)$
                abort:
                  default: false
                  x-kubernetes-validations:
                    - rule: self || !oldSelf
                      message: An abort cannot be taken back. Create a new request.
                  description: Undoes the operation. Refused after its point of no return.
                  type: boolean
              required:
                - protectionGroupRef
              x-kubernetes-validations:
                - rule: has(self.protectionGroupRef) == has(oldSelf.protectionGroupRef) && (!has(self.protectionGroupRef) || self.protectionGroupRef == oldSelf.protectionGroupRef)
                  message: protectionGroupRef cannot be changed. Create a new TestFailover.
                  fieldPath: .protectionGroupRef
                - rule: has(self.timeout) == has(oldSelf.timeout) && (!has(self.timeout) || self.timeout == oldSelf.timeout)
                  message: timeout cannot be changed. Create a new TestFailover.
                  fieldPath: .timeout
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
                  description: How far the drill has come. It stays Succeeded or Failed while the copies are kept.
                  type: string
                  enum:
                    - Queued
                    - PreparingEnvironment
                    - CreatingSnapshots
                    - CreatingVolumes
                    - CreatingVMs
                    - StartingVMs
                    - Verifying
                    - Succeeded
                    - Failed
                    - CleaningUp
                    - Cleaned
                result:
                  description: Set with `completedAt`. Outlives the clean-up, as `message` does.
                  type: string
                  enum:
                    - Succeeded
                    - Failed
                    - Aborted
                cluster:
                  description: The standby site, where the copies run.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                testNamespace:
                  description: Where the copies run, at the standby site.
                  type: string
                checks:
                  description: The checks that a drill needs, as they stood at its start.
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
                      copyName:
                        type: string
                        description: Its copy’s name in the test namespace.
                      state:
                        type: string
                        enum:
                          - Pending
                          - Snapshotted
                          - VolumesReady
                          - Created
                          - Starting
                          - Passed
                          - "Off"
                          - Failed
                        description: "It ends Passed or Failed, or Off for a VM that is off in production: its copy is not started."
                      message:
                        description: What it is waiting for, or why it failed.
                        type: string
                      evidence:
                        description: The strongest evidence that the VM offers, which its copy must give. Started proves no boot.
                        type: string
                        enum:
                          - GuestAgent
                          - ReadinessProbe
                          - Started
                      startedAt:
                        description: When its copy was told to start.
                        type: string
                        format: date-time
                      readyAt:
                        description: When its copy gave that evidence.
                        type: string
                        format: date-time
                      bootTimeSeconds:
                        description: From the one to the other.
                        type: number
                      changes:
                        description: How the copy differs from the VM, to keep it isolated.
                        type: array
                        items:
                          type: string
                      consoleCommand:
                        description: Opens the copy’s console, when run against the drill’s cluster. Set while the copy exists.
                        type: string
                    required:
                      - name
                      - namespace
                      - copyName
                      - state
                snapshotAt:
                  description: The moment that the copies’ disks show.
                  type: string
                  format: date-time
                isolationProvedAt:
                  description: When probe pods showed that the test namespace is cut off. No copy is made before.
                  type: string
                  format: date-time
                writePauseSeconds:
                  description: The longest that a VM’s writes were held for it.
                  type: number
                bootTimeSeconds:
                  description: From the first copy’s start until the last was ready.
                  type: number
                evidence:
                  description: The weakest evidence that any copy passed on.
                  type: string
                  enum:
                    - GuestAgent
                    - ReadinessProbe
                    - Started
                inspection:
                  description: "While the copies are kept: how to reach and to remove them."
                  type: string
                cleanupMessage:
                  description: What the clean-up is waiting for.
                  type: string
                cleanedAt:
                  description: When the last thing that the drill made was gone.
                  type: string
                  format: date-time
