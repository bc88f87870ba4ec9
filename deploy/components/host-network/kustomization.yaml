# Runs metrics-api on its node's network, for a control plane that cannot reach pods.
# Port-forwarding then needs a token, and each replica a node of its own: see docs/metrics-apis.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: picket-metrics-api, namespace: picket}
      spec:
        template:
          spec:
            hostNetwork: true
            dnsPolicy: ClusterFirstWithHostNet
            containers:
              - name: picket
                env:
                  - {name: PICKET_HOST_NETWORK, value: "true"}
                  # 10250 is the kubelet's, and a metrics-server on the same node often has 10251 or 4443.
                  - {name: PICKET_SECURE_LISTEN, value: ":19443"}
                ports:
                  - {containerPort: 10250, $patch: delete}
                  - {name: https, containerPort: 19443}
  # Only the ha overlay has it. With ports of its own it can share a node with picket-metrics-api.
  - target: { kind: Deployment, name: picket-autoscaling }
    patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: any}
      spec:
        template:
          spec:
            hostNetwork: true
            dnsPolicy: ClusterFirstWithHostNet
            containers:
              - name: picket
                env:
                  - {name: PICKET_HOST_NETWORK, value: "true"}
                  - {name: PICKET_LISTEN, value: ":19720"}
                  - {name: PICKET_SECURE_LISTEN, value: ":19444"}
                ports:
                  - {containerPort: 9720, $patch: delete}
                  - {containerPort: 10250, $patch: delete}
                  - {name: http, containerPort: 19720}
                  - {name: https, containerPort: 19444}
