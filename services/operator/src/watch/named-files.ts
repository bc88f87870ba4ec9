import { dirname } from "node:path";
import {
  type Diagnostic,
  type Document,
  DocumentError,
  matchFiles,
  parseDocuments,
  readText,
  type SettledFiles,
} from "@picket/documents";

export interface NamedFile<T> {
  readonly path: string;
  readonly text?: string;
  /** What it last held without errors. There is none if this process has never been able to read it. */
  readonly value?: T;
  readonly errors: readonly Diagnostic[];
}

export interface PatternMatch<T> {
  readonly files: readonly NamedFile<T>[];
  /** Why the folder cannot be read. The files are then those that it last had. */
  readonly error?: string;
}

type ReadFile<T> = (documents: readonly Document[], path: string) => Pick<NamedFile<T>, "value" | "errors">;

/** The files that a configuration names by patterns. One that is broken keeps what it last held. */
export class NamedFiles<T> {
  readonly #read: ReadFile<T>;
  #matches = new Map<string, PatternMatch<T>>();
  #files = new Map<string, NamedFile<T>>();

  constructor(read: ReadFile<T>) {
    this.#read = read;
  }

  has(path: string): boolean {
    return this.#files.has(path);
  }

  matchOf(pattern: string): PatternMatch<T> {
    return this.#matches.get(pattern) ?? { files: [] };
  }

  /** What is to be watched. A folder that is missing is among them, so that its return is seen. */
  async list(): Promise<string[]> {
    const listed = [...this.#matches.keys()].map(async (pattern) => {
      const { files, error } = await matchFiles(pattern);
      return error === undefined ? files : [dirname(pattern)];
    });
    return (await Promise.all(listed)).flat();
  }

  /** Returns the patterns whose files have changed. Without `settled.including`, files are read as they are now. */
  async load(patterns: readonly string[], settled?: SettledFiles): Promise<Set<string>> {
    const matches = new Map<string, PatternMatch<T>>();
    const files = new Map<string, NamedFile<T>>();
    const changed = new Set<string>();
    for (const pattern of new Set(patterns)) {
      const earlier = this.#matches.get(pattern);
      const { paths, texts, error } = await this.#find(pattern, settled);
      const matched: NamedFile<T>[] = [];
      for (const path of paths) {
        const file = files.get(path) ?? (await this.#readFile(path, texts));
        files.set(path, file);
        matched.push(file);
      }
      matches.set(pattern, { files: matched, error });
      const isSame =
        earlier?.files.length === matched.length && matched.every((file, at) => file === earlier.files[at]);
      if (!isSame || earlier.error !== error) changed.add(pattern);
    }
    this.#matches = matches;
    this.#files = files;
    return changed;
  }

  async #find(
    pattern: string,
    settled: SettledFiles | undefined,
  ): Promise<{ paths: string[]; texts?: SettledFiles["texts"]; error?: string }> {
    const { files, error } = await matchFiles(pattern);
    const known = this.#matches.get(pattern)?.files.map(({ path }) => path);
    if (error !== undefined) return { paths: known ?? [], texts: new Map(), error };
    if (!settled?.including) return { paths: files };
    const { texts } = await settled.including(known ? [] : files);
    if (!known) return { paths: files, texts };
    // A file counts from when it has settled until its removal has.
    const present = files.filter((path) => texts.has(path) || this.#files.has(path));
    return { paths: [...new Set([...present, ...known.filter((path) => texts.has(path))])].sort(), texts };
  }

  async #readFile(path: string, texts: SettledFiles["texts"] | undefined): Promise<NamedFile<T>> {
    const earlier = this.#files.get(path);
    if (texts && !texts.has(path)) return earlier ?? { path, errors: [] };
    let text: string | undefined;
    try {
      text = texts?.get(path) ?? (await readText(path));
      if (earlier?.text === text) return earlier;
      const { value = earlier?.value, errors } = this.#read(parseDocuments(text, path), path);
      return { path, text, value, errors };
    } catch (error) {
      if (!(error instanceof DocumentError)) throw error;
      return { path, text, value: earlier?.value, errors: error.diagnostics };
    }
  }
}
