# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.serviceMonitors }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-service-monitors
rules:
  - apiGroups:
      - monitoring.coreos.com
    resources:
      - servicemonitors
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - services
    verbs:
      - list
      - watch
{{- end }}
{{- if .components.serviceMonitors }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-service-monitors
roleRef:
  kind: ClusterRole
  name: picket-service-monitors
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-operator
    namespace: {{ quote .namespace }}
{{- end }}
