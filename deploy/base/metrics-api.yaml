apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-metrics-api
  namespace: picket
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-metrics-api
rules:
  - apiGroups: [""]
    resources: [nodes, pods]
    verbs: [list, watch]
  # To show the pods behind a target or a HealthCheck.
  - apiGroups: [""]
    resources: [services]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list, watch]
  - apiGroups: [picket.dev]
    resources: [healthchecks]
    verbs: [list, watch]
  # To learn who calls, and what they may see.
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [extension-apiserver-authentication]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-metrics-api
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-metrics-api }
subjects:
  - { kind: ServiceAccount, name: picket-metrics-api, namespace: picket }
---
# Kubelets get this account's tokens in place of metrics-api's own, so it must never have another right.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-kubelet-reader
  namespace: picket
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-kubelet-reader
rules:
  - apiGroups: [""]
    resources: [nodes/metrics]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-kubelet-reader
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: picket-kubelet-reader }
subjects:
  - { kind: ServiceAccount, name: picket-kubelet-reader, namespace: picket }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-metrics-api
rules:
  - apiGroups: [""]
    resources: [serviceaccounts/token]
    resourceNames: [picket-kubelet-reader]
    verbs: [create]
  # With --remote-write, only the replica that holds this Lease sends.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [picket-remote-write]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: picket-metrics-api
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: picket-metrics-api }
subjects:
  - { kind: ServiceAccount, name: picket-metrics-api, namespace: picket }
---
apiVersion: v1
kind: Service
metadata:
  name: picket-metrics-api
  labels:
    app.kubernetes.io/name: picket-metrics-api
    picket.dev/exports-probes: "true"
    picket.dev/exports-problems: "true"
spec:
  selector: { app.kubernetes.io/name: picket-metrics-api }
  ports:
    - { name: http, port: 9720, targetPort: http }
    - { name: https, port: 443, targetPort: https }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-metrics-api
  labels: { app.kubernetes.io/name: picket-metrics-api, picket.dev/workload: service, picket.dev/serves: all }
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: { app.kubernetes.io/name: picket-metrics-api }
  template:
    metadata:
      labels: { app.kubernetes.io/name: picket-metrics-api }
    spec:
      serviceAccountName: picket-metrics-api
      priorityClassName: system-cluster-critical
      containers:
        - name: picket
          image: picket
          args: [metrics-api]
          envFrom:
            - configMapRef: { name: picket-bus }
            - configMapRef: { name: picket-bus-credentials }
          env:
            - { name: PICKET_LISTEN_LOGIN, value: "true" }
            - { name: PICKET_KUBELET_ACCOUNT, value: picket-kubelet-reader }
            # The kubelet's port number, which firewalls between a control plane and its nodes let through.
            - { name: PICKET_SECURE_LISTEN, value: ":10250" }
            - { name: PICKET_TLS_CERT, value: /etc/picket/serving/tls.crt }
            - { name: PICKET_TLS_KEY, value: /etc/picket/serving/tls.key }
          ports:
            - { name: http, containerPort: 9720 }
            - { name: https, containerPort: 10250 }
          # The API server and kube-proxy go on sending requests for a moment after a pod has been told to stop.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 20m, memory: 128Mi }
            # At the 5,000 nodes that Kubernetes supports, usage alone takes about 1Gi.
            limits: { memory: 3Gi }
          volumeMounts:
            - { name: nats, mountPath: /etc/picket/nats, readOnly: true }
            - { name: serving, mountPath: /etc/picket/serving, readOnly: true }
      volumes:
        - { name: nats, secret: { secretName: picket-metrics-api } }
        - { name: serving, secret: { secretName: picket-metrics-api-serving } }
