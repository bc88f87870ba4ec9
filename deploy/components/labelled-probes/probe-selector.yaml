# kubectl -n monitoring patch prometheus k8s --type merge --patch-file probe-selector.yaml
spec:
  probeSelector:
    matchExpressions:
      - { key: picket.dev/managed, operator: DoesNotExist }
