import type { Ip } from "@picket/addresses/ip";
import { defineSeries, type Sample, toSeconds } from "@picket/exposition";
import { describeError } from "@picket/service/errors";
import { Attempt, type AttemptOptions, type FailureEvidence, type Network, type Period } from "./attempt.ts";
import type { ProbeFunction, ProbeInput, SharedResources } from "./driver.ts";
import { Failure } from "./failure.ts";
import type { Trace } from "./trace.ts";

const MAX_ADDRESSES = 32;

/** When a probe ran, for telling whether the prober stood still meanwhile. */
export interface ProbeTiming extends Period {
  readonly longestWait?: Period;
}

/** What a driver found, before the engine makes a report of it. */
export interface AttemptOutcome {
  /** It is undefined on success. */
  readonly failure: Failure | undefined;
  /** It leaves out the time that the probe waited for the prober. */
  readonly durationMs: number;
  readonly timing: ProbeTiming;
  readonly samples: Sample[];
  readonly evidence: FailureEvidence;
}

/** Makes one probe with a prepared module. Never rejects. */
export type Measure = (context: MeasureContext) => Promise<AttemptOutcome>;

export interface MeasureOptions extends MeasureContext {
  readonly probe: ProbeFunction;
}

export interface MeasureContext {
  readonly input: ProbeInput;
  readonly network: Network;
  readonly shared: Pick<SharedResources, "pacing">;
  readonly timeoutMs: number;
  readonly trace: Trace | undefined;
  /** Holds each attempt while it runs, so that the caller can abort it. */
  readonly inFlight: Set<Attempt>;
  readonly onBug: (error: unknown) => void;
}

/** Runs a driver once under its deadline, and leaves nothing open. Never rejects. */
export async function measure(
  options: MeasureOptions,
  { trace, address, onResolved }: AttemptOptions = { trace: options.trace },
): Promise<AttemptOutcome> {
  const among = { pacing: options.shared.pacing, target: options.input.target };
  const attempt = new Attempt(options.network, options.timeoutMs, { trace, address, onResolved, among });
  let failure: Failure | undefined;
  options.inFlight.add(attempt);
  try {
    await options.probe(attempt, options.input);
  } catch (error) {
    if (!(error instanceof Failure)) options.onBug(error);
    failure = error instanceof Failure ? error : new Failure("internal_error", describeError(error));
  }
  const endMs = performance.now();
  // A probe that timed out took its whole time, whoever it waited for.
  const waitedMs = attempt.timedOut ? 0 : attempt.pacer.waitedMs;
  const durationMs = Math.max(0, endMs - attempt.startMs - waitedMs);
  options.inFlight.delete(attempt);
  attempt.close();
  attempt.pacer.close(failure);
  // Matching is not timed, so a stop while it runs spoils nothing.
  const toMs = attempt.timedOut ? endMs : (attempt.pacer.finishedMs ?? endMs);
  const timing = { fromMs: attempt.startMs, toMs, longestWait: attempt.longestWait };
  return { failure, durationMs, timing, samples: attempt.samples(), evidence: attempt.evidence };
}

/** Probes every address of the target's name at once. The usual series are those of the address usually chosen. */
export async function measureAllAddresses(options: MeasureOptions): Promise<AttemptOutcome> {
  const startMs = performance.now();
  let lookupMs = 0;
  const addresses: Ip[] = [];
  let others: Promise<AttemptOutcome>[] = [];
  const onResolved = (chosen: Ip, rest: readonly Ip[]): void => {
    lookupMs = performance.now() - startMs;
    const timeoutMs = options.timeoutMs - lookupMs;
    addresses.push(chosen, ...rest.slice(0, MAX_ADDRESSES - 1));
    others = addresses.slice(1).map((address) => measure({ ...options, timeoutMs }, { address }));
  };
  const first = await measure(options, { trace: options.trace, onResolved });
  if (addresses.length === 0) return first;

  const { samples } = first;
  const failures: { failure: Failure; evidence: FailureEvidence }[] = [];
  const rest = await Promise.all(others);
  for (const [index, { failure, durationMs, evidence }] of [first, ...rest].entries()) {
    const labels = { address: addresses[index]?.text ?? "" };
    samples.push(
      {
        series: defineSeries("probe_address_success", "Whether the probe of this address passed.", labels),
        value: failure ? 0 : 1,
      },
      {
        series: defineSeries("probe_address_duration_seconds", "Time that the probe of this address took.", labels),
        value: toSeconds(durationMs),
      },
    );
    if (failure)
      failures.push({ failure: new Failure(failure.reason, `${labels.address}: ${failure.detail}`), evidence });
  }
  const { failure: worst, evidence = {} } = failures.find((one) => !one.failure.isLocal) ?? failures[0] ?? {};
  const failure =
    worst && new Failure(worst.reason, `${failures.length} of ${addresses.length} addresses failed; ${worst.detail}`);
  const durationMs = Math.max(first.durationMs, ...rest.map((one) => lookupMs + one.durationMs));
  return { failure, durationMs, timing: { ...first.timing, toMs: performance.now() }, samples, evidence };
}
