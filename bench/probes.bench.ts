// The same Probes through blackbox_exporter and through Picket, each with a Prometheus, one after the other.
import { join } from "node:path";
import { setTimeout as elapse } from "node:timers/promises";
import { runPicket, tempDir, writeTemp } from "@picket/testkit";
import { startBlackboxExporter, startPrometheus } from "@picket/testkit/peers";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { report } from "./harness/figures.ts";
import { startPlatform, times, writeProbes } from "./harness/probing.ts";
import {
  addressOf,
  echoRequests,
  PORTS,
  startDnsmasq,
  startNginx,
  startSlowServer,
  writeCertificates,
} from "./harness/targets.ts";
import { cpuMs, proportionalMb, quantile, sum } from "./harness/usage.ts";

const INTERVAL_S = 5;
/** V8 is still compiling after 20,000 probes, so Picket first runs the same targets for this long at a faster pace. */
const WARM_UP_S = 22;
/** From when every target has passed until the window opens. */
const SETTLE_S = 5;
const WINDOW_S = 15;
const SLOW_TARGETS = 100;

let modules;
let nginx;
let dnsQueries;
let slowRequests;

beforeAll(async () => {
  const certificates = await writeCertificates();
  const ip4 = { preferred_ip_protocol: "ip4" };
  const config = {
    http: { prober: "http", http: ip4 },
    https: { prober: "http", http: { ...ip4, tls_config: { ca_file: join(certificates, "ca.pem") } } },
    tcp: { prober: "tcp", tcp: ip4 },
    dns: { prober: "dns", dns: { ...ip4, query_name: "bench.test", query_type: "A" } },
    icmp: { prober: "icmp", icmp: ip4 },
  };
  modules = writeTemp("blackbox.yml", JSON.stringify({ modules: config }));
  nginx = await startNginx(certificates);
  dnsQueries = await startDnsmasq();
  slowRequests = await startSlowServer(certificates);
});

const job = (name, module, count, make) => ({ name, module, interval: `${INTERVAL_S}s`, targets: times(count, make) });
const webRequests = async () => (await nginx.count("requests")) + (await slowRequests());

const WORK = {
  http: {
    jobs: [
      job("load", "http", 2000 - SLOW_TARGETS, (index) => `http://${addressOf(index)}:${PORTS.http}/`),
      job("slow", "http", SLOW_TARGETS, (index) => `http://127.0.0.1:${PORTS.slowHttp}/${index}`),
    ],
    seenAtTarget: webRequests,
  },
  https: {
    jobs: [
      job("load", "https", 600 - SLOW_TARGETS, (index) => `https://127.0.0.1:${PORTS.https}/${index}`),
      job("slow", "https", SLOW_TARGETS, (index) => `https://127.0.0.1:${PORTS.slowHttps}/${index}`),
      // Its certificate is not for this address, so it passes only if verification is off.
      job("impostor", "https", 1, () => `https://127.0.0.2:${PORTS.https}/`),
    ],
    seenAtTarget: webRequests,
    warmUpInterval: "2s",
  },
  tcp: {
    jobs: [job("load", "tcp", 2000, (index) => `${addressOf(index)}:${PORTS.http}`)],
    seenAtTarget: () => nginx.count("connections"),
  },
  dns: {
    jobs: [job("load", "dns", 2000, (index) => `${addressOf(index)}:${PORTS.dns}`)],
    seenAtTarget: () => dnsQueries(),
  },
  icmp: { jobs: [job("load", "icmp", 2000, addressOf)], seenAtTarget: echoRequests },
};

async function startExporter({ jobs }) {
  const exporter = await startBlackboxExporter(modules);
  const file = join(tempDir(), "probes.yaml");
  writeProbes(file, jobs, `127.0.0.1:${exporter.port}`);
  const prometheus = await startPrometheus(parse((await runPicket(["render", file])).stdout));
  return { prometheus, processes: { exporter: exporter.pid }, stop: exporter.stop };
}

async function startOurs({ jobs, warmUpInterval = "1s" }) {
  const faster = jobs.map((one) => ({ ...one, interval: warmUpInterval }));
  const platform = await startPlatform(faster, ["--modules", modules]);
  const static_configs = [{ targets: [new URL(platform.url).host] }];
  const prometheus = await startPrometheus({
    scrape_configs: [{ job_name: "picket", honor_labels: true, scrape_interval: `${INTERVAL_S}s`, static_configs }],
  });
  await elapse(WARM_UP_S * 1000);
  platform.setJobs(jobs);
  // Each changed check runs once at once, and then keeps to its slot.
  await elapse(INTERVAL_S * 1000);
  return { prometheus, processes: platform.processes(), stop: platform.stop };
}

/** The milliseconds that Prometheus holds for the slow targets' probes in the window. */
async function slowDurations({ url }) {
  const query = new URLSearchParams({ query: `probe_duration_seconds{job="slow"}[${WINDOW_S}s]` });
  const { data } = await (await fetch(`${url}/api/v1/query?${query}`)).json();
  return data.result.flatMap(({ values }) => values.map(([, seconds]) => seconds * 1000));
}

async function measure(start, work) {
  const { jobs, seenAtTarget } = work;
  const { prometheus, processes, stop } = await start(work);
  const pids = Object.entries({ ...processes, prometheus: prometheus.pid });
  const good = sum(jobs.filter(({ name }) => name !== "impostor").map(({ targets }) => targets.length));
  const total = async (query) => (await prometheus.query(`sum(${query})`))[0]?.value;
  await expect.poll(() => total("probe_success"), { timeout: 60_000, interval: 1000 }).toBe(good);
  await elapse(SETTLE_S * 1000);

  const seenBefore = await seenAtTarget();
  const cpuBefore = pids.map(([, pid]) => cpuMs(pid));
  await elapse(WINDOW_S * 1000);
  const spentMs = pids.map(([, pid], at) => cpuMs(pid) - cpuBefore[at]);
  const probes = (await seenAtTarget()) - seenBefore;
  const parts = pids.map(([name, pid], at) => ({ name, us: (spentMs[at] * 1000) / probes, mb: proportionalMb(pid) }));

  expect(probes / ((good * WINDOW_S) / INTERVAL_S)).toBeCloseTo(1, 1);
  expect(await total(`min_over_time(probe_success[${WINDOW_S}s])`)).toBe(good);
  expect(await total("up{job!='picket'}")).toBe(sum(jobs.map(({ targets }) => targets.length)));
  expect(nginx.shortcuts()).toBe("");
  const durationsMs = await slowDurations(prometheus);
  await Promise.all([prometheus.stop(), stop()]);
  return { probes, parts, us: sum(parts.map(({ us }) => us)), durationsMs };
}

function figuresOf(side, { probes, parts, us, durationsMs }) {
  const list = (field) => parts.map((part) => `${part.name} ${Math.round(part[field])}`).join(", ");
  return {
    [`${side}: probes seen at the target`]: probes,
    [`${side}: CPU per probe, µs`]: `${Math.round(us)} (${list("us")})`,
    [`${side}: proportional set, MB`]: `${Math.round(sum(parts.map(({ mb }) => mb)))} (${list("mb")})`,
    ...(durationsMs.length > 0 && {
      [`${side}: a 20 ms target's median, ms`]: quantile(durationsMs, 0.5),
      [`${side}: its 99th percentile, ms`]: quantile(durationsMs, 0.99),
    }),
  };
}

test.for(Object.keys(WORK))("%s probes", async (kind) => {
  const theirs = await measure(startExporter, WORK[kind]);
  const ours = await measure(startOurs, WORK[kind]);
  report(`${kind} probes`, {
    ...figuresOf("exporter", theirs),
    ...figuresOf("Picket", ours),
    "times less CPU": theirs.us / ours.us,
  });
});
