apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: picket
labels:
  - pairs: { app.kubernetes.io/part-of: picket }
    includeTemplates: true
resources:
  - namespace.yaml
  - quota.yaml
  - nats.yaml
  - nats/server
  - nats/single
  - bootstrap.yaml
  - identity.yaml
  - operator.yaml
  - prober.yaml
  - node-agent.yaml
  - controller.yaml
  - metrics-api.yaml
  - status-reader.yaml
  - recorder.yaml
  - reader.yaml
  - teams.yaml
  - network-policies.yaml
configMapGenerator:
  - name: picket-bus
    literals:
      - PICKET_NATS=tls://picket-nats:4222
  - name: picket-bus-credentials
    literals:
      - PICKET_NATS_CA=/etc/picket/nats/ca.crt
      - PICKET_NATS_CERT=/etc/picket/nats/tls.crt
      - PICKET_NATS_KEY=/etc/picket/nats/tls.key
      # The agent gets a certificate for its node there, in place of the two files above.
      - PICKET_IDENTITY_URL=https://picket-bootstrap
  - name: picket-nats-config
    files: [nats/nats.conf, nats/cluster.conf, nats/run.sh, nats/alive.sh]
  - name: picket-modules
    files: [blackbox.yml]
    # The probers reload it, so a change must not replace their pods.
    options: { disableNameSuffixHash: true }
  # For the taints component. It is made here because an overlay cannot replace what a component makes.
  - name: picket-taint-rules
    files: [rules.yaml=taint-rules.yaml]
    options: { disableNameSuffixHash: true }
patches:
  - path: patches/health.yaml
    target: { labelSelector: "picket.dev/workload in (service, agent)" }
  # The agent's /readyz fails while any source cannot be read, and one such node must not stall a rollout.
  # Its port is on the host's loopback, which the kubelet shares.
  # With the Services' variables it finds NATS while cluster DNS is broken. None of them names one of its flags.
  - patch: |-
      - {op: replace, path: /spec/template/spec/containers/0/readinessProbe/httpGet/path, value: /healthz}
      - {op: add, path: /spec/template/spec/containers/0/startupProbe/httpGet/host, value: 127.0.0.1}
      - {op: add, path: /spec/template/spec/containers/0/livenessProbe/httpGet/host, value: 127.0.0.1}
      - {op: add, path: /spec/template/spec/containers/0/readinessProbe/httpGet/host, value: 127.0.0.1}
      - {op: replace, path: /spec/template/spec/enableServiceLinks, value: true}
    target: { kind: DaemonSet }
  # The plain port's /readyz waits for NATS without limit, and an APIService with no endpoint harms the whole cluster.
  - patch: |-
      - op: replace
        path: /spec/template/spec/containers/0/readinessProbe/httpGet
        value: {path: /readyz, port: https, scheme: HTTPS}
    target: { kind: Deployment, name: picket-metrics-api }
  # Bootstrap's /readyz waits for NATS too. Agents need its Service meanwhile, and an earlier release's bootstrap must
  # stop at once, or the two would undo each other's grants.
  - patch: |-
      - {op: replace, path: /spec/template/spec/containers/0/readinessProbe/httpGet/path, value: /healthz}
    target: { kind: Deployment, name: picket-bootstrap }
  - path: patches/restricted.yaml
    target: { labelSelector: picket.dev/workload=service }
  - path: patches/placement.yaml
    target: { kind: "Deployment|StatefulSet" }
  - path: patches/tolerations.yaml
    target: { kind: "Deployment|StatefulSet", name: "picket-(nats|controller|recorder|bootstrap)" }
images:
  - { name: picket, newTag: 0.2.0 }
  - { name: nats, newTag: 2.15.1-alpine }
