# The zone controller makes this on the quorum cluster. Read it; do not apply it.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: DRBDReplicationPolicy
metadata:
  name: example-default
  namespace: dr-production
spec:
  isDefault: true
  drbdProtocol: C
