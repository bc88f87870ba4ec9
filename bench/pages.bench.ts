// How soon metrics-api answers for a page of targets and for one target, while they are all probed and recorded.
import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as elapse } from "node:timers/promises";
import { beforeAll, expect, test } from "vitest";
import { report } from "./harness/figures.ts";
import { startPlatform, times } from "./harness/probing.ts";
import { addressOf, PORTS, startNginx, writeCertificates } from "./harness/targets.ts";
import { quantile, timeOf } from "./harness/usage.ts";

const REQUESTS = 200;

beforeAll(async () => {
  await startNginx(await writeCertificates());
});

/** The time to the last byte, on a connection that stays open. The body is not parsed. */
async function timesOf(url, count = REQUESTS) {
  const ask = async () => {
    const [response] = await once(get(url), "response");
    expect(response.statusCode).toBe(200);
    await once(response.resume(), "end");
  };
  const all = [];
  for (; all.length < count; await elapse(10)) all.push(await timeOf(ask));
  return all;
}

test.for([5000, 50_000])("pages of %i targets", async (count) => {
  const targets = times(count, (index) => `http://${addressOf(index)}:${PORTS.http}/`);
  const platform = await startPlatform([{ name: "web", module: "http_2xx", interval: "60s", targets }]);
  const api = `${platform.url}/api/v1`;
  const json = async (path) => (await fetch(`${api}/${path}`)).json();
  const patiently = { timeout: 300_000, interval: 2000 };
  await expect.poll(async () => (await json("targets?limit=0")).counts.passing, patiently).toBe(count);
  await expect.poll(async () => (await json("uptime?limit=1")).recording.active, patiently).toBe(true);
  const lastPage = `targets?limit=50&offset=${count - 50}`;
  const { targets: rows } = await json(lastPage);
  expect(rows).toHaveLength(50);

  const page = await timesOf(`${api}/targets?limit=50`);
  const one = await timesOf(`${api}/target?id=${rows[0].id}`);
  const medianOf = async (path) => quantile(await timesOf(`${api}/${path}`, 20), 0.5);
  report(`pages of ${count} targets`, {
    "a page of 50, median ms": quantile(page, 0.5),
    "a page of 50, 99th percentile ms": quantile(page, 0.99),
    "one target, median ms": quantile(one, 0.5),
    "one target, 99th percentile ms": quantile(one, 0.99),
    "the last page, median ms": await medianOf(lastPage),
    "a search, median ms": await medianOf("targets?limit=50&search=web-3"),
    "the overview, median ms": await medianOf("overview"),
  });
});
