import fc from "fast-check";
import { expect, test } from "vitest";
import { writeFamily } from "./family-text.ts";

const LINES = ["a", "b"].map((phase) => ({ prefix: "m{", suffix: `,phase="${phase}"} ` }));
const row = fc.oneof(fc.integer({ min: 1020, max: 1028 }), fc.nat(2100));
const edit = fc.tuple(fc.constantFrom("none", "value", "line", "labels", "remove", "cut", "twin"), row);

test("whatever changes between scrapes, remembered text equals text written afresh", () => {
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
      const rows = Array.from({ length: 2100 }, (_, n) => ({ line: LINES[0], labels: `n="é${n}"`, value: 1 }));
      let before;
      for (const [kind, at] of [["none"], ["none"], ...edits]) {
        const change = {
          value: { value: Number.NaN },
          line: { line: LINES[1] },
          labels: { labels: `x="${at}"` },
          twin: rows[0],
        }[kind];
        if (change && rows[at]) rows[at] = { ...rows[at], ...change };
        if (kind === "remove" || kind === "cut") rows.splice(at, kind === "cut" ? rows.length : 1);
        const column = (field) => rows.map((one) => one[field]);
        const suspects = new Set(kind === "twin" ? [0, at] : []);
        const family = { lines: column("line"), labelTexts: column("labels"), values: column("value"), suspects };
        const written = { family, blocks: [] };
        expect([...writeFamily(written, before)].join("")).toBe(
          [...writeFamily({ family, blocks: [] }, undefined)].join(""),
        );
        if (!before?.family.suspects.size && before && kind === "none" && rows.every(({ value }) => value === 1)) {
          expect(written.blocks.filter(Boolean)).toHaveLength(Math.ceil(rows.length / 1024));
        }
        before = written;
      }
    }),
    { seed: 9, numRuns: 40 },
  );
});
