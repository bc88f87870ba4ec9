# The controller runs a HealthCheck's commands and evictions with its own rights. This policy admits them only from
# users who could do the same by hand in that namespace. Apply it wherever --allow-exec or --allow-evict is set.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: picket-health-check-actions
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [picket.dev]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [healthchecks]
  matchConditions:
    # Any change of the spec counts: a new selector or container aims the same command at something else.
    - name: spec-changes
      expression: oldObject == null || object.spec != oldObject.spec
  variables:
    - name: runsCommands
      expression: >-
        ['startupProbe', 'readinessProbe', 'livenessProbe'].exists(probe,
          probe in object.spec && has(object.spec[probe].exec))
    - name: evicts
      expression: has(object.spec.onLivenessFailure) && object.spec.onLivenessFailure == 'Evict'
  validations:
    - expression: >-
        !variables.runsCommands ||
        authorizer.group('').resource('pods').subresource('exec').namespace(request.namespace).check('create').allowed()
      reason: Forbidden
      message: a HealthCheck with an exec probe needs the right to create pods/exec in its namespace
    - expression: >-
        !variables.evicts ||
        authorizer.group('').resource('pods').subresource('eviction').namespace(request.namespace).check('create').allowed()
      reason: Forbidden
      message: "a HealthCheck with onLivenessFailure: Evict needs the right to create pods/eviction in its namespace"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: picket-health-check-actions
spec:
  policyName: picket-health-check-actions
  validationActions: [Deny]
