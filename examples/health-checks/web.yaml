apiVersion: picket.dev/v1alpha1
kind: HealthCheck
metadata:
  name: gate
spec:
  selector:
    matchLabels: { app: web }
  container: main
  startupProbe:
    httpGet: { path: /started, port: 8080 }
    periodSeconds: 5
    failureThreshold: 36
  readinessProbe:
    httpGet: { path: /ready, port: http }
    successThreshold: 2
  livenessProbe:
    tcpSocket: { port: http }
    timeoutSeconds: 5
  onLivenessFailure: Report
