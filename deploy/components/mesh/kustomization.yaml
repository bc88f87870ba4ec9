# Has each agent test the network to about ten other nodes, and names the node, the zone or the path that is broken.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - pods.yaml
  - rbac.yaml
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: picket-node-agent, namespace: picket}
      spec:
        template:
          spec:
            containers:
              - name: picket
                env:
                  - {name: PICKET_MESH, value: "true"}
                  - name: PICKET_MESH_ADDRESS
                    valueFrom:
                      fieldRef: {fieldPath: status.hostIP}
