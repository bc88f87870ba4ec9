import { writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { readPolicy } from "../taints/policy-file.ts";
import { DEFAULT_DRAIN_SETTINGS } from "./settings.ts";

const read = (rule, settings = "") => {
  const rules = `customConditionToTaint:\n  - {enable: true, condition: {type: Sick}, ${rule}}`;
  return readPolicy(writeTemp("npc.yaml", `npc:\n  enable: true\n  ${rules}\n  ${settings}\n`));
};

test("one word makes a rule drain, with hold times of five minutes", async () => {
  const { policy, warnings } = await read("drain: true");
  expect([policy.drains, warnings]).toEqual([DEFAULT_DRAIN_SETTINGS, []]);
  expect(policy.rules).toMatchObject([{ taintAfterMs: 0, releaseAfterMs: 300_000, drain: { afterMs: 300_000 } }]);
});

test("every setting is read, and a rule's time wins over the file's", async () => {
  const { policy } = await read(
    "drain: yes, drainAfter: 1h, remediationTemplate: {apiVersion: a.test/v1, kind: RebootTemplate, name: r}",
    `drain:
    {after: 1m, maxConcurrent: 2, gap: 0, timeout: 2h, maxAttempts: 5, podsAtOnce: 3, breaker: 4, evict: {localData: true},
     budgets: [{label: pool, max: 50%}], windows: [{schedule: "0 9 * * MON-FRI", duration: 8h}]}`,
  );
  expect(policy.rules[0].drain).toEqual({
    afterMs: 3_600_000,
    template: { apiVersion: "a.test/v1", kind: "RebootTemplate", name: "r" },
  });
  expect(policy.drains).toEqual({
    ...{ maxConcurrent: 2, gapMs: 0, timeoutMs: 7_200_000, maxAttempts: 5, podsAtOnce: 3, breaker: { nodes: 4 } },
    evict: { barePods: false, localData: true, optedOut: false },
    budgets: [{ label: "pool", max: { percent: 50 } }],
    windows: [{ schedule: "0 9 * * MON-FRI", duration: "8h" }],
  });
});

test.each([
  [
    "drain: true, taint: {effect: NoExecute}",
    "",
    ":4: npc.customConditionToTaint[0].drain: NoExecute evicts every pod",
  ],
  ["drainAfter: 5m", "", 'drainAfter: needs "drain: true"'],
  ["drain: true, remediationTemplate: {apiVersion: a.test/v1, kind: Reboot, name: r}", "", 'ends in "Template"'],
  ["drain: true, remediationTemplate: {apiVersion: ../v1, kind: ATemplate, name: r}", "", "a group and a version"],
  ["drain: true", "drain: true", ':5: npc.drain: holds the pace of drains; put "drain: true" in a rule'],
  ["drain: true", "drain: {gap: 10}", "npc.drain.gap: must be a duration with a unit"],
  ["drain: true", "drain: {maxConcurrent: 0}", "must be a whole number from 1 to 100"],
  ["drain: true", "drain: {maxConcurent: 2}", 'did you mean "maxConcurrent"?'],
  ["drain: true", "drain: {breaker: 1}", "must be at least 2"],
  ["drain: true", "drain: {timeout: 0}", "must be at least 1s"],
  ["drain: true", "drain: {budgets: [{label: a b, max: 1}]}", "a label's key"],
  ["drain: true", "drain: {windows: [{schedule: 0 0 30 2 *, duration: 1h}]}", "names a day that never comes"],
])("refuses {%s} with %j", async (rule, settings, message) => {
  await expect(read(rule, settings)).rejects.toThrow(message);
});

test("a pace with no rule that drains gets a warning", async () => {
  expect((await read("drain: false", "drain: {gap: 1m}")).warnings).toEqual([expect.stringContaining("no rule has")]);
});
