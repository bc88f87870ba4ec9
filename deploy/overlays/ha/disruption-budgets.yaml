apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: picket-nats, namespace: picket }
spec:
  maxUnavailable: 1
  selector:
    matchExpressions:
      - { key: picket.dev/servers, operator: In, values: [picket-nats-ha, picket-nats-ha-ephemeral] }
---
# Every replica of a service is unready while the bus is in trouble, which must not block the drain that may mend it.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: picket-bootstrap, namespace: picket }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: picket-bootstrap }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: picket-operator, namespace: picket }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: picket-operator }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: picket-prober, namespace: picket }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: picket-prober }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: picket-controller, namespace: picket }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: picket-controller }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: picket-metrics-api, namespace: picket }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: picket-metrics-api }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: picket-recorder, namespace: picket }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: picket-recorder }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: picket-series, namespace: picket }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: picket-series }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: picket-autoscaling, namespace: picket }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: picket-autoscaling }
