// What one scrape of every target costs metrics-api, and whether it answers others meanwhile.
import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as elapse } from "node:timers/promises";
import { beforeAll, expect, test } from "vitest";
import { report } from "./harness/figures.ts";
import { startPlatform, times } from "./harness/probing.ts";
import { addressOf, PORTS, startNginx, writeCertificates } from "./harness/targets.ts";
import { cpuMs, quantile, residentMb, sum, timeOf } from "./harness/usage.ts";

const SCRAPES = 6;
/** Every target is probed between two scrapes, so that no timing is the same twice. */
const INTERVAL_MS = 15_000;

beforeAll(async () => {
  await startNginx(await writeCertificates());
});

/** As Prometheus asks. The body is not unpacked, which would delay this process's other timings. */
async function scrapeOnce(url) {
  const [response] = await once(get(`${url}/metrics`, { headers: { "accept-encoding": "gzip" } }), "response");
  await once(response.resume(), "end");
}

test.for([1000, 10_000])("a scrape of %i targets", async (count) => {
  const targets = times(count, (index) => `http://${addressOf(index)}:${PORTS.http}/`);
  const platform = await startPlatform([{ name: "web", module: "http_2xx", interval: `${INTERVAL_MS}ms`, targets }]);
  const json = async (path) => (await fetch(`${platform.url}/api/v1/${path}`)).json();
  await expect
    .poll(async () => (await json("overview")).counts.passing, { timeout: 120_000, interval: 1000 })
    .toBe(count);
  const text = await (await fetch(`${platform.url}/metrics`)).text();
  expect(text.match(/^probe_success\{.* 1$/gm)).toHaveLength(count);
  const pid = platform.processes()["metrics-api"];
  for (let done = 0; done < SCRAPES; done++) await scrapeOnce(platform.url);

  // This counts the results that arrive meanwhile too. Subtracting an idle spell would add more noise than they are.
  const spentMs = [];
  for (let done = 0; done < SCRAPES; done++) {
    await elapse(INTERVAL_MS);
    const beforeMs = cpuMs(pid);
    await scrapeOnce(platform.url);
    spentMs.push(cpuMs(pid) - beforeMs);
  }
  const waitsMs = [];
  for (let done = 0; done < SCRAPES; done++) {
    let isScraping = true;
    const scraping = scrapeOnce(platform.url).finally(() => {
      isScraping = false;
    });
    for (; isScraping; await elapse(10)) waitsMs.push(await timeOf(() => json("probers")));
    await scraping;
  }

  report(`a scrape of ${count} targets`, {
    series: text.match(/^\w/gm).length,
    "text, MB": text.length / 1e6,
    "CPU with gzip, ms": sum(spentMs) / SCRAPES,
    "an API call meanwhile, median ms": quantile(waitsMs, 0.5),
    "an API call meanwhile, longest ms": Math.max(...waitsMs),
    "resident, MB": residentMb(pid),
  });
});
