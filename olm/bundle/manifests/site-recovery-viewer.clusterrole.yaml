# Generated from the operator’s chart by packages/release. Do not edit.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: site-recovery-viewer
  labels:
    app.kubernetes.io/part-of: site-recovery
    app.kubernetes.io/component: user-roles
rules:
  - apiGroups:
      - siterecovery.trilio.io
    resources:
      - protectionzones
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
  - apiGroups:
      - ""
    resources:
      - configmaps
    resourceNames:
      - site-recovery-zone-config
      - site-recovery-logging
    verbs:
      - get
