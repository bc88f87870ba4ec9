# Three NATS servers and two of each service, spread over nodes and zones.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
  - disruption-budgets.yaml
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
  - path: spread.yaml
    target: { kind: "Deployment|StatefulSet", labelSelector: picket.dev/servers!=picket-nats-single }
  # A volume may pin a server to its first node for good, so for NATS the spread over nodes is a must. With fewer than
  # three nodes it still allows several on one.
  - target: { kind: StatefulSet, labelSelector: picket.dev/servers=picket-nats-ha }
    patch: |-
      - {op: test, path: /spec/template/spec/topologySpreadConstraints/0/topologyKey, value: kubernetes.io/hostname}
      - {op: replace, path: /spec/template/spec/topologySpreadConstraints/0/whenUnsatisfiable, value: DoNotSchedule}
      - {op: add, path: /spec/template/spec/topologySpreadConstraints/0/nodeTaintsPolicy, value: Honor}
