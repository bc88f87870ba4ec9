import { join } from "node:path";
import { ROOT, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { NO_RULES } from "./policy.ts";
import { readPolicy } from "./policy-file.ts";

const read = (text: string) => readPolicy(writeTemp("npc.yaml", text));
const withRule = (rule: string) => `npc:\n  enable: true\n  customConditionToTaint:\n  - {enable: true, ${rule}}\n`;
const SICK = { type: "Sick", status: "True", effect: "NoSchedule", taintAfterMs: 0, releaseAfterMs: 0 };

test("the shipped rules are the nine recommended ones, with hold times", async () => {
  const { policy, warnings } = await readPolicy(join(ROOT, "deploy/base/taint-rules.yaml"));
  const types = `DiskReadonly DiskProblem FrequentKubeletRestart FrequentDockerRestart FrequentContainerdRestart
    KUBEPROXYProblem PIDProblem FDProblem MemoryProblem`.split(/\s+/);
  expect(policy.rules).toEqual(types.map((type) => ({ ...SICK, type, taintAfterMs: 30_000, releaseAfterMs: 120_000 })));
  expect(warnings).toEqual([]);
});

test.each([
  ["defaults", withRule("condition: {type: Sick}")],
  ["a quoted status", withRule('condition: {type: Sick, status: "True"}, taint: {effect: NoSchedule}')],
  ["the misspelled list", withRule("condition: {type: Sick}").replace("Condition", "Condtion")],
  [
    "JSON beside the add-on's other values",
    '{"basic": {}, "npc": {"enable": true, "maxTaintedNode": 1, "customConditionToTaint": [{"enable": true, "condition": {"type": "Sick", "status": true}}]}}',
  ],
  [
    "a BOM, CRLF and empty documents",
    `\uFEFF---\n---\n${withRule("condition: {type: Sick}")}---\n`.replaceAll("\n", "\r\n"),
  ],
  ["a rule given twice", `${withRule("condition: {type: Sick}")}  - {enable: yes, condition: {type: Sick}}\n`],
])("reads %s", async (_, text) => {
  expect(await read(text)).toEqual({ policy: { ...NO_RULES, rules: [SICK] }, warnings: [] });
});

test("a rule's hold times win over the file's, and one condition may escalate", async () => {
  const { policy } = await read(
    `${withRule("condition: {type: Sick}")}  - {enable: true, condition: {type: Sick}, taint: {effect: NoExecute}, taintAfter: 10m}
  taintAfter: 5s
  maxTaintedNode: 10%
  dryRun: true`,
  );
  expect(policy).toMatchObject({ cap: { percent: 10 }, mode: "dry_run" });
  expect(policy.rules.map(({ effect, taintAfterMs }) => `${effect} ${taintAfterMs}`)).toEqual([
    "NoSchedule 5000",
    "NoExecute 600000",
  ]);
});

test.each([
  ["npc:\n  customConditionToTaint: [{enable: true, condition: {type: Sick}}]", /:1: warning: npc: tainting is off/],
  [
    "npc:\n  enable: true\n  customConditionToTaint: [{condition: {type: Sick}}]",
    /:3: warning: .*\[0\]: this rule is off/,
  ],
  ["npc: {affinity: {nodeAffinity: {}}}", /npc.affinity: ignored/],
])("everything is off by default, and a warning says so: %j", async (text, warning) => {
  expect(await read(text)).toEqual({ policy: NO_RULES, warnings: [expect.stringMatching(warning)] });
});

test.each([
  ...["0", "-1", "1.5", "0%", "101%", "many", "[1]"].map((cap) => [
    `npc: {maxTaintedNode: ${cap}}`,
    ":1: npc.maxTaintedNode: must be a whole number of at least 1",
  ]),
  [withRule("condition: {type: Sick}, taint: {effect: NoShedule}"), 'did you mean "NoSchedule"?'],
  [
    withRule("condition: {type: Sick, status: Unknown}"),
    ":4: npc.customConditionToTaint[0].condition.status: must be true or false",
  ],
  [withRule("condition: {type: Very Sick}"), 'such as DiskProblem, not "Very Sick"'],
  [withRule("condition: {status: true}"), "condition.type: required"],
  [withRule("condition: {type: Sick}, taintAfter: 30"), "taintAfter: must be a duration with a unit"],
  [
    `${withRule("condition: {type: Sick}")}  - {enable: true, condition: {type: Sick, status: false}}`,
    ":5: npc.customConditionToTaint[1]: an earlier rule",
  ],
  ["npc: {maxTaintedNodes: 2}", 'did you mean "maxTaintedNode"?'],
  ["# nothing yet\n", 'no "npc:" mapping'],
  ["npc: {}\n---\nnpc: {}", ":3: npc: appears in two documents"],
])("refuses %j", async (text, message) => {
  await expect(read(text as string)).rejects.toThrow(message);
});
