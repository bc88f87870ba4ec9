apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-register-external-metrics
rules:
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    resourceNames: [v1beta1.external.metrics.k8s.io]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-register-external-metrics
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-register-external-metrics }
subjects:
  - { kind: ServiceAccount, name: picket-bootstrap, namespace: picket }
