# Lets the controller drain the nodes that a rule with `drain: true` has tainted. It needs the taints component.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
patches:
  # This also refuses an overlay that has no controller.
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: picket-controller
        namespace: picket
        labels: {picket.dev/drains: "true"}
