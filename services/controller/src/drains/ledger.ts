import type { DrainStepReason } from "@picket/api";
import { shortenMessage } from "@picket/kube";
import * as z from "zod";
import { newerLedgerError } from "../ledger-file.ts";

export const LEDGER_NAME = "picket-drain-ledger";
/** A person puts this on the ledger's ConfigMap, to reset the breaker and the count of attempts. */
export const RESET_ANNOTATION = "picket.dev/reset";
/**
 * A cordon, an eviction or a hand-off is written in the ledger first, and is sent within this time or not at all. A
 * drain does not end sooner after one, so a leader that was paused cannot act on a node that another has let go.
 */
export const APPROVAL_MS = 10_000;

const FORMAT = 1;
const MAX_STEPS = 100;

const remediationKind = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  plural: z.string(),
  namespace: z.string().optional(),
});
/** Where a remediation object is. Its name is its node's. */
export type RemediationKind = z.infer<typeof remediationKind>;

const drain = z.object({
  nodeUid: z.string(),
  /** The condition for which it began. */
  type: z.string(),
  phase: z.enum(["draining", "stopped", "drained", "handing_off", "handed_off"]),
  startedAtMs: z.number(),
  approvedAtMs: z.number(),
  /** When evictions were last approved, and when one was last approved for the first time. */
  evictedAtMs: z.number(),
  progressedAtMs: z.number(),
  /** The UIDs of the pods whose eviction was approved. None of them counts as a Service's backend any more. */
  evicted: z.array(z.string()),
  /** Why it stopped, or which pods it left. */
  note: z.string(),
  remediation: remediationKind.optional(),
});
/** A node from its cordon until its release. */
export type Drain = z.infer<typeof drain>;

const step = z.object({
  sequence: z.number(),
  atMs: z.number(),
  node: z.string(),
  reason: z.string(),
  message: z.string(),
});
export type DrainStep = z.infer<typeof step>;

function byNode<T>(value: z.ZodType<T>): z.ZodType<Map<string, T>> {
  return z
    .record(z.string(), value)
    .default({})
    .transform((record) => new Map(Object.entries(record)));
}

const format = z.object({
  /** With a step's sequence, it identifies the step. */
  id: z.string(),
  drains: byNode(drain),
  /** When each of a node's recent drains began. */
  attempts: byNode(z.array(z.number())),
  /** What each node was last said to wait for, so that it is said once. */
  told: byNode(z.string()),
  /** When a drain last began or ended. The gap counts from then. */
  lastDrainAtMs: z.number().default(0),
  baseline: z
    .object({
      atMs: z.number(),
      /** The targets that were not passing when the drains under way began. Their failures halt nothing. */
      excused: z.array(z.string()),
      /** The targets that halt the drains. A new leader keeps the halt until it sees them pass. */
      harmed: z.array(z.object({ key: z.string(), title: z.string() })),
    })
    .optional(),
  breaker: z.object({ nodes: z.array(z.string()), detail: z.string() }).optional(),
  /** Problems that began before this do not trip the breaker again. */
  resetAtMs: z.number().default(0),
  /** The latest. They are written with what they tell of, so a leader that dies loses none. */
  steps: z.array(step).default([]),
});
/** All that drains remember. Each pass reads it, changes its own copy, and writes that at the version read. */
export type DrainLedger = z.infer<typeof format>;

/** With no text it is an empty one. A damaged one is refused, since it may have held a tripped breaker. */
export function parseLedger(text: string | undefined, nowMs: number): DrainLedger {
  if (text === undefined) return format.parse({ id: String(nowMs) });
  let version = FORMAT;
  try {
    const stored: unknown = JSON.parse(text);
    version = z.object({ version: z.number() }).parse(stored).version;
    if (version <= FORMAT) return format.parse(stored);
  } catch (cause) {
    throw new Error(`the ConfigMap ${LEDGER_NAME} is damaged; delete it, and drains start afresh`, { cause });
  }
  throw newerLedgerError(LEDGER_NAME, version);
}

export function ledgerToJson({ drains, attempts, told, ...rest }: DrainLedger): object {
  const maps = {
    drains: Object.fromEntries(drains),
    attempts: Object.fromEntries(attempts),
    told: Object.fromEntries(told),
  };
  return { version: FORMAT, ...maps, ...rest };
}

export function addStep(
  { steps }: DrainLedger,
  atMs: number,
  node: string,
  reason: DrainStepReason,
  text: string,
): void {
  steps.push({ sequence: (steps.at(-1)?.sequence ?? 0) + 1, atMs, node, reason, message: shortenMessage(text) });
}

export function forgetOldSteps({ steps }: DrainLedger): void {
  steps.splice(0, steps.length - MAX_STEPS);
}

export function nodesBeingDrained({ drains }: DrainLedger): string[] {
  return [...drains].filter(([, { phase }]) => phase === "draining").map(([node]) => node);
}
