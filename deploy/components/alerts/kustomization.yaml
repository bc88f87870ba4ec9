# Picket's alerts, for prometheus-operator. A plain Prometheus takes rules.yaml instead.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - prometheus-rule.yaml
