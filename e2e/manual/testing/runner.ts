// Runs the commands of a page of the manual as a reader would.
//
// - The sh blocks run in order, and share a folder and their exported variables. `picket` is on the PATH.
// - A text block after an sh block is the output to expect; output.ts says what may differ. The sh block is repeated
//   until the output matches, so it should only look.
// - Comments on the lines before a block direct the runner:
//     <!-- test: background -->             the command keeps running until the page ends
//     <!-- test: fails -->                  the command exits with an error on purpose
//     <!-- test: step NAME -->              call the test's function NAME first
//     <!-- test: exact numbers -->          the output's numbers may not differ, though times and durations may
//     <!-- test: not run, because WHY -->   for what needs a registry, a cloud or a third party, or what CI runs itself
//     <!-- test: printed by WORDS -->       before a text block: the background command with these words prints it
//
// To run pages side by side, give each a file, or use Promise.all in one test. `test.concurrent` mixes up their clean-up.
import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort, ROOT, tempDir } from "@picket/testkit";
import { expect } from "vitest";
import { type Block, blocksOf } from "./blocks.ts";
import { missingLine } from "./output.ts";
import { openShell, type RunningCommands } from "./shell.ts";

/** What a step of the test can do in the middle of a page. */
export interface RunningPage {
  readonly dir: string;
  /** Runs commands in the page's shell, and resolves with their output. Rejects if one fails. */
  sh(commands: string): Promise<string>;
  /** Ends the background command with these words in it, as the reader does with Ctrl-C. */
  stop(words: string): Promise<void>;
}

export interface PageOptions {
  /** The working folder. By default it is a new, empty one. */
  readonly dir?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** Placeholders and their values, for both commands and output. The longest placeholder wins. */
  readonly replace?: Readonly<Record<string, string>>;
  readonly steps?: Readonly<Record<string, (page: RunningPage) => unknown>>;
  /** Runs after the last block, while the background commands still do. */
  readonly atEnd?: (page: RunningPage) => unknown;
  /** For each block. */
  readonly timeoutMs?: number;
}

interface BackgroundCommand {
  readonly block: Block;
  readonly running: RunningCommands;
  endedWith: number | string | undefined;
}

const RETRY_MS = 1000;
const POLL_MS = 100;

/** A working folder with copies of these parts of the repository, for a page that is followed in a clone. */
export function folderWith(...paths: string[]): string {
  const dir = tempDir();
  for (const path of paths) cpSync(join(ROOT, path), join(dir, path), { recursive: true });
  return dir;
}

/** Options for a page that runs `picket up`. It gets a free port in place of 9720, and an empty host to look at. */
export async function withOwnPort(options: PageOptions = {}): Promise<PageOptions> {
  const address = `127.0.0.1:${await freePort()}`;
  return {
    ...options,
    env: { PICKET_LISTEN: address, PICKET_SERVER: `http://${address}`, PICKET_HOST_ROOT: tempDir(), ...options.env },
    replace: { "127.0.0.1:9720": address, ...options.replace },
  };
}

function replaceAll(text: string, values: Readonly<Record<string, string>>): string {
  const placeholders = Object.keys(values).sort((a, b) => b.length - a.length);
  if (placeholders.length === 0) return text;
  const pattern = placeholders.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text.replace(new RegExp(pattern, "g"), (placeholder) => values[placeholder]);
}

/** Runs a page, named by its path from the repository's root. Rejects at the first block that does not do what it says. */
export async function runPage(path: string, options: PageOptions = {}): Promise<void> {
  const { dir = tempDir(), env = {}, replace = {}, steps = {} } = options;
  const timeoutMs = options.timeoutMs ?? (process.env.LAB_DIR ? 240_000 : 90_000);
  const blocks = blocksOf(readFileSync(resolve(ROOT, path), "utf8")).filter((block) => !block.notRunBecause);
  expect(blocks, `${path} has nothing to run`).not.toEqual([]);
  const stepNames = new Set(blocks.flatMap((block) => block.steps));
  expect([...stepNames].sort(), `the steps of ${path} and of its test differ`).toEqual(Object.keys(steps).sort());

  const start = openShell(dir, env);
  const background = new Set<BackgroundCommand>();

  function failure(block: Block, what: string, output: string): Error {
    const logs = [...background].map(
      (each) => `--- line ${each.block.line} printed\n${each.running.output().slice(-2000)}`,
    );
    return new Error([`${path}:${block.line}: ${what}`, block.commands, "--- output", output, ...logs].join("\n"));
  }

  function checkBackground(): void {
    for (const { block, running, endedWith } of background) {
      if (endedWith !== undefined)
        throw failure(block, `the background command ended (${endedWith})`, running.output());
    }
  }

  function findBackground(words: string): BackgroundCommand {
    const found = [...background].find(({ block }) => block.commands.includes(words));
    if (!found) throw new Error(`${path}: no background command has "${words}" in it`);
    return found;
  }

  function outputProblem(block: Block, output: string): string | undefined {
    const line = missingLine(replaceAll(block.expected ?? "", replace), output, block.hasExactNumbers);
    return line === undefined ? undefined : `the output lacks the line "${line}"`;
  }

  async function runOnce(commands: string): Promise<{ code: number | string; output: string }> {
    const running = start(replaceAll(commands, replace));
    let hasTimedOut = false;
    const timer = setTimeout(() => {
      hasTimedOut = true;
      void running.stop();
    }, timeoutMs);
    const code = await running.exited.finally(() => clearTimeout(timer));
    return { code: hasTimedOut ? "timeout" : code, output: running.output() };
  }

  async function runInForeground(block: Block): Promise<void> {
    const deadlineMs = performance.now() + timeoutMs;
    for (;;) {
      const { code, output } = await runOnce(block.commands);
      const problem = exitProblem(block, code) ?? outputProblem(block, output);
      if (!problem) return;
      checkBackground();
      if (block.expected === undefined || performance.now() > deadlineMs) throw failure(block, problem, output);
      await sleep(RETRY_MS);
    }
  }

  async function awaitOutput(block: Block, running: RunningCommands): Promise<void> {
    const deadlineMs = performance.now() + timeoutMs;
    for (;;) {
      const problem = outputProblem(block, running.output());
      if (!problem) return;
      checkBackground();
      if (performance.now() > deadlineMs) throw failure(block, problem, running.output());
      await sleep(POLL_MS);
    }
  }

  function runInBackground(block: Block): Promise<void> {
    const running = start(replaceAll(block.commands, replace), true);
    const command: BackgroundCommand = { block, running, endedWith: undefined };
    void running.exited.then((how) => {
      command.endedWith = how;
    });
    background.add(command);
    return awaitOutput(block, running);
  }

  const page: RunningPage = {
    dir,
    async sh(commands) {
      const { code, output } = await runOnce(commands);
      if (code !== 0) throw new Error(`${path}: a step's command ended with ${code}\n${commands}\n${output}`);
      return output;
    },
    async stop(words) {
      const command = findBackground(words);
      background.delete(command);
      await command.running.stop();
    },
  };

  try {
    for (const block of blocks) {
      for (const name of block.steps) await steps[name](page);
      if (block.printedBy) await awaitOutput(block, findBackground(block.printedBy).running);
      else if (block.isBackground) await runInBackground(block);
      else await runInForeground(block);
      checkBackground();
    }
    await options.atEnd?.(page);
  } finally {
    await Promise.all([...background].map(({ running }) => running.stop()));
  }
}

function exitProblem(block: Block, code: number | string): string | undefined {
  if (typeof code === "string") return `the command did not finish (${code})`;
  // bash gives these to a command that it could not start, which is never the error that a page means.
  if (code === 126 || code === 127) return "the command could not be started";
  if (block.fails) return code === 0 ? "the command should have failed" : undefined;
  return code === 0 ? undefined : `the command exited with ${code}`;
}
