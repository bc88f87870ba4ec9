import { isIP } from "node:net";
import type { MeshPlan, MeshPlanTarget, MeshReport } from "@picket/bus/mesh";
import { LINK_STATES, LinkHealth, type MeshPath, PATHS, RETRY_MS, ROUND_MS } from "@picket/mesh/link";
import type { Logger } from "@picket/service";
import { Wakeup } from "@picket/service/tasks";
import type { PathTests } from "./path-tests.ts";

/** Tests go one after another, so that none is timed with another's work in it. One that hangs holds up the next this long. */
const HEAD_START_MS = 20;
/** Changes of state that come together are sent as one report. */
const REPORT_GAP_MS = 500;
/** A plan has about thirty. This keeps the work of an agent bounded, whatever it is sent. */
const MAX_TARGETS = 64;
/** Without a plan, the agent asks for one this often. */
const ASK_FOR_PLAN_MS = 2000;

interface TestedLink {
  readonly target: MeshPlanTarget & { readonly path: MeshPath };
  health: LinkHealth;
  /** It is infinite while a test runs. */
  dueMs: number;
  roundTripMs: number;
  /** How many tests in a row could not be measured. */
  unmeasured: number;
}

/** A link whose tests cannot be measured this many times in a row is no longer known to be as it was. */
const MAX_UNMEASURED = 3;

/** Tests the targets of the last plan, whether or not the bus is there, and reports what it sees. */
export class MeshTester {
  readonly #tests: PathTests;
  readonly #send: (report: MeshReport) => void;
  readonly #log: Logger;
  readonly #wakeup = new Wakeup();
  #version = "";
  /** One for each target of the plan. There is none for a target that this agent cannot test. */
  #links: readonly (TestedLink | undefined)[] = [];
  #nextRoundMs = 0;
  #reportDueMs = 0;

  constructor(tests: PathTests, send: (report: MeshReport) => void, log: Logger) {
    this.#tests = tests;
    this.#log = log;
    this.#send = send;
  }

  /** Links that stay in the plan keep their state. */
  setPlan({ version, targets }: MeshPlan): void {
    if (version === this.#version) return;
    const keyOf = ({ path, address, port }: MeshPlanTarget): string => `${path} ${address} ${port}`;
    const known = new Map(this.#links.flatMap((link) => (link ? [[keyOf(link.target), link]] : [])));
    this.#version = version;
    this.#links = targets.slice(0, MAX_TARGETS).map((target) => known.get(keyOf(target)) ?? newLink(target));
    this.#reportSoon();
  }

  async run(signal: AbortSignal): Promise<void> {
    // Agents that were started together must not test, and report, together.
    this.#nextRoundMs = performance.now() + Math.random() * ROUND_MS;
    while (!signal.aborted) {
      const isRound = performance.now() >= this.#nextRoundMs;
      if (isRound) this.#nextRoundMs = performance.now() + ROUND_MS;
      for (const link of this.#links) {
        if (link && link.dueMs <= performance.now() && !signal.aborted) await this.#start(link);
      }
      if (isRound || performance.now() >= this.#reportDueMs) this.#report();
      const dueMs = Math.min(
        this.#nextRoundMs,
        this.#reportDueMs,
        ...this.#links.map((link) => link?.dueMs ?? Number.POSITIVE_INFINITY),
      );
      await this.#wakeup.wait(signal, dueMs - performance.now());
    }
  }

  /** Resolves once the test is over, or has had its head start. */
  #start(link: TestedLink): Promise<void> {
    return new Promise((resolve) => {
      let isOverdue = false;
      const timer = setTimeout(() => {
        isOverdue = true;
        resolve();
      }, HEAD_START_MS);
      void this.#test(link).then(() => {
        clearTimeout(timer);
        if (isOverdue) this.#wakeup.wake();
        resolve();
      });
    });
  }

  async #test(link: TestedLink): Promise<void> {
    const startMs = performance.now();
    const before = link.health.stateAt(startMs);
    link.dueMs = Number.POSITIVE_INFINITY;
    const outcome = await this.#tests[link.target.path](link.target);
    link.roundTripMs = typeof outcome === "number" ? outcome : 0;
    link.unmeasured = outcome === "not measured" ? link.unmeasured + 1 : 0;
    if (outcome !== "not measured") link.health.record(outcome !== "failed");
    if (link.unmeasured === MAX_UNMEASURED) link.health = new LinkHealth(link.target.path, startMs);
    link.dueMs = link.health.isUnsettled ? startMs + RETRY_MS : this.#nextRoundMs;
    const state = link.health.stateAt(performance.now());
    if (state === before) return;
    this.#reportSoon();
    // On a node that is cut off, the log is all that there is of its own view.
    if (state === "down") this.#log.warn(link.target, "a link is down");
    if (before === "down") this.#log.info(link.target, "a link answers again");
  }

  #reportSoon(): void {
    this.#reportDueMs = Math.min(this.#reportDueMs, performance.now() + REPORT_GAP_MS);
    this.#wakeup.wake();
  }

  #report(): void {
    const nowMs = performance.now();
    this.#reportDueMs = this.#version === "" ? nowMs + ASK_FOR_PLAN_MS : Number.POSITIVE_INFINITY;
    this.#send({
      planVersion: this.#version,
      states: Uint8Array.from(this.#links, (link) => LINK_STATES.indexOf(link?.health.stateAt(nowMs) ?? "untested")),
      roundTripsMs: this.#links.map((link) => link?.roundTripMs ?? 0),
    });
  }
}

function newLink({ path: written, address, port }: MeshPlanTarget): TestedLink | undefined {
  const path = PATHS.find((known) => known === written);
  const hasAddress = isIP(address) !== 0 || (path === "dns" && address === "");
  if (!path || !hasAddress || port < 1 || port > 65_535) return undefined;
  return {
    target: { path, address, port },
    health: new LinkHealth(path, performance.now()),
    dueMs: 0,
    roundTripMs: 0,
    unmeasured: 0,
  };
}
