{{/* It refuses nothing: the guard's budget does. It only has `kubectl drain` print what the drain waits for. */}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: site-recovery-drain-progress
  labels: {{- include "selector" "workload-control-plane" | nindent 4 }}
spec:
  policyName: site-recovery-drain-progress
  validationActions: [Warn]
  paramRef: { selector: {}, parameterNotFoundAction: Allow }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: site-recovery-drain-progress
  labels: {{- include "selector" "workload-control-plane" | nindent 4 }}
spec:
  paramKind: { apiVersion: siterecovery.trilio.io/v1alpha1, kind: DRBDNode }
  failurePolicy: Ignore
  matchConstraints:
    namespaceSelector:
      matchLabels: { kubernetes.io/metadata.name: {{ .Release.Namespace | quote }} }
    resourceRules:
      - { apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods/eviction] }
  matchConditions:
    - name: is-the-nodes-guard
      expression: request.name == 'drain-guard-' + params.metadata.name
  validations:
    - expression: params.?status.?drain.?state.orValue('') == 'Drained'
      messageExpression: >-
        string(params.?status.?drain.?message.orValue('Site Recovery is about to let go of the disks on this node. ' +
        'If no other message follows, see that site-recovery-workload-control-plane has a node to run on, ' +
        'and start the drain again.'))
