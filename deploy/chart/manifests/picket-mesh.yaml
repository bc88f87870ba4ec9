# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.mesh }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: picket-mesh
rules:
  - apiGroups:
      - discovery.k8s.io
    resources:
      - endpointslices
    verbs:
      - list
      - watch
{{- end }}
{{- if .components.mesh }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: picket-mesh
roleRef:
  kind: ClusterRole
  name: picket-mesh
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: picket-metrics-api
    namespace: {{ quote .namespace }}
{{- end }}
{{- if .components.mesh }}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: picket-mesh
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/name: picket-mesh
    app.kubernetes.io/part-of: picket
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: picket-mesh
  template:
    metadata:
      annotations:
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/name: picket-mesh
        app.kubernetes.io/part-of: picket
        sidecar.istio.io/inject: "false"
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
          command:
            - sleep
            - "2147483647"
          image: picket:0.2.0
          resources:
            limits:
              memory: 32Mi
            requests:
              cpu: 1m
              memory: 4Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 1
      tolerations:
        - operator: Exists
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 10%
{{- end }}
{{- if .components.mesh }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: picket-mesh
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
spec:
  ingress:
    - {}
  podSelector:
    matchLabels:
      app.kubernetes.io/name: picket-mesh
  policyTypes:
    - Ingress
{{- end }}
