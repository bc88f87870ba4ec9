import type { picket } from "@picket/proto/history";
import { describeError } from "@picket/service/errors";
import type { Incidents } from "../incidents/incidents.ts";
import type { Alert } from "./alert.ts";
import { Blindness } from "./blindness.ts";

const NODES_NAMED = 10;

/** What metrics-api says of sick nodes and of Picket's own health. While it is silent, all of that stays as it was. */
export class PlatformOutlook {
  readonly #incidents: Incidents;
  readonly #probing = new Blindness("probing");
  readonly #agents = new Blindness("agents");
  readonly #metricsApi = new Blindness("metrics-api");

  constructor(incidents: Incidents) {
    this.#incidents = incidents;
  }

  note({ sickNodes, silentNodes, blindSpots }: picket.v1.Outlook, nowMs: number): void {
    for (const { cause, facts, route } of sickNodes)
      if (cause) this.#incidents.noteSickNode({ cause, facts, route }, nowMs);
    this.#incidents.endHealedNodes(nowMs);
    // The agent of a dead node is silent too, and that node's incident has been told.
    const open = [...this.#incidents.all.values()].filter(({ isOpen, row }) => isOpen && row.cause.kind === "node");
    const explained = new Set(open.map(({ row }) => row.cause.name));
    const silent = silentNodes.filter((node) => !explained.has(node));
    const more = silent.length > NODES_NAMED ? ` and ${silent.length - NODES_NAMED} more` : "";
    this.#agents.set(
      silent.length > 0 ? [`No agent reports from ${silent.slice(0, NODES_NAMED).join(", ")}${more}.`] : [],
      nowMs,
    );
    this.#probing.set(blindSpots, nowMs);
    this.#metricsApi.set([], nowMs);
  }

  noteSilence(error: unknown, nowMs: number): void {
    this.#metricsApi.set([`Incidents get no cause, and sick nodes go untold: ${describeError(error)}`], nowMs);
  }

  alerts(nowMs: number): Alert[] {
    return [this.#probing, this.#agents, this.#metricsApi].flatMap((blindness) => blindness.alerts(nowMs));
  }
}
