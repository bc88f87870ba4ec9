# Lets HealthChecks run commands in pods and evict them, for users who may do so themselves.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - policy.yaml
  - rbac.yaml
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: picket-controller, namespace: picket}
      spec:
        template:
          spec:
            containers:
              - name: picket
                env:
                  - {name: PICKET_ALLOW_EXEC, value: "true"}
                  - {name: PICKET_ALLOW_EVICT, value: "true"}
