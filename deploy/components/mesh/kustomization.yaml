# Has each agent test the network to about ten other nodes, and names the node, the zone or the path that is broken.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - pods.yaml
  - rbac.yaml
# The pods take their image, with its tag, from the overlay below.
replacements:
  - source: { kind: DaemonSet, name: picket-node-agent, fieldPath: "spec.template.spec.containers.[name=picket].image" }
    targets:
      - select: { kind: DaemonSet, name: picket-mesh }
        fieldPaths: [spec.template.spec.containers.0.image]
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
