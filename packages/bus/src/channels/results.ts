import type { JsMsg } from "@nats-io/jetstream";
import { defineSeries, isLabelName, isMetricName, type Sample, type Series } from "@picket/exposition";
import { picket } from "@picket/proto/probes";
import { pause, Wakeup } from "@picket/service/tasks";
import { encodeBatches } from "../batches.ts";
import type { Bus } from "../bus.ts";
import { FAST_INTERVAL_MS } from "../catalog.ts";
import { readStream, readToEnd } from "../follow.ts";
import type { Link } from "../link.ts";
import { ResultOutbox } from "../outbox.ts";
import { storedAtMs } from "../stream-marks.ts";
import { isMilliseconds } from "../times.ts";

export { FAST_INTERVAL_MS, FRESH_INTERVALS, RESULTS_KEPT_MS } from "../catalog.ts";

export type CheckRun = Pick<picket.v1.Run, "check" | "specHash" | "slotMs" | "intervalMs">;
export type ResultVerdict = "success" | "failure" | "not_measured" | "rejected";

/** See `Result` in probes.proto. */
export interface Result extends Readonly<Pick<picket.v1.Result, "reason" | "detail" | "lateMs" | "durationMs">> {
  readonly run: CheckRun;
  readonly verdict: ResultVerdict;
  readonly samples: readonly Sample[];
  readonly excerpt?: string;
  readonly refusedCertificate?: RefusedCertificate;
}

export type RefusedCertificate = Omit<picket.v1.Certificate, "$unknowns">;

/** The verdicts by their numbers on the wire. One that a later version adds reads as not measured. */
const VERDICTS: readonly ResultVerdict[] = ["not_measured", "success", "failure", "rejected"];
const MAX_DETAIL_LENGTH = 1024;
/** Results are sent in batches, since each wakes NATS and every reader. One waits this long to fill. */
const BATCH_WAIT_MS = 100;
/** A batch waits this much longer while it has fewer results, and all are passes of checks with at least this interval. */
const UNHURRIED = { moreMs: 350, results: 256, intervalMs: 5000 };

/** Gathers a prober's results into batches, and holds them while the bus is away. */
export class ResultPublisher {
  readonly #bus: Bus;
  readonly #prober: string;
  readonly #location: string;
  readonly #outbox: ResultOutbox;
  readonly #wakeup = new Wakeup();
  #waiting: Result[] = [];
  /** It is woken by a result that must not wait long, and is replaced for each batch. */
  #hurry = new Wakeup();

  constructor(bus: Bus, prober: string, location: string) {
    this.#bus = bus;
    this.#prober = prober;
    this.#location = location;
    this.#outbox = new ResultOutbox(bus);
  }

  add(result: Result): void {
    this.#waiting.push(result);
    const canWait = result.verdict === "success" && result.run.intervalMs >= UNHURRIED.intervalMs;
    if (!canWait || this.#waiting.length >= UNHURRIED.results) this.#hurry.wake();
    // A wake for a later result would outlast the flush, and begin the wait of an empty batch.
    if (this.#waiting.length === 1) this.#wakeup.wake();
  }

  /** Stop it after the last `add`: it then sends what is left. */
  async run(signal: AbortSignal): Promise<void> {
    const flushed = new AbortController();
    const gather = async (): Promise<void> => {
      do {
        await this.#wakeup.wait(signal);
        await this.#hurry.wait(signal, UNHURRIED.moreMs);
        await pause(BATCH_WAIT_MS, signal);
        this.#flush();
      } while (!signal.aborted);
    };
    await Promise.all([gather().finally(() => flushed.abort()), this.#outbox.run(flushed.signal)]);
  }

  #flush(): void {
    const bus = this.#bus;
    const results = this.#waiting;
    this.#waiting = [];
    this.#hurry = new Wakeup();
    const encode = (batch: readonly Result[]): Uint8Array => encodeResults(this.#prober, batch);
    const subject = bus.names.subject("results", this.#location);
    for (const bytes of encodeBatches(bus, "results", results, encode))
      this.#outbox.add(bus.stores.results, subject, bytes);
    for (const result of results) {
      if (result.run.intervalMs <= FAST_INTERVAL_MS || result.verdict === "not_measured") continue;
      const { check } = result.run;
      for (const bytes of encodeBatches(bus, "results", [result], encode))
        this.#outbox.add(bus.stores.latest, bus.names.subject("latest", check), bytes, check);
    }
  }
}

export interface ResultListener {
  /** `replayed` results were stored before this reader first caught up. Results may repeat, or come out of order. */
  onResults(results: readonly Result[], about: { prober: string; storedAtMs: number; replayed: boolean }): void;
  /** Every check's last result has been delivered. It is called once. */
  onLoaded?(): void;
}

/** Delivers the last result of every check, then each new one. */
export function readResults(bus: Bus, listener: ResultListener, signal: AbortSignal): Promise<void> {
  const onMessage = (message: JsMsg, replayed = true): void => {
    const batch = bus.decode("results", () => decodeResults(message.data));
    if (batch) listener.onResults(batch.results, { prober: batch.prober, storedAtMs: storedAtMs(message), replayed });
  };
  const position = { identity: "", sequence: 0 };
  // The results of slow checks may have aged out of the main stream, so their own is read first on each connection.
  const readLatest = (link: Link, connected: AbortSignal): Promise<void> =>
    readToEnd(link, bus.stores.latest, { position, onMessage }, connected);
  return readStream(bus, "results", { prepare: readLatest, onMessage, onLoaded: () => listener.onLoaded?.() }, signal);
}

function encodeResults(prober: string, results: readonly Result[]): Uint8Array {
  const indexes = new Map<string, number>();
  const series: Series[] = [];
  const indexOf = (sample: Sample): number => {
    let index = indexes.get(sample.series.id);
    if (index === undefined) {
      index = series.push(sample.series) - 1;
      indexes.set(sample.series.id, index);
    }
    return index;
  };
  const encoded = results.map(
    ({ run, verdict, reason, detail, lateMs, durationMs, samples, excerpt, refusedCertificate }) => ({
      run,
      verdict: VERDICTS.indexOf(verdict),
      reason,
      // A cut may split a surrogate pair, and readers refuse text that is not UTF-8.
      detail: detail.slice(0, MAX_DETAIL_LENGTH).toWellFormed(),
      lateMs,
      durationMs,
      excerpt: excerpt?.slice(0, MAX_DETAIL_LENGTH).toWellFormed(),
      refusedCertificate,
      series: samples.map(indexOf),
      values: samples.map(({ value }) => value),
    }),
  );
  return picket.v1.ResultBatch.encode({ prober, series, results: encoded }).finish();
}

function decodeResults(bytes: Uint8Array): { prober: string; results: Result[] } {
  const batch = picket.v1.ResultBatch.decode(bytes);
  const known = batch.series.map(({ name, help, labels }) => {
    if (!isMetricName(name) || !Object.keys(labels).every(isLabelName))
      throw new Error("a series with a malformed name");
    return defineSeries(name, help, labels);
  });
  const results = batch.results.map((result): Result => {
    const { run, verdict, reason, detail, lateMs, durationMs, series, values } = result;
    if (!run) throw new Error("a result with no run");
    if (![run.slotMs, lateMs, durationMs].every(isMilliseconds)) throw new Error("a result with an impossible time");
    const samples = series.map((index, position): Sample => {
      const one = known[index];
      const value = values[position];
      if (!one || value === undefined) throw new Error("a sample with no series or no value");
      return { series: one, value };
    });
    const excerpt = result.excerpt || undefined;
    const refusedCertificate = result.refusedCertificate ?? undefined;
    if (Number.isNaN(new Date(refusedCertificate?.expiryMs ?? 0).getTime())) throw new Error("an impossible expiry");
    const measured = { lateMs, durationMs, samples, excerpt, refusedCertificate };
    return { run, verdict: VERDICTS[verdict] ?? "not_measured", reason, detail, ...measured };
  });
  return { prober: batch.prober, results };
}
