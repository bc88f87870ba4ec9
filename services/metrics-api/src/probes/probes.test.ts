import { defineSeries } from "@picket/exposition";
import { picket } from "@picket/proto/probes";
import { parseMetrics, select, valueIn } from "@picket/testkit";
import { describe, expect, test } from "vitest";
import { exposeTargets } from "./exposition.ts";
import { listTargets, sourceOf } from "./list.ts";
import { RunTotals } from "./run-totals.ts";
import { TargetStore } from "./target-store.ts";

const LABELS = { job: "web", instance: "a" };
const OWNER = { kind: "Probe", namespace: "shop", name: "web" };
const sample = (name, value, labels?) => ({ series: defineSeries(name, "Help.", labels), value });
const rule = (more) => ({ separator: ";", regex: "(.*)", replacement: "$1", action: "replace", ...more });

/** Times are in seconds here, and the interval is 10. */
function fold(clusterLabels = {}) {
  const targets = new TargetStore(clusterLabels);
  const check = (more = {}, { id = "a", at = 0 } = {}) => {
    const written = {
      owner: OWNER,
      task: { target: id },
      intervalMs: 10_000,
      specHash: "v1",
      labels: LABELS,
      limits: {},
      ...more,
    };
    targets.setCheck(id, picket.v1.Check.decode(picket.v1.Check.encode(written).finish()), at * 1000);
  };
  const result = (at, { id = "a", hash = "v1", storedAt = at, verdict = "success", ...more } = {}) => {
    const samples = [
      sample("probe_success", Number(verdict === "success")),
      sample("probe_http_duration_seconds", 0.1, { phase: "connect" }),
      sample("probe_http_duration_seconds", 0.2, { phase: "tls" }),
    ];
    const run = { check: id, specHash: hash, slotMs: at * 1000, intervalMs: 10_000 };
    const whole = { run, verdict, reason: "", detail: "", lateMs: 0, durationMs: 0, samples, ...more };
    return targets.addResult(whole, { prober: "p", storedAtMs: storedAt * 1000 });
  };
  const scrape = (at = 1) => parseMetrics([...exposeTargets(targets.all.values(), at * 1000)].join(""));
  const list = (at = 1, query = "") => {
    const body = listTargets(sourceOf([...targets.all.values()], at * 1000), new URLSearchParams(query), at * 1000);
    return { ...body, targets: [...body.targets] };
  };
  return { targets, check, result, scrape, list };
}

const EPOCH = 1_800_000_000;
const DOWN = [{ name: "up", labels: LABELS, value: 0 }];

describe("freshness", () => {
  test("a result stands for three intervals, and then only `up 0` is left", () => {
    const { check, result, scrape } = fold();
    check();
    result(5, { verdict: "failure" });
    expect([valueIn(scrape(35), "up"), valueIn(scrape(35), "probe_success", LABELS)]).toEqual([1, 0]);
    expect(scrape(35.1)).toEqual(DOWN);
  });

  test("a target counts as steady only while it passes, is fresh and has not failed lately", () => {
    const { targets, check, result } = fold();
    const steadyUntil = () => [...targets.all.values()][0].steadyUntilSecond;
    check();
    expect(steadyUntil()).toBe(0);
    const afterResult = (at, more) => result(EPOCH + at, more).steadyUntilSecond;
    expect(afterResult(5.5)).toBe(EPOCH + 35);
    expect(afterResult(15, { verdict: "failure" })).toBe(0);
    expect([afterResult(25), afterResult(924), afterResult(925)]).toEqual([0, 0, EPOCH + 955]);
    check({ limits: { tooManyTargets: true } });
    expect(steadyUntil()).toBe(0);
  });

  test("a new target has no series, until it answers or three intervals pass", () => {
    const { check, scrape } = fold();
    check({}, { at: 100 });
    expect([scrape(130), scrape(131)]).toEqual([[], DOWN]);
  });

  test("storing a check again does not hide that it never answers", () => {
    const { check, scrape } = fold();
    check();
    check({}, { at: 100 });
    expect(scrape(101)).toEqual(DOWN);
  });

  test("a run that was not measured neither fails the target nor keeps it fresh", () => {
    const { check, result, scrape, list } = fold();
    check();
    result(0);
    result(20, { verdict: "not_measured", reason: "expired", samples: [] });
    expect(valueIn(scrape(21), "probe_success")).toBe(1);
    expect(list(31).targets).toMatchObject([{ state: "stale", reason: "expired", result: undefined }]);
  });

  test("a result that waited in a backlog is as old as its run", () => {
    const { check, result, scrape } = fold();
    check();
    result(0, { storedAt: 100 });
    expect(scrape(101)).toEqual(DOWN);
  });

  test("an edit drops the old result, and late results of the old version", () => {
    const { check, result, scrape } = fold();
    check();
    result(0);
    check({ specHash: "v2" }, { at: 1 });
    result(2);
    expect(scrape(3)).toEqual([]);
  });

  test("a result that overtakes its check is kept for it", () => {
    const { check, result, scrape } = fold();
    result(1);
    check();
    expect(valueIn(scrape(), "probe_success")).toBe(1);
  });

  test("an older run does not replace a newer one, and a repeat is not counted", () => {
    const { check, result, scrape } = fold();
    check();
    result(10);
    expect(result(10)).toBeUndefined();
    expect(result(0, { verdict: "failure", storedAt: 11 })).toBeDefined();
    expect(valueIn(scrape(12), "probe_success")).toBe(1);
  });

  test("results count again after the server's clock is set back", () => {
    const { check, result, scrape } = fold();
    check();
    result(5000);
    result(100, { verdict: "failure" });
    expect(valueIn(scrape(101), "probe_success")).toBe(0);
  });

  test("a task that the prober rejects is down at once, as a 400 from the exporter would be", () => {
    const { check, result, scrape } = fold();
    check();
    result(0, { verdict: "rejected", samples: [] });
    expect(scrape().filter(({ name }) => !name.startsWith("scrape_"))).toEqual(DOWN);
    expect(valueIn(scrape(), "scrape_samples_scraped")).toBe(0);
  });
});

describe("labels", () => {
  const seriesOf = (samples) =>
    samples
      .filter(({ name }) => !name.startsWith("scrape_"))
      .map(({ name, labels: { job, instance, ...rest } }) => [name, rest]);
  const after = (checkFields, clusterLabels?) => {
    const state = fold(clusterLabels);
    state.check(checkFields);
    state.result(0);
    return state;
  };

  test("a target's label wins a clash, as without honor_labels", () => {
    expect(
      select(after({ labels: { ...LABELS, phase: "prod" } }).scrape(), "probe_http_duration_seconds")[0].labels,
    ).toEqual({
      ...LABELS,
      phase: "prod",
      exported_phase: "connect",
    });
  });

  test("metric relabeling drops, renames and merges series, and leaves `up` alone", () => {
    const metricRelabelings = [
      rule({ action: "drop", sourceLabels: ["__name__"], regex: "probe_success|up" }),
      rule({ action: "labeldrop", regex: "phase" }),
      rule({ sourceLabels: ["__name__"], regex: "probe_(.*)", targetLabel: "__name__", replacement: "web_$1" }),
    ];
    const samples = after({ metricRelabelings }).scrape();
    expect(seriesOf(samples)).toEqual([
      ["up", {}],
      ["web_http_duration_seconds", {}],
    ]);
    expect([valueIn(samples, "web_http_duration_seconds"), valueIn(samples, "scrape_samples_scraped")]).toEqual([
      0.1, 3,
    ]);
  });

  test("new rules apply to the result that is already there", () => {
    const { check, scrape } = after({});
    check({ metricRelabelings: [rule({ targetLabel: "team", replacement: "a" })] });
    expect(valueIn(scrape(), "probe_success", { team: "a" })).toBe(1);
  });

  test("two targets with equal labels give one `up`, the lower", () => {
    const { check, result, scrape } = fold();
    for (const id of ["a", "b", "c"])
      check({ metricRelabelings: [rule({ targetLabel: "module", replacement: id })] }, { id });
    for (const id of ["a", "b"]) result(40, { id });
    expect([valueIn(scrape(41), "up"), select(scrape(41), "probe_success").length]).toEqual([0, 2]);
    expect(select(scrape(41), "scrape_duration_seconds")).toHaveLength(1);
  });

  test("the cluster label is on every series, unless the target has its own", () => {
    const clustersOf = (fields) =>
      new Set(
        after(fields, { cluster: "eu" })
          .scrape()
          .map(({ labels }) => labels.cluster),
      );
    expect(clustersOf({})).toEqual(new Set(["eu"]));
    expect(clustersOf({ metricRelabelings: [rule({ action: "labeldrop", regex: "phase" })] })).toEqual(new Set(["eu"]));
    expect(clustersOf({ labels: { ...LABELS, cluster: "mine" } })).toEqual(new Set(["mine"]));
  });

  test.each([
    [{ limits: { samples: 2 } }, "3 samples are more than the sampleLimit of 2"],
    [{ limits: { labels: 3 } }, "has 4 labels, more than the labelLimit of 3"],
    [{ limits: { labelNameLength: 7 } }, "labelNameLengthLimit of 7"],
    [{ limits: { labelValueLength: 20 } }, "labelValueLengthLimit of 20"],
    [{ limits: { tooManyTargets: true } }, "targetLimit"],
    [{ metricRelabelings: [rule({ targetLabel: "__name__", replacement: "a b" })] }, 'invalid name "a b"'],
    [{ metricRelabelings: [rule({ targetLabel: "__name__", replacement: "problem_gauge" })] }, "Picket's own"],
  ])("%j takes the target down, and says why", (fields, detail) => {
    const { scrape, list } = after(fields);
    expect(scrape().filter(({ name }) => !name.startsWith("scrape_"))).toEqual(DOWN);
    expect(list().targets).toMatchObject([{ state: "error", detail: expect.stringContaining(detail) }]);
  });

  test("limits that are just met pass", () => {
    expect(
      valueIn(after({ limits: { samples: 3, labels: 4, labelNameLength: 8, labelValueLength: 27 } }).scrape(), "up"),
    ).toBe(1);
  });
});

test("the list puts the worst first, and filters and pages", () => {
  const { check, result, list } = fold();
  for (const id of ["a", "b", "c"]) check({}, { id });
  result(0, { id: "a" });
  result(0, { id: "c", verdict: "failure" });
  const idsOf = (query) => list(1, query).targets.map(({ id }) => id);
  expect([
    idsOf(""),
    idsOf("state=passing"),
    idsOf("offset=1&limit=1"),
    idsOf("search=WEB+C"),
    idsOf("namespace=x"),
  ]).toEqual([["c", "b", "a"], ["a"], ["b"], ["c"], []]);
  expect(list(1, "limit=1")).toMatchObject({ total: 3, counts: { failing: 1, pending: 1, passing: 1 } });
  expect(() => list(1, "state=red")).toThrow("state must be one of");
  expect(() => list(1, "limit=-1")).toThrow("limit must be a whole number");
});

test("a failure between two scrapes stays in the totals, which go with their Probe", () => {
  const totals = new RunTotals({});
  const read = (name, labels?) => valueIn(parseMetrics([...totals.expose()].join("")), `picket_probe_${name}`, labels);
  totals.keepOnly([OWNER]);
  expect(read("failures_total", { namespace: "shop", probe: "web" })).toBe(0);
  for (const [verdict, durationMs] of [
    ["success", 10],
    ["failure", 20_000],
    ["not_measured", 0],
    ["success", 30],
  ]) {
    totals.count(OWNER, { verdict, durationMs });
  }
  expect(["runs_total", "failures_total", "not_measured_total"].map((name) => read(name))).toEqual([3, 1, 1]);
  expect(["0.005", "0.01", "10", "+Inf"].map((le) => read("duration_seconds_bucket", { le }))).toEqual([0, 1, 2, 3]);
  totals.keepOnly([]);
  expect(read("runs_total")).toBeUndefined();
});
