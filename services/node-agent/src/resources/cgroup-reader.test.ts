import { describe, expect, test, vi } from "vitest";
import { REVIEW_EVERY_MS } from "./cgroup-reader.ts";
import { fakeHost, MI } from "./testing/host.ts";
import { measuring, openFilesOf } from "./testing/sweeps.ts";

describe.for(["hybrid", "v2"])("on the kernel's cgroup %s", (version) => {
  /** A pod that has been idle for some sweeps. */
  async function settledPod(numbers = {}) {
    const host = fakeHost(version);
    host.write("proc/vmstat", "oom_kill 0\n");
    const pod = host.pod("shop", "web", { app: numbers });
    const { sweep } = measuring(host, { asKernel: true });
    const read = async () => (await sweep()).cgroups[pod.app.path].reading;
    for (let count = 0; count < 4; count++) await read();
    return { host, pod, read };
  }

  test("a container that runs again has every counter in the next sweep", async () => {
    const { host, pod, read } = await settledPod({ quotaUs: 25_000 });
    host.cgroup(pod.app.path, { quotaUs: 25_000, cpuUs: 2_000_000, throttled: 3, inactive: MI, tasks: 7 });
    expect(await read()).toMatchObject({
      cpu: { usageSeconds: 2, throttledPeriods: 3 },
      memory: { workingSetBytes: 9 * MI },
      tasks: 7,
    });
  });

  test("memory that is reclaimed from an idle container shows at once", async () => {
    const { host, pod, read } = await settledPod();
    host.cgroup(pod.app.path, { usage: 8 * MI, inactive: 0 });
    expect((await read()).memory).toMatchObject({ usageBytes: 8 * MI, workingSetBytes: 8 * MI });
  });

  test("pressure and writes show at once, also for a container that gets no CPU", async () => {
    const { host, pod, read } = await settledPod();
    for (const path of [pod.path, pod.app.path]) host.cgroup(path, { stallUs: 3_000_000, readBytes: 9000 });
    expect(await read()).toMatchObject({ cpuPressure: { someSeconds: 3 }, disks: [{ readBytes: 9000 }] });
  });

  test("an OOM kill shows even if the machine counted it a sweep earlier", async () => {
    const { host, pod, read } = await settledPod();
    host.write("proc/vmstat", "oom_kill 1\n");
    await read();
    host.cgroup(pod.app.path, { oomKills: 1 });
    expect((await read()).oomKills).toBe(1);
  });

  test("a task that is reaped a sweep after its last run is no longer counted", async () => {
    const { host, pod, read } = await settledPod({ tasks: 2 });
    host.cgroup(pod.app.path, { cpuUs: 2_000_000, tasks: 2 });
    await read();
    host.cgroup(pod.app.path, { cpuUs: 2_000_000, tasks: 1 });
    expect((await read()).tasks).toBe(1);
  });

  test("a changed limit is read at the next review, and not before", async () => {
    const { host, pod, read } = await settledPod({ limit: 64 * MI });
    host.cgroup(pod.app.path, { limit: 128 * MI, quotaUs: 50_000 });
    expect((await read()).memory.limitBytes).toBe(64 * MI);
    vi.spyOn(performance, "now").mockReturnValue(performance.now() + REVIEW_EVERY_MS);
    expect(await read()).toMatchObject({ memory: { limitBytes: 128 * MI }, cpu: { quotaUs: 50_000 } });
  });

  test("limits that the runtime sets just after making the cgroup are not missed", async () => {
    const host = fakeHost(version);
    const { app } = host.pod("shop", "web", { app: {} });
    const { sweep } = measuring(host, { asKernel: true });
    await sweep();
    host.cgroup(app.path, { limit: 64 * MI });
    expect((await sweep()).cgroups[app.path].reading.memory.limitBytes).toBe(64 * MI);
  });

  test("a new cgroup at the same path is read whole", async () => {
    const { host, pod, read } = await settledPod({ limit: 64 * MI, stallUs: 3_000_000 });
    host.cgroup(pod.app.path, { cpuUs: 1000, limit: 32 * MI });
    expect(await read()).toMatchObject({ memory: { limitBytes: 32 * MI }, cpuPressure: { someSeconds: 0 } });
  });

  test("a container that has gone idle keeps only its CPU time and its memory open", async () => {
    const { host, pod, read } = await settledPod();
    const openFiles = () => openFilesOf(pod.app.id);
    host.cgroup(pod.app.path, { cpuUs: 2_000_000 });
    for (let count = 0; count < 2; count++) await read();
    expect(openFiles()).toContain("memory.stat");
    for (let count = 0; count < 3; count++) await read();
    const kept =
      version === "v2"
        ? ["cpu.stat", "memory.current", "memory.swap.current"]
        : ["cpuacct.usage", "memory.usage_in_bytes"];
    expect(openFiles()).toEqual(kept);
  });
});
