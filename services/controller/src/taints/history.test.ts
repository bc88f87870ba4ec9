import { kubeTime } from "@picket/kinds/conditions";
import { expect, test } from "vitest";
import { makeNode } from "../testing/nodes.ts";
import { ConditionHistory } from "./history.ts";

const node = (status: string, stampMs?: number) =>
  makeNode("n", {
    conditions: { Sick: { status, lastTransitionTime: stampMs === undefined ? null : kubeTime(stampMs) } },
  });

test.each([
  ["a stamp from before a restart is believed, up to the end of its second", undefined, node("True", 10_000), 10_999],
  ["a fresh stamp gives way to the exact time", node("False", 0), node("True", 50_000), 50_400],
  ["a stamp in the future is not believed", undefined, node("True", 900_000), 50_400],
  ["nor one that stayed while the status changed", node("False", 10_000), node("True", 10_000), 50_400],
  ["nor one from a slow clock, for a change that is seen", node("False", 0), node("True", 30_000), 50_400],
  ["a missing stamp counts from now", undefined, node("True"), 50_400],
  ["a stamp that moves with each heartbeat restarts no hold", node("True", 10_000), node("True", 50_000), 10_999],
  ["a condition's absence counts from its removal", node("True", 10_000), makeNode("n"), 50_400],
])("%s", (_, before, after, sinceMs) => {
  const history = new ConditionHistory();
  history.observe("n", before, undefined, 20_000);
  history.observe("n", after, before, 50_400);
  expect(history.sinceMs(after, "Sick", 60_000)).toBe(sinceMs);
});
