{{/* The head of a guard's policy, after its binding. Takes `name`, and `perResource` for one that reads DRBDResources or `perClaim`, a label, for one that reads the PVCs that have it. */}}
{{- define "guard" -}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: site-recovery-{{ .name }}
  labels: {{- include "selector" "workload-control-plane" | nindent 4 }}
spec:
  policyName: site-recovery-{{ .name }}
  validationActions: [Deny]
  {{- if .perResource }}
  # Evaluated once for each DRBDResource in the request's namespace.
  paramRef: { selector: {}, parameterNotFoundAction: Allow }
  {{- else if .perClaim }}
  paramRef:
    selector: { matchExpressions: [{ key: {{ .perClaim }}, operator: Exists }] }
    parameterNotFoundAction: Allow
  {{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: site-recovery-{{ .name }}
  labels: {{- include "selector" "workload-control-plane" | nindent 4 }}
spec:
  {{- if .perResource }}
  paramKind: { apiVersion: siterecovery.trilio.io/v1alpha1, kind: DRBDResource }
  # An API server can take 30 s to find that kind, and failing closed would refuse every pod meanwhile.
  failurePolicy: Ignore
  {{- else if .perClaim }}
  paramKind: { apiVersion: v1, kind: PersistentVolumeClaim }
  failurePolicy: Ignore
  {{- else }}
  failurePolicy: Fail
  {{- end }}
{{- end }}

{{/*
A quorum manager comes as whichever account its zone's kubeconfig holds, which can change at any time and may be
a person's too. So it is known by its field manager, together with a right that the VMs' owners do not have.
*/}}
{{- define "notQuorumManager" -}}
- name: not-the-quorum-manager
  expression: >-
    request.?options.?fieldManager.orValue('') != 'site-recovery-quorum-control-plane' ||
    !authorizer.group('siterecovery.trilio.io').resource('drbdresources').namespace(request.namespace)
      .check('patch').allowed()
{{- end }}

{{- define "notWorkloadManager" -}}
- name: not-the-workload-manager
  expression: >-
    request.userInfo.username != 'system:serviceaccount:{{ .Release.Namespace }}:site-recovery-workload-control-plane'
{{- end }}

{{/* CEL for one of our annotations, or ''. Takes a list: the object, and the annotation's short name. */}}
{{- define "mark" -}}
{{ first . }}.metadata.?annotations[?'siterecovery.trilio.io/{{ last . }}'].orValue('')
{{- end }}

{{/* CEL for a DRBDResource that a VM depends on, and that nobody has said may go: `isInUse` in the API package. */}}
{{- define "isInUse" -}}
{{ . }}.spec.state == 'Up' && !{{ . }}.spec.?discardData.orValue(false) && !['released', 'replaced-by'].exists(name, {{ . }}.metadata.?annotations[?('siterecovery.trilio.io/' + name)].hasValue())
{{- end }}

{{/* CEL for a parameter whose node keeps DRBD up. It does so too if the resource was deleted while in use. */}}
{{- define "isReplicating" -}}
(has(params.metadata.deletionTimestamp) ? ({{ include "isInUse" "params" }}) : params.spec.state == 'Up')
{{- end }}

{{/* CEL for the claim of a VM's volume, or ''. Takes the volume. */}}
{{- define "claimOf" -}}
{{ . }}.?persistentVolumeClaim.?claimName.orValue({{ . }}.?dataVolume.?name.orValue(''))
{{- end }}

{{- define "volumesOf" -}}
{{ . }}.spec.?template.?spec.?volumes.orValue([])
{{- end }}

{{/* CEL for a VM that has our label, and is not a clone that has inherited it. */}}
{{- define "isProtectedVm" -}}
oldObject.metadata.?labels[?'siterecovery.trilio.io/resource'].hasValue() && {{ include "mark" (list "oldObject" "protected-as") }} in ['', oldObject.metadata.namespace + '/' + oldObject.metadata.name]
{{- end }}

{{- define "hasStartQueued" -}}
{{ . }}.?status.?stateChangeRequests.orValue([]).exists(queued, queued.action == 'Start')
{{- end }}

{{- define "isHalted" -}}
!{{ . }}.spec.?running.orValue(false) && {{ . }}.spec.?runStrategy.orValue('Halted') == 'Halted'
{{- end }}

{{- define "changesRunFields" -}}
- name: changesRunFields
  expression: >-
    object.spec.?running != oldObject.spec.?running || object.spec.?runStrategy != oldObject.spec.?runStrategy
{{- end }}
