apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-controller
  namespace: picket
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-controller
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [picket-controller]
    verbs: [get, update, patch]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [picket-taint-ledger]
    verbs: [get, patch]
  # For the account with which it cleans up when it is deleted. See docs/uninstall.md.
  - apiGroups: [""]
    resources: [serviceaccounts, serviceaccounts/token]
    resourceNames: [picket-controller-removal]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: picket-controller
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: picket-controller }
subjects:
  - { kind: ServiceAccount, name: picket-controller, namespace: picket }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-controller
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [nodes/status, pods/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, get, patch]
  # For the UID, by which an Event is found.
  - apiGroups: [monitoring.coreos.com]
    resources: [probes]
    verbs: [get]
  - apiGroups: [picket.dev]
    resources: [healthchecks]
    verbs: [list, watch]
  - apiGroups: [picket.dev]
    resources: [healthchecks/status]
    verbs: [patch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [healthchecks.picket.dev]
    verbs: [get, patch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [create]
  # For the account with which it cleans up when it is deleted. RBAC lets it grant only rights that it has itself.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles, clusterrolebindings]
    resourceNames: [picket-controller-removal]
    verbs: [get, create, patch, delete]
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [picket-controller]
    verbs: [get]
  # To warn the workloads that still name a readiness gate then.
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets, replicasets]
    verbs: [list]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-controller
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-controller }
subjects:
  - { kind: ServiceAccount, name: picket-controller, namespace: picket }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-controller
  labels: { app.kubernetes.io/name: picket-controller, picket.dev/workload: service }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: picket-controller }
  template:
    metadata:
      labels: { app.kubernetes.io/name: picket-controller }
    spec:
      serviceAccountName: picket-controller
      priorityClassName: system-cluster-critical
      # Time to clean up a large cluster. The deletion of the namespace may wait for half of it, however soon the pod ends.
      terminationGracePeriodSeconds: 120
      containers:
        - name: picket
          image: picket
          args: [controller, --deployment=picket-controller]
          envFrom:
            - configMapRef: { name: picket-bus }
            - configMapRef: { name: picket-bus-credentials }
          ports:
            - { name: http, containerPort: 9722 }
          resources:
            requests: { cpu: 10m, memory: 128Mi }
            limits: { memory: 512Mi }
          volumeMounts:
            - { name: nats, mountPath: /etc/picket/nats, readOnly: true }
      volumes:
        - { name: nats, secret: { secretName: picket-controller } }
