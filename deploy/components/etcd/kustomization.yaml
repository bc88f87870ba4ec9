# Lets the operator run EtcdClusters, EtcdBackups and EtcdRestores. It installs their CRDs itself, so that deleting
# this installation deletes no cluster.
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
                  - {name: PICKET_ETCD, value: "true"}
