import { fields } from "@picket/documents";
import { recurringWindow } from "@picket/kinds/maintenance-window";
import { isLabel } from "@picket/kube/selector";
import * as z from "zod";
import { holdTime, nodeLimit, scalar } from "../taints/policy-fields.ts";
import { DEFAULT_DRAIN_SETTINGS as DEFAULTS, type DrainSettings } from "./settings.ts";

const MAX_LIST_LENGTH = 20;
const MIN_TIMEOUT_MS = 1000;

function count(max: number): z.ZodType<number> {
  const isInRange = (text: string): boolean => /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max;
  return scalar((text) => (isInRange(text) ? Number(text) : undefined), `a whole number from 1 to ${max}`);
}

function matching(pattern: RegExp, expected: string): z.ZodType<string> {
  return scalar((text) => (pattern.test(text) ? text : undefined), expected);
}

function listOf<T>(item: z.ZodType<T>): z.ZodType<T[] | undefined> {
  return z.array(item).max(MAX_LIST_LENGTH, `must have at most ${MAX_LIST_LENGTH} items`).optional();
}

const objectName = matching(/^[a-z0-9](?:[-a-z0-9.]{0,251}[a-z0-9])?$/, "a name in lower case, as Kubernetes takes it");

export const templateReference = fields.object({
  apiVersion: matching(/^[a-z0-9][-a-z0-9.]*\/[a-z0-9]+$/, "a group and a version, such as example.com/v1"),
  kind: matching(/^[A-Z][A-Za-z0-9]*Template$/, 'a kind that ends in "Template", such as SelfNodeRemediationTemplate'),
  namespace: objectName.optional(),
  name: objectName,
});

const budget = fields.object({
  label: scalar((text) => (isLabel(text, "") ? text : undefined), "a label's key, such as topology.kubernetes.io/zone"),
  max: nodeLimit,
});

const off = fields.boolean().default(false);

const written = fields.object({
  after: holdTime,
  maxConcurrent: count(100).default(DEFAULTS.maxConcurrent),
  gap: holdTime,
  timeout: holdTime.refine((ms) => ms === undefined || ms >= MIN_TIMEOUT_MS, "must be at least 1s"),
  maxAttempts: count(100).default(DEFAULTS.maxAttempts),
  podsAtOnce: count(100).default(DEFAULTS.podsAtOnce),
  breaker: nodeLimit
    .refine((limit) => !("nodes" in limit) || limit.nodes > 1, "must be at least 2, or one sick node would trip it")
    .default(DEFAULTS.breaker),
  budgets: listOf(budget),
  windows: listOf(recurringWindow),
  evict: fields.object({ barePods: off, localData: off, optedOut: off }).prefault({}),
});

/** `npc.drain`. Its `after` is the default of each rule's `drainAfter`. */
export const drainSection = z
  .unknown()
  .refine((value) => typeof value !== "string", 'holds the pace of drains; put "drain: true" in a rule')
  .pipe(written)
  .prefault({})
  .transform(({ after, gap, timeout, budgets, windows, ...rest }): { afterMs?: number; settings: DrainSettings } => ({
    afterMs: after,
    settings: {
      ...rest,
      gapMs: gap ?? DEFAULTS.gapMs,
      timeoutMs: timeout ?? DEFAULTS.timeoutMs,
      budgets: budgets ?? DEFAULTS.budgets,
      windows: windows ?? DEFAULTS.windows,
    },
  }));
