# Made from the Kustomize manifests by `npm run generate`.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-bootstrap
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - apiGroups:
      - apiregistration.k8s.io
    resources:
      - apiservices
    verbs:
      - list
{{- if ne .overlay "shadow" }}
  - apiGroups:
      - apiregistration.k8s.io
    resourceNames:
      - v1beta1.metrics.k8s.io
      - v1.metrics.k8s.io
      - v1beta2.custom.metrics.k8s.io
      - v1beta1.custom.metrics.k8s.io
      - v1beta1.external.metrics.k8s.io
      - v1alpha1.status.picket.dev
    resources:
      - apiservices
    verbs:
      - update
      - delete
{{- end }}
  - apiGroups:
      - rbac.authorization.k8s.io
    resourceNames:
      - picket-bootstrap
    resources:
      - clusterroles
    verbs:
      - get
{{- if ne .overlay "shadow" }}
  - apiGroups:
      - rbac.authorization.k8s.io
    resourceNames:
      - picket-bootstrap-removal
    resources:
      - clusterroles
      - clusterrolebindings
    verbs:
      - get
      - create
      - patch
      - delete
{{- end }}
{{- if ne .overlay "shadow" }}
  - apiGroups:
      - ""
    resources:
      - namespaces
    verbs:
      - get
{{- end }}
{{- if ne .overlay "shadow" }}
  - apiGroups:
      - apps
    resourceNames:
      - picket-bootstrap
    resources:
      - deployments
    verbs:
      - get
{{- end }}
{{- if ne .overlay "shadow" }}
  - apiGroups:
      - ""
    resourceNames:
      - picket-replaced-apiservices
    resources:
      - configmaps
    verbs:
      - get
      - create
      - patch
      - delete
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-bootstrap
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: ClusterRole
  name: picket-bootstrap
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-bootstrap
    namespace: {{ quote .namespace }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-bootstrap
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-bootstrap
    app.kubernetes.io/part-of: picket
    picket.dev/workload: service
spec:
{{- if eq .overlay "ha" }}
  replicas: 2
{{- end }}
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-bootstrap
  template:
    metadata:
      labels:
        app.kubernetes.io/name: picket-bootstrap
        app.kubernetes.io/part-of: picket
    spec:
      containers:
        - name: picket
          args:
            - bootstrap
{{- if ne .overlay "shadow" }}
            - --deployment=picket-bootstrap
{{- end }}
          env:
{{- if eq .overlay "hub" }}
            - name: PICKET_EDGES
              value: /etc/picket/edges
{{- end }}
{{- if eq .overlay "ha" }}
            - name: PICKET_SPLIT_METRICS_API
              value: "true"
{{- end }}
{{- if .components.externalMetrics }}
            - name: PICKET_EXTERNAL_METRICS
              value: "true"
{{- end }}
{{- if .components.customMetrics }}
            - name: PICKET_CUSTOM_METRICS
              value: "true"
{{- end }}
{{- if .components.statusApi }}
            - name: PICKET_STATUS_API
              value: "true"
{{- end }}
{{- if .components.resourceMetrics }}
            - name: PICKET_RESOURCE_METRICS
              value: "true"
{{- end }}
            - name: PICKET_IDENTITY_LISTEN
              value: :9725
          envFrom:
            - configMapRef:
                name: picket-bus
          image: picket:0.2.0
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
          ports:
            - name: http
              containerPort: 9723
            - name: identity
              containerPort: 9725
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            limits:
              memory: 256Mi
            requests:
              cpu: 5m
              memory: 96Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            failureThreshold: 120
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 1
{{- if eq .overlay "hub" }}
          volumeMounts:
            - name: edges
              mountPath: /etc/picket/edges
              readOnly: true
{{- end }}
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
{{- if not .components.openshift }}
        fsGroup: 65532
{{- end }}
{{- if not .components.openshift }}
        runAsGroup: 65532
{{- end }}
        runAsNonRoot: true
{{- if not .components.openshift }}
        runAsUser: 65532
{{- end }}
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: picket-bootstrap
      terminationGracePeriodSeconds: 60
      tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 10
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 10
        - effect: NoExecute
          operator: Exists
        - key: picket.dev/DiskReadonly
          operator: Exists
        - key: picket.dev/DiskProblem
          operator: Exists
        - key: picket.dev/FrequentKubeletRestart
          operator: Exists
        - key: picket.dev/FrequentDockerRestart
          operator: Exists
        - key: picket.dev/FrequentContainerdRestart
          operator: Exists
        - key: picket.dev/KUBEPROXYProblem
          operator: Exists
        - key: picket.dev/PIDProblem
          operator: Exists
        - key: picket.dev/FDProblem
          operator: Exists
        - key: picket.dev/MemoryProblem
          operator: Exists
        - key: status-taint.cluster-autoscaler.kubernetes.io/DiskReadonly
          operator: Exists
        - key: status-taint.cluster-autoscaler.kubernetes.io/DiskProblem
          operator: Exists
        - key: status-taint.cluster-autoscaler.kubernetes.io/FrequentKubeletRestart
          operator: Exists
        - key: status-taint.cluster-autoscaler.kubernetes.io/FrequentDockerRestart
          operator: Exists
        - key: status-taint.cluster-autoscaler.kubernetes.io/FrequentContainerdRestart
          operator: Exists
        - key: status-taint.cluster-autoscaler.kubernetes.io/KUBEPROXYProblem
          operator: Exists
        - key: status-taint.cluster-autoscaler.kubernetes.io/PIDProblem
          operator: Exists
        - key: status-taint.cluster-autoscaler.kubernetes.io/FDProblem
          operator: Exists
        - key: status-taint.cluster-autoscaler.kubernetes.io/MemoryProblem
          operator: Exists
{{- if eq .overlay "ha" }}
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/part-of: picket
          matchLabelKeys:
            - app.kubernetes.io/name
            - picket.dev/servers
          maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
        - labelSelector:
            matchLabels:
              app.kubernetes.io/part-of: picket
          matchLabelKeys:
            - app.kubernetes.io/name
            - picket.dev/servers
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
{{- end }}
{{- if eq .overlay "hub" }}
      volumes:
        - name: edges
          secret:
            optional: true
            secretName: picket-edges
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-bootstrap
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
spec:
  ingress:
    - ports:
        - port: 9725
  podSelector:
    matchLabels:
      app.kubernetes.io/name: picket-bootstrap
  policyTypes:
    - Ingress
{{- if eq .overlay "ha" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: picket-bootstrap
  namespace: {{ quote .namespace }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-bootstrap
  unhealthyPodEvictionPolicy: AlwaysAllow
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-bootstrap
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - apiGroups:
      - ""
    resources:
      - secrets
    verbs:
      - create
  - apiGroups:
      - ""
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
    resources:
      - secrets
    verbs:
      - get
      - update
  - apiGroups:
      - ""
    resources:
      - configmaps
    verbs:
      - create
  - apiGroups:
      - ""
    resourceNames:
      - picket-given-back
    resources:
      - configmaps
    verbs:
      - get
      - update
  - apiGroups:
      - apps
    resourceNames:
      - picket-etcd-operator
    resources:
      - deployments
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - picket-bootstrap-removal
    resources:
      - serviceaccounts
      - serviceaccounts/token
    verbs:
      - create
      - patch
  - apiGroups:
      - ""
    resources:
      - pods
      - persistentvolumeclaims
    verbs:
      - list
      - watch
  - apiGroups:
      - apps
    resources:
      - statefulsets
    verbs:
      - list
  - apiGroups:
      - ""
    resourceNames:
      - picket-nats
      - picket-hub
    resources:
      - services
    verbs:
      - get
      - patch
  - apiGroups:
      - apps
    resourceNames:
      - picket-nats
      - picket-nats-single
      - picket-nats-ha
      - picket-nats-single-ephemeral
      - picket-nats-ha-ephemeral
    resources:
      - statefulsets/scale
    verbs:
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - data-picket-nats-0
      - data-picket-nats-1
      - data-picket-nats-2
      - data-picket-nats-single-0
      - data-picket-nats-ha-0
      - data-picket-nats-ha-1
      - data-picket-nats-ha-2
    resources:
      - persistentvolumeclaims
    verbs:
      - delete
  - apiGroups:
      - ""
    resourceNames:
      - picket-nats-0
    resources:
      - pods
    verbs:
      - delete
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - create
  - apiGroups:
      - coordination.k8s.io
    resourceNames:
      - picket-bootstrap
    resources:
      - leases
    verbs:
      - get
      - update
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: picket-bootstrap
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: Role
  name: picket-bootstrap
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-bootstrap
    namespace: {{ quote .namespace }}
---
apiVersion: v1
kind: Service
metadata:
  name: picket-bootstrap
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
spec:
  ports:
    - name: identity
      port: 443
      targetPort: identity
  selector:
    app.kubernetes.io/name: picket-bootstrap
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-bootstrap
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
