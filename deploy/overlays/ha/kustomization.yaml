# Three NATS servers and two of each service, spread over nodes and zones.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
  - disruption-budgets.yaml
  - series.yaml
  - autoscaling.yaml
components:
  - ../../components/resource-metrics
  - ../../components/status-api
  - ../../base/nats/volume
replicas:
  - { name: picket-bootstrap, count: 2 }
  - { name: picket-operator, count: 2 }
  - { name: picket-prober, count: 2 }
  - { name: picket-controller, count: 2 }
  - { name: picket-metrics-api, count: 2 }
  - { name: picket-recorder, count: 2 }
configMapGenerator:
  - name: picket-bus
    namespace: picket
    behavior: merge
    literals:
      - PICKET_STREAM_REPLICAS=3
patches:
  # Three servers need no stand-in, so they take its place.
  - target: { kind: StatefulSet, labelSelector: picket.dev/servers=picket-nats }
    patch: |-
      - {op: replace, path: /metadata/name, value: picket-nats-ha}
      - {op: add, path: /metadata/labels/picket.dev~1servers, value: picket-nats-ha}
      - {op: add, path: /spec/selector/matchLabels/picket.dev~1servers, value: picket-nats-ha}
      - {op: add, path: /spec/template/metadata/labels/picket.dev~1servers, value: picket-nats-ha}
  - path: nats.yaml
  - target: { kind: Service, annotationSelector: picket.dev/servers }
    patch: |-
      - {op: replace, path: /metadata/annotations, value: {picket.dev/servers: picket-nats-ha}}
  - path: split.yaml
  - path: spread.yaml
    target: { kind: "Deployment|StatefulSet", labelSelector: picket.dev/servers!=picket-nats-single }
  # A volume may pin a server to its first node for good, so for NATS the spread over nodes is a must. With fewer than
  # three nodes it still allows several on one.
  - target: { kind: StatefulSet, labelSelector: picket.dev/servers=picket-nats-ha }
    patch: |-
      - {op: test, path: /spec/template/spec/topologySpreadConstraints/0/topologyKey, value: kubernetes.io/hostname}
      - {op: replace, path: /spec/template/spec/topologySpreadConstraints/0/whenUnsatisfiable, value: DoNotSchedule}
      - {op: add, path: /spec/template/spec/topologySpreadConstraints/0/nodeTaintsPolicy, value: Honor}
# The parts of metrics-api differ from it in one variable and in their certificate. Renamed copies would keep its name
# too, and Kustomize would then refuse every patch that names it.
replacements:
  - source: { kind: Deployment, name: picket-metrics-api, fieldPath: spec.template.spec }
    targets:
      - { select: { kind: Deployment, name: picket-series }, fieldPaths: [spec.template.spec] }
      - { select: { kind: Deployment, name: picket-autoscaling }, fieldPaths: [spec.template.spec] }
  - source: { kind: NetworkPolicy, name: picket-metrics-api, fieldPath: spec.ingress }
    targets:
      - { select: { kind: NetworkPolicy, name: picket-series }, fieldPaths: [spec.ingress] }
      - { select: { kind: NetworkPolicy, name: picket-autoscaling }, fieldPaths: [spec.ingress] }
  - source: { kind: Deployment, name: picket-series, fieldPath: "metadata.labels.[picket.dev/serves]" }
    targets:
      - select: { kind: Deployment, name: picket-series }
        fieldPaths: ["spec.template.spec.containers.0.env.[name=PICKET_SERVE].value"]
  - source: { kind: Deployment, name: picket-autoscaling, fieldPath: "metadata.labels.[picket.dev/serves]" }
    targets:
      - select: { kind: Deployment, name: picket-autoscaling }
        fieldPaths: ["spec.template.spec.containers.0.env.[name=PICKET_SERVE].value"]
  - source: { kind: Deployment, name: picket-series, fieldPath: metadata.name }
    targets:
      - select: { kind: Deployment, name: picket-series }
        fieldPaths: ["spec.template.spec.volumes.[name=serving].secret.secretName"]
  - source: { kind: Deployment, name: picket-autoscaling, fieldPath: metadata.name }
    targets:
      - select: { kind: Deployment, name: picket-autoscaling }
        fieldPaths: ["spec.template.spec.volumes.[name=serving].secret.secretName"]
