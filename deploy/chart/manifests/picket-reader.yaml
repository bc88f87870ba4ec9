# Made from the Kustomize manifests by `npm run generate`.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-reader
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - nonResourceURLs:
      - /picket/api
      - /metrics
      - /metrics/*
    verbs:
      - get
  - apiGroups:
      - status.picket.dev
    resources:
      - targets
      - incidents
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-reader
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: ClusterRole
  name: picket-reader
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-reader
    namespace: {{ quote .namespace }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-reader
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
automountServiceAccountToken: false
