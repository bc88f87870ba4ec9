import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { type KubeObject, keyOf } from "@picket/kube";
import { writeTemp } from "./files.ts";
import { startHttpTarget } from "./http.ts";

const PATH = /^\/(?:api\/v1|apis\/[^/]+\/[^/]+)(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?/;

interface Stored extends KubeObject {
  readonly status?: { readonly conditions?: readonly { readonly type: string }[] };
}

/** Objects of one plural. */
interface Collection {
  readonly objects: Map<string, Stored>;
  readonly watches: Set<ServerResponse>;
  /** Every change, so that a watch can start from an earlier version. */
  readonly changes: { readonly version: number; readonly line: () => string }[];
  onList?: (answer: () => void) => void;
}

/**
 * An API server on loopback, for what the real one cannot be made to show in a test: tens of thousands of running
 * pods, a 410 on demand, a list that is overtaken by a watch. It knows no selectors, and validates nothing.
 */
export class FakeApiServer {
  kubeconfig = "";
  readonly #collections = new Map<string, Collection>();
  #version = 0;

  get(plural: string, namespace: string, name: string): Stored | undefined {
    return this.#collection(plural).objects.get(keyOf({ namespace, name }));
  }

  put(plural: string, object: Stored): Stored {
    const stored = { ...object, metadata: { ...object.metadata, resourceVersion: `${++this.#version}` } };
    this.#collection(plural).objects.set(keyOf(stored.metadata), stored);
    this.#tell(plural, "MODIFIED", stored);
    return stored;
  }

  remove(plural: string, namespace: string, name: string): void {
    this.#collection(plural).objects.delete(keyOf({ namespace, name }));
    this.#tell(plural, "DELETED", { metadata: { namespace, name, resourceVersion: `${++this.#version}` } });
  }

  watches(plural: string): number {
    return this.#collection(plural).watches.size;
  }

  /** Ends the open watches with 410 Gone. */
  expireWatches(plural: string): void {
    const { watches } = this.#collection(plural);
    for (const watch of watches) watch.end(`${JSON.stringify({ type: "ERROR", object: { code: 410 } })}\n`);
    watches.clear();
  }

  /** Resolves when a list has been asked for and read, with the function that sends it. */
  holdNextList(plural: string): Promise<() => void> {
    return new Promise((resolve) => {
      this.#collection(plural).onList = resolve;
    });
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    const [, namespace = "", plural, name] = PATH.exec(pathname) ?? [];
    const send = (body: unknown): void => void response.writeHead(body ? 200 : 404).end(JSON.stringify(body ?? {}));
    if (!plural) return send({ major: "1", minor: "34" });
    if (request.method !== "GET") return send(this.#write(plural, namespace, name, (await json(request)) as Stored));
    if (name) return send(this.get(plural, namespace, name));
    if (searchParams.has("watch")) return this.#watch(plural, Number(searchParams.get("resourceVersion")), response);

    const collection = this.#collection(plural);
    const all = [...collection.objects.values()].filter(
      ({ metadata }) => !namespace || metadata.namespace === namespace,
    );
    const [start = 0, version = this.#version] = searchParams.get("continue")?.split(":").map(Number) ?? [];
    const end = start + Number(searchParams.get("limit") ?? all.length);
    const metadata = { resourceVersion: `${version}`, continue: end < all.length ? `${end}:${version}` : undefined };
    const answer = (): void => send({ metadata, items: all.slice(start, end) });
    const { onList } = collection;
    collection.onList = undefined;
    if (onList) onList(answer);
    else answer();
  }

  /** Every kind of write is a merge, with conditions merged by their type. */
  #write(plural: string, namespace: string, name: string | undefined, body: Stored): Stored {
    const metadata = { ...body.metadata, namespace, name: name ?? body.metadata.name };
    const before = this.get(plural, namespace, metadata.name);
    const both = [...(before?.status?.conditions ?? []), ...(body.status?.conditions ?? [])];
    const conditions = [...new Map(both.map((condition) => [condition.type, condition])).values()];
    const status = { ...before?.status, ...body.status, conditions: conditions.filter((one) => !("$patch" in one)) };
    return this.put(plural, { ...before, ...body, metadata: { ...before?.metadata, ...metadata }, status });
  }

  #watch(plural: string, fromVersion: number, response: ServerResponse): void {
    const { watches, changes } = this.#collection(plural);
    response.flushHeaders();
    for (const { version, line } of changes) if (version > fromVersion) response.write(line());
    watches.add(response);
    response.on("close", () => watches.delete(response));
  }

  #tell(plural: string, type: string, object: Stored): void {
    const { watches, changes } = this.#collection(plural);
    const line = (): string => `${JSON.stringify({ type, object })}\n`;
    changes.push({ version: this.#version, line });
    for (const watch of watches) watch.write(line());
  }

  #collection(plural: string): Collection {
    const collection = this.#collections.get(plural) ?? { objects: new Map(), watches: new Set(), changes: [] };
    this.#collections.set(plural, collection);
    return collection;
  }
}

export async function startFakeApiServer(): Promise<FakeApiServer> {
  const server = new FakeApiServer();
  const { url } = await startHttpTarget((request, response) => {
    server.handle(request, response).catch(() => response.destroy());
  });
  const config = {
    "current-context": "fake",
    contexts: [{ name: "fake", context: { cluster: "fake", user: "fake" } }],
    clusters: [{ name: "fake", cluster: { server: url, "insecure-skip-tls-verify": true } }],
    users: [{ name: "fake", user: {} }],
  };
  server.kubeconfig = writeTemp("kubeconfig", JSON.stringify(config));
  return server;
}
