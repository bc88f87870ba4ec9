import { documentOf } from "@picket/documents";
import { expect, test } from "vitest";
import { ingress, planOf, probe } from "../testing/fixtures.ts";
import { ProbeValidator } from "../validate.ts";
import { Planning } from "./planning.ts";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const hosts = (count) => times(count, (n) => `h${n}.test`);
const grow = (count, label = "instance") =>
  times(count, () => ({ sourceLabels: [label], targetLabel: label, replacement: "$1".repeat(40) }));
const onlyFor = (name) => ({ sourceLabels: ["__name__", "job"], regex: `${name};(.*)`, targetLabel: "big" });
const HALF = "\ud83d";
const checked = (object) => new ProbeValidator().validate(documentOf(object, "probe"));

test.for([
  ["target rules blow a label up", { rules: grow(6) }, "relabelingConfigs write more than the limit of 1 MiB"],
  [
    "target rules pass the size of a check",
    { rules: [...grow(2), { ...grow(1)[0], replacement: "$1".repeat(9) }] },
    "64 KiB",
  ],
  ["metric rules blow a label up", { metricRelabelings: grow(5) }, "metricRelabelings write more than"],
  ["metric rules make a label of 10 kB", { metricRelabelings: grow(2) }, "twice their size and 4 KiB"],
  [
    "metric rules blow up one series",
    { metricRelabelings: [onlyFor("probe_http_status_code"), ...grow(2, "big")] },
    "labels of probe_http_status_code",
  ],
  ["many targets have a huge label", { static: hosts(5000), labels: { a: "x".repeat(60_000) } }, "limit of 10 MiB"],
  [
    "metric rules add to each of many targets",
    { static: hosts(5000), metricRelabelings: [{ targetLabel: "a", replacement: "x".repeat(4000) }] },
    "limit of 10 MiB",
  ],
  ["many targets have a huge parameter", { static: hosts(5000), module: "x".repeat(60_000) }, "limit of 32 MiB"],
  [
    "many targets have huge rules",
    { static: hosts(5000), metricRelabelings: [{ action: "keep", separator: "x".repeat(60_000) }] },
    "limit of 32 MiB",
  ],
  ["a target is huge", { static: ["x".repeat(70_000)] }, "64 KiB"],
  ["there are too many rules", { rules: times(501, () => ({ action: "keep" })) }, "the limit is 500"],
  ["a pattern is huge", { rules: [{ action: "keep", regex: ".{1000}".repeat(200) }] }, "patterns larger than"],
  ["a label is half an emoji", { labels: { a: HALF } }, "half of a character"],
  ["a target has half an emoji", { static: [`a${HALF}`] }, "half of a character"],
  ["a rule has half an emoji", { metricRelabelings: [{ targetLabel: "a", replacement: HALF }] }, "half of a character"],
  ["a parameter's name has half an emoji", { params: [{ name: HALF, values: ["a"] }] }, "half of a character"],
])("a Probe is invalid when %s, and `picket check` says so too", ([, spec, message]) => {
  expect(planOf(probe("a", spec))).toEqual({
    checks: [],
    notes: [["InvalidProbe", expect.any(String), expect.stringContaining(message)]],
  });
  expect(checked(probe("a", spec))).toMatchObject([{ severity: "error", message: expect.stringContaining(message) }]);
});

test("each location counts toward the limit of targets", () => {
  const annotations = { "picket.dev/locations": times(32, (n) => `l${n}`).join() };
  const { notes } = planOf(probe("a", { static: hosts(1600) }, { annotations }));
  expect(notes).toEqual([["InvalidProbe", "spec.targets", expect.stringContaining("limit of 50000 targets")]]);
});

test("a route that is too large spoils only its own targets", () => {
  const rules = [{ action: "labelmap", regex: "__meta_kubernetes_ingress_annotation_(.+)" }];
  const routing = [
    ingress("big", { rules: [{ host: "big" }] }, { annotations: { a: "x".repeat(200_000) } }),
    ingress("wide", { rules: [{ host: "wide", http: { paths: times(50_001, () => ({})) } }] }),
    ingress("web", { rules: [{ host: "web" }] }),
  ];
  const { checks, notes } = planOf(probe("a", { targets: { ingress: { relabelingConfigs: rules } } }), { routing });
  expect(checks.map(({ task }) => task.target)).toEqual(["http://web/"]);
  expect(notes.map(([reason, , message]) => `${reason} ${message}`)).toEqual([
    expect.stringMatching(/^InvalidTarget Ingress shop\/big: .*64 KiB/),
    expect.stringMatching(/^InvalidTarget Ingress shop\/wide: .*50000 targets/),
  ]);
});

test("`picket check` tries the rules of an Ingress Probe, whatever it selects", () => {
  const finder = (rules) =>
    probe("a", { targets: { ingress: { selector: { matchLabels: { a: "b" } }, relabelingConfigs: rules } } });
  expect(checked(finder(grow(6)))).toMatchObject([{ severity: "error", message: expect.stringContaining("1 MiB") }]);
  expect(
    checked(finder([{ sourceLabels: ["__meta_kubernetes_ingress_annotation_url"], targetLabel: "__param_target" }])),
  ).toEqual([]);
});

test.for([
  ["up", "IgnoredField", "Picket's own series wins"],
  ["a b", "InvalidSeries", 'the invalid name "a b"'],
])("renaming a series to %s is reported, and the target is still published", ([replacement, reason, message]) => {
  const metricRelabelings = [
    { sourceLabels: ["__name__"], regex: "probe_success", targetLabel: "__name__", replacement },
  ];
  const { checks, notes } = planOf(probe("a", { metricRelabelings }));
  expect([checks.length, notes]).toEqual([1, [[reason, "spec.metricRelabelings", expect.stringContaining(message)]]]);
});

test("planning gives way to other work, and ends in a refusal when it is endless or throws", () => {
  function* endless() {
    for (;;) yield;
  }
  expect(new Planning(endless()).takeTurn()).toBeUndefined();
  expect(new Planning(endless(), 1).finish().refusal.message).toContain("s of CPU");
  function* broken() {
    yield "x".repeat(2 ** 30);
  }
  expect(new Planning(broken()).finish().refusal).toMatchObject({ reason: "InvalidProbe" });
});

test("a Probe may ask for 10,000 probes a second, and no more", () => {
  const notesAt = (count) => planOf(probe("fast", { interval: "100ms", static: times(count, (at) => `t${at}`) })).notes;
  expect(notesAt(1000)).toEqual([]);
  expect(notesAt(1001)).toEqual([["InvalidProbe", "spec.targets", expect.stringContaining("10000 probes a second")]]);
});
