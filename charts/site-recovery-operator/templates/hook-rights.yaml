# Bound to nobody. Binding it to a zone's manager in a namespace lets that zone run hooks there.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: site-recovery-hook-runner
  labels: {{- include "selector" "user-roles" | nindent 4 }}
rules:
  - apiGroups: [authorization.k8s.io]
    resources: [localsubjectaccessreviews]
    verbs: [create]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, create, patch, delete]
  - apiGroups: ['']
    resources: [pods]
    verbs: [list]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
---
# A zone's webhook stamps a Hook's author. This holds in every namespace, also before a zone is there.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: site-recovery-hook-authors
  labels: {{- include "selector" "user-roles" | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [siterecovery.trilio.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [hooks]
  {{- $author := "metadata.?annotations[?'siterecovery.trilio.io/author'].orValue('')" }}
  {{- $groups := "metadata.?annotations[?'siterecovery.trilio.io/author-groups'].orValue('')" }}
  variables:
    - name: kept
      expression: >-
        oldObject != null &&
        object.{{ $author }} == oldObject.{{ $author }} &&
        object.{{ $groups }} == oldObject.{{ $groups }} &&
        size(dyn(object.spec)) == size(dyn(oldObject.spec)) &&
        dyn(object.spec).all(field, field == 'suspend' ||
          (field in dyn(oldObject.spec) && dyn(object.spec)[field] == dyn(oldObject.spec)[field]))
    - name: untouched
      expression: variables.kept && object.spec == oldObject.spec
    - name: runOn
      expression: "object.spec.?runOn.orValue(object.spec.point == 'VerifyDrill' ? ['drill'] : ['planned'])"
  validations:
    - expression: >-
        variables.kept || (object.{{ $author }} == request.userInfo.username &&
        object.{{ $groups }}.split('\n').all(group, group == '' || group in request.userInfo.groups))
      message: >-
        A Hook's author is stamped by its zone, and cannot be chosen. Create it in a zone's namespace,
        once that zone is Available.
      reason: Forbidden
    - expression: >-
        variables.untouched || variables.runOn.all(it, it == 'drill') ||
        authorizer.group('siterecovery.trilio.io').resource('failoverrequests').namespace(request.namespace)
        .check('create').allowed()
      message: >-
        A hook can delay or fail a failover, so only someone who may fail over may write this one.
        Ask for the site-recovery-admin role.
      reason: Forbidden
    - expression: >-
        variables.untouched || !('drill' in variables.runOn) ||
        authorizer.group('siterecovery.trilio.io').resource('testfailovers').namespace(request.namespace)
        .check('create').allowed()
      message: Only someone who may start a drill may write a drill's hook. Ask for the site-recovery-admin role.
      reason: Forbidden
    # Checked again at each run, but only here with the limits of the author's own token.
    - expression: >-
        variables.kept || object.spec.site != 'Quorum' ||
        authorizer.group('batch').resource('jobs').namespace(dyn(object.spec)['namespace']).check('create').allowed()
      messageExpression: >-
        'You may not create Jobs in ' + dyn(object.spec)['namespace'] + ' on this cluster, so your hook may not ' +
        'run there. Ask for the edit role in that namespace, or name another.'
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: site-recovery-hook-authors
  labels: {{- include "selector" "user-roles" | nindent 4 }}
spec:
  policyName: site-recovery-hook-authors
  validationActions: [Deny]
