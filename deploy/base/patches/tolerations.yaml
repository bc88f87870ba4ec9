# What lifts a taint, or tells people of it, must outlive it.
apiVersion: apps/v1
kind: Deployment
metadata: { name: any }
spec:
  template:
    spec:
      tolerations:
        # The first match counts, so these pods still leave a node that is gone.
        - { key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 10 }
        - { key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 10 }
        # A key cannot be matched by prefix, and a rule may name any condition.
        - { operator: Exists, effect: NoExecute }
        # The conditions of the recommended rules, so that these pods can also start on a tainted node.
        - { key: picket.dev/DiskReadonly, operator: Exists }
        - { key: picket.dev/DiskProblem, operator: Exists }
        - { key: picket.dev/FrequentKubeletRestart, operator: Exists }
        - { key: picket.dev/FrequentDockerRestart, operator: Exists }
        - { key: picket.dev/FrequentContainerdRestart, operator: Exists }
        - { key: picket.dev/KUBEPROXYProblem, operator: Exists }
        - { key: picket.dev/PIDProblem, operator: Exists }
        - { key: picket.dev/FDProblem, operator: Exists }
        - { key: picket.dev/MemoryProblem, operator: Exists }
        # The same, under the prefix for the cluster autoscaler.
        - { key: status-taint.cluster-autoscaler.kubernetes.io/DiskReadonly, operator: Exists }
        - { key: status-taint.cluster-autoscaler.kubernetes.io/DiskProblem, operator: Exists }
        - { key: status-taint.cluster-autoscaler.kubernetes.io/FrequentKubeletRestart, operator: Exists }
        - { key: status-taint.cluster-autoscaler.kubernetes.io/FrequentDockerRestart, operator: Exists }
        - { key: status-taint.cluster-autoscaler.kubernetes.io/FrequentContainerdRestart, operator: Exists }
        - { key: status-taint.cluster-autoscaler.kubernetes.io/KUBEPROXYProblem, operator: Exists }
        - { key: status-taint.cluster-autoscaler.kubernetes.io/PIDProblem, operator: Exists }
        - { key: status-taint.cluster-autoscaler.kubernetes.io/FDProblem, operator: Exists }
        - { key: status-taint.cluster-autoscaler.kubernetes.io/MemoryProblem, operator: Exists }
