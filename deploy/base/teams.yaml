# Whoever may edit a namespace may write what Picket does there. The status of each kind stays Picket's to write.
# A HealthCheck that runs commands or evicts is admitted only from someone who may do that by hand.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [monitoring.coreos.com]
    resources: [probes]
    verbs: [create, update, patch, delete, deletecollection]
  - apiGroups: [picket.dev]
    resources: [probemodules, healthchecks, receivers, maintenancewindows]
    verbs: [create, update, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [monitoring.coreos.com]
    resources: [probes]
    verbs: [get, list, watch]
  - apiGroups: [picket.dev]
    resources: [probemodules, healthchecks, receivers, maintenancewindows]
    verbs: [get, list, watch]
---
# Picket binds nothing to this, and so may read no team's Secrets. A namespace opts in by binding it to the accounts
# picket-operator and picket-recorder.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-secret-reader
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
