# The zone controller sets these. The defaults let the chart be linted alone.
zoneName: zone1
image: localhost/site-recovery/control-plane:0.2.0
operatorNamespace: trilio-site-recovery-system
# The certificates that the API server trusts for the webhooks, as base64 of PEM.
caBundle: ''
# What the API server proves itself with when it reports a deletion.
callerToken: unset
# Whether the zone has a ProtectionRequest.
inUse: false
# The Secrets that hold the zone's kubeconfigs. The console may read these and no others.
kubeconfigSecrets: []
