apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: picket-nats
  namespace: picket
spec:
  template:
    spec:
      containers:
        - name: nats
          command: [sh, /etc/picket/config/run.sh, /etc/picket/config/hub.conf, /etc/picket/secret]
          ports:
            - { name: edges, containerPort: 7422 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: picket-bootstrap
  namespace: picket
spec:
  template:
    spec:
      containers:
        - name: picket
          env:
            - { name: PICKET_EDGES, value: /etc/picket/edges }
          volumeMounts:
            - { name: edges, mountPath: /etc/picket/edges, readOnly: true }
      volumes:
        - { name: edges, secret: { secretName: picket-edges, optional: true } }
