import { stat } from "node:fs/promises";
import { pause } from "@picket/service/tasks";
import { endsCleanly, looksFinished } from "./half-written.ts";
import { readText } from "./text.ts";

const POLL_MS = 400;
/** How long a file must stay the same for its change to count. */
const SETTLE_MS = 100;
/** How long a file must stay gone or half written, since `generate > file` empties it long before it writes. */
const UNFINISHED_SETTLE_MS = 5000;
/** A file that changes all the time is never still for that long. After this, a clean end is enough. */
const MAX_UNSETTLED_MS = 30_000;

/** The files as they were when each had last settled. Reading them again might catch a writer half-way. */
export interface SettledFiles {
  /** A text is undefined for a path that is no plain file or cannot be read. Reading that path tells why. */
  readonly texts: ReadonlyMap<string, string | undefined>;
  /** It is false while a file that was empty at the start may be about to be written. */
  readonly isWhole: boolean;
  /** Takes further files as they are now, such as those that one of these names. `list` must go on to name them. */
  readonly including?: (paths: readonly string[]) => Promise<SettledFiles>;
}

interface FileVersion {
  /** It is undefined for a path that is no longer listed. */
  readonly fingerprint: string | undefined;
  readonly text: string | undefined;
}

interface FileChange extends FileVersion {
  readonly looksFinished: boolean;
  /** When the file began to differ from its settled version. */
  readonly beganAtMs: number;
  /** Since when it has had this text. */
  readonly sinceMs: number;
}

/**
 * Calls `onChange` at the start, and whenever one of the files that `list` names has changed and settled. It polls,
 * because change notifications miss a ConfigMap's symlink swap and do not cross network filesystems.
 */
export async function watchFiles(
  list: () => readonly string[] | Promise<readonly string[]>,
  onChange: (files: SettledFiles) => void | Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const files = new WatchedFiles();
  await files.start(await list());
  await onChange(files.settled);
  for (;;) {
    await pause(files.isChanging ? SETTLE_MS : POLL_MS, signal);
    if (signal.aborted) return;
    if (await files.poll(await list())) await onChange(files.settled);
  }
}

class WatchedFiles {
  readonly #versions = new Map<string, FileVersion>();
  readonly #changes = new Map<string, FileChange>();
  readonly #emptyAtStart = new Set<string>();
  #order: readonly string[] = [];

  get isChanging(): boolean {
    return this.#changes.size > 0;
  }

  get settled(): SettledFiles {
    const paths = [...new Set([...this.#order, ...this.#versions.keys()])].filter((path) => this.#versions.has(path));
    const texts = new Map(paths.map((path) => [path, this.#versions.get(path)?.text]));
    const including = async (more: readonly string[]): Promise<SettledFiles> => {
      await this.#take(more.filter((path) => !this.#versions.has(path) && !this.#emptyAtStart.has(path)));
      return this.settled;
    };
    return { texts, isWhole: this.#emptyAtStart.size === 0, including };
  }

  async start(paths: readonly string[]): Promise<void> {
    this.#order = paths;
    await this.#take(paths);
  }

  async #take(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      const version = { fingerprint: await fingerprintOf(path), text: await textOf(path) };
      if (version.text === "") this.#emptyAtStart.add(path);
      else this.#versions.set(path, version);
    }
  }

  /** Says whether any change has settled. */
  async poll(paths: readonly string[]): Promise<boolean> {
    this.#order = paths;
    const listed = new Map(await Promise.all(paths.map(async (path) => [path, await fingerprintOf(path)] as const)));
    const unchanged: [string, FileChange][] = [];
    for (const path of new Set([...paths, ...this.#versions.keys(), ...this.#changes.keys(), ...this.#emptyAtStart])) {
      const fingerprint = listed.get(path);
      const change = this.#changes.get(path);
      const isAsSettled = fingerprint === this.#versions.get(path)?.fingerprint && !this.#emptyAtStart.has(path);
      if (isAsSettled) this.#changes.delete(path);
      else if (change && change.fingerprint === fingerprint) unchanged.push([path, change]);
      else this.#changes.set(path, await this.#read(path, fingerprint));
    }
    const settled = unchanged.filter(([path, change]) => this.#hasSettled(path, change, unchanged));
    for (const [path, change] of settled) {
      this.#changes.delete(path);
      this.#emptyAtStart.delete(path);
      if (change.fingerprint === undefined) this.#versions.delete(path);
      else this.#versions.set(path, change);
    }
    return settled.length > 0;
  }

  async #read(path: string, fingerprint: string | undefined): Promise<FileChange> {
    const text = fingerprint === undefined ? undefined : await textOf(path);
    const earlier = this.#changes.get(path);
    const nowMs = performance.now();
    return {
      fingerprint,
      text,
      looksFinished: text !== undefined && looksFinished(this.#versions.get(path)?.text ?? "", text),
      beganAtMs: earlier?.beganAtMs ?? nowMs,
      sinceMs: earlier && earlier.text === text ? earlier.sinceMs : nowMs,
    };
  }

  #hasSettled(path: string, change: FileChange, unchanged: readonly [string, FileChange][]): boolean {
    const nowMs = performance.now();
    if (change.looksFinished || nowMs - change.sinceMs >= UNFINISHED_SETTLE_MS) return true;
    if (change.text !== undefined) return nowMs - change.beganAtMs >= MAX_UNSETTLED_MS && endsCleanly(change.text);
    // A renamed file leaves at the moment when its new name settles, or its objects would be there twice.
    const text = this.#versions.get(path)?.text;
    return unchanged.some(([, other]) => other.looksFinished && other.text === text);
  }
}

async function fingerprintOf(path: string): Promise<string> {
  try {
    const { ino, size, mtimeMs, ctimeMs } = await stat(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch (error) {
    return `${(error as NodeJS.ErrnoException).code}`;
  }
}

/** A pipe can be read only once, so it is left to the caller. */
async function textOf(path: string): Promise<string | undefined> {
  try {
    return (await stat(path)).isFile() ? await readText(path) : undefined;
  } catch {
    return undefined;
  }
}
