# Made from the Kustomize manifests by `npm run generate`.
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: picket-node-agent
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-node-agent
    app.kubernetes.io/part-of: picket
    picket.dev/workload: agent
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-node-agent
  template:
    metadata:
{{- if .components.openshift }}
      annotations:
        openshift.io/required-scc: privileged
{{- end }}
      labels:
        app.kubernetes.io/name: picket-node-agent
        app.kubernetes.io/part-of: picket
        picket.dev/bus-identity: node
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: picket.dev/agent
                    operator: NotIn
                    values:
                      - "false"
                  - key: eks.amazonaws.com/compute-type
                    operator: NotIn
                    values:
                      - fargate
                  - key: type
                    operator: NotIn
                    values:
                      - virtual-kubelet
      automountServiceAccountToken: false
      containers:
        - name: picket
          args:
            - node-agent
          env:
{{- if eq .overlay "shadow" }}
            - name: PICKET_LISTEN
              value: 127.0.0.1:19902
{{- end }}
{{- if .components.mesh }}
            - name: PICKET_MESH
              value: "true"
{{- end }}
{{- if .components.mesh }}
            - name: PICKET_MESH_ADDRESS
              valueFrom:
                fieldRef:
                  fieldPath: status.hostIP
{{- end }}
{{- if .components.kubePrometheus }}
            - name: PICKET_METRICS_HOST
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
{{- end }}
            - name: PICKET_NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: MALLOC_ARENA_MAX
              value: "1"
            - name: PICKET_HOST_ROOT
              value: /host
            - name: PICKET_DATA_DIR
              value: /var/lib/picket
            - name: PICKET_IDENTITY_TOKEN_FILE
              value: /etc/picket/identity/token
          envFrom:
            - configMapRef:
                name: picket-bus
            - configMapRef:
                name: picket-bus-credentials
          image: picket:0.2.0
          livenessProbe:
            failureThreshold: 6
            httpGet:
              host: 127.0.0.1
              path: /healthz
              port: http
            timeoutSeconds: 5
          ports:
            - name: http
{{- if eq .overlay "shadow" }}
              containerPort: 19902
{{- else }}
              containerPort: 19901
{{- end }}
          readinessProbe:
            httpGet:
              host: 127.0.0.1
              path: /healthz
              port: http
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            limits:
              memory: 256Mi
            requests:
              cpu: 10m
              memory: 80Mi
          securityContext:
            privileged: true
            readOnlyRootFilesystem: true
            runAsUser: 0
          startupProbe:
            failureThreshold: 120
            httpGet:
              host: 127.0.0.1
              path: /healthz
              port: http
            periodSeconds: 1
          volumeMounts:
            - name: nats
              mountPath: /etc/picket/nats
              readOnly: true
            - name: identity
              mountPath: /etc/picket/identity
              readOnly: true
            - name: host
              mountPath: /host
              mountPropagation: HostToContainer
              readOnly: true
            - name: spool
              mountPath: /var/lib/picket
      dnsPolicy: ClusterFirstWithHostNet
      enableServiceLinks: true
      hostNetwork: true
      hostPID: true
      nodeSelector:
        kubernetes.io/os: linux
      priorityClassName: system-node-critical
      serviceAccountName: picket-node-agent
      tolerations:
        - operator: Exists
      volumes:
        - name: nats
          secret:
            secretName: picket-node-agent
        - name: identity
          projected:
            sources:
              - serviceAccountToken:
                  audience: picket.dev/bus
                  path: token
        - name: host
          hostPath:
            path: /
        - name: spool
          hostPath:
            path: /var/lib/picket
            type: DirectoryOrCreate
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 10%
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-node-agent
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
automountServiceAccountToken: false
