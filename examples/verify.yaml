# Compares a VM's two copies while it runs, and repairs the standby's from the active site.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: ReplicaVerification
metadata:
  name: verify-orders-db
  namespace: dr-production
spec:
  virtualMachineRef:
    namespace: shop
    name: orders-db
  # With true, a VM whose copies differ stays Degraded until another verification repairs them.
  reportOnly: false
