import type { Labels, Sample } from "./series.ts";

export type MetricType = "gauge" | "counter" | "histogram" | "untyped";

const ESCAPES: Readonly<Record<string, string>> = { "\\": "\\\\", "\n": "\\n", '"': '\\"' };
const escapeOne = (character: string): string => ESCAPES[character] as string;

export function isMetricName(name: string): boolean {
  return /^[a-zA-Z_:][a-zA-Z0-9_:]*$/.test(name);
}

export function isLabelName(name: string): boolean {
  return /^[a-zA-Z_][a-zA-Z0-9_]*$/.test(name);
}

/** `a="1",b="2"`, sorted by name and without braces. Values may be any text; names must pass `isLabelName`. */
export function formatLabels(labels: Labels): string {
  return Object.keys(labels)
    .sort()
    .map((name) => `${name}="${(labels[name] as string).replace(/[\\\n"]/g, escapeOne)}"`)
    .join(",");
}

/** About how many bytes `formatLabels` would give, found without making the text. */
export function sizeOfLabels(labels: Labels): number {
  let size = 0;
  for (const [name, value] of Object.entries(labels)) size += name.length + Buffer.byteLength(value) + '="",'.length;
  return size;
}

export function formatValue(value: number): string {
  if (value === Number.POSITIVE_INFINITY) return "+Inf";
  return value === Number.NEGATIVE_INFINITY ? "-Inf" : `${value}`;
}

/**
 * `formatValue` of each. It takes a quarter of the time for fractions, whose text V8 would otherwise put in a cache that
 * only a full garbage collection clears.
 */
export function formatValues(values: readonly number[]): string[] {
  if (values.length === 0 || !values.every(Number.isFinite)) return values.map(formatValue);
  return JSON.stringify(values).slice(1, -1).split(",");
}

/** The HELP and TYPE lines, which a body may hold only once for each name. */
export function formatHeader(name: string, help: string, type: MetricType): string {
  return `# HELP ${name} ${help.replace(/[\\\n]/g, escapeOne)}\n# TYPE ${name} ${type}\n`;
}

/** A whole body for one probe's gauges, sorted as blackbox_exporter sorts them. */
export function formatSamples(samples: readonly Sample[]): string {
  const sorted = samples.toSorted((a, b) => compare(a.series.name, b.series.name) || compare(a.series.id, b.series.id));
  return sorted
    .map(({ series, value }, index) => {
      const isFirst = sorted[index - 1]?.series.name !== series.name;
      return `${isFirst ? formatHeader(series.name, series.help, "gauge") : ""}${series.id} ${formatValue(value)}\n`;
    })
    .join("");
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
