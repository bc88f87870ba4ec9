import * as fs from "node:fs";
import { codeOf } from "../host/errors.ts";
import { type Host, READ_FLAGS } from "../host/host.ts";

/** Is called for a read that failed although the file exists. */
export type OnReadError = (path: string, error: unknown) => void;

/** Containers and processes vanish all the time. EOPNOTSUPP is a pressure file with the accounting switched off. */
const GONE = ["ENOENT", "ENODEV", "ENOTDIR", "ESRCH", "EOPNOTSUPP", "ENOTSUP"];
const CGROUP_FILESYSTEMS = [0x27e0eb, 0x63677270];
const MAX_KEPT_DESCRIPTORS = 8192;
/** This is enough for `io.stat` with a thousand devices. */
const MAX_FILE_BYTES = 128 * 1024;

/** Reads the host's /proc and /sys for a sweep, in which a file that cannot be read costs only its own numbers. */
export class SweepFiles {
  readonly host: Host;
  readonly #onError: OnReadError;
  readonly #buffer = Buffer.allocUnsafeSlow(MAX_FILE_BYTES);
  #spareDescriptors: number;

  constructor(host: Host, onError: OnReadError, keptDescriptors = descriptorBudget()) {
    this.host = host;
    this.#onError = onError;
    this.#spareDescriptors = keptDescriptors;
  }

  text(path: string): string | undefined {
    return this.#try(path, () => this.host.kernelFile(path));
  }

  /** A cgroup's file gives all of its text in one read. */
  cgroupText(path: string): string | undefined {
    return this.#try(path, (localPath) => {
      const descriptor = fs.openSync(localPath, READ_FLAGS);
      try {
        return this.reread(descriptor);
      } finally {
        fs.closeSync(descriptor);
      }
    });
  }

  stat(path: string): fs.Stats | undefined {
    return this.#try(path, (localPath) => fs.statSync(localPath, { throwIfNoEntry: false }));
  }

  subfolders(path: string): string[] {
    const entries = this.#try(path, (localPath) => fs.readdirSync(localPath, { withFileTypes: true })) ?? [];
    return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  }

  isCgroupFilesystem(path: string): boolean {
    return CGROUP_FILESYSTEMS.includes(this.#try(path, (localPath) => fs.statfsSync(localPath).type) ?? 0);
  }

  /** Returns undefined once too many files are open. Give the descriptor back with `release`. */
  open(path: string): number | undefined {
    const descriptor = this.#spareDescriptors > 0 ? this.#try(path, (local) => fs.openSync(local, "r")) : undefined;
    if (descriptor !== undefined) this.#spareDescriptors--;
    return descriptor;
  }

  /** Reads an open file from its start. Unlike the other methods, it throws. */
  reread(descriptor: number): string {
    const length = fs.readSync(descriptor, this.#buffer, 0, MAX_FILE_BYTES, 0);
    // A full buffer has cut a line, and a cut number is a wrong one.
    const end = length < MAX_FILE_BYTES ? length : this.#buffer.lastIndexOf("\n") + 1;
    return this.#buffer.toString("utf8", 0, end);
  }

  release(descriptor: number): void {
    fs.closeSync(descriptor);
    this.#spareDescriptors++;
  }

  #try<T>(path: string, read: (localPath: string) => T): T | undefined {
    const localPath = this.host.path(path);
    try {
      return read(localPath);
    } catch (error) {
      if (!GONE.includes(codeOf(error) ?? "")) this.#onError(localPath, error);
      return undefined;
    }
  }
}

/** Allows half of the files that this process may open, so that there are always enough for sockets. */
function descriptorBudget(): number {
  const limits = fs.existsSync("/proc/self/limits") ? fs.readFileSync("/proc/self/limits", "utf8") : "";
  return Math.min(MAX_KEPT_DESCRIPTORS, Number(/^Max open files +(\d+)/m.exec(limits)?.[1] ?? 256) / 2);
}
