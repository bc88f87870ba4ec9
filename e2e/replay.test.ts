import { appendNodeState } from "@picket/bus/node-history";
import { openBus, runPicket, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { startBus } from "./testing/platform.ts";
import { reportAs } from "./testing/reports.ts";

const HOUR_MS = 3_600_000;
const rules = (type) => `npc:
  enable: true
  dryRun: true
  releaseAfter: 0s
  drain: { after: 0s }
  customConditionToTaint:
    - { enable: true, condition: { type: ${type} }, drain: true }
`;

async function startReplaying() {
  const { nats, start } = await startBus();
  const { bus } = openBus(nats);
  const api = await start("metrics-api");
  const replay = (type, ...flags) =>
    runPicket(["replay", `--config=${writeTemp("rules.yaml", rules(type))}`, `--server=${api.url}`, ...flags]);
  const recorded = async () => {
    const { states } = await (await fetch(`${api.url}/api/v1/node-states?conditions=Disk`)).json();
    return states.map(({ node, gone, conditions }) => `${node} ${gone ? "gone" : conditions.Disk}`);
  };
  return { bus, start, replay, recorded };
}

test("a replay tells what rules would have done, from a record that outlasts the recorder", async () => {
  const { bus, start, replay, recorded } = await startReplaying();
  expect(await replay("Disk")).toMatchObject({ code: 1, stderr: expect.stringContaining("no node has a history yet") });
  const sick = reportAs(bus, "a", { Disk: "False" });
  reportAs(bus, "b", { Disk: "False" });
  const recorder = await start("recorder");
  await expect.poll(async () => (await recorded()).sort()).toEqual(["a False", "b False"]);
  expect((await replay("Disk")).stdout).toMatch(/^Replayed \S+ of 2 nodes.*\nThe rules would have done nothing\.\n$/);

  recorder.kill("SIGTERM");
  await recorder.exited;
  sick.set({ Disk: "True" });
  await start("recorder");
  await expect.poll(async () => (await recorded()).slice(2)).toEqual(["a True"]);
  const { stdout } = await replay("Disk");
  expect(stdout).toMatch(/ a +TaintAdded .*\n.* a +DrainStarted +Cordoning and draining: Disk is True/);
  expect(stdout).toContain("Tainted: a.\nDrained: a.\nPods are not recorded");
  expect((await replay("Typo")).stdout).toContain("No node had these conditions, so their rules were not tried: Typo.");
});

test("a replay begins with each node as it was then, and lists the time in which nothing was recorded", async () => {
  const { bus, start, replay, recorded } = await startReplaying();
  const nowMs = Date.now();
  const at = (hoursAgo) => nowMs - hoursAgo * HOUR_MS;
  await expect.poll(() => bus.connected).toBe(true);
  await appendNodeState(bus, { node: "a", atMs: at(48), digest: 1, trueConditions: ["Disk"] });
  await appendNodeState(bus, { node: "b", atMs: at(48), digest: 2, falseConditions: ["Disk"] });
  await appendNodeState(bus, { atMs: at(2.5), gapSinceMs: at(3) });
  await appendNodeState(bus, { atMs: at(2), gapSinceMs: at(2.5) });
  await start("recorder");
  await expect.poll(recorded).toEqual(["a True", "b False", "a gone", "b gone"]);

  const { from, gaps, steps } = JSON.parse((await replay("Disk", "--since=24h", "--output=json")).stdout);
  expect(steps[0]).toMatchObject({ at: from, node: "a", reason: "TaintAdded" });
  expect(Date.parse(from)).toBeGreaterThan(at(25));
  expect(gaps[0]).toEqual({ start: new Date(at(3)).toISOString(), end: new Date(at(2)).toISOString() });
});

test("a stream of node states that takes no writes is a fault, and does not stop the recorder", async () => {
  const { bus, start, recorded } = await startReplaying();
  const node = reportAs(bus, "a", { Disk: "False" });
  const recorder = await start("recorder");
  await expect.poll(recorded).toEqual(["a False"]);
  await bus.link.jsm.streams.update(bus.stores["node-states"].stream, { sealed: true });
  node.set({ Disk: "True" });
  const messages = () => recorder.lines.map(({ msg }) => msg);
  await expect.poll(messages).toContainEqual(expect.stringContaining("recording the nodes' states failed"));
  expect(messages().filter((message) => message === "recording")).toHaveLength(1);
});
