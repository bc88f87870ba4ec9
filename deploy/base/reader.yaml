# Lets its holders read what metrics-api knows of every namespace and node: targets, pods, usage and kernel lines.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-reader
rules:
  # /picket/api stands for the JSON API and the page. The secure port asks for the series' paths.
  - nonResourceURLs: [/picket/api, /metrics, /metrics/*]
    verbs: [get]
  # The way to the same through the API server.
  - apiGroups: [status.picket.dev]
    resources: [targets, incidents]
    verbs: [get, list, watch]
---
# No pod runs as this account. It is for `kubectl -n picket create token picket-reader`.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-reader
  namespace: picket
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-reader
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-reader }
subjects:
  - { kind: ServiceAccount, name: picket-reader, namespace: picket }
