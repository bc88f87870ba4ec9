# Makes the EtcdCluster "recovered" from the latest snapshot of the EtcdBackup "nightly".
apiVersion: picket.dev/v1alpha1
kind: EtcdRestore
metadata:
  name: recovery
spec:
  backupName: nightly
  clusterName: recovered
  clusterSpec:
    size: 3
    version: "3.5.16"
    storage: { size: 8Gi }
