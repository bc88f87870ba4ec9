import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseSelector } from "@picket/kube";
import { startNats } from "@picket/testkit";
import { beforeAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { operateOnFiles } from "../testing/file-operator.ts";
import { ingress, probe } from "../testing/fixtures.ts";

const yaml = (...objects) => objects.map((object) => `---\n${stringify(object)}`).join("");
const BROKEN = "kind: [Probe\n";

let nats;
beforeAll(async () => {
  nats = await startNats();
});

const operate = (files, scope?) => operateOnFiles(nats, files, scope);

describe("files", () => {
  const web = probe("web", { static: ["https://例え.test/ü"], labels: { on: "yes", v: "1.10" }, sampleLimit: 9 });
  const clean = yaml(web);
  const listed = { ...web, metadata: { ...web.metadata, uid: "u", creationTimestamp: null }, status: {} };
  const anchored = `# 探测
---
x-shared: &shared {prober: {url: "blackbox:9115"}, sampleLimit: 9}
apiVersion: monitoring.coreos.com/v1
kind: Probe
metadata: {name: web, namespace: shop}
spec:
  <<: *shared
  interval:
  targets:
    staticConfig:
      static: [https://例え.test/ü] # one
      labels: {on: yes, v: 1.10}
---
---
`;

  test.for([
    ["a BOM and CRLF", "a.yml", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["directives and end marks", "a.yaml", `%YAML 1.2\n${clean}...\n%YAML 1.2\r\n---\n`],
    ["capitals in the file's name", "a.YAML", clean],
    ["comments, anchors, bare scalars and empty documents", "a.yaml", anchored],
    ["JSON with tabs", "a.json", JSON.stringify(listed, null, "\t")],
    ["a List", "deep/er/a.yaml", yaml({ apiVersion: "v1", kind: "List", items: [listed, { kind: "Service" }] })],
    ["other kinds", "a.yaml", yaml({ kind: "Probe", apiVersion: "x.test/v1" }, { modules: {} }, [1]) + clean],
  ])("%s give the same checks as a clean file", async ([, name, text]) => {
    const reference = await operate({ "a.yaml": clean });
    const variant = await operate({ [name]: text });
    expect(reference.all()[0].labels).toMatchObject({ on: "yes", v: "1.10" });
    expect([variant.all(), variant.said()]).toEqual([reference.all(), []]);
  });

  test.for(["\uFEFF", ""])(
    "a file that is saved as UTF-16 is reported, and its Probes keep running (%#)",
    async (mark) => {
      const operator = await operate({ "a.yaml": yaml(probe("a")) });
      await operator.save({ "a.yaml": Buffer.from(mark + yaml(probe("b")), "utf16le") });
      expect(operator.said()).toEqual([expect.stringMatching(/^a\.yaml:1: .*save it as UTF-8/)]);
      expect(operator.running()).toEqual(["a a.test"]);
    },
  );

  test("a mounted ConfigMap is read once, and links that loop or dangle do no harm", async () => {
    const operator = await operate({ "..v1/a.yaml": yaml(probe("a")), "notes.txt": BROKEN });
    symlinkSync("..v1/a.yaml", join(operator.dir, "a.yaml"));
    symlinkSync(".", join(operator.dir, "loop"));
    symlinkSync("gone", join(operator.dir, "b.yaml"));
    await operator.save({});
    expect([operator.running(), operator.said()]).toEqual([["a a.test"], []]);
  });

  test("the scope chooses Probes, but not their Ingresses", async () => {
    const labels = { picket: "yes" };
    const objects = [
      probe("in", { targets: { ingress: { namespaceSelector: { any: true } } } }, { labels }),
      probe("unlabeled"),
      probe("denied", {}, { labels, namespace: "b" }),
      probe("unlisted", {}, { labels, namespace: "c" }),
      ingress("web", { rules: [{ host: "h" }] }, { namespace: "c" }),
    ];
    const scope = { namespaces: ["shop", "b"], deniedNamespaces: ["b"], selector: parseSelector("picket=yes") };
    expect((await operate({ "a.yaml": yaml(...objects) }, scope)).running()).toEqual(["in http://h/"]);
  });

  test("a second Probe of one name is reported, and takes over when the first goes", async () => {
    const operator = await operate({ "b.yaml": yaml(probe("web")) });
    await operator.save({ "a.yaml": yaml(probe("web", { static: ["new"] })) });
    expect(operator.running()).toEqual(["web a.test"]);
    expect(operator.said()).toEqual([expect.stringMatching(/^a.yaml:5: .*already defined at b.yaml:5$/)]);
    await operator.save({ "b.yaml": null });
    expect(operator.running()).toEqual(["web new"]);
  });
});

describe("what cannot be read", () => {
  test.for([
    ["broken YAML", BROKEN],
    ["plain text", "Not Found\n"],
    ["bytes", Buffer.from([0x80, 0])],
    ["no name", yaml(probe(undefined))],
    ["a slip in the kind", yaml({ ...probe("a"), kind: "probe" })],
    ["a slip in the group", yaml({ ...probe("a"), apiVersion: "monitoring.coreos.io/v1" })],
    ["an invalid field", yaml(probe("a", { static: ["new"], interval: "soon" }))],
    ["a check too large for the bus", yaml(probe("a", { static: ["new"], labels: { a: "x".repeat(70_000) } }))],
  ])("a file with %s keeps its Probes, also over a restart, and is reported once", async ([, text]) => {
    const operator = await operate({ "a.yaml": yaml(probe("a")) });
    await operator.save({ "a.yaml": text });
    await operator.save({ "b.yaml": yaml(probe("b")) });
    expect(operator.said()).toEqual([expect.stringMatching(/^a\.yaml:\d+: /)]);
    await operator.restart();
    expect(operator.running()).toEqual(["a a.test", "b a.test"]);
    await operator.save({ "a.yaml": "# nothing\n" });
    expect(operator.running()).toEqual(["b a.test"]);
  });

  test("a folder that goes away keeps its Probes until it is back", async () => {
    const operator = await operate({ "a.yaml": yaml(probe("a")) });
    renameSync(operator.dir, `${operator.dir}.old`);
    await operator.save({});
    expect([operator.running(), operator.said()]).toEqual([["a a.test"], [expect.stringContaining("no such file")]]);
    mkdirSync(operator.dir);
    await operator.save({});
    expect(operator.running()).toEqual([]);
  });

  test("one document that does not parse hides no other, and lines stay right", async () => {
    const text = `${yaml(probe("a"))}---\na: 1\na: 2\n${yaml(probe("b"), probe("c", { interval: "soon" }))}`;
    const operator = await operate({ "a.yaml": text.replaceAll("\n", "\r\n") });
    const lineOf = (line) => text.split("\n").indexOf(line) + 1;
    expect(operator.running()).toEqual(["a a.test", "b a.test"]);
    expect(operator.said().map((line) => line.split(": ")[0])).toEqual([
      `a.yaml:${lineOf("a: 2")}`,
      `a.yaml:${lineOf("  interval: soon")}`,
    ]);
    await operator.save({ "a.yaml": `# moved down\n${text}`.replaceAll("\n", "\r\n") });
    expect(operator.said()).toEqual([expect.stringContaining(`a.yaml:${lineOf("a: 2") + 1}: `)]);
  });

  test("the last good version of a Probe goes on following its Ingresses", async () => {
    const finder = (interval) => yaml(probe("find", { interval, targets: { ingress: {} } }));
    const web = (host) => yaml(ingress("web", { rules: [{ host }] }));
    const operator = await operate({ "probe.yaml": finder("5s"), "web.yaml": web("a") });
    await operator.save({ "probe.yaml": finder("5") });
    await operator.save({ "web.yaml": web("b") });
    await operator.save({ "web.yaml": web(["c"]) });
    expect(operator.running()).toEqual(["find http://b/"]);
    await operator.save({ "probe.yaml": finder("5s") });
    expect(operator.said()).toEqual([
      expect.stringContaining("its last good version keeps running"),
      expect.stringContaining("spec.rules[0].host: must be text"),
      expect.stringContaining("no longer hold"),
    ]);
  });
});

describe("Probes that yield the same series", () => {
  const shared = (name, targets, spec = {}, metadata = {}) =>
    yaml(probe(name, { jobName: "j", static: targets, ...spec }, metadata));

  test("only the colliding target is held back, until the Probe that runs it lets go", async () => {
    const operator = await operate({ "b.yaml": shared("b", ["x", "y"]) });
    await operator.save({ "a.yaml": shared("a", ["y", "z"], { module: "icmp" }) });
    expect(operator.said()).toEqual([expect.stringMatching(/static\[0\]: "y" is not probed: the Probe shop\/b /)]);
    await operator.restart();
    expect(operator.running()).toEqual(["a z", "b x", "b y"]);
    await operator.save({ "b.yaml": shared("b", ["x"]) });
    expect(operator.running()).toEqual(["a y", "a z", "b x"]);
  });

  test("of two new ones the older wins", async () => {
    const born = (name, year) => shared(name, ["x"], {}, { creationTimestamp: `${year}-01-01T00:00:00Z` });
    expect((await operate({ "a.yaml": born("a", 2025) + born("b", 2024) })).running()).toEqual(["b x"]);
  });

  test("a rename, a swap and different metric rules are no collision", async () => {
    const operator = await operate({ "a.yaml": shared("a", ["x"]) + shared("b", ["y"]) });
    await operator.save({ "a.yaml": shared("a", ["y"]) + shared("b", ["x"]) });
    const metricRelabelings = [{ targetLabel: "m", replacement: "d" }];
    await operator.save({ "a.yaml": shared("c", ["x"]) + shared("d", ["x"], { metricRelabelings }) });
    expect([operator.running(), operator.said()]).toEqual([["c x", "d x"], []]);
  });

  test("a thousand collisions are eleven reports", async () => {
    const targets = Array.from({ length: 1000 }, (_, index) => `t${index}`);
    const said = (await operate({ "a.yaml": shared("a", targets) + shared("b", targets) })).said();
    expect([said.length, said.at(-1)]).toEqual([11, expect.stringContaining("990 more")]);
  });
});

test("a module is unknown while any prober of its location lacks it", async () => {
  const operator = await operate({ "a.yaml": yaml(probe("a", { module: "mine" })) });
  const told = (...probers) => {
    operator.reconciler.setProbers(
      probers.map(([location, ...modules]) => ({ location, modules, guardedModules: [], moduleFaults: [] })),
    );
    return operator.said();
  };
  expect(told(["dmz", "icmp"])).toEqual([]);
  expect(told(["default", "icmp", "mine"], ["default", "icmp"])).toEqual([expect.stringMatching(/"mine".*have icmp$/)]);
  expect(operator.running()).toEqual(["a a.test"]);
  expect([told(), told(["default", "icmp"])]).toEqual([[], []]);
  expect(told(["default", "mine"])).toEqual([expect.stringContaining("no longer hold")]);
});
