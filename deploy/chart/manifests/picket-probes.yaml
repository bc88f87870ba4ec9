# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.kubePrometheus }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: picket-probes
  namespace: {{ quote .namespace }}
  labels:
    release: kube-prometheus-stack
spec:
  endpoints:
    - honorLabels: true
      interval: 15s
      metricRelabelings:
        - action: drop
          regex: picket_probe_(.*_total|duration_seconds_.*)
          sourceLabels:
            - __name__
      path: /metrics/probes
      port: http
      relabelings:
        - replacement: $1.svc:9720
          separator: "."
          sourceLabels:
            - __meta_kubernetes_service_name
            - __meta_kubernetes_namespace
          targetLabel: __address__
        - replacement: picket-probes
          targetLabel: job
        - action: labeldrop
          regex: namespace|service|pod|container|endpoint
  sampleLimit: 10000000
  selector:
    matchLabels:
      picket.dev/exports-probes: "true"
{{- end }}
