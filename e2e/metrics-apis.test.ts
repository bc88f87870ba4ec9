import { writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import {
  freePort,
  runPicket,
  scrape,
  serve,
  startHttpTarget,
  startPicket,
  tempDir,
  valueIn,
  writeTemp,
} from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";
import { expect, test } from "vitest";
import { call, secureAddressIn } from "../services/metrics-api/src/kubernetes/testing/client.ts";
import { startStandInCluster } from "../services/metrics-api/src/kubernetes/testing/cluster.ts";

const EXTERNAL = "/apis/external.metrics.k8s.io/v1beta1";
const RULES = "externalRules: [{seriesQuery: jobs, resources: {namespaced: false}, metricsQuery: <<.Series>>}]";

/** Nothing listens at this bus address. */
const command = async ({ certFile, keyFile }) => [
  "metrics-api",
  `--nats=nats://127.0.0.1:${await freePort()}`,
  "--secure-listen=127.0.0.1:0",
  `--tls-cert=${certFile}`,
  `--tls-key=${keyFile}`,
];

test("with NATS down, the secure port is ready, discovery answers, and there are no metrics", async () => {
  const cluster = await startStandInCluster();
  const picket = await startPicket([...(await command(cluster)), `--kubeconfig=${cluster.kubeconfig}`]);
  const get = async (path) => (await call(secureAddressIn(picket.lines), path, cluster.as("alice"))).body;
  await expect.poll(() => get("/readyz")).toBe("ok");
  expect((await fetch(`${picket.url}/readyz`)).status).toBe(503);
  expect((await get(EXTERNAL)).resources).toContainEqual(expect.objectContaining({ name: "picket_prober_load" }));
  expect((await get(`${EXTERNAL}/namespaces/a/picket_prober_load`)).items).toEqual([]);
  expect((await get("/apis/metrics.k8s.io/v1/nodes")).items).toEqual([]);
});

test("without a cluster, the secure port lets nobody in", async () => {
  const cluster = await startStandInCluster();
  const picket = await startPicket(await command(cluster));
  expect((await call(secureAddressIn(picket.lines), EXTERNAL, cluster.as("alice"))).status).toBe(401);
});

test("a guarded Prometheus gets the current credentials, and its faults are errors, never old values", async () => {
  const ca = await makeCertificate({ subject: "CN=ca", ca: true });
  const { cert, key } = await makeCertificate({ subject: "CN=both", issuer: ca, names: ["127.0.0.1"] });
  const dir = tempDir({ ca: ca.cert, cert, key, token: "first\n", rules: RULES });
  const requests = [];
  let fault;
  const gateway = createServer({ cert, key, ca: ca.cert, requestCert: true }, ({ url, headers }, response) => {
    requests.push({ url, ...headers });
    if (fault) return fault(response);
    const data = url.includes("/series") ? [{ __name__: "jobs" }] : { resultType: "scalar", result: [1, "7"] };
    response.end(JSON.stringify({ status: "success", data }));
  });
  const cluster = await startStandInCluster();
  const picket = await startPicket([
    ...(await command(cluster)),
    `--kubeconfig=${cluster.kubeconfig}`,
    `--config=${join(dir, "rules")}`,
    `--prometheus-url=https://127.0.0.1:${await serve(gateway)}/prom/?dedup=true`,
    "--prometheus-header=X-Scope-OrgID=shop",
    `--prometheus-token-file=${join(dir, "token")}`,
    `--prometheus-ca-file=${join(dir, "ca")}`,
    `--prometheus-client-tls-cert-file=${join(dir, "cert")}`,
    `--prometheus-client-tls-key-file=${join(dir, "key")}`,
    "--metrics-relist-interval=1s",
  ]);
  const ask = async () =>
    (await call(secureAddressIn(picket.lines), `${EXTERNAL}/namespaces/a/jobs`, cluster.as("alice"))).body;

  await expect.poll(ask).toMatchObject({ items: [{ value: "7" }] });
  writeFileSync(join(dir, "token"), "second");
  await ask();
  const sent = { url: "/prom/api/v1/query?dedup=true&query=jobs", "x-scope-orgid": "shop" };
  expect(requests.filter(({ url }) => url.includes("/query"))).toMatchObject([
    { ...sent, authorization: "Bearer first" },
    { ...sent, authorization: "Bearer second" },
  ]);

  for (fault of [
    (response) => response.destroy(),
    (response) => response.end('{"status":"success","data":['),
    (response) => response.setHeader("content-type", "text/html").end("<p>Sign in"),
  ]) {
    expect(await ask()).toMatchObject({ code: 503 });
  }
  await expect.poll(async () => valueIn(await scrape(`${picket.url}/metrics`), "picket_adapter_failing_rules")).toBe(1);
  expect(valueIn(await scrape(`${picket.url}/metrics`), "picket_fault", { reason: "failing_rules" })).toBe(1);
  expect(await ask()).toMatchObject({ code: 503 });
  fault = undefined;
  writeFileSync(join(dir, "token"), "two\nlines");
  expect(await ask()).toMatchObject({ code: 503 });
  writeFileSync(join(dir, "token"), "third");
  expect(await ask()).toMatchObject({ items: [{ value: "7" }] });
});

test("flags and files that cannot work stop the start, and say why", async () => {
  const cluster = await startStandInCluster();
  const dir = tempDir({ key: cluster.proxy.key, bad: "rules: [{seriesQuery: up}]" });
  const prometheus = `--prometheus-url=http://127.0.0.1:${await freePort()}`;
  for (const [flags, message] of [
    [["--tls-key="], "--secure-listen needs both --tls-cert and --tls-key"],
    [[`--tls-cert=${join(dir, "key")}`], "key: not a certificate in PEM form"],
    [[`--tls-key=${join(dir, "key")}`], "is not the key of the first certificate"],
    [["--kubelet-account=reader"], "--kubelet-account needs a cluster"],
    [[prometheus], "--prometheus-url needs --config"],
    [["--config=x", "--prometheus-url=admin:hunter2@127.0.0.1"], "--prometheus-url is invalid"],
    [[prometheus, `--config=${join(dir, "bad")}`], "bad:1: rules[0].metricsQuery: required"],
  ]) {
    const { code, stderr } = await runPicket([...(await command(cluster)), "--listen=127.0.0.1:0", ...flags]);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(message) });
    expect(stderr).not.toContain("hunter2");
  }
});

test("with every part in use, each kind is watched once", async () => {
  const cluster = await startStandInCluster();
  const prometheus = await startHttpTarget((_, response) => response.end('{"data": []}'));
  const picket = await startPicket([
    ...(await command(cluster)),
    `--kubeconfig=${cluster.kubeconfig}`,
    "--listen-login",
    `--prometheus-url=${prometheus.url}`,
    `--config=${writeTemp("rules.yaml", RULES)}`,
  ]);
  const kinds = ["configmaps", "healthchecks", "ingresses", "nodes", "pods", "services"];
  const watched = () => cluster.watched.map((path) => path.split("/").at(-1)).sort();
  await expect.poll(watched).toEqual(expect.arrayContaining(kinds));
  await picket.stop();
  expect(watched()).toEqual(kinds);
});
