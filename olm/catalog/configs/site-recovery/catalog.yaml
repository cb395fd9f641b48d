# Generated from the operator’s chart by packages/release. Do not edit.
schema: olm.package
name: site-recovery
defaultChannel: tech-preview
icon:
  base64data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAzMiAzMiI+CiAgPHBhdGggZmlsbD0iIzAwNjZjYyIgZD0iTTE2IDEgMyA2djljMCA4IDUuNSAxMy41IDEzIDE2IDcuNS0yLjUgMTMtOCAxMy0xNlY2eiIvPgogIDxwYXRoIGZpbGw9Im5vbmUiIHN0cm9rZT0iI2ZmZiIgc3Ryb2tlLWxpbmVjYXA9InJvdW5kIiBzdHJva2UtbGluZWpvaW49InJvdW5kIiBzdHJva2Utd2lkdGg9IjIiIGQ9Ik0xMCAxMmgxMm0tMy0zIDMgMy0zIDNtMyA0SDEwbTMtMy0zIDMgMyAzIi8+Cjwvc3ZnPgo=
  mediatype: image/svg+xml
---
schema: olm.channel
package: site-recovery
name: tech-preview
entries:
  - name: site-recovery.v0.2.0
    skipRange: <0.2.0
---
schema: olm.bundle
package: site-recovery
name: site-recovery.v0.2.0
image: localhost/site-recovery/bundle:0.2.0
properties:
  - type: olm.gvk
    value:
      group: siterecovery.trilio.io
      kind: ProtectionZone
      version: v1alpha1
  - type: olm.package
    value:
      packageName: site-recovery
      version: 0.2.0
  - type: olm.csv.metadata
    value:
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
      crdDescriptions:
        owned:
          - name: protectionzones.siterecovery.trilio.io
            version: v1alpha1
            kind: ProtectionZone
            displayName: ProtectionZone
            description: Pairs two workload clusters and installs Site Recovery on them. One per namespace.
relatedImages:
  - name: bundle
    image: localhost/site-recovery/bundle:0.2.0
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
