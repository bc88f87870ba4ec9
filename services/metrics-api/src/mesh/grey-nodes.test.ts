import { randomOf } from "@picket/mesh/testing/simulation";
import { expect, test } from "vitest";
import { FAILING_FOR_MS, findGreyNodes } from "./grey-nodes.ts";
import { probingOf } from "./pod-probing.ts";

/** A pod of each workload on each node. `failingSince` gives undefined for one that passes. */
function greyAmong(nodes, workloads, failingSince) {
  const pods = Array.from({ length: nodes * workloads }, (_, index) => {
    const node = index % nodes;
    const workload = Math.floor(index / nodes);
    const failingSinceMs = failingSince(node, workload);
    return { name: `shop/w${workload}-${node}`, node: `n${node}`, family: `w${workload}`, failingSinceMs };
  });
  return findGreyNodes(pods, FAILING_FOR_MS);
}
const where = (fails) => (node, workload) => (fails(node, workload) ? 0 : undefined);

test("a node on which pods fail while their siblings pass is grey, and the verdict names them", () => {
  expect(
    greyAmong(
      6,
      10,
      where((node, workload) => node === 2 && workload < 3),
    ),
  ).toMatchObject([
    {
      name: "n2",
      detail: "3 of its 10 probed pods fail while their siblings on other nodes pass: shop/w0-2, shop/w1-2, shop/w2-2",
    },
  ]);
});

test.for([
  ["one pod fails", where((node, workload) => node === 2 && workload === 0)],
  ["two of its ten pods fail", where((node, workload) => node === 2 && workload < 2)],
  ["three workloads fail everywhere", where((_, workload) => workload < 3)],
  ["half of the nodes fail", where((node) => node < 3)],
  ["its pods have only just begun to fail", (node) => (node === 2 ? 1 : undefined)],
])("no node is grey when %s", ([, failingSince]) => {
  expect(greyAmong(6, 10, failingSince) ?? []).toEqual([]);
});

test("pods that have no siblings blame no node", () => {
  expect(greyAmong(1, 10, () => 0)).toEqual([]);
});

test("among many nodes, pods that fail by chance blame none, and hide no grey one", () => {
  const random = randomOf(1);
  const verdicts = greyAmong(
    300,
    30,
    where((node) => node === 7 || random() < 0.03),
  );
  expect(verdicts.map(({ name }) => name)).toEqual(["n7"]);
});

test.for([
  ["passes", "True", 60, {}, { hasProbes: true }],
  ["has begun to fail", "False", 60, {}, { hasProbes: true, failingSinceMs: 60_000 }],
  ["has never passed gets five minutes", "False", 0, {}, { hasProbes: true, failingSinceMs: 300_000 }],
  ["is being deleted says nothing", "False", 60, { deletionTimestamp: "now" }, undefined],
])("a pod that %s", ([, status, second, metadata, wanted]) => {
  const at = (seconds) => new Date(seconds * 1000).toISOString();
  const conditions = [{ type: "ContainersReady", status, lastTransitionTime: at(second) }];
  const pod = {
    metadata,
    spec: { containers: [{ readinessProbe: {} }] },
    status: { startTime: at(0), conditions, containerStatuses: [{ state: { running: {} } }] },
  };
  expect(probingOf(pod)).toEqual(wanted);
});
