import { kubeTime } from "@picket/kinds/conditions";
import { CONDITIONS_ANNOTATION, formatRecord } from "@picket/kinds/marks";
import { expect, test } from "vitest";
import { makeNode } from "../testing/nodes.ts";
import { HANDOVER_ANNOTATION, planConditions, type ReportedCondition } from "./plan.ts";

const WRITTEN = kubeTime(0);
const finding = (type: string, status = "False", message = "fine") => ({ type, status, reason: "Why", message });
const OURS = {
  status: "False",
  reason: "Why",
  message: "fine",
  lastHeartbeatTime: WRITTEN,
  lastTransitionTime: WRITTEN,
};
const THEIRS = { status: "True", lastHeartbeatTime: kubeTime(7000) };

function node(conditions: Record<string, { status: string }>, types: string[], handedOver = "") {
  const annotations = {
    [CONDITIONS_ANNOTATION]: formatRecord({ types, heartbeat: WRITTEN }),
    [HANDOVER_ANNOTATION]: handedOver,
  };
  return makeNode("n", { conditions, annotations });
}

function plan(...args: Parameters<typeof planConditions>) {
  const { patch, foreign } = planConditions(...args);
  const record = patch?.metadata.annotations[CONDITIONS_ANNOTATION];
  return {
    writes: patch?.status.conditions.map(
      (condition) => `${condition.type} ${"status" in condition ? condition.status : "removed"}`,
    ),
    owns: record && JSON.parse(record).types,
    foreign,
  };
}

test("a new condition is written and recorded in one patch, at the version that was read", () => {
  const time = kubeTime(9000);
  expect(planConditions(makeNode("n", { conditions: { Ready: "True" } }), [finding("A")], 9000).patch).toEqual({
    metadata: {
      resourceVersion: "1",
      annotations: { [CONDITIONS_ANNOTATION]: `{"version":1,"types":["A"],"heartbeat":"${time}"}` },
    },
    status: { conditions: [{ ...finding("A"), lastHeartbeatTime: time, lastTransitionTime: time }] },
  });
});

test.each<[string, ReportedCondition, number, boolean]>([
  ["the same report is not written", finding("A"), 299_000, false],
  ["until a heartbeat is due", finding("A"), 300_000, true],
  ["a new message waits", finding("A", "False", "91%"), 59_000, false],
  ["for a minute", finding("A", "False", "91%"), 60_000, true],
  ["a new status does not wait", finding("A", "True"), 1, true],
  ["nor does a new reason", { ...finding("A"), reason: "Other" }, 1, true],
])("%s", (_, report, nowMs, written) => {
  expect(planConditions(node({ A: OURS }, ["A"]), [report], nowMs).patch !== undefined).toBe(written);
});

test("the transition time moves only with the status", () => {
  const { patch } = planConditions(node({ A: OURS, B: OURS }, ["A", "B"]), [finding("A"), finding("B", "True")], 9000);
  expect(patch?.status.conditions).toMatchObject([
    { lastTransitionTime: WRITTEN },
    { lastTransitionTime: kubeTime(9000) },
  ]);
});

test("another detector's condition is reported, and neither written nor claimed", () => {
  expect(plan(node({ A: THEIRS }, []), [finding("A"), finding("B")], 9000)).toEqual({
    writes: ["B False"],
    owns: ["B"],
    foreign: ["A"],
  });
});

test.each<[string, ReportedCondition[] | "silent"]>([
  ["reports it", [finding("A")]],
  ["drops the check", []],
  ["is silent", "silent"],
])("one that another detector has written since is given up when the agent %s", (_, report) => {
  expect(plan(node({ A: THEIRS }, ["A"]), report, 9000)).toMatchObject({ writes: [], owns: null });
});

test.each(["A", "X, A", "*"])("a handover of %j takes it, and nothing that the agent does not report", (handedOver) => {
  expect(plan(node({ A: THEIRS, X: THEIRS }, [], handedOver), [finding("A")], 9000)).toEqual({
    writes: ["A False"],
    owns: ["A"],
    foreign: [],
  });
});

test("the kubelet's conditions cannot be handed over", () => {
  expect(plan(node({ Ready: THEIRS }, [], "*"), [finding("Ready")], 9000)).toEqual({ foreign: ["Ready"] });
});

test("a check that is gone loses its condition", () => {
  expect(plan(node({ A: OURS, B: OURS }, ["A", "B"]), [finding("A")], 9000)).toMatchObject({
    writes: ["A False", "B removed"],
    owns: ["A"],
  });
});

test("silence makes Picket's conditions Unknown, once", () => {
  expect(plan(node({ A: OURS, X: THEIRS }, ["A"]), "silent", 9000).writes).toEqual(["A Unknown"]);
  const marked = { ...OURS, status: "Unknown", reason: "AgentSilent" };
  expect(plan(node({ A: marked }, ["A"]), "silent", 9_000_000).writes).toBeUndefined();
  expect(plan(makeNode("n", { conditions: { X: THEIRS } }), "silent", 9000).writes).toBeUndefined();
});

test("the mesh's verdict on a silent node is written, since it comes from the node's peers", () => {
  const before = node({ A: OURS, HostNetworkProblem: OURS }, ["A", "HostNetworkProblem"]);
  const { writes } = plan(before, "silent", 9000, [finding("HostNetworkProblem", "True")]);
  expect(writes).toEqual(["A Unknown", "HostNetworkProblem True"]);
});

test("a monitor keeps a condition that has the name of one of the mesh's", () => {
  const { writes } = plan(makeNode("n"), [finding("DNSProblem", "True")], 9000, [finding("DNSProblem")]);
  expect(writes).toEqual(["DNSProblem True"]);
});
