# Protects one of the demo's VMs, which restarts it once. Deleting the request unprotects it.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: ProtectionRequest
metadata:
  name: wiki
  namespace: dr-production
spec:
  virtualMachineRef: { name: wiki, namespace: intranet }
