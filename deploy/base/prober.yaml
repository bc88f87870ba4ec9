apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-prober
  labels: { app.kubernetes.io/name: picket-prober, picket.dev/workload: service }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: picket-prober }
  template:
    metadata:
      labels: { app.kubernetes.io/name: picket-prober }
    spec:
      automountServiceAccountToken: false
      securityContext:
        # Ping sockets, so that icmp needs no capability.
        sysctls:
          - { name: net.ipv4.ping_group_range, value: "65532 65532" }
      containers:
        - name: picket
          image: picket
          args: [prober]
          envFrom:
            - configMapRef: { name: picket-bus }
            - configMapRef: { name: picket-bus-credentials }
          env:
            - { name: PICKET_MODULES, value: /etc/picket/modules/blackbox.yml }
          ports:
            - { name: http, containerPort: 9115 }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
          volumeMounts:
            - { name: nats, mountPath: /etc/picket/nats, readOnly: true }
            - { name: modules, mountPath: /etc/picket/modules, readOnly: true }
      volumes:
        - { name: nats, secret: { secretName: picket-prober } }
        - { name: modules, configMap: { name: picket-modules } }
