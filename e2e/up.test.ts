import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { startChild } from "@picket/programs";
import {
  cleanUp,
  freePort,
  PICKET,
  ROOT,
  runPicket,
  scrape,
  serve,
  startHttpTarget,
  startPicket,
  tempDir,
  valueIn,
  writeTemp,
} from "@picket/testkit";
import { environment } from "@picket/testkit/picket";
import { expect, test } from "vitest";
import { probeYaml } from "./testing/platform.ts";
import { childrenOf, quiet, survivorsOf } from "./testing/up.ts";

const statusOf = async (up) =>
  JSON.parse((await runPicket(["status", "--server", up.url, "-o", "json"])).stdout).targets;

test("the examples give their results, a new file adds one, and Ctrl-C leaves no process", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const scratch = tempDir();
  const own = await startHttpTarget();
  const example = readFileSync(join(ROOT, "examples/probes/picket.yaml"), "utf8");
  const dir = tempDir({ "picket.yaml": example.replaceAll("127.0.0.1:9720", address) });
  const args = ["up", "--probes", dir, "--modules", join(ROOT, "examples/blackbox.yml"), "--listen", address];
  const up = await startPicket(args, { ...quiet(), TMPDIR: scratch });

  await expect
    .poll(() => statusOf(up))
    .toMatchObject([
      { probe: "health", state: "passing", labels: { team: "platform", job: "probe/examples/health" } },
      { probe: "port", state: "passing" },
    ]);
  await expect.poll(() => up.lines.map(({ msg }) => msg).join("\n")).toContain(`${up.url}/metrics`);

  const missing = `${up.url}/no-such-page`;
  writeFileSync(join(dir, "mine.yaml"), probeYaml("mine", [own.url, missing]));
  const success = async (instance) => valueIn(await scrape(`${up.url}/metrics`), "probe_success", { instance });
  await expect.poll(async () => [await success(own.url), await success(missing)]).toEqual([1, 0]);
  expect((await runPicket(["status", "--server", up.url, "--state", "failing"])).stdout).toMatch(
    /^STATE +PROBE.*\nfailing +\S+\/mine .*404.*\n\n1 failing, 3 passing\n$/,
  );

  const children = childrenOf(up.pid);
  expect(children.length).toBe(6);
  up.kill("SIGINT");
  expect(await up.exited).toBe(0);
  expect(survivorsOf(children)).toEqual([]);
  expect(readdirSync(scratch)).toEqual([]);
});

test("a service that dies is started again, and none outlives a killed `picket up`", async () => {
  const target = await startHttpTarget();
  const dataDir = join(tempDir(), "state");
  const file = writeTemp("probes.yaml", probeYaml("web", [target.url]));
  const up = await startPicket(
    ["up", "--probes", file, "--workers", "2", "--data-dir", dataDir, "--cluster", "eu.1"],
    quiet(),
  );
  const passes = async () => valueIn(await scrape(`${up.url}/metrics`), "probe_success", { cluster: "eu.1" });
  await expect.poll(passes).toBe(1);

  const first = childrenOf(up.pid);
  expect(first.filter(({ args }) => args.includes(" prober"))).toHaveLength(2);
  for (const { pid } of first) process.kill(pid, "SIGKILL");
  await expect.poll(() => survivorsOf(first)).toEqual([]);
  const hitsBefore = target.hits("/").length;
  await expect.poll(async () => target.hits("/").length > hitsBefore && (await passes())).toBe(1);

  await expect.poll(() => childrenOf(up.pid)).toHaveLength(first.length);
  const second = childrenOf(up.pid);
  up.kill("SIGKILL");
  await expect.poll(() => survivorsOf(second)).toEqual([]);
  expect(existsSync(join(dataDir, "nats"))).toBe(true);
}, 90_000);

test("KUBECONFIG alone does not make it touch a cluster", async () => {
  const up = await startPicket(["up"], { ...quiet(), KUBECONFIG: writeTemp("kubeconfig", "not: [a kubeconfig") });
  await up.ready();
  expect(up.lines.map(({ msg }) => msg)).toContain("nothing to probe: give --probes or --kubeconfig");
});

test("a mistake stops everything, with exit code 2 and its cause", async () => {
  const port = await serve(createServer());
  const taken = await runPicket(["up", "--listen", `127.0.0.1:${port}`, "--log-level", "silent"], quiet());
  expect(taken).toMatchObject({ code: 2, stderr: expect.stringContaining(`cannot listen on 127.0.0.1:${port}`) });
  const misspelt = await runPicket(["up", "--listen", "127.0.0.1:0", "--probes", join(tempDir(), "prboes")], quiet());
  expect(misspelt).toMatchObject({ code: 2, stderr: expect.stringContaining("prboes") });
  const modules = writeTemp("blackbox.yml", "modules:\n  a:\n    prober: http\n    timeuot: 5s\n");
  expect(await runPicket(["up", "--listen", "127.0.0.1:0", "--modules", modules], quiet())).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('blackbox.yml:4: modules.a.timeuot: unknown field; did you mean "timeout"?'),
  });
});

test("with PICKET_LOG_LEVEL=error it still sees every service start, and stops them", async () => {
  const lines = [];
  const command = [process.execPath, PICKET, "up", `--listen=127.0.0.1:${await freePort()}`];
  const up = startChild(command, (line) => lines.push(line), environment({ ...quiet(), PICKET_LOG_LEVEL: "error" }));
  cleanUp(() => up.stop());
  await expect.poll(() => lines).toContain("Picket is running. Ctrl-C stops it.");
  expect(await up.stop()).toBe(0);
});

test("it stops a service that hangs before it listens", async () => {
  const marker = join(tempDir(), "hangs");
  const hang = `if (process.argv[2] === "prober") {
    require("node:fs").writeFileSync(${JSON.stringify(marker)}, "");
    for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }`;
  const command = [process.execPath, PICKET, "up", `--listen=127.0.0.1:${await freePort()}`];
  const NODE_OPTIONS = `--require=${writeTemp("hang.cjs", hang)}`;
  const up = startChild(command, () => {}, environment({ ...quiet(), NODE_OPTIONS }));
  cleanUp(() => up.stop());
  await expect.poll(() => existsSync(marker)).toBe(true);
  expect(await up.stop()).toBe(0);
});

test("each config file reaches its own service, and a variable that would reach several is refused", async () => {
  const agentConfig = writeTemp("agent.yaml", "noSuchKey: 1\n");
  const listen = `--listen=127.0.0.1:${await freePort()}`;
  const up = await startPicket(["up", `--agent-config=${agentConfig}`], quiet()).catch((error) => error);
  expect(up.message ?? JSON.stringify(up.lines)).toContain("noSuchKey");
  expect(await runPicket(["up", listen, `--controller-config=${agentConfig}`])).toMatchObject({
    code: 2,
    stderr: "error: --controller-config needs --kubeconfig\n",
  });
  expect(await runPicket(["up", listen], { PICKET_CONFIG: agentConfig })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("give --agent-config or --controller-config"),
  });
});
