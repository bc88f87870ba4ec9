# Made from the Kustomize manifests by `npm run generate`.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-metrics-api
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - apiGroups:
      - ""
    resources:
      - nodes
      - pods
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - services
    verbs:
      - list
      - watch
  - apiGroups:
      - networking.k8s.io
    resources:
      - ingresses
    verbs:
      - list
      - watch
  - apiGroups:
      - picket.dev
    resources:
      - healthchecks
    verbs:
      - list
      - watch
  - apiGroups:
      - authentication.k8s.io
    resources:
      - tokenreviews
    verbs:
      - create
  - apiGroups:
      - authorization.k8s.io
    resources:
      - subjectaccessreviews
    verbs:
      - create
  - apiGroups:
      - ""
    resourceNames:
      - extension-apiserver-authentication
    resources:
      - configmaps
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-metrics-api
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: ClusterRole
  name: picket-metrics-api
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-metrics-api
    namespace: {{ quote .namespace }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-metrics-api
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-metrics-api
    app.kubernetes.io/part-of: picket
    picket.dev/serves: all
    picket.dev/workload: service
spec:
{{- if eq .overlay "ha" }}
  replicas: 2
{{- end }}
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-metrics-api
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: picket-metrics-api
        app.kubernetes.io/part-of: picket
    spec:
      containers:
        - name: picket
          args:
            - metrics-api
          env:
{{- if eq .overlay "ha" }}
            - name: PICKET_SERVE
              value: all
{{- end }}
{{- if .components.hostNetwork }}
            - name: PICKET_HOST_NETWORK
              value: "true"
{{- end }}
            - name: PICKET_LISTEN_LOGIN
              value: "true"
            - name: PICKET_KUBELET_ACCOUNT
              value: picket-kubelet-reader
            - name: PICKET_SECURE_LISTEN
{{- if .components.hostNetwork }}
              value: :19443
{{- else }}
              value: :10250
{{- end }}
            - name: PICKET_TLS_CERT
              value: /etc/picket/serving/tls.crt
            - name: PICKET_TLS_KEY
              value: /etc/picket/serving/tls.key
          envFrom:
            - configMapRef:
                name: picket-bus
            - configMapRef:
                name: picket-bus-credentials
          image: picket:0.2.0
          lifecycle:
            preStop:
              exec:
                command:
                  - sleep
                  - "5"
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
          ports:
            - name: http
              containerPort: 9720
            - name: https
{{- if .components.hostNetwork }}
              containerPort: 19443
{{- else }}
              containerPort: 10250
{{- end }}
          readinessProbe:
            httpGet:
              path: /readyz
              port: https
              scheme: HTTPS
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            limits:
              memory: 3Gi
            requests:
              cpu: 20m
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
            - name: serving
              mountPath: /etc/picket/serving
              readOnly: true
{{- if .components.hostNetwork }}
      dnsPolicy: ClusterFirstWithHostNet
{{- end }}
      enableServiceLinks: false
{{- if .components.hostNetwork }}
      hostNetwork: true
{{- end }}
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
      serviceAccountName: picket-metrics-api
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
            secretName: picket-metrics-api
        - name: serving
          secret:
            secretName: picket-metrics-api-serving
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-metrics-api
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
spec:
  ingress:
    - ports:
        - port: 10250
    - from:
        - namespaceSelector:
            matchLabels:
              picket.dev/reads-metrics: "true"
      ports:
        - port: 9720
  podSelector:
    matchLabels:
      app.kubernetes.io/name: picket-metrics-api
  policyTypes:
    - Ingress
{{- if eq .overlay "ha" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: picket-metrics-api
  namespace: {{ quote .namespace }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-metrics-api
  unhealthyPodEvictionPolicy: AlwaysAllow
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: picket-metrics-api
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
rules:
  - apiGroups:
      - ""
    resourceNames:
      - picket-kubelet-reader
    resources:
      - serviceaccounts/token
    verbs:
      - create
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - create
  - apiGroups:
      - coordination.k8s.io
    resourceNames:
      - picket-remote-write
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
  name: picket-metrics-api
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
roleRef:
  kind: Role
  name: picket-metrics-api
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-metrics-api
    namespace: {{ quote .namespace }}
---
apiVersion: v1
kind: Service
metadata:
  name: picket-metrics-api
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-metrics-api
    app.kubernetes.io/part-of: picket
{{- if ne .overlay "ha" }}
    picket.dev/exports-probes: "true"
{{- end }}
{{- if and (ne .overlay "ha") (ne .overlay "shadow") }}
    picket.dev/exports-problems: "true"
{{- end }}
spec:
  ports:
    - name: http
      port: 9720
      targetPort: http
    - name: https
      port: 443
      targetPort: https
  selector:
    app.kubernetes.io/name: picket-metrics-api
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-metrics-api
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
