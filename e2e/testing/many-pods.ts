export const podName = (number) => `web-7d4b9c8f6d-${number}`;

/** A running pod of a Deployment, with two containers of twenty variables each. */
export function deploymentPod(namespace, number, spec = {}) {
  const name = podName(number);
  const hex = (text) => Buffer.from(`${number}${text}`).toString("hex").padEnd(64, "0");
  const names = ["main", "proxy"];
  const container = (name) => ({
    name,
    image: "registry.test/shop/web:1.2.3",
    ports: [{ name: "http", containerPort: 8080, protocol: "TCP" }],
    env: Array.from({ length: 20 }, (_, index) => ({
      name: `SETTING_NUMBER_${index}`,
      value: `https://backend-${index}.${namespace}.test:8443/api/v1`,
    })),
  });
  const containerStatus = (name) => ({
    name,
    containerID: `containerd://${hex(name)}`,
    started: true,
    state: { running: { startedAt: "2020-01-01T00:00:00Z" } },
  });
  return {
    metadata: {
      namespace,
      name,
      uid: hex("uid").slice(0, 36),
      creationTimestamp: "2020-01-01T00:00:00Z",
      labels: { app: "web", "app.kubernetes.io/part-of": "online-shop", "pod-template-hash": "7d4b9c8f6d" },
      ownerReferences: [
        { apiVersion: "apps/v1", kind: "ReplicaSet", name: "web-7d4b9c8f6d", uid: "0".repeat(36), controller: true },
      ],
    },
    spec: { containers: names.map(container), ...spec },
    status: { phase: "Running", podIP: "127.0.0.1", containerStatuses: names.map(containerStatus) },
  };
}

export const healthCheckIn = (namespace, selector = {}) => ({
  apiVersion: "picket.dev/v1alpha1",
  kind: "HealthCheck",
  metadata: { namespace, name: "gate", uid: `uid-${namespace}`, generation: 1 },
  spec: { selector, readinessProbe: { tcpSocket: { port: "http" } } },
});

export const GATED = { readinessGates: [{ conditionType: "picket.dev/gate" }] };
