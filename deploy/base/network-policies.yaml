# Traffic out is not limited: probers must reach their targets, and the API server's address differs in every cluster.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-default-deny
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/part-of: picket }
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-nats
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: picket-nats }
  policyTypes: [Ingress]
  ingress:
    # Node agents use the hosts' network, which no selector can name. The port needs a client certificate.
    - ports: [{ port: 4222 }]
    - ports: [{ port: 6222 }]
      from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: picket-nats }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-metrics-api
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: picket-metrics-api }
  policyTypes: [Ingress]
  ingress:
    # Nor can a selector name the API server. Every request here is authenticated and authorized.
    - ports: [{ port: 10250 }]
    - ports: [{ port: 9720 }]
      from:
        - namespaceSelector:
            matchLabels: { picket.dev/reads-metrics: "true" }
