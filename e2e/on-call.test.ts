import { writeFileSync } from "node:fs";
import { startChild } from "@picket/programs";
import { cleanUp, freePort, PICKET, runPicket, startNats, startPicket, tempDir, valueIn } from "@picket/testkit";
import { beforeAll, expect, test, vi } from "vitest";
import { startWire } from "./testing/federation.ts";
import { askAsDescribed } from "./testing/openapi.ts";
import { probeYaml } from "./testing/platform.ts";
import { startScene } from "./testing/scene.ts";

let scene;
const picket = (...args) => runPicket([...args, `--server=${scene.api.url}`]);

beforeAll(async () => {
  scene = await startScene();
  await vi.waitFor(async () => expect((await picket("status")).stdout).toContain("2 failing, 3 passing"), 30_000);
});

test("status takes kubectl's selector, and the states are counted for Prometheus", async () => {
  expect((await picket("status", "-A", "-l", "team in (web)")).stdout).toContain("1 failing, 2 passing");
  expect(await picket("status", "-l", "team==a==b")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^error: not a label selector.*write terms like .*\n$/),
  });
  const own = await scene.api.scrape("/metrics/self");
  expect(["failing", "stale"].map((state) => valueIn(own, "picket_targets", { state }))).toEqual([2, 0]);
});

test("why explains a target, found by its address, its Probe or a part of either", async () => {
  const { code, stdout } = await picket("why", `${scene.web}/cart`);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^failing {2}http:\S+\/cart {2}\(for \w+\)\nthe status is 503/);
  expect(stdout).toMatch(
    /\nPhases +resolve .* connect .*\n\nAGO +BECAME +WHY\n\w+ +failing +the status.*because metrics-api has no cluster/s,
  );
  expect((await picket("why", "database")).stdout).toMatch(/\nPhases +resolve [\d.]+ ms, unfinished [\d.]+ ms\n/);
  expect((await picket("why", "payments")).stdout).toContain("CN=pay.shop.test, expires in 5d");

  const found = async (name) =>
    JSON.parse((await picket("why", name, "-o", "json")).stdout).targets.items.map(({ target }) =>
      target.replace(scene.web, ""),
    );
  expect(await found(new URL(scene.web).host)).toEqual(["/"]);
  expect(await found("default/shop")).toEqual(["/cart", "/", "/search"]);
  expect(await found("SEAR")).toEqual(["/search"]);
  expect(await picket("why", "shop", "-n", "other")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("picket status"),
  });
});

test("the answers about a sick node, failing targets and a certificate are as openapi.json describes them", async () => {
  const ask = async (route, query) => (await askAsDescribed(scene.api.url, route, query)).body;
  await expect.poll(async () => (await ask("problems")).events.length).toBeGreaterThan(0);
  await expect.poll(async () => (await ask("node", "name=worker-3")).pods.total).toBeGreaterThan(0);
  expect((await ask("overview")).certificates.total).toBe(1);
  expect((await ask("why", "name=payments")).targets.items).toMatchObject([{ certificate: expect.any(Object) }]);
  expect((await ask("targets", "state=failing")).total).toBe(2);
});

test("doctor finds the platform well, and says how to mend what is not", async () => {
  await expect
    .poll(async () => (await picket("doctor", "bus", "rbac")).stdout)
    .toMatch(
      /^ok +bus +metrics-api is connected.*probers on the bus: 1.*agents on the bus: 1\nskipped +rbac +.*--kubeconfig\n$/s,
    );
  expect(await picket("doctor", "bus", `--nats=${scene.nats.url}`)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/NATS 2\.\d+\.\d+ .* has JetStream/),
  });

  const findings = async (...args) => {
    const { code, stdout } = await runPicket(["doctor", "-o", "json", ...args]);
    return {
      code,
      failed: JSON.parse(stdout)
        .findings.filter(({ status }) => status === "FAILED")
        .map(({ text, mend }) => `${text} ${mend}`),
    };
  };
  const locked = await startNats({ config: "authorization { token: secret }" });
  for (const [args, told] of [
    [["bus", `--nats=${locked.url}`], /Authorization Violation.*--nats-token-file/],
    [["bus", `--nats=nats://127.0.0.1:${await freePort()}`], /refused.*Check the address/i],
    [["bus", `--server=127.0.0.1:${await freePort()}`], /cannot reach.*port-forward/],
    ...(process.platform === "linux"
      ? [
          [
            ["host", `--host-root=${tempDir({ "proc/meminfo": "", "sys/fs/cgroup/x": "" })}`],
            /dev\/kmsg cannot be read.*--host-root/,
          ],
        ]
      : []),
  ]) {
    expect(await findings(...args)).toEqual({ code: 1, failed: [expect.stringMatching(told)] });
  }
});

test("a metrics-api that is cut off does not blame the probers, and `watch` sees their targets come back", async () => {
  const wire = await startWire(new URL(scene.nats.url).port);
  const api = await startPicket(["metrics-api", `--nats=nats://127.0.0.1:${wire.port}`]);
  const status = async (...args) => (await runPicket(["status", `--server=${api.url}`, ...args])).stdout;
  await expect.poll(status).toContain("2 failing, 3 passing");
  wire.cut("reset");
  await expect.poll(() => status("--state=failing")).toBe("No targets found. In other states: 5 stale.\n");
  expect(await status()).toContain("disconnected: metrics-api is cut off from NATS");

  const changes = [];
  const watch = startChild(
    [process.execPath, PICKET, "watch", "/search", "-o", "json", `--server=${api.url}`],
    (line) => {
      if (line.startsWith("{")) changes.push(JSON.parse(line).state);
    },
  );
  cleanUp(() => watch.stop());
  await expect.poll(() => changes).toEqual(["stale"]);
  wire.heal();
  await expect.poll(() => changes).toEqual(["stale", "passing"]);
});

test("watch tells what is wrong, then each change, and outlives a restart of metrics-api", async () => {
  const lines = [];
  const watch = startChild([process.execPath, PICKET, "watch", `--server=${scene.api.url}`], (line) =>
    lines.push(line),
  );
  cleanUp(() => watch.stop());
  const told = (pattern) => lines.filter((line) => pattern.test(line)).map((line) => line.split(/ +/)[1]);
  await expect.poll(() => told(/worker-3 KernelDeadlock/)).toEqual(["True"]);
  scene.statuses.set("/cart", 200);
  scene.node.log("INFO: task \u001b[2Jjava:9 blocked for more than 120 seconds.");
  await expect.poll(() => told(/\/cart/)).toEqual(["failing", "passing"]);
  await expect.poll(() => told(/TaskHung.*java/)).toEqual(["warning"]);

  await scene.api.stop();
  await expect.poll(() => told(/^Disconnected/)).toHaveLength(1);
  await scene.start("metrics-api", `--listen=${new URL(scene.api.url).host}`);
  writeFileSync(scene.file, probeYaml("other", [scene.web]));
  await expect.poll(() => told(/default\/database/)).toEqual(["failing", "deleted"]);
  expect(told(/\/search|other/)).toEqual([]);
  expect(lines.join()).not.toContain("\u001b");
  watch.kill("SIGINT");
  expect(await watch.exited).toBe(0);
});
