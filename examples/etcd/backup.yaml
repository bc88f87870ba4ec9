# kubectl create secret generic s3 --from-literal=AWS_ACCESS_KEY_ID=... --from-literal=AWS_SECRET_ACCESS_KEY=...
apiVersion: picket.dev/v1alpha1
kind: EtcdBackup
metadata:
  name: nightly
spec:
  clusterName: demo
  schedule: "0 3 * * *"
  keep: 14
  store:
    s3: { bucket: backups, prefix: etcd, region: eu-west-1, credentialsSecret: s3 }
