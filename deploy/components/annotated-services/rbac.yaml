apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-annotated-services
rules:
  - apiGroups: [""]
    resources: [services]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-annotated-services
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-annotated-services }
subjects:
  - { kind: ServiceAccount, name: picket-operator, namespace: picket }
