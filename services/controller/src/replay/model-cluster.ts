import type { Node } from "@picket/kinds/core";
import { TAINTS_ANNOTATION } from "@picket/kinds/marks";
import { ApiError } from "@picket/kube";
import type { DrainStore, StoredLedger } from "../drains/store.ts";
import type { TaintLedger, TaintStore } from "../taints/store.ts";

/** Decides when a request arrives, and whether its answer does. */
export type SendRequest = <T>(request: () => T) => Promise<T>;

const atOnce: SendRequest = async (request) => request();

/** Nodes and ledgers in memory, under the API server's rules for resource versions. It has no pods. */
export class ModelCluster {
  readonly nodes = new Map<string, Node>();
  ledger: TaintLedger = { places: new Set(), resourceVersion: undefined };
  drainLedger: StoredLedger = { text: undefined, resourceVersion: undefined, isResetAsked: false };
  #version = 1;

  /** As in the real one, a write that changes nothing keeps its version. */
  put(node: Node): Node {
    const stored = this.nodes.get(node.metadata.name);
    if (stored && JSON.stringify(stored) === JSON.stringify(node)) return stored;
    const next = { ...node, metadata: { ...node.metadata, resourceVersion: this.#nextVersion() } };
    this.nodes.set(node.metadata.name, next);
    return next;
  }

  askForReset(): void {
    this.drainLedger = { ...this.drainLedger, resourceVersion: this.#nextVersion(), isResetAsked: true };
  }

  store(send = atOnce): TaintStore {
    return {
      readLedger: () => send(() => this.ledger),
      nodeExists: (name) => send(() => this.nodes.has(name)),
      writeLedger: (read, places) =>
        send(() => {
          expectVersion(this.ledger.resourceVersion, read.resourceVersion);
          this.ledger = { places: new Set(places), resourceVersion: this.#nextVersion() };
        }),
      patchNode: ({ metadata: { name, resourceVersion } }, { taints, record = null }) =>
        send(() => this.#patch(name, resourceVersion, { [TAINTS_ANNOTATION]: record }, { taints })),
    };
  }

  drainStore(send = atOnce): Pick<DrainStore, "readLedger" | "writeLedger" | "readNode" | "patchNode"> {
    return {
      readLedger: () => send(() => this.drainLedger),
      readNode: (name) => send(() => this.nodes.get(name)),
      writeLedger: (read, ledger) =>
        send(() => {
          expectVersion(this.drainLedger.resourceVersion, read.resourceVersion);
          this.drainLedger = {
            text: JSON.stringify(ledger),
            resourceVersion: this.#nextVersion(),
            isResetAsked: false,
          };
        }),
      patchNode: (name, { metadata, spec }) =>
        send(() => {
          const change = spec ? { unschedulable: spec.unschedulable ?? undefined } : {};
          this.#patch(name, metadata.resourceVersion, metadata.annotations, change);
        }),
    };
  }

  /** Returns the node's new version. */
  #patch(
    name: string,
    readVersion: string | undefined,
    changed: Record<string, string | null>,
    spec: Node["spec"],
  ): string | undefined {
    expectVersion(this.nodes.get(name)?.metadata.resourceVersion, readVersion);
    const node = this.nodes.get(name) as Node;
    const merged = Object.entries({ ...node.metadata.annotations, ...changed });
    const annotations = Object.fromEntries(merged.flatMap(([key, value]) => (value === null ? [] : [[key, value]])));
    const patched = { ...node, metadata: { ...node.metadata, annotations }, spec: { ...node.spec, ...spec } };
    return this.put(patched).metadata.resourceVersion;
  }

  #nextVersion(): string {
    this.#version++;
    return String(this.#version);
  }
}

function expectVersion(found: string | undefined, read: string | undefined): void {
  if (found !== read) throw new ApiError(409, { reason: "Conflict" });
}
