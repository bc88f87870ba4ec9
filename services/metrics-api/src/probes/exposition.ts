import { defineSeries, formatHeader, toSeconds } from "@picket/exposition";
import { Family, textOf } from "./family-text.ts";
import { type Line, sharedLine } from "./layout.ts";
import { hashOf } from "./series-identity.ts";
import { type Reading, standingOf, type Target } from "./target.ts";

const line = (name: string, help: string): Line => sharedLine(defineSeries(name, help));

const UP = line("up", "Whether the target has a fresh result, be it a success or a failure.");

/** What Prometheus adds to each scrape of an exporter, besides `up`. */
const SCRAPE_SERIES: readonly [Line, (reading: Reading | undefined) => number][] = [
  [line("scrape_duration_seconds", "How long the last probe took."), (last) => toSeconds(last?.durationMs ?? 0)],
  [line("scrape_samples_scraped", "Samples in the last result."), (last) => last?.values.length ?? 0],
  [
    line("scrape_samples_post_metric_relabeling", "Samples left by metricRelabelings."),
    (last) => last?.layout.kept ?? 0,
  ],
  [line("scrape_series_added", "Series that the result before did not have."), (last) => last?.added ?? 0],
];

/**
 * Prometheus text for every target, as of `nowMs`. It is written by hand because prom-client takes over ten times
 * the CPU and memory for this many series. The state is taken at the first step, and formatted piece by piece.
 * Pass the same `memo` to every scrape, which then formats only what has changed.
 */
export function* exposeTargets(
  targets: Iterable<Target>,
  nowMs: number,
  memo = new Map<string, Family>(),
): Generator<string | Buffer> {
  gather(targets, nowMs, memo);
  const taken = [...memo].map(([name, family]) => ({ name, blocks: family.take() }));
  for (const { name, blocks } of taken) {
    yield formatHeader(name, blocks[0]?.lines[0]?.help ?? "", "gauge");
    for (const block of blocks) yield textOf(block);
  }
}

/** Leaves in `memo` the families that have samples now. */
function gather(targets: Iterable<Target>, nowMs: number, memo: Map<string, Family>): void {
  const earlier = new Map(memo);
  memo.clear();
  const add = (line: Line, labelText: string, labelHash: number, value: number): void => {
    let family = memo.get(line.name);
    if (!family) {
      family = earlier.get(line.name) ?? new Family();
      memo.set(line.name, family);
    }
    family.add(line, labelText, labelHash, value);
  };

  const shown = [...targets]
    .map((target) => ({ target, ...standingOf(target, nowMs) }))
    .filter(({ state }) => state !== "pending");
  const hashOfTarget = ({ reading, labelText }: Target): number => reading?.layout.targetHash ?? hashOf(labelText);

  // The first of two equal series wins. So `up 0` goes before `up 1`, and Picket's own before any that a rule renamed.
  for (const { target, reading } of shown) if (!reading) add(UP, target.labelText, hashOfTarget(target), 0);
  for (const { target, state, reading } of shown) {
    if (state === "stale") continue;
    const hash = hashOfTarget(target);
    for (const [line, read] of SCRAPE_SERIES) add(line, target.labelText, hash, read(target.reading));
    if (reading) add(UP, target.labelText, hash, 1);
  }
  for (const { reading } of shown) {
    if (!reading) continue;
    const { lines, labelText, targetHash } = reading.layout;
    const hash = labelText === "" ? 0 : targetHash;
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at];
      if (line) add(line, labelText, hash, reading.values[at] as number);
    }
  }
}
