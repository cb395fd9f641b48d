# VMs that fail over together, lower batches first. Listing a VM does not protect it: see protect.yaml.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: ProtectionGroup
metadata:
  name: intranet-pg
  namespace: dr-production
spec:
  virtualMachines:
    - { name: wiki, namespace: intranet, bootBatch: 1, readyWhen: Ready }
