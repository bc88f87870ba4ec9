# Picket probing itself. These are ordinary prometheus-operator Probes, and every file in this folder is watched.
# prober.url names the exporter that Prometheus would ask. Picket needs none, and the field can stay as it is.
apiVersion: monitoring.coreos.com/v1
kind: Probe
metadata:
  name: health
  namespace: examples
spec:
  module: http_says_ok
  interval: 5s
  prober:
    url: blackbox-exporter.monitoring:19115
  targets:
    staticConfig:
      static:
        - http://127.0.0.1:9720/healthz
      labels:
        team: platform
---
apiVersion: monitoring.coreos.com/v1
kind: Probe
metadata:
  name: port
  namespace: examples
spec:
  module: tcp_connect
  interval: 5s
  prober:
    url: blackbox-exporter.monitoring:19115
  targets:
    staticConfig:
      static:
        - 127.0.0.1:9720
