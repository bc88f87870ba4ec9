# Made from the Kustomize manifests by `npm run generate`.
{{- if ne .overlay "shadow" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-edit
  labels:
    app.kubernetes.io/part-of: picket
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups:
      - monitoring.coreos.com
    resources:
      - probes
    verbs:
      - create
      - update
      - patch
      - delete
      - deletecollection
  - apiGroups:
      - picket.dev
    resources:
      - probemodules
      - healthchecks
      - receivers
      - maintenancewindows
    verbs:
      - create
      - update
      - patch
      - delete
      - deletecollection
{{- end }}
