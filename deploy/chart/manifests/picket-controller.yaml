# Made from the Kustomize manifests by `npm run generate`.
{{- if ne .overlay "shadow" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-controller
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - apiGroups:
      - ""
    resources:
      - nodes
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - nodes/status
      - pods/status
    verbs:
      - patch
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
      - get
      - patch
  - apiGroups:
      - monitoring.coreos.com
    resources:
      - probes
    verbs:
      - get
  - apiGroups:
      - picket.dev
    resources:
      - healthchecks
    verbs:
      - list
      - watch
  - apiGroups:
      - picket.dev
    resources:
      - healthchecks/status
    verbs:
      - patch
  - apiGroups:
      - apiextensions.k8s.io
    resourceNames:
      - healthchecks.picket.dev
    resources:
      - customresourcedefinitions
    verbs:
      - get
      - patch
  - apiGroups:
      - apiextensions.k8s.io
    resources:
      - customresourcedefinitions
    verbs:
      - create
  - apiGroups:
      - rbac.authorization.k8s.io
    resourceNames:
      - picket-controller-removal
    resources:
      - clusterroles
      - clusterrolebindings
    verbs:
      - get
      - create
      - patch
      - delete
  - apiGroups:
      - ""
    resources:
      - namespaces
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - picket-controller
    resources:
      - deployments
    verbs:
      - get
  - apiGroups:
      - apps
    resources:
      - deployments
      - statefulsets
      - daemonsets
      - replicasets
    verbs:
      - list
  - apiGroups:
      - batch
    resources:
      - cronjobs
      - jobs
    verbs:
      - list
{{- end }}
{{- if ne .overlay "shadow" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-controller
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: ClusterRole
  name: picket-controller
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-controller
    namespace: {{ quote .namespace }}
{{- end }}
{{- if ne .overlay "shadow" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-controller
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-controller
    app.kubernetes.io/part-of: picket
{{- if .components.drains }}
    picket.dev/drains: "true"
{{- end }}
    picket.dev/workload: service
spec:
{{- if eq .overlay "ha" }}
  replicas: 2
{{- end }}
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-controller
  template:
    metadata:
      labels:
        app.kubernetes.io/name: picket-controller
        app.kubernetes.io/part-of: picket
    spec:
      containers:
        - name: picket
          args:
            - controller
            - --deployment=picket-controller
{{- if or .components.healthCheckActions .components.taints }}
          env:
{{- if .components.taints }}
            - name: PICKET_CONFIG
              value: /etc/picket/taints/rules.yaml
{{- end }}
{{- if .components.healthCheckActions }}
            - name: PICKET_ALLOW_EXEC
              value: "true"
{{- end }}
{{- if .components.healthCheckActions }}
            - name: PICKET_ALLOW_EVICT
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
              containerPort: 9722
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
{{- if .components.taints }}
            - name: rules
              mountPath: /etc/picket/taints
              readOnly: true
{{- end }}
            - name: nats
              mountPath: /etc/picket/nats
              readOnly: true
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      priorityClassName: system-cluster-critical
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
      serviceAccountName: picket-controller
      terminationGracePeriodSeconds: 120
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
      volumes:
{{- if .components.taints }}
        - name: rules
          configMap:
            name: picket-taint-rules
{{- end }}
        - name: nats
          secret:
            secretName: picket-controller
{{- end }}
{{- if eq .overlay "ha" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: picket-controller
  namespace: {{ quote .namespace }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-controller
  unhealthyPodEvictionPolicy: AlwaysAllow
{{- end }}
{{- if ne .overlay "shadow" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-controller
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
      - picket-controller
    resources:
      - leases
    verbs:
      - get
      - update
      - patch
  - apiGroups:
      - ""
    resources:
      - configmaps
    verbs:
      - create
  - apiGroups:
      - ""
    resourceNames:
      - picket-taint-ledger
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - picket-controller-removal
    resources:
      - serviceaccounts
      - serviceaccounts/token
    verbs:
      - create
      - patch
{{- end }}
{{- if ne .overlay "shadow" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: picket-controller
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: Role
  name: picket-controller
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-controller
    namespace: {{ quote .namespace }}
{{- end }}
{{- if ne .overlay "shadow" }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-controller
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
{{- end }}
