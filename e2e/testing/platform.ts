import { scrape, startNats, startPicket } from "@picket/testkit";

/** A Probe with static targets, as YAML. */
export function probeYaml(name, targets, spec = {}) {
  const whole = {
    module: "http_2xx",
    interval: "1s",
    prober: { url: "blackbox:9115" },
    targets: { staticConfig: { static: targets } },
    ...spec,
  };
  return `---\n${JSON.stringify({ apiVersion: "monitoring.coreos.com/v1", kind: "Probe", metadata: { name }, spec: whole })}\n`;
}

/** A bus, and a way to start services on it that are ready when they are returned. */
export async function startBus() {
  const nats = await startNats();
  const start = async (service, ...args) => {
    const process = await startPicket([service, "--nats", nats.url, ...args]);
    await process.ready();
    return { ...process, scrape: (path = "/metrics") => scrape(process.url + path) };
  };
  return { nats, start };
}

export const gapsIn = (times) => times.slice(1).map((time, at) => time - times[at]);
