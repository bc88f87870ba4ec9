import { publishEvents } from "@picket/bus/problems";
import { openBus, runPicket, startNats, startPicket, tempDir, writeTemp } from "@picket/testkit";
import { apply, createNamespace, kubectl } from "@picket/testkit/cluster";
import { expect, test } from "vitest";
import { fakeNode, mountInfo } from "../services/node-agent/src/problems/testing/node.ts";
import { problemEvent } from "./testing/reports.ts";
import { NodeLab, rulesFile, startController } from "./testing/tainting.ts";

const NODE = "lab-node";
const READ_ONLY = "ReadonlyFilesystem";

/** A controller, metrics-api and an agent for the real node, which is left with nothing of Picket's. */
async function startPlatform(hostRoot: string, ...controllerArgs: string[]) {
  const lab = await NodeLab.open();
  lab.restoreAfterwards(NODE);
  const nats = await startNats();
  const agentArgs = [`--node-name=${NODE}`, `--host-root=${hostRoot}`, `--data-dir=${tempDir()}`];
  const [api] = await Promise.all([
    startPicket(["metrics-api", `--nats=${nats.url}`]),
    startPicket([
      "node-agent",
      `--nats=${nats.url}`,
      ...agentArgs,
      `--config=${writeTemp("agent.yaml", "interval: 1s")}`,
    ]),
    startController(`--nats=${nats.url}`, ...controllerArgs),
  ]);
  await expect.poll(() => lab.condition(NODE, READ_ONLY)?.status).toBe("False");
  return { lab, nats, problems: async () => (await runPicket(["problems", `--server=${api.url}`])).stdout };
}

function pod(namespace: string, name: string, container: object = {}) {
  const main = { name: "main", image: "localhost/busybox:lab", imagePullPolicy: "Never", command: ["sleep", "600"] };
  const spec = { restartPolicy: "Never", terminationGracePeriodSeconds: 0, containers: [{ ...main, ...container }] };
  return { apiVersion: "v1", kind: "Pod", metadata: { namespace, name }, spec };
}

const fieldOf = (namespace: string, name: string, path: string) =>
  kubectl(["get", "pod", name, "-n", namespace, "--ignore-not-found", `-o=jsonpath={${path}}`]);

test("a kernel line taints the node, the scheduler avoids it, NoExecute evicts, and recovery lifts the taint", async () => {
  const host = fakeNode();
  const remount = (mode: string) => host.write("proc/1/mountinfo", mountInfo(["/dev/sda1", "/", mode]));
  const rules = rulesFile([READ_ONLY]);
  const namespace = await createNamespace();
  await apply(pod(namespace, "running"));
  const { lab, problems } = await startPlatform(host.root, `--config=${rules.path}`);
  await expect.poll(() => fieldOf(namespace, "running", ".status.phase")).toBe("Running");

  remount("ro");
  host.log("EXT4-fs (sda1): Remounting filesystem read-only");
  const writtenMs = performance.now();
  const timeOf = async (isThere: () => boolean) => {
    await expect.poll(isThere, { interval: 5 }).toBe(true);
    return Math.round(performance.now() - writtenMs);
  };
  const [eventMs, conditionMs, taintMs] = await Promise.all([
    timeOf(() => lab.messages(NODE, "FilesystemIsReadOnly").join().includes("Remounting filesystem read-only")),
    timeOf(() => lab.condition(NODE, READ_ONLY)?.status === "True"),
    timeOf(() => lab.taints(NODE).includes(`picket.dev/${READ_ONLY}:NoSchedule`)),
  ]);
  console.log(`from the kernel line: Event ${eventMs} ms, condition ${conditionMs} ms, taint ${taintMs} ms`);
  expect(lab.condition(NODE, "Ready")?.status).toBe("True");
  await expect.poll(problems).toMatch(/lab-node +ReadonlyFilesystem +True +\w+ +tainted picket.dev\S+ +.*Remounting/);

  await apply(pod(namespace, "new"));
  await expect.poll(() => fieldOf(namespace, "new", ".status.conditions[0].message")).toContain("untolerated taint");
  expect(await fieldOf(namespace, "running", ".status.phase")).toBe("Running");

  rules.write([READ_ONLY, `${READ_ONLY}:NoExecute`]);
  await expect.poll(() => fieldOf(namespace, "running", ".metadata.name")).toBe("");
  expect(await fieldOf(namespace, "new", ".spec.nodeName")).toBe("");

  remount("rw");
  await expect.poll(() => lab.taints(NODE)).toEqual([]);
  await expect.poll(() => fieldOf(namespace, "new", ".spec.nodeName")).toBe(NODE);
  await expect
    .poll(() => lab.messages(NODE, "TaintRemoved").filter((text) => text.includes(READ_ONLY)))
    .toHaveLength(2);
});

test("a pod that the kernel really kills for memory is named", async () => {
  const namespace = await createNamespace();
  // The machine's kernel log, which is only read, and the real kubelet's log folders.
  const { lab, nats, problems } = await startPlatform("/");
  const command = ["dd", "if=/dev/zero", "of=/dev/null", "bs=200M", "count=1"];
  await apply(pod(namespace, "greedy", { command, resources: { limits: { memory: "32Mi" } } }));

  const kills = () => lab.messages(NODE, "OOMKilling").filter((message) => message.includes(`${namespace}/greedy`));
  await expect.poll(kills).toEqual([expect.stringMatching(/\bmain\b/)]);
  await expect.poll(problems).toContain(`${namespace}/greedy`);

  // An agent that cannot see those folders knows only the UID.
  const podUid = await fieldOf(namespace, "greedy", ".metadata.uid");
  const { bus } = openBus(nats);
  await expect.poll(() => bus.connected).toBe(true);
  await publishEvents(bus, NODE, [problemEvent(1, { reason: "OOMKilling", message: "killed", podUid })]);
  await expect.poll(kills).toContain(`Pod ${namespace}/greedy, container main: killed`);
});
