import type { WrittenRule, WrittenSelector } from "@picket/kinds/probe";
import { completeRule, type RelabelRule } from "@picket/relabel";

export const NAMESPACE_META = "__meta_kubernetes_namespace";
export const INGRESS_META = "__meta_kubernetes_ingress_";
export const SERVICE_META = "__meta_kubernetes_service_";
export const HTTPROUTE_NAME_META = "__meta_kubernetes_httproute_name";

/** How a Kubernetes label's or annotation's key appears in a label name. */
export function sanitizeKey(key: string): string {
  return key.replace(/\W/gu, "_");
}

export function ruleOf({ regex, modulus, ...rest }: WrittenRule): RelabelRule {
  return completeRule({ ...rest, regex: regex || undefined, modulus: modulus ? String(modulus) : undefined });
}

/** The rule as someone would write it. */
export function withoutDefaults(rule: RelabelRule): WrittenRule {
  const defaults = completeRule({});
  const written = Object.entries(rule).filter(
    ([field, value]) => `${value}` !== `${defaults[field as keyof RelabelRule]}`,
  );
  return { ...Object.fromEntries(written), modulus: Number(rule.modulus) || undefined };
}

export const copy = (source: string, targetLabel: string): RelabelRule =>
  completeRule({ sourceLabels: [source], targetLabel });
export const put = (targetLabel: string, replacement: string): RelabelRule =>
  completeRule({ targetLabel, replacement });

// The rules below are those that prometheus-operator puts before a Probe's own, in its order.

export function jobRules(jobName: string | undefined): RelabelRule[] {
  return [copy("job", "__tmp_prometheus_job_name"), ...(jobName ? [put("job", jobName)] : [])];
}

export function staticRules(): RelabelRule[] {
  return [copy("__address__", "__param_target")];
}

/** A selector becomes patterns, so its values are patterns too, and keys that differ only in punctuation are one. */
export function selectorRules({ matchLabels = {}, matchExpressions = [] }: WrittenSelector): RelabelRule[] {
  const equalities = Object.keys(matchLabels)
    .sort()
    .map((key) => ({ key, operator: "In", values: [matchLabels[key]] }));
  return [...equalities, ...matchExpressions].map(({ key, operator, values = [] }) => {
    const value = `${INGRESS_META}label_`;
    const present = `${INGRESS_META}labelpresent_`;
    const action = operator === "In" || operator === "Exists" ? "keep" : "drop";
    const test =
      operator === "In" || operator === "NotIn"
        ? { sourceLabels: [value + sanitizeKey(key), present + sanitizeKey(key)], regex: `(${values.join("|")});true` }
        : { sourceLabels: [present + sanitizeKey(key)], regex: "true" };
    return completeRule({ action, ...test });
  });
}

export function ingressRules(): RelabelRule[] {
  return [
    completeRule({
      sourceLabels: [`${INGRESS_META}scheme`, "__address__", `${INGRESS_META}path`],
      regex: "(.+);(.+);(.+)",
      targetLabel: "__param_target",
      replacement: `\${1}://\${2}\${3}`,
    }),
    copy(NAMESPACE_META, "namespace"),
    copy(`${INGRESS_META}name`, "ingress"),
    copy("__address__", "__tmp_ingress_address"),
  ];
}

/**
 * These rules are Picket's own. An HTTPRoute is described as an Ingress, so that users' rules apply to both,
 * but its series must not name an Ingress.
 */
export function httpRouteRules(): RelabelRule[] {
  return [
    copy(HTTPROUTE_NAME_META, "httproute"),
    completeRule({ sourceLabels: [HTTPROUTE_NAME_META], regex: ".+", targetLabel: "ingress", replacement: "" }),
  ];
}

export function proberRules(url: string): RelabelRule[] {
  return [copy("__param_target", "instance"), put("__address__", url)];
}

/** The labels that the probers' series have themselves. */
const SERIES_LABELS: readonly string[] = [
  "cipher",
  "fingerprint_sha256",
  "issuer",
  "phase",
  "serialnumber",
  "serving_status",
  "step",
  "subject",
  "subjectalternative",
  "version",
];

/** Metric rules that do what `honor_labels` does: where a target's label clashes with a series' own, the series wins. */
export function honoringRules(targetLabels: readonly string[]): RelabelRule[] {
  return SERIES_LABELS.filter((name) => targetLabels.includes(name)).flatMap((name) => {
    let exported = `exported_${name}`;
    while (targetLabels.includes(exported)) exported = `exported_${exported}`;
    return [
      completeRule({ sourceLabels: [exported], regex: "(.+)", targetLabel: name }),
      completeRule({ action: "labeldrop", regex: exported }),
    ];
  });
}
