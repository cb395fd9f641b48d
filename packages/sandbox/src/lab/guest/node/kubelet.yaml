apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
makeIPTablesUtilChains: false
resolvConf: ''
# Only the API server can reach it, by way of the lab.
address: 127.0.0.1
authentication: { anonymous: { enabled: true }, webhook: { enabled: false } }
authorization: { mode: AlwaysAllow }
# It sends the pods that could run anywhere to the site's simulated node, where they need no emulation.
registerWithTaints: [{ key: sandbox.siterecovery.trilio.io/emulated, effect: PreferNoSchedule }]
