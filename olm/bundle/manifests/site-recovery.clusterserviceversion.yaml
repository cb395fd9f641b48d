# Generated from the operator’s chart by packages/release. Do not edit.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: site-recovery.v0.2.0
  annotations:
    alm-examples: '[{"apiVersion":"siterecovery.trilio.io/v1alpha1","kind":"ProtectionZone","metadata":{"name":"zone1","namespace":"dr-zone1"},"spec":{"storageBackendMode":"DRBD","clusters":[{"name":"cluster1","clusterID":"cluster1","kubeconfigSecretRef":{"name":"cluster1-kubeconfig"}},{"name":"cluster2","clusterID":"cluster2","kubeconfigSecretRef":{"name":"cluster2-kubeconfig"}}]}}]'
    capabilities: Seamless Upgrades
    categories: Storage
    containerImage: localhost/site-recovery/control-plane:0.2.0
    description: Disaster recovery for KubeVirt and OpenShift Virtualization VMs.
    olm.skipRange: <0.2.0
    operatorframework.io/suggested-namespace: trilio-site-recovery-system
    operators.openshift.io/must-gather-image: localhost/site-recovery/tsr-gather:0.2.0
    features.operators.openshift.io/disconnected: "true"
    features.operators.openshift.io/fips-compliant: "false"
    features.operators.openshift.io/proxy-aware: "false"
    features.operators.openshift.io/tls-profiles: "false"
    features.operators.openshift.io/token-auth-aws: "false"
    features.operators.openshift.io/token-auth-azure: "false"
    features.operators.openshift.io/token-auth-gcp: "false"
spec:
  version: 0.2.0
  displayName: Site Recovery
  description: |-
    Site Recovery replicates the disks of KubeVirt and OpenShift Virtualization VMs between two clusters with DRBD, fails groups of VMs over and back, and runs drills.

    Install it on a third cluster, the quorum cluster, and create a ProtectionZone there. The operator installs the rest on all three. Each worker of the two workload clusters needs DRBD 9 and an LVM thin pool.

    Remove every ProtectionZone before you uninstall the operator.
  keywords:
    - disaster recovery
    - kubevirt
    - virtualization
    - drbd
    - failover
  maturity: alpha
  provider:
    name: The Site Recovery project
  minKubeVersion: 1.30.0
  installModes:
    - type: OwnNamespace
      supported: true
    - type: SingleNamespace
      supported: false
    - type: MultiNamespace
      supported: false
    - type: AllNamespaces
      supported: false
  icon:
    - base64data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAzMiAzMiI+CiAgPHBhdGggZmlsbD0iIzAwNjZjYyIgZD0iTTE2IDEgMyA2djljMCA4IDUuNSAxMy41IDEzIDE2IDcuNS0yLjUgMTMtOCAxMy0xNlY2eiIvPgogIDxwYXRoIGZpbGw9Im5vbmUiIHN0cm9rZT0iI2ZmZiIgc3Ryb2tlLWxpbmVjYXA9InJvdW5kIiBzdHJva2UtbGluZWpvaW49InJvdW5kIiBzdHJva2Utd2lkdGg9IjIiIGQ9Ik0xMCAxMmgxMm0tMy0zIDMgMy0zIDNtMyA0SDEwbTMtMy0zIDMgMyAzIi8+Cjwvc3ZnPgo=
      mediatype: image/svg+xml
  customresourcedefinitions:
    owned:
      - name: protectionzones.siterecovery.trilio.io
        version: v1alpha1
        kind: ProtectionZone
        displayName: ProtectionZone
        description: Pairs two workload clusters and installs Site Recovery on them. One per namespace.
  relatedImages:
    - name: control-plane
      image: localhost/site-recovery/control-plane:0.2.0
    - name: node-agent
      image: localhost/site-recovery/node-agent:0.2.0
    - name: backend
      image: localhost/site-recovery/backend:0.2.0
    - name: frontend
      image: localhost/site-recovery/frontend:0.2.0
    - name: tsr-gather
      image: localhost/site-recovery/tsr-gather:0.2.0
  install:
    strategy: deployment
    spec:
      clusterPermissions:
        - serviceAccountName: site-recovery-console
          rules:
            - apiGroups:
                - siterecovery.trilio.io
              resources:
                - protectionzones
                - drillschedules
                - failoverrequests
                - hooks
                - nodeevacuations
                - planruns
                - protectiongroups
                - protectionrequests
                - recoveryplans
                - replicareseeds
                - replicationgroupstatuses
                - replicaverifications
                - rpoevents
                - siterebuilds
                - snapshotdiscards
                - testfailovers
              verbs:
                - get
                - list
                - watch
            - apiGroups:
                - ""
              resources:
                - namespaces
              resourceNames:
                - kube-system
              verbs:
                - get
            - apiGroups:
                - ""
              resources:
                - secrets
              resourceNames:
                - site-recovery-cluster1-kubeconfig
                - site-recovery-cluster2-kubeconfig
              verbs:
                - create
                - patch
                - delete
        - serviceAccountName: protection-zone-controller
          rules:
            - apiGroups:
                - rbac.authorization.k8s.io
              resources:
                - clusterroles
              resourceNames:
                - site-recovery-admin
              verbs:
                - get
            - apiGroups:
                - console.openshift.io
              resources:
                - consolelinks
              resourceNames:
                - site-recovery-console
              verbs:
                - get
                - create
                - patch
                - delete
            - apiGroups:
                - oauth.openshift.io
              resources:
                - oauthclients
              resourceNames:
                - site-recovery-console
              verbs:
                - get
                - create
                - patch
                - delete
            - apiGroups:
                - siterecovery.trilio.io
              resources:
                - protectionzones
              verbs:
                - get
                - list
                - watch
                - create
                - patch
                - delete
            - apiGroups:
                - siterecovery.trilio.io
              resources:
                - protectionzones/status
                - protectionzones/finalizers
              verbs:
                - update
                - patch
            - apiGroups:
                - ""
              resources:
                - namespaces
              resourceNames:
                - kube-system
              verbs:
                - get
            - apiGroups:
                - apiextensions.k8s.io
              resources:
                - customresourcedefinitions
              verbs:
                - get
                - list
                - watch
                - create
            - apiGroups:
                - apiextensions.k8s.io
              resources:
                - customresourcedefinitions
              resourceNames:
                - drbdreplicationpolicies.siterecovery.trilio.io
                - drillschedules.siterecovery.trilio.io
                - failoverrequests.siterecovery.trilio.io
                - hooks.siterecovery.trilio.io
                - nodeevacuations.siterecovery.trilio.io
                - planruns.siterecovery.trilio.io
                - protectiongroups.siterecovery.trilio.io
                - protectionrequests.siterecovery.trilio.io
                - recoveryplans.siterecovery.trilio.io
                - replicareseeds.siterecovery.trilio.io
                - replicationgroupstatuses.siterecovery.trilio.io
                - replicaverifications.siterecovery.trilio.io
                - rpoevents.siterecovery.trilio.io
                - siterebuilds.siterecovery.trilio.io
                - snapshotdiscards.siterecovery.trilio.io
                - testfailovers.siterecovery.trilio.io
              verbs:
                - patch
            - apiGroups:
                - ""
              resources:
                - configmaps
                - secrets
                - serviceaccounts
                - services
              verbs:
                - get
                - list
                - watch
                - create
                - patch
                - delete
            - apiGroups:
                - apps
              resources:
                - deployments
              verbs:
                - get
                - list
                - watch
                - create
                - patch
                - delete
            - apiGroups:
                - monitoring.coreos.com
              resources:
                - prometheusrules
                - servicemonitors
              verbs:
                - get
                - list
                - watch
                - create
                - patch
                - delete
            - apiGroups:
                - networking.k8s.io
              resources:
                - networkpolicies
              verbs:
                - get
                - list
                - watch
                - create
                - patch
                - delete
            - apiGroups:
                - policy
              resources:
                - poddisruptionbudgets
              verbs:
                - get
                - list
                - watch
                - create
                - patch
                - delete
            - apiGroups:
                - rbac.authorization.k8s.io
              resources:
                - roles
                - rolebindings
              verbs:
                - get
                - list
                - watch
                - create
                - patch
                - delete
            - apiGroups:
                - admissionregistration.k8s.io
              resources:
                - mutatingwebhookconfigurations
                - validatingwebhookconfigurations
                - validatingadmissionpolicies
                - validatingadmissionpolicybindings
              verbs:
                - get
                - list
                - watch
                - create
                - patch
                - delete
            - apiGroups:
                - ""
              resources:
                - events
              verbs:
                - list
                - watch
            - apiGroups:
                - siterecovery.trilio.io
              resources:
                - drbdreplicationpolicies
                - drillschedules
                - failoverrequests
                - hooks
                - nodeevacuations
                - planruns
                - protectiongroups
                - protectionrequests
                - recoveryplans
                - replicareseeds
                - replicationgroupstatuses
                - replicaverifications
                - rpoevents
                - siterebuilds
                - snapshotdiscards
                - testfailovers
              verbs:
                - get
                - list
                - watch
                - create
                - update
                - patch
                - delete
            - apiGroups:
                - siterecovery.trilio.io
              resources:
                - drbdreplicationpolicies/status
                - drbdreplicationpolicies/finalizers
                - drillschedules/status
                - drillschedules/finalizers
                - failoverrequests/status
                - failoverrequests/finalizers
                - hooks/status
                - hooks/finalizers
                - nodeevacuations/status
                - nodeevacuations/finalizers
                - planruns/status
                - planruns/finalizers
                - protectiongroups/status
                - protectiongroups/finalizers
                - protectionrequests/status
                - protectionrequests/finalizers
                - recoveryplans/status
                - recoveryplans/finalizers
                - replicareseeds/status
                - replicareseeds/finalizers
                - replicationgroupstatuses/status
                - replicationgroupstatuses/finalizers
                - replicaverifications/status
                - replicaverifications/finalizers
                - rpoevents/status
                - rpoevents/finalizers
                - siterebuilds/status
                - siterebuilds/finalizers
                - snapshotdiscards/status
                - snapshotdiscards/finalizers
                - testfailovers/status
                - testfailovers/finalizers
              verbs:
                - get
                - update
                - patch
            - apiGroups:
                - ""
                - events.k8s.io
              resources:
                - events
              verbs:
                - create
                - patch
            - apiGroups:
                - coordination.k8s.io
              resources:
                - leases
              verbs:
                - get
                - list
                - watch
                - create
                - update
                - patch
                - delete
      permissions:
        - serviceAccountName: site-recovery-console
          rules:
            - apiGroups:
                - ""
              resources:
                - secrets
              resourceNames:
                - site-recovery-console-session
              verbs:
                - get
                - list
                - watch
                - patch
        - serviceAccountName: protection-zone-controller
          rules:
            - apiGroups:
                - route.openshift.io
              resources:
                - routes
              verbs:
                - get
                - create
                - delete
            - apiGroups:
                - ""
              resources:
                - pods
              verbs:
                - list
                - delete
      deployments:
        - name: site-recovery-console
          label:
            app.kubernetes.io/part-of: site-recovery
            app.kubernetes.io/component: console
          spec:
            template:
              spec:
                containers:
                  - env:
                      - name: POD_NAME
                        valueFrom:
                          fieldRef:
                            fieldPath: metadata.name
                      - name: POD_NAMESPACE
                        valueFrom:
                          fieldRef:
                            fieldPath: metadata.namespace
                      - name: POD_UID
                        valueFrom:
                          fieldRef:
                            fieldPath: metadata.uid
                      - name: POD_IP
                        valueFrom:
                          fieldRef:
                            fieldPath: status.podIP
                      - name: NODE_NAME
                        valueFrom:
                          fieldRef:
                            fieldPath: spec.nodeName
                      - name: CONSOLE_SIGN_IN
                        valueFrom:
                          secretKeyRef:
                            name: site-recovery-console-openshift
                            key: method
                            optional: true
                      - name: CONSOLE_URL
                        valueFrom:
                          secretKeyRef:
                            name: site-recovery-console-openshift
                            key: url
                            optional: true
                      - name: NODE_EXTRA_CA_CERTS
                        value: /var/run/secrets/kubernetes.io/serviceaccount/ca.crt
                    name: site-recovery-backend
                    image: localhost/site-recovery/backend:0.2.0
                    command:
                      - /site-recovery-backend
                    args:
                      - --bind-address=$(POD_IP)
                      - --service-account-dir=/var/run/secrets/kubernetes.io/serviceaccount
                      - --port=8090
                      - --cookie-key-file=/etc/site-recovery/session/cookie-key
                      - --provider-ca-file=/etc/site-recovery/trusted-ca/ca-bundle.crt
                      - --client-id=site-recovery-console
                      - --client-secret-file=/etc/site-recovery/openshift/client-secret
                    ports:
                      - name: api
                        containerPort: 8090
                      - name: metrics
                        containerPort: 8080
                      - name: health
                        containerPort: 8081
                    resources:
                      requests:
                        cpu: 20m
                        memory: 192Mi
                    volumeMounts:
                      - name: session
                        mountPath: /etc/site-recovery/session
                        readOnly: true
                      - name: trusted-ca
                        mountPath: /etc/site-recovery/trusted-ca
                        readOnly: true
                      - name: openshift
                        mountPath: /etc/site-recovery/openshift
                        readOnly: true
                    terminationMessagePolicy: FallbackToLogsOnError
                    startupProbe:
                      httpGet:
                        path: /healthz
                        port: health
                      periodSeconds: 1
                      timeoutSeconds: 5
                      failureThreshold: 120
                    livenessProbe:
                      httpGet:
                        path: /healthz
                        port: health
                      periodSeconds: 10
                      timeoutSeconds: 5
                      failureThreshold: 6
                    readinessProbe:
                      httpGet:
                        path: /readyz
                        port: health
                      periodSeconds: 5
                      timeoutSeconds: 5
                    securityContext:
                      runAsNonRoot: true
                      allowPrivilegeEscalation: false
                      readOnlyRootFilesystem: true
                      capabilities:
                        drop:
                          - ALL
                      seccompProfile:
                        type: RuntimeDefault
                  - env:
                      - name: POD_NAME
                        valueFrom:
                          fieldRef:
                            fieldPath: metadata.name
                      - name: POD_NAMESPACE
                        valueFrom:
                          fieldRef:
                            fieldPath: metadata.namespace
                      - name: POD_UID
                        valueFrom:
                          fieldRef:
                            fieldPath: metadata.uid
                      - name: POD_IP
                        valueFrom:
                          fieldRef:
                            fieldPath: status.podIP
                      - name: NODE_NAME
                        valueFrom:
                          fieldRef:
                            fieldPath: spec.nodeName
                    name: site-recovery-frontend
                    image: localhost/site-recovery/frontend:0.2.0
                    command:
                      - /site-recovery-frontend
                    args:
                      - --port=8000
                      - --backend-host=$(POD_IP)
                      - --backend-port=8090
                    ports:
                      - name: http
                        containerPort: 8000
                    resources:
                      requests:
                        cpu: 10m
                        memory: 64Mi
                    terminationMessagePolicy: FallbackToLogsOnError
                    livenessProbe:
                      httpGet:
                        path: /healthz
                        port: http
                      periodSeconds: 10
                      timeoutSeconds: 5
                      failureThreshold: 6
                    readinessProbe:
                      httpGet:
                        path: /healthz
                        port: http
                      periodSeconds: 5
                      timeoutSeconds: 5
                    securityContext:
                      runAsNonRoot: true
                      allowPrivilegeEscalation: false
                      readOnlyRootFilesystem: true
                      capabilities:
                        drop:
                          - ALL
                      seccompProfile:
                        type: RuntimeDefault
                serviceAccountName: site-recovery-console
                volumes:
                  - name: session
                    secret:
                      secretName: site-recovery-console-session
                  - name: trusted-ca
                    configMap:
                      name: site-recovery-console-trusted-ca
                      optional: true
                  - name: openshift
                    secret:
                      secretName: site-recovery-console-openshift
                      optional: true
              metadata:
                labels:
                  app.kubernetes.io/part-of: site-recovery
                  app.kubernetes.io/component: console
                annotations:
                  kubectl.kubernetes.io/default-container: site-recovery-backend
            replicas: 1
            selector:
              matchLabels:
                app.kubernetes.io/part-of: site-recovery
                app.kubernetes.io/component: console
        - name: protection-zone-controller
          label:
            app.kubernetes.io/part-of: site-recovery
            app.kubernetes.io/component: zone-controller
          spec:
            template:
              spec:
                containers:
                  - env:
                      - name: POD_NAME
                        valueFrom:
                          fieldRef:
                            fieldPath: metadata.name
                      - name: POD_NAMESPACE
                        valueFrom:
                          fieldRef:
                            fieldPath: metadata.namespace
                      - name: POD_UID
                        valueFrom:
                          fieldRef:
                            fieldPath: metadata.uid
                      - name: POD_IP
                        valueFrom:
                          fieldRef:
                            fieldPath: status.podIP
                      - name: NODE_NAME
                        valueFrom:
                          fieldRef:
                            fieldPath: spec.nodeName
                      - name: RELATED_IMAGE_CONTROL_PLANE
                        value: localhost/site-recovery/control-plane:0.2.0
                      - name: RELATED_IMAGE_NODE_AGENT
                        value: localhost/site-recovery/node-agent:0.2.0
                      - name: CONSOLE_ROUTE
                        value: "true"
                      - name: CONSOLE_SIGN_IN
                        value: auto
                      - name: INSTALLED_BY
                        value: olm
                    name: manager
                    image: localhost/site-recovery/control-plane:0.2.0
                    command:
                      - /protection-zone-controller
                    args:
                      - --bind-address=$(POD_IP)
                      - --service-account-dir=/var/run/secrets/kubernetes.io/serviceaccount
                    ports:
                      - name: metrics
                        containerPort: 8080
                      - name: health
                        containerPort: 8081
                    resources:
                      requests:
                        cpu: 20m
                        memory: 192Mi
                    terminationMessagePolicy: FallbackToLogsOnError
                    startupProbe:
                      httpGet:
                        path: /healthz
                        port: health
                      periodSeconds: 1
                      timeoutSeconds: 5
                      failureThreshold: 120
                    livenessProbe:
                      httpGet:
                        path: /healthz
                        port: health
                      periodSeconds: 10
                      timeoutSeconds: 5
                      failureThreshold: 6
                    readinessProbe:
                      httpGet:
                        path: /readyz
                        port: health
                      periodSeconds: 5
                      timeoutSeconds: 5
                    securityContext:
                      runAsNonRoot: true
                      allowPrivilegeEscalation: false
                      readOnlyRootFilesystem: true
                      capabilities:
                        drop:
                          - ALL
                      seccompProfile:
                        type: RuntimeDefault
                serviceAccountName: protection-zone-controller
              metadata:
                labels:
                  app.kubernetes.io/part-of: site-recovery
                  app.kubernetes.io/component: zone-controller
            replicas: 1
            selector:
              matchLabels:
                app.kubernetes.io/part-of: site-recovery
                app.kubernetes.io/component: zone-controller
