images:
  # The zone controller, the quorum manager and the workload manager.
  controlPlane: localhost/site-recovery/control-plane:0.2.0
  nodeAgent: localhost/site-recovery/node-agent:0.2.0
  backend: localhost/site-recovery/backend:0.2.0
  frontend: localhost/site-recovery/frontend:0.2.0

zoneController:
  resources:
    requests: { cpu: 20m, memory: 192Mi }

monitoring:
  # Where your copy of docs/runbook.md is published. Each alert's runbook_url links into it.
  runbookUrl: ''

console:
  enabled: true
  # A banner on every page.
  notice: ''
  # The address that people open, if it is not the Ingress's or the Route's.
  url: ''
  route:
    # On OpenShift, and with no Ingress, the zone controller makes a Route and a link in the web console's menu.
    enabled: true
  ingress:
    enabled: false
    host: ''
    className: ''
    # A Secret in this namespace with the host's certificate. Empty for the ingress controller's default one.
    tlsSecret: ''
    annotations: {}
  # The address that the pages are served on within the pod. Empty means all, which `kubectl port-forward` needs.
  bindAddress: ''
  # A pasted token always works. This offers another way in beside it.
  signIn:
    # token (nothing more), openshift, oidc, or auto: openshift where the cluster has it, else token.
    method: auto
    # The provider's name on the button.
    name: ''
    # A ConfigMap in this namespace whose key ca.crt signs the provider's certificate, if no public authority does.
    caConfigMap: ''
    oidc:
      # The quorum cluster's API server must trust the same issuer and client.
      issuer: ''
      clientId: ''
      # A Secret in this namespace with the key client-secret. Empty for a public client.
      clientSecret: ''
      # Add offline_access if the issuer gives no refresh token without it.
      scopes: [openid, email, profile]
  backend:
    resources:
      requests: { cpu: 20m, memory: 192Mi }
  frontend:
    resources:
      requests: { cpu: 10m, memory: 64Mi }
