apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-register-custom-metrics
rules:
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    resourceNames: [v1beta2.custom.metrics.k8s.io, v1beta1.custom.metrics.k8s.io]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-register-custom-metrics
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-register-custom-metrics }
subjects:
  - { kind: ServiceAccount, name: picket-bootstrap, namespace: picket }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-custom-metrics
rules:
  # To apply an HPA's label selector. An adapter rule for another kind of object needs that kind added here.
  - apiGroups: [monitoring.coreos.com]
    resources: [probes]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list]
  - apiGroups: [""]
    resources: [namespaces, services]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-custom-metrics
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-custom-metrics }
subjects:
  - { kind: ServiceAccount, name: picket-metrics-api, namespace: picket }
