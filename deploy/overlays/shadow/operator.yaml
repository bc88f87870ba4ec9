apiVersion: apps/v1
kind: Deployment
metadata: { name: picket-operator, namespace: picket }
spec:
  template:
    spec:
      containers:
        - name: picket
          env:
            - { name: PICKET_JOB_PREFIX, value: shadow/ }
            - { name: PICKET_EVENTS, value: "false" }
