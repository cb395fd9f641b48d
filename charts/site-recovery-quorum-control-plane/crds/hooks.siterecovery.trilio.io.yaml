# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hooks.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: Hook
    listKind: HookList
    plural: hooks
    singular: hook
    categories:
      - siterecovery
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Group
          type: string
          jsonPath: .spec.protectionGroupRef.name
        - name: Point
          type: string
          jsonPath: .spec.point
        - name: Site
          type: string
          jsonPath: .spec.site
        - name: On Failure
          type: string
          jsonPath: .spec.onFailure
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Author
          type: string
          jsonPath: .status.author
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
          description: A Job that runs at a named point of a group’s failovers or drills, with its author’s rights.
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
                point:
                  type: string
                  enum:
                    - BeforeSourceStop
                    - BeforeBootBatch
                    - AfterBootBatch
                    - VerifyDrill
                    - AfterCompletion
                  description: When it runs. The hooks of one point run one after another, by name.
                bootBatch:
                  description: The batch that it runs before or after. Each, if omitted.
                  type: integer
                  minimum: 1
                  maximum: 1000
                runOn:
                  description: If omitted, drills for VerifyDrill, and for any other point failovers and never drills.
                  minItems: 1
                  maxItems: 3
                  type: array
                  items:
                    type: string
                    enum:
                      - planned
                      - unplanned
                      - drill
                site:
                  default: Target
                  description: Where it runs. In a drill, Target is the isolated namespace, beside the copies.
                  type: string
                  enum:
                    - Source
                    - Target
                    - Quorum
                namespace:
                  default: site-recovery-hooks
                  description: The Job’s namespace at that cluster. The hook’s author must be allowed to create Jobs there.
                  type: string
                  minLength: 1
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                job:
                  type: object
                  properties:
                    image:
                      type: string
                      minLength: 1
                      maxLength: 512
                      pattern: ^\S+$
                      description: The container image.
                    command:
                      description: The program and its arguments. The image’s entry point, if omitted.
                      maxItems: 64
                      type: array
                      items:
                        type: string
                        maxLength: 16384
                    args:
                      description: Further arguments.
                      maxItems: 64
                      type: array
                      items:
                        type: string
                        maxLength: 16384
                    env:
                      description: Variables of your own.
                      maxItems: 64
                      type: array
                      items:
                        type: object
                        properties:
                          name:
                            type: string
                            maxLength: 128
                            pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                            description: The variable’s name.
                          value:
                            description: Its value. Every viewer of the zone can read it.
                            type: string
                            maxLength: 4096
                          valueFrom:
                            description: Where its value comes from.
                            type: object
                            properties:
                              secretKeyRef:
                                type: object
                                properties:
                                  name:
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    description: The Secret’s name.
                                  key:
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                    description: The key in it.
                                required:
                                  - name
                                  - key
                                description: A Secret in the hook’s `namespace`, at the cluster where it runs.
                            required:
                              - secretKeyRef
                        required:
                          - name
                        x-kubernetes-validations:
                          - rule: "!(has(self.value) && has(self.valueFrom))"
                            message: Give value or valueFrom, not both.
                          - rule: "!self.name.startsWith('SR_')"
                            message: Names that begin with SR_ carry the operation’s facts. Choose another.
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys:
                        - name
                    serviceAccountName:
                      description: A ServiceAccount in `namespace`. Without one, and in a drill’s namespace, it gets no token.
                      type: string
                      minLength: 1
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    imagePullSecret:
                      description: A Secret in `namespace` to pull the image with.
                      type: string
                      minLength: 1
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    runAsUser:
                      description: A hook never runs as root. Set this for an image that would; OpenShift chooses by itself.
                      type: integer
                      minimum: 1
                      maximum: 2147483647
                    cpu:
                      default: 100m
                      description: The CPU that it requests.
                      type: string
                      maxLength: 16
                      pattern: ^[0-9]+(\.[0-9]+)?(m|k|M|G|Ki|Mi|Gi)?$
                    memory:
                      default: 256Mi
                      description: The memory that it requests, and is limited to.
                      type: string
                      maxLength: 16
                      pattern: ^[0-9]+(\.[0-9]+)?(m|k|M|G|Ki|Mi|Gi)?$
                  required:
                    - image
                  description: Its one container. Exit code 0 is success.
                timeout:
                  default: 5m
                  description: How long it gets, the image pull included, as a Go duration from 1s to 1h.
                  type: string
                  maxLength: 32
                  pattern: ^(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|ms|s|m|h))+)$
                onFailure:
                  default: Fail
                  description: Fail fails the operation and skips its later hooks. Past the point of no return, every VM still starts.
                  type: string
                  enum:
                    - Fail
                    - Continue
                logLines:
                  default: 20
                  description: How many last lines of its log go in the operation’s status, which every viewer can read.
                  type: integer
                  minimum: 0
                  maximum: 50
                suspend:
                  default: false
                  description: Skips it, and ends a run that is under way.
                  type: boolean
              required:
                - protectionGroupRef
                - point
                - job
              x-kubernetes-validations:
                - rule: "!has(self.bootBatch) || self.point in ['BeforeBootBatch', 'AfterBootBatch']"
                  message: Only BeforeBootBatch and AfterBootBatch have a batch. Remove bootBatch.
                  fieldPath: .bootBatch
                - rule: self.point != 'VerifyDrill' || !has(self.runOn) || self.runOn.all(it, it == 'drill')
                  message: Only a drill has the point VerifyDrill. Remove runOn, or use AfterCompletion.
                  fieldPath: .runOn
                - rule: "!(has(self.runOn) ? 'drill' in self.runOn : self.point == 'VerifyDrill') || self.point != 'BeforeSourceStop'"
                  message: A drill never stops the source. Remove drill from runOn.
                  fieldPath: .runOn
                - rule: "!(has(self.runOn) ? 'drill' in self.runOn : self.point == 'VerifyDrill') || self.site != 'Source'"
                  message: A drill runs nothing at the production site. Set site to Target or Quorum.
                  fieldPath: .site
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
                author:
                  description: Who last changed the spec, as stamped at admission.
                  type: string
                message:
                  description: Whether it could run now, or what it lacks.
                  type: string
