import { defineSeries, formatHeader } from "@picket/exposition";
import { type Line, sharedLine } from "./layout.ts";
import { SampleWriter } from "./sample-writer.ts";
import { type Reading, standingOf, type Target } from "./target.ts";

const line = (name: string, help: string): Line => sharedLine(defineSeries(name, help));

const NO_LABELS = Buffer.alloc(0);
const UP = line("up", "Whether the target has a fresh result, be it a success or a failure.");

/** What Prometheus adds to each scrape of an exporter, besides `up`. */
const SCRAPE_SERIES: readonly [Line, (reading: Reading | undefined) => number][] = [
  [line("scrape_duration_seconds", "How long the last probe took."), (last) => (last?.durationMs ?? 0) / 1000],
  [line("scrape_samples_scraped", "Samples in the last result."), (last) => last?.values.length ?? 0],
  [
    line("scrape_samples_post_metric_relabeling", "Samples left by metricRelabelings."),
    (last) => last?.layout.kept ?? 0,
  ],
  [line("scrape_series_added", "Series that the result before did not have."), (last) => last?.added ?? 0],
];

/** The samples of one metric name, in columns, which costs far less than an object or a string for each. */
interface Family {
  readonly lines: Line[];
  readonly labels: Buffer[];
  readonly values: number[];
  /** Rows that another row may equal. */
  readonly suspects: Set<number>;
}

/**
 * Prometheus text for every target, as of `nowMs`. It is written by hand because prom-client takes over ten times
 * the CPU and memory for this many series. The state is taken at the first step, and formatted piece by piece.
 */
export function* exposeTargets(targets: Iterable<Target>, nowMs: number): Generator<string | Buffer> {
  const writer = new SampleWriter();
  for (const [name, { lines, labels, values, suspects }] of gather(targets, nowMs)) {
    yield formatHeader(name, (lines[0] as Line).help, "gauge");
    const written = new Set<string>();
    for (let row = 0; row < lines.length; row++) {
      const line = lines[row] as Line;
      const isSuspect = suspects.size > 0 && suspects.has(row);
      if (isSuspect && written.size === written.add(line.prefix + labels[row] + line.suffix).size) continue;
      writer.write(line, labels[row] as Buffer, values[row] as number);
      if (writer.isFull) yield writer.take();
    }
    yield writer.take();
  }
}

function gather(targets: Iterable<Target>, nowMs: number): Map<string, Family> {
  const families = new Map<string, Family>();
  const add = (line: Line, labels: Buffer, value: number, isSuspect: boolean): void => {
    let family = families.get(line.name);
    if (!family) {
      family = { lines: [], labels: [], values: [], suspects: new Set() };
      families.set(line.name, family);
    }
    if (isSuspect) family.suspects.add(family.lines.length);
    family.lines.push(line);
    family.labels.push(labels);
    family.values.push(value);
  };

  const shown = [...targets]
    .map((target) => ({ target, ...standingOf(target, nowMs) }))
    .filter(({ state }) => state !== "pending");
  const holders = new Map<string, number>();
  for (const { target } of shown) holders.set(target.labelText, (holders.get(target.labelText) ?? 0) + 1);
  const isShared = (labelText: string): boolean => (holders.get(labelText) ?? 0) > 1;

  // Those that are down first, so that 0 wins where two targets have the same labels.
  for (const { target, reading } of shown)
    if (!reading) add(UP, Buffer.from(target.labelText), 0, isShared(target.labelText));
  for (const { target, state, reading } of shown) {
    if (state === "stale") continue;
    const [labels, shared] = [Buffer.from(target.labelText), isShared(target.labelText)];
    for (const [line, read] of SCRAPE_SERIES) add(line, labels, read(target.reading), shared);
    if (!reading) continue;
    const { layout, values } = reading;
    const hasOwnLines = layout.labelText === "";
    add(UP, labels, 1, shared);
    for (let at = 0; at < layout.lines.length; at++) {
      const line = layout.lines[at];
      if (line) add(line, hasOwnLines ? NO_LABELS : labels, values[at] as number, shared || hasOwnLines);
    }
  }
  return families;
}
