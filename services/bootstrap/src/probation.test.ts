import { expect, test } from "vitest";
import { formatGiveBack, parseGiveBack } from "./give-backs.ts";
import { looksAvailable, onProbation, planGroup } from "./probation.ts";

const GROUP = "metrics.k8s.io";
const START_MS = Date.parse("2026-03-01T00:00:00Z");
const available = (status) => ({ conditions: [{ type: "Available", status, message: "no route" }] });
const theirs = {
  metadata: { name: `v1beta1.${GROUP}` },
  spec: { group: GROUP, version: "v1beta1", service: { namespace: "kube-system", name: "metrics-server" } },
  status: available("True"),
};

/**
 * A bootstrap that keeps nothing in memory and may die after any write, against an API server that takes 6 s to judge
 * an APIService. Returns each write with its second.
 */
function simulate({ found = [], isReachable, seconds, writesPerRound = 9, record }) {
  const objects = new Map(found.map((object) => [object.metadata.name, object]));
  const writtenAt = new Map();
  const writes = [];
  for (let second = 0; second < seconds; second++) {
    const nowMs = START_MS + second * 1000;
    for (const [name, object] of objects) {
      const status = available(isReachable(second) ? "True" : "False");
      if (second - writtenAt.get(name) >= 6) objects.set(name, { ...object, status });
    }
    const all = [...objects.values()];
    const answering = new Set(
      onProbation(all, "picket").flatMap((one) => (looksAvailable(one, nowMs) ? one.metadata.name : [])),
    );
    const claim = { namespace: "picket", caBundle: "ca", takeOver: true, owners: [], nowMs };
    const giveBack = record && parseGiveBack(record);
    const plan = planGroup(GROUP, { all, giveBack, answering }, claim);
    if (plan.giveBack !== giveBack) record = plan.giveBack && formatGiveBack(plan.giveBack);
    for (const { action, object } of plan.steps.slice(0, writesPerRound)) {
      const { name } = object.metadata;
      writes.push(`${second} ${action} ${object.spec.version}`);
      if (action === "create" || action === "take over") writtenAt.set(name, second);
      if (action === "delete") objects.delete(name);
      else objects.set(name, { ...object, status: objects.get(name)?.status });
    }
  }
  return { writes, record, objects };
}

test("a take-over that never works is undone once, despite the former server's status", () => {
  const { writes, record } = simulate({ found: [theirs], isReachable: () => false, seconds: 600 });
  expect(writes).toEqual(["0 take over v1beta1", "0 create v1", "45 restore v1beta1", "45 delete v1"]);
  expect(JSON.parse(record)).toEqual({ version: 1, at: "2026-03-01T00:00:45.000Z", count: 1, cause: "no route" });
});

test("a bootstrap that dies after each write still ends there", () => {
  const { writes } = simulate({ found: [theirs], isReachable: () => false, seconds: 600, writesPerRound: 1 });
  expect(writes).toEqual(["0 take over v1beta1", "1 create v1", "45 restore v1beta1", "46 delete v1"]);
});

test("a group that has worked is kept through any outage", () => {
  const { writes } = simulate({ found: [theirs], isReachable: (second) => second < 11, seconds: 600 });
  expect(writes).toEqual(["0 take over v1beta1", "0 create v1", "6 confirm v1", "10 confirm v1beta1"]);
});

test("a group that nobody else serves is tried again after ever longer waits, until it works", () => {
  const { writes, record } = simulate({ isReachable: (second) => second > 300, seconds: 600 });
  expect(writes.filter((write) => write.endsWith(" v1")).map((write) => write.slice(0, -3))).toEqual([
    "0 create",
    "45 delete",
    "165 create",
    "210 delete",
    "450 create",
    "456 confirm",
  ]);
  expect(record).toBeUndefined();
});

test.for(["", "null", '{"version": 2}'])("the unreadable record %j holds the group back, and is kept", (text) => {
  const record = ` ${text}`;
  expect(simulate({ isReachable: () => true, seconds: 5, record })).toMatchObject({ writes: [], record });
});

test("a version that is registered again during an outage does not take the proven one with it", () => {
  const { objects } = simulate({ isReachable: () => true, seconds: 20 });
  const { writes } = simulate({ found: [objects.get(`v1.${GROUP}`)], isReachable: () => false, seconds: 600 });
  expect(writes).toEqual(["0 create v1beta1"]);
});

test.for([
  ["status.picket.dev", "v1alpha1", 59, []],
  ["status.picket.dev", "v1alpha1", 60, ["delete"]],
  ["external.metrics.k8s.io", "v1beta1", 86_400, []],
])("%s/%s, which has worked and is now down for %i s, gets the steps %j", ([group, version, seconds, actions]) => {
  const service = { namespace: "picket", name: "picket-metrics-api" };
  const down = { type: "Available", status: "False", lastTransitionTime: new Date(START_MS).toISOString() };
  const ours = {
    metadata: { name: `${version}.${group}` },
    spec: { group, version, service, caBundle: "ca" },
    status: { conditions: [down] },
  };
  const claim = { namespace: "picket", caBundle: "ca", takeOver: false, owners: [], nowMs: START_MS + seconds * 1000 };
  const plan = planGroup(group, { all: [ours], giveBack: undefined, answering: new Set() }, claim);
  expect(plan.steps.map(({ action }) => action)).toEqual(actions);
  // With no record of a give-back, it is registered again as soon as metrics-api answers.
  expect(plan.giveBack).toBeUndefined();
});
