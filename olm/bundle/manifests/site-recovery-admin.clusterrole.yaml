# Generated from the operator’s chart by packages/release. Do not edit.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: site-recovery-admin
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
      - siterecovery.trilio.io
    resources:
      - protectiongroups
      - protectionrequests
      - testfailovers
      - replicaverifications
      - recoveryplans
      - planruns
      - drillschedules
      - protectionzones
      - failoverrequests
      - hooks
      - nodeevacuations
      - replicareseeds
      - siterebuilds
      - snapshotdiscards
    verbs:
      - create
      - update
      - patch
      - delete
  - apiGroups:
      - ""
    resources:
      - configmaps
    resourceNames:
      - site-recovery-zone-config
      - site-recovery-logging
    verbs:
      - get
      - update
      - patch
  - apiGroups:
      - ""
    resources:
      - namespaces
    verbs:
      - create
