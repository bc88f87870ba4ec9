import { isProbePath, otherExporter } from "../plan/exporter-location.ts";
import type { ProbeSettings } from "../settings.ts";
import { fieldsOf, itemsOf } from "./reading.ts";

/** The parts of a job that say what it scrapes, as they were written. They need not be valid. */
export interface JobOutline {
  /** The values that may be its path. */
  readonly paths: readonly unknown[];
  readonly params: unknown;
  readonly rules: unknown;
  /** The labels of each group of targets. */
  readonly labels: readonly unknown[];
}

const textsOf = (values: readonly unknown[]): string[] => values.filter((value) => typeof value === "string");

function rulesWriting(label: string, rules: unknown): Readonly<Record<string, unknown>>[] {
  return itemsOf(rules)
    .map(fieldsOf)
    .filter((rule) => (rule.target_label ?? rule.targetLabel) === label);
}

/** The exporter's address, if the last rule to set it gives every target the same. */
export function fixedExporterOf(rules: unknown): string | undefined {
  const { replacement } = rulesWriting("__address__", rules).at(-1) ?? {};
  return typeof replacement === "string" && !replacement.includes("$") ? replacement : undefined;
}

/** Says why the job is none of Picket's business, or nothing if it scrapes a blackbox exporter's /probe. */
export function explainSkipping(job: JobOutline, { locations }: ProbeSettings): string | undefined {
  const groups = job.labels.map(fieldsOf);
  const pathRules = rulesWriting("__metrics_path__", job.rules);
  const maps = itemsOf(job.rules).some((rule) => String(fieldsOf(rule).action).toLowerCase() === "labelmap");
  const isProbing = (values: readonly unknown[]): boolean => textsOf(values).some(isProbePath);
  // A rule may take the path from any label.
  const isAnyLabel = pathRules.length > 0 || maps;
  const hasPath =
    isProbing([...job.paths, ...pathRules.map(({ replacement }) => replacement)]) ||
    groups.some((labels) => isProbing(isAnyLabel ? Object.values(labels) : [labels.__metrics_path__]));
  if (!hasPath) return "it does not scrape /probe";

  const isSet = (param: string): boolean =>
    param in fieldsOf(job.params) ||
    rulesWriting(`__param_${param}`, job.rules).length > 0 ||
    groups.some((labels) => `__param_${param}` in labels);
  const mapsParams = textsOf(itemsOf(job.rules).map((rule) => fieldsOf(rule).replacement)).some((name) =>
    name.startsWith("__param_"),
  );
  if (!isSet("target") && !isSet("module") && !mapsParams) return "it gives /probe no target";

  const address = fixedExporterOf(job.rules)?.toLowerCase() ?? "";
  const other = locations.has(address) ? undefined : otherExporter(address);
  return other && `it seems to scrape ${other}_exporter`;
}
