# Replaces the standby copy of shop/orders-db with a new one on another node. The VM keeps running.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: ReplicaReseed
metadata:
  name: orders-db-reseed
  namespace: dr-production
spec:
  virtualMachineRef: { name: orders-db, namespace: shop }
  # The standby site. The site that runs the VM is refused.
  cluster: cluster2
  # Add nodeName to choose the node.
