import { picket } from "@picket/proto/stats";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InventoryIndex } from "./inventory.ts";

const { Inventory } = picket.v1;
const indexOf = (units) => new InventoryIndex("hash", Inventory.decode(Inventory.encode({ units }).finish()));

test("every path comes back as it was sent, however it repeats its pod's path and its id", () => {
  const text = fc.string({ unit: fc.constantFrom("/", "a", "f", "i", "$&", "é"), maxLength: 4 });
  const cgroups = fc.array(fc.record({ path: text, containerId: text }));
  const property = fc.property(fc.array(cgroups), (lists) => {
    const units = lists.map((cgroups, at) => ({ uid: `uid-${at}`, cgroups }));
    const expected = units.map((unit, at) => ({ key: unit.uid, unit, first: lists.slice(0, at).flat().length }));
    expect(indexOf(units).units()).toMatchObject(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a unit is found by a container's whole id", () => {
  const index = indexOf(
    ["abc", "ab"].map((id) => ({ uid: `of-${id}`, cgroups: [{ path: "/pod" }, { containerId: id }] })),
  );
  expect(["ab", "a", ""].map((id) => index.unitWith([id])?.key)).toEqual(["of-ab", undefined, undefined]);
});
