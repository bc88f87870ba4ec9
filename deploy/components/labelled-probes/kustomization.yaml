# Picket runs only the Probes that have the label picket.dev/managed. probe-selector.yaml makes Prometheus skip them.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: picket-operator, namespace: picket}
      spec:
        template:
          spec:
            containers:
              - name: picket
                env:
                  - {name: PICKET_SELECTOR, value: picket.dev/managed}
