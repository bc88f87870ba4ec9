import { formatDuration } from "@picket/go/durations";
import type { Host } from "../../host/host.ts";
import { nodeCheck } from "../node-check.ts";
import { HEALTHY, problem, unconfirmed } from "../observation.ts";
import type { Look } from "../poll.ts";
import { DATA_PATHS, mountsHolding } from "./disks.ts";

const NOT_A_DISK = /^(?:loop|ram|zram|sr|fd)\d/;
const SECTOR_BYTES = 512;
/** A sound disk that a pod floods has a long queue too, but it gets more done than this. */
const FLOODED_REQUESTS_PER_SECOND = 20;
const FLOODED_BYTES_PER_SECOND = 4 * 2 ** 20;
/** A disk whose requests add up to less than this share of the time is idle, even if it took seconds to wake. */
const IDLE_SHARE = 0.5;

/** Reads and writes are added up. All but `inFlight` count from the boot. */
interface DiskCounters {
  readonly name: string;
  /** It is `MAJOR:MINOR`. */
  readonly number: string;
  readonly uptimeMs: number;
  readonly requests: number;
  readonly bytes: number;
  readonly waitedMs: number;
  readonly inFlight: number;
}

type SlowDiskSettings = { failures: number; latencyMs: number; paths: string[] };

export const diskSlow = nodeCheck<SlowDiskSettings>({
  name: "DiskSlow",
  healthy: { reason: "DisksAreResponsive", message: "none of the node's own disks is slow" },
  settings: {
    failures: { default: 10, schema: (types) => types.whole(1, 1000) },
    latencyMs: { default: 1000, schema: (types) => types.period(1) },
    paths: { default: ["/", ...DATA_PATHS], schema: (types) => types.listOf(types.path) },
  },
  poll: { reasons: ["DiskIsSlow"], createLook: slowDiskLook },
});

function slowDiskLook(host: Host, { latencyMs, paths }: SlowDiskSettings): Look {
  let before: Map<string, DiskCounters> | undefined;
  let latencies = new Map<string, number>();
  return async () => {
    const earlier = before;
    const disks = readDisks(host);
    before = new Map(disks.map((disk) => [disk.name, disk]));
    if (!earlier) {
      const busy = disks.filter(({ inFlight }) => inFlight > 0);
      const [own] = await holdingPaths(host, busy, paths);
      return own ? unconfirmed(`${own.name} is busy, and has not been measured yet`) : HEALTHY;
    }
    const latencyOf = (disk: DiskCounters): number =>
      latencyBetween(earlier.get(disk.name) ?? disk, disk) ?? latencies.get(disk.name) ?? 0;
    latencies = new Map(disks.map((disk) => [disk.name, Math.round(latencyOf(disk))]));
    const slow = disks.filter(({ name }) => (latencies.get(name) ?? 0) >= latencyMs);
    const messages = (await holdingPaths(host, slow, paths)).map(
      ({ name }) => `a request to ${name} takes ${formatDuration(latencies.get(name) ?? 0)} on average`,
    );
    if (messages.length === 0) return HEALTHY;
    return problem("DiskIsSlow", `${messages.join("; ")}; the threshold is ${formatDuration(latencyMs)}`);
  };
}

/** Returns 0 for a disk that is idle or flooded, and undefined if the counters say nothing new. */
function latencyBetween(earlier: DiskCounters, later: DiskCounters): number | undefined {
  const elapsedMs = later.uptimeMs - earlier.uptimeMs;
  const requests = later.requests - earlier.requests;
  const waitedMs = later.waitedMs - earlier.waitedMs;
  // The kernel's count of milliseconds wraps around.
  if (elapsedMs <= 0 || requests < 0 || waitedMs < 0) return undefined;
  // A request is counted when it ends, so a slow disk that has stopped altogether must not pass for idle.
  if (requests === 0) return later.inFlight > 0 ? undefined : 0;
  const seconds = elapsedMs / 1000;
  const isFlooded =
    requests / seconds >= FLOODED_REQUESTS_PER_SECOND ||
    (later.bytes - earlier.bytes) / seconds >= FLOODED_BYTES_PER_SECOND;
  return isFlooded || waitedMs < elapsedMs * IDLE_SHARE ? 0 : waitedMs / requests;
}

function readDisks(host: Host): DiskCounters[] {
  const lines = host.kernelFile("/proc/diskstats").split("\n");
  const uptimeMs = Number.parseFloat(host.kernelFile("/proc/uptime")) * 1000;
  return lines.flatMap((line) => {
    const [major, minor, name, ...columns] = line.trim().split(/\s+/);
    if (!name || NOT_A_DISK.test(name)) return [];
    if (columns.length < 9) throw new Error("/proc/diskstats is not in the form that Linux writes");
    // Four columns for reads are followed by the same four for writes.
    const sum = (index: number): number => Number(columns[index]) + Number(columns[index + 4]);
    const totals = { requests: sum(0), bytes: sum(2) * SECTOR_BYTES, waitedMs: sum(3) };
    return { name, number: `${major}:${minor}`, uptimeMs, ...totals, inFlight: Number(columns[8]) };
  });
}

/** Leaves out the pods' volumes. The mount table is long, so it is read only if there is a disk to look for. */
async function holdingPaths(
  host: Host,
  disks: readonly DiskCounters[],
  paths: readonly string[],
): Promise<DiskCounters[]> {
  if (disks.length === 0) return [];
  const devices = new Set<string>();
  for (const { number, device } of await mountsHolding(host, paths)) {
    devices.add(number);
    // Btrfs gives its mounts a number that is no disk's.
    if (device.startsWith("/dev/")) devices.add(await host.realPath(device).catch(() => device));
  }
  return disks.filter(({ name, number }) => devices.has(number) || devices.has(`/dev/${name}`));
}
