# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.scrapeConfigs }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-scrape-configs
rules:
  - apiGroups:
      - monitoring.coreos.com
    resources:
      - scrapeconfigs
    verbs:
      - list
      - watch
{{- end }}
{{- if .components.scrapeConfigs }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-scrape-configs
roleRef:
  kind: ClusterRole
  name: picket-scrape-configs
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-operator
    namespace: {{ quote .namespace }}
{{- end }}
