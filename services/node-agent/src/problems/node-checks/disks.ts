import type { StatsFs } from "node:fs";
import { lstat, open, statfs } from "node:fs/promises";
import { posix } from "node:path";
import { HungError } from "../../host/disk-queue.ts";
import { codeOf, ifMissing } from "../../host/errors.ts";
import type { Host } from "../../host/host.ts";
import { isReadOnly, isUnder, type Mount, mountOf, parseFstab, readMounts } from "../../host/mounts.ts";
import { nodeCheck } from "../node-check.ts";
import { HEALTHY, type Observation, problem } from "../observation.ts";
import { hasExt4Errors } from "./filesystems.ts";
import { compareUsage, percent } from "./limits.ts";

export const DATA_PATHS = [
  "/var/lib/kubelet",
  "/var/lib/containerd",
  "/var/lib/docker",
  "/var/lib/containers",
  "/var/log",
];
const EPHEMERAL_POOL = "EmptyDirVolumeGroupStatusError";
const PERSISTENT_POOL = "LocalPvVolumeGroupStatusError";

type DiskSettings = Record<"threshold" | "inodeThreshold", number> &
  Record<"paths" | "requiredMounts", string[]> &
  Record<"ephemeralPool" | "persistentPool", string>;

export const diskReadonly = nodeCheck({
  name: "DiskReadonly",
  healthy: { reason: "DisksAreWritable", message: "the kubelet's and the runtime's disks are writable" },
  settings: { paths: { default: DATA_PATHS, schema: (types) => types.listOf(types.path) } },
  poll: { reasons: ["DiskIsReadOnly"], createLook: (host, settings) => () => lookAtReadOnly(host, settings.paths) },
});

export const diskProblem = nodeCheck<DiskSettings>({
  name: "DiskProblem",
  healthy: { reason: "DisksAreHealthy", message: "the disks are mounted and have room" },
  settings: {
    threshold: percent(90),
    inodeThreshold: percent(90),
    paths: { default: ["/", ...DATA_PATHS], schema: (types) => types.listOf(types.path) },
    requiredMounts: { default: [], schema: (types) => types.listOf(types.path) },
    ephemeralPool: { default: "vg-everest-localvolume-ephemeral", schema: (types) => types.parsed(parsePool) },
    persistentPool: { default: "vg-everest-localvolume-persistent", schema: (types) => types.parsed(parsePool) },
  },
  poll: {
    reasons: [
      "DiskSpaceIsLow",
      "DiskInodesAreLow",
      "DiskIsNotMounted",
      "DiskIsHung",
      "DiskHasFailed",
      EPHEMERAL_POOL,
      PERSISTENT_POOL,
    ],
    createLook: (host, settings) => () => lookAtDisks(host, settings),
  },
});

function parsePool(text: string): string {
  if (text.startsWith("/")) return posix.resolve(text);
  if (/^[\w+.-]*$/.test(text)) return text;
  throw new Error("must be the name of an LVM volume group, or the absolute path of a mount point");
}

/** Finds the mounts that hold these paths. A disk that does not answer leaves a path's links unresolved. */
export async function mountsHolding(host: Host, paths: readonly string[]): Promise<Set<Mount>> {
  const mounts = readMounts(host);
  const watched = new Set<Mount>();
  for (const path of paths) {
    const mount = mountOf(mounts, await host.realPath(path).catch(() => path));
    if (mount) watched.add(mount);
  }
  return watched;
}

async function lookAtReadOnly(host: Host, paths: readonly string[]): Promise<Observation> {
  const messages: string[] = [];
  for (const mount of await mountsHolding(host, paths)) {
    const name = `${mount.point} (${mount.device})`;
    if (isReadOnly(mount)) messages.push(`${name} is mounted read-only`);
    else if (await hasStoppedWrites(host, mount)) messages.push(`${name} has stopped writes after an error`);
  }
  return messages.length > 0 ? problem("DiskIsReadOnly", messages.join("; ")) : HEALTHY;
}

/**
 * Finds a filesystem that has stopped writes while the mount table still says rw, and writes no file to do so. XFS then
 * fails any look at a file. ext4, from Linux 6.12 to 6.14, fails a sync, which is tried only if it has errors on record.
 */
async function hasStoppedWrites(host: Host, { number, point }: Mount): Promise<boolean> {
  const device = /^DEVNAME=(.*)/m.exec(host.optionalKernelFile(`/sys/dev/block/${number}/uevent`) ?? "")?.[1];
  try {
    await host.queueOnDisk<unknown>(point, device && hasExt4Errors(host, device) ? syncFolder : lstat);
    return false;
  } catch (error) {
    return codeOf(error) === "EIO" || codeOf(error) === "EROFS";
  }
}

async function syncFolder(localPath: string): Promise<void> {
  const folder = await open(localPath);
  await folder.sync().finally(() => folder.close());
}

/** The first problem gives the reason, and all give the message. A part that cannot be read hides no problem. */
async function lookAtDisks(host: Host, settings: DiskSettings): Promise<Observation> {
  const observations: Observation[] = [];
  const errors: unknown[] = [];
  const attempt = async (look: () => Promise<Observation[]>): Promise<void> => {
    try {
      observations.push(...(await look()));
    } catch (error) {
      if (error instanceof HungError) observations.push(problem("DiskIsHung", error.message));
      else errors.push(error);
    }
  };
  let mounts: Mount[] = [];
  await attempt(async () => {
    mounts = readMounts(host);
    return settings.requiredMounts.map((point) => requireMounted(mounts, point));
  });
  if (mounts.length > 0) {
    await attempt(async () =>
      (await mountsInFstab(host, settings.paths)).map((point) => requireMounted(mounts, point)),
    );
  }

  const seen = new Set<Mount | string>();
  const lookAtSpace = async (path: string): Promise<Observation[]> => {
    const mount = mountOf(mounts, await host.realPath(path));
    // The root of an immutable system is always full.
    if (mount && (seen.has(mount) || isReadOnly(mount))) return [];
    const stats = await host.onDisk(path, (localPath) => statfs(localPath).catch(ifMissing));
    if (!stats) return [];
    // With no mount table, a filesystem is told from the others by its size.
    const filesystem = mount ?? `${stats.blocks} ${stats.files}`;
    if (seen.has(filesystem)) return [];
    seen.add(filesystem);
    return compareSpace(mount?.point ?? path, stats, settings);
  };
  for (const path of settings.paths) await attempt(() => lookAtSpace(path).catch((error) => ifFailed(error, path)));

  const pools = [
    [EPHEMERAL_POOL, settings.ephemeralPool],
    [PERSISTENT_POOL, settings.persistentPool],
  ] as const;
  for (const [reason, pool] of pools.filter(([, name]) => name !== "")) {
    await attempt(async () => {
      if (!pool.startsWith("/")) return [await lookAtVolumeGroup(host, pool, reason)];
      const mounted = requireMounted(readMounts(host), pool);
      const found = mounted.status === "True" ? [mounted] : await lookAtSpace(pool);
      return found.map((observation) => (observation.status === "True" ? { ...observation, reason } : observation));
    });
  }

  const problems = observations.filter((observation) => observation.status === "True");
  if (problems[0]) return problem(problems[0].reason, [...new Set(problems.map(({ message }) => message))].join("; "));
  if (errors.length > 0) throw errors[0];
  return HEALTHY;
}

/** An I/O error is the disk's fault, where any other error means only that the agent cannot see. */
function ifFailed(error: unknown, path: string): Observation[] {
  if (codeOf(error) !== "EIO") throw error;
  return [problem("DiskHasFailed", `${path} answers with an I/O error`)];
}

export function compareSpace(place: string, stats: StatsFs, settings: DiskSettings): Observation[] {
  const mib = (blocks: number): number => Math.round((blocks * stats.bsize) / 2 ** 20);
  // This counts as df does: the blocks that are kept for root are neither used nor available.
  const used = stats.blocks - stats.bfree;
  const { files, ffree } = stats;
  return [
    compareUsage("DiskSpaceIsLow", mib(used), mib(used + stats.bavail), settings.threshold, `MiB of ${place}`),
    // Btrfs has no limit on inodes, and reports 0.
    compareUsage("DiskInodesAreLow", files - ffree, files, settings.inodeThreshold, `inodes of ${place}`),
  ];
}

function requireMounted(mounts: readonly Mount[], point: string): Observation {
  const isMounted = mounts.some((mount) => mount.point === point);
  return isMounted ? HEALTHY : problem("DiskIsNotMounted", `${point} is not mounted`);
}

/** Finds the mount points that should hold these paths. If one is not mounted, pods fill the disk underneath. */
async function mountsInFstab(host: Host, paths: readonly string[]): Promise<string[]> {
  const entries = parseFstab((await host.text("/etc/fstab").catch(ifMissing)) ?? "");
  const points: string[] = [];
  if (entries.length === 0) return points;
  const watched: string[] = [];
  for (const path of paths) watched.push(await host.realPath(path));
  for (const entry of entries.filter(({ point, options }) => point !== "/" && !options.includes("noauto"))) {
    // Only these are resolved: the others may be network mounts that hang.
    if (![...paths, ...watched].some((path) => isUnder(path, entry.point))) continue;
    points.push(await host.realPath(entry.point));
  }
  return points;
}

/** LVM keeps each group's metadata in a file, and udev links each physical volume that is present by its id. */
async function lookAtVolumeGroup(host: Host, group: string, reason: string): Promise<Observation> {
  if (!(await host.has(`/etc/lvm/backup/${group}`))) return HEALTHY;
  const metadata = await host.text(`/etc/lvm/backup/${group}`);
  const lost: string[] = [];
  for (const [, volume = ""] of metadata.matchAll(/^\s*pv\d+ \{([^}]*)\}/gm)) {
    const field = (name: string): string | undefined => new RegExp(`\\b${name} = "([^"]*)"`).exec(volume)?.[1];
    const isPresent = !volume.includes('"MISSING"') && (await host.has(`/dev/disk/by-id/lvm-pv-uuid-${field("id")}`));
    if (!isPresent) lost.push(`${field("device")}`);
  }
  return lost.length > 0 ? problem(reason, `the volume group ${group} has lost ${lost.join(", ")}`) : HEALTHY;
}
