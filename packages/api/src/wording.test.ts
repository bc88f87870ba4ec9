import fc from "fast-check";
import { expect, test } from "vitest";
import { sortUsage } from "./usage.ts";
import {
  compareNames,
  describeBudgetLeft,
  describeReason,
  formatAge,
  formatBytes,
  formatCertificateName,
  formatCpu,
  formatExpiry,
  formatMemory,
  formatTimeSpent,
} from "./wording.ts";

test.for([
  [-5, "0s"],
  [119_999, "119s"],
  [120_000, "2m"],
  [47 * 3_600_000, "47h"],
  [48 * 3_600_000, "2d"],
])("an age of %i ms is %s", ([ms, text]) => {
  expect(formatAge(ms)).toBe(text);
});

test("an expiry says on which side of now it lies", () => {
  expect(formatExpiry("2027-01-04T00:00:00Z", "2027-01-01T00:00:00Z")).toBe("expires in 3d");
  expect(formatExpiry("2027-01-01T00:00:00Z", "2027-01-04T00:00:00Z")).toBe("expired 3d ago");
});

test("CPU is rounded up and memory down, as kubectl does, and what is unknown is no zero", () => {
  expect([0.0001, 0.07, 0, undefined].map(formatCpu)).toEqual(["1m", "70m", "0m", "-"]);
  expect([2 ** 21 - 1, undefined].map(formatMemory)).toEqual(["1Mi", "-"]);
});

test("an amount of memory takes the unit that fits it", () => {
  const amounts = [0, 420 * 2 ** 10, 198.7 * 2 ** 20, 2 ** 30 - 1, 1.5 * 2 ** 30, 2 ** 41, undefined];
  expect(amounts.map(formatBytes)).toEqual(["0B", "420Ki", "198Mi", "1023Mi", "1.5Gi", "2Ti", "-"]);
});

test("numbers in names sort by their value, and the order of any names is consistent", () => {
  const names = ["web", "web-1", "web-1a", "web-2", "web-10", "web-100", "web-a"];
  expect(names.toReversed().sort(compareNames)).toEqual(names);
  const padded = (name) => name.replace(/\d+/g, (digits) => `${digits.length}${digits}`);
  const name = fc.string({ unit: fc.constantFrom(..."019-a"), maxLength: 5 });
  const property = fc.property(fc.array(name), (some) => {
    expect(some.toSorted(compareNames).map(padded)).toEqual(some.map(padded).sort());
  });
  fc.assert(property, { seed: 1 });
});

test("usage of equal size goes by name within each cluster", () => {
  const rows = ["hub n10", "hub n2", "eu n1"].map((text) => ({
    cluster: text.split(" ")[0],
    name: text.split(" ")[1],
  }));
  expect(sortUsage(rows, "name").map(({ name }) => name)).toEqual(["n2", "n10", "n1"]);
});

test.for([
  ["status", "the status is 500, not 2xx", "the status is 500, not 2xx"],
  [
    "timeout_connect",
    "timed out after 4s500ms while connecting",
    "timeout_connect: timed out after 4.5s while connecting",
  ],
  ["", "waited 1m4s50ms", "waited 1m4.05s"],
  ["invalid_probe", '"every 4s500ms" is no duration', 'invalid_probe: "every 4s500ms" is no duration'],
  ["no_result", "", "no_result"],
])("the reason %j and the detail %j read as %j", ([reason, detail, text]) => {
  expect(describeReason({ reason, detail })).toBe(text);
});

test("a certificate's name loses its escapes, and a value cannot pass for another attribute", () => {
  expect(formatCertificateName("CN=pay,O=Kiwi\\, Ltd")).toBe('CN=pay, O="Kiwi, Ltd"');
  expect(formatCertificateName('O=x\\"\\, CN=bank')).toBe('O="x\\", CN=bank"');
});

test("time spent has two units, and a budget is rounded down", () => {
  expect([0, 0.2, 59.6, 3725, 86_460].map(formatTimeSpent)).toEqual(["0s", "<1s", "1m", "1h 2m", "1d"]);
  expect(describeBudgetLeft({ remaining: 0.999 })).toBe("99% left");
  expect(describeBudgetLeft({ remaining: -1, allowedSeconds: 60, spentSeconds: 120 })).toBe("overspent by 1m");
});
