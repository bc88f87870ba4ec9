apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-drains
  namespace: picket
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [picket-drain-ledger]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: picket-drains
  namespace: picket
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: picket-drains }
subjects:
  - { kind: ServiceAccount, name: picket-controller, namespace: picket }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-drains
rules:
  - apiGroups: [""]
    resources: [pods/eviction]
    verbs: [create]
  # To tell whether a pod's volume is on its node.
  - apiGroups: [""]
    resources: [persistentvolumeclaims, persistentvolumes]
    verbs: [get]
  # To tell whether a pod is the last passing backend of a Service.
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list]
  - apiGroups: [""]
    resources: [services]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-drains
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-drains }
subjects:
  - { kind: ServiceAccount, name: picket-controller, namespace: picket }
---
# Each remediator brings a ClusterRole with this label, which grants its own kinds.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-remediation
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: { rbac.ext-remediation/aggregate-to-ext-remediation: "true" }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-remediation
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-remediation }
subjects:
  - { kind: ServiceAccount, name: picket-controller, namespace: picket }
