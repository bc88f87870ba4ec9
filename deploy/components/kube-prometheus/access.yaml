apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: prometheus-k8s, namespace: picket }
rules:
  - apiGroups: [""]
    resources: [services, endpoints, pods]
    verbs: [get, list, watch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: prometheus-k8s, namespace: picket }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: prometheus-k8s }
subjects:
  - { kind: ServiceAccount, name: prometheus-k8s, namespace: monitoring }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: picket-from-prometheus, namespace: picket }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/part-of: picket }
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: http }]
      from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
          podSelector:
            matchLabels: { app.kubernetes.io/name: prometheus }
