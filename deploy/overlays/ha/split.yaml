# picket-metrics-api still serves everything. The monitors and the APIServices lead to its two parts instead.
apiVersion: apps/v1
kind: Deployment
metadata: { name: picket-metrics-api, namespace: picket }
spec:
  template:
    spec:
      containers:
        - name: picket
          env:
            - { name: PICKET_SERVE, value: all }
---
apiVersion: v1
kind: Service
metadata:
  name: picket-metrics-api
  namespace: picket
  labels: { picket.dev/exports-probes: null, picket.dev/exports-problems: null }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: picket-bootstrap, namespace: picket }
spec:
  template:
    spec:
      containers:
        - name: picket
          env:
            - { name: PICKET_SPLIT_METRICS_API, value: "true" }
