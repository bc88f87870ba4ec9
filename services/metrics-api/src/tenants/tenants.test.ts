import { CAUSE_KINDS, EVIDENCE_KINDS } from "@picket/api";
import { picket } from "@picket/proto/history";
import { describe, expect, test, vi } from "vitest";
import * as stored from "../history/incidents.ts";
import { tenantCause } from "./causes.ts";
import { tenantDetail } from "./details.ts";
import { tenantEvidence, tenantFacts } from "./evidence.ts";
import { findIncidents, tenantIncident, tenantIncidentDetail } from "./incidents.ts";
import { tenantTarget } from "./targets.ts";

const SHOP = { namespace: "shop", mayListPods: true };
const causes = { namespaceBehind: (address) => /\.(\w+)\.svc/.exec(address)?.[1] };

test.for([
  ["the Probe payroll/db already yields it", "the Probe of another namespace already yields it"],
  ['"cut…; the Probe payroll/db has "x"', '"cut…; the Probe of another namespace has "x"'],
  ['Ingress payroll/db: "db.payroll.example" is no host', "it concerns a route in another namespace"],
  ["the Probe shop/web and the Ingress shop/web", "the Probe shop/web and the Ingress shop/web"],
  ["the Content-Type text/html does not match", "the Content-Type text/html does not match"],
])("the detail %j is shown as %j", ([detail, shown]) => {
  expect(tenantDetail(SHOP, { reason: "any", detail })).toBe(shown);
});

describe("a cause", () => {
  const shown = (cause, addresses, tenant = SHOP) => tenantCause(tenant, cause, addresses, causes);

  test.for([...CAUSE_KINDS.filter((kind) => kind !== "location"), "later"])(
    "of the kind %s names nothing foreign",
    (kind) => {
      const cause = { kind, name: "payroll/db", text: "payroll/db fails", key: "payroll" };
      expect(JSON.stringify(shown(cause, ["http://web.shop.svc/a", "http://web.shop.svc/b"]))).not.toContain("payroll");
    },
  );

  test("behind another namespace's Service is as unknown as any other", () => {
    const unknown = shown({ kind: "unknown", name: "", text: "" }, ["https://outside.example"]);
    for (const kind of ["oom_kill", "no_endpoints", "node", "host"]) {
      expect(shown({ kind, name: "payroll/db", text: "" }, ["db.payroll.svc:80"])).toEqual(unknown);
    }
  });

  test("in the namespace's own pods takes the right to list them", () => {
    const cause = { kind: "crash", name: "shop/web", text: "shop/web is crashing" };
    expect(shown(cause, [])).toEqual(cause);
    expect(shown(cause, [], { ...SHOP, mayListPods: false }).kind).toBe("unknown");
  });
});

test("no fact about a node keeps its words, and a fact of a later kind is left out", () => {
  const facts = [...EVIDENCE_KINDS, "later"].map((kind) => ({
    kind,
    pod: "web-0",
    node: "n1",
    text: `log of ${kind}`,
  }));
  const kept = tenantFacts(facts).filter(({ text }) => text.startsWith("log of"));
  expect(kept.map(({ kind }) => kind).join()).toBe("no_pods,oom_kill,rollout,exit,throttling,memory,not_ready");
});

test("a Service of another namespace, one that does not exist and an outside host all look alike", () => {
  const outside = tenantEvidence(SHOP, { noPodsBecause: "the target is no Service or Ingress of this cluster" });
  expect(tenantEvidence(SHOP, { behind: { namespace: "payroll", totalPods: 3 } })).toEqual(outside);
  expect(tenantEvidence(SHOP, { behind: { namespace: "none", totalPods: 0 } })).toEqual(outside);
});

test("a target loses its response, its prober, a foreign window and any field that is added later", () => {
  const result = { success: false, excerpt: "SECRET", prober: "SECRET", later: "SECRET" };
  const maintenance = { window: "picket/SECRET", until: "soon" };
  const target = { target: "a", reason: "bus", detail: "SECRET is full", maintenance, result, later: "SECRET" };
  const shown = tenantTarget(SHOP, target);
  expect(shown).toMatchObject({ target: "a", result: { success: false }, maintenance: { until: "soon" } });
  expect(JSON.stringify(shown)).not.toContain("SECRET");
});

describe("an incident that spans namespaces", () => {
  const rowOf = (namespace, target, startMs, endMs) => {
    const changes = [{ atMs: startMs, state: "failing", reason: "status", detail: `${target} gave 500` }];
    const log = picket.v1.ChangeLog.encode({ changes }).finish();
    return [target, { namespace, probe: "web", target, log, episode: { incident: "i1", startMs, endMs } }];
  };
  const own = [rowOf("shop", "b.shop.svc", 6000, 9000), rowOf("shop", "a.shop.svc", 5000, 8000)];
  const foreign = rowOf("payroll", "db.payroll.svc", 1000, 0);

  async function seenByShop(rows, cause) {
    const outline = { id: "i1", cause, startMs: 1000, endMs: 0, targetCount: rows.length, firstTarget: rows[0][0] };
    const history = { incidents: { outlines: new Map([["i1", outline]]) }, bus: { decode: (_, decode) => decode() } };
    return (await findIncidents(SHOP, history, rows)).get("i1");
  }

  test("has the times, counts and names that it would have had without the others", async () => {
    const cause = { kind: "node", name: "n1", text: "the node n1 has KernelDeadlock" };
    const describe = async (rows) => tenantIncident(SHOP, await seenByShop(rows, cause), { causes });
    expect(await describe([foreign, ...own])).toEqual(await describe(own));
    expect(await describe(own)).toMatchObject({
      start: new Date(5000).toISOString(),
      end: new Date(9000).toISOString(),
      targetCount: 2,
      namespaces: ["shop"],
      firstTarget: "a.shop.svc",
    });
    expect(await seenByShop([foreign], cause)).toBeUndefined();
  });

  test("shows the findings and routes of the namespace's own pods, and no others", async () => {
    const findings = [
      { kind: "exit", namespace: "shop", pod: "web-0", text: "web-0 exited" },
      { kind: "exit", namespace: "payroll", pod: "db-0", text: "db-0 exited" },
      { kind: "exit", pod: "old-0", text: "old-0 exited" },
      { kind: "rollout", text: "a new version of db was rolled out" },
    ];
    const routes = ["Ingress shop/a → Service shop/a → 1 pod", "Service payroll/db → 1 pod", "Node n1"];
    vi.spyOn(stored, "detailIncident").mockResolvedValue({ routes, findings });
    const incident = await seenByShop(own, { kind: "node", name: "n1", text: "" });
    const shownTo = (tenant) => tenantIncidentDetail(tenant, incident, { causes });
    expect(await shownTo(SHOP)).toMatchObject({ findings: [{ pod: "web-0" }], routes: [routes[0]] });
    expect(await shownTo({ ...SHOP, mayListPods: false })).toMatchObject({ findings: [], routes: [] });
  });
});
