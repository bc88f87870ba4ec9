# Lets the controller taint nodes, by the rules in the ConfigMap picket-taint-rules.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: picket-controller, namespace: picket}
      spec:
        template:
          spec:
            containers:
              - name: picket
                env:
                  - {name: PICKET_CONFIG, value: /etc/picket/taints/rules.yaml}
                volumeMounts:
                  - {name: rules, mountPath: /etc/picket/taints, readOnly: true}
            volumes:
              - {name: rules, configMap: {name: picket-taint-rules}}
