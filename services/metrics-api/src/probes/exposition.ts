import { defineSeries, formatHeader, toSeconds } from "@picket/exposition";
import type { PackedText } from "@picket/service";
import { FamilyText, textOf } from "./family-text.ts";
import { findPossibleRepeats, footprintOf } from "./footprint.ts";
import { type SampleLine, type SeriesLayout, sharedLine } from "./layout.ts";
import { statusOf, type TargetResult, type TrackedTarget } from "./target.ts";

const line = (name: string, help: string): SampleLine => sharedLine(defineSeries(name, help));

const UP = line("up", "Whether the target has a fresh result, be it a success or a failure.");

/** What Prometheus adds to each scrape of an exporter, besides `up`. */
const SCRAPE_LINES = [
  line("scrape_duration_seconds", "How long the last probe took."),
  line("scrape_samples_scraped", "Samples in the last result."),
  line("scrape_samples_post_metric_relabeling", "Samples left by metricRelabelings."),
  line("scrape_series_added", "Series that the result before did not have."),
];
const SCRAPE_LINES_AND_UP = [...SCRAPE_LINES, UP];

/** In the order of `SCRAPE_LINES_AND_UP`. */
function scrapeValuesOf(last: TargetResult | undefined): number[] {
  return last ? [toSeconds(last.durationMs), last.values.length, last.layout.kept, last.added, 1] : [0, 0, 0, 0, 1];
}

type AddSamples = (
  lines: SeriesLayout["lines"],
  labelText: string,
  labelHash: number | undefined,
  values: readonly number[],
) => void;

/**
 * Prometheus text for every target, as of `nowMs`. It is written by hand because prom-client takes over ten times
 * the CPU and memory for this many series. The state is taken at the first step, and formatted piece by piece.
 * Pass the same `families` to every scrape, which then formats only what has changed.
 */
export function* exposeTargets(
  targets: Iterable<TrackedTarget>,
  nowMs: number,
  families = new Map<string, FamilyText>(),
): Generator<string | PackedText> {
  collectSamples(targets, nowMs, families);
  const taken = [...families].map(([name, family]) => ({ name, blocks: family.take() }));
  for (const { name, blocks } of taken) {
    yield formatHeader(name, blocks[0]?.lines[0]?.help ?? "", "gauge");
    for (const block of blocks) yield textOf(block);
  }
}

/** Leaves in `families` the families that have samples now. */
function collectSamples(targets: Iterable<TrackedTarget>, nowMs: number, families: Map<string, FamilyText>): void {
  const earlier = new Map(families);
  families.clear();
  const familyOf = ({ name }: SampleLine): FamilyText => {
    const family = families.get(name) ?? earlier.get(name) ?? new FamilyText();
    families.set(name, family);
    return family;
  };
  // Neighbours nearly always share their lines, so the families of those are looked up once for many targets.
  const adder = (): AddSamples => {
    let knownLines: SeriesLayout["lines"] = [];
    let knownFamilies: (FamilyText | undefined)[] = [];
    return (lines, labelText, labelHash, values) => {
      if (lines !== knownLines) knownFamilies = lines.map((line) => line && familyOf(line));
      knownLines = lines;
      for (let at = 0; at < lines.length; at++) {
        knownFamilies[at]?.add(lines[at] as SampleLine, labelText, labelHash, values[at] as number);
      }
    };
  };

  const shown = [...targets].map((target) => statusOf(target, nowMs)).filter(({ state }) => state !== "pending");
  const footprints = shown.map(({ target }) => target.lastResult?.layout.footprint ?? footprintOf(target.labelText));
  const mayRepeat = findPossibleRepeats(footprints);
  const hashes = footprints.map((footprint) => (mayRepeat.has(footprint) ? footprint.labelHash : undefined));

  // The first of two equal series wins. So `up 0` goes before `up 1`, and Picket's own before any that a rule renamed.
  shown.forEach(({ target, freshResult }, index) => {
    if (!freshResult) familyOf(UP).add(UP, target.labelText, hashes[index], 0);
  });
  const addOwn = adder();
  shown.forEach(({ target, state, freshResult }, index) => {
    if (state === "stale") return;
    addOwn(
      freshResult ? SCRAPE_LINES_AND_UP : SCRAPE_LINES,
      target.labelText,
      hashes[index],
      scrapeValuesOf(target.lastResult),
    );
  });
  const addProbed = adder();
  shown.forEach(({ freshResult }, index) => {
    if (!freshResult) return;
    const { lines, labelText } = freshResult.layout;
    // Lines of a target's own have its labels in their hashes already.
    const hash = hashes[index] !== undefined && labelText === "" ? 0 : hashes[index];
    addProbed(lines, labelText, hash, freshResult.values);
  });
}
