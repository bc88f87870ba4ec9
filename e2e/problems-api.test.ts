import { writeDecisions } from "@picket/bus/decisions";
import { publishEvents } from "@picket/bus/problems";
import { Wakeup } from "@picket/service/tasks";
import {
  background,
  openBus,
  runPicket,
  scrape,
  select,
  startNats,
  startPicket,
  valueIn,
  writeTemp,
} from "@picket/testkit";
import { expect, test } from "vitest";
import { problemEvent, reportAs } from "./testing/reports.ts";

test("problems reach the metrics, the API and the command, with what was done about them", async () => {
  const nats = await startNats();
  const { bus } = openBus(nats, "eu.1");
  const api = await startPicket(["metrics-api", `--nats=${nats.url}`, "--cluster=eu.1"]);
  const problems = async (...args: string[]) => (await runPicket(["problems", `--server=${api.url}`, ...args])).stdout;
  const view = async () => (await fetch(`${api.url}/api/v1/problems`)).json();
  await api.ready();
  expect(await problems()).toBe("No node agent is reporting.\nNo controller is reporting.\n");

  reportAs(bus, "well", { Disk: "False" });
  reportAs(bus, "sick.a", { Disk: "True", Clock: "Unknown", Memory: "False" }, "95% \u001b[2Jfull\nagain");
  await expect.poll(async () => (await view()).agents).toEqual({ reporting: 2, notReporting: 0 });
  await publishEvents(bus, "sick.a", [problemEvent(1, { count: 3, timeMs: Number.NaN })]);
  for (const path of ["/metrics/problems", "/metrics"]) {
    const samples = await scrape(api.url + path);
    expect(
      select(samples, "problem_gauge")
        .filter(({ value }) => value > 0)
        .map(({ labels }) => labels),
    ).toEqual([{ cluster: "eu.1", node: "sick.a", type: "Disk", reason: "DiskIsTrue" }]);
    expect(valueIn(samples, "problem_counter", { node: "well" })).toBe(0);
    expect(valueIn(samples, "picket_problem_unknown", { node: "sick.a", type: "Clock" })).toBe(1);
  }

  const controller = { mode: "active", maxTaintedNodes: 1, taintedNodes: 1, error: "", conditionTypes: ["Disk"] };
  const taint = {
    ...{ key: "picket.dev/Disk", effect: "NoSchedule", present: false, state: "waiting", detail: "waits" },
    ...{ conditionType: "Disk", conditionStatus: "True", conditionReason: "", conditionMessage: "by another" },
    conditionSinceMs: Date.now() - 3 * 3_600_000 - 1000,
  };
  const nodes = [
    { node: "sick.a", taints: [taint], foreignConditions: ["Memory"] },
    {
      node: "no-agent",
      taints: [{ ...taint, present: true, state: "tainted", detail: "tainted" }],
      foreignConditions: [],
    },
  ];
  const leader = background((signal) => writeDecisions(bus, () => ({ controller, nodes }), new Wakeup(), signal));
  await expect
    .poll(view)
    .toMatchObject({ controller: { reporting: true }, problems: [{}, {}, { action: "waits" }], events: [{}] });
  const table = (await problems())
    .replace(/\b\d+s\b/, "1s")
    .replaceAll("11m", "10m")
    .replace(/ {3,}/g, " | ");
  expect(table).toBe(`NODE | CONDITION | STATUS | SINCE | ACTION | EVIDENCE
no-agent | Disk | True | 3h | tainted | by another
sick.a | Clock | Unknown | 10m | none: no rule names this condition | ClockIsUnknown: 95% \\u001b[2Jfull again
sick.a | Disk | True | 10m | waits | DiskIsTrue: 95% \\u001b[2Jfull again

NODE | WARNING | AGE | COUNT | MESSAGE
sick.a | TaskHung | 1s | 3 | hung

Agents reporting: 2 of 2.
Tainted nodes: 1 of at most 1.
Another detector maintains Memory on sick.a; the ConditionNotOwned Event says how to hand over.
`);
  expect(JSON.parse(await problems("--node=sick.a", "-o", "json")).problems[1].taints).toEqual([
    { key: "picket.dev/Disk", effect: "NoSchedule", present: false, state: "waiting" },
  ]);
  expect(await problems("--node=well")).toMatch(/^No node has a problem\. Agents reporting: 1 of 1\./);

  await leader.stop();
  background((signal) => writeDecisions(bus, () => ({ controller, nodes: nodes.slice(0, 1) }), new Wakeup(), signal));
  await expect.poll(view).toMatchObject({ problems: [{ node: "sick.a" }, { node: "sick.a" }] });
});

test("the command folds repeated events, and says what a drain waits for", async () => {
  const nats = await startNats();
  const { bus } = openBus(nats);
  const api = await startPicket(["metrics-api", `--nats=${nats.url}`]);
  await api.ready();
  reportAs(bus, "sick", { Disk: "True" });
  const kills = ["web", "db", "web"].map((pod, index) =>
    problemEvent(index + 1, { reason: "OOMKilling", namespace: "shop", pod, count: index + 1, message: `#${index}` }),
  );
  await publishEvents(bus, "sick", kills);
  const drains = { cordonedNodes: 1, breaker: "", error: "" };
  const controller = {
    mode: "active",
    maxTaintedNodes: 1,
    taintedNodes: 0,
    error: "",
    conditionTypes: ["Disk"],
    drains,
  };
  const condition = { conditionType: "Disk", conditionStatus: "True", conditionSinceMs: Date.now() };
  const drain = { state: "blocked", detail: "the drain is blocked by shop/db", cordoned: true, ...condition };
  const nodes = [{ node: "sick", taints: [], foreignConditions: [], drain }];
  background((signal) => writeDecisions(bus, () => ({ controller, nodes }), new Wakeup(), signal));

  const problems = async () => (await runPicket(["problems", `--server=${api.url}`])).stdout;
  await expect.poll(problems).toMatch(/sick +Disk +True .*the drain is blocked by shop\/db.*OOMKilling.*Cordoned: 1/s);
  const counts = [...(await problems()).matchAll(/OOMKilling +\S+ +(\d+) .*(#\d)/g)].map((row) => row.slice(1));
  expect(counts.sort()).toEqual([
    ["2", "#1"],
    ["4", "#2"],
  ]);
});

test("without NATS the command fails instead of saying that nothing is wrong", async () => {
  const api = await startPicket(["metrics-api", `--nats=${(await startNats({ stopped: true })).url}`]);
  expect(await runPicket(["problems", `--server=${api.url}`])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("503: the node problems have not been read yet"),
  });
});

test("the controller refuses to start without a cluster, or with bad rules", async () => {
  expect(await runPicket(["controller"])).toMatchObject({ code: 2, stderr: expect.stringContaining("--kubeconfig") });
  const kubeconfig = writeTemp(
    "kubeconfig",
    "{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: 'https://127.0.0.1:1'}}]}",
  );
  const rules = writeTemp("rules.yaml", "npc:\n  maxTaintedNode: 0\n");
  expect(await runPicket(["controller", `--kubeconfig=${kubeconfig}`, `--config=${rules}`])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("rules.yaml:2: npc.maxTaintedNode: must be"),
  });
});
