apiVersion: v1
kind: Service
metadata:
  name: picket-hub
  namespace: picket
  labels: { app.kubernetes.io/part-of: picket }
spec:
  type: LoadBalancer
  selector: { app.kubernetes.io/name: picket-nats }
  ports:
    - { name: edges, port: 7422 }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-hub
  namespace: picket
  labels: { app.kubernetes.io/part-of: picket }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: picket-nats }
  policyTypes: [Ingress]
  ingress:
    # The port needs an edge's token. Add your edges' addresses under "from" if they are fixed.
    - ports: [{ port: 7422 }]
