import { runPicket, select, startPicket, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { hostLinksUp, readMesh, startMeshAgents, VERDICT, verdictsAt } from "./testing/mesh.ts";
import { startBus } from "./testing/platform.ts";

// e2e/deploy/mesh.many-nodes.test.ts makes every kind of fault, in a cluster.

test("agents go on testing while the bus is away, and their peers name the node that does not answer", async () => {
  const { nats, start } = await startBus();
  const api = await start("metrics-api");
  const picket = async (command) => (await runPicket([command, "--server", api.url])).stdout;
  await expect.poll(() => picket("mesh")).toMatch(/^No node takes part in the mesh/);

  const agents = await startMeshAgents(nats, { a1: "east", a2: "east", b1: "west", b2: "west" });
  await expect.poll(() => hostLinksUp(api.url), VERDICT).toBe(12);
  expect(await picket("mesh")).toMatch(
    /^FROM ZONE +TO ZONE +HOSTS +PODS +ROUND TRIP\neast +east +2 up +- +[\d.]+ ms\neast +west +4 up.*nothing broken\. Nodes reporting: 4 of 4\.\n$/s,
  );

  // The kernel of a frozen agent still answers.
  agents.a2.kill("SIGSTOP");
  await nats.stop();
  const mend = await agents.b1.dropPackets();
  const saysDown = ({ lines }) => lines.some(({ msg, path }) => msg === "a link is down" && path === "host");
  await expect.poll(() => [agents.a1, agents.b2].every(saysDown), VERDICT).toBe(true);
  await nats.start();
  await expect.poll(() => verdictsAt(api.url), VERDICT).toEqual(["node b1"]);

  // The frozen agent counts as an observer until its last report is overdue.
  await expect
    .poll(() => picket("mesh"), VERDICT)
    .toMatch(/\nnode +node b1 +\S+ +HostNetworkProblem +Unreachable: 2 of 2 observers .*\(a1, b2\)\n/);
  expect(await picket("problems")).toMatch(/\nb1 +HostNetworkProblem +True /);
  const series = await api.scrape();
  expect(select(series, "picket_mesh_verdict")).toMatchObject([{ labels: { kind: "node", node: "b1" }, value: 1 }]);
  expect(select(series, "picket_mesh_node_links_down", { node: "b1" })).toMatchObject([{ value: 2 }]);
  expect(select(series, "picket_mesh_zone_links_down", { from_zone: "east", to_zone: "west" })).toMatchObject([
    { value: 1 },
  ]);

  agents.a2.kill("SIGCONT");
  await mend();
  await expect.poll(() => verdictsAt(api.url), VERDICT).toEqual([]);
  const blamed = api.lines.filter(({ msg }) => msg === "the mesh has a verdict").map(({ subject }) => subject);
  expect(blamed).toEqual(["b1"]);

  await agents.b2.stop();
  await expect.poll(async () => (await readMesh(api.url)).nodes).toBe(3);
}, 180_000);

test("--mesh needs the bus and an address, and finds the address by itself", async () => {
  const common = ["node-agent", "--mesh", `--host-root=${tempDir()}`];
  expect(await runPicket(common)).toMatchObject({ code: 2, stderr: expect.stringContaining("--mesh needs --nats") });
  expect((await runPicket([...common, "--mesh-address=node-7"])).stderr).toContain("Use an IP address of this machine");

  const { nats, start } = await startBus();
  const api = await start("metrics-api");
  await startPicket([...common, `--nats=${nats.url}`]);
  await expect.poll(() => readMesh(api.url)).toMatchObject({ nodes: 1, reporting: 1, verdicts: [] });
});
