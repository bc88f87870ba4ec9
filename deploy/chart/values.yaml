# Made by `npm run generate`. docs/helm.md says how each value is applied.

# edge: One of each service, as an edge of a hub. It needs the Secret picket-hub: see docs/federation.md.
# ha: Three NATS servers and two of each service, spread over nodes and zones.
# hub: One of each service, and a port for edges. See docs/federation.md.
# shadow: Runs beside the old stack and changes nothing in the cluster: no APIService, Event, condition or taint.
# single: One of each service.
overlay: single

# Set a component to true or false. With null, it is on only if the overlay includes it.
components:
  # Picket's alerts, for prometheus-operator. A plain Prometheus takes rules.yaml instead.
  alerts: null
  # Picket also probes each port of the Services that are annotated prometheus.io/probe: "true".
  annotatedServices: null
  # Serves custom.metrics.k8s.io, for the HPA's Pods and Object metrics.
  # If the group already has an owner it is left alone: see docs/metrics-apis.md#who-owns-an-apiservice.
  customMetrics: null
  # For a Grafana whose sidecar loads labelled ConfigMaps. Any other can import the files, which `npm run generate` makes.
  dashboards: null
  # Lets the controller drain the nodes that a rule with `drain: true` has tainted. It needs the taints component.
  drains: null
  # For a cluster with no StorageClass: NATS keeps its data in its pods, and loses it with them.
  ephemeral: null
  # Adds the operator of EtcdClusters, EtcdBackups and EtcdRestores. It installs their CRDs itself, so that deleting this
  # installation deletes no cluster.
  etcd: null
  # Serves external.metrics.k8s.io, for the HPA's External metrics.
  # If the group already has an owner it is left alone: see docs/metrics-apis.md#who-owns-an-apiservice.
  externalMetrics: null
  # Lets HealthChecks run commands in pods and evict them, for users who may do so themselves.
  healthCheckActions: null
  # Runs metrics-api on its node's network, for a control plane that cannot reach pods.
  # Port-forwarding then needs a token, and each replica a node of its own: see docs/metrics-apis.md.
  hostNetwork: null
  # Has the Prometheus of kube-prometheus or kube-prometheus-stack scrape Picket. See docs/prometheus.md.
  kubePrometheus: null
  # Picket runs only the Probes that have the label picket.dev/managed. probe-selector.yaml makes Prometheus skip them.
  labelledProbes: null
  # Has each agent test the network to about ten other nodes, and names the node, the zone or the path that is broken.
  mesh: null
  # For OpenShift: pods run as the user that it assigns to their namespace, and the node agent alone may be privileged.
  openshift: null
  # Gives the stand-in for NATS a volume too. An installation that was made with this component must keep it.
  persistentStorage: null
  # Scales the probers on their own load. List it after the external-metrics component, which it needs.
  proberAutoscaling: null
  # Serves metrics.k8s.io, for kubectl top and the HPA's cpu and memory.
  # If the group already has an owner it is left alone: see docs/metrics-apis.md#who-owns-an-apiservice.
  resourceMetrics: null
  # Picket also runs the ScrapeConfigs that scrape a blackbox exporter.
  scrapeConfigs: null
  # Picket also runs the ServiceMonitors that scrape a blackbox exporter, such as those of the exporter's chart.
  serviceMonitors: null
  # Serves status.picket.dev, for kubectl get targets and for the command without a port-forward.
  # See docs/results.md.
  statusApi: null
  # Lets the controller taint nodes, by the rules in the ConfigMap picket-taint-rules.
  taints: null

# The `cluster` label of every series. Set it before the first install.
clusterName: ""

# The text of blackbox.yml, as from --set-file. A change restarts nothing.
modules: ""

# The text of the rules for components.taints. A change restarts nothing.
taintRules: ""

# Variables for all of Picket's services. Every flag has one.
env: {}

hub:
  # The DNS name that edges connect to.
  name: ""

edge:
  # The hub's HOST:PORT.
  hub: ""
  # Whether to run the Probes that the hub places here.
  acceptHubChecks: false

# NATS's volumes. Kubernetes lets neither change after the install.
storage:
  # Empty for the cluster's default.
  className: ""
  # Such as 10Gi. Empty for the size that the streams need.
  size: ""

# The Prometheus for components.kubePrometheus and components.alerts. Empty fields are read from the
# cluster. Where that cannot be seen, they fit the release kube-prometheus-stack in the namespace monitoring.
prometheus:
  # The labels by which it selects monitors and rules, such as {release: monitoring}.
  labels: {}
  # Where its pods run.
  namespace: ""
  # The account that may then find Picket's pods.
  serviceAccount: ""

global:
  # Takes the place of every image's registry. It may end in a path.
  imageRegistry: ""
  # For every pod.
  imagePullSecrets: []

# An empty tag is the one that this release was made with.
images:
  nats:
    registry: ""
    repository: nats
    tag: ""
    digest: ""
  picket:
    registry: ""
    repository: picket
    tag: ""
    digest: ""
  # For each EtcdCluster that names no repository. The tag is the cluster's version.
  etcd:
    registry: gcr.io
    repository: etcd-development/etcd
  # For each EtcdBackup and EtcdRestore that names no rcloneImage.
  rclone:
    registry: ""
    repository: rclone/rclone
    tag: ""
    digest: ""

imagePullPolicy: ""

# For every object and pod.
commonLabels: {}

# For every pod.
podAnnotations: {}

# For every pod but the agent's.
nodeSelector: {}

# For every pod but the agent's, which tolerates all taints.
tolerations: []

# The Deployment picket-autoscaling in ha. It takes the values of metricsApi first, but for
# replicas, affinity and topologySpreadConstraints.
autoscaling:
  # With null, the overlay decides.
  replicas: null
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The Deployment picket-bootstrap.
bootstrap:
  # With null, the overlay decides.
  replicas: null
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The Deployment picket-controller.
controller:
  # With null, the overlay decides.
  replicas: null
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The Deployment picket-etcd-operator.
etcdOperator:
  # With null, the overlay decides.
  replicas: null
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The DaemonSet picket-mesh.
mesh:
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The Deployment picket-metrics-api.
metricsApi:
  # With null, the overlay decides.
  replicas: null
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The StatefulSet picket-nats.
nats:
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The DaemonSet picket-node-agent.
nodeAgent:
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The Deployment picket-operator.
operator:
  # With null, the overlay decides.
  replicas: null
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The Deployment picket-prober.
prober:
  # With null, the overlay decides.
  replicas: null
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The Deployment picket-recorder.
recorder:
  # With null, the overlay decides.
  replicas: null
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# The Deployment picket-series in ha. It takes the values of metricsApi first, but for
# replicas, affinity and topologySpreadConstraints.
series:
  # With null, the overlay decides.
  replicas: null
  resources: {}
  env: {}
  envFrom: []
  nodeSelector: {}
  affinity: {}
  tolerations: []
  topologySpreadConstraints: []
  priorityClassName: ""
  labels: {}
  annotations: {}
  podLabels: {}
  podAnnotations: {}
  extraVolumes: []
  extraVolumeMounts: []

# Merged into objects by KIND/NAME, for what has no value of its own. A list replaces the shipped one.
overrides: {}

# Objects to leave out, as KIND/NAME.
omit: []

# Not read here. It is for the `condition` of a parent chart.
enabled: null
