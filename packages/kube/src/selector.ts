import type { LabelSelector } from "@picket/kinds/core";

type LabelRequirement = NonNullable<LabelSelector["matchExpressions"]>[number];

export type { LabelSelector };

export class SelectorError extends Error {
  override readonly name = "SelectorError";
}

/** An empty selector matches everything. */
export function matchesSelector(selector: LabelSelector, labels: Readonly<Record<string, string>> = {}): boolean {
  const valueFor = (key: string): string | undefined => (Object.hasOwn(labels, key) ? labels[key] : undefined);
  return (
    Object.entries(selector.matchLabels ?? {}).every(([key, value]) => valueFor(key) === value) &&
    (selector.matchExpressions ?? []).every((requirement) => meets(requirement, valueFor(requirement.key)))
  );
}

/** `Gt` and `Lt` come only from text. An unknown operator matches nothing. */
function meets({ operator, values = [] }: LabelRequirement, value: string | undefined): boolean {
  if (value === undefined) return operator === "NotIn" || operator === "DoesNotExist";
  if (operator === "In" || operator === "NotIn") return values.includes(value) === (operator === "In");
  if (operator === "Gt") return /^\d+$/.test(value) && Number(value) > Number(values[0]);
  if (operator === "Lt") return /^\d+$/.test(value) && Number(value) < Number(values[0]);
  return operator === "Exists";
}

const MAX_LABEL_LENGTH = 63;
const KEY = /^(?:[a-z0-9][-a-z0-9.]*\/)?[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/;
const VALUE = /^(?:[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?)?$/;
const TERM =
  /\s*(!\s*)?([^\s=!<>(),]+)\s*(?:(==?|!=|[<>])\s*([^\s=!<>(),]*)\s*|(?<=\s)(in|notin)\s*\(([^()]*)\)\s*)?(,|$)/y;
const OPERATORS: Readonly<Record<string, string>> = {
  "=": "In",
  "==": "In",
  in: "In",
  "!=": "NotIn",
  notin: "NotIn",
  ">": "Gt",
  "<": "Lt",
};

/** Whether an object may have this label. */
export function isLabel(key: string, value: string): boolean {
  const name = key.slice(key.indexOf("/") + 1);
  return name.length <= MAX_LABEL_LENGTH && value.length <= MAX_LABEL_LENGTH && KEY.test(key) && VALUE.test(value);
}

/** Reads the form that `kubectl -l` takes: `a=b,c!=d,e in (f,g),h,!i`. Throws SelectorError. */
export function parseSelector(text: string): LabelSelector {
  const term = new RegExp(TERM);
  const matchExpressions: LabelRequirement[] = [];
  let more = text.trim() !== "";
  while (more) {
    const rest = text.slice(term.lastIndex);
    const [, negated, key = "", sign, value, word, list, comma] = term.exec(text) ?? [];
    const operator = OPERATORS[sign ?? word ?? ""];
    const values = list?.split(",").map((item) => item.trim()) ?? (value === undefined ? [] : [value]);
    const valueForm = operator === "Gt" || operator === "Lt" ? /^\d+$/ : VALUE;
    if (!KEY.test(key) || (negated && operator) || !values.every((item) => valueForm.test(item))) {
      throw new SelectorError(`not a label selector at "${rest}"; write terms like app=web,tier in (a,b),!canary`);
    }
    matchExpressions.push({ key, operator: operator ?? (negated ? "DoesNotExist" : "Exists"), values });
    more = comma === ",";
  }
  return { matchExpressions };
}
