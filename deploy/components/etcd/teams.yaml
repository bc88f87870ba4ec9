# The operator makes nothing for an EtcdCluster that `edit` may not make by hand in the same namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-etcd-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [picket.dev]
    resources: [etcdclusters, etcdclusters/scale, etcdbackups, etcdrestores]
    verbs: [create, update, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-etcd-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [picket.dev]
    resources: [etcdclusters, etcdclusters/scale, etcdbackups, etcdrestores]
    verbs: [get, list, watch]
