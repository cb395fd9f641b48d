# Confirms that a new, empty cluster takes the place of cluster1, and re-seeds every VM there.
# First fail every group over to cluster2, and put the new cluster's kubeconfig in the zone's Secret.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: SiteRebuild
metadata:
  name: rebuild-cluster1
  namespace: dr-production
spec:
  cluster: cluster1
  # Replace this with the zone's status.clusters[].replacementUID. With any other uid the rebuild fails, and changes nothing.
  clusterUID: 00000000-0000-0000-0000-000000000000
  maxConcurrentReseeds: 4
