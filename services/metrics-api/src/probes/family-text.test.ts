import { defineSeries } from "@picket/exposition";
import { PackedText } from "@picket/service";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FamilyText, textOf } from "./family-text.ts";
import { sharedLine } from "./layout.ts";
import { hashesOf } from "./series-identity.ts";

const LINES = ["a", "b"].map((phase) => sharedLine(defineSeries("m", "Help.", { phase })));
const row = fc.oneof(fc.integer({ min: 1020, max: 1028 }), fc.nat(2100));
const edit = fc.tuple(fc.constantFrom("none", "value", "line", "labels", "remove", "cut", "twin"), row);
const makeRows = () => Array.from({ length: 2100 }, (_, n) => ({ line: LINES[0], labels: `n="é${n}"`, value: 1 }));

function scrape(family, rows) {
  for (const { line, labels, value } of rows) family.add(line, labels, hashesOf(labels).hash, value);
  return family.take();
}

function expectedText(rows) {
  const first = new Map();
  for (const { line, labels, value } of rows) {
    const series = `m{${labels}${line.suffix}`;
    if (!first.has(series)) first.set(series, `${series}${value}\n`);
  }
  return [...first.values()].join("");
}

test("whatever changes, each scrape has its own samples, even if it is written after later ones began", () => {
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
      const family = new FamilyText();
      const rows = makeRows();
      const scrapes = [];
      for (const [kind, at] of [["none"], ["none"], ...edits]) {
        const change = {
          value: { value: Number.NaN },
          line: { line: LINES[1] },
          labels: { labels: `x="${at}"` },
          twin: { ...rows[0], value: 7 },
        }[kind];
        if (change && rows[at]) rows[at] = { ...rows[at], ...change };
        if (kind === "remove" || kind === "cut") rows.splice(at, kind === "cut" ? rows.length : 1);
        scrapes.push([scrape(family, rows), expectedText(rows)]);
      }
      for (const [blocks, expected] of scrapes) expect(blocks.map(textOf).join("")).toBe(expected);
    }),
    { seed: 9, numRuns: 40 },
  );
});

test("only a block that changed is formatted again", () => {
  const family = new FamilyText();
  const rows = makeRows();
  scrape(family, rows);
  const before = scrape(family, rows).map(textOf);
  rows[1500].value = 2;
  const after = scrape(family, rows).map(textOf);
  expect(after.map((text, at) => text instanceof PackedText && text === before[at])).toEqual([true, false, true]);
});
