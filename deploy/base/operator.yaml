apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-operator
  namespace: picket
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-operator
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [picket-operator]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: picket-operator
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: picket-operator }
subjects:
  - { kind: ServiceAccount, name: picket-operator, namespace: picket }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-operator
rules:
  - apiGroups: [monitoring.coreos.com]
    resources: [probes]
    verbs: [list, watch]
  - apiGroups: [picket.dev]
    resources: [probemodules]
    verbs: [list, watch]
  - apiGroups: [picket.dev]
    resources: [probemodules/status]
    verbs: [update]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes, gateways]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, get, patch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [probes.monitoring.coreos.com, probemodules.picket.dev]
    verbs: [get, patch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-operator
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-operator }
subjects:
  - { kind: ServiceAccount, name: picket-operator, namespace: picket }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-operator
  labels: { app.kubernetes.io/name: picket-operator, picket.dev/workload: service }
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: picket-operator }
  template:
    metadata:
      labels: { app.kubernetes.io/name: picket-operator }
    spec:
      serviceAccountName: picket-operator
      containers:
        - name: picket
          image: picket
          args: [operator]
          envFrom:
            - configMapRef: { name: picket-bus }
            - configMapRef: { name: picket-bus-credentials }
          ports:
            - { name: http, containerPort: 9721 }
          resources:
            requests: { cpu: 10m, memory: 128Mi }
            limits: { memory: 512Mi }
          volumeMounts:
            - { name: nats, mountPath: /etc/picket/nats, readOnly: true }
      volumes:
        - { name: nats, secret: { secretName: picket-operator } }
