# Moves the groups of recovery-plan.yaml to cluster2. A group that is already there is skipped.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: PlanRun
metadata:
  name: move-company
  namespace: dr-production
spec:
  # Or list `groups` here, or set `allGroups: true`.
  planRef:
    name: company
  # Or unplanned, or drill.
  type: planned
  targetCluster: cluster2
