import { readFileSync } from "node:fs";
import { startCheckWriter } from "@picket/bus/testing";
import { openBus, startNats, startPicket } from "@picket/testkit";
import { expect, test } from "vitest";
import { secureAddressIn } from "../services/metrics-api/src/kubernetes/testing/client.ts";
import { startStandInCluster } from "../services/metrics-api/src/kubernetes/testing/cluster.ts";
import { setProbe, statusClient } from "../services/metrics-api/src/kubernetes/testing/results.ts";

const TARGETS = 50_000;
const TABLE = { accept: "application/json;as=Table;v=v1;g=meta.k8s.io" };

test.for([500, 1])("lists of 50,000 targets in %i namespaces", async (namespaces) => {
  const [nats, cluster] = await Promise.all([startNats(), startStandInCluster()]);
  const checks = await startCheckWriter(openBus(nats).bus);
  for (let probe = 0; probe < TARGETS / 100; probe++) {
    const targets = Array.from({ length: 100 }, (_, index) => `https://shop-${probe}.example/page/${index}`);
    setProbe(checks, `team-${probe % namespaces}/web-${probe}`, targets);
  }
  checks.markComplete();
  const tls = ["--secure-listen=127.0.0.1:0", `--tls-cert=${cluster.certFile}`, `--tls-key=${cluster.keyFile}`];
  const picket = await startPicket(["metrics-api", `--nats=${nats.url}`, `--kubeconfig=${cluster.kubeconfig}`, ...tls]);
  const api = statusClient(secureAddressIn(picket.lines), cluster);
  const known = async () => (await (await fetch(`${picket.url}/api/v1/targets?limit=0`)).json()).total;
  await expect.poll(known, { timeout: 300_000, interval: 1000 }).toBe(TARGETS);

  const peakMiB = () => Math.round(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${picket.pid}/status`, "utf8"))[1] / 1024);
  const rows = [{ request: "none yet", peakMiB: peakMiB() }];
  const measure = async (request, ask, count) => {
    const startedMs = performance.now();
    const pages = await ask();
    rows.push({ request, ms: Math.round(performance.now() - startedMs), peakMiB: peakMiB() });
    expect(pages.flatMap((page) => page.rows)).toHaveLength(count);
  };
  const one = (path) => async () => [(await api.get(path, "alice", TABLE)).body];
  await measure("100 of a namespace, after an edit", one("namespaces/team-0/targets?limit=100"), 100);
  await measure("100 of a namespace", one("namespaces/team-0/targets?limit=100"), 100);
  await measure("all, in pages of 500", () => api.pages("targets?limit=500", TABLE), TARGETS);
  await measure("all at once", one("targets"), TARGETS);
  await measure("a selector that matches none", one("targets?labelSelector=team%3Dnone"), 0);
  console.table(rows);
});
