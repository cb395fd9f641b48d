{{/*
The quorum manager makes operations for these kinds with its own rights. So whoever creates, edits or deletes one
must be allowed the same on the operations that it makes. `when` is CEL, and `variables.spec` is the spec.
*/}}
{{- $namespace := .Release.Namespace }}
{{- $makes := dict
  "planruns" (list
    (dict "resource" "failoverrequests" "role" "admin" "when" "variables.spec.type != 'drill'")
    (dict "resource" "testfailovers" "role" "operator" "when" "variables.spec.type == 'drill'"))
  "drillschedules" (list
    (dict "resource" "testfailovers" "role" "operator")
    (dict "resource" "planruns" "role" "operator" "when" "has(variables.spec.planRef)"))
  "nodeevacuations" (list
    (dict "resource" "failoverrequests" "role" "admin"))
}}
{{- range $parent, $children := $makes }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: site-recovery-{{ $parent }}-rights.{{ $namespace }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    {{- include "thisNamespace" $ | nindent 4 }}
    resourceRules:
      - apiGroups: [siterecovery.trilio.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE, DELETE]
        resources: [{{ $parent }}]
  matchConditions:
    - name: not-the-quorum-manager
      expression: request.userInfo.username != '{{ include "managerUser" $ }}'
  variables:
    - name: spec
      expression: "request.operation == 'CREATE' ? object.spec : oldObject.spec"
    - name: verb
      expression: >-
        request.operation == 'CREATE' ? 'create' : request.operation == 'DELETE' ? 'delete' :
        {{- if eq $parent "drillschedules" }}
        object.spec != oldObject.spec ? 'create' :
        {{- end }}
        'patch'
  validations:
    {{- range $children }}
    - expression: >-
        !({{ .when | default "true" }}) ||
        authorizer.group('siterecovery.trilio.io').resource('{{ .resource }}').namespace(request.namespace)
        .check(variables.verb).allowed()
      messageExpression: >-
        'This ' + request.kind.kind + ' makes {{ .resource }}, so it takes the right to ' + variables.verb +
        ' those in {{ $namespace }}. Ask for the site-recovery-{{ .role }} role.'
      reason: Forbidden
    {{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: site-recovery-{{ $parent }}-rights.{{ $namespace }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  policyName: site-recovery-{{ $parent }}-rights.{{ $namespace }}
  validationActions: [Deny]
{{- end }}
