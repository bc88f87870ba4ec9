import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, startHttpTarget, tempDir } from "@picket/testkit";
import { startBlackboxExporter, startPrometheus } from "@picket/testkit/peers";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { identities } from "../testing/probing.ts";
import { examplesIn } from "./testing/examples.ts";
import { runPage, withOwnPort } from "./testing/runner.ts";

const MODULES = "modules:\n  http_2xx: {prober: http, http: {preferred_ip_protocol: ip4}}\n";

/** What the reader has before the page: a site, and an exporter with its modules. */
async function startExporter() {
  const dir = tempDir({ "blackbox.yml": MODULES });
  const [site, exporter] = await Promise.all([startHttpTarget(), startBlackboxExporter(join(dir, "blackbox.yml"))]);
  return {
    dir,
    exporter,
    replace: { "https://shop.example": site.url, "127.0.0.1:9115": `127.0.0.1:${exporter.port}` },
  };
}

test("migrate from blackbox_exporter", async () => {
  const { dir, replace } = await startExporter();
  await runPage("docs/tasks/migrate-from-blackbox-exporter.md", {
    dir,
    replace: { ...replace, "127.0.0.1:9116": `127.0.0.1:${await freePort()}` },
  });
});

test("migrate from scrape jobs, after which Prometheus stores the same series without the exporter", async () => {
  const page = "docs/tasks/migrate-from-scrape-jobs.md";
  const { dir, exporter, replace } = await startExporter();
  const ownAddress = `127.0.0.1:${await freePort()}`;
  const options = await withOwnPort({ dir, replace: { ...replace, "127.0.0.1:9090": ownAddress, "15s": "1s" } });
  const fill = (text) => Object.entries(options.replace).reduce((filled, pair) => filled.replaceAll(...pair), text);
  const [config, picketJobs] = examplesIn(page, "yaml").map((example) => parse(fill(example)));
  const file = join(dir, "prometheus.yml");
  writeFileSync(file, stringify(config));
  const prometheus = await startPrometheus(file, ["--web.enable-lifecycle", `--web.listen-address=${ownAddress}`]);
  const seriesSince = async (timeMs) => {
    const names = (await prometheus.query('{job="websites"}')).map(({ name }) => name);
    const queries = [...new Set(names)].map(
      (name) => `${name}{job="websites"} and timestamp(${name}) > ${timeMs / 1000}`,
    );
    return identities((await Promise.all(queries.map((query) => prometheus.query(query)))).flat());
  };
  let before;

  await runPage(page, {
    ...options,
    steps: {
      async edit() {
        await expect.poll(() => prometheus.query("probe_success")).toMatchObject([{ value: 1 }]);
        before = await seriesSince(0);
        const others = config.scrape_configs.filter(({ job_name }) => job_name !== "websites");
        writeFileSync(file, stringify({ ...config, scrape_configs: [...others, ...picketJobs] }));
      },
    },
    async atEnd() {
      await exporter.stop();
      const stoppedMs = Date.now();
      expect(before.length).toBeGreaterThan(20);
      await expect.poll(() => seriesSince(stoppedMs), { interval: 500 }).toEqual(before);
    },
  });
});
