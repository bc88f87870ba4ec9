# Whoever may view a namespace may see its targets and incidents. They show nothing of nodes or of other namespaces.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-status-reader
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups: [status.picket.dev]
    resources: [targets, incidents]
    verbs: [get, list, watch]
