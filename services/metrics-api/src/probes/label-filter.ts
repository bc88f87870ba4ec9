import { type LabelSelector, matchesSelector, parseSelector, SelectorError } from "@picket/kube";
import { HttpError } from "@picket/service";

// A target's labels are Prometheus's, whose values may hold any character. Kubernetes's selectors allow few.

type Requirements = NonNullable<LabelSelector["matchExpressions"]>;

const ONE_LABEL = /^([\w./-]+)=(?!=)(.*)$/s;
const COMPARISON = /^([\w./-]+)\s*(=(?!=)|!=|==(?!.*=))(.*)$/s;
const MEMBERSHIP = /^([\w./-]+)\s+(in|notin)\s*\((.*)\)$/s;
const COMMA_OUTSIDE_BRACKETS = /,(?![^()]*\))/;

/** The test of `?labelSelector=` for targets. Throws HttpError if the text is neither a selector nor one label. */
export function labelFilterOf(query: URLSearchParams): (labels: Readonly<Record<string, string>>) => boolean {
  const text = query.get("labelSelector")?.trim();
  if (!text) return () => true;
  // A comma may be part of a value, so the text is read both as one label and as a list of terms.
  const readings: LabelSelector[] = [];
  const [, name, value = ""] = ONE_LABEL.exec(text) ?? [];
  if (name) readings.push({ matchLabels: { [name]: value } });
  try {
    readings.push({ matchExpressions: text.split(COMMA_OUTSIDE_BRACKETS).flatMap((term) => readTerm(term.trim())) });
  } catch (error) {
    if (!(error instanceof SelectorError)) throw error;
    if (!name) throw new HttpError(400, error.message);
  }
  return (labels) => readings.some((selector) => matchesSelector(selector, labels));
}

function readTerm(term: string): Requirements {
  const [, key, sign, value = ""] = COMPARISON.exec(term) ?? [];
  if (key) return [{ key, operator: sign === "!=" ? "NotIn" : "In", values: [value.trim()] }];
  const [, listKey, word, list = ""] = MEMBERSHIP.exec(term) ?? [];
  const values = list.split(",").map((item) => item.trim());
  if (listKey) return [{ key: listKey, operator: word === "in" ? "In" : "NotIn", values }];
  return parseSelector(term).matchExpressions ?? [];
}
