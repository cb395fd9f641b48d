# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: drillschedules.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: DrillSchedule
    listKind: DrillScheduleList
    plural: drillschedules
    singular: drillschedule
    shortNames:
      - dsched
    categories:
      - siterecovery
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Schedule
          type: string
          jsonPath: .spec.schedule
        - name: Time Zone
          type: string
          jsonPath: .spec.timeZone
        - name: Group
          type: string
          jsonPath: .spec.protectionGroupRef.name
        - name: Plan
          type: string
          jsonPath: .spec.planRef.name
        - name: Suspend
          type: boolean
          jsonPath: .spec.suspend
        - name: Last Result
          type: string
          jsonPath: .status.lastResult
        - name: Next
          type: string
          jsonPath: .status.nextScheduleTime
        - name: Active
          type: string
          jsonPath: .status.active
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: Drills a group or a plan at set times. Its conditions are Ready, DrillFailed and Overdue.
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
                schedule:
                  type: string
                  minLength: 1
                  maxLength: 128
                  description: When, in cron’s five fields, such as `0 3 * * SUN`, or a name such as `@weekly`.
                timeZone:
                  default: UTC
                  description: The IANA time zone that `schedule` is read in, such as `Europe/Berlin`.
                  type: string
                  minLength: 1
                  maxLength: 64
                protectionGroupRef:
                  description: The group to drill. Give this or `planRef`.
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
                planRef:
                  description: The plan to drill.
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
                suspend:
                  default: false
                  description: Starts no drill. Times that pass are not made up for.
                  type: boolean
                startingDeadlineSeconds:
                  description: How late a drill may start. Without it, one drill makes up for any downtime.
                  type: integer
                  minimum: 10
                  maximum: 2678400
                historyLimit:
                  default: 10
                  description: How many finished drills are kept. The newest that succeeded is kept besides.
                  type: integer
                  minimum: 1
                  maximum: 100
                timeout:
                  default: 30m
                  description: How long each group’s drill gets to reach a result, as a Go duration.
                  type: string
                  maxLength: 32
                  pattern: ^(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|ms|s|m|h))+)$
              required:
                - schedule
              x-kubernetes-validations:
                - rule: has(self.protectionGroupRef) != has(self.planRef)
                  message: Say what to drill with exactly one of protectionGroupRef and planRef.
                - rule: has(self.protectionGroupRef) == has(oldSelf.protectionGroupRef) && (!has(self.protectionGroupRef) || self.protectionGroupRef == oldSelf.protectionGroupRef)
                  message: protectionGroupRef cannot be changed. Create another DrillSchedule.
                  fieldPath: .protectionGroupRef
                - rule: has(self.planRef) == has(oldSelf.planRef) && (!has(self.planRef) || self.planRef == oldSelf.planRef)
                  message: planRef cannot be changed. Create another DrillSchedule.
                  fieldPath: .planRef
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
                timetable:
                  description: The schedule and time zone that `nextScheduleTime` is from.
                  type: string
                nextScheduleTime:
                  description: When the next drill is due. Absent while suspended.
                  type: string
                  format: date-time
                lastScheduleTime:
                  description: When the newest drill was due.
                  type: string
                  format: date-time
                lastSuccessfulTime:
                  description: When a drill last succeeded.
                  type: string
                  format: date-time
                lastResult:
                  description: How the newest finished drill ended.
                  type: string
                  enum:
                    - Succeeded
                    - Failed
                    - Aborted
                active:
                  description: The drill that is running or being cleaned up.
                  type: string
                missed:
                  description: The newest time at which no drill could start. Cleared when one starts.
                  type: object
                  properties:
                    time:
                      type: string
                      format: date-time
                      description: When it was due.
                    reason:
                      type: string
                      enum:
                        - StillRunning
                        - TooLate
                        - Refused
                      description: Why, as one word.
                    message:
                      type: string
                      description: Why, for a person.
                  required:
                    - time
                    - reason
                    - message
                history:
                  description: Its drills, newest first. Each has a report.
                  type: array
                  items:
                    type: object
                    properties:
                      kind:
                        type: string
                        enum:
                          - TestFailover
                          - PlanRun
                        description: Its kind.
                      name:
                        type: string
                        description: Its name.
                      createdAt:
                        type: string
                        format: date-time
                        description: When it was made.
                      completedAt:
                        description: When it reached its result.
                        type: string
                        format: date-time
                      result:
                        description: Absent until then.
                        type: string
                        enum:
                          - Succeeded
                          - Failed
                          - Aborted
                      message:
                        description: How it ended.
                        type: string
                    required:
                      - kind
                      - name
                      - createdAt
