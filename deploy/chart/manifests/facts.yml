# Made from the Kustomize manifests by `npm run generate`.
componentsOnByDefault:
  edge:
    - resourceMetrics
    - statusApi
  ha:
    - resourceMetrics
    - statusApi
  hub:
    - resourceMetrics
    - statusApi
  shadow: []
  single:
    - resourceMetrics
    - statusApi
componentsRefused:
  shadow:
    - drains
    - healthCheckActions
    - taints
configMapsReadAtStart:
  - picket-bus
  - picket-bus-credentials
  - picket-nats-config
etcdOperatorImages:
  etcd: gcr.io/etcd-development/etcd
  rclone: rclone/rclone:1.73.3
