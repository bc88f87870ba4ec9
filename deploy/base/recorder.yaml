apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-recorder
  namespace: picket
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-recorder
rules:
  - apiGroups: [picket.dev]
    resources: [receivers, maintenancewindows]
    verbs: [list, watch]
  - apiGroups: [picket.dev]
    resources: [receivers/status, maintenancewindows/status]
    verbs: [update]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [receivers.picket.dev, maintenancewindows.picket.dev]
    verbs: [get, patch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-recorder
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-recorder }
subjects:
  - { kind: ServiceAccount, name: picket-recorder, namespace: picket }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-recorder
  labels: { app.kubernetes.io/name: picket-recorder, picket.dev/workload: service }
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: picket-recorder }
  template:
    metadata:
      labels: { app.kubernetes.io/name: picket-recorder }
    spec:
      serviceAccountName: picket-recorder
      containers:
        - name: picket
          image: picket
          args: [recorder]
          envFrom:
            - configMapRef: { name: picket-bus }
            - configMapRef: { name: picket-bus-credentials }
          ports:
            - { name: http, containerPort: 9723 }
          resources:
            requests: { cpu: 10m, memory: 96Mi }
            limits: { memory: 1Gi }
          volumeMounts:
            - { name: nats, mountPath: /etc/picket/nats, readOnly: true }
      volumes:
        - { name: nats, secret: { secretName: picket-recorder } }
