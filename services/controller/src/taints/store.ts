import type { Node, Taint } from "@picket/kinds/core";
import { TAINTS_ANNOTATION } from "@picket/kinds/marks";
import { pathOf, RESOURCES } from "@picket/kinds/resources";
import type { Kube } from "@picket/kube";
import * as z from "zod";
import { newerLedgerError, readLedgerFile, writeLedgerFile } from "../ledger-file.ts";

const LEDGER_NAME = "picket-taint-ledger";
const FORMAT = 1;

/** The nodes that may carry Picket's taints. Each is said to have a place, and the cap limits the places. */
export interface TaintLedger {
  readonly places: ReadonlySet<string>;
  /** Undefined while the ConfigMap does not exist. */
  readonly resourceVersion: string | undefined;
}

export interface TaintPatch {
  /** The whole list, others' taints included. */
  readonly taints: readonly Taint[];
  /** Undefined removes the annotation. */
  readonly record: string | undefined;
}

/** What tainting asks of the API server. A write rejects with a 409 unless its object is still as it was read. */
export interface TaintStore {
  readLedger(): Promise<TaintLedger>;
  /** Moves the resource version on even if the places are the same. */
  writeLedger(read: TaintLedger, places: ReadonlySet<string>): Promise<void>;
  /** Resolves with the node's new resource version. */
  patchNode(read: Node, patch: TaintPatch): Promise<string | undefined>;
  nodeExists(name: string): Promise<boolean>;
}

const ledgerFormat = z.object({ version: z.number(), nodes: z.array(z.string()).optional() });

export function kubeTaintStore(kube: Kube, signal: AbortSignal): TaintStore {
  const options = { signal, timeoutMs: 10_000 };
  return {
    async readLedger() {
      const { text, resourceVersion } = await readLedgerFile(kube, LEDGER_NAME, options);
      return { places: parsePlaces(text), resourceVersion };
    },
    writeLedger: ({ resourceVersion }, places) =>
      writeLedgerFile(
        kube,
        { name: LEDGER_NAME, resourceVersion },
        { version: FORMAT, nodes: [...places].sort() },
        options,
      ),
    async patchNode({ metadata: { name, resourceVersion } }, { taints, record = null }) {
      const body = { metadata: { resourceVersion, annotations: { [TAINTS_ANNOTATION]: record } }, spec: { taints } };
      const patched = await kube.patch<Node>(pathOf(RESOURCES.nodes, { name }), "merge", body, options);
      return patched.metadata.resourceVersion;
    },
    nodeExists: async (name) => (await kube.find(pathOf(RESOURCES.nodes, { name }), options)) !== undefined,
  };
}

/** A damaged ledger reads as empty, and is rebuilt from the taints on the nodes. */
function parsePlaces(text = ""): Set<string> {
  let ledger: z.infer<typeof ledgerFormat>;
  try {
    ledger = ledgerFormat.parse(JSON.parse(text));
  } catch {
    return new Set();
  }
  if (ledger.version <= FORMAT) return new Set(ledger.nodes);
  throw newerLedgerError(LEDGER_NAME, ledger.version);
}
