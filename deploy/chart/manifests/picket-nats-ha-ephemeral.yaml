# Made from the Kustomize manifests by `npm run generate`.
{{- if and (eq .overlay "ha") .components.ephemeral }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: picket-nats-ha-ephemeral
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-nats
    app.kubernetes.io/part-of: picket
    picket.dev/servers: picket-nats-ha-ephemeral
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-nats
      picket.dev/servers: picket-nats-ha-ephemeral
  serviceName: picket-nats-peers
  template:
    metadata:
      labels:
        app.kubernetes.io/name: picket-nats
        app.kubernetes.io/part-of: picket
        picket.dev/servers: picket-nats-ha-ephemeral
    spec:
      automountServiceAccountToken: false
      containers:
        - name: nats
          command:
            - sh
            - /etc/picket/config/run.sh
            - /etc/picket/config/cluster.conf
            - /etc/picket/secret
          env:
            - name: SERVERS
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['picket.dev/servers']
            - name: ROUTES
              value: '["nats://$(SERVERS)-0.picket-nats-peers:6222", "nats://$(SERVERS)-1.picket-nats-peers:6222", "nats://$(SERVERS)-2.picket-nats-peers:6222"]'
            - name: STORE_DIR
              value: /data
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
          image: nats:2.15.1-alpine
          lifecycle:
            preStop:
              exec:
                command:
                  - nats-server
                  - --signal
                  - ldm=1
          livenessProbe:
            exec:
              command:
                - sh
                - /etc/picket/config/alive.sh
            failureThreshold: 6
            timeoutSeconds: 5
          ports:
            - name: client
              containerPort: 4222
            - name: routes
              containerPort: 6222
            - name: monitor
              containerPort: 8222
          readinessProbe:
            httpGet:
              path: /healthz?js-server-only=true
              port: monitor
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 20m
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            failureThreshold: 900
            httpGet:
              path: /healthz
              port: monitor
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - name: data
              mountPath: /data
            - name: config
              mountPath: /etc/picket/config
              readOnly: true
            - name: secret
              mountPath: /etc/picket/secret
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
      terminationGracePeriodSeconds: 45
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
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/part-of: picket
          matchLabelKeys:
            - app.kubernetes.io/name
            - picket.dev/servers
          maxSkew: 1
          nodeTaintsPolicy: Honor
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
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
        - name: config
          configMap:
            name: picket-nats-config
        - name: secret
          projected:
            sources:
              - secret:
                  name: picket-nats
                  items:
                    - key: ca.crt
                      path: ca.crt
                    - key: tls.crt
                      path: tls.crt
                    - key: tls.key
                      path: tls.key
              - secret:
                  name: picket-nats-users
                  items:
                    - key: users.conf
                      path: users.conf
        - name: data
          emptyDir:
            sizeLimit: 3Gi
{{- end }}
