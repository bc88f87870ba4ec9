# Serves custom.metrics.k8s.io, for the HPA's Pods and Object metrics.
# If the group already has an owner it is left alone: see docs/metrics-apis.md#who-owns-an-apiservice.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: picket-bootstrap, namespace: picket}
      spec:
        template:
          spec:
            containers:
              - name: picket
                env:
                  - {name: PICKET_CUSTOM_METRICS, value: "true"}
