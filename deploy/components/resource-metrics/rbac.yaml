apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-register-resource-metrics
rules:
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    resourceNames: [v1beta1.metrics.k8s.io, v1.metrics.k8s.io]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-register-resource-metrics
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-register-resource-metrics }
subjects:
  - { kind: ServiceAccount, name: picket-bootstrap, namespace: picket }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-resource-metrics-reader
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups: [metrics.k8s.io]
    resources: [nodes, pods]
    verbs: [get, list]
