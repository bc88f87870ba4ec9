import { join } from "node:path";
import type { ModuleGrants } from "@picket/bus/module-grants";
import { createLogger, formatAddress, type Logger } from "@picket/service";
import { UsageError } from "@picket/service/errors";
import { runTogether, type Task, until, Wakeup } from "@picket/service/tasks";
import { type RecordingFlags, recordingArguments } from "../commands/recorder.ts";
import type { Context } from "../context.ts";
import { type RemoteWriteFlags, remoteWriteVariables } from "../remote-write-flags.ts";
import type { ServiceFlags } from "../service-command.ts";
import { DataDir, defaultDataDir } from "./data-dir.ts";
import { type FederationFlags, openFederation } from "./federation.ts";
import type { InputFlags } from "./inputs.ts";
import { startOwnNats } from "./own-nats.ts";
import { type ServiceProcess, startService } from "./service-process.ts";
import { supervise } from "./supervise.ts";
import { urlOf, welcome } from "./welcome.ts";

export interface UpFlags extends ServiceFlags, FederationFlags, InputFlags, RecordingFlags, RemoteWriteFlags {
  readonly moduleGrant: ModuleGrants;
  readonly dataDir?: string;
  readonly agentConfig?: string;
  readonly controllerConfig?: string;
  readonly etcd?: boolean;
  readonly workers: number;
}

/** Runs the whole platform until the context's signal aborts, and leaves no process behind. */
export async function runUp(flags: UpFlags, context: Context): Promise<void> {
  const log = await createLogger("up", flags.logLevel);
  if (flags.etcd && flags.kubeconfig === undefined) throw new UsageError("--etcd needs --kubeconfig");
  refuseUnclearConfig(flags, context.env);
  // The probers would start and report it, but with no module at all the person who typed the command should hear at once.
  if (flags.modules !== undefined) await (await import("@picket/prober/salvage")).requireSoundModule(flags.modules);
  const federation = await openFederation(flags, log);
  const dataDir = await DataDir.claim(flags.dataDir ?? defaultDataDir(flags.listen, context.env));
  // NATS stops last, so that the services can send their last results and give up their leases.
  const servicesDone = new AbortController();
  let nats: Promise<void> | undefined;
  try {
    let url = flags.nats;
    if (url === undefined) {
      const own = await startOwnNats({ flags, federation, dataDir, env: context.env, log }, context.signal);
      url = own.url;
      nats = own.run(servicesDone.signal);
      context.signal.addEventListener("abort", own.prepareToStop);
    }
    await runTogether(serviceTasks(flags, dataDir.path, url, log, context), context.signal);
  } finally {
    servicesDone.abort();
    await nats;
    await dataDir.release();
  }
}

/** The services inherit PICKET_CONFIG, which names a different kind of file to each of three. */
function refuseUnclearConfig({ kubeconfig, controllerConfig }: UpFlags, env: NodeJS.ProcessEnv): void {
  if (controllerConfig !== undefined && kubeconfig === undefined)
    throw new UsageError("--controller-config needs --kubeconfig");
  if (env.PICKET_CONFIG)
    throw new UsageError(
      "PICKET_CONFIG would reach several services: give --agent-config or --controller-config in its place",
    );
}

function serviceTasks(flags: UpFlags, dataDir: string, natsUrl: string, log: Logger, context: Context): Task[] {
  const flag = (name: string, value: string | undefined): string[] =>
    value === undefined ? [] : [`--${name}=${value}`];
  const kube = flag("kubeconfig", flags.kubeconfig);
  const files = flags.probes.flatMap((path) => flag("probes", path));
  const sources = [...files, ...(files.length === 0 || flags.etcd ? kube : []), ...(flags.etcd ? ["--etcd"] : [])];
  const grants = Array.from(flags.moduleGrant, ([module, namespaces]) => `--module-grant=${module}=${namespaces}`);
  const services = [
    ["metrics-api", ...kube],
    ...Array.from({ length: flags.workers }, () => ["prober", ...flag("modules", flags.modules), ...grants]),
    ["node-agent", `--data-dir=${join(dataDir, "node-agent")}`, ...flag("config", flags.agentConfig)],
    ["recorder", ...files, ...kube, `--silences=${join(dataDir, "silences")}`, ...recordingArguments(flags)],
    ...(sources.length > 0 ? [["operator", ...sources]] : []),
    ...(kube.length > 0 ? [["controller", ...kube, ...flag("config", flags.controllerConfig)]] : []),
  ];
  if (sources.length === 0 && !flags.hub && flags.edges === undefined)
    log.warn("nothing to probe: give --probes or --kubeconfig");

  // The URL may hold a password, which arguments would show to everyone. Only --kubeconfig may name a cluster.
  const { KUBECONFIG: _file, KUBERNETES_SERVICE_HOST: _host, ...inherited } = context.env;
  const env = { ...inherited, PICKET_NATS: natsUrl };
  // The children log at least at info, or their start would go unseen.
  const level = flags.logLevel === "trace" || flags.logLevel === "debug" ? flags.logLevel : "info";
  const shared = [
    ...flag("cluster", flags.cluster),
    ...flag("nats-creds", flags.natsCreds),
    ...flag("nats-token-file", flags.natsTokenFile),
    ...flag("nats-ca", flags.natsCa),
    ...flag("nats-cert", flags.natsCert),
    ...flag("nats-key", flags.natsKey),
    `--log-level=${level}`,
  ];

  const addresses: string[] = [];
  const allStarted = new Wakeup();
  let starting = services.length;
  const run = async (args: string[], index: number, signal: AbortSignal): Promise<void> => {
    const [name = ""] = args;
    const ownLog = await createLogger(name, flags.logLevel);
    const isMetricsApi = index === 0;
    // The recorder's links lead to metrics-api, whose port may be known only once it listens.
    if (name === "recorder" && !(await until(() => addresses[0] !== undefined, signal))) return;
    const own = name === "recorder" ? flag("external-url", flags.externalUrl ?? urlOf(addresses[0] as string)) : [];
    const ownEnv = isMetricsApi ? { ...env, ...remoteWriteVariables(flags) } : env;
    const start = (): Promise<ServiceProcess> => {
      const listen = isMetricsApi ? (addresses[0] ?? formatAddress(flags.listen)) : "127.0.0.1:0";
      return startService([...args, ...own, ...shared, `--listen=${listen}`], ownEnv, ownLog, signal);
    };
    const first = await start().catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (!first) return;
    addresses[index] = first.address;
    starting--;
    if (starting === 0) allStarted.wake();
    await supervise(name, first, start, log, signal);
  };
  const greet = async (signal: AbortSignal): Promise<void> => {
    await allStarted.wait(signal);
    if (signal.aborted) return;
    log.info({ address: addresses[0] }, "listening");
    await welcome({ address: addresses[0] as string, dataDir, hasProbes: sources.length > 0 }, context, signal);
  };
  return [
    ...services.map(
      (args, index): Task =>
        (signal) =>
          run(args, index, signal),
    ),
    greet,
  ];
}
