import { basename } from "node:path";
import type { Host } from "../../host/host.ts";
import { isReadOnly, type Mount, readMounts } from "../../host/mounts.ts";
import { nodeCheck } from "../node-check.ts";

const READ_ONLY = /Remounting filesystem read-only|Filesystem has been set read-only|BTRFS .*: forced readonly/;
const XFS_SHUTDOWN = /\bXFS \(.*(?:Shutting down filesystem|Filesystem has been shut down)/;
const DEVICE = /\b(?:EXT[234]-fs|XFS|F2FS-fs|BTRFS \w+|FAT-fs) \((?:device )?([^\s):]+)/;
const deviceOf = (text: string): string | undefined => DEVICE.exec(text)?.[1];

export const readonlyFilesystem = nodeCheck({
  name: "ReadonlyFilesystem",
  healthy: { reason: "FilesystemIsNotReadOnly", message: "no filesystem is forced to be read-only" },
  kernelRules: () => [{ pattern: READ_ONLY, reason: "FilesystemIsReadOnly" }],
  recovery: {
    subjectOf: deviceOf,
    look(host, device) {
      if (device === undefined) {
        const disks = readMounts(host).filter((mount) => /^\/dev\/(?!loop|sr)/.test(mount.device));
        return disks.some(isReadOnly) ? "faulty" : "well";
      }
      const mounts = mountsOf(host, device);
      if (mounts.length === 0) return "gone";
      // Some kernels stop writes and leave the table saying rw. A healthy disk may have a read-only bind mount.
      return hasExt4Errors(host, device) || mounts.every(isReadOnly) ? "faulty" : "well";
    },
    // A new mount takes writes again, whatever errors are on record.
    isOver: (text, device) => text.includes(`EXT4-fs (${device}): mounted filesystem `) && !/ ro with/.test(text),
    minHoldMs: 30_000,
  },
});

export const xfsShutdown = nodeCheck({
  name: "XfsShutdown",
  healthy: { reason: "XfsHasNotShutDown", message: "no XFS filesystem is shut down" },
  kernelRules: () => [{ pattern: XFS_SHUTDOWN, reason: "XfsHasShutdown" }],
  recovery: {
    subjectOf: deviceOf,
    look(host, device) {
      if (device === undefined) return "unknown";
      return mountsOf(host, device).length > 0 ? "faulty" : "gone";
    },
    isOver: (text, device) => text.includes(`XFS (${device}): Ending `) && /Ending (?:clean mount|recovery)/.test(text),
    minHoldMs: 30_000,
  },
});

/** `device` is the kernel's name, such as dm-3. The count stays until the filesystem is repaired. */
export function hasExt4Errors(host: Host, device: string): boolean {
  return Number(host.optionalKernelFile(`/sys/fs/ext4/${device}/errors_count`)) > 0;
}

/** The kernel says dm-3 where the mount table says /dev/mapper/NAME or /dev/root, so the numbers are compared too. */
function mountsOf(host: Host, device: string): Mount[] {
  const number = host.optionalKernelFile(`/sys/class/block/${device}/dev`);
  const names = [device, host.optionalKernelFile(`/sys/class/block/${device}/dm/name`)];
  return readMounts(host).filter((mount) => mount.number === number || names.includes(basename(mount.device)));
}
