import { isDeepStrictEqual } from "node:util";
import type { CheckOwner } from "@picket/bus/checks";
import { type Fault, IGNORED_FIELD } from "@picket/bus/faults";
import { type Diagnostic, formatDiagnostic } from "@picket/documents";
import { type EventRecorder, keyOf } from "@picket/kube";
import type { Logger } from "@picket/service";
import { Wakeup } from "@picket/service/tasks";
import { Gauge, type Registry } from "prom-client";
import { type NoteReason, type ProbeDiagnostic, snakeCase } from "./notes.ts";
import { identify, type ParsedProbe, textAt } from "./parse/probe.ts";

interface ReportedProbe {
  readonly uid: string;
  /** They are keyed by what they say, since a line may move. */
  readonly diagnostics: ReadonlyMap<string, ProbeDiagnostic>;
  readonly targets: number;
  readonly faults: readonly Fault[];
}

/** The targets themselves show these as errors, so a fault would say it twice. */
const SHOWN_BY_TARGETS: readonly NoteReason[] = [
  "InvalidSeries",
  "ModuleNotGranted",
  "TooManyTargets",
  "UnknownModule",
];

const sentence = ({ field, message }: Diagnostic): string => (field ? `${field}: ${message}` : message);
const isError = ({ severity }: Diagnostic): boolean => severity === "error";

export function logDiagnostic(log: Logger, diagnostic: Diagnostic, context: object = {}): void {
  const { source, line, field } = diagnostic;
  const place = line === undefined ? {} : { file: source, line };
  log[isError(diagnostic) ? "error" : "warn"]({ ...context, ...place, field }, formatDiagnostic(diagnostic));
}

/** The text of a fault, which names the file and line if there are any. */
export function detailOf(diagnostic: Diagnostic): string {
  return diagnostic.line === undefined ? sentence(diagnostic) : formatDiagnostic(diagnostic);
}

function lastGoodVersionHint({ reason }: ProbeDiagnostic, targets: number): string {
  const isRefused = reason === "InvalidProbe" || reason === "NamespaceLimit";
  return isRefused && targets > 0 ? " (its last good version keeps running)" : "";
}

function faultsOf(owner: CheckOwner, diagnostic: ProbeDiagnostic, targets: number): Fault[] {
  const { field } = diagnostic;
  if (diagnostic.reason === "IgnoredField")
    return [{ ...owner, reason: IGNORED_FIELD, field, detail: sentence(diagnostic) }];
  if (!isError(diagnostic) || SHOWN_BY_TARGETS.includes(diagnostic.reason)) return [];
  const reason = snakeCase(diagnostic.reason);
  return [{ ...owner, reason, field, detail: detailOf(diagnostic) + lastGoodVersionHint(diagnostic, targets) }];
}

/** Reports each diagnostic once, in the log and as an Event, and shows it in the metrics and as a fault while it holds. */
export class ProbeReports {
  /** Woken when the faults may have changed. */
  readonly changed = new Wakeup();
  readonly #log: Logger;
  readonly #events: EventRecorder | undefined;
  readonly #reported = new Map<string, ReportedProbe>();
  #watcherFaults: readonly Fault[] = [];

  constructor({ log, registry }: { log: Logger; registry: Registry }, events?: EventRecorder) {
    this.#log = log;
    this.#events = events;
    const reported = this.#reported;
    new Gauge({
      name: "picket_operator_probe_targets",
      help: "How many targets of a Probe are published.",
      labelNames: ["probe"],
      registers: [registry],
      collect() {
        this.reset();
        for (const [probe, { targets }] of reported) this.set({ probe }, targets);
      },
    });
    new Gauge({
      name: "picket_operator_probe_reports",
      help: "How many reports about a Probe still hold.",
      labelNames: ["probe", "reason", "severity"],
      registers: [registry],
      collect() {
        this.reset();
        for (const [probe, { diagnostics }] of reported) {
          for (const { reason, severity } of diagnostics.values()) this.inc({ probe, reason, severity });
        }
      },
    });
  }

  get faults(): Fault[] {
    return [...this.#watcherFaults, ...[...this.#reported.values()].flatMap(({ faults }) => faults)];
  }

  /** Sets the faults that belong to no Probe, such as a file that does not parse. */
  setWatcherFaults(faults: readonly Fault[]): void {
    if (!isDeepStrictEqual(faults, this.#watcherFaults)) this.changed.wake();
    this.#watcherFaults = faults;
  }

  update(probe: ParsedProbe, diagnostics: readonly ProbeDiagnostic[], targets: number): void {
    const key = keyOf(probe.owner);
    const uid = textAt(probe.document, "metadata", "uid");
    const earlier = this.#reported.get(key);
    const alreadyReported = earlier?.uid === uid ? earlier.diagnostics : new Map<string, ProbeDiagnostic>();
    const current = new Map(diagnostics.map((diagnostic) => [sentence(diagnostic), diagnostic]));
    const faults = [...current.values()].flatMap((diagnostic) => faultsOf(probe.owner, diagnostic, targets));
    this.#reported.set(key, { uid, diagnostics: current, targets, faults });
    if (!isDeepStrictEqual(faults, earlier?.faults ?? [])) this.changed.wake();
    for (const [text, diagnostic] of current) {
      if (alreadyReported.has(text)) continue;
      const suffix = lastGoodVersionHint(diagnostic, targets);
      logDiagnostic(
        this.#log,
        { ...diagnostic, message: diagnostic.message + suffix },
        { probe: key, reason: diagnostic.reason },
      );
      this.#record(probe, "Warning", diagnostic.reason, text + suffix);
    }
    if ([...alreadyReported.values()].some(isError) && !diagnostics.some(isError)) {
      const message = "the errors that were reported no longer hold";
      this.#log.info({ probe: key, targets }, message);
      this.#record(probe, "Normal", "Mended", message);
    }
  }

  forget(owner: CheckOwner): void {
    if (this.#reported.get(keyOf(owner))?.faults.length) this.changed.wake();
    this.#reported.delete(keyOf(owner));
  }

  /** Forgets everything, since a replica that no longer leads must not show what it last knew. */
  clear(): void {
    this.#reported.clear();
    this.#watcherFaults = [];
  }

  #record({ document }: ParsedProbe, type: "Normal" | "Warning", reason: NoteReason | "Mended", message: string): void {
    const object = {
      ...identify(document),
      apiVersion: textAt(document, "apiVersion"),
      uid: textAt(document, "metadata", "uid"),
    };
    // With an id, a restart or a new leader does not say it all again.
    const id = JSON.stringify([document.at(["metadata", "generation"]).value, reason, message]);
    this.#events?.record({ object, type, reason, message, id });
  }
}
