import { defineSeries, formatHeader, toSeconds } from "@picket/exposition";
import { Family, textOf } from "./family-text.ts";
import { findSuspects, footprintOf } from "./footprint.ts";
import { type Line, sharedLine } from "./layout.ts";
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
  const add = (line: Line, labelText: string, labelHash: number | undefined, value: number): void => {
    let family = memo.get(line.name);
    if (!family) {
      family = earlier.get(line.name) ?? new Family();
      memo.set(line.name, family);
    }
    family.add(line, labelText, labelHash, value);
  };

  const shown = [...targets]
    .map((target) => {
      const { state, reading } = standingOf(target, nowMs);
      return { target, state, reading };
    })
    .filter(({ state }) => state !== "pending");
  const footprints = shown.map(({ target }) => target.reading?.layout.footprint ?? footprintOf(target.labelText));
  const suspects = findSuspects(footprints);
  const hashes = footprints.map((footprint) => (suspects.has(footprint) ? footprint.labelHash : undefined));

  // The first of two equal series wins. So `up 0` goes before `up 1`, and Picket's own before any that a rule renamed.
  shown.forEach(({ target, reading }, index) => {
    if (!reading) add(UP, target.labelText, hashes[index], 0);
  });
  shown.forEach(({ target, state, reading }, index) => {
    if (state === "stale") return;
    for (const [line, read] of SCRAPE_SERIES) add(line, target.labelText, hashes[index], read(target.reading));
    if (reading) add(UP, target.labelText, hashes[index], 1);
  });
  shown.forEach(({ reading }, index) => {
    if (!reading) return;
    const { lines, labelText } = reading.layout;
    // Lines of a target's own have its labels in their hashes already.
    const hash = hashes[index] !== undefined && labelText === "" ? 0 : hashes[index];
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at];
      if (line) add(line, labelText, hash, reading.values[at] as number);
    }
  });
}
