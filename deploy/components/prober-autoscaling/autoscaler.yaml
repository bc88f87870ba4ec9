apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: picket-prober, namespace: picket }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: picket-prober }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: External
      external:
        # Each prober gives the busier of its event loop and its --concurrency, from 0 to 1.
        metric:
          name: picket_prober_load
          selector:
            matchLabels: { location: default }
        # Timings grow with load well before a prober is full.
        target: { type: AverageValue, averageValue: 500m }
