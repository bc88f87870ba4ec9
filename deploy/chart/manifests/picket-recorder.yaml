# Made from the Kustomize manifests by `npm run generate`.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-recorder
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - apiGroups:
      - picket.dev
    resources:
      - receivers
      - maintenancewindows
    verbs:
      - list
      - watch
  - apiGroups:
      - picket.dev
    resources:
      - receivers/status
      - maintenancewindows/status
    verbs:
      - update
  - apiGroups:
      - apiextensions.k8s.io
    resourceNames:
      - receivers.picket.dev
      - maintenancewindows.picket.dev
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-recorder
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: ClusterRole
  name: picket-recorder
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-recorder
    namespace: {{ quote .namespace }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-recorder
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-recorder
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
      app.kubernetes.io/name: picket-recorder
  template:
    metadata:
      labels:
        app.kubernetes.io/name: picket-recorder
        app.kubernetes.io/part-of: picket
    spec:
      containers:
        - name: picket
          args:
            - recorder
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
              containerPort: 9723
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 10m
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
      serviceAccountName: picket-recorder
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
        - name: nats
          secret:
            secretName: picket-recorder
{{- if eq .overlay "ha" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: picket-recorder
  namespace: {{ quote .namespace }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-recorder
  unhealthyPodEvictionPolicy: AlwaysAllow
{{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-recorder
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
