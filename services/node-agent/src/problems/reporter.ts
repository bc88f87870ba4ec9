import { type ProblemSnapshot, publishSnapshot, publishSnapshots } from "@picket/bus/problems";
import { every, pause, until, Wakeup } from "@picket/service/tasks";
import { Counter, Gauge } from "prom-client";
import type { Agent } from "../agent.ts";
import { oneAtATime, within } from "../waiting.ts";
import { type EventReport, ProblemRegistry } from "./registry.ts";
import { EventSpool } from "./spool.ts";
import type { RuleStates, SavedState, StateFile } from "./state.ts";
import { EventThrottle } from "./throttle.ts";

/** A slow disk delays an event by no more than this. */
const SAVE_WAIT_MS = 300;
const SAVE_GAP_MS = 200;
/** This covers the changes that a restart would find again by itself, such as a log's position. */
const SAVE_EVERY_MS = 30_000;
/** The first snapshot and readiness wait this long for slow rules, which are Unknown until they end. */
const FIRST_ROUND_MS = 3000;

/** Carries the problems that are found to the agent's log, the state file and the bus. */
export class ProblemReporter {
  readonly problems: ProblemRegistry;
  readonly #agent: Agent;
  readonly #bootId: string;
  readonly #file: StateFile | undefined;
  readonly #spool: EventSpool;
  readonly #throttle = new EventThrottle();
  readonly #changed = new Wakeup();
  readonly #unsaved = new Wakeup();
  #ruleStates: () => RuleStates = () => ({ monitors: {} });

  constructor(agent: Agent, bootId: string, file: StateFile | undefined, saved: SavedState | undefined) {
    this.#agent = agent;
    this.#bootId = bootId;
    this.#file = file;
    const registers = [agent.service.registry];
    const dropped = new Counter({
      name: "picket_problem_events_dropped_total",
      help: "Events that were pushed out of a full spool while the bus was away.",
      registers,
    });
    const spooled: Gauge = new Gauge({
      name: "picket_problem_events_spooled",
      help: "Events that wait for the bus.",
      registers,
      collect: () => spooled.set(this.#spool.unsent.length),
    });
    const failing: Gauge = new Gauge({
      name: "picket_problem_state_failing",
      help: "Whether the last write of the state file failed.",
      registers,
      collect: () => failing.set(Number(file?.failing ?? false)),
    });
    this.#spool = new EventSpool(bootId, saved?.unsent ?? [], () => dropped.inc());
    for (const report of saved?.folded ?? []) this.#send(report);
    this.problems = new ProblemRegistry(saved?.bootId === bootId ? saved.conditions : [], {
      onReport: (report, isRepeat) => {
        if (isRepeat) this.#throttle.repeat(report, performance.now());
        else if (this.#throttle.admit(report, performance.now())) this.#send(report);
      },
      onTransition: () => this.#announce(),
    });
  }

  /** Call this once every rule has been declared. */
  start(ruleStates: () => RuleStates): void {
    const { service, bus, nodeName } = this.#agent;
    this.#ruleStates = ruleStates;
    let checked = false;
    service.notReadyWhile(() => !checked && "the node has not been checked yet");
    service.run(async (signal) => {
      await until(() => this.problems.complete, signal, { timeoutMs: FIRST_ROUND_MS });
      checked = true;
      if (bus) await publishSnapshots(bus, () => this.#snapshot(), this.#changed, signal);
    });
    service.run((signal) => every(1000, signal, () => this.#release(performance.now())));
    service.run(async (signal) => {
      while (!signal.aborted) {
        await this.#unsaved.wait(signal, SAVE_EVERY_MS);
        await this.#save();
        await pause(SAVE_GAP_MS, signal);
      }
    });
    const saveBriefly = (): Promise<void> => within(SAVE_WAIT_MS, this.#save());
    if (bus) service.run((signal) => this.#spool.run(bus, nodeName, saveBriefly, signal));
    service.defer(async () => {
      this.#release(Number.POSITIVE_INFINITY);
      if (bus?.connected) await within(1000, this.#spool.send(bus, nodeName, saveBriefly));
      // A node that shuts down stops its agent first, and must not then be blamed for being gone.
      const leave = (): ProblemSnapshot => this.#snapshot({ hasLeft: true });
      if (bus?.connected && this.#agent.mesh) await within(1000, publishSnapshot(bus, leave));
      await this.#save();
    });
  }

  #release(nowMs: number): void {
    for (const report of this.#throttle.release(nowMs)) this.#send(report);
  }

  #send(report: EventReport): void {
    const { source, reason, warning, message, count } = report;
    this.#agent.service.log.info({ source, reason, warning, message, count }, "event");
    if (this.#agent.bus) this.#spool.add(report);
    this.#announce();
  }

  #announce(): void {
    this.#changed.wake();
    this.#unsaved.wake();
  }

  #snapshot({ hasLeft } = { hasLeft: false }): ProblemSnapshot {
    const { problems } = this;
    const mesh = this.#agent.mesh && { ...this.#agent.mesh, hasLeft };
    const series = { counters: problems.counters(), gauges: problems.gauges() };
    return { node: this.#agent.nodeName, bootId: this.#bootId, conditions: problems.conditions(), ...series, mesh };
  }

  readonly #save = oneAtATime(async () => {
    await this.#file?.save({
      bootId: this.#bootId,
      conditions: this.problems.conditions(),
      ...this.#ruleStates(),
      unsent: this.#spool.unsent,
      folded: this.#throttle.held(),
    });
  });
}
