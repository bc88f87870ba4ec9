import type { Document } from "@picket/documents";
import { isLabelName } from "@picket/exposition";
import type { Kube } from "@picket/kube";
import type { OperatorOptions } from "@picket/operator";
import type { NamespaceLimit } from "@picket/operator/namespace-usage";
import { UsageError } from "@picket/service/errors";
import { Command, Option } from "commander";
import { CommandFailure, type Context } from "../context.ts";
import { duration, kubeconfigFlag, name, parser, repeatable, withDefault } from "../flags.ts";
import { namespaceLimitFlag, namespaces, platformNamespaceFlag } from "../namespace-flags.ts";
import { addServiceFlags, needBus, type ServiceFlags, serviceCommand, serviceOptions } from "../service-command.ts";
import { printable } from "../table.ts";

interface DefaultsFlags {
  readonly scrapeInterval: number;
  readonly scrapeTimeout: number;
}

interface EtcdFlags extends ServiceFlags {
  readonly kubeconfig?: string;
  readonly namespace: readonly string[][];
  readonly denyNamespace: readonly string[][];
  readonly events: boolean;
}

interface EtcdOperatorFlags extends EtcdFlags {
  readonly etcdRepository?: string;
  readonly rcloneImage?: string;
  readonly imagePullSecret: readonly string[];
  readonly podUser: "fixed" | "assigned";
}

interface OperatorFlags extends EtcdFlags, DefaultsFlags {
  readonly probes: readonly string[];
  readonly selector?: string;
  readonly proberLocation: readonly (readonly [string, string])[];
  readonly jobPrefix?: string;
  readonly enforcedNamespaceLabel?: string;
  readonly platformNamespace: ReadonlySet<string>;
  readonly namespaceLimit: readonly NamespaceLimit[];
  readonly serviceMonitors?: boolean;
  readonly scrapeConfigs?: boolean;
  readonly annotatedServices?: boolean;
  readonly etcd?: boolean;
}

interface ImportFlags extends DefaultsFlags {
  readonly namespace?: string;
  readonly release?: string;
}

export function operatorCommands(context: Context): Command[] {
  return [importCommand(context), renderCommand(context), operatorCommand(context), etcdOperatorCommand(context)];
}

const proberLocation = parser((text) => {
  const [, url, location] = /^([^=/\s]+)=(.+)$/.exec(text) ?? [];
  return url && location ? ([url.toLowerCase(), name(location)] as const) : undefined;
}, "Use HOST:PORT=LOCATION with the prober.url as Probes write it, such as blackbox.monitoring:9115=default.");

const intervalFlag = (): Option =>
  withDefault("--scrape-interval <duration>", "the interval of Probes that set none", duration(100), "30s");
const timeoutFlag = (): Option =>
  withDefault("--scrape-timeout <duration>", "the scrapeTimeout of Probes that set none", duration(), "10s");
const enforcedLabelFlag = (): Option =>
  new Option("--enforced-namespace-label <name>", "give every series this label, with its Probe's namespace").argParser(
    parser(
      (text) => (isLabelName(text) && !text.startsWith("__") ? text : undefined),
      "Use a label's name, such as namespace.",
    ),
  );
const eventsFlag = (): Option => new Option("--no-events", "report in the log only, and write no Events");
const podUserFlag = (): Option =>
  new Option("--pod-user <how>", "run etcd's pods as user 65532, or as the user that OpenShift assigns")
    .choices(["fixed", "assigned"])
    .default("fixed");

const scopeOf = (flags: EtcdFlags): { namespaces: string[]; deniedNamespaces: string[] } => ({
  namespaces: flags.namespace.flat(),
  deniedNamespaces: flags.denyNamespace.flat(),
});

const defaultsOf = (flags: DefaultsFlags): { scrapeIntervalMs: number; scrapeTimeoutMs: number } => ({
  scrapeIntervalMs: Math.round(flags.scrapeInterval),
  scrapeTimeoutMs: Math.round(flags.scrapeTimeout),
});

function operatorCommand(context: Context): Command {
  return serviceCommand("operator", "watch Probes, and publish a check for each of their targets", ":9721")
    .addOption(
      repeatable("--probes <path>", "a prometheus.yml, or a file or folder of Probes, to watch instead of the cluster"),
    )
    .addOption(kubeconfigFlag())
    .option("--service-monitors", "also run the cluster's ServiceMonitors that scrape a blackbox exporter")
    .option("--scrape-configs", "also run the cluster's ScrapeConfigs that scrape a blackbox exporter")
    .option("--annotated-services", "also probe the cluster's Services that are annotated prometheus.io/probe")
    .addOption(
      repeatable("--namespace <names>", "take Probes only from these namespaces", namespaces).default([], "all"),
    )
    .addOption(repeatable("--deny-namespace <names>", "take no Probes from these namespaces", namespaces))
    .option("--selector <labels>", "take only Probes with these labels, written as for kubectl -l")
    .addOption(
      repeatable(
        "--prober-location <url=location>",
        "run Probes with this prober.url in this location; Probes with an unlisted URL are then left alone",
        proberLocation,
      ),
    )
    .addOption(intervalFlag())
    .addOption(timeoutFlag())
    .option("--job-prefix <text>", "put this before every job label, to run beside another stack")
    .addOption(enforcedLabelFlag())
    .addOption(platformNamespaceFlag())
    .addOption(namespaceLimitFlag())
    .addOption(eventsFlag())
    .option("--etcd", "also run EtcdClusters, with their backups and restores, in the same namespaces")
    .addHelpText(
      "after",
      `
Examples:
  picket operator --nats nats://127.0.0.1:4222 --probes ./probes
  picket operator --nats nats://nats:4222 --selector team=web --prober-location blackbox:9115=default
  picket operator --nats nats://127.0.0.1:4222 --kubeconfig ~/.kube/config --etcd`,
    )
    .action((flags: OperatorFlags) => operate(flags, context));
}

async function operate(flags: OperatorFlags, context: Context): Promise<void> {
  const { runOperator } = await import("@picket/operator");
  const { Kube, parseSelector, SelectorError } = await import("@picket/kube");
  const options = await serviceOptions("operator", flags, context);
  const bus = needBus(options.bus);
  const locations = new Map(flags.proberLocation);
  const [twice] = flags.proberLocation.find(([url, location]) => locations.get(url) !== location) ?? [];
  if (twice) throw new UsageError(`--prober-location gives ${twice} two locations; keep one`);
  let selector: ReturnType<typeof parseSelector>;
  try {
    selector = parseSelector(flags.selector ?? "");
  } catch (error) {
    throw error instanceof SelectorError ? new UsageError(`--selector is invalid: ${error.message}`) : error;
  }
  const fromFiles = flags.probes.length > 0;
  const { serviceMonitors, scrapeConfigs, annotatedServices } = flags;
  if (fromFiles && (serviceMonitors || scrapeConfigs || annotatedServices)) {
    const names = "--service-monitors, --scrape-configs and --annotated-services";
    throw new UsageError(
      `${names} read a cluster, so leave out --probes; for such objects in files, use picket import`,
    );
  }
  const kube = fromFiles && !flags.etcd ? undefined : await Kube.load(flags.kubeconfig, context.env);
  if (!kube && flags.etcd) throw new UsageError("--etcd needs a Kubernetes cluster: give --kubeconfig FILE");
  if (!kube && !fromFiles) {
    throw new UsageError("there is nowhere to read Probes from: give --probes PATH or --kubeconfig FILE");
  }
  const guest = kube && flags.etcd ? await etcdAsGuest(kube, flags) : undefined;
  const probes = {
    source: kube && !fromFiles ? { kube } : { paths: flags.probes },
    ...scopeOf(flags),
    selector,
    serviceMonitors,
    scrapeConfigs,
    annotatedServices,
    locations,
    jobPrefix: flags.jobPrefix ?? "",
    enforcedNamespaceLabel: flags.enforcedNamespaceLabel,
    platformNamespaces: flags.platformNamespace,
    namespaceLimits: flags.namespaceLimit,
    // The drivers' schemas are loaded only by an operator that meets a ProbeModule.
    checkModule: async (object: Document, servesOthers?: boolean) =>
      (await import("@picket/prober/validate")).checkProbeModule(object, servesOthers),
    ...defaultsOf(flags),
  };
  await runOperator({ ...options, bus, events: flags.events, probes, guest }, context.signal);
}

async function etcdAsGuest(kube: Kube, flags: EtcdFlags): Promise<OperatorOptions["guest"]> {
  const { setUpAsGuest } = await import("@picket/etcd-operator");
  return { kube, setUp: (service) => setUpAsGuest(service, { kube, events: flags.events, ...scopeOf(flags) }) };
}

function etcdOperatorCommand(context: Context): Command {
  return addServiceFlags(new Command("etcd-operator"), "run EtcdClusters, with their backups and restores", ":9724")
    .addOption(kubeconfigFlag())
    .addOption(repeatable("--namespace <names>", "act only in these namespaces", namespaces).default([], "all"))
    .addOption(repeatable("--deny-namespace <names>", "leave these namespaces alone", namespaces))
    .addOption(eventsFlag())
    .option("--etcd-repository <name>", "a mirror of etcd's images, for clusters that name no repository")
    .option("--rclone-image <image>", "a mirror of rclone's image, for backups and restores that name none")
    .addOption(
      repeatable(
        "--image-pull-secret <name>",
        "the pull Secret for objects that name none, in each object's namespace",
      ),
    )
    .addOption(podUserFlag())
    .addHelpText("after", "\nExample:\n  picket etcd-operator --kubeconfig ~/.kube/config")
    .action((flags: EtcdOperatorFlags) => operateEtcd(flags, context));
}

async function operateEtcd(flags: EtcdOperatorFlags, context: Context): Promise<void> {
  const { runEtcdOperator } = await import("@picket/etcd-operator");
  const { Kube } = await import("@picket/kube");
  const options = await serviceOptions("etcd-operator", flags, context);
  const kube = await Kube.load(flags.kubeconfig, context.env);
  if (!kube) throw new UsageError("this service needs a Kubernetes cluster: give --kubeconfig FILE");
  const { etcdRepository, rcloneImage, imagePullSecret: pullSecrets } = flags;
  const podDefaults = { etcdRepository, rcloneImage, pullSecrets, user: flags.podUser };
  await runEtcdOperator({ ...options, kube, events: flags.events, podDefaults, ...scopeOf(flags) }, context.signal);
}

function renderCommand({ stdout, stderr }: Context): Command {
  return new Command("render")
    .description("print the Prometheus scrape configs that prometheus-operator would make from Probes")
    .argument("<path...>", "files or folders of Probes")
    .addOption(intervalFlag())
    .addOption(timeoutFlag())
    .addHelpText("after", "\nExample:\n  picket render probes.yaml > prometheus.yml")
    .action(async (paths: string[], flags: DefaultsFlags) => {
      const [{ render }, { formatDiagnostic }] = await Promise.all([
        import("@picket/operator/render"),
        import("@picket/documents"),
      ]);
      const { text, diagnostics } = await render(paths, defaultsOf(flags));
      stdout.write(text);
      for (const diagnostic of diagnostics) stderr.write(`${formatDiagnostic(diagnostic)}\n`);
      if (diagnostics.some(({ severity }) => severity === "error")) throw new CommandFailure("");
      if (text === "") throw new CommandFailure(`there is no Probe in ${paths.join(", ")}`);
    });
}

const oneNamespace = parser((text) => (namespaces(text).length === 1 ? text.trim() : undefined), "Name one namespace.");

function importCommand({ stdout, stderr }: Context): Command {
  return new Command("import")
    .description("turn a blackbox exporter's scrape jobs, monitors or chart values into Probes")
    .argument("<path...>", "prometheus.yml, ServiceMonitors, ScrapeConfigs, Services, VMProbes or a chart's values")
    .option("--namespace <name>", "the namespace for objects that name none", oneNamespace)
    .option("--release <name>", "the Helm release of the exporter's chart, which is part of its job label")
    .addOption(intervalFlag())
    .addOption(timeoutFlag())
    .addHelpText(
      "after",
      `
Examples:
  picket import prometheus.yml > probes.yaml
  picket import values.yaml --release blackbox --namespace monitoring > probes.yaml`,
    )
    .action(async (paths: string[], flags: ImportFlags) => {
      const [{ importProbes }, { formatDiagnostic }] = await Promise.all([
        import("@picket/operator/import"),
        import("@picket/documents"),
      ]);
      const options = { ...defaultsOf(flags), namespace: flags.namespace, release: flags.release };
      const { text, diagnostics, skipped } = await importProbes(paths, options);
      stdout.write(text);
      for (const line of [...skipped, ...diagnostics.map(formatDiagnostic)]) stderr.write(`${printable(line)}\n`);
      if (diagnostics.some(({ severity }) => severity === "error")) throw new CommandFailure("");
      if (text === "") throw new CommandFailure(`nothing in ${paths.join(", ")} gives a blackbox exporter a target`);
    });
}
