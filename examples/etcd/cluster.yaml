# Clients connect to http://demo-client:2379.
apiVersion: picket.dev/v1alpha1
kind: EtcdCluster
metadata:
  name: demo
spec:
  size: 3
  version: "3.5.16"
  storage: { size: 8Gi }
  resources:
    requests: { cpu: 100m, memory: 256Mi }
