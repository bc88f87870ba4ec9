// What the mesh costs an agent and metrics-api, and whether random loss gets a node blamed.
import { createServer } from "node:net";
import { setTimeout as elapse } from "node:timers/promises";
import { publishMeshPlan, publishMeshReport, readMeshReports } from "@picket/bus/mesh";
import { LINK_STATES } from "@picket/mesh/link";
import { planMesh } from "@picket/mesh/plan";
import { randomOf, SERVERS } from "@picket/mesh/testing/simulation";
import { picket as mesh } from "@picket/proto/mesh";
import { picket as problems } from "@picket/proto/problems";
import { every } from "@picket/service/tasks";
import { background, cleanUp, openBus, startNats, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { fakeNode } from "../services/node-agent/src/problems/testing/node.ts";
import { startAsInImage } from "./harness/as-in-image.ts";
import { report } from "./harness/figures.ts";
import { simulateLoss } from "./harness/lossy-mesh.ts";
import { times } from "./harness/probing.ts";
import { cpuMs, quantile, residentMb } from "./harness/usage.ts";

const WINDOW_MS = 120_000;
const HOUR_MS = 3_600_000;

const membersOf = (count) =>
  times(count, (index) => {
    const host = `${1 + (index >> 7)}.${1 + (index & 127)}`;
    return {
      name: `node-${index}`,
      zone: `zone-${index % 3}`,
      address: `127.1.${host}`,
      podAddress: `127.2.${host}`,
      port: 19903,
    };
  });

async function connectedBus() {
  const nats = await startNats();
  const { bus } = openBus(nats);
  await expect.poll(() => bus.connected).toBe(true);
  return { nats, bus };
}

async function millicoresOf(processes) {
  const before = processes.map(({ pid }) => cpuMs(pid));
  await elapse(WINDOW_MS);
  return processes.map(({ pid }, at) => ((cpuMs(pid) - before[at]) * 1000) / WINDOW_MS);
}

test("an agent's share at 10 and at 5,000 nodes", async () => {
  const { nats, bus } = await connectedBus();
  const apiServer = createServer((socket) => socket.on("error", () => {}).resume()).listen(6443, "127.0.0.1");
  cleanUp(() => apiServer.close());
  const service = { address: "127.0.0.1", port: 6443 };
  const servers = { service, apiServers: times(2, (index) => ({ name: `api-${index}`, ...service })), nameServers: [] };
  const linksUp = new Map();
  const count = ({ states }, node) => linksUp.set(node, states.filter((state) => LINK_STATES[state] === "up").length);
  background((signal) => readMeshReports(bus, count, signal));

  // Three of each, side by side, since two like processes differ by several megabytes.
  const sizes = [0, 10, 5000].flatMap((size) => [size, size, size]);
  const agents = [];
  for (const [index, size] of sizes.entries()) {
    const name = `node-${index}`;
    const flags = [
      `--nats=${nats.url}`,
      `--node-name=${name}`,
      `--host-root=${fakeNode().root}`,
      `--data-dir=${tempDir()}`,
    ];
    agents.push(await startAsInImage(["node-agent", ...flags, ...(size ? ["--mesh"] : [])]));
    if (size === 0) continue;
    await expect.poll(() => linksUp.has(name)).toBe(true);
    publishMeshPlan(bus, name, { version: "1", targets: planMesh(membersOf(size), servers).get(name) });
  }
  await elapse(WINDOW_MS);
  const millicores = await millicoresOf(agents);
  const median = (values, size) =>
    quantile(
      values.filter((_, at) => sizes[at] === size),
      0.5,
    );
  const megabytes = agents.map(({ pid }) => residentMb(pid));
  for (const size of [10, 5000]) {
    report(`what the mesh adds to an agent among ${size} nodes`, {
      links: linksUp.get(`node-${sizes.indexOf(size)}`),
      millicores: median(millicores, size) - median(millicores, 0),
      "resident, MB": median(megabytes, size) - median(megabytes, 0),
    });
  }
  expect([...linksUp.values()]).toEqual([29, 29, 29, 31, 31, 31]);
});

test.for([500, 5000])("metrics-api with a mesh of %i nodes", async (count) => {
  const members = membersOf(count);
  const start = async (hasMesh) => {
    const { nats, bus } = await connectedBus();
    const api = await startAsInImage(["metrics-api", `--nats=${nats.url}`]);
    await api.ready();
    const plans = new Map();
    bus.link.nc.subscribe(bus.names.subjects("mesh-plans"), {
      callback: (_, { subject, data }) => plans.set(subject.split(".").at(-1), mesh.v1.MeshPlan.decode(data)),
    });
    const fleet = { api, plans, deadAddress: "", sendReport };
    function sendReport(name) {
      const { version: planVersion = "", targets = [] } = plans.get(name) ?? {};
      const stateOf = ({ address }) => LINK_STATES.indexOf(address === fleet.deadAddress ? "down" : "up");
      publishMeshReport(bus, name, {
        planVersion,
        states: Uint8Array.from(targets, stateOf),
        roundTripsMs: targets.map(() => 0.4),
      });
    }
    let step = 0;
    const sendSome = () => {
      const due = step++ % 100;
      for (const { name: node, address, port, zone } of members.filter((_, index) => index % 100 === due)) {
        const snapshot = problems.v1.ProblemSnapshot.encode({
          node,
          mesh: hasMesh ? { address, port, zone } : undefined,
        });
        bus.link.nc.publish(bus.names.subject("conditions", node), snapshot.finish());
        if (hasMesh) sendReport(node);
      }
    };
    background((signal) => every(100, signal, sendSome));
    return fleet;
  };
  const plain = await start(false);
  const meshed = await start(true);
  const read = async () => (await fetch(`${meshed.api.url}/api/v1/mesh`)).json();
  await expect.poll(async () => (await read()).reporting, { timeout: 120_000, interval: 2000 }).toBe(count);
  await elapse(30_000);
  const [without, withMesh] = await millicoresOf([plain.api, meshed.api]);

  meshed.deadAddress = members[7].address;
  const downAtMs = performance.now();
  for (const [name, { targets }] of meshed.plans) {
    if (targets.some(({ address }) => address === meshed.deadAddress)) meshed.sendReport(name);
  }
  await expect.poll(async () => (await read()).verdicts, { interval: 250 }).toMatchObject([{ name: "node-7" }]);
  report(`what a mesh of ${count} nodes adds to metrics-api`, {
    millicores: withMesh - without,
    "resident, MB": residentMb(meshed.api.pid) - residentMb(plain.api.pid),
    "from the reports to the verdict, s": (performance.now() - downAtMs) / 1000,
  });
});

test.for([
  [0.01, 168],
  [0.03, 1],
])("5,000 sound nodes that lose %f of all packets, for %i hours", ([lostShare, hours]) => {
  const loss = { lostShare, durationMs: hours * HOUR_MS, random: randomOf(1) };
  const { blamed, ...counts } = simulateLoss(membersOf(5000), SERVERS, loss);
  report(`${hours} hours at ${lostShare * 100}% loss`, { ...counts, blamed: blamed.size });
  expect([...blamed]).toEqual([]);
});

test("the same simulation does blame nodes that lose a fifth of all packets", () => {
  const loss = { lostShare: 0.2, durationMs: HOUR_MS, random: randomOf(1) };
  expect(simulateLoss(membersOf(10), SERVERS, loss).blamed.size).toBeGreaterThan(0);
});
