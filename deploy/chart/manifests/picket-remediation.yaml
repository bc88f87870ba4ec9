# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.drains }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-remediation
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        rbac.ext-remediation/aggregate-to-ext-remediation: "true"
{{- end }}
{{- if .components.drains }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-remediation
roleRef:
  kind: ClusterRole
  name: picket-remediation
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-controller
    namespace: {{ quote .namespace }}
{{- end }}
