# For a Grafana whose sidecar loads labelled ConfigMaps. Any other can import the files, which `npm run generate` makes.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: picket-dashboards
    namespace: picket
    files: [picket-itself.json, picket-nodes.json, picket-targets.json]
    options:
      disableNameSuffixHash: true
      labels: { grafana_dashboard: "1" }
