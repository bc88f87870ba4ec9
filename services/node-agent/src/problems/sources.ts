import type { Service } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { Counter, Gauge } from "prom-client";
import { codeOf, isMissing } from "../host/errors.ts";

/** The reader of one source says through this whether it can read it. */
export interface SourceHealth {
  up(): void;
  down(error: unknown): void;
  /** Counts records that were overwritten, or could not be parsed. */
  lost(records: number): void;
}

/** Shows in `/readyz`, the metrics and the log what the agent cannot read. */
export class SourceTracker {
  readonly #service: Service;
  readonly #errors = new Map<string, string>();
  readonly #up: Gauge<"source">;
  readonly #lost: Counter<"source">;
  #wasDenied = false;

  constructor(service: Service) {
    this.#service = service;
    const common = { labelNames: ["source"] as const, registers: [service.registry] };
    this.#up = new Gauge({
      name: "picket_problem_source_up",
      help: "Whether the agent could read this log, or run this node check, when it last tried.",
      ...common,
    });
    this.#lost = new Counter({
      name: "picket_problem_source_lost_records_total",
      help: "Log records that were overwritten before the agent read them, or that it could not parse.",
      ...common,
    });
    service.notReadyWhile(() => [...this.#errors].map(([name, error]) => `cannot read ${name}: ${error}`).join("\n"));
  }

  /** A source that is not `expected` may be missing from the start, as /proc is on macOS. The agent stays ready. */
  add(source: string, expected: boolean): SourceHealth {
    const { log } = this.#service;
    let mustExist = expected;
    let hasLost = false;
    return {
      up: () => {
        mustExist = true;
        this.#up.set({ source }, 1);
        if (this.#errors.has(source)) log.info({ source }, "can read a source again");
        this.#errors.delete(source);
      },
      down: (error) => {
        this.#up.set({ source }, 0);
        if (!mustExist && isMissing(error)) return;
        if (!this.#errors.has(source)) this.#warn(source, error);
        this.#errors.set(source, describeError(error));
      },
      lost: (records) => {
        this.#lost.inc({ source }, records);
        if (!hasLost) log.warn({ source, records }, "log records were lost or unreadable; the metrics count any more");
        hasLost = true;
      },
    };
  }

  /** Without root many sources are denied for the same reason, so that is logged only once. */
  #warn(source: string, error: unknown): void {
    const isDenied = codeOf(error) === "EACCES" || codeOf(error) === "EPERM";
    if (isDenied && this.#wasDenied) return;
    this.#wasDenied ||= isDenied;
    const message = isDenied
      ? "some node checks need root, and are Unknown; /readyz lists them"
      : "cannot read a source; its checks are Unknown";
    this.#service.log.warn({ source, error: describeError(error) }, message);
  }
}
