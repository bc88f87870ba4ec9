import { connect } from "node:net";
import { startChild } from "@picket/programs";
import { cleanUp, freePort } from "@picket/testkit";
import { fakeNode } from "../../services/node-agent/src/problems/testing/node.ts";
import { startAgent } from "./agent.ts";

export const VERDICT = { timeout: 90_000, interval: 250 };

/** Agents that test each other on loopback. `zones` gives each node's zone by its name. */
export async function startMeshAgents(nats, zones) {
  const port = await freePort();
  const start = async ([name, zone], index) => {
    const address = `127.0.19.${index + 1}`;
    const mesh = ["--mesh", `--mesh-address=${address}`, `--mesh-port=${port}`, `--zone=${zone}`];
    const agent = await startAgent(fakeNode(), {
      args: [`--nats=${nats.url}`, `--node-name=${name}`, ...mesh],
      settings: { interval: "30s" },
    });
    return [name, { ...agent, dropPackets: () => dropConnections(address, port) }];
  };
  return Object.fromEntries(await Promise.all(Object.entries(zones).map(start)));
}

/**
 * Has the kernel drop what is sent to a TCP port, until the function that it resolves with is called. It does so for a
 * listener whose queue is full, which needs no root, as a packet filter would.
 */
async function dropConnections(host, port) {
  const script = `net.createServer().listen(${JSON.stringify({ host, port, backlog: 1 })}, () => {
    fs.writeSync(1, "listening\\n");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  })`;
  const listener = await new Promise((resolve) => {
    const child = startChild([process.execPath, "-e", script], () => resolve(child));
  });
  const fillers = [1, 2].map(() => connect(port, host).on("error", () => {}));
  const mend = async () => {
    for (const socket of fillers) socket.destroy();
    await listener.stop();
  };
  cleanUp(mend);
  return mend;
}

export async function readMesh(url) {
  return (await fetch(`${url}/api/v1/mesh`)).json();
}

/** Each verdict as "KIND NAME". It is undefined while metrics-api cannot say. */
export async function verdictsAt(url) {
  return (await readMesh(url)).verdicts?.map(({ kind, name }) => `${kind} ${name}`);
}

/** How many links between hosts are tested and not down. */
export async function hostLinksUp(url) {
  return (await readMesh(url)).zonePairs?.reduce((sum, { host }) => sum + host.links - host.down, 0);
}
