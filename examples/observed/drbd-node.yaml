# Each node's agent keeps one, on its workload cluster. Read it; do not apply it.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: DRBDNode
metadata:
  name: worker-1
spec: {}
status:
  drbdVersion: 9.3.3
  address: 192.0.2.11
