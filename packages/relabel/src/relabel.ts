import { createHash } from "node:crypto";
import { isLabelName, type Labels } from "@picket/exposition";
import { compilePattern, expandTemplate, type Pattern } from "@picket/patterns";
import { type Action, MATCH_ALL, type Rule } from "./rule.ts";

/** Undefined when a rule drops the set. The result has no empty values; `labelmap` may give it invalid names. */
export type Relabel = (labels: Labels) => Labels | undefined;

type LabelMap = Map<string, string>;
/** Changes the labels in place, and returns false to drop them. */
type Step = (labels: LabelMap) => boolean;

/** Most rules have the default pattern, which needs no engine. */
const ANYTHING: Pattern = {
  source: MATCH_ALL,
  test: () => true,
  exec: (text) => ({ index: 0, groups: [text, text], names: {} }),
};

/** Throws for a rule with a bad pattern, modulus or action. */
export function compileRules(rules: readonly Rule[]): Relabel {
  const steps = rules.map(compileRule);
  return (input) => {
    const labels = new Map(Object.entries(input).filter(([, value]) => value !== ""));
    return steps.every((step) => step(labels)) ? Object.fromEntries(labels) : undefined;
  };
}

function compileRule(rule: Rule): Step {
  const { sourceLabels, separator, targetLabel, replacement } = rule;
  const pattern = rule.regex === MATCH_ALL ? ANYTHING : compilePattern(rule.regex, { whole: true });
  const source = (labels: LabelMap): string => sourceLabels.map((name) => labels.get(name) ?? "").join(separator);
  const action = rule.action as Action;
  switch (action) {
    case "keep":
    case "drop":
      return (labels) => pattern.test(source(labels)) === (action === "keep");
    case "keepequal":
    case "dropequal":
      return (labels) => (source(labels) === (labels.get(targetLabel) ?? "")) === (action === "keepequal");
    case "replace":
      return changing((labels) => {
        const match = pattern.exec(source(labels));
        if (!match) return;
        const name = expandTemplate(targetLabel, match);
        if (isLabelName(name)) put(labels, name, expandTemplate(replacement, match));
      });
    case "lowercase":
      return changing((labels) => put(labels, targetLabel, lowerCase(source(labels))));
    case "uppercase":
      return changing((labels) => put(labels, targetLabel, upperCase(source(labels))));
    case "hashmod": {
      const modulus = BigInt(rule.modulus);
      if (modulus <= 0n) throw new RangeError("the hashmod action needs a modulus above 0");
      return changing((labels) => {
        const hash = createHash("md5").update(source(labels)).digest().readBigUInt64BE(8);
        put(labels, targetLabel, String(hash % modulus));
      });
    }
    case "labelmap":
      return changing((labels) => {
        // By name, which settles which of two labels wins when both map to one name.
        for (const [name, value] of [...labels].sort(([a], [b]) => (a < b ? -1 : 1))) {
          const match = pattern.exec(name);
          if (match) put(labels, expandTemplate(replacement, match), value);
        }
      });
    case "labeldrop":
    case "labelkeep":
      return changing((labels) => {
        for (const name of labels.keys()) if (pattern.test(name) === (action === "labeldrop")) labels.delete(name);
      });
    default:
      throw new RangeError(`unknown relabeling action "${action satisfies never}"`);
  }
}

function changing(change: (labels: LabelMap) => void): Step {
  return (labels) => {
    change(labels);
    return true;
  };
}

function put(labels: LabelMap, name: string, value: string): void {
  if (value === "") labels.delete(name);
  else labels.set(name, value);
}

/** Go maps one character to one, whatever is beside it. JavaScript has a final sigma, and makes two of "İ". */
function lowerCase(text: string): string {
  return Array.from(text, (character) => [...character.toLowerCase()][0]).join("");
}

/** Go leaves a character such as "ß", whose capital form is several. */
function upperCase(text: string): string {
  return Array.from(text, (character) => {
    const upper = character.toUpperCase();
    return [...upper].length === 1 ? upper : character;
  }).join("");
}
