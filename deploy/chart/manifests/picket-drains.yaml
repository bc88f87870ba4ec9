# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.drains }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-drains
rules:
  - apiGroups:
      - ""
    resources:
      - pods/eviction
    verbs:
      - create
  - apiGroups:
      - ""
    resources:
      - persistentvolumeclaims
      - persistentvolumes
    verbs:
      - get
  - apiGroups:
      - discovery.k8s.io
    resources:
      - endpointslices
    verbs:
      - list
  - apiGroups:
      - ""
    resources:
      - services
    verbs:
      - list
  - apiGroups:
      - networking.k8s.io
    resources:
      - ingresses
    verbs:
      - list
{{- end }}
{{- if .components.drains }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-drains
roleRef:
  kind: ClusterRole
  name: picket-drains
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-controller
    namespace: {{ quote .namespace }}
{{- end }}
{{- if .components.drains }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-drains
  namespace: {{ quote .namespace }}
rules:
  - apiGroups:
      - ""
    resourceNames:
      - picket-drain-ledger
    resources:
      - configmaps
    verbs:
      - get
      - patch
{{- end }}
{{- if .components.drains }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: picket-drains
  namespace: {{ quote .namespace }}
roleRef:
  kind: Role
  name: picket-drains
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-controller
    namespace: {{ quote .namespace }}
{{- end }}
