# Made from the Kustomize manifests by `npm run generate`.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-secret-reader
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - apiGroups:
      - ""
    resources:
      - secrets
    verbs:
      - get
