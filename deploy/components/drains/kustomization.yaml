# Lets the controller drain the nodes that a rule with `drain: true` has tainted. It needs the taints component.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
