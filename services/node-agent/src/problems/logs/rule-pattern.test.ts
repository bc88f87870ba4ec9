import { expect, test } from "vitest";
import { compileRule } from "./rule-pattern.ts";

test.each([
  ["bad", ["it is bad"], 1],
  ["bad", ["bad, but not at the end"], 0],
  ["bad", ["bad", "next"], 0],
  ["a|b", ["a, then more"], 1],
  ["a|b", ["b, then more"], 0],
  ["a|b\\s", ["a", "next"], 0],
  ["a|b\\s", ["a", "a again"], 1],
  ["(?i)BAD (?P<n>[[:digit:]]+)", ["bad 12"], 1],
  ["^bad\\s+one", ["earlier", "bad one"], 1],
  [".*severity: fatal$", ["{1} severity: fatal"], 1],
  ["one\\ntwo\\nthree", ["zero", "and one", "two", "three"], 3],
  ["(?s)begin.*end", ["x", "begin", "", "end"], 3],
  ["one\\n", ["one", ""], 2],
])("%s on %j matches %i lines", (pattern, lines, count) => {
  expect(compileRule(pattern)(lines)).toBe(count);
});

test("a pattern that would backtrack for ever ends, and one that is not RE2 is refused", () => {
  expect(compileRule("(a+)+b")([`b${"a".repeat(5000)}`])).toBe(0);
  expect(() => compileRule("(?=a)")).toThrow("not a valid RE2 pattern");
});
