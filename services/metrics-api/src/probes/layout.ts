import type { Check } from "@picket/bus/checks";
import { formatLabels, isLabelName, isMetricName, type Labels, type Series } from "@picket/exposition";
import { compileRules } from "@picket/relabel";

/** Names that the rest of `/metrics` uses. A second family of one name would spoil the whole body. */
const RESERVED_NAME = /^(?:picket_|process_|nodejs_|problem_(?:counter|gauge)$)/;
const MAX_CACHED = 20_000;

/** A sample is written as `prefix`, its layout's `labelText`, `suffix` and the value. */
export interface Line {
  readonly name: string;
  readonly help: string;
  readonly prefix: string;
  readonly suffix: string;
}

/** How one target's series are written. It is worked out again only when the series or the check change. */
export interface Layout {
  readonly series: readonly Series[];
  /** One for each series; undefined for those that relabeling dropped. */
  readonly lines: readonly (Line | undefined)[];
  /** The target's labels when the lines are shared between targets, and empty when they are its own. */
  readonly labelText: string;
  readonly kept: number;
  /** Why Prometheus would fail this scrape. The target is then down. */
  readonly error?: string;
}

export function sharedLine({ name, help, id }: Series): Line {
  return { name, help, prefix: `${name}{`, suffix: id === name ? "} " : `,${id.slice(name.length + 1)} ` };
}

/** Does to a probe's series what Prometheus does to a scrape: attaches the target's labels, relabels, checks limits. */
export class Layouts {
  readonly #clusterLabels: Labels;
  readonly #isEdge: boolean;
  readonly #shared = new Map<string, { series: Series; line: Line }>();
  readonly #rules = new Map<string, (labels: Labels) => Labels | undefined>();

  constructor(clusterLabels: Labels, isEdge: boolean) {
    this.#isEdge = isEdge;
    this.#clusterLabels = clusterLabels;
  }

  labelTextOf(own: Labels): string {
    const labels = Object.entries(this.#withCluster(own));
    return formatLabels(Object.fromEntries(labels.filter(([name]) => isLabelName(name) && name !== "__name__")));
  }

  layOut(check: Check, labelText: string, fresh: readonly Series[]): Layout {
    const shared = fresh.map((series) => this.#share(series));
    const series = shared.map((entry) => entry.series);
    const clashes = ({ labels }: Series): boolean =>
      Object.keys(labels).some((name) => Object.hasOwn(check.labels, name) || Object.hasOwn(this.#clusterLabels, name));
    const { labels, labelNameLength, labelValueLength, samples } = check.limits;
    const needsLabels = check.metricRelabelings.length > 0 || labels + labelNameLength + labelValueLength > 0;
    try {
      const isPlain = labelText !== "" && !needsLabels && !series.some(clashes);
      const lines = isPlain ? shared.map(({ line }) => line) : this.#ownLines(check, series);
      const kept = lines.filter(Boolean).length;
      if (samples > 0 && kept > samples) throw new Error(`${kept} samples are more than the sampleLimit of ${samples}`);
      return { series, lines, labelText: isPlain ? labelText : "", kept };
    } catch (error) {
      return { series, lines: [], labelText, kept: 0, error: (error as Error).message };
    }
  }

  /** As with Prometheus's external labels, a target's own `cluster` wins. But an edge must not speak for another. */
  #withCluster(own: Labels): Labels {
    if (!this.#isEdge) return { ...this.#clusterLabels, ...own };
    const isForeign = own.cluster && own.cluster !== this.#clusterLabels.cluster;
    return { ...own, ...(isForeign && { exported_cluster: own.cluster }), ...this.#clusterLabels };
  }

  #share(series: Series): { series: Series; line: Line } {
    return cached(this.#shared, series.id, () => ({ series, line: sharedLine(series) }));
  }

  #ownLines(check: Check, all: readonly Series[]): (Line | undefined)[] {
    const rules = check.metricRelabelings;
    const relabel = cached(this.#rules, JSON.stringify(rules), () => compileRules(rules));
    const seen = new Set<string>();
    return all.map((series) => {
      const relabeled = relabel(attach(check.labels, series));
      if (!relabeled) return undefined;
      const { __name__: name = "", ...labels } = relabeled;
      verify(name, relabeled, check.limits);
      const prefix = `${name}{${formatLabels(this.#withCluster(labels))}} `;
      // Prometheus keeps the first of two samples that relabeling has made the same.
      if (seen.has(prefix)) return undefined;
      seen.add(prefix);
      return { name, help: series.help, prefix, suffix: "" };
    });
  }
}

function cached<T>(cache: Map<string, T>, key: string, make: () => T): T {
  const value = cache.get(key) ?? make();
  if (cache.size >= MAX_CACHED) cache.clear();
  cache.set(key, value);
  return value;
}

/** The target's label wins a clash, and the series' own becomes `exported_NAME`. */
function attach(target: Labels, series: Series): Labels {
  const labels = new Map(Object.entries(target));
  for (const [name, value] of Object.entries(series.labels)) {
    let free = name;
    while (labels.has(free) || (free !== name && Object.hasOwn(series.labels, free))) free = `exported_${free}`;
    if (value !== "") labels.set(free, value);
  }
  return Object.fromEntries(labels.set("__name__", series.name));
}

function verify(name: string, labels: Labels, limits: Check["limits"]): void {
  if (!isMetricName(name)) throw new Error(`metricRelabelings give a series the invalid name "${name}"`);
  if (RESERVED_NAME.test(name))
    throw new Error(`metricRelabelings give a series the name "${name}", which is Picket's own`);
  const over = (size: number, limit: number): boolean => limit > 0 && size > limit;
  const entries = Object.entries(labels);
  if (over(entries.length, limits.labels)) {
    throw new Error(`${name} has ${entries.length} labels, more than the labelLimit of ${limits.labels}`);
  }
  for (const [label, value] of entries) {
    if (!isLabelName(label)) throw new Error(`${name} has the invalid label name "${label}"`);
    if (over(label.length, limits.labelNameLength)) {
      throw new Error(`the label name "${label}" is longer than the labelNameLengthLimit of ${limits.labelNameLength}`);
    }
    if (over(Buffer.byteLength(value), limits.labelValueLength)) {
      throw new Error(`the value of "${label}" is longer than the labelValueLengthLimit of ${limits.labelValueLength}`);
    }
  }
}
