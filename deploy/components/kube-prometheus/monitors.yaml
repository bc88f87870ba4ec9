# One copy of each series, with the labels that the older tools gave it.
# kube-prometheus-stack selects only monitors whose label `release` is the name of its Helm release.
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: picket-probes
  namespace: picket
  labels: { release: kube-prometheus-stack }
spec:
  # This one scrape carries every target, so a Prometheus's default limit for one target must not apply.
  sampleLimit: 10000000
  # The Service picket-metrics-api has this label, or in the ha overlay picket-series.
  selector:
    matchLabels: { picket.dev/exports-probes: "true" }
  endpoints:
    - port: http
      path: /metrics/probes
      interval: 15s
      honorLabels: true
      # Every replica becomes the same target, the Service, and Prometheus scrapes equal targets once.
      relabelings:
        - sourceLabels: [__meta_kubernetes_service_name, __meta_kubernetes_namespace]
          separator: "."
          targetLabel: __address__
          replacement: $1.svc:9720
        - { targetLabel: job, replacement: picket-probes }
        - { action: labeldrop, regex: namespace|service|pod|container|endpoint }
      # These count per replica, and come from the PodMonitor.
      metricRelabelings:
        - { action: drop, sourceLabels: [__name__], regex: "picket_probe_(.*_total|duration_seconds_.*)" }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: picket-problems
  namespace: picket
  labels: { release: kube-prometheus-stack }
spec:
  sampleLimit: 10000000
  # The shadow overlay takes this label off, since these series would set off the old detector's alerts.
  selector:
    matchLabels: { picket.dev/exports-problems: "true" }
  endpoints:
    - port: http
      path: /metrics/problems
      interval: 15s
      honorLabels: true
      relabelings:
        - sourceLabels: [__meta_kubernetes_service_name, __meta_kubernetes_namespace]
          separator: "."
          targetLabel: __address__
          replacement: $1.svc:9720
        - { targetLabel: job, replacement: picket-problems }
        - { action: labeldrop, regex: namespace|service|pod|container|endpoint }
---
# Picket's own health, pod by pod.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: picket
  namespace: picket
  labels: { release: kube-prometheus-stack }
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: { app.kubernetes.io/part-of: picket }
  podMetricsEndpoints:
    - port: http
      path: /metrics/self
      interval: 30s
      honorLabels: true
