import type { AddressGuard } from "@picket/addresses/guard";
import type { Ip } from "@picket/addresses/ip";
import type { Sample, Series } from "@picket/exposition";
import { formatDuration } from "@picket/go/durations";
import type { FailingAnswer } from "../excerpt/answer.ts";
import type { Header } from "../http/message.ts";
import type { AllowedHosts } from "../net/allowed-hosts.ts";
import type { Resolver } from "../net/resolver.ts";
import { Failure, type Phase } from "./failure.ts";
import { Pacer, PacingState } from "./pacer.ts";
import type { PeerCertificate, Trace } from "./trace.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

const ACTIVITIES: Readonly<Record<Phase, string>> = {
  resolve: "resolving the name",
  connect: "connecting",
  tls: "waiting for the TLS handshake",
  processing: "waiting for an answer",
  transfer: "reading the body",
};

export interface Network {
  readonly guard: AddressGuard;
  readonly resolver: Resolver;
  /** Without it, a module may connect to any host that the guard allows. */
  readonly allowedHosts?: AllowedHosts;
}

/** A stretch of `performance.now()`. */
export interface Period {
  readonly fromMs: number;
  readonly toMs: number;
}

export interface AttemptOptions {
  /** The thread's pacing state, and the key under which it remembers this attempt's target. */
  readonly among?: { readonly pacing: PacingState; readonly target: string };
  readonly trace?: Trace;
  /** This address is used, and the target's name is not looked up. */
  readonly address?: Ip;
  /** It is called with the address in use and every other one of the target's name. */
  readonly onResolved?: (chosen: Ip, others: readonly Ip[]) => void;
}

/** What a driver saw of a failure. The engine decides what of it is shown. */
export interface FailureEvidence {
  answer?: FailingAnswer;
  /** The request's credentials, which the answer may repeat. */
  sentHeaders?: readonly Header[];
  /** The variables of a journey and what its steps saved, which the answer may repeat too. */
  savedValues?: readonly string[];
  refusedCertificate?: PeerCertificate;
}

/**
 * One try at one target: its deadline, its sockets and what it has measured. Whatever waits does so through `wait`,
 * so one timer ends the probe wherever it is. Its creator must `close` it.
 */
export class Attempt {
  readonly network: Network;
  readonly options: AttemptOptions;
  readonly trace: Trace | undefined;
  readonly startMs = performance.now();
  readonly pacer: Pacer;
  readonly evidence: FailureEvidence = {};
  /** The longest time in which the attempt only waited for the target to begin its answer. */
  longestWait: Period | undefined;
  /** Time in each phase, summed over the times that it was completed. Waiting for the prober is left out. */
  readonly spentMs: Record<Phase, number> = { resolve: 0, connect: 0, tls: 0, processing: 0, transfer: 0 };
  readonly #timeoutMs: number;
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #values = new Map<Series, number>();
  readonly #waiting = new Set<(failure: unknown) => void>();
  readonly #cleanUps: (() => void)[] = [];
  #phase: Phase = "connect";
  #phaseStartMs: number | undefined;
  #waitedBeforePhaseMs = 0;
  #ended: Failure | undefined;
  #timedOut = false;

  constructor(network: Network, timeoutMs: number, options: AttemptOptions = {}) {
    this.network = network;
    this.options = options;
    this.trace = options.trace;
    this.pacer = new Pacer(this, options.among?.pacing ?? new PacingState(), options.among?.target ?? "");
    this.#timeoutMs = timeoutMs;
    if (timeoutMs <= 0) this.#expire();
    else this.#timer = setTimeout(() => this.#expire(), Math.min(Math.ceil(timeoutMs), LONGEST_TIMER_MS));
  }

  get remainingMs(): number {
    return this.startMs + this.#timeoutMs - performance.now();
  }

  /** Whether the deadline has passed or the probe was cancelled. */
  get ended(): boolean {
    return this.#ended !== undefined;
  }

  get timedOut(): boolean {
    return this.#timedOut;
  }

  /** Like `new Promise`, but rejects with a Failure as soon as the attempt ends. */
  wait<T>(start: (resolve: (value: T) => void, reject: (error: unknown) => void) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      this.#waiting.add(reject);
      start(
        (value) => {
          this.#waiting.delete(reject);
          resolve(value);
        },
        (error) => {
          this.#waiting.delete(reject);
          reject(error);
        },
      );
    });
  }

  /** Stops waiting for `promise` when the attempt ends. */
  race<T>(promise: Promise<T>): Promise<T> {
    promise.catch(() => {});
    return this.wait((resolve, reject) => promise.then(resolve, reject));
  }

  /** Runs `cleanUp` on `close`, last registered first, so that a TLS socket is closed before the one under it. */
  defer(cleanUp: () => void): void {
    this.#cleanUps.push(cleanUp);
  }

  /** Completes the phase in progress and starts another. */
  enter(phase: Phase): void {
    this.#phaseStartMs = this.leave();
    this.#waitedBeforePhaseMs = this.pacer.waitedMs;
    this.#phase = phase;
  }

  /** Completes the phase in progress, if there is one. Returns the time. */
  leave(): number {
    const nowMs = performance.now();
    if (this.#phaseStartMs !== undefined) {
      const durationMs = Math.max(0, nowMs - this.#phaseStartMs - (this.pacer.waitedMs - this.#waitedBeforePhaseMs));
      const isWait = this.#phase === "processing" || this.#phase === "connect";
      const longestMs = this.longestWait ? this.longestWait.toMs - this.longestWait.fromMs : 0;
      if (isWait && durationMs > longestMs) this.longestWait = { fromMs: this.#phaseStartMs, toMs: nowMs };
      this.spentMs[this.#phase] += durationMs;
      this.trace?.spans.push({ phase: this.#phase, startMs: this.#phaseStartMs - this.startMs, durationMs });
      this.#phaseStartMs = undefined;
    }
    return nowMs;
  }

  set(series: Series, value: number): void {
    this.#values.set(series, value);
  }

  samples(): Sample[] {
    const samples: Sample[] = [];
    for (const [series, value] of this.#values) samples.push({ series, value });
    return samples;
  }

  /** Makes every wait, now and later, reject with `failure`. */
  abort(failure: Failure): void {
    this.#ended ??= failure;
    for (const reject of this.#waiting) reject(this.#ended);
    this.#waiting.clear();
  }

  /** Releases the timer and every socket. */
  close(): void {
    clearTimeout(this.#timer);
    this.leave();
    this.abort(new Failure("cancelled", "the probe is over"));
    for (const cleanUp of this.#cleanUps.splice(0).reverse()) cleanUp();
  }

  #expire(): void {
    this.#timedOut = !this.ended;
    if (this.pacer.excusesTimeout()) {
      const waited = formatDuration(Math.round(this.pacer.waitedMs));
      this.abort(new Failure("local_resources", `the probe waited ${waited} while the prober handled other targets`));
      return;
    }
    const limit = formatDuration(Math.max(0, this.#timeoutMs));
    this.abort(new Failure(`timeout_${this.#phase}`, `timed out after ${limit} while ${ACTIVITIES[this.#phase]}`));
  }
}
