# Adds the operator of EtcdClusters, EtcdBackups and EtcdRestores. It installs their CRDs itself, so that deleting this
# installation deletes no cluster.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - etcd-operator.yaml
  - rbac.yaml
  - teams.yaml
# It takes its image and its number of replicas from the overlay below.
replacements:
  - source: { kind: Deployment, name: picket-operator, fieldPath: "spec.template.spec.containers.[name=picket].image" }
    targets:
      - select: { kind: Deployment, name: picket-etcd-operator }
        fieldPaths: ["spec.template.spec.containers.[name=picket].image"]
  - source: { kind: Deployment, name: picket-operator, fieldPath: spec.replicas }
    targets:
      - select: { kind: Deployment, name: picket-etcd-operator }
        fieldPaths: [spec.replicas]
