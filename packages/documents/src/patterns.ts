import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { describeError } from "@picket/service/errors";
import { Minimatch } from "minimatch";

/** Go's patterns have only `*`, `?` and `[a-z]`, and match hidden names too. */
const AS_IN_GO = { dot: true, nobrace: true, nocomment: true, noext: true, noglobstar: true, nonegate: true };

/** The names that the last part of a pattern such as `targets/*.json` matches, in order. */
export function matchNames(pattern: string, names: readonly string[]): string[] {
  const matcher = new Minimatch(basename(pattern), AS_IN_GO);
  return names.filter((name) => matcher.match(name)).sort();
}

/** The files that a pattern names, or why its folder cannot be read. Only its last part may have wildcards. */
export async function matchFiles(pattern: string): Promise<{ files: string[]; error?: string }> {
  const folder = dirname(pattern);
  try {
    const entries = await readdir(folder, { withFileTypes: true });
    // Reading a pipe that nobody writes to would never end.
    const names = entries.filter((entry) => entry.isFile() || entry.isSymbolicLink()).map(({ name }) => name);
    return { files: matchNames(pattern, names).map((name) => join(folder, name)) };
  } catch (error) {
    const isGone = (error as NodeJS.ErrnoException).code === "ENOENT";
    return { files: [], error: isGone ? `there is no folder ${folder}` : describeError(error) };
  }
}
