// How much memory `picket up` takes in all, while it probes, records and is scraped.
import { setTimeout as elapse } from "node:timers/promises";
import { beforeAll, expect, test } from "vitest";
import { report } from "./harness/figures.ts";
import { goodTargets, statesOf } from "./harness/load.ts";
import { startPlatform } from "./harness/probing.ts";
import { startNginx, writeCertificates } from "./harness/targets.ts";
import { proportionalMb, quantile, sum } from "./harness/usage.ts";

const SCRAPE_EVERY_MS = 5000;
const WARM_UP_SCRAPES = 6;
const SCRAPES = 6;

beforeAll(async () => {
  await startNginx(await writeCertificates());
});

test.for([200, 2000])("picket up with %i http targets at 5 s", async (count) => {
  const platform = await startPlatform([goodTargets(count, "5s")]);
  await expect.poll(() => statesOf(platform), { timeout: 60_000, interval: 1000 }).toMatchObject({ passing: count });
  const processes = Object.entries(platform.processes());
  const samples = [];
  for (let done = 0; done < WARM_UP_SCRAPES + SCRAPES; done++) {
    await (await fetch(`${platform.url}/metrics`)).text();
    await elapse(SCRAPE_EVERY_MS);
    if (done >= WARM_UP_SCRAPES) samples.push(processes.map(([, pid]) => proportionalMb(pid)));
  }

  const median = (read) => quantile(samples.map(read), 0.5);
  report(`picket up with ${count} http targets at 5 s, proportional set size`, {
    "in all, median MB": median(sum),
    "in all, highest MB": Math.max(...samples.map(sum)),
    ...Object.fromEntries(processes.map(([name], at) => [`${name}, median MB`, median((sample) => sample[at])])),
  });
  expect(await statesOf(platform)).toMatchObject({ passing: count });
});
