# Each member gets a volume of the default storage class. Clients connect as client.yaml does.
apiVersion: picket.dev/v1alpha1
kind: EtcdCluster
metadata:
  name: demo
spec:
  size: 3
  version: "3.5.16"
  resources:
    requests: { cpu: 100m, memory: 256Mi }
