# Makes the EtcdCluster "recovered" from the latest snapshot of the EtcdBackup "nightly".
# Its clients use https://recovered-client:2379 and the Secret recovered-client-tls.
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
