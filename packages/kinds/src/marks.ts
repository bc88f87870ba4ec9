import * as z from "zod";
import type { Node, Taint } from "./core.ts";
import type { KubeObject } from "./resources.ts";

// Picket records its taints, conditions and cordons in annotations of the Node, in the write that sets them. So the cluster
// alone tells which are Picket's.

export const MARK_PREFIX = "picket.dev/";
export const TAINTS_ANNOTATION = `${MARK_PREFIX}taints`;
export const CONDITIONS_ANNOTATION = `${MARK_PREFIX}conditions`;
export const DRAIN_ANNOTATION = `${MARK_PREFIX}drain`;
/** The value of a taint of Picket's whose key has another prefix than `MARK_PREFIX`. */
export const TAINT_VALUE = "picket";

const version = z.literal(1);
const taintRecord = z.object({ version, taints: z.array(z.string()) });
const conditionRecord = z.object({ version, types: z.array(z.string()), heartbeat: z.string() });
const drainRecord = z.object({ version, startedAtMs: z.number(), cordoned: z.boolean() });

export interface DrainRecord {
  /** Tells one attempt from the next. */
  readonly startedAtMs: number;
  /** False if someone else had cordoned the node already. */
  readonly cordoned: boolean;
}

export interface ConditionRecord {
  readonly types: readonly string[];
  /** The `lastHeartbeatTime` that Picket gave them all. Any other shows that someone else has written since. */
  readonly heartbeat: string;
}

/** `KEY:EFFECT`, which is unique among a node's taints. */
export function taintId({ key, effect }: Pick<Taint, "key" | "effect">): string {
  return `${key}:${effect}`;
}

/**
 * The taints that Picket put on the node. The record alone is not believed: a kubelet may change its Node's annotations
 * but not its taints, and must not get Picket to lift someone else's.
 */
export function recordedTaints(node: Node): Taint[] {
  const marked = node.spec?.taints?.filter(({ key, value }) => key.startsWith(MARK_PREFIX) || value === TAINT_VALUE);
  if (!marked?.length) return [];
  const ids = readRecord(node, TAINTS_ANNOTATION, taintRecord)?.taints ?? [];
  return marked.filter((taint) => ids.includes(taintId(taint)));
}

export function hasTaintRecord({ metadata }: KubeObject): boolean {
  return metadata.annotations?.[TAINTS_ANNOTATION] !== undefined;
}

export function recordedConditions(node: KubeObject): ConditionRecord {
  return readRecord(node, CONDITIONS_ANNOTATION, conditionRecord) ?? { types: [], heartbeat: "" };
}

export function recordedDrain(node: KubeObject): DrainRecord | undefined {
  return readRecord(node, DRAIN_ANNOTATION, drainRecord);
}

export function hasDrainRecord({ metadata }: KubeObject): boolean {
  return metadata.annotations?.[DRAIN_ANNOTATION] !== undefined;
}

export function formatRecord(record: ConditionRecord | DrainRecord | { taints: readonly string[] }): string {
  return JSON.stringify({ version: version.value, ...record });
}

/** A record that cannot be read counts as none, so nothing is removed because of it. */
function readRecord<T>(node: KubeObject, annotation: string, schema: z.ZodType<T>): T | undefined {
  const text = node.metadata.annotations?.[annotation];
  try {
    return text === undefined ? undefined : schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
