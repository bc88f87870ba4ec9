import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Child, startChild } from "@picket/programs";
import { expect, onTestFailed, vi } from "vitest";
import { tempDir } from "./files.ts";
import { cleanUp } from "./lifetime.ts";
import type { LogLine } from "./log.ts";
import { freePort } from "./ports.ts";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
/** The built command. Run `npm run build` after a change; the test scripts do. */
export const PICKET = join(ROOT, "cli/dist/picket.mjs");

export interface PicketProcess extends Child {
  /** Such as `http://127.0.0.1:21234`. */
  readonly url: string;
  /** Its log so far. A line that is not JSON is there as a `msg` with the level "text". */
  readonly lines: LogLine[];
  /** Waits for `/readyz`. */
  ready(): Promise<void>;
}

/** The environment without settings that would change what Picket does. `KUBECONFIG` counts only in the test cluster. */
export function environment(extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const isSetting = (name: string): boolean =>
    (name.startsWith("PICKET_") && name !== "PICKET_NATS_SERVER") ||
    name === "KUBERNETES_SERVICE_HOST" ||
    (name === "KUBECONFIG" && !process.env.LAB_DIR);
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting(name)));
  // No `picket up` may find the state of another, or leave its own in the user's folder.
  const state = { XDG_STATE_HOME: tempDir() };
  // Nor may a command find the user's ~/.kube/config. The programs that have been fetched are still shared.
  const home = { HOME: tempDir(), XDG_CACHE_HOME: process.env.XDG_CACHE_HOME || join(homedir(), ".cache") };
  return { ...inherited, ...state, ...home, ...extra };
}

/**
 * Starts a service on a `freePort`, unless the arguments name one, and resolves once it listens. `command` may have Node's
 * own flags before the script.
 */
export async function startPicket(
  args: readonly string[],
  env?: NodeJS.ProcessEnv,
  command: string | readonly string[] = PICKET,
): Promise<PicketProcess> {
  const listen = `127.0.0.1:${await freePort()}`;
  const lines: LogLine[] = [];
  const output = (): string =>
    `picket ${args.join(" ")}\n${lines
      .slice(-60)
      .map((line) => JSON.stringify(line))
      .join("\n")}`;
  const { child, address } = await new Promise<{ child: Child; address: unknown }>((resolve, reject) => {
    const onLine = (text: string): void => {
      const line: LogLine = /^\{.*\}$/.test(text) ? JSON.parse(text) : { level: "text", msg: text };
      lines.push(line);
      if (line.msg === "listening") resolve({ child, address: line.address });
    };
    const child = startChild(
      [process.execPath, command, args].flat(),
      onLine,
      environment({ PICKET_LISTEN: listen, ...env }),
    );
    void child.exited.then((how) => reject(new Error(`ended (${how}) before it listened: ${output()}`)));
    cleanUp(() => child.stop());
    onFailure(() => console.error(output()));
  });
  const url = `http://${address}`;
  const readiness = async (): Promise<string> => (await fetch(`${url}/readyz`)).text();
  return { ...child, url, lines, ready: () => vi.waitFor(async () => expect(await readiness()).toBe("ok"), 45_000) };
}

function onFailure(report: () => void): void {
  try {
    onTestFailed(report);
  } catch {
    // Started from `beforeAll`, where there is no test to fail.
  }
}

/** Runs a command to its end. */
export function runPicket(
  args: readonly string[],
  env?: NodeJS.ProcessEnv,
): Promise<{ code: number | null; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    const options = { env: environment(env), timeout: 50_000, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [PICKET, ...args], options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
  });
}
