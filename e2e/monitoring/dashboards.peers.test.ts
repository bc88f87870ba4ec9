import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@picket/testkit";
import { startPrometheus } from "@picket/testkit/peers";
import { expect, test } from "vitest";
import { startMeshAgents, VERDICT } from "../testing/mesh.ts";
import { probeYaml } from "../testing/platform.ts";
import { startScene } from "../testing/scene.ts";

const FOLDER = join(ROOT, "deploy/components/dashboards");
/** Only a controller has these, and it needs a cluster. taints.cluster.test.ts covers the series. */
const OF_CONTROLLER = /picket_(taint|drain)_nodes/;

test("every query of the dashboards has an answer in a Prometheus that scrapes Picket", async () => {
  const { nats, api, prober } = await startScene({ probes: probeYaml("typo", ["a"], { interval: "5 seconds" }) });
  await (await startMeshAgents(nats, { a: "east", b: "east", c: "west" })).c.dropPackets();
  const scrapeOf = ({ url }, metrics_path, job_name) => {
    return {
      job_name,
      metrics_path,
      honor_labels: true,
      scrape_interval: "1s",
      static_configs: [{ targets: [new URL(url).host] }],
    };
  };
  const { query } = await startPrometheus({
    scrape_configs: [
      scrapeOf(api, "/metrics", "api"),
      scrapeOf(api, "/metrics/cadvisor", "usage"),
      scrapeOf(prober, "/metrics", "prober"),
    ],
  });
  const queries = readdirSync(FOLDER)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => {
      const { panels, templating } = JSON.parse(readFileSync(join(FOLDER, name), "utf8"));
      const variables = templating.list.filter(({ type }) => type === "query");
      const values = {
        __rate_interval: "10s",
        __range: "1h",
        ...Object.fromEntries(variables.map((one) => [one.name, one.allValue])),
      };
      return [
        ...variables.map(({ query }) =>
          query.replace(
            /^label_values\((.*), (\w+)\)$/,
            'label_replace($1, "x", "x", "$2", ".+") and on (x) label_replace(vector(1), "x", "x", "", "")',
          ),
        ),
        ...panels.flatMap(({ targets = [] }) => targets.map(({ expr }) => expr)),
      ].map((text) => text.replace(/\$(\w+)/g, (_, variable) => values[variable]));
    });
  expect(queries.length).toBeGreaterThan(30);

  const unanswered = async () => {
    const answers = await Promise.all(queries.map(query));
    return queries.filter((_, at) => !answers[at].some(({ value }) => Number.isFinite(value)));
  };
  await expect
    .poll(unanswered, { ...VERDICT, interval: 1000 })
    .toEqual(queries.filter((text) => OF_CONTROLLER.test(text)));
}, 120_000);
