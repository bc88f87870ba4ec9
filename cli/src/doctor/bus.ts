import { greet } from "@picket/bus/greeting";
import type { OverviewJson } from "@picket/metrics-api/views";
import { NATS_SERVER } from "@picket/programs";
import { describeError } from "@picket/tasks";
import { askApi, type ReaderFlags } from "../api-client.ts";
import { CommandFailure } from "../context.ts";
import { busOptions, type NatsFlags } from "../nats-flags.ts";
import { type Finding, failed, ok, warning } from "./finding.ts";

/** The server itself with `--nats`. Otherwise, since a deployed bus is closed, what metrics-api sees of it. */
export async function checkBus(flags: NatsFlags & ReaderFlags, signal: AbortSignal): Promise<Finding[]> {
  const bus = await busOptions(flags);
  if (!bus) return checkThroughApi(flags, signal);
  try {
    const { server, version, hasJetStream } = await greet(bus);
    if (!hasJetStream) return [failed(`NATS at ${server} has no JetStream`, "Start nats-server with --jetstream.")];
    const isOld = version.localeCompare(NATS_SERVER.minVersion, "en", { numeric: true }) < 0;
    if (isOld) return [failed(`NATS at ${server} is ${version}`, `Upgrade it to ${NATS_SERVER.minVersion} or later.`)];
    return [ok(`NATS ${version} at ${server} has JetStream`)];
  } catch (error) {
    const reason = describeError(error);
    const mend = /authoriz|authentic|certificate|tls/i.test(reason)
      ? "Give the credentials that the server wants: --nats-ca, --nats-cert and --nats-key, --nats-creds or --nats-token-file."
      : "Check the address in --nats, that the server runs, and any NetworkPolicy or firewall before its port.";
    return [failed(`cannot connect to ${bus.nats.servers.join(", ")}: ${reason}`, mend)];
  }
}

async function checkThroughApi(flags: ReaderFlags, signal: AbortSignal): Promise<Finding[]> {
  let overview: OverviewJson;
  try {
    overview = await askApi<OverviewJson>("overview", {}, flags, signal);
  } catch (error) {
    if (!(error instanceof CommandFailure)) throw error;
    const forward = 'For a cluster, run "kubectl -n picket port-forward service/picket-metrics-api 9720".';
    return [failed(error.message, `${forward} To ask NATS itself, give --nats.`)];
  }
  const { bus, probers, agents, clusters } = overview;
  const logsOf = (service: string): string => `Read the log of ${service}, which names the cause.`;
  if (!bus.connected) return [failed("metrics-api is cut off from NATS", logsOf("NATS and of metrics-api"))];
  return [
    ok("metrics-api is connected to NATS"),
    probers.total > 0
      ? ok(`probers on the bus: ${probers.total}`)
      : failed("no prober is on the bus", logsOf("a prober")),
    agents.reporting > 0 && agents.notReporting === 0
      ? ok(`node agents on the bus: ${agents.reporting}`)
      : warning(
          `${agents.reporting} of ${agents.reporting + agents.notReporting} node agents are on the bus`,
          'Start one on each node. "picket problems" names those that fell silent.',
        ),
    ...clusters.map(({ name, connected }) =>
      connected
        ? ok(`the cluster ${name} is connected`)
        : failed(`the cluster ${name} is disconnected`, logsOf("its NATS")),
    ),
  ];
}
