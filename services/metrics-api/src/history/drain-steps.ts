import { isDrainStep } from "@picket/api";
import type { IncidentRow } from "@picket/bus/history";
import type { NodeEntry } from "@picket/bus/node-history";
import type { ClusterHistory } from "./cluster.ts";

const MAX_NODES = 5;
const MAX_STEPS_OF_NODE = 50;
/** A drain that began this soon after an incident ended was still for its problem. */
const FOLLOWS_WITHIN_MS = 15 * 60_000;

export interface IncidentDrainStep {
  readonly atMs: number;
  readonly kind: "drain";
  readonly text: string;
}

/** The steps of the drains that went with an incident: that of its cause, and those of nodes that its pods were on. */
export async function drainStepsOf(row: IncidentRow, history: ClusterHistory): Promise<IncidentDrainStep[]> {
  const ofCause = row.cause.kind === "node" ? [row.cause.name] : [];
  const ofPods = row.facts.filter(({ kind }) => kind === "drain").map(({ node }) => node);
  const stepsOf = async (node: string): Promise<IncidentDrainStep[]> =>
    stepsDuring(await history.nodes.entries(node), row)
      .slice(-MAX_STEPS_OF_NODE)
      .map(({ atMs, message }) => ({ atMs, kind: "drain", text: `${node}: ${message}` }));
  const nodes = [...new Set([...ofCause, ...ofPods])].slice(0, MAX_NODES);
  return (await Promise.all(nodes.map(stepsOf))).flat();
}

/** `entries` are a node's, the oldest first. A drain's steps run from its start, or its first wait, to the release. */
export function stepsDuring(
  entries: readonly NodeEntry[],
  { startMs, endMs }: Pick<IncidentRow, "startMs" | "endMs">,
): NodeEntry[] {
  const untilMs = endMs ? endMs + FOLLOWS_WITHIN_MS : Number.POSITIVE_INFINITY;
  const steps = [...new Map(entries.filter(({ reason }) => isDrainStep(reason)).map((one) => [one.id, one])).values()];
  const during = steps.filter(({ atMs }) => atMs >= startMs && atMs <= untilMs);
  const isRelease = ({ reason }: NodeEntry): boolean => reason === "DrainReleased";
  const before = steps.filter(({ atMs }) => atMs < startMs);
  const unreleased = before.slice(before.findLastIndex(isRelease) + 1);
  const startedAt = unreleased.findIndex(({ reason }) => reason === "DrainStarted");
  const taken = [...(startedAt < 0 ? [] : unreleased.slice(startedAt)), ...during];
  const isCordoned = taken.findLastIndex(({ reason }) => reason === "DrainStarted") > taken.findLastIndex(isRelease);
  if (!isCordoned) return taken;
  const after = steps.filter(({ atMs }) => atMs > untilMs);
  return [...taken, ...after.slice(0, after.findIndex(isRelease) + 1 || after.length)];
}
