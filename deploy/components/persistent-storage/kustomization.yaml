# Keeps NATS's store on volumes of the default StorageClass. Add it before the first apply: claims cannot be added later.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: picket-nats, namespace: picket}
      spec:
        template:
          spec:
            volumes:
              - {name: data, $patch: delete}
        volumeClaimTemplates:
          - metadata: {name: data}
            spec:
              accessModes: [ReadWriteOnce]
              resources:
                requests: {storage: 3Gi}
