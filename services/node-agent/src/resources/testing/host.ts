import { createHash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempDir } from "@picket/testkit";

export const MI = 2 ** 20;

export const idOf = (seed) => createHash("sha256").update(seed).digest("hex");
export const uidOf = (seed) => idOf(seed).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");

const lines = (fields) =>
  Object.entries(fields)
    .map(([key, value]) => `${key} ${value}\n`)
    .join("");

const pressure = (someUs) =>
  `some avg10=0.00 avg60=0.00 avg300=0.00 total=${someUs}\nfull avg10=0.00 avg60=0.00 avg300=0.00 total=${Math.floor(someUs / 2)}\n`;

const DEFAULTS = {
  cpuUs: 1_000_000,
  periods: 0,
  throttled: 0,
  quotaUs: undefined,
  usage: 10 * MI,
  inactive: 2 * MI,
  limit: undefined,
  oomKills: 0,
  groupKills: 0,
  tasks: 1,
  stallUs: 0,
  readBytes: 4096,
  pid: undefined,
};

/** A cgroup's files as Documentation/admin-guide/cgroup-v2.rst gives them. */
function filesV2(n) {
  return {
    "cpu.stat": lines({
      usage_usec: n.cpuUs,
      user_usec: 600_000,
      system_usec: 400_000,
      nr_periods: n.periods,
      nr_throttled: n.throttled,
      throttled_usec: n.throttled * 50_000,
    }),
    "cpu.max": `${n.quotaUs ?? "max"} 100000\n`,
    "cpu.weight": "100\n",
    "memory.current": `${n.usage}\n`,
    "memory.stat": lines({
      anon: 4 * MI,
      file: 5 * MI,
      file_mapped: MI,
      inactive_anon: 7,
      active_file: 9,
      inactive_file: n.inactive,
    }),
    "memory.swap.current": "8192\n",
    "memory.peak": `${20 * MI}\n`,
    "memory.max": `${n.limit ?? "max"}\n`,
    "memory.events": lines({ low: 0, high: 0, max: 7, oom: 9, oom_kill: n.oomKills, oom_group_kill: n.groupKills }),
    "io.stat": `8:0 rbytes=${n.readBytes} wbytes=8192 rios=1 wios=2 dbytes=0 dios=0\n`,
    "pids.current": `${n.tasks}\n`,
    "cpu.pressure": pressure(n.stallUs),
    "memory.pressure": pressure(0),
    "io.pressure": pressure(0),
    "cgroup.procs": n.pid ? `${n.pid}\n` : "",
  };
}

/** The same cgroup under cgroup v1, by hierarchy. Older kernels have no `recursive` files. */
function filesV1(n, recursive) {
  const blkio = (read, write) => `8:0 Read ${read}\n8:0 Write ${write}\n8:0 Sync 5\n8:0 Total 9\nTotal 9\n`;
  return {
    "cpu,cpuacct": {
      "cpuacct.usage": `${n.cpuUs}000\n`,
      "cpuacct.stat": lines({ user: 60, system: 40 }),
      "cpu.stat": lines({ nr_periods: n.periods, nr_throttled: n.throttled, throttled_time: n.throttled * 50_000_000 }),
      "cpu.cfs_quota_us": `${n.quotaUs ?? -1}\n`,
      "cpu.cfs_period_us": "100000\n",
      "cpu.shares": "2597\n",
    },
    memory: {
      "memory.usage_in_bytes": `${n.usage}\n`,
      "memory.stat": lines({
        cache: 1,
        rss: 2,
        inactive_file: 3,
        total_cache: 5 * MI,
        total_rss_huge: 4,
        total_rss: 4 * MI,
        total_mapped_file: MI,
        total_swap: 8192,
        total_inactive_file: n.inactive,
      }),
      "memory.max_usage_in_bytes": `${20 * MI}\n`,
      "memory.limit_in_bytes": `${n.limit ?? "9223372036854771712"}\n`,
      "memory.oom_control": lines({ oom_kill_disable: 1, under_oom: 0, oom_kill: n.oomKills }),
      "cgroup.procs": n.pid ? `${n.pid}\n` : "",
    },
    blkio: {
      [`blkio.throttle.io_service_bytes${recursive}`]: blkio(n.readBytes, 8192),
      [`blkio.throttle.io_serviced${recursive}`]: blkio(1, 2),
    },
    pids: { "pids.current": `${n.tasks}\n` },
  };
}

/** A host's files in a folder, for `--host-root`. */
export function fakeHost(version = "v2") {
  const root = tempDir({
    "proc/stat": "cpu  1000 100 300 9000 50 10 20 70 0 0\ncpu0 1 1 1 1\ncpu1 1 1 1 1\nbtime 1700000000\n",
    "proc/meminfo": "MemTotal:        4194304 kB\nSwapTotal:          1024 kB\nSwapFree:            1000 kB\n",
    "proc/diskstats": "   8       0 sda 1 2 3 4 0 0 0 0 0 0 0\n",
    "proc/sys/kernel/random/boot_id": `${uidOf("boot")}\n`,
    ...(version === "v2" && { "sys/fs/cgroup/cgroup.controllers": "cpu io memory pids\n" }),
  });
  const byHierarchy = (numbers) => {
    const all = { ...DEFAULTS, ...numbers };
    if (version === "v2") return { "": filesV2(all) };
    return {
      ...filesV1(all, version === "hybrid" ? "_recursive" : ""),
      ...(version === "hybrid" && { unified: { "cpu.pressure": pressure(all.stallUs) } }),
    };
  };
  const host = {
    root,
    /** In place. */
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    },
    /** By rename. */
    replace(path, text) {
      host.write(`${path}.new`, text);
      renameSync(join(root, `${path}.new`), join(root, path));
    },
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    cgroup(path, numbers = {}, put = host.write) {
      for (const [hierarchy, files] of Object.entries(byHierarchy(numbers))) {
        for (const [name, text] of Object.entries(files)) put(join("sys/fs/cgroup", hierarchy, path, name), text);
      }
    },
    removeCgroup(path) {
      for (const hierarchy of Object.keys(byHierarchy({}))) host.remove(join("sys/fs/cgroup", hierarchy, path));
    },
    /** The kubelet's log folder and link. */
    name({ namespace, pod, uid, container, id, restarts = 0 }) {
      const log = `var/log/pods/${namespace}_${pod}_${uid}/${container}/${restarts}.log`;
      host.write(log, "");
      mkdirSync(join(root, "var/log/containers"), { recursive: true });
      const link = `${`${pod}_${namespace}_${container}-${id}`.slice(0, 251)}.log`;
      symlinkSync(`/${log}`, join(root, "var/log/containers", link));
    },
    network(pid, receiveBytes) {
      const row = (name, bytes) => `${name.padStart(6)}: ${bytes} 2 3 4 0 0 0 0 50 6 7 8 0 0 0 0\n`;
      const heading = "Inter-|   Receive   |  Transmit\n face |bytes    packets errs drop|bytes\n";
      host.write(`proc/${pid}/net/dev`, heading + row("lo", 9) + row("eth0", receiveBytes) + row("veth12ab", 9));
    },
    /** A pod of the cgroupfs driver with a sandbox, and containers as `{ NAME: numbers }`. */
    pod(namespace, pod, containers, uid = uidOf(`${namespace}/${pod}`)) {
      const path = `/kubepods/burstable/pod${uid}`;
      const add = (container, numbers = {}, restarts = 0) => {
        const id = idOf(`${uid} ${container} ${restarts}`);
        host.cgroup(`${path}/${id}`, numbers);
        host.name({ namespace, pod, uid, container, id, restarts });
        return { id, path: `${path}/${id}` };
      };
      const sandbox = `${path}/${idOf(`${uid} sandbox`)}`;
      host.cgroup(path);
      host.cgroup(sandbox);
      const added = Object.entries(containers).map(([name, numbers]) => [name, add(name, numbers)]);
      return { uid, path, sandbox, add, ...Object.fromEntries(added) };
    },
  };
  host.cgroup("/");
  return host;
}
