import { type Diagnostic, type Document, decode, fields, type Path } from "@picket/documents";
import { MARK_PREFIX, taintId } from "@picket/kinds/marks";
import * as z from "zod";
import { DEFAULT_DRAIN_AFTER_MS, DEFAULT_RELEASE_AFTER_MS } from "../drains/settings.ts";
import { drainSection, templateReference } from "../drains/settings-format.ts";
import { EFFECTS, type TaintPolicy, type TaintRule, taintOf } from "./policy.ts";
import { holdTime, nodeLimit, scalar } from "./policy-fields.ts";
import { parsePrefix, prefixWarning } from "./prefix.ts";

/** The keys that list rules. The second is how Huawei CCE's guide misspells the first. */
const LISTS = ["customConditionToTaint", "customCondtionToTaint"] as const;

function parseStatus(text: string): TaintRule["status"] | undefined {
  const isTrue = fields.boolean().safeParse(text).data;
  if (isTrue === undefined) return undefined;
  return isTrue ? "True" : "False";
}

const rule = fields.object({
  enable: fields.boolean().optional(),
  condition: fields.object({
    // It becomes the name part of a taint's key.
    type: scalar(
      (text) => (/^[a-z0-9](?:[-\w.]{0,61}[a-z0-9])?$/i.test(text) ? text : undefined),
      'a condition type of at most 63 letters, digits, "-", "_" or ".", such as DiskProblem',
    ),
    status: scalar(parseStatus, "true or false (Unknown is no evidence, so it never taints)").default("True"),
  }),
  taint: fields.object({ effect: z.enum(EFFECTS).optional() }).optional(),
  taintAfter: holdTime,
  releaseAfter: holdTime,
  drain: fields.boolean().default(false),
  drainAfter: holdTime,
  remediationTemplate: templateReference.optional(),
});

const settings = fields.object({
  enable: fields.boolean().optional(),
  customConditionToTaint: z.array(rule).optional(),
  customCondtionToTaint: z.array(rule).optional(),
  maxTaintedNode: nodeLimit.default({ nodes: 1 }),
  taintPrefix: scalar(
    parsePrefix,
    "a lower-case domain that is not one of Kubernetes's own, and a slash, such as example.com/",
  ).default(MARK_PREFIX),
  affinity: z.unknown().optional(),
  dryRun: fields.boolean().default(false),
  paused: fields.boolean().default(false),
  taintControlPlane: fields.boolean().default(false),
  taintAfter: holdTime,
  releaseAfter: holdTime,
  drain: drainSection,
});

// The add-on's other values may stand beside `npc`.
const file = fields.object({ npc: settings.prefault({}) }, { loose: true });

export function holdsPolicy({ value }: Document): boolean {
  return typeof value === "object" && value !== null && Object.hasOwn(value, "npc");
}

/** `policy` is undefined when any diagnostic is an error. */
export function decodePolicy(document: Document): { policy?: TaintPolicy; diagnostics: Diagnostic[] } {
  const decoded = decode(document, file);
  if (!decoded.ok) return { diagnostics: decoded.errors };
  const { npc } = decoded.value;
  const diagnostics: Diagnostic[] = [];
  const warn = (path: Path, message: string): void =>
    void diagnostics.push(document.diagnose(["npc", ...path], message, "warning"));
  const refuse = (path: Path, message: string): void =>
    void diagnostics.push(document.diagnose(["npc", ...path], message));

  const written = LISTS.flatMap((list) => (npc[list] ?? []).map((item, index) => ({ item, path: [list, index] })));
  const rules = new Map<string, TaintRule>();
  for (const { item, path } of written) {
    if (item.enable === undefined) warn(path, 'this rule is off; add "enable: true" to use it');
    if (!item.enable) continue;
    const afterMs = item.drainAfter ?? npc.drain.afterMs ?? DEFAULT_DRAIN_AFTER_MS;
    const next: TaintRule = {
      ...item.condition,
      effect: item.taint?.effect ?? "NoSchedule",
      taintAfterMs: item.taintAfter ?? npc.taintAfter ?? 0,
      releaseAfterMs: item.releaseAfter ?? npc.releaseAfter ?? (item.drain ? DEFAULT_RELEASE_AFTER_MS : 0),
      drain: item.drain ? { afterMs, template: item.remediationTemplate } : undefined,
    };
    if (item.drain && next.effect === "NoExecute") {
      refuse([...path, "drain"], "NoExecute evicts every pod at once, past any disruption budget; use NoSchedule");
    }
    for (const field of ["drainAfter", "remediationTemplate"] as const) {
      if (!item.drain && item[field] !== undefined) refuse([...path, field], 'needs "drain: true" in its rule');
    }
    const id = taintId(taintOf(next, npc.taintPrefix));
    if (JSON.stringify(rules.get(id) ?? next) !== JSON.stringify(next)) {
      refuse(path, `an earlier rule sets ${id} on other terms; keep one`);
    }
    rules.set(id, next);
  }
  if (npc.enable === undefined && written.length > 0) warn([], 'tainting is off; add "enable: true" to use the rules');
  if (npc.enable && written.length === 0) warn([], `no node will be tainted; list rules under ${LISTS[0]}`);
  const hasPace = document.at(["npc", "drain"]).value != null;
  if (hasPace && !written.some(({ item }) => item.drain))
    warn(["drain"], 'no rule has "drain: true", so no node will be drained');
  if (npc.affinity !== undefined) warn(["affinity"], "ignored; set the affinity in the controller's Deployment");
  const aboutPrefix = prefixWarning(npc.taintPrefix);
  if (aboutPrefix) warn(["taintPrefix"], aboutPrefix);
  if (diagnostics.some(({ severity }) => severity === "error")) return { diagnostics };

  const unpaused = npc.dryRun ? "dry_run" : "active";
  const policy: TaintPolicy = {
    rules: npc.enable ? [...rules.values()] : [],
    prefix: npc.taintPrefix,
    cap: npc.maxTaintedNode,
    mode: npc.paused ? "paused" : unpaused,
    taintControlPlane: npc.taintControlPlane,
    drains: npc.drain.settings,
  };
  return { policy, diagnostics };
}
