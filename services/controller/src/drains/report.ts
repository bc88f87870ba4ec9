import { DRAIN_STATES, DRAIN_STEPS, groupBy, isDrainStep } from "@picket/api";
import type { Bus } from "@picket/bus";
import type { DrainDecision, DrainStatus } from "@picket/bus/decisions";
import type { Fault } from "@picket/bus/faults";
import { eventIdOf, type ProblemEvent, publishEvents } from "@picket/bus/problems";
import { conditionOf } from "@picket/kinds/conditions";
import { RESOURCES, referenceTo } from "@picket/kinds/resources";
import { shortenMessage } from "@picket/kube";
import { Wakeup } from "@picket/service/tasks";
import { Counter, Gauge } from "prom-client";
import type { Controller } from "../controller.ts";
import { type DrainLedger, LEDGER_NAME, RESET_ANNOTATION } from "./ledger.ts";
import type { PassResult } from "./pass.ts";
import { sicknessesOf } from "./sickness.ts";
import type { DrainView } from "./view.ts";

const SOURCE = "picket-controller";
/** A new leader tells the steps of this long ago again, in case its predecessor did not. An Event lasts as long. */
const RETELL_WITHIN_MS = 3_600_000;
const MAX_UNPUBLISHED = 1000;

/** Reports drains in Events, the log and the metrics, and holds their steps, decisions and faults for the bus. */
export class DrainReport {
  /** It is undefined while nothing drains. */
  status: DrainStatus | undefined;
  decisions: ReadonlyMap<string, DrainDecision> = new Map();
  readonly #controller: Controller;
  readonly #onChange: () => void;
  readonly #steps: Counter<"reason">;
  readonly #stepsAdded = new Wakeup();
  #unpublished: { node: string; event: ProblemEvent }[] = [];
  #told = { ledgerId: "", sequence: 0 };
  #faultsOfPass: readonly Fault[] = [];
  #faultsOfTemplates: readonly Fault[] = [];

  constructor(controller: Controller, onChange: () => void) {
    this.#controller = controller;
    this.#onChange = onChange;
    const registers = [controller.service.registry];
    this.#steps = new Counter({
      name: "picket_drain_steps_total",
      help: "Steps of drains that this replica took, by the reason of their Event.",
      labelNames: ["reason"],
      registers,
    });
    for (const reason of Object.keys(DRAIN_STEPS)) this.#steps.inc({ reason }, 0);
    const states: Gauge<"state"> = new Gauge({
      name: "picket_drain_nodes",
      help: "Nodes whose drain is in each state. Only the leader reports them, and only while a rule drains.",
      labelNames: ["state"],
      registers,
      collect: () => {
        states.reset();
        const byState = groupBy(this.decisions.values(), ({ state }) => state);
        for (const state of this.status ? DRAIN_STATES : []) states.set({ state }, byState.get(state)?.length ?? 0);
      },
    });
    const tripped: Gauge = new Gauge({
      name: "picket_drain_breaker_tripped",
      help: "Is 1 on the leader while the breaker waits for a person to reset it.",
      registers,
      collect: () => tripped.set(Number(Boolean(this.status?.breaker))),
    });
  }

  get faults(): Fault[] {
    const { error } = this.status ?? {};
    const ofError = error ? [{ kind: "Drain", name: "", reason: "cannot_drain", detail: error }] : [];
    return [...ofError, ...this.#faultsOfTemplates, ...this.#faultsOfPass];
  }

  recordPass(view: DrainView, { ledger, standings, newSteps }: PassResult): void {
    const decisions = new Map<string, DrainDecision>();
    const faults: Fault[] = ledger.breaker ? [this.#faultOfBreaker(ledger.breaker.detail)] : [];
    for (const [name, { state, detail, fault }] of standings) {
      const node = view.nodes.get(name);
      if (!node) continue;
      const drain = ledger.drains.get(name);
      const conditionType = sicknessesOf(node, view)[0]?.type ?? drain?.type ?? "";
      const condition = {
        conditionType,
        conditionStatus: conditionOf(node, conditionType)?.status ?? "",
        conditionSinceMs: view.since(node, conditionType),
      };
      const cordoned = Boolean(drain && node.spec?.unschedulable);
      decisions.set(name, { state, detail: shortenMessage(detail), cordoned, ...condition });
      if (fault) faults.push({ kind: "Drain", name, reason: fault, detail });
    }
    for (const { node, reason, message } of newSteps) {
      this.#steps.inc({ reason });
      this.#controller.service.log[isWarning(reason) ? "warn" : "info"]({ node, reason }, message);
    }
    const cordonedNodes = [...decisions.values()].filter(({ cordoned }) => cordoned).length;
    this.#tellSteps(ledger, view);
    this.#set({ cordonedNodes, breaker: ledger.breaker?.detail ?? "", error: "" }, decisions, faults);
  }

  /** Records why no pass could be made. The decisions stay as they were last known. */
  recordError(error: string): void {
    if (error !== this.status?.error) this.#controller.service.log.warn({ error }, "cannot drain; trying again");
    this.#set({ cordonedNodes: 0, breaker: "", ...this.status, error }, this.decisions, this.#faultsOfPass);
  }

  recordOff(): void {
    if (this.status) this.#set(undefined, new Map(), []);
  }

  /** `errors` are by the condition of the rule that names the template. */
  recordTemplateErrors(errors: ReadonlyMap<string, string>): void {
    const before = this.#faultsOfTemplates.map(({ detail }) => detail);
    this.#faultsOfTemplates = [...errors].map(([type, error]) => {
      const detail = `the rule for ${type} cannot hand a node off: ${error}`;
      if (!before.includes(detail)) this.#controller.service.log.warn(detail);
      return { kind: "Drain", name: type, reason: "invalid_template", detail };
    });
    this.#onChange();
  }

  endTerm(): void {
    this.recordOff();
    this.#faultsOfTemplates = [];
  }

  /** Steps travel as the agents' events do, and so reach `picket problems` and the nodes' timelines. */
  publishSteps(bus: Bus, signal: AbortSignal): Promise<void> {
    return bus.runOnEachConnection("publishing the steps of drains", signal, async (_, connected) => {
      while (!connected.aborted) {
        const [next] = this.#unpublished;
        if (next) await publishEvents(bus, next.node, [next.event]);
        else await this.#stepsAdded.wait(connected);
        this.#unpublished = this.#unpublished.filter((one) => one !== next);
      }
    });
  }

  /** A step has the same id however often it is told, so the API server and the bus's readers keep it once. */
  #tellSteps({ id: ledgerId, steps }: DrainLedger, { nodes, nowMs }: DrainView): void {
    const { bus, events } = this.#controller;
    const toldSequence = this.#told.ledgerId === ledgerId ? this.#told.sequence : 0;
    for (const { sequence, atMs, node, reason, message } of steps) {
      if (sequence <= toldSequence || nowMs - atMs > RETELL_WITHIN_MS) continue;
      const event: ProblemEvent = {
        ...{ bootId: "", run: ledgerId, sequence, timeMs: atMs, source: SOURCE, warning: isWarning(reason) },
        ...{ reason, message, count: 1, condition: "", namespace: "", pod: "", podUid: "", container: "" },
      };
      const object = referenceTo(RESOURCES.nodes, nodes.get(node) ?? { metadata: { name: node, uid: node } });
      const type = event.warning ? "Warning" : "Normal";
      events.record({ id: eventIdOf(node, event), object, type, reason, message, at: new Date(atMs) });
      if (bus) this.#unpublished.push({ node, event });
    }
    const dropped = this.#unpublished.splice(0, this.#unpublished.length - MAX_UNPUBLISHED);
    if (dropped.length > 0) bus?.drop("problems", "queue_full");
    this.#told = { ledgerId, sequence: steps.at(-1)?.sequence ?? 0 };
    this.#stepsAdded.wake();
  }

  #faultOfBreaker(why: string): Fault {
    const { namespace } = this.#controller.kube;
    const command = `kubectl -n ${namespace} annotate configmap ${LEDGER_NAME} ${RESET_ANNOTATION}=true`;
    const detail = `no node is drained, because ${why}. If the alarm is real, or is over, run: ${command}`;
    return { kind: "Drain", name: "", reason: "breaker_tripped", detail };
  }

  #set(status: DrainStatus | undefined, decisions: ReadonlyMap<string, DrainDecision>, faults: readonly Fault[]): void {
    const before = JSON.stringify([this.status, [...this.decisions]]);
    this.status = status;
    this.decisions = decisions;
    this.#faultsOfPass = faults;
    if (JSON.stringify([status, [...decisions]]) !== before) this.#onChange();
  }
}

function isWarning(reason: string): boolean {
  return isDrainStep(reason) && DRAIN_STEPS[reason] === "Warning";
}
