import { expect, test } from "vitest";
import { flagsInContainer, flagsUnderUp } from "./node-flags.ts";

const GIB = 2 ** 30;

test("a container's heap follows its limit, and a prober leaves more for what is outside the heap", () => {
  expect(flagsInContainer("metrics-api", GIB)).toContain("--max-old-space-size=665");
  expect(flagsInContainer("metrics-api", 3 * GIB)).toContain("--max-old-space-size=1996");
  expect(flagsInContainer("prober", GIB)).toContain("--max-old-space-size=512");
  expect(flagsInContainer("recorder", undefined)).toEqual(["--max-semi-space-size=8"]);
});

test("what the user has put in NODE_OPTIONS stays in force, in either spelling", () => {
  expect(flagsInContainer("operator", GIB, "--max_old_space_size=100")).toEqual(["--max-semi-space-size=8"]);
  expect(flagsInContainer("operator", GIB, "--max-old-space-size-percentage=80")).toEqual(["--max-semi-space-size=8"]);
  expect(flagsInContainer("node-agent", undefined, "--max-semi-space-size=16")).toEqual([]);
  expect(flagsUnderUp("node-agent", "--max-semi-space-size=16")).toEqual([]);
  expect(flagsUnderUp("prober", "--max-semi-space-size=16")).toEqual(["--heap-growing-percent=50"]);
});
