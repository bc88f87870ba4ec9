# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.statusApi }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-register-status-api
rules:
  - apiGroups:
      - apiregistration.k8s.io
    resourceNames:
      - v1alpha1.status.picket.dev
    resources:
      - apiservices
    verbs:
      - create
      - patch
{{- end }}
{{- if .components.statusApi }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-register-status-api
roleRef:
  kind: ClusterRole
  name: picket-register-status-api
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-bootstrap
    namespace: {{ quote .namespace }}
{{- end }}
