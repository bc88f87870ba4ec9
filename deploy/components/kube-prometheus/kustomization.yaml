# Has kube-prometheus's Prometheus (monitoring/prometheus-k8s) scrape Picket. docs/migration.md has the cut-over.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - monitors.yaml
  - access.yaml
