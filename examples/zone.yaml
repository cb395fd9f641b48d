# Pairs two KubeVirt clusters. Its namespace must hold their kubeconfigs: `tsrctl zone-credential create` makes them.
# The demo has this zone already.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: ProtectionZone
metadata:
  name: production
  namespace: dr-production
spec:
  storageBackendMode: DRBD
  clusters:
    - name: cluster1
      clusterID: cluster1
      kubeconfigSecretRef: { name: cluster1-kubeconfig }
    - name: cluster2
      clusterID: cluster2
      kubeconfigSecretRef: { name: cluster2-kubeconfig }
