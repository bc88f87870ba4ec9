import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { startHttpTarget, startPicket, tempDir, writeTemp } from "@picket/testkit";
import { expect } from "vitest";
import { probeYaml } from "./platform.ts";

export function childrenOf(pid) {
  const rows = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" })
    .trim()
    .split("\n");
  const all = rows
    .map((row) => /(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(row))
    .map(([, pid, parent, state, args]) => ({ pid: Number(pid), parent: Number(parent), state, args }));
  // The shells are the watchers that tie each process to its parent.
  const isProgram = ({ state, args }) => !state.startsWith("Z") && !args.startsWith("/bin/sh");
  return all.filter((each) => (pid === undefined || each.parent === pid) && isProgram(each));
}

export const survivorsOf = (children) =>
  childrenOf(undefined).filter(({ pid }) => children.some((child) => child.pid === pid));

export const natsOf = (up) => childrenOf(up.pid).find(({ args }) => args.includes("nats.conf"));

/** An empty host, so that the agent looks at nothing of this machine. */
export const quiet = () => ({ PICKET_HOST_ROOT: tempDir() });

/** The files of the store in a data directory whose paths match. */
export const storeFiles = (dataDir, pattern) =>
  readdirSync(join(dataDir, "nats"), { recursive: true })
    .map((file) => join(dataDir, "nats", file))
    .filter((path) => pattern.test(path));

/** `picket up` with one target. It resolves once that has been probed. */
export async function startUp(dataDir) {
  const target = await startHttpTarget();
  const probes = writeTemp("probes.yaml", probeYaml("web", [target.url]));
  const up = await startPicket(["up", "--probes", probes, "--data-dir", dataDir], quiet());
  const api = async (path) => (await fetch(`${up.url}/api/v1/${path}`)).json();
  const probesAnew = async () => {
    const sinceMs = Date.now();
    const resultAtMs = async () => Date.parse((await api(`targets?search=${target.url}`)).targets[0].result.at);
    await expect.poll(resultAtMs, { timeout: 60_000, interval: 200 }).toBeGreaterThan(sinceMs);
  };
  await probesAnew();
  return {
    ...up,
    api,
    probesAnew,
    readiness: async () => (await fetch(`${up.url}/readyz`)).text(),
    log: () => up.lines.map(({ msg }) => msg).join("\n"),
  };
}
