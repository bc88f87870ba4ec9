apiVersion: v1
kind: Namespace
metadata:
  name: picket
  labels:
    # For the node agent. Every other pod meets the restricted standard.
    pod-security.kubernetes.io/enforce: privileged
