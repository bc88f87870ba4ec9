import { expect, test } from "vitest";
import { matchesSelector, parseSelector, SelectorError } from "./selector.ts";

const labels = { app: "web", "example.test/tier": "a", empty: "", count: "5" };

test.each([
  ["", true],
  ["app=web", true],
  [" app == web , count ", true],
  ["app!=web", false],
  ["gone!=web", true],
  ["example.test/tier in (a, b),app notin (db)", true],
  ["app in(db)", false],
  ["gone notin (a)", true],
  ["empty=", true],
  ["gone=", false],
  ["!gone", true],
  ["!app", false],
  ["constructor", false],
  ["count>4,count<6", true],
  ["app>4", false],
])("%j matches: %s", (text, expected) => {
  expect(matchesSelector(parseSelector(text), labels)).toBe(expected);
});

test.each(["a=b,", ",a", "a b", "a in (b", "a=b=c", "!a=b", "a>b", "a=-b", "ain(b)", "a=b c"])(
  "%j is refused",
  (text) => {
    expect(() => parseSelector(text)).toThrow(SelectorError);
  },
);
