# Made from the Kustomize manifests by `npm run generate`.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-operator
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - apiGroups:
      - monitoring.coreos.com
    resources:
      - probes
    verbs:
      - list
      - watch
  - apiGroups:
      - picket.dev
    resources:
      - probemodules
    verbs:
      - list
      - watch
  - apiGroups:
      - picket.dev
    resources:
      - probemodules/status
    verbs:
      - update
  - apiGroups:
      - networking.k8s.io
    resources:
      - ingresses
    verbs:
      - list
      - watch
  - apiGroups:
      - gateway.networking.k8s.io
    resources:
      - httproutes
      - gateways
    verbs:
      - list
      - watch
{{- if eq .overlay "shadow" }}
  - apiGroups:
      - apiextensions.k8s.io
    resources:
      - customresourcedefinitions
    verbs:
      - get
      - create
{{- end }}
{{- if ne .overlay "shadow" }}
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
      - get
      - patch
{{- end }}
{{- if ne .overlay "shadow" }}
  - apiGroups:
      - apiextensions.k8s.io
    resourceNames:
      - probes.monitoring.coreos.com
      - probemodules.picket.dev
    resources:
      - customresourcedefinitions
    verbs:
      - get
      - patch
{{- end }}
{{- if ne .overlay "shadow" }}
  - apiGroups:
      - apiextensions.k8s.io
    resources:
      - customresourcedefinitions
    verbs:
      - create
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-operator
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: ClusterRole
  name: picket-operator
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-operator
    namespace: {{ quote .namespace }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-operator
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-operator
    app.kubernetes.io/part-of: picket
    picket.dev/workload: service
spec:
{{- if eq .overlay "ha" }}
  replicas: 2
{{- else }}
  replicas: 1
{{- end }}
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: picket-operator
        app.kubernetes.io/part-of: picket
    spec:
      containers:
        - name: picket
          args:
            - operator
{{- if or .components.annotatedServices (eq .overlay "shadow") .components.labelledProbes .components.scrapeConfigs .components.serviceMonitors }}
          env:
{{- if eq .overlay "shadow" }}
            - name: PICKET_JOB_PREFIX
              value: shadow/
{{- end }}
{{- if eq .overlay "shadow" }}
            - name: PICKET_EVENTS
              value: "false"
{{- end }}
{{- if .components.serviceMonitors }}
            - name: PICKET_SERVICE_MONITORS
              value: "true"
{{- end }}
{{- if .components.scrapeConfigs }}
            - name: PICKET_SCRAPE_CONFIGS
              value: "true"
{{- end }}
{{- if .components.labelledProbes }}
            - name: PICKET_SELECTOR
              value: picket.dev/managed
{{- end }}
{{- if .components.annotatedServices }}
            - name: PICKET_ANNOTATED_SERVICES
              value: "true"
{{- end }}
{{- end }}
          envFrom:
            - configMapRef:
                name: picket-bus
            - configMapRef:
                name: picket-bus-credentials
          image: picket:0.2.0
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
          ports:
            - name: http
              containerPort: 9721
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 10m
              memory: 128Mi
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
          volumeMounts:
            - name: nats
              mountPath: /etc/picket/nats
              readOnly: true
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
      serviceAccountName: picket-operator
      tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 10
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 10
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
      volumes:
        - name: nats
          secret:
            secretName: picket-operator
{{- if eq .overlay "ha" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: picket-operator
  namespace: {{ quote .namespace }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-operator
  unhealthyPodEvictionPolicy: AlwaysAllow
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-operator
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - create
  - apiGroups:
      - coordination.k8s.io
    resourceNames:
      - picket-operator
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
  name: picket-operator
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: Role
  name: picket-operator
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-operator
    namespace: {{ quote .namespace }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-operator
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
