import { checkOf, ownerNamed, startCheckWriter } from "@picket/bus/testing";
import { openBus, startHttpTarget, tempDir, valueIn } from "@picket/testkit";
import { startPrometheus } from "@picket/testkit/peers";
import { expect, test, vi } from "vitest";
import { startAgent } from "./testing/agent.ts";
import { startBus } from "./testing/platform.ts";

test("Prometheus gets the series that it would scrape, and they end when their target does", async () => {
  const [{ nats, start }, receiver] = await Promise.all([
    startBus(),
    startPrometheus({}, ["--web.enable-remote-write-receiver"]),
  ]);
  const [api, prober] = await Promise.all([
    start("metrics-api", `--remote-write=${receiver.url}/api/v1/write`, "--remote-write-interval=1s"),
    start("prober"),
    startAgent({ root: tempDir() }, { args: [`--nats=${nats.url}`] }),
  ]);
  const { url } = await startHttpTarget();
  const writer = await startCheckWriter(openBus(nats).bus);
  const set = (name, labels, intervalMs = 3_600_000) => {
    const task = { target: url, module: "http_2xx", timeoutMs: 1000 };
    writer.set(ownerNamed(name), [
      checkOf(name, { intervalMs, task, labels: { job: "web", instance: name, ...labels } }),
    ]);
  };
  set("hourly", { Text: 'a "b" \\ } 1\n中文 😀', empty: "" });
  set("deleted", {});
  set("relabelled", { team: "old" });
  set("silent", {}, 1000);

  const host = new URL(api.url).host;
  const scrapeConfig = {
    job_name: "picket",
    scrape_interval: "1s",
    honor_labels: true,
    static_configs: [{ targets: [host] }],
  };
  const scraper = await startPrometheus({ scrape_configs: [scrapeConfig] });
  const ownNames = new Set((await api.scrape("/metrics/self")).map(({ name }) => name));
  const isExposed = ({ name }) => !ownNames.has(name) || /^picket_(?:probe_|targets|fault)/.test(name);
  const seriesIn = async (prometheus, query) => {
    const texts = (await prometheus.query(query)).map(({ name, labels, value }) => {
      // A scrape gives its own job and instance to series that have none.
      const own = labels.instance === host ? { ...labels, job: undefined, instance: undefined } : labels;
      return { name, text: `${name}${JSON.stringify(own)} ${labels.instance === "hourly" ? value : ""}` };
    });
    return texts.toSorted((a, b) => (a.text < b.text ? -1 : 1));
  };
  const scraped = async () => {
    const ofPicket = await seriesIn(scraper, '{job="picket",__name__=~"(picket|problem)_.*"}');
    return [...(await seriesIn(scraper, '{job="web"}')), ...ofPicket.filter(isExposed)];
  };
  const pushed = async () => [
    ...(await seriesIn(receiver, '{job="web"}')),
    ...(await seriesIn(receiver, '{job="",__name__!=""}')),
  ];
  await expect.poll(() => scraper.query("probe_success")).toHaveLength(4);
  await expect.poll(() => scraper.query("problem_counter")).not.toEqual([]);
  await vi.waitFor(async () => expect(await pushed()).toEqual(await scraped()), 20_000);

  writer.set(ownerNamed("deleted"), []);
  set("relabelled", { team: "new" });
  const instancesOf = async (query) =>
    (await receiver.query(query)).map(({ labels }) => labels.team ?? labels.instance).sort();
  await expect.poll(() => instancesOf("probe_success")).toEqual(["hourly", "new", "silent"]);
  await prober.stop();
  await expect.poll(() => instancesOf("probe_success")).toEqual(["hourly", "new"]);
  await expect.poll(() => instancesOf("up == 0")).toEqual(["silent"]);
  expect(await receiver.query('{instance="deleted"} or {team="old"}')).toEqual([]);
  const [hourly] = await receiver.query('count_over_time(probe_success{instance="hourly"}[5m])');
  expect(hourly.value).toBeGreaterThan(3);
  expect(valueIn(await api.scrape(), "picket_remote_write_dropped_samples_total", { reason: "rejected" })).toBe(0);
});
