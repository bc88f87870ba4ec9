import { scrape, select, startHttpTarget, startNats, startPicket } from "@picket/testkit";

export function probeObject(name, spec, metadata = {}) {
  return {
    apiVersion: "monitoring.coreos.com/v1",
    kind: "Probe",
    metadata: { name, ...metadata },
    spec: { interval: "2s", prober: { url: "blackbox:9115" }, ...spec },
  };
}

export const staticTargets = (...addresses) => ({ staticConfig: { static: addresses } });

/** Everything but the operator, and a target that answers. */
export async function startProbing(...proberFlags) {
  const nats = await startNats();
  const start = async (service, ...flags) => {
    const started = await startPicket([service, "--nats", nats.url, ...flags]);
    await started.ready();
    return started;
  };
  const [api, target] = await Promise.all([start("metrics-api"), startHttpTarget(), start("prober", ...proberFlags)]);
  const series = () => scrape(`${api.url}/metrics/probes`);
  return {
    nats,
    api,
    target,
    series,
    startOperator: (...flags) => start("operator", ...flags),
    /** This label of every target that passes. */
    passing: async (label = "job") =>
      select(await series(), "probe_success")
        .filter(({ value }) => value === 1)
        .map(({ labels }) => labels[label])
        .sort(),
  };
}

/** Each sample's name and labels as sorted text, with the values of those that say whether a target works. */
export function identities(samples) {
  return samples
    .map(({ name, labels, value }) => {
      const verdict = ["up", "probe_success", "probe_http_status_code"].includes(name) ? ` ${value}` : "";
      return `${name}${JSON.stringify(Object.entries(labels).sort())}${verdict}`;
    })
    .sort();
}
