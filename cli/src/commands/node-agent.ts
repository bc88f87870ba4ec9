import { statSync } from "node:fs";
import { isIP } from "node:net";
import { hostname } from "node:os";
import type { NatsServers } from "@picket/bus/url";
import type { NodeAgentOptions } from "@picket/node-agent";
import { UsageError } from "@picket/service/errors";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { duration, integer, name, parser, repeatable, withDefault } from "../flags.ts";
import {
  addIdentityFlags,
  type IdentityFlags,
  identitySourceOf,
  withoutReplacedCertificate,
} from "../identity-flags.ts";
import { type ServiceFlags, serviceCommand, serviceOptions } from "../service-command.ts";

interface Flags extends ServiceFlags, IdentityFlags {
  readonly nodeName?: string;
  readonly metricsHost?: string;
  readonly hostRoot: string;
  readonly config?: string;
  readonly dataDir?: string;
  readonly interval: number;
  readonly mesh?: boolean;
  readonly meshAddress?: string;
  readonly meshPort: number;
  readonly zone?: string;
  readonly "config.systemLogMonitor": string[];
  readonly "config.customPluginMonitor": string[];
  readonly "config.systemStatsMonitor": string[];
  readonly systemLogMonitors: string[];
  readonly customPluginMonitors: string[];
  readonly hostnameOverride?: string;
  readonly address: string;
  readonly port?: number;
  readonly prometheusAddress: string;
  readonly prometheusPort?: number;
}

/** These flags of node-problem-detector are for the API server, which only Picket's controller talks to. */
const IGNORED_FLAGS = [
  ...["enable-k8s-exporter", "k8s-exporter-write-events", "k8s-exporter-update-node-conditions"],
  ...["k8s-exporter-heartbeat-period", "event-namespace", "kube-api-qps", "kube-api-burst", "exporter.stackdriver"],
  ...["apiserver-override", "apiserver-wait-timeout", "apiserver-wait-interval"],
];
const LOGGER_FLAGS = [
  ...["logtostderr", "alsologtostderr", "stderrthreshold", "log_dir", "log_file", "log_file_max_size", "v", "vmodule"],
  ...["log_backtrace_at", "add_dir_header", "one_output", "skip_headers", "skip_log_headers"],
];

const ip = parser((text) => (isIP(text) ? text : undefined), "Use an IP address of this machine, such as 10.0.0.7.");

const EXAMPLES = `
Examples:
  picket node-agent --nats nats://nats:4222 --host-root /host --data-dir /var/lib/picket
  picket node-agent --nats nats://nats:4222 --mesh --zone rack-1
  picket node-agent --config.system-log-monitor=kernel-monitor.json,docker-monitor.json

node-problem-detector's other flags are accepted too.`;

export function nodeAgentCommands(context: Context): Command[] {
  const command = serviceCommand("node-agent", "measure this node and detect its problems", "127.0.0.1:19901")
    .option(
      "--metrics-host <address>",
      "also serve /metrics on this address, at the same port; those series name no pod",
    )
    .option("--node-name <name>", "this node's name (default: $NODE_NAME, else the host name)", name)
    .option("--host-root <dir>", "where the host's files are mounted", "/")
    .option("--config <file>", "the settings of the node checks")
    .option("--data-dir <dir>", "where conditions and unsent events are kept (default: nowhere)")
    .addOption(withDefault("--interval <duration>", "how often to read the cgroups", duration(1000), "5s"))
    .addOption(repeatable("--config.system-log-monitor <files>", "node-problem-detector's log monitor files"))
    .addOption(repeatable("--config.custom-plugin-monitor <files>", "node-problem-detector's plugin monitor files"))
    .option("--mesh", "test the network to about ten other nodes")
    .option(
      "--mesh-address <ip>",
      "the address to test from, and to be tested at (default: the one that reaches NATS)",
      ip,
    )
    .addOption(
      withDefault(
        "--mesh-port <port>",
        "the port at which peers test this node, by TCP and UDP; nothing may listen on it",
        integer(1, 65_535),
        "19903",
      ),
    )
    .option("--zone <name>", "this node's zone, unless its Node has the label topology.kubernetes.io/zone", name)
    .addHelpText("after", EXAMPLES)
    .action((flags: Flags) => run(command, flags, context));
  for (const option of upstreamOptions()) command.addOption(option.hideHelp());
  return [addIdentityFlags(command)];
}

function upstreamOptions(): Option[] {
  // Kubernetes sets PICKET_PORT to tcp://... wherever a Service is named picket.
  const port = (text: string): number => (text.startsWith("tcp://") ? 0 : integer(0, 65_535)(text));
  return [
    ...["config.system-stats-monitor", "system-log-monitors", "custom-plugin-monitors"].map((flag) =>
      repeatable(`--${flag} <files>`, ""),
    ),
    new Option("--hostname-override <name>"),
    ...["address", "prometheus-address"].map((flag) => new Option(`--${flag} <host>`).default("127.0.0.1")),
    ...["port", "prometheus-port"].map((flag) => new Option(`--${flag} <port>`).argParser(port)),
    ...[...IGNORED_FLAGS, ...LOGGER_FLAGS].map((flag) => new Option(`${flag === "v" ? "-v, " : ""}--${flag} [value]`)),
  ];
}

async function run(command: Command, flags: Flags, context: Context): Promise<void> {
  const { hostRoot, config, dataDir } = flags;
  if (!statSync(hostRoot, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`--host-root is ${hostRoot}, which is not a folder`);
  }
  const { runNodeAgent } = await import("@picket/node-agent");
  const options = await serviceOptions("node-agent", withoutReplacedCertificate(flags), context);
  const ignored = command.options
    .filter((option) => IGNORED_FLAGS.includes(option.name()) && command.getOptionValueSource(option.attributeName()))
    .map((option) => option.long);
  if (ignored.length > 0) options.log.warn({ flags: ignored }, "ignoring flags: the controller writes to the cluster");
  if (files(flags["config.systemStatsMonitor"]).length > 0) {
    options.log.warn("ignoring --config.system-stats-monitor: it finds no problems, and node_exporter has its metrics");
  }
  if (flags.mesh && !options.bus)
    throw new UsageError("--mesh needs --nats, because the agent learns its peers from the bus");
  const mesh = flags.mesh && options.bus ? await membershipOf(flags, options.bus.nats) : undefined;
  await runNodeAgent(
    {
      ...options,
      nodeName: flags.nodeName ?? (flags.hostnameOverride || context.env.NODE_NAME || hostname().toLowerCase()),
      identity: identitySourceOf(flags, context.env),
      hostRoot,
      config,
      dataDir,
      intervalMs: flags.interval,
      logMonitors: files(flags["config.systemLogMonitor"], flags.systemLogMonitors),
      pluginMonitors: files(flags["config.customPluginMonitor"], flags.customPluginMonitors),
      mesh,
      extraPorts: extraPortsOf(flags),
    },
    context.signal,
  );
}

async function membershipOf(flags: Flags, nats: NatsServers): Promise<NodeAgentOptions["mesh"]> {
  const { addressTowards } = await import("@picket/node-agent/mesh-address");
  return { address: flags.meshAddress ?? (await addressTowards(nats)), port: flags.meshPort, zone: flags.zone ?? "" };
}

/** node-problem-detector's two ports serve only what they serve there, so that moving over exposes nothing new. */
function extraPortsOf(flags: Flags): NodeAgentOptions["extraPorts"] {
  const metrics = ["/metrics", "/metrics/self"];
  const ports = [
    { address: { host: flags.address, port: flags.port ?? 0 }, paths: ["/healthz", "/conditions"] },
    { address: { host: flags.prometheusAddress, port: flags.prometheusPort ?? 0 }, paths: metrics },
  ].filter(({ address }) => address.port !== 0);
  if (flags.metricsHost) ports.push({ address: { host: flags.metricsHost, port: flags.listen.port }, paths: metrics });
  return ports;
}

function files(...lists: string[][]): string[] {
  return lists
    .flat()
    .flatMap((list) => list.split(","))
    .map((path) => path.trim())
    .filter(Boolean);
}
