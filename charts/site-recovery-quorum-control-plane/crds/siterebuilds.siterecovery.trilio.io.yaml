# Generated from packages/api by `pnpm generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: siterebuilds.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: SiteRebuild
    listKind: SiteRebuildList
    plural: siterebuilds
    singular: siterebuild
    shortNames:
      - rebuild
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
        - name: Step
          type: string
          jsonPath: .status.step.state
        - name: VMs
          type: string
          jsonPath: .status.progress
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
          description: Confirms that a new, empty cluster takes a lost site’s place, and re-seeds every VM of the zone there.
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
                  description: The site that was lost, by clusterID or name.
                clusterUID:
                  type: string
                  minLength: 1
                  maxLength: 64
                  description: The uid of the new cluster’s `kube-system` namespace. The zone shows it as `status.clusters[].replacementUID`.
                maxConcurrentReseeds:
                  default: 4
                  description: How many VMs sync at once.
                  type: integer
                  minimum: 1
                  maximum: 32
                abort:
                  default: false
                  x-kubernetes-validations:
                    - rule: self || !oldSelf
                      message: An abort cannot be taken back. Create a new request.
                  description: Undoes the operation. Refused after its point of no return.
                  type: boolean
              required:
                - cluster
                - clusterUID
              x-kubernetes-validations:
                - rule: has(self.cluster) == has(oldSelf.cluster) && (!has(self.cluster) || self.cluster == oldSelf.cluster)
                  message: cluster cannot be changed. Create a new SiteRebuild.
                  fieldPath: .cluster
                - rule: has(self.clusterUID) == has(oldSelf.clusterUID) && (!has(self.clusterUID) || self.clusterUID == oldSelf.clusterUID)
                  message: clusterUID cannot be changed. Create a new SiteRebuild.
                  fieldPath: .clusterUID
                - rule: has(self.maxConcurrentReseeds) == has(oldSelf.maxConcurrentReseeds) && (!has(self.maxConcurrentReseeds) || self.maxConcurrentReseeds == oldSelf.maxConcurrentReseeds)
                  message: maxConcurrentReseeds cannot be changed. Create a new SiteRebuild.
                  fieldPath: .maxConcurrentReseeds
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
                  description: Completed once every VM has a whole copy and a standby at the new cluster.
                  type: string
                  enum:
                    - Pending
                    - InProgress
                    - Completed
                    - Failed
                    - Aborted
                cluster:
                  description: The site that is rebuilt.
                  type: string
                  enum:
                    - cluster1
                    - cluster2
                previousClusterUID:
                  description: The uid of the cluster that it replaces.
                  type: string
                progress:
                  description: The VMs that are protected again, out of all, such as `3/12`.
                  type: string
                problem:
                  description: Why the zone could not install itself at the new cluster in time.
                  type: string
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
                      state:
                        type: string
                        enum:
                          - Pending
                          - Reseeding
                          - Protected
                          - Skipped
                          - Failed
                        description: It ends Protected, or Skipped if it was unprotected meanwhile.
                      reseedName:
                        description: Its ReplicaReseed.
                        type: string
                      nodeName:
                        description: The node of its new copy.
                        type: string
                      syncPercent:
                        description: How much of that copy is current.
                        type: integer
                        minimum: 0
                        maximum: 100
                      message:
                        description: What it is waiting for, or why it failed.
                        type: string
                    required:
                      - name
                      - namespace
                      - state
