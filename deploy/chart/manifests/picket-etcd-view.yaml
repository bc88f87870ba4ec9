# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.etcd }}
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
  - apiGroups:
      - picket.dev
    resources:
      - etcdclusters
      - etcdclusters/scale
      - etcdbackups
      - etcdrestores
    verbs:
      - get
      - list
      - watch
{{- end }}
