import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { STATUS_GROUP, statusApiPath } from "@picket/api";
import type { Kube } from "@picket/kube";
import { describeError, UsageError } from "@picket/service/errors";
import { Option } from "commander";
import type { ApiQuery } from "./api-client.ts";
import { CommandFailure, type Context } from "./context.ts";
import { printable } from "./table.ts";

/** These tell of nodes, which are in no namespace. */
const NODE_ROUTES = ["nodes", "services", "problems", "node-states"];
/** What the API server says of a group that nobody has registered, and of one whose server it cannot reach. */
const NOT_REGISTERED = /^(?:404 page not found|the server could not find the requested resource)$/;
const NOT_REACHED = /^(?:service unavailable|error trying to reach service|no endpoints available)/i;

export interface KubeconfigFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
}

export function kubeconfigFlags(): Option[] {
  return [
    new Option("--kubeconfig <file>", "the cluster to read (default: $KUBECONFIG, else ~/.kube/config)"),
    new Option("--context <name>", "the kubeconfig's context to use, if not the current one"),
  ];
}

/**
 * The files that kubectl would read, as a value of `KUBECONFIG`. It passes over those that do not exist. The home folder
 * comes only from `env`, so that a test with an environment of its own cannot reach the user's cluster.
 */
function kubeconfigFilesIn(env: NodeJS.ProcessEnv): string {
  const home = env.HOME || env.USERPROFILE;
  const usual = home ? [join(home, ".kube", "config")] : [];
  const files = env.KUBECONFIG ? env.KUBECONFIG.split(delimiter) : usual;
  return files.filter((file) => existsSync(file)).join(delimiter);
}

export function hasCluster(env: NodeJS.ProcessEnv): boolean {
  return Boolean(kubeconfigFilesIn(env) || env.KUBERNETES_SERVICE_HOST);
}

/** Finds the cluster as kubectl does. Throws UsageError if there is none. */
export async function loadPersonsKube(flags: KubeconfigFlags, { env }: Context): Promise<Kube> {
  const { Kube } = await import("@picket/kube");
  const kube = await Kube.load(flags.kubeconfig, { ...env, KUBECONFIG: kubeconfigFilesIn(env) }, flags.context);
  if (!kube) throw new UsageError("there is no kubeconfig: give --kubeconfig, set KUBECONFIG, or make ~/.kube/config");
  return kube;
}

/** Reads the JSON API through a cluster's API server, with the rights of a kubeconfig's user. */
export class ClusterApiClient {
  /** It is undefined for every namespace. */
  readonly namespace: string | undefined;
  readonly #kube: Kube;
  readonly #signal: AbortSignal;

  constructor(kube: Kube, namespace: string | undefined, signal: AbortSignal) {
    this.namespace = namespace;
    this.#kube = kube;
    this.#signal = signal;
  }

  /** Such as `the context prod (https://10.0.0.1:6443)`. */
  get cluster(): string {
    const { isInPod, contextName, server } = this.#kube;
    return printable(`${isInPod ? "this pod's cluster" : `the context ${contextName}`} (${server})`);
  }

  /** Throws CommandFailure, or UsageError if the server finds fault with the query. */
  async get<T>(route: string, query: ApiQuery = {}): Promise<T> {
    const parameters = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) if (value !== undefined) parameters.set(name, value);
    try {
      return await this.#kube.get<T>(this.#pathOf(route, parameters), { signal: this.#signal });
    } catch (error) {
      const { status, message } = await this.#explain(error, route);
      throw status === 400 ? new UsageError(printable(message)) : new CommandFailure(printable(message));
    }
  }

  /** The answer as metrics-api's own port would give it, in which an error is a line of text. */
  async forward(route: string, query: URLSearchParams, signal: AbortSignal): Promise<ForwardedAnswer> {
    try {
      const { body } = await this.#kube.open("GET", this.#pathOf(route, query), undefined, { signal });
      return { status: 200, type: "application/json", text: await body.text() };
    } catch (error) {
      const { status, message } = await this.#explain(error, route);
      return { status, type: "text/plain", text: message };
    }
  }

  #pathOf(route: string, query: URLSearchParams): string {
    return statusApiPath(route, NODE_ROUTES.includes(route) ? undefined : this.namespace, query);
  }

  async #explain(error: unknown, route: string): Promise<{ status: number; message: string }> {
    const { ApiError } = await import("@picket/kube");
    if (!(error instanceof ApiError))
      return { status: 502, message: `cannot ask ${this.cluster}: ${describeError(error)}` };
    const { status, message } = error;
    const doctor = 'An administrator can see why with "picket doctor apiservices"';
    if (status === 401) return { status, message: `${this.cluster} does not accept your login: ${message}` };
    if (status === 403) return { status, message: `${message}. ${this.#howToBeAllowed(route, message)}`.trim() };
    if (status === 404 && NOT_REGISTERED.test(message))
      return { status: 503, message: `${this.cluster} does not serve ${STATUS_GROUP}. ${doctor}` };
    if (status === 503 && NOT_REACHED.test(message))
      return { status, message: `${this.cluster} cannot reach Picket: ${message}. ${doctor}` };
    return { status, message };
  }

  #howToBeAllowed(route: string, refusal: string): string {
    if (NODE_ROUTES.includes(route) || refusal.includes("/picket/api"))
      return "This takes the ClusterRole picket-reader, bound in the whole cluster";
    if (!refusal.includes(STATUS_GROUP)) return "";
    return "The roles view, edit and admin have that right; -n chooses a namespace in which you have one";
  }
}

export interface ForwardedAnswer {
  readonly status: number;
  readonly type: string;
  readonly text: string;
}
