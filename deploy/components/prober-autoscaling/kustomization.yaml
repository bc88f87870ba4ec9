# Scales the probers on their own load. List it after the external-metrics component, which it needs.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - autoscaler.yaml
patches:
  # Or each apply would undo the autoscaler's choice.
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: picket-prober, namespace: picket}
      spec:
        replicas: null
