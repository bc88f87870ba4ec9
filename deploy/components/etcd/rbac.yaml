apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-etcd
rules:
  - apiGroups: [picket.dev]
    resources: [etcdclusters, etcdbackups, etcdrestores]
    verbs: [get, list, watch]
  - apiGroups: [picket.dev]
    resources: [etcdclusters/status, etcdbackups/status, etcdrestores/status]
    verbs: [update]
  # A restore makes a new cluster.
  - apiGroups: [picket.dev]
    resources: [etcdclusters]
    verbs: [create]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [list, create, delete]
  - apiGroups: [""]
    resources: [services]
    verbs: [get, create, patch]
  # The clusters' certificates. A Secret that the operator did not make is only ever read.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, create, patch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, create, patch]
  - apiGroups: [monitoring.coreos.com]
    resources: [probes]
    verbs: [get, create, patch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list, watch, create]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get, create, patch, delete]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [etcdclusters.picket.dev, etcdbackups.picket.dev, etcdrestores.picket.dev]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-etcd
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-etcd }
subjects:
  - { kind: ServiceAccount, name: picket-operator, namespace: picket }
