apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-service-monitors
rules:
  - apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [services]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-service-monitors
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-service-monitors }
subjects:
  - { kind: ServiceAccount, name: picket-operator, namespace: picket }
