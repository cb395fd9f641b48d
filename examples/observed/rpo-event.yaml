# The quorum manager records one each time that a group's standby falls behind. Read it; do not apply it.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: RPOEvent
metadata:
  name: intranet-pg-20261201-093000000
  namespace: dr-production
spec:
  protectionGroupRef: { name: intranet-pg }
  violationReason: PeerLost
  startedAt: '2026-12-01T09:30:00.000Z'
  rpoAtEvent: 1
status:
  resolvedAt: '2026-12-01T09:31:12.000Z'
  peakRpoSeconds: 72
