# The old detector may hold port 19901 on the host.
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: picket-node-agent, namespace: picket }
spec:
  template:
    spec:
      containers:
        - name: picket
          env:
            - { name: PICKET_LISTEN, value: "127.0.0.1:19902" }
          ports:
            - { $patch: replace }
            - { name: http, containerPort: 19902 }
