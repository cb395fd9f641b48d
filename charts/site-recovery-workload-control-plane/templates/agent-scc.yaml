{{- if .Capabilities.APIVersions.Has "security.openshift.io/v1" }}
# What the agent's pod asks for, and no more. Only its account may use this.
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata:
  name: site-recovery-node-agent
  labels: {{- include "selector" "drbd-node-agent" | nindent 4 }}
priority: 0
allowPrivilegedContainer: true
allowPrivilegeEscalation: true
allowHostDirVolumePlugin: true
allowHostNetwork: true
# On the host's network, every port of a container is a host port.
allowHostPorts: true
allowHostIPC: false
allowHostPID: true
readOnlyRootFilesystem: false
allowedCapabilities: []
defaultAddCapabilities: []
requiredDropCapabilities: []
runAsUser: { type: RunAsAny }
seLinuxContext: { type: RunAsAny }
fsGroup: { type: RunAsAny }
supplementalGroups: { type: RunAsAny }
# The last three are the parts of the ServiceAccount's projected volume.
volumes: [hostPath, projected, configMap, downwardAPI, secret]
{{- end }}
