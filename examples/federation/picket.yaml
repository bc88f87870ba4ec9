# The hub's own health, probed from the hub and from two edges. See docs/federation.md.
apiVersion: monitoring.coreos.com/v1
kind: Probe
metadata:
  name: hub-health
  namespace: examples
  annotations:
    picket.dev/locations: hub, eu, us
spec:
  module: http_2xx
  interval: 5s
  prober:
    url: picket-prober:9115
  targets:
    staticConfig:
      static:
        - http://127.0.0.1:9720/healthz
