import { expect, test } from "vitest";
import { METRICS_API_SERVICE } from "./names.ts";
import { faultsOfGroup } from "./registration.ts";

const GROUP = "metrics.k8s.io";
const ours = (status) => ({
  spec: { group: GROUP, service: { namespace: "picket", name: METRICS_API_SERVICE } },
  status: { conditions: [{ type: "Available", status, message: "no route" }] },
});

test.each([
  ["another server has", "kube-system/metrics-server", [], [/^blocked .*kube-system\/metrics-server.*--take-over/]],
  ["is not registered", undefined, [], [/^not_registered /]],
  ["the API server cannot reach", undefined, [ours("True"), ours("False")], [/^unavailable .*no route/]],
  ["is served", undefined, [ours("True")], []],
])("the faults of a group that %s", (_, owner, all, expected) => {
  const faults = faultsOfGroup(GROUP, owner, all, "picket").map(({ reason, detail }) => `${reason} ${detail}`);
  expect(faults).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
