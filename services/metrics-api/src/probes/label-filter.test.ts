import { expect, test } from "vitest";
import { labelFilterOf } from "./label-filter.ts";

const LABELS = {
  job: "probe/default/shop",
  instance: "http://shop.test/?a=1,b=(2)",
  owner: "Kiwi, Ltd",
  _team: "web",
};
const matches = (labelSelector) => labelFilterOf(new URLSearchParams({ labelSelector }))(LABELS);

test.each(Object.entries(LABELS))("the label %s is found as the page shows it", (name, value) => {
  expect([matches(`${name}=${value}`), matches(`${name}=${value}x`)]).toEqual([true, false]);
});

test.each([
  ["", true],
  ["job==probe/default/shop, _team=web", true],
  ["job=probe/default/shop,_team=db", false],
  ["job!=probe/default/shop", false],
  ["job in (probe/a/b, probe/default/shop),owner,!canary", true],
  ["job notin (probe/default/shop)", false],
])("the selector %j gives %s", (text, expected) => {
  expect(matches(text)).toBe(expected);
});

test.each(["job in (a", "=web", "team==a==b"])("%j is refused", (text) => {
  expect(() => matches(text)).toThrow(/not a label selector/);
});
