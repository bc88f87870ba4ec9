import type { ProblemsView } from "@picket/metrics-api/problems";
import type { TargetListJson } from "@picket/metrics-api/targets";

/** A line of `picket watch`. */
export interface Change {
  readonly time: string;
  readonly kind: "target" | "condition" | "event";
  readonly cluster?: string;
  /** `NAMESPACE/PROBE TARGET`, `NODE CONDITION` or `NODE`. */
  readonly subject: string;
  /** A target's state or "deleted"; a condition's status or "cleared"; "warning" for an event. */
  readonly state: string;
  readonly reason: string;
  readonly detail: string;
}

/** What there is to tell at one moment, by identity. */
export type Picture = ReadonlyMap<string, Change>;

export function pictureOf({ time, targets }: TargetListJson, nodes: ProblemsView | undefined): Picture {
  const picture = new Map<string, Change>();
  const add = (identity: unknown[], change: Change): unknown =>
    picture.set(JSON.stringify([change.kind, change.cluster, ...identity]), change);
  for (const { id, cluster, namespace, probe, target, labels, quorum, state, reason, detail } of targets) {
    const subject = `${namespace}/${probe} ${target}${quorum ? ` from ${labels.location}` : ""}`;
    add([id], { time, kind: "target", cluster, subject, state, reason, detail });
  }
  for (const { cluster, node, type, status, reason, message, taints } of nodes?.problems ?? []) {
    const subject = `${node} ${type}`;
    const tainted = taints.filter(({ present }) => present).map(({ effect }) => `, tainted ${effect}`);
    add([subject], {
      time,
      kind: "condition",
      cluster,
      subject,
      state: status,
      reason: reason + tainted.join(""),
      detail: message,
    });
  }
  for (const { cluster, node, time, type, reason, message } of nodes?.events ?? []) {
    const change = { time, kind: "event", cluster, subject: node, state: "warning", reason, detail: message } as const;
    if (type === "Warning") add([node, time, reason, message], change);
  }
  return picture;
}

/** With no `before`, what is wrong now. A target that has passed for a while is in neither picture. */
export function changesBetween(before: Picture | undefined, after: Picture, time: string): Change[] {
  const isQuiet = ({ state }: Change): boolean => state === "passing" || state === "pending";
  const changed = [...after].filter(([key, change]) => {
    const old = before?.get(key);
    if (old) return old.state !== change.state || old.reason !== change.reason;
    return !isQuiet(change) && (before !== undefined || change.kind !== "event");
  });
  const gone = [...(before ?? [])].filter(([key, old]) => !after.has(key) && !isQuiet(old) && old.kind !== "event");
  return [
    ...changed.map(([, change]) => change),
    ...gone.map(([, old]) => ({
      ...old,
      time,
      state: old.kind === "target" ? "deleted" : "cleared",
      reason: "",
      detail: "",
    })),
  ];
}
