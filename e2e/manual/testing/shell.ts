import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Child, startChild } from "@picket/programs";
import { cleanUp, PICKET, tempDir } from "@picket/testkit";
import { environment } from "@picket/testkit/picket";

export interface RunningCommands extends Child {
  /** Standard output and standard error so far. */
  output(): string;
}

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/**
 * A reader's terminal. Each call runs in a bash of its own, which stops at the first command that fails, also in a pipe.
 * It starts with the folder and the exported variables that the last call in the foreground left.
 */
export function openShell(
  dir: string,
  extraEnv: NodeJS.ProcessEnv,
): (commands: string, isBackground?: boolean) => RunningCommands {
  const own = tempDir({ "bin/picket": `#!/bin/sh\nexec ${quote(process.execPath)} ${quote(PICKET)} "$@"\n` });
  chmodSync(join(own, "bin/picket"), 0o755);
  const state = join(own, "state.sh");
  const env = environment({ NO_COLOR: "1", ...extraEnv });
  env.PATH = `${join(own, "bin")}:${env.PATH}`;
  const save = `{ export -p; printf 'cd %q\\n' "$PWD"; } > ${quote(state)}`;

  return (commands, isBackground = false) => {
    const hasState = existsSync(state);
    const script = [
      "exec 2>&1",
      "set -eo pipefail",
      hasState ? `. ${quote(state)}` : `cd ${quote(dir)}`,
      // With a trap, bash waits for its command. So a background command has ended when its shell has.
      isBackground ? "trap : TERM" : `trap ${quote(save)} EXIT`,
      commands,
    ].join("\n");
    const lines: string[] = [];
    const onLine = (line: string): void => void lines.push(stripVTControlCharacters(line));
    const child = startChild(["bash", "-c", script], onLine, hasState ? { PATH: env.PATH } : env);
    let hasEnded = false;
    void child.exited.then(() => {
      hasEnded = true;
    });
    const stop = (): Promise<number | string> => {
      // Like Ctrl-C, the signal goes to all that the shell has started.
      if (!hasEnded) signalGroup(child.pid);
      return child.stop();
    };
    cleanUp(stop);
    return { ...child, stop, output: () => lines.join("\n") };
  };
}

function signalGroup(pid: number): void {
  try {
    process.kill(-pid, "SIGTERM");
  } catch {
    // The group ended a moment ago.
  }
}
