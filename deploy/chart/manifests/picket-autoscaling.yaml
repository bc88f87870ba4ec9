# Made from the Kustomize manifests by `npm run generate`.
{{- if eq .overlay "ha" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-autoscaling
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-autoscaling
    app.kubernetes.io/part-of: picket
    picket.dev/serves: autoscaling
    picket.dev/workload: service
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-autoscaling
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: picket-autoscaling
        app.kubernetes.io/part-of: picket
    spec:
      containers:
        - name: picket
          args:
            - metrics-api
          env:
{{- if .components.hostNetwork }}
            - name: PICKET_HOST_NETWORK
              value: "true"
{{- end }}
{{- if .components.hostNetwork }}
            - name: PICKET_LISTEN
              value: :19720
{{- end }}
            - name: PICKET_SERVE
              value: autoscaling
            - name: PICKET_LISTEN_LOGIN
              value: "true"
            - name: PICKET_KUBELET_ACCOUNT
              value: picket-kubelet-reader
            - name: PICKET_SECURE_LISTEN
{{- if .components.hostNetwork }}
              value: :19444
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
{{- if .components.hostNetwork }}
              containerPort: 19720
{{- else }}
              containerPort: 9720
{{- end }}
            - name: https
{{- if .components.hostNetwork }}
              containerPort: 19444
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
      volumes:
        - name: nats
          secret:
            secretName: picket-metrics-api
        - name: serving
          secret:
            secretName: picket-autoscaling
{{- end }}
{{- if eq .overlay "ha" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-autoscaling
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
      app.kubernetes.io/name: picket-autoscaling
  policyTypes:
    - Ingress
{{- end }}
{{- if eq .overlay "ha" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: picket-autoscaling
  namespace: {{ quote .namespace }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-autoscaling
  unhealthyPodEvictionPolicy: AlwaysAllow
{{- end }}
{{- if eq .overlay "ha" }}
---
apiVersion: v1
kind: Service
metadata:
  name: picket-autoscaling
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-autoscaling
    app.kubernetes.io/part-of: picket
spec:
  ports:
    - name: https
      port: 443
      targetPort: https
  selector:
    app.kubernetes.io/name: picket-autoscaling
{{- end }}
