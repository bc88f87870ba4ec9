import type { Check } from "@picket/bus/checks";
import { formatLabels, isLabelName, type Labels, type Series } from "@picket/exposition";
import {
  compileRules,
  explainBadSeriesName,
  type Relabel,
  RelabelBudget,
  RelabelError,
  type RelabelRule,
  relabelSeries,
  sizeOfRules,
} from "@picket/relabel";
import { footprintOf, type SeriesFootprint } from "./footprint.ts";
import { addHashes, hashesOf, type LabelHashes } from "./series-identity.ts";

const MAX_SHARED_LINES = 20_000;
const MAX_SHARED_LISTS = 1000;
/** In the unit of `sizeOfRules`. About 100 MB. */
const MAX_COMPILED_SIZE = 1_000_000;

/** A sample is written as `prefix`, its layout's `labelText`, `suffix` and the value. The hashes lack `labelText`. */
export interface SampleLine extends LabelHashes {
  readonly name: string;
  readonly help: string;
  readonly prefix: string;
  readonly suffix: string;
}

/** How one target's series are written. It is worked out again only when the series or the check change. */
export interface SeriesLayout {
  readonly series: readonly Series[];
  /** One for each series; undefined for those that relabeling dropped. */
  readonly lines: readonly (SampleLine | undefined)[];
  /** The target's labels when the lines are shared between targets, and empty when they are its own. */
  readonly labelText: string;
  readonly footprint: SeriesFootprint;
  readonly kept: number;
  /** Why Prometheus would fail this scrape. The target is then down. */
  readonly error?: string;
}

/** A result's series, and their lines if the target's labels change nothing in them. */
interface SharedSeries {
  readonly series: readonly Series[];
  readonly lines: readonly SampleLine[];
}

export function sharedLine({ name, help, id }: Series): SampleLine {
  const suffix = id === name ? "} " : `,${id.slice(name.length + 1)} `;
  const { hash, coarseHash } = hashesOf(suffix, name);
  return { name, help, prefix: `${name}{`, suffix, hash, coarseHash };
}

/** Does to a probe's series what Prometheus does to a scrape: attaches the target's labels, relabels, checks limits. */
export class SeriesLayouts {
  readonly #clusterLabels: Labels;
  readonly #isEdge: boolean;
  readonly #shared = new Map<string, { series: Series; line: SampleLine }>();
  /** By the sum of the lines' hashes. */
  readonly #sharedLists = new Map<number, SharedSeries>();
  readonly #compiled = new Map<string, Relabel | Error>();
  #compiledSize = 0;

  constructor(clusterLabels: Labels, isEdge: boolean) {
    this.#isEdge = isEdge;
    this.#clusterLabels = clusterLabels;
  }

  labelTextOf(own: Labels): string {
    const labels = Object.entries(this.#withCluster(own));
    return formatLabels(Object.fromEntries(labels.filter(([name]) => isLabelName(name) && name !== "__name__")));
  }

  layOut(check: Check, labelText: string, fresh: readonly Series[]): SeriesLayout {
    const shared = this.#shareList(fresh);
    const { series } = shared;
    const clashes = ({ labels }: Series): boolean =>
      Object.keys(labels).some((name) => Object.hasOwn(check.labels, name) || Object.hasOwn(this.#clusterLabels, name));
    const { labels, labelNameLength, labelValueLength, samples } = check.limits;
    const needsLabels = check.metricRelabelings.length > 0 || labels + labelNameLength + labelValueLength > 0;
    try {
      const isPlain = labelText !== "" && !needsLabels && !series.some(clashes);
      const lines = isPlain ? shared.lines : this.#ownLines(check, series);
      const kept = lines.filter(Boolean).length;
      if (samples > 0 && kept > samples) throw new Error(`${kept} samples are more than the sampleLimit of ${samples}`);
      const footprint = footprintOf(labelText, lines, isPlain);
      return { series, lines, labelText: isPlain ? labelText : "", footprint, kept };
    } catch (error) {
      const subject = error instanceof RelabelError ? "metricRelabelings " : "";
      const footprint = footprintOf(labelText);
      return { series, lines: [], labelText, footprint, kept: 0, error: subject + (error as Error).message };
    }
  }

  /** As with Prometheus's external labels, a target's own `cluster` wins. But an edge must not speak for another. */
  #withCluster(own: Labels): Labels {
    if (!this.#isEdge) return { ...this.#clusterLabels, ...own };
    const isForeign = own.cluster && own.cluster !== this.#clusterLabels.cluster;
    return { ...own, ...(isForeign && { exported_cluster: own.cluster }), ...this.#clusterLabels };
  }

  /** Most targets have the same series. With one list for them all, a result or a scrape reads far less memory. */
  #shareList(fresh: readonly Series[]): SharedSeries {
    const entries = fresh.map((series) => this.#share(series));
    const lines = entries.map(({ line }) => line);
    const hash = lines.reduce((sum, line) => addHashes(sum, line.hash), 0);
    const known = this.#sharedLists.get(hash);
    if (known?.lines.length === lines.length && known.lines.every((line, at) => line === lines[at])) return known;
    const list = { series: entries.map(({ series }) => series), lines };
    if (this.#sharedLists.size >= MAX_SHARED_LISTS) this.#sharedLists.clear();
    this.#sharedLists.set(hash, list);
    return list;
  }

  #share(series: Series): { series: Series; line: SampleLine } {
    const entry = this.#shared.get(series.id) ?? { series, line: sharedLine(series) };
    if (this.#shared.size >= MAX_SHARED_LINES) this.#shared.clear();
    this.#shared.set(series.id, entry);
    return entry;
  }

  /** A refusal is remembered too, since it may take as long as compiling. */
  #compile(rules: readonly RelabelRule[]): Relabel | Error {
    const key = JSON.stringify(rules);
    const known = this.#compiled.get(key);
    if (known) return known;
    if (this.#compiledSize > MAX_COMPILED_SIZE) {
      this.#compiled.clear();
      this.#compiledSize = 0;
    }
    try {
      this.#compiledSize += sizeOfRules(rules);
      this.#compiled.set(key, compileRules(rules));
    } catch (error) {
      this.#compiled.set(key, error as Error);
    }
    this.#compiledSize += key.length / 100;
    return this.#compiled.get(key) as Relabel | Error;
  }

  #ownLines(check: Check, all: readonly Series[]): (SampleLine | undefined)[] {
    const relabel = this.#compile(check.metricRelabelings);
    if (relabel instanceof Error) throw relabel;
    const budget = new RelabelBudget();
    const seen = new Set<string>();
    return all.map((series) => {
      const relabeled = relabelSeries(relabel, check.labels, series, budget);
      if (!relabeled) return undefined;
      const { __name__: name = "", ...labels } = relabeled;
      enforceLabelLimits(name, relabeled, check.limits);
      const prefix = `${name}{${formatLabels(this.#withCluster(labels))}} `;
      // Prometheus keeps the first of two samples that relabeling has made the same.
      if (seen.has(prefix)) return undefined;
      seen.add(prefix);
      const { hash, coarseHash } = hashesOf(prefix, name);
      return { name, help: series.help, prefix, suffix: "", hash, coarseHash };
    });
  }
}

function enforceLabelLimits(name: string, labels: Labels, limits: Check["limits"]): void {
  const fault = explainBadSeriesName(labels);
  if (fault) throw new RelabelError(fault);
  const over = (size: number, limit: number): boolean => limit > 0 && size > limit;
  const entries = Object.entries(labels);
  if (over(entries.length, limits.labels)) {
    throw new Error(`${name} has ${entries.length} labels, more than the labelLimit of ${limits.labels}`);
  }
  for (const [label, value] of entries) {
    if (over(label.length, limits.labelNameLength)) {
      throw new Error(`the label name "${label}" is longer than the labelNameLengthLimit of ${limits.labelNameLength}`);
    }
    if (over(Buffer.byteLength(value), limits.labelValueLength)) {
      throw new Error(`the value of "${label}" is longer than the labelValueLengthLimit of ${limits.labelValueLength}`);
    }
  }
}
