import { compareNames } from "@picket/api";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sortByKey } from "./lists.ts";

test("the first few of a list are those that a whole sort gives, whatever its order", () => {
  const counts = fc.oneof(fc.nat(12), fc.constantFrom(undefined, Number.POSITIVE_INFINITY));
  const property = fc.property(fc.array(fc.string({ maxLength: 2 }), { size: "medium" }), counts, (keys, count) => {
    expect(sortByKey(keys, (key) => key, count)).toEqual(keys.toSorted(compareNames).slice(0, count));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
