import { spawn } from "node:child_process";
import { open } from "node:fs/promises";
import { posix } from "node:path";
import { pause } from "@picket/service/tasks";
import { codeOf, ifMissing } from "../../host/errors.ts";
import { type Host, READ_FLAGS } from "../../host/host.ts";
import { clip } from "../observation.ts";
import type { LogEntry, LogFollower } from "./follower.ts";
import { LineSplitter } from "./lines.ts";

const SYSTEM_FOLDERS = ["/run/log/journal", "/var/log/journal"];
const LOOK_AGAIN_MS = 5000;
/** journalctl only warns when the current file is damaged or from a newer systemd. A damaged archive does no harm. */
const UNREADABLE_JOURNAL = /^.*(?:\/system\.journal .*ignoring|unsupported feature|No journal files were).*$/m;

export interface JournalQuery {
  /** This is a folder on the node. If it is empty or either of the usual two, both of those are read. */
  readonly path: string;
  /** This is the option of journalctl that selects the entries. */
  readonly filter: string;
  /** Nothing from before the boot is read, nor from the first `delayMs` after it. */
  readonly lookbackMs: number;
  readonly delayMs?: number;
}

export interface JournalEntry extends LogEntry {
  readonly identifier: string;
  /** Any user can log under any identifier, so the identifier alone proves nothing. */
  readonly byRoot: boolean;
  /** The line began with a blank, as the later lines of a quoted text do. */
  readonly isIndented: boolean;
  readonly cursor: string;
}

/** Follows the entries of one SYSLOG_IDENTIFIER. A host with no systemd has an empty journal. */
export function journalFollower(host: Host, path: string, identifier: string): LogFollower {
  return async (sink, signal) => {
    let place = await locate(host, path);
    while (!place && !signal.aborted) {
      sink.caughtUp();
      await pause(LOOK_AGAIN_MS, signal);
      place = await locate(host, path);
    }
    if (!place) return;
    const { position } = sink;
    const onEntry = (entry: JournalEntry | undefined): void => {
      if (!entry) sink.lost(1);
      else if (entry.cursor !== position.cursor) {
        position.cursor = entry.cursor;
        sink.push(entry);
      }
    };
    const args = (): string[] => {
      // --after-cursor would skip an entry if the one that it names had been vacuumed.
      const start = position.cursor === undefined ? since(position.sinceMs) : `--cursor=${position.cursor}`;
      return [place, `--identifier=${identifier}`, start];
    };
    // With --follow, journalctl never says that it has caught up or could open the files, so it first runs without.
    await journalctl(args(), onEntry, signal);
    if (signal.aborted) return;
    sink.caughtUp();
    await journalctl([...args(), "--follow", "--no-tail"], onEntry, signal);
    if (!signal.aborted) throw new Error("journalctl stopped following the journal");
  };
}

/** Gives each entry to `onEntry`. Resolves with false if the host has no systemd. */
export async function searchJournal(
  host: Host,
  { path, filter, lookbackMs, delayMs }: JournalQuery,
  onEntry: (entry: JournalEntry) => void,
  signal: AbortSignal,
): Promise<boolean> {
  const place = await locate(host, path);
  const sinceMs = host.lookBack(lookbackMs, delayMs);
  if (place) await journalctl([place, filter, since(sinceMs)], (entry) => entry && onEntry(entry), signal);
  signal.throwIfAborted();
  return place !== undefined;
}

function since(timeMs: number): string {
  return `--since=@${Math.max(0, Math.floor(timeMs / 1000))}`;
}

/** Returns the option that points journalctl at the journal, or undefined on a host without systemd. */
async function locate(host: Host, path: string): Promise<string | undefined> {
  const isUsual = path === "" || SYSTEM_FOLDERS.includes(posix.resolve("/", path));
  const folders = isUsual ? SYSTEM_FOLDERS : [path];
  for (const folder of folders) {
    const file = await findJournalFile(host, folder, 1);
    if (!file) continue;
    // journalctl passes over the files that it may not read, and succeeds.
    await host.onDisk(file, async (localPath) => (await open(localPath, READ_FLAGS).catch(ifMissing))?.close());
    return isUsual ? `--root=${host.root}` : `--directory=${host.path(await host.realPath(path))}`;
  }
  if (isUsual && !(await host.has("/run/systemd/system"))) return undefined;
  throw new Error(`there are no journal files in ${folders.join(" or ")}`);
}

async function findJournalFile(host: Host, folder: string, depth: number): Promise<string | undefined> {
  const names = (await host.list(folder)) ?? [];
  const name = names.find((each) => each === "system.journal") ?? names.find((each) => each.endsWith(".journal"));
  if (name) return posix.join(folder, name);
  for (const machine of depth > 0 ? names : []) {
    const file = await findJournalFile(host, posix.join(folder, machine), depth - 1);
    if (file) return file;
  }
  return undefined;
}

/** `onEntry` gets undefined for an entry that cannot be parsed. Resolves at once on abort, even if a disk hangs. */
function journalctl(
  args: readonly string[],
  onEntry: (entry: JournalEntry | undefined) => void,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  // Without --merge, recent versions follow only the boot that the agent's own container claims.
  const form = ["--merge", "--no-pager", "--all", "--output=json", "--output-fields=MESSAGE,SYSLOG_IDENTIFIER,_UID"];
  return new Promise((resolve, reject) => {
    const child = spawn("journalctl", [...form, ...args], { stdio: ["ignore", "pipe", "pipe"] });
    const lines = new LineSplitter();
    let stderr = "";
    const stop = (): void => {
      child.kill("SIGKILL");
      child.stdout?.destroy();
      child.stderr?.destroy();
      child.unref();
      resolve();
    };
    signal.addEventListener("abort", stop);
    child.on("error", (error) => {
      const why = codeOf(error) === "ENOENT" ? "it is not on the agent's PATH" : error.message;
      reject(new Error(`cannot run journalctl: ${why}`));
    });
    child.stdout?.on("data", (chunk: Buffer) => {
      for (const line of lines.push(chunk)) if (line.startsWith("{")) onEntry(parseEntry(line));
    });
    child.stderr?.on("data", (chunk: Buffer) => {
      stderr = (stderr + chunk).slice(0, 16_384);
    });
    child.on("close", (code, killedBy) => {
      signal.removeEventListener("abort", stop);
      const failure =
        code === 0 ? UNREADABLE_JOURNAL.exec(stderr)?.[0] : stderr.trim() || `it ended with ${code ?? killedBy}`;
      if (failure === undefined) resolve();
      else reject(new Error(`journalctl: ${clip(failure.replaceAll("\n", " "), 300)}`));
    });
  });
}

function parseEntry(line: string): JournalEntry | undefined {
  try {
    const fields = JSON.parse(line);
    const { MESSAGE: message, SYSLOG_IDENTIFIER: identifier, _UID: uid = "0", __CURSOR: cursor } = fields;
    // Text that is not printable comes as an array of bytes.
    const text = Array.isArray(message) ? Buffer.from(message).toString() : String(message ?? "");
    const timeMs = Number(fields.__REALTIME_TIMESTAMP) / 1000;
    return { text: text.trim(), timeMs, identifier, byRoot: uid === "0", isIndented: /^\s/.test(text), cursor };
  } catch {
    return undefined;
  }
}
