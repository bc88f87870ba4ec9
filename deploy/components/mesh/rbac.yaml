# For the addresses of the API servers and of the name servers, which the agents ask directly.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-mesh
rules:
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-mesh
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-mesh }
subjects:
  - { kind: ServiceAccount, name: picket-metrics-api, namespace: picket }
