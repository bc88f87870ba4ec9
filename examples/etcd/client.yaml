# Writes one key to the EtcdCluster "demo", with the certificate that the operator issued for its clients.
apiVersion: v1
kind: Pod
metadata:
  name: demo-put
spec:
  restartPolicy: OnFailure
  containers:
    - name: etcdctl
      image: gcr.io/etcd-development/etcd:v3.5.16
      command: [etcdctl, put, greeting, hello]
      env:
        - { name: ETCDCTL_ENDPOINTS, value: "https://demo-client:2379" }
        - { name: ETCDCTL_CACERT, value: /tls/ca.crt }
        - { name: ETCDCTL_CERT, value: /tls/tls.crt }
        - { name: ETCDCTL_KEY, value: /tls/tls.key }
      volumeMounts:
        - { name: tls, mountPath: /tls, readOnly: true }
  volumes:
    - { name: tls, secret: { secretName: demo-client-tls } }
