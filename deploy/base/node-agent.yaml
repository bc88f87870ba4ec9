# Nothing binds a role to it. The agent has an account of its own so that what admits a privileged pod admits no other.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: picket-node-agent
  namespace: picket
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: picket-node-agent
  labels: { app.kubernetes.io/name: picket-node-agent, picket.dev/workload: agent }
spec:
  updateStrategy:
    rollingUpdate: { maxUnavailable: 10% }
  selector:
    matchLabels: { app.kubernetes.io/name: picket-node-agent }
  template:
    metadata:
      # By the second label, bootstrap tells these pods from those of Picket 0.1, which share a certificate.
      labels: { app.kubernetes.io/name: picket-node-agent, picket.dev/bus-identity: node }
    spec:
      serviceAccountName: picket-node-agent
      automountServiceAccountToken: false
      priorityClassName: system-node-critical
      nodeSelector: { kubernetes.io/os: linux }
      # metrics-api expects an agent on every Linux node but these.
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - { key: picket.dev/agent, operator: NotIn, values: ["false"] }
                  - { key: eks.amazonaws.com/compute-type, operator: NotIn, values: [fargate] }
                  - { key: type, operator: NotIn, values: [virtual-kubelet] }
      tolerations:
        - operator: Exists
      # The kubelet's and kube-proxy's health ports are on the host's loopback, and conntrack's counters in its network.
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      hostPID: true
      containers:
        - name: picket
          image: picket
          args: [node-agent]
          envFrom:
            - configMapRef: { name: picket-bus }
            - configMapRef: { name: picket-bus-credentials }
          env:
            - name: PICKET_NODE_NAME
              valueFrom:
                fieldRef: { fieldPath: spec.nodeName }
            # glibc would keep freed memory for each of Node's threads.
            - { name: MALLOC_ARENA_MAX, value: "1" }
            - { name: PICKET_HOST_ROOT, value: /host }
            - { name: PICKET_DATA_DIR, value: /var/lib/picket }
            - { name: PICKET_IDENTITY_TOKEN_FILE, value: /etc/picket/identity/token }
          ports:
            - { name: http, containerPort: 19901 }
          securityContext:
            # The runtime lets only a privileged container open the host's /dev/kmsg.
            privileged: true
            runAsUser: 0
            readOnlyRootFilesystem: true
          resources:
            requests: { cpu: 10m, memory: 80Mi }
            limits: { memory: 256Mi }
          volumeMounts:
            - { name: nats, mountPath: /etc/picket/nats, readOnly: true }
            - { name: identity, mountPath: /etc/picket/identity, readOnly: true }
            - { name: host, mountPath: /host, readOnly: true, mountPropagation: HostToContainer }
            - { name: spool, mountPath: /var/lib/picket }
      volumes:
        # It holds the authority's certificate, and no key.
        - { name: nats, secret: { secretName: picket-node-agent } }
        # Only bootstrap takes a token with this audience. The API server refuses it.
        - name: identity
          projected:
            sources:
              - serviceAccountToken: { audience: picket.dev/bus, path: token }
        - { name: host, hostPath: { path: / } }
        - { name: spool, hostPath: { path: /var/lib/picket, type: DirectoryOrCreate } }
