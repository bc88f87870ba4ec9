import type { Alert, AlertSeverity } from "./alert.ts";

/** Each lasts long enough that a restart of what it is about tells nobody. */
const KINDS = {
  probing: { severity: "critical", afterMs: 30_000, summary: "Picket is blind: targets are not being probed" },
  bus: { severity: "critical", afterMs: 60_000, summary: "Picket is blind: the recorder cannot use NATS" },
  "metrics-api": {
    severity: "warning",
    afterMs: 120_000,
    summary: "Picket is partly blind: metrics-api does not answer",
  },
  agents: { severity: "warning", afterMs: 300_000, summary: "Picket is partly blind: node agents are silent" },
} as const satisfies Record<string, { severity: AlertSeverity; afterMs: number; summary: string }>;

/** One way in which Picket cannot see. */
export class Blindness {
  readonly #kind: keyof typeof KINDS;
  /** It is undefined until the first look. An alert that was sent before a restart holds until then. */
  #reasons: readonly string[] | undefined;
  #sinceMs: number | undefined;

  constructor(kind: keyof typeof KINDS) {
    this.#kind = kind;
  }

  /** With no reasons, Picket can see. */
  set(reasons: readonly string[], nowMs: number): void {
    this.#reasons = reasons;
    this.#sinceMs = reasons.length > 0 ? (this.#sinceMs ?? nowMs) : undefined;
  }

  alerts(nowMs: number): Alert[] {
    if (this.#reasons?.length === 0) return [];
    const { severity, afterMs, summary } = KINDS[this.#kind];
    const text = { summary, details: this.#reasons, page: "#/", startMs: this.#sinceMs };
    const isHeld = nowMs - (this.#sinceMs ?? nowMs) < afterMs;
    return [{ key: `blind-${this.#kind}`, name: "PicketBlind", severity, targets: [], isHeld, describe: () => text }];
  }
}
