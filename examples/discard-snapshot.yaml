# Removes a kept snapshot for good. It is refused until snapshotName is one that the VM has.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: SnapshotDiscard
metadata:
  name: discard-orders-db
  namespace: dr-production
spec:
  virtualMachineRef:
    namespace: shop
    name: orders-db
  # From `tsrctl snapshots list`, or status.keptSnapshots of the VM's ProtectionRequest.
  snapshotName: sr-0123456789abcdef-s1a2b3c4d
  # A Diverged or BeforeRepair snapshot is the only copy of some data, and needs true.
  acceptDataLoss: false
