import { runPicket, writeTemp } from "@picket/testkit";
import { startBlackboxExporter, startPrometheus } from "@picket/testkit/peers";
import { expect, vi } from "vitest";
import { parse } from "yaml";
import { identities, startProbing } from "./probing.ts";

const MODULES = `modules:
  http_2xx: {prober: http, http: {preferred_ip_protocol: ip4}}
  wants_418: {prober: http, http: {preferred_ip_protocol: ip4, valid_status_codes: [418]}}
  tcp_connect: {prober: tcp, tcp: {preferred_ip_protocol: ip4}}
`;

/** Picket's own series, and one that the exporter gained after the 0.23 that Debian has. */
const EXTRAS = /^picket_|^probe_failure_info$|^probe_failed_due_to_bytes$/;

/** Picket and blackbox_exporter with the same modules. */
export async function startBoth() {
  const modules = writeTemp("blackbox.yml", MODULES);
  const [probing, exporter] = await Promise.all([startProbing("--modules", modules), startBlackboxExporter(modules)]);
  return { ...probing, prober: { url: `127.0.0.1:${exporter.port}` } };
}

/** One Prometheus runs what `picket render` prints and another scrapes Picket, until both hold the same series. */
export async function expectSameSeries(api, file, targetCount, adapt = (job) => job) {
  const { code, stdout, stderr } = await runPicket(["render", file]);
  expect(code, stderr).toBe(0);
  return expectSeriesOf(startPrometheus({ scrape_configs: parse(stdout).scrape_configs.map(adapt) }), api, targetCount);
}

/** Waits until a Prometheus that scrapes Picket holds what the one that is `starting` holds, less its `skipped` job. */
export async function expectSeriesOf(starting, api, targetCount, skipped = "picket") {
  const picketJob = {
    job_name: "picket",
    honor_labels: true,
    scrape_interval: "1s",
    metrics_path: "/metrics/probes",
    static_configs: [{ targets: [new URL(api.url).host] }],
  };
  const [theirs, ours] = await Promise.all([starting, startPrometheus({ scrape_configs: [picketJob] })]);
  const held = async (prometheus) => {
    const samples = await prometheus.query(`{__name__=~".+", job!="picket", job!="${skipped}"}`);
    return identities(samples.filter(({ name }) => !EXTRAS.test(name)));
  };
  return vi.waitFor(
    async () => {
      const expected = await held(theirs);
      expect(expected.filter((line) => line.startsWith("up["))).toHaveLength(targetCount);
      expect(await held(ours)).toEqual(expected);
      return expected;
    },
    { timeout: 45_000, interval: 500 },
  );
}
