import { expect, test } from "vitest";
import { Host } from "../../host/host.ts";
import { lookOf } from "../testing/look.ts";
import { CGROUP, fakeNode, processStat } from "../testing/node.ts";
import { forkProblem } from "./forks.ts";

const SERVICE = "/system.slice/containerd.service";

function watch(cgroupLine, folder) {
  const write = (file, text) => node.write(`sys/fs/cgroup${folder}/${file}`, text);
  const node = fakeNode({ "proc/7/stat": processStat(7, "containerd", "S"), "proc/7/cgroup": `${cgroupLine}\n` });
  write("pids.events", "max 0\n");
  write("pids.max", "100\n");
  write("pids.current", "90\n");
  return { node, write, look: lookOf(forkProblem, new Host(node.root)) };
}

test.each([
  [`0::${SERVICE}`, SERVICE],
  [`8:pids:${SERVICE}\n0::/`, `/pids${SERVICE}`],
])("refusals are a problem while they go on, or the cgroup stays full: %j", async (line, folder) => {
  const { write, look } = watch(line, folder);
  expect(await look()).toEqual({ status: "False" });
  write("pids.events", "max 4\n");
  const message = `4 forks were refused in /sys/fs/cgroup${folder}, which has 90 of 100 tasks`;
  expect(await look()).toEqual({ status: "True", reason: "ForksAreRefused", message });
  write("pids.current", "100\n");
  expect(await look()).toMatchObject({ status: "True" });
  write("pids.max", "max\n");
  expect(await look()).toEqual({ status: "False" });
});

test("refusals from before the agent's start are not held against the node", async () => {
  const { write, look } = watch(`0::${SERVICE}`, SERVICE);
  write("pids.events", "max 4\n");
  expect(await look()).toMatchObject({ reason: "NotYetConfirmed" });
  expect(await look()).toEqual({ status: "False" });
});

test("a limit below the runtime's cgroup does not count, and one above it does", async () => {
  const { node, write, look } = watch(`0::${SERVICE}`, SERVICE);
  write("pids.events.local", "max 0\n");
  await look();
  write("pids.events", "max 4\n");
  expect(await look()).toEqual({ status: "False" });
  node.write("sys/fs/cgroup/system.slice/pids.events.local", "max 1\n");
  expect(await look()).toMatchObject({ status: "True" });
});

test("a pod that runs a runtime of its own, and reaches its own limit, is not the node's fault", async () => {
  const { write, look } = watch(`0::${CGROUP}`, CGROUP);
  await look();
  write("pids.events", "max 4\n");
  expect(await look()).toMatchObject({ status: "False" });
});

test.each(["/../containerd.service", "/elsewhere"])("the cgroup %s is out of sight, so it is Unknown", async (path) => {
  expect(await watch(`0::${path}`, SERVICE).look()).toMatchObject({ status: "Unknown", reason: "CannotCheck" });
});
