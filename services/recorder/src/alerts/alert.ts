import type { picket } from "@picket/proto/history";
import type { DeclaredReceiver } from "../declared/objects.ts";
import type { RecordedTarget } from "../history/recorded-target.ts";

export type Notice = picket.v1.Notice;
/** From the lowest. */
export const SEVERITIES = ["info", "warning", "critical"] as const;
export type AlertSeverity = (typeof SEVERITIES)[number];

/** What an alert says to one Receiver. */
export interface AlertText {
  readonly summary: string;
  readonly details?: readonly string[];
  /** The part of the web page's address from its `#` on. */
  readonly page: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly startMs?: number;
}

/** Something that people should know of, for as long as it lasts. */
export interface Alert {
  /** It is the same from its start to its end, also after a restart. */
  readonly key: string;
  readonly name: string;
  readonly severity: AlertSeverity;
  /** An alert with none is about a node or Picket itself, and only Receivers that hear of everything get it. */
  readonly targets: readonly RecordedTarget[];
  /** While it is held, nobody is told that it has begun or that it is over. */
  readonly isHeld?: boolean;
  /** `heard` are the targets that the Receiver may know of. */
  describe(heard: readonly RecordedTarget[], receiver: DeclaredReceiver): AlertText;
}

/** How an alert ended. */
export interface AlertEnding {
  /** It takes the place of the alert's own. */
  readonly summary?: string;
  readonly details?: readonly string[];
  readonly endMs: number;
}

/** Such as "https://shop.example fails" or "200 targets fail". */
export function sayOfTargets(targets: readonly RecordedTarget[], ofOne: string, ofSeveral: string): string {
  return targets.length === 1 ? `${targets[0]?.row.target} ${ofOne}` : `${targets.length} targets ${ofSeveral}`;
}

export function pageOfTarget([first]: readonly RecordedTarget[]): string {
  return `#/target?id=${first?.key}`;
}
