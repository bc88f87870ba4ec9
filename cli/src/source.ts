import { once } from "node:events";
import { connect } from "node:net";
import type { AccessJson } from "@picket/api";
import { Command, Option } from "commander";
import {
  ApiClient,
  type ApiQuery,
  formatJson,
  LOCAL_SERVER,
  outputFlag,
  serverUrl,
  tokenFileFlag,
} from "./api-client.ts";
import {
  ClusterApiClient,
  hasCluster,
  type KubeconfigFlags,
  kubeconfigFlags,
  loadPersonsKube,
} from "./cluster-api-client.ts";
import type { Context } from "./context.ts";
import { printable } from "./table.ts";

const NAMESPACED_NAME = /^([a-z\d][-a-z\d]*)\/[a-z\d][-a-z\d.]*$/;
const CLUSTER_FLAGS = ["kubeconfig", "context"];
const SERVER_FLAGS = ["server", "tokenFile"];

export interface SourceFlags extends KubeconfigFlags {
  readonly server?: string;
  readonly tokenFile?: string;
  readonly namespace?: string;
  readonly allNamespaces?: boolean;
  readonly output: "text" | "json";
}

export interface SourceScope {
  /** Whether the command is about nodes, so that no namespace applies. */
  readonly isOfNodes?: boolean;
  /** What the user asked about. If it is NAMESPACE/NAME, that namespace is read in place of the context's. */
  readonly name?: string;
}

/** Where a command gets its answers: a metrics-api's own port, or a cluster's API server. */
export interface AnswerSource {
  /** Such as a URL, or a namespace and a context. */
  readonly description: string;
  /** The one to which every answer is limited. */
  readonly namespace: string | undefined;
  /** Throws CommandFailure, or UsageError if the server finds fault with the query. */
  get<T>(route: string, query?: ApiQuery): Promise<T>;
  showsNodes(): Promise<boolean>;
  close(): void;
}

/** A command that reads results from a `AnswerSource`. */
export function sourceCommand(name: string, description: string): Command {
  const server = new Option(
    "--server <url>",
    `the metrics-api to ask (default: ${LOCAL_SERVER} if it is up, else the cluster)`,
  );
  const command = new Command(name).description(description).addOption(outputFlag());
  const serverFlags = [server.argParser(serverUrl), tokenFileFlag()].map((flag) => flag.conflicts(CLUSTER_FLAGS));
  for (const flag of [...serverFlags, ...kubeconfigFlags()]) command.addOption(flag.helpGroup("Where to read from:"));
  return command.hook("preAction", () => {
    // A flag on the command line beats a variable that asks for the other source.
    if (!CLUSTER_FLAGS.some((flag) => command.getOptionValueSource(flag) === "cli")) return;
    for (const flag of SERVER_FLAGS) command.setOptionValue(flag, undefined);
  });
}

export function allNamespacesFlag(): Option {
  return new Option(
    "-A, --all-namespaces",
    "show every namespace; without this, a cluster shows only the context's namespace",
  );
}

/** Unless the flags named a server, standard error says which source was chosen. */
export async function openSource(flags: SourceFlags, context: Context, scope: SourceScope = {}): Promise<AnswerSource> {
  const choice = await chooseSource(flags, context.env);
  const source = choice === "cluster" ? await clusterSource(flags, context, scope) : serverSource(flags, context);
  const hint = choice === "local before cluster" ? ", which is up. To read a cluster, give --context" : "";
  if (!flags.server) context.stderr.write(`Reading ${source.description}${hint}.\n`);
  return source;
}

/** A `picket up` or a port-forward on the usual port is there because the user started it, so it comes before a cluster. */
export async function chooseSource(
  flags: Omit<SourceFlags, "output">,
  env: NodeJS.ProcessEnv,
  localServer = LOCAL_SERVER,
): Promise<"server" | "local before cluster" | "cluster"> {
  if (flags.server || flags.tokenFile) return "server";
  if (flags.kubeconfig || flags.context) return "cluster";
  if (!hasCluster(env)) return "server";
  return (await isListening(new URL(localServer))) ? "local before cluster" : "cluster";
}

/** Prints a route's answer as JSON, or as `format` has it. */
export async function printFromApi<T>(
  route: string,
  query: ApiQuery,
  flags: SourceFlags,
  context: Context,
  format: (body: T) => string,
  scope?: SourceScope,
): Promise<T> {
  const source = await openSource(flags, context, scope);
  const body = await source.get<T>(route, query).finally(() => source.close());
  context.stdout.write(flags.output === "json" ? `${formatJson(body, 2)}\n` : format(body));
  return body;
}

function serverSource(flags: SourceFlags, context: Context): AnswerSource {
  const { server = LOCAL_SERVER } = flags;
  const client = new ApiClient({ ...flags, server }, context);
  const namespace = flags.allNamespaces ? undefined : flags.namespace;
  return {
    description: server,
    namespace,
    get: (route, query) => client.get(route, { ...query, namespace }),
    showsNodes: async () => true,
    close() {},
  };
}

async function clusterSource(flags: SourceFlags, context: Context, scope: SourceScope): Promise<AnswerSource> {
  const kube = await loadPersonsKube(flags, context);
  const chosen = flags.namespace || NAMESPACED_NAME.exec(scope.name ?? "")?.[1] || kube.namespace;
  const namespace = flags.allNamespaces || scope.isOfNodes ? undefined : chosen;
  const client = new ClusterApiClient(kube, namespace, context.signal);
  return {
    description: scope.isOfNodes ? client.cluster : `${describeNamespace(namespace)} of ${client.cluster}`,
    namespace,
    get: (route, query) => client.get(route, { ...query, namespace }),
    showsNodes: async () => (await client.get<AccessJson>("access")).everything,
    close: () => kube.close(),
  };
}

export function describeNamespace(namespace: string | undefined): string {
  return namespace === undefined ? "every namespace" : `the namespace ${printable(namespace)}`;
}

function isListening({ hostname, port }: URL): Promise<boolean> {
  const socket = connect(Number(port), hostname);
  const connected = once(socket, "connect", { signal: AbortSignal.timeout(1000) });
  return connected.then(Boolean, () => false).finally(() => socket.destroy());
}
