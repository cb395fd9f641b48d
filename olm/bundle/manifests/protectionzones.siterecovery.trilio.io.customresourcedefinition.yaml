# Generated from the operator’s chart by packages/release. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: protectionzones.siterecovery.trilio.io
  labels:
    app.kubernetes.io/part-of: site-recovery
spec:
  group: siterecovery.trilio.io
  scope: Namespaced
  names:
    kind: ProtectionZone
    listKind: ProtectionZoneList
    plural: protectionzones
    singular: protectionzone
    shortNames:
      - pz
    categories:
      - siterecovery
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Display Name
          type: string
          jsonPath: .spec.displayName
        - name: Backend
          type: string
          jsonPath: .spec.storageBackendMode
        - name: Clusters
          type: string
          jsonPath: .status.clusterNames
        - name: Status
          type: string
          jsonPath: .status.phase
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: Pairs two workload clusters and installs Site Recovery on them. One per namespace.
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
                displayName:
                  description: The zone’s name in the console.
                  type: string
                  maxLength: 128
                storageBackendMode:
                  description: How disks are replicated. Only `DRBD`.
                  default: DRBD
                  type: string
                  maxLength: 64
                  x-kubernetes-validations:
                    - rule: self == 'DRBD'
                      message: Only DRBD is supported; Linstor is not. Set storageBackendMode to DRBD.
                clusters:
                  maxItems: 16
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 63
                        description: What people call this cluster.
                      clusterID:
                        type: string
                        enum:
                          - cluster1
                          - cluster2
                        description: Which of the two sites it is.
                      kubeconfigSecretRef:
                        type: object
                        properties:
                          name:
                            type: string
                            minLength: 1
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            description: The Secret’s name.
                          key:
                            default: kubeconfig
                            description: The key that holds the kubeconfig.
                            type: string
                            minLength: 1
                            maxLength: 253
                        required:
                          - name
                        description: A Secret in the zone’s namespace. Its kubeconfig may not run a program or name a file.
                      storage:
                        description: Where this site keeps replicas and DRBD metadata.
                        default: {}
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
                      replicationCIDR:
                        description: Nodes replicate from their address in this network.
                        type: string
                        maxLength: 49
                        x-kubernetes-validations:
                          - rule: self.matches("^[0-9a-fA-F:.]+/[0-9]{1,3}$")
                            message: Write a network such as 192.0.2.0/24.
                    required:
                      - name
                      - clusterID
                      - kubeconfigSecretRef
                  x-kubernetes-validations:
                    - rule: size(self) == 2
                      message: A zone has exactly two clusters. List one with clusterID cluster1 and one with cluster2.
                    - rule: size(self) != 2 || self[0].clusterID != self[1].clusterID
                      message: Both clusters have the same clusterID. Give one cluster1 and the other cluster2.
                    - rule: size(self) != 2 || self[0].name != self[1].name
                      message: Both clusters have the same name. Give each its own.
                    - rule: self.all(c, !(c.name in ['cluster1', 'cluster2']) || c.name == c.clusterID)
                      message: A cluster is named after the other clusterID, which would make targetCluster ambiguous. Rename it.
                  description: The two workload clusters.
                networkMappings:
                  description: Secondary networks whose names differ between the sites.
                  maxItems: 256
                  type: array
                  items:
                    type: object
                    properties:
                      cluster1:
                        type: string
                        minLength: 1
                        maxLength: 317
                        description: A NetworkAttachmentDefinition at cluster1, as `name` or `namespace/name`.
                      cluster2:
                        type: string
                        minLength: 1
                        maxLength: 317
                        description: Its counterpart at cluster2.
                    required:
                      - cluster1
                      - cluster2
                portRange:
                  description: "The TCP ports that DRBD may use: one per VM on each node."
                  default: {}
                  type: object
                  properties:
                    from:
                      default: 7000
                      description: The first port.
                      type: integer
                      minimum: 1024
                      maximum: 65535
                    to:
                      default: 7999
                      description: The last port.
                      type: integer
                      minimum: 1024
                      maximum: 65535
                  x-kubernetes-validations:
                    - rule: "!has(self.from) || !has(self.to) || self.from <= self.to"
                      message: from must not be above to. Swap them.
                encryption:
                  description: Replication is encrypted unless this says otherwise.
                  type: object
                  properties:
                    mode:
                      default: WireGuard
                      description: "`Disabled` sends disks in the clear, for a network that encrypts by itself."
                      type: string
                      enum:
                        - WireGuard
                        - Disabled
                    pathMTU:
                      description: The largest IP packet that crosses between the sites whole. 1500, if omitted.
                      type: integer
                      minimum: 1360
                      maximum: 9216
                maxResyncRate:
                  description: The most that one disk resyncs per second, such as `100Mi`.
                  type: string
                  maxLength: 8
                  x-kubernetes-validations:
                    - rule: self.matches("^[1-9][0-9]{0,5}(Ki|Mi|Gi)$")
                      message: Write bytes per second with the unit Ki, Mi or Gi, such as 100Mi.
                maxConcurrentRestarts:
                  description: How many running VMs are restarted at once to protect them, bring in disks or unprotect them. 4, if omitted.
                  type: integer
                  minimum: 1
                  maximum: 100
                namespaceSelector:
                  description: The namespaces whose VMs this zone may touch. All, if omitted.
                  type: object
                  properties:
                    matchLabels:
                      description: Labels that must all be present.
                      type: object
                      additionalProperties:
                        type: string
                    matchExpressions:
                      description: Rules that must all hold.
                      maxItems: 64
                      type: array
                      items:
                        type: object
                        properties:
                          key:
                            type: string
                            maxLength: 317
                          operator:
                            type: string
                            enum:
                              - In
                              - NotIn
                              - Exists
                              - DoesNotExist
                          values:
                            maxItems: 256
                            type: array
                            items:
                              type: string
                              maxLength: 63
                        required:
                          - key
                          - operator
              required:
                - clusters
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
                phase:
                  description: Available once every component at all three clusters is ready.
                  type: string
                  enum:
                    - Pending
                    - Installing
                    - Available
                    - Degraded
                    - Failed
                message:
                  description: What the zone is waiting for, or what is wrong.
                  type: string
                clusterNames:
                  description: Both names, joined by a comma.
                  type: string
                clusters:
                  description: Each workload cluster.
                  type: array
                  items:
                    type: object
                    properties:
                      clusterID:
                        type: string
                        enum:
                          - cluster1
                          - cluster2
                        description: The site.
                      name:
                        type: string
                        description: Its name in the spec.
                      reachable:
                        type: boolean
                        description: Whether its API server answers with the zone’s credentials.
                      version:
                        description: Its Kubernetes version.
                        type: string
                      uid:
                        description: The uid of its `kube-system` namespace, which tells clusters apart.
                        type: string
                      replacementUID:
                        description: The uid of another, empty cluster that its Secret leads to now. A SiteRebuild confirms it.
                        type: string
                      credential:
                        description: The credential that the zone reaches it with.
                        type: object
                        properties:
                          expires:
                            type: string
                            description: A time, `never`, or `unknown` if it does not say.
                          boundTo:
                            description: "While it works: the Secret at that site whose deletion revokes it."
                            type: string
                        required:
                          - expires
                      readyNodes:
                        description: Nodes that can take volumes.
                        type: integer
                        minimum: 0
                        format: int64
                      nodes:
                        description: Nodes that run the agent.
                        type: integer
                        minimum: 0
                        format: int64
                      message:
                        description: What is wrong there, and how to mend it.
                        type: string
                    required:
                      - clusterID
                      - name
                      - reachable
