import { X509Certificate } from "node:crypto";
import { createServer } from "node:http";
import * as net from "node:net";
import * as tls from "node:tls";
import { checkOf, ownerNamed, startCheckWriter } from "@picket/bus/testing";
import { openBus, runPicket, select, serve, startHttpTarget } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";
import { expect, test } from "vitest";
import { http, modulesFile } from "../../services/prober/src/testing/prober.ts";
import { startBus } from "../testing/platform.ts";

const answerBadly = (_, response) => response.writeHead(503).end("sesame is not enough");
const startBroken = () => startHttpTarget(answerBadly);

async function startScene(...proberFlags) {
  const { nats, start } = await startBus();
  const [api] = await Promise.all([start("metrics-api"), start("prober", ...proberFlags)]);
  const writer = await startCheckWriter(openBus(nats).bus);
  const set = (name, task) =>
    writer.set(ownerNamed(name), [checkOf(name, { intervalMs: 3_600_000, task: { timeoutMs: 30_000, ...task } })]);
  const get = async (path) => (await fetch(`${api.url}/api/v1/${path}`)).json();
  const failing = async () => (await get("targets")).targets.filter(({ state }) => state === "failing");
  const detailOf = async (name) => get(`target?id=${(await failing()).find(({ probe }) => probe === name).id}`);
  return { api, set, failing, detailOf };
}

test("an excerpt reaches the API, unless a credential may have unlocked it for a tenant", async () => {
  const { url } = await startBroken();
  const large = await startHttpTarget((_, response) => response.end(`sold out${" ".repeat(100_000)}`));
  const client = await makeCertificate({ subject: "CN=client" });
  const modules = modulesFile({
    api: http({ bearer_token: "sesame" }),
    mutual: http({ tls_config: { cert: client.cert, key: client.key } }),
    matching: http({ fail_if_body_not_matches_regexp: ["in stock"] }),
  });
  const { set, failing } = await startScene(`--modules=${modules}`, "--module-grant=*=shop");
  set("own", { module: "api", target: url, trusted: true });
  set("token", { module: "api", target: url, tenant: "shop" });
  set("certificate", { module: "mutual", target: url, tenant: "shop" });
  set("large", { module: "matching", target: large.url, trusted: true });
  await expect.poll(failing).toHaveLength(4);
  const excerpts = Object.fromEntries((await failing()).map(({ probe, result }) => [probe, result.excerpt]));
  expect(excerpts).toEqual({ own: "xxxxx is not enough", large: "sold out" });
});

test("excerpts and refused certificates come from both of a prober's threads", async () => {
  const names = Array.from({ length: 25 }, (_, n) => `n${n}.test`);
  const { cert, key } = await makeCertificate({ subject: "CN=shop, O=Kiwi\\, Ltd", names });
  const modules = modulesFile({ api: http({ bearer_token: "sesame" }) });
  const { api, set, failing, detailOf } = await startScene(`--modules=${modules}`, "--threads=2", "--concurrency=2");
  // Each thread has room for one probe, so two that are held at once are on different threads.
  const probeOnBoth = async (scheme, server) => {
    const held = [];
    const port = await serve(net.createServer({ pauseOnConnect: true }, (socket) => held.push(socket)));
    for (const count of [1, 2]) {
      set(`${scheme}${count}`, { module: "api", target: `${scheme}://127.0.0.1:${port}`, trusted: true });
      await expect.poll(() => held.length).toBe(count);
    }
    for (const socket of held) server.emit("connection", socket.resume());
  };
  await probeOnBoth("http", createServer(answerBadly));
  await probeOnBoth("https", tls.createServer({ cert, key }));
  await expect.poll(failing).toHaveLength(4);

  const excerpts = (await failing()).flatMap(({ result }) => result.excerpt ?? []);
  expect(excerpts).toEqual(["xxxxx is not enough", "xxxxx is not enough"]);
  const leaf = new X509Certificate(cert);
  for (const name of ["https1", "https2"]) {
    expect((await detailOf(name)).certificate).toEqual({
      subject: "CN=shop,O=Kiwi, Ltd",
      issuer: "CN=shop,O=Kiwi, Ltd",
      names: [...names.slice(0, 20), "and 5 more"],
      sha256: leaf.fingerprint256.replaceAll(":", "").toLowerCase(),
      expiresAt: new Date(leaf.validTo).toISOString(),
    });
  }
  expect(select(await api.scrape(), "probe_ssl_last_chain_info")).toEqual([]);
});

test("picket probe shows the excerpt", async () => {
  const { stdout } = await runPicket(["probe", (await startBroken()).url]);
  expect(stdout).toContain("response: sesame is not enough\n");
});
