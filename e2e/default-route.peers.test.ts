import { test } from "vitest";
import { nodeWithNetwork } from "../services/node-agent/src/problems/testing/network.ts";
import { startAgent } from "./testing/agent.ts";

test("the agent remembers across its restart that the node had a default route, and forgets it at a reboot", async () => {
  const node = await nodeWithNetwork();
  node.plug("eth0", "192.0.2.1/24");
  node.ip("route add default via 192.0.2.254");
  const checks = { DefaultRouteProblem: { learnAfter: "0", required: false }, InterfaceProblem: { ignore: ["eth9"] } };
  const start = () => startAgent(node, { checks, args: [`--data-dir=${node.path("data")}`] });
  const first = await start();
  await first.shows("DefaultRouteProblem", { status: "False", message: "the node has a default route" });
  await first.stop();

  node.ip("route delete default");
  const second = await start();
  await second.shows("DefaultRouteProblem", { status: "True", reason: "DefaultRouteIsMissing" });
  await second.stop();

  node.write("proc/sys/kernel/random/boot_id", "boot-2\n");
  await (await start()).shows("DefaultRouteProblem", { status: "False" });
});
