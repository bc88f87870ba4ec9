import { picket } from "@picket/proto/decisions";
import { pause, type Wakeup } from "@picket/service/tasks";
import type { Bus } from "../bus.ts";
import { encodeToken } from "../names.ts";
import { readTable } from "../table-reader.ts";
import { TableWriter } from "../table-writer.ts";

export type TaintDecision = Omit<picket.v1.TaintDecision, "$unknowns">;
export type DrainDecision = Omit<picket.v1.DrainDecision, "$unknowns">;
export type DrainStatus = Omit<picket.v1.DrainStatus, "$unknowns">;
export type ControllerStatus = Omit<picket.v1.ControllerStatus, "$unknowns" | "writtenAtMs" | "drains"> & {
  readonly drains?: DrainStatus;
};

export interface NodeDecisions {
  readonly node: string;
  readonly taints: readonly TaintDecision[];
  readonly drain?: DrainDecision;
  readonly foreignConditions: readonly string[];
}

export interface Decisions {
  readonly controller: ControllerStatus;
  /** It lists only the nodes that have a decision. When it is undefined, the stored ones stay as they are. */
  readonly nodes: readonly NodeDecisions[] | undefined;
}

const REPORT_EVERY_MS = 10_000;
/** The pause after each write, so that a burst of changes is written as one. */
const SETTLE_MS = 100;
/** After this long with no word from a leader, its decisions may no longer hold. */
export const CONTROLLER_SILENT_AFTER_MS = 3 * REPORT_EVERY_MS;
/** No encoded node name can equal it. */
const CONTROLLER_KEY = "=controller";

/** Keeps the bucket equal to `current()`, which is asked every few seconds and whenever `changed` is woken. */
export function writeDecisions(
  bus: Bus,
  current: () => Decisions | undefined,
  changed: Wakeup,
  signal: AbortSignal,
): Promise<void> {
  const table = new TableWriter(bus, bus.stores.decisions);
  const put = (key: string, row: picket.v1.DecisionRow.$Properties): void =>
    table.set(key, picket.v1.DecisionRow.encode(row).finish());
  const store = ({ controller, nodes }: Decisions): void => {
    if (nodes) {
      const stale = new Set(table.rows.keys());
      for (const { node, taints, drain, foreignConditions } of nodes) {
        stale.delete(encodeToken(node));
        put(encodeToken(node), {
          node: { node, taints: [...taints], drain, foreignConditions: [...foreignConditions] },
        });
      }
      for (const key of stale) if (key !== CONTROLLER_KEY) table.set(key, undefined);
      table.markComplete();
    }
    put(CONTROLLER_KEY, { controller: { ...controller, writtenAtMs: Date.now() } });
  };
  return table.run(signal, async (running) => {
    while (!running.aborted) {
      const decisions = current();
      if (decisions) store(decisions);
      await pause(SETTLE_MS, running);
      await changed.wait(running, REPORT_EVERY_MS);
    }
  });
}

/** The controller's decisions as last stored. Empty fields are on the prototype, so a spread loses them. */
export class DecisionTable {
  loaded = false;
  /** It is undefined if no controller has ever reported. */
  controller: (ControllerStatus & { readonly storedAtMs: number }) | undefined;
  readonly #nodes = new Map<string, NodeDecisions>();

  get nodes(): Iterable<NodeDecisions> {
    return this.#nodes.values();
  }

  run(bus: Bus, signal: AbortSignal): Promise<void> {
    const store = (key: string, after: NodeDecisions | undefined): void => {
      if (after) this.#nodes.set(key, after);
      else this.#nodes.delete(key);
    };
    return readTable(
      bus,
      { channel: "decisions", bucket: bus.stores.decisions, decode: (bytes) => picket.v1.DecisionRow.decode(bytes) },
      {
        onSet: (key, { controller, node }, storedAtMs) => {
          if (node) store(key, node);
          if (!controller) return;
          const { mode, maxTaintedNodes, taintedNodes, error, conditionTypes, drains } = controller;
          this.controller = { mode, maxTaintedNodes, taintedNodes, error, conditionTypes, drains, storedAtMs };
        },
        onDelete: (key) => store(key, undefined),
        onLoaded: () => {
          this.loaded = true;
        },
      },
      signal,
    );
  }
}
