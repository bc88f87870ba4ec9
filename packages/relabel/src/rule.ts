import { isLabelName } from "@picket/exposition";
import { compilePattern, PatternError } from "@picket/patterns";
import type { picket } from "@picket/proto/probes";

/** A rule with its defaults filled in, as it travels on the bus. */
export type Rule = Omit<picket.v1.RelabelRule, "$unknowns">;

export interface RuleFault {
  readonly field: keyof Rule;
  readonly message: string;
}

export const ACTIONS = [
  "replace",
  "keep",
  "drop",
  "keepequal",
  "dropequal",
  "hashmod",
  "labelmap",
  "labeldrop",
  "labelkeep",
  "lowercase",
  "uppercase",
] as const;
export type Action = (typeof ACTIONS)[number];

export const MATCH_ALL = "(.*)";

const NEEDS_TARGET: readonly string[] = ["replace", "hashmod", "lowercase", "uppercase", "keepequal", "dropequal"];

/** The fields that Prometheus refuses, rather than ignores, for an action. */
const REFUSED: Readonly<Partial<Record<string, readonly (keyof Rule)[]>>> = {
  lowercase: ["replacement"],
  uppercase: ["replacement"],
  keepequal: ["regex", "modulus", "separator", "replacement"],
  dropequal: ["regex", "modulus", "separator", "replacement"],
  labeldrop: ["sourceLabels", "targetLabel", "modulus", "separator", "replacement"],
  labelkeep: ["sourceLabels", "targetLabel", "modulus", "separator", "replacement"],
};

export function completeRule(rule: Partial<Rule>): Rule {
  return {
    sourceLabels: rule.sourceLabels ?? [],
    separator: rule.separator ?? ";",
    regex: rule.regex ?? MATCH_ALL,
    targetLabel: rule.targetLabel ?? "",
    replacement: rule.replacement ?? "$1",
    modulus: rule.modulus ?? "",
    action: rule.action ?? "replace",
  };
}

/** Why Prometheus would not load the rule. `action` must be one of ACTIONS. */
export function ruleFaults(rule: Rule): RuleFault[] {
  const { action, targetLabel, replacement } = rule;
  const faults: RuleFault[] = [];
  const add = (field: keyof Rule, message: string): void => void faults.push({ field, message });
  try {
    compilePattern(rule.regex);
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    add("regex", error.message);
  }
  const badName = rule.sourceLabels.find((name) => !isLabelName(name));
  if (badName !== undefined) add("sourceLabels", labelNameFault(badName));
  if (NEEDS_TARGET.includes(action)) {
    const isValid = action === "replace" ? isNameTemplate : isLabelName;
    if (targetLabel === "") add("targetLabel", `required by the ${action} action`);
    else if (!isValid(targetLabel)) add("targetLabel", labelNameFault(targetLabel));
  }
  if (action === "labelmap" && !isNameTemplate(replacement)) add("replacement", labelNameFault(replacement));
  if (action === "hashmod" && rule.modulus === "") add("modulus", "the hashmod action needs a modulus above 0");
  const defaults = completeRule({});
  for (const field of REFUSED[action] ?? []) {
    if (String(rule[field]) !== String(defaults[field])) add(field, `the ${action} action does not take it; remove it`);
  }
  return faults;
}

export function labelNameFault(name: string): string {
  return `${JSON.stringify(name)} is not a label name; use letters, digits and "_", and do not begin with a digit`;
}

function isNameTemplate(template: string): boolean {
  return isLabelName(template.replace(/\$(?:\{\w+\}|\w+)/g, "_"));
}
