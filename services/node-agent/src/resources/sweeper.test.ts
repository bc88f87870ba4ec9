import { cpSync, mkdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { fakeHost, idOf, MI, uidOf } from "./testing/host.ts";
import { measuring, openFilesOf } from "./testing/sweeps.ts";

const uid = uidOf("pod");
const id = idOf("container");
const node = idOf("node");
const escaped = uid.replaceAll("-", "_");
const slice = `/kubepods.slice/kubepods-burstable.slice/kubepods-burstable-pod${escaped}.slice`;
const kind = `/kubelet.slice/kubelet-kubepods.slice/kubelet-kubepods-besteffort.slice/kubelet-kubepods-besteffort-pod${escaped}.slice`;
const paths = (unit) => unit.cgroups.map(({ path }) => path).sort();

describe.for(["v1", "hybrid", "v2"])("cgroup %s", (version) => {
  test("every number is read in its unit", async () => {
    const host = fakeHost(version);
    const limited = { periods: 40, throttled: 10, quotaUs: 25_000, limit: 64 * MI, tasks: 3, stallUs: 500_000 };
    const { app, free } = host.pod("shop", "web", { app: { ...limited, oomKills: 2 }, free: { inactive: 11 * MI } });
    const { cgroups, layout } = await measuring(host).sweep();
    expect(layout).toBe(version);
    expect(cgroups[app.path].reading).toMatchObject({
      cpu: {
        usageSeconds: 1,
        userSeconds: 0.6,
        systemSeconds: 0.4,
        periods: 40,
        throttledPeriods: 10,
        throttledSeconds: 0.5,
        quotaUs: 25_000,
        periodUs: 100_000,
        shares: 2597,
      },
      memory: {
        usageBytes: 10 * MI,
        workingSetBytes: 8 * MI,
        rssBytes: 4 * MI,
        cacheBytes: 5 * MI,
        mappedBytes: MI,
        swapBytes: 8192,
        peakBytes: 20 * MI,
        limitBytes: 64 * MI,
      },
      oomKills: 2,
      tasks: 3,
      cpuPressure: version === "v1" ? null : { someSeconds: 0.5, fullSeconds: 0.25 },
      disks: [{ device: "/dev/sda", readBytes: 4096, writtenBytes: 8192, reads: 1, writes: 2 }],
    });
    expect(cgroups[free.path].reading).toMatchObject({
      cpu: { quotaUs: 0 },
      memory: { workingSetBytes: 0, limitBytes: 0 },
    });
  });

  test.for([
    ["cgroupfs", `/kubepods/besteffort/pod${uid}`, id],
    ["cgroupfs, guaranteed, CRI-O", `/kubepods/pod${uid}`, `crio-${id}`],
    ["systemd, containerd", slice, `cri-containerd-${id}.scope`],
    ["systemd, CRI-O", slice, `crio-${id}.scope`],
    ["systemd, guaranteed, Docker", `/kubepods.slice/kubepods-pod${escaped}.slice`, `docker-${id}.scope`],
    ["kind", kind, `cri-containerd-${id}.scope`],
    ["kind with cgroupfs", `/kubelet/kubepods/burstable/pod${uid}`, id],
    ["kind from the host", `/system.slice/docker-${node}.scope${kind}`, `cri-containerd-${id}.scope`],
    ["k3d from the host", `/docker/${node}/kubepods/burstable/pod${uid}`, id],
  ])("a pod is found under %s", async ([, pod, leaf]) => {
    const host = fakeHost(version);
    const noise = [`crio-conmon-${id}.scope`, `crio-conmon-${id}`, "run.mount", `${leaf}/container`];
    for (const name of ["", leaf, ...noise, `${leaf}/docker/${node}`]) host.cgroup(`${pod}/${name}`);
    host.name({ namespace: "shop", pod: "web", uid, container: "app", id });
    const pods = (await measuring(host).sweep()).units.filter((unit) => unit.kind === "pod");
    expect(pods).toMatchObject([{ uid, namespace: "shop", name: "web" }]);
    expect(pods[0].cgroups).toMatchObject([
      { path: pod, containerId: "" },
      { path: `${pod}/${leaf}`, containerId: id, container: "app" },
    ]);
  });
});

test("containers that containerd put outside their pod's cgroup belong to it, and CRI-O's idle sandbox does not", async () => {
  const host = fakeHost();
  const stray = `/system.slice/containerd.service/kubepods-burstable-pod${escaped}.slice:cri-containerd:${id}`;
  host.cgroup(slice, { tasks: 0 });
  host.cgroup(`${slice}/crio-${idOf("sandbox")}`);
  host.cgroup(stray);
  expect(paths((await measuring(host).sweep()).units.find((unit) => unit.uid === uid))).toEqual([slice, stray]);
});

test("a host without Kubernetes has services and Docker's containers", async () => {
  const host = fakeHost();
  host.cgroup("/system.slice/sshd.service");
  host.cgroup("/system.slice/oneshot.service", { tasks: 0 });
  host.cgroup("/system.slice/boot.mount");
  host.cgroup(`/system.slice/docker-${id}.scope`, { pid: 7 });
  host.cgroup(`/system.slice/docker-${id}.scope/system.slice/inner.service`);
  host.cgroup(`/docker/${node}`);
  host.network(7, 100);
  host.write(`var/lib/docker/containers/${id}/config.v2.json`, '{"Name":"/db","Config":{"Image":"postgres:17"}}');
  const { units } = await measuring(host).sweep();
  expect(units.map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual(
    [`container ${node}`, "container db", "node ", "service sshd.service"].sort(),
  );
  expect(units.find(({ name }) => name === "db").cgroups).toMatchObject([
    { image: "postgres:17", reading: { interfaces: [{ receiveBytes: 100 }] } },
  ]);
});

describe("the node", () => {
  const nodeOf = async (host) => (await measuring(host).sweep()).cgroups["/"].reading;

  test("of a v2 root with no memory.current uses anon and file, and the machine's swap", async () => {
    const host = fakeHost();
    host.remove("sys/fs/cgroup/memory.current");
    host.remove("sys/fs/cgroup/memory.swap.current");
    host.write("sys/fs/cgroup/memory.stat", `anon ${600 * MI}\nfile ${900 * MI}\ninactive_file ${700 * MI}\n`);
    expect((await nodeOf(host)).memory).toMatchObject({ workingSetBytes: 800 * MI, swapBytes: 24 * 1024 });
  });

  test("of a v2 root with no files uses /proc", async () => {
    const host = fakeHost();
    host.remove("sys/fs/cgroup");
    host.write("sys/fs/cgroup/cgroup.controllers", "cpu memory\n");
    host.write(
      "proc/meminfo",
      "MemTotal: 9000 kB\nBuffers: 100 kB\nCached: 800 kB\nInactive(file): 700 kB\nAnonPages: 600 kB\n",
    );
    host.write("proc/pressure/cpu", "some avg10=0.00 avg60=0.00 avg300=0.00 total=2000000\n");
    host.write("proc/vmstat", "pgfault 1\noom_kill 4\n");
    expect(await nodeOf(host)).toMatchObject({
      cpu: { usageSeconds: expect.closeTo(14.3) },
      memory: { workingSetBytes: 800 * 1024 },
      cpuPressure: { someSeconds: 2, fullSeconds: 0 },
      oomKills: 4,
    });
  });
});

test("a pod's network is read once, on its sandbox, and never from a stranger with the same pid", async () => {
  const host = fakeHost();
  const web = host.pod("shop", "web", { app: { pid: 8 } });
  const other = host.pod("shop", "other", { app: { pid: 9 } });
  host.cgroup(web.sandbox, { pid: 7 });
  for (const pid of [7, 8, 9]) host.network(pid, 100);
  host.write("proc/9/cgroup", "0::/init.scope\n");
  const { sweep } = measuring(host);
  const holders = async () =>
    Object.values((await sweep()).cgroups).filter(({ reading }) => reading.interfaces.length > 0);
  const counts = { receiveBytes: 100, receivePackets: 2, receiveErrors: 3, receiveDrops: 4, transmitBytes: 50 };
  expect(await holders()).toMatchObject([
    { path: web.sandbox, reading: { interfaces: [{ name: "eth0", ...counts, transmitPackets: 6, transmitDrops: 8 }] } },
  ]);

  host.remove("proc/7");
  host.write("proc/9/cgroup", `0::${other.app.path}\n`);
  expect((await holders()).map(({ path }) => path).sort()).toEqual([web.path, other.path].sort());
});

describe("a tree of plain files", () => {
  test.for([undefined, 0])("is followed through rewrites and renames, with %s descriptors", async (descriptors) => {
    // Long after any change, which is when descriptors are trusted.
    vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
    const host = fakeHost();
    const { app } = host.pod("shop", "web", { app: {} });
    const { sweep } = measuring(host, { descriptors });
    const usage = async () => (await sweep()).cgroups[app.path].reading.memory.usageBytes;
    expect(await usage()).toBe(10 * MI);
    host.cgroup(app.path, { usage: 11 });
    expect(await usage()).toBe(11);
    host.cgroup(app.path, { usage: 12 }, host.replace);
    expect(await usage()).toBe(12);

    const top = join(host.root, "sys/fs/cgroup");
    renameSync(top, `${top}.old`);
    cpSync(`${top}.old`, top, { recursive: true });
    host.cgroup(app.path, { usage: 13 });
    expect(await usage()).toBe(13);
  });

  test("caught half written gives the last reading again, with its own time, and only once", async () => {
    const host = fakeHost();
    const { sweep } = measuring(host);
    const { cpu, memory, monotonicMs } = (await sweep()).cgroups["/"].reading;
    host.write("sys/fs/cgroup/memory.stat", "");
    host.write("sys/fs/cgroup/cpu.stat", "");
    expect((await sweep()).cgroups["/"].reading).toMatchObject({ cpu, memory, monotonicMs });
    expect((await sweep()).cgroups["/"].reading.monotonicMs).toBeGreaterThan(monotonicMs);
  });

  test("may have CRLF, no last newline or rubbish, which costs only its own value", async () => {
    const host = fakeHost();
    host.write("sys/fs/cgroup/cpu.stat", "usage_usec 3000000\r\nnr_periods 7\r\n");
    host.write("sys/fs/cgroup/memory.current", "4194304");
    host.write("sys/fs/cgroup/memory.peak", "lots\n");
    host.write("sys/fs/cgroup/io.stat", "253:0 8:0 rbytes=5 wbytes=6 rios=7 wios=8\r\n259:1 rbytes=1\r\n");
    expect((await measuring(host).sweep()).cgroups["/"].reading).toMatchObject({
      cpu: { usageSeconds: 3, periods: 7 },
      memory: { usageBytes: 4 * MI, peakBytes: null },
      disks: [{ device: "/dev/sda", readBytes: 5, writes: 8 }, { device: "259:1" }],
    });
  });
});

test("a container that takes another's place is found, and the descriptors of the old one are closed", async () => {
  const host = fakeHost();
  const web = host.pod("shop", "web", { app: {} });
  const { sweep } = measuring(host);
  await sweep();
  expect(openFilesOf(web.app.id)).not.toEqual([]);
  host.removeCgroup(web.app.path);
  const second = web.add("app", {}, 1);
  expect(paths((await sweep()).units.find(({ name }) => name === "web"))).toEqual(
    [web.path, web.sandbox, second.path].sort(),
  );
  expect(openFilesOf(web.app.id)).toEqual([]);
});

test("a container that has exited is left out while its cgroup lingers, with or without the pids controller", async () => {
  const host = fakeHost();
  const web = host.pod("shop", "web", { app: {}, init: { tasks: 0 }, setup: {} });
  host.remove(`sys/fs/cgroup${web.setup.path}/pids.current`);
  host.write(`sys/fs/cgroup${web.setup.path}/cgroup.events`, "populated 0\nfrozen 0\n");
  const { units } = await measuring(host).sweep();
  expect(paths(units.find(({ name }) => name === "web"))).toEqual([web.path, web.sandbox, web.app.path].sort());
});

test("a pod that is first seen after its last container began has its own start time", async () => {
  const host = fakeHost();
  const pod = host.pod("shop", "web", { app: {} });
  const file = join(host.root, "sys/fs/cgroup", pod.path, "cgroup.events");
  writeFileSync(file, "populated 1\n");
  utimesSync(file, 1000, 1000);
  expect((await measuring(host).sweep()).cgroups[pod.path].startedAtMs).toBe(1_000_000);
});

test("a service whose CPU counter falls has started again", async () => {
  const host = fakeHost();
  const path = "/system.slice/sshd.service";
  host.cgroup(path);
  const { sweep } = measuring(host);
  const { startedAtMs } = (await sweep()).cgroups[path];
  host.cgroup(path, { cpuUs: 2_000_000 });
  expect((await sweep()).cgroups[path].startedAtMs).toBe(startedAtMs);
  host.cgroup(path, { cpuUs: 5 });
  expect((await sweep()).cgroups[path].startedAtMs).not.toBe(startedAtMs);
});

test("a file that cannot be read is reported, and the rest are still read", async () => {
  const host = fakeHost();
  host.remove("sys/fs/cgroup/pids.current");
  mkdirSync(join(host.root, "sys/fs/cgroup/pids.current"));
  const onError = vi.fn();
  expect((await measuring(host, { onError }).sweep()).cgroups["/"].reading).toMatchObject({
    tasks: null,
    cpu: { usageSeconds: 1 },
  });
  expect(onError).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/pids\.current$/), expect.any(Error));
});

test("a tree beyond the depth limit is said to be cut", async () => {
  const host = fakeHost();
  const { sweep } = measuring(host);
  expect((await sweep()).cut).toBe(false);
  host.cgroup("/deep".repeat(17));
  expect((await sweep()).cut).toBe(true);
});
