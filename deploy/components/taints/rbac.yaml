apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-taints
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-taints
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-taints }
subjects:
  - { kind: ServiceAccount, name: picket-controller, namespace: picket }
