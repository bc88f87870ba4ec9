import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readEvents, readSnapshots } from "@picket/bus/problems";
import {
  background,
  openBus,
  runPicket,
  scrape,
  select,
  startNats,
  startPicket,
  tempDir,
  writeTemp,
} from "@picket/testkit";
import { expect, test } from "vitest";
import { fakeNode, killed, mountInfo, oomKill, POD_UID } from "../services/node-agent/src/problems/testing/node.ts";
import { startAgent } from "./testing/agent.ts";

const DEADLOCK = "INFO: task dockerd:77 blocked for more than 120 seconds.";

function listen(nats) {
  const { bus } = openBus(nats);
  const heard = {
    events: [],
    snapshot: undefined,
    of: (reason) => heard.events.filter((each) => each.reason === reason),
  };
  background((signal) => readEvents(bus, { onEvents: (events) => heard.events.push(...events) }, signal));
  background((signal) => readSnapshots(bus, { onSnapshot: (snapshot) => Object.assign(heard, { snapshot }) }, signal));
  return heard;
}

const statusIn = (snapshot, type) => snapshot?.conditions.find((each) => each.type === type)?.status;

test("a healthy node has every condition False, every gauge 0, no event and no warning", async () => {
  const agent = await startAgent(fakeNode());
  await agent.ready();
  await expect
    .poll(async () => new Set((await agent.conditions()).map(({ status }) => status)))
    .toEqual(new Set(["False"]));
  expect((await agent.conditions()).map(({ type }) => type).sort()).toEqual(
    `CNIProblem CRIProblem CperHardwareErrorFatal DefaultRouteProblem DiskProblem DiskReadonly DiskSlow FDProblem
    ForkProblem FrequentContainerdRestart FrequentDockerRestart FrequentKubeletRestart FrequentUnregisterNetDevice
    InterfaceProblem KUBELETProblem KUBEPROXYProblem KernelDeadlock MemoryProblem NTPProblem NvidiaXidError
    PIDProblem PodStuckTerminating ProcessD ProcessZ ReadonlyFilesystem ResolvConfFileProblem XfsShutdown`.split(/\s+/),
  );
  expect(Object.keys(await agent.condition("CNIProblem"))).toEqual([
    "type",
    "status",
    "transition",
    "reason",
    "message",
  ]);
  const samples = await scrape(`${agent.url}/metrics`);
  const reasons = select(samples, "problem_gauge", { type: "CNIProblem" }).map(({ labels }) => labels.reason);
  expect(reasons).toEqual(["CNIIsUp", "CNIIsDown"]);
  expect(samples.filter(({ name, value }) => name.startsWith("problem_") && value !== 0)).toEqual([]);
  expect(agent.events()).toEqual([]);
  expect(agent.lines.filter(({ level, source }) => level === "warn" && source)).toEqual([]);
});

test("kernel lines reach the bus as a condition and as an event that names the pod", async () => {
  const node = fakeNode();
  const nats = await startNats();
  const heard = listen(nats);
  const agent = await startAgent(node, { args: [`--nats=${nats.url}`, `--data-dir=${tempDir()}`] });
  await expect.poll(() => statusIn(heard.snapshot, "KernelDeadlock")).toBe("False");

  const startedMs = performance.now();
  node.log(...oomKill(41), DEADLOCK);
  const arrived = () => statusIn(heard.snapshot, "KernelDeadlock") === "True" && heard.events.length === 3;
  await expect.poll(arrived, { interval: 5 }).toBe(true);
  console.log(`from a kernel line to the bus: ${Math.round(performance.now() - startedMs)} ms`);
  expect(heard.events).toMatchObject([
    { node: "n1.lab", bootId: "boot-1", reason: "OOMKilling", namespace: "shop", pod: "web-0", podUid: POD_UID },
    { reason: "TaskHung", message: DEADLOCK, warning: true, source: "kernel-monitor" },
    { reason: "DockerHung", condition: "KernelDeadlock", warning: true },
  ]);
  expect(heard.events[0].message).toMatch(/Killed process 41 .*; pod shop\/web-0, container app$/);
  expect(await agent.metric("problem_gauge", { type: "KernelDeadlock", reason: "DockerHung" })).toBe(1);
});

test("a filesystem that is remounted read-only is a problem until the mount table shows it rw", async () => {
  const node = fakeNode();
  const agent = await startAgent(node);
  node.write("proc/1/mountinfo", mountInfo(["/dev/sda1", "/", "ro"]));
  node.log("EXT4-fs (sda1): Remounting filesystem read-only");
  await agent.shows("ReadonlyFilesystem", { status: "True", reason: "FilesystemIsReadOnly" });
  await agent.shows("DiskReadonly", { status: "True", message: "/ (/dev/sda1) is mounted read-only" });
  node.write("proc/1/mountinfo", mountInfo(["/dev/sda1", "/", "rw"]));
  await agent.shows("ReadonlyFilesystem", { status: "False" });
  await agent.shows("DiskReadonly", { status: "False" });
  await expect.poll(() => agent.events("FilesystemIsNotReadOnly")).toHaveLength(1);
});

test("a condition survives SIGKILL, old events are not repeated, and a reboot clears it", async () => {
  const node = fakeNode();
  const nats = await startNats();
  const heard = listen(nats);
  const start = () => startAgent(node, { args: [`--nats=${nats.url}`, `--data-dir=${node.path("data")}`] });
  node.logAt(1, [`Out of memory: ${killed(1)}`]);
  node.log(DEADLOCK);
  const first = await start();
  await expect.poll(() => heard.of("DockerHung")).toHaveLength(1);
  await expect.poll(() => readFileSync(node.path("data/problems.json"), "utf8")).toContain("DockerHung");
  const before = await first.condition("KernelDeadlock");
  first.kill("SIGKILL");
  await first.exited;

  node.log(killed(2));
  const second = await start();
  expect(await second.condition("KernelDeadlock")).toEqual(before);
  await expect.poll(() => heard.events.map(({ reason }) => reason)).toEqual(["TaskHung", "DockerHung", "OOMKilling"]);
  expect(heard.events[2].message).toBe(killed(2));
  expect(await second.stop()).toBe(0);

  node.write("proc/sys/kernel/random/boot_id", "boot-2\n");
  await (await start()).shows("KernelDeadlock", { status: "False" });
});

test("a fatal Xid holds until the node reboots, and a line from user space cannot forge one", async () => {
  const node = fakeNode();
  const start = () => startAgent(node, { args: [`--data-dir=${node.path("data")}`] });
  const xid = (gpu, code) => `NVRM: Xid (PCI:0000:${gpu}:00): ${code}, pid='<unknown>', name=<unknown>, Ch 00000008`;
  const first = await start();
  // This is how the kernel shows what a program wrote to /dev/kmsg with the level 3.
  node.append("dev/kmsg", `11,0,3600000000,-;${xid("01", 79)}\n`);
  node.log(xid("02", 31));
  await expect.poll(() => first.events().map(({ message }) => message)).toEqual([expect.stringContaining("Xid 31")]);
  await first.shows("NvidiaXidError", { status: "False" });

  node.log(xid("03", 48));
  const fatal = { status: "True", message: expect.stringMatching(/^GPU 0000:03:00 reported Xid 48: /) };
  await first.shows("NvidiaXidError", fatal);
  await first.stop();
  const second = await start();
  await second.ready();
  await second.shows("NvidiaXidError", fatal);
  await second.stop();

  node.write("proc/sys/kernel/random/boot_id", "boot-2\n");
  node.write("dev/kmsg", "");
  await (await start()).shows("NvidiaXidError", { status: "False" });
});

test("events made while the bus is away are delivered once, across a restart, and lost files hide no new one", async () => {
  const node = fakeNode();
  const nats = await startNats({ stopped: true });
  const start = () => startAgent(node, { args: [`--nats=${nats.url}`, `--data-dir=${node.path("data")}`] });
  const first = await start();
  node.log(killed(1), killed(2));
  await first.counts("OOMKilling", 2);
  expect(await first.metric("picket_problem_events_spooled")).toBe(2);
  await first.stop();

  const second = await start();
  await nats.start();
  const heard = listen(nats);
  await expect.poll(() => heard.events).toHaveLength(2);
  await second.stop();
  node.remove("data");
  node.write("dev/kmsg", "");
  node.log(killed(3));
  await start();
  await expect.poll(() => heard.events.map(({ message }) => message)).toEqual([1, 2, 3].map((pid) => killed(pid)));
});

test("a storm is folded into counts that add up, and other problems still come through", async () => {
  const node = fakeNode();
  const nats = await startNats();
  const heard = listen(nats);
  const agent = await startAgent(node, { args: [`--nats=${nats.url}`] });
  node.log(...Array.from({ length: 20_000 }, (_, n) => `I/O error, dev sda, sector ${n} op 0x0:(READ)`), killed(9));
  await expect.poll(() => heard.of("OOMKilling")).toHaveLength(1);
  expect(await agent.count("IOError")).toBe(20_000);
  await agent.stop();
  await expect.poll(() => heard.of("IOError").reduce((sum, { count }) => sum + count, 0)).toBe(20_000);
  expect(heard.of("IOError").length).toBeLessThan(15);
});

test("a source that cannot be read is Unknown and shows in /readyz and the metrics, until it can be", async () => {
  const node = fakeNode({ "proc/meminfo": "nonsense\n" });
  node.remove("dev/kmsg");
  mkdirSync(node.path("dev/kmsg"));
  const agent = await startAgent(node);
  await agent.shows("KernelDeadlock", { status: "Unknown", reason: "CannotCheck" });
  await agent.shows("MemoryProblem", { status: "Unknown" });
  await agent.shows("PIDProblem", { status: "False" });
  expect(await agent.readiness()).toMatch(/cannot read \/dev\/kmsg: EISDIR/);
  expect(await agent.metric("picket_problem_source_up", { source: "/dev/kmsg" })).toBe(0);

  node.remove("dev/kmsg");
  node.write("dev/kmsg", "");
  node.write("proc/meminfo", "MemTotal: 100 kB\nMemAvailable: 50 kB\n");
  await agent.ready();
  await agent.shows("KernelDeadlock", { status: "False" });
});

test("on a host that is not Linux the agent is ready and quiet, and calls nothing healthy that it cannot see", async () => {
  const agent = await startPicket(["node-agent", `--host-root=${tempDir({ "dev/null": "" })}`]);
  await agent.ready();
  const conditions = await (await fetch(`${agent.url}/conditions`)).json();
  const blind = `KernelDeadlock PIDProblem ProcessD DiskReadonly ResolvConfFileProblem
    DefaultRouteProblem DiskSlow ForkProblem InterfaceProblem PodStuckTerminating`;
  for (const type of blind.split(/\s+/)) {
    expect(conditions).toContainEqual(expect.objectContaining({ type, status: "Unknown" }));
  }
  expect(agent.lines.filter(({ source }) => source)).toEqual([]);
});

test("a damaged state file is set aside, and a data folder that cannot be written stops nothing", async () => {
  const node = fakeNode({ "data/problems.json": '{"version":1,"sha256":"0","state":{}}' });
  const agent = await startAgent(node, { args: [`--data-dir=${node.path("data")}`] });
  await agent.ready();
  expect(readFileSync(node.path("data/problems.json.unreadable"), "utf8")).toContain('"sha256":"0"');
  await agent.stop();

  rmSync(node.path("data"), { recursive: true });
  writeFileSync(node.path("data"), "");
  const next = await startAgent(node, { args: [`--data-dir=${join(node.path("data"), "below")}`] });
  node.log(DEADLOCK);
  await next.shows("KernelDeadlock", { status: "True" });
  await expect.poll(() => next.metric("picket_problem_state_failing")).toBe(1);
});

test("a check can be switched off, and a condition can clear with time", async () => {
  const node = fakeNode();
  const agent = await startAgent(node, {
    checks: { TaskHung: false, ProcessZ: false, KernelDeadlock: { clearAfter: "1s" } },
  });
  await agent.ready();
  node.log(DEADLOCK);
  await expect.poll(() => agent.events().map(({ reason }) => reason)).toEqual(["DockerHung", "KernelHasNoDeadlock"]);
  expect(await agent.condition("ProcessZ")).toBeUndefined();
});

test("a mistake in the settings or the host root is wrong usage", async () => {
  const config = writeTemp("agent.yaml", "checks:\n  PidProblem: false\n");
  expect(await runPicket(["node-agent", `--host-root=${tempDir()}`, `--config=${config}`])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('agent.yaml:2: checks.PidProblem: unknown field; did you mean "PIDProblem"?'),
  });
  expect(await runPicket(["node-agent", `--host-root=${config}`])).toMatchObject({ code: 2 });
});

test("a pipe is read like the device, and one in place of a file hangs nothing", async () => {
  const node = fakeNode();
  for (const path of ["dev/kmsg", "proc/sys/fs/file-nr", "etc/resolv.conf"]) {
    node.remove(path);
    execFileSync("mkfifo", [node.path(path)]);
  }
  const agent = await startAgent(node);
  await agent.shows("KernelDeadlock", { status: "False" });
  node.log(DEADLOCK);
  await agent.shows("KernelDeadlock", { status: "True" });
  await agent.shows("FDProblem", { status: "Unknown", reason: "CannotCheck" });
  await agent.shows("ResolvConfFileProblem", { status: "Unknown", reason: "CannotCheck" });
  expect(await agent.stop()).toBe(0);
});
