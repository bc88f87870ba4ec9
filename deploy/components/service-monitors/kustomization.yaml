# Picket also runs the ServiceMonitors that scrape a blackbox exporter, such as those of the exporter's chart.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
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
                  - {name: PICKET_SERVICE_MONITORS, value: "true"}
