apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-scrape-configs
rules:
  - apiGroups: [monitoring.coreos.com]
    resources: [scrapeconfigs]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-scrape-configs
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-scrape-configs }
subjects:
  - { kind: ServiceAccount, name: picket-operator, namespace: picket }
