import type { CgroupReading, Cpu, Machine, Memory } from "@picket/proto/sweep";
import type { SweepFiles } from "./files.ts";
import type { NodeOomCounter } from "./oom-counter.ts";
import { field, parseNetDev, parsePressure, TICKS_PER_SECOND } from "./parse.ts";

/** Adds to the root cgroup's reading what only /proc has. */
export function readNode(
  files: SweepFiles,
  root: CgroupReading,
  oomCounter: NodeOomCounter | undefined,
): { reading: CgroupReading; machine: Machine; bootedAtMs: number; killedProcesses: number | undefined } {
  const stat = files.text("/proc/stat");
  const meminfo = files.text("/proc/meminfo");
  const bytes = (key: string): number => (field(meminfo, `${key}:`) ?? 0) * 1024;
  const memory = root.memory ?? memoryOf(bytes);
  const swapBytes = meminfo === undefined ? null : bytes("SwapTotal") - bytes("SwapFree");
  const killedProcesses = field(files.text("/proc/vmstat"), "oom_kill");
  const reading: CgroupReading = {
    ...root,
    cpu: root.cpu ?? cpuOf(stat),
    memory: memory && { ...memory, swapBytes: memory.swapBytes ?? swapBytes },
    oomKills: Math.max(root.oomKills, oomCounter?.count(killedProcesses ?? 0) ?? killedProcesses ?? 0),
    cpuPressure: root.cpuPressure ?? parsePressure(files.text("/proc/pressure/cpu")),
    memoryPressure: root.memoryPressure ?? parsePressure(files.text("/proc/pressure/memory")),
    ioPressure: root.ioPressure ?? parsePressure(files.text("/proc/pressure/io")),
    // /proc/net shows the network of whoever reads it, which in a pod need not be the host's.
    interfaces: parseNetDev(files.text("/proc/1/net/dev") ?? files.text("/proc/net/dev")),
  };
  const machine = { cpuCores: stat?.match(/^cpu\d/gm)?.length ?? 0, memoryBytes: bytes("MemTotal") };
  return { reading, machine, bootedAtMs: (field(stat, "btime") ?? 0) * 1000, killedProcesses };
}

/** Maps each block device's `MAJOR:MINOR` to its name. */
export function readDeviceNames(files: SweepFiles): Map<string, string> {
  const partitions = files.text("/proc/partitions")?.matchAll(/^ *(\d+) +(\d+) +\d+ +(\S+)/gm) ?? [];
  const disks = files.text("/proc/diskstats")?.matchAll(/^ *(\d+) +(\d+) +(\S+)/gm) ?? [];
  return new Map([...partitions, ...disks].map(([, major, minor, name]) => [`${major}:${minor}`, `/dev/${name}`]));
}

function cpuOf(stat: string | undefined): Cpu | null {
  const ticks = /^cpu +([\d ]+)/.exec(stat ?? "")?.[1]?.split(" ");
  if (!ticks) return null;
  const [user = 0, nice = 0, system = 0, , , irq = 0, softirq = 0] = ticks.map(Number);
  const userSeconds = (user + nice) / TICKS_PER_SECOND;
  const systemSeconds = (system + irq + softirq) / TICKS_PER_SECOND;
  const unlimited = { periods: 0, throttledPeriods: 0, throttledSeconds: 0, quotaUs: 0, periodUs: 0, shares: 0 };
  return { usageSeconds: userSeconds + systemSeconds, userSeconds, systemSeconds, ...unlimited };
}

/** Makes the same sum that a root cgroup's `memory.stat` would give, so that nodes of any kernel compare. */
function memoryOf(bytes: (key: string) => number): Memory | null {
  if (bytes("MemTotal") === 0) return null;
  const rssBytes = bytes("AnonPages");
  const cacheBytes = bytes("Cached") + bytes("Buffers") + bytes("SwapCached");
  const usageBytes = rssBytes > 0 ? rssBytes + cacheBytes : bytes("MemTotal") - bytes("MemFree");
  return {
    usageBytes,
    workingSetBytes: Math.max(0, usageBytes - bytes("Inactive(file)")),
    rssBytes,
    cacheBytes,
    mappedBytes: bytes("Mapped"),
    swapBytes: null,
    peakBytes: null,
    limitBytes: 0,
  };
}
