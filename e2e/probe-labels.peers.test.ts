import { writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { expectSameSeries, startBoth } from "./testing/oracle.ts";
import { probeObject } from "./testing/probing.ts";

const rule = (action, sourceLabels, rest = {}) => ({ action, sourceLabels, ...rest });

test("Prometheus holds the same series from Picket as from the rendered jobs and blackbox_exporter", async () => {
  const { api, target, prober, startOperator } = await startBoth();
  const address = `127.0.0.1:${target.port}`;
  const probe = (name, { paths = ["/"], labels, rules, ...spec }, metadata = {}) => {
    const addresses = paths.map((path) => (path === "" ? address : target.url + path));
    const targets = { staticConfig: { static: addresses, labels, relabelingConfigs: rules } };
    return probeObject(name, { prober, targets, ...spec }, { namespace: "shop", ...metadata });
  };
  const everyAction = [
    rule("drop", ["instance"], { regex: ".*/dropped" }),
    rule("Keep", ["__param_target", "team"], { separator: "|", regex: "(?i)HTTP.*\\|.+" }),
    rule("replace", ["instance"], { regex: ".*/(?P<leaf>\\w+)", targetLabel: "leaf", replacement: "$leaf" }),
    rule("dropequal", ["leaf"], { targetLabel: "unwanted" }),
    rule("KeepEqual", ["namespace"], { targetLabel: "home" }),
    rule("HashMod", ["instance", "team"], { targetLabel: "shard", modulus: 1_000_000_007 }),
    rule("lowercase", ["team"], { targetLabel: "lower" }),
    rule("uppercase", ["team"], { targetLabel: "upper" }),
    rule("replace", ["leaf"], { targetLabel: "is_$1", replacement: "$1x$$" }),
    rule("labelmap", undefined, { regex: "__(?:tmp|param|scrape)_(.+?)_*", replacement: "was_$1" }),
    rule("labeldrop", undefined, { regex: "home|unwanted" }),
    rule("labelkeep", undefined, { regex: "[^t].*" }),
  ];
  const items = [
    probe("plain", { paths: ["/", "/a?b=c%20d", "/", ""] }),
    probe("named", { jobName: "名前", module: "wants_418", labels: { namespace: "x", instance: "x", phase: "mine" } }),
    probe("text", { labels: { job: "static", empty: "", odd: 'a"b\\c\nd', on: "yes" } }),
    probe("tcp", { paths: [""], params: [{ name: "module", values: ["tcp_connect"] }] }),
    probe("label-module", { paths: [""], labels: { __param_module: "tcp_connect" } }),
    probe("rule-module", { module: "wants_418", rules: [{ targetLabel: "__param_module", replacement: "http_2xx" }] }),
    probe("actions", {
      module: "http_2xx",
      paths: ["/one", "/two", "/dropped", "/equal"],
      labels: { team: "İß ΟΔΟΣ", unwanted: "equal", home: "shop" },
      rules: everyAction,
    }),
    probe("no-instance", { rules: [rule("labeldrop", undefined, { regex: "instance" })] }),
    probe("samples", {
      metricRelabelings: [
        rule("drop", ["__name__", "phase"], { regex: "probe_http_duration_seconds;(tls|connect)|probe_ip_.*" }),
        rule("replace", ["__name__"], { regex: "probe_(dns.*)", targetLabel: "__name__", replacement: "my_$1" }),
        rule("uppercase", ["phase"], { targetLabel: "stage" }),
      ],
    }),
    probe("unknown-module", { module: "nothing" }),
    probe("sample-limit", { sampleLimit: 3 }),
    probe("label-limit", { labelLimit: 2 }),
    probe("name-limit", { labelNameLengthLimit: 5 }),
    probe("value-limit", { labelValueLengthLimit: 5 }),
    probe("target-limit", { paths: ["/1", "/2"], targetLimit: 1 }),
    probe("within-limits", { sampleLimit: 100, labelLimit: 5, targetLimit: 1 }),
    probeObject(
      "routes",
      { prober, targets: { ingress: { selector: { matchLabels: { app: "web" } } } } },
      { annotations: { "picket.dev/discover": "HTTPRoute" } },
    ),
    probeObject("ingresses", { prober, targets: { ingress: { selector: { matchLabels: { app: "web" } } } } }),
    {
      kind: "Ingress",
      metadata: { name: "web", labels: { app: "web" } },
      spec: { rules: [{ host: address }, {}] },
    },
    {
      kind: "HTTPRoute",
      metadata: { name: "web", labels: { app: "web" } },
      spec: { parentRefs: [{ name: "edge", port: target.port }], hostnames: ["127.0.0.1"] },
    },
  ];
  const file = writeTemp("probes.json", JSON.stringify({ kind: "List", items }));
  await startOperator("--probes", file);
  // Debian builds Prometheus without Kubernetes discovery, so what that would find is written out.
  const discovered = {
    __meta_kubernetes_namespace: "default",
    __meta_kubernetes_ingress_name: "web",
    __meta_kubernetes_ingress_label_app: "web",
    __meta_kubernetes_ingress_labelpresent_app: "true",
    __meta_kubernetes_ingress_scheme: "http",
    __meta_kubernetes_ingress_path: "/",
  };
  const series = await expectSameSeries(api, file, 23, ({ kubernetes_sd_configs: discovery, ...job }) =>
    discovery ? { ...job, static_configs: [{ targets: [address, ""], labels: discovered }] } : job,
  );
  expect(series.filter((line) => /^probe_success.* 1$/.test(line))).toHaveLength(14);
  console.log(`${series.length} series of 23 targets are the same`);
}, 120_000);
