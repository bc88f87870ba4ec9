import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { missingLine } from "./testing/output.ts";
import { runPage } from "./testing/runner.ts";

const fence = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
const sh = (commands, directive) => `${directive ? `<!-- test: ${directive} -->\n` : ""}${fence("sh", commands)}`;
const text = (output) => fence("text", output);
const run = (parts, options) => runPage(writeTemp("page.md", parts.join("\n\n")), options);

test("blocks share a folder and variables, also inside a list, and `picket` is on the PATH", async () => {
  const dir = tempDir();
  const listItem = `1. Write it.\n${sh("cat > file <<EOF\n$GREETING NAME\nEOF", "step look").replace(/^/gm, "   ")}`;
  const seen = [];
  await run(
    [sh("mkdir sub; cd sub; export GREETING='hello there'"), listItem, sh("picket --help"), text("Usage: picket ...")],
    {
      dir,
      replace: { NAME: "reader" },
      steps: { look: async (page) => seen.push(await page.sh("echo $GREETING")) },
    },
  );
  expect(readFileSync(join(dir, "sub/file"), "utf8")).toBe("hello there reader\n");
  expect(seen).toEqual(["hello there"]);
});

test.for([
  [
    "a wrong output",
    [sh("echo failing"), "It prints:", text("passing")],
    /page.md:1: the output lacks the line "passing"/,
  ],
  ["a failing command before a good one", [sh("true"), sh("false\ntrue")], /page.md:5: the command exited with 1/],
  ["a failing command in a pipe", [sh("false | cat")], /exited with 1/],
  ["a failing command with the right output", [sh("echo ok; exit 3"), text("ok")], /exited with 3/],
  ["a command that should fail and does not", [sh("true", "fails")], /should have failed/],
  ["a missing command that should fail", [sh("no-such-command", "fails")], /could not be started/],
  ["a command that hangs", [sh("sleep 600", "fails")], /did not finish \(timeout\)/],
  ["a background command that ends", [sh("exit 4", "background"), text("ready")], /background command ended \(4\)/],
  ["an unknown directive", [sh("true", "skip")], /"test: skip" is no directive/],
  ["a stray directive", ["<!-- test: fails -->", "Prose.", sh("true")], /does not stand right before/],
  ["a step that the test lacks", [sh("true", "step break")], /the steps of .* differ/],
  ["commands under another name", [fence("bash", "false")], /write sh, not bash/],
  ["nothing to run", [sh("true", "not run, because it needs a cloud")], /has nothing to run/],
])("a page fails on %s", async ([, parts, message]) => {
  await expect(run(parts, { timeoutMs: 1000 })).rejects.toThrow(message);
});

test("a block with output is repeated until it matches, and one that is not run is left out", async () => {
  const dir = tempDir();
  const parts = [
    sh("touch skipped", "not run, because it needs a cloud"),
    sh("printf x >> tries; cat tries"),
    text("xx"),
  ];
  await run([...parts, sh("echo refused; exit 2", "fails"), text("refused")], { dir });
  expect(readFileSync(join(dir, "tries"), "utf8")).toBe("xx");
  expect(existsSync(join(dir, "skipped"))).toBe(false);
});

test("a background command runs until the page ends, and its later output is checked", async () => {
  const dir = tempDir({ log: "ready\n" });
  const later = `<!-- test: step write -->\n<!-- test: printed by tail -->\n${text("paged")}`;
  await run([sh("sh -c 'echo $$ > pid; exec tail -f log'", "background"), text("ready"), later], {
    dir,
    steps: { write: () => writeFileSync(join(dir, "log"), "paged\n", { flag: "a" }) },
  });
  expect(() => process.kill(Number(readFileSync(join(dir, "pid"), "utf8")), 0)).toThrow("ESRCH");
});

test.for([
  ["a  b", "  a     b", true],
  ["a\nc", "a\nb\nc", true],
  ["c\na", "a\nb\nc", false],
  ["a\na", "a", false],
  ["Ready", "NotReady", false],
  ["web ... ok", "web is (nearly) ok", true],
  ["took 12 ms, 5m3s ago", "took 1.5 s, 40s ago", true],
  ["at 2027-01-09T22:00:00Z", "at 2026-12-31T01:02:03.456Z", true],
  ["prober-7d9c5b6f4-x2k8p 1/1 10.244.0.5", "prober-5fbbcd8b77-qwzrt 1/1 10.0.1.0", true],
  ["probe-https", "probe-plain", false],
  ["3 targets, 99.5%", "12 targets, 100%", true],
  ["probe_success 1", "probe_success 0", false],
  ["probe_success 0", "probe_success 1", false],
  ["web 1/1 Running", "web 0/1 Running", false],
  ["a.c", "abc", false],
])("whether %j matches %j is %s", ([expected, output, matches]) => {
  expect(missingLine(expected, output) === undefined).toBe(matches);
});

test("exact numbers may not differ, but durations still may", () => {
  expect(missingLine("status 503 after 5s", "status 503 after 7s", true)).toBeUndefined();
  expect(missingLine("status 503 after 5s", "status 404 after 5s", true)).toBe("status 503 after 5s");
});
