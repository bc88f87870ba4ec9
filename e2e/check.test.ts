import { join } from "node:path";
import { ROOT, runPicket, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { probeYaml } from "./testing/platform.ts";

async function check(files, ...flags) {
  const dir = tempDir(files);
  const { code, stdout } = await runPicket(["check", ...flags, dir]);
  return { code, lines: stdout.replaceAll(`${dir}/`, "").trimEnd().split("\n") };
}

test("every shipped file passes without a warning", async () => {
  const paths = ["examples", "deploy/base/blackbox.yml", "deploy/base/taint-rules.yaml", "deploy/base/nats.yaml"];
  const { code, stdout } = await runPicket(["check", "--strict", ...paths.map((path) => join(ROOT, path))]);
  expect(stdout).toContain("examples/probes/picket.yaml: ok");
  expect({ code, stdout }).toMatchObject({ code: 0 });
});

test("each kind of file is judged by its own reader, and one bad file hides no other", async () => {
  const { code, lines } = await check({
    "a.yml": "modules:\n  web:\n    prober: http\n    timeout: 5\n",
    "b.yaml": probeYaml("web", ["a.test"], { interval: "soon" }),
    "c.yaml": "npc:\n  maxTaintedNode: many\n",
    "d.json": JSON.stringify({
      plugin: "kmsg",
      source: "k",
      rules: [{ type: "temporary", reason: "R", pattern: "(" }],
    }),
    "e.yaml": "a: [",
    "f.yaml": "moduels: {}\n",
    "g.yaml": "apiVersion: v1\nkind: Service\n",
  });
  expect(code).toBe(1);
  expect(lines).toEqual([
    expect.stringMatching(/^a\.yml:4: modules\.web\.timeout: /),
    expect.stringMatching(/^b\.yaml:2: spec\.interval: /),
    expect.stringMatching(/^c\.yaml:2: npc\.maxTaintedNode: /),
    expect.stringMatching(/^d\.json:1: rules\[0\]\.pattern: not a valid RE2/),
    expect.stringMatching(/^e\.yaml:1: not valid YAML/),
    expect.stringMatching(/^f\.yaml:1: not a kind of file that Picket reads/),
    "g.yaml: nothing here for Picket to check",
  ]);
});

test("Probes that share a name or a series are found across files", async () => {
  const probe = (name) =>
    probeYaml(name, ["a.test"], { jobName: "web", params: [{ name: "query_name", values: ["z.test"] }] });
  const { code, lines } = await check({ "a.yaml": probe("one"), "b.yaml": probe("two"), "c.yaml": probe("one") });
  expect(code).toBe(1);
  expect(lines).toEqual([
    "a.yaml: ok",
    expect.stringContaining("the Probe default/one already yields the same series"),
    expect.stringContaining("is already defined at a.yaml:2"),
  ]);
});

test("a warning fails only with --strict", async () => {
  const files = { "blackbox.yml": "modules:\n  web:\n    prober: http\n    http: {valid_http_versions: [HTTP/2]}\n" };
  expect(await check(files)).toEqual({ code: 0, lines: [expect.stringMatching(/warning: .*HTTP\/2\.0/)] });
  expect((await check(files, "--strict")).code).toBe(1);
});
