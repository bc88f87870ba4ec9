apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-health-check-actions
rules:
  # A WebSocket upgrade is a get, and from Kubernetes 1.35 also a create.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
  - apiGroups: [""]
    resources: [pods/eviction]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-health-check-actions
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-health-check-actions }
subjects:
  - { kind: ServiceAccount, name: picket-controller, namespace: picket }
