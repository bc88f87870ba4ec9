import type { SweepFiles } from "./files.ts";

/** A filesystem's clock is coarse, so a folder that changed this recently may change again under the same time. */
const SETTLE_MS = 2000;

interface CgroupFile {
  descriptor: number | undefined;
  text: string | undefined;
  /** These are the last rounds in which it was read, was found changed, and was expected to have changed. */
  readIn: number;
  changedIn: number;
  expectedIn: number;
}

/**
 * Reads one cgroup's folder in one hierarchy, round after round. A file that may change in every round stays open,
 * which makes a read a quarter of the cost.
 */
export class CgroupFolder {
  /** Since `begin`, a file that used to have text had none: it is being rewritten, or the cgroup is going. */
  torn = false;
  /** While this is set, every file is read, whether or not a change is expected. */
  readsAll = true;
  /** Many files are absent for good, so they are looked for again only while this is set. */
  seeksAbsent = true;
  readonly #path: string;
  readonly #files: SweepFiles;
  readonly #isKernel: boolean;
  readonly #known = new Map<string, CgroupFile>();
  #version = "";
  #round = 0;

  constructor(files: SweepFiles, path: string, isKernel: boolean) {
    this.#files = files;
    this.#path = path;
    this.#isKernel = isKernel;
  }

  /** Starts a round of reads. Plain files are opened again if they may have been replaced, as no read would fail. */
  begin(): void {
    this.torn = false;
    this.#round++;
    if (this.#isKernel) return;
    const stats = this.#files.stat(this.#path);
    const version = stats && Date.now() - stats.ctimeMs > SETTLE_MS ? `${stats.ino} ${stats.ctimeMs}` : "";
    if (version === "" || version !== this.#version) this.close();
    this.#version = version;
  }

  /** Returns the file's text. Unless it `mayHaveChanged`, that is the text of an earlier round. */
  read(name: string, mayHaveChanged = true): string | undefined {
    const file = this.#known.get(name) ?? this.#add(name);
    const staysOpen = mayHaveChanged && (file.expectedIn >= this.#round - 1 || !this.#isKernel);
    if (mayHaveChanged) file.expectedIn = this.#round;
    else if (file.expectedIn < this.#round - 1) this.#release(file);
    const isWanted = file.text === undefined ? this.seeksAbsent : mayHaveChanged;
    if (file.readIn === this.#round || !(isWanted || this.readsAll || file.readIn === 0)) return file.text;

    const text = this.#reread(file) ?? this.#open(file, name, staysOpen);
    if (file.text && !text) this.torn = true;
    if (text !== file.text) file.changedIn = this.#round;
    file.text = text;
    file.readIn = this.#round;
    return text;
  }

  /** Whether the file exists, and has the same text as in the round before. Ask after it has been read. */
  isUnchanged(name: string): boolean {
    const file = this.#known.get(name);
    return file?.text !== undefined && file.changedIn < this.#round;
  }

  lastText(name: string): string | undefined {
    return this.#known.get(name)?.text;
  }

  close(): void {
    for (const file of this.#known.values()) this.#release(file);
  }

  #add(name: string): CgroupFile {
    const file = { descriptor: undefined, text: undefined, readIn: 0, changedIn: 0, expectedIn: -1 };
    this.#known.set(name, file);
    return file;
  }

  #reread(file: CgroupFile): string | undefined {
    try {
      return file.descriptor === undefined ? undefined : this.#files.reread(file.descriptor);
    } catch {
      // A service that restarts gets a new cgroup at the same path. `#open` reports any error that lasts.
      this.#release(file);
      return undefined;
    }
  }

  #open(file: CgroupFile, name: string, staysOpen: boolean): string | undefined {
    const path = `${this.#path}/${name}`;
    // An exception costs far more than this look.
    if (file.text === undefined && !this.#files.host.hasKernelFile(path)) return undefined;
    if (staysOpen) file.descriptor = this.#files.open(path);
    return this.#reread(file) ?? this.#files.cgroupText(path);
  }

  #release(file: CgroupFile): void {
    if (file.descriptor !== undefined) this.#files.release(file.descriptor);
    file.descriptor = undefined;
  }
}
