apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-register-status-api
rules:
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    resourceNames: [v1alpha1.status.picket.dev]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-register-status-api
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-register-status-api }
subjects:
  - { kind: ServiceAccount, name: picket-bootstrap, namespace: picket }
