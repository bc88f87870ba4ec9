import { stat } from "node:fs/promises";
import { pause } from "@picket/tasks";

const POLL_MS = 400;
const SETTLE_MS = 100;

/**
 * Calls `onChange` at the start, and whenever the files that `list` names change and have been still for a moment.
 * It polls, because change notifications miss a ConfigMap's symlink swap and do not cross network filesystems.
 */
export async function watchFiles(
  list: () => readonly string[] | Promise<readonly string[]>,
  onChange: () => void | Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  let reported: string | undefined;
  let previous: string | undefined;
  while (!signal.aborted) {
    const current = (await Promise.all((await list()).map(fingerprint))).join("\n");
    // An editor may truncate a file and then write it: the state in between is not a change.
    if (current !== reported && (current === previous || reported === undefined)) {
      reported = current;
      await onChange();
    }
    previous = current;
    await pause(current === reported ? POLL_MS : SETTLE_MS, signal);
  }
}

async function fingerprint(path: string): Promise<string> {
  try {
    const { ino, size, mtimeMs, ctimeMs } = await stat(path);
    return `${path} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch (error) {
    return `${path} ${(error as NodeJS.ErrnoException).code}`;
  }
}
