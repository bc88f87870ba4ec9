import { freePort, startHttpTarget } from "@picket/testkit";
import { Command } from "commander";
import { expect, test } from "vitest";
import { applyEnvironment } from "./environment.ts";
import { integer, repeatable, withDefault } from "./flags.ts";
import { main } from "./main.ts";
import { formatTable } from "./table.ts";

async function run(args, env = {}) {
  const output = { stdout: "", stderr: "" };
  const sink = (name) => ({ write: (text) => Object.assign(output, { [name]: output[name] + text }) });
  const context = {
    env,
    stdout: sink("stdout"),
    stderr: sink("stderr"),
    signal: new AbortController().signal,
    version: "1.2.3",
  };
  return { code: await main(args, context), ...output };
}

test.each([
  [["stauts"], {}, "Did you mean status?"],
  [["up", "--workers", "0"], {}, "Use a whole number from 1 to 64."],
  [["up"], { PICKET_LISTEN: "9720" }, "PICKET_LISTEN is invalid. Use HOST:PORT"],
  [["metrics-api"], {}, "give --nats"],
  [
    ["metrics-api", "--nats", "http://me:hunter2@x"],
    {},
    /^error: --nats is invalid\. Use nats:\/\/HOST:PORT or tls:\/\/HOST:PORT\.\n$/,
  ],
])("picket %j exits 2 with a hint", async (args, env, hint) => {
  const { code, stderr } = await run(args, env);
  expect(code).toBe(2);
  expect(stderr).toMatch(hint);
});

test("a reader that cannot get its answer says why, and exits 1", async () => {
  const nobody = await run(["status", "--server", `127.0.0.1:${await freePort()}`]);
  expect(nobody).toMatchObject({ code: 1, stderr: expect.stringMatching(/cannot reach .*ECONNREFUSED.*picket up/) });
  const stranger = await run(["status"], { PICKET_SERVER: (await startHttpTarget()).url });
  expect(stranger).toMatchObject({ code: 1, stderr: expect.stringContaining("is it Picket's metrics-api?") });
});

test("variables fill in the flags that were not given", () => {
  const command = new Command()
    .option("--config.file <file>")
    .option("--dry-run")
    .option("--no-events")
    .addOption(repeatable("--probes <path>", ""))
    .addOption(withDefault("--workers <n>", "", integer(1), "1"))
    .parse(["--workers", "2"], { from: "user" });
  const env = {
    PICKET_CONFIG_FILE: "a,b",
    PICKET_DRY_RUN: "false",
    PICKET_EVENTS: "false",
    PICKET_PROBES: "a,b",
    PICKET_WORKERS: "3",
  };
  applyEnvironment(command, env);
  expect(command.opts()).toEqual({
    "config.file": "a,b",
    dryRun: false,
    events: false,
    probes: ["a", "b"],
    workers: 2,
  });
});

test("tables align wide characters, and show control characters as text", () => {
  expect(
    formatTable([
      ["A", "B"],
      ["中文", "\u001b[2J\n"],
    ]),
  ).toBe("A      B\n中文   \\u001b[2J\\u000a\n");
});
