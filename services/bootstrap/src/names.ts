// The manifests in deploy/ use the same names.
export const NATS_SERVICE = "picket-nats";
export const NATS_PEERS_SERVICE = "picket-nats-peers";
export const HUB_SERVICE = "picket-hub";
export const METRICS_API_SERVICE = "picket-metrics-api";
export const AUTOSCALING_SERVICE = "picket-autoscaling";
export const SERIES_SERVICE = "picket-series";
export const BOOTSTRAP_SERVICE = "picket-bootstrap";
export const BOOTSTRAP_ROLE = "picket-bootstrap";
export const GIVEN_BACK_CONFIG_MAP = "picket-given-back";
export const OWN_LABELS = { "app.kubernetes.io/part-of": "picket" } as const;

export function serviceDnsNames(service: string, namespace: string): string[] {
  return [service, `${service}.${namespace}`, `${service}.${namespace}.svc`];
}
