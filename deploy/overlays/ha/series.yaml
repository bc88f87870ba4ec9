# The series that alerts rest on. These replicas read no container statistics, so those cannot take them down.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-series
  namespace: picket
  labels:
    app.kubernetes.io/name: picket-series
    app.kubernetes.io/part-of: picket
    picket.dev/workload: service
    picket.dev/serves: series
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: { app.kubernetes.io/name: picket-series }
  template:
    metadata:
      labels: { app.kubernetes.io/name: picket-series, app.kubernetes.io/part-of: picket }
    # kustomization.yaml copies it from picket-metrics-api.
    spec: {}
---
apiVersion: v1
kind: Service
metadata:
  name: picket-series
  namespace: picket
  labels:
    app.kubernetes.io/name: picket-series
    app.kubernetes.io/part-of: picket
    picket.dev/exports-probes: "true"
    picket.dev/exports-problems: "true"
spec:
  selector: { app.kubernetes.io/name: picket-series }
  ports:
    - { name: http, port: 9720, targetPort: http }
    - { name: https, port: 443, targetPort: https }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-series
  namespace: picket
  labels: { app.kubernetes.io/part-of: picket }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: picket-series }
  policyTypes: [Ingress]
  # kustomization.yaml copies it from picket-metrics-api.
  ingress: []
