# Runs beside the old stack and changes nothing in the cluster: no APIService, Event, condition or taint.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
patches:
  - path: operator.yaml
  - path: node-agent.yaml
  - patch: |-
      apiVersion: v1
      kind: Service
      metadata:
        name: picket-metrics-api
        namespace: picket
        labels: {picket.dev/exports-problems: null}
  - patch: |-
      $patch: delete
      apiVersion: v1
      kind: Any
      metadata: {name: any}
    target: { name: picket-controller }
  # The old Prometheus reads Probes too, so teams get no right to them before the cut-over.
  - patch: |-
      $patch: delete
      apiVersion: v1
      kind: Any
      metadata: {name: any}
    target: { kind: ClusterRole, name: picket-edit|picket-view }
  # With no APIService, bootstrap has nothing to clean up.
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: picket-bootstrap, namespace: picket}
      spec:
        template:
          spec:
            containers:
              - name: picket
                args: [bootstrap]
  - patch: |-
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: {name: picket-bootstrap}
      rules:
        - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [list]}
        - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], resourceNames: [picket-bootstrap], verbs: [get]}
  - patch: |-
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: {name: picket-operator}
      rules:
        - {apiGroups: [monitoring.coreos.com], resources: [probes], verbs: [list, watch]}
        - {apiGroups: [picket.dev], resources: [probemodules], verbs: [list, watch]}
        - {apiGroups: [picket.dev], resources: [probemodules/status], verbs: [update]}
        - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch]}
        - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes, gateways], verbs: [list, watch]}
        - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, create]}
