import { parseMetrics } from "@picket/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { defineSeries, formatSamples, toSeconds } from "./index.ts";

test("a body is sorted, with one header for each name", () => {
  const samples = [
    { series: defineSeries("b", "Two\nlines.", { phase: "tls" }), value: Number.POSITIVE_INFINITY },
    { series: defineSeries("b_c", "C."), value: Number.NaN },
    { series: defineSeries("b", "Two\nlines.", { phase: "connect" }), value: 0.5 },
  ];
  expect(formatSamples(samples).split("\n")).toEqual([
    "# HELP b Two\\nlines.",
    "# TYPE b gauge",
    'b{phase="connect"} 0.5',
    'b{phase="tls"} +Inf',
    "# HELP b_c C.",
    "# TYPE b_c gauge",
    "b_c NaN",
    "",
  ]);
});

test("any text survives as a label value", () => {
  const text = fc.string({ unit: fc.constantFrom("\\", '"', "\n", "\r", "n", "}", ",", "é", "中", " ") });
  const survives = fc.property(text, (value) => {
    const body = formatSamples([{ series: defineSeries("a", "A.", { value }), value: 1 }]);
    expect(parseMetrics(body)).toEqual([{ name: "a", labels: { value }, value: 1 }]);
  });
  fc.assert(survives, { seed: 1 });
});

test.each([
  [0, "0"],
  [0.0002, "0.000001"],
  [21.30049999999901, "0.0213"],
  [120_000.0016, "120.000002"],
])("%d ms is written as %s", (ms, text) => {
  expect(`${toSeconds(ms)}`).toBe(text);
});
