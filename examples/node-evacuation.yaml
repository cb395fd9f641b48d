# Fails over every group that has an active VM on one of the demo's nodes. `kubectl drain` then stops none of them.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: NodeEvacuation
metadata:
  name: empty-worker-1
  namespace: dr-production
spec:
  cluster: cluster1
  nodeName: cluster1-worker-1
