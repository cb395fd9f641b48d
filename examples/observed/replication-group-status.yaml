# The quorum manager keeps one for each group, on the quorum cluster. Read it; do not apply it.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: ReplicationGroupStatus
metadata:
  name: intranet-pg
  namespace: dr-production
spec:
  protectionGroupRef: { name: intranet-pg }
status:
  health: Healthy
  reason: Paired
  rpoSeconds: 0
  outOfSyncBytes: 0
