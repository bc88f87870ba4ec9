import { compileRules } from "@picket/relabel";
import { describe, expect, test } from "vitest";
import { planOf, probe } from "../testing/fixtures.ts";

const put = (targetLabel, replacement) => ({ targetLabel, replacement });
const base = { job: "probe/shop/web", instance: "a.test", namespace: "shop" };

test("a bare Probe gets prometheus-operator's defaults", () => {
  expect(planOf(probe("web", {}, { labels: { notCopied: "x" } }))).toEqual({
    notes: [],
    checks: [
      {
        location: "default",
        intervalMs: 30_000,
        task: { target: "a.test", module: "http_2xx", params: {}, timeoutMs: 10_000, trusted: true },
        labels: base,
        probeLabels: '{"notCopied":"x"}',
        metricRelabelings: [],
        limits: { samples: 0, labels: 0, labelNameLength: 0, labelValueLength: 0, tooManyTargets: false },
      },
    ],
  });
});

const withObjective = (text) => planOf(probe("web", {}, { annotations: { "picket.dev/objective": text } }));

test.for(["99.9", "99.9%", " 99.9 % ", "0.999"])("the objective %j is three nines", (text) => {
  expect(withObjective(text)).toMatchObject({ notes: [], checks: [{ objective: 0.999 }] });
});

test("a misspelt annotation of Picket's is reported, and the Probe runs", () => {
  const { checks, notes } = planOf(probe("web", {}, { annotations: { "picket.dev/objectve": "99", "other/x": "" } }));
  expect(checks).toHaveLength(1);
  expect(notes).toEqual([["IgnoredField", expect.any(String), expect.stringContaining('did you mean "objective"')]]);
});

test.for(["100", "1", "0", "99,9", "high", ""])("the objective %j is refused with the form to use", (text) => {
  expect(withObjective(text).notes.flat().join(" ")).toMatch(/objective.*such as "99\.9"/);
});

test.for([
  ["jobName beats a static job", { jobName: "j", labels: { job: "s" } }, { job: "j" }],
  ["a static job beats the default", { labels: { job: "s" } }, { job: "s" }],
  ["an empty static job does not", { labels: { job: "" } }, {}],
  ["a static instance is overwritten", { labels: { instance: "x" } }, {}],
  ["a static namespace stays", { labels: { namespace: "x" } }, { namespace: "x" }],
  ["an empty static namespace removes it", { labels: { namespace: "" } }, { namespace: undefined }],
  ["jobName is a replacement", { jobName: "a$$b$1" }, { job: "a$b" }],
  ["rules see the prober", { rules: [{ sourceLabels: ["__address__"], targetLabel: "p" }] }, { p: "blackbox:9115" }],
  [
    "rules see the module",
    { module: "m", rules: [{ sourceLabels: ["__param_module"], targetLabel: "m" }] },
    { m: "m" },
  ],
  ["a new target keeps the instance", { rules: [put("__param_target", "b.test")] }, {}],
  ["no instance means the prober", { rules: [put("instance", "")] }, { instance: "blackbox:9115" }],
  ["actions may be in CamelCase", { rules: [{ action: "LabelDrop", regex: "namespace" }] }, { namespace: undefined }],
])("labels: %s", ([, spec, changes]) => {
  expect(planOf(probe("web", spec)).checks.map(({ labels }) => labels)).toEqual([{ ...base, ...changes }]);
});

test.for([
  [{ interval: "5s" }, { intervalMs: 5000, task: { timeoutMs: 5000 } }],
  [
    { interval: "0", scrapeTimeout: "" },
    { intervalMs: 30_000, task: { timeoutMs: 10_000 } },
  ],
  [
    { interval: "1d", scrapeTimeout: "1m1ms" },
    { intervalMs: 86_400_000, task: { timeoutMs: 60_001 } },
  ],
  [{ labels: { __scrape_interval__: "1m" } }, { intervalMs: 60_000 }],
  [{ params: [{ name: "module", values: ["p", "q"] }] }, { task: { module: "p" } }],
  [{ module: "m", params: [{ name: "module", values: ["p"] }] }, { task: { module: "m" } }],
  [{ module: "m", labels: { __param_module: "s" } }, { task: { module: "s" } }],
  [{ module: "m", rules: [{ action: "labeldrop", regex: "__param_module" }] }, { task: { module: "m" } }],
  [{ params: [{ name: "hostname", values: ["h"] }] }, { task: { params: { hostname: "h" } } }],
  [{ rules: [put("__param_target", "b.test")] }, { task: { target: "b.test" } }],
  [{ sampleLimit: 2 ** 40, labelLimit: 3 }, { limits: { samples: 2 ** 32 - 1, labels: 3 } }],
  [{ metricRelabelings: [{ action: "Drop", regex: "" }] }, { metricRelabelings: [{ action: "drop", regex: "(.*)" }] }],
])("%j gives the check %j", ([spec, check]) => {
  expect(planOf(probe("web", spec))).toMatchObject({ checks: [check], notes: [] });
});

test("an enforced label has the Probe's namespace whatever its rules say, except in Picket's own", () => {
  const claim = put("namespace", "bank");
  const claiming = probe("web", { labels: { namespace: "bank" }, rules: [claim], metricRelabelings: [claim] });
  const checkIn = (ownNamespace) => planOf(claiming, { enforcedNamespaceLabel: "namespace", ownNamespace }).checks[0];
  const { labels, metricRelabelings } = checkIn("picket");
  expect(labels).toEqual(base);
  expect(compileRules(metricRelabelings)(labels)).toEqual(base);
  expect(checkIn("shop").labels.namespace).toBe("bank");
});

test("a Probe that names no exporter runs in the default location, whatever is mapped", () => {
  const locations = new Map([["dmz:9115", "dmz"]]);
  for (const prober of [undefined, { path: "/probe" }]) {
    expect(planOf(probe("web", { prober }), { locations })).toMatchObject({
      checks: [{ location: "default", labels: base }],
      notes: [],
    });
  }
});

describe("a team's Probe cannot claim another namespace's label", () => {
  const settings = { ownNamespace: "picket", platformNamespaces: new Set(["monitoring"]) };
  const claim = put("namespace", "bank");

  test.for([
    { labels: { namespace: "bank" } },
    { rules: [claim] },
    { labels: { x_namespace: "bank" }, rules: [{ action: "labelmap", regex: "x_(.+)" }] },
  ])("%j is refused, and runs in the platform's namespaces and from files", (spec) => {
    expect(planOf(probe("web", spec), settings)).toEqual({
      checks: [],
      notes: [
        ["InvalidProbe", expect.any(String), expect.stringMatching(/namespace="bank".*shop in --platform-namespace/)],
      ],
    });
    const claimed = (namespace, given) => planOf(probe("web", spec, { namespace }), given).checks[0].labels.namespace;
    expect([claimed("monitoring", settings), claimed("picket", settings), claimed("shop", {})]).toEqual(
      Array(3).fill("bank"),
    );
  });

  test("metric rules may drop the label, and whatever they write in it becomes the Probe's own", () => {
    const after = (rule) => {
      const [{ labels, metricRelabelings }] = planOf(probe("web", { metricRelabelings: [rule] }), settings).checks;
      return compileRules(metricRelabelings)(labels).namespace;
    };
    expect([after(claim), after({ action: "labeldrop", regex: "namespace" })]).toEqual(["shop", undefined]);
  });
});

test("the operator's settings give the defaults and the job's prefix", () => {
  const settings = { scrapeIntervalMs: 60_000, scrapeTimeoutMs: 20_000, jobPrefix: "shadow/" };
  expect(planOf(probe("web", { rules: [put("job", "mine")] }), settings).checks).toMatchObject([
    { intervalMs: 60_000, task: { timeoutMs: 20_000 }, labels: { job: "shadow/mine" } },
  ]);
});

test.for([
  [{ interval: "1.5s" }, "spec.interval", "1500ms"],
  [{ interval: "10ms" }, "spec.interval", "from 100ms to 7d"],
  [{ scrapeTimeout: "31s" }, "spec.scrapeTimeout", "longer than the interval of 30s"],
  [{ prober: { url: "http://blackbox:9115" } }, "spec.prober.url", "no scheme"],
  [{ prober: { url: "blackbox:99999" } }, "spec.prober.url", "HOST:PORT"],
  [{ targets: {} }, "spec.targets", '"staticConfig" or "ingress"'],
  [{ static: "a.test" }, "spec.targets.staticConfig.static", "must be a list"],
  [{ labels: { "a.b": "c" } }, 'spec.targets.staticConfig.labels["a.b"]', "not a label name"],
  [{ rules: [{ action: "kep" }] }, "spec.targets.staticConfig.relabelingConfigs[0].action", 'did you mean "keep"'],
  [{ metricRelabelings: [{ action: "drop", regex: "(?!a)" }] }, "spec.metricRelabelings[0].regex", "RE2"],
  [{ sampleLimit: -1 }, "spec.sampleLimit", "0 or more"],
  [{ params: [{ name: "a" }, { name: "a" }] }, "spec.params[1].name", "twice"],
  [{ targets: { ingress: { selector: { matchLabels: { a: "(" } } } } }, "spec.targets.ingress.selector", "RE2"],
])("%j is invalid at %s", ([spec, field, words]) => {
  expect(planOf(probe("web", spec))).toEqual({
    checks: [],
    notes: [["InvalidProbe", field, expect.stringContaining(words)]],
  });
});

test.for([
  [{ basicAuth: { username: { name: "s", key: "k" } } }, "spec.basicAuth", "go in the module"],
  [{ followRedirects: false }, "spec.followRedirects", "go in the module"],
  [{ prober: { url: "[::1]:9115", scheme: "HTTPS" } }, "spec.prober.scheme", "Picket makes none"],
  [{ prober: { url: "b", proxyUrl: "http://p.test" } }, "spec.prober.proxyUrl", "Picket makes none"],
  [{ scrapeClass: "c", bearerTokenSecret: { key: "" } }, "spec.scrapeClass", "no scrape classes"],
  [{ params: [{ name: "debug", values: ["true"] }] }, "spec.params[0]", "module, hostname, query_name"],
  [{ modul: "m" }, "spec.modul", 'did you mean "module"'],
  [{ rules: [{ target_label: "a", action: "keep" }] }, expect.stringMatching(/\[0\].target_label$/), '"targetLabel"'],
  [{ targets: { staticConfig: { static: ["a"] }, ingress: {} } }, "spec.targets.ingress", "has a staticConfig"],
])("%j runs, and is told that a field is ignored", ([spec, field, words]) => {
  const { checks, notes } = planOf(probe("web", spec));
  expect([checks.length, notes]).toEqual([1, [["IgnoredField", field, expect.stringContaining(words)]]]);
});

describe("targets", () => {
  const forB = (targetLabel, replacement) => ({ sourceLabels: ["instance"], regex: "b", targetLabel, replacement });
  const run = (spec) => {
    const { checks, notes } = planOf(probe("web", { static: ["a", "b"], ...spec }));
    return [checks.map(({ task }) => task.target), notes.map((note) => note.join(" "))];
  };

  test.for([
    [[forB("__scrape_interval__", "soon")], /^InvalidTarget .*static\[1\] "b": __scrape_interval__ "soon"/],
    [[forB("__scrape_interval__", "1s")], /^InvalidTarget .*__scrape_timeout__ 10s is longer/],
    [[forB("__address__", "")], /^InvalidTarget .*removes __address__/],
    [[forB("x_1", "y"), { action: "labelmap", regex: "x_(.)" }], /^InvalidTarget .*"1" is not a label name/],
    [[forB("instance", "a")], /^DuplicateSeries .*"b" is not probed/],
    [[forB("__metrics_path__", "/snmp")], /^LeftAlone /],
  ])("one that %j spoils harms no other", ([rules, note]) => {
    expect(run({ rules })).toEqual([["a"], [expect.stringMatching(note)]]);
  });

  test("one that is listed twice is probed and counted once", () => {
    expect(run({ static: ["a", "a"], targetLimit: 1 })).toEqual([["a"], []]);
  });

  test("past the targetLimit all are down", () => {
    const { checks, notes } = planOf(probe("web", { static: ["a", "b"], targetLimit: 1 }));
    expect(checks.map(({ limits }) => limits.tooManyTargets)).toEqual([true, true]);
    expect(notes).toEqual([["TooManyTargets", "spec.targetLimit", expect.stringContaining("2 targets")]]);
  });

  test("a Probe with none left says so", () => {
    expect(run({ rules: [{ action: "drop" }] })).toEqual([
      [],
      ["NoTargets spec.targets relabeling drops every target"],
    ]);
  });
});

describe("locations", () => {
  const where = (prober, locations = {}, rules = []) => {
    const { checks, notes } = planOf(probe("web", { prober, rules }), {
      locations: new Map(Object.entries(locations)),
    });
    return checks[0]?.location ?? notes.map(([reason, field]) => `${reason} ${field}`).join();
  };

  test.for([
    [{ url: "anything.test" }, "default"],
    [{ url: "dmz-exporter:8080", path: "/blackbox/probe" }, "default"],
    [{ url: "ping-exporter:9115" }, "default"],
    [{ url: "x:9115", path: "/snmp" }, "LeftAlone spec.prober.path"],
    [{ url: "prometheus-json-exporter.monitoring" }, "LeftAlone spec.prober.url"],
    [{ url: "10.0.0.1:9219" }, "LeftAlone spec.prober.url"],
  ])("with no map, %j is %s", ([prober, result]) => {
    expect(where(prober)).toBe(result);
  });

  test("with a map, only its URLs run, whatever they look like", () => {
    const map = { "inside:9115": "default", "ssl-exporter:7979": "dmz" };
    const urls = ["Inside:9115", "ssl-exporter:7979", "inside:9116"];
    expect(urls.map((url) => where({ url }, map))).toEqual(["default", "dmz", "LeftAlone spec.prober.url"]);
    expect(where({ url: "inside:9115" }, map, [put("__address__", "outside:9115")])).toBe("LeftAlone spec.prober.url");
  });
});
