{{/* The labels that select a component's pods. Takes the component's name. */}}
{{- define "selector" -}}
app.kubernetes.io/part-of: site-recovery
app.kubernetes.io/component: {{ . }}
{{- end }}

{{/* The flags that every manager takes. */}}
{{- define "commonArgs" -}}
- --bind-address=$(POD_IP)
- --service-account-dir=/var/run/secrets/kubernetes.io/serviceaccount
{{- end }}

{{- define "podEnv" -}}
- { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
- { name: POD_NAMESPACE, valueFrom: { fieldRef: { fieldPath: metadata.namespace } } }
- { name: POD_UID, valueFrom: { fieldRef: { fieldPath: metadata.uid } } }
- { name: POD_IP, valueFrom: { fieldRef: { fieldPath: status.podIP } } }
- { name: NODE_NAME, valueFrom: { fieldRef: { fieldPath: spec.nodeName } } }
{{- end }}

{{- define "probes" -}}
startupProbe:
  httpGet: { path: /healthz, port: health }
  periodSeconds: 1
  timeoutSeconds: 5
  failureThreshold: 120
livenessProbe:
  httpGet: { path: /healthz, port: health }
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 6
readinessProbe:
  httpGet: { path: /readyz, port: health }
  periodSeconds: 5
  timeoutSeconds: 5
{{- end }}

{{/* The restricted Pod Security level. No user id is named, since OpenShift assigns one. */}}
{{- define "restricted" -}}
securityContext:
  runAsNonRoot: true
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
  seccompProfile: { type: RuntimeDefault }
{{- end }}

{{/* The kinds that live beside a ProtectionZone. */}}
{{- define "zoneKinds" -}}
- drbdreplicationpolicies
- drillschedules
- failoverrequests
- hooks
- nodeevacuations
- planruns
- protectiongroups
- protectionrequests
- recoveryplans
- replicareseeds
- replicationgroupstatuses
- replicaverifications
- rpoevents
- siterebuilds
- snapshotdiscards
- testfailovers
{{- end }}
