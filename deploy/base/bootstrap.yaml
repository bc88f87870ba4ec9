apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-bootstrap
  namespace: picket
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-bootstrap
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames:
      - picket-ca
      - picket-nats
      - picket-operator
      - picket-prober
      - picket-node-agent
      - picket-controller
      - picket-metrics-api
      - picket-metrics-api-serving
      - picket-autoscaling
      - picket-series
      - picket-recorder
    verbs: [get, update]
  # The record of the API groups that were given back.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [picket-given-back]
    verbs: [get, update]
  # The etcd operator is not on the bus, so bootstrap reports when it is down.
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [picket-etcd-operator]
    verbs: [get]
  # For the account with which it cleans up when it is deleted. See docs/uninstall.md.
  - apiGroups: [""]
    resources: [serviceaccounts, serviceaccounts/token]
    resourceNames: [picket-bootstrap-removal]
    verbs: [create, patch]
  # To lead clients to the NATS servers that have the data, and to stop the others once theirs has moved.
  - apiGroups: [""]
    resources: [pods, persistentvolumeclaims]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [list]
  - apiGroups: [""]
    resources: [services]
    resourceNames: [picket-nats, picket-hub]
    verbs: [get, patch]
  - apiGroups: [apps]
    resources: [statefulsets/scale]
    resourceNames:
      [picket-nats, picket-nats-single, picket-nats-ha, picket-nats-single-ephemeral, picket-nats-ha-ephemeral]
    verbs: [patch]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    resourceNames:
      - data-picket-nats-0
      - data-picket-nats-1
      - data-picket-nats-2
      - data-picket-nats-single-0
      - data-picket-nats-ha-0
      - data-picket-nats-ha-1
      - data-picket-nats-ha-2
    verbs: [delete]
  # To replace a stand-in whose node is dead.
  - apiGroups: [""]
    resources: [pods]
    resourceNames: [picket-nats-0]
    verbs: [delete]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [picket-bootstrap]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: picket-bootstrap
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: picket-bootstrap }
subjects:
  - { kind: ServiceAccount, name: picket-bootstrap, namespace: picket }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-bootstrap
rules:
  # The right to create one comes with the component of its API.
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    verbs: [list]
  # Here, so that removing a component does not also remove the right to give its API back.
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    resourceNames:
      - v1beta1.metrics.k8s.io
      - v1.metrics.k8s.io
      - v1beta2.custom.metrics.k8s.io
      - v1beta1.custom.metrics.k8s.io
      - v1beta1.external.metrics.k8s.io
      - v1alpha1.status.picket.dev
    verbs: [update, delete]
  # This role owns the APIServices, so that they go when the manifests are deleted.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: [picket-bootstrap]
    verbs: [get]
  # For the account with which it cleans up when it is deleted. RBAC lets it grant only rights that it has itself.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles, clusterrolebindings]
    resourceNames: [picket-bootstrap-removal]
    verbs: [get, create, patch, delete]
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [picket-bootstrap]
    verbs: [get]
  # Copies of the APIServices that were taken over, in kube-system so that they outlive this namespace.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [picket-replaced-apiservices]
    verbs: [get, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-bootstrap
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-bootstrap }
subjects:
  - { kind: ServiceAccount, name: picket-bootstrap, namespace: picket }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-bootstrap
  labels: { app.kubernetes.io/name: picket-bootstrap, picket.dev/workload: service }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: picket-bootstrap }
  template:
    metadata:
      labels: { app.kubernetes.io/name: picket-bootstrap }
    spec:
      serviceAccountName: picket-bootstrap
      # Time to give APIServices back and see that they work. Any other stop takes a moment.
      terminationGracePeriodSeconds: 60
      containers:
        - name: picket
          image: picket
          args: [bootstrap, --deployment=picket-bootstrap]
          envFrom:
            - configMapRef: { name: picket-bus }
          env:
            - { name: PICKET_IDENTITY_LISTEN, value: ":9725" }
          ports:
            - { name: http, containerPort: 9723 }
            - { name: identity, containerPort: 9725 }
          resources:
            requests: { cpu: 5m, memory: 96Mi }
            limits: { memory: 256Mi }
