# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.annotatedServices }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-annotated-services
rules:
  - apiGroups:
      - ""
    resources:
      - services
    verbs:
      - list
      - watch
{{- end }}
{{- if .components.annotatedServices }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-annotated-services
roleRef:
  kind: ClusterRole
  name: picket-annotated-services
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-operator
    namespace: {{ quote .namespace }}
{{- end }}
