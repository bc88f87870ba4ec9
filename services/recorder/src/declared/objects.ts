import type { Fault } from "@picket/bus/faults";
import type { Kind } from "@picket/kinds/define";
import type { MaintenanceWindow } from "@picket/kinds/maintenance-window";
import type { Receiver } from "@picket/kinds/receiver";
import { type LabelSelector, matchesSelector } from "@picket/kube";
import type { RecordedTarget } from "../history/recorded-target.ts";

/** The last good version of a Receiver or a MaintenanceWindow. It is the same object until that is edited. */
export interface DeclaredObject<Spec> {
  /** `NAMESPACE/NAME`. */
  readonly id: string;
  readonly namespace: string;
  readonly name: string;
  /** Whether it reaches beyond its namespace. */
  readonly isGlobal: boolean;
  readonly spec: Spec;
}

export type DeclaredReceiver = DeclaredObject<Receiver["spec"]>;
export type DeclaredWindow = DeclaredObject<MaintenanceWindow["spec"]>;

/** Files, or a cluster. */
export interface ObjectSource {
  /** Until it is true, an object that is missing may only not have been read yet. */
  readonly loaded: boolean;
  readonly receivers: readonly DeclaredReceiver[];
  readonly windows: readonly DeclaredWindow[];
  readonly faults: readonly Fault[];
  run(signal: AbortSignal): Promise<void>;
}

export function invalidObject({ kind }: Kind, namespace: string, name: string, detail: string): Fault {
  return { kind, namespace, name, reason: "invalid_object", detail };
}

/** A target's own labels win over its Probe's, and those over `defaults`. */
export function selects(
  selector: LabelSelector | undefined,
  { checks }: RecordedTarget,
  defaults: Readonly<Record<string, string>> = {},
): boolean {
  if (!selector) return true;
  return [...checks.values()].some(({ labels, probeLabels }) => {
    return matchesSelector(selector, { ...defaults, ...JSON.parse(probeLabels || "{}"), ...labels });
  });
}

export function areAllLoaded(sources: readonly ObjectSource[]): boolean {
  return sources.every(({ loaded }) => loaded);
}
