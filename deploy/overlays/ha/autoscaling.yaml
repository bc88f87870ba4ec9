# The metrics APIs for autoscalers and kubectl top. These replicas serve no page and no scrape of targets or containers.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-autoscaling
  namespace: picket
  labels:
    app.kubernetes.io/name: picket-autoscaling
    app.kubernetes.io/part-of: picket
    picket.dev/workload: service
    picket.dev/serves: autoscaling
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: { app.kubernetes.io/name: picket-autoscaling }
  template:
    metadata:
      labels: { app.kubernetes.io/name: picket-autoscaling, app.kubernetes.io/part-of: picket }
    # kustomization.yaml copies it from picket-metrics-api.
    spec: {}
---
apiVersion: v1
kind: Service
metadata:
  name: picket-autoscaling
  namespace: picket
  labels:
    app.kubernetes.io/name: picket-autoscaling
    app.kubernetes.io/part-of: picket
spec:
  selector: { app.kubernetes.io/name: picket-autoscaling }
  ports:
    - { name: https, port: 443, targetPort: https }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-autoscaling
  namespace: picket
  labels: { app.kubernetes.io/part-of: picket }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: picket-autoscaling }
  policyTypes: [Ingress]
  # kustomization.yaml copies it from picket-metrics-api.
  ingress: []
