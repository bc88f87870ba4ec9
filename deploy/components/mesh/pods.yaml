# The agents use the hosts' network, so the pod network needs a pod to aim at. This one only sleeps: its kernel answers.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: picket-mesh
  namespace: picket
  labels: { app.kubernetes.io/name: picket-mesh, app.kubernetes.io/part-of: picket }
spec:
  updateStrategy:
    rollingUpdate: { maxUnavailable: 10% }
  selector:
    matchLabels: { app.kubernetes.io/name: picket-mesh }
  template:
    metadata:
      labels:
        app.kubernetes.io/name: picket-mesh
        app.kubernetes.io/part-of: picket
        # A sidecar would answer in the kernel's place, and take a hundred times the memory.
        sidecar.istio.io/inject: "false"
      annotations: { linkerd.io/inject: disabled }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # As the first process, sleep ignores SIGTERM.
      terminationGracePeriodSeconds: 1
      nodeSelector: { kubernetes.io/os: linux }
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
      # It runs as the image's user, or as the one that OpenShift assigns.
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: picket
          image: picket
          command: [sleep, "2147483647"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          resources:
            requests: { cpu: 1m, memory: 4Mi }
            limits: { memory: 32Mi }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-mesh
  namespace: picket
  labels: { app.kubernetes.io/part-of: picket }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: picket-mesh }
  policyTypes: [Ingress]
  # No selector can name the hosts' network, and nothing listens in these pods.
  ingress: [{}]
