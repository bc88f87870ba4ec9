import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatRecord, TAINTS_ANNOTATION, taintId } from "@picket/kinds/marks";
import { ROOT, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { ModelCluster } from "../replay/model-cluster.ts";
import { makeNode, makePolicy, type NodeSketch } from "../testing/nodes.ts";
import { applyPlan } from "./apply.ts";
import { planTaints } from "./plan.ts";
import { NO_RULES } from "./policy.ts";
import { readPolicy } from "./policy-file.ts";
import { AUTOSCALER_PREFIX } from "./prefix.ts";

const OLD = "picket.dev/Sick:NoSchedule";
const NEW = "example.test/Sick:NoSchedule";
const SICK = { conditions: { Sick: "True" } };
const under = (prefix, rule = {}) => makePolicy([{ type: "Sick", ...rule }], { prefix });
const read = (prefix) => readPolicy(writeTemp("npc.json", JSON.stringify({ npc: { taintPrefix: prefix } })));

/** The node's taints after one plan with each policy. A plan writes a node at most once. */
async function taintsAfter(sketch: NodeSketch, ...policies) {
  const cluster = new ModelCluster();
  cluster.put(makeNode("n", sketch));
  const states = [];
  for (const policy of policies) {
    const { ledger } = cluster;
    const nodes = [...cluster.nodes.values()];
    const plan = planTaints({ nodes, places: ledger.places, policy, since: () => 0, nowMs: 1 });
    await applyPlan(plan, ledger, cluster.store(), 1);
    states.push(cluster.nodes.get("n").spec.taints.map(taintId).join());
  }
  return states;
}

test.each([
  ["a sick node", SICK, {}],
  ["a node whose agent is silent", { conditions: { Sick: "Unknown" } }, {}],
  ["a node that waits out its release", { conditions: { Sick: "False" } }, { releaseAfterMs: 99 }],
  ["a node that a new taint would wait for", SICK, { taintAfterMs: 99 }],
  ["a node that has been excluded since", { ...SICK, labels: { "picket.dev/exclude-from-taints": "" } }, {}],
])("the taint of %s moves to another prefix and back, each in one write", async (_, sketch, rule) => {
  const policies = ["example.test/", "example.test/", "picket.dev/"].map((prefix) => under(prefix, rule));
  expect(await taintsAfter({ ...sketch, own: [OLD] }, ...policies)).toEqual([NEW, NEW, OLD]);
});

test("a taint under an earlier prefix is lifted by recovery, or when the rules go", async () => {
  expect(await taintsAfter({ conditions: { Sick: "False" }, own: [OLD] }, under("example.test/"))).toEqual([""]);
  expect(await taintsAfter(SICK, under("example.test/"), NO_RULES)).toEqual([NEW, ""]);
});

test("a taint that was set by hand under the new prefix replaces the old one, and is lifted later", async () => {
  const sketch = { ...SICK, own: [OLD], foreign: [NEW] };
  expect(await taintsAfter(sketch, under("example.test/"), NO_RULES)).toEqual([NEW, ""]);
});

test("another's taint is neither moved nor lifted, even if the node's record claims it", async () => {
  const sketch = { ...SICK, foreign: [NEW], annotations: { [TAINTS_ANNOTATION]: formatRecord({ taints: [NEW] }) } };
  expect(await taintsAfter(sketch, NO_RULES)).toEqual([NEW]);
  expect(await taintsAfter(sketch, under("picket.dev/"))).toEqual([`${NEW},${OLD}`]);
});

test.each([
  [AUTOSCALER_PREFIX, AUTOSCALER_PREFIX, []],
  ["picket.dev", "picket.dev/", []],
  ["example.test/", "example.test/", ["do not tolerate these keys"]],
  ["readiness.k8s.io/", "readiness.k8s.io/", ["still starting"]],
])("reads the prefix %s", async (written, prefix, warnings) => {
  expect(await read(written)).toEqual({
    policy: { ...NO_RULES, prefix },
    warnings: warnings.map((text) => expect.stringContaining(text)),
  });
});

test.each([
  "",
  "/",
  "Example.test/",
  "a..b/",
  "-a/",
  "a.test/picket-",
  "a.test//",
  "node.kubernetes.io/",
  "a".repeat(254),
])("refuses the prefix %j", async (prefix) => {
  await expect(read(prefix)).rejects.toThrow("npc.taintPrefix: must be a lower-case domain");
});

test("the manifests tolerate every recommended rule under each prefix that gets no warning", async () => {
  const { policy } = await readPolicy(join(ROOT, "deploy/base/taint-rules.yaml"));
  const tolerations = readFileSync(join(ROOT, "deploy/base/patches/tolerations.yaml"), "utf8");
  for (const prefix of ["picket.dev/", AUTOSCALER_PREFIX]) {
    for (const { type } of policy.rules) expect(tolerations).toContain(`{ key: ${prefix}${type}, operator: Exists }`);
  }
});
