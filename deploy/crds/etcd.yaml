# Written from packages/kinds by "npm run generate".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: etcdclusters.picket.dev
  annotations:
    picket.dev/crd-revision: "4"
spec:
  group: picket.dev
  scope: Namespaced
  names:
    kind: EtcdCluster
    plural: etcdclusters
    singular: etcdcluster
    categories:
      - picket
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
        scale:
          specReplicasPath: .spec.size
          statusReplicasPath: .status.size
          labelSelectorPath: .status.selector
      additionalPrinterColumns:
        - name: Size
          type: integer
          jsonPath: .spec.size
        - name: Members
          type: integer
          jsonPath: .status.size
        - name: Healthy
          type: integer
          jsonPath: .status.healthy
        - name: Version
          type: string
          jsonPath: .status.version
        - name: Leader
          type: string
          jsonPath: .status.leader
        - name: Status
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Message
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: An etcd cluster that is kept at a size and a version.
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 40
                  pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
            spec:
              type: object
              required:
                - version
              properties:
                size:
                  description: How many members vote. An even number tolerates no more than one fewer.
                  type: integer
                  minimum: 1
                  maximum: 9
                  default: 3
                version:
                  type: string
                  minLength: 1
                  maxLength: 512
                  pattern: ^3\.([4-9]|[1-9][0-9])\.(0|[1-9][0-9]*)$
                  description: The version of etcd, 3.4.0 or later.
                repository:
                  default: gcr.io/etcd-development/etcd
                  type: string
                  minLength: 1
                  maxLength: 512
                  description: The image is REPOSITORY:vVERSION.
                paused:
                  description: Change nothing, and only keep the status current.
                  type: boolean
                replaceAfterSeconds:
                  description: How long a member may be down until it is replaced.
                  type: integer
                  minimum: 10
                  maximum: 86400
                  default: 300
                keepHistorySeconds:
                  description: How long old revisions stay before they are compacted; 3600 by default. 0 leaves that to clients.
                  type: integer
                  minimum: 0
                  maximum: 31536000
                storage:
                  description: Each member's PersistentVolumeClaim.
                  x-kubernetes-validations:
                    - rule: "!has(self.ephemeral) || !self.ephemeral || !(has(self.size) || has(self.storageClassName))"
                      message: ephemeral storage takes no size and no storageClassName
                  type: object
                  properties:
                    size:
                      type: string
                      minLength: 1
                      maxLength: 512
                      pattern: ^[0-9]+(\.[0-9]+)?([KMGT]i|[kMGT])?$
                      description: 8Gi by default.
                    storageClassName:
                      description: The cluster's default unless given.
                      type: string
                      maxLength: 253
                    ephemeral:
                      description: Use no claims, so that a member's data ends with its pod.
                      type: boolean
                tls:
                  description: Mutual TLS. The operator issues the certificates, unless you name Secrets with tls.crt, tls.key and ca.crt.
                  x-kubernetes-validations:
                    - rule: has(self.peerSecret) == has(self.serverSecret) && has(self.peerSecret) == has(self.clientSecret)
                      message: needs all of peerSecret, serverSecret and clientSecret, or none
                    - rule: "!has(self.disabled) || !self.disabled || !has(self.peerSecret)"
                      message: takes no Secrets when it is disabled
                  type: object
                  properties:
                    peerSecret:
                      type: string
                      minLength: 1
                      maxLength: 512
                      description: The certificate that members show to each other.
                    serverSecret:
                      type: string
                      minLength: 1
                      maxLength: 512
                      description: The certificate that members show to clients.
                    clientSecret:
                      type: string
                      minLength: 1
                      maxLength: 512
                      description: The certificate of the operator and of backups.
                    disabled:
                      description: Speak plain HTTP, so that any pod can read and write.
                      type: boolean
                probe:
                  description: Settings of the Probe that watches the members.
                  type: object
                  properties:
                    proberUrl:
                      type: string
                      minLength: 1
                      maxLength: 512
                      description: The Probe's prober.url, which picks its location.
                    module:
                      type: string
                      minLength: 1
                      maxLength: 512
                      description: An HTTP module; http_2xx by default.
                resources:
                  description: Requests and limits of each container.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                nodeSelector:
                  description: As in a pod.
                  type: object
                  additionalProperties:
                    type: string
                affinity:
                  description: As in a pod. Members prefer different nodes unless this is set.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                tolerations:
                  description: As in a pod.
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                topologySpreadConstraints:
                  description: As in a pod.
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                priorityClassName:
                  type: string
                  minLength: 1
                  maxLength: 512
                  description: As in a pod.
                serviceAccountName:
                  type: string
                  minLength: 1
                  maxLength: 512
                  description: As in a pod.
                imagePullSecrets:
                  description: As in a pod.
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 512
                        description: A Secret's name.
                securityContext:
                  description: The pod's. Replaces the default, which runs as user 65532.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The generation of the spec that this describes.
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        type: string
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                      message:
                        type: string
                      lastTransitionTime:
                        type: string
                      observedGeneration:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                clusterID:
                  type: string
                  description: etcd's own. Once it is set, the cluster is never started afresh.
                version:
                  type: string
                  description: The lowest version that a voting member runs.
                size:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: How many members vote.
                healthy:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: How many of them serve consistent reads.
                leader:
                  type: string
                  description: The member that leads.
                selector:
                  type: string
                  description: The labels of the members' pods.
                members:
                  type: array
                  description: Each member's state.
                  items:
                    type: object
                    required:
                      - name
                      - id
                      - learner
                      - healthy
                    properties:
                      name:
                        type: string
                        description: The member's name.
                      id:
                        type: string
                        description: The id that etcd gave the member.
                      learner:
                        type: boolean
                        description: Whether the member is still catching up, and does not vote.
                      healthy:
                        type: boolean
                        description: Whether the member is healthy.
                      version:
                        description: The version of etcd that the member runs.
                        type: string
          x-kubernetes-validations:
            - rule: (has(self.spec.storage) == has(oldSelf.spec.storage) && (!has(self.spec.storage) || self.spec.storage == oldSelf.spec.storage)) || (!has(oldSelf.spec.storage) && has(self.spec.storage) && has(self.spec.storage.ephemeral) && self.spec.storage.ephemeral && has(oldSelf.status) && has(oldSelf.status.conditions) && oldSelf.status.conditions.exists(one, one.reason == 'EarlierDefaults'))
              message: spec.storage cannot be changed; restore a backup into a new cluster instead
            - rule: (has(self.spec.tls) == has(oldSelf.spec.tls) && (!has(self.spec.tls) || self.spec.tls == oldSelf.spec.tls)) || (!has(oldSelf.spec.tls) && has(self.spec.tls) && has(self.spec.tls.disabled) && self.spec.tls.disabled && has(oldSelf.status) && has(oldSelf.status.conditions) && oldSelf.status.conditions.exists(one, one.reason == 'EarlierDefaults'))
              message: spec.tls cannot be changed; restore a backup into a new cluster instead
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: etcdbackups.picket.dev
  annotations:
    picket.dev/crd-revision: "4"
spec:
  group: picket.dev
  scope: Namespaced
  names:
    kind: EtcdBackup
    plural: etcdbackups
    singular: etcdbackup
    categories:
      - picket
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Cluster
          type: string
          jsonPath: .spec.clusterName
        - name: Schedule
          type: string
          jsonPath: .spec.schedule
        - name: Last
          type: date
          jsonPath: .status.lastSnapshot.time
        - name: Status
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Message
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: Verified snapshots of an EtcdCluster, taken once or on a schedule.
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 40
                  pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
            spec:
              type: object
              required:
                - clusterName
                - store
              properties:
                clusterName:
                  type: string
                  maxLength: 40
                  pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                  description: An EtcdCluster of this namespace.
                store:
                  description: Where snapshots are kept.
                  x-kubernetes-validations:
                    - rule: "[has(self.volume), has(self.s3), has(self.azure), has(self.gcs)].exists_one(given, given)"
                      message: needs exactly one of volume, s3, azure, gcs
                  type: object
                  properties:
                    volume:
                      description: Keeps them on a volume.
                      type: object
                      required:
                        - claimName
                      properties:
                        claimName:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: A PersistentVolumeClaim.
                        prefix:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$
                          description: The folder under which snapshots lie.
                    s3:
                      description: Keeps them in S3, or in a service that works like it.
                      type: object
                      required:
                        - bucket
                      properties:
                        bucket:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[a-z0-9][-a-z0-9_.]*$
                          description: The bucket, which must exist.
                        prefix:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$
                          description: The folder under which snapshots lie.
                        endpoint:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^https?:\/\/[^ ]+$
                          description: The service's URL, if it is not the provider's own.
                        region:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: The bucket's region.
                        credentialsSecret:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: A Secret with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Without one, the pod's own identity is used.
                    azure:
                      description: Keeps them in Azure Blob Storage.
                      type: object
                      required:
                        - account
                        - container
                      properties:
                        account:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: The storage account.
                        container:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[a-z0-9][-a-z0-9_.]*$
                          description: The container, which must exist.
                        prefix:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$
                          description: The folder under which snapshots lie.
                        endpoint:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^https?:\/\/[^ ]+$
                          description: The service's URL, if it is not the provider's own.
                        credentialsSecret:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: A Secret with the key AZURE_STORAGE_KEY. Without one, the pod's own identity is used.
                    gcs:
                      description: Keeps them in Google Cloud Storage.
                      type: object
                      required:
                        - bucket
                      properties:
                        bucket:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[a-z0-9][-a-z0-9_.]*$
                          description: The bucket, which must exist.
                        prefix:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$
                          description: The folder under which snapshots lie.
                        endpoint:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^https?:\/\/[^ ]+$
                          description: The service's URL, if it is not the provider's own.
                        credentialsSecret:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: A Secret with the key credentials.json. Without one, the pod's own identity is used.
                schedule:
                  type: string
                  minLength: 1
                  maxLength: 512
                  pattern: ^(@(hourly|daily|midnight|weekly|monthly|yearly|annually)|[^ ]+( +[^ ]+){4})$
                  description: A CronJob's schedule, in UTC. Without one, a single snapshot is taken.
                keep:
                  description: How many of this object's snapshots stay in the store.
                  type: integer
                  minimum: 1
                  maximum: 10000
                  default: 7
                paused:
                  description: Start no more snapshots.
                  type: boolean
                rcloneImage:
                  default: rclone/rclone:1.73.3
                  type: string
                  minLength: 1
                  maxLength: 512
                  description: An image with rclone and a shell.
                resources:
                  description: Requests and limits of each container.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                nodeSelector:
                  description: As in a pod.
                  type: object
                  additionalProperties:
                    type: string
                affinity:
                  description: As in a pod. Members prefer different nodes unless this is set.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                tolerations:
                  description: As in a pod.
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                topologySpreadConstraints:
                  description: As in a pod.
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                priorityClassName:
                  type: string
                  minLength: 1
                  maxLength: 512
                  description: As in a pod.
                serviceAccountName:
                  type: string
                  minLength: 1
                  maxLength: 512
                  description: As in a pod.
                imagePullSecrets:
                  description: As in a pod.
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 512
                        description: A Secret's name.
                securityContext:
                  description: The pod's. Replaces the default, which runs as user 65532.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The generation of the spec that this describes.
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        type: string
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                      message:
                        type: string
                      lastTransitionTime:
                        type: string
                      observedGeneration:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                lastSnapshot:
                  type: object
                  required:
                    - path
                    - sha256
                    - bytes
                    - time
                  description: The latest that was verified and stored.
                  properties:
                    path:
                      type: string
                      description: Where the snapshot is in the store.
                    sha256:
                      type: string
                      description: The snapshot's checksum.
                    bytes:
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                      description: The snapshot's size.
                    time:
                      type: string
                      description: When the backup finished.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: etcdrestores.picket.dev
  annotations:
    picket.dev/crd-revision: "4"
spec:
  group: picket.dev
  scope: Namespaced
  names:
    kind: EtcdRestore
    plural: etcdrestores
    singular: etcdrestore
    categories:
      - picket
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Cluster
          type: string
          jsonPath: .spec.clusterName
        - name: Snapshot
          type: string
          jsonPath: .status.snapshot.path
        - name: Status
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Message
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: A new EtcdCluster made from a snapshot.
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 40
                  pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
            spec:
              x-kubernetes-validations:
                - rule: "has(self.backupName) ? !has(self.store) : has(self.store) && has(self.snapshot)"
                  message: needs either backupName, or store and snapshot
                - rule: self == oldSelf
                  message: a restore cannot be changed; delete it and create another
              type: object
              required:
                - clusterName
                - clusterSpec
              properties:
                clusterName:
                  type: string
                  maxLength: 40
                  pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                  description: The EtcdCluster to create. It must not exist.
                clusterSpec:
                  description: The new cluster's spec.
                  type: object
                  required:
                    - version
                  properties:
                    size:
                      description: How many members vote. An even number tolerates no more than one fewer.
                      type: integer
                      minimum: 1
                      maximum: 9
                      default: 3
                    version:
                      type: string
                      minLength: 1
                      maxLength: 512
                      pattern: ^3\.([4-9]|[1-9][0-9])\.(0|[1-9][0-9]*)$
                      description: The version of etcd, 3.4.0 or later.
                    repository:
                      default: gcr.io/etcd-development/etcd
                      type: string
                      minLength: 1
                      maxLength: 512
                      description: The image is REPOSITORY:vVERSION.
                    paused:
                      description: Change nothing, and only keep the status current.
                      type: boolean
                    replaceAfterSeconds:
                      description: How long a member may be down until it is replaced.
                      type: integer
                      minimum: 10
                      maximum: 86400
                      default: 300
                    keepHistorySeconds:
                      description: How long old revisions stay before they are compacted; 3600 by default. 0 leaves that to clients.
                      type: integer
                      minimum: 0
                      maximum: 31536000
                    storage:
                      description: Each member's PersistentVolumeClaim.
                      x-kubernetes-validations:
                        - rule: "!has(self.ephemeral) || !self.ephemeral || !(has(self.size) || has(self.storageClassName))"
                          message: ephemeral storage takes no size and no storageClassName
                      type: object
                      properties:
                        size:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[0-9]+(\.[0-9]+)?([KMGT]i|[kMGT])?$
                          description: 8Gi by default.
                        storageClassName:
                          description: The cluster's default unless given.
                          type: string
                          maxLength: 253
                        ephemeral:
                          description: Use no claims, so that a member's data ends with its pod.
                          type: boolean
                    tls:
                      description: Mutual TLS. The operator issues the certificates, unless you name Secrets with tls.crt, tls.key and ca.crt.
                      x-kubernetes-validations:
                        - rule: has(self.peerSecret) == has(self.serverSecret) && has(self.peerSecret) == has(self.clientSecret)
                          message: needs all of peerSecret, serverSecret and clientSecret, or none
                        - rule: "!has(self.disabled) || !self.disabled || !has(self.peerSecret)"
                          message: takes no Secrets when it is disabled
                      type: object
                      properties:
                        peerSecret:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: The certificate that members show to each other.
                        serverSecret:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: The certificate that members show to clients.
                        clientSecret:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: The certificate of the operator and of backups.
                        disabled:
                          description: Speak plain HTTP, so that any pod can read and write.
                          type: boolean
                    probe:
                      description: Settings of the Probe that watches the members.
                      type: object
                      properties:
                        proberUrl:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: The Probe's prober.url, which picks its location.
                        module:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: An HTTP module; http_2xx by default.
                    resources:
                      description: Requests and limits of each container.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    nodeSelector:
                      description: As in a pod.
                      type: object
                      additionalProperties:
                        type: string
                    affinity:
                      description: As in a pod. Members prefer different nodes unless this is set.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    tolerations:
                      description: As in a pod.
                      type: array
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    topologySpreadConstraints:
                      description: As in a pod.
                      type: array
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    priorityClassName:
                      type: string
                      minLength: 1
                      maxLength: 512
                      description: As in a pod.
                    serviceAccountName:
                      type: string
                      minLength: 1
                      maxLength: 512
                      description: As in a pod.
                    imagePullSecrets:
                      description: As in a pod.
                      type: array
                      items:
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            type: string
                            minLength: 1
                            maxLength: 512
                            description: A Secret's name.
                    securityContext:
                      description: The pod's. Replaces the default, which runs as user 65532.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                backupName:
                  description: An EtcdBackup of this namespace, whose store is used.
                  type: string
                  maxLength: 40
                  pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                store:
                  description: Where snapshots are kept.
                  x-kubernetes-validations:
                    - rule: "[has(self.volume), has(self.s3), has(self.azure), has(self.gcs)].exists_one(given, given)"
                      message: needs exactly one of volume, s3, azure, gcs
                  type: object
                  properties:
                    volume:
                      description: Keeps them on a volume.
                      type: object
                      required:
                        - claimName
                      properties:
                        claimName:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: A PersistentVolumeClaim.
                        prefix:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$
                          description: The folder under which snapshots lie.
                    s3:
                      description: Keeps them in S3, or in a service that works like it.
                      type: object
                      required:
                        - bucket
                      properties:
                        bucket:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[a-z0-9][-a-z0-9_.]*$
                          description: The bucket, which must exist.
                        prefix:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$
                          description: The folder under which snapshots lie.
                        endpoint:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^https?:\/\/[^ ]+$
                          description: The service's URL, if it is not the provider's own.
                        region:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: The bucket's region.
                        credentialsSecret:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: A Secret with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Without one, the pod's own identity is used.
                    azure:
                      description: Keeps them in Azure Blob Storage.
                      type: object
                      required:
                        - account
                        - container
                      properties:
                        account:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: The storage account.
                        container:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[a-z0-9][-a-z0-9_.]*$
                          description: The container, which must exist.
                        prefix:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$
                          description: The folder under which snapshots lie.
                        endpoint:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^https?:\/\/[^ ]+$
                          description: The service's URL, if it is not the provider's own.
                        credentialsSecret:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: A Secret with the key AZURE_STORAGE_KEY. Without one, the pod's own identity is used.
                    gcs:
                      description: Keeps them in Google Cloud Storage.
                      type: object
                      required:
                        - bucket
                      properties:
                        bucket:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[a-z0-9][-a-z0-9_.]*$
                          description: The bucket, which must exist.
                        prefix:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$
                          description: The folder under which snapshots lie.
                        endpoint:
                          type: string
                          minLength: 1
                          maxLength: 512
                          pattern: ^https?:\/\/[^ ]+$
                          description: The service's URL, if it is not the provider's own.
                        credentialsSecret:
                          type: string
                          minLength: 1
                          maxLength: 512
                          description: A Secret with the key credentials.json. Without one, the pod's own identity is used.
                snapshot:
                  type: string
                  minLength: 1
                  maxLength: 512
                  pattern: ^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$
                  description: The snapshot's path below the store's prefix. Defaults to the backup's latest.
                rcloneImage:
                  default: rclone/rclone:1.73.3
                  type: string
                  minLength: 1
                  maxLength: 512
                  description: An image with rclone and a shell.
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The generation of the spec that this describes.
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        type: string
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                      message:
                        type: string
                      lastTransitionTime:
                        type: string
                      observedGeneration:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                snapshot:
                  type: object
                  required:
                    - path
                    - sha256
                    - bytes
                  description: The snapshot, once it is verified.
                  properties:
                    path:
                      type: string
                      description: Where the snapshot is in the store.
                    sha256:
                      type: string
                      description: The snapshot's checksum.
                    bytes:
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                      description: The snapshot's size.
