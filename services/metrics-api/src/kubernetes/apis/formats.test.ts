import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBytes, formatCores, formatQuantity } from "./formats.ts";

test("amounts take the largest suffix that keeps them exact", () => {
  expect([0, 0.25, 0.001234567, 0.00002, 2, 1e-12].map(formatCores)).toEqual([
    "0",
    "250m",
    "1234567n",
    "20u",
    "2",
    "0",
  ]);
  expect([0, 1000, 4620 * 1024, 2 ** 40].map(formatBytes)).toEqual(["0", "1000", "4620Ki", "1Ti"]);
  expect([-1.5, 1 / 3, 0.9999, 0.0004, 12_000, 1e21].map(formatQuantity)).toEqual([
    "-1500m",
    "333m",
    "1",
    "400u",
    "12k",
    "1000E",
  ]);
});

test("any finite value becomes a quantity within half a thousandth", () => {
  const exponents = { n: -9, u: -6, m: -3, "": 0, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
  const property = fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
    const [, digits, suffix] = /^(-?\d+)([numkMGTPE]?)$/.exec(formatQuantity(value));
    expect(Math.abs(Number(`${digits}e${exponents[suffix]}`) - value)).toBeLessThanOrEqual(
      0.0005 + Math.abs(value) * 1e-15,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
