import { expect, test } from "vitest";
import { planClaim, planRelease } from "./api-service-plan.ts";
import { planMove } from "./autoscaling-plan.ts";

const GROUP = "external.metrics.k8s.io";
const WHOLE = "picket-metrics-api";
const PART = "picket-autoscaling";
const BOTH = { metricsApi: [], autoscaling: [] };
const ADAPTER = ["--prometheus-url=a"];

const registered = {
  metadata: { name: `v1beta1.${GROUP}`, annotations: { other: "kept" } },
  spec: { group: GROUP, version: "v1beta1", caBundle: "old", service: { namespace: "picket", name: WHOLE, port: 443 } },
};
const moved = planMove(registered, true, BOTH, 0).move.object;
const downSince = (atMs) => {
  const lastTransitionTime = new Date(atMs).toISOString();
  const conditions = [{ type: "Available", status: "False", message: "no route", lastTransitionTime }];
  return { ...moved, status: { conditions } };
};
const destinationOf = (...args) => planMove(...args).move?.object.spec.service.name;

test("a move changes only the Service's name", () => {
  expect(moved).toMatchObject({ ...registered, spec: { ...registered.spec, service: { name: PART, port: 443 } } });
});

test.for([
  ["the part does not answer", { metricsApi: [], autoscaling: undefined }, /picket-autoscaling does not answer/],
  ["the settings are not known", { metricsApi: undefined, autoscaling: [] }, /has not told its settings/],
  ["the part lacks the adapter's rules", { metricsApi: ADAPTER, autoscaling: [] }, /lacks its --prometheus-url;/],
  [
    "the part asks another Prometheus",
    { metricsApi: ADAPTER, autoscaling: ["--prometheus-url=b"] },
    /--prometheus-url;/,
  ],
])("a group stays, with the reason, while %s", ([, settings, reason]) => {
  const { move, obstacle } = planMove(registered, true, settings, 0);
  expect(move).toBeUndefined();
  expect(obstacle).toMatch(reason);
});

test("a group moves to a part that has more settings, and never unasked", () => {
  expect(destinationOf(registered, true, { metricsApi: [], autoscaling: ADAPTER }, 0)).toBe(PART);
  expect(planMove(registered, false, BOTH, 0)).toEqual({});
});

test("a group moves back when it is no longer wanted apart, or the part lacks a new setting", () => {
  expect(planMove(moved, true, BOTH, 0)).toEqual({});
  expect(destinationOf(moved, false, BOTH, 0)).toBe(WHOLE);
  expect(destinationOf(moved, true, { metricsApi: ADAPTER, autoscaling: [] }, 0)).toBe(WHOLE);
});

test("a group leaves a part that is down, if the whole answers, and returns afterwards", () => {
  const down = downSince(600_000);
  const withoutPart = { metricsApi: [], autoscaling: undefined };
  expect(planMove(down, true, withoutPart, 605_000)).toEqual({});
  expect(planMove(down, true, { metricsApi: undefined, autoscaling: undefined }, 700_000)).toEqual({});
  for (const settings of [withoutPart, BOTH]) {
    const back = planMove(down, true, settings, 610_000).move.object;
    expect(back.spec.service.name).toBe(WHOLE);
    expect(destinationOf(back, true, BOTH, 700_000)).toBe(PART);
  }
});

test("a part that only bootstrap can reach is not tried again", () => {
  const back = planMove(downSince(5000), true, BOTH, 15_000).move.object;
  expect(back.spec.service.name).toBe(WHOLE);
  expect(planMove(back, true, BOTH, 86_400_000)).toEqual({
    obstacle: expect.stringMatching(/annotate apiservice .* picket.dev\/moved-back-.*no route/),
  });
});

test("a group that has moved is still Picket's to renew and to release", () => {
  const claim = { namespace: "picket", caBundle: "new", nowMs: 0, takeOver: false, owners: [] };
  const spec = { caBundle: "new", service: { name: PART } };
  expect(planClaim(GROUP, [moved], claim)).toMatchObject([{ action: "renew", object: { spec } }]);
  expect(planRelease(GROUP, [moved], "picket")).toMatchObject([{ action: "delete" }]);
});
